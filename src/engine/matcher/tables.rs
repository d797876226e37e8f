//! Compiling patterns to shifts and masks.

use super::links::Term;
use crate::engine::terrain::Terrain;
use crate::engine::{Pattern, Rules, Shape, TileSet};
use crate::grid::{Board, Colour, Grid, Index, Mask, Offset, Tile};

/// For masks of `N` words.
#[derive(Debug)]
pub(super) struct Tables<const N: usize> {
    pub grid: Grid,
    /// The distances at which the board is compared with itself. The first are those of the axes.
    pub links: Vec<isize>,
    /// How many of the links are needed to find groups; swaps need the rest.
    pub links_to_find: usize,
    /// The shapes that are enough to find every group.
    pub finders: Vec<Form<N>>,
    /// The connected patterns.
    pub floods: Vec<Pattern>,
    /// To name a group, in order of priority.
    pub patterns: Vec<Candidate<N>>,
    pub axes: Vec<Axis<N>>,
    /// For each cell of each finder, the test that a tile there would complete it.
    pub probes: Vec<Probe<N>>,
    /// How many of the probes, from the first, look only at lower indices.
    pub probes_behind: usize,
    /// By tile, those that it swaps with even without a match. Empty if there are none.
    pub partners: Vec<TileSet>,
}

/// One orientation of a pattern. Its anchor is its cell of the lowest index.
#[derive(Debug)]
pub(super) struct Form<const N: usize> {
    pub test: Test<N>,
    /// Each cell's distance from the anchor.
    pub cells: Vec<isize>,
    /// The cells, with the anchor at index 0.
    pub mask: [u64; N],
}

/// Whether some cells, placed relative to an anchor, are all of one colour.
#[derive(Debug)]
pub(super) struct Test<const N: usize> {
    /// The anchors for which all of them are cells of the board.
    pub fits: [u64; N],
    /// The links that must hold.
    pub terms: Several<Term>,
    /// How far from the anchor the colour can be read, and the colours that count, if not all.
    pub only: Option<(isize, Vec<Colour>)>,
}

#[derive(Debug)]
pub(super) struct Probe<const N: usize> {
    /// The cells from which all the others are on the board.
    pub fits: [u64; N],
    pub others: Several<isize>,
    pub only: Option<Vec<Colour>>,
}

/// A list whose first two items need no loop, which is all of them for a line of three.
#[derive(Debug)]
pub(super) struct Several<T> {
    first: [T; 2],
    rest: Box<[T]>,
}

impl<T: Copy> Several<T> {
    /// A single item is listed twice.
    fn new(items: &[T]) -> Option<Self> {
        let first = [*items.first()?, *items.get(1).or(items.first())?];
        Some(Self { first, rest: items.get(2..).unwrap_or_default().into() })
    }

    #[inline(always)]
    pub fn fold<U>(&self, start: U, step: impl Fn(U, T) -> U) -> U {
        let mut folded = step(step(start, self.first[0]), self.first[1]);
        for &item in &self.rest {
            folded = step(folded, item);
        }
        folded
    }
}

#[derive(Debug)]
pub(super) struct Candidate<const N: usize> {
    pub number: usize,
    pub pattern: Pattern,
    pub size: usize,
    /// Empty for a connected pattern.
    pub forms: Vec<Form<N>>,
}

#[derive(Debug)]
pub(super) struct Axis<const N: usize> {
    pub delta: isize,
    /// The cells that have a neighbour along it.
    pub touching: [u64; N],
    /// Those of them with no wall in between.
    pub passable: [u64; N],
    /// Each finds swaps that complete a pattern, anchored at their first cell.
    pub swaps: Vec<Test<N>>,
    /// More of those, kept apart because most tests are no more than two terms.
    pub swaps_of_two: Vec<([u64; N], [Term; 2])>,
}

impl<const N: usize> Tables<N> {
    pub fn new(rules: &Rules, board: &Board, terrain: &Terrain, auto: bool) -> Self {
        let grid = board.grid();
        let axes = grid.topology.axes();
        let mut compiler = Compiler { board, links: axes.iter().map(|&axis| grid.delta(axis)).collect() };
        let chosen = || rules.patterns.iter().enumerate().filter(|(_, pattern)| pattern.auto == auto);
        let all: Vec<(&Pattern, &[Offset])> = chosen()
            .flat_map(|(_, pattern)| forms_of(pattern).iter().map(move |form| (pattern, form.as_slice())))
            .collect();
        let needed: Vec<_> = all.iter().filter(|(pattern, form)| !is_made_of_smaller(pattern, form, &all)).collect();

        let finders = needed.iter().filter_map(|(pattern, form)| compiler.form(pattern, form)).collect();
        let links_to_find = compiler.links.len();
        let axes = (axes.iter())
            .map(|&axis| {
                let touching = compiler.fits(&[Offset::default(), axis]);
                let delta = grid.delta(axis);
                let walls = terrain.plan.walls.iter().filter(|&&(a, b)| grid.step(a, axis) == Some(b));
                let passable = touching.without(walls.fold(<[u64; N]>::EMPTY, |mask, &(first, _)| mask.with(first)));
                let tests = needed.iter().flat_map(|(pattern, form)| compiler.swaps(pattern, form, axis));
                let (short, swaps): (Vec<Test<N>>, _) =
                    tests.partition(|test| test.terms.rest.is_empty() && test.only.is_none());
                let swaps_of_two = short.iter().map(|test| (test.fits, test.terms.first)).collect();
                Axis { delta, touching, passable, swaps, swaps_of_two }
            })
            .collect();
        // Naming a group reads no links, so those that it adds are dropped.
        let links = compiler.links.clone();
        let patterns = chosen()
            .map(|(number, pattern)| Candidate {
                number,
                pattern: pattern.clone(),
                size: pattern.shape.size(),
                forms: forms_of(pattern).iter().filter_map(|form| compiler.form(pattern, form)).collect(),
            })
            .collect();
        let floods = chosen()
            .map(|(_, pattern)| pattern)
            .filter(|pattern| matches!(pattern.shape, Shape::Connected(_)))
            .cloned()
            .collect();
        let mut probes: Vec<Probe<N>> = needed
            .iter()
            .flat_map(|(pattern, form)| form.iter().filter_map(|&cell| compiler.probe(pattern, form, cell)))
            .collect();
        let looks_ahead = |probe: &Probe<N>| probe.others.fold(false, |any, delta| any || delta > 0);
        probes.sort_by_key(looks_ahead);
        let probes_behind = probes.partition_point(|probe| !looks_ahead(probe));
        Self {
            grid,
            links,
            links_to_find,
            finders,
            floods,
            patterns,
            axes,
            probes,
            probes_behind,
            partners: partners(rules),
        }
    }
}

fn partners(rules: &Rules) -> Vec<TileSet> {
    if rules.pairs.is_empty() && !rules.tiles.iter().any(|kind| kind.fires_on_swap) {
        return Vec::new();
    }
    let of = |tile: Tile| -> TileSet {
        let sides = rules
            .pairs
            .iter()
            .filter(|pair| pair.by_swap)
            .flat_map(|pair| [(&pair.first, &pair.second), (&pair.second, &pair.first)]);
        let paired = sides.filter(|(own, _)| own.has(tile)).flat_map(|(_, other)| other.iter());
        let firing = rules.kinds().filter(|(_, other)| other.fires_on_swap || rules.kind(tile).fires_on_swap);
        paired.chain(firing.map(|(other, _)| other)).collect()
    };
    rules.kinds().map(|(tile, _)| of(tile)).collect()
}

fn forms_of(pattern: &Pattern) -> &[Vec<Offset>] {
    match &pattern.shape {
        Shape::Fixed(forms) => forms,
        Shape::Connected(_) => &[],
    }
}

/// Whether overlapping smaller forms cover this one, as lines of three cover a T. Then they find
/// the same groups and the same swaps.
fn is_made_of_smaller(pattern: &Pattern, form: &[Offset], all: &[(&Pattern, &[Offset])]) -> bool {
    let smaller = all
        .iter()
        .filter(|(other, part)| part.len() < form.len() && (other.only.is_none() || other.only == pattern.only));
    let bit_of = |cell: Offset| Some(1_u64 << form.iter().position(|&own| own == cell)?);
    let placements: Vec<u64> = smaller
        .flat_map(|(_, part)| {
            form.iter().map(move |&origin| part.iter().try_fold(0, |bits, &cell| Some(bits | bit_of(origin + cell)?)))
        })
        .flatten()
        .collect();
    let grow = |covered: u64| {
        placements.iter().filter(|&&bits| bits & covered != 0).fold(covered, |covered, bits| covered | bits)
    };
    (0..form.len()).fold(1, |covered, _| grow(covered)).count_ones() as usize == form.len() && form.len() > 1
}

struct Compiler<'a> {
    board: &'a Board,
    links: Vec<isize>,
}

impl Compiler<'_> {
    fn fits<const N: usize>(&self, cells: &[Offset]) -> [u64; N] {
        let grid = self.board.grid();
        let fits = |&anchor: &Index| {
            cells.iter().all(|&cell| self.board.find(grid.topology.moved(grid.pos(anchor), cell)).is_some())
        };
        self.board.indices().filter(fits).fold(Mask::EMPTY, Mask::with)
    }

    fn form<const N: usize>(&mut self, pattern: &Pattern, form: &[Offset]) -> Option<Form<N>> {
        let grid = self.board.grid();
        let anchor = *form.iter().min_by_key(|&&cell| grid.delta(cell))?;
        let form: Vec<Offset> = form.iter().map(|&cell| cell - anchor).collect();
        let test = self.test(pattern, &form)?;
        let cells: Vec<isize> = form.iter().map(|&cell| grid.delta(cell)).collect();
        let mask = cells.iter().fold(<[u64; N]>::EMPTY, |mask, &cell| mask.with(cell as usize));
        Some(Form { test, cells, mask })
    }

    fn probe<const N: usize>(&self, pattern: &Pattern, form: &[Offset], own: Offset) -> Option<Probe<N>> {
        let others: Vec<Offset> = form.iter().filter(|&&cell| cell != own).map(|&cell| cell - own).collect();
        let deltas: Vec<isize> = others.iter().map(|&cell| self.board.grid().delta(cell)).collect();
        Some(Probe { fits: self.fits(&others), others: Several::new(&deltas)?, only: pattern.only.clone() })
    }

    /// The tests for a tile that comes along `axis`, from either side, into any cell of a form.
    fn swaps<const N: usize>(&mut self, pattern: &Pattern, form: &[Offset], axis: Offset) -> Vec<Test<N>> {
        let origin = Offset::default();
        let mut tests = Vec::new();
        for (from, to) in [(origin, axis), (axis, origin)] {
            for &filled in form {
                let mut cells: Vec<Offset> =
                    form.iter().filter(|&&cell| cell != filled).map(|&cell| cell - filled + to).collect();
                if !cells.contains(&from) {
                    cells.push(from);
                    tests.extend(self.test(pattern, &cells));
                }
            }
        }
        tests
    }

    /// Joins the cells in a tree of links, by preference links that are already compared.
    fn test<const N: usize>(&mut self, pattern: &Pattern, cells: &[Offset]) -> Option<Test<N>> {
        let fits = Some(self.fits::<N>(cells)).filter(|fits| !fits.is_empty())?;
        let mut apart: Vec<isize> = cells.iter().map(|&cell| self.board.grid().delta(cell)).collect();
        let mut joined = vec![apart.pop()?];
        let only = pattern.only.clone().map(|only| (joined[0], only));
        let mut terms = Vec::new();
        while let Some((a, b)) = (joined.iter().flat_map(|&a| apart.iter().map(move |&b| (a, b))))
            .min_by_key(|(a, b)| (!self.links.contains(&(a - b).abs()), (a - b).abs()))
        {
            terms.push(Term::new::<N>(self.link((a - b).abs()), a.min(b)));
            apart.retain(|&cell| cell != b);
            joined.push(b);
        }
        Some(Test { fits, terms: Several::new(&terms)?, only })
    }

    fn link(&mut self, delta: isize) -> usize {
        self.links.iter().position(|&link| link == delta).unwrap_or_else(|| {
            self.links.push(delta);
            self.links.len() - 1
        })
    }
}
