//! The win rates that a pack's levels should have, from its first to its last.

use std::str::FromStr;

/// How much likelier a breather is won than its place on the curve has it.
const BREATHER: f64 = 0.2;
/// A breather is made no easier than this, which any number of spare moves would reach.
const EASIEST_BREATHER: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Curve {
    pub first: f64,
    pub last: f64,
    /// Every so many levels, one is easier. The last never is.
    pub breathers: Option<usize>,
}

impl Curve {
    pub const USUAL: Self = Self { first: 0.6, last: 0.6, breathers: None };

    /// For the level of this number, from 0, among so many.
    pub fn at(&self, number: usize, count: usize) -> f64 {
        let rate = between(self.first, self.last, number, count);
        let is_breather = self.breathers.is_some_and(|every| (number + 1).is_multiple_of(every) && number + 1 < count);
        if is_breather { (rate + BREATHER).min(EASIEST_BREATHER).max(rate) } else { rate }
    }
}

/// The value of this number, from 0, among so many that run evenly from `first` to `last`.
pub(super) fn between(first: f64, last: f64, number: usize, count: usize) -> f64 {
    first + (last - first) * number as f64 / (count.max(2) - 1) as f64
}

impl FromStr for Curve {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = |text: &str| {
            let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
            let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
            share.filter(|&share| share > 0.0 && share <= 1.0)
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let curve = share(first).zip(share(last)).map(|(first, last)| Self { first, last, breathers: None });
        curve.ok_or("it must be above 0 and at most 1, as in 0.6 or 60%, or a curve, as in 0.9..0.4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_runs_evenly_and_has_no_breather_at_its_end() {
        let curve = Curve { breathers: Some(3), .."90%..0.4".parse().unwrap() };
        let percents = |count| Vec::from_iter((0..count).map(|number| (100.0 * curve.at(number, count)).round()));
        assert_eq!(percents(6), [90.0, 80.0, 90.0, 60.0, 50.0, 40.0]);
        assert_eq!(percents(1), [90.0]);
    }
}
