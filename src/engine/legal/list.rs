//! A list of actions that can be filled again without allocating.

use crate::engine::{Action, Arguments};
use crate::grid::{Grid, WORD, nth_one, ones};

#[derive(Clone, Debug, Default)]
pub(crate) struct ActionList {
    grid: Option<Grid>,
    /// Swaps stay as masks where they can, because a bot mostly wants only one of them.
    swaps: Vec<u64>,
    swap_count: usize,
    others: Vec<Action>,
    /// There were too many candidates to list them all, so a search of these proves nothing.
    pub is_partial: bool,
}

impl ActionList {
    #[inline]
    pub(super) fn reset(&mut self, grid: Grid, swaps: &[u64]) {
        (self.grid, self.is_partial) = (Some(grid), false);
        self.others.clear();
        self.swaps.clear();
        self.swaps.extend_from_slice(swaps);
        self.swap_count = swaps.iter().map(|word| word.count_ones() as usize).sum();
    }

    pub(super) fn push(&mut self, action: Action) {
        self.others.push(action);
    }

    /// Puts the actions of each input that takes a cell in reading order.
    pub(super) fn sort_cells(&mut self) {
        self.others.sort_by_key(|action| {
            action.parts().map(|(input, arguments)| {
                (input as u8, if let Arguments::Cell(at) = arguments { Some(at) } else { None })
            })
        });
    }

    pub fn len(&self) -> usize {
        self.swap_count + self.others.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<Action> {
        match number.checked_sub(self.swap_count) {
            None => Some(swap_at(self.grid?, nth_one(&self.swaps, number)?)),
            Some(other) => self.others.get(other).cloned(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Action> {
        let swaps = ones(self.swaps.iter().copied()).filter_map(|bit| Some(swap_at(self.grid?, bit)));
        swaps.chain(self.others.iter().cloned())
    }
}

/// The swap that a bit of the masks stands for, with its cells in reading order.
#[inline(always)]
pub(super) fn swap_at(grid: Grid, bit: usize) -> Action {
    let per_axis = grid.slots().next_multiple_of(WORD);
    let axis = usize::from(bit >= per_axis) + usize::from(bit >= 2 * per_axis);
    let a = grid.pos(bit - axis * per_axis);
    let b = grid.topology.moved(a, grid.topology.axes()[axis]);
    Action::Swap(a.min(b), a.max(b))
}
