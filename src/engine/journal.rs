//! Taking an action back, at a cost that depends on what it changed and not on the board's size.

use std::collections::BTreeMap;

use super::state::{Ledger, ValueKey};
use super::{Beat, BeatKind, Event, State, Value};
use crate::grid::{Board, Cell, Index};

/// What it takes to put the state back as it was before an action.
#[derive(Clone, Debug, Default)]
pub(crate) struct Undo {
    ledger: Ledger,
    /// Old contents, oldest first.
    cells: Vec<(Index, Cell)>,
    walker: Option<Index>,
    /// The old cell values, with `None` for a default.
    values: BTreeMap<ValueKey, Option<Value>>,
    /// The share of a script's budget that the action took.
    pub spent: f32,
}

impl Undo {
    /// Starts over, from `state`.
    pub(super) fn begin(&mut self, State { board, ledger, values: _ }: &State) {
        self.ledger.clone_from(ledger);
        self.walker = board.walker();
        self.cells.clear();
        self.values.clear();
    }

    pub(super) fn note_value(&mut self, key: ValueKey, old: Option<Value>) {
        self.values.entry(key).or_insert(old);
    }

    /// Notes a cell that is about to change.
    pub(super) fn note(&mut self, board: &Board, at: Index) {
        // A long cascade writes each cell many times, and only the first matters.
        if self.cells.len() > 64 + 4 * board.grid().slots() {
            self.compact();
        }
        self.cells.push((at, board.cell(at)));
    }

    pub(super) fn compact(&mut self) {
        self.cells.sort_by_key(|&(at, _)| at);
        self.cells.dedup_by_key(|&mut (at, _)| at);
    }

    /// Makes this take back a later action as well.
    pub fn absorb(&mut self, later: Self) {
        self.cells.extend(later.cells);
        later.values.into_iter().for_each(|(key, old)| self.note_value(key, old));
        self.spent += later.spent;
        self.compact();
    }

    pub(super) fn revert(&self, State { board, ledger, values }: &mut State) {
        self.cells.iter().rev().for_each(|&(at, cell)| board.put(at, cell));
        board.choose_walker(self.walker);
        self.values.iter().for_each(|(&key, old)| drop(values.put(key, old.clone())));
        ledger.clone_from(&self.ledger);
    }

    /// One beat from the old cells to those of `board`, or back. It must be compact.
    pub(super) fn jump(&self, board: &Board, backwards: bool) -> Beat {
        let events = self.cells.iter().filter(|&&(at, old)| old != board.cell(at)).flat_map(|&(at, old)| {
            let (pos, new) = (board.grid().pos(at), board.cell(at));
            if backwards { Event::between(pos, new, old) } else { Event::between(pos, old, new) }
        });
        Beat { kind: BeatKind::Jump, events: events.collect() }
    }
}
