//! A bot at a game of constraints: it deduces what it can, and guesses where it must.

use crate::analysis::deduction::{Solutions, actions_to, find_safe, reason};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::engine::{Action, Game, Puzzle, Rules, Stream};
use crate::logic::{Grade, Model, Solver, Values};
use crate::source::Diagnostic;

/// For the planner's search of one puzzle.
const SEARCHING: u64 = 10 * NODES_PER_SECOND;

pub(super) struct Reasoner {
    /// The hardest reasoning that it can do.
    most: Grade,
    /// What it has settled on, the next last. `None` until it has thought.
    plan: Option<Vec<Action>>,
    /// With hidden tiles, the board that it was settled on.
    basis: Vec<Values>,
}

impl Reasoner {
    /// `None` where constraints are not what the game is about.
    pub fn new(puzzle: &Puzzle, most: Grade) -> Option<Self> {
        puzzle.rules.constraints.as_ref().map(|_| Self { most, plan: None, basis: Vec::new() })
    }

    pub fn forget(&mut self) {
        self.plan = None;
    }

    /// `None` if it sees no way on.
    pub async fn choose(
        &mut self,
        game: &mut Game,
        rng: &mut Stream,
        meter: &Meter,
    ) -> Result<Option<Action>, Diagnostic> {
        let puzzle = game.puzzle().clone();
        if let Some(safe) = puzzle.rules.safe_tiles() {
            return self.choose_tap(game, safe, rng, meter).await;
        }
        if let Some(model) = puzzle.model().filter(|_| self.plan.is_none()) {
            let answers = self.answer(model, rng, meter).await;
            let actions = answers.map(|answers| actions_to(&answers, &game.state().board, &puzzle)).unwrap_or_default();
            self.plan = Some(actions.into_iter().rev().collect());
        }
        Ok(self.plan.as_mut().and_then(Vec::pop))
    }

    /// A wrong guess is never taken back.
    async fn answer(&self, model: &Model, rng: &mut Stream, meter: &Meter) -> Option<Vec<Values>> {
        let mut solver = Solver::new(model, model.start.clone());
        if self.most == Grade::Extreme {
            return meter.within(SEARCHING, Solutions::at_random(&solver, rng.word(), None).next(meter)).await?;
        }
        while reason(&mut solver, self.most, &|solver| solver.is_solved(), meter).await.ok()?.is_none() {
            let cell = solver.open_cells().min_by_key(|&cell| solver.domains()[cell].len())?;
            let domain = solver.domains()[cell];
            solver.assume(cell, domain.iter().nth(rng.below(domain.len()))?);
        }
        Some(solver.domains().to_vec())
    }

    async fn choose_tap(
        &mut self,
        game: &mut Game,
        safe: Values,
        rng: &mut Stream,
        meter: &Meter,
    ) -> Result<Option<Action>, Diagnostic> {
        let (puzzle, board) = (game.puzzle().clone(), &game.state().board);
        let (now, seen) = (Rules::true_domains(board), puzzle.rules.seen_domains(board));
        // What was proved still holds, unless a hidden tile has changed. To think again would find no less.
        let holds = self.basis.iter().zip(&now).zip(&seen).all(|((old, new), seen)| old == new || seen.is_single());
        let mut plan = self.plan.take().filter(|_| holds).unwrap_or_default();
        plan.retain(|tap| tap.cells(board).iter().all(|&at| board.find(at).is_some_and(|at| !seen[at].is_single())));
        if plan.is_empty() {
            let (mut cells, _) = find_safe(&game.model_of_secrets()?, safe, self.most, rng, meter).await;
            rng.shuffle(&mut cells);
            (plan, self.basis) = (cells.into_iter().map(|at| Action::Tap(puzzle.grid().pos(at))).collect(), now);
        }
        Ok(self.plan.insert(plan).pop())
    }
}
