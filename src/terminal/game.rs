//! A game in the terminal: keys go to the midend, and its board is shown as it stands.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::solve::Hint;
use crate::engine::{Beat, Event, Outcome, Preview};
use crate::grid::Board;
use crate::level::{Level, Word};
use crate::midend::{Answer, Launch, Midend, News, Order, Pacer, Request, Status};
use crate::play::progress::Store;
use crate::source::{Diagnostic, Diagnostics, printable};
use crate::view::board::{Art, Gestures};
use crate::view::notices::Notices;
use crate::view::{Key, Modifiers};

/// The most time that the game's clock makes up in one go. A script that is slower than its clock slows the game.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub(super) struct TextGame {
    midend: Midend,
    pacer: Pacer,
    /// As the player sees it.
    board: Board,
    pub art: Art,
    pub gestures: Gestures,
    pub status: Status,
    pub hint: Option<Hint>,
    /// Of the action that the cursor is on.
    pub preview: Preview,
    pub notices: Notices,
    /// Why the recording could not be written.
    pub failure: Option<Diagnostic>,
}

impl TextGame {
    pub fn open(launch: &Launch, store: Arc<Store>) -> Result<Self, Diagnostics> {
        let (midend, news) = Midend::open(launch, store)?;
        let Some(News::Opened(opening)) = news.first() else { unreachable!("a midend opens with that news") };
        let session = midend.session();
        let mut game = Self {
            pacer: Pacer::new(&launch.origin),
            board: session.seen().board.clone(),
            art: Art::default(),
            gestures: Gestures::new(session.level().puzzle.clone()),
            status: opening.status.clone(),
            hint: None,
            preview: Preview::default(),
            notices: Notices::default(),
            failure: None,
            midend,
        };
        game.hear(news);
        Ok(game)
    }

    pub fn level(&self) -> &Level {
        self.midend.session().level()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn is_thinking(&self) -> bool {
        self.midend.is_thinking()
    }

    /// Tells whether the key meant anything to the game.
    pub fn press(&mut self, key: Key, modifiers: Modifiers) -> bool {
        if key == Key::Escape && self.notices.dismiss() {
            return true;
        }
        let intent = self.gestures.key(key, modifiers, false, &self.board);
        let Some(intent) = intent else { return false };
        if let Some(request) = intent.request().filter(|request| self.pacer.admit(request)) {
            self.send(request);
        }
        self.look_ahead();
        true
    }

    fn look_ahead(&mut self) {
        self.preview = Preview::default();
        let cursor = self.gestures.shows_cursor.then_some(self.gestures.cursor);
        self.gestures.intended(cursor, self.board()).into_iter().for_each(|action| self.send(Request::Preview(action)));
    }

    pub fn update(&mut self, elapsed: Duration, paused: bool) {
        self.notices.toasts.update(elapsed.as_secs_f32());
        if self.is_running(paused) {
            let due = [self.pacer.advance(elapsed.min(LONGEST_STEP), true), self.pacer.next_step()];
            due.into_iter().flatten().for_each(|order| self.send(Request::Order(order)));
        }
        let news = self.midend.work();
        self.hear(news);
    }

    /// How soon to update again if no key comes, if ever.
    pub fn next_change(&self, paused: bool, frame: Duration) -> Option<Duration> {
        let order = self.pacer.next_order().filter(|_| self.is_running(paused)).map(|wait| wait.min(LONGEST_STEP / 2));
        let toast = self.notices.toasts.next_change().map(Duration::from_secs_f32);
        order.into_iter().chain(toast).map(|wait| wait.max(frame)).chain(self.midend.next_work()).min()
    }

    /// Returns once everything is saved. An error is that of the recording.
    pub fn close(self) -> Result<(), Diagnostic> {
        self.midend.close().and(self.failure.map_or(Ok(()), Err))
    }

    fn is_running(&self, paused: bool) -> bool {
        !paused && self.status.outcome == Outcome::Playing
    }

    fn send(&mut self, request: Request) {
        let news = self.midend.handle(request);
        self.hear(news);
    }

    fn hear(&mut self, news: Vec<News>) {
        for news in news {
            self.notices.hear(&news, &self.status, self.midend.session().level());
            match news {
                News::Opened(opening) => {
                    let puzzle = &opening.level.puzzle;
                    self.pacer.opened(puzzle);
                    (self.art, self.gestures) = (Art::load(&opening.level), Gestures::new(puzzle.clone()));
                    (self.status, self.hint, self.notices) = (opening.status, None, Notices::default());
                    self.board = self.midend.session().seen().board.clone();
                    self.say_messages(&opening.prologue);
                }
                News::Answered(answer) => self.accept(answer),
                News::Route(Some(steps)) => self.pacer.follow(steps),
                News::HintsLeft(left) => self.status.hints_left = left,
                News::Hint(hint) => {
                    hint.iter().for_each(|hint| self.gestures.prepare_for(&hint.action));
                    self.hint = hint;
                }
                News::Preview(_, preview) => self.preview = preview.unwrap_or_default(),
                News::NotRecorded(error) => self.failure = Some(error),
                _ => {}
            }
            self.gestures.follow(self.midend.session().in_play());
            self.gestures.refresh(&self.board, &self.status.slots);
        }
    }

    fn accept(&mut self, answer: Answer) {
        self.pacer.answered(&answer);
        if let Ok(beats) = &answer.result {
            self.hint.take_if(|_| !matches!(answer.order, Order::Wait(_)));
            if !beats.is_empty() {
                self.preview = Preview::default();
            }
            let rules = &self.midend.session().level().puzzle.rules;
            beats.iter().flat_map(|beat| &beat.events).for_each(|event| event.apply(&mut self.board, rules));
            self.say_messages(beats);
        }
        self.status = answer.status;
    }

    fn say_messages(&mut self, beats: &[Beat]) {
        let words = self.midend.session().level().words();
        for event in beats.iter().flat_map(|beat| &beat.events) {
            match event {
                Event::Message(text) => self.notices.toasts.add(printable(words.script(text, None))),
                Event::BoardDone => self.notices.toasts.add(words.get(Word::BoardDone).to_owned()),
                _ => {}
            }
        }
    }
}
