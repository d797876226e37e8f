//! Trying actions in a future that is the bot's own invention.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Decision;
use crate::analysis::evaluator::{Evaluation, Evaluator, Heuristic, guess, guess_for_all_deals};
use crate::analysis::meter::Meter;
use crate::analysis::metered_game::{MeteredGame, glance, play};
use crate::engine::{Action, ActionList, Game, Outcome, Puzzle, State, Stream, WhenStuck};
use crate::level::Level;
use crate::source::Diagnostic;

/// In cells. Up to this, copying the board for a try is quicker than taking the try back.
const LARGEST_COPIED_BOARD: usize = 64 * 64;

/// A choice that was accepted, and what came of it.
#[derive(Clone)]
pub(super) struct Tried {
    pub action: Action,
    pub evaluation: Evaluation,
    /// The tiles that it clears in a wave.
    pub size: f64,
}

pub(super) struct Lookahead<'a> {
    pub puzzle: &'a Puzzle,
    pub evaluator: Evaluator<'a>,
    /// Holds the result of the last try.
    pub game: MeteredGame<'a>,
    /// What to steer by beside the goals, if that is the same in every game.
    heuristics: Option<Vec<Heuristic>>,
    /// The buffer for the state that a decision starts from.
    root: Option<State>,
    /// What the best choice so far leads to, where being stuck loses.
    leader: Option<State>,
}

impl<'a> Lookahead<'a> {
    pub fn new(level: &'a Level, meter: &'a Meter) -> Result<Self, Diagnostic> {
        let (puzzle, game) = (&level.puzzle, MeteredGame::new(level, meter)?);
        Ok(Self { puzzle, evaluator: Evaluator::new(puzzle), game, heuristics: None, root: None, leader: None })
    }

    /// One that will see many games, and so guesses at the script's aim only once where it can.
    pub fn for_many_games(level: &'a Level, meter: &'a Meter) -> Result<Self, Diagnostic> {
        let mut ahead = Self::new(level, meter)?;
        ahead.heuristics = ahead.game.with(guess_for_all_deals);
        Ok(ahead)
    }

    pub fn begin(&mut self, real: &mut Game, rng: &mut Stream) -> Result<(), Diagnostic> {
        let seed = rng.word();
        let own = self.heuristics.clone().unwrap_or_else(|| self.game.with(|game| guess(game, real.state(), seed)));
        let route = self.puzzle.rules.inputs.walking.map(|_| Heuristic::Route);
        self.evaluator.begin(real, own.into_iter().chain([Heuristic::Goals]).chain(route))
    }

    /// The real game has come to this state.
    pub fn arrive(&mut self, state: &State) {
        self.game.meter.count(4 * self.evaluator.arrive(state) as u64);
    }

    /// A copy of the real state with other RNGs, which is why no strategy can see a coming draw.
    pub fn imagine(&mut self, state: &State, seed: u64) -> State {
        self.game.count_copy();
        let mut root = self.root.take().unwrap_or_else(|| state.clone());
        root.copy_from(state);
        root.ledger.reseed(seed);
        root
    }

    /// The candidates and, in real time, waiting.
    pub fn choices<'l>(&self, candidates: &'l ActionList) -> impl Iterator<Item = Action> + use<'l> {
        candidates.iter().chain(self.puzzle.rules.real_time.map(|_| Action::Tick(1)))
    }

    /// The choice that is worth most after one move; among equals, any. The real game is left as it was.
    pub fn greedy(
        &mut self,
        real: &mut Game,
        candidates: &ActionList,
        rng: &mut Stream,
        cancel: &AtomicBool,
    ) -> Result<Decision, Diagnostic> {
        let (seed, rules) = (rng.word(), &self.puzzle.rules);
        if self.puzzle.grid().slots() > LARGEST_COPIED_BOARD {
            return self.best(real, Future::Seeded(seed), candidates, play, rng, cancel);
        }
        let root = self.imagine(real.state(), seed);
        // Finding out whether the player is stuck can cost as much as a move, so only the best choice is checked.
        let mut decision = None;
        if rules.real_time.is_none() {
            let quick = self.best(real, Future::Copied(&root), candidates, glance, rng, cancel)?;
            let is_stuck = quick.action.is_some() && self.leader_is_stuck()?;
            decision = (!is_stuck).then_some(quick);
        }
        let decision =
            decision.map_or_else(|| self.best(real, Future::Copied(&root), candidates, play, rng, cancel), Ok);
        self.root = Some(root);
        decision
    }

    /// Tries every choice once. The real game is left as it was.
    pub fn survey(
        &mut self,
        real: &mut Game,
        candidates: &ActionList,
        rng: &mut Stream,
        cancel: &AtomicBool,
    ) -> Result<Vec<Tried>, Diagnostic> {
        let (seed, mut all) = (rng.word(), Vec::new());
        let root = (self.puzzle.grid().slots() <= LARGEST_COPIED_BOARD).then(|| self.imagine(real.state(), seed));
        let future = root.as_ref().map_or(Future::Seeded(seed), Future::Copied);
        for action in self.choices(candidates).take_while(|_| !cancel.load(Ordering::Relaxed)) {
            let tried = future.visit(real, &mut self.game, |game| {
                let before = game.tally();
                let evaluation = play(game, &action)?.then(|| self.evaluator.evaluate(game)).transpose()?;
                let (cleared, waves) = (game.tally().cleared - before.cleared, game.tally().waves - before.waves);
                Ok::<_, Diagnostic>(evaluation.map(|evaluation| (evaluation, cleared as f64 / waves.max(1) as f64)))
            })?;
            all.extend(tried.map(|(evaluation, size)| Tried { action, evaluation, size }));
        }
        self.root = root;
        Ok(all)
    }

    /// The choice that is worth most over several worlds. One that is `proposed` stands unless it loses in more of them.
    pub async fn weigh(
        &mut self,
        worlds: &[State],
        candidates: &ActionList,
        proposed: Option<Action>,
        rng: &mut Stream,
    ) -> Result<Decision, Diagnostic> {
        let mut weighed = Vec::new();
        for choice in self.choices(candidates) {
            let (mut sum, mut losses) = (Evaluation { outcome: 0, progress: 0.0, score: 0 }, None);
            for world in worlds {
                self.game.load(world);
                if self.game.attempt(&choice).await? {
                    let Evaluation { outcome, progress, score } = self.game.evaluate(&mut self.evaluator)?;
                    (sum.outcome, sum.progress) = (sum.outcome + outcome, sum.progress + progress);
                    sum.score = sum.score.saturating_add(score);
                    *losses.get_or_insert(0) += usize::from(outcome < 0);
                }
            }
            weighed.extend(losses.map(|losses| (choice, sum, losses)));
        }
        rng.shuffle(&mut weighed);
        let best = weighed.iter().reduce(|best, other| if other.1 > best.1 { other } else { best });
        let is_no_worse = |losses: usize| best.is_some_and(|best| losses <= best.2);
        let own = weighed.iter().find(|(choice, _, losses)| Some(choice) == proposed.as_ref() && is_no_worse(*losses));
        let among = weighed.iter().filter(|(choice, ..)| !choice.is_tick()).count();
        Ok(Decision::new(own.or(best).map(|(choice, ..)| choice.clone()), among))
    }

    fn leader_is_stuck(&mut self) -> Result<bool, Diagnostic> {
        let Some(leader) = self.leader.as_ref().filter(|leader| leader.ledger.outcome == Outcome::Playing) else {
            return Ok(false);
        };
        self.game.load(leader);
        self.game.with(Game::finish_turn)?;
        Ok(self.game.state().ledger.outcome == Outcome::Lost)
    }

    #[inline]
    fn best(
        &mut self,
        real: &mut Game,
        future: Future<'_>,
        candidates: &ActionList,
        play: impl Fn(&mut Game, &Action) -> Result<bool, Diagnostic>,
        rng: &mut Stream,
        cancel: &AtomicBool,
    ) -> Result<Decision, Diagnostic> {
        let (mut best, mut most, mut equals, mut among) = (None, None, 0, 0);
        for choice in self.choices(candidates).take_while(|_| !cancel.load(Ordering::Relaxed)) {
            let evaluation = future.visit(real, &mut self.game, |game| {
                play(game, &choice)?.then(|| self.evaluator.evaluate(game)).transpose()
            })?;
            if evaluation.is_none() {
                continue;
            }
            among += usize::from(!choice.is_tick());
            if evaluation < most {
                continue;
            }
            equals = if evaluation > most { 1 } else { equals + 1 };
            if equals == 1 || rng.below(equals) == 0 {
                (best, most) = (Some(choice), evaluation);
                if self.puzzle.rules.when_stuck == WhenStuck::Lose {
                    self.leader.get_or_insert_with(|| self.game.state().clone()).copy_from(self.game.state());
                }
            }
        }
        Ok(Decision::new(best, among))
    }
}

/// Where a choice is tried.
#[derive(Clone, Copy)]
enum Future<'s> {
    /// On a copy of this state.
    Copied(&'s State),
    /// On the real game with other RNGs, and then taken back.
    Seeded(u64),
}

impl Future<'_> {
    #[inline(always)]
    fn visit<T>(self, real: &mut Game, copy: &mut MeteredGame<'_>, look: impl FnOnce(&mut Game) -> T) -> T {
        match self {
            Self::Copied(root) => {
                copy.load(root);
                copy.with(look)
            }
            Self::Seeded(seed) => real.imagine(seed, look),
        }
    }
}
