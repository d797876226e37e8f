//! Gravity that follows a counter.

use super::CounterId;
use crate::grid::{Dir, Grid, Topology};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ChangingGravity {
    pub counter: CounterId,
    pub change: GravityChange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GravityChange {
    /// The counter is how many rows at the bottom are under water, in which tiles float up.
    Rises,
    /// For each of the counter, gravity turns a quarter clockwise; on hexagons, upside down.
    Turns,
}

impl ChangingGravity {
    /// How many different gravities a board has.
    pub fn steps(self, grid: Grid) -> usize {
        match (self.change, grid.topology) {
            (GravityChange::Rises, _) => grid.height as usize + 1,
            (GravityChange::Turns, Topology::Square) => 4,
            (GravityChange::Turns, Topology::Hex) => 2,
        }
    }

    /// Which of those a value of the counter gives.
    pub fn step(self, value: i64, grid: Grid) -> usize {
        match self.change {
            GravityChange::Rises => value.clamp(0, grid.height.into()) as usize,
            GravityChange::Turns => value.rem_euclid(self.steps(grid) as i64) as usize,
        }
    }

    /// What becomes of `dir` in a cell of row `y`.
    pub fn applied(self, step: usize, dir: Dir, y: i32, grid: Grid) -> Dir {
        let turned = |dir: Dir| match dir {
            _ if grid.topology == Topology::Hex => dir.opposite(),
            Dir::Down => Dir::Left,
            Dir::Left => Dir::Up,
            Dir::Up => Dir::Right,
            Dir::Right => Dir::Down,
        };
        match self.change {
            GravityChange::Rises if y >= grid.height - step as i32 => Dir::Up,
            GravityChange::Rises => dir,
            GravityChange::Turns => (0..step).fold(dir, |dir, _| turned(dir)),
        }
    }
}
