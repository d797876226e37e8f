//! `tilewright solve`

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::options::LevelOptions;
use super::{Done, Output, Verdict, playtest};
use crate::analysis::deduction::Reasoned;
use crate::analysis::lint::flaw;
use crate::analysis::solve::{Answer, Budget, Doubt, Fault, Solved, Timed, solve};
use crate::engine::Action;
use crate::host;
use crate::host::native::interrupt::interruption;
use crate::level::Level;
use crate::logic::Grade;
use crate::source::{Diagnostic, counted};

const MEGABYTE: u64 = 1 << 20;
const MAX_THREADS: usize = 256;
const USUAL_SECONDS: f64 = 10.0;
/// A year.
const MAX_SECONDS: f64 = 3.2e7;

/// Find the fewest moves that win a level
#[derive(Args)]
#[command(after_help = "Examples:\n  tilewright solve sokoban\n  tilewright solve slide --seed 7 --json\n  \
                        tilewright solve my.toml --time 60 --memory 4000")]
pub(super) struct Solve {
    /// A level's file, or a bundled level's name
    level: PathBuf,
    /// The longest that the search may take
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value_t = USUAL_SECONDS)]
    time: f64,
    /// The most memory that the search may take
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = (Budget::default().memory / MEGABYTE) as u32)]
    memory: u32,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Stop at the first solution, whether or not it is the shortest
    #[arg(long)]
    quick: bool,
    /// Use the level's boosters even if it can be won without them
    #[arg(long)]
    boosters: bool,
    #[command(flatten)]
    options: LevelOptions,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= MAX_SECONDS)
        .ok_or("give seconds above 0, as in `--time 2.5`")
}

impl Solve {
    pub fn run(self, output: Output) -> Done {
        let level = self.options.open(&self.level)?;
        let seed = self.options.seed_for(&level);
        let mut game = level.started_game(seed)?;
        let memory = u64::from(self.memory) * MEGABYTE;
        let budget = Budget { memory, boosters: self.boosters, quick: self.quick, ..Budget::default() };
        let threads = self.threads.map_or_else(|| host::current().cores(), usize::from).min(MAX_THREADS);
        let timed = Timed { time: Duration::from_secs_f64(self.time), threads, cancel: interruption() };
        let start = game.state().clone();
        let (solved, elapsed) = solve(&level, &start, budget, timed).map_err(|fault| explain(fault, &level, seed))?;
        // Streams that have not moved since they were seeded dealt nothing.
        game.reseed(seed);
        let is_dealt = game.state().ledger.rngs.differ_from(&start.ledger.rngs);
        let is_unsolvable = matches!(solved.answer, Answer::Unsolvable);
        let report = Report::of(solved, elapsed, seed, is_dealt, &level);
        output.show(&report, &report)?;
        if is_unsolvable {
            flaw(&level, seed).into_iter().for_each(|flaw| super::output::report(&flaw.warning.into()));
        }
        Ok(Verdict::Passed)
    }
}

/// A script's error, with the command that plays up to it.
fn explain(Fault { error, actions }: Fault, level: &Level, seed: u64) -> Diagnostic {
    error.note(format!("these actions lead to it: {}", playtest::run_command(level, seed, &text_of(&actions))))
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    optimal: bool,
    moves: Option<u32>,
    actions: Option<String>,
    seconds: f64,
    states: u64,
    seed: u64,
    /// The answer holds for this seed alone.
    random: bool,
    /// Why nothing was proved.
    reason: Option<&'static str>,
    #[serde(flatten)]
    logic: Option<Logic>,
    #[serde(skip)]
    par: Option<u32>,
}

/// Of a game of constraints.
#[derive(Serialize)]
struct Logic {
    unique: Option<bool>,
    grade: Option<Grade>,
    #[serde(skip)]
    is_hidden: bool,
}

impl fmt::Display for Logic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.unique, self.is_hidden) {
            (Some(true), false) => "The solution is unique.",
            (Some(true), true) => "No guess is needed.",
            (Some(false), false) => "The solution is not unique: there is another.",
            (Some(false), true) => "A guess is needed.",
            (None, _) => "It is not known whether the solution is unique.",
        })?;
        self.grade.map_or(Ok(()), |grade| write!(f, " Grade: {}, for it needs {}.", grade.name(), grade.needs()))
    }
}

impl Report {
    fn of(solved: Solved, elapsed: Duration, seed: u64, is_dealt: bool, level: &Level) -> Self {
        let (Reasoned { unique, grade }, rules) = (solved.reasoned, &level.puzzle.rules);
        let (status, solution, doubt) = match solved.answer {
            Answer::Solved { solution, doubt } => ("solved", Some(solution), doubt),
            Answer::Unsolvable => ("unsolvable", None, None),
            Answer::GaveUp(doubt) => ("gave-up", None, Some(doubt)),
        };
        Self {
            status,
            optimal: solution.is_some() && doubt.is_none(),
            moves: solution.as_ref().map(|solution| solution.moves),
            actions: solution.map(|solution| text_of(&solution.actions)),
            seconds: elapsed.as_secs_f64(),
            states: solved.states,
            seed,
            random: is_dealt || solved.met_chance,
            reason: doubt.map(reason),
            logic: rules.constraints.as_ref().map(|it| Logic { unique, grade, is_hidden: it.safe.is_some() }),
            par: level.par.map(|par| par.moves),
        }
    }
}

fn reason(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Time => "the time ran out (see --time)",
        Doubt::Memory => "the memory ran out (see --memory)",
        Doubt::Stopped => "the search was stopped",
        Doubt::TooManyActions => "the game has too many paths to try them all",
        Doubt::UnusedBoosters => "the boosters were left unused (see --boosters)",
        Doubt::TooLarge => "the board is too large to search for the shortest",
        Doubt::ByReasoning => "the solver follows the constraints, and does not count moves",
    }
}

/// The text that `run` takes, with each wait as one action.
fn text_of(actions: &[Action]) -> String {
    let runs = actions.chunk_by(|a, b| *a == Action::Tick(1) && a == b);
    let texts = runs.flat_map(|run| run.chunks(crate::engine::MAX_TICKS as usize)).map(|run| match run {
        [action] => action.to_string(),
        ticks => Action::Tick(ticks.len() as u32).to_string(),
    });
    texts.collect::<Vec<_>>().join("; ")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.moves.map(|moves| counted(moves, "move")), self.reason) {
            (Some(moves), None) => writeln!(f, "Solved in {moves}, the fewest possible."),
            (Some(moves), Some(reason)) => writeln!(f, "Solved in {moves}. Fewer may do: {reason}."),
            (None, None) => writeln!(f, "Unsolvable: no actions win this level."),
            (None, Some(reason)) => writeln!(f, "Gave up: {reason}. The level may still have a solution."),
        }?;
        if let Some(logic) = self.logic.as_ref().filter(|_| self.moves.is_some()) {
            writeln!(f, "{logic}")?;
        }
        if self.random {
            writeln!(f, "The level has chance in it: this holds for seed {}.", self.seed)?;
        }
        match self.par.zip(self.moves) {
            Some((par, moves)) if moves < par => writeln!(f, "That beats the level's par of {par}."),
            Some((par, moves)) if moves > par && self.optimal => writeln!(f, "The level's par of {par} cannot be met."),
            _ => Ok(()),
        }?;
        if let Some(actions) = self.actions.as_ref().filter(|actions| !actions.is_empty()) {
            writeln!(f, "\n{actions}\n")?;
        }
        write!(f, "Searched {} in {:.2} s.", counted(self.states, "state"), self.seconds)
    }
}
