//! Two counts of the same values that share cells: what one puts in the shared cells, the other has too.

use super::constraint::Cut;
use super::{Amount, Rule, Solver, Values, Why};
use crate::grid::Index;

/// What a constraint still asks of its undecided cells.
struct Tally {
    constraint: usize,
    values: Values,
    cells: Vec<Index>,
    amount: Amount,
}

impl Solver<'_> {
    /// Lists the cuts that follow from any two counts. Nothing may be left to see at a glance.
    pub(super) fn compare_counts(&mut self) {
        let tallies = self.tallies();
        let mut by_cell = vec![Vec::new(); self.domains.len()];
        for (number, tally) in tallies.iter().enumerate() {
            tally.cells.iter().for_each(|&cell| by_cell[cell].push(number));
        }
        let (mut shared, mut met) = (vec![0; tallies.len()], Vec::new());
        for (number, first) in tallies.iter().enumerate() {
            for &other in first.cells.iter().flat_map(|&cell| &by_cell[cell]) {
                self.work += 1;
                if other != number && tallies[other].values == first.values {
                    met.extend((shared[other] == 0).then_some(other));
                    shared[other] += 1;
                }
            }
            for other in met.drain(..) {
                let (second, shared) = (&tallies[other], std::mem::take(&mut shared[other]));
                let apart = |tally: &Tally| tally.cells.len() as i32 - shared;
                let (keep, why) = if first.amount.least - apart(first) >= second.amount.most {
                    (!second.values, Why::SharedEnough(first.constraint))
                } else if second.amount.least - first.amount.most >= apart(second) {
                    (second.values, Why::SharedTooFew(first.constraint))
                } else {
                    continue;
                };
                let rest = second.cells.iter().filter(|&&cell| !by_cell[cell].contains(&number));
                self.cuts.extend(rest.map(|&cell| Cut { cell, keep, why, constraint: second.constraint }));
            }
        }
    }

    fn tallies(&mut self) -> Vec<Tally> {
        let mut tallies = Vec::new();
        let known = self.model.constraints.iter().enumerate().filter(|&(number, _)| self.is_known[number]);
        for (number, constraint) in known {
            let domains = || constraint.cells.iter().map(|&cell| self.domains[cell]);
            let mut add = |values: Values, Amount { least, most }: Amount| {
                let sure = domains().filter(|domain| domain.is_within(values)).count() as i32;
                let is_open = |&cell: &Index| self.domains[cell].meets(values) && self.domains[cell].meets(!values);
                let cells = Vec::from_iter(constraint.cells.iter().copied().filter(is_open));
                let amount = Amount { least: (least - sure).max(0), most: (most - sure).min(cells.len() as i32) };
                self.work += 2 * constraint.cells.len() as u64;
                tallies.extend((cells.len() > 1).then_some(Tally { constraint: number, values, cells, amount }));
            };
            match constraint.rule {
                Rule::Count(values, amount) => add(values, amount),
                Rule::Different(values) => {
                    let all = Values::from_iter(domains());
                    let least = (all.is_within(values) && all.len() == constraint.cells.len()).into();
                    (all & values).iter().for_each(|value| add(value, Amount { least, most: 1 }));
                }
                _ => {}
            }
        }
        tallies
    }
}
