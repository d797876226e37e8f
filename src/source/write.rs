//! Writing files, so that no failure leaves half of one.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Diagnostic;

/// What a written file must outlast.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Durability {
    KilledProcess,
    /// Each write waits for the disk.
    PowerCut,
}

/// Replaces a file so that a reader, or a crash, finds either the old content or the new.
pub(crate) fn replace(path: &Path, content: &[u8], durability: Durability) -> io::Result<()> {
    // Write through a link, and keep the permissions of the file that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(&path, content);
    }
    let (folder, create) = (path.parent().unwrap_or(Path::new(".")), |path: &Path| File::create_new(path));
    // The errors of a temporary file tell its random name, which would mean nothing to anybody.
    let mut draft =
        tempfile::Builder::new().prefix(".tilewright").make_in(folder, create).map_err(|error| error.kind())?;
    draft.as_file_mut().write_all(content)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    if durability == Durability::PowerCut {
        draft.as_file().sync_data()?;
    }
    draft.persist(&path)?;
    Ok(())
}

/// [`replace`], for a file that the user named.
pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> Result<(), Diagnostic> {
    replace(path, content, Durability::PowerCut).map_err(|error| unwritable(path, error))
}

/// Writes all of these files, with their folders, or none. It replaces nothing: `instead` says what to do then.
pub(crate) fn create_all(files: &[(PathBuf, String)], instead: &str) -> Result<(), Diagnostic> {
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

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {cause}", path.display()))
}
