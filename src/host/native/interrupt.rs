//! Being asked to stop. The first request lets the work end tidily, and a later one ends the process.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
/// A wrapper that passes a signal on can make it arrive twice within this time.
const ECHO: Duration = Duration::from_millis(500);

static RAISED: AtomicBool = AtomicBool::new(false);

/// A flag that Ctrl-C raises.
pub(crate) fn interruption() -> &'static AtomicBool {
    // Without the handler Ctrl-C still ends the process, only not tidily.
    ctrlc::set_handler(raise).ok();
    &RAISED
}

/// Has Ctrl-C and SIGTERM raise the flag, and then call `wake` on some other thread.
pub(crate) fn on_interruption_or_termination(wake: impl Fn() + Clone + Send + 'static) {
    let handler = move || {
        raise();
        wake();
    };
    ctrlc::set_handler(handler.clone()).ok();
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(|_| handler()));
    }
}

pub(crate) fn is_raised() -> bool {
    RAISED.load(Ordering::Relaxed)
}

fn raise() {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    RAISED.store(true, Ordering::Relaxed);
    if FIRST.get_or_init(Instant::now).elapsed() > ECHO {
        std::process::exit(INTERRUPTED);
    }
}
