//! Packs of levels, listed without running any script.

use std::path::Path;

use super::document::Field;
use super::manifest::{Manifest, PACK_FILE, is_game_file};
use super::player::PlayerRules;
use super::syntax;
use crate::host;
use crate::source::{Diagnostic, Diagnostics, Location, correction, one_line, printable};

/// A folder of levels.
#[derive(Clone, Debug)]
pub(crate) struct Pack {
    /// What the names of its levels begin with.
    pub name: String,
    pub title: String,
    /// By the names of their files.
    pub levels: Vec<Listing>,
    pub manifest: Manifest,
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    /// Such as `match3/01-first-steps`.
    pub name: String,
    pub title: String,
    /// Empty if the file cannot be read; loading it tells why.
    pub rules: String,
    pub location: Location,
    /// It is locked until the one before it is won.
    pub in_order: bool,
}

pub(crate) fn bundled() -> Vec<Pack> {
    packs_in(&Location::bundled("levels"))
}

/// Each folder in `folder` that has levels, by its `order` and then by name.
pub(crate) fn packs_in(folder: &Location) -> Vec<Pack> {
    let folders = folder.children().into_iter().filter(|child| !child.is_file());
    let mut packs: Vec<Pack> =
        folders.map(|folder| Pack::read(&folder, folder.file_name())).filter(|pack| !pack.levels.is_empty()).collect();
    packs.sort_by_key(Pack::order);
    packs
}

pub(crate) fn is_level(file: &Location) -> bool {
    file.has_extension("toml")
        && !file.file_name().starts_with('.')
        && ![PACK_FILE, "Cargo.toml", "rustfmt.toml"].contains(&file.file_name())
        && !is_game_file(file)
}

impl Pack {
    pub fn read(folder: &Location, name: &str) -> Self {
        let manifest = Manifest::beside(&folder.child(PACK_FILE));
        let files = folder.children().into_iter().filter(is_level);
        Self {
            name: printable(name),
            title: manifest.pack.title.clone().unwrap_or_else(|| printable(name.rsplit('/').next().unwrap_or(name))),
            levels: files.map(|file| Listing::read(&file, name, manifest.player)).collect(),
            manifest,
        }
    }

    pub(super) fn empty(manifest: Manifest) -> Self {
        Self { name: String::new(), title: String::new(), levels: Vec::new(), manifest }
    }

    pub(super) fn order(&self) -> i64 {
        self.manifest.pack.order.unwrap_or(i64::MAX)
    }
}

impl Listing {
    /// As `list --json` gives it.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "name": self.name, "title": self.title, "rules": self.rules })
    }

    pub(super) fn read(file: &Location, pack: &str, player: PlayerRules) -> Self {
        let source = file.read_text().ok().filter(|_| file.has_extension("toml"));
        let document = source.as_ref().and_then(|source| syntax::parse(source).ok());
        let root = source.as_ref().zip(document.as_ref()).map(|(source, document)| Field::root(source, document));
        let fields = root.and_then(|root| root.fields().ok()).unwrap_or_default();
        let field = |key: &str| fields.iter().find(|field| field.key == key);
        let text = |key: &str| Some(one_line(field(key)?.text().ok()?));
        let stem = printable(file.stem());
        Self {
            name: if pack.is_empty() { stem.clone() } else { format!("{}/{stem}", printable(pack)) },
            title: text("title").unwrap_or(stem),
            rules: text("rules").unwrap_or_default(),
            location: file.clone(),
            in_order: player.under(field("player"), &mut Diagnostics::default()).in_order,
        }
    }
}

/// Whether the level called `name`, as in `pack/01-stem`, may be meant by what was typed.
pub(super) fn answers_to(name: &str, typed: &str) -> bool {
    let (name, typed) = (name.to_lowercase(), typed.to_lowercase());
    let (pack, stem) = name.rsplit_once('/').unwrap_or(("", &name));
    pack == typed || [stem, unnumbered(stem)].iter().any(|stem| *stem == typed || format!("{pack}/{stem}") == typed)
}

pub(super) fn unnumbered(stem: &str) -> &str {
    stem.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches('-')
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
    let answers = |(pack, level): &&(&str, Location)| answers_to(&format!("{pack}/{}", level.stem()), &name);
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
