//! Rotating a row or a column.

use super::Turn;
use crate::engine::{Line, Refusal};
use crate::grid::{Index, Traits};

impl Turn<'_> {
    pub(super) fn shift(&mut self, line: Line, by: i32) -> Result<(), Refusal> {
        let mut cells = std::mem::take(&mut self.work.targets);
        cells.clear();
        line.indices(self.board()).for_each(|at| cells.push(at));
        let shifted = self.shift_cells(&cells, by);
        self.work.targets = cells;
        shifted
    }

    fn shift_cells(&mut self, cells: &[Index], by: i32) -> Result<(), Refusal> {
        let by = places(cells.len(), by)?;
        if !cells.iter().all(|&at| self.board().piece(at).is(Traits::LOOSE | Traits::OPEN)) {
            return Err(Refusal::Blocked);
        }
        self.rotate(cells, by);
        if self.rules.inputs.shifts.is_some_and(|rule| rule.must_match) && !self.any_matched(cells) {
            return Err(Refusal::NoMatch);
        }
        Ok(())
    }
}

/// How many places a shift moves each tile of a line forward.
pub(super) fn places(length: usize, by: i32) -> Result<usize, Refusal> {
    match by.checked_rem_euclid(length as i32) {
        None => Err(Refusal::NoSuchCell),
        Some(0) => Err(Refusal::Blocked),
        Some(places) => Ok(places as usize),
    }
}
