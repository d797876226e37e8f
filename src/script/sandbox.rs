//! A Rhai engine that reaches no file, clock or process, and has the same limits in every build.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, LexError, Module, OptimizationLevel, Token};

use super::budget::Budget;
use super::bulk::{MAX_ARRAY, MAX_MAP, MAX_STRING, SLACK};
use super::errors::{Fallible, raise};
use super::words::Words;
use super::{lists, standard};
use crate::source::Diagnostic;

pub(super) const MAX_CALL_DEPTH: usize = 64;
/// Each lets a script out of its limits.
pub(super) const DISABLED: [&str; 2] = ["eval", "curry"];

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

pub(super) fn engine(budget: Rc<Budget>, words: Rc<RefCell<Words>>) -> Engine {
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
        .set_max_array_size(SLACK * MAX_ARRAY)
        .set_max_string_size(SLACK * MAX_STRING)
        .set_max_map_size(SLACK * MAX_MAP)
        .set_fail_on_invalid_map_property(true);
    for word in DISABLED {
        engine.disable_symbol(word);
    }
    standard::replace_unsafe_functions(&mut engine, &budget);
    lists::register(&mut engine);
    // Parsing is quadratic in places.
    let parsing = budget.clone();
    #[expect(deprecated, reason = "Rhai marks its low-level API so")]
    engine.on_parse_token(move |token, _, _| {
        words.borrow_mut().note(&token);
        if parsing.is_out_of_time() { Token::LexError(LexError::Runtime(String::new()).into()) } else { token }
    });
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
