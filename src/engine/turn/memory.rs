//! A script's own lists and cell values.

use super::Turn;
use crate::engine::{List, Value};
use crate::grid::Index;
use crate::source::Diagnostic;

/// The most items in one list. Undo keeps a whole list whenever it changes.
pub(crate) const MAX_LIST: usize = 4096;
/// The most cell values that differ from their defaults: one for every cell of the largest board.
pub(crate) const MAX_CELL_VALUES: usize = 1 << 20;

impl Turn<'_> {
    pub fn list(&self, list: usize) -> &List {
        &self.state.ledger.lists[list]
    }

    pub fn set_list(&mut self, list: usize, items: List) -> Result<(), Diagnostic> {
        if items.len() > MAX_LIST {
            let name = &self.rules.lists[list].name;
            return Err(Diagnostic::error(format!("the list `{name}` passed the limit of {MAX_LIST} items")));
        }
        self.state.ledger.lists[list] = items;
        Ok(())
    }

    pub fn value(&self, kind: usize, at: Index) -> &Value {
        self.state.values.get((kind, at)).unwrap_or(&self.rules.cell_values[kind].start)
    }

    pub fn set_value(&mut self, kind: usize, at: Index, value: &Value) -> Result<(), Diagnostic> {
        if self.value(kind, at) != value {
            let is_default = *value == self.rules.cell_values[kind].start;
            let old = self.state.values.put((kind, at), (!is_default).then(|| value.clone()));
            if let Some(journal) = &mut self.work.journal {
                journal.note_value((kind, at), old);
            }
        }
        match self.state.values.len() > MAX_CELL_VALUES {
            true => {
                Err(Diagnostic::error(format!("the cell values passed the limit of {MAX_CELL_VALUES} that are set")))
            }
            false => Ok(()),
        }
    }
}
