//! Changing top-level values of a TOML file, and not a byte besides.

use std::path::{Path, PathBuf};

use toml::Value;

use crate::level::Level;
use crate::level::rewrite::set;
use crate::source::{Diagnostic, Encoding, Location, write_atomically};

/// The highest move limit that a level may have.
pub(crate) const MOST_MOVES: u32 = 1_000_000;

/// Sets values in a file. Its comments, layout, line ends and encoding stay as they are.
pub(crate) fn set_in_file(path: &Path, values: &[(&str, Value)]) -> Result<(), Diagnostic> {
    let bytes = Location::disk(path).read_bytes()?;
    let encoding = Encoding::of(&bytes);
    let unreadable = |_| Diagnostic::error(format!("cannot change {}: it is not Unicode text", path.display()));
    let text = encoding.decode(&bytes).map_err(unreadable)?;
    let text = values.iter().try_fold(text, |text, (key, value)| set(&text, &[key], value))?;
    write_atomically(path, &encoding.encode(&text))
}

/// The level as it would be with another move limit.
pub(crate) fn with_move_limit(level: &Level, moves: u32) -> Result<Level, Diagnostic> {
    with_values(level, &[("moves", moves.into())])
}

/// The level as it would be with other values in its file.
pub(crate) fn with_values(level: &Level, values: &[(&str, Value)]) -> Result<Level, Diagnostic> {
    let mut files = level.files.clone();
    let keys = made_up_file(level).unwrap_or(&level.location);
    let text = files.text(keys)?.text.clone();
    files.supply(keys.clone(), values.iter().try_fold(text, |text, (key, value)| set(&text, &[key], value))?);
    let mut changed = Level::load(keys, &level.overrides, files).map_err(|found| {
        found.iter().find(|found| found.is_error()).cloned().unwrap_or_else(|| Diagnostic::error(found.to_string()))
    })?;
    (changed.title, changed.location) = (level.title.clone(), level.location.clone());
    Ok(changed)
}

/// The file that holds a level's keys, if it can be written.
pub(crate) fn own_file(level: &Level) -> Option<PathBuf> {
    level.location.on_disk().filter(|_| made_up_file(level).is_none())
}

/// A script or a map that is played alone gets its keys from a text that is not on disk.
fn made_up_file(level: &Level) -> Option<&Location> {
    let mut locations = level.files.sources().map(|source| &source.location);
    locations.find(|location| location.has_extension("level") && !location.is_file())
}
