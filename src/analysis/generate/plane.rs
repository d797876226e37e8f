//! One value for each cell of a board that is being designed.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use crate::grid::{Grid, Pos};
use crate::level::Symmetry;

#[derive(Clone, Debug)]
pub(super) struct Plane<T> {
    pub grid: Grid,
    /// In reading order.
    values: Vec<T>,
}

impl<T> Plane<T> {
    pub fn new(grid: Grid, value: impl FnMut(Pos) -> T) -> Self {
        Self { grid, values: grid.positions().map(value).collect() }
    }

    pub fn get(&self, at: Pos) -> Option<&T> {
        self.grid.contains(at).then(|| &self[at])
    }

    /// The cells whose value is wanted.
    pub fn those(&self, is_wanted: impl Fn(&T) -> bool) -> Vec<Pos> {
        self.grid.positions().filter(|&at| is_wanted(&self[at])).collect()
    }
}

impl Plane<char> {
    pub fn of_rows(grid: Grid, rows: &[String]) -> Self {
        Self { grid, values: rows.iter().flat_map(|row| row.chars()).collect() }
    }

    pub fn rows(&self) -> Vec<String> {
        self.values.chunks(self.grid.width as usize).map(String::from_iter).collect()
    }
}

impl<T> Index<Pos> for Plane<T> {
    type Output = T;

    fn index(&self, at: Pos) -> &T {
        &self.values[self.grid.ordinal(at)]
    }
}

impl<T> IndexMut<Pos> for Plane<T> {
    fn index_mut(&mut self, at: Pos) -> &mut T {
        &mut self.values[self.grid.ordinal(at)]
    }
}

pub(super) fn neighbours(grid: Grid, at: Pos) -> impl Iterator<Item = Pos> {
    grid.topology.around().map(move |by| grid.topology.moved(at, by)).filter(move |&to| grid.contains(to))
}

/// The cells that can be reached from these without leaving those that are open.
pub(super) fn reached(grid: Grid, mut from: Vec<Pos>, is_open: impl Fn(Pos) -> bool) -> BTreeSet<Pos> {
    let mut reached = BTreeSet::from_iter(from.iter().copied());
    while let Some(at) = from.pop() {
        from.extend(neighbours(grid, at).filter(|&to| is_open(to) && reached.insert(to)));
    }
    reached
}

pub(super) fn is_connected(grid: Grid, cells: &[Pos]) -> bool {
    reached(grid, cells.iter().take(1).copied().collect(), |at| cells.contains(&at)).len() == cells.len()
}

/// A cell and its images, each once.
pub(super) fn orbit(symmetry: Symmetry, grid: Grid, at: Pos) -> Vec<Pos> {
    BTreeSet::from_iter(symmetry.images(at, grid.width, grid.height)).into_iter().collect()
}
