//! Work in the background, and on several cores. Every thread has a stack that is large enough for any script.

use std::io;

use super::current;

pub(crate) trait Threads {
    /// How many threads can run at once.
    fn cores(&self) -> usize;

    /// Starts `work` and returns at once. It fails on a platform with no threads.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) -> io::Result<()>;

    /// Runs the jobs, at the same time if the platform can, and waits for them. A job's panic is passed on.
    fn run_all(&self, jobs: Vec<Box<dyn FnOnce() + Send + '_>>) -> io::Result<()>;
}

/// Starts `work` in the background, and tells whether it could. If not, `work` is dropped with the channels that it
/// holds, so whoever waits for it finds out.
pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> bool {
    current().spawn(Box::new(work)).is_ok()
}

/// Calls `work` with each number below `count`, and returns the results in that order. The calls may run at the same
/// time or one after another, so none may wait for a later one.
///
/// It fails, with no work done, if the system cannot start so many threads.
pub(crate) fn run_workers<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> io::Result<Vec<T>> {
    let (mut results, work): (Vec<Option<T>>, _) = ((0..count).map(|_| None).collect(), &work);
    let jobs =
        results.iter_mut().enumerate().map(|(number, result)| Box::new(move || *result = Some(work(number))) as _);
    let explained = |cause: io::Error| io::Error::new(cause.kind(), format!("cannot start {count} threads: {cause}"));
    current().run_all(jobs.collect()).map_err(explained)?;
    Ok(results.into_iter().flatten().collect())
}

/// Runs `work` on a thread whose stack is large enough for any script. On a platform with no threads, it runs on the
/// caller's stack.
///
/// # Panics
/// If `work` does, or the system cannot start a thread.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut result = None;
    current().run_all(vec![Box::new(|| result = Some(work()))]).expect("the system should allow one more thread");
    result.expect("the host has run the job")
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::host::Memory;

    #[test]
    fn workers_run_at_the_same_time_and_answer_in_order() {
        let all_started = Barrier::new(3);
        assert_eq!(run_workers(3, |number| (all_started.wait(), number * 10).1).unwrap(), [0, 10, 20]);
    }

    #[test]
    fn with_no_threads_workers_take_turns_and_nothing_is_spawned() {
        Memory::install();
        let caller = std::thread::current().id();
        assert_eq!(run_workers(2, |_| std::thread::current().id()).unwrap(), [caller; 2]);
        assert!(!spawn(|| unreachable!()));
    }
}
