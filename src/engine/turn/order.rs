//! The order of a turn: input, resolve, conveyors, resolve, spread, countdowns, end check, reshuffle.

use super::{Mode, Turn};
use crate::engine::{
    Action, BeatKind, Chance, Event, Hook, Loss, MAX_TICKS, Outcome, Reason, Refusal, Rejection, SCORE, WhenStuck,
};
use crate::source::Diagnostic;

impl Turn<'_> {
    pub(in crate::engine) fn play(&mut self, action: &Action, mode: Mode) -> Result<(), Rejection> {
        if self.state.ledger.outcome != Outcome::Playing {
            return Err(Refusal::GameOver.into());
        }
        match action {
            Action::Tick(ticks) => return self.pass_time(*ticks),
            Action::Paint(cells) => return self.paint(Action::Tap, cells),
            Action::AltPaint(cells) => return self.paint(Action::AltTap, cells),
            _ => {}
        }
        let spreaders_lost = self.spreaders_lost();
        let moves = self.perform(action, mode)?;
        self.count_moves(moves);
        self.resolve_if_turn_based()?;
        if moves > 0 {
            self.after_move(spreaders_lost)?;
        }
        Ok(if mode == Mode::Glance { self.judge() } else { self.end_turn() }?)
    }

    pub fn moves_left(&self) -> Option<u32> {
        self.puzzle.limits.moves.map(|limit| limit.saturating_sub(self.state.ledger.moves))
    }

    fn count_moves(&mut self, moves: u32) {
        self.state.ledger.moves = self.state.ledger.moves.saturating_add(moves);
        for (id, counter) in self.rules.counters.iter().enumerate() {
            self.add(id, counter.per_move.saturating_mul(moves.into()), None, Reason::Move);
        }
    }

    #[inline]
    fn resolve_if_turn_based(&mut self) -> Result<(), Diagnostic> {
        if self.rules.real_time.is_none() { self.resolve() } else { Ok(()) }
    }

    /// Lets tiles fall and clear until nothing changes. Only a board at rest matches.
    pub fn resolve(&mut self) -> Result<(), Diagnostic> {
        self.resolve_with(self.rules.refill)
    }

    fn resolve_with(&mut self, refill: Chance) -> Result<(), Diagnostic> {
        self.follow();
        if self.anything_falls() {
            self.fall_to_rest(refill);
        }
        loop {
            let cleared = self.wave(&[])?;
            self.follow();
            if !(self.fall_to_rest(refill) || cleared) {
                return Ok(());
            }
        }
    }

    /// Clears what is due at once, unless tiles must fall first or a wave has been.
    pub(in crate::engine) fn first_wave(&mut self) -> Result<(), Diagnostic> {
        if self.state.ledger.wave == 0 && !self.anything_falls() { self.wave(&[]).map(drop) } else { Ok(()) }
    }

    #[inline(always)]
    fn after_move(&mut self, spreaders_lost: u64) -> Result<(), Diagnostic> {
        if self.run_conveyors() {
            self.resolve_if_turn_based()?;
        }
        if self.spreaders_lost() == spreaders_lost && self.spread() {
            self.resolve_if_turn_based()?;
        }
        self.count_down();
        self.run_board_hook(Hook::TurnEnd)
    }

    /// Runs a hook that may change the board, and resolves what it did.
    #[inline(always)]
    fn run_board_hook(&mut self, hook: Hook) -> Result<(), Diagnostic> {
        if self.rules.hooks.has(hook) {
            self.beat(BeatKind::AfterMove);
            self.noting_reopened_goals(|turn| turn.call(hook).map(drop))?;
            self.resolve_if_turn_based()?;
        }
        Ok(())
    }

    fn pass_time(&mut self, ticks: u32) -> Result<(), Rejection> {
        if !(1..=MAX_TICKS).contains(&ticks) {
            return Err(Refusal::NotInThisGame.into());
        }
        for _ in 0..ticks {
            self.begin_effort();
            self.state.ledger.ticks += 1;
            for (id, counter) in self.rules.counters.iter().enumerate() {
                self.add(id, counter.per_tick, None, Reason::Tick);
            }
            if self.rules.real_time.is_some() {
                self.step_in_real_time()?;
            }
            self.run_board_hook(Hook::Tick)?;
            if self.rules.real_time.is_some() || self.rules.hooks.has(Hook::Tick) {
                self.end_turn()?;
            } else {
                self.judge()?;
            }
            if self.state.ledger.outcome != Outcome::Playing {
                break;
            }
        }
        Ok(())
    }

    fn step_in_real_time(&mut self) -> Result<(), Diagnostic> {
        self.follow();
        let mut falling = std::mem::take(&mut self.work.cells);
        self.list_falling(&mut falling);
        let cleared = self.wave(&falling)?;
        if !cleared && falling.is_empty() {
            self.state.ledger.wave = 0;
        }
        self.work.cells = falling;
        self.follow();
        self.fall_one_step();
        Ok(())
    }

    /// Decides whether the game is over, and sees to it that one which is not can go on.
    pub(super) fn end_turn(&mut self) -> Result<(), Diagnostic> {
        self.judge()?;
        self.see_to_next_move()
    }

    /// Refills, shuffles or loses a game in which the player is stuck.
    #[inline(always)]
    pub(in crate::engine) fn see_to_next_move(&mut self) -> Result<(), Diagnostic> {
        while self.state.ledger.outcome == Outcome::Playing {
            self.find_swaps();
            let can_fill = self.has_shut_entry();
            if self.rules.when_stuck == WhenStuck::Wait && !can_fill
                || self.can_move()?
                || !self.is_at_rest()
                || self.awaits_refill()
            {
                return Ok(());
            }
            if can_fill {
                self.open_entries();
                self.resolve_with(Chance::CERTAIN)?;
                self.judge()?;
            } else if self.rules.when_stuck == WhenStuck::Shuffle && self.shuffle()? {
                self.work.tally.reshuffles += 1;
                return self.judge();
            } else {
                self.lose(Loss::Stuck);
            }
        }
        Ok(())
    }

    /// In real time, whether nothing is falling or about to clear. Otherwise that always holds here.
    fn is_at_rest(&mut self) -> bool {
        self.rules.real_time.is_none() || !self.anything_falls() && !self.has_match()
    }

    /// Ends the game if it is won or lost. A win beats a loss.
    fn judge(&mut self) -> Result<(), Diagnostic> {
        self.measure_own_goals()?;
        let (puzzle, rules) = (self.puzzle, self.rules);
        let declared = self.state.ledger.outcome;
        let won = declared == Outcome::Won
            || puzzle.can_be_won()
                && puzzle.goals.iter().all(|goal| goal.remaining(rules, self.state) == 0)
                && (!rules.hooks.has(Hook::IsWon) || self.call(Hook::IsWon)?);
        if won && declared != Outcome::Won && self.has_next_board() {
            self.begin_next_board()?;
            return self.judge();
        }
        if won {
            return self.win();
        }
        match if declared == Outcome::Lost { Some(Loss::Script) } else { self.loss()? } {
            Some(loss) => self.lose(loss),
            None if !self.has_reached_limit() => {}
            None if !puzzle.can_be_won() => self.win()?,
            None => self.lose(if self.moves_left() == Some(0) { Loss::Moves } else { Loss::Time }),
        }
        Ok(())
    }

    #[inline]
    fn loss(&mut self) -> Result<Option<Loss>, Diagnostic> {
        let mut counters = self.rules.counters.iter().zip(&self.state.ledger.counters);
        let counter = counters.position(|(counter, &value)| counter.loses_with(value));
        Ok(match counter.map(Loss::Counter).or_else(|| self.expired_countdown().map(Loss::Countdown)) {
            None => self.call(Hook::IsLost)?.then_some(Loss::Script),
            loss => loss,
        })
    }

    /// In real time, what the last move set going may still finish.
    fn has_reached_limit(&mut self) -> bool {
        self.puzzle.limits.ticks.is_some_and(|limit| self.state.ledger.ticks >= limit)
            || self.moves_left() == Some(0) && self.is_at_rest()
    }

    #[cold]
    fn win(&mut self) -> Result<(), Diagnostic> {
        self.state.ledger.outcome = Outcome::Won;
        if let Some(finale) = &self.rules.finale {
            self.play_finale(finale)?;
        } else if let Some(left) = self.moves_left() {
            self.beat(BeatKind::AfterMove);
            self.add(SCORE, self.rules.scoring.per_move_left.saturating_mul(left.into()), None, Reason::MovesLeft);
        }
        self.state.ledger.swaps.clear();
        Ok(())
    }

    #[cold]
    fn lose(&mut self, loss: Loss) {
        self.state.ledger.outcome = Outcome::Lost;
        self.state.ledger.swaps.clear();
        self.emit(|| Event::Lost(loss));
    }
}
