//! Work that is done away from the window's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use crate::app::Waker;
use crate::host;

/// Dropping it cancels the work.
pub(super) struct Task<T> {
    news: Receiver<T>,
    cancel: Arc<AtomicBool>,
    is_done: bool,
}

/// Sends news to the window, and wakes it.
pub(super) struct Messenger<T> {
    outbox: Sender<T>,
    waker: Waker,
}

impl<T> Messenger<T> {
    pub fn tell(&self, news: T) {
        self.outbox.send(news).ok();
        self.waker.wake();
    }
}

impl<T: Send + 'static> Task<T> {
    /// `work` is given a flag that is raised when it should stop.
    pub fn start(waker: &Waker, work: impl FnOnce(&AtomicBool, &Messenger<T>) + Send + 'static) -> Self {
        let ((outbox, news), cancel) = (channel(), Arc::new(AtomicBool::new(false)));
        let (messenger, flag) = (Messenger { outbox, waker: waker.clone() }, cancel.clone());
        host::spawn(move || {
            work(&flag, &messenger);
            // The window must find the channel closed when it wakes.
            drop(messenger.outbox);
            messenger.waker.wake();
        });
        Self { news, cancel, is_done: false }
    }
}

impl<T> Task<T> {
    /// The oldest news that has not been read.
    pub fn poll(&mut self) -> Option<T> {
        self.news.try_recv().inspect_err(|&lack| self.is_done = lack == TryRecvError::Disconnected).ok()
    }

    /// Whether the work has ended, and all its news has been read.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Relaxed);
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
