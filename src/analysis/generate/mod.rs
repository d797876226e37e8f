//! New levels like a template.
//!
//! A [`Method`] proposes boards and has bots or the solver confirm them: [`chance`] for games that are rated by their
//! win rate, [`exact`] for those with a par, and [`logic`] and [`secrets`] for those with a grade. Each attempt has an
//! RNG of its own and counts its work in nodes and games, so a seed gives the same levels on any number of threads.

mod attempt;
mod chance;
mod exact;
mod likeness;
mod logic;
mod plane;
mod queue;
mod secrets;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;

use self::attempt::{Attempt, Miss};
use self::likeness::Likeness;
use super::curve::Curve;
use super::report::percent;
use super::simulation::Simulation;
use crate::engine::{Puzzle, TrayRefill};
use crate::level::Level;
use crate::level::template::{Sketch, Template};
use crate::logic::Grade;
use crate::source::{Diagnostic, Diagnostics, counted};

/// So many games tune a level, and as many more confirm it.
pub(crate) const USUAL_GAMES: u64 = 400;
pub(crate) const USUAL_PATIENCE: Duration = Duration::from_secs(60);

/// How hard the levels should be.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    WinRate(Curve),
    Par(RangeInclusive<u32>),
    /// Of the first level and the last.
    Grade([Grade; 2]),
}

/// How a level's difficulty is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rating {
    WinRate,
    Par,
    Grade,
}

/// What was confirmed of a new level. The fields are those of the JSON.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Measure {
    WinRate { target: f64, win_rate: f64, moves: Option<u32> },
    Par { par: u32 },
    Grade { grade: Grade },
}

pub(crate) struct Generated {
    pub file: PathBuf,
    pub title: String,
    pub text: String,
    pub measure: Measure,
}

pub(crate) struct Generator<'a> {
    pub template: &'a Template,
    /// `None` for what the template suggests.
    pub target: Option<Target>,
    pub count: usize,
    /// Of the first file and title.
    pub first_number: usize,
    /// It has the seed, the bot, the games for one level, and the threads.
    pub simulation: Simulation,
    /// It gives up after so long without a new level.
    pub patience: Duration,
    /// Once raised, it ends promptly and without an error.
    pub cancel: &'a AtomicBool,
}

/// One way to make levels.
trait Method: Sync {
    fn make(&self, attempt: &mut Attempt<'_>) -> Result<Candidate, Miss>;

    /// What to try when it finds nothing.
    fn advice(&self) -> &'static str;
}

struct Candidate {
    sketch: Sketch,
    measure: Measure,
    likeness: Likeness,
}

impl Rating {
    /// The one that suits a level.
    pub fn of(level: &Level) -> Self {
        let puzzle = &level.puzzle;
        let is_limited = puzzle.limits.moves.is_some() || puzzle.limits.ticks.is_some();
        match () {
            () if puzzle.model().is_some() || puzzle.rules.safe_tiles().is_some() => Self::Grade,
            () if has_chance(puzzle) || is_limited && level.par.is_none() => Self::WinRate,
            () => Self::Par,
        }
    }
}

/// Whether draws or the clock have a part in play, by what the rules declare.
fn has_chance(puzzle: &Puzzle) -> bool {
    let rules = &puzzle.rules;
    let refills = rules.refill.is_possible() || rules.inputs.trays.iter().any(|tray| tray.refill != TrayRefill::Never);
    refills || rules.real_time.is_some()
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WinRate { win_rate, moves: None, .. } => write!(f, "{} won", percent(win_rate)),
            Self::WinRate { win_rate, moves: Some(moves), .. } => {
                write!(f, "{} won in {}", percent(win_rate), counted(moves, "move"))
            }
            Self::Par { par } => write!(f, "par {par}"),
            Self::Grade { grade } => f.write_str(grade.name()),
        }
    }
}

impl Generator<'_> {
    /// Hands each level to `keep`, in order and on any thread. If it ends early, those that were done are still handed
    /// over. The thread needs a large stack.
    pub fn run(&self, keep: &(dyn Fn(Generated) -> Result<(), Diagnostic> + Sync)) -> Result<(), Diagnostics> {
        // What keeps the template itself from working in the new folder would fail every attempt.
        self.template.load(&self.file(0), self.template.text("", &Sketch::default()))?;
        queue::run(self, &*self.method()?, keep)
    }

    /// Of the level of this number, from 0.
    pub fn file(&self, number: usize) -> PathBuf {
        let location = &self.template.level.location;
        let stem = location.stem().trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('-');
        let digits = (self.first_number + self.count - 1).to_string().len().max(2);
        let (number, stem) = (self.first_number + number, stem.unwrap_or(location.stem()));
        self.template.folder.join(format!("{number:0digits$}-{stem}.toml"))
    }

    fn title(&self, number: usize) -> String {
        format!("{} {}", self.template.level.title(), self.first_number + number)
    }

    fn method(&self) -> Result<Box<dyn Method>, Diagnostics> {
        let (template, puzzle) = (self.template, &self.template.level.puzzle);
        let refuse = |message: &str, help: &str| Err(Diagnostic::error(message).help(help).into());
        let graded = |grades: Option<[Grade; 2]>| -> Result<Box<dyn Method>, Diagnostics> {
            Ok(match puzzle.model() {
                Some(model) => Box::new(logic::Logic::new(template, model, grades)?),
                None => Box::new(secrets::Secrets { grades }),
            })
        };
        let by_bots = |curve| Ok(Box::new(chance::Chance::new(template, curve, self.simulation)) as _);
        match (Rating::of(&template.level), self.target.clone()) {
            _ if !puzzle.can_be_won() => {
                refuse("the template cannot be won, so nothing tells how hard it is", "add a goal")
            }
            (Rating::Grade, None) => graded(None),
            (Rating::Grade, Some(Target::Grade(grades))) => graded(Some(grades)),
            (Rating::Grade, Some(_)) => {
                refuse("a logic puzzle is rated by its grade", "ask for one, as in `--grade hard`")
            }
            (_, Some(Target::Grade(_))) => {
                refuse("only a game of constraints has a grade", "ask for a `--win-rate` or a `--par`")
            }
            (_, Some(Target::Par(_))) if has_chance(puzzle) => {
                refuse("this game has chance or a clock in it, so it has no par", "ask for a `--win-rate`")
            }
            (_, Some(Target::Par(pars))) => Ok(Box::new(exact::Exact::new(template, Some(pars), self.cancel)?)),
            (Rating::Par, None) => Ok(Box::new(exact::Exact::new(template, None, self.cancel)?)),
            (Rating::Par, Some(Target::WinRate(_))) if puzzle.dealt.is_empty() => {
                refuse("this puzzle is rated by its par", "ask for one, as in `--par 20..30`")
            }
            (_, Some(Target::WinRate(curve))) => by_bots(curve),
            (Rating::WinRate, None) => by_bots(Curve::USUAL),
        }
    }
}
