//! What changes a game, and what comes of it.

use super::Status;
use crate::engine::{Action, Beat, Refusal, Rejection};
use crate::play::{Command, Session};

/// Something that changes a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    Do(Command),
    /// Undo as a player means it: the last move, and the time since.
    TakeBack,
    /// Ticks of the wall clock.
    Wait(u32),
}

impl Order {
    pub fn act(action: Action) -> Self {
        Self::Do(Command::Act(action))
    }

    pub fn action(&self) -> Option<&Action> {
        match self {
            Self::Do(Command::Act(action)) => Some(action),
            _ => None,
        }
    }

    pub fn is_undo(&self) -> bool {
        matches!(self, Self::TakeBack | Self::Do(Command::Undo))
    }

    /// Whether it goes back to an earlier state.
    pub fn rewinds(&self) -> bool {
        self.is_undo() || *self == Self::Do(Command::Restart)
    }

    /// Gives it to a watched session.
    pub fn answer(self, session: &mut Session) -> Answer {
        let result = self.carry_out(session).map(|()| session.take_seen_beats());
        Answer { order: self, result, status: Status::of(session) }
    }

    fn carry_out(&self, session: &mut Session) -> Result<(), Rejection> {
        match self {
            Self::Do(command) => session.obey(command),
            Self::TakeBack => session.undo_move().then_some(()).ok_or(Refusal::NoHistory.into()),
            Self::Wait(ticks) => session.pass_time(*ticks),
        }
    }
}

/// What came of an order.
#[derive(Clone)]
pub(crate) struct Answer {
    pub order: Order,
    pub result: Result<Vec<Beat>, Rejection>,
    pub status: Status,
}
