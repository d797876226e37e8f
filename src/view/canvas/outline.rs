//! One cell's part of a piece or a pipe, rasterised from its joins. The parts of neighbours meet with no seam.

use image::{Rgba, RgbaImage};

use super::cache::Key;
use super::{Canvas, Look};
use crate::grid::{Joins, Side};
use crate::view::{Point, Rect, Texture, ease};

/// All lengths are in cells.
const MARGIN: f32 = 0.035;
const CORNER: f32 = 0.17;
const LIP: f32 = 0.075;
const RIM: f32 = 0.022;
const BULB: f32 = 0.34;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stroke {
    /// It fills its cell.
    Slab,
    Pipe,
    /// A thick pipe with round ends.
    Snake,
}

/// A shaded white shape, to be tinted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Outline {
    pub stroke: Stroke,
    pub is_hexagon: bool,
    pub joins: Joins,
    /// The sides after which, clockwise, the corner is inside the piece.
    pub corners: Joins,
}

impl Outline {
    pub fn alone(stroke: Stroke) -> Self {
        let joins = if stroke == Stroke::Slab { Joins::NONE } else { Joins::NONE.with(0).with(1) };
        Self { stroke, is_hexagon: false, joins, corners: Joins::NONE }
    }

    fn sides(self) -> usize {
        if self.is_hexagon { 6 } else { 4 }
    }

    /// The middle of the neighbour on a side.
    fn neighbour(self, side: Side) -> Point {
        let first = if self.is_hexagon { 0.5 } else { 0.0 };
        Point::towards((first + side as f32) * std::f32::consts::TAU / self.sides() as f32)
    }

    /// Half the thickness, unless it fills a square.
    fn radius(self) -> f32 {
        match self.stroke {
            Stroke::Slab => 0.5 - 2.0 * MARGIN,
            Stroke::Pipe => 0.19,
            Stroke::Snake => 0.37,
        }
    }

    /// How far a point is outside it. It goes on into the joined neighbours, so that no edge is shaded there.
    fn distance(self, point: Point) -> f32 {
        let ends = || self.joins.iter().map(|side| self.neighbour(side));
        let corners = || self.corners.iter().map(|side| (self.neighbour(side), self.neighbour(side + 1)));
        if self.stroke == Stroke::Slab && !self.is_hexagon {
            let block = |to: Point| {
                let side = 1.0 - 2.0 * MARGIN;
                Rect::around(to * 0.5, side + to.x.abs(), side + to.y.abs()).distance_rounded(point, CORNER)
            };
            return ends().chain(corners().map(|(a, b)| a + b)).map(block).fold(block(Point::ZERO), f32::min);
        }
        let from_line = |from: Point, to: Point| {
            let along = (point - from).dot(to - from).clamp(0.0, 1.0);
            (point - from.lerp(to, along)).length()
        };
        let arms = ends().map(|end| from_line(Point::ZERO, end)).chain(corners().map(|(a, b)| from_line(a, b)));
        match Vec::from_iter(ends())[..] {
            [a, b] if !self.is_hexagon && a.dot(b).abs() < 0.5 => {
                // A quarter of a circle round the corner between the two, and then straight on.
                let from_corner = point - (a + b) * 0.5;
                let is_bend = from_corner.dot(a) <= 0.0 && from_corner.dot(b) <= 0.0;
                let straight = || from_line(a * 0.5, a * 1.5).min(from_line(b * 0.5, b * 1.5));
                (if is_bend { (from_corner.length() - 0.5).abs() } else { straight() }) - self.radius()
            }
            [] | [_] if self.stroke == Stroke::Pipe => {
                arms.fold(point.length() - BULB + self.radius(), f32::min) - self.radius()
            }
            _ => arms.fold(point.length(), f32::min) - self.radius(),
        }
    }

    /// From 0 to 1, at a point that is `depth` inside.
    fn light(self, point: Point, depth: f32, pixel: f32) -> f32 {
        let inside =
            |down: f32, by: f32| (0.5 - (self.distance(point + Point::new(0.0, down)) + by) / pixel).clamp(0.0, 1.0);
        let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let face = match self.stroke {
            Stroke::Slab => mix(0.66, mix(1.0, 0.92, inside(-0.035, RIM)), inside(LIP, RIM)),
            Stroke::Pipe | Stroke::Snake => mix(0.66, 1.0, ease::out(depth / self.radius().min(0.24))),
        };
        mix(0.42, face, inside(0.0, RIM.max(pixel)))
    }

    fn rasterise(self, width: u32, height: u32) -> Texture {
        let (half, pixel) = (Point::new(width as f32, height as f32) * 0.5, 1.0 / height as f32);
        Texture::new(RgbaImage::from_fn(width, height, |x, y| {
            let point = (Point::new(x as f32 + 0.5, y as f32 + 0.5) - half) * pixel;
            // The boxes of hexagons overlap.
            let is_own = !self.is_hexagon || (0..6).all(|side| point.dot(self.neighbour(side)) <= 0.5 + 1.5 * pixel);
            let distance = self.distance(point);
            let cover = if is_own { (0.5 - distance / pixel).clamp(0.0, 1.0) } else { 0.0 };
            let grey = if cover > 0.0 { cover * self.light(point, -distance, pixel) } else { 0.0 };
            Rgba([grey, grey, grey, cover].map(|part| (part * 255.0).round() as u8))
        }))
    }
}

impl Canvas {
    /// `cell` is the box round the cell.
    pub fn outlined(&mut self, outline: Outline, cell: Rect, look: Look) {
        self.stamp(
            cell,
            look,
            |width, height| Key::Outline(outline, width, height),
            |width, height| outline.rasterise(width, height),
        );
    }
}
