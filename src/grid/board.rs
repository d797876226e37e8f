//! The cells of a game, in flat arrays.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;

use super::{Cell, Grid, Index, Piece, Pos, Side, Stance, Tile, Traits, WORD, equal_bytes, ones};

#[derive(Debug)]
pub(crate) struct Board {
    grid: Grid,
    /// Padded with gaps to whole mask words.
    pieces: Vec<Piece>,
    /// The rest of each cell. Empty until some cell has any, which plain games never do.
    extras: Vec<Extras>,
    /// How many there are of each tile, so that a goal is checked without a search.
    counts: Vec<u32>,
    open: u32,
    /// How many cells have a number or a stance.
    carrying: u32,
    /// Of several, the one that was last put down.
    walker: Option<Index>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Extras {
    floor: Option<Tile>,
    cover: Option<Tile>,
    number: i32,
    stance: Stance,
}

impl Extras {
    fn carries(self) -> bool {
        self.number != 0 || self.stance != Stance::NONE
    }
}

impl Board {
    /// A board of gaps, for rules with so many kinds of tile.
    pub fn new(grid: Grid, kinds: usize) -> Self {
        let pieces = vec![Piece::GAP; grid.slots().next_multiple_of(WORD)];
        Self { grid, pieces, extras: Vec::new(), counts: vec![0; kinds], open: 0, carrying: 0, walker: None }
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The index of a position that is a cell: on the board, and no gap.
    #[inline(always)]
    pub fn find(&self, pos: Pos) -> Option<Index> {
        let index = self.grid.index(pos)?;
        (!self.pieces[index].is(Traits::GAP)).then_some(index)
    }

    /// What is at a position; off the board, a gap.
    pub fn at(&self, pos: Pos) -> Cell {
        self.grid.index(pos).map_or(Cell::GAP, |index| self.cell(index))
    }

    /// Every cell that is no gap, in reading order.
    pub fn indices(&self) -> impl Iterator<Item = Index> {
        self.grid.indices().filter(|&index| !self.pieces[index].is(Traits::GAP))
    }

    #[inline]
    pub fn piece(&self, at: Index) -> Piece {
        self.pieces[at]
    }

    #[inline]
    pub fn cell(&self, at: Index) -> Cell {
        let Extras { floor, cover, number, stance } = self.extras.get(at).copied().unwrap_or_default();
        Cell { floor, piece: self.pieces[at], cover, number, stance }
    }

    #[inline]
    pub fn stance(&self, at: Index) -> Stance {
        self.extras.get(at).map_or(Stance::NONE, |extras| extras.stance)
    }

    /// The neighbour on a side, if each has a join towards the other.
    pub fn joined_across(&self, at: Index, side: Side) -> Option<Index> {
        let topology = self.grid.topology;
        let other = self.grid.step(at, topology.across(side)).filter(|_| self.stance(at).joins.has(side))?;
        self.stance(other).joins.has(topology.opposite(side)).then_some(other)
    }

    pub fn joined_to(&self, at: Index) -> impl Iterator<Item = Index> {
        self.stance(at).joins.iter().filter_map(move |side| self.joined_across(at, side))
    }

    /// Whether a join of this cell's meets none.
    pub fn has_loose_end(&self, at: Index) -> bool {
        self.stance(at).joins.iter().any(|side| self.joined_across(at, side).is_none())
    }

    /// These cells and all that joins lead to from them, nearest first.
    pub fn connected(&self, mut cells: Vec<Index>) -> Vec<Index> {
        let (mut seen, mut visited) = (FxHashSet::from_iter(cells.iter().copied()), 0);
        while let Some(&at) = cells.get(visited) {
            cells.extend(self.joined_to(at).filter(|&next| seen.insert(next)));
            visited += 1;
        }
        cells
    }

    /// Whether two cells have main tiles of one colour, or the same one, or none.
    #[inline]
    pub fn are_alike(&self, a: Index, b: Index) -> bool {
        let (a, b) = (self.piece(a), self.piece(b));
        !a.is(Traits::GAP)
            && !b.is(Traits::GAP)
            && (a.tile() == b.tile() || a.colour() != 0 && a.colour() == b.colour())
    }

    /// Whether a cell holds nothing but its piece.
    #[inline]
    pub fn is_bare(&self, at: Index) -> bool {
        self.extras.get(at).is_none_or(|extras| *extras == Extras::default())
    }

    #[inline]
    pub fn count(&self, tile: Tile) -> u32 {
        self.counts[tile.number()]
    }

    pub fn open_cells(&self) -> u32 {
        self.open
    }

    #[inline]
    pub fn has_open_cell(&self) -> bool {
        self.open > 0
    }

    pub fn walker(&self) -> Option<Index> {
        self.walker
    }

    /// How many cells are no gaps.
    pub fn area(&self) -> usize {
        self.mask(Traits::GAP).map(|gaps| gaps.count_zeros() as usize).sum()
    }

    /// The pieces, a mask word at a time.
    #[inline]
    pub fn words(&self) -> &[[Piece; WORD]] {
        self.pieces.as_chunks().0
    }

    /// One word of [`Self::mask`].
    #[inline]
    pub fn mask_word(&self, word: usize, traits: Traits) -> u64 {
        let pieces = &self.words()[word];
        !equal_bytes(&std::array::from_fn(|i| pieces[i].trait_bits() & traits.bits()), &[0; WORD])
    }

    /// The mask of the cells with any of `traits`.
    #[inline]
    pub fn mask(&self, traits: Traits) -> impl Iterator<Item = u64> {
        (0..self.words().len()).map(move |word| self.mask_word(word, traits))
    }

    /// The cells with any of `traits`, by ascending index.
    #[inline]
    pub fn having(&self, traits: Traits) -> impl Iterator<Item = Index> {
        ones(self.mask(traits))
    }

    #[inline]
    fn put_piece(&mut self, at: Index, piece: Piece) {
        let old = std::mem::replace(&mut self.pieces[at], piece);
        self.recount(old.tile(), piece.tile());
        self.open = self.open + u32::from(piece.is(Traits::OPEN)) - u32::from(old.is(Traits::OPEN));
        if piece.is(Traits::WALKER) {
            self.walker = Some(at);
        } else if self.walker == Some(at) {
            let is_another = old.tile().is_some_and(|walker| self.count(walker) > 0);
            self.walker = if is_another { self.having(Traits::WALKER).next() } else { None };
        }
    }

    /// Says which of the walkers is walked, to restore a board whose cells have been put back.
    pub fn choose_walker(&mut self, walker: Option<Index>) {
        self.walker = walker;
    }

    pub fn put(&mut self, at: Index, Cell { floor, piece, cover, number, stance }: Cell) {
        if self.pieces[at] != piece || piece.is(Traits::WALKER) {
            self.put_piece(at, piece);
        }
        let new = Extras { floor, cover, number, stance };
        if self.extras.is_empty() {
            if new == Extras::default() {
                return;
            }
            self.extras.resize(self.pieces.len(), Extras::default());
        }
        let old = std::mem::replace(&mut self.extras[at], new);
        if old != new {
            self.carrying = self.carrying + u32::from(new.carries()) - u32::from(old.carries());
            self.recount(old.floor, floor);
            self.recount(old.cover, cover);
        }
    }

    /// Puts a tile, not the walker, in an open cell.
    #[inline]
    pub fn fill(&mut self, at: Index, tile: Tile, piece: Piece) {
        self.pieces[at] = piece;
        self.counts[tile.number()] += 1;
        self.open -= 1;
    }

    /// The reverse of [`Self::fill`].
    #[inline]
    pub fn vacate(&mut self, at: Index, tile: Tile) {
        self.pieces[at] = Piece::EMPTY;
        self.counts[tile.number()] -= 1;
        self.open += 1;
    }

    /// Exchanges two pieces, neither of them the walker.
    #[inline]
    pub fn exchange(&mut self, a: Index, b: Index) {
        self.pieces.swap(a, b);
    }

    /// Moves the loose tiles that feed an open cell one cell on, and gives the cell that is then open.
    /// Only pieces move, so the board must be [simple](Self::is_simple).
    #[inline]
    pub fn pull(&mut self, mut hole: Index, feeders: &[u32]) -> Index {
        let pieces = self.pieces.as_mut_slice();
        while let Some(&piece) = pieces.get(feeders[hole] as Index).filter(|piece| piece.is(Traits::LOOSE)) {
            pieces[hole] = piece;
            hole = feeders[hole] as Index;
        }
        pieces[hole] = Piece::EMPTY;
        hole
    }

    /// Whether main tiles are nothing but their pieces: no cell has a number or a stance, and nobody walks.
    #[inline]
    pub fn is_simple(&self) -> bool {
        self.carrying == 0 && self.walker.is_none()
    }

    #[inline]
    fn recount(&mut self, old: Option<Tile>, new: Option<Tile>) {
        if let Some(old) = old {
            self.counts[old.number()] -= 1;
        }
        if let Some(new) = new {
            self.counts[new.number()] += 1;
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && (0..self.pieces.len()).all(|at| self.cell(at) == other.cell(at))
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The pieces are padded to whole words, so there is one more if their number is odd.
        let pairs = self.pieces[..self.grid.slots().next_multiple_of(2)].as_chunks().0;
        pairs.iter().for_each(|[a, b]| hasher.write_u64(u64::from(a.bits()) << 32 | u64::from(b.bits())));
        for (at, &Extras { floor, cover, number, stance }) in self.extras.iter().enumerate() {
            // A letter alone makes no other position.
            if (floor, cover, number, stance.bits()) == (None, None, 0, 0) {
                continue;
            }
            let [floor, cover] = [floor, cover].map(|tile| tile.map_or(0, |tile| tile.number() as u64 + 1));
            hasher.write_usize(at);
            hasher.write_u64(floor << 48 | cover << 32 | u64::from(number.cast_unsigned()));
            if stance.bits() != 0 {
                hasher.write_u64(stance.bits().into());
            }
        }
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { pieces: self.pieces.clone(), extras: self.extras.clone(), counts: self.counts.clone(), ..*self }
    }

    /// Reuses the arrays: bots copy a state for every move that they try.
    fn clone_from(&mut self, other: &Self) {
        self.pieces.clone_from(&other.pieces);
        self.extras.clone_from(&other.extras);
        self.counts.clone_from(&other.counts);
        (self.grid, self.open, self.carrying, self.walker) = (other.grid, other.open, other.carrying, other.walker);
    }
}
