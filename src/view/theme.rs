//! The one palette that every screen and game shares.

use super::Colour;

pub(crate) const BACKDROP: Colour = Colour::hex(0x15122b);
pub(crate) const PANEL: Colour = Colour::hex(0x241f47);
/// A hollow in a panel: the track of a slider, the ground under a board.
pub(crate) const WELL: Colour = Colour::hex(0x1a1636);
/// The two squares of a board's chequer.
pub(crate) const CELLS: [Colour; 2] = [Colour::hex(0x2a2550), Colour::hex(0x322c5e)];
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
