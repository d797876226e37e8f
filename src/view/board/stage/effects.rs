//! Light and noise that come and go: sparks, beams, rings and floating points.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::engine::Stream;
use crate::grid::Tile;
use crate::view::board::Camera;
use crate::view::board::scene::Art;
use crate::view::{Canvas, Colour, Look, Point, Rect, Shape, TextStyle, ease, theme};

/// Beyond this many effects there are no more sparks, which bounds the cost of a frame.
const CROWD: usize = 500;

pub(super) enum Kind {
    /// Thrown at this many cells a second.
    Spark {
        velocity: Point,
        shape: Shape,
        size: f32,
    },
    /// Of this radius in cells, as is a ring.
    Flash(f32),
    Ring(f32),
    /// Runs to this spot, and fades.
    Beam(Point),
    /// A thin beam that wavers.
    Ray(Point),
    Flight(Tile, Point),
    /// A tile on its way to the counter of the goal of this number.
    GoalFlight(Tile, usize),
    /// With its height, as a share of a cell.
    Text(String, f32),
}

pub(super) struct Effect {
    pub kind: Kind,
    pub at: Point,
    pub colour: Colour,
    pub start: f32,
    pub life: f32,
}

pub(crate) struct Effects {
    all: Vec<Effect>,
    random: Stream,
    /// When the board was last jolted, and by how much of a cell.
    jolt: Option<(f32, f32)>,
    /// Only what tells the player something is shown.
    pub reduced: bool,
}

impl Effects {
    const JOLT: f32 = 0.3;

    pub(super) fn new() -> Self {
        Self { all: Vec::new(), random: Stream::new(0, 0), jolt: None, reduced: false }
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.jolt = None;
    }

    pub(super) fn add(&mut self, kind: Kind, at: Point, colour: Colour, start: f32, life: f32) {
        let tells = matches!(kind, Kind::Text(..) | Kind::Flight(..) | Kind::Beam(_) | Kind::Ray(_));
        if self.all.len() < if tells { 2 * CROWD } else { CROWD } && (tells || !self.reduced) {
            self.all.push(Effect { kind, at, colour, start, life });
        }
    }

    /// A flash and a handful of sparks.
    pub(super) fn burst(&mut self, at: Point, colour: Colour, start: f32, sparks: usize) {
        self.add(Kind::Flash(0.85), at, colour.faded(0.5), start, 0.32);
        for spark in 0..sparks {
            let [turn, speed, size, life] = [(); 4].map(|()| self.random.below(1000) as f32 / 1000.0);
            let velocity = Point::towards((spark as f32 + turn) / sparks as f32 * TAU) * (2.2 + 3.2 * speed);
            let (shape, colour) =
                if spark % 3 == 0 { (Shape::Spark, colour.lighter(0.7)) } else { (Shape::Chip, colour) };
            let size = (0.3 + 0.25 * size) * if shape == Shape::Spark { 2.2 } else { 0.8 };
            self.add(Kind::Spark { velocity, shape, size }, at, colour, start + 0.06, 0.4 + 0.3 * life);
        }
    }

    pub(super) fn jolt(&mut self, start: f32, strength: f32) {
        self.jolt = (!self.reduced).then_some((start, strength));
    }

    /// How far the board is shaken from its place, in cells.
    pub fn shake(&self, now: f32) -> Point {
        self.jolt.filter(|&(start, _)| now >= start).map_or(Point::ZERO, |(start, strength)| {
            let age = ease::progress(now, start, Self::JOLT);
            Point::new((age * 31.0).sin(), (age * 23.0).cos()) * (strength * (1.0 - age).powi(2))
        })
    }

    pub(super) fn prune(&mut self, now: f32) {
        self.all.retain(|effect| effect.start + effect.life > now);
        self.jolt.take_if(|(start, _)| *start + Self::JOLT <= now);
    }

    pub(super) fn is_still(&self) -> bool {
        self.all.is_empty() && self.jolt.is_none()
    }

    fn current(&self, now: f32) -> impl Iterator<Item = (&Effect, f32)> {
        self.all
            .iter()
            .filter(move |effect| effect.start <= now)
            .map(move |effect| (effect, (now - effect.start) / effect.life))
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, art: &Art, now: f32) {
        for is_text in [false, true] {
            let layer = self.current(now).filter(|(effect, _)| matches!(effect.kind, Kind::Text(..)) == is_text);
            layer.for_each(|(effect, age)| effect.draw(canvas, camera, art, age));
        }
    }

    /// These leave the board for `counters`, which are by the number of the goal.
    pub fn draw_goal_flights(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        art: &Art,
        counters: &[Option<Rect>],
        now: f32,
    ) {
        for (effect, age) in self.current(now) {
            if let Kind::GoalFlight(tile, goal) = effect.kind
                && let Some(Some(counter)) = counters.get(goal)
            {
                let (from, along) = (camera.tile_rect(effect.at), ease::in_out(age));
                let centre = arc(from.centre(), counter.centre(), along);
                let size = 0.85 + (counter.w / from.w - 0.85) * along;
                art.draw(canvas, tile, Rect::around(centre, from.w, from.h), Look::PLAIN.scaled(size));
            }
        }
    }
}

/// A point on a curve that bows to one side.
fn arc(from: Point, to: Point, along: f32) -> Point {
    from.lerp(to, along) + (to - from).rotated(-FRAC_PI_2) * (0.22 * (along * PI).sin())
}

impl Effect {
    /// `age` runs from 0 to 1.
    fn draw(&self, canvas: &mut Canvas, camera: &Camera, art: &Art, age: f32) {
        let (centre, cell, left) = (camera.pixel(self.at), camera.cell(), 1.0 - age);
        let square = |centre: Point, cells: f32| Rect::around(centre, (cells * cell).round(), (cells * cell).round());
        // Light that is added to a pale floor is lost on it.
        let additive = !canvas.colours.ground().is_light();
        let light = |colour: Colour, strength: f32| Look { additive, ..Look::tinted(colour).faded(strength) };
        match &self.kind {
            &Kind::Spark { velocity, shape, size } => {
                let seconds = age * self.life;
                let flown = velocity * (seconds * (1.0 - 0.45 * age)) + Point::new(0.0, 4.5 * seconds * seconds);
                let look = Look::tinted(self.colour).scaled(size * (1.0 - age * age)).rotated(velocity.x * age * 2.0);
                canvas.shape(shape, square(camera.pixel(self.at + flown), 0.45), look);
            }
            Kind::Flash(radius) => {
                let look = light(self.colour, left).scaled(0.6 + 0.4 * ease::out(age));
                canvas.shape(Shape::Glow, square(centre, 2.0 * radius), look);
            }
            Kind::Ring(radius) => {
                let look = light(self.colour.lighter(0.4), left).scaled(radius * ease::out(age) / 1.5);
                canvas.shape(Shape::Ring((cell * 0.14) as u16 + 1), square(centre, 3.0), look);
            }
            &Kind::Beam(to) => {
                let (tip, strength) = (centre.lerp(camera.pixel(to), (age * 2.2).min(1.0)), (left * 2.0).min(1.0));
                canvas.line(centre, tip, cell * 0.62, light(self.colour, 0.2 * strength));
                canvas.line(centre, tip, cell * 0.32, light(self.colour, 0.55 * strength));
                canvas.line(centre, tip, cell * 0.09, light(Colour::WHITE, strength));
                canvas.shape(Shape::Glow, square(tip, 1.4), light(self.colour.lighter(0.3), strength));
            }
            &Kind::Ray(to) => {
                let (tip, strength) = (centre.lerp(camera.pixel(to), (age * 3.0).min(1.0)), (left * 3.0).min(1.0));
                let waver = (tip - centre).rotated(FRAC_PI_2) * (0.05 * (age * 24.0 + to.x * 5.0 + to.y).sin());
                let joints = [centre, centre.lerp(tip, 0.35) + waver, centre.lerp(tip, 0.7) - waver, tip];
                for pair in joints.windows(2) {
                    canvas.line(pair[0], pair[1], cell * 0.13, light(self.colour, 0.55 * strength));
                    canvas.line(pair[0], pair[1], cell * 0.04, light(Colour::WHITE, strength));
                }
                canvas.shape(Shape::Glow, square(tip, 1.5), light(self.colour, strength));
            }
            &Kind::Flight(tile, to) => {
                let place = |age: f32| arc(self.at, to, ease::in_out(age));
                for behind in [0.18, 0.12, 0.06] {
                    let trail = camera.pixel(place(age - behind));
                    canvas.shape(Shape::Glow, square(trail, 1.1 - 3.0 * behind), light(self.colour, 0.7));
                }
                let mut look = Look::PLAIN.scaled(1.0 + 0.35 * (age * PI).sin()).rotated(0.25 * (age * 14.0).sin());
                look.flip.horizontal = to.x < self.at.x;
                art.draw(canvas, tile, camera.tile_rect(place(age)), look);
            }
            Kind::Text(text, height) => {
                let (unit, view) = (canvas.unit(), camera.viewport);
                let size = (cell * height).clamp(30.0 * height * unit, 64.0 * height * unit.max(1.0));
                let style = TextStyle::bold(size).centred().colour(self.colour);
                let width = canvas.text_width(text, style) + size;
                let x = centre.x.min(view.right() - width / 2.0).max(view.x + width / 2.0);
                let risen = Point::new(x, centre.y - cell * 0.2 - size * 1.3 * ease::out(age));
                canvas.zoomed(risen, ease::overshoot(age * 5.0), |canvas| {
                    canvas.faded(left * 4.0, |canvas| {
                        let (rect, edge) = (Rect::around(risen, width, size * 2.0), (size * 0.07).round().max(1.0));
                        for by in (0_u8..8).map(|eighth| Point::towards(f32::from(eighth) * TAU / 8.0) * edge) {
                            canvas.label(text, rect.moved(by), style.colour(theme::BACKDROP));
                        }
                        canvas.label(text, rect, style);
                    });
                });
            }
            Kind::GoalFlight(..) => {}
        }
    }
}
