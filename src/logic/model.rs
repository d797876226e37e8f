//! All the constraints of one board.

use indexmap::IndexSet;

use super::constraint::{Cut, Narrowed, Narrowing};
use super::{Constraint, Numbers, Rule, Values};
use crate::grid::Index;

#[derive(Debug)]
pub(crate) struct Model {
    pub constraints: Vec<Constraint>,
    /// By index, what each cell may hold before any reasoning.
    pub start: Vec<Values>,
    numbers: Numbers,
    /// By index, the constraints that have the cell.
    watchers: Vec<Vec<usize>>,
}

/// How a constraint stands on a board that is partly filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Met,
    Open,
    /// Nothing in the open cells can mend it.
    Broken,
}

impl Model {
    /// Constraints that repeat another are dropped.
    pub fn new(constraints: Vec<Constraint>, start: Vec<Values>, numbers: Numbers) -> Self {
        let constraints = Vec::from_iter(IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(constraints));
        let mut watchers = vec![Vec::new(); start.len()];
        for (number, constraint) in constraints.iter().enumerate() {
            constraint.cells.iter().for_each(|&cell| watchers[cell].push(number));
        }
        let mut model = Self { constraints, start, numbers, watchers };
        for number in 0..model.constraints.len() {
            if let Rule::Sum { amount, .. } = model.constraints[number].rule {
                let is_distinct = model.must_differ(&model.constraints[number].cells);
                model.constraints[number].rule = Rule::Sum { amount, is_distinct };
            }
        }
        model
    }

    fn must_differ(&self, cells: &[Index]) -> bool {
        let holds_all = |number: &usize| match self.constraints[*number].rule {
            Rule::Different(values) => {
                cells.iter().all(|&cell| self.start[cell].is_within(values) && self.watchers[cell].contains(number))
            }
            _ => false,
        };
        cells.first().is_some_and(|&first| self.watchers[first].iter().any(holds_all))
    }

    /// The numbers of the constraints that have a cell.
    pub fn watchers(&self, cell: Index) -> &[usize] {
        &self.watchers[cell]
    }

    /// The other cells that may not hold the same as this one, with repeats.
    pub fn peers(&self, cell: Index) -> impl Iterator<Item = Index> {
        let constraints = self.watchers[cell].iter().map(|&number| &self.constraints[number]);
        let groups = constraints.filter(|constraint| matches!(constraint.rule, Rule::Different(_)));
        groups.flat_map(|group| group.cells.iter().copied()).filter(move |&other| other != cell)
    }

    pub(super) fn narrow(&self, number: usize, domains: &[Values], is_deep: bool, cuts: &mut Vec<Cut>) -> Narrowed {
        let Constraint { cells, rule, .. } = &self.constraints[number];
        Narrowing { constraint: number, cells, domains, numbers: &self.numbers, cuts }.narrow(rule, is_deep)
    }

    /// Whether a glance leaves hope of meeting a constraint. With every cell decided, whether it is met.
    pub fn can_meet(&self, number: usize, domains: &[Values]) -> bool {
        let mut cuts = Vec::new();
        self.narrow(number, domains, false, &mut cuts).is_ok()
            && cuts.iter().all(|cut| domains[cut.cell].meets(cut.keep))
    }

    /// `open` leaves each empty cell undecided, and `closed` has it as it would count at the end.
    pub fn standing(&self, number: usize, open: &[Values], closed: &[Values]) -> Standing {
        let is_filled = self.constraints[number].cells.iter().all(|&cell| closed[cell].is_single());
        match () {
            () if is_filled && self.can_meet(number, closed) => Standing::Met,
            () if self.can_meet(number, open) => Standing::Open,
            () => Standing::Broken,
        }
    }

    /// The cells to blame for a broken constraint. None if what is missing, or the line as a whole, is at fault.
    pub fn culprits(&self, number: usize, domains: &[Values]) -> Vec<Index> {
        let Constraint { cells, rule, .. } = &self.constraints[number];
        let decided = || cells.iter().copied().filter(|&cell| domains[cell].is_single());
        let holding = |values: Values| decided().filter(move |&cell| domains[cell].meets(values));
        match *rule {
            Rule::Different(values) => holding(values).filter(|&cell| holding(domains[cell]).count() > 1).collect(),
            Rule::Count(values, amount) if holding(values).count() as i32 > amount.most => holding(values).collect(),
            Rule::Connected(values, _) => holding(values).collect(),
            Rule::Count(..) | Rule::Runs(..) => Vec::new(),
            Rule::Unlike | Rule::Sum { .. } | Rule::Order | Rule::Forbid(_) | Rule::OneOf(_) => decided().collect(),
        }
    }
}
