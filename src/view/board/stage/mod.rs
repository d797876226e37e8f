//! The board as the player sees it, which follows the game a beat at a time.

mod blasts;
mod boards;
mod bodies;
mod effects;
mod shot;
mod travel;

use std::collections::VecDeque;

use self::effects::Effects;
use self::shot::Shot;
use super::Scene;
use super::camera::{extent, spot};
use crate::engine::{Action, Beat, BeatKind, Line, Outcome, Refusal, Rejection, Rules};
use crate::grid::{Board, Layer, Pos, Traits};
use crate::midend::{Answer, Order, Status};
use crate::view::board::motion::{Birth, Displacement, Leg, Motion, Pace, SETTLING, Sprite, Track};
use crate::view::{Point, Sound, theme};

/// How long a solved picture is seen before it is shuffled, and how long the last move stays on show.
const BEFORE_SHUFFLE: f32 = 0.7;
const AFTER_THE_END: f32 = 0.5;
/// How long the whole picture takes to appear, and stays on show.
const REVEAL: f32 = 0.6;
const AFTER_THE_PICTURE: f32 = 1.5;

const FINALE_HASTE: f32 = 1.7;

/// Something that waits its turn to be shown.
enum Cue {
    /// The beats of this order follow. If it `hurries`, whatever is before it plays faster.
    Begin {
        order: Order,
        hurries: bool,
        then: Box<Status>,
    },
    /// One beat, or all the steps of one fall.
    Beats(Vec<Beat>),
    Refused(Action, Refusal),
    Rest(f32),
    /// A fall has come to its end.
    Landing,
    /// An order has been shown to its end.
    Done,
}

pub(super) struct Stage {
    pub board: Board,
    /// As far as the moves have been shown.
    pub status: Status,
    pub motion: Motion,
    pub effects: Effects,
    pub speed: f32,
    /// Each beat waits for [`Self::step`].
    pub is_stepping: bool,
    pub sounds: Vec<Sound>,
    pub messages: Vec<String>,
    cues: VecDeque<Cue>,
    /// When the next cue may begin.
    free_at: f32,
    /// The order that is being shown, and how things stand after it.
    order: Option<Order>,
    destination: Status,
    may_step: bool,
    /// How far from where it lands the piece from a tray was let go.
    dropped_from: Point,
    /// What is left to show is the finale of a win.
    is_finale: bool,
    /// How long ago the game was seen to be won.
    won_for: Option<f32>,
}

impl Stage {
    pub fn new(board: Board, status: Status) -> Self {
        Self {
            board,
            won_for: (status.outcome == Outcome::Won).then_some(REVEAL),
            destination: status.clone(),
            status,
            motion: Motion::default(),
            effects: Effects::new(),
            speed: 1.0,
            is_stepping: false,
            sounds: Vec::new(),
            messages: Vec::new(),
            cues: VecDeque::new(),
            free_at: 0.0,
            order: None,
            may_step: false,
            is_finale: false,
            dropped_from: Point::ZERO,
        }
    }

    /// Brings on a new board: dealt tiles spring up from the middle, and then the prologue plays.
    pub fn open(&mut self, scene: &Scene, prologue: Vec<Beat>) {
        let (grid, dealt) = (self.board.grid(), &scene.level.puzzle.dealt);
        if prologue.iter().any(|beat| beat.kind == BeatKind::Shuffle) {
            self.cues.push_back(Cue::Rest(BEFORE_SHUFFLE));
        } else if dealt.len() <= 1024 {
            for at in dealt.iter().map(|&at| grid.pos(at)) {
                let far = (spot(grid.topology, at) - extent(grid) * 0.5).length() / extent(grid).length();
                self.motion
                    .sprites
                    .insert((Layer::Main, at), Sprite { track: None, birth: Some((far * 0.5, Birth::Grow)) });
            }
        }
        self.queue_beats(prologue);
    }

    /// Queues what came of an order. An error is for the caller to show.
    pub fn accept(&mut self, rules: &Rules, Answer { order, result, status }: Answer, hurries: bool) {
        match (result, order.action()) {
            (Ok(mut beats), action) => {
                if matches!(action, Some(Action::Paint(_) | Action::AltPaint(_))) {
                    // The taps of one stroke are seen at once.
                    beats.dedup_by(|later, earlier| {
                        let are_moves = (earlier.kind, later.kind) == (BeatKind::Move, BeatKind::Move);
                        if are_moves {
                            earlier.events.append(&mut later.events);
                        }
                        are_moves
                    });
                }
                if order.rewinds() {
                    self.skip_cues(rules);
                    self.status.clone_from(&status);
                }
                self.cues.push_back(Cue::Begin { order, hurries, then: Box::new(status) });
                self.queue_beats(beats);
                self.cues.push_back(Cue::Done);
            }
            (Err(Rejection::Refused(why)), Some(action)) => {
                // A held key must not pile up bumps against a wall.
                let is_bump = matches!(action, Action::Go(_)) && !self.is_ready();
                self.cues.extend((!is_bump).then(|| Cue::Refused(action.clone(), why)));
            }
            (Err(_), _) => {
                self.release_line(0);
                self.put_down(None);
            }
        }
    }

    /// Brings the board up to date with no animation, and ends what is in motion.
    fn skip_cues(&mut self, rules: &Rules) {
        for cue in self.cues.drain(..) {
            if let Cue::Beats(beats) = cue {
                beats.iter().flat_map(|beat| &beat.events).for_each(|event| event.apply(&mut self.board, rules));
            }
        }
        self.effects.clear();
        (self.motion, self.free_at, self.is_finale) = (Motion::default(), 0.0, false);
    }

    /// Goes straight to the end of a finale, and tells whether one was being shown.
    pub fn skip_finale(&mut self, rules: &Rules) -> bool {
        let is_finale = self.is_finale;
        if is_finale {
            self.skip_cues(rules);
            self.cues.push_back(Cue::Done);
        }
        is_finale
    }

    fn queue_beats(&mut self, beats: Vec<Beat>) {
        for beat in beats {
            match self.cues.back_mut() {
                Some(Cue::Beats(fall)) if beat.kind == BeatKind::Step && fall[0].kind == BeatKind::Step => {
                    fall.push(beat)
                }
                _ => self.cues.push_back(Cue::Beats(vec![beat])),
            }
        }
    }

    /// While `paused`, a prologue does not begin.
    pub fn update(&mut self, scene: &Scene, seconds: f32, paused: bool) {
        let is_real_time = scene.level.puzzle.rules.real_time.is_some();
        let waiting = self.cues.iter().filter(|cue| matches!(cue, Cue::Begin { hurries: true, .. } | Cue::Refused(..)));
        let haste = if is_real_time { 1.0 } else { self.speed * (1.0 + 2.0 * waiting.take(8).count() as f32) };
        let haste = haste * if self.is_finale { FINALE_HASTE } else { 1.0 };
        let was_busy = self.free_at > self.motion.now;
        self.motion.now += seconds * haste;
        self.won_for = self.won_for.map(|so_far| (so_far + seconds * haste).min(REVEAL));
        self.motion.prune();
        self.effects.prune(self.motion.now);
        if !was_busy {
            // Starting the clock afresh keeps it precise however long the game goes on.
            if self.motion.is_still() && self.effects.is_still() {
                self.motion.now = 0.0;
            }
            self.free_at = self.motion.now;
        }
        while (is_real_time || self.free_at <= self.motion.now) && !self.is_held(paused) {
            let Some(cue) = self.cues.pop_front() else { break };
            let start = if is_real_time { self.motion.now } else { self.free_at };
            self.free_at = self.free_at.max(start + self.play(scene, cue, start));
        }
    }

    fn is_held(&self, paused: bool) -> bool {
        match self.cues.front() {
            Some(Cue::Beats(_)) if self.is_stepping => {
                !self.may_step && !self.order.as_ref().is_some_and(Order::rewinds)
            }
            Some(_) => paused && self.order.is_none(),
            None => false,
        }
    }

    /// Starts a cue, and tells how long the next must wait.
    fn play(&mut self, scene: &Scene, cue: Cue, start: f32) -> f32 {
        match cue {
            Cue::Begin { order, then, .. } => {
                (self.status.moves, self.status.next) = (then.moves, then.next);
                self.status.boosters.clone_from(&then.boosters);
                self.status.slots.clone_from(&then.slots);
                self.status.values.clone_from(&then.values);
                self.status.review.clone_from(&then.review);
                if let Some(action @ (Action::Drag(..) | Action::Drop(..))) = order.action() {
                    self.put_down(Some(action));
                }
                if order.rewinds() {
                    self.sounds.push(Sound::Undo);
                    self.won_for = None;
                }
                if scene.level.puzzle.rules.inputs.shifts.is_none() && matches!(order.action(), Some(Action::Shift(..)))
                {
                    self.release_line(0);
                }
                (self.order, self.destination) = (Some(order), *then);
                0.0
            }
            Cue::Beats(beats) => {
                self.may_step = false;
                if beats[0].kind == BeatKind::Step && scene.level.puzzle.rules.real_time.is_none() {
                    self.cues.push_front(Cue::Landing);
                }
                Shot::new(self, scene, start).play(&beats)
            }
            Cue::Refused(action, why) => self.refuse(&action, why, start),
            Cue::Rest(seconds) => seconds,
            Cue::Landing => {
                self.sounds.push(Sound::Land);
                0.0
            }
            Cue::Done => {
                self.is_finale = false;
                let has_ended = self.status.outcome != self.destination.outcome;
                self.status.clone_from(&self.destination);
                match self.status.outcome {
                    Outcome::Won if has_ended => self.celebrate(scene, start),
                    Outcome::Lost if has_ended => AFTER_THE_END,
                    _ => 0.0,
                }
            }
        }
    }

    fn celebrate(&mut self, scene: &Scene, start: f32) -> f32 {
        self.won_for = Some(0.0);
        if scene.art.picture.is_some() {
            return AFTER_THE_PICTURE;
        }
        let grid = self.board.grid();
        let middle = self.walker().unwrap_or(extent(grid) * 0.5);
        self.effects.add(effects::Kind::Ring(5.0), middle, theme::GOLD, start, 0.7);
        for (number, colour) in (0..).zip(theme::JEWELS) {
            let at = middle + Point::towards(number as f32 * 2.4) * (extent(grid).y * 0.3).min(2.5);
            self.effects.burst(at, colour, start + number as f32 * 0.05, 10);
        }
        AFTER_THE_END + 0.3
    }

    /// Shows an action being tried and coming to nothing.
    fn refuse(&mut self, action: &Action, why: Refusal, start: f32) -> f32 {
        let grid = self.board.grid();
        let towards = |from: Pos, to: Pos| (from, spot(grid.topology, to) - spot(grid.topology, from));
        let shaken = |&at: &Pos| (at, Point::new(1.0, 0.0));
        let nudges: Vec<(Pos, Point)> = match action {
            _ if why == Refusal::GameOver => Vec::new(),
            &Action::Swap(a, b) if why != Refusal::NotNeighbours => vec![towards(a, b), towards(b, a)],
            &Action::Go(dir) => Vec::from_iter(self.board.walker().map(|walker| (grid.pos(walker), Point::from(dir)))),
            Action::Tap(at) | Action::AltTap(at) => vec![shaken(at)],
            Action::Path(cells)
            | Action::Paint(cells)
            | Action::AltPaint(cells)
            | Action::Use(_, cells)
            | Action::Write(_, cells)
            | Action::Note(_, cells) => cells.iter().map(shaken).collect(),
            _ => Vec::new(),
        };
        self.release_line(0);
        self.put_down(None);
        let goes_all_the_way = matches!(action, Action::Swap(..)) && why != Refusal::Blocked;
        let (seconds, reach) = if goes_all_the_way { (0.34, 0.85) } else { (0.14, 0.12) };
        for (at, way) in nudges.into_iter().filter(|&(at, _)| self.board.at(at).piece.is(Traits::LOOSE)) {
            let home = spot(grid.topology, at);
            let track =
                Track { start, pace: Pace::Rebounding(seconds, reach), legs: vec![Leg::straight(0, home, home + way)] };
            self.motion.sprites.insert((Layer::Main, at), Sprite { track: Some(track), birth: None });
        }
        self.sounds.extend((why != Refusal::GameOver).then_some(Sound::Refuse));
        seconds
    }

    /// Draws a line so many cells along from where it is, until it is released.
    pub fn hold_line(&mut self, line: Line, by: f32) {
        self.motion.displacement = Some(Displacement { line, by, released: None });
    }

    /// Lets the held line settle, now that the board has moved it by so many cells.
    pub fn release_line(&mut self, moved: i32) {
        if let Some(held) = self.motion.displacement.as_mut().filter(|held| held.released.is_none()) {
            (held.by, held.released) = (held.by - moved as f32, Some(self.motion.now));
            self.free_at = self.free_at.max(self.motion.now + SETTLING);
        }
    }

    /// The beats that wait for [`Self::step`].
    pub fn upcoming(&self) -> Option<&[Beat]> {
        match self.cues.front() {
            Some(Cue::Beats(beats)) if self.is_held(false) && self.free_at <= self.motion.now => Some(beats),
            _ => None,
        }
    }

    pub fn step(&mut self) {
        self.may_step = !self.cues.is_empty();
    }

    /// Whether all that the game has told has begun to be shown.
    pub fn is_caught_up(&self) -> bool {
        self.cues.iter().all(|cue| matches!(cue, Cue::Done))
    }

    /// Whether all of it has been shown, although sparks may still be flying.
    pub fn is_ready(&self) -> bool {
        self.cues.is_empty() && self.free_at <= self.motion.now
    }

    /// Whether the next frame would look the same.
    pub fn is_still(&self, paused: bool) -> bool {
        (self.cues.is_empty() || self.is_held(paused))
            && self.free_at <= self.motion.now
            && self.motion.is_still()
            && self.effects.is_still()
    }

    /// Where the walker is drawn.
    pub fn walker(&self) -> Option<Point> {
        let grid = self.board.grid();
        self.board.walker().map(|at| self.motion.spot_of(grid.topology, grid.pos(at)))
    }

    /// How much of a solved picture is seen whole, from 0 to 1.
    pub fn revealed(&self) -> f32 {
        self.won_for.map_or(0.0, |seconds| seconds / REVEAL)
    }
}
