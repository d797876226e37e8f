//! A search on the host's threads, with a limit of wall time on top.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::search::{Crew, Ending, Search};
use super::sliding::Slider;
use super::{Budget, Doubt, Fault, Solved, methods};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::engine::State;
use crate::host::{self, Moment, Purpose};
use crate::level::Level;

/// How long a search may run, and on how many threads.
#[derive(Clone, Copy)]
pub(crate) struct Timed<'a> {
    pub time: Duration,
    pub threads: usize,
    /// Once raised, the search ends promptly, with the best that it has.
    pub cancel: &'a AtomicBool,
}

/// Searches for the fewest moves that win from `start`, whose random streams are taken as they stand.
/// It also tells how long that took, without the time for tables. The thread needs a large stack.
pub(crate) fn solve(
    level: &Level,
    start: &State,
    budget: Budget,
    Timed { time, threads, cancel }: Timed<'_>,
) -> Result<(Solved, Duration), Fault> {
    let meter = Meter::default();
    let cancelled = || cancel.load(Relaxed).then_some(Doubt::Stopped);
    let mut slider = Slider::of(&level.puzzle, start);
    if let Some(slider) = &mut slider {
        let cache = host::current().storage(Purpose::Cache);
        meter.run(slider.prepare(budget, cache.as_deref(), &meter), cancelled).ok();
    }

    let began = Moment::now();
    let halt = || cancelled().or_else(|| (began.elapsed() >= time).then_some(Doubt::Time));
    let budget = Budget { nodes: (time.as_secs_f64() * NODES_PER_SECOND as f64) as u64, ..budget };
    let mut search = Search::new(level, start, budget, (threads > 1).then_some(Crew { threads, halt: &halt }));
    let ending = meter.run(methods::run(&mut search, slider.as_ref(), &meter), halt);
    let ending = ending.unwrap_or_else(|doubt| Ok(Ending::Open(doubt)))?;
    Ok((search.conclude(ending), began.elapsed()))
}
