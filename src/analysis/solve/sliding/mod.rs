//! Declared sliding puzzles: the fewest moves up to sixteen cells, and few moves beyond.

mod cache;
mod detours;
mod frame;
mod lines;
mod optimal;
mod patterns;

use std::pin::pin;

use super::search::{Ending, Search};
use super::{Budget, Doubt, Fault};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, Goal, Puzzle, State, is_solvable};
use crate::grid::Dir;
use crate::host::Storage;
use frame::Frame;
use patterns::{MAX_AREA, Patterns, SMALL_AREA};

/// What building the tables takes, for a board that is not small.
const BUILDING_BYTES: u64 = 160 << 20;
/// A beam's width times the board's area and side, which is what its time follows.
const BEAM_WORK: usize = 600_000;
/// The beams would not finish a larger board in any usual budget.
const MAX_BEAM_AREA: usize = 1024;
/// Most boards that have tables are solved optimally in this. The others get a good solution before that goes on.
const BEFORE_BEAM: u64 = NODES_PER_SECOND / 2;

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
    pub fn of(puzzle: &Puzzle, start: &State) -> Option<Self> {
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
        Some(Self { frame, pieces, patterns: None, is_exact })
    }

    /// Gets the pattern tables, where the board and the budget allow them.
    pub async fn prepare(&mut self, budget: Budget, cache: Option<&dyn Storage>, meter: &Meter) {
        let area = self.frame.area();
        if area <= SMALL_AREA || area <= MAX_AREA && budget.memory >= BUILDING_BYTES {
            self.patterns = cache::patterns(self.frame, cache, !budget.quick, meter).await;
        }
    }

    /// `nodes` is about how many it will be given.
    pub async fn solve(&self, search: &Search<'_>, game: &mut MeteredGame<'_>, nodes: u64) -> Result<Ending, Fault> {
        let (Self { frame, pieces, .. }, meter) = (self, game.meter);
        let numbers: Vec<usize> = pieces.iter().map(|piece| (piece + 1) % frame.area()).collect();
        if !is_solvable(&numbers, frame.width) {
            return Ok(Ending::Proved);
        }
        let Some(patterns) = &self.patterns else { return self.by_beam(search, game).await };
        let mut proof = pin!(optimal::shortest(patterns, pieces, search, meter));
        let shortest = match meter.within(BEFORE_BEAM.min(nodes / 2), proof.as_mut()).await {
            Some(shortest) => shortest,
            None => match self.by_beam(search, game).await? {
                Ending::Open(_) if !search.is_stopped() => proof.await,
                ending => return Ok(ending),
            },
        };
        if let Some(moves) = shortest {
            search.offer(game, &arrows(moves)).await?;
        }
        Ok(Ending::Proved)
    }

    async fn by_beam(&self, search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<Ending, Fault> {
        let Self { frame, pieces, .. } = self;
        let width = (BEAM_WORK / frame.area() / frame.width.max(frame.height)).clamp(100, 2000);
        let width = if search.budget.quick { width / 2 } else { width };
        if let Some(moves) = lines::solve(*frame, pieces, width, game.meter).await {
            search.offer(game, &arrows(moves)).await?;
        }
        // No piece gets home in fewer moves than its distance.
        let distances = pieces.iter().enumerate().filter(|&(_, &piece)| piece != frame.gap());
        let least: usize = distances.map(|(cell, &piece)| frame.apart(cell, piece)).map(|(x, y)| x + y).sum();
        Ok(match frame.area() {
            _ if least as u32 >= search.bound() => Ending::Proved,
            ..=MAX_AREA if search.budget.quick => Ending::Open(Doubt::Stopped),
            ..=MAX_AREA => Ending::Open(Doubt::Memory),
            _ => Ending::Open(Doubt::TooLarge),
        })
    }
}

/// An arrow is the way that the piece goes, and a move the way that the gap does.
fn arrows(moves: Vec<Dir>) -> Vec<Action> {
    moves.into_iter().map(|dir| Action::Go(dir.opposite())).collect()
}
