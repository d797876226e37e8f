//! The world benchmark.

fn main() {}
