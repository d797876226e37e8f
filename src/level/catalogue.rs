//! Packs of levels, listed without running any script.

use std::path::Path;

use super::document::{Field, Table};
use super::syntax;
use crate::host;
use crate::source::{Diagnostic, Diagnostics, Location, correction, one_line, printable};

/// Describes the folder that it is in, and is no level.
pub(crate) const PACK_FILE: &str = "pack.toml";

/// A folder of levels.
#[derive(Clone, Debug)]
pub(crate) struct Pack {
    /// The name of the folder.
    pub name: String,
    pub title: String,
    pub description: String,
    /// Packs are listed by this, and then by name.
    pub order: i64,
    /// By the names of their files.
    pub levels: Vec<Listing>,
    /// What is wrong with its `pack.toml`.
    pub errors: Diagnostics,
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    /// Such as `match3/01-first-steps`.
    pub name: String,
    pub title: String,
    /// Empty if the file cannot be read; loading it tells why.
    pub rules: String,
    pub location: Location,
}

pub(crate) fn bundled() -> Vec<Pack> {
    packs_in(&Location::bundled("levels"))
}

/// Each folder in `folder` that has levels, and `folder` itself if it has any.
pub(crate) fn packs_in(folder: &Location) -> Vec<Pack> {
    let folders = std::iter::once(folder.clone()).chain(folder.children());
    let mut packs: Vec<Pack> =
        folders.map(|folder| Pack::read(&folder)).filter(|pack| !pack.levels.is_empty()).collect();
    packs.sort_by_key(|pack| pack.order);
    packs
}

pub(crate) fn is_level(file: &Location) -> bool {
    file.has_extension("toml")
        && !file.file_name().starts_with('.')
        && ![PACK_FILE, "Cargo.toml", "rustfmt.toml"].contains(&file.file_name())
}

impl Pack {
    pub fn read(folder: &Location) -> Self {
        let (name, files) = (printable(folder.file_name()), folder.children());
        let levels = files.iter().filter(|file| is_level(file)).map(|file| Listing::read(file, &name)).collect();
        let mut pack = Self {
            title: name.clone(),
            name,
            description: String::new(),
            order: i64::MAX,
            levels,
            errors: Diagnostics::default(),
        };
        if let Some(file) = files.iter().find(|file| file.file_name() == PACK_FILE) {
            let described = pack.describe(file);
            pack.errors.keep(described);
        }
        pack
    }

    fn describe(&mut self, file: &Location) -> Result<(), Diagnostic> {
        let source = file.read_text()?;
        let document = syntax::parse(&source)?;
        let keys: Table<'_> =
            Field::root(&source, &document).table(&["title", "description", "order"], &mut self.errors);
        let mut text = |key: &str| keys.read(key, &mut self.errors, |field| field.text().map(printable));
        (self.title, self.description) =
            (text("title").unwrap_or_else(|| self.name.clone()), text("description").unwrap_or_default());
        self.order = keys.read("order", &mut self.errors, Field::integer).unwrap_or(self.order);
        Ok(())
    }
}

impl Listing {
    fn read(file: &Location, pack: &str) -> Self {
        let source = file.read_text().ok();
        let document = source.as_ref().and_then(|source| syntax::parse(source).ok());
        let text = |key: &str| Some(one_line(document.as_ref()?.get_ref().get(key)?.get_ref().as_str()?));
        let stem = printable(file.stem());
        Self {
            name: format!("{pack}/{stem}"),
            title: text("title").unwrap_or(stem),
            rules: text("rules").unwrap_or_default(),
            location: file.clone(),
        }
    }
}

/// The file at a path, or else the bundled level of that name. A pack's name means its first
/// level, and a level's name may leave out its pack and its number.
pub(crate) fn locate(name_or_path: &Path) -> Result<Location, Diagnostic> {
    let on_disk = Location::disk(name_or_path);
    if on_disk.is_file() {
        return Ok(on_disk);
    }
    let typed = name_or_path.to_string_lossy().replace('\\', "/");
    let with_slashes = Location::disk(Path::new(&typed));
    if with_slashes.is_file() {
        return Ok(with_slashes);
    }
    let name = typed.to_lowercase();
    let packs = Location::bundled("levels").children();
    let levels = packs
        .iter()
        .flat_map(|pack| pack.children().into_iter().filter(is_level).map(move |level| (pack.file_name(), level)));
    let levels: Vec<(&str, Location)> = levels.collect();
    let answers = |(pack, level): &&(&str, Location)| {
        let unnumbered = level.stem().trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches('-');
        *pack == name || [level.stem(), unnumbered].iter().any(|stem| *stem == name || format!("{pack}/{stem}") == name)
    };
    match levels.iter().find(answers) {
        Some((_, level)) => Ok(level.clone()),
        // Reading it says best what is wrong with a path.
        None if name_or_path.extension().is_some() || host::current().exists(name_or_path) => Ok(on_disk),
        None => {
            let names =
                levels.iter().flat_map(|(pack, level)| [(*pack).to_owned(), format!("{pack}/{}", level.stem())]);
            let help = correction(&name, names);
            Err(Diagnostic::error(format!("there is no file or bundled level named `{typed}`"))
                .help(help.as_deref().unwrap_or("`tilewright list` names the bundled levels")))
        }
    }
}
