//! Playing a level: undo and redo, replays, reports, saved progress and the clock.

mod clock;
mod command;
mod expectations;
#[cfg(test)]
mod laws;
#[cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "only the window uses all of it"))]
pub(crate) mod progress;
mod replay;
mod report;
mod session;

pub(crate) use clock::Clock;
pub(crate) use command::Command;
pub(crate) use expectations::run_test;
pub(crate) use replay::Replay;
pub(crate) use report::Report;
pub use session::Session;
