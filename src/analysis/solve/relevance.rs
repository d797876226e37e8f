//! Which parts of a state can bear on winning.
//!
//! Two states that differ only in the other parts have the same future, and a search may take
//! them for one. Every doubt is settled towards keeping a part: that costs time, never truth.

use crate::engine::{CounterId, Goal, Hook, Puzzle};
use crate::grid::Tile;
use crate::level::Level;

pub(super) struct Relevance {
    pub counters: Vec<CounterId>,
    /// The tiles whose count of collected ones matters.
    pub collected: Vec<Tile>,
    /// If not, the same state in fewer moves is at least as good.
    pub moves: bool,
    pub ticks: bool,
    /// Letting time pass may help.
    pub waiting: bool,
    /// There is some rule by which the game can be won.
    pub can_end_well: bool,
    /// The only win is to last until the move limit, so all solutions are as long.
    pub has_fixed_length: bool,
    /// Nothing happens but one declared kind of move: sliding or walking.
    pub is_plain: bool,
}

impl Relevance {
    pub fn of(level: &Level) -> Self {
        let (puzzle, rules) = (&*level.puzzle, &level.puzzle.rules);
        let scripts = || level.files.sources().filter(|source| source.location.has_extension("rhai"));
        let uses = |name: &str| scripts().any(|script| may_use(&script.text, name));
        let is_relevant = |&id: &CounterId| {
            rules.counters[id].lose_at.is_some()
                || puzzle.goals.iter().any(|goal| matches!(goal, Goal::Reach { counter, .. } if *counter == id))
                || rules.tiles.iter().any(|kind| kind.opens_with == Some(id))
        };
        let reads_counters = uses("counter");
        let counters: Vec<_> = (0..rules.counters.len()).filter(|id| is_relevant(id) || reads_counters).collect();
        let is_collected = |&tile: &Tile| {
            puzzle.goals.iter().any(|goal| matches!(goal, Goal::Collect { tiles, .. } if tiles.has(tile)))
        };
        let limit_wins = !puzzle.can_be_won();
        let waiting = rules.real_time.is_some()
            || rules.hooks.has(Hook::Tick)
            || uses("ticks")
            || limit_wins && puzzle.limits.ticks.is_some()
            || counters.iter().any(|&id| rules.counters[id].per_tick != 0);
        let counts_moves = counters.iter().any(|&id| rules.counters[id].per_move != 0);
        Self {
            collected: rules.kinds().map(|(tile, _)| tile).filter(is_collected).collect(),
            moves: uses("moves") || limit_wins && puzzle.limits.moves.is_some(),
            ticks: waiting && (uses("ticks") || puzzle.limits.ticks.is_some()),
            can_end_well: !limit_wins || puzzle.limits.moves.is_some() || puzzle.limits.ticks.is_some() || uses("win"),
            has_fixed_length: limit_wins && puzzle.limits.ticks.is_none() && !uses("win"),
            is_plain: !limit_wins && !waiting && !counts_moves && has_one_input(puzzle) && is_still(puzzle),
            counters,
            waiting,
        }
    }
}

/// Whether a script may use the query or verb of `g` that has this name.
fn may_use(script: &str, name: &str) -> bool {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    script.match_indices(name).any(|(at, _)| {
        let (before, after) = (&script[..at], &script[at + name.len()..]);
        let is_whole = !before.ends_with(is_word) && !after.starts_with(is_word);
        let own_line = before.rsplit('\n').next().unwrap_or_default();
        let is_comment =
            own_line.trim_start().starts_with("//") && !own_line.contains("*/") && !own_line.contains("${");
        let is_member = own_line.trim_end().ends_with('.') || own_line.contains("*/") || follows_dot(before);
        // `counter(g, "x")` is the query, and `counter("x", 0)` the declaration.
        let is_call = after.trim_start().strip_prefix('(').is_some_and(|rest| !rest.trim_start().starts_with('"'));
        let is_pointer = before.ends_with(['"', '`']) && after.starts_with(['"', '`']);
        is_whole && !is_comment && (is_member || is_call || is_pointer)
    })
}

/// Whether the last of the code, before any comments, is a dot.
fn follows_dot(text: &str) -> bool {
    let mut code = text.lines().rev().map(|line| line.split("//").next().unwrap_or(line).trim());
    code.find(|code| !code.is_empty()).is_some_and(|code| code.ends_with('.') || code.ends_with("*/"))
}

fn has_one_input(puzzle: &Puzzle) -> bool {
    let (rules, inputs) = (&puzzle.rules, &puzzle.rules.inputs);
    Hook::ALL.iter().all(|&(hook, ..)| hook == Hook::Start || !rules.hooks.has(hook))
        && inputs.sliding.is_some() != inputs.walking.is_some()
        && (inputs.swaps.is_none() && inputs.shifts.is_none() && inputs.buttons.is_empty())
}

/// Whether the board does nothing by itself, and nothing loses but a limit.
fn is_still(puzzle: &Puzzle) -> bool {
    let (rules, terrain) = (&puzzle.rules, &puzzle.terrain.plan);
    (rules.patterns.is_empty() && rules.gravity.is_none() && !rules.refill.is_possible())
        && (terrain.gravity.is_empty() && terrain.portals.is_empty() && terrain.conveyors.is_empty())
        && rules.counters.iter().all(|counter| counter.lose_at.is_none())
        && !rules.tiles.iter().any(|kind| {
            kind.spreads || kind.exits || kind.fires_at_rest || kind.fires_on_tap || kind.countdown.is_some()
        })
}

#[cfg(test)]
mod tests {
    use super::may_use;

    #[test]
    fn a_query_is_seen_however_it_is_written() {
        let uses = [
            "g.counter(\"a\")",
            "g\n  .counter(\"a\")",
            "g. // why\n counter(\"a\")",
            "g. /* why */ counter(\"a\")",
            "counter(g, \"a\")",
            "g.call(Fn(\"counter\"), \"a\")",
            "print(\"a//b\"); g.counter(\"a\")",
        ];
        uses.into_iter().for_each(|script| assert!(may_use(script, "counter"), "{script}"));
        let others = ["// A game.\ncounter(\"a\", 0);", "g.set_counter(\"a\", 1)", "// g.counter(\"a\")", "g.counters"];
        others.into_iter().for_each(|script| assert!(!may_use(script, "counter"), "{script}"));
    }
}
