//! The rules of play: plain tables, one state, and one way to change it.
//!
//! [`Rules`] say what a game is and a [`Puzzle`] adds one level's board and goals. Both are
//! immutable and shared between threads. A [`Game`] holds a [`State`] and applies [`Action`]s.

mod action;
mod boards;
mod body;
mod event;
mod game;
mod goal;
mod hooks;
mod input;
mod journal;
mod legal;
mod matcher;
mod preview;
mod puzzle;
mod random;
mod rejection;
mod rules;
mod state;
mod terrain;
mod turn;

pub(crate) use action::MAX_TICKS;
pub use action::{Action, Line};
pub(crate) use boards::MAX_BOARDS;
pub(crate) use body::{Body, MAX_SHAPE_CELLS};
pub(crate) use event::{Beat, BeatKind, Event, Loss, Reason};
pub(crate) use game::Game;
pub(crate) use goal::{Align, Destination, Family, Goal, OwnGoal};
pub(crate) use hooks::{Hit, Hook, HookSet, HookUses, Hooks, Matched, ScriptWork, Use};
pub(crate) use input::{Arguments, Input, InputSet, Takes};
pub(crate) use journal::Undo;
pub(crate) use legal::{ActionList, Breadth, Scope};
pub(crate) use preview::Preview;
pub(crate) use puzzle::{Limits, MAX_MOVES, MAX_SIDE, Puzzle, Setup, Slot};
pub(crate) use random::{Chance, Stream, Weights, scramble};
pub use rejection::{Refusal, Rejection};
pub(crate) use rules::*;
pub use state::Outcome;
pub(crate) use state::{CellValues, List, NOTED_GOALS, Packer, Relevance, State, Value};
pub(crate) use terrain::{Entry, TerrainPlan};
pub(crate) use turn::{Effect, MAX_CELL_VALUES, MAX_CONSTRAINED_CELLS, MAX_LIST, Turn, cells_of_line, is_solvable};
