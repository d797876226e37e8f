//! The sides of a cell, and how a tile stands to them.

use super::{Offset, Pos, Topology};
use crate::source::{Diagnostic, suggestion};

/// A side of a cell, counted clockwise from the right, or on hexagons from the lower right.
pub(crate) type Side = usize;

impl Topology {
    pub fn side_names(self) -> &'static [&'static str] {
        match self {
            Self::Square => &["right", "down", "left", "up"],
            Self::Hex => &["down-right", "down", "down-left", "up-left", "up", "up-right"],
        }
    }

    pub fn side_named(self, name: &str) -> Result<Side, Diagnostic> {
        let names = self.side_names();
        let unknown = || Diagnostic::error(format!("`{name}` is not a side of a cell")).help(suggestion(name, names));
        names.iter().position(|side| side.eq_ignore_ascii_case(name.trim())).ok_or_else(unknown)
    }

    /// How many sides a cell has, and so how many turns go all the way round.
    #[inline]
    pub fn sides(self) -> usize {
        2 * self.axes().len()
    }

    /// The way to the neighbour on a side.
    #[inline]
    pub fn across(self, side: Side) -> Offset {
        let axes = self.axes();
        if side < axes.len() { axes[side] } else { -axes[side - axes.len()] }
    }

    pub fn opposite(self, side: Side) -> Side {
        (side + self.axes().len()) % self.sides()
    }

    /// The side of `from` that `to` touches.
    pub fn side_towards(self, from: Pos, to: Pos) -> Option<Side> {
        (0..self.sides()).find(|&side| self.across(side) == self.between(from, to))
    }

    pub fn between(self, from: Pos, to: Pos) -> Offset {
        self.offset_of(to) - self.offset_of(from)
    }

    /// An offset after so many turns clockwise.
    pub fn turned(self, offset: Offset, turns: usize) -> Offset {
        (0..turns).fold(offset, |Offset { q, r }, _| match self {
            Self::Square => Offset::new(-r, q),
            Self::Hex => Offset::new(-r, q + r),
        })
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Joins(u8);

impl Joins {
    pub const NONE: Self = Self(0);
    /// The light and the heavy box-drawing characters, by the sides of a square that they reach.
    pub const GLYPHS: [[char; 16]; 2] = [
        ['·', '╶', '╷', '┌', '╴', '─', '┐', '┬', '╵', '└', '│', '├', '┘', '┴', '┤', '┼'],
        ['•', '╺', '╻', '┏', '╸', '━', '┓', '┳', '╹', '┗', '┃', '┣', '┛', '┻', '┫', '╋'],
    ];

    pub fn has(self, side: Side) -> bool {
        self.0 >> side & 1 == 1
    }

    pub fn with(self, side: Side) -> Self {
        Self(self.0 | 1 << side)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Side> {
        super::ones([self.0.into()])
    }

    pub fn turned(self, topology: Topology, turns: usize) -> Self {
        self.iter().map(|side| (side + turns) % topology.sides()).collect()
    }

    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub fn bits(self) -> u8 {
        self.0
    }
}

impl FromIterator<Side> for Joins {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::NONE, Self::with)
    }
}

/// What a main tile carries beside its number. Two cells are joined where each has the side towards the other, and a
/// piece is nothing but such cells, so like pieces that change places leave the same position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stance {
    pub joins: Joins,
    /// A [`Side`].
    pub facing: u8,
    /// The character that a map drew its piece with, or 0. It is shown, and decides nothing in play.
    pub letter: u16,
}

impl Stance {
    pub const NONE: Self = Self { joins: Joins::NONE, facing: 0, letter: 0 };

    pub fn turned(self, topology: Topology, turns: usize) -> Self {
        let facing = (usize::from(self.facing) + turns) % topology.sides();
        Self { joins: self.joins.turned(topology, turns), facing: facing as u8, ..self }
    }

    /// With what a phrase of a legend says: `facing up`, `ends left down` or `piece A`. `None` if it is no such phrase.
    pub fn reading(self, phrase: &str, topology: Topology) -> Option<Result<Self, Diagnostic>> {
        let (word, rest) = phrase.trim().split_once(' ')?;
        Some(match word {
            "facing" => topology.side_named(rest).map(|side| Self { facing: side as u8, ..self }),
            "ends" => {
                let sides =
                    rest.split([' ', ',']).filter(|name| !name.is_empty()).map(|name| topology.side_named(name));
                sides.collect::<Result<Joins, _>>().map(|joins| Self { joins, ..self })
            }
            "piece" => (rest.trim().parse().map(|key| self.lettered(key)))
                .map_err(|_| Diagnostic::error("a piece is named by its map character, as in \"piece A\"")),
            _ => return None,
        })
    }

    /// The phrases that say it, apart from its letter.
    pub fn phrases(self, topology: Topology) -> impl Iterator<Item = String> {
        let name = |side: Side| topology.side_names()[side];
        let ends =
            (!self.joins.is_empty()).then(|| format!("ends {}", Vec::from_iter(self.joins.iter().map(name)).join(" ")));
        ends.into_iter().chain((self.facing != 0).then(|| format!("facing {}", name(self.facing.into()))))
    }

    pub fn lettered(self, key: char) -> Self {
        // The second unit of a character that has two is never a character of its own.
        Self { letter: key.encode_utf16(&mut [0; 2]).last().copied().unwrap_or(0), ..self }
    }

    /// All of it that bears on play, as one number.
    pub fn bits(self) -> u16 {
        u16::from_le_bytes([self.joins.0, self.facing])
    }
}
