//! Which parts of a state can bear on winning.
//!
//! Two states that differ only in the other parts have the same future, and a search may take
//! them for one. Every doubt is settled towards keeping a part: that costs time, never truth.

use crate::engine::{CounterId, Goal, Hook, Puzzle};
use crate::grid::Tile;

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
    pub fn of(puzzle: &Puzzle) -> Self {
        let (rules, uses) = (&puzzle.rules, puzzle.rules.hook_uses);
        let is_relevant = |&id: &CounterId| {
            rules.counters[id].lose_at.is_some()
                || puzzle.goals.iter().any(|goal| matches!(goal, Goal::Reach { counter, .. } if *counter == id))
                || rules.tiles.iter().any(|kind| kind.opens_with == Some(id))
        };

        let counters: Vec<_> = (0..rules.counters.len()).filter(|id| is_relevant(id) || uses.counters).collect();
        let is_collected = |&tile: &Tile| {
            puzzle.goals.iter().any(|goal| matches!(goal, Goal::Collect { tiles, .. } if tiles.has(tile)))
        };
        let limit_wins = !puzzle.can_be_won();
        let waiting = rules.real_time.is_some()
            || rules.hooks.has(Hook::Tick)
            || uses.ticks
            || limit_wins && puzzle.limits.ticks.is_some()
            || counters.iter().any(|&id| rules.counters[id].per_tick != 0);
        let counts_moves = counters.iter().any(|&id| rules.counters[id].per_move != 0);
        Self {
            collected: rules.kinds().map(|(tile, _)| tile).filter(is_collected).collect(),
            moves: uses.moves || limit_wins && puzzle.limits.moves.is_some(),
            ticks: waiting && (uses.ticks || puzzle.limits.ticks.is_some()),
            can_end_well: !limit_wins || puzzle.limits.moves.is_some() || puzzle.limits.ticks.is_some() || uses.wins,
            has_fixed_length: limit_wins && puzzle.limits.ticks.is_none() && !uses.wins,
            is_plain: !limit_wins && !waiting && !counts_moves && has_one_input(puzzle) && is_still(puzzle),
            counters,
            waiting,
        }
    }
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
