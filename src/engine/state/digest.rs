//! Quick hashes of a state, for searches that prove nothing. They are the same on every machine.

use std::hash::{Hash, Hasher};

use super::{Ledger, State};
use crate::engine::Puzzle;

/// Larger boards with a walker are told apart without reading their cells.
const MOST_CELLS_READ: usize = 1024;

/// Unlike the usual hashers, it does not depend on the width of `usize`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digester(u64);

impl Hasher for Digester {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl State {
    /// What a player would take for the same position: all but the RNGs, and what changes with every move or tick.
    pub fn position(&self, puzzle: &Puzzle) -> u64 {
        self.position_by(puzzle, self.board.walker().is_none() || self.board.grid().slots() <= MOST_CELLS_READ)
    }

    /// As [`Self::position`], with every cell and the RNGs.
    pub(in crate::engine) fn full_position(&self, puzzle: &Puzzle) -> u64 {
        self.position_by(puzzle, true) ^ self.ledger.rngs.digest()
    }

    fn position_by(&self, puzzle: &Puzzle, reads_cells: bool) -> u64 {
        let Self { board, ledger, values } = self;
        let Ledger {
            outcome,
            moves,
            ticks,
            board: number,
            counters,
            collected,
            boosters,
            next,
            lists,
            slots,
            rngs: _,
            wave: _,
            landing: _,
            swaps: _,
            own_goals: _,
            reopened: _,
        } = ledger;
        let mut digester = Digester::default();
        if *number > 0 {
            digester.write_usize(*number);
        }
        if reads_cells {
            board.hash(&mut digester);
        }
        (board.walker(), outcome, collected, boosters, next, lists, values).hash(&mut digester);
        slots.iter().for_each(|slot| slot.hash(&mut digester));
        for (counter, value) in puzzle.rules.counters.iter().zip(counters) {
            let by_moves = counter.per_move.wrapping_mul((*moves).into());
            let by_ticks = counter.per_tick.wrapping_mul(ticks.cast_signed());
            value.wrapping_sub(by_moves).wrapping_sub(by_ticks).hash(&mut digester);
        }
        digester.finish()
    }
}
