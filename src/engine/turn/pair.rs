//! Two specials that combine, by a swap or a tap.

use super::Turn;
use super::strike::Shot;
use crate::engine::{Cause, Pair};
use crate::grid::{Index, Tile};
use crate::source::Diagnostic;

/// A pair that stands on the board.
pub(super) struct Combination<'a> {
    pair: &'a Pair,
    /// In the pair's order.
    tiles: (Tile, Tile),
    /// Where it fires.
    at: Index,
    partner: Index,
}

impl<'a> Turn<'a> {
    fn combination(&self, pair: &'a Pair, at: Index, partner: Index) -> Option<Combination<'a>> {
        let tiles = pair.order(self.board().piece(at).tile()?, self.board().piece(partner).tile()?)?;
        Some(Combination { pair, tiles, at, partner })
    }

    /// The first declared pair that two swapped tiles make.
    pub(super) fn swapped_pair(&self, landing: Index, other: Index) -> Option<Combination<'a>> {
        self.rules.pairs.iter().filter(|pair| pair.by_swap).find_map(|pair| self.combination(pair, landing, other))
    }

    /// The first declared pair that a tapped tile makes with any neighbour that no cover or wall keeps from it.
    pub(super) fn tapped_pair(&self, at: Index) -> Option<Combination<'a>> {
        let is_free =
            |&other: &Index| self.board().cell(other).cover.is_none() && !self.puzzle.terrain.has_wall(at, other);
        let with_any =
            |pair| self.grid().neighbours(at).filter(is_free).find_map(|other| self.combination(pair, at, other));
        self.rules.pairs.iter().filter(|pair| pair.by_tap).find_map(with_any)
    }

    pub(super) fn combine(&mut self, combination: &Combination<'_>) -> Result<(), Diagnostic> {
        let &Combination { pair, tiles: (first, second), at, partner } = combination;
        self.begin_wave()?;
        self.state.ledger.landing = None;
        self.use_up(partner)?;
        self.use_up(at)?;
        self.carry_floor(&[at, partner], &[at, partner], Cause::Blast);
        let colour = Some(self.rules.kind(second).colour).filter(|&colour| colour != 0);
        let carried = (pair.carries && self.rules.kind(second).blast.is_some()).then_some(second);
        self.fire(Shot { blast: &pair.blast, at, tile: Some(first), colour, carried })?;
        if let Some(tile) = pair.leaves {
            self.set(at, tile);
        }
        self.finish_wave()
    }
}
