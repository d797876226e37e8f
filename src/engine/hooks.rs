//! Where a script takes over from the tables.

use super::{Action, Arguments, Input, InputSet, Strike, Turn};
use crate::grid::{Pos, Tile};
use crate::source::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    Start,
    Input(Input),
    Match,
    /// Any function that a tile names as its `on_hit`.
    Hit,
    TurnEnd,
    Tick,
    IsWon,
    IsLost,
}

impl Hook {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let inputs = Input::ALL.into_iter().filter(|input| input.kind().hook.is_some()).map(Self::Input);
        [Self::Start].into_iter().chain(inputs).chain([
            Self::Match,
            Self::Hit,
            Self::TurnEnd,
            Self::Tick,
            Self::IsWon,
            Self::IsLost,
        ])
    }

    /// The hook that a function of this name is.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|&hook| hook != Self::Hit && hook.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "on_start",
            Self::Input(input) => input.kind().hook.unwrap_or_default(),
            Self::Match => "on_match",
            Self::Hit => "on_hit",
            Self::TurnEnd => "on_turn_end",
            Self::Tick => "on_tick",
            Self::IsWon => "is_won",
            Self::IsLost => "is_lost",
        }
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Input(input) => input.kind().takes.parameters(),
            Self::Match => &["g", "group"],
            Self::Hit => &["g", "hit"],
            Self::Start | Self::TurnEnd | Self::Tick | Self::IsWon | Self::IsLost => &["g"],
        }
    }
}

/// The hooks that a script defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HookSet {
    pub inputs: InputSet,
    start: bool,
    matched: bool,
    hit: bool,
    turn_end: bool,
    tick: bool,
    is_won: bool,
    is_lost: bool,
}

impl HookSet {
    #[inline]
    pub fn has(self, hook: Hook) -> bool {
        match hook {
            Hook::Start => self.start,
            Hook::Input(input) => self.inputs.has(input),
            Hook::Match => self.matched,
            Hook::Hit => self.hit,
            Hook::TurnEnd => self.turn_end,
            Hook::Tick => self.tick,
            Hook::IsWon => self.is_won,
            Hook::IsLost => self.is_lost,
        }
    }

    pub fn insert(&mut self, hook: Hook) {
        match hook {
            Hook::Start => self.start = true,
            Hook::Input(input) => self.inputs = self.inputs.with(input),
            Hook::Match => self.matched = true,
            Hook::Hit => self.hit = true,
            Hook::TurnEnd => self.turn_end = true,
            Hook::Tick => self.tick = true,
            Hook::IsWon => self.is_won = true,
            Hook::IsLost => self.is_lost = true,
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Hook> {
        Hook::all().filter(move |&hook| self.has(hook))
    }
}

/// Something beyond the board that a script's functions may read or do.
///
/// The engine refuses any that [`HookUses`] lacks, so a search that ignores those loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Counters,
    Moves,
    Ticks,
    Win,
    FreeMove,
    Effect,
}

impl Use {
    pub const ALL: [Self; 6] = [Self::Counters, Self::Moves, Self::Ticks, Self::Win, Self::FreeMove, Self::Effect];

    /// The member of `g` that stands for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Counters => "counter",
            Self::Moves => "moves",
            Self::Ticks => "ticks",
            Self::Win => "win",
            Self::FreeMove => "free_move",
            Self::Effect => "effect",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HookUses(u8);

impl HookUses {
    #[inline]
    pub fn has(self, used: Use) -> bool {
        self.0 >> used as u8 & 1 == 1
    }

    pub fn insert(&mut self, used: Use) {
        self.0 |= 1 << used as u8;
    }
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

/// A hit, as a hook sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub at: Pos,
    /// As it was before.
    pub tile: Tile,
    pub strike: Strike,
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

    /// Runs the hook of an input, and tells whether it accepted the action.
    fn input(&self, turn: &mut Turn<'_>, input: Input, arguments: Arguments<'_>) -> Result<bool, Diagnostic>;

    /// Asks the guard of an input.
    fn allows(&self, turn: &mut Turn<'_>, function: &str, arguments: Arguments<'_>) -> Result<bool, Diagnostic>;

    /// Asks for the actions of an input.
    fn list(&self, turn: &mut Turn<'_>, function: &str, input: Input) -> Result<Vec<Action>, Diagnostic>;

    /// Runs a function that may only ask about the game, and state constraints.
    fn consult(&self, turn: &mut Turn<'_>, function: &str) -> Result<(), Diagnostic>;

    /// Asks a function that takes only the game for yes or no.
    fn holds(&self, turn: &mut Turn<'_>, function: &str) -> Result<bool, Diagnostic>;

    /// Asks a function that takes only the game for a list of cells.
    fn cells(&self, turn: &mut Turn<'_>, function: &str) -> Result<Vec<Pos>, Diagnostic>;

    fn distance(&self, turn: &mut Turn<'_>, function: &str) -> Result<f64, Diagnostic>;

    /// An action and the reason for it, unless the script has none to give.
    fn hint(&self, turn: &mut Turn<'_>, function: &str) -> Result<Option<(Action, Option<String>)>, Diagnostic>;

    fn matched(&self, turn: &mut Turn<'_>, group: &Matched) -> Result<(), Diagnostic>;

    fn hit(&self, turn: &mut Turn<'_>, function: &str, hit: Hit) -> Result<(), Diagnostic>;

    /// Asks how much is left of a goal of the script's own.
    fn left(&self, turn: &mut Turn<'_>, function: &str) -> Result<i64, Diagnostic>;

    fn score(&self, turn: &mut Turn<'_>, function: &str, group: &Matched) -> Result<i64, Diagnostic>;

    fn blast(&self, turn: &mut Turn<'_>, function: &str, at: Pos) -> Result<Vec<Pos>, Diagnostic>;
}
