//! Hill climbing towards a par.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::super::attempt::{Attempt, Draws, Miss, accepted_start};
use super::is_same;
use super::parts::{Crowding, Parts};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::solve::{Answer, Fault, Solved, prove_within, solve_within};
use crate::engine::{ActionList, Limits, Puzzle, Setup, Slot, State};
use crate::grid::{Board, Index, Pos};
use crate::level::Level;

/// What it costs to set a board up, beside solving it.
const SETTING_UP: u64 = NODES_PER_SECOND / 10_000;
/// With no progress in the work of so many whole proofs, it may add pieces. After as many more it ends.
const PATIENCE: u64 = 12;
/// Once the par is right, so much more work goes into finding a board that takes more thought.
const POLISHING: u64 = NODES_PER_SECOND / 4;
/// After so much work, any par in range will do.
const AIMING: u64 = 2 * NODES_PER_SECOND;
/// The most random actions in one change.
const MOST_PLAYED: i32 = 6;
/// An idle piece counts as much as a par that is so many moves out.
const PER_IDLE_PIECE: u32 = 2;

/// How hard the solver tries.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub nodes: u64,
    /// Otherwise its first solution is taken for the shortest.
    pub proves: bool,
}

impl Effort {
    pub async fn solve(self, level: &Level, start: &State, meter: &Meter) -> Result<Solved, Fault> {
        match self.proves {
            true => prove_within(level, start, self.nodes, meter).await,
            false => solve_within(level, start, self.nodes, meter).await,
        }
    }
}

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
pub(super) fn rate(attempt: &Attempt<'_>, level: &Level, effort: Effort) -> Result<Rated, Miss> {
    let mut game = accepted_start(level)?;
    let solved = attempt.run(effort.solve(level, game.state(), &attempt.meter))??;
    let solution = match solved.answer {
        _ if solved.met_chance && level.seed.is_none() => {
            return Err(Miss::new("depended on the script's random draws"));
        }
        Answer::Solved { solution, .. } if solution.moves == 0 => return Err(Miss::new("were won from the start")),
        Answer::Solved { solution, doubt } if doubt.is_none() || !effort.proves => solution,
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
    /// For one board.
    pub effort: Effort,
}

impl Climb<'_> {
    /// Starts from a scramble of `board`, unless that is a fresh deal already.
    pub fn run(&self, attempt: &mut Attempt<'_>, board: &Board, is_fresh: bool) -> Result<Board, Miss> {
        let parts = Parts::of(self.level, board);
        let mut current = if is_fresh { self.rate(attempt, board)? } else { self.scramble(attempt, &parts, board)? };
        let (mut best, mut improved_at) = (current.clone(), attempt.meter.spent());
        while attempt.go_on().is_ok() {
            let (spent, is_there) = (attempt.meter.spent(), self.cost(&best) == 0);
            let stalls = (spent - improved_at) / (PATIENCE * self.effort.nodes);
            let is_polished = is_there && (!self.effort.proves || spent - improved_at > POLISHING);
            if is_polished || stalls >= 2 || spent > AIMING && best.check(self.pars).is_ok() {
                break;
            }
            attempt.meter.count(SETTING_UP / 10);
            let crowding = match current.par < *self.pars.start() {
                true if stalls > 0 || attempt.retries > 0 => Crowding::More,
                true => Crowding::Same,
                false => Crowding::Less,
            };
            let played = attempt.rng.one_in(3).then(|| self.played(attempt, &current.board)).flatten();
            let changed = played.or_else(|| parts.mutate(&current, crowding, &mut attempt.rng));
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
        for obstacle in parts.obstacles(&best.board) {
            let without = self.rate(attempt, &parts.without(&best.board, obstacle));
            best = without.ok().filter(|it| it.par == best.par && it.idle.is_empty()).unwrap_or(best);
        }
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
        let end = attempt.meter.spent() + PATIENCE * self.effort.nodes;
        let growth = f64::from(*self.aim.start()) / f64::from(self.own_par.unwrap_or(*self.aim.start()));
        while attempt.meter.spent() < end {
            attempt.go_on()?;
            attempt.meter.count(SETTING_UP / 10);
            let scrambled = parts.scramble(board, growth, attempt.retries, &mut attempt.rng);
            if let Some(rated) = scrambled.and_then(|board| self.rate(attempt, &board).ok()) {
                return Ok(rated);
            }
        }
        self.rate(attempt, board)
    }

    /// The board after a few random actions that can each be taken back, so that it can still be won.
    fn played(&self, attempt: &mut Attempt<'_>, board: &Board) -> Option<Board> {
        let (mut game, mut legal) = (self.level_of(attempt, board).ok()?.started_game(0).ok()?, ActionList::default());
        game.legal_actions(&mut legal).ok()?;
        for _ in 0..attempt.rng.among(1..=MOST_PLAYED) {
            let before = game.state().board.clone();
            game.advance(&legal.get(attempt.rng.below(legal.len()))?).ok()?;
            game.legal_actions(&mut legal).ok()?;
            legal.iter().find(|action| {
                let Ok(undo) = game.apply(action) else { return false };
                let leads_back = is_same(&game.state().board, &before);
                game.undo(&undo);
                leads_back
            })?;
        }
        let (after, is_kept) = (game.state().board.clone(), |at: &Pos| game.state().board.at(*at) == board.at(*at));
        self.level.steering.kept.iter().all(is_kept).then_some(after)
    }

    fn rate(&self, attempt: &Attempt<'_>, board: &Board) -> Result<Rated, Miss> {
        // The board goes on as it was drawn, whatever the rules do to it at the start.
        Ok(Rated { board: board.clone(), ..rate(attempt, &self.level_of(attempt, board)?, self.effort)? })
    }

    /// It takes the rules as they are, which is far quicker than reading a level from text.
    fn level_of(&self, attempt: &Attempt<'_>, board: &Board) -> Result<Level, Miss> {
        attempt.meter.count(SETTING_UP);
        let (own, grid) = (&self.level.puzzle, board.grid());
        if !self.level.legend.can_write(board, &own.rules) {
            return Err(Miss::new("had a cell that the legend has no character for"));
        }
        let slots = grid.indices().map(|at| Slot::given(board.cell(at))).collect();
        let setup = Setup { grid, slots, limits: Limits { moves: None, ..own.limits }, ..own.setup() };
        let mut level = self.level.with_puzzle(Puzzle::new(own.rules.clone(), setup)?);
        level.seed = None;
        Ok(level)
    }
}
