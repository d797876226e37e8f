//! What hooks can ask of a turn.

use super::Turn;
use crate::engine::{CounterId, Puzzle, TileSet, Use};
use crate::grid::{Board, Index, Tile};
use crate::source::Diagnostic;

impl Puzzle {
    /// The cells that are like `start` and joined to it, nearest first. `marked` is a buffer, and all false between uses.
    #[inline]
    pub(crate) fn flood(&self, board: &Board, start: Index, marked: &mut Vec<bool>) -> Vec<Index> {
        marked.resize(board.grid().slots(), false);
        marked[start] = true;
        let (mut cells, mut visited) = (Vec::with_capacity(64), 0);
        cells.push(start);
        while let Some(&at) = cells.get(visited) {
            board.grid().neighbours(at).for_each(|next| {
                if !marked[next] && board.are_alike(start, next) && !self.terrain.has_wall(at, next) {
                    marked[next] = true;
                    cells.push(next);
                }
            });
            visited += 1;
        }
        cells.iter().for_each(|&at| marked[at] = false);
        cells
    }
}

impl Turn<'_> {
    /// Proofs ignore whatever the script does not name, so it must not be reached in another way.
    #[inline]
    pub(super) fn check_use(&self, used: Use) -> Result<(), Diagnostic> {
        if self.rules.hook_uses.has(used) {
            return Ok(());
        }
        let name = used.name();
        let error = Diagnostic::error(format!("`{name}` is called by a name that is known only as the script runs"));
        Err(error.help(format!("write it out, as in `g.{name}`")))
    }

    pub fn moves(&self) -> Result<u32, Diagnostic> {
        self.check_use(Use::Moves).map(|()| self.state.ledger.moves)
    }

    pub fn ticks(&self) -> Result<u64, Diagnostic> {
        self.check_use(Use::Ticks).map(|()| self.state.ledger.ticks)
    }

    pub fn counter(&self, counter: CounterId) -> Result<i64, Diagnostic> {
        self.check_use(Use::Counters).map(|()| self.state.ledger.counters[counter])
    }

    pub fn next(&self) -> Option<Tile> {
        self.state.ledger.next
    }

    pub fn flood(&mut self, start: Index) -> Vec<Index> {
        self.puzzle.flood(&self.state.board, start, &mut self.work.marked)
    }

    /// The flood of every main tile, each once.
    pub fn patches(&mut self) -> Vec<Vec<Index>> {
        let (mut is_listed, mut patches) = (vec![false; self.grid().slots()], Vec::new());
        for at in self.grid().indices() {
            if !is_listed[at] && self.board().piece(at).tile().is_some() {
                let patch = self.flood(at);
                patch.iter().for_each(|&at| is_listed[at] = true);
                patches.push(patch);
            }
        }
        patches
    }

    /// The cells that hold any of these tiles, in reading order.
    pub fn find(&self, tiles: &TileSet) -> Vec<Index> {
        let board = self.board();
        let holds = |&at: &Index| board.cell(at).tiles().any(|tile| tiles.has(tile));
        let count = self.count(tiles) as usize;
        match board.walker().filter(holds) {
            Some(walker) if count == 1 => vec![walker],
            _ => board.indices().filter(holds).take(count).collect(),
        }
    }

    pub fn count(&self, tiles: &TileSet) -> u32 {
        tiles.iter().map(|tile| self.board().count(tile)).sum()
    }
}
