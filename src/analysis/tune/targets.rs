//! The numbers in a level's own goals, which tuning can raise and lower together.

use crate::analysis::simulation::round_down;
use crate::engine::{Goal, Puzzle, SCORE, Setup};
use crate::level::Level;
use crate::level::rewrite::Change;
use crate::source::Diagnostic;

/// Each with its keys in the level's file.
pub(crate) fn targets(puzzle: &Puzzle) -> Vec<(Vec<String>, i64)> {
    let target = |goal: &Goal| {
        match goal {
            Goal::Reach { counter: SCORE, target } => Some((vec!["goals", "score"], *target)),
            Goal::Reach { counter, target } => {
                Some((vec!["goals", "counters", puzzle.rules.counters[*counter].name.as_str()], *target))
            }
            Goal::Collect { name, target, .. } => Some((vec!["goals", "collect", name.as_str()], *target)),
            _ => None,
        }
        .map(|(keys, target)| (keys.into_iter().map(str::to_owned).collect(), target))
    };
    puzzle.setup().goals.iter().filter_map(target).collect()
}

/// What must be written to turn one puzzle's targets into another's.
pub(crate) fn changes(old: &Puzzle, new: &Puzzle) -> Vec<Change> {
    let changed = targets(new).into_iter().zip(targets(old)).filter(|(new, old)| new != old);
    changed.map(|((keys, target), _)| (keys, target.into())).collect()
}

/// The same level with targets so many times as high.
pub(crate) fn scaled(level: &Level, scale: f64) -> Result<Level, Diagnostic> {
    let mut setup: Setup = level.puzzle.setup();
    for goal in &mut setup.goals {
        if let Goal::Reach { target, .. } | Goal::Collect { target, .. } = goal
            && *target > 0
        {
            let exact = (*target as f64 * scale).round().min(u32::MAX.into());
            *target = round_down(exact as i64, 3).max(1);
        }
    }
    Ok(level.with_puzzle(Puzzle::new(level.puzzle.rules.clone(), setup)?))
}
