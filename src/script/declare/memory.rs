//! Declarations of what a script keeps in the state for itself.

use rhai::{Array, Dynamic, Map};

use super::options::Options;
use super::{Declarer, Draft};
use crate::engine::{CellText, MAX_LIST, Named};
use crate::script::api::Api;
use crate::script::values::{self, keyword};
use crate::source::Diagnostic;

/// Of lists, and of kinds of cell value.
pub(in crate::script) const MAX_STORES: usize = 64;

pub(super) fn register(api: &mut Api, declarer: &Declarer) {
    declarer.add(
        api,
        "list(name: String, items: Array, options?: Map)",
        "A list in the state, with these items at the start. An item is a whole number, a text, a cell, `true` or `false`. Option: [`secret`](secrets.md).",
        Draft::list,
    );
    declarer.add(
        api,
        "cell_value(name: String, start: any, options?: Map)",
        "A value in every cell, of a kind that a list can hold. It stays with its cell when tiles move. Options: `show` [draws it](pieces.md#text-in-cells) \
         wherever it is not `start`, as large \"text\" or as pencil \"marks\". `ink` is its colour, or a list of them for the numbers from 1 on. One that is not shown can be [`secret`](secrets.md).",
        Draft::cell_value,
    );
}

impl Draft {
    fn list(&mut self, name: &str, items: Array, options: Map) -> Result<(), Diagnostic> {
        let mut options = self.options("list", options);
        let is_secret = options.flag("secret", false);
        options.finish(&mut self.found);
        super::options::within(items.len(), "the length of a list", 0..=MAX_LIST)?;
        add(
            &mut self.rules.lists,
            "list",
            Named { name: name.to_owned(), start: values::stored_list(&items)?, is_secret },
        )
    }

    pub(super) fn cell_value(&mut self, name: &str, start: Dynamic, options: Map) -> Result<(), Diagnostic> {
        let (mut options, value) = (self.options("cell_value", options), self.rules.cell_values.len());
        let forms = [("text", false), ("marks", true)];
        let is_marks = options.parsed("show", |word: String| keyword(&word, "a way to show a value", &forms));
        let inks = options.parsed("ink", |texts: Vec<String>| super::looks::tints(&texts)).unwrap_or_default();
        let is_secret = secret(&mut options, is_marks.is_some());
        options.finish(&mut self.found);
        let start = values::read(&start, "a cell's value")?;
        add(&mut self.rules.cell_values, "cell value", Named { name: name.to_owned(), start, is_secret })?;
        self.rules.presentation.cell_texts.extend(is_marks.map(|is_marks| CellText { value, is_marks, inks }));
        Ok(())
    }
}

/// Reads the option `secret`.
pub(super) fn secret(options: &mut Options, is_shown: bool) -> bool {
    let read = |is_secret: bool| match is_secret && is_shown {
        true => Err(Diagnostic::error("what is `secret` cannot be shown").help("leave out `show`")),
        false => Ok(is_secret),
    };
    options.parsed("secret", read).unwrap_or(false)
}

fn add<T>(stores: &mut Vec<Named<T>>, what: &str, new: Named<T>) -> Result<(), Diagnostic> {
    let name = new.name.as_str();
    super::check_length(name)?;
    if stores.iter().any(|store| store.name == name) {
        return Err(Diagnostic::error(format!("the {what} `{name}` is declared twice")));
    }
    if stores.len() == MAX_STORES {
        return Err(Diagnostic::error(format!("the script passed the limit of {MAX_STORES} {what}s")));
    }
    stores.push(new);
    Ok(())
}
