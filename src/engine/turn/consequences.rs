//! What a hit does beyond its own tile: gifts, counters, keys, floors that spread, and the script's hook.

use super::Turn;
use crate::engine::{Cause, Event, Hit, Reason, Strike};
use crate::grid::{Index, Tile};
use crate::source::Diagnostic;

impl Turn<'_> {
    /// Collects what a tile that was hit gives, and adds to its counter.
    pub(super) fn give(&mut self, tile: Tile, at: Index) {
        let (kind, pos) = (self.rules.kind(tile), self.grid().pos(at));
        for &gift in &kind.gives {
            self.emit(|| Event::Gave { at: pos, tile: gift });
            self.collect(gift);
            self.award(gift, at);
        }
        if let Some(counter) = kind.adds_to {
            self.add(counter, 1, Some(at), Reason::Tile(tile));
        }
    }

    /// Hits the nearest tile that a key unlocks; of two as near, the first in reading order. Every key counts, so
    /// this may hit a cell again in one wave.
    pub(super) fn unlock(&mut self, key: Tile, from: Index) -> Result<(), Diagnostic> {
        let (kind, board, grid) = (self.rules.kind(key), self.board(), self.grid());
        if !self.any_on_board(&kind.unlocks) {
            return Ok(());
        }
        let locked = |at: Index| Some((at, board.cell(at).tiles().find(|tile| kind.unlocks.contains(tile))?));
        let distance = |at: Index| grid.topology.distance(grid.topology.between(grid.pos(from), grid.pos(at)));
        if let Some((at, tile)) = board.indices().filter_map(locked).min_by_key(|&(at, _)| (distance(at), grid.pos(at)))
        {
            self.emit(|| Event::Unlocked { from: grid.pos(from), key, at: grid.pos(at) });
            self.take_hit(at, tile, Strike::new(Cause::Key, kind.colour));
        }
        self.count_work(grid.slots())
    }

    /// Lays the floor of one of `sources`, if this cause spreads it, in those of `cells` that have no floor, cover or
    /// fixed tile.
    #[inline]
    pub(super) fn carry_floor(&mut self, sources: &[Index], cells: &[Index], cause: Cause) {
        if !self.any_on_board(&self.puzzle.present.carried_floors) {
            return;
        }
        let mut floors = sources.iter().filter_map(|&at| self.board().cell(at).floor);
        let Some(floor) = floors.find(|&floor| self.rules.kind(floor).spreads_by.has(cause)) else { return };
        for &at in cells {
            let cell = self.board().cell(at);
            if cell.floor.or(cell.cover).is_none() && !self.rules.main_kind(cell).is_some_and(|kind| kind.fixed) {
                self.place(at, floor, None);
            }
        }
    }

    /// Runs the hooks of the tiles that have been hit, in the order of the hits.
    #[inline(always)]
    pub(super) fn tell_hits(&mut self) -> Result<(), Diagnostic> {
        if self.work.hits.is_empty() || self.work.is_telling_hits { Ok(()) } else { self.tell_each_hit() }
    }

    fn tell_each_hit(&mut self) -> Result<(), Diagnostic> {
        self.work.is_telling_hits = true;
        let mut told = Ok(());
        while let Some(hit) = self.work.hits.pop_front() {
            told = told.and_then(|()| self.tell_hit(hit));
        }
        self.work.is_telling_hits = false;
        told
    }

    fn tell_hit(&mut self, hit: Hit) -> Result<(), Diagnostic> {
        let Some((function, hooks)) = self.rules.kind(hit.tile).on_hit.as_ref().zip(self.hooks) else { return Ok(()) };
        self.emit(|| Event::HitHookRan(hit));
        self.noting_reopened_goals(|turn| hooks.hit(turn, function, hit))
    }
}
