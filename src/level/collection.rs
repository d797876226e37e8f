//! What one menu offers: the bundled packs, a game's folder, a pack's folder or one level.

use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;

use super::catalogue::{self, Listing, Pack};
use super::manifest::{DEEPEST_PACK, GAME_FILE, GameInfo, Manifest, PACK_FILE, is_game_file};
use crate::host::{self, FileKind};
use crate::source::{Diagnostic, Diagnostics, Location, Place, one_line, suggestion};

/// Of a file's or a folder's name, in characters.
const LONGEST_SLUG: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    Bundled,
    /// Of a game or a pack.
    Folder(Location),
    Level(Location),
}

impl Subject {
    /// The folder that `path` stands for, if it is a game or a pack and not one level.
    pub fn folder_at(path: &Path) -> Option<&Path> {
        let is_folder = matches!(host::current().kind(path), Ok(FileKind::Folder));
        let describes_folder = path.ends_with(PACK_FILE) || is_game_file(&Location::disk(path));
        if describes_folder { path.parent() } else { is_folder.then_some(path) }
    }

    /// What is at a path, or else the bundled pack or level of that name.
    pub fn locate(path: &Path) -> Result<Self, Diagnostic> {
        let pack = Location::bundled(&format!("levels/{}", path.to_string_lossy().to_lowercase()));
        match Self::folder_at(path) {
            Some(folder) => Ok(Self::Folder(Location::folder(folder))),
            None if !host::current().exists(path) && !pack.children().is_empty() => Ok(Self::Folder(pack)),
            None => catalogue::locate(path).map(Self::Level),
        }
    }
}

/// It is listed without running any script.
#[derive(Clone, Debug)]
pub(crate) struct Collection {
    pub subject: Subject,
    pub title: String,
    pub description: String,
    /// Of the folder at the top.
    pub manifest: Manifest,
    pub packs: Vec<Pack>,
    /// What is wrong outside the levels themselves.
    pub errors: Diagnostics,
}

impl Collection {
    pub fn read(subject: Subject) -> Self {
        let manifest = match &subject {
            Subject::Bundled => Manifest::default(),
            Subject::Folder(folder) => Manifest::beside(&folder.child(GAME_FILE)),
            Subject::Level(level) => Manifest::beside(level),
        };
        let mut errors = manifest.errors.clone();
        let (title, description, packs) = match &subject {
            Subject::Bundled => ("Tilewright".to_owned(), String::new(), catalogue::bundled()),
            Subject::Level(level) => {
                let listing = Listing::read(level, "", manifest.player);
                let title = listing.title.clone();
                let pack = Pack { title: title.clone(), levels: vec![listing], ..Pack::empty(manifest.clone()) };
                (title, String::new(), vec![pack])
            }
            Subject::Folder(folder) => {
                let own = manifest.game.as_ref().filter(|game| game.file == folder.child(GAME_FILE));
                let packs = packs_of(folder, own, &mut errors);
                if packs.is_empty() && !errors.has_errors() {
                    let error = Diagnostic::error(format!("there are no levels in {folder}"));
                    errors.push(error.help("`tilewright new level NAME` starts one"));
                }
                match own {
                    Some(game) => (game.title.clone(), game.description.clone(), packs),
                    None => {
                        let title = manifest.pack.title.clone().unwrap_or_else(|| folder.folder_name());
                        (one_line(&title), manifest.pack.description.clone(), packs)
                    }
                }
            }
        };
        packs.iter().for_each(|pack| errors.append(pack.manifest.errors.clone()));
        Self { subject, title, description, manifest, packs, errors }
    }

    pub fn levels(&self) -> impl Iterator<Item = &Listing> {
        self.packs.iter().flat_map(|pack| &pack.levels)
    }

    /// A pack's name means its first level, and a level's name may leave out its pack and its number.
    pub fn find(&self, name: &str) -> Result<&Listing, Diagnostic> {
        let exact = self.levels().find(|level| level.name == name);
        exact.or_else(|| self.levels().find(|level| catalogue::answers_to(&level.name, name))).ok_or_else(|| {
            Diagnostic::error(format!("there is no level named `{name}`"))
                .help(suggestion(name, self.levels().map(|level| &level.name)))
        })
    }

    pub fn author(&self) -> &str {
        self.manifest.game.as_ref().map_or("", |game| &game.author)
    }

    /// The title as the name of a file.
    pub fn slug(&self) -> String {
        slug(&self.title)
    }

    /// The name of its saves, which stays the same wherever the game is. The bundled packs' have none.
    pub fn id(&self) -> Option<String> {
        let is_whole =
            |game: &&GameInfo| matches!(&self.subject, Subject::Folder(at) if at.child(GAME_FILE) == game.file);
        let given = self.manifest.game.as_ref().filter(is_whole).and_then(|game| game.id.as_deref());
        let (name, author) = given.map_or((self.title.as_str(), self.author()), |id| (id, ""));
        let mut hasher = FnvHasher::default();
        hasher.write(format!("{name}\n{author}").as_bytes());
        (self.subject != Subject::Bundled).then(|| format!("{}-{:08x}", slug(name), hasher.finish() as u32))
    }

    /// The files of the game and its packs, and those that they name. Each level knows its own.
    pub fn needs(&self) -> impl Iterator<Item = &Location> {
        self.manifest.needs().chain(self.packs.iter().flat_map(|pack| pack.manifest.needs()))
    }
}

fn slug(title: &str) -> String {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(LONGEST_SLUG).collect();
    if slug.is_empty() { "game".to_owned() } else { slug }
}

/// The levels in the folder itself come first, unless the game's list says where.
fn packs_of(folder: &Location, game: Option<&GameInfo>, errors: &mut Diagnostics) -> Vec<Pack> {
    let mut top = Pack::read(folder, &game.map_or_else(|| folder.folder_name(), |_| String::new()));
    if let Some(game) = game.filter(|_| top.manifest.pack.title.is_none()) {
        top.title.clone_from(&game.title);
    }
    let mut packs = vec![top];
    match game.and_then(|game| game.packs.as_ref()) {
        None => {
            add_packs_below(folder, "", DEEPEST_PACK, &mut packs);
            packs[1..].sort_by_key(Pack::order);
        }
        Some(listed) => {
            for (name, place) in listed {
                let Some(pack) = errors.keep(listed_pack(folder, name, place)) else { continue };
                let again = packs.iter().position(|other| other.name == pack.name).map(|at| packs.remove(at));
                packs.push(again.unwrap_or(pack));
            }
        }
    }
    packs.retain(|pack| !pack.levels.is_empty());
    packs
}

fn add_packs_below(folder: &Location, prefix: &str, depth: usize, packs: &mut Vec<Pack>) {
    for child in folder.children().into_iter().filter(|child| depth > 0 && !child.file_name().starts_with('.')) {
        // A folder with a file of its own is another game.
        if !child.is_file() && !is_game_file(&child.child(GAME_FILE)) {
            let name = format!("{prefix}{}", child.file_name());
            packs.push(Pack::read(&child, &name));
            add_packs_below(&child, &format!("{name}/"), depth - 1, packs);
        }
    }
}

fn listed_pack(game: &Location, name: &str, place: &Place) -> Result<Pack, Diagnostic> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if place.source.location.below(name).is_none() || parts.len() > DEEPEST_PACK {
        let message = format!("a pack is a folder at most {DEEPEST_PACK} below the game's own, and `{name}` is not");
        return Err(Diagnostic::error(message).at(place));
    }
    let pack = Pack::read(&parts.iter().fold(game.clone(), |folder, part| folder.child(part)), &parts.join("/"));
    if pack.levels.is_empty() {
        let mut others = Vec::new();
        add_packs_below(game, "", DEEPEST_PACK, &mut others);
        let names = others.iter().filter(|other| !other.levels.is_empty()).map(|other| &other.name);
        let error = Diagnostic::error(format!("there is no folder `{name}` with levels in it"));
        return Err(error.at(place).help(suggestion(name, names)));
    }
    Ok(pack)
}
