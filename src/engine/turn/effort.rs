//! The limits on what one move may set going.

use super::Turn;
use crate::engine::Puzzle;
use crate::source::Diagnostic;

const MAX_WAVES: u32 = 2000;
/// In cells: those that blasts reach, and for each cleared tile those that may fall in its place.
const MAX_WORK: u64 = 20_000_000;
/// Up to this many cells, the size of a board is not what keeps a cascade going.
const USUAL_AREA: usize = 20 * 20;

/// It is counted alike whether or not anybody watches, so that a limit is met alike too.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Effort {
    /// Since the move or the tick began.
    waves: u32,
    cleared_before: u64,
    /// It runs on over actions that are only tried, since there may be one for every cell.
    pub reached: u64,
}

impl Puzzle {
    /// What to do about long cascades, if the board's size may be their cause.
    pub(crate) fn advice_on_size(&self) -> Option<&'static str> {
        let can_feed_itself =
            self.matcher.is_some() && self.rules.refill.is_possible() && self.rules.real_time.is_none();
        (can_feed_itself && self.grid().area() > USUAL_AREA).then_some(
            "on a board this large, new tiles can keep matching without end: make it smaller, or add colours",
        )
    }
}

impl Turn<'_> {
    #[inline]
    pub(super) fn begin_effort(&mut self) {
        let reached = if self.work.is_trial { self.work.effort.reached } else { 0 };
        self.work.effort = Effort { waves: 0, cleared_before: self.work.tally.cleared, reached };
    }

    #[inline]
    pub(super) fn count_wave(&mut self) -> Result<(), Diagnostic> {
        self.work.effort.waves += 1;
        match self.work.effort.waves > MAX_WAVES {
            true => Err(self.endless_cascade(&format!("{MAX_WAVES} waves"))),
            false => Ok(()),
        }
    }

    /// Counts cells that a blast has looked at, and the tiles cleared so far.
    #[inline]
    pub(super) fn count_work(&mut self, reached: usize) -> Result<(), Diagnostic> {
        let (grid, effort) = (self.grid(), &mut self.work.effort);
        let drop = if self.puzzle.terrain.links.is_empty() { 0 } else { grid.width.max(grid.height) as u64 / 2 };
        effort.reached += reached as u64;
        match effort.reached + self.work.tally.cleared.saturating_sub(effort.cleared_before) * drop > MAX_WORK {
            true => Err(self.endless_cascade(&format!("{MAX_WORK} cells hit or moved"))),
            false => Ok(()),
        }
    }

    #[cold]
    fn endless_cascade(&self, limit: &str) -> Diagnostic {
        let mut colours = self.puzzle.refill.tiles().map(|tile| self.rules.kind(tile).colour);
        let help = if self.puzzle.matcher.is_none() {
            "look for tiles that keep setting each other off, or blasts too large for this board"
        } else if colours.next().is_some_and(|first| colours.all(|colour| colour == first)) {
            "refills bring only one colour, which always matches again: give more colours a weight"
        } else {
            let usual = "new tiles keep matching: add colours, or look for a tile that a match leaves in place";
            self.puzzle.advice_on_size().unwrap_or(usual)
        };
        Diagnostic::error(format!("the cascade never ends: it passed the limit of {limit} in one move"))
            .at(self.rules.pattern_place.as_ref().or(self.puzzle.place.as_ref()))
            .help(help)
    }
}
