//! A level's walls, portals, conveyors, entries, exits and gravity.

use super::document::{Field, Table};
use super::goals::{weight, weighted_tile};
use super::map::Map;
use crate::engine::{Entry, Rules, Slot, TerrainPlan, Weights};
use crate::grid::{Dir, Grid, Index, Topology};
use crate::source::{Diagnostic, Diagnostics, suggestion};

pub(super) const ENTRY_KEYS: [&str; 2] = ["cells", "weights"];
pub(super) const ARROWS: [(&str, Dir); 4] =
    [("vV↓", Dir::Down), ("^↑", Dir::Up), ("<←", Dir::Left), (">→", Dir::Right)];

type Read<T> = Result<T, Diagnostic>;

/// The cells of the board, to check those that the terrain names.
pub(super) struct Ground<'a> {
    pub grid: Grid,
    /// In reading order.
    pub slots: &'a [Slot],
}

impl Ground<'_> {
    pub fn read(&self, level: &Table<'_>, rules: &Rules, found: &mut Diagnostics) -> TerrainPlan {
        let mut plan = TerrainPlan {
            place: level.get("portals").or(level.get("gravity")).map(Field::key_place),
            ..TerrainPlan::default()
        };
        let items = |key: &str| level.get(key).map(Field::items).unwrap_or_default();
        plan.gravity = level.read("gravity", found, |field| self.gravity(field)).unwrap_or_default();
        plan.walls = items("walls").iter().filter_map(|item| found.keep(self.wall(item))).collect();
        for item in items("portals") {
            plan.portals.extend(found.keep(self.portal(&item, &plan.portals)));
        }
        for item in items("conveyors") {
            plan.conveyors.extend(found.keep(self.conveyor(&item, &plan.conveyors)));
        }
        plan.exits = level.read("exits", found, |field| Ok(field.each(|item| self.cells(item))?.concat()));
        plan.entries = level
            .get("entries")
            .map(|field| field.items().iter().flat_map(|item| self.entries(item, rules, found)).collect());
        plan
    }

    fn cells(&self, field: &Field<'_>) -> Read<Vec<Index>> {
        let index = |pos: crate::grid::Pos| match self.grid.index(pos) {
            None => Err(field
                .error(format!("{pos} is off the {}x{} board", self.grid.width, self.grid.height))
                .help("cells count from 0,0 at the top left")),
            Some(index) => self.checked(index, field),
        };
        field.positions()?.into_iter().map(index).collect()
    }

    fn checked(&self, index: Index, field: &Field<'_>) -> Read<Index> {
        let pos = self.grid.pos(index);
        match self.slots[self.grid.ordinal(pos)].cell.is_gap() {
            true => Err(field.error(format!("{pos} is a gap"))),
            false => Ok(index),
        }
    }

    fn wall(&self, field: &Field<'_>) -> Read<(Index, Index)> {
        match self.cells(field)?[..] {
            [a, b] if self.grid.neighbours(a).any(|next| next == b) => Ok((a.min(b), a.max(b))),
            _ => Err(field.error("a wall stands between two neighbouring cells, as in \"2,3 3,3\"")),
        }
    }

    fn portal(&self, field: &Field<'_>, others: &[(Index, Index)]) -> Read<(Index, Index)> {
        match self.cells(field)?[..] {
            [from, _] if others.iter().any(|&(other, _)| other == from) => {
                Err(field.error(format!("another portal already leads from {}", self.grid.pos(from))))
            }
            [from, to] => Ok((from, to)),
            _ => Err(field.error("a portal leads from one cell to another, as in \"0,4 5,0\"")),
        }
    }

    /// The cells from corner to corner.
    fn conveyor(&self, field: &Field<'_>, others: &[Vec<Index>]) -> Read<Vec<Index>> {
        let corners = self.cells(field)?;
        let mut belt = Vec::from_iter(corners.first().copied());
        for pair in corners.windows(2) {
            let (from, to) = (self.grid.pos(pair[0]), self.grid.pos(pair[1]));
            let dir = from.dir_to(to).ok_or_else(|| {
                field
                    .error(format!("a conveyor runs straight between its corners, but {from} and {to} are not in line"))
            })?;
            for at in self.grid.ray(pair[0], dir).take((from.x - to.x + from.y - to.y).unsigned_abs() as usize) {
                belt.push(self.checked(at, field)?);
            }
            if belt.len() > self.grid.area() + 1 {
                break;
            }
        }
        if belt.len() > 2 && belt.first() == belt.last() {
            belt.pop();
        }
        let mut all: Vec<Index> = others.iter().flatten().chain(&belt).copied().collect();
        all.sort_unstable();
        match all.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(twice) => Err(field.error(format!("{} is on a conveyor twice", self.grid.pos(twice[0])))),
            None if belt.len() < 2 => Err(field.error("a conveyor needs at least two cells, as in \"0,3 7,3\"")),
            None => Ok(belt),
        }
    }

    /// Cells in quotes, or a table of `cells` and `weights`.
    fn entries(&self, field: &Field<'_>, rules: &Rules, found: &mut Diagnostics) -> Vec<Entry> {
        let (cells, weights) = if field.is_table() {
            let table = field.table(&ENTRY_KEYS, found);
            let weights = table.read_each("weights", found, |field| Ok((weighted_tile(field, rules)?, weight(field)?)));
            let weights = table.get("weights").map(|field| (field, Weights::new(weights)));
            if let Some((field, _)) = weights.as_ref().filter(|(_, weights)| weights.is_empty()) {
                found.push(field.error("no tile has a weight at this entry, so none can enter"));
            }
            let cells =
                table.get("cells").ok_or_else(|| field.error("an entry needs `cells`, as in cells = \"0,0 1,0\""));
            (
                cells.and_then(|cells| Ok(cells.each(|item| self.cells(item))?.concat())),
                weights.map(|(_, weights)| weights),
            )
        } else {
            (self.cells(field), None)
        };
        found.keep(cells).unwrap_or_default().into_iter().map(|at| Entry { at, weights: weights.clone() }).collect()
    }

    /// One direction for all cells, or a map of arrows.
    fn gravity(&self, field: &Field<'_>) -> Read<Vec<Option<Dir>>> {
        let mut gravity = vec![None; self.grid.slots()];
        match field.text().map(str::trim) {
            Ok(word) if word.len() > 1 && word.chars().all(|c| c.is_ascii_alphabetic() && !matches!(c, 'v' | 'V')) => {
                let unknown = || {
                    field.error(format!("`{word}` is not a direction")).help(suggestion(word, Dir::ALL.map(Dir::name)))
                };
                gravity.fill(Some(Dir::named(word).ok_or_else(unknown)?));
            }
            _ => {
                let map = Map::read(field, false)?;
                if map.size() != (self.grid.width, self.grid.height) {
                    let (width, height) = map.size();
                    return Err(field.error(format!(
                        "the map of gravity is {width}x{height}, but the board is {}x{}",
                        self.grid.width, self.grid.height
                    )));
                }
                for (at, key) in self.grid.indices().zip(map.keys()).filter(|&(_, key)| !matches!(key, '.' | '#')) {
                    let unknown = || {
                        Diagnostic::error(format!("`{key}` is not an arrow"))
                            .at(map.place_of(key).as_ref())
                            .help("use v ^ < >, or . for the script's gravity")
                    };
                    gravity[at] = Some(ARROWS.iter().find(|(keys, _)| keys.contains(key)).ok_or_else(unknown)?.1);
                }
            }
        }
        match self.grid.topology == Topology::Hex && gravity.iter().flatten().any(|dir| !dir.is_vertical()) {
            true => Err(field.error("on hexagons, gravity is down or up")),
            false => Ok(gravity),
        }
    }
}
