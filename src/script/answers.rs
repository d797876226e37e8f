//! Remembering what `is_won` or `is_lost` answered, while all that it asks is how many there are of some tiles.
//!
//! A script keeps no state, so the same counts give the same answer, and a bot's tries need not call it again.

use rustc_hash::FxHashMap;

use super::game::Reads;
use crate::grid::{Board, Tile};

/// Past this many answers it starts over.
const MOST_ANSWERS: usize = 1024;

#[derive(Default)]
pub(super) struct Answers {
    /// Every tile that the function has ever counted.
    tiles: Vec<Tile>,
    by_counts: FxHashMap<Vec<u32>, bool>,
    counts: Vec<u32>,
    /// The function has done something else, so nothing is remembered.
    is_useless: bool,
}

impl Answers {
    pub fn recall(&mut self, board: &Board) -> Option<bool> {
        if self.is_useless {
            return None;
        }
        self.count(board);
        self.by_counts.get(&self.counts).copied()
    }

    pub fn remember(&mut self, board: &Board, reads: &Reads, answer: bool) {
        if self.is_useless {
            return;
        }
        let known = self.tiles.len();
        self.tiles.extend(&reads.counted);
        self.tiles.sort_unstable();
        self.tiles.dedup();
        self.is_useless |= reads.anything_else;
        if self.tiles.len() > known || self.by_counts.len() == MOST_ANSWERS {
            self.by_counts.clear();
        }
        self.count(board);
        self.by_counts.insert(self.counts.clone(), answer);
    }

    fn count(&mut self, board: &Board) {
        self.counts.clear();
        self.counts.extend(self.tiles.iter().map(|&tile| board.count(tile)));
    }
}
