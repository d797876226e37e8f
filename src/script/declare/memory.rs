//! Declarations of what a script keeps in the state for itself.

use rhai::{Array, Dynamic, Map};

use super::{Declarer, Draft, declaration};
use crate::engine::{CellText, MAX_LIST, Named};
use crate::script::api::Api;
use crate::script::values::{self, keyword};
use crate::source::Diagnostic;

/// Of lists, and of kinds of cell value.
pub(in crate::script) const MAX_STORES: usize = 64;

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declaration!(api, declarer.statement, "list(name: String, items: Array)",
        "A list in the state, with these items at the start. An item is a whole number, a text, a cell, `true` or `false`.",
        list(name: &str, items: Array));
    declaration!(api, declarer.statement, "cell_value(name: String, start: any, options?: Map)",
        "A value in every cell, of a kind that a list can hold. It stays with its cell when tiles move. Options: `show` [draws it](pieces.md#text-in-cells) \
         wherever it is not `start`, as large \"text\" or as pencil \"marks\". `ink` is its colour, or a list of them for the numbers from 1 on.",
        cell_value(name: &str, start: Dynamic), options);
}

impl Draft {
    fn list(&mut self, name: &str, items: Array) -> Result<(), Diagnostic> {
        super::options::within(items.len(), "the length of a list", 0..=MAX_LIST)?;
        add(&mut self.rules.lists, "list", name, values::stored_list(&items)?)
    }

    fn cell_value(&mut self, name: &str, start: Dynamic, options: Map) -> Result<(), Diagnostic> {
        let (mut options, value) = (self.options("cell_value", options), self.rules.cell_values.len());
        let forms = [("text", false), ("marks", true)];
        let is_marks = options.parsed("show", |word: String| keyword(&word, "a way to show a value", &forms));
        let inks = options.parsed("ink", |texts: Vec<String>| super::looks::tints(&texts)).unwrap_or_default();
        options.finish(&mut self.found);
        add(&mut self.rules.cell_values, "cell value", name, values::read(&start, "a cell's value")?)?;
        self.rules.presentation.cell_texts.extend(is_marks.map(|is_marks| CellText { value, is_marks, inks }));
        Ok(())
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
