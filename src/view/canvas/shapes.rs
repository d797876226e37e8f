//! Plain shapes, rasterised from their distance functions.

use image::RgbaImage;

use super::cache::Key;
use super::{Canvas, Look, Place};
use crate::view::{Colour, Paint, Point, Rect, Texture, ease};

/// A white shape that fills its rectangle, to be tinted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Disc,
    /// The edge of a disc, this many pixels thick.
    Ring(u16),
    /// Pointed at the top. A quarter turn or a diagonal flip gives a flat top.
    Hexagon,
    /// The edge of a hexagon, this many pixels thick.
    HexagonRing(u16),
    /// A square with soft corners that, unlike [`Canvas::rounded`], can be turned.
    Chip,
    /// A soft light, brightest in the middle.
    Glow,
    /// A four-pointed twinkle.
    Spark,
}

impl Shape {
    /// How opaque the shape is at `point`, measured from the centre of a box of `2 * half`.
    fn cover(self, point: Point, half: Point) -> f32 {
        let relative = Point::new((point.x / half.x).abs(), (point.y / half.y).abs());
        let radius = half.x.min(half.y);
        let disc = || (relative.length() - 1.0) * radius;
        let hexagon = || {
            let slope = Point::new(half.y / 2.0, half.x);
            let slant = slope.x * point.x.abs() + slope.y * (point.y.abs() - half.y);
            (point.x.abs() - half.x).max(slant / slope.length())
        };
        match self {
            Self::Disc => inside(disc()),
            Self::Ring(width) => edge(disc(), width.into()),
            Self::Hexagon => inside(hexagon()),
            Self::HexagonRing(width) => edge(hexagon(), width.into()),
            Self::Chip => {
                let chip = Rect::around(Point::ZERO, half.x * 2.0, half.y * 2.0).inset(1.0);
                inside(chip.distance_rounded(point, radius * 0.4))
            }
            Self::Glow => ease::in_out(1.0 - relative.length()).powf(1.5),
            Self::Spark => (1.0 - relative.x.sqrt() - relative.y.sqrt()) * radius * 0.5 + 0.2,
        }
    }
}

/// How much of a pixel is covered, given how far its centre is outside the shape.
fn inside(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

fn edge(distance: f32, width: f32) -> f32 {
    inside(distance) - inside(distance + width)
}

/// A rounded square whose middle row and column stretch to make a rectangle of any size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Slab {
    radius: u16,
    finish: Finish,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Finish {
    Filled,
    Outlined(u16),
    Blurred(u16),
}

impl Slab {
    /// How far the texture reaches outside the rectangle.
    fn margin(self) -> f32 {
        match self.finish {
            Finish::Filled | Finish::Outlined(_) => 1.0,
            Finish::Blurred(blur) => blur.into(),
        }
    }

    /// The side of a corner piece.
    fn corner(self) -> f32 {
        let depth = match self.finish {
            Finish::Filled => 0,
            Finish::Outlined(depth) | Finish::Blurred(depth) => depth,
        };
        self.margin() + f32::from(self.radius.max(depth))
    }

    /// The middle is three pixels wide, so that stretching its centre one blends in nothing else.
    fn rasterise(self) -> Texture {
        let side = 2.0 * self.corner() + 3.0;
        let body = Rect::new(0.0, 0.0, side, side).inset(self.margin());
        Texture::mask(side as u32, side as u32, |point| {
            let distance = body.distance_rounded(point, self.radius.into());
            match self.finish {
                Finish::Filled => inside(distance),
                Finish::Outlined(width) => edge(distance, width.into()),
                Finish::Blurred(blur) => ease::in_out(0.5 - distance / (2.0 * f32::from(blur))),
            }
        })
    }

    /// Cuts a `length` into three pieces, each a start and a length in the texture and on screen.
    fn slices(self, length: f32) -> [([f32; 2], [f32; 2]); 3] {
        let corner = self.corner().min((length / 2.0).floor());
        let side = 2.0 * self.corner() + 3.0;
        [
            ([0.0, corner], [0.0, corner]),
            ([(corner + 1.0).min(self.corner() + 1.0), 1.0], [corner, length - 2.0 * corner]),
            ([side - corner, corner], [length - corner, corner]),
        ]
    }
}

impl Canvas {
    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint>) {
        let solid = self.cache.get(Key::Solid, || Texture::mask(1, 1, |_| 1.0));
        self.push(&solid, solid.bounds(), rect.snapped().into(), Look::tinted(paint));
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        self.slab(rect, radius, Finish::Filled, paint.into());
    }

    /// A line `width` pixels thick, just inside the edge of a rounded rectangle.
    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, paint: impl Into<Paint>) {
        self.slab(rect, radius, Finish::Outlined(whole(width)), paint.into());
    }

    /// A rounded rectangle that fades away over `blur` pixels either side of its edge.
    pub fn shadow(&mut self, rect: Rect, radius: f32, blur: f32, colour: Colour) {
        let blur = whole(blur.min(rect.w.min(rect.h) / 2.0));
        self.slab(rect, radius, Finish::Blurred(blur), colour.into());
    }

    pub fn shape(&mut self, shape: Shape, rect: Rect, look: impl Into<Look>) {
        // A glow has no edge to keep crisp, so one small texture serves every size.
        if shape == Shape::Glow {
            let look = look.into();
            let glow = self.cache.get(Key::Shape(shape, 0, 0), || rasterise(shape, 128, 128));
            return self.push(&glow, glow.bounds(), look.place(rect), look);
        }
        let key = |width, height| Key::Shape(shape, width, height);
        self.stamp(rect, look.into(), key, |width, height| rasterise(shape, width, height));
    }

    /// A straight line with round ends.
    pub fn line(&mut self, from: Point, to: Point, width: f32, look: impl Into<Look>) {
        let look = look.into();
        // The nib has a clear border, which gives a slanting line its soft edge.
        let diameter = whole(width);
        let side = f32::from(diameter) + 2.0;
        let texture = self.cache.get(Key::Nib(diameter), || {
            let centre = Point::new(side, side) * 0.5;
            Texture::mask(side as u32, side as u32, |point| inside((point - centre).length() + 1.0 - centre.x))
        });
        let reach = width / 2.0 * side / (side - 2.0);
        let along = Point::towards((to.y - from.y).atan2(to.x - from.x)) * reach;
        let aside = Point::new(-along.y, along.x);
        let pieces = [
            (0.0, side / 2.0, from - along, along),
            (side / 2.0, 0.0, from, to - from),
            (side / 2.0, side / 2.0, to, along),
        ];
        for (left, source_width, start, across) in pieces {
            let place = Place { origin: start - aside, across, down: aside * 2.0 };
            self.push(&texture, Rect::new(left, 0.0, source_width, side), place, look);
        }
    }

    /// Whether the skin has a picture behind everything, over which small text is hard to read.
    pub fn has_backdrop(&self) -> bool {
        self.skin.theme.backdrop.is_some()
    }

    /// Covers the frame with a sky that is lit from above by `accent`, and that with the skin's picture.
    pub fn backdrop(&mut self, accent: Colour) {
        const SIDE: u32 = 96;
        /// A smooth picture is stretched from this, since a phone's own size takes too long to rasterise.
        const LONGEST_SIDE: f32 = 1400.0;
        let (colours, frame) = (self.colours, self.bounds());
        let sky =
            self.cache.get(Key::Backdrop([colours.backdrop, colours.accent, accent].map(Colour::to_bytes)), || {
                Texture::new(RgbaImage::from_fn(SIDE, SIDE, |x, y| {
                    let point = Point::new(x as f32, y as f32) * (1.0 / SIDE as f32);
                    let light = |x, y, reach: f32| ease::in_out(1.0 - (point - Point::new(x, y)).length() / reach);
                    let colour = (colours.backdrop)
                        .mix(colours.accent, 0.16 * light(0.15, -0.1, 0.95))
                        .mix(accent, 0.15 * light(0.8, -0.05, 0.8))
                        .darker(if colours.backdrop.is_light() { 0.05 } else { 0.25 } * light(0.5, 1.3, 0.8));
                    image::Rgba(Colour { a: 1.0, ..colour }.to_bytes())
                }))
            });
        self.push(&sky, sky.bounds(), frame.into(), Look::PLAIN);
        if let Some(picture) = self.skin.backdrop().map(|picture| picture.cropped_to(frame.w / frame.h)) {
            let stretch = if picture.is_sharp() { 1.0 } else { (frame.w.max(frame.h) / LONGEST_SIDE).max(1.0) };
            let small = Rect::around(frame.centre(), frame.w / stretch, frame.h / stretch);
            self.picture(&picture, if stretch > 1.0 { small.inset(-2.0) } else { frame }, Look::PLAIN.scaled(stretch));
        }
    }

    fn slab(&mut self, rect: Rect, radius: f32, finish: Finish, paint: Paint) {
        let rect = rect.snapped();
        if rect.is_empty() {
            return;
        }
        let radius = radius.round().min(rect.w.min(rect.h) / 2.0).min(512.0) as u16;
        let slab = Slab { radius, finish };
        let texture = self.cache.get(Key::Slab(slab), || slab.rasterise());
        let outer = rect.inset(-slab.margin());
        let hollow = matches!(finish, Finish::Outlined(_));
        for (row, ([v, source_h], [y, h])) in slab.slices(outer.h).into_iter().enumerate() {
            let look = Look::tinted(paint.between(y / outer.h, (y + h) / outer.h));
            for (column, ([u, source_w], [x, w])) in slab.slices(outer.w).into_iter().enumerate() {
                if !(hollow && (row, column) == (1, 1)) {
                    let piece = Rect::new(outer.x + x, outer.y + y, w, h);
                    self.push(&texture, Rect::new(u, v, source_w, source_h), piece.into(), look);
                }
            }
        }
    }
}

fn rasterise(shape: Shape, width: u32, height: u32) -> Texture {
    let half = Point::new(width as f32, height as f32) * 0.5;
    Texture::mask(width, height, |point| shape.cover(point - half, half))
}

/// A thickness in whole pixels, never rounded away to nothing.
fn whole(pixels: f32) -> u16 {
    pixels.round().clamp(1.0, 512.0) as u16
}
