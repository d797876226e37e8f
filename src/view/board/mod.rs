//! A game on the screen. The game itself runs on a thread of its own; this sends it what the player
//! does, and shows what comes back.

mod briefing;
mod camera;
mod film;
mod game;
mod gesture;
mod guides;
mod hud;
mod input;
mod notices;
mod scene;
mod stage;
mod studio;
mod table;
#[cfg(test)]
mod tests;
mod thumbnail;
mod viewpoint;
mod workbench;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use briefing::{Briefing, Standing, game_keys, par, shown_counters};
pub(crate) use camera::Camera;
pub use film::frame_times;
pub(crate) use film::{Film, Framing};
pub(crate) use game::{Origin, Status};
pub(crate) use gesture::{Gestures, Hand};
pub(crate) use studio::Studio;
pub(crate) use thumbnail::draw_thumbnail;

pub(crate) use scene::Scene;

use self::game::{Answer, Change, GameThread, Job, News, Opening, Order, Playback};
use self::notices::Until;
use self::table::Table;
use super::{Canvas, Rect, Sound, theme};
use crate::engine::{Action, Outcome, Rejection};
use crate::grid::{Board, Dir};
use crate::level::Level;
use crate::play::{Clock, Command, Replay};
use crate::source::{Diagnostics, Files};

/// Seconds of doing nothing, after which a matching game shows a move.
const IDLE: f32 = 7.0;
/// Seconds between looks for a hint that is being searched for.
const HINT_POLL: f32 = 0.05;

/// What the view needs from the screen round it.
pub(crate) enum Request {
    Loaded,
    /// The level cannot be played at all.
    Failed(Diagnostics),
    Sound(Sound),
    Pause,
    Help,
    PickPicture,
    /// The replay has a new end.
    Changed,
    /// The game is over, and its end has been shown.
    Finished,
}

pub(crate) struct BoardView {
    thread: GameThread,
    /// `None` until the level has loaded.
    table: Option<Table>,
    briefing: Option<Briefing>,
    replay: Option<Replay>,
    requests: Vec<Request>,
    clock: Option<Clock>,
    /// The actions that are watched, and how far they have got.
    watching: Option<(Vec<Action>, Playback)>,
    /// The steps that the walker has still to take.
    route: VecDeque<Dir>,
    /// `None` once the idle hint has been asked for.
    idle_for: Option<f32>,
    paused: bool,
    reduced_motion: bool,
    speed: f32,
    has_finished: bool,
}

impl BoardView {
    /// Returns at once; [`Request::Loaded`] or [`Request::Failed`] follows.
    pub fn open(origin: Origin) -> Self {
        let watched = if let Origin::Watch(replay) = &origin { Some(replay.actions.clone()) } else { None };
        Self {
            thread: GameThread::start(origin),
            table: None,
            briefing: None,
            replay: None,
            requests: Vec::new(),
            clock: None,
            watching: watched.map(|actions| (actions.clone(), Playback::new(actions.into_iter().map(Command::Act)))),
            route: VecDeque::new(),
            idle_for: Some(0.0),
            paused: false,
            reduced_motion: false,
            speed: 1.0,
            has_finished: false,
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn briefing(&self) -> Option<&Briefing> {
        self.briefing.as_ref()
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.table.as_ref().map(|table| &table.scene.level)
    }

    pub fn standing(&self) -> Option<Standing> {
        let newest = &self.table.as_ref()?.newest;
        Some(Standing { outcome: newest.outcome, score: newest.score(), moves: newest.moves, stars: newest.stars })
    }

    pub fn replay(&self) -> Option<Replay> {
        self.replay.clone()
    }

    /// Whether the replay holds all that the player has done.
    pub fn is_recorded(&self) -> bool {
        !self.thread.is_busy()
    }

    /// Whether the script has taken a key for one of its buttons.
    pub fn has_tool_on(&self, key: char) -> bool {
        self.table.iter().flat_map(|table| &table.gestures.tools).any(|&(_, own)| own == Some(key))
    }

    /// Stops the clocks. What is in motion comes to rest.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    pub fn set_motion(&mut self, reduced: bool, speed: f32) {
        (self.reduced_motion, self.speed) = (reduced, speed);
    }

    pub fn restart(&mut self) {
        if let Some((actions, playback)) = &mut self.watching {
            *playback = Playback::new(actions.iter().cloned().map(Command::Act));
        }
        self.order(Order::Do(Command::Restart));
    }

    pub fn undo(&mut self) {
        self.order(Order::TakeBack);
    }

    /// A file that is no picture gives a message, and the game goes on.
    pub fn load_picture(&mut self, file: &Path) {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        self.thread.send(Job::Change(Change::Picture(file.to_string_lossy().into_owned())));
    }

    /// Loads the level again, with any text in `files` in place of what is stored, and replays the
    /// moves as far as they stay legal. An error is shown, and the old level stays playable.
    pub fn reload(&mut self, files: Files) {
        self.thread.send(Job::Change(Change::Sources(files)));
    }

    fn order(&mut self, order: Order) {
        self.stop_walking();
        self.thread.send(Job::Order(order));
    }

    fn stop_walking(&mut self) {
        self.route.clear();
        self.table.iter_mut().for_each(|table| table.destination = None);
    }

    pub fn update(&mut self, seconds: f32) {
        // Time passes for what was already there, before anything new begins.
        self.pass_time(seconds);
        while let Some(news) = self.thread.news() {
            self.hear(news);
        }
        let Some(table) = &mut self.table else { return };
        (table.stage.effects.reduced, table.stage.speed) = (self.reduced_motion, self.speed);
        table.is_thinking &= self.thread.is_thinking();
        table.update(0.0, self.paused);
        self.requests.extend(table.stage.sounds.drain(..).map(Request::Sound));

        if !self.thread.is_answering() && table.stage.is_caught_up() && !self.paused {
            match self.route.pop_front() {
                Some(dir) => self.thread.send(Job::Order(Order::act(Action::Go(dir)))),
                None => table.destination = None,
            }
        }
        if table.newest.outcome == Outcome::Playing {
            self.has_finished = false;
        } else if table.stage.is_ready() && !self.thread.is_busy() && !std::mem::replace(&mut self.has_finished, true) {
            self.requests.push(Request::Finished);
        }
    }

    fn pass_time(&mut self, seconds: f32) {
        let is_running = self.is_running();
        let Some(table) = &mut self.table else { return };
        table.update(seconds, self.paused);
        if !is_running {
            return;
        }
        let is_settled = table.stage.is_ready() && !self.thread.is_answering();
        if let Some((_, playback)) = &mut self.watching {
            let due = playback.advance(seconds.min(0.1), &table.scene.level.puzzle.rules, is_settled);
            return due.into_iter().for_each(|order| self.thread.send(Job::Order(order)));
        }
        let elapsed = Duration::try_from_secs_f32(seconds).unwrap_or_default();
        // A script that is slower than its clock slows the game, rather than fall ever further behind.
        let ticks = self.clock.as_mut().filter(|_| !self.thread.is_swamped()).map_or(0, |clock| clock.advance(elapsed));
        if ticks > 0 {
            self.thread.send(Job::Order(Order::Wait(ticks)));
        }
        self.idle_for = self.idle_for.map(|idle_for| idle_for + seconds);
        if offers_hints(table) && is_settled && self.idle_for.take_if(|idle_for| *idle_for >= IDLE).is_some() {
            self.thread.send(Job::Hint);
        }
    }

    /// Whether the game's clocks run.
    fn is_running(&self) -> bool {
        let goes_on = |table: &Table| table.newest.outcome == Outcome::Playing && !table.stage.is_stepping;
        !self.paused && self.table.as_ref().is_some_and(goes_on)
    }

    fn hear(&mut self, news: News) {
        match (news, &mut self.table) {
            (News::Opened(opening, word), _) => self.lay_table(*opening, word),
            (News::Recorded(_, replay), _) => {
                self.replay = Some(*replay);
                self.requests.push(Request::Changed);
            }
            (News::Failed(errors), None) => self.requests.push(Request::Failed(errors)),
            (News::Failed(errors), Some(table)) => table.notices.complain(&errors, Until::Mended),
            (News::Declined(why), Some(table)) => table.notices.say(why),
            (News::Answered(answer), _) => self.accept(answer),
            (News::Route(Some(steps)), Some(table)) if table.destination.is_some() => self.route = steps.into(),
            (News::Route(None), Some(_)) => self.requests.push(Request::Sound(Sound::Refuse)),
            (News::Hint(Some(action)), Some(table)) => {
                self.requests.extend(table.is_thinking.then_some(Request::Sound(Sound::Hint)));
                if matches!(action, Action::AltTap(_) | Action::Tick(_) | Action::Use(..)) {
                    table.notices.say(format!("Try: {action}"));
                }
                table.hint = Some((action, 0.0));
            }
            (News::Hint(None), Some(table)) if table.is_thinking => {
                table.notices.say(format!(
                    "No way forward was found{}",
                    if table.newest.can_undo { ": try undoing" } else { "" }
                ));
            }
            _ => {}
        }
    }

    fn accept(&mut self, answer: Answer) {
        let Some(table) = &mut self.table else { return };
        let is_tick = matches!(answer.order, Order::Wait(_));
        match &answer.result {
            // An error on every tick would say nothing new, so the clock waits for a move.
            Err(Rejection::Failed(_)) if is_tick => self.clock = None,
            Err(_) => self.route.clear(),
            Ok(_) if is_tick => {
                let [before, after] =
                    [&table.newest, &answer.status].map(|status| status.seconds_left(&table.scene.level));
                let is_nearly_up = after != before && after <= Some(hud::FEW_SECONDS);
                self.requests.extend(is_nearly_up.then_some(Request::Sound(Sound::Tick)));
            }
            Ok(_) => {
                self.clock = self.clock.take().or_else(|| Clock::of(&table.scene.level.puzzle));
                self.idle_for = Some(0.0);
            }
        }
        let hurries = !is_tick && table.destination.is_none();
        table.accept(answer, hurries);
    }

    fn lay_table(&mut self, opening: Opening, word: Option<String>) {
        let mut table = Table::new(opening);
        table.is_watched = self.watching.is_some();
        word.into_iter().for_each(|word| table.notices.say(word));
        (self.briefing, self.clock) = (Some(Briefing::of(&table.scene)), Clock::of(&table.scene.level.puzzle));
        self.route.clear();
        self.idle_for = Some(0.0);
        match self.table.take() {
            Some(old) => table.inherit(old),
            None => self.requests.push(Request::Loaded),
        }
        self.table = Some(table);
    }

    /// In how many seconds to update and draw again if there is no input, if ever.
    pub fn next_change(&self) -> Option<f32> {
        let is_playing_back = self.watching.as_ref().is_some_and(|(_, playback)| !playback.is_over());
        if self.thread.is_busy() || self.is_running() && (is_playing_back || !self.route.is_empty()) {
            return Some(0.0);
        }
        let table = self.table.as_ref()?;
        let tick = self.clock.as_ref().map(|clock| clock.until_next_tick().as_secs_f32());
        let idle = self.idle_for.filter(|_| offers_hints(table)).map(|idle_for| (IDLE - idle_for).max(0.0));
        let clocks = [tick, idle].into_iter().filter(|_| self.is_running() && self.watching.is_none());
        let others = [table.next_change(self.paused), self.thread.is_thinking().then_some(HINT_POLL)];
        clocks.chain(others).flatten().reduce(f32::min)
    }

    /// Fills the frame, backdrop and all.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        canvas.backdrop(self.level().map_or(theme::ACCENT, |level| film::accent(level)));
        self.draw_in(canvas, canvas.bounds());
    }

    pub fn draw_in(&mut self, canvas: &mut Canvas, frame: Rect) {
        self.table.iter_mut().for_each(|table| table.draw(canvas, frame));
    }

    /// What a painter with no canvas needs.
    pub fn glimpse(&self) -> Option<Glimpse<'_>> {
        self.table.as_ref().map(|table| Glimpse {
            scene: &table.scene,
            board: &table.stage.board,
            status: &table.newest,
            gestures: &table.gestures,
            hint: table.hint.as_ref().map(|(action, _)| action),
            is_thinking: table.is_thinking,
            notices: table.notices.texts().collect(),
        })
    }
}

/// The game as it is shown at one moment.
pub(crate) struct Glimpse<'a> {
    pub scene: &'a Scene,
    pub board: &'a Board,
    pub status: &'a Status,
    pub gestures: &'a Gestures,
    pub hint: Option<&'a Action>,
    pub is_thinking: bool,
    pub notices: Vec<&'a str>,
}

/// A move that is hard to spot may be pointed out unasked; one that must be worked out may not.
fn offers_hints(table: &Table) -> bool {
    let (rules, inputs) = (&table.scene.level.puzzle.rules, &table.scene.level.puzzle.rules.inputs);
    let must_match =
        inputs.swaps.is_some_and(|swaps| swaps.must_match) || inputs.shifts.is_some_and(|shifts| shifts.must_match);
    must_match && rules.real_time.is_none() && rules.refill.is_possible() && table.hint.is_none()
}
