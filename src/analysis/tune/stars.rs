//! The scores for a level's stars.

use crate::analysis::simulation::{Spread, round_down};
use crate::engine::{Goal, Puzzle, SCORE};

/// The shares of the wins that fall short of the second star and of the third.
const SHORT_OF_STAR: [f64; 2] = [0.45, 0.85];

/// Three rising scores, as round as they can be: one that every win has, and two that some have.
pub(super) fn stars(wins: &Spread, puzzle: &Puzzle) -> Option<[i64; 3]> {
    let (lowest, highest) = wins.range().filter(|(lowest, highest)| lowest < highest)?;
    let asked = puzzle.goals.iter().filter_map(|goal| match *goal {
        Goal::Reach { counter: SCORE, target } => Some(target),
        _ => None,
    });
    // Without a score to reach, a player may win with less than any bot did.
    let first =
        asked.max().map_or_else(|| lowest.saturating_sub(lowest.saturating_abs() / 4), |asked| asked.min(lowest));
    let [second, third] = SHORT_OF_STAR.map(|share| wins.quantile(share));
    let rises = |stars: &[i64; 3]| stars.is_sorted_by(|a, b| a < b);
    let choices = [[first, second, third], [first, second, highest], [first, first.midpoint(highest), highest]];
    choices.into_iter().find_map(|stars| (2..=4).map(|digits| stars.map(|star| round_down(star, digits))).find(rises))
}
