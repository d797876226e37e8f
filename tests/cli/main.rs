//! The commands that test, import, export, draw, simulate and solve levels, through the real binary.

#[path = "../common/bench.rs"]
mod bench;
mod bots;
mod cases;
mod games;
mod generate;
mod import;
mod import_logic;
mod render;
mod solve;
mod sprites;
mod tiled;
