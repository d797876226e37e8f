//! Declarations of what a script keeps in the state for itself.

use rhai::{Array, Dynamic};

use super::{Declarer, Draft, declaration};
use crate::engine::{MAX_LIST, Named};
use crate::script::api::Api;
use crate::script::values;
use crate::source::Diagnostic;

/// Of lists, and of kinds of cell value.
pub(in crate::script) const MAX_STORES: usize = 64;

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declaration!(api, declarer.statement, "list(name: String, items: Array)",
        "A list in the state, with these items at the start. An item is a whole number, a text, a cell, `true` or `false`.",
        list(name: &str, items: Array));
    declaration!(api, declarer.statement, "cell_value(name: String, start: any)",
        "A value in every cell, of a kind that a list can hold. It is not shown, and stays with its cell when tiles move.",
        cell_value(name: &str, start: Dynamic));
}

impl Draft {
    fn list(&mut self, name: &str, items: Array) -> Result<(), Diagnostic> {
        super::options::within(items.len(), "the length of a list", 0..=MAX_LIST)?;
        add(&mut self.rules.lists, "list", name, values::stored_list(&items)?)
    }

    fn cell_value(&mut self, name: &str, start: Dynamic) -> Result<(), Diagnostic> {
        add(&mut self.rules.cell_values, "cell value", name, values::read(&start, "a cell's value")?)
    }
}

fn add<T>(stores: &mut Vec<Named<T>>, what: &str, name: &str, start: T) -> Result<(), Diagnostic> {
    super::check_length(name)?;
    if stores.iter().any(|store| store.name == name) {
        return Err(Diagnostic::error(format!("the {what} `{name}` is declared twice")));
    }
    if stores.len() == MAX_STORES {
        return Err(Diagnostic::error(format!("the script passed the limit of {MAX_STORES} {what}s")));
    }
    stores.push(Named { name: name.to_owned(), start });
    Ok(())
}
