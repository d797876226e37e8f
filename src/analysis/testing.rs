//! Levels for the tests of searches.

use std::sync::Arc;

use crate::level::Level;

pub(super) fn level(text: &str) -> Arc<Level> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    std::fs::write(&path, text).unwrap();
    Arc::new(Level::open(path).unwrap())
}

/// A warehouse with so many rows of thirty crates.
pub(super) fn many_crates(rows: usize) -> String {
    let [floor, crates, goals] = ["-", "$", "."].map(|key| format!("-{}-\n", key.repeat(30)));
    format!(
        "rules = 'sokoban'\nmap = '''\n@{}{}{}'''",
        &floor[1..],
        (crates + floor.as_str()).repeat(rows),
        goals.repeat(rows)
    )
}
