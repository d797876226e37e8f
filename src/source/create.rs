//! Making new files without replacing any.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Diagnostic, unwritable};

/// `instead` says what to do if one of them exists.
pub(crate) fn refuse_existing(paths: impl IntoIterator<Item: AsRef<Path>>, instead: &str) -> Result<(), Diagnostic> {
    paths.into_iter().find(|path| path.as_ref().symlink_metadata().is_ok()).map_or(Ok(()), |taken| {
        Err(Diagnostic::error(format!("{} already exists, so nothing was written", taken.as_ref().display()))
            .help(instead))
    })
}

/// Tells of a read-only file before the work that would end in writing it.
pub(crate) fn refuse_read_only(path: &Path) -> Result<(), Diagnostic> {
    let is_read_only = path.metadata().is_ok_and(|found| found.is_file() && found.permissions().readonly());
    if is_read_only { Err(unwritable(path, "it is read-only")) } else { Ok(()) }
}

/// Writes all of these files, with their folders, or none.
pub(crate) fn create_all(files: &[(PathBuf, impl AsRef<[u8]>)], instead: &str) -> Result<(), Diagnostic> {
    refuse_existing(files.iter().map(|(path, _)| path), instead)?;
    let mut created = Vec::new();
    let written = files.iter().try_for_each(|(path, content)| {
        let mut create = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            let mut file = File::create_new(path)?;
            created.push(path);
            file.write_all(content.as_ref())
        };
        create().map_err(|error| unwritable(path, error))
    });
    written.inspect_err(|_| created.iter().for_each(|path| drop(fs::remove_file(path))))
}
