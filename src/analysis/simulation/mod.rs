//! Many games of one level, on every core.
//!
//! A game follows from its number alone, and totals are sums of whole numbers, so the result is
//! the same however the games are shared out.

mod spread;
mod totals;
mod worker;

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use spread::{Spread, round_down};
pub(crate) use totals::{Ending, Heat, Totals};

use super::bot::{Bot, Tester};
use super::meter::Meter;
use crate::engine::{Action, MAX_MOVES, MAX_TICKS, Puzzle};
use crate::host::{self, Moment};
use crate::level::Level;
use crate::source::Diagnostic;
use worker::Worker;

/// Between the seeds of two games, so that simulations with nearby seeds share none.
const SEED_STRIDE: u64 = 1_000_003;
/// The turns that a game may take beyond what its limits allow.
const SPARE_TURNS: u64 = 1000;
/// The turns of a game that has no limit and cannot be won.
const ENDLESS_TURNS: u64 = 500;
/// The most games that a thread takes at once.
const LARGEST_BATCH: u64 = 256;
/// In cells. Up to this, each thread plays its own copy of the level.
const LARGEST_COPIED_BOARD: usize = 64 * 64;

pub(crate) const USUAL_GAMES: u64 = 1000;
pub(crate) const USUAL_REACTION_MS: u32 = 1000;

/// Which games to play, and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simulation {
    pub tester: Tester,
    pub games: u64,
    /// The seed of the first game.
    pub seed: u64,
    /// Every game has the deal and the draws of this seed; only the bot's choices differ.
    pub same_deal: Option<u64>,
    /// `None` for one a core.
    pub threads: Option<usize>,
    /// The time that passes before each action, where time matters.
    pub reaction_ms: u32,
    /// The turns after which a game is given up, in place of the usual number.
    pub cap: Option<u64>,
    /// Games that run out of moves go on for a while, to show what a higher limit would do.
    pub overtime: bool,
    /// Counts the clears in each cell, which is slow.
    pub heat: bool,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            tester: Bot::default().into(),
            games: USUAL_GAMES,
            seed: 0,
            same_deal: None,
            threads: None,
            reaction_ms: USUAL_REACTION_MS,
            cap: None,
            overtime: true,
            heat: false,
        }
    }
}

/// How a caller follows a simulation, and stops it.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    /// Once raised, the simulation ends promptly, with the games that were finished.
    pub cancel: &'a AtomicBool,
    /// Is told of so many more finished games, on any thread.
    pub played: &'a (dyn Fn(u64) + Sync),
}

/// What a simulation found.
#[derive(Debug)]
pub(crate) struct Results {
    pub totals: Totals,
    pub elapsed: Duration,
    /// The move limit up to which games went on.
    pub overtime: Option<u32>,
}

/// Why a simulation has no results.
#[derive(Debug)]
pub(crate) struct Failure {
    pub error: Diagnostic,
    /// The first game that failed, unless none could begin.
    pub game: Option<FailedGame>,
}

#[derive(Debug)]
pub(crate) struct FailedGame {
    /// From 0.
    pub number: u64,
    /// Of its deal and its draws.
    pub seed: u64,
    /// Those that lead to the error. `None` if it arose only in a future that the bot imagined.
    pub actions: Option<Vec<Action>>,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self { error, game: None }
    }
}

impl Simulation {
    /// The games that `simulate` plays unless it is told otherwise: with the level's one deal, if it sets a seed.
    #[cfg(feature = "window")]
    pub fn as_played(level: &Level) -> Self {
        Self { seed: level.seed.unwrap_or(0), same_deal: level.seed, ..Self::default() }
    }

    pub fn run(&self, level: &Level, watch: Watch<'_>) -> Result<Results, Failure> {
        let overtime = self.overtime_limit(&level.puzzle);
        let longer = overtime.map(|moves| level.with_move_limit(Some(moves))).transpose()?;
        let threads = (self.threads.unwrap_or_else(|| host::current().cores()) as u64).clamp(1, self.games.max(1));
        let queue = Queue {
            next: AtomicU64::new(0),
            end: AtomicU64::new(self.games),
            batch: (self.games / threads / 100).clamp(1, LARGEST_BATCH),
        };

        let started = Moment::now();
        let shares = host::run_workers(threads as usize, |_| {
            let copy = |level| for_one_thread(level, threads);
            let (level, longer) = (copy(level)?, longer.as_ref().map(copy).transpose()?);
            let meter = Meter::default();
            let worker = Worker::new(self, &level, longer.as_deref(), &meter, watch.cancel)?;
            queue.work(worker, watch)
        });
        let shares = shares.map_err(|error| Diagnostic::error(error.to_string()))?;
        let elapsed = started.elapsed();

        let (mut totals, mut failures) = (Totals::new(level, self.heat), Vec::new());
        for share in shares {
            match share {
                Ok(share) => totals.merge(&share),
                Err(failure) => failures.push(failure),
            }
        }
        let first = failures.into_iter().min_by_key(|failure| failure.game.as_ref().map(|game| game.number));
        first.map_or(Ok(Results { totals, elapsed, overtime }), Err)
    }

    /// The seed of the game of this number.
    pub fn seed_of(&self, number: u64) -> u64 {
        self.seed.wrapping_add(number.wrapping_mul(SEED_STRIDE))
    }

    /// The ticks that pass before each action, if time matters.
    pub fn reaction_ticks(&self, puzzle: &Puzzle) -> Option<u32> {
        puzzle.needs_clock().then(|| self.reaction_ms.div_ceil(puzzle.rules.tick_ms()).clamp(1, MAX_TICKS))
    }

    /// The turns after which a game is given up. A turn is one action, or one wait without any.
    pub fn turn_cap(&self, puzzle: &Puzzle) -> u64 {
        let by_time = puzzle.limits.ticks.zip(self.reaction_ticks(puzzle)).map(|(all, each)| all.div_ceil(each.into()));
        self.cap.unwrap_or(match by_time.or(puzzle.limits.moves.map(u64::from)) {
            Some(allowed) => allowed + SPARE_TURNS,
            None if puzzle.rules.constraints.is_some() => SPARE_TURNS.max(puzzle.grid().area() as u64),
            None if puzzle.can_be_won() => SPARE_TURNS,
            None => ENDLESS_TURNS,
        })
    }

    fn overtime_limit(&self, puzzle: &Puzzle) -> Option<u32> {
        let limit = puzzle.limits.moves.filter(|_| self.overtime && puzzle.can_be_won())?;
        Some((limit + (limit / 2).max(5)).min(MAX_MOVES))
    }
}

/// The numbers of the games that are still to be played. Threads meet here once a batch.
struct Queue {
    next: AtomicU64,
    /// Drops to the number of a game that fails. Earlier ones go on, so the first is always found.
    end: AtomicU64,
    batch: u64,
}

impl Queue {
    fn work(&self, mut worker: Worker<'_>, watch: Watch<'_>) -> Result<Totals, Failure> {
        loop {
            let first = self.next.fetch_add(self.batch, Relaxed);
            let mut played = 0;
            while played < self.batch && first + played < self.end.load(Relaxed) && !watch.cancel.load(Relaxed) {
                worker.play(first + played).inspect_err(|_| _ = self.end.fetch_min(first + played, Relaxed))?;
                played += 1;
            }
            (watch.played)(played);
            if played < self.batch {
                return Ok(worker.totals);
            }
        }
    }
}

/// Shared tables end up in cache lines with what another thread writes, which costs a sixth of the speed.
fn for_one_thread(level: &Level, threads: u64) -> Result<Cow<'_, Level>, Diagnostic> {
    match threads > 1 && level.puzzle.grid().area() <= LARGEST_COPIED_BOARD {
        true => level.with_move_limit(level.puzzle.limits.moves).map(Cow::Owned),
        false => Ok(Cow::Borrowed(level)),
    }
}
