//! Threads on which scripts may run.

/// Rhai recurses over nested values, and a script can nest them very deeply.
pub(crate) const STACK_BYTES: usize = 64 << 20;

/// Runs `work` on a thread whose stack is large enough for any script.
///
/// # Panics
/// If `work` does, or the system cannot start a thread.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread
            .expect("the system should allow one more thread")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Starts `work` on such a thread. If that fails, `work` is dropped, and with it the channels that it holds:
/// that is how whoever waits for it finds out.
pub(crate) fn spawn_with_large_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok();
}
