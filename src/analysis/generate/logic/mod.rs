//! Logic puzzles with one solution: a random solution gets every clue that is true of it, and clues and givens are
//! then taken away for as long as reasoning of the wanted grade still finds it.

mod clues;
mod digging;
mod layout;

use std::sync::Arc;

use self::clues::Vocabulary;
use self::digging::Digging;
use super::attempt::{Attempt, Miss};
use super::likeness::Likeness;
use super::{Candidate, Measure, Method};
use crate::analysis::deduction::{Solutions, grade};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::solve::solve_within;
use crate::grid::{Board, Layer};
use crate::level::Level;
use crate::level::template::{Sketch, Template};
use crate::logic::{Grade, Model, Solver, Values};
use crate::source::Diagnostic;

/// For confirming a puzzle.
pub(super) const PROVING: u64 = 2 * NODES_PER_SECOND;
/// For a first solution. Most layouts that take longer have none.
const FILLING: u64 = NODES_PER_SECOND / 10;

pub(super) struct Logic {
    grades: [Grade; 2],
    vocabulary: Vocabulary,
    /// The share of the cells that the template's solution fills.
    density: f64,
}

impl Logic {
    pub fn new(template: &Template, model: &Model, grades: Option<[Grade; 2]>) -> Result<Self, Diagnostic> {
        let (puzzle, meter) = (&template.level.puzzle, Meter::default());
        let mut solutions = Solutions::of(model);
        let mut next = || meter.finish(meter.within(PROVING, solutions.next(&meter)));
        let (solution, is_unique) = (next().flatten(), next() == Some(None));
        let own = || is_unique.then(|| meter.finish(meter.within(PROVING, grade(model, &meter)))).flatten();
        let filled = |solution: Vec<Values>| {
            puzzle.layout.indices().filter(|&at| solution[at].tile() != puzzle.rules.blank()).count()
        };
        Ok(Self {
            grades: grades.unwrap_or_else(|| [own().unwrap_or(Grade::Easy); 2]),
            vocabulary: Vocabulary::of(puzzle, model)?,
            density: solution.map_or(0.5, |solution| filled(solution) as f64 / puzzle.layout.area() as f64),
        })
    }

    fn solution(&self, attempt: &mut Attempt<'_>, bare: &Level) -> Result<Vec<Values>, Miss> {
        let model = model_of(bare)?;
        if model.constraints.is_empty() && bare.puzzle.rules.blank().is_some() {
            return Ok(layout::picture(&bare.puzzle, model, self.density, &mut attempt.rng));
        }
        let mut solutions = Solutions::at_random(&Solver::new(model, model.start.clone()), attempt.rng.word(), None);
        let found = attempt
            .run(attempt.meter.within(FILLING << (attempt.retries / 50).min(5), solutions.next(&attempt.meter)))?;
        found.flatten().ok_or(Miss::new("had no solution"))
    }
}

impl Method for Logic {
    fn make(&self, attempt: &mut Attempt<'_>) -> Result<Candidate, Miss> {
        let own = &attempt.template.level;
        let (rules, wanted) = (&own.puzzle.rules, attempt.grade(self.grades));
        let mut board = layout::walls(own, &mut attempt.rng);
        let has_map = attempt.template.map.is_some();
        let map = |board: &Board| {
            (has_map || board.indices().any(|at| !board.is_bare(at))).then(|| own.legend.write(board, rules))
        };
        let regions = attempt.template.has_regions().then(|| layout::regions(own, &mut attempt.rng));
        let mut sketch = Sketch { map: map(&board), regions, clues: Some([].into()), ..Sketch::default() };

        let bare = attempt.load(&sketch)?;
        let solution = self.solution(attempt, &bare)?;
        let (mut clues, spare_clues) = self.vocabulary.state(attempt, &sketch, &bare.puzzle, &solution)?;
        sketch.clues = Some(clues.clone());
        let full = if clues.is_empty() { bare } else { attempt.load(&sketch)? };

        let digging = Digging::new(own, model_of(&full)?, &solution, spare_clues, &mut attempt.rng);
        let dug = attempt.run(digging.dig(wanted, &attempt.meter))??;
        clues.retain(|spot, _| !dug.dropped_clues.contains(spot));
        dug.givens
            .iter()
            .for_each(|&at| board.put(at, rules.with_tile(board.cell(at), Layer::Main, solution[at].tile())));
        (sketch.map, sketch.clues) = (map(&board), Some(clues));

        let level = attempt.load(&sketch)?;
        let grade = confirm_grade(attempt, &level, Some(wanted))?;
        let likeness = Likeness::of_board(&level, &board, |at| solution[at].tile());
        Ok(Candidate { sketch, measure: Measure::Grade { grade }, likeness })
    }

    fn advice(&self) -> &'static str {
        "ask for another `--grade`, use a template of another size or with some givens, or allow more `--time`"
    }
}

fn model_of(level: &Level) -> Result<&Arc<Model>, Miss> {
    level.puzzle.model().ok_or(Miss::new("had no constraints"))
}

fn other_grade(found: Grade, wanted: Grade) -> Miss {
    Miss::new("were of another grade")
        .nearest((found as u8).abs_diff(wanted as u8).into(), format!("the grade {}", found.name()))
}

/// Solves a level as it is read from its file, and as `solve` would.
pub(super) fn confirm_grade(attempt: &Attempt<'_>, level: &Level, wanted: Option<Grade>) -> Result<Grade, Miss> {
    let solved = attempt.run(solve_within(level, level.started_game(0)?.state(), PROVING, &attempt.meter))??;
    match (solved.reasoned.grade.filter(|_| solved.reasoned.unique == Some(true)), wanted) {
        (None, _) => Err(Miss::new("did not have one solution that needs no guess")),
        (Some(found), Some(wanted)) if found != wanted => Err(other_grade(found, wanted)),
        (Some(found), _) => Ok(found),
    }
}
