//! One try at one level, and why it can fail.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Generator;
use super::queue::Watchdog;
use crate::analysis::curve::between;
use crate::analysis::lint;
use crate::analysis::meter::Meter;
use crate::analysis::solve::Fault;
use crate::engine::{Game, Stream, scramble};
use crate::level::Level;
use crate::level::template::{Sketch, Template};
use crate::logic::Grade;
use crate::source::{Diagnostic, Diagnostics};

pub(super) struct Attempt<'a> {
    pub generator: &'a Generator<'a>,
    pub template: &'a Template,
    pub watchdog: &'a Watchdog<'a>,
    /// Of the level, from 0.
    pub number: usize,
    /// How many attempts at it came before.
    pub retries: u64,
    pub rng: Stream,
    pub meter: Meter,
}

/// Why an attempt gave no level.
#[derive(Clone, Debug)]
pub(super) struct Miss {
    /// What follows "3 tries".
    pub reason: &'static str,
    pub example: String,
    /// Of the misses for one reason, the least distant is shown.
    pub distance: f64,
}

impl Miss {
    pub const STOPPED: Self = Self::new("were cut short");

    pub const fn new(reason: &'static str) -> Self {
        Self { reason, example: String::new(), distance: 0.0 }
    }

    pub fn nearest(self, distance: f64, figure: impl std::fmt::Display) -> Self {
        Self { example: format!("the nearest had {figure}"), distance, ..self }
    }

    pub fn for_example(self, finding: &Diagnostic) -> Self {
        Self { example: format!("as in \"{}\"", finding.message()), ..self }
    }
}

impl From<Diagnostic> for Miss {
    fn from(error: Diagnostic) -> Self {
        Self::new("met an error").for_example(&error)
    }
}

impl From<Diagnostics> for Miss {
    fn from(errors: Diagnostics) -> Self {
        errors.first_error().cloned().map_or(Self::new("met an error"), Self::from)
    }
}

impl From<Fault> for Miss {
    fn from(fault: Fault) -> Self {
        fault.error.into()
    }
}

impl<'a> Attempt<'a> {
    pub fn new(generator: &'a Generator<'a>, watchdog: &'a Watchdog<'a>, number: usize, retries: u64) -> Self {
        let rng = Stream::new(scramble(generator.simulation.seed) ^ retries, number as u64);
        Self { generator, template: generator.template, watchdog, number, retries, rng, meter: Meter::default() }
    }

    /// This level's place on a line from the first level's value to the last one's.
    pub fn along(&self, first: f64, last: f64) -> f64 {
        between(first, last, self.number, self.generator.count)
    }

    /// Each grade from the first to the last gets as many levels.
    pub fn grade(&self, grades: [Grade; 2]) -> Grade {
        let [first, last] = grades.map(|grade| grade as usize);
        let steps = (first.abs_diff(last) + 1) * self.number / self.generator.count;
        Grade::ALL[if first <= last { first + steps } else { first - steps }]
    }

    /// Does work that is counted on [`Self::meter`].
    pub fn run<T>(&self, work: impl Future<Output = T>) -> Result<T, Miss> {
        self.go_on()?;
        self.meter.run(work, || self.go_on().err())
    }

    pub fn go_on(&self) -> Result<(), Miss> {
        if self.watchdog.is_stopped() { Err(Miss::STOPPED) } else { Ok(()) }
    }

    pub fn text(&self, sketch: &Sketch) -> String {
        self.template.text(&self.generator.title(self.number), sketch)
    }

    pub fn load(&self, sketch: &Sketch) -> Result<Arc<Level>, Miss> {
        Ok(self.template.load(&self.generator.file(self.number), self.text(sketch))?.into())
    }

    /// Loads a sketch that the script accepts, and in which `check` would find nothing.
    pub fn vet(&self, sketch: &Sketch) -> Result<Arc<Level>, Miss> {
        let level = self.load(sketch)?;
        accepted_start(&level)?;
        // No board can mend what is wrong with the script.
        let is_inherited =
            |found: &Diagnostic| self.template.level.warnings.iter().any(|it| it.message() == found.message());
        match lint::unsaved(&level).iter().find(|found| !is_inherited(found)) {
            Some(found) => Err(Miss::new("did not pass `check`").for_example(found)),
            None => Ok(level),
        }
    }
}

pub(super) fn accepted_start(level: &Level) -> Result<Game, Miss> {
    let mut game = level.started_game(level.seed.unwrap_or(0))?;
    if game.is_acceptable()? { Ok(game) } else { Err(Miss::new("were refused by the script's `accept`")) }
}

/// The draws that designs are made with.
pub(super) trait Draws {
    fn among(&mut self, range: RangeInclusive<i32>) -> i32;
    fn factor(&mut self, range: RangeInclusive<f64>) -> f64;
    fn one_in(&mut self, count: usize) -> bool;
}

impl Draws for Stream {
    fn among(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.clone().count().max(1)) as i32
    }

    fn factor(&mut self, range: RangeInclusive<f64>) -> f64 {
        between(*range.start(), *range.end(), self.below(1000), 1000)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }
}
