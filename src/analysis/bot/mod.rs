//! Bots: they play any game through its legal actions, and know none by name.

mod casual;
mod lookahead;
mod planner;
mod reasoner;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::meter::Meter;
use super::metered_game::MeteredGame;
use super::worlds::Worlds;
use crate::engine::{Action, ActionList, Game, Scope, State, Stream};
use crate::level::Level;
use crate::logic::Grade;
use crate::source::Diagnostic;
use casual::{Care, Casual};
use lookahead::Lookahead;
use planner::Allowance;
use reasoner::Reasoner;

/// How many positions the planner tries for one move, unless it is told otherwise.
pub(crate) const USUAL_NODES: u32 = 1500;

/// Of the casual bot, unless it is told otherwise.
pub(crate) const USUAL_SKILL: f64 = 0.5;

/// The stream of a seed that is the bots'. The engine numbers its own from 0.
const BOT_STREAM: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Bot {
    /// Any legal action, each as likely as the next
    Random,
    /// Sees large and near moves first, and overlooks some: see --skill
    Casual,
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
            Self::Casual => "casual",
            Self::Greedy => "greedy",
            Self::Planner => "planner",
        })
    }
}

/// A bot with its settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tester {
    pub bot: Bot,
    /// Of the casual bot, from 0 to 1.
    pub skill: f64,
    /// The planner's budget for one move.
    pub nodes: u32,
}

impl From<Bot> for Tester {
    fn from(bot: Bot) -> Self {
        Self { bot, skill: USUAL_SKILL, nodes: USUAL_NODES }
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
    let choices = ahead.choices(&candidates);
    let decision = planner::plan(&mut ahead, state, choices, allowance, &mut rng).await?;
    if decision.among > 0 {
        return Ok(decision.action);
    }
    // The legal list may have a path that a bot's candidates leave out.
    game.load(state);
    game.with(|game| game.legal_actions(&mut candidates))?;
    Ok(candidates.get(0))
}

/// `proposed`, unless another action loses in fewer of these worlds. The game must have the first.
pub(super) async fn second_guess(
    level: &Level,
    game: &mut MeteredGame<'_>,
    worlds: &[State],
    proposed: Option<Action>,
) -> Result<Option<Action>, Diagnostic> {
    let (mut ahead, mut rng) = (Lookahead::new(level, game.meter)?, Stream::new(0, BOT_STREAM));
    let mut candidates = ActionList::default();
    game.with(|game| ahead.begin(game, &mut rng))?;
    game.candidates(Scope::USUAL, &mut candidates).await?;
    Ok(ahead.weigh(worlds, &candidates, proposed, &mut rng).await?.action)
}

/// A bot at one level, on one thread.
pub(super) struct Player<'a> {
    actions: ActionList,
    rng: Stream,
    /// `None` for the random bot.
    ahead: Option<Lookahead<'a>>,
    /// `None` but for the planner.
    allowance: Option<Allowance>,
    casual: Option<Casual>,
    /// It has the first say in a game of constraints.
    reasoner: Option<Reasoner>,
    /// In a game with secrets, it looks ahead in these, and never in the real state.
    worlds: Option<Box<Worlds<'a>>>,
    cancel: &'a AtomicBool,
}

impl<'a> Player<'a> {
    pub fn new(
        Tester { bot, skill, nodes }: Tester,
        level: &'a Level,
        meter: &'a Meter,
        cancel: &'a AtomicBool,
    ) -> Result<Self, Diagnostic> {
        let (thinks, casual) = (bot != Bot::Random, (bot == Bot::Casual).then(|| Casual::new(skill)));
        let most =
            casual.as_ref().map_or(if bot == Bot::Planner { Grade::Extreme } else { Grade::Hard }, Casual::grade);
        let reasoner = Reasoner::new(&level.puzzle, most).filter(|_| thinks);
        let imagines = thinks && reasoner.is_none() && level.puzzle.rules.has_secrets();
        Ok(Self {
            casual,
            reasoner,
            worlds: imagines.then(|| Worlds::new(level, meter).map(Box::new)).transpose()?,
            actions: ActionList::default(),
            rng: Stream::new(0, BOT_STREAM),
            ahead: thinks.then(|| Lookahead::for_many_games(level, meter)).transpose()?,
            allowance: (bot == Bot::Planner).then_some(Allowance { positions: nodes as usize, until: u64::MAX }),
            cancel,
        })
    }

    /// Forgets the last game. All choices from here on follow from `seed` and the states shown.
    pub fn begin(&mut self, game: &mut Game, seed: u64) -> Result<(), Mishap> {
        self.rng = Stream::new(seed, BOT_STREAM);
        let Self { rng, ahead: Some(ahead), reasoner, worlds, .. } = self else { return Ok(()) };
        let begun = match (reasoner, worlds) {
            (Some(reasoner), _) => {
                reasoner.forget();
                Ok(())
            }
            (None, None) => ahead.begin(game, rng),
            (None, Some(worlds)) => ahead.game.meter.finish(worlds.imagine(rng)).and_then(|states| {
                worlds.game.load(&states[0]);
                worlds.game.with(|game| ahead.begin(game, rng))
            }),
        };
        begun.map_err(Mishap::Imagined)
    }

    /// Shows it the state after an action, or with none, a new deal.
    #[inline]
    pub fn observe(&mut self, action: Option<&Action>, state: &State) {
        if let Some(worlds) = &mut self.worlds {
            worlds.observe(action, state);
        }
        if let Some(casual) = &mut self.casual {
            casual.look_at(action, &state.board);
        }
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
        if self.reasoner.is_some() || self.worlds.is_some() {
            return self.think(game).map_err(Mishap::Imagined);
        }
        game.candidates(Scope::USUAL, &mut self.actions)?;
        let Self { actions, rng, ahead: Some(ahead), allowance, casual, cancel, .. } = self else { return Ok(None) };
        if actions.is_empty() {
            return Ok(None);
        }
        ahead.arrive(game.state());
        let is_cancelled = || cancel.load(Ordering::Relaxed);
        let decision = match (casual, *allowance) {
            (None, None) => ahead.greedy(game, actions, rng, cancel),
            (None, Some(allowance)) => {
                let choices = ahead.choices(actions);
                plan(ahead, game.state(), choices, allowance, rng, cancel)
            }
            (Some(casual), _) => glance_round(casual, ahead, game, actions, rng, cancel),
        };
        let decision = decision.map_err(Mishap::Imagined)?;
        if is_cancelled() {
            return Ok(Some(Decision::default()));
        }
        Ok((decision.among > 0).then_some(decision))
    }

    /// Decides by constraints, or else over the worlds that it can imagine.
    #[inline(never)]
    fn think(&mut self, game: &mut Game) -> Result<Option<Decision>, Diagnostic> {
        let Self { actions, rng, ahead: Some(ahead), allowance, casual, reasoner, worlds, cancel } = self else {
            return Ok(None);
        };
        let meter = ahead.game.meter;
        let thought = async {
            if let Some(reasoner) = reasoner {
                let action = reasoner.choose(game, rng, meter).await?;
                return Ok(Some(Decision { among: action.iter().count(), action }));
            }
            let is_careless = casual.as_ref().is_some_and(|casual| casual.care(rng) == Care::Any);
            let Some(worlds) = worlds.as_mut().filter(|_| !is_careless) else { return Ok(None) };
            let states = worlds.imagine(rng).await?;
            worlds.game.load(&states[0]);
            worlds.game.candidates(Scope::USUAL, actions).await?;
            ahead.arrive(&states[0]);
            let choices = ahead.choices(actions);
            let proposed = match *allowance {
                Some(allowance) => planner::plan(ahead, &states[0], choices, allowance, rng).await?.action,
                None => None,
            };
            Ok(Some(ahead.weigh(&states, actions, proposed, rng).await?).filter(|decision| decision.among > 0))
        };
        meter.run(thought, || cancel.load(Ordering::Relaxed).then_some(())).unwrap_or(Ok(Some(Decision::default())))
    }
}

fn plan(
    ahead: &mut Lookahead<'_>,
    state: &State,
    choices: impl Iterator<Item = Action>,
    allowance: Allowance,
    rng: &mut Stream,
    cancel: &AtomicBool,
) -> Result<Decision, Diagnostic> {
    let (meter, plan) = (ahead.game.meter, planner::plan(ahead, state, choices, allowance, rng));
    meter.run(plan, || cancel.load(Ordering::Relaxed).then(Decision::default)).unwrap_or_else(Ok)
}

/// The casual bot's move.
#[inline(never)]
fn glance_round(
    casual: &Casual,
    ahead: &mut Lookahead<'_>,
    game: &mut Game,
    candidates: &ActionList,
    rng: &mut Stream,
    cancel: &AtomicBool,
) -> Result<Decision, Diagnostic> {
    let mut moves = ahead.survey(game, candidates, rng, cancel)?;
    let among = moves.iter().filter(|tried| !tried.action.is_tick()).count();
    casual.notice(&mut moves, &game.state().board, rng);
    rng.shuffle(&mut moves);
    let noticed = moves.into_iter();
    let choice = match casual.care(rng) {
        Care::Any => noticed.last().map(|tried| tried.action),
        Care::Best => {
            noticed.reduce(|best, next| if next.evaluation > best.evaluation { next } else { best }).map(|it| it.action)
        }
        Care::Planned => {
            let allowance = Allowance { positions: casual::PLANNING_NODES, until: u64::MAX };
            plan(ahead, game.state(), noticed.map(|tried| tried.action), allowance, rng, cancel)?.action
        }
    };
    Ok(Decision::new(choice, among))
}

#[cfg(test)]
mod tests;
