//! Errors that only play shows.

use std::sync::Arc;

use crate::engine::{Action, Outcome, Rejection, Stream};
use crate::level::Level;
use crate::play::Session;
use crate::source::{Diagnostic, Diagnostics};

const GAMES: u64 = 3;
const MOVES: usize = 60;
/// Listing the legal actions may call a hook for every cell, so large boards get fewer moves.
const CELLS_TRIED: usize = 10_000;
/// Where time matters, so many ticks follow each move.
const TICKS: u32 = 5;

pub(super) fn check(level: &Arc<Level>, seed: Option<u64>) -> Diagnostics {
    let moves = (CELLS_TRIED / level.puzzle.grid().area()).clamp(3, MOVES);
    let first = seed.or(level.seed).unwrap_or(0);
    let failure = (0..GAMES).find_map(|game| wander(level, first.wrapping_add(game), moves).err());
    failure.map(Diagnostics::from).unwrap_or_default()
}

/// Plays up to so many moves at random. An error tells how to see it again.
pub(crate) fn wander(level: &Arc<Level>, seed: u64, moves: usize) -> Result<Session, Diagnostic> {
    let mut session = Session::new(level.clone(), seed)?;
    let mut chance = Stream::new(seed, u64::MAX);
    for _ in 0..moves {
        let legal = session.legal_actions().map_err(|error| with_steps(error, &session, None))?;
        let wait = level.puzzle.needs_clock().then_some(Action::Tick(TICKS));
        for action in legal.get(chance.below(legal.len())).into_iter().chain(&wait) {
            if let Err(Rejection::Failed(error)) = session.apply(action) {
                return Err(with_steps(error, &session, Some(action)));
            }
        }
        if session.outcome() != Outcome::Playing {
            break;
        }
    }
    Ok(session)
}

fn with_steps(error: Diagnostic, session: &Session, last: Option<&Action>) -> Diagnostic {
    let actions: Vec<String> = session.actions().chain(last).map(Action::to_string).collect();
    if actions.is_empty() {
        return error;
    }
    error.note(format!("to see it, `run` with --seed {} --actions \"{}\"", session.seed(), actions.join("; ")))
}
