//! The way that tiles fall in each cell of a draft.

use super::{Draft, Edited};
use crate::grid::{Dir, Grid, Pos, Topology};
use crate::level::terrain::ARROWS;

const PATH: &[&str] = &["gravity"];

impl Draft {
    /// In reading order. A cell with `None` has the script's gravity.
    pub fn gravity(&self, grid: Grid) -> Vec<Option<Dir>> {
        self.gravity_keys(grid).into_iter().map(dir_of).collect()
    }

    /// The direction, if the level names one for all its cells.
    pub fn whole_gravity(&self) -> Option<Dir> {
        Dir::named(self.get(PATH)?.as_str()?.trim())
    }

    /// With `None` every cell has the script's.
    pub fn set_whole_gravity(&mut self, dir: Option<Dir>) -> Edited {
        self.set(PATH, dir.map(|dir| dir.name().into()))
    }

    /// The directions that gravity can have, clockwise from down.
    pub fn gravity_choices(topology: Topology) -> &'static [Dir] {
        match topology {
            Topology::Square => &[Dir::Down, Dir::Left, Dir::Up, Dir::Right],
            Topology::Hex => &[Dir::Down, Dir::Up],
        }
    }

    pub(super) fn set_gravity(&mut self, grid: Grid, cells: impl IntoIterator<Item = (Pos, Option<Dir>)>) -> Edited {
        let old = self.gravity_keys(grid);
        let mut keys = old.clone();
        for (at, dir) in cells.into_iter().filter(|&(at, _)| grid.contains(at)) {
            let key = &mut keys[grid.ordinal(at)];
            *key = if dir_of(*key) == dir { *key } else { key_of(dir) };
        }
        match dir_of(keys[0]) {
            _ if keys == old => Ok(()),
            first if keys.iter().all(|&key| dir_of(key) == first) => self.set_whole_gravity(first),
            _ => {
                if self.whole_gravity().is_some() {
                    self.set(PATH, Some("".into()))?;
                }
                self.write_rows(PATH, grid, &keys)
            }
        }
    }

    fn gravity_keys(&self, grid: Grid) -> Vec<char> {
        let (whole, rows) = (self.whole_gravity(), self.rows(PATH));
        let drawn = |at: Pos| rows.get(at.y as usize)?.get(at.x as usize).copied().filter(|_| whole.is_none());
        grid.positions().map(|at| drawn(at).unwrap_or(key_of(whole))).collect()
    }
}

fn dir_of(key: char) -> Option<Dir> {
    ARROWS.iter().find(|(keys, _)| keys.contains(key)).map(|&(_, dir)| dir)
}

fn key_of(dir: Option<Dir>) -> char {
    ARROWS.iter().find(|arrow| Some(arrow.1) == dir).and_then(|(keys, _)| keys.chars().next()).unwrap_or('.')
}
