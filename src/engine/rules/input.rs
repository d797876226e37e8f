//! What the player may do, where that is declared and not left to a hook.

use std::ops::Range;

use super::{Answers, Blast, TileSet};
use crate::engine::Input;
use crate::grid::Tile;
use crate::source::Place;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub swaps: Option<Swaps>,
    pub shifts: Option<Shifts>,
    pub paths: Paths,
    pub sliding: Option<Sliding>,
    pub walking: Option<Walking>,
    pub drags: Option<Along>,
    pub turns: Option<Turns>,
    pub paints: Option<Paints>,
    pub answers: Option<Answers>,
    pub trays: Vec<Tray>,
    pub buttons: Vec<Button>,
    pub boosters: Vec<Booster>,
    pub gates: Vec<Gate>,
}

impl Inputs {
    #[inline]
    pub fn gate(&self, input: Input) -> Option<&Gate> {
        self.gates.iter().find(|gate| gate.input == input)
    }

    /// Whether the usual candidates are only some of the paths.
    pub fn samples_paths(&self) -> bool {
        (self.paths.length.is_none() && self.paths.between.is_none())
            && self.gate(Input::Path).is_none_or(|gate| gate.list.is_none())
    }
}

/// What a script says of an input's actions before any is carried out. It is part of the rule.
#[derive(Clone, Debug)]
pub(crate) struct Gate {
    pub input: Input,
    /// The function that tells whether one action is legal.
    pub guard: Option<String>,
    /// The function that lists the legal actions.
    pub list: Option<String>,
    pub alike: Option<Alike>,
    pub place: Option<Place>,
}

impl Gate {
    /// The function that decides what is legal, in place of the hook.
    pub fn decider(&self) -> Option<&str> {
        self.guard.as_deref().or(self.list.as_deref())
    }
}

/// Which cells are one choice. An action on any of them is carried out on the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alike {
    /// Those with the same main tile.
    Tile,
    /// Like tiles that are joined.
    Patch,
    /// As [`Self::Tile`], and if a button shows that tile, it is pressed instead.
    Button,
    /// Those of a row or a column, as far as no gap parts them.
    Row,
    Column,
}

/// The script's advice to bots and solvers, by the names of its functions. No proof rests on it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guide {
    pub distance: Option<String>,
    pub hint: Option<String>,
    /// Whether a generated level is fit to keep.
    pub accept: Option<String>,
    /// Gives the cells that the player sees a line round.
    pub outline: Option<String>,
    pub place: Option<Place>,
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
#[derive(Clone, Debug, Default)]
pub(crate) struct Paths {
    /// Only those over tiles of one colour.
    pub same_colour: bool,
    /// Only those of so many cells.
    pub length: Option<usize>,
    /// Only those from one of these tiles, over empty cells, to another like it.
    pub between: Option<TileSet>,
}

/// Where a dragged tile or piece can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Along {
    /// Straight, the way in which it is longest.
    Length,
    /// Straight, any way.
    Lines,
    /// By any free route.
    Routes,
    /// It is lifted, and lands wherever it fits.
    Anywhere,
    /// The engine moves nothing, and the script says what a drag does.
    Script,
}

/// A tap turns a tile or a piece clockwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turns {
    /// A secondary tap turns it back.
    pub both_ways: bool,
}

/// A drag taps the cells that it passes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paints {
    /// Only those that show the tile and the text that the first one did.
    pub alike: bool,
}

/// Places off the board for tiles and pieces.
#[derive(Clone, Debug)]
pub(crate) struct Tray {
    pub name: String,
    /// What the screen calls it, if anything.
    pub label: Option<String>,
    /// Its part of the ledger's slots.
    pub slots: Range<usize>,
    pub refill: TrayRefill,
    /// Only the first can be taken, and the rest move up.
    pub is_queue: bool,
    /// The player can drop from it onto the board.
    pub drops: bool,
    /// What is drawn for it is turned at random.
    pub turned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrayRefill {
    Never,
    Always,
    WhenEmpty,
}

impl Tray {
    /// The slots of the ledger from which the player can drop.
    pub fn open_slots(&self) -> Range<usize> {
        let count = if self.is_queue { 1 } else { self.slots.len() };
        self.slots.start..self.slots.start + if self.drops { count } else { 0 }
    }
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
    /// What it does, for the player.
    pub help: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum BoosterEffect {
    /// Fires at a cell of the player's choice.
    Blast(Blast),
    /// Swaps two neighbours, match or not.
    Swap,
    Shuffle,
}
