//! The draw list: tinted, textured quads, which is all that a painter has to understand.

use crate::view::{Point, Rect, Texture};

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
