//! The way to what a walker needs next, which is mostly too far to be seen by looking ahead.

use crate::analysis::route::{FAR, Routes, Spot};
use crate::engine::{Goal, Puzzle, State};
use crate::grid::{Board, Index, Tile};

/// On a board of no more cells, the steps from every one are found at once, so a bot can take any shortest route.
const SMALL_BOARD: usize = 128 * 128;

#[derive(Default)]
pub(super) struct Compass {
    /// What had been picked up or opened when the way was found.
    collected: Vec<u32>,
    /// From the targets.
    routes: Routes,
    /// The walker's steps to the nearest target, if it can reach one.
    steps: Option<u32>,
    /// How many cells have been searched since the last pickup or door.
    searched: usize,
    /// By tile: the cells where it was last seen.
    places: Vec<Vec<Spot>>,
}

impl Compass {
    pub fn forget(&mut self) {
        self.collected.clear();
        self.steps = None;
    }

    /// Finds a new way if something has been picked up or opened, or the walker has left the cells
    /// that are known. Tells how many cells that searched.
    pub fn update(&mut self, puzzle: &Puzzle, state: &State) -> usize {
        let Some(walker) = state.board.walker().map(|at| at as Spot) else { return 0 };
        if self.collected != state.ledger.collected {
            self.collected.clone_from(&state.ledger.collected);
            self.searched = 0;
        } else if self.steps.is_none() || self.routes.distance(walker) < FAR {
            self.steps = self.steps.map(|_| self.routes.distance(walker));
            return 0;
        }
        let before = self.searched;
        let wishes = wishes(puzzle, state);
        self.steps = wishes.iter().find_map(|tiles| self.steps_to(tiles, walker, puzzle, state));
        self.searched - before
    }

    /// None are left once something more has been picked up or opened.
    #[inline]
    pub fn steps_left(&self, state: &State) -> u32 {
        match (self.steps, state.board.walker()) {
            (Some(steps), Some(at)) if self.collected == state.ledger.collected => {
                Some(self.routes.distance(at as Spot)).filter(|&known| known < FAR).unwrap_or(steps + 1)
            }
            _ => 0,
        }
    }

    fn steps_to(&mut self, tiles: &[Tile], walker: Spot, puzzle: &Puzzle, state: &State) -> Option<u32> {
        let (board, grid) = (&state.board, puzzle.grid());
        tiles.iter().for_each(|&tile| self.locate(tile, board));
        self.routes.begin(grid.slots(), tiles.iter().flat_map(|tile| &self.places[tile.number()]).copied());
        let step = |from: Spot, dir| {
            let open = puzzle.meeting(board, &state.ledger.counters, from as Index, dir).map(|(next, _)| next);
            let own = || puzzle.passable(board, from as Index, dir).filter(|&next| next == walker as Index);
            open.or_else(own).map(|next| next as Spot)
        };
        // A walker that keeps leaving its route would search the same cells again and again.
        if grid.slots() <= SMALL_BOARD || self.searched >= grid.slots() {
            self.routes.flood(step, |_, _, _| true);
        } else {
            self.routes.seek(grid, walker, step);
        }
        self.searched += self.routes.reached().len();
        Some(self.routes.distance(walker)).filter(|&steps| steps < FAR)
    }

    /// Brings the places of a tile up to date. The board is searched only if one is somewhere new.
    fn locate(&mut self, tile: Tile, board: &Board) {
        self.places.resize(self.places.len().max(tile.number() + 1), Vec::new());
        let places = &mut self.places[tile.number()];
        let holds = |&at: &Spot| board.cell(at as Index).tiles().any(|other| other == tile);
        places.retain(holds);
        if places.len() != board.count(tile) as usize {
            *places = (0..board.grid().slots() as Spot).filter(holds).collect();
        }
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
    let ends = unmet().filter_map(|goal| goal.destination(rules)).flat_map(|end| end.tiles.iter());
    let is_all_else_done = unmet().all(|goal| goal.destination(rules).is_some());
    [
        pickups().filter(|&tile| unmet().any(|goal| serves(tile, goal))).collect(),
        ends.filter(|_| is_all_else_done).collect(),
        pickups().collect(),
    ]
}
