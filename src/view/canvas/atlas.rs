//! The graphics card's copies of the canvas's textures, and a draw list as triangles that use them. Small textures
//! share a page, so that a frame takes a handful of draw calls.

use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::{DrawList, Place};
use crate::view::{Point, Rect, Texture};

const PAGE_SIDE: u32 = 2048;
/// A texture with a longer side than this gets a page to itself.
const LARGEST_SHARED: u32 = 510;
/// When this many more pixels have been stored than a frame has ever needed, all are let go and
/// whatever is still in use comes back.
const SPARE_PIXELS: u32 = 4 * PAGE_SIDE * PAGE_SIDE;

/// What a painter does for the atlas.
pub(crate) trait Gpu {
    type Page;

    fn new_page(&mut self, width: u32, height: u32) -> Self::Page;

    fn upload(&mut self, page: &Self::Page, corner: (u32, u32), pixels: &RgbaImage);
}

/// Where a texture's top left pixel is.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub page: usize,
    pub origin: Point,
}

/// One draw call.
pub(crate) struct Batch {
    pub page: usize,
    pub clip: Rect,
    /// Each clockwise from its top left.
    pub quads: Vec<[Vertex; 4]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
    pub tint: [f32; 4],
}

/// The corners of a quad that make its two triangles.
pub(crate) const TRIANGLES: [usize; 6] = [0, 1, 2, 0, 2, 3];

pub(crate) struct Atlas<Page> {
    /// Each with its size.
    pages: Vec<(Page, Point)>,
    slots: FxHashMap<u64, Slot>,
    /// The shared page that is being filled.
    open: Option<(usize, Shelves)>,
    /// The pixels that the first frame after emptying took.
    needed: Option<f32>,
}

impl<Page> Default for Atlas<Page> {
    fn default() -> Self {
        Self { pages: Vec::new(), slots: FxHashMap::default(), open: None, needed: None }
    }
}

impl<Page> Atlas<Page> {
    /// Call between frames.
    pub fn tidy(&mut self) {
        let stored = self.pages.iter().map(|(_, size)| size.x * size.y).sum();
        if stored > *self.needed.get_or_insert(stored) + SPARE_PIXELS as f32 {
            *self = Self::default();
        }
    }

    pub fn page(&self, index: usize) -> &Page {
        &self.pages[index].0
    }

    #[cfg_attr(
        not(any(test, target_family = "wasm")),
        expect(dead_code, reason = "the window's pages free themselves")
    )]
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// Uploads whatever the list needs.
    pub fn batches(&mut self, gpu: &mut impl Gpu<Page = Page>, list: &DrawList) -> Vec<Batch> {
        let mut batches: Vec<Batch> = Vec::new();
        for quad in &list.quads {
            let Slot { page, origin } = self.slot(gpu, &quad.texture);
            let (size, corners) = (self.pages[page].1, quad.place.corners());
            let texels = Place::from(quad.source.moved(origin)).corners();
            let vertices = std::array::from_fn(|corner| Vertex {
                position: [corners[corner].x, corners[corner].y],
                uv: [texels[corner].x / size.x, texels[corner].y / size.y],
                tint: quad.tints[corner / 2],
            });
            match batches.last_mut() {
                Some(last) if (last.page, last.clip) == (page, quad.clip) => last.quads.push(vertices),
                _ => batches.push(Batch { page, clip: quad.clip, quads: vec![vertices] }),
            }
        }
        batches
    }

    pub fn slot(&mut self, gpu: &mut impl Gpu<Page = Page>, texture: &Texture) -> Slot {
        if let Some(&slot) = self.slots.get(&texture.id) {
            return slot;
        }
        let pixels = &texture.pixels;
        let slot = if pixels.width().max(pixels.height()) > LARGEST_SHARED {
            let page = self.add_page(gpu, pixels.width(), pixels.height());
            gpu.upload(self.page(page), (0, 0), pixels);
            Slot { page, origin: Point::ZERO }
        } else {
            self.share(gpu, &bordered(pixels))
        };
        self.slots.insert(texture.id, slot);
        slot
    }

    fn add_page(&mut self, gpu: &mut impl Gpu<Page = Page>, width: u32, height: u32) -> usize {
        self.pages.push((gpu.new_page(width, height), Point::new(width as f32, height as f32)));
        self.pages.len() - 1
    }

    fn share(&mut self, gpu: &mut impl Gpu<Page = Page>, bordered: &RgbaImage) -> Slot {
        let (page, (x, y)) = loop {
            if let Some((page, shelves)) = &mut self.open
                && let Some(corner) = shelves.reserve(bordered.width(), bordered.height())
            {
                break (*page, corner);
            }
            self.open = Some((self.add_page(gpu, PAGE_SIDE, PAGE_SIDE), Shelves::default()));
        };
        gpu.upload(self.page(page), (x, y), bordered);
        Slot { page, origin: Point::new((x + 1) as f32, (y + 1) as f32) }
    }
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
