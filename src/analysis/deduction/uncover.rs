//! The next tap for a player who looks for safe tiles among hidden ones. It reads only what that player sees.

use super::wording::Wording;
use super::{Solutions, next_deduction, reason};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::solve::Hint;
use crate::engine::{Action, Chance, Stream};
use crate::grid::{Board, Index};
use crate::level::Level;
use crate::logic::{Grade, Model, Rule, Solver, Values, Why};

/// How many solutions are drawn to judge a guess.
const SAMPLES: usize = 48;
/// For the samples, and again for proofs.
const SEARCHING: u64 = NODES_PER_SECOND / 4;

/// The hidden cells that are safe, by the lowest grade up to `most` that finds any. Failing that, the best guess, with
/// no grade.
pub(in crate::analysis) async fn find_safe(
    model: &Model,
    safe: Values,
    most: Grade,
    rng: &mut Stream,
    meter: &Meter,
) -> (Vec<Index>, Option<Grade>) {
    let mut solver = Solver::new(model, model.start.clone());
    let found =
        |solver: &Solver<'_>| Vec::from_iter(hidden(model).filter(|&cell| solver.domains()[cell].is_within(safe)));
    match reason(&mut solver, most, &|solver| !found(solver).is_empty(), meter).await {
        Ok(None) => match likeliest(&solver, safe, &|_| true, rng, meter).await {
            Some((cell, is_proved)) => (vec![cell], is_proved.then_some(Grade::Extreme)),
            None => (Vec::new(), None),
        },
        grade => (found(&solver), grade.ok().flatten()),
    }
}

/// A flag that is sure to be wrong, or else the simplest deduction, or else the best guess.
pub(in crate::analysis) async fn advise_tap(
    level: &Level,
    model: &Model,
    board: &Board,
    meter: &Meter,
) -> Option<Hint> {
    let (safe, flag, wording) = (level.puzzle.rules.safe_tiles()?, level.puzzle.rules.flag(), Wording { level, model });
    let is_flagged = |cell: Index| flag.is_some() && board.cell(cell).cover == flag;
    let unflag = |cell: Index| wording.mistake(None, Action::AltTap(board.grid().pos(cell)));

    // Only the flags that can be proved are built on, since to trust or correct any other would give a secret away.
    let [mut proof, mut solver] = [(); 2].map(|()| Solver::new(model, model.start.clone()));
    reason(&mut proof, Grade::Expert, &|_| false, meter).await.ok()?;
    for cell in hidden(model).filter(|&cell| is_flagged(cell)) {
        match proof.domains()[cell] {
            domain if domain.is_within(safe) => return Some(unflag(cell)),
            domain if !domain.meets(safe) => solver.assume(cell, !safe),
            _ => {}
        }
    }
    let rank = |cell: Index, domain: Values| match domain.is_within(safe) {
        true => Some(0),
        false => (!domain.meets(safe) && flag.is_some() && !is_flagged(cell)).then_some(1),
    };
    let deduction = match next_deduction(&mut solver, rank, meter).await.ok()? {
        Some(deduction) => deduction,
        None => {
            let rng = &mut Stream::new(0, 0);
            let (cell, is_proved) = likeliest(&solver, safe, &|cell| !is_flagged(cell), rng, meter).await?;
            let mark = solver.mark();
            solver.conclude(cell, safe, if is_proved { Why::Searched } else { Why::Assumed }, 0);
            solver.deduction(mark, rank)?
        }
    };
    let cell = deduction.cells[deduction.cells.len() / 2];
    Some(match deduction.domain.is_within(safe) {
        true if is_flagged(cell) => unflag(cell),
        true => wording.hint(&deduction, Action::Tap(board.grid().pos(cell))),
        false => wording.hint(&deduction, Action::AltTap(board.grid().pos(cell))),
    })
}

fn hidden(model: &Model) -> impl Iterator<Item = Index> {
    (0..model.start.len()).filter(|&cell| !model.start[cell].is_single())
}

/// The cell that is safe in most of some random solutions, and whether it is in all that there are. Those that are
/// `wanted` come first.
async fn likeliest(
    solver: &Solver<'_>,
    safe: Values,
    wanted: &dyn Fn(Index) -> bool,
    rng: &mut Stream,
    meter: &Meter,
) -> Option<(Index, bool)> {
    let mut cells = Vec::from_iter(hidden(solver.model).filter(|&cell| solver.domains()[cell].meets(safe)));
    let (mut misses, leaning) = (vec![0; solver.domains().len()], leaning(solver));
    let sample = async {
        for _ in 0..SAMPLES {
            let Some(solution) = Solutions::at_random(solver, rng.word(), leaning).next(meter).await else { break };
            cells.iter().for_each(|&cell| misses[cell] += usize::from(!solution[cell].meets(safe)));
        }
    };
    meter.within(SEARCHING, sample).await;
    rng.shuffle(&mut cells);
    cells.sort_by_key(|&cell| (misses[cell], !wanted(cell)));
    let prove = async {
        for &cell in cells.iter().take_while(|&&cell| misses[cell] == 0) {
            let mut otherwise = solver.clone();
            if otherwise.domains()[cell].is_within(safe) {
                return Some(cell);
            }
            otherwise.assume(cell, !safe);
            if Solutions::new(&otherwise).next(meter).await.is_none() {
                return Some(cell);
            }
        }
        None
    };
    let guess = cells.iter().find(|&&cell| wanted(cell)).or(cells.first()).map(|&cell| (cell, false));
    meter.within(SEARCHING, prove).await.flatten().map(|cell| (cell, true)).or(guess)
}

/// How densely the widest count fills the cells that are open. Without that, samples would crowd the first cells.
fn leaning(solver: &Solver<'_>) -> Option<(Values, Chance)> {
    let counts = solver.model.constraints.iter().filter_map(|constraint| match constraint.rule {
        Rule::Count(values, amount) if amount.least == amount.most => Some((&constraint.cells, values, amount.least)),
        _ => None,
    });
    let (cells, values, amount) = counts.max_by_key(|(cells, ..)| cells.len())?;
    let count =
        |test: fn(Values, Values) -> bool| cells.iter().filter(|&&at| test(solver.domains()[at], values)).count();
    let (sure, possible) = (count(Values::is_within) as f64, count(Values::meets) as f64);
    Some((values, Chance::new((f64::from(amount) - sure) / (possible - sure).max(1.0))))
}
