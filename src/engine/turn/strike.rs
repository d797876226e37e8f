//! Hits and blasts. A cell is hit at most once in a wave, and a tile fires when it is cleared.

use super::Turn;
use crate::engine::{Blast, Cause, Event, Reason, SCORE};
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

impl Turn<'_> {
    /// The top tile that this cause affects takes the hit. The floor takes it too if the cell
    /// is empty, or its tile is cleared and was not fixed.
    #[inline(always)]
    pub fn hit(&mut self, at: Index, cause: Cause) {
        if self.work.struck[at] == self.work.stamp {
            return;
        }
        let piece = self.board().piece(at);
        match piece.tile() {
            Some(tile) if piece.is(Traits::PLAIN) && self.board().is_bare(at) && cause != Cause::Beside => {
                self.work.struck[at] = self.work.stamp;
                self.remove_bare(at, tile);
                self.count_clear(tile, at, cause);
            }
            _ => self.hit_layers(at, cause),
        }
    }

    fn hit_layers(&mut self, at: Index, cause: Cause) {
        let (cell, rules) = (self.board().cell(at), self.rules);
        let takes = |tile: &Tile| rules.kind(*tile).hit_by.has(cause);
        if cell.cover.as_ref().is_some_and(takes) {
            self.set_off(at, Layer::Cover);
        } else if let Some(tile) = cell.piece.tile().filter(takes) {
            self.set_off(at, Layer::Main);
            if cause == Cause::Blast {
                self.add(SCORE, rules.scoring.per_blasted, Some(at), Reason::Tile(tile));
            }
            if !rules.kind(tile).fixed {
                self.hit_floor(at);
            }
        } else if cell.piece.tile().is_none() && cell.floor.as_ref().is_some_and(takes) {
            self.set_off(at, Layer::Floor);
        }
    }

    fn hit_floor(&mut self, at: Index) {
        let takes_clears =
            |tile: Tile| [Cause::Match, Cause::Blast].iter().any(|&cause| self.rules.kind(tile).hit_by.has(cause));
        if self.board().cell(at).floor.is_some_and(takes_clears) {
            self.set_off(at, Layer::Floor);
        }
    }

    #[inline]
    fn count_clear(&mut self, tile: Tile, at: Index, cause: Cause) {
        self.collect(tile);
        self.work.tally.cleared += 1;
        if cause == Cause::Blast {
            self.add(SCORE, self.rules.scoring.per_blasted, Some(at), Reason::Tile(tile));
        }
    }

    /// Hits the neighbours of a matched cell, but not through walls.
    pub(super) fn hit_beside(&mut self, matched: Index) {
        for at in self.grid().neighbours(matched) {
            if !self.puzzle.terrain.has_wall(matched, at) {
                self.hit(at, Cause::Beside);
            }
        }
    }

    /// Clears one layer of a cell, or peels it, whatever it is hit by. Its blast waits its turn.
    pub(super) fn set_off(&mut self, at: Index, layer: Layer) {
        let Some(tile) = self.board().cell(at).tile(layer) else { return };
        let kind = self.rules.kind(tile);
        self.work.struck[at] = self.work.stamp;
        if kind.becomes.is_none_or(|next| self.rules.kind(next).layer != layer) {
            self.remove(at, layer);
        }
        if let Some(next) = kind.becomes {
            self.set(at, next);
        }
        if !kind.peels {
            self.collect(tile);
            self.work.tally.cleared += u64::from(layer == Layer::Main);
        }
        self.award(tile, at);
        if kind.blast.is_some() {
            self.work.shots.push((tile, at));
        }
    }

    /// Clears a main tile without letting it fire or leave anything.
    pub(super) fn use_up(&mut self, at: Index) {
        if let Some(tile) = self.remove(at, Layer::Main) {
            self.work.struck[at] = self.work.stamp;
            self.count_clear(tile, at, Cause::Match);
            self.award(tile, at);
            self.hit_floor(at);
        }
    }

    /// Fires a blast that is no tile's, and all that it sets off.
    pub fn blast(&mut self, blast: &Blast, at: Index) -> Result<(), Diagnostic> {
        self.fire(Shot { blast, at, tile: None, colour: None, carried: None })?;
        self.fire_shots()
    }

    /// Fires the tiles that have been set off, first come first, with those that they set off.
    #[inline]
    pub fn fire_shots(&mut self) -> Result<(), Diagnostic> {
        let mut fired = 0;
        while let Some(&(tile, at)) = self.work.shots.get(fired) {
            fired += 1;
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
        self.emit(|| Event::Fired {
            at: grid.pos(shot.at),
            tile: shot.tile,
            blast: shot.blast.clone(),
            cells: targets.iter().map(|&at| grid.pos(at)).collect(),
        });
        for &at in &targets {
            match shot.carried {
                Some(carried) => self.deliver(carried, at, *shot.blast == Blast::Colour),
                None => self.hit(at, Cause::Blast),
            }
        }
        self.work.targets = targets;
        Ok(())
    }

    /// Makes `carried` fire from a cell: by turning the plain tile there into it, or by landing on it.
    fn deliver(&mut self, carried: Tile, at: Index, converts: bool) {
        let cell = self.board().cell(at);
        if converts && cell.cover.is_none() && cell.piece.tile() == self.rules.tile_of(cell.piece.colour()) {
            self.set(at, carried);
        }
        self.hit(at, Cause::Blast);
        if !converts {
            self.work.shots.push((carried, at));
            if let Some(left) = self.rules.kind(carried).becomes.filter(|_| self.board().piece(at).is(Traits::OPEN)) {
                self.set(at, left);
            }
        }
    }
}
