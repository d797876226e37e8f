//! The kinds of constraint, and how the simplest of them narrow their cells.

use std::sync::Arc;

use super::{Grade, Numbers, Spot, Values};
use crate::grid::Index;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    /// What hints call it.
    pub name: Arc<str>,
    pub cells: Vec<Index>,
    pub rule: Rule,
    /// The clue that states it.
    pub clue: Option<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    /// None of these values is in two cells.
    Different(Values),
    /// The first half of the cells does not read as the second does.
    Unlike,
    Count(Values, Amount),
    /// `is_distinct` if another constraint keeps the numbers from repeating.
    Sum {
        amount: Amount,
        is_distinct: bool,
    },
    /// Each cell's number is less than the next one's.
    Order,
    /// The lengths of the unbroken runs of these values, in order.
    Runs(Values, Vec<usize>),
    /// The cells do not all hold these, each its own.
    Forbid(Vec<Values>),
    /// The cells hold one of these lists.
    OneOf(Arc<[Vec<Values>]>),
    /// The cells with these values hang together. For each cell, the places in the list of those that it touches.
    Connected(Values, Vec<Vec<usize>>),
}

/// Both ends are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Amount {
    pub least: i32,
    pub most: i32,
}

/// Why a cell cannot hold some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Why {
    /// This other cell has the value.
    Taken(Index),
    /// The value that is kept fits in no other cell.
    OnlyPlace,
    /// Other cells need the values for themselves.
    Reserved,
    /// The count is 0.
    NoneAllowed,
    Enough,
    AllNeeded,
    /// One run covers the cell wherever it lies.
    Overlap,
    OutOfReach,
    /// With this cell, it would complete a forbidden pattern.
    Forbidden(Index),
    /// The constraint would fail at once.
    Breaks,
    /// No way to meet the constraint has them.
    NoWay,
    /// The constraint of this number puts enough in the cells that they share.
    SharedEnough(usize),
    /// The constraint of this number allows so few in the cells that they share, that all the rest are needed.
    SharedTooFew(usize),
    /// Supposing them led to a constraint that failed.
    Refuted,
    /// A search found no solution with them.
    Searched,
    Assumed,
}

impl Why {
    /// Whether it tells what a cell must hold, and not what it cannot.
    pub(super) fn is_placing(self) -> bool {
        matches!(self, Self::OnlyPlace | Self::AllNeeded | Self::Overlap | Self::SharedTooFew(_))
    }

    pub fn grade(self) -> Grade {
        match self {
            Self::Reserved | Self::NoWay => Grade::Medium,
            Self::SharedEnough(_) | Self::SharedTooFew(_) => Grade::Hard,
            Self::Refuted => Grade::Expert,
            Self::Searched => Grade::Extreme,
            _ => Grade::Easy,
        }
    }
}

/// A cell can hold no more than these values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub cell: Index,
    pub keep: Values,
    pub why: Why,
    pub constraint: usize,
}

/// The constraint cannot be met.
pub(super) struct Broken;

pub(super) type Narrowed = Result<(), Broken>;

/// One constraint at work. It reads the domains as they stand, and lists what can be cut from them.
pub(super) struct Narrowing<'a> {
    pub constraint: usize,
    pub cells: &'a [Index],
    pub domains: &'a [Values],
    pub numbers: &'a Numbers,
    pub cuts: &'a mut Vec<Cut>,
}

impl Rule {
    /// Whether more can follow from it than is seen at a glance.
    pub(super) fn has_depth(&self) -> bool {
        matches!(self, Self::Different(_) | Self::Sum { .. } | Self::Runs(..) | Self::Connected(..))
    }
}

impl<'a> Narrowing<'a> {
    /// Once every cell is decided, a glance fails or cuts something just if the rule is not met.
    pub fn narrow(&mut self, rule: &Rule, is_deep: bool) -> Narrowed {
        match rule {
            &Rule::Different(values) if is_deep => self.match_values(values),
            &Rule::Different(values) => self.different(values),
            Rule::Unlike => self.unlike(),
            &Rule::Count(values, amount) => self.count(values, amount),
            &Rule::Sum { amount, is_distinct } if is_deep => self.combine(amount, is_distinct),
            &Rule::Sum { amount, .. } => self.sum(amount),
            Rule::Order => self.order(),
            Rule::Runs(values, lengths) => self.runs(*values, lengths, is_deep),
            Rule::Forbid(pattern) => self.forbid(pattern),
            Rule::OneOf(lists) => self.one_of(lists),
            Rule::Connected(values, links) => self.connected(*values, links, is_deep),
        }
    }

    /// Each cell with its domain.
    pub fn each(&self) -> impl DoubleEndedIterator<Item = (Index, Values)> + ExactSizeIterator + Clone + use<'a> {
        let domains = self.domains;
        self.cells.iter().map(move |&cell| (cell, domains[cell]))
    }

    pub fn keep(&mut self, cell: Index, keep: Values, why: Why) {
        if !self.domains[cell].is_within(keep) {
            self.cuts.push(Cut { cell, keep, why, constraint: self.constraint });
        }
    }

    fn count(&mut self, values: Values, Amount { least, most }: Amount) -> Narrowed {
        let (sure, possible) = self.each().fold((0, 0), |(sure, possible), (_, domain)| {
            (sure + i32::from(domain.is_within(values)), possible + i32::from(domain.meets(values)))
        });
        let (keep, why) = match () {
            () if sure.max(least) > possible.min(most) => return Err(Broken),
            () if sure == possible => return Ok(()),
            () if sure == most => (!values, if most == 0 { Why::NoneAllowed } else { Why::Enough }),
            () if possible == least => (values, if possible - sure == 1 { Why::OnlyPlace } else { Why::AllNeeded }),
            () => return Ok(()),
        };
        self.each().filter(|(_, domain)| domain.meets(keep)).for_each(|(cell, _)| self.keep(cell, keep, why));
        Ok(())
    }

    fn forbid(&mut self, pattern: &[Values]) -> Narrowed {
        let mut open = self.each().zip(pattern).filter(|&((_, domain), &values)| !domain.is_within(values));
        if let (((cell, _), &values), None) = (open.next().ok_or(Broken)?, open.next()) {
            let other = self.cells.iter().find(|&&other| other != cell);
            self.keep(cell, !values, other.map_or(Why::Breaks, |&other| Why::Forbidden(other)));
        }
        Ok(())
    }

    fn unlike(&mut self) -> Narrowed {
        let pairs = self.each().zip(self.each().skip(self.cells.len() / 2));
        let mut open = pairs.filter(|&((_, a), (_, b))| a != b || !a.is_single());
        if let ((first, second), None) = (open.next().ok_or(Broken)?, open.next()) {
            for ((_, decided), (other, _)) in [(first, second), (second, first)] {
                if decided.is_single() {
                    self.keep(other, !decided, Why::Breaks);
                }
            }
        }
        Ok(())
    }

    fn one_of(&mut self, lists: &[Vec<Values>]) -> Narrowed {
        let fits = |list: &&Vec<Values>| self.each().zip(*list).all(|((_, domain), &values)| domain.meets(values));
        let mut fitting = lists.iter().filter(fits);
        let mut possible = fitting.next().ok_or(Broken)?.clone();
        fitting.for_each(|list| possible.iter_mut().zip(list).for_each(|(all, &values)| *all |= values));
        self.each().zip(possible).for_each(|((cell, _), keep)| self.keep(cell, keep, Why::NoWay));
        Ok(())
    }
}
