//! How long a script may run, and how much it may take.

use std::cell::Cell;
use std::time::Duration;

use rhai::Position;

use super::heap;
use crate::engine::ScriptWork;
use crate::host::{self, Moment};
use crate::source::Diagnostic;

/// For the top level, or all the hooks of one action. The count is the same in every build and on every machine.
pub(super) const MAX_OPERATIONS: u64 = 4_000_000;
/// Earned back by each call of a hook, so that a little work on every cell of a large board is no runaway.
pub(super) const OPERATIONS_PER_CALL: u64 = 100;
/// Earned back by each tick, so that a long wait is none either.
pub(super) const OPERATIONS_PER_TICK: u64 = 10_000;
/// Earned back by each of the first hooks that are only tried: on a board of a usual size, every
/// try can go over the whole of it.
pub(super) const OPERATIONS_PER_TRY: u64 = 50_000;
pub(super) const FUNDED_TRIES: u64 = 512;
pub(super) const MAX_BYTES: isize = 128 << 20;
/// Closures that are kept can be chained, and freeing a chain takes more stack than it took memory.
pub(super) const MAX_BYTES_WITH_CLOSURES: isize = 16 << 20;
/// A backstop for operations that are few but slow: ordinary ones pass their own limit well before it.
/// It is earned back in the same proportion.
pub(super) const MAX_TIME: Duration = Duration::from_millis(1500);
const NANOS_PER_OPERATION: u64 = MAX_TIME.as_nanos() as u64 / MAX_OPERATIONS;
/// Reading the wall clock costs about as much as an operation.
const OPERATIONS_PER_LOOK: u64 = 8;
/// Reading the thread's own clock is a system call.
const TIME_PER_READING: Duration = Duration::from_millis(20);
/// Well under what the smallest value that is too long takes.
const FEW_BYTES: isize = 256 << 10;
/// An overdrawn script runs on this far, in the hope that it reads a variable: Rhai keeps the
/// line of an error raised there, but not that of a termination inside a function.
const GRACE: u64 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Limit {
    Operations,
    Memory(isize),
    Time,
    Size,
}

/// Rhai's own count skips callbacks, and `try` can swallow its error. This one sticks.
pub(super) struct Budget {
    operations: Cell<u64>,
    /// All calls, and the operations that `operations` no longer holds.
    earlier: Cell<ScriptWork>,
    /// Of processor time, so that neither a busy machine nor a suspended one fails a script.
    time_left: Cell<Duration>,
    /// The wall clock and the thread's own, as they were last read together.
    reading: Cell<(Moment, Duration)>,
    /// When the action first looked at the clock. Most are over before they do.
    began: Cell<Option<Moment>>,
    /// Operations until the next look.
    until_look: Cell<u64>,
    tries: Cell<u64>,
    heap_at_start: Cell<isize>,
    pub most_bytes: Cell<isize>,
    /// The limit that was passed, and at which operation.
    overdrawn: Cell<Option<(Limit, u64)>>,
    /// The name of the script and the position of the call that passed it, where a function knows.
    pub culprit: Cell<Option<(String, Position)>>,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            operations: Cell::new(0),
            earlier: Cell::default(),
            time_left: Cell::new(MAX_TIME),
            reading: Cell::new((Moment::now(), host::current().thread_time())),
            began: Cell::new(Some(Moment::now())),
            until_look: Cell::new(OPERATIONS_PER_LOOK),
            tries: Cell::new(0),
            heap_at_start: Cell::new(heap::taken()),
            most_bytes: Cell::new(MAX_BYTES),
            overdrawn: Cell::new(None),
            culprit: Cell::new(None),
        }
    }

    /// An action begins.
    pub fn begin(&self) {
        self.began.set(None);
        self.until_look.set(OPERATIONS_PER_LOOK);
        self.time_left.set(MAX_TIME);
        self.heap_at_start.set(heap::taken());
        self.overdrawn.set(None);
        self.tries.set(0);
        self.earlier.set(self.work());
        self.operations.set(0);
    }

    /// The engine calls a hook, which earns so many operations.
    pub fn begin_call(&self, mut earned: u64, is_trial: bool) {
        if is_trial && self.tries.replace(self.tries.get() + 1) < FUNDED_TRIES {
            earned = OPERATIONS_PER_TRY;
        }
        let time = Duration::from_nanos(earned * NANOS_PER_OPERATION);
        self.time_left.set((self.time_left.get() + time).min(MAX_TIME + TIME_PER_READING));
        let (earlier, earned) = (self.earlier.get(), earned.min(self.operations.get()));
        self.earlier.set(ScriptWork { calls: earlier.calls + 1, operations: earlier.operations + earned });
        self.operations.set(self.operations.get() - earned);
    }

    pub fn work(&self) -> ScriptWork {
        let earlier = self.earlier.get();
        ScriptWork { operations: earlier.operations + self.operations.get(), ..earlier }
    }

    /// Counts an operation, and tells whether the script must be stopped.
    #[inline]
    pub fn spend(&self) -> bool {
        self.operations.set(self.operations.get() + 1);
        self.until_look.set(self.until_look.get() - 1);
        let is_routine =
            self.until_look.get() > 0 && self.operations.get() <= MAX_OPERATIONS && self.is_far_from_limits();
        !is_routine && self.check_limits()
    }

    #[inline(never)]
    fn check_limits(&self) -> bool {
        let (operations, is_time_to_look) = (self.operations.get(), self.until_look.get() == 0);
        if is_time_to_look {
            self.until_look.set(OPERATIONS_PER_LOOK);
        }
        if let Some((_, since)) = self.overdrawn.get() {
            return operations > since + GRACE;
        }
        if operations > MAX_OPERATIONS {
            self.overdraw(Limit::Operations);
        } else if heap::taken().wrapping_sub(self.heap_at_start.get()) > self.most_bytes.get() {
            self.overdraw(Limit::Memory(self.most_bytes.get()));
        } else if is_time_to_look {
            self.look_at_clock();
        }
        false
    }

    /// Whether no limit has been passed, and too little memory taken for any value to be too long.
    #[inline]
    pub fn is_far_from_limits(&self) -> bool {
        self.overdrawn.get().is_none() && heap::taken().wrapping_sub(self.heap_at_start.get()) < FEW_BYTES
    }

    pub fn is_out_of_time(&self) -> bool {
        self.look_at_clock();
        self.time_left.get().is_zero()
    }

    pub fn spent(&self) -> f32 {
        let time = self.began.get().map_or(Duration::ZERO, Moment::elapsed);
        (self.operations.get() as f32 / MAX_OPERATIONS as f32).max(time.div_duration_f32(MAX_TIME))
    }

    fn look_at_clock(&self) {
        let (now, (then, worked_then)) = (Moment::now(), self.reading.get());
        let began = self.began.replace(self.began.get().or(Some(now)));
        if now - then >= TIME_PER_READING {
            let worked = host::current().thread_time();
            self.reading.set((now, worked));
            // What the thread did before the action is not the action's.
            let used = if began.is_some() { worked.saturating_sub(worked_then) } else { Duration::ZERO };
            self.time_left.set(self.time_left.get().saturating_sub(used));
            if self.time_left.get().is_zero() {
                self.overdraw(Limit::Time);
            }
        }
    }

    pub fn overdraw(&self, limit: Limit) {
        self.overdrawn.set(self.overdrawn.get().or(Some((limit, self.operations.get()))));
    }

    /// The error for the limit that was passed, if one was.
    pub fn check(&self) -> Result<(), Diagnostic> {
        self.overdrawn.get().map_or(Ok(()), |(limit, _)| Err(limit.error()))
    }
}

impl Limit {
    pub fn error(self) -> Diagnostic {
        let slow = "look for a loop that never ends; give a slow input hook a guard, with `input`, so that it need not be tried";
        let growing = "look for a list, map or text that keeps growing";
        let (limit, help) = match self {
            Self::Operations => (format!("limit of {MAX_OPERATIONS} operations"), slow),
            Self::Memory(bytes) => (format!("memory limit of {} MB", bytes >> 20), growing),
            Self::Time => (format!("time limit of {} seconds", MAX_TIME.as_secs_f32()), slow),
            Self::Size => ("limit on the size of a value".to_owned(), growing),
        };
        Diagnostic::overrun(format!("the script passed the {limit}")).help(help)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_in_which_the_thread_does_not_run_is_free() {
        let budget = Budget::new();
        std::thread::sleep(MAX_TIME + 2 * TIME_PER_READING);
        assert!((0..100).all(|_| !budget.spend()));
        assert!(budget.check().is_ok());
    }
}
