//! The graphics card's copies of the canvas's textures. Small ones share a page, so that a frame
//! takes a handful of draw calls.

use ggez::graphics::{GraphicsContext, Image, ImageFormat};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::view::Point;
use crate::view::Texture;

const PAGE_SIDE: u32 = 2048;
/// A texture with a longer side than this gets a page to itself.
const LARGEST_SHARED: u32 = 510;
/// When this many more pixels have been stored than a frame has ever needed, all are let go and
/// whatever is still in use comes back.
const SPARE_PIXELS: u32 = 4 * PAGE_SIDE * PAGE_SIDE;

/// Where a texture's top left pixel is.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub page: usize,
    pub origin: Point,
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Image>,
    slots: FxHashMap<u64, Slot>,
    /// The shared page that is being filled.
    open: Option<(usize, Shelves)>,
    /// The pixels that the first frame after emptying took.
    needed: Option<u64>,
}

impl Atlas {
    /// Call between frames.
    pub fn tidy(&mut self) {
        let stored = self.pages.iter().map(|page| u64::from(page.width() * page.height())).sum();
        if stored > *self.needed.get_or_insert(stored) + u64::from(SPARE_PIXELS) {
            *self = Self::default();
        }
    }

    pub fn page(&self, index: usize) -> &Image {
        &self.pages[index]
    }

    pub fn slot(&mut self, gfx: &mut GraphicsContext, texture: &Texture) -> Slot {
        if let Some(&slot) = self.slots.get(&texture.id) {
            return slot;
        }
        let pixels = &texture.pixels;
        let slot = if pixels.width().max(pixels.height()) > LARGEST_SHARED {
            Slot { page: self.add_page(gfx, pixels), origin: Point::ZERO }
        } else {
            self.share(gfx, &bordered(pixels))
        };
        self.slots.insert(texture.id, slot);
        slot
    }

    fn add_page(&mut self, gfx: &GraphicsContext, pixels: &RgbaImage) -> usize {
        self.pages.push(upload(gfx, pixels));
        self.pages.len() - 1
    }

    fn share(&mut self, gfx: &mut GraphicsContext, bordered: &RgbaImage) -> Slot {
        let (page, (x, y)) = loop {
            if let Some((page, shelves)) = &mut self.open
                && let Some(corner) = shelves.reserve(bordered.width(), bordered.height())
            {
                break (*page, corner);
            }
            let page = self.add_page(gfx, &RgbaImage::new(PAGE_SIDE, PAGE_SIDE));
            self.open = Some((page, Shelves::default()));
        };
        let staged = upload(gfx, bordered);
        let from = staged.wgpu().texture();
        let mut to = self.pages[page].wgpu().texture().as_image_copy();
        (to.origin.x, to.origin.y) = (x, y);
        if let Some(commands) = gfx.commands() {
            commands.copy_texture_to_texture(from.as_image_copy(), to, from.size());
        }
        Slot { page, origin: Point::new((x + 1) as f32, (y + 1) as f32) }
    }
}

fn upload(gfx: &GraphicsContext, pixels: &RgbaImage) -> Image {
    Image::from_pixels(gfx, pixels, ImageFormat::Rgba8Unorm, pixels.width(), pixels.height())
}

/// With its edge repeated all round, so that filtering never picks up a neighbour on the page.
fn bordered(pixels: &RgbaImage) -> RgbaImage {
    let (width, height) = pixels.dimensions();
    RgbaImage::from_fn(width + 2, height + 2, |x, y| *pixels.get_pixel(x.clamp(1, width) - 1, y.clamp(1, height) - 1))
}

/// Packs a page in rows, each holding things of about one height.
#[derive(Default)]
struct Shelves {
    shelves: Vec<Shelf>,
    bottom: u32,
}

struct Shelf {
    top: u32,
    height: u32,
    used: u32,
}

impl Shelves {
    fn reserve(&mut self, width: u32, height: u32) -> Option<(u32, u32)> {
        let height = height.next_multiple_of(16);
        let has_room = |shelf: &&mut Shelf| shelf.height == height && shelf.used + width <= PAGE_SIDE;
        if let Some(shelf) = self.shelves.iter_mut().find(has_room) {
            shelf.used += width;
            return Some((shelf.used - width, shelf.top));
        }
        let top = self.bottom;
        (top + height <= PAGE_SIDE).then(|| {
            self.shelves.push(Shelf { top, height, used: width });
            self.bottom += height;
            (0, top)
        })
    }
}
