//! What one cell holds.

use std::num::NonZeroU16;
use std::ops::BitOr;

use super::Stance;

/// A kind of tile: its number in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Tile(NonZeroU16);

impl Tile {
    pub fn new(number: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(number as u16))
    }

    pub fn number(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// What a tile matches as. Tiles of colour 0 match nothing.
pub(crate) type Colour = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Layer {
    /// Under the tiles that move.
    Floor,
    #[default]
    Main,
    /// Over the tiles that move.
    Cover,
}

impl Layer {
    /// Bottom first.
    pub const ALL: [Self; 3] = [Self::Floor, Self::Main, Self::Cover];

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Main => "main",
            Self::Cover => "cover",
        }
    }
}

/// What the inner loops must know of a cell without looking in the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits(u8);

impl Traits {
    pub const NONE: Self = Self(0);
    /// There is no cell here.
    pub const GAP: Self = Self(1);
    /// Empty, and a tile may come in.
    pub const OPEN: Self = Self(2);
    /// The tile can fall or be moved.
    pub const LOOSE: Self = Self(4);
    pub const SWAPPABLE: Self = Self(8);
    /// Swapping the tile may do something without a match.
    pub const PAIRS: Self = Self(16);
    /// The tile may clear itself when it rests.
    pub const RESTLESS: Self = Self(32);
    /// The tile that the player walks.
    pub const WALKER: Self = Self(64);
    /// A hit removes the tile and does nothing else.
    pub const PLAIN: Self = Self(128);

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    pub(super) fn bits(self) -> u8 {
        self.0
    }
}

impl BitOr for Traits {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The main layer of a cell in one word: tile, traits and colour, so that they move as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece(u32);

impl Piece {
    pub const GAP: Self = Self::new(None, Traits::GAP, 0);
    pub const EMPTY: Self = Self::new(None, Traits::OPEN, 0);

    pub const fn new(tile: Option<Tile>, traits: Traits, colour: Colour) -> Self {
        let tile = match tile {
            Some(tile) => tile.0.get(),
            None => 0,
        };
        Self((tile as u32) << 16 | (traits.0 as u32) << 8 | colour as u32)
    }

    pub fn tile(self) -> Option<Tile> {
        NonZeroU16::new((self.0 >> 16) as u16).map(Tile)
    }

    pub fn colour(self) -> Colour {
        self.0 as u8
    }

    pub(super) fn bits(self) -> u32 {
        self.0
    }

    pub(super) fn trait_bits(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// Whether it has any of `traits`.
    pub fn is(self, traits: Traits) -> bool {
        self.trait_bits() & traits.0 != 0
    }

    /// The same tile under something that holds it still.
    pub fn held(self) -> Self {
        let kept = self.trait_bits() & (Traits::GAP | Traits::WALKER).0;
        Self::new(self.tile(), Traits(kept), self.colour())
    }
}

/// Everything in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub floor: Option<Tile>,
    pub piece: Piece,
    pub cover: Option<Tile>,
    /// Moves and vanishes with the main tile. 0 is not shown.
    pub number: i32,
    /// So does this.
    pub stance: Stance,
}

impl Cell {
    pub const EMPTY: Self = Self { floor: None, piece: Piece::EMPTY, cover: None, number: 0, stance: Stance::NONE };
    pub const GAP: Self = Self { piece: Piece::GAP, ..Self::EMPTY };

    pub fn is_gap(self) -> bool {
        self.piece.is(Traits::GAP)
    }

    pub fn without_letter(self) -> Self {
        Self { stance: Stance { letter: 0, ..self.stance }, ..self }
    }

    pub fn tile(self, layer: Layer) -> Option<Tile> {
        match layer {
            Layer::Floor => self.floor,
            Layer::Main => self.piece.tile(),
            Layer::Cover => self.cover,
        }
    }

    /// Bottom first.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        Layer::ALL.into_iter().filter_map(move |layer| self.tile(layer))
    }
}
