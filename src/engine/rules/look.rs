//! How a game is shown. The engine carries this for the screen and never reads it.

use std::ops::RangeInclusive;

use crate::source::Location;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Look {
    /// Pictures that fill the cell, bottom first.
    pub sprites: Vec<Location>,
    /// Multiplies the sprites: red, green and blue.
    pub tint: Option<[u8; 3]>,
    /// Text on top.
    pub label: Option<String>,
    /// Drawn as well while the tile is where the script's win rule wants it.
    pub in_place: Vec<Location>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Presentation {
    /// How to play: the comment at the top of the script.
    pub description: String,
    /// The names of the sounds in the game's theme.
    pub sounds: Vec<String>,
    /// A replay carries no theme, so in one a sound that is not known is silent and no error.
    pub is_replayed: bool,
    /// Cut up over the sliding pieces.
    pub picture: Option<Location>,
    /// The param that a picture of the player's own is given to.
    pub picture_param: Option<String>,
    /// The param that is emptied when the player asks for a new shuffle.
    pub order_param: Option<String>,
    /// Whether the pieces of the picture start with their labels shown.
    pub numbers: bool,
    /// The keyboard's cursor holds two cells side by side, and one key swaps them.
    pub wide_cursor: bool,
    /// The sides that a board may have, if the player may choose.
    pub sizes: Option<RangeInclusive<i32>>,
}
