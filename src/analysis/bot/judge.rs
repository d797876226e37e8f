//! How good a state is, by the level's own goals.

use rustc_hash::FxHashMap;

use super::aims::Aim;
use super::compass::Compass;
use crate::engine::{Goal, Outcome, Puzzle, State, TileSet};
use crate::grid::Traits;

/// The progress that is lost for each earlier visit to a position, so that no bot goes in circles.
const PER_VISIT: f64 = 0.05;
/// The progress that is lost for each step that the walker has yet to take.
const PER_STEP: f64 = 1e-4;
/// What a tile that must reach an exit counts for just before it does.
const AT_THE_EXIT: f64 = 0.9;

/// Compared field by field: the goals come before the score.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Worth {
    /// 1 for a win, and -1 for a loss before the limit.
    pub fate: i8,
    /// Rises by about 1 from the start to a win.
    pub progress: f64,
    pub score: i64,
}

pub(super) struct Judge<'a> {
    puzzle: &'a Puzzle,
    /// For each goal, how much there was to do at the start.
    sizes: Vec<f64>,
    aims: Vec<Aim>,
    compass: Compass,
    /// How often each position has come up in this game.
    visits: FxHashMap<u64, u32>,
}

impl<'a> Judge<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, sizes: Vec::new(), aims: Vec::new(), compass: Compass::default(), visits: FxHashMap::default() }
    }

    pub fn begin(&mut self, start: &State, aims: Vec<Aim>) {
        let Puzzle { goals, rules, .. } = self.puzzle;
        self.sizes.clear();
        self.sizes.extend(goals.iter().map(|goal| goal.remaining(rules, start).max(1) as f64));
        self.aims = aims;
        self.compass = Compass::default();
        self.visits.clear();
    }

    /// The real game has come to this state.
    pub fn arrive(&mut self, state: &State) {
        self.compass.update(self.puzzle, state);
        // A board that is refilled does not come round again.
        if !self.puzzle.rules.refill.is_possible() {
            *self.visits.entry(state.position(self.puzzle)).or_default() += 1;
        }
    }

    pub fn worth(&self, state: &State) -> Worth {
        let (limits, ledger) = (self.puzzle.limits, &state.ledger);
        let fate = match ledger.outcome {
            Outcome::Won => 1,
            Outcome::Lost if limits.moves != Some(ledger.moves) => -1,
            _ => 0,
        };
        let visits = if self.visits.is_empty() { None } else { self.visits.get(&state.position(self.puzzle)) };
        let progress = self.aims.iter().map(|aim| aim.progress(state)).sum::<f64>()
            - self.share_left(state)
            - PER_STEP * f64::from(self.compass.steps_left(state))
            - PER_VISIT * f64::from(visits.copied().unwrap_or(0));
        Worth { fate, progress, score: ledger.score() }
    }

    fn share_left(&self, state: &State) -> f64 {
        let Puzzle { goals, rules, .. } = self.puzzle;
        let left = |goal: &Goal| match goal.remaining(rules, state) {
            0 => 0.0,
            remaining => remaining as f64 - goal.tiles().map_or(0.0, |tiles| self.descent(state, tiles, remaining)),
        };
        goals.iter().zip(&self.sizes).map(|(goal, size)| left(goal) / size).sum::<f64>() / goals.len().max(1) as f64
    }

    /// Part marks for the tiles that leave by an exit, by how far down they have come.
    fn descent(&self, State { board, .. }: &State, tiles: &TileSet, wanted: i64) -> f64 {
        let Puzzle { rules, terrain, .. } = self.puzzle;
        let leaves = |tile| rules.kind(tile).exits && tiles.has(tile);
        if !tiles.iter().any(leaves) {
            return 0.0;
        }
        let side = f64::from(board.grid().width.max(board.grid().height));
        let travelling = board.having(Traits::RESTLESS).filter(|&at| board.piece(at).tile().is_some_and(leaves));
        let heights = travelling.filter_map(|at| terrain.links.get(at)).map(|link| f64::from(link.height));
        heights.map(|height| AT_THE_EXIT * (1.0 - height / side).max(0.0)).sum::<f64>().min(AT_THE_EXIT * wanted as f64)
    }
}
