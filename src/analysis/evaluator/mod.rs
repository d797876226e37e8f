//! How good a state is, for bots and solvers alike. It only steers: no proof rests on it.

mod compass;
mod goals;
mod guess;
mod patches;

use rustc_hash::FxHashMap;

pub(super) use guess::{guess, guess_for_all_deals};

use crate::engine::{CounterId, Game, Outcome, Puzzle, State};
use crate::grid::Tile;
use crate::source::Diagnostic;
use compass::Compass;
use goals::Goals;
use patches::Patches;

/// The progress that is lost for each earlier visit to a position, so that no bot goes in circles.
const PER_VISIT: f64 = 0.05;
/// The progress that is lost for each step that the walker has yet to take.
const PER_STEP: f64 = 1e-4;
const PER_COUNT: f64 = 0.01;

/// One measure of progress. An evaluator adds several up.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Heuristic {
    /// The share of the declared goals that is done.
    Goals,
    /// How near tiles are to the cells where the goals want them, in a straight line. It reads the whole board.
    Nearness,
    /// The walker's steps to what it needs next, as seen from the last [`Evaluator::arrive`].
    Route,
    /// The script's own distance.
    Guide,
    Fewer(Tile),
    More(Tile),
    /// As few patches of like tiles as can be: they go as tiles are joined, merged or cleared.
    FewerPatches,
    /// As large a patch as can be of any one of these tiles.
    LargestPatch(Vec<Tile>),
    /// A counter goes up (1) or down (-1).
    Count(CounterId, i64),
}

/// Compared field by field: the goals come before the score.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Evaluation {
    /// 1 for a win, and -1 for a loss before the limit.
    pub outcome: i8,
    /// Rises by about 1 from the start of a board to its end.
    pub progress: f64,
    pub score: i64,
}

/// It keeps its buffers, so an evaluation allocates nothing.
pub(super) struct Evaluator<'a> {
    puzzle: &'a Puzzle,
    heuristics: Vec<Heuristic>,
    /// Those of each board.
    goals: Vec<Goals<'a>>,
    /// The last board whose goals were measured.
    board: usize,
    /// The size of the script's distance at the start.
    guide_scale: f64,
    compass: Compass,
    patches: Patches,
    /// How often each position has come up in this game.
    visits: FxHashMap<u64, u32>,
}

impl<'a> Evaluator<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            heuristics: Vec::new(),
            goals: puzzle.boards().map(Goals::new).collect(),
            board: 0,
            guide_scale: 1.0,
            compass: Compass::default(),
            patches: Patches::default(),
            visits: FxHashMap::default(),
        }
    }

    /// Measures progress from the game's state on, by these heuristics.
    pub fn begin(
        &mut self,
        game: &mut Game,
        heuristics: impl IntoIterator<Item = Heuristic>,
    ) -> Result<(), Diagnostic> {
        self.heuristics.clear();
        self.heuristics.extend(heuristics);
        self.begin_board(game.state());
        self.guide_scale = game.distance()?.map(f64::abs).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        self.visits.clear();
        Ok(())
    }

    fn begin_board(&mut self, state: &State) {
        self.board = state.ledger.board;
        self.goals[self.board].begin(state);
        self.goals[self.board + 1..].iter_mut().for_each(|later| later.forget(state));
        self.compass.forget();
    }

    /// The boards that are left, with the share that is left of the one in play.
    #[inline]
    fn boards_left(&self, state: &State) -> f64 {
        let (board, share) = (state.ledger.board, self.goals[state.ledger.board].share_left(state));
        // A board that has not been measured must still count for less than a whole one.
        (self.goals.len() - 1 - board) as f64 + if board > self.board { share / (1.0 + share.abs()) } else { share }
    }

    /// The real game has come to this state. Tells how many cells were searched for the walker's route.
    pub fn arrive(&mut self, state: &State) -> usize {
        if state.ledger.board != self.board || self.goals[self.board].are_reopened(state) {
            self.begin_board(state);
        }
        // A board that is refilled does not come round again.
        if !self.puzzle.rules.refill.is_possible() {
            *self.visits.entry(state.position(self.puzzle)).or_default() += 1;
        }
        self.compass.update(self.puzzle.board(self.board), state)
    }

    /// Of the game's state, which is left as it is.
    #[inline]
    pub fn evaluate(&mut self, game: &mut Game) -> Result<Evaluation, Diagnostic> {
        let (mut progress, area) = (0.0, self.puzzle.grid().area() as f64);
        for heuristic in &self.heuristics {
            let state @ State { board, ledger, .. } = game.state();
            progress += match heuristic {
                Heuristic::Goals => -self.boards_left(state),
                Heuristic::Nearness => -self.goals[ledger.board].share_apart(state),
                Heuristic::Route => -PER_STEP * f64::from(self.compass.steps_left(state)),
                Heuristic::Guide => -game.distance()?.unwrap_or(0.0) / self.guide_scale,
                Heuristic::Fewer(tile) => -f64::from(board.count(*tile)) / area,
                Heuristic::More(tile) => f64::from(board.count(*tile)) / area,
                Heuristic::FewerPatches => -f64::from(self.patches.count(board)) / area,
                Heuristic::LargestPatch(tiles) => f64::from(self.patches.largest(board, tiles)) / area,
                Heuristic::Count(counter, sign) => PER_COUNT * ledger.counters[*counter].saturating_mul(*sign) as f64,
            };
        }
        let state @ State { ledger, .. } = game.state();
        if !self.visits.is_empty() {
            progress -= PER_VISIT * f64::from(self.visits.get(&state.position(self.puzzle)).copied().unwrap_or(0));
        }
        let outcome = match ledger.outcome {
            Outcome::Won => 1,
            Outcome::Lost if self.puzzle.limits.moves != Some(ledger.moves) => -1,
            _ => 0,
        };
        Ok(Evaluation { outcome, progress, score: ledger.score() })
    }
}
