//! Pictures: SVG drawings, photographs and tile sheets, rasterised at whatever size is asked for.

mod bitmaps;
mod drawing;
mod loader;
mod references;

use std::collections::BTreeSet;
use std::fmt;
use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};
use resvg::tiny_skia;

use self::drawing::Drawing;
pub(crate) use self::loader::Loader;
use super::Texture;
use super::{Colour, Point, Rect};

/// A photograph is scaled down until neither side is longer than this.
const LARGEST_KEPT_SIDE: u32 = 2048;
const LARGEST_PIXEL_ART: u32 = 32;
/// A small file can claim to be a vast picture, so the claim is checked before it is believed.
const MOST_PIXELS: u64 = 120_000_000;

/// A picture, or a part of one. Clones and parts share the pixels.
#[derive(Clone)]
pub(crate) struct Picture {
    id: u64,
    content: Arc<Content>,
    /// The part that shows, in the content's own units.
    region: Rect,
    /// The radius of the corners, as a share of the shorter side.
    corner: f32,
    /// What it took to read: its pixels, or the weight of a drawing.
    pub bulk: u64,
    /// Of this very part. Clones share it.
    average: Arc<OnceLock<Colour>>,
}

/// Pixels are kept premultiplied, so that scaling leaves no dark fringe.
enum Content {
    Drawing(Box<Drawing>),
    Photo(RgbaImage),
    Sheet(RgbaImage),
}

/// Equal for two pictures only if they look the same.
pub(super) type PictureKey = (u64, [u32; 5]);

/// Why some bytes could not be shown. It reads well after the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PictureError {
    NotAPicture,
    TooLarge,
    LargePattern,
    Damaged(String),
}

impl Picture {
    /// Reads SVG, PNG, JPEG, BMP, GIF or WebP, telling them apart by content. A photograph is turned
    /// upright and, if huge, scaled down.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        if image::guess_format(bytes).is_err() {
            return Self::decode_svg(bytes);
        }
        let mut photo = decode_pixels(bytes)?;
        let bulk = u64::from(photo.width()) * u64::from(photo.height());
        if photo.width().max(photo.height()) > LARGEST_KEPT_SIDE {
            photo = photo.thumbnail(LARGEST_KEPT_SIDE, LARGEST_KEPT_SIDE);
        }
        Ok(Self { bulk, ..Self::from_photo(photo.into_rgba8()) })
    }

    /// Reads a tile sheet, whose pixels are never blended with their neighbours. Pixels of the
    /// `transparent` colour are left out.
    pub fn decode_sheet(bytes: &[u8], transparent: Option<[u8; 3]>) -> Result<Self, PictureError> {
        if image::guess_format(bytes).is_err() {
            return Self::decode_svg(bytes);
        }
        let mut pixels = decode_pixels(bytes)?.into_rgba8();
        for pixel in pixels.pixels_mut() {
            if transparent.is_some_and(|colour| pixel.0[..3] == colour) {
                pixel.0[3] = 0;
            }
        }
        Ok(Self::from_pixels(pixels))
    }

    /// A picture of these pixels (with straight alpha) that stays blocky when enlarged.
    pub fn from_pixels(pixels: RgbaImage) -> Self {
        Self::new(Content::Sheet(premultiplied(pixels)))
    }

    /// A picture of these pixels (with straight alpha) that scales smoothly.
    pub fn from_photo(pixels: RgbaImage) -> Self {
        Self::new(Content::Photo(premultiplied(pixels)))
    }

    fn decode_svg(bytes: &[u8]) -> Result<Self, PictureError> {
        let drawing = drawing::read(bytes)?;
        Ok(Self { bulk: drawing.weight, ..Self::new(Content::Drawing(Box::new(drawing))) })
    }

    /// What a drawing has that is not drawn.
    fn left_out(&self) -> Option<&BTreeSet<&'static str>> {
        if let Content::Drawing(drawing) = &*self.content { Some(&drawing.left_out) } else { None }
    }

    /// A small bitmap is taken for pixel art.
    fn sharp_if_small(self) -> Self {
        match &*self.content {
            Content::Photo(pixels) if pixels.width().max(pixels.height()) <= LARGEST_PIXEL_ART => {
                Self::new(Content::Sheet(pixels.clone()))
            }
            _ => self,
        }
    }

    fn new(content: Content) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (w, h) = match &content {
            Content::Drawing(drawing) => (drawing.tree.size().width(), drawing.tree.size().height()),
            Content::Photo(pixels) | Content::Sheet(pixels) => (pixels.width() as f32, pixels.height() as f32),
        };
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            content: Arc::new(content),
            region: Rect::new(0.0, 0.0, w, h),
            corner: 0.0,
            average: Arc::default(),
            bulk: (w as u64).saturating_mul(h as u64),
        }
    }

    /// The width and height in its own units: pixels, unless it is a drawing.
    pub fn size(&self) -> Point {
        Point::new(self.region.w, self.region.h)
    }

    pub fn aspect(&self) -> f32 {
        self.region.w / self.region.h
    }

    /// The part within `region`, measured like [`Self::size`] from the top left corner.
    pub fn part(&self, region: Rect) -> Self {
        let region = region.moved(self.region.origin()).intersection(self.region);
        Self { region, average: Arc::default(), ..self.clone() }
    }

    /// The middle of the picture, cropped to be `aspect` times as wide as it is tall.
    pub fn cropped_to(&self, aspect: f32) -> Self {
        Self { region: self.region.fit(aspect), average: Arc::default(), ..self.clone() }
    }

    /// With round corners, whose radius is `share` of the shorter side.
    pub fn rounded(&self, share: f32) -> Self {
        Self { corner: share, ..self.clone() }
    }

    /// Rasterised once with `side` pixels on its longer side. Cutting a detailed drawing into many
    /// parts is slow, since each part draws all of it; cutting this is not.
    pub fn flattened(&self, side: u32) -> Self {
        if !matches!(*self.content, Content::Drawing(_)) {
            return self.clone();
        }
        let fitted = Rect::new(0.0, 0.0, side as f32, side as f32).fit(self.aspect());
        let pixels = self.pixels((fitted.w as u32).max(1), (fitted.h as u32).max(1));
        Self::new(Content::Photo(pixels))
    }

    /// Whether it stays blocky when enlarged.
    pub fn is_sharp(&self) -> bool {
        matches!(*self.content, Content::Sheet(_))
    }

    /// The same, but scaling smoothly.
    pub fn smoothed(&self) -> Self {
        let Rect { w, h, .. } = self.region;
        if self.is_sharp() { Self::new(Content::Photo(self.pixels(w as u32, h as u32))) } else { self.clone() }
    }

    /// The mean of the visible pixels: what the picture looks like from far away.
    pub fn average_colour(&self) -> Colour {
        *self.average.get_or_init(|| self.mean())
    }

    fn mean(&self) -> Colour {
        let mut sums = [0.0_f32; 4];
        for pixel in self.pixels(16, 16).pixels() {
            for (sum, part) in sums.iter_mut().zip(pixel.0) {
                *sum += f32::from(part);
            }
        }
        let [r, g, b, _] = sums.map(|sum| sum / sums[3].max(1.0));
        Colour { r, g, b, a: 1.0 }
    }

    pub(super) fn key(&self) -> PictureKey {
        let Rect { x, y, w, h } = self.region;
        (self.id, [x, y, w, h, self.corner].map(f32::to_bits))
    }

    pub(super) fn rasterise(&self, width: u32, height: u32) -> Texture {
        let mut pixels = self.pixels(width, height);
        if self.corner > 0.0 {
            let frame = Rect::new(0.0, 0.0, width as f32, height as f32);
            let radius = self.corner * frame.w.min(frame.h);
            for (x, y, pixel) in pixels.enumerate_pixels_mut() {
                let centre = Point::new(x as f32 + 0.5, y as f32 + 0.5);
                let cover = (0.5 - frame.distance_rounded(centre, radius)).clamp(0.0, 1.0);
                pixel.0 = pixel.0.map(|part| (f32::from(part) * cover) as u8);
            }
        }
        Texture::new(pixels)
    }

    fn pixels(&self, width: u32, height: u32) -> RgbaImage {
        let region = self.region;
        let mut pixels = RgbaImage::new(width, height);
        if region.is_empty() {
            return pixels;
        }
        let (zoom_x, zoom_y) = (width as f32 / region.w, height as f32 / region.h);
        match &*self.content {
            Content::Drawing(drawing) => {
                let view = tiny_skia::Transform::from_scale(zoom_x, zoom_y).pre_translate(-region.x, -region.y);
                if let Some(mut map) = tiny_skia::PixmapMut::from_bytes(&mut pixels, width, height) {
                    resvg::render(&drawing.tree, view, &mut map);
                }
            }
            Content::Sheet(sheet) => {
                for (x, y, pixel) in pixels.enumerate_pixels_mut() {
                    let from_x = (region.x + (x as f32 + 0.5) / zoom_x) as u32;
                    let from_y = (region.y + (y as f32 + 0.5) / zoom_y) as u32;
                    if let Some(from) = sheet.get_pixel_checked(from_x, from_y) {
                        *pixel = *from;
                    }
                }
            }
            Content::Photo(photo) => {
                let whole = region.snapped();
                let x = (whole.x as u32).min(photo.width() - 1);
                let y = (whole.y as u32).min(photo.height() - 1);
                let (w, h) = ((whole.w as u32).max(1), (whole.h as u32).max(1));
                let part = imageops::crop_imm(photo, x, y, w, h).to_image();
                pixels = DynamicImage::from(part).resize_exact(width, height, FilterType::Triangle).into_rgba8();
            }
        }
        pixels
    }
}

fn decode_pixels(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?);
    reader.limits(Limits::default());
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width == 0 || height == 0 {
        return Err(PictureError::Damaged("it has no pixels".into()));
    }
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(PictureError::TooLarge);
    }
    Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation();
    let mut pixels = DynamicImage::from_decoder(decoder)?;
    // A photograph with a damaged tag is still worth showing as it lies.
    if let Ok(orientation) = orientation {
        pixels.apply_orientation(orientation);
    }
    Ok(pixels)
}

fn premultiplied(mut pixels: RgbaImage) -> RgbaImage {
    for pixel in pixels.pixels_mut().filter(|pixel| pixel.0[3] < u8::MAX) {
        let alpha = u16::from(pixel.0[3]);
        for part in &mut pixel.0[..3] {
            *part = ((u16::from(*part) * alpha + 127) / 255) as u8;
        }
    }
    pixels
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Picture({} by {})", self.region.w, self.region.h)
    }
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            ImageError::Unsupported(_) => Self::NotAPicture,
            other => Self::Damaged(other.to_string()),
        }
    }
}

impl fmt::Display for PictureError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAPicture => f.write_str("this is not a JPEG, PNG, BMP, GIF, WebP or SVG picture"),
            Self::TooLarge => write!(
                f,
                "this picture is too large; the limit is {} megapixels, or {} MB of SVG, or four times that with its references written out",
                MOST_PIXELS / 1_000_000,
                drawing::LARGEST_BYTES >> 20
            ),
            Self::LargePattern => write!(
                f,
                "the tile of a <pattern> is past the limit of {} times the area of its drawing",
                bitmaps::LARGEST_TILE
            ),
            Self::Damaged(cause) => write!(f, "this picture is damaged: {cause}"),
        }
    }
}

impl std::error::Error for PictureError {}
