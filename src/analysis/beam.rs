//! Beam search, for the planner and the solver: keep only the most promising lines of play at each depth.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::metered_game::{Fault, MeteredGame};
use crate::engine::{Action, ActionList, Outcome, Scope, State, scramble};
use crate::source::Diagnostic;

/// In nodes: a child's digest is looked up in two sets, and it may be ranked.
const PER_CHILD: u64 = 15;

/// What a beam is after.
pub(super) trait Ranking {
    /// The share of its mean value so far that counts towards a line, so that sooner beats later.
    const HASTE: f64;
    /// The first win ends the search, where otherwise the whole depth is tried.
    const TAKES_FIRST_WIN: bool;

    /// The same for states that count as one. `None` for a state that is of no use.
    fn digest(&self, state: &State) -> Option<u64>;

    /// Of the game's state. Higher is better.
    fn value(&mut self, game: &mut MeteredGame<'_>) -> Result<f64, Diagnostic>;
}

/// The last action of a line.
#[derive(Clone)]
pub(super) struct Tip {
    pub value: f64,
    action: Action,
    /// The place in the trail of the action before it.
    parent: Option<usize>,
}

/// Orders lines, the best first: by value, then by moves, and then by lot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(i64, u32, u64);

/// A line that may be kept for the next depth.
struct Child {
    tip: Tip,
    digest: u64,
    sum: f64,
}

/// A line that is kept.
#[derive(Clone, Copy)]
struct Line {
    /// Of its state.
    slot: usize,
    /// In the trail.
    place: Option<usize>,
    /// Of the values on its way.
    sum: f64,
}

pub(super) struct Beam {
    width: usize,
    scope: Scope,
    /// Decides among equals.
    seed: u64,
    /// The best first.
    lines: Vec<Line>,
    /// By slot: those of the lines, and buffers for the next depth.
    states: Vec<State>,
    next_states: Vec<State>,
    /// The digests of all states that were ever kept, and the tip of each.
    seen: FxHashSet<u64>,
    trail: Vec<Tip>,
    ended: Option<(Rank, Tip)>,
    pub depth: usize,
    /// How many actions have been accepted.
    pub tries: usize,
}

impl Beam {
    pub fn new(start: &State, width: usize, scope: Scope, seed: u64, ranking: &impl Ranking) -> Self {
        Self {
            width,
            scope,
            seed,
            lines: vec![Line { slot: 0, place: None, sum: 0.0 }],
            states: vec![start.clone()],
            next_states: Vec::new(),
            seen: ranking.digest(start).into_iter().collect(),
            trail: Vec::new(),
            ended: None,
            depth: 0,
            tries: 0,
        }
    }

    /// How many lines go on.
    pub fn lines(&self) -> usize {
        self.lines.len()
    }

    /// How many lines have been kept at all depths.
    pub fn kept(&self) -> usize {
        self.trail.len()
    }

    /// The best line that goes on.
    pub fn leader(&self) -> Option<&Tip> {
        Some(&self.trail[self.lines.first()?.place?])
    }

    /// The best line in which the game is over.
    pub fn ended(&self) -> Option<&Tip> {
        self.ended.as_ref().map(|(_, tip)| tip)
    }

    /// The actions of a line from the start, each with the tick that shows its effect if it needs one.
    pub fn actions(&self, tip: &Tip, game: &MeteredGame<'_>) -> Vec<Action> {
        self.actions_after(tip.parent, Some(&tip.action), game)
    }

    fn actions_after(&self, place: Option<usize>, last: Option<&Action>, game: &MeteredGame<'_>) -> Vec<Action> {
        let places = std::iter::successors(place, |&place| self.trail[place].parent);
        let backwards: Vec<&Action> = last.into_iter().chain(places.map(|place| &self.trail[place].action)).collect();
        backwards.into_iter().rev().flat_map(|action| game.with_effect(action)).collect()
    }

    /// Tries every action after every line, and keeps the best.
    pub async fn deepen<R: Ranking>(&mut self, game: &mut MeteredGame<'_>, ranking: &mut R) -> Result<(), Fault> {
        self.depth += 1;
        let (mut best, mut children) = (BinaryHeap::<(Rank, usize)>::new(), Vec::new());
        let (mut met, mut actions) = (FxHashSet::default(), ActionList::default());
        for Line { slot: from, place: parent, sum } in std::mem::take(&mut self.lines) {
            game.load(&self.states[from]);
            let listed = game.candidates(self.scope, &mut actions).await;
            listed.map_err(|error| Fault { error, actions: self.actions_after(parent, None, game) })?;
            for action in actions.iter() {
                let fault = |error, game: &_| Fault { error, actions: self.actions_after(parent, Some(&action), game) };
                if !game.play_from(&self.states[from], &action).await.map_err(|error| fault(error, game))? {
                    continue;
                }
                game.count_pass();
                game.meter.count(PER_CHILD);
                let (outcome, moves) = (game.state().ledger.outcome, game.state().ledger.moves);
                let is_new = |digest: &u64| !self.seen.contains(digest) && met.insert(*digest);
                let digest = ranking.digest(game.state());
                let digest = if outcome == Outcome::Playing { digest.filter(is_new) } else { digest };
                let value = digest.map(|_| ranking.value(game)).transpose().map_err(|error| fault(error, game))?;
                self.tries += 1;
                let Some((digest, value)) = digest.zip(value) else { continue };

                let sum = sum + value;
                let tip = Tip { value: value + R::HASTE * sum / self.depth as f64, action, parent };
                let rank = Rank(sortable(-tip.value), moves, scramble(digest ^ self.seed));
                if outcome != Outcome::Playing {
                    self.ended = self.ended.take().filter(|(best, _)| *best <= rank).or(Some((rank, tip)));
                    if outcome == Outcome::Won && R::TAKES_FIRST_WIN {
                        return Ok(());
                    }
                } else if let Some(slot) = admit(&mut best, self.width, rank) {
                    put(&mut children, slot, Child { tip, digest, sum });
                    match self.next_states.get_mut(slot) {
                        Some(state) => state.copy_from(game.state()),
                        None => self.next_states.push(game.state().clone()),
                    }
                }
            }
        }
        let first = self.trail.len();
        let line = |(_, slot): (Rank, usize)| Line { slot, place: Some(first + slot), sum: children[slot].sum };
        self.lines = best.into_sorted_vec().into_iter().map(line).collect();
        self.seen.extend(children.iter().map(|child| child.digest));
        self.trail.extend(children.into_iter().map(|child| child.tip));
        std::mem::swap(&mut self.states, &mut self.next_states);
        Ok(())
    }
}

/// The slot for a child of this rank, if it is among the best so far. It may be that of the worst.
fn admit(best: &mut BinaryHeap<(Rank, usize)>, width: usize, rank: Rank) -> Option<usize> {
    if best.len() < width {
        best.push((rank, best.len()));
        return Some(best.len() - 1);
    }
    let mut worst = best.peek_mut().filter(|worst| rank < worst.0)?;
    worst.0 = rank;
    Some(worst.1)
}

fn put(children: &mut Vec<Child>, slot: usize, child: Child) {
    match children.get_mut(slot) {
        Some(old) => *old = child,
        None => children.push(child),
    }
}

/// A whole number that sorts as the float does.
fn sortable(number: f64) -> i64 {
    let bits = number.to_bits().cast_signed();
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
