//! Why an action was not applied.

use std::fmt;

use crate::source::Diagnostic;

/// Why an action is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The game is won or lost.
    GameOver,
    /// The level allows no more moves.
    OutOfMoves,
    /// The game has no such input.
    NotInThisGame,
    /// A position is off the board or a gap.
    NoSuchCell,
    /// The cells do not touch.
    NotNeighbours,
    /// Something is fixed, held or in the way.
    Blocked,
    /// It would make no match.
    NoMatch,
    /// The level has no more of that booster.
    NoneLeft,
    /// The script's hook returned `false`.
    ByScript,
    /// There is nothing to undo or redo.
    NoHistory,
    /// The level has filled the cell.
    Given,
    /// The cell would stay as it is.
    Unchanged,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is over",
            Self::OutOfMoves => "there are not enough moves left",
            Self::NotInThisGame => "this game has no such action",
            Self::NoSuchCell => "there is no such cell",
            Self::NotNeighbours => "the cells are not neighbours",
            Self::Blocked => "nothing can move that way",
            Self::NoMatch => "it makes no match",
            Self::NoneLeft => "there are none left",
            Self::ByScript => "the script refused it",
            Self::NoHistory => "there is nothing to undo or redo",
            Self::Given => "the cell is given",
            Self::Unchanged => "it changes nothing",
        })
    }
}

/// Why an action left the game as it was.
#[derive(Clone, Debug)]
pub enum Rejection {
    /// The action is not legal.
    Refused(Refusal),
    /// The rules are at fault: a hook failed, or a cascade never ended.
    Failed(Diagnostic),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Diagnostic> for Rejection {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Failed(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Rejection {}
