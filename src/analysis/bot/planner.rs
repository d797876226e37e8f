//! Looking several moves ahead, within a budget of nodes: positions tried.
//!
//! Where luck has a part, each choice is rolled out in several imagined futures, and the worse half
//! is dropped after each round. Where it has none, one future is enough, and a beam goes deeper.

use rustc_hash::FxHashSet;

use super::Decision;
use super::judge::Worth;
use super::lookahead::{Choice, Lookahead};
use crate::engine::{ActionList, Outcome, Scope, State, Stream};
use crate::grid::Tile;
use crate::source::Diagnostic;

/// The moves of a rollout after the first, which are played greedily.
const ROLLOUT_MOVES: usize = 2;
/// Each move of a rollout counts for this much of the one before: it is less sure to happen.
const DISCOUNT: f64 = 0.9;
/// The progress that a usual move's score is taken for. It matters only where the goals do not.
const PER_USUAL_SCORE: f64 = 0.002;
/// What a tile that can fire is worth while it is kept, in usual moves.
const PER_SPECIAL: f64 = 0.6;
/// With fewer moves left than this, there is ever less time to fire it.
const MOVES_TO_FIRE: u32 = 5;
/// The share of its way that counts towards a line of the beam, so that sooner beats later.
const HASTE: f64 = 0.02;

pub(super) fn plan(
    ahead: &mut Lookahead<'_>,
    root: &State,
    legal: &ActionList,
    nodes: u32,
    dice: &mut Stream,
) -> Result<Decision, Diagnostic> {
    let before = ahead.judge.worth(root);
    let (mut candidates, mut worths, mut has_luck) = (Vec::new(), Vec::new(), false);
    for choice in ahead.choices(legal) {
        if ahead.is_cancelled() {
            return Ok(Decision::default());
        }
        if let Some(worth) = ahead.attempt(root, &choice)? {
            has_luck |= ahead.game.state().ledger.rngs.differ_from(&root.ledger.rngs);
            candidates.push(choice);
            worths.push(worth);
        }
    }
    let among = candidates.iter().flatten().count();
    if candidates.len() <= 1 {
        return Ok(Decision { action: candidates.pop().flatten(), among });
    }
    dice.shuffle(&mut candidates);
    let mean = |gain: &dyn Fn(&Worth) -> f64| worths.iter().map(gain).map(f64::abs).sum::<f64>() / worths.len() as f64;
    let usual_score = mean(&|worth| worth.score as f64 - before.score as f64).max(1.0);
    let usual_move = mean(&|worth| worth.progress - before.progress) + PER_USUAL_SCORE;
    let specials = ahead.puzzle.rules.kinds().filter(|(_, kind)| kind.blast.is_some()).map(|(tile, _)| tile).collect();
    let mut search = Search {
        ahead,
        dice,
        legal: ActionList::default(),
        nodes_left: (nodes as usize).saturating_sub(candidates.len()),
        per_point: PER_USUAL_SCORE / usual_score,
        per_special: PER_SPECIAL * usual_move,
        specials,
    };
    let action = if has_luck { search.by_rollouts(root, candidates) } else { search.by_beam(root, candidates) }?;
    Ok(Decision { action, among })
}

struct Search<'s, 'a> {
    ahead: &'s mut Lookahead<'a>,
    dice: &'s mut Stream,
    legal: ActionList,
    nodes_left: usize,
    per_point: f64,
    per_special: f64,
    specials: Vec<Tile>,
}

/// A line of play in the beam.
struct Line {
    /// The number of the candidate that it began with.
    first: usize,
    state: State,
    /// The sum of the values on its way.
    way: f64,
}

impl Search<'_, '_> {
    fn can_go_on(&self) -> bool {
        self.nodes_left > 0 && !self.ahead.is_cancelled()
    }

    /// The value of what a choice leads to, as one number that can be averaged.
    fn attempt(&mut self, from: &State, choice: &Choice) -> Result<Option<f64>, Diagnostic> {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        Ok(self.ahead.attempt(from, choice)?.map(|worth| self.value(worth, self.ahead.game.state())))
    }

    fn value(&self, worth: Worth, State { board, ledger, .. }: &State) -> f64 {
        let moves_left = self.ahead.puzzle.limits.moves.map_or(u32::MAX, |limit| limit.saturating_sub(ledger.moves));
        let time_to_fire = f64::from(moves_left.min(MOVES_TO_FIRE)) / f64::from(MOVES_TO_FIRE);
        let specials: u32 = self.specials.iter().map(|&tile| board.count(tile)).sum();
        let kept = self.per_special * time_to_fire * f64::from(specials);
        f64::from(worth.fate) + worth.progress + self.per_point * worth.score as f64 + kept
    }

    /// The choices in the state of the last attempt.
    fn next_choices(&mut self) -> Result<Vec<Choice>, Diagnostic> {
        self.ahead.game.candidates(Scope::USUAL, &mut self.legal)?;
        let is_playing = self.ahead.game.state().ledger.outcome == Outcome::Playing;
        Ok(self.ahead.choices(&self.legal).filter(|_| is_playing).collect())
    }

    fn by_rollouts(&mut self, root: &State, candidates: Vec<Choice>) -> Result<Choice, Diagnostic> {
        let mut field: Vec<(Choice, f64)> = candidates.into_iter().map(|choice| (choice, 0.0)).collect();
        let (mut future, mut spare) = (root.clone(), root.clone());
        // A first sifting, one move deep, leaves as many as the budget can roll out a few times.
        let affordable = (self.nodes_left / (8 * ROLLOUT_MOVES * field.len())).max(2);
        let mut depth = if field.len() > affordable { 0 } else { ROLLOUT_MOVES };
        while field.len() > 1 {
            let kept = field.len().div_ceil(2).min(affordable);
            let rounds_left = 1 + kept.next_power_of_two().ilog2() as usize;
            let until = self.nodes_left - self.nodes_left / rounds_left;
            loop {
                // All candidates meet the same future, so that luck favours none.
                future.ledger.reseed(self.dice.word());
                for (choice, total) in &mut field {
                    *total += self.roll_out(&future, choice, depth, &mut spare)?;
                }
                if self.nodes_left <= until || !self.can_go_on() {
                    break;
                }
            }
            field.sort_by(|a, b| b.1.total_cmp(&a.1));
            field.truncate(if self.can_go_on() { kept } else { 1 });
            depth = ROLLOUT_MOVES;
        }
        Ok(field.pop().and_then(|(choice, _)| choice))
    }

    fn roll_out(&mut self, from: &State, first: &Choice, depth: usize, spare: &mut State) -> Result<f64, Diagnostic> {
        let Some(mut value) = self.attempt(from, first)? else {
            return Ok(self.value(self.ahead.judge.worth(from), from));
        };
        let (mut total, mut weight) = (value, 1.0);
        for _ in 0..depth {
            let choices = self.next_choices()?;
            spare.copy_from(self.ahead.game.state());
            let mut best: Option<(f64, &Choice)> = None;
            for choice in &choices {
                let tried = self.attempt(spare, choice)?.map(|value| (value, choice));
                best = tried.filter(|tried| best.is_none_or(|best| tried.0 > best.0)).or(best);
            }
            let Some((_, choice)) = best else { break };
            // The move was picked knowing its luck. It is played in a new future, as a player would have to.
            spare.ledger.reseed(self.dice.word());
            let Some(next) = self.attempt(spare, choice)? else { break };
            weight *= DISCOUNT;
            total += weight * (next - value);
            value = next;
        }
        Ok(total)
    }

    fn by_beam(&mut self, root: &State, mut candidates: Vec<Choice>) -> Result<Choice, Diagnostic> {
        let width = (self.nodes_left / candidates.len()).isqrt().max(1);
        let mut seen = FxHashSet::from_iter([root.position(self.ahead.puzzle)]);
        let mut beam = vec![(Line { first: 0, state: root.clone(), way: 0.0 }, candidates.clone())];
        // The rank and first choice of the best line that has ended, and of the best that goes on.
        let (mut ended, mut leading): (Option<(f64, usize)>, _) = (None, None);
        for depth in 1.. {
            let mut children: Vec<(f64, Line)> = Vec::new();
            for (parent, choices) in &beam {
                for (number, choice) in choices.iter().enumerate() {
                    let Some(value) = self.attempt(&parent.state, choice)? else { continue };
                    let (state, way) = (self.ahead.game.state(), parent.way + value);
                    let first = if depth == 1 { number } else { parent.first };
                    let rank = value + HASTE * way / f64::from(depth);
                    if state.ledger.outcome != Outcome::Playing {
                        ended = ended.filter(|ended| ended.0 >= rank).or(Some((rank, first)));
                    } else if seen.insert(state.position(self.ahead.puzzle)) {
                        let place = children.partition_point(|child| child.0 >= rank);
                        if place < width {
                            children.truncate(width - 1);
                            children.insert(place, (rank, Line { first, state: state.clone(), way }));
                        }
                    }
                }
            }
            leading = children.first().map(|(rank, line)| (*rank, line.first)).or(leading.filter(|_| ended.is_none()));
            let has_won = self.ahead.puzzle.can_be_won() && ended > leading;
            if children.is_empty() || has_won || !self.can_go_on() {
                break;
            }
            beam.clear();
            for (_, line) in children {
                self.ahead.game.load(&line.state);
                beam.push((line, self.next_choices()?));
            }
        }
        let best = if ended > leading { ended } else { leading };
        Ok(candidates.swap_remove(best.map_or(0, |(_, first)| first)))
    }
}
