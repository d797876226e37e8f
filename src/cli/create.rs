//! Making the new files that a command is asked for.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::level::Level;
use crate::source::{Diagnostic, Location, unwritable};

/// Writes all of these files, with their folders, or none. It replaces nothing: `instead` says what to do then.
pub(super) fn create_all(files: &[(PathBuf, String)], instead: &str) -> Result<(), Diagnostic> {
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let message = format!("{} already exists, so nothing was written", taken.display());
        return Err(Diagnostic::error(message).help(instead));
    }
    let mut created = Vec::new();
    let written = files.iter().try_for_each(|(path, text)| {
        let mut create = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            let mut file = File::create_new(path)?;
            created.push(path);
            file.write_all(text.as_bytes())
        };
        create().map_err(|error| unwritable(path, error))
    });
    written.inspect_err(|_| created.iter().for_each(|path| drop(fs::remove_file(path))))
}

/// Finds a mistyped path for `--record` before a game of `level` is played, and not after it.
pub(super) fn check_recording(path: &Path, level: &Level) -> Result<(), Diagnostic> {
    let target = Location::disk(path).identity();
    if target.is_some() && level.files.sources().any(|source| source.location.identity() == target) {
        return Err(unwritable(path, "the level is made of that file").help("name a new file, as in game.replay"));
    }
    match path.is_dir() {
        true => Err(unwritable(path, ErrorKind::IsADirectory)),
        false if path.exists() => Ok(()),
        false => tempfile::tempfile_in(path.parent().unwrap_or(path).join("."))
            .map(drop)
            .map_err(|error| unwritable(path, error.kind())),
    }
}
