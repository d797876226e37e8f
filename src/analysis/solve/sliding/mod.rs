//! Declared sliding puzzles: the fewest moves up to sixteen cells, and few moves beyond.

mod cache;
mod detours;
mod frame;
mod lines;
mod optimal;
mod patterns;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::search::{Ending, Search, share_of_time};
use super::{Budget, Doubt};
use crate::engine::{Action, Game, Goal, Puzzle, State, is_solvable};
use crate::grid::Dir;
use crate::source::Diagnostic;
use frame::Frame;
use optimal::Shortest;
use patterns::{MAX_AREA, Patterns, SMALL_AREA};

/// What building the tables takes, for a board that is not small.
const BUILDING_BYTES: usize = 160 << 20;
/// A beam's width times the board's area and side, which is what its time follows.
const BEAM_WORK: usize = 600_000;
/// The beams would not finish a larger board in any usual budget.
const MAX_BEAM_AREA: usize = 1024;
/// A beam solves any board that has tables in far less than this.
const TIME_FOR_BEAM: Duration = Duration::from_millis(250);

pub(super) struct Slider {
    frame: Frame,
    /// By cell.
    pieces: Vec<usize>,
    patterns: Option<Patterns>,
    /// Nothing on the board stops a slide, and the order is the only goal.
    pub is_exact: bool,
}

impl Slider {
    /// Gives `None` unless the rules declare sliding and each piece is on the board once.
    pub fn of(puzzle: &Puzzle, start: &State, budget: Budget, cancel: &AtomicBool) -> Option<Self> {
        let (tiles, board, grid) = (&puzzle.rules.inputs.sliding.as_ref()?.pieces, &start.board, puzzle.grid());
        let frame = Frame { width: grid.width as usize, height: grid.height as usize };
        let is_whole = board.indices().count() == tiles.len() + 1 && tiles.iter().all(|&tile| board.count(tile) == 1);
        if !is_whole || frame.area() > MAX_BEAM_AREA {
            return None;
        }
        let home = |at| match board.piece(at).tile() {
            Some(tile) => tiles.iter().position(|&piece| piece == tile),
            None => Some(frame.gap()),
        };
        let pieces = board.indices().map(home).collect::<Option<_>>()?;
        let is_free = |at| {
            let steps = Dir::ALL.into_iter().all(|dir| puzzle.passable(board, at, dir) == grid.towards(at, dir));
            steps && board.piece(at).tile().is_none_or(|tile| !puzzle.rules.kind(tile).fixed)
        };
        let is_exact = board.indices().all(is_free) && puzzle.goals.iter().all(|goal| matches!(goal, Goal::InOrder));
        let has_room = frame.area() <= SMALL_AREA || budget.memory >= BUILDING_BYTES;
        let tables = || cache::patterns(frame, !budget.quick, &|| cancel.load(Ordering::Relaxed));
        let patterns = (frame.area() <= MAX_AREA && has_room).then(tables).flatten();
        Some(Self { frame, pieces, patterns, is_exact })
    }

    pub fn solve(&self, search: &Search<'_>, game: &mut Game, until: Instant) -> Result<Ending, Diagnostic> {
        let Self { frame, pieces, .. } = self;
        let numbers: Vec<usize> = pieces.iter().map(|piece| (piece + 1) % frame.area()).collect();
        if !is_solvable(&numbers, frame.width) {
            return Ok(Ending::Proved);
        }
        // An arrow is the way that the piece goes.
        let mut offer = |moves: Vec<Dir>| search.offer(game, moves.into_iter().map(|dir| Action::Go(dir.opposite())));
        let mut doubt = match frame.area() {
            ..=MAX_AREA if search.budget.quick => Doubt::Stopped,
            ..=MAX_AREA => Doubt::Memory,
            _ => Doubt::TooLarge,
        };
        if let Some(patterns) = &self.patterns {
            let until = share_of_time(until, 0.5).max(until.checked_sub(TIME_FOR_BEAM).unwrap_or(until));
            let should_stop = || search.halt_by(until).is_some();
            let (shortest, nodes) =
                optimal::shortest(patterns, pieces, search.bound(), search.budget.threads, &should_stop);
            search.count_states(nodes);
            match shortest {
                Shortest::Found(moves) => return offer(moves).map(|_| Ending::Proved),
                Shortest::TooLong => return Ok(Ending::Proved),
                Shortest::Stopped => doubt = search.halt().unwrap_or(Doubt::Time),
            }
        }
        let width = (BEAM_WORK / frame.area() / frame.width.max(frame.height)).clamp(100, 2000);
        let width = if search.budget.quick { width / 2 } else { width };
        match lines::solve(*frame, pieces, width, &|| search.halt_by(until).is_some()) {
            Some(moves) => drop(offer(moves)?),
            None => doubt = search.halt().unwrap_or(Doubt::Time),
        }
        // No piece gets home in fewer moves than its distance.
        let distances = pieces.iter().enumerate().filter(|&(_, &piece)| piece != frame.gap());
        let least: usize = distances.map(|(cell, &piece)| frame.apart(cell, piece)).map(|(x, y)| x + y).sum();
        Ok(if least as u32 >= search.bound() { Ending::Proved } else { Ending::Open(doubt) })
    }
}
