//! The shortest way for the walker to a cell.

use std::collections::VecDeque;

use crate::engine::{Puzzle, State};
use crate::grid::{Dir, Index, Pos};

/// A route picks things up but pushes nothing, unless the click was on the crate next door. It
/// spends keys on doors only if there is no other way.
pub(super) fn shortest(puzzle: &Puzzle, state: &State, to: Pos) -> Option<Vec<Dir>> {
    let (board, grid) = (&state.board, state.board.grid());
    let (start, goal) = (board.walker()?, board.find(to)?);
    let step = |from: Index, dir: Dir| puzzle.meeting(board, &state.ledger.counters, from, dir);
    let leads_in = |from: Index, dir: Dir| step(from, dir).is_some_and(|(at, _)| at == goal);
    if let Some(dir) = Dir::ALL.into_iter().find(|&dir| leads_in(start, dir)) {
        return Some(vec![dir]);
    }
    // A click on a wall should not search a whole world.
    Dir::ALL.into_iter().find(|&dir| grid.towards(goal, dir).is_some_and(|from| leads_in(from, dir.opposite())))?;

    let search = |through_doors: bool| {
        let mut entered_by: Vec<Option<Dir>> = vec![None; grid.slots()];
        let mut frontier = VecDeque::from([start]);
        while entered_by[goal].is_none() {
            let from = frontier.pop_front()?;
            for dir in Dir::ALL {
                let Some((at, _)) = step(from, dir) else { continue };
                let is_free = board.piece(at).tile().map(|tile| puzzle.rules.kind(tile)).is_none_or(|met| {
                    met.picked_into.is_some() || met.opens_with.is_some() && (through_doors || at == goal)
                });
                if is_free && entered_by[at].is_none() {
                    entered_by[at] = Some(dir);
                    frontier.push_back(at);
                }
            }
        }
        let (mut steps, mut at) = (Vec::new(), goal);
        while let Some(dir) = entered_by[at] {
            steps.push(dir);
            at = grid.towards(at, dir.opposite())?;
        }
        steps.reverse();
        Some(steps)
    };
    search(false).or_else(|| search(true))
}
