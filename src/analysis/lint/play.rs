//! Errors that only play shows.

use std::sync::Arc;

use crate::engine::{Action, ActionList, Outcome, Rejection, Scope, Stream};
use crate::level::Level;
use crate::play::Session;
use crate::source::{Diagnostic, Diagnostics};

const GAMES: u64 = 3;
const MOVES: usize = 60;
/// Listing the legal actions may call a hook for every cell, so large boards get fewer moves.
const CELLS_TRIED: usize = 10_000;
/// Where time matters, so many ticks follow each move.
const TICKS: u32 = 5;
/// The share of a script's budget that one game may spend on playing all that its guards allow.
const MOST_SPENT: f32 = 0.25;

pub(super) fn check(level: &Arc<Level>, seed: Option<u64>) -> Diagnostics {
    // Where answers are only written, with no hook to see it, every move is like the first.
    let is_plain = level.puzzle.model().is_some() && level.puzzle.rules.hooks.iter().next().is_none();
    let moves = if is_plain { 1 } else { (CELLS_TRIED / level.puzzle.grid().area()).clamp(3, MOVES) };
    let first = seed.or(level.seed).unwrap_or(0);
    let play =
        |(game, moves)| wander(level, first.wrapping_add(game), moves).and_then(|session| check_advice(&session));
    // A mistake that shows at the start takes the fewest actions to see.
    let at_start = level.puzzle.rules.has_advice().then_some((0, 0));
    at_start
        .into_iter()
        .chain((0..GAMES).map(|game| (game, moves)))
        .find_map(|game| play(game).err())
        .map(Diagnostics::from)
        .unwrap_or_default()
}

/// Goes through a game again. At each step it asks the script's guide, and plays every action that a guard or a list
/// allows: a hook that refuses one of those is an error.
fn check_advice(played: &Session) -> Result<(), Diagnostic> {
    let (level, mut candidates) = (played.level(), ActionList::default());
    if !level.puzzle.rules.has_advice() {
        return Ok(());
    }
    let gates = level.puzzle.rules.inputs.gates.iter().filter(|gate| gate.decider().is_some());
    let scope = Scope { inputs: gates.map(|gate| gate.input).collect(), ..Scope::USUAL };
    let (actions, mut game, mut spent) =
        (Vec::from_iter(played.actions().cloned()), level.started_game(played.seed())?, 0.0);
    for done in 0..=actions.len() {
        let blame = |error| with_steps(error, played.seed(), actions[..done].iter());
        let asked = game.distance().and_then(|_| game.own_hint()).and_then(|_| game.outlined());
        let asked = asked.and_then(|_| game.candidates(scope, &mut candidates));
        asked.map_err(blame)?;
        if level.puzzle.rules.safe_tiles().is_some() && game.state().ledger.outcome == Outcome::Playing {
            game.model_of_secrets().map_err(blame)?;
        }
        for candidate in candidates.iter().take(CELLS_TRIED) {
            match game.apply(&candidate) {
                Ok(undo) => {
                    game.undo(&undo);
                    spent += undo.spent;
                }
                Err(Rejection::Refused(_)) => {}
                Err(Rejection::Failed(error)) => {
                    return Err(with_steps(error, played.seed(), actions[..done].iter().chain([&candidate])));
                }
            }
            if spent > MOST_SPENT {
                return Ok(());
            }
        }
        if actions.get(done).is_some_and(|action| game.advance(action).is_err()) {
            break;
        }
    }
    Ok(())
}

/// Plays up to so many moves at random. An error tells how to see it again.
pub(crate) fn wander(level: &Arc<Level>, seed: u64, moves: usize) -> Result<Session, Diagnostic> {
    let mut session = Session::new(level.clone(), seed)?;
    let mut chance = Stream::new(seed, u64::MAX);
    for _ in 0..moves {
        let legal = session.legal_actions().map_err(|error| with_steps(error, seed, session.actions()))?;
        let wait = level.puzzle.needs_clock().then_some(Action::Tick(TICKS));
        for action in legal.get(chance.below(legal.len())).into_iter().chain(&wait) {
            if let Err(Rejection::Failed(error)) = session.apply(action) {
                return Err(with_steps(error, seed, session.actions().chain([action])));
            }
        }
        if session.outcome() != Outcome::Playing {
            break;
        }
    }
    Ok(session)
}

fn with_steps<'a>(error: Diagnostic, seed: u64, actions: impl Iterator<Item = &'a Action>) -> Diagnostic {
    let actions: Vec<String> = actions.map(Action::to_string).collect();
    if actions.is_empty() {
        return error;
    }
    error.note(format!("to see it, `run` with --seed {seed} --actions \"{}\"", actions.join("; ")))
}
