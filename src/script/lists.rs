//! Our own versions of the standard functions that sort and search lists.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, ImmutableString, NativeCallContext};

use super::errors::{Fallible, raise};
use super::values::{self, FromScript};
use crate::grid::Pos;
use crate::source::Diagnostic;

type Call<'a> = NativeCallContext<'a>;

pub(super) fn register(engine: &mut Engine) {
    for name in ["sort", "sort_by"] {
        engine.register_fn(name, |call: Call<'_>, items: &mut Array, comparer: FnPtr| sort_by(&call, items, &comparer));
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |call: Call<'_>, items: &mut Array, comparer: FnPtr| {
            order_by(&call, items, &comparer).map(|order| copied(items, &order))
        });
    }
    for (sort, order_name, is_descending) in [("sort", "order", false), ("sort_desc", "order_desc", true)] {
        engine.register_fn(order_name, move |items: &mut Array| {
            order(items, is_descending).map(|order| copied(items, &order))
        });
        FuncRegistration::new(sort).with_purity(false).register_into_engine(engine, move |items: &mut Array| {
            order(items, is_descending).map(|order| arrange(items, &order))
        });
    }
    engine
        .register_fn("sort", |call: Call<'_>, items: &mut Array, name: &str| sort_by(&call, items, &FnPtr::new(name)?))
        // Rhai's own would look up `==` for every item.
        .register_fn("contains", |items: &mut Array, at: Pos| index_of_cell(items, at) >= 0)
        .register_fn("index_of", index_of_cell)
        .register_fn("index_of", index_of)
        .register_fn("index_of", |call: Call<'_>, items: &mut Array, text: &str| index_of(call, items, text, 0));
}

fn copied(items: &Array, order: &[usize]) -> Array {
    order.iter().map(|&number| items[number].clone()).collect()
}

fn arrange(items: &mut Array, order: &[usize]) {
    *items = order.iter().map(|&number| items[number].take()).collect();
}

/// Rhai's own sort ignores the errors of its comparer, and panics on one that contradicts itself.
fn order_by(call: &Call<'_>, items: &Array, comparer: &FnPtr) -> Fallible<Vec<usize>> {
    let mut sorted: Vec<usize> = Vec::new();
    for (number, item) in items.iter().enumerate() {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = low.midpoint(high);
            let answer = comparer.call_raw(call, None, [items[sorted[middle]].clone(), item.clone()])?;
            let is_in_order =
                answer.as_bool().or_else(|_| values::read(&answer, "a comparer's result").map(|sign: i64| sign <= 0));
            (low, high) = if is_in_order.map_err(raise)? { (middle + 1, high) } else { (low, middle) };
        }
        sorted.insert(low, number);
    }
    Ok(sorted)
}

fn sort_by(call: &Call<'_>, items: &mut Array, comparer: &FnPtr) -> Fallible<()> {
    order_by(call, items, comparer).map(|order| arrange(items, &order))
}

/// What an item is sorted by, without a comparer. Rhai's own sort knows no cells.
#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Nothing,
    Flag(bool),
    Whole(i64),
    Float(f64),
    Letter(char),
    Text(ImmutableString),
    Cell(Pos),
}

impl SortKey {
    fn of(item: &Dynamic) -> Option<Self> {
        (item.as_int().ok().map(Self::Whole))
            .or_else(|| item.as_float().ok().map(Self::Float))
            .or_else(|| item.as_bool().ok().map(Self::Flag))
            .or_else(|| item.as_char().ok().map(Self::Letter))
            .or_else(|| item.as_immutable_string_ref().ok().map(|text| Self::Text(text.clone())))
            .or_else(|| Pos::from_script(item).map(Self::Cell))
            .or_else(|| item.is_unit().then_some(Self::Nothing))
    }

    fn compare(&self, other: &Self) -> Ordering {
        // A float that is no number goes last.
        let is_odd = |key: &Self| key.partial_cmp(key).is_none();
        self.partial_cmp(other).unwrap_or_else(|| is_odd(self).cmp(&is_odd(other)))
    }
}

fn order(items: &Array, is_descending: bool) -> Fallible<Vec<usize>> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    let [first, _, ..] = &items[..] else { return Ok(order) };
    let refuse = |what: String| {
        let error = Diagnostic::error(format!("a list that holds {what} has no order of its own"));
        raise(error.help("give a comparer, as in `items.sort(|a, b| a.size - b.size)`"))
    };
    if let Some(other) = items.iter().find(|item| item.type_id() != first.type_id()) {
        return Err(refuse(format!("both {} and {}", values::describe(first), values::describe(other))));
    }
    let keys: Vec<SortKey> =
        items.iter().map(SortKey::of).collect::<Option<_>>().ok_or_else(|| refuse(values::describe(first)))?;
    order.sort_by(|&a, &b| if is_descending { keys[b].compare(&keys[a]) } else { keys[a].compare(&keys[b]) });
    Ok(order)
}

/// Rhai takes the text for a function's name if it can. Here it does so only where the list holds no text.
fn index_of(call: Call<'_>, items: &mut Array, text: &str, start: i64) -> Fallible<i64> {
    let names_function = !items.iter().any(Dynamic::is_string)
        && call.iter_namespaces().flat_map(|module| module.iter_script_fn_info()).any(|(_, _, name, ..)| name == text);
    if names_function {
        let mut list = Dynamic::from(std::mem::take(items));
        let found = call.call_native_fn_raw(
            "index_of",
            true,
            &mut [&mut list, &mut FnPtr::new(text)?.into(), &mut start.into()],
        );
        *items = list.cast();
        return Ok(found?.as_int().unwrap_or(-1));
    }
    let first = if start < 0 { (items.len() as i64).saturating_add(start).max(0) } else { start };
    let is_it = |item: &Dynamic| match item.as_immutable_string_ref() {
        Ok(item) => *item == text,
        Err(_) => item.as_char().is_ok_and(|letter| text.chars().eq([letter])),
    };
    Ok((0..).zip(items.iter()).find(|&(number, item)| number >= first && is_it(item)).map_or(-1, |(number, _)| number))
}

fn index_of_cell(items: &mut Array, at: Pos) -> i64 {
    items.iter().position(|item| Pos::from_script(item) == Some(at)).map_or(-1, |number| number as i64)
}
