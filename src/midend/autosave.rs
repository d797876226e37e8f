//! Keeping a game's results, its saved game and its recording up to date.
//!
//! On a large board a replay costs far more than a move, so it is made from a snapshot, in the background where the
//! host has threads. One write runs at a time, and the next covers all that happened meanwhile.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use super::library::is_new_puzzle;
use super::{Launch, News};
use crate::engine::{Action, Outcome, State};
use crate::host::{self, Moment};
use crate::level::Level;
use crate::play::progress::{Record, SavedGame, Store, Used};
use crate::play::{Replay, Session};
use crate::source::Diagnostic;

/// A move is saved at once, but the mere passing of time only this often.
const TICK_INTERVAL: Duration = Duration::from_secs(2);
/// How often a write is asked whether it has finished.
const POLL: Duration = Duration::from_millis(4);

/// The replay, and how recording it went.
type Written = (Replay, Result<(), Diagnostic>);

pub(super) struct Autosave {
    store: Arc<Store>,
    key: Option<String>,
    recording: Option<PathBuf>,
    /// The level's record, with every result so far.
    best: Option<Record>,
    is_best_new: bool,
    /// In this attempt.
    pub used: Used,
    /// Until the player has moved, the saved game is an earlier one, and is left alone.
    has_moved: bool,
    /// When to write what has changed, if anything has.
    due: Option<Moment>,
    writing: Option<Receiver<Written>>,
}

impl Autosave {
    pub fn new(Launch { key, recording, used, .. }: &Launch, store: Arc<Store>) -> Self {
        Self {
            best: key.as_ref().and_then(|key| store.record(key)),
            store,
            key: key.clone(),
            recording: recording.clone(),
            is_best_new: false,
            used: *used,
            has_moved: false,
            due: None,
            writing: None,
        }
    }

    /// A puzzle that was made for one game has no record to beat.
    pub fn keeps_results(&self) -> bool {
        self.key.as_deref().is_some_and(|key| !is_new_puzzle(key))
    }

    pub fn best(&self) -> Option<Record> {
        self.best
    }

    /// Every state is noted, so a result is kept even if it is undone before the next write.
    pub fn note_result(&mut self, session: &Session) {
        if let Some(result) = result_of(session).filter(|_| self.keeps_results()) {
            let before = self.best;
            self.best.get_or_insert(result).improve(result);
            self.is_best_new |= self.best != before;
        }
    }

    pub fn note_change(&mut self, session: &Session, is_move: bool) {
        self.has_moved = self.has_moved || session.can_undo_move();
        self.due.get_or_insert_with(|| Moment::now() + TICK_INTERVAL);
        if is_move || session.outcome() != Outcome::Playing {
            self.hurry();
        }
    }

    pub fn hurry(&mut self) {
        self.due = self.due.map(|_| Moment::now());
    }

    pub fn next_work(&self) -> Option<Duration> {
        if self.writing.is_some() { Some(POLL) } else { self.due.map(|due| due - Moment::now()) }
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some() || self.is_due()
    }

    /// Hears of the write that has finished, and starts the one that is due.
    pub fn work(&mut self, session: &Session) -> Vec<News> {
        let mut written = self.poll();
        if self.writing.is_none() && self.is_due() {
            let (snapshot, (done, receiver)) = (Arc::new(self.snapshot(session)), channel());
            let write = move || drop(done.send(snapshot.write()));
            if !host::spawn(write.clone()) {
                write();
            }
            self.writing = Some(receiver);
            written = self.poll().or(written);
        }
        let Some((replay, recorded)) = written else { return Vec::new() };
        [News::Saved(Box::new(replay))].into_iter().chain(recorded.err().map(News::NotRecorded)).collect()
    }

    pub fn finish(mut self, session: &Session) -> Result<(), Diagnostic> {
        let earlier = self.writing.take().and_then(|writing| writing.recv().ok());
        let last = self.due.is_some().then(|| self.snapshot(session).write());
        last.or(earlier).map_or(Ok(()), |(_, recorded)| recorded)
    }

    fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Moment::now())
    }

    fn poll(&mut self) -> Option<Written> {
        let written = self.writing.as_ref()?.try_recv();
        self.writing.take_if(|_| !matches!(written, Err(TryRecvError::Empty)));
        written.ok()
    }

    fn snapshot(&mut self, session: &Session) -> Snapshot {
        self.due = None;
        Snapshot {
            store: self.store.clone(),
            key: self.key.clone(),
            recording: self.recording.clone(),
            best: self.best.filter(|_| std::mem::take(&mut self.is_best_new)),
            has_moved: self.has_moved,
            used: self.used,
            level: session.level().clone(),
            seed: session.seed(),
            actions: session.actions().cloned().collect(),
            state: session.state().clone(),
        }
    }
}

/// What the present state would add to the level's record.
fn result_of(session: &Session) -> Option<Record> {
    let (level, score) = (session.level(), session.state().ledger.score());
    match session.outcome() {
        // A board of another size is another puzzle.
        _ if level.overrides.size.is_some() => None,
        Outcome::Won => {
            Some(Record { stars: level.stars_for(session.state()) as u8, score, moves: Some(session.moves()) })
        }
        Outcome::Lost => Some(Record { score, ..Record::default() }),
        // With no win to wait for, the score counts as it is made.
        Outcome::Playing => (score > 0 && level.is_endless()).then(|| Record { score, ..Record::default() }),
    }
}

/// All that one write needs.
struct Snapshot {
    store: Arc<Store>,
    key: Option<String>,
    recording: Option<PathBuf>,
    /// If it has improved since the last write.
    best: Option<Record>,
    has_moved: bool,
    used: Used,
    level: Arc<Level>,
    seed: u64,
    actions: Vec<Action>,
    state: State,
}

impl Snapshot {
    fn write(&self) -> Written {
        let replay = Replay::new(&self.level, self.seed, self.actions.clone(), &self.state);
        if let Some(key) = &self.key {
            self.best.inspect(|&best| self.store.add_result(key, best));
            let is_over = self.state.ledger.outcome != Outcome::Playing;
            if !is_over && self.actions.iter().any(|action| !action.is_tick()) {
                let (level, title) = (key.clone(), self.level.title.clone());
                self.store.keep_game(SavedGame { level, title, replay: replay.to_string(), used: self.used });
            } else if is_over || self.has_moved {
                self.store.drop_game(key);
            }
        }
        let recorded = self.recording.iter().try_for_each(|path| replay.write(path));
        (replay, recorded)
    }
}
