//! Taps that slide or turn pieces, pick a group, fire a tile or write an answer.

use super::Turn;
use crate::engine::state::Landing;
use crate::engine::{Alike, Gate, Hook, Input, Pattern, Refusal, Rejection, Shape};
use crate::grid::{Index, Layer, Pos};
use crate::source::Diagnostic;

impl Turn<'_> {
    /// Tells how many moves it counts as.
    pub(super) fn tap(&mut self, pos: Pos) -> Result<u32, Rejection> {
        let at = self.cell_at(pos)?;
        if self.rules.taps_write() {
            return self.cycle_answer(at, false);
        }
        if self.rules.inputs.sliding.is_some() {
            return Ok(self.slide_towards_gap(at)?);
        }
        if self.rules.inputs.turns.is_some() && !self.fires_on_tap(at) {
            self.turn_by_tap(pos, 1)?;
        } else if self.fires_on_tap(at) {
            self.fire_by_tap(at)?;
        } else if let Some(picker) = &self.puzzle.picker {
            let mut groups = self.work.groups.take().unwrap_or_default();
            picker.find(self.board(), &[], &mut groups);
            groups.keep_only_the_one_at(at);
            let picked = !groups.list.is_empty();
            if picked {
                self.state.ledger.landing = Some(Landing { cells: [at; 2], axis: None });
                self.clear_wave(&groups, &[])?;
            }
            self.work.groups = Some(groups);
            if !picked {
                return Err(Refusal::NoMatch.into());
            }
        } else if !self.rules.hooks.inputs.has(Input::Tap) {
            return Err(Refusal::NoMatch.into());
        }
        Ok(1)
    }

    /// Tells how many moves it counts as.
    #[inline(never)]
    pub(super) fn alt_tap(&mut self, pos: Pos) -> Result<u32, Rejection> {
        let at = self.cell_at(pos)?;
        match self.rules.flag() {
            Some(flag) => Ok(self.toggle_flag(at, flag).map(|()| 0)?),
            None if self.rules.taps_write() => self.cycle_answer(at, true),
            None => Ok(self.turn_by_tap(pos, self.rules.topology.sides() - 1).map(|()| 1)?),
        }
    }

    fn fire_by_tap(&mut self, at: Index) -> Result<(), Diagnostic> {
        if let Some(combination) = self.tapped_pair(at) {
            return self.combine(&combination);
        }
        self.begin_wave()?;
        self.set_off(at, Layer::Main);
        self.finish_wave()
    }

    fn turn_by_tap(&mut self, pos: Pos, turns: usize) -> Result<(), Refusal> {
        if self.turn(self.cell_at(pos)?, turns) { Ok(()) } else { Err(Refusal::Blocked) }
    }

    fn fires_on_tap(&self, at: Index) -> bool {
        let cell = self.board().cell(at);
        cell.cover.is_none() && cell.piece.tile().is_some_and(|tile| self.rules.kind(tile).fires_on_tap)
    }

    /// Whether a tap must pick a group or fire a tile.
    pub(in crate::engine) fn taps_must_clear(&self) -> bool {
        (self.rules.inputs.sliding.is_none() && self.rules.inputs.turns.is_none() && !self.rules.taps_write())
            && (self.puzzle.picker.is_some() || !self.rules.hooks.inputs.has(Input::Tap))
    }

    /// The taps that differ, if the tables alone decide that: one on each group, but any on a group that leaves a tile
    /// where it is tapped, and those that fire a tile.
    pub(in crate::engine) fn cells_of_groups(&mut self, cells: &mut Vec<Index>) -> bool {
        let (rules, present) = (self.rules, &self.puzzle.present);
        let is_patch = |pattern: &Pattern| pattern.auto || matches!(pattern.shape, Shape::Connected(_));
        let is_one_choice =
            |gate: &Gate| gate.alike.is_none_or(|alike| alike == Alike::Patch && rules.patterns.iter().all(is_patch));
        let has_tappable = self.any_on_board(&present.tappable);
        let has_specials = has_tappable || rules.patterns.iter().any(Pattern::creates_any);
        let place_matters = rules.hooks.inputs.has(Input::Tap)
            || rules
                .inputs
                .gate(Input::Tap)
                .is_some_and(|gate| gate.guard.is_some() || !is_one_choice(gate) || has_specials)
            || has_specials && rules.hooks.has(Hook::Match);
        let Some(picker) = self.puzzle.picker.as_ref().filter(|_| !place_matters) else { return false };
        let groups = self.work.groups.get_or_insert_default();
        picker.find(&self.state.board, &[], groups);
        cells.clear();
        for group in &groups.list {
            let own = groups.cells(group);
            cells.extend_from_slice(if rules.patterns[group.pattern].creates_any() { own } else { &own[..1] });
        }
        if has_tappable {
            // A tap on one of these fires it, even in a group, which may then have no candidate left.
            if groups
                .all_cells()
                .iter()
                .any(|&at| rules.main_kind(self.state.board.cell(at)).is_some_and(|kind| kind.fires_on_tap))
            {
                return false;
            }
            cells.extend((0..self.grid().slots()).filter(|&at| self.fires_on_tap(at)));
        }
        true
    }

    /// The cells at which a tap picks a group or fires a tile, by ascending index.
    pub(in crate::engine) fn tappable_cells(&mut self, cells: &mut Vec<Index>) {
        cells.clear();
        if let Some(picker) = &self.puzzle.picker {
            let groups = self.work.groups.get_or_insert_default();
            picker.find(&self.state.board, &[], groups);
            cells.extend_from_slice(groups.all_cells());
        }
        if self.any_on_board(&self.puzzle.present.tappable) {
            cells.extend((0..self.grid().slots()).filter(|&at| self.fires_on_tap(at)));
        }
        cells.sort_unstable();
        cells.dedup();
    }
}
