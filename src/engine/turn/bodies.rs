//! Pieces and joins: placing, joining, pushing and turning.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Turn;
use crate::engine::{Body, Event, TileKind};
use crate::grid::{Dir, Index, Joins, Layer, Offset, Pos, Side, Stance, Traits};

/// Tiles and pieces that one push moves together.
pub(super) struct Shove {
    cells: Vec<Index>,
    by: Offset,
    /// How many tiles and pieces they are.
    count: usize,
}

impl Turn<'_> {
    /// Whether there may be a piece of several cells on the board that can move.
    #[inline]
    pub(super) fn has_bodies(&self) -> bool {
        self.puzzle.present.loose_bodies && !self.board().is_simple()
    }

    pub fn body_at(&self, at: Index) -> Vec<Index> {
        self.rules.body_at(self.board(), at)
    }

    /// Puts a body on the board, where it must fit.
    pub fn put_body(&mut self, body: &Body, first: Pos) {
        for &(offset, cell) in body.cells() {
            let pos = self.rules.topology.moved(first, offset);
            let (Some(at), Some(tile)) = (self.board().find(pos), cell.piece.tile()) else { continue };
            self.spawn(at, tile, || None);
            if cell.number != self.board().cell(at).number {
                self.set_number(at, cell.number);
            }
            if cell.stance != Stance::NONE {
                self.set_stance(at, cell.stance);
            }
        }
    }

    /// Gives two neighbours each a join towards the other.
    pub fn join(&mut self, a: Index, b: Index, side_of_a: Side) {
        for (at, side) in [(a, side_of_a), (b, self.rules.topology.opposite(side_of_a))] {
            let stance = self.board().stance(at);
            self.set_stance(at, Stance { joins: stance.joins.with(side), ..stance });
        }
    }

    pub fn set_joins(&mut self, at: Index, joins: Joins) {
        self.set_stance(at, Stance { joins, ..self.board().stance(at) });
        self.mend(&[at]);
    }

    /// Makes one tile face a side, and leaves its joins as they are.
    pub fn face(&mut self, at: Index, side: Side) {
        self.set_stance(at, Stance { facing: side as u8, ..self.board().stance(at) });
    }

    /// Turns the tile or piece at `pivot` clockwise about that cell, if there is room. Tells whether it changed.
    pub fn turn(&mut self, pivot: Index, turns: usize) -> bool {
        let (board, topology, cells) = (self.board(), self.rules.topology, self.body_at(pivot));
        if !cells.iter().all(|&at| self.rules.is_movable(board.cell(at))) {
            return false;
        }
        let positions = cells.iter().map(|&at| board.grid().pos(at)).collect();
        let event = Event::Turned { cells: positions, pivot: board.grid().pos(pivot), turns };
        let body = Body::on(board, &cells, self.rules);
        let turned = body.turned(turns, self.rules);
        let first = event.moves(self.rules).map(|(_, to)| to).min_by_key(|&to| topology.offset_of(to).rank());
        let can_turn = first.is_some_and(|first| {
            (turned != body || first != board.grid().pos(cells[0])) && self.puzzle.fits(board, &turned, first, &cells)
        });
        if can_turn {
            self.relocate(event);
        }
        can_turn
    }

    /// Moves the tile or piece at `from` to wherever `to` is, in place of what is there. It must stay on the board.
    pub fn move_body(&mut self, from: Index, to: Index) -> Result<(), Pos> {
        let (grid, topology, cells) = (self.grid(), self.rules.topology, self.body_at(from));
        let route = vec![topology.between(grid.pos(from), grid.pos(to))];
        let event = Event::Slid { cells: cells.iter().map(|&at| grid.pos(at)).collect(), route };
        let reached = event.moves(self.rules).map(|(_, to)| self.board().find(to).ok_or(to));
        for at in reached.collect::<Result<Vec<Index>, Pos>>()?.into_iter().filter(|at| !cells.contains(at)) {
            self.remove(at, Layer::Main);
        }
        self.relocate(event);
        Ok(())
    }

    /// What moves if the tile or piece at `first` goes one cell on, with all that is in its way, unless something does
    /// not give. `moves` is asked of each kind, and told how many others stand between it and the push.
    pub(super) fn plan_shove(&self, first: Index, dir: Dir, moves: &dyn Fn(usize, &TileKind) -> bool) -> Option<Shove> {
        let (board, grid, topology) = (self.board(), self.grid(), self.rules.topology);
        let by = topology.between(grid.pos(first), grid.pos(first).towards(dir));
        let (mut shove, mut seen) = (Shove { cells: Vec::new(), by, count: 0 }, FxHashSet::default());
        let mut waiting = VecDeque::from([(first, 0)]);
        while let Some((start, depth)) = waiting.pop_front() {
            if board.piece(start).is(Traits::OPEN) || seen.contains(&start) {
                continue;
            }
            shove.count += 1;
            for at in self.body_at(start) {
                let cell = board.cell(at);
                self.rules.main_kind(cell).filter(|kind| self.rules.is_movable(cell) && moves(depth, kind))?;
                let ahead = grid.step(at, by).filter(|&ahead| self.puzzle.can_enter(board, at, ahead))?;
                let parts =
                    |other: Index| grid.step(other, by).is_some_and(|it| self.puzzle.terrain.has_wall(ahead, it));
                if self.rules.is_part(cell) && board.joined_to(at).any(parts) {
                    return None;
                }
                seen.insert(at);
                shove.cells.push(at);
                waiting.push_back((ahead, depth + 1));
            }
        }
        (shove.count > 0).then_some(shove)
    }

    /// Carries out [`Self::plan_shove`], and tells how many tiles and pieces moved.
    pub(super) fn shove(&mut self, first: Index, dir: Dir, moves: &dyn Fn(usize, &TileKind) -> bool) -> usize {
        let (grid, Some(Shove { cells, by, count })) = (self.grid(), self.plan_shove(first, dir, moves)) else {
            return 0;
        };
        self.relocate(Event::Slid { cells: cells.into_iter().map(|at| grid.pos(at)).collect(), route: vec![by] });
        count
    }

    /// The cells of the tiles and pieces that nothing supports, each after the one that it falls into.
    pub(super) fn list_falling_with_bodies(&self, falling: &mut Vec<Index>) {
        let (board, terrain) = (self.board(), &self.puzzle.terrain);
        let mut falls: Vec<bool> = (0..board.grid().slots()).map(|at| self.may_fall(at)).collect();
        let mut resting: Vec<Index> =
            board.indices().filter(|&at| !falls[at] && !board.piece(at).is(Traits::OPEN)).collect();
        while let Some(at) = resting.pop() {
            let is_part = self.rules.is_part(board.cell(at));
            let supported = terrain.feeder(at).into_iter().chain(board.joined_to(at).filter(|_| is_part));
            resting.extend(supported.filter(|&other| std::mem::take(&mut falls[other])));
        }
        falling.clear();
        falling.extend((0..falls.len()).filter(|&at| falls[at]));
        falling.sort_unstable_by_key(|&at| (terrain.links[at].height, at));
    }

    /// Whether a cell's tile would fall if nothing were under it. A piece crosses no gap or portal, and keeps its shape.
    fn may_fall(&self, at: Index) -> bool {
        let (board, grid, terrain) = (self.board(), self.grid(), &self.puzzle.terrain);
        let below = |at: Index| {
            terrain.links[at].next.map(|next| next as Index).filter(|&next| terrain.feeder(next) == Some(at))
        };
        let (cell, Some(next)) = (board.cell(at), below(at)) else { return false };
        if !self.rules.is_part(cell) {
            return cell.piece.is(Traits::LOOSE);
        }
        let goes_along = |other: Index| {
            terrain.gravity(other) == terrain.gravity(at) && below(other).is_some_and(|it| !terrain.has_wall(next, it))
        };
        self.rules.is_movable(cell)
            && terrain.gravity(at).and_then(|dir| grid.towards(at, dir)) == Some(next)
            && board.joined_to(at).all(goes_along)
    }
}
