//! Finding the way to win a level.
//!
//! [`exhaustive`] and [`beam`] play any game through the engine: the first proves, the second gets
//! far. [`sliding`], [`walking`] and [`toggles`] are much faster on a model of their own, which is
//! trusted for a proof only where the rules can do nothing that it leaves out. Whatever any of
//! them finds is played through the engine before it counts.

mod actions;
mod beam;
mod exhaustive;
mod hint;
mod identity;
mod keys;
mod measure;
mod relevance;
mod search;
mod sliding;
mod toggles;
mod walking;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub(crate) use hint::hint;

use crate::engine::{Action, Game, Outcome, State};
use crate::host::with_large_stack;
use crate::level::Level;
use crate::source::Diagnostic;
use beam::Beams;
use exhaustive::Exhaustive;
use search::{Ending, Search};

/// What a search may spend, and what it is after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    pub threads: usize,
    /// Use the level's boosters even if it can be won without them.
    pub boosters: bool,
    /// Stop at the first solution.
    pub quick: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self { time: Duration::from_secs(10), memory: 1 << 30, threads: 1, boosters: false, quick: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub actions: Vec<Action>,
    /// As the game counts them: an action may be no move, or several.
    pub moves: u32,
    /// Something was drawn at random on the way.
    pub draws: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    /// `doubt` is why a shorter solution may exist; without it this one is optimal.
    Solved {
        solution: Solution,
        doubt: Option<Doubt>,
    },
    Unsolvable,
    GaveUp(Doubt),
}

/// Why a search proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Time,
    Memory,
    /// It was cancelled, or asked for no more than one solution.
    Stopped,
    /// The game has more actions than can be tried.
    TooManyActions,
    UnusedBoosters,
    /// No search for the shortest solution is practical on a board of this size.
    TooLarge,
}

#[derive(Clone, Debug)]
pub(crate) struct Solved {
    pub answer: Answer,
    /// Some state that was searched depends on a random draw.
    pub met_chance: bool,
    pub states: u64,
    /// Without the time that tables took to build or load.
    pub elapsed: Duration,
}

/// Searches for the fewest moves that win from `start`, whose random streams are taken as they
/// stand. The thread needs a large stack. An error is the script's own.
pub(crate) fn solve(level: &Level, start: &State, budget: Budget, cancel: &AtomicBool) -> Result<Solved, Diagnostic> {
    let mut game = level.new_game()?;
    let slider = sliding::Slider::of(&level.puzzle, start, budget, cancel);
    let began = Instant::now();
    let mut search = Search::new(level, start, budget, cancel);
    let mut ending = run(&search, &mut game, slider.as_ref())?;
    if ending == Ending::Proved && !budget.boosters && search.has_boosters() {
        ending = Ending::Open(Doubt::UnusedBoosters);
        if !search.is_solved() {
            search.allow_boosters();
            ending = run(&search, &mut game, slider.as_ref())?;
        }
    }
    Ok(search.conclude(ending, began.elapsed()))
}

fn run(search: &Search<'_>, game: &mut Game, slider: Option<&sliding::Slider>) -> Result<Ending, Diagnostic> {
    if search.start.ledger.outcome != Outcome::Playing || !search.relevance.can_end_well {
        search.offer(game, [])?;
        return Ok(Ending::Proved);
    }
    // Where hooks or other tables have a say, a model's solution is only a guess worth checking.
    let is_modelled = search.relevance.is_plain && !(search.budget.boosters && search.has_boosters());
    let until = search.share_of_time(if is_modelled { 1.0 } else { 0.3 });
    let modelled = match (slider, walking::World::of(&search.level.puzzle, search.start)) {
        (Some(slider), _) => Some((slider.solve(search, game, until)?, slider.is_exact)),
        (None, Some(world)) => Some((walking::solve(&world, search, game, until)?, true)),
        (None, None) => None,
    };
    match modelled {
        Some((ending, true)) if is_modelled => Ok(ending),
        _ => play_through(search, game),
    }
}

/// The searches that need nothing but the engine.
fn play_through(search: &Search<'_>, game: &mut Game) -> Result<Ending, Diagnostic> {
    let mut exhaustive = Exhaustive::new(search);
    // Small games are settled before anything else is set up.
    if let Some(ending @ Ending::Proved) = exhaustive.run(game, 300)? {
        return Ok(ending);
    }
    toggles::solve(search, game)?;
    let beams = Beams::new(search, game)?;
    let ending = std::thread::scope(|scope| {
        let widen = || with_large_stack(|| beams.run_all(&mut search.level.new_game()?).inspect_err(|_| search.stop()));
        let helpers: Vec<_> = (1..search.budget.threads).map(|_| scope.spawn(widen)).collect();
        let ending = take_turns(search, game, &mut exhaustive, &beams);
        if !matches!(ending, Ok(Ending::Open(_))) {
            search.stop();
        }
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        ending
    })?;
    Ok(ending)
}

/// Gives the proof as many steps as the beams take, unless other threads see to those.
fn take_turns(
    search: &Search<'_>,
    game: &mut Game,
    exhaustive: &mut Exhaustive<'_>,
    beams: &Beams<'_>,
) -> Result<Ending, Diagnostic> {
    loop {
        let steps = if search.budget.threads > 1 { None } else { beams.run_next(game)? };
        match exhaustive.run(game, steps.unwrap_or(u64::MAX))? {
            None => {}
            Some(Ending::Proved) => return Ok(Ending::Proved),
            // The beams try no action that the exhaustive search has not.
            Some(ending @ Ending::Open(Doubt::TooManyActions)) => {
                search.stop();
                return Ok(ending);
            }
            Some(ending) => return beams.run_all(game).map(|()| ending),
        }
    }
}
