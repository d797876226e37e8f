//! Bots: they play any game through its legal actions, and know none by name.

mod lookahead;
mod planner;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::meter::Meter;
use super::metered_game::MeteredGame;
use crate::engine::{Action, ActionList, Game, Scope, State, Stream};
use crate::level::Level;
use crate::source::Diagnostic;
use lookahead::Lookahead;
use planner::Allowance;

/// How many positions the planner tries for one move, unless it is told otherwise.
pub(crate) const USUAL_NODES: u32 = 1500;

/// The stream of a seed that is the bots'. The engine numbers its own from 0.
const BOT_STREAM: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bot {
    /// Any legal action, each as likely as the next
    Random,
    /// The action that gets nearest to the goals in one move
    #[default]
    Greedy,
    /// A search several moves deep
    Planner,
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Planner => "planner",
        })
    }
}

#[derive(Default)]
pub(super) struct Decision {
    /// `None` to let time pass.
    pub action: Option<Action>,
    /// How many actions there were to choose from.
    pub among: usize,
}

impl Decision {
    fn new(choice: Option<Action>, among: usize) -> Self {
        Self { action: choice.filter(|choice| !choice.is_tick()), among }
    }
}

pub(super) enum Mishap {
    InPlay(Diagnostic),
    /// While the bot looked ahead.
    Imagined(Diagnostic),
}

impl From<Diagnostic> for Mishap {
    fn from(error: Diagnostic) -> Self {
        Self::InPlay(error)
    }
}

/// The planner's move in a state, found by about the time that the game's meter reads `until`.
pub(super) async fn suggest(
    level: &Level,
    game: &mut MeteredGame<'_>,
    state: &State,
    until: u64,
) -> Result<Option<Action>, Diagnostic> {
    let (mut ahead, mut rng) = (Lookahead::new(level, game.meter)?, Stream::new(0, BOT_STREAM));
    let mut candidates = ActionList::default();
    game.load(state);
    game.with(|game| ahead.begin(game, &mut rng))?;
    game.candidates(Scope::USUAL, &mut candidates).await?;
    ahead.arrive(state);
    let allowance = Allowance { positions: USUAL_NODES as usize, until };
    let decision = planner::plan(&mut ahead, state, &candidates, allowance, &mut rng).await?;
    if decision.among > 0 {
        return Ok(decision.action);
    }
    // The legal list may have a path that a bot's candidates leave out.
    game.load(state);
    game.with(|game| game.legal_actions(&mut candidates))?;
    Ok(candidates.get(0))
}

/// A bot at one level, on one thread.
pub(super) struct Player<'a> {
    actions: ActionList,
    rng: Stream,
    /// `None` for the random bot.
    ahead: Option<Lookahead<'a>>,
    /// `None` but for the planner.
    allowance: Option<Allowance>,
    cancel: &'a AtomicBool,
}

impl<'a> Player<'a> {
    pub fn new(
        bot: Bot,
        level: &'a Level,
        nodes: u32,
        meter: &'a Meter,
        cancel: &'a AtomicBool,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            actions: ActionList::default(),
            rng: Stream::new(0, BOT_STREAM),
            ahead: (bot != Bot::Random).then(|| Lookahead::for_many_games(level, meter)).transpose()?,
            allowance: (bot == Bot::Planner).then_some(Allowance { positions: nodes as usize, until: u64::MAX }),
            cancel,
        })
    }

    /// Forgets the last game. All choices from here on follow from `seed` and the states shown.
    pub fn begin(&mut self, game: &mut Game, seed: u64) -> Result<(), Mishap> {
        self.rng = Stream::new(seed, BOT_STREAM);
        self.ahead.as_mut().map_or(Ok(()), |ahead| ahead.begin(game, &mut self.rng)).map_err(Mishap::Imagined)
    }

    /// An action in the game, which is left as it was. A bot that looks ahead gives none once it is cancelled.
    ///
    /// What a hook refuses can depend on a draw, which the bot's future does not share. Then [`Self::choose_any`].
    #[inline(always)]
    pub fn choose(&mut self, game: &mut Game) -> Result<Decision, Mishap> {
        if self.ahead.is_some()
            && let Some(decision) = self.look_ahead(game)?
        {
            return Ok(decision);
        }
        Ok(self.choose_any(game)?)
    }

    #[inline(always)]
    pub fn choose_any(&mut self, game: &mut Game) -> Result<Decision, Diagnostic> {
        game.legal_actions(&mut self.actions)?;
        Ok(Decision { action: self.actions.get(self.rng.below(self.actions.len())), among: self.actions.len() })
    }

    /// It plays every candidate, and so learns which are refused without trying each first.
    fn look_ahead(&mut self, game: &mut Game) -> Result<Option<Decision>, Mishap> {
        game.candidates(Scope::USUAL, &mut self.actions)?;
        let Self { actions, rng, ahead: Some(ahead), allowance, cancel } = self else { return Ok(None) };
        if actions.is_empty() {
            return Ok(None);
        }
        ahead.arrive(game.state());
        let is_cancelled = || cancel.load(Ordering::Relaxed);
        let decision = match *allowance {
            None => ahead.greedy(game, actions, rng, cancel),
            Some(allowance) => {
                let (meter, plan) = (ahead.game.meter, planner::plan(ahead, game.state(), actions, allowance, rng));
                meter.run(plan, || is_cancelled().then(Decision::default)).unwrap_or_else(Ok)
            }
        };
        let decision = decision.map_err(Mishap::Imagined)?;
        if is_cancelled() {
            return Ok(Some(Decision::default()));
        }
        Ok((decision.among > 0).then_some(decision))
    }
}

#[cfg(test)]
mod tests;
