//! States as a few bytes each: equal bytes, equal futures.
//!
//! A key holds the relevant numbers, and the cells that differ from the start. What the engine
//! keeps to itself, such as the random streams, is stored whole, once for all states that share it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::search::Search;
use crate::engine::State;
use crate::grid::{Board, Cell, Grid, Tile};

/// About what a ledger takes, with its lists.
pub(super) const LEDGER_BYTES: usize = 1024;

pub(super) struct Packer<'a> {
    search: &'a Search<'a>,
    key: Vec<u8>,
    cells: Vec<Cell>,
    cell_numbers: FxHashMap<Cell, usize>,
    /// States with no board and no public numbers.
    remainders: Vec<State>,
    /// By a digest, or by the next free number above it.
    remainder_numbers: FxHashMap<u64, usize>,
    remainder: State,
}

impl<'a> Packer<'a> {
    pub fn new(search: &'a Search<'a>) -> Self {
        let board = Board::new(Grid { width: 0, height: 0, ..search.start.board.grid() }, 0);
        Self {
            search,
            key: Vec::new(),
            cells: Vec::new(),
            cell_numbers: FxHashMap::default(),
            remainders: Vec::new(),
            remainder_numbers: FxHashMap::default(),
            remainder: State { board, ledger: search.start.ledger.clone() },
        }
    }

    pub fn bytes(&self) -> usize {
        self.remainders.len() * LEDGER_BYTES + self.cells.len() * 4 * size_of::<Cell>()
    }

    /// A hash of all that the key would hold, for searches that prove nothing.
    pub fn digest(&mut self, state: &State) -> u64 {
        self.write_visible(state);
        FxBuildHasher.hash_one((&self.key, state.ledger.luck()))
    }

    pub fn pack(&mut self, state: &State) -> &[u8] {
        self.write_visible(state);
        let number = self.remainder_number(state);
        write(&mut self.key, number as u64);
        &self.key
    }

    /// Restores a state that has the future of the packed one, so many moves after the start.
    pub fn unpack(&self, mut key: &[u8], moves: u32, State { board, ledger }: &mut State) {
        let (start, relevance) = (self.search.start, &self.search.relevance);
        board.clone_from(&start.board);
        let mut at = 0;
        while let Some(skipped) = read(&mut key).checked_sub(1) {
            at += skipped as usize;
            board.put(at, self.cells[read(&mut key) as usize]);
        }
        let last_number = key[..key.len() - 1].iter().rposition(|byte| byte & MORE == 0).map_or(0, |end| end + 1);
        ledger.clone_from(&self.remainders[read(&mut &key[last_number..]) as usize].ledger);
        ledger.counters.clone_from(&start.ledger.counters);
        ledger.collected.clone_from(&start.ledger.collected);
        relevance.counters.iter().for_each(|&id| ledger.counters[id] = unfold(read(&mut key)));
        relevance.collected.iter().for_each(|tile| ledger.collected[tile.number()] = read(&mut key) as u32);
        ledger.boosters.extend(start.ledger.boosters.iter().map(|_| read(&mut key) as u32));
        ledger.next = read(&mut key).checked_sub(1).map(|number| Tile::new(number as usize));
        ledger.ticks = if relevance.ticks { read(&mut key) } else { start.ledger.ticks };
        ledger.moves = start.ledger.moves + moves;
    }

    fn write_visible(&mut self, State { board, ledger }: &State) {
        self.key.clear();
        self.write_changed_cells(board);
        let (key, relevance) = (&mut self.key, &self.search.relevance);
        relevance.counters.iter().for_each(|&id| write(key, fold(ledger.counters[id])));
        relevance.collected.iter().for_each(|tile| write(key, ledger.collected[tile.number()].into()));
        ledger.boosters.iter().for_each(|&left| write(key, left.into()));
        write(key, ledger.next.map_or(0, |tile| tile.number() as u64 + 1));
        if relevance.ticks {
            write(key, ledger.ticks);
        }
        if relevance.moves {
            write(key, ledger.moves.into());
        }
    }

    fn write_changed_cells(&mut self, board: &Board) {
        let start = &self.search.start.board;
        let mut last = 0;
        for at in (0..board.grid().slots()).filter(|&at| board.cell(at) != start.cell(at)) {
            let number = *self.cell_numbers.entry(board.cell(at)).or_insert_with_key(|&cell| {
                self.cells.push(cell);
                self.cells.len() - 1
            });
            write(&mut self.key, (at - last + 1) as u64);
            write(&mut self.key, number as u64);
            last = at;
        }
        write(&mut self.key, 0);
    }

    fn remainder_number(&mut self, state: &State) -> usize {
        let rest = &mut self.remainder.ledger;
        rest.clone_from(&state.ledger);
        (rest.moves, rest.ticks, rest.next) = (0, 0, None);
        rest.counters.clear();
        rest.collected.clear();
        rest.boosters.clear();
        let mut digest = rest.luck();
        // The ledger holds the legal swaps, which follow the board.
        if self.search.level.puzzle.rules.inputs.swaps.is_some() {
            digest ^= FxBuildHasher.hash_one(state.board.words());
        }
        while let Some(&number) = self.remainder_numbers.get(&digest) {
            if self.remainders[number].ledger == *rest {
                return number;
            }
            digest = digest.wrapping_add(1);
        }
        if rest.luck() != self.search.start.ledger.luck() {
            self.search.note_chance();
        }
        self.remainder_numbers.insert(digest, self.remainders.len());
        self.remainders.push(self.remainder.clone());
        self.remainders.len() - 1
    }
}

/// Marks each byte of a number but its last.
const MORE: u8 = 0x80;

fn write(key: &mut Vec<u8>, mut number: u64) {
    while number >= u64::from(MORE) {
        key.push(number as u8 | MORE);
        number >>= 7;
    }
    key.push(number as u8);
}

fn read(key: &mut &[u8]) -> u64 {
    let (bytes, rest) = key.split_at(1 + key.iter().take_while(|&byte| byte & MORE != 0).count());
    *key = rest;
    bytes.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte & !MORE))
}

/// Interleaves the signs, so that small negative numbers are short too.
fn fold(number: i64) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

fn unfold(folded: u64) -> i64 {
    (folded >> 1) as i64 ^ -((folded & 1) as i64)
}
