//! Finding the levels and scripts that paths stand for.

use std::path::{Path, PathBuf};

use crate::level::catalogue;
use crate::source::{Diagnostic, Location};

/// The files that `paths` name: each file or bundled level itself, and in folders, at any depth,
/// those that are `wanted`. A bundled pack's name stands for all its levels.
pub(super) fn files(paths: &[PathBuf], wanted: impl Fn(&Location) -> bool) -> Result<Vec<Location>, Diagnostic> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if path.is_dir() {
            search(path, &wanted, &mut files)?;
        } else if !path.exists() {
            files.extend(
                Location::bundled(&format!("levels/{}", path.display())).children().into_iter().filter(&wanted),
            );
        }
        match files.len() > before {
            true => {}
            false if path.is_dir() => {
                return Err(Diagnostic::error(format!("there are no levels in {}", path.display())));
            }
            false => files.push(catalogue::locate(path)?),
        }
    }
    Ok(files)
}

/// The shape of a command's output follows from what was asked for, not from what a folder holds.
pub(super) fn is_one_level(path: &Path) -> bool {
    path.is_file() || !path.is_dir() && Location::bundled(&format!("levels/{}", path.display())).children().is_empty()
}

fn search(folder: &Path, wanted: &impl Fn(&Location) -> bool, files: &mut Vec<Location>) -> Result<(), Diagnostic> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries =
        entries.map_err(|error| Diagnostic::error(format!("cannot read {}: {error}", folder.display())))?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        // Links to folders are not followed: they could lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&entry.path(), wanted, files)?;
        } else {
            files.extend(Some(Location::disk(&entry.path())).filter(wanted));
        }
    }
    Ok(())
}
