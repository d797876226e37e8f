//! Reading and writing the file of a draft.

use std::path::Path;
use std::sync::Arc;

use super::{Draft, Edited, Renames};
use crate::host;
use crate::level::is_tiled_map;
use crate::level::manifest::PACK_FILE;
use crate::source::{Diagnostic, Encoding, Location, write_atomically};

impl Draft {
    pub fn open(location: &Location) -> Result<Self, Diagnostic> {
        if location.has_extension("rhai") || is_tiled_map(location) {
            let error = Diagnostic::error(format!("{} is not a level file", location.file_name()));
            return Err(error.help("`tilewright new level` writes one"));
        }
        let (text, encoding) = read(location)?;
        Ok(Self::new(location.clone(), text, encoding))
    }

    /// With `text` as one unsaved step from `saved`, which is what the file held at the time.
    pub fn recovered(location: Location, saved: &str, text: &str) -> Self {
        let encoding = read(&location).map_or(Encoding::Utf8, |(_, encoding)| encoding);
        let mut draft = Self::new(location, saved.into(), encoding);
        draft.step_to(text.into());
        draft
    }

    pub fn saved_text(&self) -> &str {
        &self.stored
    }

    /// Goes with its file, if that is among those renamed.
    pub fn follow(&mut self, renames: &Renames) {
        self.location = renames.of(&self.location);
    }

    pub fn is_unsaved(&self) -> bool {
        self.text != self.stored
    }

    /// Whether something else has written to the file. One that has gone holds nothing to lose.
    pub fn is_overtaken(&self) -> bool {
        self.location.is_file() && !read(&self.location).is_ok_and(|(text, _)| text == self.stored)
    }

    /// Takes on what the file now holds. Undo brings back what was here.
    pub fn take_theirs(&mut self) -> Edited {
        (self.stored, self.encoding) = read(&self.location)?;
        self.step_to(self.stored.clone());
        Ok(())
    }

    /// Goes on with what is here, to be saved over the file. Undo brings back what the file holds.
    pub fn keep_mine(&mut self) -> Edited {
        let mine = self.text.clone();
        self.take_theirs()?;
        self.step_to(mine);
        Ok(())
    }

    /// Refuses to write over a change that has been neither taken nor turned down.
    pub fn save(&mut self) -> Edited {
        let name = self.location.file_name();
        let bundled = || Diagnostic::error("a bundled level cannot be written");
        let path = self.location.on_disk().ok_or_else(bundled)?;
        if self.is_overtaken() {
            return Err(Diagnostic::error(format!("{name} has changed on disk")));
        }
        if self.is_unsaved() || !self.location.is_file() {
            write_atomically(&path, &self.encoding.encode(&self.text))?;
        }
        self.stored = self.text.clone();
        Ok(())
    }

    /// Saves under a free name in `folder`, and edits that file from now on. Of the files that the
    /// level `needs`, those in or below its own folder come along, unless they are there already.
    pub fn save_copy(&mut self, folder: &Path, needs: &[Location]) -> Edited {
        let write = |path: &Path, content: &[u8]| {
            let folder = path.parent().unwrap_or(folder);
            let unwritable = |error| Diagnostic::error(format!("cannot make {}: {error}", folder.display()));
            host::current().create_folder(folder).map_err(unwritable)?;
            write_atomically(path, content)
        };
        let home = self.location.beside(".").key() + "/";
        // The copy joins the folder's own pack.
        for file in needs.iter().filter(|file| **file != self.location && file.file_name() != PACK_FILE) {
            let path = file.key().strip_prefix(&home).map(|relative| folder.join(relative));
            if let Some(path) = path.filter(|path| !host::current().exists(path)) {
                write(&path, &file.read_bytes()?)?;
            }
        }
        let stem = self.location.stem();
        let (mut path, mut number) = (folder.join(format!("{stem}.toml")), 1);
        while host::current().exists(&path) {
            number += 1;
            path = folder.join(format!("{stem}-{number}.toml"));
        }
        write(&path, &self.encoding.encode(&self.text))?;
        (self.location, self.stored) = (Location::disk(&path), self.text.clone());
        Ok(())
    }

    fn step_to(&mut self, text: Arc<str>) {
        self.end_step();
        self.change(text);
        self.end_step();
    }
}

fn read(location: &Location) -> Result<(Arc<str>, Encoding), Diagnostic> {
    location.read_verbatim().map(|(text, encoding)| (text.into(), encoding))
}
