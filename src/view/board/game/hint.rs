//! Looking for a good move while the game goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use super::thread::News;
use crate::analysis::solve;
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
            let found = solve::hint(&level, &state, &cancelled);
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
