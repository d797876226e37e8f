//! Colours, and the two-colour paint that makes gradients.

/// An sRGB colour with straight alpha, each part from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Colour {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Colour {
    pub const WHITE: Self = Self::hex(0xff_ffff);
    pub const BLACK: Self = Self::hex(0);

    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb([r, g, b])
    }

    pub const fn rgb([r, g, b]: [u8; 3]) -> Self {
        Self { r: r as f32 / 255.0, g: g as f32 / 255.0, b: b as f32 / 255.0, a: 1.0 }
    }

    pub fn rgba([r, g, b, a]: [u8; 4]) -> Self {
        Self::rgb([r, g, b]).faded(f32::from(a) / 255.0)
    }

    /// Whether dark text reads better on it than light.
    pub fn is_light(self) -> bool {
        0.299 * self.r + 0.587 * self.g + 0.114 * self.b > 0.58
    }

    pub fn to_bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a].map(|part| (part * 255.0).round() as u8)
    }

    /// Such as `#ff8800`, with no alpha.
    pub fn to_css(self) -> String {
        let [r, g, b, _] = self.to_bytes();
        format!("#{r:02x}{g:02x}{b:02x}")
    }

    /// With its alpha multiplied by `opacity`.
    pub const fn faded(self, opacity: f32) -> Self {
        Self { a: self.a * opacity, ..self }
    }

    pub fn mix(self, other: Self, t: f32) -> Self {
        let part = |from: f32, to: f32| from + (to - from) * t;
        Self { r: part(self.r, other.r), g: part(self.g, other.g), b: part(self.b, other.b), a: part(self.a, other.a) }
    }

    pub fn lighter(self, amount: f32) -> Self {
        self.mix(Self::WHITE.faded(self.a), amount)
    }

    pub fn darker(self, amount: f32) -> Self {
        self.mix(Self::BLACK.faded(self.a), amount)
    }

    /// A gradient from this colour at the top to `bottom`.
    pub const fn down_to(self, bottom: Self) -> Paint {
        Paint { top: self, bottom }
    }
}

/// A vertical gradient. A [`Colour`] converts to a flat one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint {
    pub top: Colour,
    pub bottom: Colour,
}

impl Paint {
    /// The stretch of the gradient between two heights, from 0 at the top to 1 at the bottom.
    pub fn between(self, from: f32, to: f32) -> Self {
        let at = |height| self.top.mix(self.bottom, height);
        at(from).down_to(at(to))
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        colour.down_to(colour)
    }
}
