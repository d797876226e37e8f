//! Sets of cells, one bit each.

use std::hint::select_unpredictable;

use wide::u8x16;

/// Cells in one word of a mask.
pub(crate) const WORD: usize = 64;

/// Set operations on as many words as a board needs.
pub(crate) trait Mask: Copy + PartialEq {
    const EMPTY: Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn has(&self, bit: usize) -> bool;
    fn with(self, bit: usize) -> Self;
    fn count(&self) -> usize;

    /// Bit `i` of the result is bit `i + delta`. Where that is out of range it is unspecified,
    /// which lets small masks use a rotation in place of a branch.
    fn ahead(self, delta: isize) -> Self;

    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }
}

impl<const N: usize> Mask for [u64; N] {
    const EMPTY: Self = [0; N];

    #[inline]
    fn and(self, other: Self) -> Self {
        std::array::from_fn(|i| self[i] & other[i])
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        std::array::from_fn(|i| self[i] | other[i])
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        std::array::from_fn(|i| self[i] & !other[i])
    }

    #[inline]
    fn has(&self, bit: usize) -> bool {
        self.get(bit / WORD).is_some_and(|word| word >> (bit % WORD) & 1 == 1)
    }

    #[inline]
    fn with(mut self, bit: usize) -> Self {
        self[bit / WORD] |= 1 << (bit % WORD);
        self
    }

    #[inline]
    fn count(&self) -> usize {
        self.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn ahead(self, delta: isize) -> Self {
        let (words, bits) = (delta >> WORD.ilog2(), delta as u32 % WORD as u32);
        if N == 1 {
            return self.map(|word| word.rotate_right(bits));
        }
        let word = |i: usize| {
            let source = i.wrapping_add_signed(words);
            if N == 2 { self[source % N] } else { self.get(source).copied().unwrap_or(0) }
        };
        // In two shifts, because one by the whole width of a word is undefined.
        std::array::from_fn(|i| word(i) >> bits | word(i + 1) << 1 << (WORD as u32 - 1 - bits))
    }
}

/// The numbers of the bits that are set, ascending.
#[inline]
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    let mut words = words.into_iter();
    let (mut word, mut end) = (0_u64, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            end += WORD;
        }
        let bit = end - WORD + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}

/// The number of the `n`th bit that is set, counting from 0.
#[inline]
pub(crate) fn nth_one(words: &[u64], mut n: usize) -> Option<usize> {
    let (mut found, mut start) = (0, 0);
    // Selections in place of branches: which word it is in cannot be predicted.
    for (number, &word) in words.iter().enumerate() {
        let count = word.count_ones() as usize;
        let is_open = found == 0;
        (found, start) = select_unpredictable(is_open & (n < count), (word, number * WORD), (found, start));
        n -= select_unpredictable(found == 0, count, 0);
    }
    (found != 0).then(|| start + (0..n).fold(found, |word, _| word & (word - 1)).trailing_zeros() as usize)
}

/// A bit for each place in which two runs of bytes agree.
#[inline]
pub(crate) fn equal_bytes(a: &[u8; WORD], b: &[u8; WORD]) -> u64 {
    let lanes = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0).enumerate();
    lanes.fold(0, |word, (i, (&a, &b))| {
        word | u64::from(u8x16::from_array(a).simd_eq(u8x16::from_array(b)).to_bitmask()) << (16 * i)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shifts_agree_with_arithmetic<const N: usize>() {
        let len = (N * WORD) as isize;
        for bit in [0, 1, 63, len / 2, len - 1] {
            for delta in (bit - len + 1)..=bit {
                let moved = <[u64; N]>::EMPTY.with(bit as usize).ahead(delta);
                assert_eq!(ones(moved).collect::<Vec<_>>(), [(bit - delta) as usize]);
            }
        }
    }

    #[test]
    fn shifts_cross_words() {
        shifts_agree_with_arithmetic::<1>();
        shifts_agree_with_arithmetic::<2>();
        shifts_agree_with_arithmetic::<4>();
    }
}
