//! What a level writes in, between and beside its cells, and its regions.

use std::collections::BTreeMap;
use std::fmt;

use crate::grid::{Dir, Grid, Index, Pos};
use crate::source::Place;

/// Where a clue stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Spot {
    Cell(Pos),
    /// On the edge that two neighbours share. It reads from the first to the second.
    Between(Pos, Pos),
    /// On one side of the board, beside the row or the column of this number.
    Side(Dir, i32),
}

impl Spot {
    /// The kinds of place, as levels and scripts name them.
    pub const KINDS: [&str; 6] = ["left", "right", "top", "bottom", "cells", "between"];
    pub const SIDES: [(&str, Dir); 4] =
        [("left", Dir::Left), ("right", Dir::Right), ("top", Dir::Up), ("bottom", Dir::Down)];

    pub fn kind(self) -> &'static str {
        match self {
            Self::Cell(_) => "cells",
            Self::Between(..) => "between",
            Self::Side(dir, _) => Self::SIDES.iter().find(|&&(_, own)| own == dir).map_or("", |&(name, _)| name),
        }
    }

    /// The cells that it is about, from the left or the top, with any gaps.
    pub fn cells(self, grid: Grid) -> Vec<Pos> {
        match self {
            Self::Cell(at) => vec![at],
            Self::Between(from, to) => vec![from, to],
            Self::Side(dir, x) if dir.is_vertical() => (0..grid.height).map(|y| Pos::new(x, y)).collect(),
            Self::Side(_, y) => (0..grid.width).map(|x| Pos::new(x, y)).collect(),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(at) => write!(f, "in {at}"),
            Self::Between(from, to) => write!(f, "between {from} and {to}"),
            Self::Side(dir, number) => write!(f, "of {} {number}", if dir.is_vertical() { "column" } else { "row" }),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Clue {
    /// Words parted by single spaces.
    pub text: String,
    pub place: Place,
}

impl Clue {
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.split(' ')
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clues {
    pub written: BTreeMap<Spot, Clue>,
    /// By index, the region that a cell is in. Empty if there are none.
    pub regions: Vec<Option<u32>>,
}

impl Clues {
    pub fn region(&self, at: Index) -> Option<u32> {
        self.regions.get(at).copied().flatten()
    }

    /// Those on one side, with the number of their row or column.
    pub fn beside(&self, side: Dir) -> impl Iterator<Item = (i32, &Clue)> {
        let on_side = self.written.range(Spot::Side(side, i32::MIN)..=Spot::Side(side, i32::MAX));
        on_side.filter_map(|(spot, clue)| if let Spot::Side(_, number) = *spot { Some((number, clue)) } else { None })
    }

    /// The most words in any clue on one side.
    pub fn depth(&self, side: Dir) -> usize {
        self.beside(side).map(|(_, clue)| clue.words().count()).max().unwrap_or(0)
    }
}
