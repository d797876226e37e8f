//! Swapping two neighbours, and the specials that act when swapped.

use super::Turn;
use crate::engine::state::Landing;
use crate::engine::{Refusal, Rejection};
use crate::grid::{Index, Layer, Pos, Traits, WORD};
use crate::source::Diagnostic;

impl Turn<'_> {
    /// Brings the masks of legal swaps up to date with the board.
    #[inline]
    pub(in crate::engine) fn find_swaps(&mut self) {
        self.puzzle.find_swaps(&self.state.board, &mut self.state.ledger.swaps, &mut self.work.links);
    }

    fn can_exchange(&self, a: Index, b: Index) -> bool {
        [a, b].iter().all(|&at| self.board().piece(at).is(Traits::SWAPPABLE)) && !self.puzzle.terrain.has_wall(a, b)
    }

    fn fires_on_swap(&self, at: Index) -> bool {
        self.board().piece(at).tile().is_some_and(|tile| self.rules.kind(tile).fires_on_swap)
    }

    #[inline(always)]
    pub(super) fn neighbours_at(&self, a: Pos, b: Pos) -> Result<(Index, Index, usize), Refusal> {
        let (from, to) = (self.cell_at(a)?, self.cell_at(b)?);
        let axis = self.grid().axis_between(a, b).ok_or(Refusal::NotNeighbours)?;
        Ok((from, to, axis))
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, a: Pos, b: Pos) -> Result<(), Rejection> {
        let (from, to, axis) = self.neighbours_at(a, b)?;
        let first = from.min(to);
        let word = self.state.ledger.swaps.get(axis * self.board().words().len() + first / WORD);
        if word.is_none_or(|word| word >> (first % WORD) & 1 == 0) {
            return Err(if self.can_exchange(from, to) { Refusal::NoMatch } else { Refusal::Blocked }.into());
        }
        Ok(self.land(from, to, axis)?)
    }

    pub(super) fn swap_freely(&mut self, a: Pos, b: Pos) -> Result<(), Rejection> {
        let (from, to, axis) = self.neighbours_at(a, b)?;
        if !self.can_exchange(from, to) {
            return Err(Refusal::Blocked.into());
        }
        Ok(self.land(from, to, axis)?)
    }

    #[inline(always)]
    fn land(&mut self, from: Index, to: Index, axis: usize) -> Result<(), Diagnostic> {
        self.exchange(from, to);
        self.state.ledger.landing = Some(Landing { cells: [to, from], axis: Some(axis) });
        if [from, to].iter().any(|&at| self.board().piece(at).is(Traits::PAIRS)) {
            self.act_on_swap(from, to)?;
        }
        Ok(())
    }

    fn act_on_swap(&mut self, from: Index, to: Index) -> Result<(), Diagnostic> {
        if let Some(combination) = self.swapped_pair(to, from) {
            self.combine(&combination)?;
        } else if self.fires_on_swap(from) || self.fires_on_swap(to) {
            self.begin_wave()?;
            for at in [to, from] {
                if self.fires_on_swap(at) {
                    self.set_off(at, Layer::Main);
                }
            }
            self.finish_wave()?;
        }
        Ok(())
    }
}
