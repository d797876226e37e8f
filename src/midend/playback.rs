//! Playing a list of commands at the pace of a player.

use std::collections::VecDeque;

use super::Order;
use crate::engine::{Action, Rules};
use crate::play::Command;

/// Seconds of stillness before the first move, and between moves.
const FIRST_PAUSE: f32 = 0.6;
const PAUSE: f32 = 0.25;

pub(crate) struct Playback {
    commands: VecDeque<Command>,
    /// Seconds until the next is due.
    wait: f32,
}

impl Playback {
    pub fn new(commands: impl IntoIterator<Item = Command>) -> Self {
        Self { commands: commands.into_iter().collect(), wait: FIRST_PAUSE }
    }

    pub fn is_over(&self) -> bool {
        self.commands.is_empty()
    }

    pub fn take_rest(&mut self) -> VecDeque<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Lets time pass, and gives the order that is due. A turn waits until the board `is_still`.
    pub fn advance(&mut self, seconds: f32, rules: &Rules, is_still: bool) -> Option<Order> {
        if is_still || rules.real_time.is_some() {
            self.wait -= seconds;
        }
        let command = self.commands.pop_front_if(|_| self.wait <= 0.0)?;
        match (&command, rules.real_time) {
            (&Command::Act(Action::Tick(ticks)), Some(milliseconds)) => {
                if ticks > 1 {
                    self.commands.push_front(Command::Act(Action::Tick(ticks - 1)));
                }
                self.wait += milliseconds as f32 / 1000.0;
                return Some(Order::Wait(1));
            }
            (&Command::Act(Action::Tick(ticks)), None) => return Some(Order::Wait(ticks)),
            (Command::Act(Action::Go(_)), None) => self.wait = 0.01,
            _ => self.wait = PAUSE,
        }
        Some(Order::Do(command))
    }
}
