//! Tilewright plays grid puzzles that are defined by a TOML level and a Rhai rule script.
//!
//! This is the engine without the window: open a [`Level`], start a [`Session`], apply [`Action`]s.
//!
//! ```
//! use tilewright::{Level, Outcome, Session};
//!
//! let mut game = Session::new(Level::open("match3")?, 7)?;
//! while game.outcome() == Outcome::Playing {
//!     let first = game.legal_actions()?.remove(0);
//!     game.apply(&first)?;
//! }
//! assert!(game.counter("score") > Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// clippy.toml lists what only a host may use.
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "a page uses only what plays"))]

// Each module uses only those above it.
mod host;

mod source;

mod grid;

mod logic;

mod engine;

mod script;

mod level;

mod play;

mod analysis;

#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window uses all of it"))]
mod midend;

#[cfg_attr(not(feature = "window"), allow(dead_code, unused_imports, reason = "only the window uses all of it"))]
mod view;

mod export;

#[cfg(any(test, target_family = "wasm"))]
mod page;

#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a native front end")]
mod terminal;

#[cfg(feature = "window")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a native front end")]
mod app;

#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "a native front end")]
mod cli;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main;
pub use engine::{Action, Line, Outcome, Refusal, Rejection};
pub use grid::{Dir, Pos};
pub use host::with_large_stack;
pub use level::Level;
pub use play::Session;
pub use script::MeteredAllocator;
pub use source::{Diagnostic, Diagnostics};
#[doc(hidden)]
pub use view::board::frame_times;
