//! Finding the way to win a level.
//!
//! [`exhaustive`] and [`beams`] play any game through the engine: the first proves, the second gets
//! far. [`sliding`], [`walking`], [`dragging`], [`turning`] and [`toggles`] are much faster on a model of
//! their own, which is trusted for a proof only where the rules can do nothing that it leaves out. Whatever any of
//! them finds is played through the engine before it counts.
//!
//! [`constraints`] solves the games that declare those.
//!
//! All of them count nodes and can be paused. Only [`timed`] knows of a clock.

mod beams;
mod constraints;
mod dragging;
mod exhaustive;
mod hint;
mod keys;
mod methods;
mod search;
mod sliding;
mod timed;
mod toggles;
mod turning;
mod walking;

pub(crate) use super::metered_game::Fault;
pub(crate) use hint::{Evidence, Hint, Hinter};
pub(super) use methods::{prove_within, solve_within};
pub(crate) use timed::{Timed, solve};

use super::deduction::Reasoned;
use super::meter::NODES_PER_SECOND;
use crate::engine::Action;

/// What a search may spend, and what it is after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The methods share these out. The last method goes on for as long as it is stepped.
    pub nodes: u64,
    /// In bytes, by an estimate that is the same on every machine.
    pub memory: u64,
    /// Use the level's boosters even if it can be won without them.
    pub boosters: bool,
    /// Stop at the first solution.
    pub quick: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self { nodes: 10 * NODES_PER_SECOND, memory: 1 << 30, boosters: false, quick: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub actions: Vec<Action>,
    /// As the game counts them: an action may be no move, or several.
    pub moves: u32,
    /// Something was drawn at random on the way.
    pub draws: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    /// `doubt` is why a shorter solution may exist; without it this one is optimal.
    Solved {
        solution: Solution,
        doubt: Option<Doubt>,
    },
    Unsolvable,
    GaveUp(Doubt),
}

/// Why a search proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// Its time or its nodes ran out.
    Time,
    Memory,
    /// It was cancelled, or asked for no more than one solution.
    Stopped,
    /// The game has more actions than can be tried.
    TooManyActions,
    UnusedBoosters,
    /// No search for the shortest solution is practical on a board of this size.
    TooLarge,
    /// It sought what the constraints allow, and not the fewest moves.
    ByReasoning,
}

#[derive(Clone, Debug)]
pub(crate) struct Solved {
    pub answer: Answer,
    /// Some state that was searched depends on a random draw.
    pub met_chance: bool,
    pub states: u64,
    pub reasoned: Reasoned,
}
