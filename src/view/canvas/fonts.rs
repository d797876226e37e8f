//! One face of a font: which characters it has, and the pixels of its glyphs.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use ab_glyph_rasterizer::{Rasterizer, point};
use harfrust::font::Blob;
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use harfrust::{Font, GlyphId};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::view::{Point, Rect, Texture};

/// How many positions within a pixel a glyph may start at. More than one keeps spacing even.
pub(super) const PHASES: f32 = 3.0;
/// In ems. A glyph that claims to be larger is not drawn.
const LARGEST_GLYPH: f32 = 8.0;

/// One rasterisation of a glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub face: u32,
    pub glyph: u32,
    /// Pixels to the em.
    pub size: u16,
    pub phase: u8,
}

pub(super) struct Face {
    /// No other face has it.
    pub id: u32,
    pub font: Font,
    /// It is not an author's.
    pub is_ours: bool,
    /// In ems, from the start of the baseline; none for a space.
    inks: Mutex<FxHashMap<u32, Option<Rect>>>,
}

impl Face {
    /// The `weight` counts if the font is variable. `None` unless it is TrueType or OpenType, with outlines.
    pub fn new(bytes: impl Into<Blob>, weight: f32, is_ours: bool) -> Option<Self> {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let font = Font::new(bytes.into(), 0)?.instance_builder().variations([("wght", weight)]).build();
        let is_usable = font.units_per_em() > 0 && !font.outline_glyphs().is_empty();
        is_usable.then(|| Self { id: NEXT_ID.fetch_add(1, Relaxed), font, is_ours, inks: Mutex::default() })
    }

    pub fn has(&self, character: char) -> bool {
        self.font.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    /// A length in the font's units, in ems.
    pub fn ems(&self, length: f32) -> f32 {
        length / f32::from(self.font.units_per_em())
    }

    /// Where the glyph's texture goes, in whole pixels from the one in which its baseline starts.
    pub fn bounds(&self, key: GlyphKey) -> Option<Rect> {
        let mut inks = self.inks.lock().unwrap_or_else(PoisonError::into_inner);
        let (ink, size) = ((*inks.entry(key.glyph).or_insert_with(|| self.ink(key.glyph)))?, f32::from(key.size));
        let (left, top) = ((ink.x * size).floor() - 1.0, (ink.y * size).floor() - 1.0);
        Some(Rect::from_edges(left, top, (ink.right() * size).ceil() + 2.0, (ink.bottom() * size).ceil() + 1.0))
    }

    pub fn rasterise(&self, key: GlyphKey, bounds: Rect) -> Texture {
        let start = Point::new(f32::from(key.phase) / PHASES, 0.0) - bounds.origin();
        let mut rasteriser = Rasterizer::new(bounds.w as usize, bounds.h as usize);
        for curve in self.outline(key.glyph) {
            let pixels = curve.iter().map(|&at| at * f32::from(key.size) + start).map(|at| point(at.x, at.y));
            match pixels.collect::<Vec<_>>()[..] {
                [from, to] => rasteriser.draw_line(from, to),
                [from, control, to] => rasteriser.draw_quad(from, control, to),
                [from, first, second, to] => rasteriser.draw_cubic(from, first, second, to),
                _ => {}
            }
        }
        let mut pixels = RgbaImage::new(bounds.w as u32, bounds.h as u32);
        rasteriser.for_each_pixel_2d(|x, y, cover| {
            // Blending in sRGB thins light text on a dark ground; the power gives it back.
            pixels.get_pixel_mut(x, y).0 = [(cover.clamp(0.0, 1.0).powf(0.85) * 255.0).round() as u8; 4];
        });
        Texture::new(pixels)
    }

    fn ink(&self, glyph: u32) -> Option<Rect> {
        let points = self.outline(glyph).concat();
        let edge = |part: fn(&Point) -> f32, further: fn(f32, f32) -> f32| points.iter().map(part).reduce(further);
        let (left, top) = (edge(|at| at.x, f32::min)?, edge(|at| at.y, f32::min)?);
        let ink = Rect::from_edges(left, top, edge(|at| at.x, f32::max)?, edge(|at| at.y, f32::max)?);
        (ink.w.max(ink.h) <= LARGEST_GLYPH).then_some(ink)
    }

    /// Lines and Bézier curves, each by its points, in ems with y downwards.
    fn outline(&self, glyph: u32) -> Vec<Vec<Point>> {
        let (mut path, outline) = (Vec::<PathElement>::new(), self.font.outline_glyphs().get(GlyphId::new(glyph)));
        if outline.is_none_or(|outline| outline.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut path).is_err()) {
            return Vec::new();
        }
        let at = |x: f32, y: f32| Point::new(self.ems(x), -self.ems(y));
        let (mut first, mut pen, mut curves) = (Point::ZERO, Point::ZERO, Vec::new());
        for element in path {
            let curve = match element {
                PathElement::MoveTo { x, y } => {
                    (first, pen) = (at(x, y), at(x, y));
                    continue;
                }
                PathElement::LineTo { x, y } => vec![pen, at(x, y)],
                PathElement::QuadTo { cx0, cy0, x, y } => vec![pen, at(cx0, cy0), at(x, y)],
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => vec![pen, at(cx0, cy0), at(cx1, cy1), at(x, y)],
                PathElement::Close => vec![pen, first],
            };
            pen = curve[curve.len() - 1];
            curves.push(curve);
        }
        curves
    }
}
