//! A game to try actions on, which counts what they cost in nodes.

use super::evaluator::{Evaluation, Evaluator};
use super::meter::Meter;
use crate::engine::{Action, ActionList, Game, Outcome, Rejection, Scope, State};
use crate::level::Level;
use crate::source::Diagnostic;

const PER_ACTION: u64 = 30;
/// Where tiles match, each action has the board searched for groups and for the next moves.
const PER_MATCHING_CELL: u64 = 2;
const PER_CLEARED_TILE: u64 = 3;
const PER_CALL: u64 = 100;
const PER_OPERATION: u64 = 20;
/// Building a script's machine.
const PER_GAME: u64 = 50_000;
/// How many cells a node copies, and how many it reads one by one.
const CELLS_COPIED: u64 = 16;
const CELLS_READ: u64 = 2;

/// A script's error, and how a search came to it.
#[derive(Debug)]
pub(crate) struct Fault {
    pub error: Diagnostic,
    /// From the start. The last one fails, or leads to the state in which the script did.
    pub actions: Vec<Action>,
}

impl From<Diagnostic> for Fault {
    fn from(error: Diagnostic) -> Self {
        Self { error, actions: Vec::new() }
    }
}

pub(super) struct MeteredGame<'a> {
    game: Game,
    pub meter: &'a Meter,
    cells: u64,
    per_action: u64,
    /// The nodes of the engine's and the script's work that the meter has been told of.
    counted: u64,
}

impl<'a> MeteredGame<'a> {
    pub fn new(level: &Level, meter: &'a Meter) -> Result<Self, Diagnostic> {
        meter.count(PER_GAME);
        let cells = level.puzzle.grid().slots() as u64;
        let per_action =
            PER_ACTION + if level.puzzle.rules.patterns.is_empty() { 0 } else { cells * PER_MATCHING_CELL };
        Ok(Self { game: level.new_game()?, meter, cells, per_action, counted: 0 })
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    #[inline]
    pub fn load(&mut self, state: &State) {
        self.count_copy();
        self.game.load(state);
    }

    #[inline]
    pub fn count_copy(&self) {
        self.meter.count(self.cells / CELLS_COPIED);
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
        self.meter.count(self.per_action + total.saturating_sub(std::mem::replace(&mut self.counted, total)));
        result
    }

    pub async fn candidates(&mut self, scope: Scope, candidates: &mut ActionList) -> Result<(), Diagnostic> {
        self.with(|game| game.candidates(scope, candidates))?;
        self.meter.spend(2 * candidates.len() as u64).await;
        Ok(())
    }

    pub fn evaluate(&mut self, evaluator: &mut Evaluator<'_>) -> Result<Evaluation, Diagnostic> {
        self.count_pass();
        self.with(|game| evaluator.evaluate(game))
    }

    /// Plays any action and tells whether it was accepted. If not, the game must be loaded again.
    pub async fn attempt(&mut self, action: &Action) -> Result<bool, Diagnostic> {
        self.meter.spend(0).await;
        is_accepted(self.with(|game| game.advance(action)))
    }

    /// [`Self::attempt`] for one of the state's candidates.
    pub async fn attempt_candidate(&mut self, candidate: &Action) -> Result<bool, Diagnostic> {
        self.meter.spend(0).await;
        is_accepted(self.with(|game| game.advance_candidate(candidate)))
    }

    /// [`play`], from a state that has the candidate.
    pub async fn play_from(&mut self, state: &State, candidate: &Action) -> Result<bool, Diagnostic> {
        self.meter.spend(0).await;
        self.load(state);
        self.with(|game| play(game, candidate))
    }

    /// The actions that [`play`] makes of a candidate.
    pub fn with_effect(&self, candidate: &Action) -> impl Iterator<Item = Action> + use<> {
        std::iter::once(candidate.clone()).chain(effect(&self.game, candidate))
    }
}

/// Plays a candidate until its effect shows, and tells whether it was accepted.
#[inline]
pub(super) fn play(game: &mut Game, candidate: &Action) -> Result<bool, Diagnostic> {
    is_accepted(game.advance_candidate(candidate).and_then(|()| match effect(game, candidate) {
        Some(tick) if game.state().ledger.outcome == Outcome::Playing => game.advance(&tick),
        _ => Ok(()),
    }))
}

/// [`play`] for a turn-based game, short of the check for being stuck.
#[inline]
pub(super) fn glance(game: &mut Game, candidate: &Action) -> Result<bool, Diagnostic> {
    is_accepted(game.glance(candidate))
}

/// In real time, what an action does shows only on the next tick.
#[inline]
fn effect(game: &Game, action: &Action) -> Option<Action> {
    (game.puzzle().rules.real_time.is_some() && !action.is_tick()).then_some(Action::Tick(1))
}

#[inline]
pub(super) fn is_accepted(played: Result<(), Rejection>) -> Result<bool, Diagnostic> {
    match played {
        Ok(()) => Ok(true),
        Err(Rejection::Refused(_)) => Ok(false),
        Err(Rejection::Failed(error)) => Err(error),
    }
}
