//! Levels of several boards. Each is a puzzle of its own on the same grid, and the first owns the rest.

use std::sync::Arc;

use super::{Goal, Puzzle, State};

pub(crate) const MAX_BOARDS: usize = 16;

impl Puzzle {
    pub fn board_count(&self) -> usize {
        1 + self.later.len()
    }

    /// From 0. Past the last, it is the first.
    pub fn board(&self, number: usize) -> &Self {
        self.later.get(number.wrapping_sub(1)).map_or(self, |later| later)
    }

    pub fn boards(&self) -> impl Iterator<Item = &Self> {
        (0..self.board_count()).map(|number| self.board(number))
    }

    /// The board of this number, with the gravity that these counters give it.
    #[inline(always)]
    pub fn phase(self: &Arc<Self>, board: usize, counters: &[i64]) -> &Arc<Self> {
        if self.later.is_empty() && self.flows.is_empty() { self } else { self.find_phase(board, counters) }
    }

    #[cold]
    fn find_phase(self: &Arc<Self>, board: usize, counters: &[i64]) -> &Arc<Self> {
        let board = self.later.get(board.wrapping_sub(1)).unwrap_or(self);
        match board.rules.changing_gravity {
            None => board,
            Some(change) => {
                let step = counters.get(change.counter).map(|&value| change.step(value, board.grid()));
                step.and_then(|step| board.flows.get(step)).unwrap_or(board)
            }
        }
    }

    /// The board that a state is on, with its gravity of the moment.
    #[inline]
    pub fn in_play(self: &Arc<Self>, state: &State) -> &Arc<Self> {
        self.phase(state.ledger.board, &state.ledger.counters)
    }

    /// The goals of every board, each in a few words.
    pub fn describe_goals(&self) -> impl Iterator<Item = String> {
        self.all_goals().map(|(number, goal)| match self.board_count() {
            1 => goal.describe(&self.rules),
            _ => format!("board {}: {}", number + 1, goal.describe(&self.rules)),
        })
    }

    /// What remains of each of those goals on the board in play. For those of the other boards it is 0.
    pub fn goals_left(&self, state: &State) -> impl Iterator<Item = i64> {
        let left = |(number, goal): (usize, &Goal)| match number == state.ledger.board {
            true => goal.remaining(&self.rules, state),
            false => 0,
        };
        self.all_goals().map(left)
    }

    /// Each with the number of its board.
    pub fn all_goals(&self) -> impl Iterator<Item = (usize, &Goal)> {
        self.boards().enumerate().flat_map(|(number, board)| board.goals.iter().map(move |goal| (number, goal)))
    }
}
