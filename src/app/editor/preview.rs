//! Loading each version of a draft away from the window's thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::analysis::lint;
use crate::analysis::verdict::{self, Verdict};
use crate::app::Waker;
use crate::app::task::{Messenger, Task};
use crate::grid::Board;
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
}

enum News {
    Loaded(Option<Arc<Scene>>, Diagnostics, Option<Box<Deal>>),
    /// No newer version has come for a while.
    Settled,
}

/// The start of a game of the draft.
pub(super) struct Deal {
    /// With all its boards.
    pub level: Arc<Level>,
    /// The one that is being edited.
    pub board: Board,
    pub replay: Replay,
}

/// What is known of the draft. Each part lags behind it until its successor has come.
pub(super) struct Preview {
    /// Of the board that is being edited, in the newest version of which anything could be made.
    pub scene: Option<Arc<Scene>>,
    pub problems: Diagnostics,
    /// `None` if the level cannot be played.
    pub deal: Option<Box<Deal>>,
    pub verdict: Option<Verdict>,
    asked: u64,
    loaded: u64,
    jobs: Sender<Job>,
    loader: Task<(u64, News)>,
    judge: Option<Task<Verdict>>,
    is_judged: bool,
    waker: Waker,
}

impl Preview {
    pub fn start(waker: &Waker) -> Self {
        let (jobs, inbox) = channel();
        Self {
            scene: None,
            problems: Diagnostics::default(),
            deal: None,
            verdict: None,
            asked: 0,
            loaded: 0,
            jobs,
            loader: Task::start(waker, move |_, messenger| _ = work(&inbox, messenger)),
            judge: None,
            is_judged: false,
            waker: waker.clone(),
        }
    }

    /// The level has changed.
    pub fn ask(&mut self, draft: &Draft, seed: u64) {
        (self.judge, self.is_judged) = (None, false);
        self.ask_for_board(draft, seed);
    }

    /// Only the board on show has changed, so the verdict stands.
    pub fn ask_for_board(&mut self, draft: &Draft, seed: u64) {
        self.asked += 1;
        self.jobs.send(Job { version: self.asked, draft: draft.clone(), seed }).ok();
    }

    pub fn collect(&mut self) {
        while let Some((version, news)) = self.loader.poll() {
            match news {
                News::Loaded(scene, problems, deal) => {
                    self.scene = scene.or(self.scene.take());
                    (self.loaded, self.problems, self.deal) = (version, problems, deal);
                }
                News::Settled if self.judge.is_none() && version == self.asked => {
                    self.judge = self.level().cloned().map(|level| {
                        Task::start(&self.waker, move |cancel, messenger| {
                            verdict::judge(&level, cancel, |found| messenger.tell(found));
                        })
                    });
                }
                News::Settled => {}
            }
        }
        while let Some(verdict) = self.judge.as_mut().and_then(Task::poll) {
            (self.verdict, self.is_judged) = (Some(verdict), true);
        }
    }

    /// The draft as it stands, if it has loaded and can be played.
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.deal.as_ref().filter(|_| self.is_loaded()).map(|deal| &deal.level)
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded == self.asked
    }

    pub fn is_judged(&self) -> bool {
        self.is_judged
    }
}

/// Goes on until the editor closes.
fn work(inbox: &Receiver<Job>, messenger: &Messenger<(u64, News)>) -> Option<()> {
    let mut job = inbox.recv().ok()?;
    loop {
        let job_now = inbox.try_iter().last().unwrap_or(job);
        messenger.tell((job_now.version, load(&job_now)));
        job = match inbox.recv_timeout(PAUSE) {
            Ok(newer) => newer,
            Err(RecvTimeoutError::Disconnected) => return None,
            Err(RecvTimeoutError::Timeout) => {
                messenger.tell((job_now.version, News::Settled));
                inbox.recv().ok()?
            }
        };
    }
}

fn load(Job { draft, seed, .. }: &Job) -> News {
    let (level, mut problems) = draft.sketch();
    let Some(level) = level.map(Arc::new) else { return News::Loaded(None, problems, None) };
    let later = (draft.board() > 0).then(|| level.only_board(draft.board()).ok().map(Arc::new)).flatten();
    let seed = level.seed.unwrap_or(*seed);
    let session = (!problems.has_errors()).then(|| problems.keep(Session::new(level.clone(), seed))).flatten();
    let deal = session.map(|session| {
        lint::warn_of_design(&level, &mut problems);
        let shown = later.as_ref().and_then(|later| Session::new(later.clone(), seed).ok());
        let board = shown.as_ref().unwrap_or(&session).state().board.clone();
        Box::new(Deal { level: level.clone(), board, replay: Replay::of(&session) })
    });
    News::Loaded(Some(Arc::new(Scene::new(later.unwrap_or(level)))), problems, deal)
}
