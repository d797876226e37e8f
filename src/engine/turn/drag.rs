//! Dragging a tile or a piece from cell to cell.

use super::Turn;
use crate::engine::{Along, Event, Refusal};
use crate::grid::{Index, Pos};

impl Turn<'_> {
    pub(super) fn drag(&mut self, along: Along, from: Pos, to: Pos) -> Result<(), Refusal> {
        let (start, end) = (self.cell_at(from)?, self.cell_at(to)?);
        if along == Along::Script {
            return if start == end { Err(Refusal::Blocked) } else { Ok(()) };
        }
        let (grid, topology, cells) = (self.grid(), self.rules.topology, self.body_at(start));
        let (first, last) = self.by_first_cell(start, to);
        let route = self.puzzle.reach(self.board(), &cells, along).route(last).filter(|_| start != end);
        let route = route.ok_or(Refusal::Blocked)?[1..].iter().map(|&stop| topology.between(first, stop)).collect();
        self.relocate(Event::Slid { cells: cells.into_iter().map(|at| grid.pos(at)).collect(), route });
        Ok(())
    }

    /// The same drag of a piece, made by its first cell.
    pub(super) fn by_first_cell(&self, from: Index, to: Pos) -> (Pos, Pos) {
        let (grid, topology) = (self.grid(), self.rules.topology);
        let first = grid.pos(self.body_at(from)[0]);
        (first, topology.moved(to, topology.between(grid.pos(from), first)))
    }
}
