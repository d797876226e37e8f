//! The start of a game.

use super::Turn;
use crate::engine::{BeatKind, Event, Hook};
use crate::grid::{Cell, Index, Tile, Traits};
use crate::source::Diagnostic;

/// How many tiles may be drawn in search of a deal, beyond one for each cell.
const SPARE_DRAWS: usize = 400_000;
/// With more, a draw takes longer and there are fewer to spare.
const USUAL_PATTERNS: usize = 8;

impl Turn<'_> {
    pub(in crate::engine) fn reset(&mut self, seed: u64) {
        self.state.reset(self.root, seed);
        self.follow();
        self.begin_effort();
    }

    pub(in crate::engine) fn begin_game(&mut self) -> Result<(), Diagnostic> {
        self.beat(BeatKind::Jump);
        self.set_up_board()?;
        self.end_turn()
    }

    /// Deals the board in play, which is as it was drawn, and lets it settle.
    pub(super) fn set_up_board(&mut self) -> Result<(), Diagnostic> {
        match &self.rules.inputs.sliding {
            Some(sliding) if !self.puzzle.dealt.is_empty() => self.deal_sliding(sliding),
            // With nothing to draw from, the script lays out the board itself.
            _ if self.puzzle.deal.is_empty() => {}
            _ => self.deal()?,
        }
        self.call(Hook::Start)?;
        self.rules.inputs.trays.iter().for_each(|tray| self.refill_tray(tray));
        if self.rules.real_time.is_none() {
            let tally = self.work.tally;
            self.work.is_opening = true;
            let settled = self.resolve();
            (self.work.is_opening, self.work.tally, self.state.ledger.wave) = (false, tally, 0);
            settled?;
        }
        Ok(())
    }

    fn deal(&mut self) -> Result<(), Diagnostic> {
        let cells = &self.puzzle.dealt;
        // The journal and the log get only the final deal, and none of the tries.
        let (mut journal, log) = (self.work.journal.take(), self.work.log.take());
        if let Some(journal) = &mut journal {
            cells.iter().for_each(|&at| journal.note(self.board(), at));
        }
        let dealt = self.search_for_deal(cells);
        (self.work.journal, self.work.log) = (journal, log);
        if let Some(log) = &mut self.work.log {
            let (board, layout) = (&self.state.board, &self.puzzle.layout);
            let events =
                cells.iter().flat_map(|&at| Event::between(board.grid().pos(at), layout.cell(at), board.cell(at)));
            events.for_each(|event| log.push(event));
        }
        dealt
    }

    fn search_for_deal(&mut self, cells: &[Index]) -> Result<(), Diagnostic> {
        let needs_move = self.rules.inputs.swaps.is_some() && !cells.is_empty();
        let mut draws = cells.len() + SPARE_DRAWS / self.rules.patterns.len().div_ceil(USUAL_PATTERNS).max(1);
        let mut was_filled = false;
        while self.fill(cells, &mut draws) {
            was_filled = true;
            // A board with holes is not yet the one that will be played.
            if !needs_move || self.anything_falls() || self.has_match_or_swap() {
                return Ok(());
            }
            cells.iter().for_each(|&at| self.write_main(at, Cell::EMPTY));
            draws = draws.saturating_sub(self.grid().slots() / 8);
        }
        let (message, help) = match was_filled {
            true => ("no deal of this board has a legal move", "make the board larger, or use fewer colours"),
            false => ("no deal of this board is free of matches", "give more colours a weight above 0"),
        };
        Err(Diagnostic::error(message).at(self.puzzle.place.as_ref()).help(help))
    }

    fn has_match_or_swap(&mut self) -> bool {
        self.find_swaps();
        self.state.ledger.swaps.iter().any(|&word| word != 0) || self.can_refill() || self.has_match()
    }

    /// Deals each cell a tile that makes no match, going back some way from a dead end.
    fn fill(&mut self, cells: &[Index], draws: &mut usize) -> bool {
        let (mut dealt, mut furthest, mut dead_ends) = (0, 0, 0);
        while let Some(&at) = cells.get(dealt) {
            let Some(left) = draws.checked_sub(1) else { return false };
            *draws = left;
            if let Some(tile) = self.draw_for(at) {
                if self.board().piece(at).is(Traits::OPEN) {
                    self.spawn(at, tile, || None)
                } else {
                    self.set(at, tile)
                }
                dealt += 1;
                if dealt > furthest {
                    (furthest, dead_ends) = (dealt, 0);
                }
            } else {
                dead_ends += 1;
                let back = dealt.min(1 + self.state.ledger.rngs.deal.below(2 * dead_ends));
                cells[dealt - back..dealt].iter().for_each(|&at| self.write_main(at, Cell::EMPTY));
                dealt -= back;
            }
        }
        true
    }

    #[inline]
    fn draw_for(&mut self, at: Index) -> Option<Tile> {
        let (puzzle, board) = (self.puzzle, &self.state.board);
        puzzle.deal.draw_among(&mut self.state.ledger.rngs.deal, |tile| {
            let kind = puzzle.rules.kind(tile);
            kind.at_most.is_none_or(|most| board.count(tile) < most)
                && !puzzle.matcher.as_ref().is_some_and(|matcher| match at >= puzzle.uncoloured_from {
                    true => matcher.completes_behind(board, at, kind.colour),
                    false => matcher.completes(board, at, kind.colour),
                })
        })
    }
}
