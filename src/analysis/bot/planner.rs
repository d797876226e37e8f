//! Looking several moves ahead, within a budget of positions tried.
//!
//! Where luck has a part, each choice is rolled out in several imagined futures, and the worse half
//! is dropped after each round. Where it has none, one future is enough, and a beam goes deeper.

use super::Decision;
use super::lookahead::Lookahead;
use crate::analysis::beam::{Beam, Ranking};
use crate::analysis::evaluator::{Evaluation, Evaluator};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, ActionList, Puzzle, Scope, State, Stream};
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

/// What the planner may spend on a move. It finishes the round that it is in.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub positions: usize,
    /// A reading of the meter.
    pub until: u64,
}

/// Picks one of some choices in the real state.
pub(super) async fn plan(
    ahead: &mut Lookahead<'_>,
    state: &State,
    choices: impl Iterator<Item = Action>,
    allowance: Allowance,
    rng: &mut Stream,
) -> Result<Decision, Diagnostic> {
    let root = &ahead.imagine(state, rng.word());
    let Lookahead { puzzle, evaluator, game, .. } = ahead;
    game.load(root);
    let before = game.evaluate(evaluator)?;
    let (mut accepted, mut evaluations, mut has_luck) = (Vec::new(), Vec::new(), false);
    for choice in choices {
        if game.play_from(root, &choice).await? {
            has_luck |= game.state().ledger.rngs.differ_from(&root.ledger.rngs);
            evaluations.push(game.evaluate(evaluator)?);
            accepted.push(choice);
        }
        if game.meter.spent() >= allowance.until && !accepted.is_empty() {
            break;
        }
    }
    let among = accepted.iter().filter(|choice| !choice.is_tick()).count();
    if accepted.len() <= 1 || game.meter.spent() >= allowance.until {
        let better = |best: (Action, Evaluation), next: (Action, Evaluation)| if next.1 > best.1 { next } else { best };
        return Ok(Decision::new(accepted.into_iter().zip(evaluations).reduce(better).map(|best| best.0), among));
    }
    rng.shuffle(&mut accepted);
    let mean = |gain: &dyn Fn(&Evaluation) -> f64| {
        evaluations.iter().map(gain).map(f64::abs).sum::<f64>() / evaluations.len() as f64
    };
    let usual_score = mean(&|after| after.score as f64 - before.score as f64).max(1.0);
    let usual_move = mean(&|after| after.progress - before.progress) + PER_USUAL_SCORE;
    let values = Values {
        puzzle,
        evaluator,
        per_point: PER_USUAL_SCORE / usual_score,
        per_special: PER_SPECIAL * usual_move,
        specials: puzzle.rules.kinds().filter(|(_, kind)| kind.blast.is_some()).map(|(tile, _)| tile).collect(),
    };
    let scope = Scope { waits: puzzle.rules.real_time.is_some(), ..Scope::USUAL };
    let left = Allowance { positions: allowance.positions.saturating_sub(accepted.len()), ..allowance };
    let mut planner = Planner { game, values, rng, scope, left };
    let choice =
        if has_luck { planner.by_rollouts(root, accepted).await } else { planner.by_beam(root, accepted).await };
    Ok(Decision::new(choice?, among))
}

/// Makes of an evaluation one number, which can be averaged.
struct Values<'s, 'a> {
    puzzle: &'a Puzzle,
    evaluator: &'s mut Evaluator<'a>,
    per_point: f64,
    per_special: f64,
    specials: Vec<Tile>,
}

impl Ranking for Values<'_, '_> {
    const HASTE: f64 = 0.02;
    const TAKES_FIRST_WIN: bool = false;

    fn digest(&self, state: &State) -> Option<u64> {
        Some(state.position(self.puzzle))
    }

    fn value(&mut self, game: &mut MeteredGame<'_>) -> Result<f64, Diagnostic> {
        let Evaluation { outcome, progress, score } = game.evaluate(self.evaluator)?;
        let State { board, ledger, .. } = game.state();
        let moves_left = self.puzzle.limits.moves.map_or(u32::MAX, |limit| limit.saturating_sub(ledger.moves));
        let time_to_fire = f64::from(moves_left.min(MOVES_TO_FIRE)) / f64::from(MOVES_TO_FIRE);
        let specials: u32 = self.specials.iter().map(|&tile| board.count(tile)).sum();
        let kept = self.per_special * time_to_fire * f64::from(specials);
        Ok(f64::from(outcome) + progress + self.per_point * score as f64 + kept)
    }
}

struct Planner<'s, 'a> {
    game: &'s mut MeteredGame<'a>,
    values: Values<'s, 'a>,
    rng: &'s mut Stream,
    scope: Scope,
    left: Allowance,
}

impl Planner<'_, '_> {
    fn can_go_on(&self) -> bool {
        self.left.positions > 0 && self.game.meter.spent() < self.left.until
    }

    fn count(&mut self, positions: usize) {
        self.left.positions = self.left.positions.saturating_sub(positions);
    }

    /// The value of what a choice leads to. `None` if it is refused, which tries no position.
    async fn attempt(&mut self, from: &State, choice: &Action) -> Result<Option<f64>, Diagnostic> {
        if !self.game.play_from(from, choice).await? {
            return Ok(None);
        }
        self.count(1);
        self.values.value(self.game).map(Some)
    }

    async fn by_rollouts(&mut self, root: &State, choices: Vec<Action>) -> Result<Option<Action>, Diagnostic> {
        let mut field: Vec<(Action, f64)> = choices.into_iter().map(|choice| (choice, 0.0)).collect();
        let (mut future, mut spare) = (root.clone(), (root.clone(), ActionList::default()));
        // A first sifting, one move deep, leaves as many as the budget can roll out a few times.
        let affordable = (self.left.positions / (8 * ROLLOUT_MOVES * field.len())).max(2);
        let mut depth = if field.len() > affordable { 0 } else { ROLLOUT_MOVES };
        while field.len() > 1 {
            let kept = field.len().div_ceil(2).min(affordable);
            let rounds_left = 1 + kept.next_power_of_two().ilog2() as usize;
            let until = self.left.positions - self.left.positions / rounds_left;
            loop {
                // All choices meet the same future, so that luck favours none.
                future.ledger.reseed(self.rng.word());
                for (choice, total) in &mut field {
                    *total += self.roll_out(&future, choice, depth, &mut spare).await?;
                }
                if self.left.positions <= until || !self.can_go_on() {
                    break;
                }
            }
            field.sort_by(|a, b| b.1.total_cmp(&a.1));
            field.truncate(if self.can_go_on() { kept } else { 1 });
            depth = ROLLOUT_MOVES;
        }
        Ok(field.pop().map(|(choice, _)| choice))
    }

    async fn roll_out(
        &mut self,
        from: &State,
        first: &Action,
        depth: usize,
        (state, choices): &mut (State, ActionList),
    ) -> Result<f64, Diagnostic> {
        let Some(mut value) = self.attempt(from, first).await? else {
            self.count(1);
            self.game.load(from);
            return self.values.value(self.game);
        };
        let (mut total, mut weight) = (value, 1.0);
        for _ in 0..depth {
            self.game.candidates(self.scope, choices).await?;
            state.copy_from(self.game.state());
            let mut best: Option<(f64, Action)> = None;
            for choice in choices.iter() {
                let tried = self.attempt(state, &choice).await?.map(|value| (value, choice));
                best = tried.filter(|tried| best.as_ref().is_none_or(|best| tried.0 > best.0)).or(best);
            }
            let Some((_, choice)) = best else { break };
            // The move was picked knowing its luck. It is played in a new future, as a player would have to.
            state.ledger.reseed(self.rng.word());
            let Some(next) = self.attempt(state, &choice).await? else { break };
            weight *= DISCOUNT;
            total += weight * (next - value);
            value = next;
        }
        Ok(total)
    }

    async fn by_beam(&mut self, root: &State, mut choices: Vec<Action>) -> Result<Option<Action>, Diagnostic> {
        let width = (self.left.positions / choices.len()).isqrt().max(1);
        let mut beam = Beam::new(root, width, self.scope, self.rng.word(), &self.values);
        let mut best = None;
        loop {
            beam.deepen(self.game, &mut self.values).await.map_err(|fault| fault.error)?;
            self.count(std::mem::take(&mut beam.tries));
            let ended = beam.ended().filter(|ended| beam.leader().is_none_or(|leader| ended.value > leader.value));
            best = ended.or(beam.leader()).cloned().or(best);
            let is_settled = ended.is_some() && self.values.puzzle.can_be_won();
            if beam.lines() == 0 || is_settled || !self.can_go_on() {
                let first = best.and_then(|tip| beam.actions(&tip, self.game).into_iter().next());
                return Ok(first.or(choices.pop()));
            }
        }
    }
}
