//! The canvas turns shapes, pictures and text into a [`DrawList`]. Each is rasterised once at the
//! size it is shown, which keeps it crisp and leaves painters nothing to do but copy.

pub(crate) mod atlas;
mod cache;
mod fonts;
mod list;
mod outline;
mod shapes;
mod shaping;
mod software;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::cache::{Cache, Key};
pub(crate) use self::list::{DrawList, Place, Quad};
pub(crate) use self::outline::{Outline, Stroke};
pub(crate) use self::shapes::Shape;
pub(crate) use self::shaping::Typefaces;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::shaping::{FALLBACK_FILE, fallback_font};
pub(crate) use self::text::{Align, TextStyle};
use super::theme::Palette;
use super::{Colour, Paint, Picture, Point, Rect, Skin, Texture};
use crate::source::Location;

/// Anything larger is rasterised at this size and stretched.
const LARGEST_TEXTURE: f32 = 4096.0;

/// Keep one canvas for as long as you draw frames: it remembers what it has rasterised.
#[derive(Default)]
pub(crate) struct Canvas {
    /// Those of the skin in force.
    pub colours: Palette,
    /// What is drawn needs 800 by 600 units, whatever the shape of the frame, as the editor does.
    pub needs_room: bool,
    skin: Arc<Skin>,
    /// Pixels to the logical pixel, if the screen has said.
    density: Option<f32>,
    list: DrawList,
    layer: Layer,
    cache: Cache,
    icons: FxHashMap<&'static str, Option<Picture>>,
}

/// What happens to everything drawn inside [`Canvas::clipped`] and its kin.
#[derive(Clone, Copy, Default)]
struct Layer {
    clip: Rect,
    opacity: f32,
    zoom: f32,
    offset: Point,
}

/// How a picture or shape is laid on its rectangle. Changing it rasterises nothing, so animate
/// this rather than the rectangle's size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub tint: Paint,
    /// Along each axis, about the centre.
    pub scale: Point,
    /// Clockwise, in radians.
    pub rotation: f32,
    pub flip: Flip,
    /// Adds light to what is behind instead of covering it.
    pub additive: bool,
}

/// Mirrors in Tiled's order: the diagonal first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flip {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

impl Look {
    pub const PLAIN: Self = Self {
        tint: Colour::WHITE.down_to(Colour::WHITE),
        scale: Point::new(1.0, 1.0),
        rotation: 0.0,
        flip: Flip { diagonal: false, horizontal: false, vertical: false },
        additive: false,
    };

    pub fn tinted(tint: impl Into<Paint>) -> Self {
        Self { tint: tint.into(), ..Self::PLAIN }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    pub fn rotated(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        let tint = self.tint.top.faded(opacity).down_to(self.tint.bottom.faded(opacity));
        Self { tint, ..self }
    }

    pub fn additive(self) -> Self {
        Self { additive: true, ..self }
    }

    fn place(self, rect: Rect) -> Place {
        let edge = |unit: Point| {
            let Point { x, y } = if self.flip.diagonal { Point::new(unit.y, unit.x) } else { unit };
            let x = if self.flip.horizontal { -x } else { x };
            let y = if self.flip.vertical { -y } else { y };
            Point::new(x * rect.w * self.scale.x, y * rect.h * self.scale.y).rotated(self.rotation)
        };
        let (across, down) = (edge(Point::new(1.0, 0.0)), edge(Point::new(0.0, 1.0)));
        Place { origin: rect.centre() - (across + down) * 0.5, across, down }
    }
}

impl From<Colour> for Look {
    fn from(colour: Colour) -> Self {
        Self::tinted(colour)
    }
}

impl Canvas {
    /// Starts an empty, transparent frame.
    pub fn begin(&mut self, width: u32, height: u32) {
        self.list.quads.clear();
        (self.list.width, self.list.height) = (width, height);
        self.layer = Layer { clip: self.bounds(), opacity: 1.0, zoom: 1.0, offset: Point::ZERO };
        self.cache.next_frame();
    }

    pub fn list(&self) -> &DrawList {
        &self.list
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.list.width as f32, self.list.height as f32)
    }

    pub fn set_density(&mut self, density: f32) {
        self.density = Some(density);
    }

    /// Whether the frame is so tall that things stand one above another, and not side by side.
    pub fn is_portrait(&self) -> bool {
        !self.needs_room && self.list.height as f32 > 1.1 * self.list.width as f32
    }

    /// Pixels per unit of layout. A larger frame gets both larger things and more room.
    ///
    /// The frame is at least 800 by 420 units or, in portrait, 340 by 560. Where that allows, a unit is never much less
    /// than a logical pixel, so that a finger can hit a button.
    pub fn unit(&self) -> f32 {
        const FINGER: f32 = 0.92;
        let density = self.density.unwrap_or(1.0);
        let (w, h) = (self.bounds().w / density, self.bounds().h / density);
        let (roomy, cramped) = match self.is_portrait() {
            true => ((w / 390.0).min(h / 700.0), (w / 340.0).min(h / 560.0)),
            false if self.needs_room => ((w / 800.0).min(h / 600.0), 0.0),
            false => ((w / 800.0).min(h / 600.0), (w / 800.0).min(h / 420.0)),
        };
        density * roomy.min(0.25 + 0.75 * roomy).max(cramped.min(FINGER))
    }

    /// What `draw` makes has the colours and fonts of `skin`.
    pub fn with_skin<T>(&mut self, skin: &Arc<Skin>, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.skin, skin.clone());
        self.colours = skin.colours;
        let result = draw(self);
        (self.colours, self.skin) = (outer.colours, outer);
        result
    }

    /// Whether any of `rect` is in view.
    pub fn can_see(&self, rect: Rect) -> bool {
        self.shows(rect.into())
    }

    /// Whatever `draw` puts outside `rect` is cut off.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let clip = self.on_screen(rect.into()).bounds().snapped().intersection(self.layer.clip);
        self.within(Layer { clip, ..self.layer }, draw)
    }

    pub fn faded<T>(&mut self, opacity: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let opacity = self.layer.opacity * opacity.clamp(0.0, 1.0);
        self.within(Layer { opacity, ..self.layer }, draw)
    }

    pub fn shifted<T>(&mut self, by: Point, draw: impl FnOnce(&mut Self) -> T) -> T {
        let offset = self.layer.offset + by.round() * self.layer.zoom;
        self.within(Layer { offset, ..self.layer }, draw)
    }

    /// Stretches what `draw` makes about `centre`. It blurs a little, so it is for things in motion.
    pub fn zoomed<T>(&mut self, centre: Point, by: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let offset = self.layer.offset + centre * ((1.0 - by) * self.layer.zoom);
        self.within(Layer { offset, zoom: self.layer.zoom * by, ..self.layer }, draw)
    }

    /// Stretches `picture` over `rect`, whose corner and size are rounded to whole pixels.
    pub fn picture(&mut self, picture: &Picture, rect: Rect, look: impl Into<Look>) {
        let key = |width, height| Key::Picture(picture.key(), width, height);
        self.stamp(rect, look.into(), key, |width, height| picture.rasterise(width, height));
    }

    /// Draws `assets/icons/NAME.svg`, as large as fits in `rect`.
    pub fn icon(&mut self, name: &'static str, rect: Rect, look: impl Into<Look>) {
        let icon = self.icons.entry(name).or_insert_with(|| load_icon(name)).clone();
        if let Some(icon) = icon {
            self.picture(&icon, rect.fit(icon.aspect()), look);
        }
    }

    fn within<T>(&mut self, layer: Layer, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.layer, layer);
        let result = draw(self);
        self.layer = outer;
        result
    }

    /// Draws a whole texture that is made to measure, unless it would not be seen.
    fn stamp(
        &mut self,
        rect: Rect,
        look: Look,
        key: impl FnOnce(u32, u32) -> Key,
        make: impl FnOnce(u32, u32) -> Texture,
    ) {
        let rect = Rect::new(rect.x.round(), rect.y.round(), rect.w.round(), rect.h.round());
        let place = look.place(rect);
        if rect.is_empty() || !self.shows(place) {
            return;
        }
        let [w, h] = [rect.w, rect.h].map(|side| side.min(LARGEST_TEXTURE) as u32);
        let (width, height) = if look.flip.diagonal { (h, w) } else { (w, h) };
        let texture = self.cache.get(key(width, height), || make(width, height));
        self.push(&texture, texture.bounds(), place, look);
    }

    fn on_screen(&self, place: Place) -> Place {
        let Layer { zoom, offset, .. } = self.layer;
        Place { origin: place.origin * zoom + offset, across: place.across * zoom, down: place.down * zoom }
    }

    fn shows(&self, place: Place) -> bool {
        let bounds = self.on_screen(place).bounds();
        !bounds.is_empty() && !bounds.intersection(self.layer.clip).is_empty()
    }

    /// Adds one quad. Of `look`, only the tint and the blending count here.
    fn push(&mut self, texture: &Texture, source: Rect, place: Place, look: Look) {
        let tints = [look.tint.top, look.tint.bottom].map(|Colour { r, g, b, a }| {
            let a = a.clamp(0.0, 1.0) * self.layer.opacity;
            [r * a, g * a, b * a, if look.additive { 0.0 } else { a }]
        });
        if tints != [[0.0; 4]; 2] && self.shows(place) {
            let (place, clip) = (self.on_screen(place), self.layer.clip);
            self.list.quads.push(Quad { texture: texture.clone(), source, place, tints, clip });
        }
    }
}

fn load_icon(name: &str) -> Option<Picture> {
    Picture::decode(&Location::bundled(&format!("assets/icons/{name}.svg")).read_bytes().ok()?).ok()
}
