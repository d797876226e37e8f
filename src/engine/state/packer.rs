//! States as a few bytes each: equal bytes, equal futures.
//!
//! A key holds the cells that differ from the start, and the relevant numbers. The larger parts, such as the RNGs,
//! are stored once for all the states that share them, and the key holds their numbers.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{CellValues, Digester, Landing, Ledger, List, Relevance, Rngs, State};
use crate::engine::{Body, Puzzle};
use crate::grid::{Board, Cell, Tile};

/// About what one stored value or one RNG takes, on any machine.
const BYTES_PER_ITEM: usize = 48;

/// Packs the states that can follow from one start.
pub(crate) struct Packer {
    puzzle: Arc<Puzzle>,
    start: State,
    relevance: Relevance,
    key: Vec<u8>,
    cells: Store<Cell>,
    rngs: Store<Rngs>,
    lists: Store<List>,
    slots: Store<Option<Body>>,
    values: Store<CellValues>,
    /// What is left of the last move, which only a tick can meet.
    cascades: Store<(u32, Option<Landing>)>,
}

impl Packer {
    pub fn new(puzzle: &Arc<Puzzle>, start: &State) -> Self {
        Self {
            puzzle: puzzle.clone(),
            start: start.clone(),
            relevance: Relevance::of(puzzle),
            key: Vec::new(),
            cells: Store::default(),
            rngs: Store::default(),
            lists: Store::default(),
            slots: Store::default(),
            values: Store::default(),
            cascades: Store::default(),
        }
    }

    /// About how much memory the shared parts take.
    pub fn bytes(&self) -> usize {
        let stores = [
            self.cells.items,
            self.rngs.items,
            self.lists.items,
            self.slots.items,
            self.values.items,
            self.cascades.items,
        ];
        BYTES_PER_ITEM * stores.into_iter().sum::<usize>()
    }

    /// A hash of what the key would hold, for searches that prove nothing.
    pub fn digest(&self, State { board, ledger, values }: &State) -> u64 {
        let mut digester = Digester::default();
        numbers(&self.relevance, ledger, |number| digester.write_u64(number));
        (board, board.walker(), &ledger.lists, values, ledger.rngs.digest()).hash(&mut digester);
        ledger.slots.iter().for_each(|slot| slot.hash(&mut digester));
        digester.finish()
    }

    /// The game must be going on.
    pub fn pack(&mut self, State { board, ledger, values }: &State) -> &[u8] {
        let Ledger {
            lists,
            slots,
            rngs,
            wave,
            landing,
            // These are the numbers.
            moves: _,
            ticks: _,
            board: _,
            counters: _,
            collected: _,
            own_goals: _,
            boosters: _,
            next: _,
            // The same in every packed state.
            outcome: _,
            // This decides nothing in play.
            reopened: _,
            // These follow from the board.
            swaps: _,
        } = ledger;
        self.key.clear();
        self.write_changed_cells(board);
        let key = &mut self.key;
        numbers(&self.relevance, ledger, |number| write(key, number));
        write(key, self.rngs.number(rngs, 2 + rngs.feeds.len()));
        lists.iter().for_each(|list| write(key, self.lists.number(list, 1 + list.len())));
        slots.iter().for_each(|slot| write(key, self.slots.number(slot, 2)));
        if !self.puzzle.rules.cell_values.is_empty() {
            write(key, self.values.number(values, 1 + values.len()));
        }
        if self.relevance.waiting {
            write(key, self.cascades.number(&(*wave, *landing), 1));
        }
        if self.relevance.walker {
            write(key, board.walker().map_or(0, |at| at as u64 + 1));
        }
        key
    }

    /// Restores a state that has the future of the packed one, so many moves after the start.
    pub fn unpack(&self, mut key: &[u8], moves_made: u32, state: &mut State) {
        state.copy_from(&self.start);
        let State { board, ledger, values } = state;
        let Ledger {
            moves,
            ticks,
            board: number,
            counters,
            collected,
            own_goals,
            boosters,
            next,
            lists,
            slots,
            rngs,
            wave,
            landing,
            swaps,
            outcome: _,
            reopened: _,
        } = ledger;
        let (relevance, mut read) = (&self.relevance, || read(&mut key));
        let mut at = 0;
        while let Some(skipped) = read().checked_sub(1) {
            at += skipped as usize;
            board.put(at, *self.cells.get(read()));
        }
        relevance.counters.iter().for_each(|&id| counters[id] = unfold(read()));
        relevance.collected.iter().for_each(|tile| collected[tile.number()] = read() as u32);
        own_goals.iter_mut().for_each(|left| *left = unfold(read()));
        boosters.iter_mut().for_each(|left| *left = read() as u32);
        *next = read().checked_sub(1).map(|number| Tile::new(number as usize));
        if relevance.ticks {
            *ticks = read();
        }
        if relevance.boards {
            *number = read() as usize;
        }
        *moves = if relevance.moves { read() as u32 } else { *moves + moves_made };
        rngs.clone_from(self.rngs.get(read()));
        lists.iter_mut().for_each(|list| list.clone_from(self.lists.get(read())));
        slots.iter_mut().for_each(|slot| slot.clone_from(self.slots.get(read())));
        if !self.puzzle.rules.cell_values.is_empty() {
            values.clone_from(self.values.get(read()));
        }
        if relevance.waiting {
            (*wave, *landing) = *self.cascades.get(read());
        }
        if relevance.walker {
            board.choose_walker(read().checked_sub(1).map(|at| at as usize));
        }
        self.puzzle.phase(*number, counters).find_swaps(board, swaps, &mut Vec::new());
    }

    fn write_changed_cells(&mut self, board: &Board) {
        let (mut last, cell) = (0, |board: &Board, at| board.cell(at).without_letter());
        for at in (0..board.grid().slots()).filter(|&at| cell(board, at) != cell(&self.start.board, at)) {
            write(&mut self.key, (at - last + 1) as u64);
            write(&mut self.key, self.cells.number(&cell(board, at), 1));
            last = at;
        }
        write(&mut self.key, 0);
    }
}

/// Gives `put` the numbers of the ledger that bear on winning.
fn numbers(relevance: &Relevance, ledger: &Ledger, mut put: impl FnMut(u64)) {
    relevance.counters.iter().for_each(|&id| put(fold(ledger.counters[id])));
    relevance.collected.iter().for_each(|tile| put(ledger.collected[tile.number()].into()));
    ledger.own_goals.iter().for_each(|&left| put(fold(left)));
    ledger.boosters.iter().for_each(|&left| put(left.into()));
    put(ledger.next.map_or(0, |tile| tile.number() as u64 + 1));
    if relevance.ticks {
        put(ledger.ticks);
    }
    if relevance.boards {
        put(ledger.board as u64);
    }
    if relevance.moves {
        put(ledger.moves.into());
    }
}

/// Numbers things in the order in which they are first seen.
struct Store<T> {
    things: IndexSet<T, FxBuildHasher>,
    /// The sum of their sizes.
    items: usize,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { things: IndexSet::default(), items: 0 }
    }
}

impl<T: Clone + Eq + Hash> Store<T> {
    fn number(&mut self, thing: &T, size: usize) -> u64 {
        self.things.get_index_of(thing).unwrap_or_else(|| {
            self.items += size;
            self.things.insert_full(thing.clone()).0
        }) as u64
    }

    fn get(&self, number: u64) -> &T {
        &self.things[number as usize]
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
