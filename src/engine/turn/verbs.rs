//! Moves of many tiles at once, for declared rules and for hooks.

use super::Turn;
use crate::engine::{Cause, Outcome, Stream, TileKind, Use};
use crate::grid::{Dir, Index, Tile, Traits};
use crate::source::Diagnostic;

impl Turn<'_> {
    /// Moves the run of at most `longest` loose tiles that starts at `first` one cell on, if it
    /// ends at an empty cell. Tells how many moved.
    pub fn slide_run(&mut self, first: Index, dir: Dir, longest: usize) -> usize {
        self.move_run(first, dir, longest, |_| true)
    }

    /// As [`Self::slide_run`], for pushable tiles only.
    pub(super) fn push(&mut self, first: Index, dir: Dir, longest: usize) -> usize {
        self.move_run(first, dir, longest, |kind| kind.pushable)
    }

    /// Moves one tile a cell on, with the pushable tile that may be in its way. Tells how many moved.
    pub fn step_pushing(&mut self, at: Index, dir: Dir) -> usize {
        let ahead = self.puzzle.passable(self.board(), at, dir).filter(|_| self.board().piece(at).is(Traits::LOOSE));
        ahead.map_or(0, |ahead| self.push(ahead, dir, 1) + self.slide_run(at, dir, 1))
    }

    fn move_run(&mut self, first: Index, dir: Dir, longest: usize, moves: fn(&TileKind) -> bool) -> usize {
        let (mut end, mut length) = (first, 0);
        while let Some(tile) = self.board().piece(end).tile() {
            let can_move =
                length < longest && self.board().piece(end).is(Traits::LOOSE) && moves(self.rules.kind(tile));
            let Some(next) = self.puzzle.passable(self.board(), end, dir).filter(|_| can_move) else { return 0 };
            (end, length) = (next, length + 1);
        }
        for from in self.grid().ray(end, dir.opposite()).take(length) {
            self.move_tile(from, std::mem::replace(&mut end, from));
        }
        length
    }

    /// Slides every loose tile as far as it goes. Two equal tiles that meet merge, each at most
    /// once. Tells how many moved.
    pub fn tilt(&mut self, dir: Dir) -> usize {
        let (grid, mut moved) = (self.grid(), 0);
        for edge in grid.indices().filter(|&at| grid.towards(at, dir).is_none()) {
            let mut merged = None;
            for from in grid.ray(edge, dir.opposite()) {
                let piece = self.board().piece(from);
                let Some(tile) = piece.tile().filter(|_| piece.is(Traits::LOOSE)) else { continue };
                let ahead = |&at: &Index| self.puzzle.passable(self.board(), at, dir);
                let is_open = |at: &Index| self.board().piece(*at).is(Traits::OPEN);
                let to = std::iter::successors(Some(from), |at| ahead(at).filter(is_open)).last().unwrap_or(from);
                let twin = ahead(&to).filter(|&next| self.board().piece(next) == piece && merged != Some(next));
                if let Some((into, made)) = twin.zip(self.rules.kind(tile).merges_into) {
                    self.merge(from, into, made);
                    self.award(made, into);
                    merged = Some(into);
                } else if to != from {
                    self.move_tile(from, to);
                } else {
                    continue;
                }
                moved += 1;
            }
        }
        moved
    }

    /// Closes up empty columns to the left or right, or empty rows up or down. A line moves only
    /// where all of its tiles can. Tells how many lines moved.
    pub fn collapse(&mut self, dir: Dir) -> usize {
        let grid = self.grid();
        let edge: Vec<Index> = grid.indices().filter(|&at| grid.towards(at, dir).is_none()).collect();
        let next_line = |line: &Vec<Index>| line.iter().map(|&at| grid.towards(at, dir.opposite())).collect();
        let lines: Vec<Vec<Index>> = std::iter::successors(Some(edge), next_line).collect();
        let mut moved = 0;
        for (number, line) in lines.iter().enumerate() {
            let board = self.board();
            let is_filled = |&at: &Index| board.piece(at).tile().is_some();
            let fits = |(from, to): (&Index, &Index)| {
                !is_filled(from) || board.piece(*from).is(Traits::LOOSE) && board.piece(*to).is(Traits::OPEN)
            };
            let empty = lines[..number].iter().rev().take_while(|other| !other.iter().any(is_filled));
            if let Some(target) =
                empty.filter(|target| line.iter().any(is_filled) && line.iter().zip(*target).all(fits)).last()
            {
                for (&from, &to) in line.iter().zip(target) {
                    if self.board().piece(from).tile().is_some() {
                        self.move_tile(from, to);
                    }
                }
                moved += 1;
            }
        }
        moved
    }

    /// Clears cells as a match would, in a wave of their own: layers peel and blasts fire.
    pub fn clear(&mut self, cells: &[Index]) -> Result<(), Diagnostic> {
        self.begin_wave()?;
        self.hit_all(cells, Cause::Match);
        cells.iter().for_each(|&at| self.hit_beside(at));
        self.fire_shots()
    }

    /// The random stream of hooks.
    pub fn chance(&mut self) -> &mut Stream {
        &mut self.state.ledger.rngs.chance
    }

    pub fn show_next(&mut self, tile: Option<Tile>) {
        self.state.ledger.next = tile;
    }

    /// Ends the game when this turn does. A win stands against a loss.
    pub fn declare(&mut self, outcome: Outcome) -> Result<(), Diagnostic> {
        if outcome == Outcome::Won {
            self.check_use(Use::Win)?;
        }
        if self.state.ledger.outcome != Outcome::Won {
            self.state.ledger.outcome = outcome;
        }
        Ok(())
    }
}
