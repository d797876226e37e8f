//! The author's commands, the manual, the sandbox and awkward files, all through the real binary.

#[path = "../common/bench.rs"]
mod bench;
mod commands;
mod docs;
mod embedding;
mod files;
mod fuzz;
mod limits;
mod mistakes;
mod output;
mod sandbox;
mod scripts;
