//! What the declared part of an input did, for the hook that follows it.

use super::Turn;
use crate::engine::Use;
use crate::grid::{Pos, Tile};
use crate::source::Diagnostic;

#[derive(Clone, Debug, Default)]
pub(crate) struct Effect {
    /// Each main tile that moved, from where and to where.
    pub moved: Vec<(Tile, Pos, Pos)>,
    /// Those of them that the walker pushed, the farthest first.
    pub pushed: Vec<(Tile, Pos, Pos)>,
    /// The tiles that were cleared, picked up, opened or used up.
    pub removed: Vec<(Tile, Pos)>,
    pub fired: Vec<(Tile, Pos)>,
    /// The tiles that came from a tray.
    pub dropped: Vec<(Tile, Pos)>,
}

impl Turn<'_> {
    /// Runs `carry_out`, and tells what it did.
    pub(super) fn observe<T>(&mut self, carry_out: impl FnOnce(&mut Self) -> T) -> (T, Option<Box<Effect>>) {
        // Without a journal the mutators take short cuts, which note nothing.
        let has_journal = self.work.journal.is_some();
        self.work.journal.get_or_insert_default();
        self.work.observed = Some(Box::default());
        let result = carry_out(self);
        self.work.journal.take_if(|_| !has_journal);
        (result, self.work.observed.take())
    }

    #[inline]
    pub(super) fn note_effect(&mut self, note: impl FnOnce(&mut Effect)) {
        if let Some(effect) = &mut self.work.observed {
            note(effect);
        }
    }

    pub fn effect(&self) -> Result<&Effect, Diagnostic> {
        self.check_use(Use::Effect)?;
        self.work.effect.as_deref().ok_or_else(|| {
            Diagnostic::error("`g.effect` is known only while an input hook runs")
                .help("read it in a hook such as `on_direction`, and keep what you need in a counter or a list")
        })
    }

    /// The tile whose blast function is running. A booster's blast has none.
    pub fn firing(&self) -> Option<Tile> {
        self.work.firing
    }
}
