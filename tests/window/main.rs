//! The real window on a virtual display, driven by real clicks and keys.
//!
//! Run with `cargo test --test window -- --ignored`.

#![cfg(all(feature = "window", target_os = "linux"))]

#[path = "../common/bench.rs"]
mod bench;
mod desktop;
mod editor;
mod faults;
mod game;
mod inputs;
mod journey;
mod reload;
mod screen;
mod systems;
mod table;
