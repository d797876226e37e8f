//! Our own versions of the standard functions that block, hang, panic, or allocate before any limit is checked.

use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use super::budget::{Budget, Limit};
use super::bulk::{Bulk, MAX_ARRAY, MAX_STRING};
use super::errors::{Fallible, raise};
use super::sandbox::unavailable;
use super::values;
use crate::source::Diagnostic;

pub(super) fn replace_unsafe_functions(engine: &mut Engine, budget: &Rc<Budget>) {
    for name in ["print", "debug", "to_string", "to_debug"] {
        engine.register_fn(name, bounded_text::<Array>(budget)).register_fn(name, bounded_text::<Map>(budget));
    }
    let missing = |name: &str| -> Fallible<()> { Err(raise(unavailable(name))) };
    engine
        .register_fn("sleep", move |_: i64| missing("sleep"))
        .register_fn("sleep", move |_: f64| missing("sleep"))
        .register_fn("parse_json", move |_: &str| missing("parse_json"))
        .register_fn("to_json", move |_: &mut Map| missing("to_json"))
        .register_fn("exit", move || missing("exit"))
        .register_fn("exit", move |_: Dynamic| missing("exit"))
        .register_fn("blob", |length: i64| blob(length, 0))
        .register_fn("blob", blob)
        .register_fn("pad", pad_array)
        .register_fn("pad", pad_text)
        .register_fn("pad", |text: &mut ImmutableString, length: i64, with: char| {
            pad_text(text, length, &with.to_string())
        })
        .register_fn("replace", replace)
        .register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
            replace(text, &old.to_string(), new)
        });
}

/// Rhai answers any error here by writing the value out in full, so one that is too large is
/// emptied, and the budget ends the script.
fn bounded_text<T: Clone + Default + 'static>(
    budget: &Rc<Budget>,
) -> impl Fn(NativeCallContext<'_>, &mut T) -> String + use<T> {
    let budget = budget.clone();
    move |call, value| {
        let whole = Dynamic::from(std::mem::take(value));
        let text = Bulk::of(&whole).is_allowed().then(|| values::written(&whole));
        let Some(text) = text.filter(|text| text.len() <= MAX_STRING) else {
            budget.overdraw(Limit::Size);
            budget.culprit.set(call.call_source().map(|name| (name.to_owned(), call.call_position())));
            return String::new();
        };
        *value = whole.cast();
        text
    }
}

/// A length that is too large for `usize` must pass the limit on any machine.
fn size(length: i64) -> usize {
    usize::try_from(length.max(0)).unwrap_or(usize::MAX)
}

fn within(size: usize, limit: usize, what: &str) -> Fallible<()> {
    match size <= limit {
        true => Ok(()),
        false => Err(raise(Diagnostic::error(format!("this would pass the size limit of {limit} for {what}")))),
    }
}

fn blob(length: i64, byte: i64) -> Fallible<Blob> {
    let length = size(length);
    within(length, MAX_ARRAY, "a blob").map(|()| vec![byte as u8; length])
}

fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> Fallible<()> {
    let length = size(length).max(array.len());
    let bulk = Bulk::of(&item);
    within(length.saturating_mul(bulk.parts), MAX_ARRAY, "a list")?;
    within(length.saturating_mul(bulk.text), MAX_STRING, "the text in a list")?;
    array.resize(length, item);
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, with: &str) -> Fallible<()> {
    let length = size(length);
    within(length, MAX_STRING, "a text")?;
    let missing = length.saturating_sub(text.chars().count());
    *text = text.chars().chain(with.chars().cycle().take(missing)).collect();
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Fallible<()> {
    within(text.matches(old).count().saturating_mul(new.len()), MAX_STRING, "a text")?;
    *text = text.replace(old, new).into();
    Ok(())
}
