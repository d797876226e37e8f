//! What the solvers of one puzzle share: the budget, and the best solution so far.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::relevance::Relevance;
use super::{Answer, Budget, Doubt, Solution, Solved};
use crate::engine::{Action, Game, Outcome, Rejection, State};
use crate::level::Level;
use crate::source::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// Nothing wins in fewer moves than [`Search::bound`].
    Proved,
    Open(Doubt),
}

pub(super) struct Search<'a> {
    pub level: &'a Level,
    pub start: &'a State,
    pub budget: Budget,
    pub relevance: Relevance,
    cancel: &'a AtomicBool,
    deadline: Instant,
    stopped: AtomicBool,
    best: Mutex<Option<Solution>>,
    bound: AtomicU32,
    states: AtomicU64,
    met_chance: AtomicBool,
}

impl<'a> Search<'a> {
    pub fn new(level: &'a Level, start: &'a State, budget: Budget, cancel: &'a AtomicBool) -> Self {
        let moves_left = level.puzzle.limits.moves.map(|limit| limit.saturating_sub(start.ledger.moves));
        Self {
            level,
            start,
            budget,
            relevance: Relevance::of(&level.puzzle),
            cancel,
            deadline: Instant::now() + budget.time,
            stopped: AtomicBool::new(false),
            best: Mutex::new(None),
            bound: AtomicU32::new(moves_left.map_or(u32::MAX, |left| left.saturating_add(1))),
            states: AtomicU64::new(0),
            met_chance: AtomicBool::new(false),
        }
    }

    pub fn has_boosters(&self) -> bool {
        self.start.ledger.boosters.iter().any(|&left| left > 0)
    }

    /// Makes ready to search again, with what is left of the time.
    pub fn allow_boosters(&mut self) {
        self.budget.boosters = true;
        self.stopped = AtomicBool::new(false);
    }

    /// Only a solution of fewer moves than this is of use.
    pub fn bound(&self) -> u32 {
        self.bound.load(Relaxed)
    }

    pub fn is_solved(&self) -> bool {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    /// The moment at which this share of the remaining time is gone.
    pub fn share_of_time(&self, share: f64) -> Instant {
        share_of_time(self.deadline, share)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Why a solver that has until then must stop now, if it must.
    pub fn halt_by(&self, until: Instant) -> Option<Doubt> {
        if self.stopped.load(Relaxed) || self.cancel.load(Relaxed) {
            return Some(Doubt::Stopped);
        }
        (Instant::now() >= until).then_some(Doubt::Time)
    }

    pub fn halt(&self) -> Option<Doubt> {
        self.halt_by(self.deadline)
    }

    pub fn count_states(&self, states: u64) {
        self.states.fetch_add(states, Relaxed);
    }

    pub fn note_chance(&self) {
        self.met_chance.store(true, Relaxed);
    }

    /// Plays actions from the start, and tells whether they win. The best that do are kept.
    pub fn offer(&self, game: &mut Game, actions: impl IntoIterator<Item = Action>) -> Result<bool, Diagnostic> {
        let Some(solution) = play_to_win(game, self.start, actions)? else { return Ok(false) };
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|best| solution.moves < best.moves) {
            self.bound.store(solution.moves, Relaxed);
            *best = Some(solution);
        }
        if self.budget.quick || self.relevance.has_fixed_length {
            self.stop();
        }
        Ok(true)
    }

    pub fn conclude(self, ending: Ending, elapsed: Duration) -> Solved {
        let best = self.best.into_inner().unwrap_or_else(PoisonError::into_inner);
        let met_chance = self.met_chance.into_inner() || best.as_ref().is_some_and(|solution| solution.draws);
        let answer = match (best, ending) {
            (Some(solution), _) if self.relevance.has_fixed_length => Answer::Solved { solution, doubt: None },
            (Some(solution), Ending::Proved) => Answer::Solved { solution, doubt: None },
            (Some(solution), Ending::Open(doubt)) => Answer::Solved { solution, doubt: Some(doubt) },
            (None, Ending::Proved) => Answer::Unsolvable,
            (None, Ending::Open(doubt)) => Answer::GaveUp(doubt),
        };
        Solved { answer, met_chance, states: self.states.into_inner(), elapsed }
    }
}

/// The moment at which this share of the time from now until then is gone.
pub(super) fn share_of_time(until: Instant, share: f64) -> Instant {
    let now = Instant::now();
    now + until.saturating_duration_since(now).mul_f64(share)
}

/// Applies an action and tells whether it was accepted. If not, the game must be loaded again.
pub(super) fn attempt(game: &mut Game, action: &Action) -> Result<bool, Diagnostic> {
    match game.advance(action) {
        Ok(()) => Ok(true),
        Err(Rejection::Refused(_)) => Ok(false),
        Err(Rejection::Failed(error)) => Err(error),
    }
}

/// The actions up to the win, if all of those are accepted.
pub(super) fn play_to_win(
    game: &mut Game,
    start: &State,
    actions: impl IntoIterator<Item = Action>,
) -> Result<Option<Solution>, Diagnostic> {
    game.load(start);
    let mut played = Vec::new();
    for action in actions {
        if game.state().ledger.outcome != Outcome::Playing {
            break;
        }
        if !attempt(game, &action)? {
            return Ok(None);
        }
        played.push(action);
    }
    let end = &game.state().ledger;
    Ok((end.outcome == Outcome::Won).then(|| Solution {
        actions: played,
        moves: end.moves - start.ledger.moves,
        draws: end.luck() != start.ledger.luck(),
    }))
}
