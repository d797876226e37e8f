//! Logic puzzles with no solution, with several, or that need a guess.

use crate::analysis::deduction::Solutions;
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::solve::{Answer, solve_within};
use crate::grid::Index;
use crate::level::Level;
use crate::logic::{Conflict, Constraint, Grade, Model, Solver, Spot, Values};
use crate::source::{Diagnostic, one_line};

const SEARCHING: u64 = 2 * NODES_PER_SECOND;

/// How a level fails to be a proper puzzle.
pub(crate) struct Flaw {
    pub has_solution: bool,
    /// The one that cannot be met.
    pub clue: Option<Spot>,
    pub warning: Diagnostic,
}

/// The thread needs a large stack.
pub(crate) fn flaw(level: &Level, seed: u64) -> Option<Flaw> {
    let (puzzle, meter) = (&level.puzzle, Meter::default());
    let game = puzzle.rules.constraints.as_ref().and_then(|_| level.started_game(seed).ok())?;
    let solved = meter.finish(solve_within(level, game.state(), SEARCHING, &meter)).ok()?;
    let has_solution = !matches!(solved.answer, Answer::Unsolvable);
    let failing = puzzle.model().filter(|_| !has_solution).and_then(|model| failing_constraint(model));
    let warning = match (solved.reasoned.unique, puzzle.model()) {
        (Some(true), _) => return None,
        (None, _) => Diagnostic::warning("it is not known whether the puzzle has just one solution")
            .help("`tilewright solve` looks longer"),
        (_, None) => Diagnostic::warning("the level cannot be won without a guess")
            .help("uncover more at the start, or move what is hidden"),
        (_, Some(model)) if has_solution => {
            let cell = meter.finish(doubtful_cell(model, &meter)).map(|at| puzzle.grid().pos(at));
            Diagnostic::warning("the puzzle has more than one solution, so it is not unique").help(
                cell.map_or("add a clue".to_owned(), |at| format!("two of them differ at {at}: add a clue there")),
            )
        }
        (_, Some(_)) => contradiction(level, failing),
    };
    Some(Flaw {
        has_solution,
        clue: failing.and_then(|(constraint, _)| constraint.clue),
        warning: warning.at(puzzle.place.as_ref()),
    })
}

async fn doubtful_cell(model: &Model, meter: &Meter) -> Option<Index> {
    let mut solutions = Solutions::of(model);
    let (first, second): (Vec<Values>, _) = (solutions.next(meter).await?, solutions.next(meter).await?);
    (0..first.len()).find(|&cell| first[cell] != second[cell])
}

/// The one that plain reasoning comes to, if any, and whether it fails by itself.
fn failing_constraint(model: &Model) -> Option<(&Constraint, bool)> {
    let at_once = (0..model.constraints.len()).find(|&number| !model.can_meet(number, &model.start));
    let later = || Solver::new(model, model.start.clone()).propagate(Grade::Hard).err().map(|Conflict(number)| number);
    at_once.or_else(later).map(|number| (&model.constraints[number], at_once.is_some()))
}

fn contradiction(level: &Level, failing: Option<(&Constraint, bool)>) -> Diagnostic {
    let Some((Constraint { name, cells, clue, .. }, is_alone)) = failing else {
        return Diagnostic::warning("the puzzle has no solution");
    };
    let place = |at: Option<&Index>| at.map(|&at| level.puzzle.grid().pos(at).to_string()).unwrap_or_default();
    let which = match clue {
        Some(spot) => format!("the clue {spot}"),
        None => format!("`{}`, from {} to {},", one_line(name), place(cells.first()), place(cells.last())),
    };
    let how = if is_alone { "cannot be met" } else { "contradicts the other clues" };
    let written = clue.and_then(|spot| level.puzzle.clues.written.get(&spot)).map(|clue| &clue.place);
    Diagnostic::warning(format!("the puzzle has no solution: {which} {how}")).at(written)
}
