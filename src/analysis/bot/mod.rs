//! Bots: they play any game through its legal actions, and know none by name.

mod aims;
mod compass;
mod judge;
mod lookahead;
mod planner;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::engine::{Action, ActionList, Game, Scope, State, Stream};
use crate::level::Level;
use crate::source::Diagnostic;
use lookahead::Lookahead;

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

impl Bot {
    /// The bot's move in a state of the level: `None` if there is none, or `cancel` was raised.
    /// The thread needs a large stack.
    pub fn suggest(self, level: &Level, state: &State, cancel: &AtomicBool) -> Result<Option<Action>, Diagnostic> {
        let mut game = level.new_game()?;
        game.load(state);
        let mut player = Player::new(self, level, USUAL_NODES, cancel)?;
        player.begin(state, 0);
        let decision = player.choose(&mut game).map_err(|(Mishap::InPlay(error) | Mishap::Imagined(error))| error)?;
        Ok(decision.action.filter(|_| !cancel.load(Ordering::Relaxed)))
    }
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

/// A bot at one level, on one thread.
pub(super) struct Player<'a> {
    actions: ActionList,
    dice: Stream,
    strategy: Strategy<'a>,
}

enum Strategy<'a> {
    Random,
    Greedy(Lookahead<'a>),
    Planner(Lookahead<'a>, u32),
}

impl<'a> Player<'a> {
    pub fn new(bot: Bot, level: &'a Level, nodes: u32, cancel: &'a AtomicBool) -> Result<Self, Diagnostic> {
        let strategy = match bot {
            Bot::Random => Strategy::Random,
            Bot::Greedy => Strategy::Greedy(Lookahead::new(level, cancel)?),
            Bot::Planner => Strategy::Planner(Lookahead::new(level, cancel)?, nodes),
        };
        Ok(Self { actions: ActionList::default(), dice: Stream::new(0, BOT_STREAM), strategy })
    }

    /// Forgets the last game. All choices from here on follow from `seed` and the states shown.
    pub fn begin(&mut self, state: &State, seed: u64) {
        self.dice = Stream::new(seed, BOT_STREAM);
        if let Strategy::Greedy(ahead) | Strategy::Planner(ahead, _) = &mut self.strategy {
            ahead.begin(state, &mut self.dice);
        }
    }

    /// A legal action in the game, which is left as it was.
    #[inline(always)]
    pub fn choose(&mut self, game: &mut Game) -> Result<Decision, Mishap> {
        // A bot that looks ahead plays every candidate, and so learns which are refused without trying each first.
        if !matches!(self.strategy, Strategy::Random) {
            game.candidates(Scope::USUAL, &mut self.actions)?;
            let decision = self.look_ahead(game.state())?;
            let is_cancelled =
                matches!(&self.strategy, Strategy::Greedy(ahead) | Strategy::Planner(ahead, _) if ahead.is_cancelled());
            if is_cancelled
                || decision.among > 0 && decision.action.as_ref().map_or(Ok(true), |action| game.accepts(action))?
            {
                return Ok(decision);
            }
        }
        // What a hook refuses can depend on a draw, which the bot's future does not share. So any legal one will do.
        game.legal_actions(&mut self.actions)?;
        Ok(Decision { action: self.actions.get(self.dice.below(self.actions.len())), among: self.actions.len() })
    }

    fn look_ahead(&mut self, state: &State) -> Result<Decision, Mishap> {
        let (actions, dice) = (&self.actions, &mut self.dice);
        let decision = match &mut self.strategy {
            Strategy::Greedy(ahead) if !actions.is_empty() => {
                ahead.decide(state, dice, |ahead, root, dice| ahead.greedy(root, actions, dice))
            }
            Strategy::Planner(ahead, nodes) if !actions.is_empty() => {
                ahead.decide(state, dice, |ahead, root, dice| planner::plan(ahead, root, actions, *nodes, dice))
            }
            _ => Ok(Decision::default()),
        };
        decision.map_err(Mishap::Imagined)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::with_large_stack;
    use crate::level::Overrides;
    use crate::source::{Files, Location};

    fn bundled_game(rules: &str) -> Level {
        let script = Location::bundled(&format!("rules/{rules}.rhai"));
        Level::load(&script, &Overrides::default(), Files::default()).unwrap()
    }

    #[test]
    fn a_move_does_not_depend_on_what_is_about_to_be_drawn() {
        let never = AtomicBool::new(false);
        with_large_stack(|| {
            for level in ["saga", "2048", "town"].map(bundled_game) {
                let mut game = level.new_game().unwrap();
                game.start(5).unwrap();
                for bot in [Bot::Greedy, Bot::Planner].repeat(3) {
                    let choice = bot.suggest(&level, game.state(), &never).unwrap().unwrap();
                    for future in 100..103 {
                        game.reseed(future);
                        assert_eq!(bot.suggest(&level, game.state(), &never).unwrap().as_ref(), Some(&choice));
                    }
                    game.apply(&choice).unwrap();
                }
            }
        });
    }

    #[test]
    fn a_cancelled_bot_suggests_nothing() {
        let level = bundled_game("match3");
        let mut game = level.new_game().unwrap();
        game.start(1).unwrap();
        assert_eq!(Bot::Planner.suggest(&level, game.state(), &AtomicBool::new(true)).unwrap(), None);
    }
}
