//! Work that is done away from the window's thread.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::Waker;
use crate::host;

/// Not a channel, since that is slow to compile for each type of news.
type Queue<T> = Arc<Mutex<VecDeque<T>>>;

/// Dropping it cancels the work.
pub(super) struct Task<T> {
    news: Queue<T>,
    cancel: Arc<AtomicBool>,
    is_done: bool,
}

/// Sends news to the window, and wakes it.
pub(super) struct Messenger<T> {
    outbox: Queue<T>,
    waker: Waker,
}

impl<T> Messenger<T> {
    pub fn tell(&self, news: T) {
        self.outbox.lock().unwrap_or_else(PoisonError::into_inner).push_back(news);
        self.waker.wake();
    }
}

impl<T: Send + 'static> Task<T> {
    /// `work` is given a flag that is raised when it should stop.
    pub fn start(waker: &Waker, work: impl FnOnce(&AtomicBool, &Messenger<T>) + Send + 'static) -> Self {
        let (news, cancel) = (Queue::<T>::default(), Arc::new(AtomicBool::new(false)));
        let (messenger, flag) = (Messenger { outbox: news.clone(), waker: waker.clone() }, cancel.clone());
        host::spawn(move || {
            work(&flag, &messenger);
            // The window must find the work ended when it wakes.
            drop(messenger.outbox);
            messenger.waker.wake();
        });
        Self { news, cancel, is_done: false }
    }
}

impl<T> Task<T> {
    /// The oldest news that has not been read.
    pub fn poll(&mut self) -> Option<T> {
        // This is asked first, so that no news can come after it.
        let has_ended = Arc::get_mut(&mut self.news).is_some();
        let news = self.news.lock().unwrap_or_else(PoisonError::into_inner).pop_front();
        self.is_done = has_ended && news.is_none();
        news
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
