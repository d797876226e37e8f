//! Painting: many taps as one action.

use rustc_hash::FxHashSet;

use super::{Mode, Turn};
use crate::engine::{Action, Outcome, Refusal, Rejection, Value};
use crate::grid::{Index, Pos, Tile};

impl Turn<'_> {
    /// Plays a whole turn for each cell, and skips those that are refused. Some tap must be accepted.
    #[inline(never)]
    pub(super) fn paint(&mut self, tap: fn(Pos) -> Action, cells: &[Pos]) -> Result<(), Rejection> {
        let paints = self.rules.inputs.paints.ok_or(Refusal::NotInThisGame)?;
        let indices = cells.iter().map(|&at| self.cell_at(at)).collect::<Result<Vec<Index>, _>>()?;
        let first = self.appearance(*indices.first().ok_or(Refusal::NoSuchCell)?);
        let mut is_tapped = FxHashSet::default();
        for (&pos, at) in cells.iter().zip(indices) {
            let is_wanted = self.state.ledger.outcome == Outcome::Playing
                && !is_tapped.contains(&at)
                && (!paints.alike || self.appearance(at) == first);
            if is_wanted && self.accepts(&tap(pos), Mode::Play)? {
                self.play(&tap(pos), Mode::Play)?;
                is_tapped.insert(at);
            }
        }
        if is_tapped.is_empty() { Err(Refusal::Blocked.into()) } else { Ok(()) }
    }

    /// By what is seen and not by what is there, so that a stroke gives no hidden tile away.
    /// Sprites must not count, since a replay carries none.
    fn appearance(&self, at: Index) -> (Option<Tile>, Vec<Value>) {
        let top = self.board().cell(at).tiles().last().map(|tile| self.rules.seen(tile));
        (top, self.rules.presentation.cell_texts.iter().map(|text| self.value(text.value, at).clone()).collect())
    }
}
