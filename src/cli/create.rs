//! Writing several new files at once.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use crate::source::{Diagnostic, unwritable};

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
