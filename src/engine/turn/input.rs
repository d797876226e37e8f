//! From an action to its first effect: all that can be refused.

use super::Turn;
use crate::engine::state::Landing;
use crate::engine::{Action, BeatKind, BoosterEffect, Hook, Line, Refusal, Rejection};
use crate::grid::{Dir, Index, Layer, Pos, Traits};

/// How many moves an action counts as.
type Performed = Result<u32, Rejection>;

impl Turn<'_> {
    /// Runs the declared rule for an action and then its hook. Either may refuse.
    pub(in crate::engine) fn perform(&mut self, action: &Action) -> Performed {
        if self.moves_left() == Some(0) {
            return Err(Refusal::OutOfMoves.into());
        }
        let hook = Hook::of(action);
        if hook.is_some_and(|hook| !self.puzzle.takes(hook)) {
            return Err(Refusal::NotInThisGame.into());
        }
        self.state.ledger.wave = 0;
        self.begin_effort();
        self.open_entries();
        self.beat(BeatKind::Move);
        let moves = match action {
            Action::Swap(a, b) => self.swap(*a, *b).map(|()| 1)?,
            Action::Tap(at) => self.tap(*at)?,
            Action::AltTap(at) => self.cell_at(*at).map(|_| 1)?,
            Action::Go(dir) => self.go(*dir).map(|()| 1)?,
            Action::Path(cells) => self.check_path(cells).map(|()| 1)?,
            Action::Shift(line, by) => self.shift(*line, *by).map(|()| 1)?,
            Action::Press(name) => {
                let button = self.rules.inputs.buttons.iter().find(|button| button.name == *name);
                u32::from(!button.ok_or(Refusal::NotInThisGame)?.free)
            }
            Action::Use(name, cells) => self.boost(name, cells).map(|()| 0)?,
            Action::Tick(_) => 0,
        };
        if self.moves_left().is_some_and(|left| moves > left) {
            return Err(Refusal::OutOfMoves.into());
        }
        self.work.is_free = false;
        if let Some(hook) = hook
            && let Some(hooks) = self.hook(hook)
            && !hooks.input(self, hook, action)?
        {
            return Err(Refusal::ByScript.into());
        }
        Ok(if self.work.is_free { 0 } else { moves })
    }

    /// The action in hand is not counted as a move.
    pub fn make_free(&mut self) {
        self.work.is_free = true;
    }

    #[inline]
    pub(super) fn cell_at(&self, pos: Pos) -> Result<Index, Refusal> {
        self.board().find(pos).ok_or(Refusal::NoSuchCell)
    }

    fn go(&mut self, dir: Dir) -> Result<(), Refusal> {
        if let Some(walking) = self.rules.inputs.walking {
            self.walk(walking, dir)
        } else if self.rules.inputs.sliding.is_some() {
            self.slide_beside_gap(dir)
        } else {
            Ok(())
        }
    }

    fn tap(&mut self, pos: Pos) -> Performed {
        let at = self.cell_at(pos)?;
        if self.rules.inputs.sliding.is_some() {
            return Ok(self.slide_towards_gap(at)?);
        }
        if self.fires_on_tap(at) {
            self.begin_wave()?;
            self.set_off(at, Layer::Main);
            self.fire_shots()?;
        } else if let Some(picker) = &self.puzzle.picker {
            let mut groups = self.work.groups.take().unwrap_or_default();
            picker.find(self.board(), &[], &mut groups);
            groups.keep_only_the_one_at(at);
            let picked = !groups.list.is_empty();
            if picked {
                self.state.ledger.landing = Some(Landing { cells: [at; 2], axis: None });
                self.clear_wave(&groups)?;
            }
            self.work.groups = Some(groups);
            if !picked {
                return Err(Refusal::NoMatch.into());
            }
        } else if !self.rules.hooks.has(Hook::Tap) {
            return Err(Refusal::NoMatch.into());
        }
        Ok(1)
    }

    fn fires_on_tap(&self, at: Index) -> bool {
        let cell = self.board().cell(at);
        cell.cover.is_none() && cell.piece.tile().is_some_and(|tile| self.rules.kind(tile).fires_on_tap)
    }

    /// The cells at which a tap picks a group or fires a tile, by ascending index.
    pub(in crate::engine) fn tappable_cells(&mut self, cells: &mut Vec<Index>) {
        cells.clear();
        if let Some(picker) = &self.puzzle.picker {
            let groups = self.work.groups.get_or_insert_default();
            picker.find(&self.state.board, &[], groups);
            cells.extend_from_slice(groups.all_cells());
        }
        if self.any_on_board(&self.puzzle.present.tappable) {
            cells.extend((0..self.grid().slots()).filter(|&at| self.fires_on_tap(at)));
        }
        cells.sort_unstable();
        cells.dedup();
    }

    fn check_path(&self, path: &[Pos]) -> Result<(), Refusal> {
        let cells = path.iter().map(|&pos| self.cell_at(pos)).collect::<Result<Vec<Index>, _>>()?;
        let [open @ .., last] = cells.as_slice() else { return Err(Refusal::NoSuchCell) };
        let joined = path.windows(2).all(|pair| self.grid().axis_between(pair[0], pair[1]).is_some());
        let mut distinct = open.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let doubles_back = open.len() >= 2 && open[open.len() - 2] == *last;
        if open.is_empty() || !joined || distinct.len() < open.len() || doubles_back {
            return Err(Refusal::NotNeighbours);
        }
        if self.rules.inputs.paths.length.is_some_and(|length| length != cells.len()) {
            return Err(Refusal::NotInThisGame);
        }
        if cells.windows(2).any(|pair| self.puzzle.terrain.has_wall(pair[0], pair[1])) {
            return Err(Refusal::Blocked);
        }
        if self.rules.inputs.paths.same_colour && !open.iter().all(|&at| self.board().are_alike(at, *last)) {
            return Err(Refusal::NoMatch);
        }
        Ok(())
    }

    fn shift(&mut self, line: Line, by: i32) -> Result<(), Refusal> {
        let mut cells = std::mem::take(&mut self.work.targets);
        cells.clear();
        cells.extend(line.indices(self.board()));
        let shifted = self.shift_cells(&cells, by);
        self.work.targets = cells;
        shifted
    }

    fn shift_cells(&mut self, cells: &[Index], by: i32) -> Result<(), Refusal> {
        let by = by.checked_rem_euclid(cells.len() as i32).ok_or(Refusal::NoSuchCell)?;
        if by == 0 {
            return Err(Refusal::Blocked);
        }
        let Some(rule) = self.rules.inputs.shifts else { return Ok(()) };
        if !cells.iter().all(|&at| self.board().piece(at).is(Traits::LOOSE | Traits::OPEN)) {
            return Err(Refusal::Blocked);
        }
        self.rotate(cells, by as usize);
        if rule.must_match && !cells.iter().any(|&at| self.is_matched(at)) {
            return Err(Refusal::NoMatch);
        }
        Ok(())
    }

    fn boost(&mut self, name: &str, cells: &[Pos]) -> Result<(), Rejection> {
        let boosters = &self.rules.inputs.boosters;
        let number = boosters.iter().position(|booster| booster.name == name).ok_or(Refusal::NotInThisGame)?;
        let left = &mut self.state.ledger.boosters[number];
        *left = left.checked_sub(1).ok_or(Refusal::NoneLeft)?;
        match (&boosters[number].effect, cells) {
            (BoosterEffect::Blast(blast), &[at]) => {
                let at = self.cell_at(at)?;
                if !self.takes_blasts(at) {
                    return Err(Refusal::Blocked.into());
                }
                self.begin_wave()?;
                Ok(self.blast(blast, at)?)
            }
            (BoosterEffect::Swap, &[a, b]) => self.swap_freely(a, b),
            (BoosterEffect::Shuffle, []) if self.shuffle()? => Ok(()),
            (BoosterEffect::Shuffle, []) => Err(Refusal::Blocked.into()),
            _ => Err(Refusal::NotInThisGame.into()),
        }
    }
}
