//! Where a file is: in the binary, or on disk.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Diagnostic, Encoding, Source, bundle, decode::decode, plain};
use crate::host::{self, FileKind};

const MAX_FILE_BYTES: u64 = 64 << 20;
const BUNDLED_PREFIX: &str = "bundled:";

/// The address of a file.
///
/// Files on disk stay relative to the folder of the first file that was opened, so that a replay
/// can name them without telling where they were kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Location {
    /// `None` for bundled files.
    root: Option<Arc<Path>>,
    /// Separated by `/`, with `..` only at the front.
    path: Arc<str>,
}

impl Location {
    /// A file in the binary, such as `rules/match3.rhai`.
    pub fn bundled(path: &str) -> Self {
        Self { root: None, path: path.into() }
    }

    pub fn disk(path: &Path) -> Self {
        let (folder, name) = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) => (folder, name.to_string_lossy()),
            _ => (path, "".into()),
        };
        Self { root: Some(folder.into()), path: name.into() }
    }

    /// A folder on disk. The files in it have keys that begin there.
    pub fn folder(path: &Path) -> Self {
        Self { root: Some(path.into()), path: "".into() }
    }

    /// What has that name in this folder.
    pub fn child(&self, name: &str) -> Self {
        let path = if self.path.is_empty() { name.into() } else { format!("{}/{name}", self.path).into() };
        Self { root: self.root.clone(), path }
    }

    /// The file that `relative` names, as written inside this one.
    pub fn beside(&self, relative: &str) -> Self {
        let relative = relative.replace('\\', "/");
        if self.root.is_some() && Path::new(&relative).has_root() {
            return Self { root: self.root.clone(), path: relative.into() };
        }
        let mut parts: Vec<&str> = self.path.split('/').collect();
        parts.pop();
        for part in relative.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| !matches!(*last, ".." | "")) => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        Self { root: self.root.clone(), path: parts.join("/").into() }
    }

    /// As [`Self::beside`], but only for a file in or below this one's folder, links included.
    pub fn below(&self, relative: &str) -> Option<Self> {
        self.inside(relative, &self.beside(".")).filter(|_| relative.split(['/', '\\']).all(|part| part != ".."))
    }

    /// As [`Self::beside`], but not for a file outside `folder`, links included.
    pub fn inside(&self, relative: &str, folder: &Self) -> Option<Self> {
        let is_absolute = relative.starts_with(['/', '\\']) || relative.contains(':');
        let inner = self.beside(relative);
        let is_outside =
            folder.child(".").identity().zip(inner.identity()).is_some_and(|(top, it)| !it.starts_with(top));
        (!is_absolute && !is_outside).then_some(inner)
    }

    /// The path of a file that is not bundled.
    pub fn on_disk(&self) -> Option<PathBuf> {
        self.root.as_ref().map(|root| root.join(&*self.path))
    }

    /// The same for every way to name a file on disk.
    pub fn identity(&self) -> Option<PathBuf> {
        host::current().canonical(&self.on_disk()?)
    }

    /// Whether both name one file, by whatever paths.
    #[cfg(feature = "window")]
    pub fn is_same_file(&self, other: &Self) -> bool {
        self == other
            || self.file_name() == other.file_name() && self.identity().is_some_and(|own| Some(own) == other.identity())
    }

    /// The path that leads to it from a folder, as a level would write it. Both must exist on disk.
    pub fn seen_from(&self, folder: &Path) -> Option<String> {
        let (file, folder) = (self.identity()?, host::current().canonical(folder)?);
        let shared = folder.ancestors().enumerate().find_map(|(up, above)| Some((up, file.strip_prefix(above).ok()?)));
        let (up, rest) = shared.unwrap_or((0, &file));
        Some(format!("{}{}", "../".repeat(up), rest.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")))
    }

    /// From the folder of the first file that was opened, or among the bundled files.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The name of a folder, also of one that was typed as `.`.
    pub fn folder_name(&self) -> String {
        let on_disk =
            self.child(".").identity().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        on_disk.unwrap_or_else(|| self.file_name().to_owned())
    }

    pub fn stem(&self) -> &str {
        let name = self.file_name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// The name under which a replay keeps this file.
    pub fn key(&self) -> String {
        match self.root {
            Some(_) => self.path.to_string(),
            None => format!("{BUNDLED_PREFIX}{}", self.path),
        }
    }

    /// The inverse of [`Self::key`], for files that were kept in `folder`.
    pub fn from_key(key: &str, folder: &Path) -> Self {
        match key.strip_prefix(BUNDLED_PREFIX) {
            Some(path) => Self::bundled(path),
            None => Self { root: Some(folder.into()), path: key.into() },
        }
    }

    pub fn is_file(&self) -> bool {
        match self.on_disk() {
            Some(path) => matches!(host::current().kind(&path), Ok(FileKind::File { .. })),
            None => bundle::file(&self.path).is_some(),
        }
    }

    /// The files and folders in this folder, sorted by name. None, if it is no folder.
    pub fn children(&self) -> Vec<Self> {
        let mut names: Vec<String> = match self.on_disk() {
            Some(folder) => host::current().list(&folder),
            None => bundle::names_in(&self.path),
        };
        names.sort();
        names.dedup();
        names.iter().map(|name| self.child(name)).collect()
    }

    pub fn read_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        self.read_bytes_up_to(MAX_FILE_BYTES)
    }

    pub fn read_bytes_up_to(&self, limit: u64) -> Result<Vec<u8>, Diagnostic> {
        let bytes = match self.on_disk() {
            Some(path) => read_limited(&path, limit),
            None => bundle::file(&self.path).map(<[u8]>::to_vec).ok_or_else(|| io::ErrorKind::NotFound.into()),
        };
        bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if self.path.contains(char::REPLACEMENT_CHARACTER) => {
                Diagnostic::error(format!("cannot read {self}: its name is in a legacy encoding"))
                    .help("rename the file")
            }
            io::ErrorKind::NotFound => Diagnostic::error(format!("cannot read {self}: there is no such file")),
            _ => Diagnostic::error(format!("cannot read {self}: {error}")),
        })
    }

    /// Reads text in any Unicode encoding, with line ends made `\n`.
    pub fn read_text(&self) -> Result<Arc<Source>, Diagnostic> {
        self.read_text_up_to(MAX_FILE_BYTES)
    }

    /// As [`Self::read_text`], with another limit in bytes.
    pub fn read_text_up_to(&self, limit: u64) -> Result<Arc<Source>, Diagnostic> {
        let (text, _) = decode(self, &self.read_bytes_up_to(limit)?)?;
        Ok(Source::new(self.clone(), plain(&text)))
    }

    /// Reads text that is to be written back, with its byte-order mark and its own line ends.
    pub fn read_verbatim(&self) -> Result<(String, Encoding), Diagnostic> {
        decode(self, &self.read_bytes()?)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(mut folder) = self.root.as_deref() else { return self.path.fmt(f) };
        // A game's file is found from each of its levels, and should have one name in messages.
        let mut path = &*self.path;
        while let (Some(rest), Some(_), Some(parent)) = (path.strip_prefix("../"), folder.file_name(), folder.parent())
        {
            (folder, path) = (parent, rest);
        }
        folder.join(path).display().fmt(f)
    }
}

fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    match host::current().kind(path)? {
        FileKind::File { bytes } if bytes <= limit => host::current().read(path, limit),
        FileKind::File { .. } => Err(io::Error::other(format!("it is larger than the limit of {} MB", limit >> 20))),
        FileKind::Folder => Err(io::Error::other("it is a folder")),
        // Opening a pipe or a device could block for ever.
        FileKind::Other => Err(io::Error::other("it is not an ordinary file")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_paths_are_tidied_and_keep_no_folder_of_the_user() {
        let level = Location::disk(Path::new("home/levels/one.toml"));
        let script = level.beside(r"..\rules\.\game.rhai");
        assert_eq!(script.key(), "../rules/game.rhai");
        assert_eq!(Path::new(&script.to_string()), Path::new("home/rules/game.rhai"));
        assert_eq!(script.beside("lib/../parts.rhai").key(), "../rules/parts.rhai");
        assert_eq!(Location::from_key(&script.key(), Path::new("home/levels")), script);
    }

    #[test]
    fn below_refuses_every_way_out() {
        let script = Location::disk(Path::new("rules/game.rhai"));
        for path in ["../x.rhai", "lib/../../x.rhai", "/etc/x.rhai", r"C:\x.rhai", r"..\x.rhai"] {
            assert_eq!(script.below(path), None, "{path}");
        }
        assert_eq!(script.below("lib/x.rhai").unwrap().key(), "lib/x.rhai");
    }
}
