//! Runs along a line, with a bit for each cell, so that every place of a run is tried at once.

use super::constraint::{Broken, Narrowed, Narrowing};
use super::{Values, Why};
use crate::grid::ones;

/// The most cells in a line. One more bit is for an empty cell after the end, and one for the place after that.
pub(crate) const MAX_LINE: usize = Bits::BITS as usize - 2;

type Bits = u128;

impl Narrowing<'_> {
    /// A glance sees the cells that one run must cover, and those that none can reach. Depth sees all.
    pub fn runs(&mut self, values: Values, lengths: &[usize], is_deep: bool) -> Narrowed {
        let end = self.cells.len();
        if lengths.iter().map(|length| length + 1).sum::<usize>() > end + 1 {
            return Err(Broken);
        }
        let (fillable, clearable): (Bits, Bits) = self.each().rfold((0, 1), |(fillable, clearable), (_, domain)| {
            (fillable << 1 | Bits::from(domain.meets(values)), clearable << 1 | Bits::from(domain.meets(!values)))
        });

        // For each run, the places that the runs before it leave free, and those where it and a space would fit.
        let (mut places, mut free) = (Vec::with_capacity(lengths.len()), onward(1, clearable));
        for &length in lengths {
            let fits = !spread_back(!fillable, length) & clearable >> length;
            places.push((free, fits));
            free = onward((free & fits) << (length + 1), clearable);
        }
        // The places from which the remaining runs can finish the line.
        let mut finishing = backward(1 << (end + 1), clearable);
        if free & finishing == 0 {
            return Err(Broken);
        }
        let (mut can_fill, mut can_clear, mut covered, mut reached) = (0, free & finishing, 0, 0);
        for (&length, (free, fits)) in lengths.iter().zip(places).rev() {
            let starts = free & fits & finishing >> (length + 1);
            let (first, last) = (starts.trailing_zeros() as usize, starts.checked_ilog2().unwrap_or(0) as usize);
            finishing = backward(starts, clearable);
            can_fill |= spread_back(starts << (length - 1), length);
            can_clear |= starts << length | free & clearable & finishing >> 1;
            covered |= span(last, first + length);
            reached |= span(first, last + length);
        }

        let open = fillable & clearable;
        let found = match is_deep {
            true => [(!can_clear, values, Why::NoWay), (!can_fill, !values, Why::NoWay)],
            false => [(covered, values, Why::Overlap), (!reached, !values, Why::OutOfReach)],
        };
        for (bits, keep, why) in found {
            let words = [(bits & open) as u64, ((bits & open) >> u64::BITS) as u64];
            ones(words).for_each(|place| self.keep(self.cells[place], keep, why));
        }
        Ok(())
    }
}

/// The places from `start` to just before `end`.
fn span(start: usize, end: usize) -> Bits {
    Bits::MAX << start & !(Bits::MAX << end)
}

/// These places, and those that are reached from them over `passable` cells. An addition's carry does the walking.
fn onward(places: Bits, passable: Bits) -> Bits {
    places | ((places & passable) + passable) ^ passable
}

/// These places, and those from which they are reached over `passable` cells.
fn backward(places: Bits, passable: Bits) -> Bits {
    onward(places.reverse_bits(), passable.reverse_bits() >> 1).reverse_bits()
}

/// Each bit, and so many less one before it.
fn spread_back(mut bits: Bits, length: usize) -> Bits {
    let mut done = 1;
    while done < length {
        let by = done.min(length - done);
        (bits, done) = (bits | bits >> by, done + by);
    }
    bits
}
