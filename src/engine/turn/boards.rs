//! Going on from one board of a level to the next.

use super::Turn;
use crate::engine::{BeatKind, Event};
use crate::source::Diagnostic;

impl Turn<'_> {
    pub fn board_number(&self) -> usize {
        self.state.ledger.board
    }

    pub(super) fn has_next_board(&self) -> bool {
        self.board_number() + 1 < self.root.board_count()
    }

    /// Moves, counters, lists, trays and boosters carry over. What belongs to the cells, and gravity, do not.
    #[cold]
    pub(super) fn begin_next_board(&mut self) -> Result<(), Diagnostic> {
        let number = self.board_number() + 1;
        self.beat(BeatKind::AfterMove);
        self.emit(|| Event::BoardDone);
        self.beat(BeatKind::Jump);
        self.emit(|| Event::BoardBegins(number));
        let ledger = &mut self.state.ledger;
        (ledger.board, ledger.landing) = (number, None);
        ledger.collected.fill(0);
        ledger.rngs.feeds.iter_mut().for_each(|feed| feed.shut = false);
        if let Some(gravity) = self.rules.changing_gravity {
            self.set_counter(gravity.counter, self.rules.counters[gravity.counter].start);
        }
        self.follow();
        for (kind, at) in Vec::from_iter(self.state.values.iter().map(|(&key, _)| key)) {
            self.set_value(kind, at, &self.rules.cell_values[kind].start)?;
        }
        self.grid().indices().for_each(|at| self.replace_cell(at, self.puzzle.layout.cell(at)));
        self.set_up_board()?;
        self.find_swaps();
        Ok(())
    }
}
