//! The walls of a puzzle that is walled in.

use std::collections::BTreeSet;

use super::super::attempt::Draws;
use super::super::chance::named_cells;
use super::super::plane::{neighbours, orbit, reached};
use crate::engine::{Slot, Stream};
use crate::grid::{Board, Cell, Grid, Index, Pos};
use crate::level::{Level, Symmetry};

/// A room grows to no longer a side than this, walls included.
const LONGEST_SIDE: i32 = 11;
/// One cell in so many of a new room starts as a wall.
const WALL_RARITY: usize = 5;

pub(super) struct Room<'a> {
    level: &'a Level,
    wall: Cell,
    /// Nothing else in the level depends on where its cells are.
    can_resize: bool,
}

impl<'a> Room<'a> {
    /// A board is walled in if nothing but one kind of tile touches its edge and its gaps.
    pub fn of(level: &'a Level, board: &Board) -> Option<Self> {
        let grid = board.grid();
        let is_outer =
            |&at: &Pos| neighbours(grid, at).filter(|&to| !board.at(to).is_gap()).count() < grid.topology.sides();
        let mut outer = grid.positions().filter(is_outer).map(|at| board.at(at)).filter(|cell| !cell.is_gap());
        let wall = outer.next().filter(|wall| wall.piece.tile().is_some())?;
        let is_plain = level.puzzle.rules.main_kind(wall).is_some_and(|kind| kind.deal_weight == 0.0);
        let steering = &level.steering;
        let can_resize = steering.kept.is_empty() && !steering.keeps_outline && named_cells(&level.puzzle).is_empty();
        (is_plain && outer.all(|cell| cell.piece == wall.piece)).then_some(Self { level, wall, can_resize })
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        cell.piece == self.wall.piece
    }

    fn can_change(&self, grid: Grid, at: Pos) -> bool {
        let is_inside = (1..grid.width - 1).contains(&at.x) && (1..grid.height - 1).contains(&at.y);
        is_inside && !self.level.steering.keeps_outline && !self.level.steering.kept.contains(&at)
    }

    fn images(&self, grid: Grid, at: Pos) -> Vec<Pos> {
        orbit(self.level.steering.symmetry.unwrap_or(Symmetry::None), grid, at)
    }

    /// A room with walls strewn in it, larger for a longer solution and after failures. `old` has only what stays.
    pub fn redrawn(&self, old: &Board, growth: f64, retries: u64, rng: &mut Stream) -> Board {
        let mut grid = old.grid();
        if self.can_resize {
            let more = growth.log2().max(0.0) as i32 + (retries / 2) as i32;
            let mut longer = |side: i32| (side + more + rng.among(-1..=1)).min(LONGEST_SIDE.max(side)).max(side.min(6));
            (grid.width, grid.height) = (longer(grid.width), longer(grid.height));
        }
        let walls = Vec::from_iter(grid.positions().filter(|_| rng.one_in(WALL_RARITY)));
        self.board(grid, |at| match () {
            () if self.can_change(grid, at) && !walls.contains(&self.images(grid, at)[0]) => Cell::EMPTY,
            () if self.can_change(grid, at) || self.can_resize => self.wall,
            () if old.at(at).is_gap() && !self.level.steering.keeps_outline => self.wall,
            () => old.at(at),
        })
    }

    pub fn toggle_wall(&self, board: &mut Board, rng: &mut Stream) -> Option<()> {
        let grid = board.grid();
        let at = Pos::new(rng.among(1..=grid.width - 2), rng.among(1..=grid.height - 2));
        let (old, new) = if board.at(at) == Cell::EMPTY { (Cell::EMPTY, self.wall) } else { (self.wall, Cell::EMPTY) };
        self.images(grid, at).into_iter().try_for_each(|at| {
            let is_safe = neighbours(grid, at).all(|at| !board.at(at).is_gap());
            board.put(board.find(at).filter(|_| is_safe && self.can_change(grid, at) && board.at(at) == old)?, new);
            Some(())
        })
    }

    /// Without what the player cannot reach or see: first with the nooks filled that the solution does not use, then
    /// with them left open.
    pub fn tidied(&self, board: &Board, used: &BTreeSet<Index>) -> Vec<Board> {
        let grid = board.grid();
        let is_open = |at: Pos| !board.at(at).is_gap() && !self.is_wall(board.at(at));
        let occupied =
            grid.positions().filter(|&at| is_open(at) && (board.at(at) != Cell::EMPTY || !self.can_change(grid, at)));
        let whole = reached(grid, occupied.collect(), is_open);
        let mut tight = whole.clone();
        let is_spare = |at: Pos| {
            let is_unused = board.find(at).is_some_and(|at| board.cell(at) == Cell::EMPTY && !used.contains(&at));
            is_unused && self.can_change(grid, at) && self.images(grid, at).len() == 1
        };
        while let Some(&nook) =
            tight.iter().find(|&&at| is_spare(at) && neighbours(grid, at).filter(|at| tight.contains(at)).count() < 2)
        {
            tight.remove(&nook);
        }
        [tight, whole].iter().map(|inside| self.walled_round(board, inside)).collect()
    }

    fn walled_round(&self, board: &Board, inside: &BTreeSet<Pos>) -> Board {
        let has_gaps = self.level.legend.entries.iter().any(|&(_, slot)| slot == Slot::given(Cell::GAP));
        let is_seen = |at: Pos| inside.iter().any(|near| (near.x - at.x).abs() <= 1 && (near.y - at.y).abs() <= 1);
        // A hole in the middle of a wall would look like a mistake.
        let rim = board
            .grid()
            .positions()
            .filter(|&at| !is_seen(at) && neighbours(board.grid(), at).count() < board.grid().topology.sides());
        let outside = reached(board.grid(), rim.collect(), |at| !is_seen(at));
        let span =
            |part: fn(&Pos) -> i32, side: i32| match inside.iter().map(part).min().zip(inside.iter().map(part).max()) {
                Some((least, most)) if self.can_resize => (least - 1, most - least + 3),
                _ => (0, side),
            };
        let ((left, width), (top, height)) =
            (span(|at| at.x, board.grid().width), span(|at| at.y, board.grid().height));
        self.board(Grid { width, height, ..board.grid() }, |at| match Pos::new(at.x + left, at.y + top) {
            at if inside.contains(&at)
                || self.level.steering.keeps_outline
                || self.level.steering.kept.contains(&at) =>
            {
                board.at(at)
            }
            at if has_gaps && outside.contains(&at) => Cell::GAP,
            _ => self.wall,
        })
    }

    fn board(&self, grid: Grid, cell: impl Fn(Pos) -> Cell) -> Board {
        let mut board = Board::new(grid, self.level.puzzle.rules.tiles.len());
        grid.indices().for_each(|at| board.put(at, cell(grid.pos(at))));
        board
    }
}
