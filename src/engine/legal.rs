//! Finding the legal actions.
//!
//! There is no second definition of legality. Declared swaps are read from the masks that also
//! decide whether a swap is accepted; every other candidate is tried, and taken back.

use super::{Action, BoosterEffect, Hook, Line, Outcome, Rejection, Turn, Undo};
use crate::grid::{Dir, Grid, Index, Offset, Pos, Traits, WORD, nth_one, ones};
use crate::source::Diagnostic;

/// The longest path that is listed.
const LISTED_PATH: usize = 16;

/// A list of actions that can be filled again without allocating.
#[derive(Clone, Debug, Default)]
pub(crate) struct LegalActions {
    grid: Option<Grid>,
    /// Swaps stay as masks, because a bot mostly wants only one of them.
    swaps: Vec<u64>,
    swap_count: usize,
    others: Vec<Action>,
}

impl LegalActions {
    pub fn len(&self) -> usize {
        self.swap_count + self.others.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<Action> {
        match number.checked_sub(self.swap_count) {
            None => self.swap(nth_one(&self.swaps, number)?),
            Some(other) => self.others.get(other).cloned(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Action> {
        ones(self.swaps.iter().copied()).filter_map(|bit| self.swap(bit)).chain(self.others.iter().cloned())
    }

    #[inline(always)]
    fn swap(&self, bit: usize) -> Option<Action> {
        let grid = self.grid?;
        let per_axis = grid.slots().next_multiple_of(WORD);
        let axis = usize::from(bit >= per_axis) + usize::from(bit >= 2 * per_axis);
        Some(swap_along(grid, bit - axis * per_axis, grid.topology.axes()[axis]))
    }
}

/// A swap with its cells in reading order.
#[inline(always)]
fn swap_along(grid: Grid, first: Index, axis: Offset) -> Action {
    let a = grid.pos(first);
    let b = grid.topology.moved(a, axis);
    Action::Swap(a.min(b), a.max(b))
}

/// Whether the search for legal actions should go on.
type Visit<'a> = &'a mut dyn FnMut(Action) -> bool;

impl Turn<'_> {
    pub(super) fn list_legal(&mut self, legal: &mut LegalActions) -> Result<(), Diagnostic> {
        legal.grid = Some(self.grid());
        legal.swaps.clear();
        legal.others.clear();
        if self.state.ledger.outcome == Outcome::Playing && self.moves_left() != Some(0) {
            if !self.rules.hooks.has(Hook::Swap) {
                legal.swaps.extend_from_slice(&self.state.ledger.swaps);
            }
            if self.puzzle.present.trials {
                self.try_candidates(&mut |action| {
                    legal.others.push(action);
                    true
                })?;
            }
        }
        legal.swap_count = legal.swaps.iter().map(|word| word.count_ones() as usize).sum();
        Ok(())
    }

    /// Whether the player has any action but boosters and free buttons. The swaps must be current.
    #[inline]
    pub(super) fn can_move(&mut self) -> Result<bool, Diagnostic> {
        let mut found = !self.rules.hooks.has(Hook::Swap) && self.state.ledger.swaps.iter().any(|&word| word != 0);
        if !found {
            let buttons = &self.rules.inputs.buttons;
            self.try_candidates(&mut |action| {
                found = !matches!(action, Action::Press(name) if buttons.iter().any(|button| button.name == name && button.free));
                !found
            })?;
        }
        Ok(found)
    }

    pub(super) fn list_boosts(&mut self) -> Result<Vec<Action>, Diagnostic> {
        let mut boosts = Vec::new();
        for (number, booster) in self.rules.inputs.boosters.iter().enumerate() {
            if self.state.ledger.boosters[number] == 0 || self.state.ledger.outcome != Outcome::Playing {
                continue;
            }
            let targets: Vec<Vec<Pos>> = match booster.effect {
                BoosterEffect::Blast(_) => self.grid().positions().map(|at| vec![at]).collect(),
                BoosterEffect::Swap => self.touching_pairs().map(Vec::from).collect(),
                BoosterEffect::Shuffle => vec![Vec::new()],
            };
            let candidates = targets.into_iter().map(|cells| Action::Use(booster.name.clone(), cells));
            self.try_each(candidates, &mut |action| {
                boosts.push(action);
                true
            })?;
        }
        Ok(boosts)
    }

    /// Visits every legal action but the swaps that the masks alone decide.
    fn try_candidates(&mut self, visit: Visit<'_>) -> Result<(), Diagnostic> {
        let (puzzle, grid) = (self.puzzle, self.grid());
        let hooks = self.rules.hooks;
        let mut more = true;
        if hooks.has(Hook::Swap) {
            more = self.try_each(self.touching_pairs().map(|[a, b]| Action::Swap(a, b)), visit)?;
        }
        if more && puzzle.takes(Hook::Direction) {
            more = self.try_each(Dir::ALL.map(Action::Go), visit)?;
        }
        if more && puzzle.takes(Hook::Tap) {
            more = self.try_taps(visit)?;
        }
        if more && hooks.has(Hook::AltTap) {
            more = self.try_each(grid.positions().map(Action::AltTap), visit)?;
        }
        if more && puzzle.takes(Hook::Shift) {
            let rows = (0..grid.height).flat_map(|y| (1..grid.width).map(move |by| Action::Shift(Line::Row(y), by)));
            let columns =
                (0..grid.width).flat_map(|x| (1..grid.height).map(move |by| Action::Shift(Line::Column(x), by)));
            more = self.try_each(rows.chain(columns), visit)?;
        }
        if more && hooks.has(Hook::Path) {
            let paths =
                self.rules.inputs.paths.length.map_or_else(|| self.listed_paths(), |length| self.paths_of(length));
            more = self.try_each(paths.into_iter().map(Action::Path), visit)?;
        }
        if more && hooks.has(Hook::Button) {
            self.try_each(puzzle.rules.inputs.buttons.iter().map(|button| Action::Press(button.name.clone())), visit)?;
        }
        Ok(())
    }

    /// Where only the tables take taps, cells that cannot accept one are not tried.
    fn try_taps(&mut self, visit: Visit<'_>) -> Result<bool, Diagnostic> {
        let grid = self.grid();
        let only_picks = self.rules.inputs.sliding.is_none() && !self.rules.hooks.has(Hook::Tap);
        if !only_picks {
            return self.try_each(grid.positions().map(Action::Tap), visit);
        }
        let mut cells = std::mem::take(&mut self.work.cells);
        self.tappable_cells(&mut cells);
        let more = cells.iter().all(|&at| visit(Action::Tap(grid.pos(at))));
        self.work.cells = cells;
        Ok(more)
    }

    fn try_each(&mut self, candidates: impl IntoIterator<Item = Action>, visit: Visit<'_>) -> Result<bool, Diagnostic> {
        for action in candidates {
            if self.accepts(&action)? && !visit(action) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Performs an action as far as it can be refused, unseen, and takes it back.
    fn accepts(&mut self, action: &Action) -> Result<bool, Diagnostic> {
        let mut trial = self.work.spare_journal.take().unwrap_or_else(Undo::blank);
        trial.begin(self.state);
        let outer = (self.work.journal.replace(trial), self.work.log.take(), self.work.tally, self.work.is_trial);
        self.work.is_trial = true;
        let result = self.perform(action);
        self.work.spare_journal = self.work.journal.take().inspect(|trial| trial.revert(self.state));
        (self.work.journal, self.work.log, self.work.tally, self.work.is_trial) = outer;
        match result {
            Ok(_) => Ok(true),
            Err(Rejection::Refused(_)) => Ok(false),
            Err(Rejection::Failed(error)) => {
                Err(error.note(format!("this happened while `{action}` was tried, to see if it is legal")))
            }
        }
    }

    /// Each two neighbouring positions once, in reading order.
    fn touching_pairs(&self) -> impl Iterator<Item = [Pos; 2]> + use<> {
        let grid = self.grid();
        grid.positions().flat_map(move |a| {
            let around = grid.topology.around().map(move |offset| grid.topology.moved(a, offset));
            around.filter(move |&b| b > a && grid.contains(b)).map(move |b| [a, b])
        })
    }

    /// Every walk over so many cells.
    fn paths_of(&self, length: usize) -> Vec<Vec<Pos>> {
        let (grid, board) = (self.grid(), self.board());
        let longer = |path: Vec<Pos>| {
            let last = path[path.len() - 1];
            let around = grid.topology.around().map(move |offset| grid.topology.moved(last, offset));
            around.filter(|&next| board.find(next).is_some()).map(move |next| [&path[..], &[next]].concat())
        };
        let starts = board.indices().map(|at| vec![grid.pos(at)]).collect();
        (1..length).fold(starts, |paths: Vec<Vec<Pos>>, _| paths.into_iter().flat_map(longer).collect())
    }

    /// Paths of any length are too many to list. These are: every two neighbours, and from each cell one walk
    /// over like tiles that goes on while it can, and closes a loop when it can.
    fn listed_paths(&self) -> Vec<Vec<Pos>> {
        let (grid, board) = (self.grid(), &self.state.board);
        let mut paths: Vec<Vec<Pos>> = self.touching_pairs().map(Vec::from).collect();
        for start in board.indices().filter(|&at| !board.piece(at).is(Traits::OPEN)) {
            let mut walk = vec![start];
            while let Some(&last) = walk.last().filter(|_| walk.len() < LISTED_PATH) {
                let alike = || grid.neighbours(last).filter(|&next| board.are_alike(start, next));
                if let Some(closing) = alike().find(|next| walk[..walk.len().saturating_sub(2)].contains(next)) {
                    walk.push(closing);
                    break;
                }
                let Some(next) = alike().find(|next| !walk.contains(next)) else { break };
                walk.push(next);
            }
            paths.extend((walk.len() > 2).then(|| walk.iter().map(|&at| grid.pos(at)).collect()));
        }
        paths
    }
}
