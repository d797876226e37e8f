//! Taking givens and clues away from a puzzle that has them all.

use std::collections::BTreeSet;

use super::super::attempt::Miss;
use super::super::plane::orbit;
use super::layout::{is_given, symmetry};
use super::other_grade;
use crate::analysis::deduction::{Solutions, reason};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::engine::Stream;
use crate::grid::Index;
use crate::level::Level;
use crate::logic::{Grade, Model, Solver, Spot, Values};

/// What cannot be shown to be spare in this much work stays.
const PER_STEP: u64 = NODES_PER_SECOND / 10;

pub(super) struct Digging<'a> {
    model: &'a Model,
    solution: &'a [Values],
    /// In the order in which they are tried.
    steps: Vec<Step>,
    /// How many givens and spare clues the template has.
    usual: [usize; 2],
}

enum Step {
    /// A given and its images.
    Givens(Vec<Index>),
    Clue(Spot),
}

#[derive(Clone, Default)]
pub(super) struct Dug {
    pub givens: BTreeSet<Index>,
    pub dropped_clues: BTreeSet<Spot>,
}

impl<'a> Digging<'a> {
    pub fn new(
        template: &Level,
        model: &'a Model,
        solution: &'a [Values],
        mut spare_clues: Vec<Spot>,
        rng: &mut Stream,
    ) -> Self {
        let (puzzle, grid) = (&template.puzzle, template.puzzle.grid());
        let givens = Vec::from_iter(
            puzzle.layout.indices().map(|at| puzzle.layout.cell(at)).filter(|&cell| is_given(puzzle, cell)),
        );
        // With nothing else to go by, as with a script alone, a puzzle is made of givens.
        let has_givens = !givens.is_empty()
            || puzzle.clues.written.is_empty() && (puzzle.clues.regions.is_empty() || puzzle.rules.boxes.is_some());
        let gives_blanks = givens.iter().any(|cell| cell.piece.tile() == puzzle.rules.blank());
        let can_give = |&at: &Index| {
            let is_open = !model.start[at].is_single() && !template.steering.kept.contains(&grid.pos(at));
            has_givens && is_open && (gives_blanks || solution[at].tile() != puzzle.rules.blank())
        };
        let symmetry = symmetry(template, |cell| is_given(puzzle, cell));
        let images =
            |at| Vec::from_iter(orbit(symmetry, grid, at).into_iter().filter_map(|at| grid.index(at)).filter(can_give));
        let mut groups =
            Vec::from_iter(BTreeSet::from_iter(grid.positions().map(images).filter(|group| !group.is_empty())));
        rng.shuffle(&mut groups);
        rng.shuffle(&mut spare_clues);
        let kinds = BTreeSet::from_iter(spare_clues.iter().map(|spot| spot.kind()));
        let usual = [givens.len(), puzzle.clues.written.keys().filter(|spot| kinds.contains(spot.kind())).count()];
        let steps = groups.into_iter().map(Step::Givens).chain(spare_clues.into_iter().map(Step::Clue)).collect();
        Self { model, solution, steps, usual }
    }

    /// It digs down to as many givens and clues as the template has, and further only for the grade.
    pub async fn dig(&self, wanted: Grade, meter: &Meter) -> Result<Dug, Miss> {
        let givens = self.steps.iter().flat_map(|step| if let Step::Givens(cells) = step { &cells[..] } else { &[] });
        let clues = self.steps.iter().filter(|step| matches!(step, Step::Clue(_))).count();
        let mut dug = Dug { givens: givens.copied().collect(), ..Dug::default() };
        let whole = meter.within(10 * PER_STEP, self.grade(&dug, Grade::Extreme, meter)).await.flatten();
        let mut grade = whole.ok_or(Miss::new("had several solutions, even with every clue"))?;
        let mut left = Vec::from_iter(&self.steps);
        for is_for_grade in [false, true] {
            for step in std::mem::take(&mut left) {
                let mut next = dug.clone();
                let is_enough = match step {
                    Step::Givens(cells) => {
                        next.givens.retain(|at| !cells.contains(at));
                        dug.givens.len() <= self.usual[0]
                    }
                    &Step::Clue(spot) => {
                        next.dropped_clues.insert(spot) && clues - dug.dropped_clues.len() <= self.usual[1]
                    }
                };
                if grade > wanted || is_for_grade && grade == wanted {
                    break;
                } else if is_enough && !is_for_grade {
                    left.push(step);
                } else if let Some(needed) = meter.within(PER_STEP, self.grade(&next, wanted, meter)).await.flatten() {
                    (dug, grade) = (next, needed);
                }
            }
        }
        if grade == wanted { Ok(dug) } else { Err(other_grade(grade, wanted)) }
    }

    /// The reasoning that finds the solution, if any up to `most` does.
    async fn grade(&self, dug: &Dug, most: Grade, meter: &Meter) -> Option<Grade> {
        let mut domains = self.model.start.clone();
        dug.givens.iter().for_each(|&at| domains[at] = self.solution[at]);
        let mut solver = Solver::knowing_nothing(self.model, domains);
        for (number, constraint) in self.model.constraints.iter().enumerate() {
            if constraint.clue.is_none_or(|spot| !dug.dropped_clues.contains(&spot)) {
                solver.learn(number);
            }
        }
        let plain = reason(&mut solver, most.min(Grade::Hard), &|solver| solver.is_solved(), meter).await.ok()?;
        if plain.is_some() || most <= Grade::Hard {
            return plain;
        }
        // A second solution is found far sooner than every supposition fails.
        let mut solutions = Solutions::new(&solver);
        if solutions.next(meter).await.is_none() || solutions.next(meter).await.is_some() {
            return None;
        }
        let supposed = reason(&mut solver, Grade::Expert, &|solver| solver.is_solved(), meter).await.ok()?;
        Some(supposed.map_or(Grade::Extreme, |_| Grade::Expert)).filter(|&grade| grade <= most)
    }
}
