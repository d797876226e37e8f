//! Kinds of tile, and sets of them.

use super::{Blast, CounterId, Look};
use crate::grid::{Colour, Layer, Mask, Offset, Piece, Tile, WORD, ones};

pub(crate) const MAX_TILES: usize = 1024;
pub(crate) const MAX_WEIGHT: f64 = 1e6;

#[derive(Clone, Debug)]
pub(crate) struct TileKind {
    pub name: String,
    pub key: Option<char>,
    pub layer: Layer,
    pub colour: Colour,
    pub deal_weight: f64,
    pub refill_weight: f64,
    /// Refills bring no more while the board holds this many.
    pub at_most: Option<u32>,
    pub look: Look,
    /// What it does, for the player.
    pub help: Option<String>,
    /// The tile that players, hints and bots see in its place.
    pub looks_like: Option<Tile>,
    /// Scored whenever it is hit, picked up, or made by merging.
    pub points: i64,

    /// Neither falls nor moves, and so cuts off the cells below it.
    pub fixed: bool,
    pub swappable: bool,
    /// A cover that keeps the tile under it from moving.
    pub holds: bool,

    /// Cells of it that are joined are one [`Body`](crate::engine::Body).
    pub is_body: bool,
    /// It has ends, which need not meet another's.
    pub has_ends: bool,
    /// It keeps the side that it faces.
    pub faces: bool,
    /// The cells that it takes when it is placed. Empty for a single one.
    pub shape: Vec<Offset>,

    pub hit_by: Causes,
    /// Only matches and blasts of this colour hit it, unless it is 0.
    pub hit_by_colour: Colour,
    /// A hit leaves it as it is.
    pub lasts: bool,
    /// Collected at each hit.
    pub gives: Vec<Tile>,
    /// Each hit on it adds one to this counter.
    pub adds_to: Option<CounterId>,
    /// Each hit on it is passed on to the nearest of these, whatever that is hit by.
    pub unlocks: Vec<Tile>,
    /// The script function that is told of each hit.
    pub on_hit: Option<String>,
    /// A floor that these carry to the other cells that they hit.
    pub spreads_by: Causes,
    /// What a hit leaves in its place.
    pub becomes: Option<Tile>,
    /// A hit takes only an outer layer, so it is not yet collected.
    pub peels: bool,
    pub blast: Option<Blast>,
    pub stops_lines: bool,
    pub fires_on_tap: bool,
    pub fires_on_swap: bool,
    pub fires_at_rest: bool,
    /// Is collected when it rests on an exit.
    pub exits: bool,

    /// Takes a neighbour after a move that destroyed none of it.
    pub spreads: bool,
    /// Starts with this number, which each move lowers. At 0 the game is lost.
    pub countdown: Option<i32>,

    /// A floor or cover on which nothing walks or is pushed.
    pub solid: bool,
    pub pushable: bool,
    /// Is collected by walking onto it, which adds one to this counter.
    pub picked_into: Option<CounterId>,
    /// Gives way to the walker for one of this counter.
    pub opens_with: Option<CounterId>,
    /// What two of it make when a tilt brings them together.
    pub merges_into: Option<Tile>,

    /// Derived by [`super::Rules::derive_pieces`].
    pub piece: Piece,
}

impl TileKind {
    /// A tile with no behaviour of its own.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            key: None,
            layer: Layer::Main,
            colour: 0,
            deal_weight: 0.0,
            refill_weight: 0.0,
            at_most: None,
            look: Look::default(),
            help: None,
            looks_like: None,
            points: 0,
            fixed: false,
            swappable: true,
            holds: false,
            is_body: false,
            has_ends: false,
            faces: false,
            shape: Vec::new(),
            hit_by: Causes::USUAL,
            hit_by_colour: 0,
            lasts: false,
            gives: Vec::new(),
            adds_to: None,
            unlocks: Vec::new(),
            on_hit: None,
            spreads_by: Causes::NONE,
            becomes: None,
            peels: false,
            blast: None,
            stops_lines: false,
            fires_on_tap: false,
            fires_on_swap: false,
            fires_at_rest: false,
            exits: false,
            spreads: false,
            countdown: None,
            solid: false,
            pushable: false,
            picked_into: None,
            opens_with: None,
            merges_into: None,
            piece: Piece::EMPTY,
        }
    }

    pub fn can_join(&self) -> bool {
        self.is_body || self.has_ends
    }

    #[inline]
    pub fn takes(&self, strike: Strike) -> bool {
        self.hit_by.has(strike.cause) && (self.hit_by_colour == 0 || strike.colours.contains(&self.hit_by_colour))
    }

    /// Whether a hit on it does something beyond its own cell, apart from a blast.
    pub fn passes_hits_on(&self) -> bool {
        !self.gives.is_empty() || !self.unlocks.is_empty() || self.adds_to.is_some() || self.on_hit.is_some()
    }

    /// A floor that matches or blasts spread.
    pub fn is_carried(&self) -> bool {
        self.spreads_by != Causes::NONE
    }

    /// A main tile that fires when it is cleared, and is then gone.
    pub fn is_special(&self) -> bool {
        self.blast.is_some() && self.layer == Layer::Main && !self.lasts
    }

    /// A fixed piece with a shape of several cells.
    pub fn is_large_blocker(&self) -> bool {
        self.fixed && self.is_body && self.shape.len() > 1
    }

    /// Whether it is drawn by its joins, and not only by its sprites.
    pub fn is_outlined(&self) -> bool {
        self.can_join() || self.look.blends
    }

    /// Its name, and each part of it: `red:row` is `red` and `row` too.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.name.as_str()).chain(self.name.split(':'))
    }

    pub fn answers_to(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// What follows the colour in a name such as `red:row`.
    pub fn form(&self) -> Option<&str> {
        self.name.split_once(':').map(|(_, form)| form)
    }
}

/// Why a cell is hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It is in a group.
    Match = 1,
    Blast = 2,
    /// It touches a group.
    Beside = 4,
    /// Another tile `unlocks` it.
    Key = 8,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Match => "match",
            Self::Blast => "blast",
            Self::Beside => "beside",
            Self::Key => "key",
        }
    }
}

/// What hits a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Strike {
    pub cause: Cause,
    /// That of the group or of the tile that fires, and that of its partner in a pair. 0 is none.
    pub colours: [Colour; 2],
}

impl Strike {
    pub const fn new(cause: Cause, colour: Colour) -> Self {
        Self { cause, colours: [colour, 0] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Causes(u8);

impl Causes {
    pub const NONE: Self = Self(0);
    pub const USUAL: Self = Self(Cause::Match as u8 | Cause::Blast as u8);

    pub fn has(self, cause: Cause) -> bool {
        self.0 & cause as u8 != 0
    }
}

impl FromIterator<Cause> for Causes {
    fn from_iter<I: IntoIterator<Item = Cause>>(causes: I) -> Self {
        Self(causes.into_iter().fold(0, |bits, cause| bits | cause as u8))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TileSet {
    members: Vec<Tile>,
    bits: [u64; MAX_TILES / WORD],
}

impl TileSet {
    #[inline]
    pub fn has(&self, tile: Tile) -> bool {
        self.bits.has(tile.number())
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// In the order of declaration.
    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        self.members.iter().copied()
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let bits = tiles.into_iter().fold(<[u64; MAX_TILES / WORD]>::EMPTY, |bits, tile| bits.with(tile.number()));
        Self { members: ones(bits).map(Tile::new).collect(), bits }
    }
}
