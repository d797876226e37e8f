//! Levels for the tests of searches.

use std::sync::Arc;

use crate::level::Level;

pub(super) fn level(text: &str) -> Arc<Level> {
    open(&[("level.toml", text)])
}

pub(super) fn scripted(script: &str, keys: &str) -> Arc<Level> {
    open(&[("level.toml", &format!("rules = 'rules.rhai'\n{keys}")), ("rules.rhai", script)])
}

fn open(files: &[(&str, &str)]) -> Arc<Level> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    Arc::new(Level::open(folder.path().join("level.toml")).unwrap())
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
