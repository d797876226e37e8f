//! Files on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Native;
use crate::host::{Durability, FileKind, FileSystem};

impl FileSystem for Native {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(match fs::metadata(path)? {
            found if found.is_file() => FileKind::File { bytes: found.len() },
            found if found.is_dir() => FileKind::Folder,
            _ => FileKind::Other,
        })
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok()
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        // An empty path is the current folder.
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, content: &[u8], durability: Durability) -> io::Result<()> {
        // Write through a link, and keep the permissions of the file that is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return fs::write(&path, content);
        }
        // Renaming over it would succeed.
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let (folder, create) = (path.parent().unwrap_or(Path::new(".")), |path: &Path| File::create_new(path));
        // The errors of a temporary file tell its random name, which would mean nothing to the user.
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

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if fs::symlink_metadata(to).is_ok() { Err(io::ErrorKind::AlreadyExists.into()) } else { fs::rename(from, to) }
    }
}
