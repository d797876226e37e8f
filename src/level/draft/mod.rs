//! A level as it is being edited. Its text is the whole truth: every edit is a small change to the
//! text, and undo goes back to an earlier one.

mod clues;
mod layout;
mod removal;
mod storage;
mod terrain;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use toml::{Table, Value};

pub(crate) use layout::{Brush, Layout};
pub(crate) use terrain::{Ends, Links};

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
    undone: Vec<Arc<str>>,
    done: Vec<Arc<str>>,
    /// Further changes belong to the same step of undo.
    is_mid_step: bool,
    /// The legend entries that painting has added, and may take away again.
    coined: Vec<char>,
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
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.values.as_ref()?.get(*first)?, |value, key| value.get(key))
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
        let text = match value {
            Some(value) => rewrite::set(&self.text, path, &value)?,
            None => removal::remove(&self.text, path)?,
        };
        self.change(text.into());
        Ok(())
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
        if let Some(earlier) = self.done.pop() {
            self.undone.push(self.text.clone());
            self.adopt(earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.done.push(self.text.clone());
            self.adopt(later);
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
            let mut rest = self.clone();
            for name in self.keys(&["params"]) {
                rest.set(&["params", &name], None).ok()?;
            }
            ["portals", "gravity"].into_iter().try_for_each(|key| rest.set(&[key], None)).ok()?;
            read(&rest).0
        };
        (level.or_else(without_culprits), found)
    }

    fn change(&mut self, text: Arc<str>) {
        if text == self.text {
            return;
        }
        if !self.is_mid_step {
            self.done.push(self.text.clone());
            let affordable = (HISTORY_BYTES / text.len().max(1)).max(1);
            self.done.drain(..self.done.len().saturating_sub(affordable));
        }
        self.undone.clear();
        self.adopt(text);
        self.is_mid_step = true;
    }

    fn adopt(&mut self, text: Arc<str>) {
        self.text = text;
        self.values = self.plain_text().parse().ok().map(Arc::new);
        self.is_mid_step = false;
    }
}
