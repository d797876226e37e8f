//! The board compared with itself.

use crate::grid::{Board, Index, WORD, equal_bytes};

/// For each link, the mask of the cells that have the colour of the cell so far ahead.
///
/// The masks lie end to end, with a spare one at each end, so that a shifted mask is read in place.
/// What it takes in from its neighbours stands for cells off the board, which no test looks at.
#[derive(Clone, Copy)]
pub(super) struct Same<'a, const N: usize>(&'a [u64]);

/// One link's mask, shifted by a fixed distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    word: u32,
    bits: u32,
}

impl Term {
    pub fn new<const N: usize>(link: usize, shift: isize) -> Self {
        // A mask of one word is rotated, and needs no neighbour.
        let words = if N == 1 { 0 } else { shift >> WORD.ilog2() };
        Self { word: ((link + 1) * N).wrapping_add_signed(words) as u32, bits: shift as u32 % WORD as u32 }
    }
}

impl<'a, const N: usize> Same<'a, N> {
    /// Compares all tiles but the `ignored` at each distance of `links`.
    #[inline(always)]
    pub fn compare(board: &Board, ignored: &[Index], links: &[isize], buffer: &'a mut Vec<u64>) -> Self {
        // The second half is padding, so that looking ahead never runs off the end.
        let mut colours = [[[0; WORD]; N]; 2];
        for (colours, pieces) in colours[0].iter_mut().zip(board.words()) {
            *colours = std::array::from_fn(|i| pieces[i].colour());
        }
        let colours = colours.as_flattened_mut().as_flattened_mut();
        ignored.iter().for_each(|&at| colours[at] = 0);

        if buffer.len() < (links.len() + 2) * N {
            buffer.resize((links.len() + 2) * N, 0);
        }
        let masks = &mut buffer.as_chunks_mut::<N>().0[1..];
        for (word, own) in colours.as_chunks::<WORD>().0[..N].iter().enumerate() {
            let coloured = !equal_bytes(own, &[0; WORD]);
            for (mask, &link) in masks.iter_mut().zip(links) {
                let ahead = colours[word * WORD + (link as usize).min(N * WORD)..].first_chunk();
                mask[word] = ahead.map_or(0, |ahead| coloured & equal_bytes(own, ahead));
            }
        }
        Self(buffer)
    }

    #[inline(always)]
    pub fn link(self, link: usize) -> [u64; N] {
        self.0.as_chunks().0[link + 1]
    }

    #[inline(always)]
    pub fn term(self, Term { word, bits }: Term) -> [u64; N] {
        let word = word as usize;
        if N == 1 {
            return [self.0[word].rotate_right(bits); N];
        }
        let window = &self.0[word..word + N + 1];
        std::array::from_fn(|i| window[i] >> bits | window[i + 1] << 1 << (WORD as u32 - 1 - bits))
    }
}
