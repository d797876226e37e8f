//! The next step for a player who writes answers.

use super::wording::Wording;
use super::{Solutions, next_deduction};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::solve::Hint;
use crate::engine::{Action, Puzzle};
use crate::grid::{Board, Index};
use crate::level::Level;
use crate::logic::{Model, Solver, Values, Why};

/// For each search that a hint may need.
const SEARCHING: u64 = NODES_PER_SECOND / 2;

/// The actions that turn a board into a solution, one for each cell. Blanks are left out.
pub(in crate::analysis) fn actions_to(solution: &[Values], board: &Board, puzzle: &Puzzle) -> Vec<Action> {
    let blank = puzzle.rules.blank();
    let wrong = board.indices().filter(|&at| board.piece(at).tile().or(blank) != solution[at].tile());
    wrong.map(|at| Action::write(solution[at].tile(), vec![board.grid().pos(at)], &puzzle.rules)).collect()
}

/// A mistake if there is one, and otherwise the simplest deduction. `None` if the constraints give no way on.
pub(in crate::analysis) async fn advise_answer(level: &Level, board: &Board, meter: &Meter) -> Option<Hint> {
    let (model, answers) = level.puzzle.model().zip(level.puzzle.rules.inputs.answers.as_ref())?;
    let (written, wording) = (answers.domains(board), Wording { level, model });
    let mut solver = Solver::new(model, written.clone());
    let solution = match meter.within(SEARCHING, Solutions::new(&solver).next(meter)).await {
        Some(None) => return mistake(&wording, &written, meter).await,
        found => found.flatten(),
    };
    let rank = |cell: Index, domain: Values| {
        (domain.is_single() && !written[cell].is_single()).then(|| u8::from(domain.tile() == answers.blank))
    };
    let deduction = match next_deduction(&mut solver, rank, meter).await.ok()? {
        Some(deduction) => deduction,
        None => {
            let cell = solver.open_cells().min_by_key(|&cell| solver.domains()[cell].len())?;
            let (value, mark, mut otherwise) = (solution?[cell], solver.mark(), solver.clone());
            otherwise.assume(cell, !value);
            let is_forced = meter.within(SEARCHING, Solutions::new(&otherwise).next(meter)).await == Some(None);
            solver.conclude(cell, value, if is_forced { Why::Searched } else { Why::Assumed }, 0);
            solver.deduction(mark, rank)?
        }
    };
    Some(wording.hint(
        &deduction,
        Action::write(deduction.domain.tile(), wording.places(&deduction.cells), &level.puzzle.rules),
    ))
}

/// What to rub out of answers that are part of no solution. Those that break a constraint come first.
async fn mistake(wording: &Wording<'_>, written: &[Values], meter: &Meter) -> Option<Hint> {
    let model: &Model = wording.model;
    let solution = meter.within(SEARCHING, Solutions::of(model).next(meter)).await??;
    let is_wrong = |&cell: &Index| !written[cell].meets(solution[cell]);
    let broken = (0..model.constraints.len()).find(|&number| !model.can_meet(number, written));
    let cells: Vec<Index> = match broken {
        Some(number) => model.constraints[number].cells.iter().copied().filter(is_wrong).collect(),
        None => (0..written.len()).find(is_wrong).into_iter().collect(),
    };
    let action = Action::write(None, wording.places(&cells), &wording.level.puzzle.rules);
    Some(wording.mistake(broken, action))
}
