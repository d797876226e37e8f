//! Sharing the levels out among threads, and keeping them in order.
//!
//! Whether a level is like another is decided only once all before it are kept, so timing has no say in it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::attempt::{Attempt, Miss};
use super::likeness::Likeness;
use super::{Generated, Generator, Method};
use crate::host::{self, Moment};
use crate::source::{Diagnostic, Diagnostics};

/// After so many repeats in place of one level, the template has nothing more to give.
const MOST_REPEATS: u64 = 200;
const REPEAT: Miss = Miss::new("gave a level that there is already");
/// So many of the commonest reasons are told.
const REASONS_SHOWN: usize = 3;

type Keep<'a> = &'a (dyn Fn(Generated) -> Result<(), Diagnostic> + Sync);

/// Ends the work when it is cancelled, or has given nothing for too long.
pub(super) struct Watchdog<'a> {
    pub stopped: AtomicBool,
    cancel: &'a AtomicBool,
    began: Moment,
    patience: Duration,
    /// In milliseconds from the beginning.
    last_kept: AtomicU64,
}

impl Watchdog<'_> {
    pub fn is_stopped(&self) -> bool {
        let waited = self.began.elapsed().saturating_sub(Duration::from_millis(self.last_kept.load(Relaxed)));
        if self.cancel.load(Relaxed) || waited > self.patience {
            self.stopped.store(true, Relaxed);
        }
        self.stopped.load(Relaxed)
    }
}

struct Done {
    level: Generated,
    likeness: Likeness,
    retries: u64,
}

#[derive(Default)]
struct Progress {
    /// The levels that no thread is at, each with its retries so far.
    open: BTreeMap<usize, u64>,
    /// Those that wait for an earlier one.
    done: BTreeMap<usize, Done>,
    kept: usize,
    seen: Likeness,
    /// By level and reason: how many, and the nearest.
    misses: BTreeMap<(usize, &'static str), (u64, Miss)>,
    failure: Option<Diagnostic>,
}

pub(super) fn run(generator: &Generator<'_>, method: &dyn Method, keep: Keep<'_>) -> Result<(), Diagnostics> {
    let &Generator { count, cancel, patience, .. } = generator;
    let watchdog = Watchdog { stopped: false.into(), cancel, began: Moment::now(), patience, last_kept: 0.into() };
    let (open, seen) = ((0..count).map(|number| (number, 0)).collect(), Likeness::of_start(&generator.template.level)?);
    let progress = Mutex::new(Progress { open, seen, ..Progress::default() });
    let lock = || progress.lock().unwrap_or_else(PoisonError::into_inner);
    let take = || lock().open.pop_first().filter(|_| !watchdog.is_stopped());

    let threads = generator.simulation.threads.unwrap_or_else(|| host::current().cores()).min(count);
    let work = |_| {
        while let Some((number, retries)) = take() {
            let done = make(method, &mut Attempt::new(generator, &watchdog, number, retries));
            let mut progress = lock();
            match done {
                Ok(done) => _ = progress.done.insert(number, done),
                Err(miss) => _ = progress.retry(number, retries, miss),
            }
            progress.keep_in_order(keep, &watchdog);
        }
    };
    host::run_workers(threads, work).map_err(|error| Diagnostic::error(error.to_string()))?;

    let mut progress = lock();
    progress.failure.take().map_or(Ok(()), Err)?;
    for Done { level, likeness, .. } in std::mem::take(&mut progress.done).into_values() {
        progress.seen.admit(likeness).then(|| keep(level)).transpose()?;
    }
    match progress.kept == count || cancel.load(Relaxed) {
        true => Ok(()),
        false => Err(progress.explain(generator, method).into()),
    }
}

fn make(method: &dyn Method, attempt: &mut Attempt<'_>) -> Result<Done, Miss> {
    let candidate = method.make(attempt)?;
    attempt.vet(&candidate.sketch)?;
    let (file, title) = (attempt.generator.file(attempt.number), attempt.generator.title(attempt.number));
    let level = Generated { file, title, text: attempt.text(&candidate.sketch), measure: candidate.measure };
    Ok(Done { level, likeness: candidate.likeness, retries: attempt.retries })
}

impl Progress {
    /// Tells how often the level has now missed for this reason.
    fn retry(&mut self, number: usize, retries: u64, miss: Miss) -> u64 {
        self.open.insert(number, retries + 1);
        let (count, nearest) = self.misses.entry((number, miss.reason)).or_insert((0, miss.clone()));
        if miss.distance < nearest.distance {
            *nearest = miss;
        }
        *count += 1;
        *count
    }

    fn keep_in_order(&mut self, keep: Keep<'_>, watchdog: &Watchdog<'_>) {
        while let Some(Done { level, likeness, retries }) = self.done.remove(&self.kept) {
            if !self.seen.admit(likeness) {
                watchdog.stopped.fetch_or(self.retry(self.kept, retries, REPEAT) >= MOST_REPEATS, Relaxed);
            } else if let Err(error) = keep(level) {
                self.failure = Some(error);
                watchdog.stopped.store(true, Relaxed);
            } else {
                self.kept += 1;
                watchdog.last_kept.store(watchdog.began.elapsed().as_millis() as u64, Relaxed);
            }
        }
    }

    /// Why the first of the missing levels is missing.
    fn explain(&self, generator: &Generator<'_>, method: &dyn Method) -> Diagnostic {
        let mut misses = Vec::from_iter(self.misses.iter().filter(|(key, _)| key.0 == self.kept).map(|(_, miss)| miss));
        misses.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        let (number, count, seconds) = (self.kept + 1, generator.count, generator.patience.as_secs_f64());
        if misses.iter().any(|(count, miss)| miss.reason == REPEAT.reason && *count >= MOST_REPEATS) {
            return Diagnostic::error(format!(
                "level {number} of {count} was not found: the template gives no more that differ"
            ))
            .help("ask for fewer levels or a wider range, or use a larger template");
        }
        let reasons = misses.iter().take(REASONS_SHOWN).map(|(count, Miss { reason, example, .. })| {
            let all = misses.iter().map(|(count, _)| count).sum::<u64>();
            format!("{count} of {all} tries {reason}{}{example}", if example.is_empty() { "" } else { ", " })
        });
        let reasons = Vec::from_iter(reasons).join("; ");
        Diagnostic::error(format!("level {number} of {count} was not found in {seconds} s: {reasons}"))
            .help(method.advice())
    }
}
