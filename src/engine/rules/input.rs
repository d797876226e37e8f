//! What the player may do, where that is declared and not left to a hook.

use super::Blast;
use crate::grid::Tile;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub swaps: Option<Swaps>,
    pub shifts: Option<Shifts>,
    pub paths: Paths,
    pub sliding: Option<Sliding>,
    pub walking: Option<Walking>,
    pub buttons: Vec<Button>,
    pub boosters: Vec<Booster>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Swaps {
    pub must_match: bool,
    pub with_empty: bool,
}

/// Rows and columns rotate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shifts {
    pub must_match: bool,
}

/// Which dragged paths reach the script.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Paths {
    /// Only those over tiles of one colour.
    pub same_colour: bool,
    /// Only those of so many cells, which are then all listed as candidates.
    pub length: Option<usize>,
}

/// Pieces slide into the one empty cell, until they are in order.
#[derive(Clone, Debug)]
pub(crate) struct Sliding {
    /// The solved board in reading order, without the last cell, which is empty.
    pub pieces: Vec<Tile>,
    /// The start, in reading order: each piece by its number from 1, and 0 for the empty cell.
    /// Without it the pieces are shuffled.
    pub order: Option<Vec<usize>>,
}

/// The directions move one tile, which picks up, opens and pushes others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walking {
    pub walker: Tile,
    /// How many tiles in a row it can push.
    pub strength: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Button {
    pub name: String,
    pub label: String,
    /// The key that presses it.
    pub key: Option<char>,
    /// A tile to show on it.
    pub tile: Option<Tile>,
    /// Pressing it is no move.
    pub free: bool,
}

/// Help that a level may grant. Using one is no move.
#[derive(Clone, Debug)]
pub(crate) struct Booster {
    pub name: String,
    pub effect: BoosterEffect,
    pub look: super::Look,
}

#[derive(Clone, Debug)]
pub(crate) enum BoosterEffect {
    /// Fires at a cell of the player's choice.
    Blast(Blast),
    /// Swaps two neighbours, match or not.
    Swap,
    Shuffle,
}
