//! A script's advice to bots, solvers and players.

use super::{Mode, Turn};
use crate::engine::Action;
use crate::grid::Pos;
use crate::source::Diagnostic;

impl Turn<'_> {
    pub(in crate::engine) fn ask_distance(&mut self) -> Result<Option<f64>, Diagnostic> {
        let asked = self.rules.guide.distance.as_ref().zip(self.hooks);
        asked.map(|(function, hooks)| hooks.distance(self, function)).transpose()
    }

    pub(in crate::engine) fn ask_acceptance(&mut self) -> Result<bool, Diagnostic> {
        let asked = self.rules.guide.accept.as_ref().zip(self.hooks);
        asked.map_or(Ok(true), |(function, hooks)| hooks.holds(self, function))
    }

    pub(in crate::engine) fn ask_outline(&mut self) -> Result<Vec<Pos>, Diagnostic> {
        let asked = self.rules.guide.outline.as_ref().zip(self.hooks);
        asked.map_or(Ok(Vec::new()), |(function, hooks)| hooks.cells(self, function))
    }

    pub(in crate::engine) fn ask_hint(&mut self) -> Result<Option<(Action, Option<String>)>, Diagnostic> {
        let guide = &self.rules.guide;
        let Some((function, hooks)) = guide.hint.as_ref().zip(self.hooks) else { return Ok(None) };
        match hooks.hint(self, function)? {
            Some((action, _)) if !self.accepts(&action, Mode::Play)? => {
                let error = Diagnostic::error(format!("`{function}` suggests `{action}`, which is not legal"));
                Err(error.at(guide.place.as_ref()).help("give `()` where there is nothing to suggest"))
            }
            hint => Ok(hint),
        }
    }
}
