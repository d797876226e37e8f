//! Carrying out an action.
//!
//! A [`Turn`] borrows all that an action needs. Each file here adds one mechanism to it, and all
//! of them change the board through the mutators in `edit`, which keep the journal and the log.

mod aim;
mod answers;
mod boards;
mod bodies;
mod consequences;
mod constraints;
mod deal;
mod drag;
mod edit;
mod effect;
mod effort;
mod elements;
mod fall;
mod finale;
mod gate;
mod goals;
mod guide;
mod hide;
mod input;
mod lines;
mod memory;
mod order;
mod paint;
mod pair;
mod path;
mod queries;
mod shift;
mod shuffle;
mod slide;
mod strike;
mod swap;
mod tap;
mod tilt;
mod trays;
mod verbs;
mod walk;
mod wave;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use constraints::MAX_CONSTRAINED_CELLS;
pub(crate) use effect::Effect;
pub(crate) use gate::cells_of_line;
pub(super) use input::Mode;
pub(crate) use memory::{MAX_CELL_VALUES, MAX_LIST};
pub(crate) use slide::is_solvable;

use super::event::Log;
use super::matcher::Groups;
use super::{BeatKind, Event, Game, Hit, Hook, Hooks, Puzzle, Rules, State, Undo};
use crate::grid::{Board, Grid, Index, Tile};
use crate::source::Diagnostic;

pub(crate) struct Turn<'a> {
    /// The level's first board, which owns the others.
    pub root: &'a Arc<Puzzle>,
    /// The board in play, with its gravity of the moment.
    pub puzzle: &'a Arc<Puzzle>,
    pub rules: &'a Rules,
    hooks: Option<&'a Rc<dyn Hooks>>,
    pub(super) state: &'a mut State,
    pub(super) work: &'a mut Workspace,
}

/// Running totals for reports. They are no part of the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub waves: u64,
    /// Main tiles that matches and blasts removed.
    pub cleared: u64,
    pub reshuffles: u64,
}

/// Buffers that outlive a turn only so that the next need not allocate. It moves at every call of a hook, so what is
/// large is boxed.
#[derive(Default)]
pub(super) struct Workspace {
    pub journal: Option<Box<Undo>>,
    pub spare_journal: Option<Box<Undo>>,
    pub log: Option<Log>,
    pub tally: Tally,
    /// The action is only being tried.
    pub is_trial: bool,
    /// The input hook has said that its action is no move.
    is_free: bool,
    /// What the declared part of the input is doing, if its hook may ask.
    observed: Option<Box<Effect>>,
    /// What it did, while that hook runs.
    effect: Option<Box<Effect>>,
    /// While the function that states constraints runs.
    stated: Option<Box<constraints::Stated>>,
    /// The tile whose blast function is running.
    firing: Option<Tile>,
    /// The last candidates to be generated were not all that there are.
    pub is_partial: bool,
    /// The drawn board is settling before the first move.
    is_opening: bool,
    pub effort: effort::Effort,
    /// Borrowed with `mem::take` by whoever needs a list of cells.
    pub cells: Vec<Index>,
    pub candidates: Vec<Index>,
    targets: Vec<Index>,
    holes: Vec<Index>,
    /// By index, whether a seeking blast has listed the cell, or a flood has reached it. All false between uses.
    marked: Vec<bool>,
    groups: Option<Box<Groups>>,
    links: Vec<u64>,
    /// Tiles that have been set off and have yet to fire, with their cells.
    shots: Vec<(Tile, Index)>,
    /// The hits whose hooks have yet to run.
    pub hits: VecDeque<Hit>,
    /// One of those hooks is running, so the hits that it makes wait their turn.
    is_telling_hits: bool,
    /// By index, the `stamp` of the last wave that hit the cell.
    struck: Vec<u32>,
    stamp: u32,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(super) fn new(
        puzzle: &'a Arc<Puzzle>,
        hooks: Option<&'a Rc<dyn Hooks>>,
        state: &'a mut State,
        work: &'a mut Workspace,
    ) -> Self {
        Self { root: puzzle, puzzle: puzzle.in_play(state), rules: &puzzle.rules, hooks, state, work }
    }

    /// Catches up with a change of the board's number, or of the counter that gravity follows.
    #[inline]
    pub(super) fn follow(&mut self) {
        self.puzzle = self.root.in_play(self.state);
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.state.board
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        self.state.board.grid()
    }

    /// Whether the action is only being tried, to see if it is legal.
    pub fn is_trial(&self) -> bool {
        self.work.is_trial
    }

    /// Moves this turn into `spare` while `call` runs. A script's values cannot hold a borrow,
    /// but they can share a game.
    pub fn lend<R>(&mut self, spare: &RefCell<Game>, call: impl FnOnce() -> R) -> R {
        let mut exchange = |hooks: Option<Rc<dyn Hooks>>| {
            let mut spare = spare.borrow_mut();
            std::mem::swap(self.state, &mut spare.state);
            std::mem::swap(self.work, &mut spare.work);
            spare.hooks = hooks;
        };
        exchange(self.hooks.cloned());
        let result = call();
        exchange(None);
        self.follow();
        result
    }

    /// The script's functions, if it defines this one.
    #[inline]
    fn hook(&mut self, hook: Hook) -> Option<&'a dyn Hooks> {
        let hooks = self.hooks.filter(|_| self.rules.hooks.has(hook))?;
        if !matches!(hook, Hook::IsWon | Hook::IsLost) {
            self.emit(|| Event::HookRan(hook));
        }
        Some(&**hooks)
    }

    /// Runs a hook that takes only the game. One that is not defined answers `false`.
    #[inline]
    fn call(&mut self, hook: Hook) -> Result<bool, Diagnostic> {
        self.hook(hook).map_or(Ok(false), |hooks| hooks.call(self, hook))
    }

    /// Logs an event, which is not even built when nobody is watching.
    #[inline]
    pub fn emit(&mut self, event: impl FnOnce() -> Event) {
        if let Some(log) = &mut self.work.log {
            log.push(event());
        }
    }

    /// The events that follow are shown after those before.
    #[inline]
    pub fn beat(&mut self, kind: BeatKind) {
        if let Some(log) = &mut self.work.log {
            log.open(kind);
        }
    }

    /// Whether any of these tiles is on the board.
    #[inline(always)]
    fn any_on_board(&self, tiles: &[Tile]) -> bool {
        // The list is mostly empty, and the search is not always inlined.
        !tiles.is_empty() && tiles.iter().any(|&tile| self.board().count(tile) > 0)
    }
}
