//! A level as it is being edited. Its text is the whole truth: every edit is a small change to the
//! text, and undo goes back to an earlier one.

mod boards;
mod brush;
mod clip;
mod clues;
mod conveyors;
mod gravity;
mod layout;
pub(crate) mod names;
mod pack;
mod pieces;
mod removal;
mod rows;
mod selection;
pub(crate) mod shelves;
mod storage;
mod stroke;
mod terrain;
#[cfg(test)]
mod tests;
mod transform;

use std::collections::BTreeSet;
use std::sync::Arc;

use toml::{Table, Value};

pub(crate) use brush::Brush;
pub(crate) use layout::Layout;
pub(crate) use pack::{PackOrder, Renames};
pub(crate) use selection::{Flip, Selection};
pub(crate) use stroke::{Stroke, Tool};
pub(crate) use terrain::{Ends, Links};
pub(crate) use transform::Mirror;

use super::{Level, Overrides, load, rewrite};
use crate::source::{Diagnostic, Diagnostics, Encoding, Files, Location, plain};

/// The oldest steps of undo are let go when all of them hold more text than this.
const HISTORY_BYTES: usize = 64 << 20;

pub(crate) type Edited = Result<(), Diagnostic>;

#[derive(Clone)]
pub(crate) struct Draft {
    location: Location,
    /// With the file's own line ends and byte-order mark.
    text: Arc<str>,
    /// `None` while the text is not TOML.
    values: Option<Arc<Table>>,
    /// What the file held when it was last read or written.
    stored: Arc<str>,
    encoding: Encoding,
    /// The board that the keys of a board are read from and written to, from 0.
    board: usize,
    undone: Vec<Step>,
    done: Vec<Step>,
    /// Further changes belong to the same step of undo.
    is_mid_step: bool,
    /// The legend entries that painting has added, and may take away again.
    coined: BTreeSet<char>,
}

/// A text to go back to, and the board on which it was changed.
#[derive(Clone)]
struct Step {
    text: Arc<str>,
    board: usize,
}

/// An edit that is made again from the same text whenever it changes, as a stroke does while it grows.
struct Revision {
    base: Arc<str>,
    result: Arc<str>,
    board: usize,
}

impl Revision {
    fn of(draft: &Draft) -> Self {
        Self { base: draft.text.clone(), result: draft.text.clone(), board: draft.board }
    }

    /// Whether nothing else has changed the draft since.
    fn is_current(&self, draft: &Draft) -> bool {
        self.result == draft.text && self.board == draft.board
    }
}

impl Draft {
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The same allocation for as long as nothing changes.
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// The text as the loader takes it: with `\n` for line ends, and no byte-order mark.
    pub fn plain_text(&self) -> String {
        plain(&self.text)
    }

    /// For loading the level as it stands here.
    pub fn files(&self) -> Files {
        let mut files = Files::default();
        files.supply(self.location.clone(), self.plain_text());
        files
    }

    pub fn is_toml(&self) -> bool {
        self.values.is_some()
    }

    pub fn get(&self, path: &[&str]) -> Option<&Value> {
        self.get_from_top(&self.full_path(path))
    }

    /// As [`Self::get`], whichever board is being edited.
    pub fn get_from_top(&self, path: &[impl AsRef<str>]) -> Option<&Value> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.values.as_ref()?.get(first.as_ref())?, |value, key| match value {
            Value::Array(items) => items.get(key.as_ref().parse::<usize>().ok()?),
            _ => value.get(key.as_ref()),
        })
    }

    /// The items of a list. One value alone is a list of one, as it is for the loader.
    pub fn items(&self, path: &[&str]) -> Vec<Value> {
        match self.get(path) {
            Some(Value::Array(items)) => items.clone(),
            other => Vec::from_iter(other.cloned()),
        }
    }

    /// The keys of a table.
    pub fn keys(&self, path: &[&str]) -> Vec<String> {
        self.get(path).and_then(Value::as_table).into_iter().flat_map(Table::keys).cloned().collect()
    }

    /// Sets a value, or with `None` takes its key out.
    pub fn set(&mut self, path: &[&str], value: Option<Value>) -> Edited {
        if value.is_none() && self.is_toml() && self.get(path).is_none() {
            return Ok(());
        }
        let path = &self.full_path(path);
        let text = match value {
            Some(value) => rewrite::set(&self.text, path, &value)?,
            None => removal::remove(&self.text, path)?,
        };
        self.change(text.into());
        Ok(())
    }

    /// Sets values by their paths from the top of the file, all or none.
    pub fn apply(&mut self, changes: &[rewrite::Change]) -> Edited {
        let set = |draft: &mut Self, (path, value): &rewrite::Change| {
            draft.set(&Vec::from_iter(path.iter().map(String::as_str)), Some(value.clone()))
        };
        self.atomically(|draft| draft.on_board(0, |draft| changes.iter().try_for_each(|change| set(draft, change))))
    }

    /// Sets a list, or takes its key out if it is empty.
    pub fn set_items(&mut self, path: &[&str], items: Vec<Value>) -> Edited {
        self.set(path, (!items.is_empty()).then_some(Value::Array(items)))
    }

    /// Takes on a changed [`Self::plain_text`].
    pub fn retype(&mut self, plain: &str) {
        let mark = if self.text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
        self.change(format!("{mark}{}", plain.replace('\n', rewrite::line_end(&self.text))).into());
    }

    /// Adds lines at the end, after a blank one.
    pub fn append(&mut self, lines: &str) {
        let gap = if self.text.ends_with(['\r', '\n']) { "\n" } else { "\n\n" };
        let added = format!("{gap}{lines}").replace('\n', rewrite::line_end(&self.text));
        self.change(format!("{}{added}", self.text).into());
    }

    /// All changes since the last call are one step of undo.
    pub fn end_step(&mut self) {
        self.is_mid_step = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(Step { text, board }) = self.done.pop() {
            self.undone.push(Step { text: self.text.clone(), board });
            self.board = board;
            self.adopt(text);
        }
    }

    pub fn redo(&mut self) {
        if let Some(Step { text, board }) = self.undone.pop() {
            self.done.push(Step { text: self.text.clone(), board });
            self.board = board;
            self.adopt(text);
        }
    }

    /// As much of a level as can be made of the text, and all that is wrong with it. This runs the
    /// script, so the thread needs a large stack.
    pub fn sketch(&self) -> (Option<Level>, Diagnostics) {
        let read = |draft: &Self| {
            let attempt = load::read(&draft.location, &Overrides::default(), draft.files(), true);
            attempt.unwrap_or_else(|error| (None, error.into()))
        };
        let (level, found) = read(self);
        // These are the keys with which a mistake stops the script or the board from being built.
        let without_culprits = || {
            let mut rest = self.scratch(self.text.clone());
            for name in self.keys(&["params"]) {
                rest.set(&["params", &name], None).ok()?;
            }
            for board in 0..self.board_count() {
                rest.board = board;
                ["portals", "gravity"].into_iter().try_for_each(|key| rest.set(&[key], None)).ok()?;
            }
            read(&rest).0
        };
        (level.or_else(without_culprits), found)
    }

    /// Makes all of an edit's changes or, if it fails, none.
    pub fn atomically(&mut self, edit: impl FnOnce(&mut Self) -> Edited) -> Edited {
        self.revise(&mut Revision::of(self), edit)
    }

    /// Makes `edit` in place of what the revision last did. If it fails, that stays.
    fn revise(&mut self, revision: &mut Revision, edit: impl FnOnce(&mut Self) -> Edited) -> Edited {
        let mut scratch = self.scratch(revision.base.clone());
        edit(&mut scratch)?;
        self.change(scratch.text);
        (self.coined, self.board) = (scratch.coined, scratch.board);
        revision.result = self.text.clone();
        Ok(())
    }

    /// The same file with another text, and no history.
    fn scratch(&self, text: Arc<str>) -> Self {
        let mut scratch = Self::new(self.location.clone(), text, self.encoding);
        scratch.coined.clone_from(&self.coined);
        scratch.show_board(self.board);
        scratch
    }

    fn new(location: Location, text: Arc<str>, encoding: Encoding) -> Self {
        let (undone, done, coined) = Default::default();
        let (values, stored) = (parsed(&text), text.clone());
        Self { location, text, values, stored, encoding, board: 0, undone, done, is_mid_step: false, coined }
    }

    fn change(&mut self, text: Arc<str>) {
        if text == self.text {
            return;
        }
        // A step that has come back to where it began is none.
        if self.is_mid_step && self.done.pop_if(|step| step.text == text).is_some() {
            return self.adopt(text);
        }
        if !self.is_mid_step {
            self.done.push(Step { text: self.text.clone(), board: self.board });
            let affordable = (HISTORY_BYTES / text.len().max(1)).max(1);
            self.done.drain(..self.done.len().saturating_sub(affordable));
        }
        self.undone.clear();
        self.adopt(text);
        self.is_mid_step = true;
    }

    fn adopt(&mut self, text: Arc<str>) {
        (self.values, self.text) = (parsed(&text), text);
        self.is_mid_step = false;
        if self.is_toml() {
            self.show_board(self.board);
        }
    }
}

fn parsed(text: &str) -> Option<Arc<Table>> {
    plain(text).parse().ok().map(Arc::new)
}
