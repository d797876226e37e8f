//! What a midend tells its front end.

use std::sync::Arc;

use super::{Answer, Danger, Order, Review};
use crate::analysis::example::Example;
use crate::analysis::solve::Hint;
use crate::engine::{Action, Beat, BeatKind, Body, CellValues, Event, Goal, Outcome, Preview, Puzzle, SCORE};
use crate::grid::{Board, Dir, Pos, Tile};
use crate::level::{Element, Level};
use crate::play::progress::{Record, Used};
use crate::play::{Replay, Session};
use crate::source::{Diagnostic, Diagnostics};

pub(crate) enum News {
    /// The level has loaded, or loaded again.
    Opened(Box<Opening>),
    /// The level did not load again, and the game goes on as it was.
    Failed(Diagnostics),
    Answered(Answer),
    /// The walker's steps, if there is a way.
    Route(Option<Vec<Dir>>),
    /// A search has ended, having found a move or not.
    Hint(Option<Hint>),
    /// What an action would do, if it is legal.
    Preview(Action, Option<Preview>),
    /// Each shows one thing that the element does.
    Examples(Element, Vec<Demo>),
    /// So many hints are left, now that one has been given.
    HintsLeft(Option<u32>),
    /// A sentence for the player.
    Remark(String),
    /// The level's record, as a run begins.
    Best(Option<Record>),
    /// The game is of an older version of its level, so its results are not kept.
    Outdated,
    /// The game has been saved and recorded this far.
    Saved(Box<Replay>),
    NotRecorded(Diagnostic),
}

/// All that is shown of a state apart from its board. It is small whatever the size of the world.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Status {
    pub outcome: Outcome,
    pub moves: u32,
    pub ticks: u64,
    pub counters: Vec<i64>,
    /// Of the level's boards, the one in play, from 0.
    pub board: usize,
    /// What remains of each goal of that board.
    pub goals: Vec<i64>,
    pub boosters: Vec<u32>,
    pub next: Option<Tile>,
    /// Those of the trays.
    pub slots: Vec<Option<Body>>,
    /// None, unless some are shown.
    pub values: CellValues,
    pub review: Arc<Review>,
    /// The cells that the script has a line drawn round.
    pub outlined: Vec<Pos>,
    pub dangers: Vec<Danger>,
    pub stars: u8,
    pub can_undo: bool,
    pub can_redo: bool,
    /// `None` if they are free.
    pub undos_left: Option<u32>,
    pub hints_left: Option<u32>,
}

impl Status {
    pub fn of(session: &mut Session) -> Self {
        let outlined = session.outlined();
        let (level, state) = (session.level(), &*session.seen());
        let ledger = &state.ledger;
        // How many are left to clear is told even of hidden tiles.
        let left = |goal: &Goal| match goal {
            // A finale's refills can bring back what was cleared.
            _ if ledger.outcome == Outcome::Won && level.puzzle.rules.finale.is_some() => 0,
            Goal::Clear { .. } => goal.remaining(&level.puzzle.rules, session.state()),
            _ => goal.remaining(&level.puzzle.rules, state),
        };
        Self {
            outcome: ledger.outcome,
            moves: ledger.moves,
            ticks: ledger.ticks,
            counters: ledger.counters.clone(),
            board: ledger.board,
            goals: session.in_play().goals.iter().map(left).collect(),
            boosters: ledger.boosters.clone(),
            next: ledger.next,
            slots: ledger.slots.clone(),
            values: if level.puzzle.rules.presentation.cell_texts.is_empty() {
                CellValues::default()
            } else {
                state.values.clone()
            },
            review: Arc::new(Review::of(&level.puzzle, &state.board)),
            outlined,
            dangers: Danger::all_of(session.in_play(), state),
            stars: level.stars_for(state) as u8,
            can_undo: session.can_undo_move(),
            can_redo: session.can_redo_move(),
            undos_left: level.player.undos,
            hints_left: level.player.hints,
        }
    }

    pub(super) fn deduct(&mut self, used: Used) {
        self.undos_left = left(self.undos_left, used.undos);
        self.hints_left = left(self.hints_left, used.hints);
        self.can_undo &= self.undos_left != Some(0);
    }

    /// The board in play, with its gravity of the moment.
    pub fn in_play<'a>(&self, level: &'a Level) -> &'a Arc<Puzzle> {
        level.puzzle.phase(self.board, &self.counters)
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

/// What remains of an allowance, if there is a limit.
pub(super) fn left(allowed: Option<u32>, used: u32) -> Option<u32> {
    allowed.map(|allowed| allowed.saturating_sub(used))
}

/// A small game that has been played already.
pub(crate) struct Demo {
    pub opening: Opening,
    pub answers: Vec<Answer>,
}

impl Demo {
    pub(super) fn of(Example { level, seed, actions }: Example) -> Option<Self> {
        let mut session = Session::watched(level, seed).ok()?;
        session.take_beats();
        let opening = Opening::of(&mut session, None);
        Some(Self { opening, answers: actions.into_iter().map(|it| Order::act(it).answer(&mut session)).collect() })
    }
}

/// All that it takes to start showing a game.
#[derive(Clone)]
pub(crate) struct Opening {
    pub level: Arc<Level>,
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
    pub fn of(session: &mut Session, deal: Option<Vec<Beat>>) -> Self {
        let (puzzle, is_new) = (session.level().puzzle.clone(), deal.is_some());
        let mut prologue = deal.unwrap_or_default();
        let shuffle = prologue.iter().position(|beat| beat.kind == BeatKind::Shuffle);
        let board = if let Some(shuffle) = shuffle.filter(|_| puzzle.rules.inputs.sliding.is_some()) {
            let mut board = puzzle.rules.seen_board(&puzzle.layout);
            let unseen = prologue.drain(..shuffle).flat_map(|beat| beat.events);
            unseen.for_each(|event| event.apply(&mut board, &puzzle.rules));
            board
        } else {
            prologue.retain_mut(|beat| {
                beat.events.retain(|event| matches!(event, Event::Message(_)));
                beat.kind = BeatKind::Move;
                !beat.events.is_empty()
            });
            session.seen().board.clone()
        };
        Self { level: session.level().clone(), board, prologue, is_new, status: Status::of(session) }
    }
}
