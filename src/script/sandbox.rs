//! A Rhai engine that reaches no file, clock or process, and has the same limits in every build.

use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{Array, Dynamic, Engine, ImmutableString, Module, OptimizationLevel};

use super::budget::Budget;
use super::errors::{Fallible, raise};
use crate::source::Diagnostic;

/// Rhai recurses over nested values, and a script can nest them very deeply.
pub(crate) const STACK_BYTES: usize = 64 << 20;
/// Room for every cell of the largest board.
const MAX_ARRAY: usize = 1 << 20;
const MAX_STRING: usize = 1 << 16;
const MAX_MAP: usize = 1 << 16;
pub(super) const MAX_CALL_DEPTH: usize = 64;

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
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval")
        .on_progress(move |_| budget.spend().then_some(Dynamic::UNIT));
    replace_unsafe_functions(&mut engine);
    engine
}

/// These standard functions block, hang, panic, or allocate before any limit is checked.
fn replace_unsafe_functions(engine: &mut Engine) {
    fn missing(name: &str) -> Fallible<()> {
        Err(raise(Diagnostic::error(format!("`{name}` is not available to rule scripts"))))
    }
    engine
        .register_fn("sleep", |_: i64| missing("sleep"))
        .register_fn("sleep", |_: f64| missing("sleep"))
        .register_fn("parse_json", |_: &str| missing("parse_json"))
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

fn within(size: usize, limit: usize, what: &str) -> Fallible<()> {
    match size <= limit {
        true => Ok(()),
        false => Err(raise(Diagnostic::error(format!("this would pass the size limit of {limit} for {what}")))),
    }
}

fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> Fallible<()> {
    let length = usize::try_from(length).unwrap_or(0).max(array.len());
    within(length.saturating_mul(weight(&item)), MAX_ARRAY, "a list")?;
    array.resize(length, item);
    Ok(())
}

/// Roughly how many values are copied with this one.
fn weight(value: &Dynamic) -> usize {
    let mut weight = 0_usize;
    super::values::walk(value, &mut |part| weight += 1 + part.as_blob_ref().map_or(0, |blob| blob.len()));
    weight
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
