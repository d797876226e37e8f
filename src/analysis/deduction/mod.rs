//! Reasoning about constraints: solutions, grades, and the next step for a player.

mod answers;
mod search;
mod uncover;
mod wording;

pub(super) use answers::{actions_to, advise_answer};
pub(super) use search::Solutions;
pub(super) use uncover::{advise_tap, find_safe};

use super::meter::{Meter, NODES_PER_SECOND};
use crate::grid::Index;
use crate::logic::{Conflict, Deduction, Grade, Model, Solver, Values};

/// Once one supposition has failed, a shorter one is sought for no longer than this.
const COMPARING: u64 = NODES_PER_SECOND / 20;

/// What reasoning has shown of a level. `None` is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reasoned {
    /// It has one solution. With hidden tiles, no guess is needed.
    pub unique: Option<bool>,
    pub grade: Option<Grade>,
}

/// Takes the steps of one grade after another, up to `most`, until `is_done`. Gives the grade that was enough, if any.
pub(super) async fn reason(
    solver: &mut Solver<'_>,
    most: Grade,
    is_done: &dyn Fn(&Solver<'_>) -> bool,
    meter: &Meter,
) -> Result<Option<Grade>, Conflict> {
    for grade in [Grade::Easy, Grade::Medium, Grade::Hard].into_iter().filter(|&grade| grade <= most) {
        let propagated = solver.propagate(grade);
        meter.spend(solver.take_work()).await;
        propagated?;
        if is_done(solver) {
            return Ok(Some(grade));
        }
    }
    let mut goes_on = most >= Grade::Expert;
    while std::mem::take(&mut goes_on) {
        for (cell, value) in suppositions(solver) {
            let domain = solver.domains()[cell];
            if domain.meets(value) && !domain.is_single() && solver.suppose(cell, value, |_| {}).1.is_some() {
                solver.assume(cell, !value);
                solver.propagate(Grade::Hard)?;
                if is_done(solver) {
                    return Ok(Some(Grade::Expert));
                }
                goes_on = true;
            }
            meter.spend(solver.take_work()).await;
        }
    }
    Ok(None)
}

/// The hardest reasoning that a puzzle with one solution needs.
pub(super) async fn grade(model: &Model, meter: &Meter) -> Grade {
    let mut solver = Solver::new(model, model.start.clone());
    reason(&mut solver, Grade::Expert, &|solver| solver.is_solved(), meter)
        .await
        .ok()
        .flatten()
        .unwrap_or(Grade::Extreme)
}

/// Each value of each open cell, those of the cells with fewest first.
fn suppositions(solver: &Solver<'_>) -> Vec<(Index, Values)> {
    let mut cells = Vec::from_iter(solver.open_cells());
    cells.sort_by_key(|&cell| solver.domains()[cell].len());
    cells.into_iter().flat_map(|cell| solver.domains()[cell].iter().map(move |value| (cell, value))).collect()
}

/// The simplest deduction that is news by `rank`, short of a search.
async fn next_deduction(
    solver: &mut Solver<'_>,
    rank: impl Fn(Index, Values) -> Option<u8>,
    meter: &Meter,
) -> Result<Option<Deduction>, Conflict> {
    loop {
        let mark = solver.mark();
        if !solver.round()? && !refute_one(solver, meter).await {
            return Ok(None);
        }
        meter.spend(solver.take_work() + solver.mark() as u64).await;
        if let Some(deduction) = solver.deduction(mark, &rank) {
            return Ok(Some(deduction));
        }
    }
}

/// Rules out the supposition that fails soonest, and tells whether any does.
async fn refute_one(solver: &mut Solver<'_>, meter: &Meter) -> bool {
    let (mut best, mut until) = (None, u64::MAX);
    for (cell, value) in suppositions(solver) {
        if let (steps, Some(_)) = solver.suppose(cell, value, |_| {}) {
            let found = (solver.domains()[cell].len() > 2, steps, cell, value);
            best = best.into_iter().chain([found]).min();
            until = until.min(meter.spent() + COMPARING);
        }
        meter.spend(solver.take_work()).await;
        if meter.spent() > until {
            break;
        }
    }
    best.inspect(|&(.., cell, value)| solver.refute(cell, value)).is_some()
}

#[cfg(test)]
mod tests;
