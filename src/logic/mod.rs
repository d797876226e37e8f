//! Constraints over cells, and what follows from them.
//!
//! Each cell has a set of [`Values`] that it may still take. A [`Constraint`] narrows the sets of its cells, and a
//! [`Solver`] lets them all do so in turn, and remembers why. The searches that drive it are in `analysis`.

mod clue;
mod connected;
mod constraint;
mod different;
mod explain;
mod model;
mod numbers;
mod pairs;
mod runs;
mod solver;
mod values;

use serde::Serialize;

pub(crate) use clue::{Clue, Clues, Spot};
pub(crate) use constraint::{Amount, Constraint, Rule, Why};
pub(crate) use explain::{Deduction, Inference};
pub(crate) use model::{Model, Standing};
pub(crate) use numbers::Numbers;
pub(crate) use runs::MAX_LINE;
pub(crate) use solver::{Conflict, Solver};
pub(crate) use values::{MAX_KINDS, Values};

/// How hard a piece of reasoning is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    /// What one constraint shows at a glance.
    Easy,
    /// All that follows from one constraint.
    Medium,
    /// Two counts that share cells.
    Hard,
    /// A supposition that leads to a contradiction.
    Expert,
    /// Suppositions within suppositions.
    Extreme,
}

impl Grade {
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }

    /// The reasoning that a puzzle of this grade needs.
    pub fn needs(self) -> &'static str {
        match self {
            Self::Easy => "one rule at a time",
            Self::Medium => "all that one rule implies",
            Self::Hard => "two rules together",
            Self::Expert => "trying an answer until a rule breaks",
            Self::Extreme => "trials within trials",
        }
    }
}
