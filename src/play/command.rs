//! Actions, and the commands that move through a game's history.

use std::fmt;

use crate::engine::Action;
use crate::source::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Act(Action),
    Undo,
    Redo,
    Restart,
}

impl Command {
    /// Reads commands that are separated by `;` or new lines.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Diagnostic> {
        text.split([';', '\n', '\r']).map(str::trim).filter(|text| !text.is_empty()).map(Self::parse).collect()
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let of_history = [Self::Undo, Self::Redo, Self::Restart]
            .into_iter()
            .find(|command| command.to_string().eq_ignore_ascii_case(text));
        of_history.map_or_else(|| text.parse().map(Self::Act), Ok)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(action) => action.fmt(f),
            Self::Undo => f.write_str("undo"),
            Self::Redo => f.write_str("redo"),
            Self::Restart => f.write_str("restart"),
        }
    }
}
