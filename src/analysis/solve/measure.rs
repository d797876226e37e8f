//! Guesses at how far a state is from a win.

use crate::engine::{Goal, Hook, Puzzle, State};
use crate::grid::{Board, Index, Tile, Traits};

/// With more kinds than this on the board, no one kind is likely to be the point of the game.
const FEW_KINDS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    /// What is left of the declared goals.
    Goals,
    Score,
    /// How many patches of like tiles there are: it falls as tiles are joined, merged or cleared.
    Patches,
    Fewer(Tile),
    More(Tile),
}

impl Measure {
    /// The measures worth trying. What a hook wants is unknown, so it gets several.
    pub fn all(puzzle: &Puzzle, start: &State) -> Vec<Self> {
        let mut measures = Vec::from_iter((!puzzle.goals.is_empty()).then_some(Self::Goals));
        if puzzle.goals.is_empty() || puzzle.rules.hooks.has(Hook::IsWon) {
            measures.extend([Self::Patches, Self::Score]);
            let tiles = puzzle.rules.kinds().map(|(tile, _)| tile);
            let present: Vec<Tile> = tiles.filter(|&tile| start.board.count(tile) > 0).collect();
            if present.len() <= FEW_KINDS {
                measures.extend(present.into_iter().flat_map(|tile| [Self::Fewer(tile), Self::More(tile)]));
            }
        } else if puzzle.rules.gravity.is_some() && !puzzle.rules.refill.is_possible() {
            // Tiles run out, so keeping them together may beat the quickest gain.
            measures.push(Self::Patches);
        }
        measures
    }
}

/// Takes a measure of many states.
pub(super) struct Gauge<'a> {
    measure: Measure,
    puzzle: &'a Puzzle,
    /// What each goal had left at the start, so that each counts the same.
    scales: Vec<f64>,
    /// For the search of patches.
    seen: Vec<bool>,
    pending: Vec<Index>,
}

impl<'a> Gauge<'a> {
    pub fn new(measure: Measure, puzzle: &'a Puzzle, start: &State) -> Self {
        let scales = puzzle.goals.iter().map(|goal| left_of(goal, puzzle, start).max(1.0)).collect();
        Self { measure, puzzle, scales, seen: Vec::new(), pending: Vec::new() }
    }

    /// Lower is nearer.
    pub fn distance(&mut self, state: &State) -> f64 {
        let score = state.ledger.score() as f64;
        let distance = match self.measure {
            Measure::Goals => {
                let goals = self.puzzle.goals.iter().zip(&self.scales);
                goals.map(|(goal, scale)| left_of(goal, self.puzzle, state) / scale).sum()
            }
            Measure::Score => -score,
            Measure::Patches => self.count_patches(&state.board) as f64,
            Measure::Fewer(tile) => state.board.count(tile).into(),
            Measure::More(tile) => -f64::from(state.board.count(tile)),
        };
        // The score only breaks ties.
        distance - score * 1e-9
    }

    fn count_patches(&mut self, board: &Board) -> usize {
        self.seen.clear();
        self.seen.resize(board.grid().slots(), false);
        let mut patches = 0;
        for first in 0..self.seen.len() {
            let tile = board.piece(first).tile();
            if tile.is_none() || std::mem::replace(&mut self.seen[first], true) {
                continue;
            }
            patches += 1;
            self.pending.push(first);
            while let Some(at) = self.pending.pop() {
                let alike = board.grid().neighbours(at).filter(|&next| board.piece(next).tile() == tile);
                self.pending.extend(alike.filter(|&next| !std::mem::replace(&mut self.seen[next], true)));
            }
        }
        patches
    }
}

/// What remains of a goal, with credit for coming closer to it.
fn left_of(goal: &Goal, puzzle: &Puzzle, state: &State) -> f64 {
    let (board, rules, grid) = (&state.board, &puzzle.rules, puzzle.grid());
    let remaining = goal.remaining(rules, state) as f64;
    if remaining == 0.0 {
        return 0.0;
    }
    let apart = |a: Index, b: Index| {
        let offset = |at| grid.topology.offset_of(grid.pos(at));
        f64::from(grid.topology.distance(offset(a) - offset(b))) / f64::from(grid.width + grid.height)
    };
    let nearest = |from: Index, cells: &[Index]| cells.iter().map(|&to| apart(from, to)).fold(1.0, f64::min);
    let holding = |is_wanted: &dyn Fn(Tile) -> bool| -> Vec<Index> {
        (0..grid.slots()).filter(|&at| board.cell(at).tiles().any(is_wanted)).collect()
    };
    let detour = match (goal, goal.tiles()) {
        (Goal::Together { every, has }, _) => {
            let partners = holding(&|tile| has.tiles.has(tile));
            holding(&|tile| every.tiles.has(tile)).into_iter().map(|at| nearest(at, &partners)).sum()
        }
        (Goal::InOrder, _) => {
            let pieces = rules.inputs.sliding.as_ref().map_or(&[][..], |sliding| &sliding.pieces);
            let home = |at| pieces.iter().position(|&tile| Some(tile) == board.piece(at).tile());
            board.indices().filter_map(|at| Some(apart(at, home(at)?) * f64::from(grid.width + grid.height))).sum()
        }
        (_, Some(tiles)) if tiles.iter().any(|tile| rules.kind(tile).exits) => {
            let wanted = |&at: &Index| board.piece(at).tile().is_some_and(|tile| tiles.has(tile));
            let height = |at: Index| puzzle.terrain.links.get(at).map_or(0.0, |link| f64::from(link.height));
            let fallen = |at| (1.0 - height(at) / f64::from(grid.width.max(grid.height))).max(0.0);
            -0.9 * board.having(Traits::RESTLESS).filter(wanted).map(fallen).sum::<f64>()
        }
        (_, Some(tiles)) => board.walker().map_or(0.0, |walker| nearest(walker, &holding(&|tile| tiles.has(tile)))),
        (_, None) => 0.0,
    };
    remaining + detour
}
