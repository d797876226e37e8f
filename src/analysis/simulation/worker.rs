//! One thread's games.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Ending, FailedGame, Failure, Heat, Simulation, Totals};
use crate::analysis::bot::{Mishap, Player};
use crate::analysis::meter::Meter;
use crate::analysis::metered_game::is_accepted;
use crate::engine::{Action, ActionList, Game, InputSet, Outcome, Rejection, Scope, State};
use crate::level::Level;
use crate::source::Diagnostic;

pub(super) struct Worker<'a> {
    simulation: &'a Simulation,
    level: &'a Level,
    main: BotGame<'a>,
    /// At the same level with more moves.
    overtime: Option<BotGame<'a>>,
    pub totals: Totals,
}

impl<'a> Worker<'a> {
    pub fn new(
        simulation: &'a Simulation,
        level: &'a Level,
        longer: Option<&'a Level>,
        meter: &'a Meter,
        cancel: &'a AtomicBool,
    ) -> Result<Self, Diagnostic> {
        let mut main = BotGame::new(simulation, level, meter, cancel)?;
        main.game.watch(simulation.heat);
        let overtime = longer.map(|longer| BotGame::new(simulation, longer, meter, cancel)).transpose()?;
        Ok(Self { simulation, level, main, overtime, totals: Totals::new(level, simulation.heat) })
    }

    /// Plays the game of this number and counts it, unless it is cancelled.
    pub fn play(&mut self, number: u64) -> Result<(), Failure> {
        let bot_seed = self.simulation.seed_of(number);
        let seed = self.simulation.same_deal.unwrap_or(bot_seed);
        self.play_seed(seed, bot_seed).map_err(|mishap| {
            let (error, actions) = match mishap {
                Mishap::InPlay(error) => (error, Some(self.main.actions.clone())),
                Mishap::Imagined(error) if error.is_overrun() => (error, None),
                Mishap::Imagined(error) => match self.main.find_failing_action() {
                    Some(real) => (real, Some(self.main.actions.clone())),
                    None => (error, None),
                },
            };
            Failure { error, game: Some(FailedGame { number, seed, actions }) }
        })
    }

    fn play_seed(&mut self, seed: u64, bot_seed: u64) -> Result<(), Mishap> {
        self.main.start(seed)?;
        let before = self.main.game.tally();
        let Some(ending) = self.main.play_on(bot_seed, self.totals.heat.as_mut())? else { return Ok(()) };
        if let Some(overtime) = self.overtime.as_mut().filter(|_| ending == Ending::OutOfMoves) {
            // What goes wrong past the level's limit is no fault of the level: that game is just not won.
            match overtime.take_over(seed, &self.main).and_then(|()| overtime.play_on(!bot_seed, None)) {
                Ok(None) => return Ok(()),
                Ok(Some(Ending::Won)) => self.totals.count_win_after(overtime.game.state().ledger.moves),
                _ => {}
            }
        }
        let (totals, after) = (&mut self.totals, self.main.game.tally());
        totals.count_game(self.level, self.main.game.state(), ending);
        totals.decisions += self.main.decisions;
        totals.legal += self.main.legal_seen;
        totals.waves += after.waves - before.waves;
        totals.cleared += after.cleared - before.cleared;
        totals.reshuffles += after.reshuffles - before.reshuffles;
        totals.reshuffled_games += u64::from(after.reshuffles > before.reshuffles);
        Ok(())
    }
}

/// A game, and the bot that plays it.
struct BotGame<'a> {
    game: Game,
    player: Player<'a>,
    reaction: Option<u32>,
    cap: u64,
    cancel: &'a AtomicBool,
    /// Of the current game, as are the counts below.
    actions: Vec<Action>,
    /// The turns with a legal action.
    decisions: u64,
    legal_seen: u64,
    /// The state before the last move that the level allows, for an overtime game to start from.
    before_last: Option<State>,
    /// How many actions led to it, if this game has come so far.
    actions_before_last: Option<usize>,
}

impl<'a> BotGame<'a> {
    fn new(
        simulation: &Simulation,
        level: &'a Level,
        meter: &'a Meter,
        cancel: &'a AtomicBool,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            game: level.new_game()?,
            player: Player::new(simulation.tester, level, meter, cancel)?,
            reaction: simulation.reaction_ticks(&level.puzzle),
            cap: simulation.turn_cap(&level.puzzle),
            cancel,
            actions: Vec::new(),
            decisions: 0,
            legal_seen: 0,
            before_last: None,
            actions_before_last: None,
        })
    }

    fn start(&mut self, seed: u64) -> Result<(), Diagnostic> {
        self.actions.clear();
        (self.decisions, self.legal_seen, self.actions_before_last) = (0, 0, None);
        self.game.start(seed)?;
        self.game.take_beats();
        self.player.observe(None, self.game.state());
        Ok(())
    }

    /// Catches up with the game that `other` has played.
    fn take_over(&mut self, seed: u64, other: &Self) -> Result<(), Mishap> {
        match other.before_last.as_ref().filter(|_| other.actions_before_last.is_some()) {
            Some(state) => {
                self.actions.clear();
                self.game.load(state);
                // Otherwise the bot would remember whichever game this thread played last.
                self.player.observe(None, state);
            }
            None => self.start(seed)?,
        }
        let rest = &other.actions[other.actions_before_last.unwrap_or(0)..];
        Ok(rest.iter().try_for_each(|action| self.act(action.clone(), None))?)
    }

    /// Plays to the end. `None` if that was cancelled.
    fn play_on(&mut self, bot_seed: u64, mut heat: Option<&mut Heat>) -> Result<Option<Ending>, Mishap> {
        self.player.begin(&mut self.game, bot_seed)?;
        let puzzle = self.game.puzzle();
        // With secrets, a bot that takes over must see the whole game.
        let last_move = puzzle
            .limits
            .moves
            .filter(|_| puzzle.can_be_won() && !puzzle.rules.has_secrets())
            .and_then(|limit| limit.checked_sub(1));
        for _ in 0..self.cap {
            if let Some(ticks) = self.reaction.filter(|_| self.is_playing()) {
                self.act(Action::Tick(ticks), heat.as_deref_mut())?;
            }
            if !self.is_playing() {
                break;
            }
            if last_move == Some(self.game.state().ledger.moves) {
                self.before_last.get_or_insert_with(|| self.game.state().clone()).copy_from(self.game.state());
                self.actions_before_last = Some(self.actions.len());
            }
            let decision = self.player.choose(&mut self.game)?;
            if self.cancel.load(Ordering::Relaxed) {
                return Ok(None);
            }
            if decision.among == 0 && self.reaction.is_none() {
                return Ok(Some(Ending::Stuck));
            }
            self.decisions += u64::from(decision.among > 0);
            self.legal_seen += decision.among as u64;
            if let Some(action) = decision.action
                && !self.attempt(action, heat.as_deref_mut())?
            {
                let any = self.player.choose_any(&mut self.game)?.action;
                match (any, self.reaction) {
                    (Some(action), _) => self.act(action, heat.as_deref_mut())?,
                    (None, None) => return Ok(Some(Ending::Stuck)),
                    (None, Some(_)) => {}
                }
            }
        }
        Ok(Some(Ending::of(self.game.puzzle(), self.game.state())))
    }

    fn is_playing(&self) -> bool {
        self.game.state().ledger.outcome == Outcome::Playing
    }

    /// Plays an action that is known to be legal.
    fn act(&mut self, action: Action, heat: Option<&mut Heat>) -> Result<(), Diagnostic> {
        let refused = || Diagnostic::error(format!("`{action}` was legal, but then refused"));
        self.attempt(action.clone(), heat)?.then_some(()).ok_or_else(refused)
    }

    /// Tells whether the action was accepted. Only a hook can refuse a bot's choice, and that leaves no trace.
    #[inline(always)]
    fn attempt(&mut self, action: Action, heat: Option<&mut Heat>) -> Result<bool, Diagnostic> {
        let played = match heat {
            None if self.game.puzzle().rules.hooks.inputs == InputSet::NONE => self.game.advance(&action),
            None => self.game.apply(&action).map(drop),
            Some(heat) => self.game.apply(&action).map(|_| heat.count(&self.game.take_beats(), self.game.puzzle())),
        };
        if let Err(Rejection::Refused(_)) = played {
            return Ok(false);
        }
        self.player.observe(Some(&action), self.game.state());
        self.actions.push(action);
        is_accepted(played)
    }

    /// An error that the bot met while looking ahead is easier to study if real play meets one too.
    fn find_failing_action(&mut self) -> Option<Diagnostic> {
        let mut candidates = ActionList::default();
        self.game.candidates(Scope::USUAL, &mut candidates).ok()?;
        for action in candidates.iter() {
            match self.game.apply(&action) {
                Ok(undo) => self.game.undo(&undo),
                Err(Rejection::Refused(_)) => {}
                Err(Rejection::Failed(error)) => {
                    self.actions.push(action);
                    return Some(error);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::bot::Bot;
    use crate::analysis::simulation::Watch;
    use crate::analysis::testing::scripted;

    #[test]
    fn overtime_does_not_depend_on_the_games_before() {
        // A direction names no cell, so it leaves the casual bot looking where it last tapped.
        let script = r#"grid(20, 1); tile("a", #{ weight: 1 }); counter("hits", 0);
            fn on_tap(g, at) { g.add("hits", if at.x < 6 { 1 } else { 0 }); g.add("score", 1); }
            fn on_direction(g, dir) { g.add("score", 1); }
            fn is_won(g) { g.counter("hits") >= 3 }"#;
        let (level, never) = (scripted(script, "moves = 2"), AtomicBool::new(false));
        let totals =
            |simulation: Simulation| simulation.run(&level, Watch { cancel: &never, played: &|_| {} }).unwrap().totals;
        let all = Simulation { tester: Bot::Casual.into(), games: 200, threads: Some(1), ..Simulation::default() };
        let (together, mut apart) = (totals(all), Totals::new(&level, false));
        for number in 0..all.games {
            apart.merge(&totals(Simulation { games: 1, seed: all.seed_of(number), ..all }));
        }
        assert!(!together.wins_after.is_empty());
        assert_eq!(together.wins_after, apart.wins_after);
    }
}
