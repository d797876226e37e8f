//! Random numbers that replays can rely on.
//!
//! Only raw words come from the generator. Ranges, shuffles and weighted choices are made here, so
//! that no update of a library can change a recorded game.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::grid::Tile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stream(Pcg64Mcg);

impl Default for Stream {
    fn default() -> Self {
        Self(Pcg64Mcg::new(0))
    }
}

impl Stream {
    /// One of the independent streams of a seed.
    pub fn new(seed: u64, purpose: u64) -> Self {
        let high = scramble(scramble(seed) ^ purpose);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(scramble(high))))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`.
    #[inline]
    pub fn number_below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }

    /// An index into so many items.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.number_below(count as u64) as usize
    }

    #[inline]
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Certain outcomes draw nothing.
    #[inline]
    pub fn roll(&mut self, chance: Chance) -> bool {
        chance.is_certain() || chance.is_possible() && self.word() >> 32 < chance.0
    }
}

/// The finaliser of SplitMix64: near seeds must not give near states.
pub(crate) fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// A probability, out of 2^32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Chance(u64);

impl Chance {
    pub const CERTAIN: Self = Self(1 << 32);

    pub fn new(probability: f64) -> Self {
        Self((probability.clamp(0.0, 1.0) * Self::CERTAIN.0 as f64).ceil() as u64)
    }

    pub fn is_possible(self) -> bool {
        self.0 > 0
    }

    pub fn is_certain(self) -> bool {
        self == Self::CERTAIN
    }
}

/// Tiles to draw from, each with its share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Weights {
    /// Each tile with the sum of the shares up to and including its own.
    sums: Vec<(Tile, u64)>,
    /// The tile for each roll, if there are few enough rolls: a search would mispredict.
    by_roll: Vec<Tile>,
}

impl Weights {
    const MOST_ROLLS: u64 = 1024;
    /// Weights count to three decimal places.
    const PRECISION: f64 = 1000.0;

    pub fn new(weights: impl IntoIterator<Item = (Tile, f64)>) -> Self {
        let share = |weight: f64| ((weight * Self::PRECISION).round() as u64).max(1);
        let mut sums: Vec<_> = weights
            .into_iter()
            .filter(|&(_, weight)| weight > 0.0)
            .map(|(tile, weight)| (tile, share(weight)))
            .collect();
        let divisor = sums.iter().fold(0, |divisor, &(_, share)| gcd(divisor, share));
        let mut total = 0;
        for (_, share) in &mut sums {
            total += *share / divisor;
            *share = total;
        }
        let mut weights = Self { sums, by_roll: Vec::new() };
        if total <= Self::MOST_ROLLS {
            weights.by_roll =
                weights.shares().flat_map(|(tile, share)| std::iter::repeat_n(tile, share as usize)).collect();
        }
        weights
    }

    pub fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.sums.iter().map(|&(tile, _)| tile)
    }

    fn shares(&self) -> impl Iterator<Item = (Tile, u64)> + Clone {
        self.sums.iter().scan(0, |before, &(tile, sum)| Some((tile, sum - std::mem::replace(before, sum))))
    }

    #[inline]
    pub fn draw(&self, stream: &mut Stream) -> Option<Tile> {
        if self.by_roll.is_empty() { self.search(stream) } else { stream.pick(&self.by_roll) }
    }

    #[cold]
    fn search(&self, stream: &mut Stream) -> Option<Tile> {
        let roll = stream.number_below(self.sums.last()?.1);
        Some(self.sums[self.sums.partition_point(|&(_, sum)| sum <= roll)].0)
    }

    /// Draws from the tiles that are `allowed`, by their shares.
    #[inline]
    pub fn draw_among(&self, stream: &mut Stream, allowed: impl Fn(Tile) -> bool) -> Option<Tile> {
        // Most tiles are allowed, so a few draws are quicker than asking about each.
        for _ in 0..3 {
            if let Some(tile) = Some(self.draw(stream)?).filter(|&tile| allowed(tile)) {
                return Some(tile);
            }
        }
        let mut left = self.shares().filter(|&(tile, _)| allowed(tile));
        let mut roll = stream.number_below(left.clone().map(|(_, share)| share).sum());
        left.find(|&(_, share)| roll.checked_sub(share).map(|rest| roll = rest).is_none()).map(|(tile, _)| tile)
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares_of(mut draw: impl FnMut() -> Tile) -> [u32; 3] {
        let mut counts = [0_u32; 3];
        (0..60_000).for_each(|_| counts[draw().number()] += 1);
        counts.map(|count| (count + 500) / 1000)
    }

    #[test]
    fn draws_follow_the_weights() {
        let mut stream = Stream::new(1, 0);
        for weights in [[1.0, 2.0, 3.0], [1000.001, 2000.0, 3000.0]] {
            let weights = Weights::new((0..).map(Tile::new).zip(weights));
            assert_eq!(shares_of(|| weights.draw(&mut stream).unwrap()), [10, 20, 30]);
            assert_eq!(shares_of(|| weights.draw_among(&mut stream, |tile| tile.number() != 1).unwrap()), [15, 0, 45]);
            assert_eq!(weights.draw_among(&mut stream, |_| false), None);
        }
    }

    #[test]
    fn weights_whose_sum_passes_32_bits_keep_their_shares() {
        let weights = Weights::new((0..6).map(|number| (Tile::new(number / 2), 1e6 - number as f64 / 1000.0)));
        let mut stream = Stream::new(1, 0);
        assert!(weights.sums[5].1 > u32::MAX.into());
        assert_eq!(shares_of(|| weights.draw(&mut stream).unwrap()), [20, 20, 20]);
    }

    #[test]
    fn recorded_games_keep_their_numbers() {
        let mut stream = Stream::new(7, 1);
        let mut items = [0, 1, 2, 3, 4, 5];
        stream.shuffle(&mut items);
        assert_eq!((items, stream.below(1000), stream.word()), ([1, 3, 2, 0, 4, 5], 984, 16_898_483_259_095_433_381));
    }
}
