//! The system's threads.

use std::sync::OnceLock;
use std::{io, panic, thread};

use super::Native;
use crate::host::Threads;

/// Rhai recurses over nested values, and a script can nest them very deeply.
const STACK_BYTES: usize = 64 << 20;

fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

impl Threads for Native {
    fn cores(&self) -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        builder().spawn(work).map(drop)
    }

    fn run_all(&self, jobs: Vec<Box<dyn FnOnce() + Send + '_>>) -> io::Result<()> {
        // No job begins until every thread is there, so that a failure is reported at once.
        let all_started = OnceLock::new();
        thread::scope(|scope| {
            let start = |job| builder().spawn_scoped(scope, || bool::then(*all_started.wait(), job));
            let threads: io::Result<Vec<_>> = jobs.into_iter().map(start).collect();
            all_started.get_or_init(|| threads.is_ok());
            for thread in threads? {
                thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            }
            Ok(())
        })
    }
}
