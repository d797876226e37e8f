//! What the game's thread does.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::hint::Search;
use super::thread::{Change, Job, News};
use super::{Opening, Order, Origin, fresh_seed};
use crate::analysis::route;
use crate::engine::Action;
use crate::host;
use crate::level::Level;
use crate::play::{Replay, Session};
use crate::source::Diagnostics;

/// Beyond this many cells the checksum of a replay costs more than a move, and is left to a scribe.
const LARGEST_RECORDED_AT_ONCE: usize = 64 * 64;

/// Starts the game, and does jobs until no more can come.
pub(super) fn serve(origin: &Origin, inbox: &Receiver<Job>, outbox: Sender<News>) {
    let (session, deal) = match origin.start() {
        Ok(started) => started,
        Err(errors) => return drop(outbox.send(News::Failed(errors))),
    };
    let opening = Opening::of(&session, deal);
    let mut worker = Worker { session, outbox, changes: 0, scribe: None, search: None };
    worker.open(opening, None);
    inbox.iter().for_each(|job| worker.work(job));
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
                self.tell(News::Route(route::walk_to(&self.session.level().puzzle, self.session.state(), to)));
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
    host::spawn(move || {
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
