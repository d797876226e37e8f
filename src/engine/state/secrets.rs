//! What the player may not know: tiles that look like others, and secret counters, lists and cell values.

use std::borrow::Cow;

use super::{Ledger, State};
use crate::engine::{Beat, Body, Event, Hit, Rules};
use crate::grid::{Board, Cell, Index, Layer, Tile};

impl Rules {
    pub fn has_secrets(&self) -> bool {
        self.tiles.iter().any(|kind| kind.looks_like.is_some())
            || self.counters.iter().any(|counter| counter.is_secret)
            || self.lists.iter().any(|list| list.is_secret)
            || self.cell_values.iter().any(|kind| kind.is_secret)
    }

    /// The tile that the player sees for this one.
    pub fn seen(&self, tile: Tile) -> Tile {
        self.kind(tile).looks_like.unwrap_or(tile)
    }

    /// Whether the player cannot tell this tile from some other.
    pub fn is_hidden(&self, tile: Tile) -> bool {
        self.tiles.iter().any(|kind| kind.looks_like == Some(self.seen(tile)))
    }

    pub fn seen_cell(&self, cell: Cell) -> Cell {
        let disguised = cell.tiles().filter_map(|tile| self.kind(tile).looks_like);
        disguised.fold(cell, |cell, seen| self.with_tile(cell, self.kind(seen).layer, Some(seen)))
    }

    pub fn seen_board(&self, board: &Board) -> Board {
        let mut seen = board.clone();
        for at in board.indices().filter(|&at| self.seen_cell(board.cell(at)) != board.cell(at)) {
            seen.put(at, self.seen_cell(board.cell(at)));
        }
        seen
    }

    /// The layers of cells whose tiles are hidden.
    pub fn hiding_places(&self, board: &Board) -> Vec<(Index, Layer)> {
        let is_hidden = Vec::from_iter(self.kinds().map(|(tile, _)| self.is_hidden(tile)));
        let tiles = board.indices().flat_map(|at| board.cell(at).tiles().map(move |tile| (at, tile)));
        tiles.filter(|(_, tile)| is_hidden[tile.number()]).map(|(at, tile)| (at, self.kind(tile).layer)).collect()
    }

    /// The beats as the player sees them. One in which only secrets change takes no time either.
    pub fn seen_beats(&self, mut beats: Vec<Beat>) -> Vec<Beat> {
        if self.has_secrets() {
            beats.iter_mut().for_each(|beat| beat.events.retain_mut(|event| self.disguise(event)));
            beats.retain(|beat| {
                beat.events.iter().any(|event| !matches!(event, Event::HookRan(_) | Event::HitHookRan(_)))
            });
        }
        beats
    }

    /// Tells whether anything is left to see.
    fn disguise(&self, event: &mut Event) -> bool {
        match event {
            Event::Changed { from, to, .. } => {
                (*from, *to) = (self.seen(*from), self.seen(*to));
                return from != to;
            }
            Event::Counted { counter, .. } => return !self.counters[*counter].is_secret,
            Event::Spawned { tile, .. }
            | Event::Removed { tile, .. }
            | Event::Merged { tile, .. }
            | Event::Matched { tile, .. }
            | Event::Withstood { tile, .. }
            | Event::Gave { tile, .. }
            | Event::Unlocked { key: tile, .. }
            | Event::HitHookRan(Hit { tile, .. })
            | Event::Fired { tile: Some(tile), .. } => *tile = self.seen(*tile),
            Event::Moved { .. } | Event::Rearranged(_) | Event::Slid { .. } | Event::Turned { .. } => {}
            Event::Numbered { .. } | Event::Posed { .. } | Event::Fired { tile: None, .. } => {}
            Event::Shaped { .. } | Event::BoardDone | Event::BoardBegins(_) => {}
            Event::Finale | Event::MoveSpent | Event::Lost(_) => {}
            Event::HookRan(_) | Event::Message(_) | Event::Sound(_) => {}
        }
        true
    }
}

impl State {
    /// The state as the player sees it. Two states that differ only in their secrets give the same.
    pub fn seen(&self, rules: &Rules) -> Cow<'_, Self> {
        if !rules.has_secrets() {
            return Cow::Borrowed(self);
        }
        let mut seen =
            Self { board: rules.seen_board(&self.board), ledger: self.ledger.clone(), values: self.values.clone() };
        let Self { board: _, ledger, values } = &mut seen;
        let Ledger {
            counters,
            lists,
            next,
            slots,
            rngs,
            swaps,
            // The screen shows these, or what follows from them.
            outcome: _,
            moves: _,
            ticks: _,
            board: _,
            collected: _,
            own_goals: _,
            reopened: _,
            boosters: _,
            wave: _,
            landing: _,
        } = ledger;
        counters
            .iter_mut()
            .zip(&rules.counters)
            .filter(|(_, it)| it.is_secret)
            .for_each(|(value, it)| *value = it.start);
        lists
            .iter_mut()
            .zip(&rules.lists)
            .filter(|(_, it)| it.is_secret)
            .for_each(|(items, it)| *items = it.start.clone());
        values.retain(|(kind, _)| !rules.cell_values[kind].is_secret);
        *next = next.map(|tile| rules.seen(tile));
        slots.iter_mut().flatten().for_each(|body: &mut Body| *body = body.map(|cell| rules.seen_cell(cell)));
        rngs.reseed(0);
        swaps.clear();
        Cow::Owned(seen)
    }

    /// Takes the secrets of another state, as far as they leave this one looking as it does.
    pub fn take_secrets(&mut self, other: &Self, rules: &Rules) {
        for (at, layer) in rules.hiding_places(&other.board) {
            let (cell, tile) = (self.board.cell(at), other.board.cell(at).tile(layer));
            if cell.tile(layer).map(|own| rules.seen(own)) == tile.map(|tile| rules.seen(tile)) {
                self.board.put(at, rules.with_tile(cell, layer, tile));
            }
        }
        for id in (0..rules.counters.len()).filter(|&id| rules.counters[id].is_secret) {
            self.ledger.counters[id] = other.ledger.counters[id];
        }
        for id in (0..rules.lists.len()).filter(|&id| rules.lists[id].is_secret) {
            self.ledger.lists[id] = other.ledger.lists[id].clone();
        }
        self.values.retain(|(kind, _)| !rules.cell_values[kind].is_secret);
        for (&key, value) in other.values.iter().filter(|((kind, _), _)| rules.cell_values[*kind].is_secret) {
            self.values.put(key, Some(value.clone()));
        }
    }
}
