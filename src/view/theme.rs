//! Our colours, and the palette that a game's theme makes of them. The editor and the terminal always have ours.

use super::Colour;
use crate::level::theme::Theme;

pub(crate) const BACKDROP: Colour = Colour::hex(0x15122b);
pub(crate) const PANEL: Colour = Colour::hex(0x241f47);
/// A hollow in a panel: the track of a slider, the ground under a board.
pub(crate) const WELL: Colour = Colour::hex(0x1a1636);
/// A board's chequer. No two neighbours are alike, for which hexagons need the third.
pub(crate) const CELLS: [Colour; 3] = [Colour::hex(0x2a2550), Colour::hex(0x322c5e), Colour::hex(0x3a3369)];
pub(crate) const BUTTON: Colour = Colour::hex(0x3d3673);
pub(crate) const SHADOW: Colour = Colour::hex(0x05030f).faded(0.55);

pub(crate) const TEXT: Colour = Colour::hex(0xf6f3ff);
pub(crate) const TEXT_DIM: Colour = Colour::hex(0xaea6d9);
/// Text on a bright button.
pub(crate) const INK: Colour = Colour::hex(0x2b1a05);

pub(crate) const ACCENT: Colour = Colour::hex(0x8b6cff);
pub(crate) const GOLD: Colour = Colour::hex(0xffc53d);
pub(crate) const GOOD: Colour = Colour::hex(0x3ddc97);
pub(crate) const BAD: Colour = Colour::hex(0xff5d73);
pub(crate) const FOCUS: Colour = Colour::WHITE;

/// For whatever needs a run of bright colours: packs, confetti.
pub(crate) const JEWELS: [Colour; 8] = [
    Colour::hex(0xff5d8f),
    Colour::hex(0x3fa9ff),
    Colour::hex(0xffb03a),
    Colour::hex(0x3ddc97),
    Colour::hex(0xb377ff),
    Colour::hex(0xff7a4d),
    Colour::hex(0x35d6e0),
    Colour::hex(0xb5e04a),
];

/// Most are the keys of `[theme.colours]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette {
    pub backdrop: Colour,
    pub panel: Colour,
    pub well: Colour,
    pub button: Colour,
    pub text: Colour,
    pub dim_text: Colour,
    pub primary: Colour,
    pub primary_text: Colour,
    pub accent: Colour,
    pub good: Colour,
    pub bad: Colour,
    pub frame: Colour,
    pub floor: [Colour; 3],
    pub packs: [Colour; 8],
    /// The row of a setting, and the card of a level.
    pub card: Colour,
    pub shadow: Colour,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            backdrop: BACKDROP,
            panel: PANEL,
            well: WELL,
            button: BUTTON,
            text: TEXT,
            dim_text: TEXT_DIM,
            primary: GOLD,
            primary_text: INK,
            accent: ACCENT,
            good: GOOD,
            bad: BAD,
            frame: Colour::hex(0x5a4fa8),
            floor: CELLS,
            packs: JEWELS,
            card: CELLS[0],
            shadow: SHADOW,
        }
    }
}

impl Palette {
    /// What the first colour of the floor comes to, over the well.
    pub fn ground(&self) -> Colour {
        self.well.mix(self.floor[0], self.floor[0].a)
    }

    /// What the theme leaves out follows from what it gives, so that two or three colours make a whole look.
    pub fn of(theme: &Theme) -> Self {
        let list = |key: &str| Some(theme.colours.get(key)?.iter().copied().map(Colour::rgba).collect::<Vec<_>>());
        let given = |key: &str| list(key).map(|colours| colours[0]);
        let panel = given("panel").or_else(|| Some(given("backdrop")?.lighter(0.1)));
        let base = panel.map_or_else(Self::default, |panel| Self::on(panel, given("text"), given("accent")));
        let primary = given("primary").unwrap_or(base.primary);
        let floor = list("floor").map(|own| match own[..] {
            [first, second, third, ..] => [first, second, third],
            [first, second] => [first, second, second.darker(0.06)],
            _ => [own[0], own[0].darker(0.05), own[0].darker(0.1)],
        });
        Self {
            backdrop: given("backdrop").unwrap_or(base.backdrop),
            well: given("well").unwrap_or(base.well),
            button: given("button").unwrap_or(base.button),
            text: given("text").unwrap_or(base.text),
            dim_text: given("dim_text").unwrap_or(base.dim_text),
            primary,
            primary_text: given("primary_text").unwrap_or(if primary.is_light() { INK } else { Colour::WHITE }),
            accent: given("accent").unwrap_or(base.accent),
            good: given("good").unwrap_or(base.good),
            bad: given("bad").unwrap_or(base.bad),
            frame: given("frame").unwrap_or(base.frame),
            floor: floor.unwrap_or(base.floor),
            packs: list("packs").map_or(base.packs, |own| std::array::from_fn(|index| own[index % own.len()])),
            ..base
        }
    }

    /// The colours that go with a panel.
    fn on(panel: Colour, text: Option<Colour>, accent: Option<Colour>) -> Self {
        let (ours, is_light) = (Self::default(), panel.is_light());
        let text = text.unwrap_or(if is_light { panel.darker(0.85) } else { panel.lighter(0.94) });
        // Powers bring out the hue of a pale colour.
        let [r, g, b] =
            [panel.r, panel.g, panel.b].map(|part| 0.75 * (part / panel.r.max(panel.g).max(panel.b)).powi(14));
        let accent = accent.unwrap_or(if is_light { Colour { r, g, b, a: 1.0 } } else { panel.mix(text, 0.45) });
        let legible = |colour: Colour| colour.darker(if is_light { 0.32 } else { 0.0 });
        let well = if is_light { panel.mix(text, 0.12) } else { panel.darker(0.28) };
        Self {
            backdrop: if is_light { panel.mix(accent, 0.2) } else { panel.darker(0.42) },
            button: if is_light { panel.mix(accent, 0.26) } else { panel.mix(text, 0.1).mix(accent, 0.12) },
            dim_text: text.mix(panel, 0.3),
            primary: match is_light {
                true if accent.is_light() => legible(accent),
                true => accent,
                false => ours.primary,
            },
            good: legible(ours.good),
            bad: legible(ours.bad),
            frame: panel.mix(accent, 0.6),
            floor: [0.03, 0.07, 0.11].map(|share| panel.mix(text, share)),
            card: if is_light { panel.lighter(0.4) } else { panel.mix(text, 0.04) },
            shadow: SHADOW.faded(if is_light { 0.45 } else { 1.0 }),
            panel,
            well,
            text,
            accent,
            ..ours
        }
    }

    pub fn pack(&self, index: usize) -> Colour {
        self.packs[index % self.packs.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stands_out_from_whatever_panel_a_theme_gives() {
        for (panel, is_light) in [([250, 240, 220, 255], true), ([20, 50, 30, 255], false)] {
            let mut theme = Theme::default();
            theme.colours.insert("panel", vec![panel]);
            let Palette { text, dim_text, backdrop, well, button, card, .. } = Palette::of(&theme);
            assert_eq!([backdrop, well, button, card].map(Colour::is_light), [is_light; 4]);
            assert_eq!([text, dim_text].map(Colour::is_light), [!is_light; 2]);
        }
        assert_eq!(Palette::of(&Theme::default()), Palette::default());
    }
}
