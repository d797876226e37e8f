//! A Rhai engine that reaches no file, clock or process, and has the same limits in every build.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map, Module, NativeCallContext, OptimizationLevel};

use super::budget::{Budget, Limit};
use super::bulk::{Bulk, MAX_ARRAY, MAX_MAP, MAX_STRING};
use super::errors::{Fallible, raise};
use super::values;
use crate::source::Diagnostic;

/// Rhai recurses over nested values, and a script can nest them very deeply.
pub(crate) const STACK_BYTES: usize = 64 << 20;
pub(super) const MAX_CALL_DEPTH: usize = 64;
/// Each lets a script out of its limits.
pub(super) const DISABLED: [&str; 2] = ["eval", "curry"];

/// Runs `work` on a thread whose stack is large enough for any script.
///
/// # Panics
/// If `work` does, or the system cannot start a thread.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread
            .expect("the system should allow one more thread")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Makes a panic in one of Rhai's own functions an error of the script that called it.
pub(super) fn contained<T>(run: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| {
        let error = Diagnostic::error("one of Rhai's own functions failed on the values that it was given");
        Err(raise(error.help("look for a huge or negative index, length or range")))
    })
}

thread_local! {
    /// Building the standard library takes far longer than running a script.
    static STANDARD: Rc<Module> = StandardPackage::new().as_shared_module();
}

pub(super) fn engine(budget: Rc<Budget>) -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(STANDARD.with(Rc::clone))
        // Folding constants can take for ever, outside any budget.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(128, 128)
        .set_max_variables(4096)
        .set_max_functions(4096)
        .set_max_modules(256)
        .set_max_array_size(MAX_ARRAY)
        .set_max_string_size(MAX_STRING)
        .set_max_map_size(MAX_MAP)
        .set_fail_on_invalid_map_property(true);
    for word in DISABLED {
        engine.disable_symbol(word);
    }
    replace_unsafe_functions(&mut engine);
    for name in ["print", "debug", "to_string", "to_debug"] {
        engine.register_fn(name, bounded_text::<Array>(&budget)).register_fn(name, bounded_text::<Map>(&budget));
    }
    engine.on_progress(move |_| budget.spend().then_some(Dynamic::UNIT));
    engine
}

pub(super) fn unavailable(name: &str) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is not available to rule scripts")).help(match name {
        "sleep" => "to let time pass, use the `on_tick` hook; to part two animations, `g.pause()`",
        "exit" => "leave a function with `return`; end the game with `g.win()` or `g.lose()`",
        "curry" => "write a closure, as in |cell| near(at, cell)",
        _ => "a script can reach nothing but its own game",
    })
}

/// These standard functions block, hang, panic, or allocate before any limit is checked.
fn replace_unsafe_functions(engine: &mut Engine) {
    let missing = |name: &str| -> Fallible<()> { Err(raise(unavailable(name))) };
    engine
        .register_fn("sleep", move |_: i64| missing("sleep"))
        .register_fn("sleep", move |_: f64| missing("sleep"))
        .register_fn("parse_json", move |_: &str| missing("parse_json"))
        .register_fn("to_json", move |_: &mut Map| missing("to_json"))
        .register_fn("exit", move || missing("exit"))
        .register_fn("exit", move |_: Dynamic| missing("exit"))
        .register_fn("sort", sort)
        .register_fn("sort_by", sort)
        .register_fn("order", order)
        .register_fn("order_by", order)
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

/// Rhai's own sort ignores the errors of its comparer, and panics on one that contradicts itself.
fn order(call: NativeCallContext<'_>, items: &mut Array, comparer: FnPtr) -> Fallible<Array> {
    let mut sorted: Vec<usize> = Vec::new();
    for (number, item) in items.iter().enumerate() {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = low.midpoint(high);
            let answer = comparer.call_raw(&call, None, [items[sorted[middle]].clone(), item.clone()])?;
            let is_in_order =
                answer.as_bool().or_else(|_| values::read(&answer, "a comparer's result").map(|sign: i64| sign <= 0));
            (low, high) = if is_in_order.map_err(raise)? { (middle + 1, high) } else { (low, middle) };
        }
        sorted.insert(low, number);
    }
    Ok(values::list(sorted.into_iter().map(|number| number as i64)))
}

fn sort(call: NativeCallContext<'_>, items: &mut Array, comparer: FnPtr) -> Fallible<()> {
    let numbers = order(call, items, comparer)?.into_iter().filter_map(|number| number.as_int().ok());
    *items = numbers.map(|number| items[number as usize].take()).collect();
    Ok(())
}

fn within(size: usize, limit: usize, what: &str) -> Fallible<()> {
    match size <= limit {
        true => Ok(()),
        false => Err(raise(Diagnostic::error(format!("this would pass the size limit of {limit} for {what}")))),
    }
}

fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> Fallible<()> {
    let length = usize::try_from(length).unwrap_or(0).max(array.len());
    let bulk = Bulk::of(&item);
    within(length.saturating_mul(bulk.parts), MAX_ARRAY, "a list")?;
    within(length.saturating_mul(bulk.text), MAX_STRING, "the text in a list")?;
    array.resize(length, item);
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, with: &str) -> Fallible<()> {
    let length = usize::try_from(length).unwrap_or(0);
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
