//! Loading each version of a draft away from the window's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::analysis::lint;
use crate::analysis::verdict::{self, Verdict};
use crate::app::Waker;
use crate::grid::Board;
use crate::host;
use crate::level::Level;
use crate::level::draft::Draft;
use crate::play::{Replay, Session};
use crate::source::Diagnostics;
use crate::view::board::Scene;

/// A version is judged only once it has stood for this long.
const PAUSE: Duration = Duration::from_millis(250);

struct Job {
    version: u64,
    draft: Draft,
    seed: u64,
    /// Raised when there is a newer version.
    cancel: Arc<AtomicBool>,
}

enum News {
    Loaded(Option<Arc<Scene>>, Diagnostics, Option<Box<Deal>>),
    Judged(Verdict),
}

/// The start of a game of the draft.
pub(super) struct Deal {
    pub board: Board,
    pub replay: Replay,
}

/// What is known of the draft. Each part lags behind it until its successor has come.
pub(super) struct Preview {
    /// Of the newest version of which anything could be made.
    pub scene: Option<Arc<Scene>>,
    pub problems: Diagnostics,
    /// `None` if the level cannot be played.
    pub deal: Option<Box<Deal>>,
    pub verdict: Option<Verdict>,
    asked: u64,
    loaded: u64,
    judged: u64,
    cancel: Arc<AtomicBool>,
    jobs: Sender<Job>,
    news: Receiver<(u64, News)>,
}

impl Preview {
    pub fn start(waker: Waker) -> Self {
        let ((jobs, inbox), (outbox, news)) = (channel(), channel());
        host::spawn(move || _ = work(&inbox, &Messenger { outbox, waker }));
        let (problems, cancel) = Default::default();
        Self { scene: None, problems, deal: None, verdict: None, asked: 0, loaded: 0, judged: 0, cancel, jobs, news }
    }

    pub fn ask(&mut self, draft: &Draft, seed: u64) {
        std::mem::take(&mut self.cancel).store(true, Relaxed);
        self.asked += 1;
        self.jobs.send(Job { version: self.asked, draft: draft.clone(), seed, cancel: self.cancel.clone() }).ok();
    }

    pub fn collect(&mut self) {
        for (version, news) in self.news.try_iter() {
            match news {
                News::Loaded(scene, problems, deal) => {
                    self.scene = scene.or(self.scene.take());
                    (self.loaded, self.problems, self.deal) = (version, problems, deal);
                }
                News::Judged(verdict) if version == self.asked => {
                    (self.judged, self.verdict) = (version, Some(verdict))
                }
                News::Judged(_) => {}
            }
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded == self.asked
    }

    pub fn is_judged(&self) -> bool {
        self.judged == self.asked
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

#[derive(Clone)]
struct Messenger {
    outbox: Sender<(u64, News)>,
    waker: Waker,
}

impl Messenger {
    fn tell(&self, version: u64, news: News) {
        self.outbox.send((version, news)).ok();
        self.waker.wake();
    }
}

/// Goes on until the editor closes.
fn work(inbox: &Receiver<Job>, messenger: &Messenger) -> Option<()> {
    let mut job = inbox.recv().ok()?;
    loop {
        let Job { version, draft, seed, cancel } = inbox.try_iter().last().unwrap_or(job);
        let (level, mut problems) = draft.sketch();
        let level = level.map(Arc::new);
        let playable = level.clone().filter(|_| !problems.has_errors());
        let deal = playable.as_ref().and_then(|level| deal(level, seed, &mut problems));
        let to_judge = playable.filter(|_| deal.is_some());
        to_judge.iter().for_each(|level| lint::warn_of_design(level, &mut problems));
        messenger.tell(version, News::Loaded(level.map(|level| Arc::new(Scene::new(level))), problems, deal));
        job = match inbox.recv_timeout(PAUSE) {
            Ok(newer) => newer,
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => {
                if let Some(level) = to_judge {
                    let messenger = messenger.clone();
                    host::spawn(move || {
                        verdict::judge(&level, &cancel, |found| messenger.tell(version, News::Judged(found)))
                    });
                }
                inbox.recv().ok()?
            }
        };
    }
}

fn deal(level: &Arc<Level>, seed: u64, problems: &mut Diagnostics) -> Option<Box<Deal>> {
    let session = problems.keep(Session::new(level.clone(), level.seed.unwrap_or(seed)))?;
    Some(Box::new(Deal { board: session.state().board.clone(), replay: Replay::of(&session) }))
}
