//! The files that the user names: levels, scripts, pictures and replays.

use std::io;
use std::path::{Path, PathBuf};

/// Every method follows links.
pub(crate) trait FileSystem {
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_ok()
    }

    /// The same for every way to name a file that exists.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    /// The names in a folder, in any order. None, if it is no folder.
    fn list(&self, folder: &Path) -> Vec<String>;

    /// At most the first `limit` bytes of a file.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// Replaces a file so that a reader, or a crash, finds either the old content or the new.
    fn write(&self, path: &Path, content: &[u8], durability: Durability) -> io::Result<()>;

    /// Makes a folder and those above it, unless they are there.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the editor makes folders"))]
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// Gives a file another name. It fails if something has that name.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the editor renames files"))]
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    File {
        bytes: u64,
    },
    Folder,
    /// Such as a pipe or a device.
    Other,
}

/// What a written file must outlast.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Durability {
    KilledProcess,
    /// Each write waits for the disk.
    PowerCut,
}
