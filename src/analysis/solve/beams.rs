//! Good solutions to games with too many states: ever wider beams, by several heuristics in turn.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::Fault;
use super::search::Search;
use crate::analysis::beam::{Beam, Ranking};
use crate::analysis::evaluator::{Evaluator, Heuristic};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, ActionList, Hook, Input, Outcome, Packer, Puzzle, SCORE, Scope, State};
use crate::grid::Tile;
use crate::source::Diagnostic;

/// How much wider each round is than the last.
const WIDENING: u64 = 3;
/// How deep the narrowest beam goes, and how long it bears with no progress.
const FIRST_DEPTH: usize = 2000;
const FIRST_PATIENCE: usize = 30;
/// With more kinds than this on the board, no one kind is likely to be the point of the game.
const FEW_KINDS: usize = 4;
/// So little that the score only breaks ties.
const PER_POINT: f64 = 1e-12;
/// In bytes: a state beside its cells, a cell, and an entry of a beam's trail.
const STATE_BYTES: u64 = 2048;
const CELL_BYTES: u64 = 12;
const TRAIL_BYTES: u64 = 128;

/// Any number of threads may run these.
pub(super) struct Beams<'a> {
    search: &'a Search<'a>,
    scope: Scope,
    /// What each beam of a round steers by.
    portfolio: Vec<Vec<Heuristic>>,
    schedule: Mutex<Schedule>,
}

/// The numbers are places in the portfolio.
#[derive(Default)]
struct Schedule {
    round: u32,
    /// Those yet to be tried in this round, the next one last.
    due: Vec<usize>,
    /// Those that have led to a win. Once there are some, the others are dropped.
    winners: Vec<usize>,
}

impl<'a> Beams<'a> {
    pub async fn new(search: &'a Search<'a>, game: &mut MeteredGame<'_>) -> Result<Self, Fault> {
        let mut scope = search.relevance.scope(search.budget.boosters);
        if taps_repeat_other_actions(search, game, scope).await? {
            scope.inputs = scope.inputs.without(Input::Tap);
        }
        Ok(Self { search, scope, portfolio: portfolio(&search.level.puzzle, search.start), schedule: Mutex::default() })
    }

    /// Runs beams until the search is stopped, or the next one would not fit the memory.
    pub async fn run(&self, game: &mut MeteredGame<'_>) -> Result<(), Fault> {
        let (search, puzzle) = (self.search, &self.search.level.puzzle);
        let schedule = || self.schedule.lock().unwrap_or_else(PoisonError::into_inner);
        let mut nearest =
            Nearest { search, packer: Packer::new(puzzle, search.start), evaluator: Evaluator::new(puzzle) };
        loop {
            let (number, round) = schedule().next(self.portfolio.len());
            if search.is_stopped() || !self.fits(WIDENING.saturating_pow(round), 0) {
                return Ok(());
            }
            game.load(search.start);
            game.with(|game| nearest.evaluator.begin(game, self.portfolio[number].iter().cloned()))?;
            if let Some(actions) = self.run_one(game, &mut nearest, round).await?
                && search.offer(game, &actions).await?
            {
                let winners = &mut schedule().winners;
                winners.extend((!winners.contains(&number)).then_some(number));
            }
        }
    }

    /// The actions to a win, if the beam finds one. Later rounds go deeper too.
    async fn run_one(
        &self,
        game: &mut MeteredGame<'_>,
        nearest: &mut Nearest<'_>,
        round: u32,
    ) -> Result<Option<Vec<Action>>, Fault> {
        let (search, width, effort) = (self.search, WIDENING.pow(round), round as usize + 1);
        let patience = effort * (FIRST_PATIENCE + search.start.board.grid().area());
        let mut beam = Beam::new(search.start, width as usize, self.scope, 0, nearest);
        let (mut best, mut last_progress) = (f64::NEG_INFINITY, 0);
        while beam.depth < (effort * FIRST_DEPTH).min(last_progress + patience + 1)
            && self.fits(width, beam.kept())
            && !search.is_stopped()
        {
            search.count_states(beam.lines() as u64);
            beam.deepen(game, nearest).await?;
            if let Some(win) = beam.ended() {
                return Ok(Some(beam.actions(win, game)));
            }
            let Some(leader) = beam.leader() else { break };
            if leader.value > best {
                (best, last_progress) = (leader.value, beam.depth);
            }
        }
        Ok(None)
    }

    /// Whether two depths of states and the trail are within this thread's share of the memory.
    fn fits(&self, width: u64, kept: usize) -> bool {
        let state = STATE_BYTES + CELL_BYTES * self.search.start.board.grid().slots() as u64;
        let needed = width.saturating_mul(2 * state).saturating_add(kept as u64 * TRAIL_BYTES);
        width == 1 || needed <= self.search.budget.memory / 4 / self.search.threads() as u64
    }
}

impl Schedule {
    /// The next beam, and its round from 0.
    fn next(&mut self, portfolio: usize) -> (usize, u32) {
        if self.due.is_empty() {
            self.due = if self.winners.is_empty() { (0..portfolio).collect() } else { self.winners.clone() };
            self.due.reverse();
            self.round += 1;
        }
        (self.due.pop().unwrap_or(0), self.round - 1)
    }
}

/// What is worth steering by. What a hook wants is unknown unless the script gives a distance, so it gets several.
fn portfolio(puzzle: &Puzzle, start: &State) -> Vec<Vec<Heuristic>> {
    let rules = &puzzle.rules;
    if rules.guide.distance.is_some() {
        return vec![vec![Heuristic::Goals, Heuristic::Guide]];
    }
    let mut others = Vec::new();
    if puzzle.goals.is_empty() || rules.hooks.has(Hook::IsWon) {
        others.extend([Heuristic::FewerPatches, Heuristic::Count(SCORE, 1)]);
        let tiles = rules.kinds().map(|(tile, _)| tile);
        let present: Vec<Tile> = tiles.filter(|&tile| start.board.count(tile) > 0).collect();
        if present.len() <= FEW_KINDS {
            others.extend(present.into_iter().flat_map(|tile| [Heuristic::Fewer(tile), Heuristic::More(tile)]));
        }
    } else if rules.gravity.is_some() && !rules.refill.is_possible() {
        // Tiles run out, so keeping them together may beat the quickest gain.
        others.push(Heuristic::FewerPatches);
    }
    let goals = (!puzzle.goals.is_empty()).then(|| vec![Heuristic::Goals, Heuristic::Nearness]);
    goals.into_iter().chain(others.into_iter().map(|heuristic| vec![heuristic])).collect()
}

/// Ranks states by how near a win they seem, and drops those that cannot beat the best solution.
struct Nearest<'a> {
    search: &'a Search<'a>,
    packer: Packer,
    evaluator: Evaluator<'a>,
}

impl Ranking for Nearest<'_> {
    const HASTE: f64 = 0.0;
    const TAKES_FIRST_WIN: bool = true;

    fn digest(&self, state: &State) -> Option<u64> {
        let is_of_use = match state.ledger.outcome {
            Outcome::Playing => state.ledger.moves - self.search.start.ledger.moves < self.search.bound(),
            outcome => outcome == Outcome::Won,
        };
        is_of_use.then(|| self.packer.digest(state))
    }

    fn value(&mut self, game: &mut MeteredGame<'_>) -> Result<f64, Diagnostic> {
        let evaluation = game.evaluate(&mut self.evaluator)?;
        Ok(evaluation.progress + PER_POINT * evaluation.score as f64)
    }
}

/// Whether, at the start, each tap does what an arrow or a button does, or a run of slides.
async fn taps_repeat_other_actions(
    search: &Search<'_>,
    game: &mut MeteredGame<'_>,
    scope: Scope,
) -> Result<bool, Fault> {
    let packer = Packer::new(&search.level.puzzle, search.start);
    let (mut actions, mut of_taps, mut of_others) = (ActionList::default(), Vec::new(), FxHashSet::default());
    game.load(search.start);
    game.candidates(scope, &mut actions).await?;
    for action in actions.iter() {
        game.load(search.start);
        let is_accepted =
            game.attempt(&action).await.map_err(|error| Fault { error, actions: vec![action.clone()] })?;
        if is_accepted && game.state().ledger.moves <= search.start.ledger.moves + 1 {
            game.count_pass();
            match action {
                Action::Tap(_) => of_taps.push(packer.digest(game.state())),
                _ => drop(of_others.insert(packer.digest(game.state()))),
            }
        }
    }
    Ok(!of_taps.is_empty() && of_taps.iter().all(|digest| of_others.contains(digest)))
}
