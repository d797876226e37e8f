//! The game itself, kept apart from whatever shows it: orders go in, and beats and a small status come out.

mod hint;
mod playback;
mod thread;
mod worker;

use std::sync::Arc;

pub(crate) use playback::Playback;
pub(crate) use thread::{Change, GameThread, Job, News};

use super::Scene;
use crate::engine::{Action, Beat, BeatKind, Event, Outcome, Refusal, Rejection, SCORE};
use crate::grid::{Board, Tile};
use crate::level::{Level, Overrides};
use crate::play::{Command, Replay, Session};
use crate::source::{Diagnostics, Files, Location};

/// Where a game comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    /// Without a seed here or in the level, every game is different.
    Level { location: Location, overrides: Overrides, seed: Option<u64> },
    /// Goes on from the end of a replay.
    Resume(Replay),
    /// Plays a replay from its start, by itself.
    Watch(Replay),
}

impl Origin {
    /// The session, and the beats of its deal unless it has gone beyond that.
    fn start(&self) -> Result<(Session, Option<Vec<Beat>>), Diagnostics> {
        let (level, seed) = match self {
            Self::Level { location, overrides, seed } => {
                let level = Level::load(location, overrides, Files::default())?;
                let seed = seed.or(level.seed).unwrap_or_else(fresh_seed);
                (level, seed)
            }
            Self::Resume(replay) | Self::Watch(replay) => (replay.load_level()?, replay.seed),
        };
        let mut session = Session::watched(Arc::new(level), seed)?;
        let deal = session.take_beats();
        let Self::Resume(replay) = self else { return Ok((session, Some(deal))) };
        replay.play_on(&mut session)?;
        session.take_beats();
        Ok((session, None))
    }
}

/// Short enough to be typed again.
fn fresh_seed() -> u64 {
    crate::host::current().entropy() % 1_000_000_000
}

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

    /// Gives it to a watched session.
    pub fn answer(self, session: &mut Session) -> Answer {
        let result = self.carry_out(session).map(|()| session.take_beats());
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
pub(crate) struct Answer {
    pub order: Order,
    pub result: Result<Vec<Beat>, Rejection>,
    pub status: Status,
}

/// All that is shown of a state apart from its board. It is small whatever the size of the world.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    pub outcome: Outcome,
    pub moves: u32,
    pub ticks: u64,
    pub counters: Vec<i64>,
    /// What remains of each goal of the puzzle.
    pub goals: Vec<i64>,
    pub boosters: Vec<u32>,
    pub next: Option<Tile>,
    pub stars: u8,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl Status {
    pub fn of(session: &Session) -> Self {
        let (level, state) = (session.level(), session.state());
        let ledger = &state.ledger;
        Self {
            outcome: ledger.outcome,
            moves: ledger.moves,
            ticks: ledger.ticks,
            counters: ledger.counters.clone(),
            goals: level.puzzle.goals.iter().map(|goal| goal.remaining(&level.puzzle.rules, state)).collect(),
            boosters: ledger.boosters.clone(),
            next: ledger.next,
            stars: level.stars_for(state) as u8,
            can_undo: session.can_undo_move(),
            can_redo: session.can_redo_move(),
        }
    }

    pub fn score(&self) -> i64 {
        self.counters[SCORE]
    }

    /// Rounded up, if the level has a time limit.
    pub fn seconds_left(&self, level: &Level) -> Option<u64> {
        let ticks = level.puzzle.limits.ticks?.saturating_sub(self.ticks);
        Some(level.puzzle.rules.seconds_for(ticks))
    }
}

/// All that it takes to start showing a game.
pub(crate) struct Opening {
    pub scene: Scene,
    pub board: Board,
    /// What leads from `board` to the start of play.
    pub prologue: Vec<Beat>,
    /// The board has just been dealt.
    pub is_new: bool,
    pub status: Status,
}

impl Opening {
    /// `deal` is the session's first beats, if it is new. Of those, a sliding puzzle's shuffle and
    /// whatever the script says are worth showing.
    pub fn of(session: &Session, deal: Option<Vec<Beat>>) -> Self {
        let (puzzle, is_new) = (&session.level().puzzle, deal.is_some());
        let mut prologue = deal.unwrap_or_default();
        let shuffle = prologue.iter().position(|beat| beat.kind == BeatKind::Shuffle);
        let board = if let Some(shuffle) = shuffle.filter(|_| puzzle.rules.inputs.sliding.is_some()) {
            let mut board = puzzle.layout.clone();
            let unseen = prologue.drain(..shuffle).flat_map(|beat| beat.events);
            unseen.for_each(|event| event.apply(&mut board, &puzzle.rules));
            board
        } else {
            prologue.retain_mut(|beat| {
                beat.events.retain(|event| matches!(event, Event::Message(_)));
                beat.kind = BeatKind::Move;
                !beat.events.is_empty()
            });
            session.state().board.clone()
        };
        let mut scene = Scene::new(session.level().clone());
        scene.survey(&board);
        Self { scene, board, prologue, is_new, status: Status::of(session) }
    }
}
