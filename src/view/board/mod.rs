//! A game on the screen. This sends a midend what the player does, and shows the news that comes back.

mod bands;
mod briefing;
mod camera;
mod controls;
#[cfg(any(test, target_family = "wasm"))]
mod embedding;
mod emblem;
mod encoder;
mod gesture;
mod guides;
mod hud;
mod input;
mod legend;
mod lesson;
mod link;
mod motion;
mod offscreen;
mod playfield;
mod scene;
mod stage;
mod teaching;
#[cfg(test)]
mod tests;
mod thumbnail;
mod viewpoint;
mod workbench;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use bands::Bands;
pub(crate) use briefing::{
    Briefing, GoalLine, board_text, counter_label, description, goal_in_words, goal_text, par, shown_counters,
};
pub(crate) use camera::Camera;
pub(crate) use controls::{Bindings, game_keys};
pub(crate) use emblem::Emblem;
pub(crate) use encoder::Encoder;
pub(crate) use gesture::{Gestures, Hand, Held, Source, Tool};
pub(crate) use legend::LegendLine;
pub(crate) use lesson::Lesson;
pub use offscreen::frame_times;
pub(crate) use offscreen::{Framing, Offscreen};
pub(crate) use scene::{Art, Scene, ink};
#[cfg(feature = "window")]
pub(crate) use thumbnail::draw_first_board;
pub(crate) use thumbnail::{draw_cover, draw_thumbnail};

use self::link::{Link, Update};
use self::playfield::Playfield;
use super::toasts::Toasts;
use super::{Canvas, Device, Key, Rect, Skin, Sound, TextStyle};
use crate::engine::{Action, Outcome};
use crate::level::{Element, Level, Word, Words};
use crate::midend::{Answer, Change, FEW_SECONDS, Launch, News, Opening, Order, Origin, Pacer, Request, Status};
use crate::play::progress::{Record, Store};
use crate::play::{Command, Replay};
use crate::source::{Diagnostic, Diagnostics, Files};

/// Seconds between looks for a hint that is being searched for.
const HINT_POLL: f32 = 0.05;

/// What the board tells the screen round it.
pub(crate) enum BoardEvent {
    Loaded,
    /// The level cannot be played at all.
    Failed(Diagnostics),
    Sound(Sound),
    Pause,
    Help,
    PickPicture,
    /// What [`BoardView::ask_for_lesson`] asked for, if there is any.
    Lesson(Element, Option<Lesson>),
    /// The game is over, and its end has been shown.
    Finished,
    /// It is no longer over.
    Resumed,
}

pub(crate) struct BoardView {
    pub launch: Launch,
    /// The level's record before this run.
    pub best: Option<Record>,
    /// The game is of an older version of its level.
    pub is_outdated: bool,
    /// The inspector and step mode can be had.
    pub has_workbench: bool,
    pub device: Device,
    /// The first move is shown unasked.
    pub is_guided: bool,
    link: Link,
    pacer: Pacer,
    /// `None` until the level has loaded.
    field: Option<Playfield>,
    briefing: Option<Briefing>,
    /// As it was last saved.
    replay: Option<Replay>,
    events: Vec<BoardEvent>,
    /// `None` once the idle hint has been asked for.
    idle_for: Option<f32>,
    paused: bool,
    reduced_motion: bool,
    speed: f32,
    has_finished: bool,
    is_drawn: bool,
}

impl BoardView {
    /// [`BoardEvent::Loaded`] or [`BoardEvent::Failed`] follows.
    pub fn open(launch: Launch, store: &Arc<Store>) -> Self {
        Self {
            link: Link::open(&launch, store),
            pacer: Pacer::new(&launch.origin),
            launch,
            best: None,
            is_outdated: false,
            has_workbench: true,
            device: Device::default(),
            is_guided: false,
            is_drawn: false,
            field: None,
            briefing: None,
            replay: None,
            events: Vec::new(),
            idle_for: Some(0.0),
            paused: false,
            reduced_motion: false,
            speed: 1.0,
            has_finished: false,
        }
    }

    /// Returns once every move is played and saved. An error is that of the recording.
    pub fn close(self) -> Result<(), Diagnostic> {
        // A level that is still loading has no move to wait for.
        if self.field.is_some() { self.link.close() } else { Ok(()) }
    }

    pub fn take_events(&mut self) -> Vec<BoardEvent> {
        std::mem::take(&mut self.events)
    }

    pub fn briefing(&self) -> Option<&Briefing> {
        self.briefing.as_ref()
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.field.as_ref().map(|field| &field.scene.level)
    }

    /// Whether the game has a tool of its own on this key.
    pub fn has_key(&self, key: Key) -> bool {
        self.field.as_ref().is_some_and(|field| field.gestures.tool_on(key).is_some())
    }

    pub fn skin(&self) -> Option<&Arc<Skin>> {
        self.field.as_ref().map(|field| &field.scene.skin)
    }

    /// How the newest state stands, whatever is still being shown.
    pub fn status(&self) -> Option<&Status> {
        self.field.as_ref().map(|field| &field.newest)
    }

    /// The game so far, unless a move is still being played or saved. Ticks are added by [`Self::save`].
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref().filter(|_| !self.link.is_busy())
    }

    pub fn toasts(&mut self) -> Option<&mut Toasts> {
        self.field.as_mut().map(|field| &mut field.notices.toasts)
    }

    /// Stops the clocks. What is in motion comes to rest.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    pub fn set_motion(&mut self, reduced: bool, speed: f32) {
        (self.reduced_motion, self.speed) = (reduced, speed);
    }

    pub fn restart(&mut self) {
        self.request(Request::Order(Order::Do(Command::Restart)));
    }

    pub fn undo(&mut self) {
        self.request(Request::Order(Order::TakeBack));
    }

    pub fn save(&mut self) {
        self.request(Request::Save);
    }

    /// A file that is no picture gives a message, and the game goes on.
    pub fn load_picture(&mut self, file: &Path) {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        match &mut self.field {
            Some(field) if field.scene.level.picture_param().is_none() => {
                field.notices.toasts.add(field.scene.level.words().get(Word::TakesNoPicture).into());
            }
            _ => self.request(Request::Change(Change::Picture(file))),
        }
    }

    /// Loads the level again, with any text in `files` in place of what is stored, and replays the
    /// moves as far as they stay legal. An error is shown, and the old level stays playable.
    pub fn reload(&mut self, files: Files) {
        self.request(Request::Change(Change::Sources(files)));
    }

    /// For what the player asks.
    fn request(&mut self, request: Request) {
        if self.pacer.admit(&request) {
            self.link.send(request);
        }
    }

    pub fn update(&mut self, seconds: f32) {
        // Time passes for what was already there, before anything new begins.
        self.pass_time(seconds);
        if self.is_drawn {
            self.link.catch_up();
        }
        self.link.work();
        while let Some(update) = self.link.receive() {
            self.take_in(update);
        }
        let Some(field) = &mut self.field else { return };
        (field.stage.effects.reduced, field.stage.speed) = (self.reduced_motion, self.speed);
        if std::mem::replace(&mut field.device, self.device) != self.device {
            field.word_hint();
        }
        field.best = self.best.map(|best| best.score).filter(|&best| best > 0 && field.scene.level.is_endless());
        field.is_thinking &= self.link.is_answering() || self.link.is_thinking();
        field.update(0.0, self.paused);
        self.events.extend(field.stage.sounds.drain(..).map(BoardEvent::Sound));

        if !self.link.is_answering() && field.stage.is_caught_up() && !self.paused {
            self.pacer.next_step().into_iter().for_each(|step| self.link.send(Request::Order(step)));
        }
        let is_new = |action: &Action| field.preview.as_ref().is_none_or(|(known, _)| known != action);
        if let Some(action) =
            field.pointed_action().filter(|action| is_new(action) && !self.link.is_answering() && !self.paused)
        {
            self.link.send(Request::Preview(action));
        }
        field.destination = self.pacer.destination();
        if field.newest.outcome == Outcome::Playing {
            self.events.extend(std::mem::take(&mut self.has_finished).then_some(BoardEvent::Resumed));
        } else if field.stage.is_ready() && !self.link.is_busy() && !std::mem::replace(&mut self.has_finished, true) {
            self.events.push(BoardEvent::Finished);
        }
    }

    fn take_in(&mut self, update: Update) {
        match update {
            Update::Opened(opening, scene) => self.show_level(*opening, *scene),
            Update::Examples(element, demos) => self.events.push(BoardEvent::Lesson(element, Lesson::new(demos))),
            Update::Other(news) => self.hear(news),
        }
    }

    fn pass_time(&mut self, seconds: f32) {
        let is_running = self.is_running();
        let Some(field) = &mut self.field else { return };
        field.update(seconds, self.paused);
        // A script that is slower than its clock slows the game, rather than fall ever further behind.
        if !is_running || self.link.is_swamped() {
            return;
        }
        let is_settled = field.stage.is_ready() && !self.link.is_answering();
        let due = self.pacer.advance(Duration::try_from_secs_f32(seconds).unwrap_or_default(), is_settled);
        due.into_iter().for_each(|order| self.link.send(Request::Order(order)));
        self.idle_for = self.idle_for.map(|idle_for| idle_for + seconds);
        let patience = field.patience(self.is_guided).filter(|_| is_settled);
        if self.idle_for.take_if(|idle_for| patience.is_some_and(|patience| *idle_for >= patience)).is_some() {
            self.link.send(Request::Hint);
        }
    }

    /// Whether the game's clocks run.
    fn is_running(&self) -> bool {
        let goes_on = |field: &Playfield| field.newest.outcome == Outcome::Playing && !field.stage.is_stepping;
        !self.paused && self.field.as_ref().is_some_and(goes_on)
    }

    fn hear(&mut self, news: News) {
        let Some(field) = &mut self.field else {
            if let News::Failed(errors) = news {
                self.events.push(BoardEvent::Failed(errors));
            }
            return;
        };
        // A search that the player did not ask for fails in silence.
        if field.is_thinking || !matches!(news, News::Hint(None)) {
            field.notices.hear(&news, &field.newest, &field.scene.level);
        }
        match news {
            News::Answered(answer) => self.accept(answer),
            News::Route(Some(steps)) => self.pacer.follow(steps),
            News::Route(None) => self.events.push(BoardEvent::Sound(Sound::Refuse)),
            News::Hint(Some(hint)) => {
                self.events.extend(field.is_thinking.then_some(BoardEvent::Sound(Sound::Hint)));
                field.show_hint(hint, self.is_guided);
                // In real time the board moves on from under a hint.
                self.idle_for = self.idle_for.or(field.scene.level.puzzle.rules.real_time.map(|_| 0.0));
            }
            News::Preview(action, preview) => field.preview = Some((action, preview)),
            News::HintsLeft(left) => field.newest.hints_left = left,
            News::Best(best) => (self.best, self.is_outdated) = (best, false),
            News::Outdated => (self.best, self.is_outdated) = (None, true),
            News::Saved(replay) => self.replay = Some(*replay),
            News::Opened(_) | News::Examples(..) => {}
            News::Failed(_) | News::Hint(None) | News::Remark(_) | News::NotRecorded(_) => {}
        }
    }

    fn accept(&mut self, answer: Answer) {
        let Some(field) = &mut self.field else { return };
        self.pacer.answered(&answer);
        let is_tick = matches!(answer.order, Order::Wait(_));
        if is_tick {
            let [before, after] = [&field.newest, &answer.status].map(|status| status.seconds_left(&field.scene.level));
            let is_nearly_up = after != before && after <= Some(FEW_SECONDS);
            self.events.extend(is_nearly_up.then_some(BoardEvent::Sound(Sound::Tick)));
        } else if answer.result.is_ok() {
            (self.idle_for, self.is_guided) = (Some(0.0), false);
            let grows = answer.status.dangers.len() > field.newest.dangers.len() && !answer.order.rewinds();
            self.events.extend(grows.then_some(BoardEvent::Sound(Sound::Tick)));
        }
        field.accept(answer, !is_tick && self.pacer.destination().is_none());
    }

    fn show_level(&mut self, opening: Opening, scene: Scene) {
        self.pacer.opened(&opening.level.puzzle);
        let mut field = Playfield::new(opening, scene);
        field.is_watched = self.pacer.is_watching();
        (self.briefing, self.idle_for) = (Some(Briefing::of(&field.scene)), Some(0.0));
        match self.field.take() {
            Some(old) => field.inherit(old),
            None => self.events.push(BoardEvent::Loaded),
        }
        self.field = Some(field);
    }

    /// In how many seconds to update and draw again if there is no input, if ever.
    pub fn next_change(&self) -> Option<f32> {
        if self.link.is_busy() {
            return Some(0.0);
        }
        let field = self.field.as_ref()?;
        let order = self.pacer.next_order().map(|wait| wait.as_secs_f32());
        let idle = self
            .idle_for
            .zip(field.patience(self.is_guided))
            .map(|(idle_for, patience)| (patience - idle_for).max(0.0));
        let clocks = [order, idle].into_iter().filter(|_| self.is_running());
        let work = self.link.next_work().map(|wait| wait.as_secs_f32());
        let others = [field.next_change(self.paused), self.link.is_thinking().then_some(HINT_POLL), work];
        clocks.chain(others).flatten().reduce(f32::min)
    }

    /// Fills the frame, backdrop and all. The canvas should have [`Self::skin`].
    pub fn draw(&mut self, canvas: &mut Canvas, words: &Words) {
        let colours = canvas.colours;
        canvas.backdrop(self.level().map_or(colours.accent, |level| offscreen::accent(level, &colours)));
        self.is_drawn = true;
        match (&mut self.field, &self.launch.origin) {
            (Some(field), _) => field.draw(canvas, canvas.bounds()),
            (None, Origin::New { .. }) => {
                let plate = Rect::around(canvas.bounds().centre(), 260.0 * canvas.unit(), 64.0 * canvas.unit());
                canvas.panel(plate);
                canvas.label(words.get(Word::Making), plate, TextStyle::bold(18.0 * canvas.unit()).centred());
            }
            (None, _) => {}
        }
    }
}
