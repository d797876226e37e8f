//! Constraints on the numbers that tiles stand for: sums and order.

use super::constraint::{Broken, Narrowed, Narrowing};
use super::{Amount, Values, Why};

/// With more partial sums than this at one cell, only the bounds of a sum are used.
const MOST_PARTIAL_SUMS: usize = 512;

/// The number of each value.
#[derive(Clone, Debug)]
pub(crate) struct Numbers(pub [i16; Values::COUNT]);

impl Numbers {
    fn of(&self, value: Values) -> i32 {
        self.0[value.number()].into()
    }

    fn bounds(&self, domain: Values) -> (i32, i32) {
        let numbers = domain.iter().map(|value| self.of(value));
        numbers.fold((i32::MAX, i32::MIN), |(least, most), number| (least.min(number), most.max(number)))
    }

    fn between(&self, domain: Values, least: i32, most: i32) -> Values {
        domain.iter().filter(|&value| (least..=most).contains(&self.of(value))).collect()
    }
}

impl Narrowing<'_> {
    pub fn order(&mut self) -> Narrowed {
        for ((lower, below), (upper, above)) in self.each().zip(self.each().skip(1)) {
            let (least, most) = (self.numbers.bounds(below).0, self.numbers.bounds(above).1);
            self.keep(lower, self.numbers.between(below, i32::MIN, most - 1), Why::Breaks);
            self.keep(upper, self.numbers.between(above, least + 1, i32::MAX), Why::Breaks);
        }
        Ok(())
    }

    /// Keeps what the least and the most that the other cells could add leave possible.
    pub fn sum(&mut self, amount: Amount) -> Narrowed {
        let bounds = self.each().map(|(_, domain)| self.numbers.bounds(domain));
        let (least, most) = bounds.fold((0, 0), |(least, most), own| (least + own.0, most + own.1));
        if least.max(amount.least) > most.min(amount.most) {
            return Err(Broken);
        }
        for (cell, domain) in self.each() {
            let own = self.numbers.bounds(domain);
            let (from, to) = (amount.least.saturating_sub(most - own.1), amount.most.saturating_sub(least - own.0));
            self.keep(cell, self.numbers.between(domain, from, to), Why::Breaks);
        }
        Ok(())
    }

    /// Keeps the values that are in some combination with the right sum.
    pub fn combine(&mut self, amount: Amount, is_distinct: bool) -> Narrowed {
        let numbers = self.numbers;
        let added = |(sum, used): (i32, Values), value: Values| {
            (!used.meets(value)).then(|| (sum + numbers.of(value), if is_distinct { used | value } else { used }))
        };
        let (mut before, mut sums) = (Vec::new(), vec![(0, Values::NONE)]);
        for (_, domain) in self.each() {
            let mut next =
                Vec::from_iter(sums.iter().flat_map(|&sum| domain.iter().filter_map(move |it| added(sum, it))));
            next.sort_unstable();
            next.dedup();
            if next.len() > MOST_PARTIAL_SUMS {
                return Ok(());
            }
            before.push(std::mem::replace(&mut sums, next));
        }
        sums.retain(|(sum, _)| (amount.least..=amount.most).contains(sum));
        if sums.is_empty() {
            return Err(Broken);
        }
        for ((cell, domain), mut earlier) in self.each().zip(before).rev() {
            let mut keep = Values::NONE;
            earlier.retain(|&sum| {
                let goes_on = |&value: &Values| added(sum, value).is_some_and(|next| sums.binary_search(&next).is_ok());
                let useful = Values::from_iter(domain.iter().filter(goes_on));
                keep |= useful;
                !useful.is_empty()
            });
            self.keep(cell, keep, Why::NoWay);
            sums = earlier;
        }
        Ok(())
    }
}
