//! The typefaces, and single glyphs from them.

use ab_glyph::{Font as _, FontRef, GlyphId, OutlinedGlyph, VariableFont, point};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::view::Point;
use crate::view::Texture;

/// How many positions within a pixel a glyph may start at. More than one keeps spacing even.
pub(super) const PHASES: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Font {
    Regular,
    Bold,
    Mono,
}

/// One rasterisation of a character.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub font: Font,
    pub character: char,
    /// Pixels to the em.
    pub size: u16,
    pub phase: u8,
}

/// A character's measurements, in ems.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    pub advance: f32,
    /// The top left corner of the ink, from the start of the baseline; none for a space.
    ink: Option<Point>,
    face: usize,
    id: GlyphId,
}

pub(super) struct Fonts {
    /// For each [`Font`], its own face and then one that knows more scripts.
    faces: [[FontRef<'static>; 2]; 3],
    metrics: FxHashMap<(Font, char), Metrics>,
}

impl Default for Fonts {
    fn default() -> Self {
        let face = |bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are sound");
        let inter = |weight| {
            let mut inter = face(damascene_fonts_inter::INTER_VARIABLE);
            inter.set_variation(b"wght", weight);
            inter
        };
        let fallback = face(dejavu::sans::regular());
        let faces = [
            [inter(450.0), fallback.clone()],
            [inter(720.0), face(dejavu::sans::bold())],
            [face(dejavu::sans_mono::regular()), fallback],
        ];
        Self { faces, metrics: FxHashMap::default() }
    }
}

impl Fonts {
    pub fn metrics(&mut self, font: Font, character: char) -> Metrics {
        *self.metrics.entry((font, character)).or_insert_with(|| {
            let faces = &self.faces[font as usize];
            let character = if character.is_control() { ' ' } else { character };
            let knows = |face: &FontRef| face.glyph_id(character).0 != 0;
            let index = faces.iter().position(knows).unwrap_or(1);
            let face = &faces[index];
            let (id, em) = (face.glyph_id(character), units_per_em(face));
            let ink = face.outline(id).map(|outline| outline.bounds.min);
            Metrics {
                advance: face.h_advance_unscaled(id) / em,
                ink: ink.map(|corner| Point::new(corner.x / em, -corner.y / em)),
                face: index,
                id,
            }
        })
    }

    /// Where the glyph's texture goes, from the pixel in which its baseline starts.
    pub fn offset(&mut self, key: GlyphKey) -> Option<Point> {
        let ink = self.metrics(key.font, key.character).ink? * f32::from(key.size);
        Some(Point::new(ink.x.floor() - 1.0, ink.y.floor() - 1.0))
    }

    pub fn rasterise(&mut self, key: GlyphKey) -> Texture {
        let (Some(offset), Some(glyph)) = (self.offset(key), self.outline(key)) else {
            return Texture::mask(1, 1, |_| 0.0);
        };
        let bounds = glyph.px_bounds();
        let start = Point::new(bounds.min.x, bounds.min.y) - offset;
        let width = (start.x + bounds.width()) as u32 + 1;
        let mut pixels = RgbaImage::new(width, (start.y + bounds.height()) as u32 + 1);
        glyph.draw(|x, y, cover| {
            if let Some(pixel) = pixels.get_pixel_mut_checked(x + start.x as u32, y + start.y as u32) {
                // Blending in sRGB thins light text on a dark ground; the power gives it back.
                pixel.0 = [(cover.clamp(0.0, 1.0).powf(0.85) * 255.0).round() as u8; 4];
            }
        });
        Texture::new(pixels)
    }

    fn outline(&mut self, key: GlyphKey) -> Option<OutlinedGlyph> {
        let metrics = self.metrics(key.font, key.character);
        let face = &self.faces[key.font as usize][metrics.face];
        let scale = f32::from(key.size) * face.height_unscaled() / units_per_em(face);
        let start = point(f32::from(key.phase) / PHASES, 0.0);
        face.outline_glyph(metrics.id.with_scale_and_position(scale, start))
    }
}

fn units_per_em(face: &FontRef) -> f32 {
    face.units_per_em().unwrap_or(2048.0)
}
