//! Bots, simulation, tuning, solvers, and checks that need play.

mod beam;
pub(crate) mod bot;
pub(crate) mod chance;
mod concealed;
pub(crate) mod curve;
pub(crate) mod deduction;
mod evaluator;
pub(crate) mod example;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod lint;
pub(crate) mod meter;
mod metered_game;
pub(crate) mod report;
pub(crate) mod route;
pub(crate) mod simulation;
pub(crate) mod skills;
pub(crate) mod solve;
#[cfg(test)]
mod testing;
mod trace;
pub(crate) mod tune;
#[cfg(feature = "window")]
pub(crate) mod verdict;
mod worlds;
