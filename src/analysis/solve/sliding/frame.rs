//! The shape of a sliding puzzle.
//!
//! Cells are numbered in reading order, and a piece by the cell that it belongs in. The gap is the
//! last piece. A move is the way that the gap goes.

use crate::grid::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub width: usize,
    pub height: usize,
}

impl Frame {
    pub fn area(self) -> usize {
        self.width * self.height
    }

    pub fn gap(self) -> usize {
        self.area() - 1
    }

    pub fn step(self, from: usize, dir: Dir) -> Option<usize> {
        let (dx, dy) = dir.delta();
        let x = (from % self.width).checked_add_signed(dx as isize).filter(|&x| x < self.width)?;
        let y = (from / self.width).checked_add_signed(dy as isize).filter(|&y| y < self.height)?;
        Some(y * self.width + x)
    }

    /// How many columns and rows part two cells.
    pub fn apart(self, a: usize, b: usize) -> (usize, usize) {
        ((a % self.width).abs_diff(b % self.width), (a / self.width).abs_diff(b / self.width))
    }

    /// The reflection in the diagonal through the gap's home. Only a square has one.
    pub fn mirror(self, cell: usize) -> usize {
        if self.width == self.height { cell % self.width * self.width + cell / self.width } else { cell }
    }
}
