//! The file that a game is to be recorded in.

use std::io::ErrorKind;
use std::path::Path;

use crate::level::Level;
use crate::play::Replay;
use crate::source::{Diagnostic, Location, refuse_read_only, unwritable};

/// Finds a mistyped path for `--record` before a game of `level` is played, and not after it.
pub(super) fn check_recording(path: &Path, level: &Level) -> Result<(), Diagnostic> {
    let target = Location::disk(path).identity();
    if target.is_some() && level.files.sources().any(|source| source.location.identity() == target) {
        return Err(unwritable(path, "the level is made of that file").help("name a new file, as in game.replay"));
    }
    refuse_read_only(path)?;
    if path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) && !Replay::is_at(path) {
        return Err(unwritable(path, "it exists, and is no replay").help("name a new file, as in game.replay"));
    }
    match path.is_dir() {
        true => Err(unwritable(path, ErrorKind::IsADirectory)),
        false if path.exists() => Ok(()),
        false => tempfile::tempfile_in(path.parent().unwrap_or(path).join("."))
            .map(drop)
            .map_err(|error| unwritable(path, error.kind())),
    }
}
