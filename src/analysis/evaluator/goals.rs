//! How much is left of the declared goals, with credit for coming closer.

use crate::engine::{Goal, NOTED_GOALS, Puzzle, State, TileSet};
use crate::grid::{Board, Index, Offset, Traits};

/// What a tile that must reach an exit counts for just before it does.
const AT_THE_EXIT: f64 = 0.9;
/// What a piece gains by one cell towards its place. It must often go back first, so this is less than a repeated
/// position costs.
const PER_CELL_NEARER: f64 = 0.03;
/// The most that a goal counts for beyond being met, as a share of it, once a hook has reopened it.
const REOPENED: f64 = 0.5;
/// With more pairs of a tile and a cell for it than this, their distances take too long to reckon.
const MOST_PAIRS: usize = 1 << 14;

pub(super) struct Goals<'a> {
    puzzle: &'a Puzzle,
    parts: Vec<Part<'a>>,
    /// As the ledger had it when the goals were last measured.
    reopened: [u8; NOTED_GOALS],
    /// A buffer for the cells that tiles should come to.
    targets: Vec<Offset>,
}

struct Part<'a> {
    goal: &'a Goal,
    /// Its tiles, if they leave by an exit.
    descending: Option<&'a TileSet>,
    /// How much there was to do at the start, times the number of goals. Before the start it is a guess.
    scale: f64,
}

impl<'a> Goals<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let descends = |tiles: &&TileSet| tiles.iter().any(|tile| puzzle.rules.kind(tile).exits);
        let part = |goal: &'a Goal| Part {
            goal,
            descending: goal.tiles().filter(descends),
            scale: puzzle.grid().area() as f64,
        };
        Self { puzzle, parts: puzzle.goals.iter().map(part).collect(), reopened: [0; NOTED_GOALS], targets: Vec::new() }
    }

    /// Whether a hook has reopened a goal since they were measured.
    pub fn are_reopened(&self, state: &State) -> bool {
        state.ledger.reopened != self.reopened
    }

    /// Goes back to the guess, for a board that is yet to come. What an earlier game measured must not sway this one.
    pub fn forget(&mut self, state: &State) {
        self.reopened = state.ledger.reopened;
        self.parts.iter_mut().for_each(|part| part.scale = self.puzzle.grid().area() as f64);
    }

    pub fn begin(&mut self, start: &State) {
        self.reopened = start.ledger.reopened;
        let Puzzle { goals, rules, .. } = self.puzzle;
        for part in &mut self.parts {
            let whole = match part.goal {
                Goal::Arrive { .. } => 1.0 / PER_CELL_NEARER,
                goal => goal.remaining(rules, start).max(1) as f64,
            };
            part.scale = whole * goals.len() as f64;
        }
    }

    /// From at most 1 at the start to 0 when all are met, and a little less for one that was met and then reopened.
    #[inline]
    pub fn share_left(&self, state: &State) -> f64 {
        let count = self.parts.len() as f64;
        let share = |(number, part): (usize, &Part<'_>)| {
            let remaining = part.goal.remaining(&self.puzzle.rules, state) as f64;
            let descent = part.descending.map_or(0.0, |tiles| self.descent(&state.board, tiles).min(remaining));
            let share = (remaining - AT_THE_EXIT * descent) / part.scale;
            match state.ledger.reopened.get(number) == self.reopened.get(number) {
                true => share,
                false => -REOPENED / (1.0 + share * count) / count,
            }
        };
        self.parts.iter().enumerate().map(share).sum()
    }

    /// The sum of the shares of their way that the tiles which leave by an exit have come.
    fn descent(&self, board: &Board, tiles: &TileSet) -> f64 {
        let Puzzle { rules, terrain, .. } = self.puzzle;
        let leaves = |tile| rules.kind(tile).exits && tiles.has(tile);
        let side = f64::from(board.grid().width.max(board.grid().height));
        let travelling = board.having(Traits::RESTLESS).filter(|&at| board.piece(at).tile().is_some_and(leaves));
        let heights = travelling.filter_map(|at| terrain.links.get(at)).map(|link| f64::from(link.height));
        heights.map(|height| (1.0 - height / side).max(0.0)).sum()
    }

    /// How far tiles are from where the unmet goals want them, on the scale of [`Self::share_left`].
    pub fn share_apart(&mut self, state: &State) -> f64 {
        let (board, rules, grid) = (&state.board, &self.puzzle.rules, self.puzzle.grid());
        let offset = |at: Index| grid.topology.offset_of(grid.pos(at));
        let holding = |tiles: &'a TileSet| {
            (0..grid.slots()).filter(move |&at| board.cell(at).tiles().any(|tile| tiles.has(tile))).map(offset)
        };
        // As a share of the longest way, so that coming near counts for less than arriving.
        let mut apart = |movers: &mut dyn Iterator<Item = Offset>, tiles: &'a TileSet| -> f64 {
            self.targets.clear();
            self.targets.extend(holding(tiles));
            let longest = grid.width + grid.height;
            let nearest =
                |from| self.targets.iter().map(|&to| grid.topology.distance(to - from)).fold(longest, i32::min);
            let movers = movers.take(1 + MOST_PAIRS / self.targets.len().max(1));
            movers.map(|from| f64::from(nearest(from))).sum::<f64>() / f64::from(longest)
        };
        let share = |part: &Part<'a>| {
            let distance = match (part.goal, part.goal.tiles(), board.walker()) {
                (Goal::Together { every, has }, ..) => apart(&mut holding(&every.tiles), &has.tiles),
                (Goal::InOrder, ..) => {
                    let pieces = rules.inputs.sliding.as_ref().map_or(&[][..], |sliding| &sliding.pieces);
                    let home = |at| pieces.iter().position(|&tile| Some(tile) == board.piece(at).tile());
                    let steps = |at| Some(grid.topology.distance(offset(home(at)?) - offset(at)));
                    board.indices().filter_map(steps).map(f64::from).sum()
                }
                (_, Some(tiles), Some(walker)) if part.descending.is_none() => {
                    apart(&mut std::iter::once(offset(walker)), tiles)
                }
                _ => 0.0,
            };
            distance / part.scale
        };
        self.parts.iter().filter(|part| part.goal.remaining(rules, state) > 0).map(share).sum()
    }
}
