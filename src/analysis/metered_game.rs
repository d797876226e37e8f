//! A game to try actions on, which counts what they cost in nodes.

use super::meter::Meter;
use crate::engine::{Action, Game, Rejection, State};
use crate::level::Level;
use crate::source::Diagnostic;

const PER_ACTION: u64 = 20;
const PER_CLEARED_TILE: u64 = 3;
const PER_CALL: u64 = 50;
const PER_OPERATION: u64 = 6;
/// Building a script's machine.
const PER_GAME: u64 = 50_000;
/// How many cells a node copies, and how many it reads one by one.
const CELLS_COPIED: u64 = 16;
const CELLS_READ: u64 = 2;

pub(super) struct MeteredGame<'a> {
    game: Game,
    pub meter: &'a Meter,
    cells: u64,
    /// The nodes of the engine's and the script's work that the meter has been told of.
    counted: u64,
}

impl<'a> MeteredGame<'a> {
    pub fn new(level: &Level, meter: &'a Meter) -> Result<Self, Diagnostic> {
        meter.count(PER_GAME);
        Ok(Self { game: level.new_game()?, meter, cells: level.puzzle.grid().slots() as u64, counted: 0 })
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    pub fn load(&mut self, state: &State) {
        self.meter.count(self.cells / CELLS_COPIED);
        self.game.load(state);
    }

    /// Counts a pass over the board, such as a digest takes.
    pub fn count_pass(&self) {
        self.meter.count(self.cells / CELLS_READ);
    }

    /// Does anything with the game, and counts what the engine and the script did for it.
    #[inline]
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Game) -> T) -> T {
        let result = work(&mut self.game);
        let (tally, script) = (self.game.tally(), self.game.script_work());
        // A wave reads the whole board, and so may a call.
        let total = (tally.waves + script.calls) * (self.cells / CELLS_READ)
            + tally.cleared * PER_CLEARED_TILE
            + script.calls * PER_CALL
            + script.operations * PER_OPERATION;
        self.meter.count(PER_ACTION + total.saturating_sub(std::mem::replace(&mut self.counted, total)));
        result
    }

    /// Plays an action and tells whether it was accepted. If not, the game must be loaded again.
    pub async fn attempt(&mut self, action: &Action) -> Result<bool, Diagnostic> {
        self.meter.spend(0).await;
        match self.with(|game| game.advance(action)) {
            Ok(()) => Ok(true),
            Err(Rejection::Refused(_)) => Ok(false),
            Err(Rejection::Failed(error)) => Err(error),
        }
    }
}
