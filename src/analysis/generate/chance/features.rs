//! What a template has on its board beside the plain cells, and laying as much of it anew.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::super::attempt::{Draws, Miss};
use super::super::plane::{Plane, neighbours, orbit};
use super::figure::Figure;
use super::outline;
use crate::analysis::curve::between;
use crate::engine::{Body, Puzzle, Rules, Slot, Stream};
use crate::grid::{Cell, Dir, Grid, Pos, Tile, Topology};
use crate::level::template::Template;
use crate::level::{Level, Symmetry};

/// A template with no more of something than this has it dotted about, and not in a figure.
const MOST_DOTS: usize = 4;
/// Blockers leave so many cells free at the top of each column.
const HEADROOM: usize = 2;
/// A figure has up to so many times more or fewer cells than the template, at first and after so many retries.
const SPREADS: [f64; 2] = [1.35, 2.5];
const WIDEST_AFTER: u64 = 20;
const FIGURE_TRIES: usize = 20;

pub(super) struct Features {
    board: usize,
    map: Plane<char>,
    plain: char,
    /// `None` if the outline stays.
    gap: Option<char>,
    /// The outline that is cut from.
    whole: Plane<bool>,
    /// The cells that stay as they are.
    is_kept: Plane<bool>,
    /// Those, and the cells that the level names elsewhere, which must not become gaps.
    is_pinned: Plane<bool>,
    families: Vec<Family>,
}

/// The cells that differ only in strength or colour.
struct Family {
    /// One for each cell in the template, the strongest first.
    keys: Vec<char>,
    placing: Placing,
    is_blocker: bool,
}

/// In the order in which they are laid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Placing {
    /// It is to be brought down.
    AtTop,
    /// It has a shape of its own.
    Stamped(Tile),
    Figure,
    Dotted,
}

impl Features {
    /// Of the template's board of this number, from 0.
    pub fn of(template: &Template, board: usize) -> Self {
        let (level, puzzle) = (&template.level, template.level.puzzle.board(board));
        let (grid, rules, legend) = (puzzle.grid(), &puzzle.rules, &level.legend.entries);
        let key_of = |wanted: Slot| legend.iter().find(|&&(_, slot)| slot == wanted).map(|&(key, _)| key);
        let slot_of = |key: char| legend.iter().find(|it| it.0 == key).map_or(Slot::DEALT, |&(_, slot)| slot);
        let dealt = key_of(Slot::DEALT).unwrap_or('?');
        let rows = board.checked_sub(1).map_or(template.map.as_ref(), |later| template.later_maps.get(later));
        let map = rows.map_or_else(|| Plane::new(grid, |_| dealt), |rows| Plane::of_rows(grid, rows));

        let is_dealt =
            |cell: Cell| cell.tiles().count() == 1 && rules.main_kind(cell).is_some_and(|kind| kind.deal_weight > 0.0);
        let is_like_dealt = |slot: Slot| slot == Slot::DEALT || is_dealt(slot.cell);
        let empty = Slot::given(Cell::EMPTY);
        let is_mostly_empty = 2 * map.those(|&key| slot_of(key) == empty).len() > puzzle.layout.area();
        let plain = key_of(empty).filter(|_| is_mostly_empty).unwrap_or(dealt);
        let is_plain = |slot: Slot| slot.cell.is_gap() || slot == empty || !is_mostly_empty && is_like_dealt(slot);

        // The cells of a piece with no declared shape cannot be told apart by their characters alone.
        let is_drawn_piece =
            |at| rules.main_kind(slot_of(map[at]).cell).is_some_and(|kind| kind.is_body && kind.shape.is_empty());
        let is_kept = Plane::new(grid, |at| board == 0 && level.steering.kept.contains(&at) || is_drawn_piece(at));
        let named = named_cells(puzzle);
        let has_own_flow = !named.is_empty() || !puzzle.terrain.plan.gravity.is_empty();
        let gap = key_of(Slot::given(Cell::GAP)).filter(|_| !level.steering.keeps_outline);
        let gravity = |at| grid.index(at).and_then(|at| puzzle.terrain.gravity(at));
        let is_bend = |at| neighbours(grid, at).any(|to| !puzzle.layout.at(to).is_gap() && gravity(to) != gravity(at));
        let was_open = |at| !slot_of(map[at]).cell.is_gap();

        let mut by_names: BTreeMap<Vec<&str>, Vec<char>> = BTreeMap::new();
        for key in grid.positions().filter(|&at| !is_kept[at]).map(|at| map[at]).filter(|&key| !is_plain(slot_of(key)))
        {
            by_names.entry(names(slot_of(key).cell, rules)).or_default().push(key);
        }
        let mut families = Vec::from_iter(by_names.into_values().map(|keys| Family::new(keys, slot_of, rules)));
        families.sort_by_key(|family| (family.placing, family.is_blocker));
        Self {
            whole: Plane::new(grid, |at| was_open(at) || gap.is_some() && !has_own_flow && !is_kept[at]),
            is_pinned: Plane::new(grid, |at| is_kept[at] || named.contains(&at) || is_bend(at)),
            board,
            map,
            plain,
            gap,
            is_kept,
            families,
        }
    }

    pub fn lay(&self, level: &Level, retries: u64, rng: &mut Stream) -> Result<Plane<char>, Miss> {
        let (grid, puzzle) = (self.map.grid, level.puzzle.board(self.board));
        let is_one_way_up =
            grid.topology == Topology::Hex || self.families.iter().any(|it| it.placing == Placing::AtTop);
        let usual = if !is_one_way_up && rng.one_in(4) { Symmetry::Both } else { Symmetry::Mirror };
        let symmetry = level.steering.symmetry.unwrap_or(usual);
        let is_open =
            self.gap.map_or_else(|| self.whole.clone(), |_| outline::cut(&self.whole, &self.is_pinned, symmetry, rng));
        let mut layout = Layout {
            map: Plane::new(grid, |at| match () {
                () if self.is_kept[at] => self.map[at],
                () if is_open[at] => self.plain,
                () => self.gap.unwrap_or(self.map[at]),
            }),
            is_free: Plane::new(grid, |at| is_open[at] && !self.is_kept[at]),
            below_top: Plane::new(grid, |at| (0..at.y).filter(|&y| is_open[Pos::new(at.x, y)]).count()),
            headroom: if puzzle.rules.gravity == Some(Dir::Down) && puzzle.rules.refill.is_possible() {
                HEADROOM
            } else {
                0
            },
            entries: puzzle
                .terrain
                .plan
                .entries
                .as_ref()
                .map(|entries| entries.iter().map(|it| grid.pos(it.at)).collect()),
            symmetry,
        };
        let (scale, mut figure) = (is_open.those(|&it| it).len() as f64 / puzzle.layout.area() as f64, None);
        let spread = between(SPREADS[0], SPREADS[1], retries.min(WIDEST_AFTER) as usize, WIDEST_AFTER as usize + 1);
        for family in &self.families {
            match family.placing {
                Placing::Figure => {
                    // A figure that goes on where the last one ended lies round it.
                    let wanted = family.keys.len() as f64 * scale * spread.powf(rng.factor(-1.0..=1.0));
                    figure = Some(layout.lay_figure(family, wanted, figure.filter(|_| rng.one_in(2)), rng)?);
                }
                Placing::Stamped(tile) => {
                    let body = Body::of_tile(tile, &puzzle.rules);
                    layout.dot(family, |at| body.positions(grid.topology, at).collect(), rng)?;
                }
                Placing::AtTop | Placing::Dotted => layout.dot(family, |at| vec![at], rng)?,
            }
        }
        Ok(layout.map)
    }
}

/// The cells that a level's portals, conveyors, walls, entries and exits name.
pub(in super::super) fn named_cells(puzzle: &Puzzle) -> BTreeSet<Pos> {
    let plan = &puzzle.terrain.plan;
    let pairs = plan.walls.iter().chain(&plan.portals).flat_map(|&(from, to)| [from, to]);
    let listed = plan.conveyors.iter().chain(&plan.exits).flatten().copied();
    pairs
        .chain(listed)
        .chain(plan.entries.iter().flatten().map(|entry| entry.at))
        .map(|at| puzzle.grid().pos(at))
        .collect()
}

/// The names of a cell's tiles, without strengths and colours.
fn names(cell: Cell, rules: &Rules) -> Vec<&str> {
    let name = |tile: Tile| match rules.kind(tile) {
        kind if kind.is_body => kind.name.as_str(),
        kind if kind.colour != 0 => kind.form().unwrap_or_default(),
        kind => kind.name.split(':').next().unwrap_or_default(),
    };
    cell.tiles().map(name).collect()
}

impl Family {
    fn new(mut keys: Vec<char>, slot_of: impl Fn(char) -> Slot, rules: &Rules) -> Self {
        keys.sort_by_key(|&key| {
            (Reverse(slot_of(key).cell.tiles().map(|tile| rules.hits_left(tile)).sum::<usize>()), key)
        });
        let cell = slot_of(keys[0]).cell;
        let placing = match cell.piece.tile().map(|tile| (tile, rules.kind(tile))) {
            Some((_, kind)) if kind.exits => Placing::AtTop,
            Some((tile, kind)) if kind.is_body => Placing::Stamped(tile),
            // Tiles of one colour would match in a figure.
            Some((_, kind)) if kind.colour != 0 => Placing::Dotted,
            _ if keys.len() <= MOST_DOTS => Placing::Dotted,
            _ => Placing::Figure,
        };
        let is_blocker = cell.tiles().map(|tile| rules.kind(tile)).any(|kind| kind.fixed || kind.holds || kind.is_body);
        Self { keys, placing, is_blocker }
    }
}

/// A map that is being filled.
struct Layout {
    map: Plane<char>,
    is_free: Plane<bool>,
    /// How many cells each has above it.
    below_top: Plane<usize>,
    headroom: usize,
    /// If the level names its own.
    entries: Option<Vec<Pos>>,
    symmetry: Symmetry,
}

const NO_ROOM: Miss = Miss::new("had no room for the template's tiles");

impl Layout {
    fn grid(&self) -> Grid {
        self.map.grid
    }

    fn suits(&self, family: &Family, at: Pos) -> bool {
        self.is_free.get(at) == Some(&true)
            && match family.placing {
                Placing::AtTop => {
                    self.entries.as_ref().map_or(self.below_top[at] == 0, |entries| entries.contains(&at))
                }
                _ => !family.is_blocker || self.below_top[at] >= self.headroom,
            }
    }

    fn put(&mut self, cells: impl IntoIterator<Item = Pos>, key: char) {
        cells.into_iter().for_each(|at| (self.map[at], self.is_free[at]) = (key, false));
    }

    /// Lays about so many cells in this figure, or in another if they do not fit it. Tells which it took.
    fn lay_figure(
        &mut self,
        family: &Family,
        wanted: f64,
        first: Option<Figure>,
        rng: &mut Stream,
    ) -> Result<Figure, Miss> {
        let grid = self.grid();
        for figure in first.into_iter().chain((0..FIGURE_TRIES).map(|_| Figure::random(grid, rng))) {
            let mut by_depth: BTreeMap<_, Vec<Pos>> = BTreeMap::new();
            for at in grid.positions().filter(|&at| self.suits(family, at)) {
                let images = orbit(self.symmetry, grid, at);
                // An outline that is not symmetric itself has cells with no image.
                if images.iter().all(|&at| !self.is_free[at] || self.suits(family, at)) {
                    by_depth.entry(images.iter().map(|&at| figure.depth(at, grid)).min()).or_default().push(at);
                }
            }
            let mut count = 0;
            let layers = Vec::from_iter(by_depth.into_values().take_while(|layer| {
                let is_nearer = (count + layer.len() / 2) as f64 <= wanted;
                count += if is_nearer { layer.len() } else { 0 };
                is_nearer
            }));
            if count == 0 || (count as f64 / wanted - 1.0).abs() > 0.3 {
                continue;
            }
            let mut laid = 0;
            for layer in layers {
                let key = family.keys[(laid + layer.len() / 2) * family.keys.len() / count];
                laid += layer.len();
                self.put(layer, key);
            }
            return Ok(figure);
        }
        Err(NO_ROOM)
    }

    /// Lays as many as the template has, or the few more that symmetry asks for. One covers the cells of `footprint`.
    fn dot(&mut self, family: &Family, footprint: impl Fn(Pos) -> Vec<Pos>, rng: &mut Stream) -> Result<(), Miss> {
        let (grid, symmetry, mut laid) = (self.grid(), self.symmetry, 0);
        while let Some(&key) = family.keys.get(laid) {
            let places = grid.positions().map(&footprint).filter(|own| own.iter().all(|&at| self.suits(family, at)));
            let mut groups = Vec::from_iter(places.filter_map(|own| {
                let all = BTreeSet::from_iter(own.iter().flat_map(|&at| orbit(symmetry, grid, at)));
                let is_whole = all.len().is_multiple_of(own.len());
                let fitting = all.iter().filter(|&&at| self.suits(family, at)).count();
                is_whole.then(|| if fitting == all.len() { (false, all) } else { (true, own.into_iter().collect()) })
            }));
            rng.shuffle(&mut groups);
            let excess = |cells: &BTreeSet<Pos>| (laid + cells.len()).saturating_sub(family.keys.len());
            // One that is left over would have to go on the axis, which may be taken.
            let size = footprint(Pos::new(0, 0)).len();
            let left_over = |cells: &BTreeSet<Pos>| family.keys.len().saturating_sub(laid + cells.len()) / size % 2;
            let best = groups.into_iter().min_by_key(|(is_lopsided, all)| (*is_lopsided, excess(all), left_over(all)));
            let (_, cells) = best.ok_or(NO_ROOM)?;
            laid += cells.len();
            self.put(cells, key);
        }
        Ok(())
    }
}
