//! Finding groups and legal swaps, on whole boards at once.
//!
//! The board is compared with itself at a few distances, which gives masks of the cells that have
//! the colour of the cell so far ahead. A pattern, or a swap that completes one, is then an AND of
//! those masks, shifted. The cost does not depend on the number of colours.

mod links;
mod scan;
mod tables;

use std::fmt::Debug;
use std::ops::Range;

use super::terrain::Terrain;
use super::{Rules, Swaps};
use crate::grid::{Board, Colour, Index};
use tables::Tables;

/// The patterns of one game, compiled for one board.
pub(super) trait Matcher: Debug + Send + Sync {
    /// Finds the groups among all tiles but the `ignored`.
    fn find(&self, board: &Board, ignored: &[Index], groups: &mut Groups);

    /// Writes, for each axis, the mask of the first cells of the swaps that `rule` allows.
    fn swaps(&self, board: &Board, rule: Swaps, masks: &mut Vec<u64>, scratch: &mut Vec<u64>);

    /// Whether a tile of this colour would be in a match at this cell.
    fn completes(&self, board: &Board, at: Index, colour: Colour) -> bool;

    /// As [`Self::completes`], but quicker, for a board with no colour at any higher index.
    fn completes_behind(&self, board: &Board, at: Index, colour: Colour) -> bool;
}

/// Compiles the patterns that are `auto`, or those that are not, for the smallest mask that fits.
pub(super) fn compile(rules: &Rules, board: &Board, terrain: &Terrain, auto: bool) -> Box<dyn Matcher> {
    match board.words().len() {
        ..=1 => Box::new(Tables::<1>::new(rules, board, terrain, auto)),
        2 => Box::new(Tables::<2>::new(rules, board, terrain, auto)),
        3..=5 => Box::new(Tables::<5>::new(rules, board, terrain, auto)),
        6..=17 => Box::new(Tables::<17>::new(rules, board, terrain, auto)),
        _ => Box::new(Tables::<65>::new(rules, board, terrain, auto)),
    }
}

/// The groups of one wave, in buffers that are used again.
#[derive(Debug, Default)]
pub(super) struct Groups {
    pub list: Vec<Group>,
    /// The cells of tiles that clear themselves in this wave. Finding groups leaves these alone.
    pub due: Vec<Index>,
    cells: Vec<Index>,
    /// Scratch space for the masks of links and of groups.
    links: Vec<u64>,
    masks: Vec<u64>,
}

#[derive(Clone, Debug)]
pub(super) struct Group {
    /// The first declared pattern that is found in it.
    pub pattern: usize,
    pub colour: Colour,
    cells: Range<usize>,
}

impl Groups {
    /// By ascending index.
    #[inline]
    pub fn cells(&self, group: &Group) -> &[Index] {
        &self.cells[group.cells.clone()]
    }

    /// The cells of every group that was found.
    #[inline]
    pub fn all_cells(&self) -> &[Index] {
        &self.cells
    }

    pub fn keep_only_the_one_at(&mut self, at: Index) {
        self.due.clear();
        self.list.retain(|group| self.cells[group.cells.clone()].contains(&at));
        let kept = self.list.first_mut().map_or(0..0, |group| std::mem::replace(&mut group.cells, 0..0));
        self.cells.truncate(kept.end);
        self.cells.drain(..kept.start);
        self.list.iter_mut().for_each(|group| group.cells.end = kept.len());
    }
}
