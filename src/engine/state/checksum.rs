//! The checksum that replays store. It goes by names, so that no change of memory layout alters it.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::{Ledger, State, Value};
use crate::engine::{Puzzle, Rules};
use crate::grid::Cell;

impl State {
    /// What it covers is frozen. State that is new since release 0.1 may enter it only where it is used.
    pub fn checksum(&self, Puzzle { rules, .. }: &Puzzle) -> u64 {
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
            rngs,
            wave: _,
            landing: _,
            swaps: _,
            own_goals: _,
            reopened: _,
        } = ledger;
        let mut sum = Checksum(FnvHasher::default());
        let grid = board.grid();
        sum.entry("width", grid.width.into());
        grid.indices().for_each(|at| sum.cell(board.cell(at), rules));
        sum.table(rules.counters.iter().map(|counter| &counter.name), counters);
        sum.table(rules.tiles.iter().map(|kind| &kind.name), collected);
        sum.table(rules.inputs.boosters.iter().map(|booster| &booster.name), boosters);
        sum.name(next.map_or("", |tile| rules.name(tile)));
        sum.entry(&outcome.to_string(), (*moves).into());
        sum.entry("ticks", *ticks as i64);
        sum.entry("luck", rngs.digest() as i64);
        if *number > 0 {
            sum.entry("board", *number as i64);
        }
        for (kind, items) in rules.lists.iter().zip(lists).filter(|(_, items)| !items.is_empty()) {
            sum.entry(&kind.name, items.len() as i64);
            items.iter().for_each(|item| sum.value(item));
        }
        for (&(kind, at), value) in values.iter() {
            sum.name(&rules.cell_values[kind].name);
            sum.value(&Value::Cell(grid.pos(at)));
            sum.value(value);
        }
        for (slot, body) in (0..).zip(slots) {
            for &(offset, cell) in body.iter().flat_map(|body| body.cells()) {
                [slot, offset.q, offset.r].into_iter().for_each(|number| sum.entry("slot", number.into()));
                sum.cell(cell, rules);
            }
        }
        sum.0.finish()
    }
}

struct Checksum(FnvHasher);

impl Checksum {
    fn name(&mut self, name: &str) {
        self.0.write(name.as_bytes());
        self.0.write(&[0xFF]);
    }

    fn entry(&mut self, name: &str, value: i64) {
        self.name(name);
        self.0.write(&value.to_le_bytes());
    }

    fn cell(&mut self, cell: Cell, rules: &Rules) {
        cell.tiles().for_each(|tile| self.name(rules.name(tile)));
        if cell.stance.bits() != 0 {
            self.entry("stance", cell.stance.bits().into());
        }
        match cell.number {
            0 => self.name(if cell.is_gap() { "#" } else { "" }),
            number => self.entry("", number.into()),
        }
    }

    /// Neither the order of the entries nor those at zero make a difference.
    fn table<'a>(&mut self, names: impl Iterator<Item = &'a String>, values: &[impl Copy + Into<i64>]) {
        let mut entries: Vec<_> = names.zip(values.iter().map(|&value| value.into())).collect();
        entries.retain(|&(_, value)| value != 0);
        entries.sort_unstable();
        self.entry("table", entries.len() as i64);
        entries.into_iter().for_each(|(name, value)| self.entry(name, value));
    }

    fn value(&mut self, value: &Value) {
        match value {
            &Value::Flag(flag) => self.entry("flag", flag.into()),
            &Value::Number(number) => self.entry("number", number),
            Value::Text(text) => ["text", text].into_iter().for_each(|name| self.name(name)),
            Value::Cell(at) => {
                [("x", at.x), ("y", at.y)].into_iter().for_each(|(name, along)| self.entry(name, along.into()))
            }
        }
    }
}
