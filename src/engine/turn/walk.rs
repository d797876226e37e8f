//! Walking, with picking up, opening and pushing.

use super::Turn;
use crate::engine::{Puzzle, Reason, Refusal, Walking};
use crate::grid::{Board, Dir, Index, Layer, Tile};

/// What a step into a cell meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meeting {
    Nothing,
    Pickup,
    /// A door, and the walker has what opens it.
    Door,
    Pushable,
}

impl Puzzle {
    /// The next cell, unless an edge, a gap, a wall or solid ground is in the way.
    pub(crate) fn passable(&self, board: &Board, from: Index, dir: Dir) -> Option<Index> {
        board.grid().towards(from, dir).filter(|&to| self.can_enter(board, from, to))
    }

    /// As [`Self::passable`], for a neighbour that is known.
    #[inline]
    pub(crate) fn can_enter(&self, board: &Board, from: Index, to: Index) -> bool {
        let cell = board.cell(to);
        let is_solid = |tile: Tile| self.rules.kind(tile).solid || self.rules.kind(tile).holds;
        !(cell.is_gap()
            || cell.floor.is_some_and(is_solid)
            || cell.cover.is_some_and(is_solid)
            || self.terrain.has_wall(from, to))
    }

    /// Where a walker's step leads and what it meets there, unless that blocks it.
    pub(crate) fn meeting(&self, board: &Board, counters: &[i64], from: Index, dir: Dir) -> Option<(Index, Meeting)> {
        let to = self.passable(board, from, dir)?;
        let meeting = match board.piece(to).tile().map(|tile| self.rules.kind(tile)) {
            None => Meeting::Nothing,
            Some(kind) if kind.picked_into.is_some() => Meeting::Pickup,
            Some(kind) if kind.opens_with.is_some_and(|key| counters[key] > 0) => Meeting::Door,
            Some(kind) if kind.pushable => Meeting::Pushable,
            Some(_) => return None,
        };
        Some((to, meeting))
    }
}

impl Turn<'_> {
    pub(super) fn walk(&mut self, walking: Walking, dir: Dir) -> Result<(), Refusal> {
        let from = self.board().walker().ok_or(Refusal::Blocked)?;
        let (to, meeting) =
            self.puzzle.meeting(self.board(), &self.state.ledger.counters, from, dir).ok_or(Refusal::Blocked)?;
        match meeting {
            Meeting::Nothing => {}
            Meeting::Pushable if self.has_bodies() => return self.walk_pushing_bodies(from, dir, walking.strength),
            Meeting::Pushable if self.push(to, dir, walking.strength) > 0 => {}
            Meeting::Pushable => return Err(Refusal::Blocked),
            Meeting::Pickup | Meeting::Door => self.take(to),
        }
        self.note_effect(|effect| effect.pushed.clone_from(&effect.moved));
        self.move_tile(from, to);
        Ok(())
    }

    /// The walker moves with what it pushes, since a piece may reach round behind it.
    fn walk_pushing_bodies(&mut self, from: Index, dir: Dir, strength: usize) -> Result<(), Refusal> {
        if self.shove(from, dir, &|depth, kind| depth == 0 || depth <= strength && kind.pushable) == 0 {
            return Err(Refusal::Blocked);
        }
        self.note_effect(|effect| effect.pushed = effect.moved[1..].iter().rev().copied().collect());
        Ok(())
    }

    fn take(&mut self, at: Index) {
        let Some(tile) = self.remove(at, Layer::Main) else { return };
        let kind = self.rules.kind(tile);
        if let Some((counter, by)) =
            kind.picked_into.map(|counter| (counter, 1)).or(kind.opens_with.map(|counter| (counter, -1)))
        {
            self.add(counter, by, Some(at), Reason::Tile(tile));
        }
        self.collect(tile);
        self.award(tile, at);
    }
}
