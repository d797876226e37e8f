//! Sets of what a cell may hold.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::grid::{Tile, ones};

/// The most kinds of tile in a game with constraints. The last bit stands for no tile.
pub(crate) const MAX_KINDS: usize = 63;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Values(u64);

impl Values {
    pub const NONE: Self = Self(0);
    /// Every kind of tile, and no tile.
    pub const COUNT: usize = MAX_KINDS + 1;

    pub fn of(tile: Option<Tile>) -> Self {
        Self::numbered(tile.map_or(MAX_KINDS, Tile::number))
    }

    pub fn numbered(number: usize) -> Self {
        Self(1 << number)
    }

    /// The number of its first value.
    pub fn number(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// The tile of its first value.
    pub fn tile(self) -> Option<Tile> {
        (self.number() < MAX_KINDS).then(|| Tile::new(self.number()))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Each value as a set of one.
    pub fn iter(self) -> impl Iterator<Item = Self> {
        ones([self.0]).map(Self::numbered)
    }
}

impl BitAnd for Values {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Values {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAndAssign for Values {
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Values {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Values {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Self> for Values {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl FromIterator<Tile> for Values {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().map(|tile| Self::of(Some(tile))).collect()
    }
}
