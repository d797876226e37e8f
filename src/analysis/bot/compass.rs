//! The way to what a walker needs next, which is mostly too far to be seen by looking ahead.

use std::collections::VecDeque;

use crate::engine::{Goal, Puzzle, State};
use crate::grid::{Dir, Tile};

const UNREACHED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Compass {
    /// What had been picked up or opened when the way was found.
    collected: Vec<u32>,
    /// By index, the steps to the nearest target. Empty if there is none.
    steps: Vec<u32>,
}

impl Compass {
    /// Finds a new way whenever something has been picked up or opened.
    pub fn update(&mut self, puzzle: &Puzzle, state: &State) {
        let Some(walker) = state.board.walker().filter(|_| self.collected != state.ledger.collected) else { return };
        self.collected.clone_from(&state.ledger.collected);
        let wishes = wishes(puzzle, state);
        let mut ways = wishes.iter().filter(|tiles| !tiles.is_empty()).map(|tiles| steps_to(tiles, puzzle, state));
        self.steps = ways.find(|steps| steps[walker] != UNREACHED).unwrap_or_default();
    }

    /// None are left once something more has been picked up or opened.
    pub fn steps_left(&self, state: &State) -> u32 {
        let steps = state.board.walker().and_then(|at| self.steps.get(at).copied());
        steps.filter(|&steps| steps != UNREACHED && self.collected == state.ledger.collected).unwrap_or(0)
    }
}

/// The tiles to walk to, most wanted first: what the goals ask to be picked up, where the walker
/// must end, and anything else that can be picked up, which may be a key.
fn wishes(puzzle: &Puzzle, state: &State) -> [Vec<Tile>; 3] {
    let rules = &puzzle.rules;
    let unmet = || puzzle.goals.iter().filter(|goal| goal.remaining(rules, state) > 0);
    let pickups = || rules.kinds().filter(|(_, kind)| kind.picked_into.is_some()).map(|(tile, _)| tile);
    let serves = |tile: Tile, goal: &Goal| match goal {
        Goal::Reach { counter, .. } => rules.kind(tile).picked_into == Some(*counter),
        _ => goal.tiles().is_some_and(|tiles| tiles.has(tile)),
    };
    let is_all_else_done = unmet().all(|goal| goal.destination(rules).is_some());
    [
        pickups().filter(|&tile| unmet().any(|goal| serves(tile, goal))).collect(),
        unmet()
            .filter_map(|goal| goal.destination(rules))
            .flat_map(|end| end.tiles.iter())
            .filter(|_| is_all_else_done)
            .collect(),
        pickups().collect(),
    ]
}

fn steps_to(tiles: &[Tile], puzzle: &Puzzle, State { board, ledger, .. }: &State) -> Vec<u32> {
    let mut steps = vec![UNREACHED; board.grid().slots()];
    let mut queue: VecDeque<_> =
        board.indices().filter(|&at| board.cell(at).tiles().any(|tile| tiles.contains(&tile))).collect();
    queue.iter().for_each(|&at| steps[at] = 0);
    while let Some(at) = queue.pop_front() {
        for dir in Dir::ALL {
            let open = puzzle.meeting(board, &ledger.counters, at, dir).map(|(next, _)| next);
            let walker = || puzzle.passable(board, at, dir).filter(|&next| board.walker() == Some(next));
            if let Some(next) = open.or_else(walker).filter(|&next| steps[next] == UNREACHED) {
                steps[next] = steps[at] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}
