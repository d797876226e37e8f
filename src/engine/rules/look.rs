//! How a game is shown. Of the engine, only previews and painting read it, to know what the player is shown.

use std::ops::RangeInclusive;

use crate::grid::Tile;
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
    /// In place of `tint`, while it is there.
    pub tint_in_place: Option<[u8; 3]>,
    /// In place of `tint`: pieces take them in turn, by their letters.
    pub tints: Vec<[u8; 3]>,
    /// Of the label.
    pub ink: Option<[u8; 3]>,
    /// Pictures of a whole piece, of which it has the one nearest to its proportions.
    pub bodies: Vec<Location>,
    /// It is drawn as one with the like tiles that it touches.
    pub blends: bool,
    /// It is nothing but its label, in large.
    pub is_text: bool,
}

impl Look {
    /// For a piece that a map drew with this letter.
    pub fn tint_for(&self, letter: u16) -> Option<[u8; 3]> {
        usize::from(letter).checked_rem(self.tints.len()).map(|turn| self.tints[turn]).or(self.tint)
    }
}

/// How a kind of cell value is shown.
#[derive(Clone, Debug)]
pub(crate) struct CellText {
    /// By its number in the rules.
    pub value: usize,
    /// Each character is small, and has a place of its own.
    pub is_marks: bool,
    /// The colour of every text, or of the numbers from 1 on.
    pub inks: Vec<[u8; 3]>,
}

#[derive(Clone, Debug)]
pub(crate) struct StatedGoal {
    pub text: String,
    pub picture: Option<Tile>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Presentation {
    /// How to play: the comment at the top of the script.
    pub description: String,
    /// What `is_won` asks for, in the script's words.
    pub goal: Option<StatedGoal>,
    /// The names of the sounds in the game's theme.
    pub sounds: Vec<String>,
    /// A replay carries no theme, so in one a sound that is not known is silent and no error.
    pub is_replayed: bool,
    /// Nor does it carry images. These are named, and were not found.
    pub missing_images: Vec<String>,
    /// Shown at a win, and cut up over any sliding pieces.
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
    pub cell_texts: Vec<CellText>,
    /// Whether pointing at an action shows what it would do, if the script says.
    pub previews: Option<bool>,
}
