//! The mutators: every change to a cell or a counter goes through one of these.

use std::collections::BTreeSet;

use super::Turn;
use crate::engine::{CounterId, Event, Reason, SCORE};
use crate::grid::{Cell, Dir, Index, Layer, Stance, Tile, Traits};

impl Turn<'_> {
    /// Whether pieces may be moved about directly: no journal or log needs to know, and nothing
    /// else moves with them.
    #[inline]
    pub(super) fn is_direct(&self) -> bool {
        self.work.journal.is_none() && self.board().is_simple()
    }

    fn note(&mut self, at: Index) {
        if let Some(journal) = &mut self.work.journal {
            journal.note(&self.state.board, at);
        }
    }

    #[inline]
    fn note_move(&mut self, from: Index, to: Index) {
        let (tile, grid) = (self.board().piece(from).tile(), self.grid());
        self.note_effect(|effect| effect.moved.extend(tile.map(|tile| (tile, grid.pos(from), grid.pos(to)))));
    }

    /// Changes one layer of a cell without an event.
    pub(super) fn write(&mut self, at: Index, layer: Layer, tile: Option<Tile>) {
        self.note(at);
        self.state.board.put(at, self.rules.with_tile(self.board().cell(at), layer, tile));
    }

    /// Gives a cell the main tile of another, with all that it carries, without an event.
    pub(super) fn write_main(&mut self, at: Index, of: Cell) {
        self.note(at);
        self.state.board.put(at, self.rules.with_main(self.board().cell(at), of));
    }

    /// Replaces all of a cell. Either may be a gap.
    pub(super) fn replace_cell(&mut self, at: Index, cell: Cell) {
        Event::between(self.grid().pos(at), self.board().cell(at), cell).for_each(|event| self.emit(|| event));
        self.note(at);
        self.state.board.put(at, cell);
    }

    /// Puts a tile on its layer, in place of what is there.
    pub fn set(&mut self, at: Index, tile: Tile) {
        self.place(at, tile, None);
        self.mend(&[at]);
    }

    /// As [`Self::set`], for an open cell and a main tile.
    #[inline]
    pub(super) fn spawn(&mut self, at: Index, tile: Tile, entering: impl FnOnce() -> Option<Dir>) {
        let piece = self.puzzle.pieces[tile.number()];
        if self.work.journal.is_none() && piece.is(Traits::PLAIN) {
            self.state.board.fill(at, tile, piece);
        } else {
            self.place(at, tile, entering());
        }
    }

    pub(super) fn place(&mut self, at: Index, tile: Tile, entering: Option<Dir>) {
        let (kind, cell, pos) = (self.rules.kind(tile), self.board().cell(at), self.grid().pos(at));
        match cell.tile(kind.layer) {
            Some(old) if old == tile => return,
            Some(from) => self.emit(|| Event::Changed { at: pos, from, to: tile }),
            None => self.emit(|| Event::Spawned { at: pos, tile, entering }),
        }
        self.write(at, kind.layer, Some(tile));
        let was_counting = cell.tile(kind.layer).is_some_and(|old| self.rules.kind(old).countdown.is_some());
        if kind.countdown.is_some() || was_counting {
            self.set_number(at, kind.countdown.unwrap_or(0));
        }
    }

    /// Empties one layer of a cell, and gives what was there. The rest of a piece stays.
    pub fn remove(&mut self, at: Index, layer: Layer) -> Option<Tile> {
        self.remove_unmended(at, layer).inspect(|_| self.mend(&[at]))
    }

    pub(super) fn remove_unmended(&mut self, at: Index, layer: Layer) -> Option<Tile> {
        let (cell, grid) = (self.board().cell(at), self.grid());
        let tile = cell.tile(layer)?;
        self.emit(|| Event::Removed { at: grid.pos(at), tile });
        self.note_effect(|effect| effect.removed.push((tile, grid.pos(at))));
        if layer == Layer::Main {
            self.write_main(at, Cell::EMPTY)
        } else {
            self.write(at, layer, None)
        }
        Some(tile)
    }

    /// Moves any main tile to a cell that has none. The rest of its piece must follow.
    pub fn move_tile(&mut self, from: Index, to: Index) {
        let (moving, grid) = (self.board().cell(from), self.grid());
        self.emit(|| Event::Moved { from: grid.pos(from), to: grid.pos(to) });
        self.note_move(from, to);
        self.write_main(from, Cell::EMPTY);
        self.write_main(to, moving);
    }

    /// Carries out a slide or a turn of whole pieces, for which there must be room.
    pub(super) fn relocate(&mut self, event: Event) {
        let (moves, turns) = event.relocation(self.board(), self.rules);
        for &(from, to) in &moves {
            [from, to].into_iter().for_each(|at| self.note(at));
            self.note_move(from, to);
        }
        self.rules.relocate(&mut self.state.board, &moves, turns);
        self.emit(|| event);
    }

    /// Keeps of it what the cell's tile can carry.
    pub(super) fn set_stance(&mut self, at: Index, stance: Stance) {
        let (old, pos) = (self.board().cell(at), self.grid().pos(at));
        let new = self.rules.with_stance(old, stance);
        if new != old {
            self.emit(|| Event::Posed { at: pos, stance: new.stance });
            self.write_main(at, new);
        }
    }

    /// Takes from the pieces in and beside these cells the joins that no longer meet a piece.
    #[inline]
    pub(super) fn mend(&mut self, cells: &[Index]) {
        if self.puzzle.present.bodies {
            self.drop_loose_joins(cells);
        }
    }

    fn drop_loose_joins(&mut self, cells: &[Index]) {
        let grid = self.grid();
        for at in cells.iter().flat_map(|&at| grid.neighbours(at).chain([at])) {
            let (board, cell) = (self.board(), self.board().cell(at));
            if self.rules.is_part(cell) {
                let holds = |&side: &usize| {
                    board.joined_across(at, side).is_some_and(|other| self.rules.is_part(board.cell(other)))
                };
                self.set_stance(at, Stance { joins: cell.stance.joins.iter().filter(holds).collect(), ..cell.stance });
            }
        }
    }

    /// Exchanges the main tiles of two cells.
    #[inline]
    pub fn exchange(&mut self, a: Index, b: Index) {
        if self.is_direct() && self.board().is_bare(a) && self.board().is_bare(b) {
            self.state.board.exchange(a, b);
        } else {
            self.rotate(&[a, b], 1);
        }
    }

    /// Moves the main tile of each cell so many places along the list, round the end.
    pub fn rotate(&mut self, cells: &[Index], by: usize) {
        let (grid, len) = (self.grid(), cells.len());
        let target = |place: usize| cells[(place + by) % len];
        self.emit(|| {
            Event::Rearranged((0..len).map(|place| (grid.pos(cells[place]), grid.pos(target(place)))).collect())
        });
        if self.work.observed.is_some() {
            (0..len).for_each(|place| self.note_move(cells[place], target(place)));
        }
        let is_direct = self.is_direct() && cells.iter().all(|&at| self.board().cell(at).cover.is_none());
        // Three reversals make a rotation, with no buffer.
        for part in [cells, &cells[..by], &cells[by..]] {
            for (&a, &b) in part.iter().zip(part.iter().rev()).take(part.len() / 2) {
                if is_direct { self.state.board.exchange(a, b) } else { self.exchange_unseen(a, b) }
            }
        }
        self.mend(cells);
    }

    /// Moves main tiles at once, each from the first cell to the second, in place of any that stays there.
    /// No cell may be left twice, or reached twice.
    pub fn move_together(&mut self, moves: &[(Index, Index)]) {
        let (left, reached): (BTreeSet<Index>, BTreeSet<Index>) = moves.iter().copied().unzip();
        for &at in reached.difference(&left) {
            self.remove(at, Layer::Main);
        }
        // The emptiness of the cells that are reached goes to those that are left.
        let emptied = reached.difference(&left).copied().zip(left.difference(&reached).copied());
        let moves: Vec<_> =
            moves.iter().copied().chain(emptied).map(|(from, to)| (from, to, self.board().cell(from))).collect();
        let grid = self.grid();
        self.emit(|| Event::Rearranged(moves.iter().map(|&(from, to, _)| (grid.pos(from), grid.pos(to))).collect()));
        moves.into_iter().for_each(|(_, to, cell)| self.write_main(to, cell));
        left.union(&reached).for_each(|&at| self.mend(&[at]));
    }

    pub(super) fn exchange_unseen(&mut self, a: Index, b: Index) {
        let (first, second) = (self.board().cell(a), self.board().cell(b));
        self.write_main(a, second);
        self.write_main(b, first);
    }

    /// The main tile at `from` joins that at `into`, which becomes `tile`.
    pub fn merge(&mut self, from: Index, into: Index, tile: Tile) {
        let grid = self.grid();
        self.emit(|| Event::Merged { from: grid.pos(from), into: grid.pos(into), tile });
        self.write_main(from, Cell::EMPTY);
        self.write(into, Layer::Main, Some(tile));
        self.mend(&[from, into]);
    }

    pub fn set_number(&mut self, at: Index, number: i32) {
        let grid = self.grid();
        self.emit(|| Event::Numbered { at: grid.pos(at), number });
        self.write_main(at, Cell { number, ..self.board().cell(at) });
    }

    /// Adds to a counter, which stops at the largest number and never wraps.
    #[inline]
    pub fn add(&mut self, counter: CounterId, by: i64, at: Option<Index>, reason: Reason) {
        if by != 0 && !self.work.is_opening {
            let (grid, value) = (self.grid(), &mut self.state.ledger.counters[counter]);
            *value = value.saturating_add(by);
            self.emit(|| Event::Counted { counter, by, at: at.map(|at| grid.pos(at)), reason });
        }
    }

    pub fn set_counter(&mut self, counter: CounterId, value: i64) {
        self.add(counter, value.saturating_sub(self.state.ledger.counters[counter]), None, Reason::Script);
        self.state.ledger.counters[counter] = value;
    }

    /// Scores a tile's own points.
    pub fn award(&mut self, tile: Tile, at: Index) {
        self.add(SCORE, self.rules.kind(tile).points, Some(at), Reason::Tile(tile));
    }

    /// Counts a tile towards the goals that collect it.
    #[inline]
    pub fn collect(&mut self, tile: Tile) {
        let collected = &mut self.state.ledger.collected[tile.number()];
        *collected = collected.saturating_add(u32::from(!self.work.is_opening));
    }
}
