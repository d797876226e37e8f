//! Moving all the tiles towards one edge.

use super::Turn;
use crate::grid::{Dir, Grid, Index, Pos, Traits};

/// The board as seen from the edge that a direction leads to.
#[derive(Clone, Copy)]
struct Lines {
    grid: Grid,
    dir: Dir,
    /// How many cells there are along the edge, and from it to the opposite one.
    breadth: i32,
    depth: i32,
}

impl Lines {
    fn towards(grid: Grid, dir: Dir) -> Self {
        let (breadth, depth) = if dir.is_vertical() { (grid.width, grid.height) } else { (grid.height, grid.width) };
        Self { grid, dir, breadth, depth }
    }

    #[inline]
    fn cell(self, depth: i32, across: i32) -> Index {
        let pos = match self.dir {
            Dir::Up => Pos::new(across, depth),
            Dir::Down => Pos::new(across, self.depth - 1 - depth),
            Dir::Left => Pos::new(depth, across),
            Dir::Right => Pos::new(self.depth - 1 - depth, across),
        };
        self.grid.delta(self.grid.topology.offset_of(pos)) as Index
    }
}

impl Turn<'_> {
    /// Slides every loose tile as far as it goes. Two equal tiles that meet merge, each at most
    /// once. Tells how many moved.
    pub fn tilt(&mut self, dir: Dir) -> usize {
        match self.has_bodies() {
            true => self.slide_all(dir) + self.tilt_single_tiles(dir) + self.slide_all(dir),
            false => self.tilt_single_tiles(dir),
        }
    }

    /// Slides tiles and pieces until none can go on, and merges nothing.
    fn slide_all(&mut self, dir: Dir) -> usize {
        let (grid, mut moved) = (self.grid(), 0);
        loop {
            match grid.indices().map(|at| self.shove(at, dir, &|_, _| true)).sum() {
                0 => return moved,
                count => moved = usize::max(moved, count),
            }
        }
    }

    fn tilt_single_tiles(&mut self, dir: Dir) -> usize {
        let lines = Lines::towards(self.grid(), dir);
        let mut moved = 0;
        for across in 0..lines.breadth {
            // The place that the next tile slides to, and the tile before it, if that may still merge.
            let (mut free, mut last) = (0, None);
            for depth in 0..lines.depth {
                let from = lines.cell(depth, across);
                if depth > 0 && !self.puzzle.can_enter(self.board(), from, lines.cell(depth - 1, across)) {
                    (free, last) = (depth, None);
                }
                let piece = self.board().piece(from);
                let Some(tile) = piece.tile().filter(|_| piece.is(Traits::LOOSE)) else {
                    if !piece.is(Traits::OPEN) {
                        (free, last) = (depth + 1, None);
                    }
                    continue;
                };
                let twin = last.take().filter(|&last| self.board().piece(last) == piece);
                if let Some((into, made)) = twin.zip(self.rules.kind(tile).merges_into) {
                    self.merge(from, into, made);
                    self.award(made, into);
                    moved += 1;
                    continue;
                }
                let to = lines.cell(free, across);
                if to != from {
                    self.move_tile(from, to);
                    moved += 1;
                }
                (free, last) = (free + 1, Some(to));
            }
        }
        moved
    }

    /// Whether [`Self::tilt`] would move any tile.
    pub fn can_tilt(&self, dir: Dir) -> bool {
        let (lines, board) = (Lines::towards(self.grid(), dir), self.board());
        let can_move = |depth: i32, across: i32| {
            let (from, to) = (lines.cell(depth, across), lines.cell(depth - 1, across));
            let (piece, ahead) = (board.piece(from), board.piece(to));
            let merges =
                || ahead == piece && piece.tile().is_some_and(|tile| self.rules.kind(tile).merges_into.is_some());
            piece.is(Traits::LOOSE) && (ahead.is(Traits::OPEN) || merges()) && self.puzzle.can_enter(board, from, to)
        };
        (1..lines.depth).any(|depth| (0..lines.breadth).any(|across| can_move(depth, across)))
            || self.has_bodies() && board.indices().any(|at| self.plan_shove(at, dir, &|_, _| true).is_some())
    }

    /// Closes up empty columns to the left or right, or empty rows up or down. A line moves only
    /// where all of its tiles can. Tells how many lines moved.
    pub fn collapse(&mut self, dir: Dir) -> usize {
        let lines = Lines::towards(self.grid(), dir);
        let line = |depth: i32| (0..lines.breadth).map(move |across| lines.cell(depth, across));
        // The first of the empty lines that lie just ahead.
        let (mut first_empty, mut moved) = (0, 0);
        for depth in 0..lines.depth {
            let board = self.board();
            let is_filled = |at: Index| board.piece(at).tile().is_some();
            if !line(depth).any(is_filled) {
                continue;
            }
            let fits = |(from, to): (Index, Index)| {
                !is_filled(from) || board.piece(from).is(Traits::LOOSE) && board.piece(to).is(Traits::OPEN)
            };
            let target = (first_empty..depth).find(|&target| line(depth).zip(line(target)).all(fits));
            if let Some(target) = target {
                for (from, to) in line(depth).zip(line(target)) {
                    if self.board().piece(from).tile().is_some() {
                        self.move_tile(from, to);
                    }
                }
                moved += 1;
            }
            first_empty = target.unwrap_or(depth) + 1;
        }
        moved
    }
}
