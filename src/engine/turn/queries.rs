//! Questions about the board that hooks would be slow to answer themselves.

use rustc_hash::FxHashSet;

use super::Turn;
use crate::engine::TileSet;
use crate::grid::Index;

impl Turn<'_> {
    /// The cells that are like `start` and joined to it, nearest first.
    pub fn flood(&self, start: Index) -> Vec<Index> {
        let (mut cells, mut visited) = (vec![start], 0);
        let mut seen = FxHashSet::from_iter([start]);
        while let Some(&at) = cells.get(visited) {
            let joined = |&next: &Index| {
                self.board().are_alike(start, next) && !self.puzzle.terrain.has_wall(at, next) && seen.insert(next)
            };
            cells.extend(self.grid().neighbours(at).filter(joined));
            visited += 1;
        }
        cells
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
