//! Bots: they play any game through its legal actions, and know none by name.

mod aims;
mod compass;
mod judge;
mod lookahead;
mod planner;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::engine::{Action, LegalActions, State, Stream};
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
        let (mut game, mut legal) = (level.new_game()?, LegalActions::default());
        game.load(state);
        game.legal_actions(&mut legal)?;
        let mut player = Player::new(self, level, USUAL_NODES, cancel)?;
        player.begin(state, 0);
        Ok(player.choose(state, &legal)?.filter(|_| !cancel.load(Ordering::Relaxed)))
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

/// A bot at one level, on one thread.
pub(super) struct Player<'a> {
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
        Ok(Self { dice: Stream::new(0, BOT_STREAM), strategy })
    }

    /// Forgets the last game. All choices from here on follow from `seed` and the states shown.
    pub fn begin(&mut self, state: &State, seed: u64) {
        self.dice = Stream::new(seed, BOT_STREAM);
        if let Strategy::Greedy(ahead) | Strategy::Planner(ahead, _) = &mut self.strategy {
            ahead.begin(state, &mut self.dice);
        }
    }

    /// One of `legal`, or `None` to let time pass.
    #[inline(always)]
    pub fn choose(&mut self, state: &State, legal: &LegalActions) -> Result<Option<Action>, Diagnostic> {
        let dice = &mut self.dice;
        match &mut self.strategy {
            Strategy::Random => Ok(legal.get(dice.below(legal.len()))),
            _ if legal.is_empty() => Ok(None),
            Strategy::Greedy(ahead) => ahead.decide(state, dice, |ahead, root, dice| ahead.greedy(root, legal, dice)),
            Strategy::Planner(ahead, nodes) => {
                ahead.decide(state, dice, |ahead, root, dice| planner::plan(ahead, root, legal, *nodes, dice))
            }
        }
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
