//! Sliding pieces into the one empty cell.

use super::Turn;
use crate::engine::{BeatKind, Event, Refusal, Sliding};
use crate::grid::{Dir, Index, Layer, Traits};

/// Whether slides can sort `order`: pieces by their numbers in reading order, 0 for the empty cell.
///
/// Each slide is one exchange and moves the empty cell one step, so the two parities stay equal.
pub(crate) fn is_solvable(order: &[usize], width: usize) -> bool {
    let last = order.len() - 1;
    let home = |&piece: &usize| piece.checked_sub(1).unwrap_or(last);
    let homes: Vec<usize> = order.iter().map(home).collect();
    let inversions: usize = (0..=last).map(|i| homes[i + 1..].iter().filter(|&&later| later < homes[i]).count()).sum();
    let gap = homes.iter().position(|&home| home == last).unwrap_or(last);
    let steps = (last / width - gap / width) + (last % width - gap % width);
    inversions % 2 == steps % 2
}

impl Turn<'_> {
    /// Lays the pieces out solved, and then moves them to the start, so that a watcher sees it.
    pub(super) fn deal_sliding(&mut self, sliding: &Sliding) {
        (0..).zip(&sliding.pieces).for_each(|(at, &tile)| self.set(at, tile));
        let (grid, last) = (self.grid(), sliding.pieces.len());
        let order = sliding.order.clone().unwrap_or_else(|| {
            let mut order: Vec<usize> = (0..=last).collect();
            loop {
                self.state.ledger.rngs.deal.shuffle(&mut order);
                if is_solvable(&order, grid.width as usize) && !order[..last].iter().copied().eq(1..=last) {
                    break order;
                }
            }
        });
        let home = |piece: usize| grid.pos(piece.checked_sub(1).unwrap_or(last));
        self.beat(BeatKind::Shuffle);
        self.emit(|| Event::Rearranged((0..).zip(&order).map(|(at, &piece)| (home(piece), grid.pos(at))).collect()));
        for (at, &piece) in order.iter().enumerate() {
            self.write(at, Layer::Main, piece.checked_sub(1).map(|number| sliding.pieces[number]));
        }
    }

    fn gap(&self) -> Result<Index, Refusal> {
        self.board().having(Traits::OPEN).next().ok_or(Refusal::Blocked)
    }

    pub(super) fn slide_beside_gap(&mut self, dir: Dir) -> Result<(), Refusal> {
        let from = self.grid().towards(self.gap()?, dir.opposite()).ok_or(Refusal::Blocked)?;
        self.slide_towards_gap(from).map(drop)
    }

    /// Slides the run from a cell to the gap, and tells how many pieces moved.
    pub(super) fn slide_towards_gap(&mut self, from: Index) -> Result<u32, Refusal> {
        let dir = self.grid().pos(from).dir_to(self.grid().pos(self.gap()?)).ok_or(Refusal::Blocked)?;
        Some(self.slide_run(from, dir, usize::MAX) as u32).filter(|&moved| moved > 0).ok_or(Refusal::Blocked)
    }
}
