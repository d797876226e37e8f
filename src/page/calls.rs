//! `window.tilewright`, for sites that embed a page and for tests.

use std::path::Path;

use serde_json::{Value, json};

use super::Player;
use super::protocol::Call;
use crate::engine::Rejection;
use crate::grid::Pos;
use crate::play::{Command, Replay, Report};
use crate::source::{Diagnostic, Diagnostics, Location, Source};
use crate::view::board::BoardView;

impl Player {
    pub(super) fn answer(&mut self, call: Call) -> Result<Value, Diagnostics> {
        match call {
            Call::List => Ok(self.shell.collection().levels().map(|level| level.to_json()).collect()),
            Call::Open { level, seed } => {
                let not_a_seed = |_| Diagnostic::error("a seed is a whole number that is not negative");
                let seed = seed.map(|seed| seed.parse().map_err(not_a_seed)).transpose()?;
                self.shell.open_level(level.as_deref(), seed)?;
                self.refused.clear();
                self.draw();
                self.game().map(|_| Value::Null)
            }
            Call::Act { text } => {
                for command in Command::parse_all(&text)? {
                    match self.game()?.perform(command.clone()) {
                        Ok(()) => {}
                        Err(Rejection::Refused(_)) => self.refused.push(command.to_string()),
                        Err(Rejection::Failed(error)) => return Err(error.into()),
                    }
                }
                Ok(Value::Null)
            }
            Call::Report => {
                let mut report = self.game()?.report().ok_or_else(no_game)??;
                report.refused.clone_from(&self.refused);
                Ok(json!(report))
            }
            Call::Cell { x, y } => {
                self.draw();
                let centre = self.game()?.centre_of(Pos::new(x, y));
                let centre = centre.ok_or_else(|| Diagnostic::error(format!("{x},{y} is off the board")))?;
                Ok(json!({ "x": centre.x / self.density, "y": centre.y / self.density }))
            }
            Call::Replay { text } => {
                let source = Source::new(Location::bundled("the replay"), crate::source::plain(&text));
                let mut session = Replay::parse(&source, Path::new(""))?.reproduce()?;
                Ok(json!(Report::new(&session).with_legal(&mut session)?))
            }
        }
    }

    fn game(&mut self) -> Result<&mut BoardView, Diagnostics> {
        self.shell.game().ok_or_else(|| no_game().into())
    }
}

fn no_game() -> Diagnostic {
    Diagnostic::error("no level is being played").help("call `open` first")
}
