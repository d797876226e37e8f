//! The order of the levels in a folder. It is that of the files' names, so reordering renames them.

use std::path::PathBuf;

use crate::host;
use crate::level::catalogue::{Listing, Pack};
use crate::source::{Diagnostic, Location};

/// Files of one folder, each with its new name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Renames(Vec<(Location, Location)>);

impl Renames {
    /// Where a file is afterwards.
    pub fn of(&self, file: &Location) -> Location {
        let is_it = |old: &Location| {
            old.file_name() == file.file_name() && old.beside(".").identity() == file.beside(".").identity()
        };
        self.0.iter().find(|(old, _)| is_it(old)).map_or(file.clone(), |(_, new)| file.beside(new.file_name()))
    }

    fn reversed(&self) -> Self {
        Self(self.0.iter().map(|(old, new)| (new.clone(), old.clone())).collect())
    }

    /// Renames all or none, and never over another file.
    fn carry_out(&self) -> Result<(), Diagnostic> {
        let bundled =
            || Diagnostic::error("A bundled pack keeps its order. Save copies of its levels to make your own.");
        let paths = self.0.iter().map(|(old, new)| old.on_disk().zip(new.on_disk())).collect::<Option<Vec<_>>>();
        let paths = paths.ok_or_else(bundled)?;
        // Two files may exchange names, so each stops on the way under one that is still a level's.
        let stop = |old: &PathBuf| old.with_extension("moving.toml");
        let out = paths.iter().map(|(old, _)| (old.clone(), stop(old)));
        let moves = Vec::from_iter(out.chain(paths.iter().map(|(old, new)| (stop(old), new.clone()))));
        for (count, (from, to)) in moves.iter().enumerate() {
            if let Err(cause) = host::current().rename(from, to) {
                moves[..count].iter().rev().for_each(|(from, to)| drop(host::current().rename(to, from)));
                return Err(Diagnostic::error(format!(
                    "The order is as it was: cannot make {}: {cause}.",
                    to.display()
                )));
            }
        }
        Ok(())
    }
}

/// The levels of one folder, with undo for their order.
pub(crate) struct PackOrder {
    pub title: String,
    pub levels: Vec<Listing>,
    folder: Location,
    done: Vec<Renames>,
    undone: Vec<Renames>,
}

impl PackOrder {
    pub fn read(folder: Location) -> Self {
        let mut pack = Self { title: String::new(), levels: Vec::new(), folder, done: Vec::new(), undone: Vec::new() };
        pack.refresh();
        pack
    }

    pub fn folder(&self) -> &Location {
        &self.folder
    }

    /// Lists the folder again. A TOML file with neither rules nor a number belongs to some other program.
    pub fn refresh(&mut self) {
        let Pack { title, mut levels, .. } = Pack::read(&self.folder, &self.folder.folder_name());
        levels.retain(|level| !level.rules.is_empty() || !numbered(level.location.stem()).0.is_empty());
        (self.title, self.levels) = (title, levels);
    }

    /// Moves a level to another place in the list.
    pub fn reorder(&mut self, from: usize, to: usize) -> Result<Renames, Diagnostic> {
        let listed = Vec::from_iter(self.levels.iter().map(|level| level.location.clone()));
        self.refresh();
        if !self.levels.iter().map(|level| &level.location).eq(&listed) {
            return Err(Diagnostic::error("The folder has changed, so nothing was moved. This is how it is now."));
        }
        if from == to || from.max(to) >= listed.len() {
            return Ok(Renames::default());
        }
        let mut files = listed.clone();
        let moved = files.remove(from);
        files.insert(to, moved);
        let renamed = files.into_iter().zip(numbers(&listed)).map(|(file, number)| {
            let rest = numbered(file.file_name()).1;
            let joint = if rest.starts_with(['-', '_', ' ', '.']) { "" } else { "-" };
            (file.clone(), file.beside(&format!("{number}{joint}{rest}")))
        });
        let renames = Renames(renamed.filter(|(old, new)| old != new).collect());
        self.carry_out(&renames)?;
        self.done.push(renames.clone());
        self.undone.clear();
        Ok(renames)
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) -> Result<Renames, Diagnostic> {
        let back = self.done.last().map(Renames::reversed).unwrap_or_default();
        self.carry_out(&back)?;
        self.undone.extend(self.done.pop());
        Ok(back)
    }

    pub fn redo(&mut self) -> Result<Renames, Diagnostic> {
        let again = self.undone.last().cloned().unwrap_or_default();
        self.carry_out(&again)?;
        self.done.extend(self.undone.pop());
        Ok(again)
    }

    fn carry_out(&mut self, renames: &Renames) -> Result<(), Diagnostic> {
        renames.carry_out().map(|()| self.refresh())
    }
}

/// The number for each place: those that the files have if they alone decide the order, so that few are renamed.
fn numbers(files: &[Location]) -> Vec<String> {
    let own = Vec::from_iter(files.iter().map(|file| numbered(file.stem()).0));
    let is_ordered = own.array_windows().all(|[a, b]| !a.is_empty() && a.len() == b.len() && a < b);
    let width = files.len().to_string().len().max(2);
    (1..).zip(own).map(|(place, own)| if is_ordered { own.to_owned() } else { format!("{place:0width$}") }).collect()
}

/// The digits that a name begins with, and the rest. Digits that run into a word, as in `3d`, are no number.
fn numbered(name: &str) -> (&str, &str) {
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(char::is_alphabetic) { ("", name) } else { name.split_at(name.len() - rest.len()) }
}
