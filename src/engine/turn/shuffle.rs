//! Rearranging a board that has no move.

use super::Turn;
use crate::engine::{BeatKind, Event};
use crate::grid::{Cell, Index, Traits};
use crate::source::Diagnostic;

const TRIES: usize = 200;

impl Turn<'_> {
    /// Moves the loose, coloured tiles about until there is no match and a legal action.
    /// If no try gives that, the board stays as it was.
    pub fn shuffle(&mut self) -> Result<bool, Diagnostic> {
        let board = self.board();
        let cells: Vec<Index> = board.having(Traits::LOOSE).filter(|&at| board.piece(at).colour() != 0).collect();
        let before: Vec<_> = cells.iter().map(|&at| board.cell(at)).collect();
        // For each cell, the number of the cell whose tile it gets.
        let mut sources: Vec<usize> = (0..cells.len()).collect();
        for _ in 0..TRIES {
            self.state.ledger.rngs.deal.shuffle(&mut sources);
            cells.iter().for_each(|&at| self.write_main(at, Cell::EMPTY));
            let placed = cells.iter().enumerate().all(|(place, &at)| {
                let matches = |&source: &usize| {
                    self.puzzle
                        .matcher
                        .as_ref()
                        .is_some_and(|matcher| matcher.completes(self.board(), at, before[source].piece.colour()))
                };
                let Some(skipped) = sources[place..].iter().position(|source| !matches(source)) else { return false };
                sources.swap(place, place + skipped);
                self.write_main(at, before[sources[place]]);
                true
            });
            self.find_swaps();
            if placed && self.can_move()? {
                let grid = self.grid();
                self.beat(BeatKind::Shuffle);
                self.emit(|| {
                    Event::Rearranged(
                        sources
                            .iter()
                            .zip(&cells)
                            .map(|(&source, &to)| (grid.pos(cells[source]), grid.pos(to)))
                            .collect(),
                    )
                });
                return Ok(true);
            }
        }
        cells.iter().zip(before).for_each(|(&at, cell)| self.write_main(at, cell));
        self.find_swaps();
        Ok(false)
    }
}
