//! What the solvers of one puzzle share: the budget, and the best solution so far.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::{Answer, Budget, Doubt, Fault, Solution, Solved};
use crate::analysis::deduction::Reasoned;
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, Outcome, Relevance, State};
use crate::host;
use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// Nothing wins in fewer moves than [`Search::bound`].
    Proved,
    Open(Doubt),
}

/// Several threads for one search. What they find before a proof depends on their timing.
#[derive(Clone, Copy)]
pub(super) struct Crew<'a> {
    pub threads: usize,
    /// Why they must stop now, if they must. Each asks between its slices.
    pub halt: &'a (dyn Fn() -> Option<Doubt> + Sync),
}

impl Crew<'_> {
    /// Calls `work` with the number of each thread. If the system has no threads to give, the calls take turns.
    pub fn each<T: Send>(self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        host::run_workers(self.threads, &work).unwrap_or_else(|_| (0..self.threads).map(work).collect())
    }
}

pub(super) struct Search<'a> {
    pub level: &'a Level,
    pub start: &'a State,
    pub budget: Budget,
    pub relevance: Relevance,
    pub crew: Option<Crew<'a>>,
    stopped: AtomicBool,
    best: Mutex<Option<Solution>>,
    reasoned: Mutex<Reasoned>,
    bound: AtomicU32,
    states: AtomicU64,
    met_chance: AtomicBool,
}

impl<'a> Search<'a> {
    pub fn new(level: &'a Level, start: &'a State, budget: Budget, crew: Option<Crew<'a>>) -> Self {
        let moves_left = level.puzzle.limits.moves.map(|limit| limit.saturating_sub(start.ledger.moves));
        Self {
            level,
            start,
            budget,
            relevance: Relevance::of(&level.puzzle),
            crew,
            stopped: AtomicBool::new(false),
            best: Mutex::new(None),
            reasoned: Mutex::default(),
            bound: AtomicU32::new(moves_left.map_or(u32::MAX, |left| left.saturating_add(1))),
            states: AtomicU64::new(0),
            met_chance: AtomicBool::new(false),
        }
    }

    pub fn has_boosters(&self) -> bool {
        self.start.ledger.boosters.iter().any(|&left| left > 0)
    }

    /// Makes ready to search again.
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

    pub fn threads(&self) -> usize {
        self.crew.map_or(1, |crew| crew.threads)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether nothing more is wanted of any solver.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn count_states(&self, states: u64) {
        self.states.fetch_add(states, Relaxed);
    }

    pub fn note(&self, reasoned: Reasoned) {
        *self.reasoned.lock().unwrap_or_else(PoisonError::into_inner) = reasoned;
    }

    pub fn note_chance(&self) {
        self.met_chance.store(true, Relaxed);
    }

    /// Plays actions from the start, and tells whether they win. The best that do are kept, and of equals the last.
    pub async fn offer(&self, game: &mut MeteredGame<'_>, actions: &[Action]) -> Result<bool, Fault> {
        let Some(solution) = play_to_win(game, self.start, actions).await? else { return Ok(false) };
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|best| solution.moves <= best.moves) {
            self.bound.store(solution.moves, Relaxed);
            *best = Some(solution);
        }
        if self.budget.quick || self.relevance.has_fixed_length {
            self.stop();
        }
        Ok(true)
    }

    pub fn conclude(self, ending: Ending) -> Solved {
        let best = self.best.into_inner().unwrap_or_else(PoisonError::into_inner);
        let met_chance = self.met_chance.into_inner() || best.as_ref().is_some_and(|solution| solution.draws);
        let answer = match (best, ending) {
            (Some(solution), _) if self.relevance.has_fixed_length => Answer::Solved { solution, doubt: None },
            (Some(solution), Ending::Proved) => Answer::Solved { solution, doubt: None },
            (Some(solution), Ending::Open(doubt)) => Answer::Solved { solution, doubt: Some(doubt) },
            (None, Ending::Proved) => Answer::Unsolvable,
            (None, Ending::Open(doubt)) => Answer::GaveUp(doubt),
        };
        let reasoned = self.reasoned.into_inner().unwrap_or_else(PoisonError::into_inner);
        Solved { answer, met_chance, states: self.states.into_inner(), reasoned }
    }
}

/// The actions up to the win, if all of those are accepted.
pub(super) async fn play_to_win(
    game: &mut MeteredGame<'_>,
    start: &State,
    actions: &[Action],
) -> Result<Option<Solution>, Fault> {
    game.load(start);
    let mut played = 0;
    for action in actions {
        if game.state().ledger.outcome != Outcome::Playing {
            break;
        }
        played += 1;
        match game.attempt(action).await {
            Ok(true) => {}
            Ok(false) => return Ok(None),
            Err(error) => return Err(Fault { error, actions: actions[..played].to_vec() }),
        }
    }
    let end = &game.state().ledger;
    Ok((end.outcome == Outcome::Won).then(|| Solution {
        actions: actions[..played].to_vec(),
        moves: end.moves - start.ledger.moves,
        draws: end.rngs.differ_from(&start.ledger.rngs),
    }))
}
