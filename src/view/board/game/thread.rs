//! The thread on which a game lives, so that no script or large board ever stalls a frame.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::hint::Search;
use super::{Answer, Opening, Order, Origin, fresh_seed, route};
use crate::engine::Action;
use crate::grid::{Dir, Pos};
use crate::level::Level;
use crate::play::{Replay, Session};
use crate::script::STACK_BYTES;
use crate::source::{Diagnostic, Diagnostics, Files};

/// Beyond this many cells the checksum of a replay costs more than a move, and is left to a scribe.
const LARGEST_RECORDED_AT_ONCE: usize = 64 * 64;

pub(crate) enum Job {
    Order(Order),
    /// Finds the steps that take the walker to a cell.
    Route(Pos),
    Hint,
    Change(Change),
}

/// A reason to load the level again.
pub(crate) enum Change {
    /// Its files have changed. These hold any text to use in place of what is stored.
    Sources(Files),
    /// A new deal, on a board of this size.
    Deal(Option<(i32, i32)>),
    /// The param `picture` gets this value.
    Picture(String),
}

/// Every job brings one piece of news; and every change to the game is `Recorded` in the end.
pub(crate) enum News {
    /// With a word for the player, if the level was loaded again.
    Opened(Box<Opening>, Option<String>),
    Failed(Diagnostics),
    /// A change was not made, for this reason.
    Declined(String),
    Answered(Answer),
    Route(Option<Vec<Dir>>),
    /// A search has ended, having found a move or not.
    Hint(Option<Action>),
    /// A search was cut short by a move.
    NoLongerWanted,
    /// The game after so many changes.
    Recorded(u64, Box<Replay>),
}

/// The near end of the thread, which stops when this is dropped.
pub(crate) struct GameThread {
    jobs: Sender<Job>,
    news: Receiver<News>,
    /// Jobs with no news yet, apart from hints.
    awaited: usize,
    hints_awaited: usize,
    changes: u64,
    recorded: u64,
}

impl GameThread {
    pub fn start(origin: Origin) -> Self {
        let ((jobs, inbox), (outbox, news)) = (channel(), channel());
        spawn(move || match origin.start() {
            Ok((session, deal)) => {
                let opening = Opening::of(&session, deal);
                let mut worker = Worker { session, outbox, changes: 0, scribe: None, search: None };
                worker.open(opening, None);
                inbox.into_iter().for_each(|job| worker.work(job));
            }
            Err(errors) => drop(outbox.send(News::Failed(errors))),
        });
        Self { jobs, news, awaited: 1, hints_awaited: 0, changes: 0, recorded: 0 }
    }

    pub fn send(&mut self, job: Job) {
        *(if matches!(job, Job::Hint) { &mut self.hints_awaited } else { &mut self.awaited }) += 1;
        // If the thread has gone, the next look for news says so.
        self.jobs.send(job).ok();
    }

    /// The next news, if there is any yet.
    pub fn news(&mut self) -> Option<News> {
        let news = match self.news.try_recv() {
            Ok(news) => news,
            Err(TryRecvError::Disconnected) if self.is_busy() => {
                (self.awaited, self.hints_awaited, self.recorded) = (0, 0, self.changes);
                return Some(News::Failed(Diagnostic::error("the game has stopped unexpectedly").into()));
            }
            Err(_) => return None,
        };
        match news {
            News::Recorded(changes, _) if changes < self.recorded => return self.news(),
            News::Recorded(changes, _) => self.recorded = changes,
            News::Hint(_) | News::NoLongerWanted => self.hints_awaited -= 1,
            _ => self.awaited -= 1,
        }
        self.changes += match &news {
            News::Opened(..) => 1,
            News::Answered(answer) => u64::from(answer.result.is_ok()),
            _ => 0,
        };
        Some(news)
    }

    /// Whether an answer or a record is on its way.
    pub fn is_busy(&self) -> bool {
        self.awaited > 0 || self.recorded < self.changes
    }

    pub fn is_answering(&self) -> bool {
        self.awaited > 0
    }

    /// Whether jobs come faster than they are done.
    pub fn is_swamped(&self) -> bool {
        self.awaited > 3
    }

    pub fn is_thinking(&self) -> bool {
        self.hints_awaited > 0
    }
}

/// A thread that cannot start drops its end of a channel, which is how the other end finds out.
pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok();
}

struct Worker {
    session: Session,
    outbox: Sender<News>,
    changes: u64,
    scribe: Option<Sender<(u64, Order)>>,
    search: Option<Search>,
}

impl Worker {
    fn tell(&self, news: News) {
        self.outbox.send(news).ok();
    }

    fn work(&mut self, job: Job) {
        match job {
            Job::Order(order) => self.obey(order),
            Job::Route(to) => {
                self.tell(News::Route(route::shortest(&self.session.level().puzzle, self.session.state(), to)));
            }
            Job::Hint => self.search = Some(Search::start(&self.session, self.outbox.clone())),
            Job::Change(change) => {
                if let Err(errors) = self.change(change) {
                    self.tell(News::Failed(errors));
                }
            }
        }
    }

    fn obey(&mut self, order: Order) {
        let answer = order.clone().answer(&mut self.session);
        let changed = answer.result.is_ok();
        if changed && !matches!(order, Order::Wait(_)) {
            self.search = None;
        }
        self.tell(News::Answered(answer));
        if changed {
            self.changes += 1;
            if self.scribe.as_ref().is_none_or(|scribe| scribe.send((self.changes, order)).is_err()) {
                self.record();
            }
        }
    }

    fn record(&self) {
        self.tell(News::Recorded(self.changes, Box::new(Replay::of(&self.session))));
    }

    fn open(&mut self, opening: Opening, word: Option<String>) {
        self.changes += 1;
        self.search = None;
        self.tell(News::Opened(Box::new(opening), word));
        self.record();
        let is_large = self.session.level().puzzle.grid().area() > LARGEST_RECORDED_AT_ONCE;
        self.scribe = is_large.then(|| scribe(&self.session, self.outbox.clone()));
    }

    fn change(&mut self, change: Change) -> Result<(), Diagnostics> {
        let old = self.session.level();
        let (mut overrides, mut files, mut seed) = (old.overrides.clone(), old.files.clone(), self.session.seed());
        let mut actions: Vec<Action> = self.session.actions().cloned().collect();
        match &change {
            Change::Sources(sources) => files = sources.clone(),
            Change::Picture(path) => drop(overrides.params.insert("picture".to_owned(), path.clone())),
            Change::Deal(size) => {
                (overrides.size, seed) = (size.or(overrides.size), fresh_seed());
                actions.clear();
                // A level's own start would be dealt again, or not fit the new size.
                let is_ordered =
                    old.puzzle.rules.inputs.sliding.as_ref().is_some_and(|sliding| sliding.order.is_some());
                if is_ordered && old.params.iter().any(|param| param.name == "order") {
                    let grid = old.puzzle.grid();
                    overrides.params.insert("order".to_owned(), "[]".to_owned());
                    overrides.size.get_or_insert((grid.width, grid.height));
                }
            }
        }
        let mut session = Session::watched(Arc::new(Level::load(&old.location, &overrides, files)?), seed)?;
        let deal = Some(session.take_beats()).filter(|_| matches!(change, Change::Deal(_)));
        let kept = actions.iter().take_while(|action| session.apply(action).is_ok()).count();
        session.take_beats();
        let opening = Opening::of(&session, deal);
        let moves = |actions: &[Action]| actions.iter().filter(|action| !action.is_tick()).count();
        let word = match (change, moves(&actions[..kept]), moves(&actions)) {
            (Change::Picture(_), ..) if let Some(complaint) = opening.scene.art.picture_complaint.clone() => {
                self.tell(News::Declined(complaint));
                return Ok(());
            }
            (Change::Sources(_), kept, made) if kept < made => {
                Some(format!("Reloaded, keeping {kept} of {made} moves"))
            }
            (Change::Sources(_), ..) => Some("Reloaded".to_owned()),
            _ => None,
        };
        self.session = session;
        self.open(opening, word);
        Ok(())
    }
}

/// Plays the same game on a thread of its own, and records it whenever it has caught up.
fn scribe(session: &Session, outbox: Sender<News>) -> Sender<(u64, Order)> {
    let (level, seed) = (session.level().clone(), session.seed());
    let so_far: Vec<Action> = session.actions().cloned().collect();
    let (orders, inbox) = channel::<(u64, Order)>();
    spawn(move || {
        // All of this has already succeeded once, and play is deterministic.
        let Ok(mut copy) = Session::new(level, seed) else { return };
        so_far.iter().for_each(|action| drop(copy.apply(action)));
        while let Ok(first) = inbox.recv() {
            let mut newest = 0;
            for (changes, order) in std::iter::once(first).chain(inbox.try_iter()) {
                order.carry_out(&mut copy).ok();
                newest = changes;
            }
            outbox.send(News::Recorded(newest, Box::new(Replay::of(&copy)))).ok();
        }
    });
    orders
}
