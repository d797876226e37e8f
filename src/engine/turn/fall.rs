//! Gravity and refills, one step at a time.
//!
//! The work starts from the holes: each pulls the stack above it down by one cell, and so rises
//! towards an entry. A move therefore costs what it disturbs, whatever the size of the board.

use super::Turn;
use crate::engine::{BeatKind, Chance, State};
use crate::grid::{Index, Traits, WORD, ones};

impl Turn<'_> {
    #[inline]
    fn loose_feeder(&self, at: Index) -> Option<Index> {
        self.puzzle.terrain.feeder(at).filter(|&from| self.board().piece(from).is(Traits::LOOSE))
    }

    #[inline]
    fn has_holes(&self) -> bool {
        self.board().has_open_cell() && !self.puzzle.terrain.links.is_empty()
    }

    #[inline(always)]
    pub(super) fn anything_falls(&self) -> bool {
        self.has_holes()
            && (self.board().having(Traits::OPEN).any(|hole| self.loose_feeder(hole).is_some())
                || self.has_bodies() && !self.falling().is_empty())
    }

    #[inline(never)]
    pub fn falling(&self) -> Vec<Index> {
        let mut falling = Vec::new();
        self.list_falling(&mut falling);
        falling
    }

    /// The cells of the tiles that nothing supports.
    pub(super) fn list_falling(&self, falling: &mut Vec<Index>) {
        falling.clear();
        if self.has_holes() && self.has_bodies() {
            self.list_falling_with_bodies(falling);
        } else if self.has_holes() {
            for hole in self.board().having(Traits::OPEN) {
                falling.extend(std::iter::successors(self.loose_feeder(hole), |&at| self.loose_feeder(at)));
            }
        }
    }

    /// Takes steps until one changes nothing, and tells whether any did.
    #[inline]
    pub(super) fn fall_to_rest(&mut self, refill: Chance) -> bool {
        if !self.has_holes() {
            return false;
        }
        if !self.puzzle.present.independent_lanes || !self.is_direct() {
            return self.take_steps(refill, usize::MAX);
        }
        let fell = self.raise_each_hole();
        fell | (self.board().has_open_cell()
            && !self.puzzle.terrain.sides.is_empty()
            && self.take_steps(refill, usize::MAX))
    }

    /// The work of many steps in another order: the highest hole first, and each just once. Every
    /// entry has its own random stream, so only a watcher could tell the difference.
    #[inline(never)]
    fn raise_each_hole(&mut self) -> bool {
        let (puzzle, State { board, ledger, .. }) = (&**self.puzzle, &mut *self.state);
        let (feeders, feeds) = (puzzle.terrain.feeders.as_slice(), ledger.rngs.feeds.as_mut_slice());
        let (supplies, pieces) = (puzzle.supplies.as_slice(), puzzle.pieces.as_slice());
        let mut changed = false;
        for word in 0..board.words().len() {
            for hole in ones([board.mask_word(word, Traits::OPEN)]).map(|bit| word * WORD + bit) {
                let top = board.pull(hole, feeders);
                changed |= top != hole;
                if let Some((entry, weights)) = &supplies[top]
                    && let Some(tile) = weights.draw(&mut feeds[*entry].stream)
                {
                    board.fill(top, tile, pieces[tile.number()]);
                    changed = true;
                }
            }
        }
        changed
    }

    /// Moves the stack above a hole one cell on, and gives the cell that is then empty.
    fn pull(&mut self, mut hole: Index) -> Index {
        if self.is_direct() {
            return self.state.board.pull(hole, &self.puzzle.terrain.feeders);
        }
        while let Some(from) = self.loose_feeder(hole) {
            self.move_tile(from, std::mem::replace(&mut hole, from));
        }
        hole
    }

    pub(super) fn fall_one_step(&mut self) {
        if self.has_holes() {
            self.take_steps(self.rules.refill, 1);
            self.open_entries();
        }
    }

    fn take_steps(&mut self, refill: Chance, most: usize) -> bool {
        let mut holes = std::mem::take(&mut self.work.holes);
        self.list_holes(&mut holes);
        let mut steps = 0;
        while steps < most && !holes.is_empty() && self.step(&mut holes, refill) {
            steps += 1;
        }
        self.work.holes = holes;
        steps > 0
    }

    /// Lower holes go first, so that no tile moves twice in a step.
    fn list_holes(&self, holes: &mut Vec<Index>) {
        holes.clear();
        self.board().having(Traits::OPEN).for_each(|hole| holes.push(hole));
        if self.puzzle.terrain.descends { holes.reverse() } else { self.sort_lowest_first(holes) }
    }

    /// A piece falls only where every cell of it can, so no hole can pull it alone.
    #[inline(never)]
    fn fall_with_bodies(&mut self, holes: &mut Vec<Index>) -> bool {
        let falling = self.falling();
        for &from in &falling {
            self.puzzle.terrain.links[from].next.inspect(|&to| self.move_tile(from, to as Index));
        }
        self.list_holes(holes);
        !falling.is_empty()
    }

    fn sort_lowest_first(&self, holes: &mut [Index]) {
        holes.sort_unstable_by_key(|&hole| (self.puzzle.terrain.links[hole].height, hole));
    }

    #[inline]
    fn step(&mut self, holes: &mut Vec<Index>, refill: Chance) -> bool {
        self.beat(BeatKind::Step);
        let mut changed = false;
        if self.has_bodies() {
            changed = self.fall_with_bodies(holes);
        } else {
            for hole in holes.iter_mut() {
                let top = self.pull(*hole);
                changed |= std::mem::replace(hole, top) != top;
            }
        }
        let before = holes.len();
        holes.retain(|&hole| !self.enter(hole, refill));
        changed |= holes.len() < before;
        changed || !self.puzzle.terrain.sides.is_empty() && self.slide_sideways(holes)
    }

    /// Rolls for a new tile, if this is an entry that is not shut.
    fn enter(&mut self, at: Index, refill: Chance) -> bool {
        let puzzle = self.puzzle;
        let Some((entry, weights)) = &puzzle.supplies[at] else { return false };
        let (board, feed) = (&self.state.board, &mut self.state.ledger.rngs.feeds[*entry]);
        feed.shut = feed.shut || !feed.stream.roll(refill);
        if feed.shut {
            return false;
        }

        let drawn = if puzzle.present.rationed {
            weights.draw_among(&mut feed.stream, |tile| {
                puzzle.rules.kind(tile).at_most.is_none_or(|most| board.count(tile) < most)
            })
        } else {
            weights.draw(&mut feed.stream)
        };
        drawn.inspect(|&tile| self.spawn(at, tile, || puzzle.terrain.gravity(at))).is_some()
    }

    /// Once nothing falls straight, lanes join and tiles slide round obstacles.
    fn slide_sideways(&mut self, holes: &mut [Index]) -> bool {
        let terrain = &self.puzzle.terrain;
        self.sort_lowest_first(holes);
        let mut filled = std::mem::take(&mut self.work.targets);
        filled.clear();
        for hole in holes.iter_mut() {
            let is_free = |from: &Index| self.board().piece(*from).is(Traits::LOOSE) && !filled.contains(from);
            let rests = |from: &Index| {
                terrain.links[*from].next.is_none_or(|next| !self.board().piece(next as Index).is(Traits::OPEN))
            };
            let sides = &terrain.sides[*hole];
            let diagonal = || {
                sides
                    .diagonal
                    .iter()
                    .copied()
                    .find(|from| is_free(from) && rests(from))
                    .filter(|_| self.is_cut_off(*hole))
            };
            if let Some(from) = sides.joining.iter().copied().find(is_free).or_else(diagonal) {
                self.move_tile(from, *hole);
                filled.push(std::mem::replace(hole, from));
            }
        }
        self.sort_lowest_first(holes);
        let any = !filled.is_empty();
        self.work.targets = filled;
        any
    }

    /// Whether the empty cells above a hole end at a wall or at something that does not fall.
    fn is_cut_off(&self, hole: Index) -> bool {
        let mut at = hole;
        loop {
            let link = &self.puzzle.terrain.links[at];
            match self.puzzle.terrain.feeder(at) {
                _ if link.is_entry => return false,
                None => return link.walled,
                Some(above) if self.board().piece(above).is(Traits::OPEN) => at = above,
                Some(above) => return !self.board().piece(above).is(Traits::LOOSE),
            }
        }
    }

    #[inline]
    pub(super) fn open_entries(&mut self) {
        if !self.rules.refill.is_certain() {
            self.state.ledger.rngs.feeds.iter_mut().for_each(|feed| feed.shut = false);
        }
    }

    #[inline]
    pub(super) fn has_shut_entry(&self) -> bool {
        !self.rules.refill.is_certain() && self.state.ledger.rngs.feeds.iter().any(|feed| feed.shut)
    }

    /// In real time, whether a later tick may bring a tile.
    pub(super) fn awaits_refill(&self) -> bool {
        self.rules.real_time.is_some() && self.can_refill()
    }

    /// Whether there are refills, and an empty entry for one.
    pub(super) fn can_refill(&self) -> bool {
        self.rules.refill.is_possible()
            && self.puzzle.terrain.entries.iter().any(|entry| self.board().piece(entry.at).is(Traits::OPEN))
    }
}
