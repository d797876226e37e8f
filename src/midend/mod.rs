//! One game in play, with no screen: a [`Request`] goes in, and [`News`] comes out.
//!
//! The midend loads and reloads the level, plays the moves, looks for hints, and saves and records the game. A front
//! end passes it requests, and calls [`Midend::work`] between them and whenever [`Midend::next_work`] says.

mod autosave;
mod change;
mod daily;
mod danger;
mod launch;
pub(crate) mod library;
mod news;
mod order;
mod pacer;
mod playback;
mod review;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::change::Change;
pub(crate) use self::danger::{Danger, FEW_SECONDS};
pub(crate) use self::launch::{Launch, Origin};
pub(crate) use self::news::{Demo, News, Opening, Status};
pub(crate) use self::order::{Answer, Order};
pub(crate) use self::pacer::Pacer;
pub(crate) use self::playback::Playback;
pub(crate) use self::review::Review;

use self::autosave::Autosave;
use self::launch::Started;
use self::news::left;
use crate::analysis::meter::SLICE;
use crate::analysis::solve::{Hint, Hinter};
use crate::analysis::{example, route};
use crate::engine::{Action, Outcome, Refusal};
use crate::grid::Pos;
use crate::level::{Element, Level, Word};
use crate::play::progress::{Store, Used};
use crate::play::{Command, Report, Session};
use crate::source::{Diagnostic, Diagnostics};

const MOST_ABANDONED: usize = 16;

#[derive(Clone)]
pub(crate) enum Request {
    Order(Order),
    /// Finds the steps that take the walker to a cell.
    Route(Pos),
    /// Begins a search, which [`Midend::work`] carries on. A move cancels it.
    Hint,
    /// Asks what an action would do.
    Preview(Action),
    /// Asks to be shown what an element does.
    Examples(Element),
    Change(Change),
    /// Has the next [`Midend::work`] save the game, even if only its clock has moved.
    Save,
}

/// It stays on the thread that opened it, which needs a large stack.
pub(crate) struct Midend {
    session: Session,
    hinter: Hinter,
    /// A hint is wanted, and the hinter has not found it yet.
    is_thinking: bool,
    /// The hint for this position has been counted, so it can be seen again for nothing.
    is_hint_paid: bool,
    autosave: Autosave,
    /// The level's files have changed since this game's level was read from them.
    is_outdated: bool,
    /// The games that a restart or a new deal has replaced, the newest last. Undo goes back to them.
    abandoned: Vec<Abandoned>,
}

struct Abandoned {
    level: Arc<Level>,
    seed: u64,
    actions: Vec<Action>,
    used: Used,
    is_outdated: bool,
}

impl Midend {
    /// The first news is [`News::Opened`].
    pub fn open(launch: &Launch, store: Arc<Store>) -> Result<(Self, Vec<News>), Diagnostics> {
        let Started { mut session, deal, is_outdated, remark } = launch.start()?;
        let opening = Opening::of(&mut session, deal);
        let (hinter, autosave) = (Hinter::new(session.level().clone()), Autosave::new(launch, store));
        let mut midend = Self {
            session,
            hinter,
            is_thinking: false,
            is_hint_paid: false,
            autosave,
            is_outdated,
            abandoned: Vec::new(),
        };
        let news = midend.announce(opening, remark);
        Ok((midend, news))
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// How the game stands, as `run` would print it.
    #[cfg_attr(not(any(test, target_family = "wasm")), expect(dead_code, reason = "only a page asks"))]
    pub fn report(&mut self) -> Result<Report, Diagnostic> {
        Report::new(&self.session).with_legal(&mut self.session)
    }

    pub fn handle(&mut self, request: Request) -> Vec<News> {
        match request {
            Request::Order(order) => self.obey(order),
            Request::Route(to) => {
                vec![News::Route(route::walk_to(self.session.in_play(), &self.session.seen(), to))]
            }
            Request::Preview(action) => {
                let preview = self.session.preview(&action);
                vec![News::Preview(action, preview)]
            }
            Request::Examples(element) => {
                let examples = example::of(self.session.level(), element);
                vec![News::Examples(element, examples.into_iter().filter_map(Demo::of).collect())]
            }
            Request::Change(change) => self.change(change).unwrap_or_else(|errors| vec![News::Failed(errors)]),
            Request::Hint if self.hints_left() == Some(0) && !self.is_hint_paid => {
                vec![News::Remark(self.session.level().words().get(Word::NoHintsLeft).to_owned())]
            }
            Request::Hint => {
                if self.session.outcome() == Outcome::Playing && !std::mem::replace(&mut self.is_thinking, true) {
                    self.hinter.ask(&self.session);
                }
                Vec::new()
            }
            Request::Save => {
                self.autosave.hurry();
                Vec::new()
            }
        }
    }

    /// Does what is due of saving, and a few milliseconds of the search for a hint.
    pub fn work(&mut self) -> Vec<News> {
        let mut news = self.autosave.work(&self.session);
        if self.is_thinking
            && let Some(hint) = self.hinter.step(SLICE)
        {
            self.is_thinking = false;
            if hint.is_some() && self.hints_left().is_some() && !std::mem::replace(&mut self.is_hint_paid, true) {
                self.autosave.used.hints += 1;
                self.autosave.note_change(&self.session, true);
                news.push(News::HintsLeft(self.hints_left()));
            }
            news.push(News::Hint(hint.map(|hint| self.tried(hint))));
        }
        news
    }

    /// How soon [`Self::work`] has something to do if no request comes first.
    pub fn next_work(&self) -> Option<Duration> {
        if self.is_thinking { Some(Duration::ZERO) } else { self.autosave.next_work() }
    }

    pub fn is_thinking(&self) -> bool {
        self.is_thinking
    }

    /// Whether something is still to be written, other than ticks that can wait.
    pub fn is_saving(&self) -> bool {
        self.autosave.is_busy()
    }

    /// Returns once everything is saved. An error is that of the recording.
    pub fn close(self) -> Result<(), Diagnostic> {
        self.autosave.finish(&self.session)
    }

    /// Adds what only a trial of its move tells.
    fn tried(&mut self, mut hint: Hint) -> Hint {
        match hint.action {
            Action::Go(dir) if self.session.state().board.walker().is_none() => hint.mover = self.session.mover(dir),
            Action::Tap(_) if self.session.level().puzzle.rules.has_picks() => {
                hint.group.extend(self.session.preview(&hint.action).into_iter().flat_map(|preview| preview.cleared));
            }
            _ => {}
        }
        hint
    }

    fn obey(&mut self, order: Order) -> Vec<News> {
        if order == Order::TakeBack
            && !self.session.can_undo_move()
            && let Some(abandoned) = self.abandoned.pop()
        {
            return self.go_back_to(abandoned).unwrap_or_else(|errors| vec![News::Failed(errors)]);
        }
        let (is_restart, is_move) = (order == Order::Do(Command::Restart), !matches!(order, Order::Wait(_)));
        if is_restart
            && self.is_outdated
            && let Ok(news) = self.change(Change::Renew)
        {
            return news;
        }
        if is_restart && self.session.can_undo_move() {
            self.abandon();
        }
        let undos_left = left(self.session.level().player.undos, self.autosave.used.undos);
        let mut answer = match order.is_undo() && undos_left == Some(0) {
            true => Answer { order, result: Err(Refusal::NoneLeft.into()), status: Status::of(&mut self.session) },
            false => order.answer(&mut self.session),
        };
        let mut news = Vec::new();
        if answer.result.is_ok() {
            self.is_thinking &= !is_move;
            self.is_hint_paid &= !is_move;
            self.autosave.used.undos += u32::from(answer.order.is_undo() && undos_left.is_some());
            if is_restart {
                self.autosave.used = Used::default();
            }
            news.extend(is_restart.then(|| self.stakes()));
            // The files may have been edited during the game, with nothing watching them.
            let has_result = self.session.outcome() != Outcome::Playing && self.autosave.keeps_results();
            if has_result && !self.is_outdated && !self.session.level().is_current() {
                self.is_outdated = true;
                news.push(self.stakes());
            }
            self.note_change(is_move);
        }
        self.complete(&mut answer.status);
        news.push(News::Answered(answer));
        news
    }

    /// An error leaves the game as it was.
    fn change(&mut self, change: Change) -> Result<Vec<News>, Diagnostics> {
        let is_edit = matches!(change, Change::Sources(_));
        let Some(started) = change.apply(&self.session)? else { return Ok(Vec::new()) };
        if is_edit {
            // They are games of the level as it was.
            self.abandoned.clear();
        }
        if started.deal.is_some() {
            self.abandon();
            self.autosave.used = Used::default();
        }
        Ok(self.replace_game(started))
    }

    fn abandon(&mut self) {
        self.abandoned.drain(..self.abandoned.len().saturating_sub(MOST_ABANDONED - 1));
        self.abandoned.push(Abandoned {
            level: self.session.level().clone(),
            seed: self.session.seed(),
            actions: self.session.actions().cloned().collect(),
            used: self.autosave.used,
            is_outdated: self.is_outdated,
        });
    }

    fn go_back_to(
        &mut self,
        Abandoned { level, seed, actions, used, is_outdated }: Abandoned,
    ) -> Result<Vec<News>, Diagnostics> {
        let started = Started::after(level, seed, &actions)?;
        self.autosave.used = used;
        Ok(self.replace_game(Started { is_outdated, ..started }))
    }

    fn replace_game(&mut self, Started { mut session, deal, is_outdated, remark }: Started) -> Vec<News> {
        self.is_hint_paid &= deal.is_none() && session.state().board == self.session.state().board;
        let opening = Opening::of(&mut session, deal);
        (self.hinter, self.is_thinking) = (Hinter::new(session.level().clone()), false);
        (self.session, self.is_outdated) = (session, is_outdated && self.autosave.keeps_results());
        self.announce(opening, remark)
    }

    fn announce(&mut self, mut opening: Opening, remark: Option<String>) -> Vec<News> {
        self.complete(&mut opening.status);
        let news = [News::Opened(Box::new(opening)), self.stakes()].into_iter().chain(remark.map(News::Remark));
        self.note_change(true);
        news.collect()
    }

    /// What the game is played for.
    fn stakes(&self) -> News {
        if self.is_outdated { News::Outdated } else { News::Best(self.autosave.best()) }
    }

    fn hints_left(&self) -> Option<u32> {
        left(self.session.level().player.hints, self.autosave.used.hints)
    }

    /// Adds what the session does not know.
    fn complete(&self, status: &mut Status) {
        status.deduct(self.autosave.used);
        status.can_undo |= !self.abandoned.is_empty() && !self.session.can_undo_move();
        if self.is_outdated {
            status.stars = 0;
        }
    }

    fn note_change(&mut self, is_move: bool) {
        if !self.is_outdated {
            self.autosave.note_result(&self.session);
        }
        self.autosave.note_change(&self.session, is_move);
    }
}
