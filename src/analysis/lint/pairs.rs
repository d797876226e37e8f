//! Pairs that nothing can trigger.

use crate::engine::{BoosterEffect, Pair, Rules, TileSet};
use crate::grid::{Layer, Tile, Traits};
use crate::source::{Diagnostic, Diagnostics};

/// Each reason is given once, at the first pair that has it.
pub(super) fn check(rules: &Rules, found: &mut Diagnostics) {
    let mut given = Vec::new();
    // A library declares empty pairs for the specials that a game lacks.
    for (number, pair) in rules.pairs.iter().enumerate().filter(|(_, it)| !it.first.is_empty() && !it.second.is_empty())
    {
        if let Some((why, help)) = problem(rules, pair, &rules.pairs[..number]).filter(|it| !given.contains(it)) {
            given.push((why, help));
            let [first, second] =
                [&pair.first, &pair.second].map(|tiles| tiles.iter().next().map_or("", |it| rules.name(it)));
            let message = format!("nothing can trigger the pair of `{first}` and `{second}`: {why}");
            found.push(Diagnostic::warning(message).at(pair.place.as_ref()).help(help));
        }
    }
}

fn problem(rules: &Rules, pair: &Pair, earlier: &[Pair]) -> Option<(&'static str, &'static str)> {
    let has_swaps = rules.inputs.swaps.is_some()
        || rules.inputs.boosters.iter().any(|booster| matches!(booster.effect, BoosterEffect::Swap));
    let is_main = |tile: Tile| rules.kind(tile).layer == Layer::Main;
    let swaps = |pair: &Pair, a: Tile, b: Tile| {
        pair.by_swap && has_swaps && [a, b].iter().all(|&tile| rules.kind(tile).piece.is(Traits::SWAPPABLE))
    };
    let taps = |pair: &Pair, a: Tile, b: Tile| pair.by_tap && [a, b].iter().any(|&tile| rules.kind(tile).fires_on_tap);
    let main_tiles = |tiles: &TileSet| Vec::from_iter(tiles.iter().filter(|&tile| is_main(tile)));
    let (firsts, seconds) = (main_tiles(&pair.first), main_tiles(&pair.second));
    let combines = |before: &[Pair]| {
        let is_first = |by: &dyn Fn(&Pair, Tile, Tile) -> bool, a, b| {
            by(pair, a, b) && !before.iter().any(|other| other.order(a, b).is_some() && by(other, a, b))
        };
        firsts.iter().any(|&a| seconds.iter().any(|&b| is_first(&swaps, a, b) || is_first(&taps, a, b)))
    };
    Some(match (pair.by_swap, pair.by_tap) {
        _ if combines(earlier) => return None,
        _ if combines(&[]) => ("pairs declared before it take all its tiles", "move it above them"),
        _ if firsts.is_empty() || seconds.is_empty() => ("floors and covers never combine", "name main tiles"),
        (_, true) => ("neither fires on a tap", "give one of them `fires: [\"tap\"]`"),
        (true, _) if has_swaps => ("one of them cannot be swapped", "look at its `fixed` and `swappable`"),
        (true, _) => ("the game has no swaps", "add `swaps()`, or declare the pair with `by: \"tap\"`"),
        (false, false) => ("its `by` is empty", "list \"swap\" or \"tap\""),
    })
}
