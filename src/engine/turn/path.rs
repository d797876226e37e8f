//! Which dragged paths are legal.

use super::Turn;
use crate::engine::{Puzzle, Refusal};
use crate::grid::{Board, Index, Pos, Traits};

impl Puzzle {
    /// Whether a dragged path may go from a cell to its neighbour.
    #[inline]
    pub fn path_can_step(&self, board: &Board, from: Index, to: Index) -> Result<(), Refusal> {
        if board.piece(to).is(Traits::GAP) {
            Err(Refusal::NoSuchCell)
        } else if self.terrain.has_wall(from, to) {
            Err(Refusal::Blocked)
        } else if self.rules.inputs.paths.same_colour && !board.are_alike(from, to) {
            Err(Refusal::NoMatch)
        } else {
            Ok(())
        }
    }

    /// Whether a path that has come so far may begin with or go on to a cell, where paths run between two tiles.
    pub fn path_can_take(&self, board: &Board, path: &[Index], next: Index) -> bool {
        let Some(ends) = &self.rules.inputs.paths.between else { return true };
        let is_open = |at: Index| board.piece(at).is(Traits::OPEN);
        let is_end = board.piece(next).tile().is_some_and(|tile| ends.has(tile));
        match *path {
            [] => is_end,
            [_, .., last] if !is_open(last) => false,
            [first, ..] => !path.contains(&next) && (is_open(next) || is_end && board.are_alike(first, next)),
        }
    }
}

impl Turn<'_> {
    pub(super) fn check_path(&self, path: &[Pos]) -> Result<(), Refusal> {
        let cells = path.iter().map(|&pos| self.cell_at(pos)).collect::<Result<Vec<Index>, _>>()?;
        let [open @ .., last] = cells.as_slice() else { return Err(Refusal::NoSuchCell) };
        let joined = path.windows(2).all(|pair| self.grid().axis_between(pair[0], pair[1]).is_some());
        let mut distinct = open.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let doubles_back = open.len() >= 2 && open[open.len() - 2] == *last;
        if open.is_empty() || !joined || distinct.len() < open.len() || doubles_back {
            return Err(Refusal::NotNeighbours);
        }
        if self.rules.inputs.paths.length.is_some_and(|length| length != cells.len()) {
            return Err(Refusal::NotInThisGame);
        }
        let can_take = |taken: usize| self.puzzle.path_can_take(self.board(), &cells[..taken], cells[taken]);
        if !(0..cells.len()).all(can_take) || !self.can_end_path(*last) {
            return Err(Refusal::Blocked);
        }
        cells.windows(2).try_for_each(|pair| self.puzzle.path_can_step(self.board(), pair[0], pair[1]))
    }

    pub(in crate::engine) fn can_end_path(&self, last: Index) -> bool {
        self.rules.inputs.paths.between.is_none() || self.board().piece(last).tile().is_some()
    }
}
