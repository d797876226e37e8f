//! Propagation: constraints narrow their cells until none can, and each step can be explained or taken back.

use std::collections::{BTreeMap, VecDeque};

use super::constraint::Cut;
use super::{Grade, Model, Rule, Values, Why};
use crate::grid::Index;

/// The work of waking a constraint, beside that for each of its cells. A unit is about 2 ns.
const PER_NARROWING: u64 = 15;

/// The constraint of this number cannot be met.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict(pub usize);

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub cut: Cut,
    pub before: Values,
    /// How many steps had been taken when it was seen.
    pub premises: usize,
}

/// The constraints whose cells have changed since they last looked.
#[derive(Clone)]
struct Queue {
    waiting: VecDeque<usize>,
    /// By constraint: it waits already, or is not to be woken.
    is_barred: Vec<bool>,
}

impl Queue {
    fn push(&mut self, number: usize) {
        if !std::mem::replace(&mut self.is_barred[number], true) {
            self.waiting.push_back(number);
        }
    }

    fn pop(&mut self) -> Option<usize> {
        self.waiting.pop_front().inspect(|&number| self.is_barred[number] = false)
    }
}

#[derive(Clone)]
pub(crate) struct Solver<'m> {
    pub model: &'m Model,
    pub(super) domains: Vec<Values>,
    pub(super) trail: Vec<Step>,
    /// By constraint, whether it may be used.
    pub(super) is_known: Vec<bool>,
    /// For a glance, and for depth.
    queues: [Queue; 2],
    pub(super) cuts: Vec<Cut>,
    pub(super) work: u64,
    /// By step, the cells that a refuted supposition had decided.
    pub(super) chains: BTreeMap<usize, Vec<Index>>,
}

impl<'m> Solver<'m> {
    pub fn new(model: &'m Model, domains: Vec<Values>) -> Self {
        let mut solver = Self::knowing_nothing(model, domains);
        (0..model.constraints.len()).for_each(|number| solver.learn(number));
        solver
    }

    /// It uses only the constraints that it is then given to [`Self::learn`].
    pub fn knowing_nothing(model: &'m Model, domains: Vec<Values>) -> Self {
        let count = model.constraints.len();
        let queues = [(); 2].map(|()| Queue { waiting: VecDeque::new(), is_barred: vec![true; count] });
        let (trail, cuts, chains) = Default::default();
        Self { model, domains, trail, is_known: vec![false; count], queues, cuts, work: 0, chains }
    }

    pub fn learn(&mut self, number: usize) {
        if !std::mem::replace(&mut self.is_known[number], true) {
            for queue in &mut self.queues[..1 + usize::from(self.model.constraints[number].rule.has_depth())] {
                queue.is_barred[number] = false;
                queue.push(number);
            }
        }
    }

    pub fn domains(&self) -> &[Values] {
        &self.domains
    }

    /// The cells that are not yet decided.
    pub fn open_cells(&self) -> impl Iterator<Item = Index> {
        (0..self.domains.len()).filter(|&cell| !self.domains[cell].is_single())
    }

    pub fn is_solved(&self) -> bool {
        self.open_cells().next().is_none()
    }

    /// The work since the last call, in a search's nodes.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) / 5
    }

    /// How many steps have been taken.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The cells that have been narrowed since a mark, with repeats.
    pub fn changed_since(&self, mark: usize) -> impl Iterator<Item = Index> {
        self.trail[mark..].iter().map(|step| step.cut.cell)
    }

    /// Goes back to a mark at which nothing was left to propagate.
    pub fn undo(&mut self, mark: usize) {
        self.trail.drain(mark..).rev().for_each(|step| self.domains[step.cut.cell] = step.before);
        self.queues.iter_mut().for_each(|queue| while queue.pop().is_some() {});
    }

    /// Narrows a cell to some of its values.
    pub fn assume(&mut self, cell: Index, keep: Values) {
        self.conclude(cell, keep, Why::Assumed, 0);
    }

    /// As [`Self::assume`], for a reason that has to do with one constraint.
    pub fn conclude(&mut self, cell: Index, keep: Values, why: Why, constraint: usize) {
        debug_assert!(self.domains[cell].meets(keep));
        self.take(Cut { cell, keep, why, constraint }, self.mark()).ok();
    }

    fn take(&mut self, cut: Cut, premises: usize) -> Result<(), Conflict> {
        let before = self.domains[cut.cell];
        if !before.meets(cut.keep) {
            return Err(Conflict(cut.constraint));
        }
        if !before.is_within(cut.keep) {
            self.domains[cut.cell] &= cut.keep;
            self.trail.push(Step { cut, before, premises });
            let watchers = self.model.watchers(cut.cell);
            self.work += 2 * watchers.len() as u64;
            watchers.iter().for_each(|&number| self.queues.iter_mut().for_each(|queue| queue.push(number)));
        }
        Ok(())
    }

    /// Makes the cuts that have been listed, and tells whether there were any.
    fn take_cuts(&mut self) -> Result<bool, Conflict> {
        let (mut cuts, premises) = (std::mem::take(&mut self.cuts), self.mark());
        let taken = cuts.drain(..).try_for_each(|cut| self.take(cut, premises));
        self.cuts = cuts;
        taken.map(|()| self.mark() > premises)
    }

    fn narrow(&mut self, number: usize, is_deep: bool) -> Result<(), Conflict> {
        let constraint = &self.model.constraints[number];
        let per_cell = match &constraint.rule {
            Rule::OneOf(lists) => lists.len(),
            Rule::Sum { .. } if is_deep => 200,
            Rule::Different(_) if is_deep => constraint.cells.len(),
            Rule::Sum { .. } | Rule::Order | Rule::Connected(..) => 8,
            _ => 2,
        };
        self.work += PER_NARROWING + (per_cell * constraint.cells.len()) as u64;
        self.model.narrow(number, &self.domains, is_deep, &mut self.cuts).map_err(|_| {
            self.cuts.clear();
            Conflict(number)
        })
    }

    /// Takes every step up to this grade, which is at most [`Grade::Hard`].
    pub fn propagate(&mut self, grade: Grade) -> Result<(), Conflict> {
        loop {
            if let Some(number) = self.queues[0].pop() {
                self.narrow(number, false)?;
            } else if let Some(number) = (grade >= Grade::Medium).then(|| self.queues[1].pop()).flatten() {
                self.narrow(number, true)?;
            } else {
                if grade >= Grade::Hard {
                    self.compare_counts();
                }
                if self.cuts.is_empty() {
                    return Ok(());
                }
            }
            self.take_cuts()?;
        }
    }

    /// Takes the steps of the lowest grade that has any, as they are all seen on the board as it stands, so that none
    /// rests on another. Tells whether there were any.
    pub fn round(&mut self) -> Result<bool, Conflict> {
        for (queue, is_deep) in [(0, false), (1, true)] {
            while let Some(number) = self.queues[queue].pop() {
                self.narrow(number, is_deep)?;
            }
            if !self.cuts.is_empty() {
                break;
            }
        }
        if self.cuts.is_empty() {
            self.compare_counts();
        }
        // The cuts that decide a cell alone come first, and are then its whole reason.
        self.cuts.sort_by_key(|cut| !(self.domains[cut.cell] & cut.keep).is_single());
        self.take_cuts()
    }

    /// What a supposition leads to: how many steps follow, and the constraint that then fails, if one does. `look` sees
    /// the end. Nothing may be left to propagate, and nothing is changed.
    pub fn suppose(&mut self, cell: Index, value: Values, look: impl FnOnce(&Self)) -> (usize, Option<Conflict>) {
        let mark = self.mark();
        self.assume(cell, value);
        let conflict = self.propagate(Grade::Medium).err();
        let steps = self.mark() - mark;
        look(self);
        self.undo(mark);
        (steps, conflict)
    }
}
