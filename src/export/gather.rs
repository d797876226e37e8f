//! Finding the files that a game uses, and naming them so that nothing tells where the author kept them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::archive::{Archive, Start};
use crate::level::Level;
use crate::level::collection::{Collection, Subject};
use crate::source::{Diagnostic, Location};

impl Archive {
    /// `levels` are those of the collection, loaded.
    pub fn gather(collection: &Collection, levels: &[Arc<Level>]) -> Result<Self, Diagnostic> {
        let needed: BTreeSet<Location> =
            levels.iter().flat_map(|level| level.needs()).chain(collection.needs().cloned()).collect();
        if let Some(file) =
            needed.iter().find(|file| file.on_disk().is_some() && std::path::Path::new(file.path()).has_root())
        {
            return Err(absolute_path(file, levels));
        }
        // The folders above the game's own have no names here, but there are as many as its paths climb.
        let climb = needed.iter().map(|file| file.path().split('/').take_while(|&part| part == "..").count()).max();
        let own = match &collection.subject {
            Subject::Folder(folder) if folder.on_disk().is_some() => folder.folder_name(),
            _ => "_".to_owned(),
        };
        let top = Location::bundled(&format!("game/{}{own}", "_/".repeat(climb.unwrap_or(0)))).child("_");
        let path = |file: &Location| match file.on_disk() {
            Some(_) => top.beside(file.path()).path().to_owned(),
            None => file.path().to_owned(),
        };
        let mut files = BTreeMap::new();
        // Every player has our scripts and sprites.
        for file in needed.iter().filter(|file| file.on_disk().is_some() || file.path().starts_with("levels/")) {
            files.insert(path(file), file.read_bytes()?);
        }
        let start = match &collection.subject {
            Subject::Bundled => Start::Bundled,
            Subject::Folder(folder) => Start::Folder(path(folder)),
            Subject::Level(level) => Start::Level(path(level)),
        };
        Ok(Self { start, files })
    }

    /// The name and the size of the largest file.
    pub fn largest_file(&self) -> Option<(&str, usize)> {
        let sizes = self.files.iter().map(|(path, content)| (path.rsplit('/').next().unwrap_or(path), content.len()));
        sizes.max_by_key(|&(_, bytes)| bytes)
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }
}

fn absolute_path(file: &Location, levels: &[Arc<Level>]) -> Diagnostic {
    let mut sources = levels.iter().flat_map(|level| level.files.sources());
    let place =
        sources.find_map(|source| source.text.find(file.path()).map(|at| source.place(at..at + file.path().len())));
    Diagnostic::error(format!("{file} is named by its full path, which would go out with the game"))
        .at(place.as_ref())
        .help("copy the file into the game's folder, and give its path from the file that names it")
}
