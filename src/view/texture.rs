//! Pixels that are ready to be painted.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use image::RgbaImage;

use super::{Point, Rect};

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
