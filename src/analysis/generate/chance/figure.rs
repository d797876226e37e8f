//! Figures in which blockers are laid.
//!
//! A figure gives each cell a depth. Cells of equal depth are taken together, the least deep first, so a figure of any
//! size is whole, and layers of different strength lie round one another.

use super::super::attempt::Draws;
use crate::engine::Stream;
use crate::grid::{Grid, Pos, Topology};

/// A place from the middle of the board, in half cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn of(at: Pos, grid: Grid) -> Self {
        let lowered = i32::from(grid.topology == Topology::Hex && at.x % 2 == 1);
        Self { x: 2 * at.x + 1 - grid.width, y: 2 * at.y + 1 - grid.height + lowered }
    }
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Square,
    Diamond,
    Disc,
    Band,
    Column,
    Tower,
    Cross,
    Saltire,
    /// It points up or down, by its sign.
    Chevron(i32),
    /// It rises towards the middle or towards the sides, by its sign.
    Slope(i32),
    Rim,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    shape: Shape,
    focus: Point,
    /// The depth at which it is hollowed out to a ring.
    radius: i32,
}

impl Figure {
    pub fn random(grid: Grid, rng: &mut Stream) -> Self {
        use Shape::*;
        let sign = if rng.one_in(2) { 1 } else { -1 };
        let shapes = [
            Square,
            Square,
            Diamond,
            Diamond,
            Disc,
            Band,
            Column,
            Tower,
            Cross,
            Saltire,
            Chevron(sign),
            Slope(sign),
            Slope(0),
            Rim,
        ];
        let shape = shapes[rng.below(shapes.len())];
        // Most figures lie in the middle or below it, where the player has room to work from above.
        let cell = Pos::new(rng.among(0..=grid.width / 3), rng.among(grid.height / 3..=grid.height - 1));
        let Point { x, y } = Point::of(cell, grid);
        let is_closed = matches!(shape, Square | Diamond | Disc);
        let is_paired = matches!(shape, Column) || (is_closed || matches!(shape, Tower)) && rng.one_in(2);
        let focus = Point { x: if is_paired { x } else { 0 }, y: if rng.one_in(3) { 0 } else { y } };
        let is_ring = is_closed && !is_paired && rng.one_in(2);
        Self {
            shape,
            focus,
            radius: if is_ring { 2 * rng.among(2..=(grid.width.min(grid.height) / 2).max(2)) } else { 0 },
        }
    }

    pub fn depth(self, at: Pos, grid: Grid) -> i32 {
        let Point { x, y } = Point::of(at, grid);
        let (across, down, above_floor) = ((x - self.focus.x).abs(), (y - self.focus.y).abs(), grid.height - y);
        let depth = match self.shape {
            Shape::Square => across.max(down),
            Shape::Diamond => across + down,
            Shape::Disc => (across * across + down * down).isqrt() / 2 * 2,
            Shape::Band => down,
            Shape::Column => across,
            Shape::Tower => (4 * across).max(above_floor),
            Shape::Cross => across.min(down),
            Shape::Saltire => (across - down).abs(),
            Shape::Chevron(sign) => (y - self.focus.y + sign * (across - grid.width / 4 * 2)).abs(),
            Shape::Slope(sign) => return above_floor + sign * across,
            Shape::Rim => (grid.width - x.abs()).min(above_floor),
        };
        (depth - self.radius).abs()
    }
}
