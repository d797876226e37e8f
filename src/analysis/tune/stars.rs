//! The scores for a level's stars.

use crate::analysis::simulation::{Totals, round_down};
use crate::engine::{Goal, Puzzle, SCORE};

/// The shares of the wins that fall short of the second star and of the third, each with the win rate from which it
/// holds. An easy level is an early one, where stars should come easily.
const HARD: (f64, [f64; 2]) = (0.6, [0.45, 0.85]);
const EASY: (f64, [f64; 2]) = (0.95, [0.1, 0.5]);

/// Three rising scores, as round as they can be: one that every win has, and two that some have.
pub(in crate::analysis) fn stars(totals: &Totals, puzzle: &Puzzle) -> Option<[i64; 3]> {
    let wins = &totals.winning_scores;
    let (lowest, highest) = wins.range().filter(|(lowest, highest)| lowest < highest)?;
    let asked = puzzle.goals.iter().filter_map(|goal| match *goal {
        Goal::Reach { counter: SCORE, target } => Some(target),
        _ => None,
    });
    // Without a score to reach, a player may win with less than any bot did.
    let first =
        asked.max().map_or_else(|| lowest.saturating_sub(lowest.saturating_abs() / 4), |asked| asked.min(lowest));
    // A level that cannot be lost is no easier for that.
    let ease =
        if puzzle.can_be_won() { ((totals.win_rate() - HARD.0) / (EASY.0 - HARD.0)).clamp(0.0, 1.0) } else { 0.0 };
    let [second, third] = [0, 1].map(|star| wins.quantile(HARD.1[star] + ease * (EASY.1[star] - HARD.1[star])));
    let rises = |stars: &[i64; 3]| stars.is_sorted_by(|a, b| a < b);
    let choices = [[first, second, third], [first, second, highest], [first, first.midpoint(highest), highest]];
    choices.into_iter().find_map(|stars| (2..=4).map(|digits| stars.map(|star| round_down(star, digits))).find(rises))
}
