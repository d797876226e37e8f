//! Good solutions to games with too many states: keep only the most promising at each depth.

use std::collections::BinaryHeap;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::Fault;
use super::measure::{Gauge, Measure};
use super::search::Search;
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, ActionList, Input, Outcome, Packer, Scope, State};
use crate::grid::Cell;

/// About what a ledger takes, with its lists.
const LEDGER_BYTES: usize = 1024;
/// How much wider each round is than the last.
const WIDENING: usize = 3;
/// How deep the narrowest beam goes, and how long it bears with no progress.
const FIRST_DEPTH: usize = 2000;
const FIRST_PATIENCE: usize = 30;

/// Ever wider beams, by each measure in turn, for any number of threads to take from.
pub(super) struct Beams<'a> {
    search: &'a Search<'a>,
    scope: Scope,
    schedule: Mutex<Schedule>,
}

struct Schedule {
    round: u32,
    /// Those yet to be tried in this round, the next one last.
    due: Vec<Measure>,
    measures: Vec<Measure>,
    /// Those that have led to a win. Once there are some, the others are dropped.
    winners: Vec<Measure>,
}

impl<'a> Beams<'a> {
    pub async fn new(search: &'a Search<'a>, game: &mut MeteredGame<'_>) -> Result<Self, Fault> {
        let measures = Measure::all(&search.level.puzzle, search.start);
        let schedule = Schedule { round: 0, due: Vec::new(), measures, winners: Vec::new() };
        let mut scope = search.relevance.scope(search.budget.boosters);
        if taps_repeat_other_actions(search, game, scope).await? {
            scope.inputs = scope.inputs.without(Input::Tap);
        }
        Ok(Self { search, scope, schedule: Mutex::new(schedule) })
    }

    pub async fn run(&self, game: &mut MeteredGame<'_>) -> Result<(), Fault> {
        while self.run_next(game).await?.is_some() {}
        Ok(())
    }

    /// Runs one beam and tells how many actions it tried, or gives `None` if the budget allows no more.
    pub async fn run_next(&self, game: &mut MeteredGame<'_>) -> Result<Option<u64>, Fault> {
        let schedule = || self.schedule.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((measure, round)) = schedule().next() else { return Ok(None) };
        let search = self.search;
        let mut beam = Beam {
            search,
            width: WIDENING.saturating_pow(round),
            scope: self.scope,
            gauge: Gauge::new(measure, &search.level.puzzle, search.start),
            packer: Packer::new(&search.level.puzzle, search.start),
            seen: FxHashSet::default(),
            trail: Vec::new(),
            steps: 0,
        };
        if search.is_stopped() || !beam.fits() {
            return Ok(None);
        }
        if beam.run(game, round as usize + 1).await? {
            let winners = &mut schedule().winners;
            winners.extend((!winners.contains(&measure)).then_some(measure));
        }
        Ok(Some(beam.steps))
    }
}

impl Schedule {
    fn next(&mut self) -> Option<(Measure, u32)> {
        if self.due.is_empty() {
            let measures = if self.winners.is_empty() { &self.measures } else { &self.winners };
            self.due.extend(measures.iter().rev());
            self.round += 1;
        }
        Some((self.due.pop()?, self.round - 1))
    }
}

/// Whether, at the start, each tap does what an arrow or a button does, or a run of slides.
async fn taps_repeat_other_actions(
    search: &Search<'_>,
    game: &mut MeteredGame<'_>,
    scope: Scope,
) -> Result<bool, Fault> {
    let (packer, mut of_taps, mut of_others) =
        (Packer::new(&search.level.puzzle, search.start), Vec::new(), FxHashSet::default());
    let mut actions = ActionList::default();
    game.load(search.start);
    game.with(|game| game.candidates(scope, &mut actions))?;
    for action in actions.iter().take_while(|_| !search.is_stopped()) {
        game.load(search.start);
        if game.attempt(&action).await? && game.state().ledger.moves <= search.start.ledger.moves + 1 {
            match action {
                Action::Tap(_) => of_taps.push(packer.digest(game.state())),
                _ => drop(of_others.insert(packer.digest(game.state()))),
            }
        }
    }
    Ok(!of_taps.is_empty() && of_taps.iter().all(|digest| of_others.contains(digest)))
}

/// A state that may be kept for the next depth. The best is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    distance: i64,
    moves: u32,
    digest: u64,
    parent: usize,
    action: usize,
}

/// A kept state, with its place in the trail.
type Kept = (State, Option<usize>);

struct Beam<'a> {
    search: &'a Search<'a>,
    width: usize,
    scope: Scope,
    gauge: Gauge<'a>,
    packer: Packer,
    /// The digests of all states that were ever kept.
    seen: FxHashSet<u64>,
    /// The action that led to each of them, and the place of the one before.
    trail: Vec<(Action, Option<usize>)>,
    steps: u64,
}

impl Beam<'_> {
    /// Whether two depths of states and the trail are within this thread's share of the memory.
    fn fits(&self) -> bool {
        let state = self.search.start.board.grid().slots() * size_of::<Cell>() + 2 * LEDGER_BYTES;
        let needed = self.width.saturating_mul(2 * state).saturating_add(size_of_val(&*self.trail) * 3 / 2);
        self.width == 1 || needed as u64 <= self.search.budget.memory / 4 / self.search.threads() as u64
    }

    /// Tells whether it found a win. More `effort` goes deeper.
    async fn run(&mut self, game: &mut MeteredGame<'_>, effort: usize) -> Result<bool, Fault> {
        let mut kept: Vec<Kept> = vec![(self.search.start.clone(), None)];
        self.seen.insert(self.packer.digest(self.search.start));
        let patience = effort * (FIRST_PATIENCE + self.search.start.board.grid().area());
        let (mut nearest, mut last_progress) = (i64::MAX, 0);
        let mut actions = ActionList::default();
        for depth in 0..effort * FIRST_DEPTH {
            let mut children = BinaryHeap::new();
            let mut met = FxHashSet::default();
            for (parent, (state, place)) in kept.iter().enumerate() {
                game.load(state);
                game.with(|game| game.candidates(self.scope, &mut actions))?;
                self.search.count_states(1);
                for (number, action) in actions.iter().enumerate() {
                    if self.search.is_stopped() {
                        return Ok(false);
                    }
                    match self.play(game, state, &action).await? {
                        Some(Outcome::Won) => return self.search.offer(game, self.actions_to(*place, &action)).await,
                        Some(Outcome::Playing) => children.extend(self.judge(game.state(), parent, number, &mut met)),
                        _ => {}
                    }
                    if children.len() > self.width {
                        children.pop();
                    }
                }
            }
            let mut children = children.into_sorted_vec();
            if let Some(best) = children.first().filter(|best| best.distance < nearest) {
                (nearest, last_progress) = (best.distance, depth);
            }
            if children.is_empty() || depth - last_progress > patience || !self.fits() {
                break;
            }
            children.sort_by_key(|child| child.parent);
            kept = self.keep(game, &kept, &children).await?;
        }
        Ok(false)
    }

    /// In real time an action shows its effect only on the next tick, so that is played with it.
    fn with_effect(&self, action: &Action) -> impl DoubleEndedIterator<Item = Action> + use<> {
        let is_delayed = self.search.level.puzzle.rules.real_time.is_some() && !action.is_tick();
        std::iter::once(action.clone()).chain(is_delayed.then_some(Action::Tick(1)))
    }

    /// Gives `None` for a refusal.
    async fn play(
        &mut self,
        game: &mut MeteredGame<'_>,
        state: &State,
        action: &Action,
    ) -> Result<Option<Outcome>, Fault> {
        self.steps += 1;
        game.count_pass();
        game.load(state);
        for action in self.with_effect(action) {
            if game.state().ledger.outcome == Outcome::Playing && !game.attempt(&action).await? {
                return Ok(None);
            }
        }
        Ok(Some(game.state().ledger.outcome))
    }

    fn judge(&mut self, state: &State, parent: usize, action: usize, met: &mut FxHashSet<u64>) -> Option<Child> {
        let moves = state.ledger.moves - self.search.start.ledger.moves;
        let digest = self.packer.digest(state);
        let is_new = moves < self.search.bound() && !self.seen.contains(&digest) && met.insert(digest);
        is_new.then(|| Child { distance: sortable(self.gauge.distance(state)), moves, digest, parent, action })
    }

    /// Plays the chosen children again: that is cheaper than copying every child in case.
    async fn keep(
        &mut self,
        game: &mut MeteredGame<'_>,
        parents: &[Kept],
        children: &[Child],
    ) -> Result<Vec<Kept>, Fault> {
        let (mut kept, mut actions) = (Vec::with_capacity(children.len()), ActionList::default());
        for siblings in children.chunk_by(|a, b| a.parent == b.parent).take_while(|_| !self.search.is_stopped()) {
            let (state, place) = &parents[siblings[0].parent];
            game.load(state);
            game.with(|game| game.candidates(self.scope, &mut actions))?;
            for child in siblings {
                let Some(action) = actions.get(child.action) else { continue };
                self.play(game, state, &action).await?;
                self.seen.insert(child.digest);
                kept.push((game.state().clone(), Some(self.trail.len())));
                self.trail.push((action, *place));
            }
        }
        Ok(kept)
    }

    fn actions_to(&self, place: Option<usize>, last: &Action) -> Vec<Action> {
        let places = std::iter::successors(place, |&place| self.trail[place].1);
        let backwards = std::iter::once(last).chain(places.map(|place| &self.trail[place].0));
        let mut actions: Vec<Action> = backwards.flat_map(|action| self.with_effect(action).rev()).collect();
        actions.reverse();
        actions
    }
}

/// A whole number that sorts as the float does.
fn sortable(number: f64) -> i64 {
    let bits = number.to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
