//! Textures kept from frame to frame, within a budget.

use rustc_hash::FxHashMap;

use super::fonts::GlyphKey;
use super::outline::Outline;
use super::shapes::{Shape, Slab};
use crate::view::Texture;
use crate::view::picture::PictureKey;

/// Beyond this many bytes, whatever the last frame did not use is dropped.
const BUDGET: usize = 48 << 20;
/// What an entry costs besides its pixels, so that countless tiny ones also reach the budget.
const OVERHEAD: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Solid,
    Backdrop([[u8; 4]; 3]),
    Slab(Slab),
    Nib(u16),
    Shape(Shape, u32, u32),
    Outline(Outline, u32, u32),
    Picture(PictureKey, u32, u32),
    Glyph(GlyphKey),
}

#[derive(Default)]
pub(super) struct Cache {
    /// Each with the last frame that used it.
    entries: FxHashMap<Key, (Texture, u64)>,
    frame: u64,
    bytes: usize,
}

impl Cache {
    pub fn get(&mut self, key: Key, make: impl FnOnce() -> Texture) -> Texture {
        let (texture, used) = self.entries.entry(key).or_insert_with(|| {
            let texture = make();
            self.bytes += cost(&texture);
            (texture, 0)
        });
        *used = self.frame;
        texture.clone()
    }

    pub fn next_frame(&mut self) {
        if self.bytes > BUDGET {
            self.entries.retain(|_, (_, used)| *used == self.frame);
            self.bytes = self.entries.values().map(|(texture, _)| cost(texture)).sum();
        }
        self.frame += 1;
    }
}

fn cost(texture: &Texture) -> usize {
    texture.pixels.len() + OVERHEAD
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_textures_go_and_those_in_use_stay() {
        let megabyte = || Texture::new(image::RgbaImage::new(512, 512));
        let mut cache = Cache::default();
        let kept = cache.get(Key::Solid, megabyte).id;
        for size in 0..200 {
            cache.next_frame();
            cache.get(Key::Shape(Shape::Disc, size, size), megabyte);
            assert_eq!(cache.get(Key::Solid, megabyte).id, kept);
            assert!(cache.entries.len() <= (BUDGET >> 20) + 1);
        }
    }
}
