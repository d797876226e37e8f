//! All that is on the screen during one game. It is told what happened and knows of no thread, so
//! the window and `render` show the very same thing.

use super::gesture::{Gestures, Hand, Tool};
use super::guides::{Guides, HAND_CYCLE, HINT_THROBS_FOR};
use super::hud::{Control, Facts, Hud};
use super::scene::within_view;
use super::stage::Stage;
use super::viewpoint::Viewpoint;
use super::{Camera, Scene, workbench};
use crate::analysis::solve::Hint;
use crate::engine::{Action, Outcome, Preview};
use crate::grid::Pos;
use crate::midend::{Answer, Opening, Order, Status};
use crate::play::Session;
use crate::view::notices::Notices;
use crate::view::{Canvas, Device, Look, Point, Rect, ease, theme};

/// It then keeps still, so that the window can sleep.
const HAND_MOVES_FOR: f32 = 6.0 * HAND_CYCLE;

pub(super) struct Playfield {
    pub scene: Scene,
    pub stage: Stage,
    /// The stage may be some moves behind this.
    pub newest: Status,
    pub gestures: Gestures,
    pub viewpoint: Viewpoint,
    pub hud: Hud,
    pub notices: Notices,
    /// With how long it has been shown.
    pub hint: Option<(Hint, f32)>,
    /// The action that was last pointed at, and what it would do if it is legal.
    pub preview: Option<(Action, Option<Preview>)>,
    /// Where the walker is heading.
    pub destination: Option<Pos>,
    pub pointer: Option<Point>,
    /// Of the account of a beat in step mode.
    pub account_page: usize,
    pub is_inspecting: bool,
    pub is_thinking: bool,
    pub is_watched: bool,
    pub device: Device,
    /// For how long a hand has been acting out the hint, if one does.
    pub hand: Option<f32>,
    /// The score to beat, in a game that is played for one.
    pub best: Option<i64>,
    /// As the board was last drawn, which is what the player points at.
    pub camera: Option<Camera>,
}

impl Playfield {
    pub fn new(Opening { board, prologue, is_new, status, .. }: Opening, scene: Scene) -> Self {
        let mut notices = Notices::default();
        scene
            .art
            .picture_complaint
            .iter()
            .chain(&scene.art.complaints)
            .for_each(|complaint| notices.toasts.add(complaint.clone()));
        if let Some(error) = scene.level.manifest.errors.iter().next() {
            notices.toasts.add(error.brief());
        }
        let mut stage = Stage::new(board, status.clone());
        if is_new {
            stage.open(&scene, prologue);
        }
        Self {
            gestures: Gestures::new(scene.level.puzzle.clone()),
            viewpoint: Viewpoint::new(&scene.level, scene.bands),
            hud: Hud::new(&status),
            newest: status,
            hint: None,
            preview: None,
            destination: None,
            pointer: None,
            account_page: 0,
            is_inspecting: false,
            is_thinking: false,
            is_watched: false,
            device: Device::default(),
            hand: None,
            best: None,
            camera: None,
            scene,
            stage,
            notices,
        }
    }

    /// Takes over from the playfield of the same level before it was loaded again.
    pub fn inherit(&mut self, old: Self) {
        (self.is_inspecting, self.stage.is_stepping, self.pointer) =
            (old.is_inspecting, old.stage.is_stepping, old.pointer);
        self.scene.art.shows_numbers = old.scene.art.shows_numbers;
        self.hud.controls = old.hud.controls;
        self.hud.controls.begin();
        let [new_level, old_level] = [&self.scene.level, &old.scene.level];
        if (new_level.puzzle.grid(), new_level.view) == (old_level.puzzle.grid(), old_level.view) {
            self.viewpoint.inherit(old.viewpoint);
            self.camera = old.camera;
            (self.gestures.cursor, self.gestures.shows_cursor) = (old.gestures.cursor, old.gestures.shows_cursor);
        }
    }

    /// Shows a session as it stands, with no animation.
    pub fn cut_to(&mut self, session: &mut Session) {
        self.newest = Status::of(session);
        self.stage = Stage::new(session.seen().board.clone(), self.newest.clone());
        self.hud = Hud::new(&self.newest);
        self.scene.follow(&self.newest, f32::INFINITY);
        self.scene.update_minimap(&self.stage.board);
    }

    /// If the answer `hurries`, whatever is still being shown speeds up to make way for it.
    pub fn accept(&mut self, answer: Answer, hurries: bool) {
        if answer.result.is_ok() && !matches!(answer.order, Order::Wait(_)) {
            (self.hint, self.hand) = (None, None);
            if self.stage.board.walker().is_some() {
                self.viewpoint.come_back();
            }
        }
        // A tick that changes nothing on the board leaves the preview true.
        self.preview
            .take_if(|_| !matches!((&answer.order, &answer.result), (Order::Wait(_), Ok(beats)) if beats.is_empty()));
        if answer.result.is_ok() && answer.order.rewinds() {
            self.hud.cut_to(&answer.status);
        }
        self.newest.clone_from(&answer.status);
        self.stage.accept(&self.scene.level.puzzle.rules, answer, hurries);
    }

    pub fn update(&mut self, seconds: f32, paused: bool) {
        let (was_ready, reduced) = (self.stage.is_ready(), self.stage.effects.reduced);
        self.notices.toasts.update(seconds);
        self.stage.update(&self.scene, seconds, paused);
        self.scene
            .follow(&self.stage.status, if reduced { f32::INFINITY } else { seconds.min(0.05) * self.stage.speed });
        self.gestures.follow(&self.scene.puzzle);
        self.gestures.refresh(&self.stage.board, &self.stage.status.slots);
        self.show_hand(false);
        self.stage.messages.drain(..).for_each(|message| self.notices.toasts.add(message));
        // The last frame may have been long ago, but whatever starts now has had no time yet.
        let seconds = seconds.min(0.05);
        self.viewpoint.update(if reduced { 1.0 } else { seconds });
        self.hud.update(&self.stage.status, seconds, reduced);
        if let Some((_, age)) = &mut self.hint {
            *age = if reduced { HINT_THROBS_FOR } else { *age + seconds };
        }
        self.hand =
            self.hand.map(|age| if reduced { HAND_MOVES_FOR } else { age + if paused { 0.0 } else { seconds } });
        let map_can_age =
            self.scene.level.puzzle.rules.inputs.walking.is_none() && self.camera.is_some_and(|camera| camera.crops());
        if map_can_age && !was_ready && self.stage.is_ready() {
            self.scene.update_minimap(&self.stage.board);
        }
    }

    /// Draws the piece in hand where the hand has it.
    pub fn show_hand(&mut self, is_played: bool) {
        self.stage.hold(self.gestures.held(), is_played);
    }

    /// The cell that the pointer or the keyboard's cursor is on.
    fn pointed(&self) -> Option<Pos> {
        let pointed = self.pointer.zip(self.camera).and_then(|(pointer, camera)| camera.cell_at(pointer));
        self.gestures.shows_cursor.then_some(self.gestures.cursor).or(pointed)
    }

    /// The action that the player is pointing at, on a board that is at rest.
    pub fn pointed_action(&self) -> Option<Action> {
        let (buttons, board) = (&self.scene.level.puzzle.rules.inputs.buttons, &self.stage.board);
        match self.pointer.and_then(|pointer| self.hud.controls.at(pointer)) {
            _ if self.is_watched || !self.stage.is_caught_up() || self.newest.outcome != Outcome::Playing => None,
            Some(Control::Tool(Tool::Button(number))) => Some(Action::Press(buttons[number].name.clone())),
            _ => self.gestures.intended(self.pointed().filter(|&at| board.find(at).is_some()), board),
        }
    }

    /// In how many seconds the picture changes by itself, if ever.
    pub fn next_change(&self, paused: bool) -> Option<f32> {
        let throbs = self.hint.as_ref().is_some_and(|&(_, age)| age < HINT_THROBS_FOR);
        let is_still = self.stage.is_still(paused)
            && self.scene.is_still()
            && self.hud.is_still()
            && !self.viewpoint.is_moving()
            && !throbs
            && (paused || self.hand.is_none_or(|age| age >= HAND_MOVES_FOR));
        if is_still { self.notices.toasts.next_change() } else { Some(0.0) }
    }

    /// Draws the board with all that stands round it.
    pub fn draw(&mut self, canvas: &mut Canvas, mut frame: Rect) {
        let unit = canvas.unit();
        if self.stage.is_stepping {
            let account = frame.cut_bottom(workbench::ACCOUNT_HEIGHT * unit);
            self.account_page = workbench::draw_account(canvas, account, &self.scene, &self.stage, self.account_page);
        }
        if !self.stage.status.dangers.is_empty() {
            draw_alarm(canvas, frame);
        }
        self.stage.walker().inspect(|&walker| self.viewpoint.follow(walker));
        let facts = Facts {
            scene: &self.scene,
            stage: &self.stage,
            newest: &self.newest,
            gestures: &self.gestures,
            camera: None,
            hint: self.hint.as_ref().map(|(hint, _)| &hint.action),
            has_reason: self.notices.has_reason(),
            is_thinking: self.is_thinking,
            best: self.best,
            is_touched: self.device == Device::Touch,
        };
        let room = Hud::room(canvas, frame, &facts);
        let border = self.scene.art.frame.as_ref().map_or(0.0, |_| room.w.min(room.h) / 36.0);
        let camera = self.viewpoint.camera(room.inset(border), unit, canvas.is_portrait());
        self.camera = Some(camera);
        let aside = self.stage.motion.aside();
        let slid = Point::new(if self.stage.effects.reduced { 0.0 } else { aside * 2.5 }, 0.0);
        canvas.shifted((self.stage.effects.shake(self.stage.motion.now) + slid) * camera.cell(), |canvas| {
            canvas.faded(1.0 - aside.abs(), |canvas| {
                self.scene.draw_frame(canvas, &camera, &self.stage.board);
                self.draw_board(canvas, &camera);
            });
        });
        let facts = Facts { camera: Some(&camera), ..facts };
        self.hud.draw(canvas, frame, &camera, &facts);
        self.stage.effects.draw_goal_flights(
            canvas,
            &camera,
            &self.scene.art,
            &self.hud.goal_places,
            self.stage.motion.now,
        );
        if let Some((held, spot)) =
            self.stage.motion.lifted.as_ref().and_then(|lifted| Some((&lifted.held, lifted.held.spot?)))
        {
            // It lies over the cards too, on its way from a tray.
            let opacity =
                if held.slides() || !self.gestures.shows_cursor || held.landing().is_some() { 1.0 } else { 0.55 };
            canvas.faded(opacity, |canvas| self.scene.draw_body(canvas, &held.body, camera.pixel(spot), camera.cell()));
        }
        self.pointer
            .filter(|_| self.gestures.held().is_none())
            .inspect(|&pointer| self.hud.draw_tip(canvas, pointer, &facts));
        self.notices.draw_reason(canvas, Hud::headline(canvas, frame, &camera, &facts));
        self.draw_hand(canvas, &camera);
        self.notices.draw(canvas, frame, camera.viewport, self.scene.level.words());
        if let Some(at) = self.pointed().filter(|_| self.is_inspecting) {
            workbench::draw_inspector(canvas, &camera, &self.scene, &self.stage.board, at);
        }
    }

    fn draw_hand(&self, canvas: &mut Canvas, camera: &Camera) {
        let guides = self.guides(camera);
        let Some(((Hint { action, .. }, _), age)) = guides.hint.zip(self.hand) else { return };
        let has_use = self.device == Device::Touch || self.device == Device::Mouse && !matches!(action, Action::Go(_));
        if has_use && self.gestures.held().is_none() {
            let tool = self.tool_for(action).and_then(|tool| self.hud.controls.rect(Control::Tool(tool)));
            guides.draw_hand(canvas, action, tool.map(Rect::centre), Some(age).filter(|&age| age < HAND_MOVES_FOR));
        }
    }

    fn tool_for(&self, action: &Action) -> Option<Tool> {
        let inputs = &self.scene.level.puzzle.rules.inputs;
        match action {
            Action::Press(name) => inputs.buttons.iter().position(|it| it.name == *name).map(Tool::Button),
            Action::Use(name, _) => inputs.boosters.iter().position(|it| it.name == *name).map(Tool::Booster),
            Action::Drop(name, slot, _) => {
                inputs.trays.iter().find(|it| it.name == *name).map(|tray| Tool::Slot(tray.slots.start + slot))
            }
            _ => self.gestures.tool_for(action),
        }
    }

    pub fn guides<'a>(&'a self, camera: &'a Camera) -> Guides<'a> {
        let (scene, stage) = (&self.scene, &self.stage);
        let is_dragging = matches!(self.gestures.hand, Hand::Path(_) | Hand::Line(..) | Hand::Stroke(..));
        let hint = self.hint.as_ref().map(|(hint, age)| (hint, *age)).filter(|_| stage.is_caught_up() && !is_dragging);
        let pointed =
            self.pointer.and_then(|pointer| camera.cell_at(pointer)).filter(|&at| stage.board.find(at).is_some());
        let preview = self.preview.as_ref().filter(|(action, _)| self.pointed_action().as_ref() == Some(action));
        let preview = preview.map(|(_, preview)| preview.as_ref());
        Guides {
            scene,
            stage,
            gestures: &self.gestures,
            camera,
            hint,
            preview,
            pointed,
            destination: self.destination,
            is_watched: self.is_watched,
        }
    }

    /// Draws what is within the board's frame.
    pub fn draw_board(&self, canvas: &mut Canvas, camera: &Camera) {
        let (scene, stage, guides) = (&self.scene, &self.stage, self.guides(camera));
        scene.draw_contents(canvas, camera, &stage.board, &stage.motion, &|canvas| guides.draw_under(canvas));
        within_view(canvas, camera, |canvas| guides.draw_culprits(canvas));
        scene.draw_clues(canvas, camera, &stage.status.review, &|spot| guides.emphasis(spot));
        within_view(canvas, camera, |canvas| {
            scene.draw_texts(canvas, camera, &stage.board, &stage.status.values);
            scene.cover_blanks(canvas, camera, &stage.board, stage.revealed());
            guides.draw_standing(canvas);
            if !self.is_watched {
                guides.draw_over(canvas);
            }
            if let Some(picture) = scene.art.picture.as_ref().filter(|_| stage.revealed() > 0.0) {
                let (whole, shown) = (picture.rounded(0.012), ease::in_out(stage.revealed()));
                canvas.picture(&whole, camera.bounds(), Look::PLAIN.faded(shown));
                canvas.picture(
                    &whole,
                    camera.bounds(),
                    Look::tinted(theme::GOLD).faded(2.0 * shown * (1.0 - shown)).additive(),
                );
            }
            stage.upcoming().inspect(|beats| workbench::mark_causes(canvas, camera, beats));
            stage.effects.draw(canvas, camera, &scene.art, stage.motion.now);
        });
    }
}

/// A glow from the top and the bottom of the screen. It keeps still, since it may stay for long.
fn draw_alarm(canvas: &mut Canvas, mut frame: Rect) {
    let (glow, none, depth) = (canvas.colours.bad.faded(0.4), canvas.colours.bad.faded(0.0), frame.h * 0.16);
    canvas.fill(frame.cut_top(depth), glow.down_to(none));
    canvas.fill(frame.cut_bottom(depth), none.down_to(glow));
}
