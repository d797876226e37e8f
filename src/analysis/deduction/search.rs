//! Finding the solutions of constraints.
//!
//! Two depth-first searches take turns, and the first to finish has the answer. One branches at once, where conflicts
//! have been, and restarts. The other first supposes every value, which pays where one step leads to many.

use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::engine::{Chance, Stream};
use crate::grid::Index;
use crate::logic::{Conflict, Grade, Model, Solver, Values};

/// Most puzzles are settled in this, before the other search begins.
const HEAD_START: u64 = NODES_PER_SECOND / 50;
/// Before the first restart. Each allows half as many again.
const FIRST_CONFLICTS: u64 = 100;
/// What a conflict adds to the weight of its cells. Less than this breaks ties.
const PER_CONFLICT: u64 = 256;

/// The solutions that are left to a solver, each once.
pub(in crate::analysis) struct Solutions<'m> {
    quick: Tree<'m>,
    careful: Tree<'m>,
    /// By index, how much a cell has been in conflicts.
    weights: Vec<u64>,
    conflicts: u64,
    restart_at: u64,
    rng: Stream,
    /// How often a free choice falls on these values.
    leaning: Option<(Values, Chance)>,
    found: Vec<Vec<Values>>,
}

struct Tree<'m> {
    solver: Solver<'m>,
    /// Each choice whose alternative is still to be tried, with the mark before it.
    choices: Vec<(usize, Index, Values)>,
    spent: u64,
    is_exhausted: bool,
}

type Branch = Result<Option<(Index, Values)>, Conflict>;

impl<'m> Solutions<'m> {
    /// Those of a puzzle as it starts.
    pub fn of(model: &'m Model) -> Self {
        Self::new(&Solver::new(model, model.start.clone()))
    }

    pub fn new(solver: &Solver<'m>) -> Self {
        Self::at_random(solver, 0, None)
    }

    /// The seed decides which comes first.
    pub fn at_random(solver: &Solver<'m>, seed: u64, leaning: Option<(Values, Chance)>) -> Self {
        let tree = |spent| Tree { solver: solver.clone(), choices: Vec::new(), spent, is_exhausted: false };
        let mut rng = Stream::new(seed, 0);
        let weight = |cell| PER_CONFLICT * solver.model.watchers(cell).len() as u64 + rng.number_below(PER_CONFLICT);
        let weights = (0..solver.domains().len()).map(weight).collect();
        let (quick, careful, found) = (tree(0), tree(HEAD_START), Vec::new());
        Self { quick, careful, weights, conflicts: 0, restart_at: FIRST_CONFLICTS, rng, leaning, found }
    }

    /// `None` once it is proved that there is no other.
    pub async fn next(&mut self, meter: &Meter) -> Option<Vec<Values>> {
        while !self.quick.is_exhausted && !self.careful.is_exhausted {
            let (began, is_careful) = (meter.spent(), self.careful.spent < self.quick.spent);
            let (branch, tree) = match is_careful {
                true => (look_ahead(&mut self.careful.solver, meter).await, &mut self.careful),
                false => (self.branch(), &mut self.quick),
            };
            let solution = tree.follow(branch);
            meter.spend(tree.solver.take_work() + self.weights.len() as u64 / 8 + 1).await;
            tree.spent += meter.spent() - began;
            if let Some(solution) = solution.filter(|solution| !self.found.contains(solution)) {
                self.found.push(solution.clone());
                return Some(solution);
            }
        }
        None
    }

    fn branch(&mut self) -> Branch {
        let Tree { solver, choices, .. } = &mut self.quick;
        if let Some(&(mark, ..)) = choices.first().filter(|_| self.conflicts >= self.restart_at) {
            solver.undo(mark);
            choices.clear();
            (self.conflicts, self.restart_at) = (0, self.restart_at + self.restart_at / 2);
        }
        solver.propagate(Grade::Medium).inspect_err(|&Conflict(number)| {
            solver.model.constraints[number].cells.iter().for_each(|&cell| self.weights[cell] += PER_CONFLICT);
            self.conflicts += 1;
        })?;
        let urgency = |&cell: &Index| self.weights[cell] / solver.domains()[cell].len() as u64;
        let Some(cell) = solver.open_cells().max_by_key(urgency) else { return Ok(None) };
        let domain = solver.domains()[cell];
        let leant = self.leaning.map(|(values, chance)| domain & if self.rng.roll(chance) { values } else { !values });
        let among = leant.filter(|among| !among.is_empty()).unwrap_or(domain);
        Ok(among.iter().nth(self.rng.below(among.len())).map(|value| (cell, value)))
    }
}

impl Tree<'_> {
    /// Takes a branch, or else goes back to the last choice. Gives any solution that it leaves.
    fn follow(&mut self, branch: Branch) -> Option<Vec<Values>> {
        if let Ok(Some((cell, value))) = branch {
            self.choices.push((self.solver.mark(), cell, value));
            self.solver.assume(cell, value);
            return None;
        }
        let solution = branch.is_ok().then(|| self.solver.domains().to_vec());
        match self.choices.pop() {
            Some((mark, cell, value)) => {
                self.solver.undo(mark);
                self.solver.assume(cell, !value);
            }
            None => self.is_exhausted = true,
        }
        solution
    }
}

/// Supposes each value of each cell, and keeps what fails or holds in every case. It branches where most follows.
async fn look_ahead(solver: &mut Solver<'_>, meter: &Meter) -> Branch {
    solver.propagate(Grade::Medium)?;
    loop {
        let (before, mut best) = (solver.mark(), None);
        for cell in Vec::from_iter(solver.open_cells()) {
            let (mark, domain) = (solver.mark(), solver.domains()[cell]);
            let (mut possible, mut fewest, mut most) = (None::<Vec<(Index, Values)>>, usize::MAX, (0, domain));
            for value in domain.iter().filter(|_| !domain.is_single()) {
                let mut seen = Vec::new();
                let (steps, conflict) = solver.suppose(cell, value, |after| {
                    let now = |at: Index| after.domains()[at];
                    seen = match &possible {
                        None => after.changed_since(mark).map(|at| (at, now(at))).collect(),
                        Some(earlier) => earlier.iter().map(|&(at, values)| (at, values | now(at))).collect(),
                    };
                });
                match conflict {
                    None => (possible, fewest, most) = (Some(seen), fewest.min(steps), most.max((steps, value))),
                    Some(conflict) if possible.is_none() && domain.iter().last() == Some(value) => {
                        return Err(conflict);
                    }
                    Some(_) => {}
                }
            }
            if let Some(possible) = possible {
                possible.into_iter().for_each(|(at, values)| solver.assume(at, values));
                solver.propagate(Grade::Medium)?;
                best = best.max(Some((fewest * most.0 / domain.len(), cell, most.1)));
            }
            meter.spend(solver.take_work()).await;
        }
        if solver.mark() == before {
            return Ok(best.map(|(_, cell, value)| (cell, value)));
        }
    }
}
