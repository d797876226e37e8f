//! One good next move, in about a second.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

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

/// The last solution of each puzzle in play. Two searches need not agree, and hints from each in
/// turn could lead round in a circle, so they come from one for as long as the player stays on it.
static PLANS: Mutex<Vec<Plan>> = Mutex::new(Vec::new());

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
    hint_within(level, state, SOLVER_TIME, cancel)
}

fn hint_within(level: &Level, state: &State, time: Duration, cancel: &AtomicBool) -> Option<Action> {
    let mut state = state.clone();
    state.ledger.reseed(SEEDS[0]);
    // A script's error is reported when the player meets it.
    let action = advise(level, &state, time, cancel).ok()??;
    (!action.is_tick() && !cancel.load(Ordering::Relaxed)).then_some(action)
}

fn advise(level: &Level, state: &State, time: Duration, cancel: &AtomicBool) -> Result<Option<Action>, Diagnostic> {
    if state.ledger.outcome != Outcome::Playing {
        return Ok(None);
    }
    let began = Instant::now();
    let game = &mut level.new_game()?;
    let plans = || PLANS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_ours = |plan: &Plan| plan.puzzle.as_ptr() == Arc::as_ptr(&level.puzzle);
    let last = plans().iter().find(|plan| is_ours(plan)).cloned();
    if let Some(action) = last.map(|plan| plan.next(game, state)).transpose()?.flatten() {
        return Ok(Some(action));
    }
    let puzzle = &level.puzzle;
    let may_probe = || began.elapsed() < time / 4 && !cancel.load(Ordering::Relaxed);
    if puzzle.can_be_won() && puzzle.rules.real_time.is_none() && !depends_on_chance(game, state, may_probe)? {
        let time = time.saturating_sub(began.elapsed());
        let budget = Budget { time, memory: SOLVER_MEMORY, quick: true, ..Budget::default() };
        let solved = solve(level, state, budget, cancel)?;
        match solved.answer {
            Answer::Solved { solution, .. } if wins_by_any_luck(game, state, &solution.actions)? => {
                let first = solution.actions.first().cloned();
                let mut plans = plans();
                plans.retain(|plan| plan.puzzle.strong_count() > 0 && !is_ours(plan));
                plans.push(Plan { puzzle: Arc::downgrade(puzzle), start: state.clone(), actions: solution.actions });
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
fn depends_on_chance(game: &mut Game, state: &State, may_go_on: impl Fn() -> bool) -> Result<bool, Diagnostic> {
    let (mut legal, mut choices) = (LegalActions::default(), Stream::new(SEEDS[0], 0));
    let mut state = state.clone();
    for _ in (0..PROBE_LENGTH).take_while(|_| may_go_on()) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::with_large_stack;
    use crate::play::Session;

    fn playing(text: &str, test: impl FnOnce(&Level, Session) + Send) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        std::fs::write(&path, text).unwrap();
        let level = Arc::new(Level::open(path).unwrap());
        with_large_stack(|| test(&level, Session::new(level.clone(), 1).unwrap()));
    }

    fn unhurried(level: &Level, state: &State) -> Option<Action> {
        hint_within(level, state, Duration::from_secs(600), &AtomicBool::new(false))
    }

    #[test]
    fn following_hints_wins_even_after_straying() {
        let levels = [
            "rules = 'slide'\nsize = [5, 5]",
            "rules = 'slide'\nsize = [3, 3]",
            "rules = 'lights-out'\nparams.scramble = 15",
            "rules = 'flood'\nsize = [6, 6]",
            "rules = 'explore'\nmap = '''\n@.#k.\n..B..\n#K###\n.$.E.\n'''",
        ];
        for text in levels {
            playing(text, |level, mut game| {
                for turn in 0..300 {
                    let own = game.legal_actions().unwrap().into_iter().next().filter(|_| turn == 1);
                    let Some(action) = own.or_else(|| unhurried(level, game.state())) else { break };
                    game.apply(&action).unwrap();
                }
                assert_eq!(game.outcome(), Outcome::Won, "{text}");
            });
        }
    }

    #[test]
    fn a_hint_owes_nothing_to_the_coming_tiles() {
        for text in ["rules = 'match3'\nmoves = 9\ngoals.score = 900", "rules = '2048'"] {
            playing(text, |level, mut game| {
                let advice = unhurried(level, game.state()).unwrap();
                let mut other_luck = game.state().clone();
                for seed in 0..5 {
                    other_luck.ledger.reseed(seed);
                    assert_eq!(unhurried(level, &other_luck).as_ref(), Some(&advice));
                }
                assert!(game.apply(&advice).is_ok());
            });
        }
    }

    #[test]
    fn there_is_no_hint_when_lost_or_cancelled() {
        playing("rules = 'sokoban'\nmap = '''\n-$@-\n---.\n'''", |level, game| {
            assert_eq!(unhurried(level, game.state()), None)
        });
        playing("rules = 'sokoban'\nmap = '@$.'", |level, game| {
            assert_eq!(unhurried(level, game.state()), "right".parse().ok());
            assert_eq!(hint(level, game.state(), &AtomicBool::new(true)), None);
        });
    }
}
