//! What the board does after a move: conveyors, spreading and countdowns.

use super::Turn;
use crate::engine::BeatKind;
use crate::grid::{Index, Tile, Traits};

impl Turn<'_> {
    /// A tile that its cover holds stays, as a piece does, and the others pass it by.
    #[inline(always)]
    pub(super) fn run_conveyors(&mut self) -> bool {
        let belts = &self.puzzle.terrain.plan.conveyors;
        self.beat(BeatKind::AfterMove);
        for belt in belts {
            let mut carried = std::mem::take(&mut self.work.cells);
            carried.clear();
            carried.extend(belt.iter().filter(|&&at| !self.is_held(at)));
            if carried.len() > 1 {
                self.rotate(&carried, 1);
            }
            self.work.cells = carried;
        }
        !belts.is_empty()
    }

    fn is_held(&self, at: Index) -> bool {
        let cell = self.board().cell(at);
        cell.cover.is_some_and(|cover| self.rules.kind(cover).holds) || self.rules.is_part(cell)
    }

    /// How many spreading tiles the whole game has destroyed.
    #[inline]
    pub(super) fn spreaders_lost(&self) -> u64 {
        self.puzzle.present.spreading.iter().map(|tile| u64::from(self.state.ledger.collected[tile.number()])).sum()
    }

    /// Each kind of spreading tile takes one plain neighbour, at random.
    #[inline(always)]
    pub(super) fn spread(&mut self) -> bool {
        let mut any = false;
        for &tile in &self.puzzle.present.spreading {
            if self.board().count(tile) == 0 {
                continue;
            }
            let mut victims = std::mem::take(&mut self.work.cells);
            victims.clear();
            victims.extend(self.board().having(Traits::PLAIN).filter(|&at| self.can_spread(tile, at)));
            if let Some(at) = self.state.ledger.rngs.chance.pick(&victims) {
                self.beat(BeatKind::AfterMove);
                self.set(at, tile);
                any = true;
            }
            self.work.cells = victims;
        }
        any
    }

    fn can_spread(&self, tile: Tile, to: Index) -> bool {
        let (board, layer) = (self.board(), self.rules.kind(tile).layer);
        let is_source =
            |from: Index| board.cell(from).tile(layer) == Some(tile) && !self.puzzle.terrain.has_wall(from, to);
        let cell = board.cell(to);
        cell.piece.colour() != 0
            && cell.cover.is_none()
            && cell.tile(layer) != Some(tile)
            && self.grid().neighbours(to).any(is_source)
    }

    fn is_counting(&self, at: Index) -> bool {
        self.board().piece(at).tile().is_some_and(|tile| self.rules.kind(tile).countdown.is_some())
    }

    #[inline(always)]
    pub(super) fn count_down(&mut self) {
        if self.any_on_board(&self.puzzle.present.counting) {
            self.beat(BeatKind::AfterMove);
            for at in 0..self.grid().slots() {
                if self.is_counting(at) {
                    self.set_number(at, self.board().cell(at).number.saturating_sub(1).max(0));
                }
            }
        }
    }

    #[inline]
    pub(super) fn expired_countdown(&self) -> Option<Tile> {
        if !self.any_on_board(&self.puzzle.present.counting) {
            return None;
        }
        let at = (0..self.grid().slots()).find(|&at| self.is_counting(at) && self.board().cell(at).number <= 0)?;
        self.board().piece(at).tile()
    }
}
