//! Bots, simulation, tuning, solvers, and checks that need play.

pub(crate) mod lint;
pub(crate) mod solve;
