//! From an action to its first effect: all that can be refused.

use super::Turn;
use crate::engine::state::Landing;
use crate::engine::{
    Action, Alike, Arguments, BeatKind, BoosterEffect, Button, Gate, Hook, Input, Line, Pattern, Refusal, Rejection,
    Shape, Use,
};
use crate::grid::{Dir, Index, Layer, Pos, Traits};
use crate::source::Diagnostic;

/// How many moves an action counts as.
type Performed = Result<u32, Rejection>;

/// Why an action is performed. A candidate has passed its gate already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) enum Mode {
    Play,
    PlayCandidate,
    /// As a candidate is played, but not as far as the check for being stuck.
    Glance,
    /// Only to learn whether it is legal, for which a hook behind a guard or a list need not run.
    TestCandidate,
}

impl<'a> Turn<'a> {
    /// Runs an action's gate, its declared effect and its hook. Each may refuse, but for a hook whose gate decides.
    #[inline]
    pub(in crate::engine) fn perform(&mut self, action: &Action, mode: Mode) -> Performed {
        if self.moves_left() == Some(0) {
            return Err(Refusal::OutOfMoves.into());
        }
        let (input, _) = action.parts().filter(|&(input, _)| self.puzzle.takes(input)).ok_or(Refusal::NotInThisGame)?;
        self.state.ledger.wave = 0;
        self.begin_effort();
        self.open_entries();
        self.beat(BeatKind::Move);
        match self.puzzle.present.scripted.has(input) {
            true => self.perform_scripted(input, action, mode),
            false => self.carry_out(action),
        }
    }

    fn perform_scripted(&mut self, input: Input, action: &Action, mode: Mode) -> Performed {
        let gate = self.rules.inputs.gate(input);
        if let Some(press) = gate.and_then(|_| self.press_for(action)) {
            return self.perform(&press, Mode::Play);
        }
        let passed = gate.filter(|_| mode == Mode::Play).map(|gate| self.pass_gate(gate, action)).transpose()?;
        let action = passed.as_ref().unwrap_or(action);
        let (moves, effect) = match self.rules.hook_uses.has(Use::Effect) {
            true => self.observe(|turn| turn.carry_out(action)),
            false => (self.carry_out(action), None),
        };
        let (moves, decider) = (moves?, gate.and_then(|gate| Some((gate.decider()?, gate.place.as_ref()))));
        if mode == Mode::TestCandidate && decider.is_some() {
            return Ok(moves);
        }
        let (Some(hooks), Some((_, arguments))) = (self.hook(Hook::Input(input)), action.parts()) else {
            return Ok(moves);
        };
        (self.work.is_free, self.work.effect) = (false, effect);
        let is_accepted = hooks.input(self, input, arguments);
        self.work.effect = None;
        match (is_accepted?, decider) {
            (true, _) => Ok(if self.work.is_free { 0 } else { moves }),
            (false, None) => Err(Refusal::ByScript.into()),
            (false, Some((decider, place))) => {
                let hook = Hook::Input(input).name();
                let error = Diagnostic::error(format!("`{hook}` refused `{action}`, which `{decider}` allows"));
                Err(error.at(place).help(format!("`{decider}` alone says what is legal: move the reason there")).into())
            }
        }
    }

    /// The effect that the tables give an action. Without one, its arguments are only checked.
    #[inline(always)]
    fn carry_out(&mut self, action: &Action) -> Performed {
        let (input, arguments) = action.parts().ok_or(Refusal::NotInThisGame)?;
        let is_declared = self.puzzle.present.declared.has(input);
        let moves = match action {
            Action::Swap(from, to) if is_declared => self.swap(*from, *to).map(|()| 1)?,
            Action::Tap(at) if is_declared => self.tap(*at)?,
            Action::Go(dir) if is_declared => self.go(*dir).map(|()| 1)?,
            Action::Shift(line, by) if is_declared => self.shift(*line, *by).map(|()| 1)?,
            Action::Use(name, cells) => self.boost(name, cells).map(|()| 0)?,
            Action::Press(name) => u32::from(!self.button(name)?.free),
            _ => self.check_arguments(arguments).map(|()| 1)?,
        };
        if self.moves_left().is_some_and(|left| moves > left) { Err(Refusal::OutOfMoves.into()) } else { Ok(moves) }
    }

    /// Whether the arguments make sense on this board, whatever the rules then say.
    pub(in crate::engine) fn check_arguments(&self, arguments: Arguments<'_>) -> Result<(), Refusal> {
        match arguments {
            Arguments::Cell(at) => self.cell_at(at).map(drop),
            Arguments::Pair(from, to) => self.neighbours_at(from, to).map(drop),
            Arguments::Line(line, by) => places(line.indices(self.board()).count(), by).map(drop),
            Arguments::Path(cells) => self.check_path(cells),
            Arguments::Button(name) => self.button(name).map(drop),
            Arguments::Direction(_) | Arguments::Booster(..) => Ok(()),
        }
    }

    /// The action in hand is not counted as a move.
    pub fn make_free(&mut self) -> Result<(), Diagnostic> {
        self.check_use(Use::FreeMove).map(|()| self.work.is_free = true)
    }

    #[inline]
    pub(super) fn cell_at(&self, pos: Pos) -> Result<Index, Refusal> {
        self.board().find(pos).ok_or(Refusal::NoSuchCell)
    }

    pub(in crate::engine) fn button(&self, name: &str) -> Result<&'a Button, Refusal> {
        self.rules.inputs.buttons.iter().find(|button| button.name == name).ok_or(Refusal::NotInThisGame)
    }

    fn go(&mut self, dir: Dir) -> Result<(), Refusal> {
        match self.rules.inputs.walking {
            Some(walking) => self.walk(walking, dir),
            None => self.slide_beside_gap(dir),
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
        } else if !self.rules.hooks.inputs.has(Input::Tap) {
            return Err(Refusal::NoMatch.into());
        }
        Ok(1)
    }

    fn fires_on_tap(&self, at: Index) -> bool {
        let cell = self.board().cell(at);
        cell.cover.is_none() && cell.piece.tile().is_some_and(|tile| self.rules.kind(tile).fires_on_tap)
    }

    /// Whether a tap must pick a group or fire a tile.
    pub(in crate::engine) fn taps_must_clear(&self) -> bool {
        self.rules.inputs.sliding.is_none()
            && (self.puzzle.picker.is_some() || !self.rules.hooks.inputs.has(Input::Tap))
    }

    /// One cell of each group that can be picked, if the tables do the same wherever in a group the tap is.
    pub(in crate::engine) fn cells_of_groups(&mut self, cells: &mut Vec<Index>) -> bool {
        let (rules, present) = (self.rules, &self.puzzle.present);
        let is_patch = |pattern: &Pattern| pattern.auto || matches!(pattern.shape, Shape::Connected(_));
        let is_one_choice =
            |gate: &Gate| gate.alike.is_none_or(|alike| alike == Alike::Patch && rules.patterns.iter().all(is_patch));
        let place_matters = rules.hooks.inputs.has(Input::Tap)
            || rules.inputs.gate(Input::Tap).is_some_and(|gate| gate.guard.is_some() || !is_one_choice(gate))
            || rules.patterns.iter().any(|pattern| pattern.creates.iter().any(|tiles| !tiles.is_empty()))
            || self.any_on_board(&present.tappable);
        let Some(picker) = self.puzzle.picker.as_ref().filter(|_| !place_matters) else { return false };
        let groups = self.work.groups.get_or_insert_default();
        picker.find(&self.state.board, &[], groups);
        cells.clear();
        cells.extend(groups.list.iter().map(|group| groups.cells(group)[0]));
        true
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
        cells.windows(2).try_for_each(|pair| self.puzzle.path_can_step(self.board(), pair[0], pair[1]))
    }

    fn shift(&mut self, line: Line, by: i32) -> Result<(), Refusal> {
        let mut cells = std::mem::take(&mut self.work.targets);
        cells.clear();
        line.indices(self.board()).for_each(|at| cells.push(at));
        let shifted = self.shift_cells(&cells, by);
        self.work.targets = cells;
        shifted
    }

    fn shift_cells(&mut self, cells: &[Index], by: i32) -> Result<(), Refusal> {
        let by = places(cells.len(), by)?;
        if !cells.iter().all(|&at| self.board().piece(at).is(Traits::LOOSE | Traits::OPEN)) {
            return Err(Refusal::Blocked);
        }
        self.rotate(cells, by);
        if self.rules.inputs.shifts.is_some_and(|rule| rule.must_match) && !self.any_matched(cells) {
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

/// How many places a shift moves each tile of a line forward.
fn places(length: usize, by: i32) -> Result<usize, Refusal> {
    match by.checked_rem_euclid(length as i32) {
        None => Err(Refusal::NoSuchCell),
        Some(0) => Err(Refusal::Blocked),
        Some(places) => Ok(places as usize),
    }
}
