//! The entries, exits, portals and walls of a draft.

use toml::Value;

use super::conveyors::{CONVEYORS, belt};
use super::{Draft, Edited};
use crate::grid::Pos;
use crate::level::Level;

/// Terrain that is a set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    Entries,
    Exits,
}

/// Terrain that is a list of pairs of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Links {
    Portals,
    Walls,
}

impl Ends {
    pub const fn key(self) -> &'static str {
        match self {
            Self::Entries => "entries",
            Self::Exits => "exits",
        }
    }

    /// The cells that are such ends in `level`, whether it names them or not.
    pub fn of(self, level: &Level) -> Vec<Pos> {
        let (grid, links) = (level.puzzle.grid(), &level.puzzle.terrain.links);
        let is_end = |&at: &usize| {
            links.get(at).is_some_and(|link| if self == Self::Exits { link.is_exit } else { link.is_entry })
        };
        grid.indices().filter(is_end).map(|at| grid.pos(at)).collect()
    }
}

impl Links {
    pub const fn key(self) -> &'static str {
        match self {
            Self::Portals => "portals",
            Self::Walls => "walls",
        }
    }
}

impl Draft {
    /// Makes a cell an entry or an exit, or no longer one. A level that names none starts from the usual ones.
    pub fn mark_end(&mut self, level: &Level, ends: Ends, at: Pos, is_wanted: bool) -> Edited {
        let path = [ends.key()];
        let mut items = if self.get(&path).is_some() { self.items(&path) } else { vec![spelt(&ends.of(level))] };
        if items.iter().any(|item| cells(item).contains(&at)) == is_wanted {
            return Ok(());
        }
        match items.iter_mut().rfind(|item| item.is_str()) {
            _ if !is_wanted => items = items.iter().filter_map(|item| thinned(item, &|cell| cell != at)).collect(),
            Some(last) => *last = spelt(&[cells(last), vec![at]].concat()),
            None => items.push(spelt(&[at])),
        }
        self.set(&path, Some(items.into()))
    }

    /// A new portal takes the place of any from the same cell.
    pub fn link(&mut self, links: Links, from: Pos, to: Pos) -> Edited {
        let mut items = self.items(&[links.key()]);
        let is_rival = |item: &Value| match links {
            Links::Portals => cells(item).first() == Some(&from),
            Links::Walls => cells(item) == [from, to] || cells(item) == [to, from],
        };
        match items.iter_mut().find(|item| is_rival(item)) {
            Some(_) if links == Links::Walls => return Ok(()),
            Some(rival) => *rival = spelt(&[from, to]),
            None => items.push(spelt(&[from, to])),
        }
        self.set_items(&[links.key()], items)
    }

    /// Takes out the links that touch all of these cells.
    pub fn unlink(&mut self, links: Links, touching: &[Pos]) -> Edited {
        self.keep_items(links.key(), &|item| {
            (!touching.iter().all(|at| cells(item).contains(at))).then(|| item.clone())
        })
    }

    /// Takes out the terrain that stands where there is no longer a cell.
    pub(super) fn keep_terrain(&mut self, is_cell: &dyn Fn(Pos) -> bool) -> Edited {
        // Only the first board has clues.
        if self.board == 0 {
            self.keep_clues(is_cell)?;
        }
        for key in [Links::Portals.key(), Links::Walls.key()] {
            self.keep_items(key, &|item| cells(item).into_iter().all(is_cell).then(|| item.clone()))?;
        }
        self.keep_items(CONVEYORS, &|item| belt(item).into_iter().all(is_cell).then(|| item.clone()))?;
        [Ends::Entries, Ends::Exits]
            .into_iter()
            .try_for_each(|ends| self.keep_items(ends.key(), &|item| thinned(item, is_cell)))
    }

    pub(super) fn keep_items(&mut self, key: &str, keep: &dyn Fn(&Value) -> Option<Value>) -> Edited {
        let old = self.items(&[key]);
        let new: Vec<Value> = old.iter().filter_map(keep).collect();
        if new == old { Ok(()) } else { self.set_items(&[key], new) }
    }
}

/// The cells that an item names: in a text, a list of texts, or a table's `cells`.
pub(super) fn cells(item: &Value) -> Vec<Pos> {
    match item {
        Value::String(text) => Pos::words(text).iter().filter_map(|word| word.parse().ok()).collect(),
        Value::Array(items) => items.iter().flat_map(cells).collect(),
        _ => item.get("cells").map(cells).unwrap_or_default(),
    }
}

pub(super) fn spelt(cells: &[Pos]) -> Value {
    cells.iter().map(Pos::to_string).collect::<Vec<_>>().join(" ").into()
}

/// The item with only some of its cells, if that leaves any.
pub(super) fn thinned(item: &Value, keep: &dyn Fn(Pos) -> bool) -> Option<Value> {
    let (kept, lost): (Vec<Pos>, Vec<Pos>) = cells(item).into_iter().partition(|&at| keep(at));
    let mut item = item.clone();
    match item.get_mut("cells") {
        _ if lost.is_empty() => {}
        _ if kept.is_empty() => return None,
        Some(cells) => *cells = spelt(&kept),
        None => item = spelt(&kept),
    }
    Some(item)
}
