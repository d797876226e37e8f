//! Cells that must all differ.

use super::constraint::{Broken, Narrowed, Narrowing};
use super::{Values, Why};

/// For each value, the place of the cell that a matching gives it to.
type Owners = [Option<usize>; Values::COUNT];

impl Narrowing<'_> {
    /// Rules out what is taken. Once that is done, places the values that fit only one cell.
    pub fn different(&mut self, values: Values) -> Narrowed {
        let (mut taken, mut once, mut twice, mut bound) = (Values::NONE, Values::NONE, Values::NONE, 0);
        let mut takers = [0; Values::COUNT];
        for (cell, domain) in self.each().filter(|(_, domain)| domain.is_within(values)) {
            if domain.is_single() {
                if taken.meets(domain) {
                    return Err(Broken);
                }
                taken |= domain;
                takers[domain.number()] = cell;
            }
            (twice, once, bound) = (twice | once & domain, once | domain, bound + 1);
        }
        if bound > once.len() {
            return Err(Broken);
        }
        let before = self.cuts.len();
        for (cell, domain) in self.each().filter(|(_, domain)| !domain.is_single()) {
            (domain & taken).iter().for_each(|value| self.keep(cell, !value, Why::Taken(takers[value.number()])));
        }
        if self.cuts.len() == before && bound == once.len() {
            for (cell, domain) in self.each().filter(|(_, domain)| domain.is_within(values)) {
                (domain & !twice).iter().for_each(|value| self.keep(cell, value, Why::OnlyPlace));
            }
        }
        Ok(())
    }

    /// Keeps the values that some matching of all cells to values gives to a cell, which finds every set of n cells
    /// that have n values between them.
    pub fn match_values(&mut self, values: Values) -> Narrowed {
        let open = Vec::from_iter(self.each().filter(|(_, domain)| domain.is_within(values) && !domain.is_single()));
        let domains = Vec::from_iter(open.iter().map(|&(_, domain)| domain));
        let mut owners: Owners = [None; Values::COUNT];
        if !(0..open.len()).all(|place| give_value(place, &domains, &mut owners, &mut Values::default())) {
            return Err(Broken);
        }
        // A value leads to those that its cell could take in its place.
        let all = Values::from_iter(domains.iter().copied());
        let mut leads = owners.map(|owner| owner.map_or(Values::NONE, |place| domains[place]));
        for middle in all.iter() {
            let onward = leads[middle.number()];
            for value in all.iter() {
                if leads[value.number()].meets(middle) {
                    leads[value.number()] |= onward;
                }
            }
        }
        let free = Values::from_iter(all.iter().filter(|value| owners[value.number()].is_none()));
        for own in all.iter() {
            if let Some((cell, domain)) = owners[own.number()].map(|place| open[place]) {
                let can_be_had = |value: &Values| (*value | leads[value.number()]).meets(own | free);
                self.keep(cell, domain.iter().filter(can_be_had).collect(), Why::Reserved);
            }
        }
        Ok(())
    }
}

/// Finds a value for a cell, moving others on if it must.
fn give_value(place: usize, domains: &[Values], owners: &mut Owners, tried: &mut Values) -> bool {
    let free = domains[place].iter().find(|value| owners[value.number()].is_none());
    let found = free.or_else(|| {
        let untried = domains[place] & !*tried;
        *tried |= untried;
        untried.iter().find(|value| owners[value.number()].is_some_and(|it| give_value(it, domains, owners, tried)))
    });
    found.inspect(|value| owners[value.number()] = Some(place)).is_some()
}
