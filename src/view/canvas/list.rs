//! The draw list: tinted, textured quads, which is all that a painter has to understand.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use image::RgbaImage;

use crate::view::{Point, Rect};

/// One frame, back to front.
#[derive(Default)]
pub(crate) struct DrawList {
    pub width: u32,
    pub height: u32,
    pub quads: Vec<Quad>,
}

/// A rectangle of a texture laid over a parallelogram. Painters sample it bilinearly, clamped to
/// the texture's edge, and blend premultiplied sRGB values as they are.
#[derive(Clone, PartialEq)]
pub(crate) struct Quad {
    pub texture: Texture,
    /// In the texture's pixels.
    pub source: Rect,
    pub place: Place,
    /// Premultiplied factors at the source's top and bottom. With no alpha, the quad adds light.
    pub tints: [[f32; 4]; 2],
    /// On whole pixels, and within the frame.
    pub clip: Rect,
}

/// Where a quad's source lands: its top left corner, and its top and left edges from there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub origin: Point,
    pub across: Point,
    pub down: Point,
}

impl Place {
    /// Clockwise from the source's top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { origin, across, down } = self;
        [origin, origin + across, origin + across + down, origin + down]
    }

    pub fn bounds(self) -> Rect {
        let Self { origin, across, down } = self;
        Rect::new(
            origin.x + across.x.min(0.0) + down.x.min(0.0),
            origin.y + across.y.min(0.0) + down.y.min(0.0),
            across.x.abs() + down.x.abs(),
            across.y.abs() + down.y.abs(),
        )
    }
}

impl From<Rect> for Place {
    fn from(rect: Rect) -> Self {
        Self { origin: rect.origin(), across: Point::new(rect.w, 0.0), down: Point::new(0.0, rect.h) }
    }
}

/// Premultiplied pixels that never change, so a painter may keep a copy under the `id`.
#[derive(Clone)]
pub(crate) struct Texture {
    pub id: u64,
    pub pixels: Arc<RgbaImage>,
}

impl Texture {
    pub fn new(pixels: RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), pixels: Arc::new(pixels) }
    }

    /// White, as opaque as `cover` says at the centre of each pixel.
    pub fn mask(width: u32, height: u32, cover: impl Fn(Point) -> f32) -> Self {
        Self::new(RgbaImage::from_fn(width, height, |x, y| {
            let cover = cover(Point::new(x as f32 + 0.5, y as f32 + 0.5));
            image::Rgba([(cover.clamp(0.0, 1.0) * 255.0).round() as u8; 4])
        }))
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.pixels.width() as f32, self.pixels.height() as f32)
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
