//! The `[generate]` table: how new levels may differ from this one.

use std::ops::RangeInclusive;

use super::document::Field;
use super::map::Map;
use crate::engine::MAX_MOVES;
use crate::grid::{Grid, Pos};
use crate::source::{Diagnostic, Diagnostics};

pub(super) const STEERING_KEYS: [&str; 4] = ["keep", "outline", "symmetry", "moves"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    /// The cells that stay as they are.
    pub kept: Vec<Pos>,
    pub keeps_outline: bool,
    /// `None` leaves it to the generator.
    pub symmetry: Option<Symmetry>,
    pub moves: Option<RangeInclusive<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    None,
    /// The left half mirrors the right.
    Mirror,
    /// So does the top half the bottom.
    Both,
    /// It is the same upside down.
    Turn,
}

impl Symmetry {
    pub(super) const NAMED: [(&str, Self); 4] =
        [("none", Self::None), ("mirror", Self::Mirror), ("both", Self::Both), ("turn", Self::Turn)];

    /// A cell and those that must be like it, with repeats.
    pub fn images(self, at: Pos, width: i32, height: i32) -> Vec<Pos> {
        let (x, y) = (width - 1 - at.x, height - 1 - at.y);
        match self {
            Self::None => vec![at],
            Self::Mirror => vec![at, Pos::new(x, at.y)],
            Self::Both => vec![at, Pos::new(x, at.y), Pos::new(at.x, y), Pos::new(x, y)],
            Self::Turn => vec![at, Pos::new(x, y)],
        }
    }
}

impl Steering {
    pub(super) fn read(table: Option<&Field<'_>>, grid: Grid, found: &mut Diagnostics) -> Self {
        let Some(keys) = table.map(|table| table.table(&STEERING_KEYS, found)) else { return Self::default() };
        Self {
            kept: keys.read("keep", found, |field| kept(field, grid)).unwrap_or_default(),
            keeps_outline: keys.read("outline", found, keeps_outline).unwrap_or(false),
            symmetry: keys.read("symmetry", found, symmetry),
            moves: keys.read("moves", found, moves),
        }
    }
}

fn kept(field: &Field<'_>, grid: Grid) -> Result<Vec<Pos>, Diagnostic> {
    let map = Map::covering(field, grid)?;
    Ok(grid.positions().zip(map.keys()).filter(|&(_, key)| key != '.').map(|(at, _)| at).collect())
}

fn keeps_outline(field: &Field<'_>) -> Result<bool, Diagnostic> {
    match field.keyword().as_deref() {
        Some("keep") => Ok(true),
        Some("vary") => Ok(false),
        _ => Err(field.must_be("\"keep\" or \"vary\"")),
    }
}

fn symmetry(field: &Field<'_>) -> Result<Symmetry, Diagnostic> {
    let named = Symmetry::NAMED.iter().find(|(name, _)| field.keyword().as_deref() == Some(name));
    named.map(|&(_, symmetry)| symmetry).ok_or_else(|| field.must_be("\"mirror\", \"both\", \"turn\" or \"none\""))
}

fn moves(field: &Field<'_>) -> Result<RangeInclusive<u32>, Diagnostic> {
    match field.each(|item| item.within(1..=MAX_MOVES))?[..] {
        [least, most] if least <= most => Ok(least..=most),
        _ => Err(field.error("`moves` is the fewest and the most here, as in [15, 30]")),
    }
}
