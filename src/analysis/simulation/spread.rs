//! The distribution of a whole number, in bounded memory.

use std::collections::BTreeMap;

/// Values are told apart by this many leading digits.
const DIGITS: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spread {
    counts: BTreeMap<i64, u64>,
    count: u64,
    sum: i128,
    /// The least and the greatest value, exactly.
    range: Option<(i64, i64)>,
}

impl Spread {
    pub fn add(&mut self, value: i64) {
        *self.counts.entry(round_down(value, DIGITS)).or_default() += 1;
        self.count += 1;
        self.sum += i128::from(value);
        self.take_in((value, value));
    }

    pub fn merge(&mut self, other: &Self) {
        other.counts.iter().for_each(|(&value, count)| *self.counts.entry(value).or_default() += count);
        self.count += other.count;
        self.sum += other.sum;
        other.range.into_iter().for_each(|range| self.take_in(range));
    }

    fn take_in(&mut self, (low, high): (i64, i64)) {
        self.range = Some(self.range.map_or((low, high), |(least, most)| (least.min(low), most.max(high))));
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn range(&self) -> Option<(i64, i64)> {
        self.range
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The values, ascending and to their leading digits, each with how often it came up.
    pub fn values(&self) -> impl Iterator<Item = (i64, u64)> {
        let least = self.range.map_or(0, |(least, _)| least);
        self.counts.iter().map(move |(&value, &count)| (value.max(least), count))
    }

    /// The value that this share of all values do not exceed; 0 if there are none.
    pub fn quantile(&self, share: f64) -> i64 {
        let (rank, mut seen) = ((share * self.count as f64).ceil() as u64, 0);
        let reaches_rank = |&(_, count): &(i64, u64)| {
            seen += count;
            seen >= rank
        };
        self.values().find(reaches_rank).map_or(0, |(value, _)| value)
    }
}

/// The greatest number up to `value` with only so many leading digits that are not 0.
pub(crate) fn round_down(value: i64, digits: u32) -> i64 {
    let length = value.unsigned_abs().checked_ilog10().map_or(0, |log| log + 1);
    value.saturating_sub(value.rem_euclid(10_i64.pow(length.saturating_sub(digits))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_values_take_little_room_and_keep_their_quantiles() {
        let mut spread = Spread::default();
        (1..=1_000_000).for_each(|value| spread.add(value));
        assert!(spread.counts.len() < 30_000);
        assert_eq!([0.1, 0.5, 1.0].map(|share| spread.quantile(share)), [100_000, 500_000, 1_000_000]);
        assert_eq!((spread.mean(), spread.range()), (500_000.5, Some((1, 1_000_000))));
    }

    #[test]
    fn rounding_never_goes_up() {
        assert_eq!([0, 7, 1999, -1999, i64::MIN].map(|value| round_down(value, 2)), [0, 7, 1900, -2000, i64::MIN]);
    }
}
