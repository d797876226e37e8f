//! Mistakes that do not stop a level from loading.

#[path = "../trace.rs"]
mod trace;
