//! Hill climbing towards a par.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::super::attempt::{Attempt, Draws, Miss, accepted_start};
use super::parts::Parts;
use crate::analysis::meter::NODES_PER_SECOND;
use crate::analysis::solve::{Answer, prove_within};
use crate::engine::{Limits, Puzzle, Setup, Slot};
use crate::grid::{Board, Index};
use crate::level::Level;

/// What it costs to set a board up, beside solving it.
const PER_BOARD: u64 = NODES_PER_SECOND / 10_000;
/// With no progress in the work of so many whole proofs, it may add pieces. After as many more it ends.
const PATIENCE: u64 = 12;
/// So many more boards are tried once the par is right, for one that takes more thought.
const POLISHING: usize = 120;
/// An idle piece counts as much as a par that is so many moves out.
const PER_IDLE_PIECE: u32 = 2;

/// A board and its shortest solution.
#[derive(Clone)]
pub(super) struct Rated {
    pub board: Board,
    pub par: u32,
    /// A cell of each piece that the solution does not move.
    pub idle: Vec<Index>,
    /// The cells that it changes.
    pub used: BTreeSet<Index>,
    /// How many states the solver went through.
    states: u64,
}

impl Rated {
    fn distance(&self, pars: &RangeInclusive<u32>) -> u32 {
        pars.start().saturating_sub(self.par) + self.par.saturating_sub(*pars.end())
    }

    pub fn check(&self, pars: &RangeInclusive<u32>) -> Result<(), Miss> {
        match self.distance(pars) {
            0 if self.idle.is_empty() => Ok(()),
            0 => Err(Miss::new("had an idle piece")),
            distance => Err(Miss::new("had a par out of range").nearest(distance.into(), self.par)),
        }
    }
}

/// Solves a level, and plays the solution to see what it moves.
pub(super) fn rate(attempt: &Attempt<'_>, level: &Level, nodes: u64) -> Result<Rated, Miss> {
    attempt.meter.count(PER_BOARD);
    let mut game = accepted_start(level)?;
    let solved = attempt.run(prove_within(level, game.state(), nodes, &attempt.meter))??;
    let solution = match solved.answer {
        _ if solved.met_chance && level.seed.is_none() => {
            return Err(Miss::new("depended on the script's random draws"));
        }
        Answer::Solved { solution, doubt: None } if solution.moves > 0 => solution,
        Answer::Solved { doubt: None, .. } => return Err(Miss::new("were won from the start")),
        Answer::Unsolvable => return Err(Miss::new("could not be won")),
        Answer::Solved { .. } | Answer::GaveUp(_) => return Err(Miss::new("were too hard for the solver to prove")),
    };
    let (board, rules, mut used) = (game.state().board.clone(), &level.puzzle.rules, BTreeSet::new());
    for action in &solution.actions {
        game.advance(action).ok();
        used.extend(board.indices().filter(|&at| game.state().board.cell(at) != board.cell(at)));
    }
    let is_piece = |cell| {
        rules.main_kind(cell).is_some_and(|kind| !kind.fixed && (kind.pushable || kind.is_body && !kind.has_ends))
    };
    let idle = rules.bodies(&board, is_piece).into_iter().filter(|cells| !cells.iter().any(|at| used.contains(at)));
    Ok(Rated { idle: idle.map(|cells| cells[0]).collect(), board, par: solution.moves, used, states: solved.states })
}

pub(super) struct Climb<'a> {
    pub level: &'a Level,
    /// Those that will do, and those that it aims for.
    pub pars: &'a RangeInclusive<u32>,
    pub aim: RangeInclusive<u32>,
    pub own_par: Option<u32>,
    /// For one proof.
    pub nodes: u64,
}

impl Climb<'_> {
    /// Starts from a scramble of `board`, unless that is a fresh deal already.
    pub fn run(&self, attempt: &mut Attempt<'_>, board: &Board, is_fresh: bool) -> Result<Board, Miss> {
        let parts = Parts::of(self.level, board);
        let mut current = if is_fresh { self.rate(attempt, board)? } else { self.scramble(attempt, &parts, board)? };
        let (mut best, mut improved_at, mut polished) = (current.clone(), attempt.meter.spent(), 0);
        while polished < POLISHING && attempt.go_on().is_ok() {
            let stalls = (attempt.meter.spent() - improved_at) / (PATIENCE * self.nodes);
            if stalls >= 2 {
                break;
            }
            let is_there = self.cost(&best) == 0;
            polished += usize::from(is_there);
            attempt.meter.count(PER_BOARD / 10);
            let wants_more = !is_there && current.par < *self.aim.start() && (stalls > 0 || attempt.retries > 0);
            let changed = parts.mutate(&current, wants_more, &mut attempt.rng);
            let Some(next) = changed.and_then(|board| self.rate(attempt, &board).ok()) else { continue };
            // A step downhill now and then leads off a low summit.
            let slack = u32::from(!is_there && attempt.rng.one_in(8));
            if self.cost(&next) > self.cost(&current) + slack || is_there && next.states < current.states {
                continue;
            }
            current = next;
            if self.rank(&current) < self.rank(&best) {
                improved_at = attempt.meter.spent();
            }
            if self.rank(&current) <= self.rank(&best) {
                best = current.clone();
            }
        }
        best.check(self.pars)?;
        attempt.go_on()?;
        let is_still_right = |board: &Board| self.rate(attempt, board).is_ok_and(|it| it.check(self.pars).is_ok());
        Ok(parts.tidied(&best).into_iter().find(is_still_right).unwrap_or(best.board))
    }

    fn cost(&self, rated: &Rated) -> u32 {
        rated.distance(&self.aim) + PER_IDLE_PIECE * rated.idle.len() as u32
    }

    /// Any board that will do is better than all that will not.
    fn rank(&self, rated: &Rated) -> (bool, u32) {
        (rated.check(self.pars).is_err(), self.cost(rated))
    }

    /// Where hardly any scramble can be won, the climb starts from the board itself.
    fn scramble(&self, attempt: &mut Attempt<'_>, parts: &Parts<'_>, board: &Board) -> Result<Rated, Miss> {
        let end = attempt.meter.spent() + PATIENCE * self.nodes;
        let growth = f64::from(*self.aim.start()) / f64::from(self.own_par.unwrap_or(*self.aim.start()));
        while attempt.meter.spent() < end {
            attempt.go_on()?;
            attempt.meter.count(PER_BOARD / 10);
            let scrambled = parts.scramble(board, growth, attempt.retries, &mut attempt.rng);
            if let Some(rated) = scrambled.and_then(|board| self.rate(attempt, &board).ok()) {
                return Ok(rated);
            }
        }
        self.rate(attempt, board)
    }

    /// It takes the rules as they are, which is far quicker than reading a level from text.
    fn rate(&self, attempt: &Attempt<'_>, board: &Board) -> Result<Rated, Miss> {
        let (own, grid) = (&self.level.puzzle, board.grid());
        let slots = grid.indices().map(|at| Slot::given(board.cell(at))).collect();
        let setup = Setup { grid, slots, limits: Limits { moves: None, ..own.limits }, ..own.setup() };
        let mut level = self.level.with_puzzle(Puzzle::new(own.rules.clone(), setup)?);
        level.seed = None;
        // The board goes on as it was drawn, whatever the rules do to it at the start.
        Ok(Rated { board: board.clone(), ..rate(attempt, &level, self.nodes)? })
    }
}
