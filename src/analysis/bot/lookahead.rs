//! Trying actions on a copy of the game whose future is the bot's own invention.

use std::sync::atomic::{AtomicBool, Ordering};

use super::judge::{Judge, Worth};
use super::{Decision, aims};
use crate::engine::{Action, ActionList, Game, Outcome, Puzzle, Rejection, State, Stream};
use crate::level::Level;
use crate::source::Diagnostic;

/// In real time, what an action does shows only when the board has taken a step.
const GLANCE: Action = Action::Tick(1);

/// An action, or `None` for letting time pass.
pub(super) type Choice = Option<Action>;

pub(super) struct Lookahead<'a> {
    pub puzzle: &'a Puzzle,
    pub judge: Judge<'a>,
    /// Holds the result of the last attempt.
    pub game: Game,
    /// The buffer for the state that a decision starts from.
    root: Option<State>,
    cancel: &'a AtomicBool,
}

impl<'a> Lookahead<'a> {
    pub fn new(level: &'a Level, cancel: &'a AtomicBool) -> Result<Self, Diagnostic> {
        let puzzle = &level.puzzle;
        Ok(Self { puzzle, judge: Judge::new(puzzle), game: level.new_game()?, root: None, cancel })
    }

    pub fn begin(&mut self, state: &State, dice: &mut Stream) {
        let root = self.imagine(state, dice);
        self.judge.begin(&root, aims::guess(&mut self.game, &root));
        self.root = Some(root);
    }

    /// The one way from the real state to a strategy, which is why none can see a coming draw.
    pub fn decide<T>(
        &mut self,
        state: &State,
        dice: &mut Stream,
        strategy: impl FnOnce(&mut Self, &State, &mut Stream) -> T,
    ) -> T {
        let root = self.imagine(state, dice);
        self.judge.arrive(&root);
        let decision = strategy(self, &root, dice);
        self.root = Some(root);
        decision
    }

    fn imagine(&mut self, state: &State, dice: &mut Stream) -> State {
        let mut root = self.root.take().unwrap_or_else(|| state.clone());
        root.copy_from(state);
        root.ledger.reseed(dice.word());
        root
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// The candidates and, in real time, doing nothing.
    pub fn choices<'l>(&self, legal: &'l ActionList) -> impl Iterator<Item = Choice> + use<'l> {
        legal.iter().map(Some).chain(self.puzzle.rules.real_time.map(|_| None))
    }

    /// What a choice leads to. `None` if it is refused.
    pub fn attempt(&mut self, from: &State, choice: &Choice) -> Result<Option<Worth>, Diagnostic> {
        self.game.load(from);
        let mut played = choice.as_ref().map_or(Ok(()), |action| self.game.advance_candidate(action));
        if self.puzzle.rules.real_time.is_some()
            && played.is_ok()
            && self.game.state().ledger.outcome == Outcome::Playing
        {
            played = self.game.advance(&GLANCE);
        }
        match played {
            Ok(()) => Ok(Some(self.judge.worth(self.game.state()))),
            Err(Rejection::Refused(_)) => Ok(None),
            Err(Rejection::Failed(error)) => Err(error),
        }
    }

    /// The choice that is worth most after one move; among equals, any.
    pub fn greedy(&mut self, from: &State, candidates: &ActionList, dice: &mut Stream) -> Result<Decision, Diagnostic> {
        let (mut decision, mut most, mut equals) = (Decision::default(), None, 0);
        for choice in self.choices(candidates) {
            if self.is_cancelled() {
                break;
            }
            let worth @ Some(_) = self.attempt(from, &choice)? else { continue };
            decision.among += usize::from(choice.is_some());
            if worth > most {
                (decision.action, most, equals) = (choice, worth, 1);
            } else if worth == most {
                equals += 1;
                if dice.below(equals) == 0 {
                    decision.action = choice;
                }
            }
        }
        Ok(decision)
    }
}
