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
mod single;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;

use self::attempt::{Attempt, Miss};
use self::likeness::Likeness;
pub(crate) use self::single::{check_recipe, from_recipe};
use super::chance::is_exact_puzzle;
use super::curve::Curve;
use super::report::percent;
use super::simulation::Simulation;
use crate::host::with_large_stack;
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
            () if has_chance(level) || is_limited && level.par.is_none() => Self::WinRate,
            () => Self::Par,
        }
    }
}

/// Whether draws or the clock have a part in play.
fn has_chance(level: &Level) -> bool {
    with_large_stack(|| !is_exact_puzzle(level, 0))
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
        self.template.folder.clone().unwrap_or_default().join(format!("{number:0digits$}-{stem}.toml"))
    }

    fn title(&self, number: usize) -> String {
        let title = self.template.level.title();
        if self.template.folder.is_some() {
            format!("{title} {}", self.first_number + number)
        } else {
            title.to_owned()
        }
    }

    fn method(&self) -> Result<Box<dyn Method>, Diagnostics> {
        let puzzle = &self.template.level.puzzle;
        let curve = match (Rating::of(&self.template.level), &self.target) {
            _ if !puzzle.can_be_won() => return self.proving_method(),
            (Rating::WinRate, None) => Curve::USUAL,
            (Rating::WinRate, Some(Target::WinRate(curve))) => *curve,
            (Rating::Par, Some(Target::WinRate(curve))) if !puzzle.dealt.is_empty() => *curve,
            _ => return self.proving_method(),
        };
        Ok(Box::new(chance::Chance::new(self.template, curve, self.simulation)))
    }

    /// One that needs no bots, and so is all that a page carries.
    fn proving_method(&self) -> Result<Box<dyn Method>, Diagnostics> {
        let template = self.template;
        Ok(match (Proof::of(&template.level, self.target.clone())?, template.level.puzzle.model()) {
            (Proof::Grade(grades), Some(model)) => Box::new(logic::Logic::new(template, model, grades)?),
            (Proof::Grade(grades), None) => Box::new(secrets::Secrets { grades }),
            (Proof::Par(pars), _) => Box::new(exact::Exact::new(template, pars, self.cancel)?),
        })
    }
}

/// What must be proved of a new puzzle. Without a range, it is to be like its template.
enum Proof {
    Grade(Option<[Grade; 2]>),
    Par(Option<RangeInclusive<u32>>),
}

impl Proof {
    fn of(level: &Level, target: Option<Target>) -> Result<Self, Diagnostic> {
        let refuse = |message: &str, help: &str| Err(Diagnostic::error(message).help(help));
        match (Rating::of(level), target) {
            _ if !level.puzzle.can_be_won() => {
                refuse("the template cannot be won, so nothing tells how hard it is", "add a goal")
            }
            (Rating::Grade, None) => Ok(Self::Grade(None)),
            (Rating::Grade, Some(Target::Grade(grades))) => Ok(Self::Grade(Some(grades))),
            (Rating::Grade, Some(_)) => {
                refuse("a logic puzzle is rated by its grade", "ask for one, as in `--grade hard`")
            }
            (_, Some(Target::Grade(_))) => {
                refuse("only a game of constraints has a grade", "ask for a `--win-rate` or a `--par`")
            }
            (_, Some(Target::Par(_))) if has_chance(level) => {
                refuse("this game has chance or a clock in it, so it has no par", "ask for a `--win-rate`")
            }
            (_, Some(Target::Par(pars))) => Ok(Self::Par(Some(pars))),
            (Rating::Par, None) => Ok(Self::Par(None)),
            (_, Some(Target::WinRate(_)) | None) => {
                refuse("this puzzle is rated by its par", "ask for one, as in `--par 20..30`")
            }
        }
    }
}
