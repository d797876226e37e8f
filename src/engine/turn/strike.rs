//! Hits and blasts. A cell is hit at most once in a wave, and a tile fires when it is cleared.

use super::Turn;
use crate::engine::{Blast, Cause, Event, Hit, Reason, Rules, SCORE, State, Strike};
use crate::grid::{Colour, Index, Layer, Tile, Traits};
use crate::source::Diagnostic;

/// A blast about to fire.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub blast: &'a Blast,
    pub at: Index,
    pub tile: Option<Tile>,
    /// The colour to clear, if not the commonest.
    pub colour: Option<Colour>,
    /// A tile that fires from every cell that is hit.
    pub carried: Option<Tile>,
}

impl Shot<'_> {
    pub fn strike(&self, rules: &Rules) -> Strike {
        let own = self.tile.map_or(0, |tile| rules.kind(tile).colour);
        Strike { cause: Cause::Blast, colours: [own, self.colour.unwrap_or(0)] }
    }
}

impl Turn<'_> {
    /// Hits cells with a match or a blast.
    #[inline(always)]
    pub(super) fn hit_all(&mut self, mut cells: &[Index], strike: Strike) {
        while let [at, rest @ ..] = self.remove_plain(cells, strike.cause) {
            self.hit(*at, strike);
            cells = rest;
        }
    }

    /// What [`Self::hit`] does to plain tiles in bare cells when nobody is watching, as a tight
    /// loop. It stops at the first cell that needs more, and gives those that are left.
    #[inline(always)]
    fn remove_plain<'c>(&mut self, cells: &'c [Index], cause: Cause) -> &'c [Index] {
        let (work, State { board, ledger, .. }) = (&mut *self.work, &mut *self.state);
        if work.journal.is_some() || work.is_opening {
            return cells;
        }
        let (struck, stamp, collected) = (work.struck.as_mut_slice(), work.stamp, ledger.collected.as_mut_slice());
        let mut removed = 0;
        for &at in cells {
            let piece = board.piece(at);
            let Some(tile) =
                piece.tile().filter(|_| piece.is(Traits::PLAIN) && board.is_bare(at) && struck[at] != stamp)
            else {
                break;
            };
            board.vacate(at, tile);
            (struck[at], collected[tile.number()]) = (stamp, collected[tile.number()].saturating_add(1));
            removed += 1;
        }
        work.tally.cleared += removed as u64;
        if cause == Cause::Blast {
            let score = &mut ledger.counters[SCORE];
            *score = (0..removed).fold(*score, |score, _| score.saturating_add(self.rules.scoring.per_blasted));
        }
        &cells[removed..]
    }

    /// The top tile that this cause affects takes the hit. The floor takes it too if the cell
    /// is empty, or its tile is cleared and was not fixed.
    fn hit(&mut self, at: Index, strike: Strike) {
        if self.work.struck[at] == self.work.stamp {
            return;
        }
        let (cell, rules) = (self.board().cell(at), self.rules);
        let takes = |tile: &Tile| rules.kind(*tile).takes(strike);
        if let Some(cover) = cell.cover.filter(takes) {
            self.take_hit(at, cover, strike);
        } else if let Some(tile) = cell.piece.tile().filter(takes) {
            let uncovers = !rules.kind(tile).fixed && !rules.kind(tile).lasts;
            let parts = (uncovers && rules.is_part(cell)).then(|| self.body_at(at));
            self.take_hit(at, tile, strike);
            if strike.cause == Cause::Blast {
                self.add(SCORE, rules.scoring.per_blasted, Some(at), Reason::Tile(tile));
            }
            if uncovers {
                parts.as_deref().unwrap_or(&[at]).iter().for_each(|&at| self.hit_floor(at, strike));
            }
        } else if let Some(floor) = cell.floor.filter(|floor| cell.piece.tile().is_none() && takes(floor)) {
            self.take_hit(at, floor, strike);
        }
    }

    fn hit_floor(&mut self, at: Index, strike: Strike) {
        let takes_clears = |&tile: &Tile| {
            [Cause::Match, Cause::Blast].iter().any(|&cause| self.rules.kind(tile).takes(Strike { cause, ..strike }))
        };
        if let Some(floor) = self.board().cell(at).floor.filter(takes_clears) {
            self.take_hit(at, floor, strike);
        }
    }

    /// Sets off a tile of this cell, and notes the hit for its hook.
    #[inline]
    pub(super) fn take_hit(&mut self, at: Index, tile: Tile, strike: Strike) {
        let kind = self.rules.kind(tile);
        if kind.on_hit.is_some() && !self.work.is_opening {
            self.work.hits.push_back(Hit { at: self.grid().pos(at), tile, strike, wave: self.state.ledger.wave });
        }
        self.set_off(at, kind.layer);
    }

    /// Whether a match here would change the main tile or its cover.
    pub(super) fn takes_matches(&self, at: Index) -> bool {
        let cell = self.board().cell(at);
        let strike = Strike::new(Cause::Match, cell.piece.colour());
        let mut kinds = cell.cover.into_iter().chain(cell.piece.tile()).map(|tile| self.rules.kind(tile));
        kinds.any(|kind| kind.takes(strike) && !kind.lasts)
    }

    /// Hits cells, and then what is beside them, each as a match of its own colour.
    pub(super) fn hit_as_matched(&mut self, cells: &[Index]) {
        let mut colours = Vec::new();
        if self.puzzle.present.tells_colours {
            colours.extend(cells.iter().map(|&at| self.board().piece(at).colour()));
            cells.iter().zip(&colours).for_each(|(&at, &colour)| self.hit(at, Strike::new(Cause::Match, colour)));
        } else {
            self.hit_all(cells, Strike::new(Cause::Match, 0));
        }
        self.carry_floor(cells, cells, Cause::Match);
        if self.any_on_board(&self.puzzle.present.hit_beside) {
            for (place, &at) in cells.iter().enumerate() {
                self.hit_beside(at, colours.get(place).copied().unwrap_or(0));
            }
        }
    }

    /// Hits the neighbours of a matched cell, but not through walls.
    pub(super) fn hit_beside(&mut self, matched: Index, colour: Colour) {
        for at in self.grid().neighbours(matched) {
            if !self.puzzle.terrain.has_wall(matched, at) {
                self.hit(at, Strike::new(Cause::Beside, colour));
            }
        }
    }

    /// Clears one layer of a cell, or peels it, whatever it is hit by, unless it lasts. Its blast waits its turn.
    /// A piece goes or peels whole, and counts once.
    pub(super) fn set_off(&mut self, at: Index, layer: Layer) {
        let Some(tile) = self.board().cell(at).tile(layer) else { return };
        let (kind, grid) = (self.rules.kind(tile), self.grid());
        let parts = (kind.is_body && layer == Layer::Main).then(|| self.body_at(at));
        let parts = parts.as_deref().unwrap_or(std::slice::from_ref(&at));
        parts.iter().for_each(|&at| self.work.struck[at] = self.work.stamp);
        if kind.lasts {
            self.emit(|| Event::Withstood { at: grid.pos(at), tile });
        } else {
            self.wear_down(tile, parts);
        }
        self.award(tile, at);
        self.give(tile, at);
        if kind.blast.is_some() || !kind.unlocks.is_empty() {
            self.work.shots.push((tile, at));
        }
    }

    /// Takes a tile from all its cells, and leaves what it becomes.
    #[inline]
    fn wear_down(&mut self, tile: Tile, parts: &[Index]) {
        let kind = self.rules.kind(tile);
        for &at in parts {
            if kind.becomes.is_none_or(|next| self.rules.kind(next).layer != kind.layer) {
                self.remove_unmended(at, kind.layer);
            }
            if let Some(next) = kind.becomes {
                self.place(at, next, None);
            }
        }
        self.mend(parts);
        if !kind.peels {
            self.collect(tile);
            self.work.tally.cleared += u64::from(kind.layer == Layer::Main);
        }
    }

    /// Clears a main tile without letting it fire or leave anything.
    pub(super) fn use_up(&mut self, at: Index) -> Result<(), Diagnostic> {
        let Some(tile) = self.remove(at, Layer::Main) else { return Ok(()) };
        self.work.struck[at] = self.work.stamp;
        self.collect(tile);
        self.work.tally.cleared += 1;
        self.award(tile, at);
        self.give(tile, at);
        self.hit_floor(at, Strike::new(Cause::Blast, self.rules.kind(tile).colour));
        self.unlock(tile, at)
    }

    /// Fires a blast that is no tile's, and all that it sets off.
    pub fn blast(&mut self, blast: &Blast, at: Index) -> Result<(), Diagnostic> {
        self.fire(Shot { blast, at, tile: None, colour: None, carried: None })?;
        self.finish_wave()
    }

    /// Fires all that has been set off, and then tells the script of the hits.
    pub(super) fn finish_wave(&mut self) -> Result<(), Diagnostic> {
        self.fire_shots()?;
        self.tell_hits()
    }

    /// Fires the tiles that have been set off, first come first, with those that they set off.
    #[inline]
    pub(super) fn fire_shots(&mut self) -> Result<(), Diagnostic> {
        let mut fired = 0;
        while let Some(&(tile, at)) = self.work.shots.get(fired) {
            fired += 1;
            self.unlock(tile, at)?;
            if let Some(blast) = &self.rules.kind(tile).blast {
                self.fire(Shot { blast, at, tile: Some(tile), colour: None, carried: None })?;
            }
        }
        self.work.shots.clear();
        Ok(())
    }

    pub(super) fn fire(&mut self, shot: Shot<'_>) -> Result<(), Diagnostic> {
        let mut targets = std::mem::take(&mut self.work.targets);
        targets.clear();
        self.find_targets(shot, &mut targets)?;
        let grid = self.grid();
        self.note_effect(|effect| effect.fired.extend(shot.tile.map(|tile| (tile, grid.pos(shot.at)))));
        self.emit(|| Event::Fired {
            at: grid.pos(shot.at),
            tile: shot.tile,
            blast: shot.blast.clone(),
            cells: targets.iter().map(|&at| grid.pos(at)).collect(),
        });
        let (strike, converts) = (shot.strike(self.rules), *shot.blast == Blast::Colour);
        match shot.carried {
            Some(carried) => targets.iter().for_each(|&at| self.deliver(carried, at, strike, converts)),
            None => self.hit_all(&targets, strike),
        }
        self.carry_floor(&[shot.at], &targets, Cause::Blast);
        let searches = matches!(shot.blast, Blast::Colour | Blast::Seek(_));
        let reached = targets.len() + if searches { grid.slots() } else { 0 };
        self.work.targets = targets;
        self.count_work(reached)
    }

    /// Makes `carried` fire from a cell: by turning the plain tile there into it, or by landing on it.
    fn deliver(&mut self, carried: Tile, at: Index, strike: Strike, converts: bool) {
        let cell = self.board().cell(at);
        if converts && cell.cover.is_none() && cell.piece.tile() == self.rules.tile_of(cell.piece.colour()) {
            self.set(at, carried);
        }
        self.hit(at, strike);
        if !converts {
            self.work.shots.push((carried, at));
            if let Some(left) = self.rules.kind(carried).becomes.filter(|_| self.board().piece(at).is(Traits::OPEN)) {
                self.set(at, left);
            }
        }
    }
}
