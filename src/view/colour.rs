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

    /// The ratio of the lighter colour's luminance to the darker's, as WCAG reckons it: from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let linear = |part: f32| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
        let [a, b] =
            [self, other].map(|it| 0.05 + 0.2126 * linear(it.r) + 0.7152 * linear(it.g) + 0.0722 * linear(it.b));
        a.max(b) / a.min(b)
    }

    /// Made lighter or darker, by no more than text on `ground` needs.
    pub fn legible_on(self, ground: Self) -> Self {
        const LEAST_CONTRAST: f32 = 4.5;
        let limit = if Self::WHITE.contrast(ground) >= LEAST_CONTRAST { Self::WHITE } else { Self::BLACK };
        let mut steps = (0_u8..20).map(|step| self.mix(limit, f32::from(step) / 20.0));
        steps.find(|ink| ink.contrast(ground) >= LEAST_CONTRAST).unwrap_or(limit)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_ink_can_be_read_on_any_ground_and_keeps_its_colour_where_it_can() {
        let colours = || (0..216_u8).map(|n| Colour::rgb([n % 6, n / 6 % 6, n / 36].map(|part| part * 51)));
        for (ink, ground) in colours().flat_map(|ink| colours().map(move |ground| (ink, ground))) {
            let legible = ink.legible_on(ground);
            assert!(legible.contrast(ground) >= 4.5, "{ink:?} on {ground:?}");
            assert_eq!(legible == ink, ink.contrast(ground) >= 4.5);
        }
        assert!((Colour::BLACK.contrast(Colour::WHITE) - 21.0).abs() < 0.01);
    }
}
