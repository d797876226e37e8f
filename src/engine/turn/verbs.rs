//! Moves of many tiles at once, for declared rules and for hooks.

use super::Turn;
use crate::engine::{Outcome, Stream, TileKind, Use};
use crate::grid::{Dir, Index, Layer, Tile, Traits};
use crate::source::Diagnostic;

impl Turn<'_> {
    /// Moves the run of at most `longest` loose tiles that starts at `first` one cell on, if it
    /// ends at an empty cell. Tells how many moved.
    pub fn slide_run(&mut self, first: Index, dir: Dir, longest: usize) -> usize {
        self.move_run(first, dir, longest, |_| true)
    }

    /// As [`Self::slide_run`], for pushable tiles only.
    pub(super) fn push(&mut self, first: Index, dir: Dir, longest: usize) -> usize {
        self.move_run(first, dir, longest, |kind| kind.pushable)
    }

    /// Moves one tile a cell on, with the pushable tile that may be in its way. Tells how many moved.
    pub fn step_pushing(&mut self, at: Index, dir: Dir) -> usize {
        if self.has_bodies() {
            return self.shove(at, dir, &|depth, kind| depth == 0 || depth == 1 && kind.pushable);
        }
        let ahead = self.puzzle.passable(self.board(), at, dir).filter(|_| self.board().piece(at).is(Traits::LOOSE));
        ahead.map_or(0, |ahead| self.push(ahead, dir, 1) + self.slide_run(at, dir, 1))
    }

    fn move_run(&mut self, first: Index, dir: Dir, longest: usize, moves: fn(&TileKind) -> bool) -> usize {
        if self.has_bodies() {
            return self.shove(first, dir, &|depth, kind| depth < longest && moves(kind));
        }
        let (mut end, mut length) = (first, 0);
        while let Some(tile) = self.board().piece(end).tile() {
            let can_move =
                length < longest && self.board().piece(end).is(Traits::LOOSE) && moves(self.rules.kind(tile));
            let Some(next) = self.puzzle.passable(self.board(), end, dir).filter(|_| can_move) else { return 0 };
            (end, length) = (next, length + 1);
        }
        for from in self.grid().ray(end, dir.opposite()).take(length) {
            self.move_tile(from, std::mem::replace(&mut end, from));
        }
        length
    }

    /// Turns the main tile of a cell into the next of `tiles`, round the end. Any other becomes the first.
    pub fn cycle(&mut self, at: Index, tiles: &[Option<Tile>]) {
        let place = tiles.iter().position(|&tile| tile == self.board().piece(at).tile());
        match tiles.get(place.map_or(0, |place| (place + 1) % tiles.len())) {
            Some(&Some(tile)) => self.set(at, tile),
            Some(None) => drop(self.remove(at, Layer::Main)),
            None => {}
        }
    }

    /// Clears cells as a match would, in a wave of their own: layers peel and blasts fire.
    pub fn clear(&mut self, cells: &[Index]) -> Result<(), Diagnostic> {
        self.begin_wave()?;
        self.hit_as_matched(cells);
        self.finish_wave()
    }

    /// The random stream of hooks.
    pub fn chance(&mut self) -> &mut Stream {
        &mut self.state.ledger.rngs.chance
    }

    pub fn show_next(&mut self, tile: Option<Tile>) {
        self.state.ledger.next = tile;
    }

    /// Ends the game when this turn does. A win stands against a loss.
    pub fn declare(&mut self, outcome: Outcome) -> Result<(), Diagnostic> {
        if outcome == Outcome::Won {
            self.check_use(Use::Win)?;
        }
        if self.state.ledger.outcome != Outcome::Won {
            self.state.ledger.outcome = outcome;
        }
        Ok(())
    }
}
