//! Where a script takes over from the tables.

use super::{Action, Turn};
use crate::grid::{Pos, Tile};
use crate::source::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    Start,
    Tap,
    AltTap,
    Direction,
    Swap,
    Path,
    Shift,
    Button,
    Match,
    TurnEnd,
    Tick,
    IsWon,
    IsLost,
}

impl Hook {
    /// Each hook with the name and the parameters of its function.
    pub const ALL: [(Self, &str, &[&str]); 13] = [
        (Self::Start, "on_start", &["g"]),
        (Self::Tap, "on_tap", &["g", "at"]),
        (Self::AltTap, "on_alt_tap", &["g", "at"]),
        (Self::Direction, "on_direction", &["g", "dir"]),
        (Self::Swap, "on_swap", &["g", "from", "to"]),
        (Self::Path, "on_path", &["g", "cells"]),
        (Self::Shift, "on_shift", &["g", "line", "number", "by"]),
        (Self::Button, "on_button", &["g", "name"]),
        (Self::Match, "on_match", &["g", "group"]),
        (Self::TurnEnd, "on_turn_end", &["g"]),
        (Self::Tick, "on_tick", &["g"]),
        (Self::IsWon, "is_won", &["g"]),
        (Self::IsLost, "is_lost", &["g"]),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The hook that an action calls.
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Swap(..) => Self::Swap,
            Action::Tap(_) => Self::Tap,
            Action::AltTap(_) => Self::AltTap,
            Action::Go(_) => Self::Direction,
            Action::Path(_) => Self::Path,
            Action::Shift(..) => Self::Shift,
            Action::Press(_) => Self::Button,
            Action::Use(..) | Action::Tick(_) => return None,
        })
    }
}

/// The hooks that a script defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HookSet(u16);

impl HookSet {
    #[inline]
    pub fn has(self, hook: Hook) -> bool {
        self.0 >> hook as u16 & 1 == 1
    }

    pub fn insert(&mut self, hook: Hook) {
        self.0 |= 1 << hook as u16;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// What a script's functions may read or do beyond the board. A search that ignores the rest loses nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HookUses {
    pub counters: bool,
    pub moves: bool,
    pub ticks: bool,
    pub wins: bool,
    pub free_moves: bool,
}

/// A group, as a hook sees it.
#[derive(Clone, Debug)]
pub(crate) struct Matched {
    pub pattern: usize,
    /// The plain tile of its colour.
    pub tile: Tile,
    pub cells: Vec<Pos>,
    /// Where a special would appear.
    pub at: Pos,
    pub wave: u32,
}

/// What a script has done so far. The counts are the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScriptWork {
    pub calls: u64,
    pub operations: u64,
}

/// A script's functions. They keep no state: all that they know, they read from the turn.
pub(crate) trait Hooks {
    /// A new action or query begins, with a full budget.
    fn begin(&self);

    /// About what share of that budget has gone, and rather more than less.
    fn spent(&self) -> f32;

    fn work(&self) -> ScriptWork;

    /// Runs a hook that takes only the game. `IsWon` and `IsLost` give their answer.
    fn call(&self, turn: &mut Turn<'_>, hook: Hook) -> Result<bool, Diagnostic>;

    /// Runs the hook of an action, and tells whether it was accepted.
    fn input(&self, turn: &mut Turn<'_>, hook: Hook, action: &Action) -> Result<bool, Diagnostic>;

    fn matched(&self, turn: &mut Turn<'_>, group: &Matched) -> Result<(), Diagnostic>;

    fn score(&self, turn: &mut Turn<'_>, function: &str, group: &Matched) -> Result<i64, Diagnostic>;

    fn blast(&self, turn: &mut Turn<'_>, function: &str, at: Pos) -> Result<Vec<Pos>, Diagnostic>;
}
