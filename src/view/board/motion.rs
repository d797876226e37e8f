//! Tiles on the move. The board is always up to date; this says where its tiles are drawn meanwhile.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI};

use crate::engine::Line;
use crate::grid::{Board, Layer, Pos, Topology};
use crate::view::board::camera::{line_direction, spot};
use crate::view::board::gesture::Held;
use crate::view::board::scene::Figure;
use crate::view::{Point, ease};

/// In seconds.
pub(super) const BIRTH: f32 = 0.26;
pub(super) const VANISHING: f32 = 0.22;
pub(super) const SETTLING: f32 = 0.16;
pub(super) const PASSAGE: f32 = 0.35;
const BOUNCE: f32 = 0.2;

/// A fall starts at this many cells a second, gains so many every second, and gets no faster than this.
const FIRST_SPEED: f32 = 2.5;
const GRAVITY: f32 = 50.0;
const TOP_SPEED: f32 = 20.0;

/// How a tile is drawn at one moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub at: Point,
    pub scale: Point,
    pub opacity: f32,
    pub flash: f32,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// Only what is within this cell shows.
    pub clip: Option<Pos>,
}

impl Pose {
    pub fn at(at: Point) -> Self {
        Self { at, scale: Point::new(1.0, 1.0), opacity: 1.0, flash: 0.0, rotation: 0.0, clip: None }
    }

    fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }
}

/// A straight stretch of a track. Two that share a step are the two sides of a portal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub step: u32,
    pub from: Point,
    pub to: Point,
    pub clip: Option<Pos>,
}

impl Leg {
    pub fn straight(step: u32, from: Point, to: Point) -> Self {
        Self { step, from, to, clip: None }
    }

    /// Slides into a cell from behind its edge.
    pub fn entering(step: u32, topology: Topology, cell: Pos, way: Point) -> Self {
        let to = spot(topology, cell);
        Self { step, from: to - way, to, clip: Some(cell) }
    }

    /// Slides out of one cell and into another that is far away.
    pub fn through(step: u32, topology: Topology, (from, out): (Pos, Point), (to, into): (Pos, Point)) -> [Self; 2] {
        let start = spot(topology, from);
        [Self { step, from: start, to: start + out, clip: Some(from) }, Self::entering(step, topology, to, into)]
    }

    fn pose(&self, along: f32) -> Pose {
        Pose { clip: self.clip, ..Pose::at(self.from.lerp(self.to, along)) }
    }
}

/// How time becomes progress along a track. All but a fall take so many seconds for a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pace {
    Falling,
    Steady(f32),
    Eased(f32),
    /// Along a curve.
    Swirling(f32),
    /// Goes so far, and comes back.
    Rebounding(f32, f32),
    /// Through this angle, about where its leg begins.
    Turning(f32, f32),
}

impl Pace {
    /// The seconds that it takes to make so many steps.
    pub fn time_for(self, steps: u32) -> f32 {
        let steps = steps as f32;
        match self {
            Self::Falling => {
                let speeding = steps.min((TOP_SPEED.powi(2) - FIRST_SPEED.powi(2)) / (2.0 * GRAVITY));
                let speed = (FIRST_SPEED.powi(2) + 2.0 * GRAVITY * speeding).sqrt();
                (speed - FIRST_SPEED) / GRAVITY + (steps - speeding) / TOP_SPEED
            }
            Self::Steady(step)
            | Self::Eased(step)
            | Self::Swirling(step)
            | Self::Rebounding(step, _)
            | Self::Turning(step, _) => step * steps,
        }
    }

    fn steps_after(self, seconds: f32) -> f32 {
        match self {
            Self::Falling => {
                let speeding = seconds.min((TOP_SPEED - FIRST_SPEED) / GRAVITY);
                (FIRST_SPEED + GRAVITY * speeding / 2.0) * speeding + (seconds - speeding) * TOP_SPEED
            }
            Self::Steady(step) => seconds / step,
            Self::Eased(step) | Self::Swirling(step) | Self::Turning(step, _) => ease::in_out(seconds / step),
            Self::Rebounding(step, reach) => reach * ease::in_out(1.0 - (2.0 * seconds / step - 1.0).abs()),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Track {
    pub start: f32,
    pub pace: Pace,
    /// In order of their steps.
    pub legs: Vec<Leg>,
}

impl Track {
    fn arrival(&self) -> f32 {
        self.start + self.pace.time_for(self.legs.last().map_or(0, |leg| leg.step + 1))
    }

    fn end(&self) -> f32 {
        self.arrival() + if self.pace == Pace::Falling { BOUNCE } else { 0.0 }
    }

    fn poses(&self, now: f32, mut draw: impl FnMut(Pose)) {
        let steps = self.pace.steps_after((now - self.start).max(0.0));
        let begun = self.legs.partition_point(|leg| leg.step as f32 <= steps);
        let Some(latest) = self.legs.get(begun.saturating_sub(1)) else { return };
        let along = (steps - latest.step as f32).max(0.0);
        if along >= 1.0 {
            let landed = if self.pace == Pace::Falling { ease::progress(now, self.arrival(), BOUNCE) } else { 0.0 };
            let (way, bounce) = (latest.to - latest.from, (landed * PI).sin() * (1.0 - landed));
            let squash = 0.14 * bounce * if way.y == 0.0 { -1.0 } else { 1.0 };
            let scale = Point::new(1.0 + squash, 1.0 - squash);
            return draw(Pose { scale, ..Pose::at(latest.to + way * (0.1 * bounce)) });
        }
        if let Pace::Turning(_, angle) = self.pace {
            let rotation = angle * (along - 1.0);
            return draw(Pose { rotation, ..Pose::at(latest.from + (latest.to - latest.from).rotated(rotation)) });
        }
        if let Pace::Swirling(_) = self.pace {
            let (pose, bulge) = (latest.pose(along), (along * PI).sin());
            let aside = (latest.to - latest.from).rotated(FRAC_PI_2) * (0.2 * bulge);
            return draw(Pose { at: pose.at + aside, ..pose.scaled(1.0 - 0.2 * bulge) });
        }
        self.legs.iter().filter(|leg| leg.step == latest.step).for_each(|leg| draw(leg.pose(along)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Birth {
    /// From nothing.
    Grow,
    /// In place of another tile.
    Pulse,
}

/// What one tile is doing, other than resting in its cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sprite {
    pub(super) track: Option<Track>,
    /// It is not seen before this time.
    pub(super) birth: Option<(f32, Birth)>,
}

impl Sprite {
    /// Usually one pose; none before its birth, and two in a portal.
    pub fn poses(&self, home: Point, now: f32, mut draw: impl FnMut(Pose)) {
        let (scale, flash) = match self.birth.map(|(time, birth)| ((now - time) / BIRTH, birth)) {
            Some((age, _)) if age < 0.0 => return,
            Some((age, Birth::Grow)) if age < 1.0 => (ease::overshoot(age), 0.0),
            Some((age, Birth::Pulse)) if age < 1.0 => (1.0 + 0.3 * (age * PI).sin() * (1.0 - age), 0.35 * (1.0 - age)),
            _ => (1.0, 0.0),
        };
        let mut draw = |pose: Pose| draw(Pose { flash, ..pose.scaled(scale) });
        match &self.track {
            Some(track) => track.poses(now, draw),
            None => draw(Pose::at(home)),
        }
    }

    fn end(&self) -> f32 {
        self.track.as_ref().map_or(0.0, Track::end).max(self.birth.map_or(0.0, |(time, _)| time + BIRTH))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Exit {
    /// Another tile takes its place.
    Cut,
    Burst,
    Fade,
    /// It is drawn into a special that is born at this spot.
    Gather(Point),
}

/// A tile that has left the board, but not yet the screen.
#[derive(Clone, Debug)]
pub(crate) struct Ghost {
    pub(super) figure: Figure,
    pub(super) home: Point,
    pub(super) sprite: Sprite,
    pub(super) leaves: f32,
    pub(super) exit: Exit,
}

impl Ghost {
    pub fn poses(&self, now: f32, mut draw: impl FnMut(Pose)) {
        let gone = ease::progress(now, self.leaves, VANISHING);
        self.sprite.poses(self.home, now, |pose| match self.exit {
            _ if now < self.leaves => draw(pose),
            Exit::Cut => {}
            Exit::Fade => draw(Pose { opacity: 1.0 - gone, ..pose }),
            Exit::Burst => {
                let size = (1.0 + 0.25 * ease::out(gone * 3.0)) * (1.0 - ease::in_out((gone - 0.3) / 0.7));
                draw(Pose { flash: (gone * 2.0).min(0.55), ..pose.scaled(size) });
            }
            Exit::Gather(to) => {
                draw(Pose { at: pose.at.lerp(to, gone * gone), flash: 0.5 * gone, ..pose.scaled(1.0 - 0.4 * gone) });
            }
        });
    }

    fn end(&self) -> f32 {
        self.leaves + if matches!(self.exit, Exit::Cut) { 0.0 } else { VANISHING }
    }
}

/// A row or column that is drawn so many cells along from where it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Displacement {
    pub line: Line,
    pub by: f32,
    /// When it was let go, to settle into place.
    pub released: Option<f32>,
}

/// A displaced line at one moment.
pub(crate) struct Shifting {
    line: Line,
    by: f32,
    cells: Vec<Pos>,
    topology: Topology,
}

impl Shifting {
    pub fn has(&self, at: Pos) -> bool {
        self.line.has(at)
    }

    /// Each cell of the line, with a pose for its tile.
    pub fn poses(&self, mut draw: impl FnMut(Pos, Pose)) {
        let onward = line_direction(self.line);
        let (whole, along) = (self.by.floor() as i64, self.by - self.by.floor());
        for (place, &own) in (0..).zip(&self.cells) {
            let [from, to] =
                [0, 1].map(|on| self.cells[(place + whole + on).rem_euclid(self.cells.len() as i64) as usize]);
            if (to.x - from.x) + (to.y - from.y) == 1 {
                draw(own, Pose::at(spot(self.topology, from).lerp(spot(self.topology, to), along)));
            } else {
                Leg::through(0, self.topology, (from, onward), (to, onward))
                    .iter()
                    .for_each(|leg| draw(own, leg.pose(along)));
            }
        }
    }
}

/// A tile or a piece that the player holds, away from its place.
#[derive(Clone, Debug)]
pub(super) struct Lifted {
    pub held: Held,
    /// It has been played, and stays where it was let go until the game has answered.
    pub is_released: bool,
}

/// One board making way for the next, from this time on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Passage {
    Leaving(f32),
    Arriving(f32),
}

/// Everything on a board that is not at rest.
#[derive(Default)]
pub(crate) struct Motion {
    pub now: f32,
    /// By the layer and cell at which the board has the tile.
    pub sprites: BTreeMap<(Layer, Pos), Sprite>,
    pub ghosts: Vec<Ghost>,
    pub(super) displacement: Option<Displacement>,
    pub(super) lifted: Option<Lifted>,
    pub(super) passage: Option<Passage>,
}

impl Motion {
    /// How far the whole board is from its place: -1 when it has left, and 1 before it arrives.
    pub fn aside(&self) -> f32 {
        match self.passage {
            None => 0.0,
            Some(Passage::Leaving(start)) => -ease::progress(self.now, start, PASSAGE).powi(2),
            Some(Passage::Arriving(start)) => 1.0 - ease::out(ease::progress(self.now, start, PASSAGE)),
        }
    }

    pub fn is_lifted(&self, at: Pos) -> bool {
        self.lifted.as_ref().is_some_and(|lifted| lifted.held.cells.contains(&at))
    }

    pub fn shifting(&self, board: &Board) -> Option<Shifting> {
        let (Displacement { line, by, released }, grid) = (self.displacement?, board.grid());
        let left = released.map_or(1.0, |time| 1.0 - ease::out((self.now - time) / SETTLING));
        Some(Shifting { line, by: by * left, cells: line.cells(board), topology: grid.topology })
    }

    /// Where the main tile of a cell is drawn.
    pub fn spot_of(&self, topology: Topology, at: Pos) -> Point {
        let mut drawn = spot(topology, at);
        if let Some(track) = self.sprites.get(&(Layer::Main, at)).and_then(|sprite| sprite.track.as_ref()) {
            track.poses(self.now, |pose| drawn = pose.at);
        }
        drawn
    }

    /// Forgets whatever has come to its end.
    pub(super) fn prune(&mut self) {
        let now = self.now;
        self.sprites.retain(|_, sprite| sprite.end() > now);
        self.ghosts.retain(|ghost| ghost.end() > now);
        self.passage.take_if(|passage| matches!(*passage, Passage::Arriving(start) if start + PASSAGE <= now));
        self.displacement.take_if(|held| held.released.is_some_and(|time| time + SETTLING <= now));
    }

    pub(super) fn is_still(&self) -> bool {
        self.passage.is_none()
            && self.sprites.is_empty()
            && self.ghosts.is_empty()
            && self.displacement.is_none_or(|held| held.released.is_none())
    }
}
