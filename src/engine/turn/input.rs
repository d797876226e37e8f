//! From an action to its first effect: all that can be refused.

use super::Turn;
use super::shift::places;
use crate::engine::{
    Action, Along, Arguments, BeatKind, BoosterEffect, Button, Cause, Hook, Input, Refusal, Rejection, Strike, Use,
};
use crate::grid::{Dir, Index, Pos};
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
    #[inline(always)]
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

    #[inline(never)]
    fn perform_scripted(&mut self, input: Input, action: &Action, mode: Mode) -> Performed {
        let gate = self.rules.inputs.gate(input);
        if let Some(press) = gate.and_then(|_| self.press_for(action)) {
            return self.perform(&press, Mode::Play);
        }
        let usual = self.usual_form(action)?;
        let action = usual.as_ref().unwrap_or(action);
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

    /// A script sees each drag of a piece in one form, whichever cell it was made by.
    pub(super) fn usual_form(&self, action: &Action) -> Result<Option<Action>, Refusal> {
        let (&Action::Drag(from, to), Some(along)) = (action, self.rules.inputs.drags) else { return Ok(None) };
        self.check_arguments(Arguments::Span(from, to))?;
        let (first, last) = self.by_first_cell(self.cell_at(from)?, to);
        Ok((along != Along::Script).then_some(Action::Drag(first, last)))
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
            Action::AltTap(at) if is_declared => self.alt_tap(*at)?,
            Action::Write(name, cells) => self.write_answer(name, cells)?,
            Action::Note(name, cells) => self.note_answer(name, cells).map(|()| 0)?,
            Action::Drag(from, to) if let Some(along) = self.rules.inputs.drags => {
                self.drag(along, *from, *to).map(|()| 1)?
            }
            Action::Drop(tray, slot, at) => self.drop_from(tray, *slot, *at).map(|()| 1)?,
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
            Arguments::Span(from, to) => self.cell_at(from).and(self.cell_at(to)).map(drop),
            Arguments::Slot(tray, slot, at) => self.open_slot(tray, slot).and(self.cell_at(at)).map(drop),
            Arguments::Stroke(cells) | Arguments::Answer(_, cells) => {
                cells.iter().try_for_each(|&at| self.cell_at(at).map(drop))
            }
            Arguments::Button(name) => self.button(name).map(drop),
            Arguments::Direction(_) | Arguments::Booster(..) => Ok(()),
        }
    }

    /// The action in hand is not counted as a move.
    pub fn make_free(&mut self) -> Result<(), Diagnostic> {
        self.check_use(Use::FreeMove).map(|()| self.work.is_free = true)
    }

    #[inline(always)]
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

    fn boost(&mut self, name: &str, cells: &[Pos]) -> Result<(), Rejection> {
        let boosters = &self.rules.inputs.boosters;
        let number = boosters.iter().position(|booster| booster.name == name).ok_or(Refusal::NotInThisGame)?;
        let left = &mut self.state.ledger.boosters[number];
        *left = left.checked_sub(1).ok_or(Refusal::NoneLeft)?;
        match (&boosters[number].effect, cells) {
            (BoosterEffect::Blast(blast), &[at]) => {
                let at = self.cell_at(at)?;
                if !self.takes_blast(at, Strike::new(Cause::Blast, 0)) {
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
