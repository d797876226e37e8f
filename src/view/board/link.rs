//! The window's link to a midend. Where the host has threads the midend runs on one, so that no script or large board
//! stalls a frame.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::Duration;

use super::scene::{Scene, check_picture};
use crate::host;
use crate::level::Element;
use crate::midend::{Change, Demo, Launch, Midend, News, Opening, Origin, Request};
use crate::play::progress::Store;
use crate::source::Diagnostic;

/// With more requests than this unanswered, they come faster than they are handled.
const LONGEST_QUEUE: usize = 3;

/// News, with the slow part of showing it already done.
#[cfg_attr(target_pointer_width = "64", expect(clippy::large_enum_variant, reason = "nearly all are the larger"))]
pub(super) enum Update {
    Opened(Box<Opening>, Box<Scene>),
    Examples(Element, Vec<(Demo, Scene)>),
    Other(News),
}

pub(super) struct Link {
    /// `None` once it is closed.
    requests: Option<Sender<Request>>,
    batches: Receiver<Batch>,
    /// Only on a host with no threads.
    inline: Option<Worker>,
    /// There, making a puzzle waits until the player has been told of it.
    postponed: Option<Box<dyn FnOnce() -> Option<Worker>>>,
    updates: VecDeque<Update>,
    /// Requests with no answer yet. Opening counts as one.
    unanswered: usize,
    activity: Activity,
}

/// What came of one call of the midend.
struct Batch {
    updates: Vec<Update>,
    is_answer: bool,
    activity: Activity,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Activity {
    is_thinking: bool,
    is_saving: bool,
}

impl Link {
    pub fn open(launch: &Launch, store: &Arc<Store>) -> Self {
        let ((requests, inbox), (outbox, batches)) = (channel(), channel());
        let (is_slow, launch, store) = (matches!(launch.origin, Origin::New { .. }), launch.clone(), store.clone());
        let open = move || Worker::open(&launch, store, outbox);
        let open_there = open.clone();
        let has_thread = host::spawn(move || open_there().into_iter().for_each(|worker| worker.serve(&inbox)));
        let (inline, postponed) = match (has_thread, is_slow) {
            (true, _) => (None, None),
            (false, true) => (None, Some(Box::new(open) as _)),
            (false, false) => (open(), None),
        };
        Self {
            requests: Some(requests),
            batches,
            inline,
            postponed,
            updates: VecDeque::new(),
            unanswered: 1,
            activity: Activity::default(),
        }
    }

    pub fn send(&mut self, request: Request) {
        self.unanswered += 1;
        match (&mut self.inline, &self.requests) {
            (Some(worker), _) => worker.handle(request),
            // If the thread has gone, `receive` says so.
            (None, Some(requests)) => drop(requests.send(request)),
            (None, None) => {}
        }
    }

    /// Does the loading that was put off, if any was.
    pub fn catch_up(&mut self) {
        if let Some(open) = self.postponed.take() {
            self.inline = open();
        }
    }

    /// Call it once a frame, before [`Self::receive`].
    pub fn work(&mut self) {
        self.inline.iter_mut().for_each(Worker::work);
    }

    /// The next update, if there is one yet.
    pub fn receive(&mut self) -> Option<Update> {
        while self.updates.is_empty() {
            match self.batches.try_recv() {
                Ok(Batch { updates, is_answer, activity }) => {
                    (self.updates, self.activity) = (updates.into(), activity);
                    self.unanswered -= usize::from(is_answer);
                }
                Err(TryRecvError::Disconnected) if self.is_busy() || self.is_thinking() => {
                    (self.unanswered, self.activity) = (0, Activity::default());
                    let error = Diagnostic::error("the game has stopped unexpectedly");
                    return Some(Update::Other(News::Failed(error.into())));
                }
                Err(_) => return None,
            }
        }
        self.updates.pop_front()
    }

    /// Waits until every request has been handled and the game is saved. An error is that of the recording.
    pub fn close(mut self) -> Result<(), Diagnostic> {
        self.inline.take().into_iter().for_each(Worker::close);
        self.requests = None;
        let mut updates = self.batches.iter().flat_map(|batch| batch.updates).collect::<Vec<_>>();
        match updates.pop() {
            Some(Update::Other(News::NotRecorded(error))) => Err(error),
            _ => Ok(()),
        }
    }

    /// Whether a request is being handled, or a move saved.
    pub fn is_busy(&self) -> bool {
        self.is_answering() || self.activity.is_saving
    }

    pub fn is_answering(&self) -> bool {
        self.unanswered > 0
    }

    pub fn is_swamped(&self) -> bool {
        self.unanswered > LONGEST_QUEUE
    }

    pub fn is_thinking(&self) -> bool {
        self.activity.is_thinking
    }

    /// The midend, on a host with no threads.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn midend(&mut self) -> Option<&mut Midend> {
        self.inline.as_mut().map(|worker| &mut worker.midend)
    }

    /// How soon [`Self::work`] has something to do.
    pub fn next_work(&self) -> Option<Duration> {
        self.inline.as_ref()?.midend.next_work()
    }
}

/// The midend's end of the link.
struct Worker {
    midend: Midend,
    outbox: Sender<Batch>,
    /// As it was last reported.
    activity: Activity,
}

impl Worker {
    /// `None` if the level cannot be played, or the player left while it loaded.
    fn open(launch: &Launch, store: Arc<Store>, outbox: Sender<Batch>) -> Option<Self> {
        match Midend::open(launch, store) {
            Ok((midend, news)) => {
                let mut worker = Self { midend, outbox, activity: Activity::default() };
                worker.report(news, true).then_some(worker)
            }
            Err(errors) => {
                outbox.send(Batch::last(News::Failed(errors))).ok();
                None
            }
        }
    }

    fn serve(mut self, inbox: &Receiver<Request>) {
        loop {
            match inbox.recv_timeout(self.midend.next_work().unwrap_or(Duration::MAX)) {
                Ok(request) => self.handle(request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.close(),
            }
            self.work();
        }
    }

    fn handle(&mut self, request: Request) {
        let news = match &request {
            Request::Change(Change::Picture(file)) if let Err(why) = check_picture(file) => vec![News::Remark(why)],
            _ => self.midend.handle(request),
        };
        self.report(news, true);
    }

    fn work(&mut self) {
        let news = self.midend.work();
        if !news.is_empty() || self.activity != Activity::of(&self.midend) {
            self.report(news, false);
        }
    }

    fn close(self) {
        if let Err(error) = self.midend.close() {
            self.outbox.send(Batch::last(News::NotRecorded(error))).ok();
        }
    }

    /// Tells whether the other end is still there.
    fn report(&mut self, news: Vec<News>, is_answer: bool) -> bool {
        let prepare = |news| match news {
            News::Opened(opening) => {
                let scene = Scene::of(&opening);
                Update::Opened(opening, Box::new(scene))
            }
            News::Examples(element, demos) => {
                let scenes = Vec::from_iter(demos.iter().map(|demo| Scene::new(demo.opening.level.clone())));
                Update::Examples(element, demos.into_iter().zip(scenes).collect())
            }
            other => Update::Other(other),
        };
        self.activity = Activity::of(&self.midend);
        let updates = news.into_iter().map(prepare).collect();
        self.outbox.send(Batch { updates, is_answer, activity: self.activity }).is_ok()
    }
}

impl Batch {
    fn last(news: News) -> Self {
        Self { updates: vec![Update::Other(news)], is_answer: true, activity: Activity::default() }
    }
}

impl Activity {
    fn of(midend: &Midend) -> Self {
        Self { is_thinking: midend.is_thinking(), is_saving: midend.is_saving() }
    }
}
