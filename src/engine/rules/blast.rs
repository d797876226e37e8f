//! What specials clear, alone and in pairs.

use super::TileSet;
use crate::grid::{Offset, Tile};
use crate::source::Place;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Blast {
    /// Lines to the edges. `spread` more run on each side of the one through the cell.
    Lines {
        across: bool,
        down: bool,
        spread: i32,
    },
    /// A square of this radius; on hexagons, a hexagon.
    Area(i32),
    /// Every cell within so many steps.
    Diamond(i32),
    Drawn(Vec<Offset>),
    Board,
    /// Every tile of the colour that it was swapped with, or else of the commonest.
    Colour,
    /// So many cells, those that a goal needs first.
    Seek(u32),
    /// The cells that a script function of this name gives.
    Hook(String),
}

/// Two neighbours that combine. Both are used up, and the blast fires at the landing cell, or the tapped one.
#[derive(Clone, Debug)]
pub(crate) struct Pair {
    pub first: TileSet,
    pub second: TileSet,
    pub blast: Blast,
    /// The second tile fires from every cell that the blast hits.
    pub carries: bool,
    /// What is left at the landing cell.
    pub leaves: Option<Tile>,
    /// They swap without a match.
    pub by_swap: bool,
    /// Either combines with the other when a tap fires it.
    pub by_tap: bool,
    pub place: Option<Place>,
}

impl Pair {
    /// The two tiles in its order, if they make it.
    pub fn order(&self, a: Tile, b: Tile) -> Option<(Tile, Tile)> {
        [(a, b), (b, a)].into_iter().find(|&(first, second)| self.first.has(first) && self.second.has(second))
    }
}

/// What a level has happen after a win: spare moves turn into specials, and all specials fire.
#[derive(Clone, Debug)]
pub(crate) struct Finale {
    pub specials: Vec<Tile>,
    /// For each spare move, in place of the script's.
    pub points: Option<i64>,
}
