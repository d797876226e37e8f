//! One good next move, in about a second.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use super::search::{attempt, play_to_win};
use super::{Answer, Budget, solve};
use crate::analysis::bot::Bot;
use crate::engine::{Action, Game, LegalActions, Outcome, Puzzle, State, Stream};
use crate::level::Level;
use crate::source::Diagnostic;

const SOLVER_TIME: Duration = Duration::from_millis(800);
const SOLVER_MEMORY: usize = 256 << 20;
/// How many actions are tried in looking for a part that chance plays.
const PROBE_LENGTH: usize = 12;
/// Any seeds would do, so long as they are not drawn from the game's.
const SEEDS: [u64; 3] = [0x5EED_0001, 0x5EED_0002, 0x5EED_0003];

/// The last solution. Two searches need not agree, and hints from each in turn could lead round in
/// a circle, so they come from this one for as long as the player stays on it.
static PLAN: Mutex<Option<Plan>> = Mutex::new(None);

#[derive(Clone)]
struct Plan {
    puzzle: Weak<Puzzle>,
    start: State,
    actions: Vec<Action>,
}

/// A good action in `state`. It owes nothing to the state's random streams, so it gives away no
/// coming refill. `None` means that the game is over, that it can no longer be won, that there is
/// nothing to do but wait, or that `cancel` was set. The thread needs a large stack.
pub(crate) fn hint(level: &Level, state: &State, cancel: &AtomicBool) -> Option<Action> {
    let mut state = state.clone();
    state.ledger.reseed(SEEDS[0]);
    // A script's error is reported when the player meets it.
    let action = advise(level, &state, cancel).ok()??;
    (!matches!(action, Action::Tick(_)) && !cancel.load(Ordering::Relaxed)).then_some(action)
}

fn advise(level: &Level, state: &State, cancel: &AtomicBool) -> Result<Option<Action>, Diagnostic> {
    if state.ledger.outcome != Outcome::Playing {
        return Ok(None);
    }
    let game = &mut level.new_game()?;
    let plan = || PLAN.lock().unwrap_or_else(PoisonError::into_inner);
    let last = plan().clone().filter(|plan| plan.puzzle.as_ptr() == Arc::as_ptr(&level.puzzle));
    if let Some(action) = last.map(|plan| plan.next(game, state)).transpose()?.flatten() {
        return Ok(Some(action));
    }
    let puzzle = &level.puzzle;
    if puzzle.can_be_won() && puzzle.rules.real_time.is_none() && !depends_on_chance(game, state)? {
        let budget = Budget { time: SOLVER_TIME, memory: SOLVER_MEMORY, quick: true, ..Budget::default() };
        let solved = solve(level, state, budget, cancel)?;
        match solved.answer {
            Answer::Solved { solution, .. } if wins_by_any_luck(game, state, &solution.actions)? => {
                let first = solution.actions.first().cloned();
                *plan() =
                    Some(Plan { puzzle: Arc::downgrade(puzzle), start: state.clone(), actions: solution.actions });
                return Ok(first);
            }
            Answer::Unsolvable if !solved.met_chance => return Ok(None),
            _ => {}
        }
    }
    Bot::Planner.suggest(level, state, cancel)
}

impl Plan {
    /// The next action, if `state` is on the plan and the rest of it still wins.
    fn next(&self, game: &mut Game, state: &State) -> Result<Option<Action>, Diagnostic> {
        let mut alike = Vec::new();
        game.load(&self.start);
        for (done, action) in self.actions.iter().enumerate() {
            alike.extend((game.state().board == state.board).then_some(done));
            attempt(game, action)?;
        }
        for done in alike.into_iter().rev() {
            if wins_by_any_luck(game, state, &self.actions[done..])? {
                return Ok(Some(self.actions[done].clone()));
            }
        }
        Ok(None)
    }
}

fn wins_by_any_luck(game: &mut Game, state: &State, actions: &[Action]) -> Result<bool, Diagnostic> {
    let mut state = state.clone();
    for seed in SEEDS {
        state.ledger.reseed(seed);
        match play_to_win(game, &state, actions.iter().cloned())? {
            Some(solution) if solution.draws => {}
            played => return Ok(played.is_some()),
        }
    }
    Ok(true)
}

/// Whether the same few actions lead to different boards with different luck.
fn depends_on_chance(game: &mut Game, state: &State) -> Result<bool, Diagnostic> {
    let (mut legal, mut choices) = (LegalActions::default(), Stream::new(SEEDS[0], 0));
    let mut state = state.clone();
    for _ in 0..PROBE_LENGTH {
        game.load(&state);
        game.legal_actions(&mut legal)?;
        let Some(action) = legal.get(choices.below(legal.len())) else { break };
        attempt(game, &action)?;
        let after = game.state().clone();
        game.load(&state);
        game.reseed(SEEDS[1]);
        if !attempt(game, &action)?
            || game.state().board != after.board
            || game.state().ledger.next != after.ledger.next
        {
            return Ok(true);
        }
        state = after;
    }
    Ok(false)
}
