//! Points and rectangles in physical pixels, with y growing downwards.

use std::ops::{Add, Mul, Sub};

use crate::grid::Dir;

/// A position, or the difference of two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The point one pixel from the origin, `angle` radians clockwise from the right.
    pub fn towards(angle: f32) -> Self {
        Self::new(angle.cos(), angle.sin())
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    pub fn lerp(self, to: Self, t: f32) -> Self {
        self + (to - self) * t
    }

    /// Turned clockwise about the origin.
    pub fn rotated(self, angle: f32) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl From<Dir> for Point {
    /// A step of one.
    fn from(dir: Dir) -> Self {
        let (x, y) = dir.delta();
        Self::new(x as f32, y as f32)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle. It contains its left and top edges, but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn around(centre: Point, w: f32, h: f32) -> Self {
        Self::new(centre.x - w / 2.0, centre.y - h / 2.0, w, h)
    }

    pub fn from_edges(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self::new(left, top, (right - left).max(0.0), (bottom - top).max(0.0))
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub fn is_empty(self) -> bool {
        !(self.w > 0.0 && self.h > 0.0)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// The part that both cover, which may be empty.
    pub fn intersection(self, other: Self) -> Self {
        Self::from_edges(
            self.x.max(other.x),
            self.y.max(other.y),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        )
    }

    /// The least rectangle round both.
    pub fn union(self, other: Self) -> Self {
        Self::from_edges(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    pub fn moved(self, by: Point) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.w, self.h)
    }

    /// Smaller by `margin` on every side; a negative margin makes it larger.
    pub fn inset(self, margin: f32) -> Self {
        self.inset_by(margin, margin)
    }

    pub fn inset_by(self, sides: f32, ends: f32) -> Self {
        let (w, h) = (self.w - 2.0 * sides, self.h - 2.0 * ends);
        Self::around(self.centre(), w.max(0.0), h.max(0.0))
    }

    /// With each edge on the nearest whole pixel, so that rectangles that touched still touch.
    pub fn snapped(self) -> Self {
        let (right, bottom) = (self.right().round(), self.bottom().round());
        Self::from_edges(self.x.round(), self.y.round(), right, bottom)
    }

    /// The largest centred rectangle inside this one whose width is `aspect` times its height.
    pub fn fit(self, aspect: f32) -> Self {
        let w = self.w.min(self.h * aspect);
        Self::around(self.centre(), w, w / aspect)
    }

    /// How far `point` is outside this rectangle with its corners rounded; negative inside.
    pub fn distance_rounded(self, point: Point, radius: f32) -> f32 {
        let offset = point - self.centre();
        let x = offset.x.abs() - self.w / 2.0 + radius;
        let y = offset.y.abs() - self.h / 2.0 + radius;
        Point::new(x.max(0.0), y.max(0.0)).length() + x.max(y).min(0.0) - radius
    }

    /// Removes a strip from the top and returns it.
    pub fn cut_top(&mut self, height: f32) -> Self {
        let h = height.min(self.h);
        let strip = Self { h, ..*self };
        self.y += h;
        self.h -= h;
        strip
    }

    pub fn cut_bottom(&mut self, height: f32) -> Self {
        let h = height.min(self.h);
        self.h -= h;
        Self::new(self.x, self.bottom(), self.w, h)
    }

    pub fn cut_left(&mut self, width: f32) -> Self {
        let w = width.min(self.w);
        let strip = Self { w, ..*self };
        self.x += w;
        self.w -= w;
        strip
    }

    pub fn cut_right(&mut self, width: f32) -> Self {
        let w = width.min(self.w);
        self.w -= w;
        Self::new(self.right(), self.y, w, self.h)
    }

    /// `count` equal columns with `gap` between them.
    pub fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Self> {
        let pitch = (self.w + gap) / count as f32;
        (0..count).map(move |i| Self::new(self.x + i as f32 * pitch, self.y, pitch - gap, self.h))
    }
}
