//! Pieces of any shape, which the code calls bodies: [`Piece`](crate::grid::Piece) is one cell's word.

use std::sync::Arc;

use super::{Along, Puzzle, Rules};
use crate::grid::{Board, Cell, Grid, Index, Joins, Layer, Offset, Pos, Side, Stance, Tile, Topology, Traits};

/// The most cells in a shape that a script draws.
pub(crate) const MAX_SHAPE_CELLS: usize = 256;

/// Main tiles by their offsets from the first, apart from any board. One tile alone is a body too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Body(Arc<[(Offset, Cell)]>);

impl Body {
    /// There must be a cell.
    fn new(mut cells: Vec<(Offset, Cell)>) -> Self {
        cells.sort_by_key(|&(offset, _)| offset.rank());
        Self(cells.iter().map(|&(offset, cell)| (offset - cells[0].0, cell)).collect())
    }

    /// Tiles that can be parts of a piece are joined wherever they touch.
    pub fn of_tiles(tiles: &[(Offset, Tile)], rules: &Rules) -> Self {
        let is_part = |offset: Offset| tiles.iter().any(|&(at, tile)| at == offset && rules.kind(tile).is_body);
        let cells = tiles.iter().map(|&(offset, tile)| {
            let touches = |&side: &Side| is_part(offset) && is_part(offset + rules.topology.across(side));
            let stance = Stance { joins: (0..rules.topology.sides()).filter(touches).collect(), ..Stance::NONE };
            let number = rules.kind(tile).countdown.unwrap_or(0);
            (offset, rules.with_tile(Cell { number, stance, ..Cell::EMPTY }, Layer::Main, Some(tile)))
        });
        Self::new(cells.collect())
    }

    /// A tile in its declared shape.
    pub fn of_tile(tile: Tile, rules: &Rules) -> Self {
        let shape = Some(&rules.kind(tile).shape[..]).filter(|shape| !shape.is_empty()).unwrap_or(&[Offset::ZERO]);
        Self::of_tiles(&Vec::from_iter(shape.iter().map(|&offset| (offset, tile))), rules)
    }

    /// What stands in these cells.
    pub fn on(board: &Board, cells: &[Index], rules: &Rules) -> Self {
        let offset = |at: Index| rules.topology.offset_of(board.grid().pos(at));
        Self::new(cells.iter().map(|&at| (offset(at), rules.with_main(Cell::EMPTY, board.cell(at)))).collect())
    }

    pub fn cells(&self) -> &[(Offset, Cell)] {
        &self.0
    }

    /// Where its cells are when the first is at `first`.
    pub fn positions(&self, topology: Topology, first: Pos) -> impl Iterator<Item = Pos> {
        self.0.iter().map(move |&(offset, _)| topology.moved(first, offset))
    }

    /// The least board that holds it, with gaps round it, and where its first cell is there.
    pub fn laid_out(&self, rules: &Rules) -> (Board, Pos) {
        let topology = rules.topology;
        let column = -self.0.iter().map(|(offset, _)| offset.q).min().unwrap_or(0);
        let first = Pos::new(column, -self.positions(topology, Pos::new(column, 0)).map(|at| at.y).min().unwrap_or(0));
        let side = |part: fn(Pos) -> i32| 1 + self.positions(topology, first).map(part).max().unwrap_or(0);
        let mut board =
            Board::new(Grid { width: side(|at| at.x), height: side(|at| at.y), topology }, rules.tiles.len());
        for (at, &(_, cell)) in self.positions(topology, first).zip(self.cells()) {
            board.grid().index(at).inspect(|&at| board.put(at, cell));
        }
        (board, first)
    }

    pub fn turned(&self, turns: usize, rules: &Rules) -> Self {
        let topology = rules.topology;
        let cells = self.0.iter().map(|&(offset, cell)| {
            (topology.turned(offset, turns), rules.with_stance(cell, cell.stance.turned(topology, turns)))
        });
        Self::new(cells.collect())
    }

    pub fn without_letter(&self) -> Self {
        self.map(Cell::without_letter)
    }

    pub fn map(&self, change: impl Fn(Cell) -> Cell) -> Self {
        Self(self.0.iter().map(|&(offset, cell)| (offset, change(cell))).collect())
    }

    /// The sides towards which it may set out when it is dragged.
    pub fn ways(&self, along: Along, topology: Topology) -> Joins {
        let axes = topology.axes();
        let longest_run = |side: Side| {
            let has = |offset: Offset| self.0.binary_search_by_key(&offset.rank(), |&(own, _)| own.rank()).is_ok();
            let run = |start: Offset| (1..).take_while(|&steps| has(start + axes[side % axes.len()] * steps)).count();
            self.0.iter().map(|&(start, _)| run(start)).max()
        };
        let longest = (0..axes.len()).filter(|_| along == Along::Length).filter_map(longest_run).max();
        (0..topology.sides()).filter(|&side| longest.is_none() || longest_run(side) == longest).collect()
    }
}

impl Rules {
    /// The cells of the piece at a cell, the first one first, or else that cell alone.
    pub fn body_at(&self, board: &Board, at: Index) -> Vec<Index> {
        if !self.is_part(board.cell(at)) {
            return vec![at];
        }
        let mut cells = board.connected(vec![at]);
        cells.sort_unstable_by_key(|&at| self.topology.offset_of(board.grid().pos(at)).rank());
        cells
    }

    /// The cells of each piece and each single tile that has a cell which is `wanted`.
    pub fn bodies(&self, board: &Board, wanted: impl Fn(Cell) -> bool) -> Vec<Vec<Index>> {
        let (mut is_listed, mut bodies) = (vec![false; board.grid().slots()], Vec::new());
        for at in board.indices() {
            if !is_listed[at] && board.piece(at).tile().is_some() && wanted(board.cell(at)) {
                let body = self.body_at(board, at);
                body.iter().for_each(|&at| is_listed[at] = true);
                bodies.push(body);
            }
        }
        bodies
    }

    /// Moves main tiles at once, each from the first cell to the second, and turns each so many times.
    pub(super) fn relocate(&self, board: &mut Board, moves: &[(Index, Index)], turns: usize) {
        let moving: Vec<Cell> = moves.iter().map(|&(from, _)| board.cell(from)).collect();
        for &(from, _) in moves {
            board.put(from, self.with_main(board.cell(from), Cell::EMPTY));
        }
        for (&(_, to), cell) in moves.iter().zip(moving) {
            let turned = Cell { stance: cell.stance.turned(self.topology, turns), ..cell };
            board.put(to, self.with_main(board.cell(to), turned));
        }
    }
}

/// A place that a dragged body can reach, by its first cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub at: Pos,
    /// The number of the stop before it on the shortest way. The start has its own.
    before: usize,
}

/// Every place that a body can be dragged to. The first is where it is.
#[derive(Clone, Debug)]
pub(crate) struct Reach(pub Vec<Stop>);

impl Reach {
    /// The places on the way to `to`, with both ends.
    pub fn route(&self, to: Pos) -> Option<Vec<Pos>> {
        let last = self.0.iter().position(|stop| stop.at == to)?;
        let stops = std::iter::successors(Some(last), |&stop| (stop > 0).then(|| self.0[stop].before));
        let mut route: Vec<Pos> = stops.map(|stop| self.0[stop].at).collect();
        route.reverse();
        Some(route)
    }
}

impl Puzzle {
    /// Whether a body can stand with its first cell at `first`, if the tiles of the cells `left` have gone.
    #[inline]
    pub fn fits(&self, board: &Board, body: &Body, first: Pos, left: &[Index]) -> bool {
        let topology = self.rules.topology;
        body.cells().iter().all(|&(offset, cell)| {
            let pos = topology.moved(first, offset);
            let Some(at) = board.find(pos).filter(|at| board.piece(*at).is(Traits::OPEN) || left.contains(at)) else {
                return false;
            };
            let straddles = |side: Side| {
                let other = board.find(topology.moved(pos, topology.across(side)));
                other.is_some_and(|other| self.terrain.has_wall(at, other))
            };
            self.can_enter(board, at, at) && !(self.rules.is_part(cell) && cell.stance.joins.iter().any(straddles))
        })
    }

    /// Where a body's first cell is after one step across a side, unless that is blocked.
    pub fn body_step(&self, board: &Board, body: &Body, first: Pos, side: Side, left: &[Index]) -> Option<Pos> {
        let topology = self.rules.topology;
        let next = topology.moved(first, topology.across(side));
        let meets_wall = |(from, to): (Pos, Pos)| {
            board.find(from).zip(board.find(to)).is_some_and(|(from, to)| self.terrain.has_wall(from, to))
        };
        let mut steps = body.positions(topology, first).zip(body.positions(topology, next));
        (self.fits(board, body, next, left) && !steps.any(meets_wall)).then_some(next)
    }

    /// Where the tile or piece in `cells`, as [`Rules::body_at`] lists them, can be dragged.
    pub fn reach(&self, board: &Board, cells: &[Index], along: Along) -> Reach {
        let (body, start) = (Body::on(board, cells, &self.rules), board.grid().pos(cells[0]));
        let (ways, mut stops) = (body.ways(along, self.rules.topology), vec![Stop { at: start, before: 0 }]);
        let step = |from: Pos, side: Side| self.body_step(board, &body, from, side, cells);
        match along {
            _ if !cells.iter().all(|&at| self.rules.is_movable(board.cell(at))) => {}
            Along::Length | Along::Lines => {
                for side in ways.iter() {
                    let mut before = 0;
                    while let Some(at) = step(stops[before].at, side) {
                        stops.push(Stop { at, before });
                        before = stops.len() - 1;
                    }
                }
            }
            Along::Routes => {
                let (mut is_reached, mut before) = (vec![false; board.grid().slots()], 0);
                is_reached[cells[0]] = true;
                while let Some(&Stop { at: from, .. }) = stops.get(before) {
                    let is_new =
                        |&at: &Pos| board.find(at).is_some_and(|at| !std::mem::replace(&mut is_reached[at], true));
                    let onward = ways.iter().filter_map(|side| step(from, side)).filter(is_new);
                    stops.extend(onward.map(|at| Stop { at, before }));
                    before += 1;
                }
            }
            Along::Anywhere => {
                let places = board.grid().positions().filter(|&at| at != start && self.fits(board, &body, at, cells));
                stops.extend(places.map(|at| Stop { at, before: 0 }));
            }
            Along::Script => {}
        }
        Reach(stops)
    }
}
