//! From a solver's steps to one deduction that a player can follow.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::solver::Step;
use super::{Conflict, Solver, Values, Why};
use crate::grid::Index;

/// One step of reasoning.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inference {
    pub why: Why,
    /// The numbers of those that it follows from.
    pub constraints: Vec<usize>,
    pub cell: Index,
    /// What the step is about: what a cell must hold, or else what it cannot.
    pub values: Values,
    /// For a supposition, the cells that followed from it.
    pub chain: Vec<Index>,
}

#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    /// They have all come to the same domain, for the same reason.
    pub cells: Vec<Index>,
    pub domain: Values,
    pub last: Inference,
    /// Those of the last step, or of all that rule something out of the cell.
    pub constraints: BTreeSet<usize>,
    /// The last step alone is not enough: other values were ruled out before.
    pub is_by_elimination: bool,
    /// The hardest of the steps that lead to the last, if it is harder.
    pub key: Option<Inference>,
    /// The constraints that ruled out values in other cells first, where no filled cell shows it. The latest is first.
    pub groundwork: Vec<usize>,
    /// The filled cells that rule something out for it.
    pub sources: Vec<Index>,
}

impl Solver<'_> {
    /// Rules out a value if supposing it leads to a conflict, and remembers how.
    pub fn refute(&mut self, cell: Index, value: Values) {
        let (mark, mut chain) = (self.mark(), Vec::new());
        let decided =
            |after: &Self| chain.extend(after.changed_since(mark).filter(|&at| after.domains[at].is_single()));
        if let (_, Some(Conflict(constraint))) = self.suppose(cell, value, decided) {
            self.conclude(cell, !value, Why::Refuted, constraint);
            self.chains.insert(mark, chain);
        }
    }

    /// The simplest deduction among the steps since `mark`. `rank` tells whether a cell's domain is news to the player,
    /// and how welcome: lower is more so.
    pub fn deduction(&self, mark: usize, rank: impl Fn(Index, Values) -> Option<u8>) -> Option<Deduction> {
        let mut by_cell: BTreeMap<Index, Vec<usize>> = BTreeMap::new();
        self.trail.iter().enumerate().for_each(|(number, step)| by_cell.entry(step.cut.cell).or_default().push(number));

        // The cells that one constraint decides together. A forbidden pattern is one constraint for each of its places.
        let mut groups: BTreeMap<_, Vec<Index>> = BTreeMap::new();
        for (&cell, steps) in &by_cell {
            let Some(&last) = steps.last().filter(|&&last| last >= mark) else { continue };
            let (cut, domain) = (self.trail[last].cut, self.domains[cell]);
            let cause = match cut.why {
                _ if steps.len() > 1 || cut.why.grade() > super::Grade::Hard => (0, cell),
                Why::Forbidden(by) => (1, by),
                _ => (2, cut.constraint),
            };
            let constraints = BTreeSet::from_iter(steps.iter().map(|&step| self.trail[step].cut.constraint));
            if let Some(rank) = rank(cell, domain) {
                groups.entry((constraints.len(), rank, cause, domain)).or_default().push(cell);
            }
        }
        let ((.., domain), cells) = groups
            .into_iter()
            .min_by_key(|((constraints, rank, ..), cells)| (*constraints, *rank, Reverse(cells.len())))?;
        self.explain(cells, domain, &by_cell)
    }

    /// How these cells came to their domain. `by_cell` has the numbers of each cell's steps.
    fn explain(&self, cells: Vec<Index>, domain: Values, by_cell: &BTreeMap<Index, Vec<usize>>) -> Option<Deduction> {
        let own = &by_cell[&cells[0]];
        let (&last, earlier) = own.split_last()?;
        let is_by_elimination = !earlier.is_empty() && !self.trail[last].cut.why.is_placing();
        let direct = if is_by_elimination { &own[..] } else { std::slice::from_ref(&last) };
        let constraints = direct.iter().flat_map(|&step| self.inference(step).constraints).collect();

        let near = direct.iter().flat_map(|&step| self.premises(step, by_cell).chain([step]));
        let sources = near.filter_map(|step| match self.trail[step].cut.why {
            Why::Taken(by) | Why::Forbidden(by) => Some(by),
            _ => None,
        });
        let (mut cone, mut unread) = (BTreeSet::from_iter(direct.iter().copied()), direct.to_vec());
        while let Some(step) = unread.pop() {
            unread.extend(self.premises(step, by_cell).filter(|&premise| cone.insert(premise)));
        }
        let grade = |step: &usize| self.trail[*step].cut.why.grade();
        let key = cone.iter().copied().max_by_key(grade).filter(|key| grade(key) > grade(&last));
        let unseen = cone.iter().rev().filter(|step| !direct.contains(step)).map(|&step| self.trail[step].cut);
        let groundwork = unseen.filter(|cut| !matches!(cut.why, Why::Taken(_) | Why::Forbidden(_) | Why::Assumed));
        Some(Deduction {
            cells,
            domain,
            last: self.inference(last),
            constraints,
            is_by_elimination,
            key: key.map(|key| self.inference(key)),
            groundwork: groundwork.map(|cut| cut.constraint).collect(),
            sources: sources.collect(),
        })
    }

    fn inference(&self, step: usize) -> Inference {
        let Step { cut, before, .. } = self.trail[step];
        let constraints = match cut.why {
            Why::Searched | Why::Assumed => Vec::new(),
            Why::SharedEnough(other) | Why::SharedTooFew(other) => vec![other, cut.constraint],
            _ => vec![cut.constraint],
        };
        Inference {
            why: cut.why,
            constraints,
            cell: cut.cell,
            values: before & if cut.why.is_placing() { cut.keep } else { !cut.keep },
            chain: self.chains.get(&step).cloned().unwrap_or_default(),
        }
    }

    /// The earlier steps that one may rest on.
    fn premises(&self, step: usize, by_cell: &BTreeMap<Index, Vec<usize>>) -> impl Iterator<Item = usize> {
        let (Inference { why, constraints, values, .. }, before) = (self.inference(step), self.trail[step].premises);
        let cells = match why {
            Why::Taken(by) => vec![by],
            _ => constraints.iter().flat_map(|&number| self.model.constraints[number].cells.iter().copied()).collect(),
        };
        let steps = cells.into_iter().filter_map(|cell| by_cell.get(&cell)).flatten().copied();
        steps.filter(move |&earlier| {
            let Step { cut, before: held, .. } = self.trail[earlier];
            earlier < before && (why != Why::OnlyPlace || (held & !cut.keep).meets(values))
        })
    }
}
