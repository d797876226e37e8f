//! The files that the program carries: our own, and those of an exported game.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use include_dir::{Dir, DirEntry, include_dir};

static OURS: &[(&str, Dir<'_>)] = &[
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
    ("rules", include_dir!("$CARGO_MANIFEST_DIR/rules")),
    // A page is given the levels that it plays.
    #[cfg(not(target_family = "wasm"))]
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
];

static MOUNTED: OnceLock<BTreeMap<String, Vec<u8>>> = OnceLock::new();

/// Adds the files of an exported game, by their paths. A process has one such game.
pub(crate) fn mount(files: BTreeMap<String, Vec<u8>>) {
    MOUNTED.get_or_init(|| files);
}

pub(super) fn file(path: &str) -> Option<&'static [u8]> {
    let mounted = MOUNTED.get().and_then(|files| files.get(path)).map(Vec::as_slice);
    mounted.or_else(|| ours(path).and_then(|(top, rest)| Some(top.get_file(rest)?.contents())))
}

/// In any order, and perhaps more than once.
pub(super) fn names_in(folder: &str) -> Vec<String> {
    let entries = match ours(folder) {
        Some((top, "")) => top.entries(),
        Some((top, rest)) => top.get_dir(rest).map_or(&[][..], Dir::entries),
        None => &[],
    };
    let name = |entry: &DirEntry<'_>| Some(entry.path().file_name()?.to_string_lossy().into_owned());
    let first_below = |path: &String| Some(path.strip_prefix(folder)?.strip_prefix('/')?.split('/').next()?.to_owned());
    let mounted = MOUNTED.get().into_iter().flat_map(BTreeMap::keys).filter_map(first_below);
    entries.iter().filter_map(name).chain(mounted).collect()
}

fn ours(path: &str) -> Option<(&'static Dir<'static>, &str)> {
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    OURS.iter().find(|(name, _)| *name == top).map(|(_, folder)| (folder, rest))
}
