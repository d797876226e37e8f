//! Writing answers and pencil marks.

use super::{Mode, Turn};
use crate::engine::{Action, Answers, NO_ANSWER, Refusal, Rejection, Value};
use crate::grid::{Index, Layer, Pos, Tile};
use crate::source::Diagnostic;

impl<'a> Turn<'a> {
    fn answers(&self) -> Result<&'a Answers, Refusal> {
        self.rules.inputs.answers.as_ref().ok_or(Refusal::NotInThisGame)
    }

    fn answer_named(&self, name: &str) -> Result<Option<Tile>, Refusal> {
        let tile = self.answers()?.tiles.iter().copied().find(|&tile| self.rules.name(tile) == name);
        if tile.is_some() || name == NO_ANSWER { Ok(tile) } else { Err(Refusal::NotInThisGame) }
    }

    fn own_cell(&self, pos: Pos) -> Result<Index, Refusal> {
        Some(self.cell_at(pos)?).filter(|&at| !self.puzzle.is_given(at)).ok_or(Refusal::Given)
    }

    /// Each cell that is filled is a move. Rubbing out and the blank are none. Something must change.
    #[inline(never)]
    pub(super) fn write_answer(&mut self, name: &str, cells: &[Pos]) -> Result<u32, Rejection> {
        let (answers, tile) = (self.answers()?, self.answer_named(name)?);
        let (mut written, mut has_changed) = (0, false);
        for &pos in cells {
            let at = self.own_cell(pos)?;
            has_changed |= self.change_marks(at, |_| String::new())?;
            if self.board().piece(at).tile() == tile {
                continue;
            }
            (written, has_changed) = (written + 1, true);
            let Some(tile) = tile else {
                self.remove(at, Layer::Main);
                continue;
            };
            self.set(at, tile);
            let (key, puzzle) = (self.rules.answer_key(tile), self.puzzle);
            for peer in puzzle.model().filter(|_| answers.has_keypad()).into_iter().flat_map(|model| model.peers(at)) {
                self.change_marks(peer, |marks| marks.replace(key, ""))?;
            }
        }
        match has_changed {
            true => Ok(if tile.is_some() && tile != answers.blank { written } else { 0 }),
            false => Err(Refusal::Unchanged.into()),
        }
    }

    #[inline(never)]
    pub(super) fn note_answer(&mut self, name: &str, cells: &[Pos]) -> Result<(), Rejection> {
        let (rules, answers) = (self.rules, self.answers()?);
        let key = rules.answer_key(self.answer_named(name)?.ok_or(Refusal::NotInThisGame)?);
        if cells.is_empty() {
            return Err(Refusal::Unchanged.into());
        }
        for &pos in cells {
            let at = self.own_cell(pos)?;
            if self.board().piece(at).tile().is_some() {
                return Err(Refusal::Unchanged.into());
            }
            let keys = || answers.tiles.iter().map(|&tile| rules.answer_key(tile));
            self.change_marks(at, |marks| keys().filter(|&own| marks.contains(own) != (own == key)).collect())?;
        }
        Ok(())
    }

    /// Tells whether the cell's pencil marks are then different.
    fn change_marks(&mut self, at: Index, change: impl FnOnce(&str) -> String) -> Result<bool, Diagnostic> {
        let Some(notes) = self.answers().ok().and_then(|answers| answers.notes) else { return Ok(false) };
        let old = self.value(notes, at).to_string();
        let new = change(&old);
        self.set_value(notes, at, &Value::Text(new.as_str().into())).map(|()| new != old)
    }

    /// A tap writes the next answer, and after the last one none. The other tap goes back, or is for the blank.
    #[inline(never)]
    pub(super) fn cycle_answer(&mut self, at: Index, is_secondary: bool) -> Result<u32, Rejection> {
        let answers = self.answers()?;
        let cycle: Vec<Tile> = match answers.blank {
            Some(blank) if is_secondary => vec![blank],
            None if is_secondary => answers.fillers().rev().collect(),
            _ => answers.fillers().collect(),
        };
        let place = cycle.iter().position(|&tile| Some(tile) == self.board().piece(at).tile());
        let next = cycle.get(place.map_or(0, |place| place + 1)).copied();
        self.perform(&Action::write(next, vec![self.grid().pos(at)], self.rules), Mode::Play)
    }
}
