//! Looking for a good move while the game goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use super::thread::News;
use crate::analysis::meter::SLICE;
use crate::analysis::solve::{Hint, Hinter};
use crate::host;
use crate::play::Session;

/// A search on a thread of its own. Dropping this calls it off.
pub(super) struct Search {
    cancelled: Arc<AtomicBool>,
}

impl Search {
    pub fn start(session: &Session, outbox: Sender<News>) -> Self {
        let (level, state) = (session.level().clone(), session.state().clone());
        let search = Self { cancelled: Arc::default() };
        let cancelled = search.cancelled.clone();
        host::spawn(move || {
            let mut hinter = Hinter::new(level);
            hinter.begin(&state);
            let mut slices =
                std::iter::repeat_with(|| hinter.step(SLICE)).take_while(|_| !cancelled.load(Ordering::SeqCst));
            let found = slices.find_map(|found| found).flatten().map(|Hint { action, .. }| action);
            outbox.send(if cancelled.load(Ordering::SeqCst) { News::NoLongerWanted } else { News::Hint(found) }).ok();
        });
        search
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::SeqCst);
    }
}
