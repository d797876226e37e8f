//! How long a script may run, and how much it may take.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::heap;
use crate::source::Diagnostic;

/// For the top level, or one hook with all that it calls.
const MAX_OPERATIONS: u64 = 10_000_000;
const MAX_BYTES: isize = 128 << 20;
/// A backstop for operations that are few but slow. It covers all the hooks of one action.
const MAX_TIME: Duration = Duration::from_millis(1500);
/// Added for each hook that is called, so that a long wait on a large board is no runaway.
const TIME_PER_CALL: Duration = Duration::from_micros(20);
/// Reading the clock costs about as much as an operation.
const OPERATIONS_PER_LOOK: u64 = 16;
/// An overdrawn script runs on this far, in the hope that it reads a variable: Rhai keeps the
/// line of an error raised there, but not that of a termination inside a function.
const GRACE: u64 = 8;

#[derive(Clone, Copy, Debug)]
enum Limit {
    Operations,
    Memory,
    Time,
}

/// Rhai's own count skips callbacks, and `try` can swallow its error. This one sticks.
#[derive(Debug)]
pub(super) struct Budget {
    operations: Cell<u64>,
    deadline: Cell<Instant>,
    heap_at_start: Cell<isize>,
    /// The limit that was passed, and at which operation.
    overdrawn: Cell<Option<(Limit, u64)>>,
}

impl Budget {
    pub fn new() -> Self {
        let budget = Self {
            operations: Cell::new(0),
            deadline: Cell::new(Instant::now()),
            heap_at_start: Cell::new(0),
            overdrawn: Cell::new(None),
        };
        budget.begin();
        budget
    }

    /// An action, or the top level, begins.
    pub fn begin(&self) {
        self.deadline.set(Instant::now() + MAX_TIME);
        self.heap_at_start.set(heap::taken());
        self.overdrawn.set(None);
        self.operations.set(0);
    }

    /// The engine calls a hook.
    pub fn begin_call(&self) {
        self.deadline.set(self.deadline.get() + TIME_PER_CALL);
        self.operations.set(0);
        self.look_at_clock();
    }

    /// Counts an operation, and tells whether the script must be stopped.
    pub fn spend(&self) -> bool {
        let operations = self.operations.get() + 1;
        self.operations.set(operations);
        if let Some((_, since)) = self.overdrawn.get() {
            return operations > since + GRACE;
        }
        if operations > MAX_OPERATIONS {
            self.overdraw(Limit::Operations);
        } else if heap::taken().wrapping_sub(self.heap_at_start.get()) > MAX_BYTES {
            self.overdraw(Limit::Memory);
        } else if operations.is_multiple_of(OPERATIONS_PER_LOOK) {
            self.look_at_clock();
        }
        false
    }

    fn look_at_clock(&self) {
        if Instant::now() > self.deadline.get() {
            self.overdraw(Limit::Time);
        }
    }

    fn overdraw(&self, limit: Limit) {
        self.overdrawn.set(self.overdrawn.get().or(Some((limit, self.operations.get()))));
    }

    /// The error for the limit that was passed, if one was.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let Some((limit, _)) = self.overdrawn.get() else { return Ok(()) };
        let (message, help) = match limit {
            Limit::Operations => (
                format!("the script passed the limit of {MAX_OPERATIONS} operations"),
                "look for a loop that never ends",
            ),
            Limit::Memory => (
                format!("the script passed the memory limit of {} MB", MAX_BYTES >> 20),
                "look for a list, map or text that keeps growing",
            ),
            Limit::Time => (
                format!("the script passed the time limit of {:.1} seconds", MAX_TIME.as_secs_f32()),
                "look for a loop that never ends",
            ),
        };
        Err(Diagnostic::error(message).help(help))
    }
}
