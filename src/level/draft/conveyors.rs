//! The conveyors of a draft. The text names their corners, and the tools work with all their cells.

use toml::Value;

use super::terrain::{cells, spelt};
use super::{Draft, Edited};
use crate::engine::MAX_SIDE;
use crate::grid::{Dir, Pos};

pub(super) const CONVEYORS: &str = "conveyors";

impl Draft {
    /// The cells of each, in the order of travel.
    pub fn conveyors(&self) -> Vec<Vec<Pos>> {
        self.items(&[CONVEYORS]).iter().map(belt).collect()
    }

    /// Lays a belt along a path, up to the first cell that cannot take it. A path that begins on a belt redraws that
    /// belt from there on, and going back along a belt shortens it.
    pub(super) fn lay_conveyor(&mut self, path: &[Pos], is_cell: impl Fn(Pos) -> bool) -> Edited {
        let (mut items, mut others) = (self.items(&[CONVEYORS]), self.conveyors());
        let own = path.first().and_then(|start| others.iter().position(|belt| belt.contains(start)));
        let (mut cells, path) = (own.map(|own| others.remove(own)).unwrap_or_default(), stepped(path));
        let is_free = |at: Pos| is_cell(at) && others.iter().all(|belt| !belt.contains(&at));
        for (number, at) in path.into_iter().take_while(|&at| is_free(at)).enumerate() {
            let is_next = cells.last().is_none_or(|last| (last.x - at.x).abs() + (last.y - at.y).abs() == 1);
            match cells.iter().position(|&laid| laid == at) {
                // Back at its start, it is a ring.
                Some(0) if number > 0 && cells.len() > 2 => {}
                Some(place) => cells.truncate(place + 1),
                None if is_next => cells.push(at),
                None => {}
            }
        }
        match own {
            Some(own) if cells.len() < 2 => drop(items.remove(own)),
            Some(own) if cells != belt(&items[own]) => items[own] = by_corners(&cells),
            None if cells.len() >= 2 => items.push(by_corners(&cells)),
            _ => return Ok(()),
        }
        self.set_items(&[CONVEYORS], items)
    }

    pub(super) fn reverse_conveyors(&mut self, touching: &[Pos]) -> Edited {
        self.keep_items(CONVEYORS, &|item| {
            let reversed = || spelt(&Vec::from_iter(cells(item).into_iter().rev()));
            Some(if touches(item, touching) { reversed() } else { item.clone() })
        })
    }

    pub(super) fn remove_conveyors(&mut self, touching: &[Pos]) -> Edited {
        self.keep_items(CONVEYORS, &|item| (!touches(item, touching)).then(|| item.clone()))
    }
}

pub(super) fn belt(item: &Value) -> Vec<Pos> {
    let near = |at: Pos| Pos::new(at.x.clamp(-1, MAX_SIDE), at.y.clamp(-1, MAX_SIDE));
    let mut belt = stepped(&Vec::from_iter(cells(item).into_iter().map(near)));
    if belt.len() > 2 && belt.first() == belt.last() {
        belt.pop();
    }
    belt
}

/// A path through the same cells that goes one column or one row at a time.
pub(super) fn stepped(path: &[Pos]) -> Vec<Pos> {
    let mut steps = Vec::from_iter(path.first().copied());
    for &[mut at, to] in path.array_windows() {
        while let Some(dir) = at.dir_to(Pos::new(to.x, at.y)).or(at.dir_to(to)) {
            at = at.towards(dir);
            steps.push(at);
        }
    }
    steps
}

fn touches(item: &Value, cells: &[Pos]) -> bool {
    belt(item).iter().any(|at| cells.contains(at))
}

fn by_corners(belt: &[Pos]) -> Value {
    let way = |from: usize| -> Option<Dir> { belt.get(from)?.dir_to(*belt.get(from + 1)?) };
    let corners = (0..belt.len()).filter(|&place| place == 0 || way(place - 1) != way(place));
    spelt(&Vec::from_iter(corners.map(|place| belt[place])))
}
