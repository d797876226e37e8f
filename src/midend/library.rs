//! Every level on offer: those of a game or else the bundled packs, the player's own, today's puzzle and new ones.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::{Launch, Origin, daily};
use crate::host;
use crate::level::collection::{Collection, Subject};
use crate::level::manifest::{Manifest, PackInfo};
use crate::level::theme::Theme;
use crate::level::{Overrides, Recipe, Word, Words, catalogue};
use crate::play::progress::{Store, Used, key_of};
use crate::source::{Diagnostics, Location};

/// What the key of a puzzle that is made on request begins with.
const NEW_PUZZLE: &str = "new:";

pub(crate) struct Library {
    pub collection: Collection,
    /// It came with the program or the page, and the player can add nothing to it and edit nothing in it.
    pub is_exported: bool,
    /// Those of the collection first.
    pub packs: Vec<Pack>,
    pub today: Date,
    /// With the title of its pack.
    pub daily: Option<(String, Entry)>,
    /// Folders that were opened by hand.
    opened: Vec<PathBuf>,
}

pub(crate) struct Pack {
    pub title: String,
    pub description: String,
    /// The heading that it stands under, if any.
    pub kind: String,
    pub endless: bool,
    pub levels: Vec<Entry>,
    /// Each makes another puzzle whenever it is chosen.
    pub new_puzzles: Vec<Entry>,
    pub theme: Arc<Theme>,
    /// What is wrong with its `pack.toml`.
    pub errors: Diagnostics,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    /// The name under which its progress is saved.
    pub key: String,
    pub title: String,
    pub location: Location,
    pub seed: Option<u64>,
    /// If it is made when it is chosen. `location` is then that of the level which it is like.
    recipe: Option<Recipe>,
    /// The key of the level that must be won first.
    after: Option<String>,
}

/// Where a level is in the library.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub pack: usize,
    pub level: usize,
}

impl Library {
    pub fn new(collection: Collection, is_exported: bool, store: &Store) -> Self {
        let (packs, opened) = (Vec::new(), Vec::new());
        let mut library = Self { collection, is_exported, packs, today: Date::ZERO, daily: None, opened };
        library.list(store);
        library
    }

    /// The bundled packs, with the player's own.
    pub fn read(store: &Store) -> Self {
        Self::new(Collection::read(Subject::Bundled), false, store)
    }

    /// Looks again at the date, and at whatever is on disk.
    pub fn reread(&mut self, store: &Store) {
        if self.game_folder().is_some() {
            self.collection = Collection::read(self.collection.subject.clone());
        }
        self.list(store);
    }

    /// The folder of the game, if it is played from disk.
    pub fn game_folder(&self) -> Option<&Location> {
        if let Subject::Folder(folder) = &self.collection.subject { folder.on_disk().and(Some(folder)) } else { None }
    }

    /// Whether the player can open other levels and packs beside these.
    pub fn takes_others(&self) -> bool {
        self.collection.subject == Subject::Bundled && !self.is_exported
    }

    /// The pack of a game that has just one.
    pub fn only_pack(&self) -> Option<&Pack> {
        if let [pack] = &self.packs[..] { Some(pack) } else { None }
    }

    /// The level of an export that is just one. It opens on its board.
    pub fn only_level(&self) -> Option<&Entry> {
        self.only_pack()?.levels.first().filter(|_| self.is_one_level())
    }

    pub fn words(&self) -> &Words {
        &self.collection.manifest.theme.words
    }

    fn is_one_level(&self) -> bool {
        matches!(self.collection.subject, Subject::Level(_))
    }

    fn list(&mut self, store: &Store) {
        self.today = host::current().today();
        self.packs.clear();
        let has_menu = !self.is_one_level();
        self.daily = daily::choose(&self.collection.packs, self.today).filter(|_| has_menu).map(|(pack, recipe)| {
            let entry = Entry::made(daily::key(self.today), recipe, &pack.levels);
            (pack.title.clone(), Entry { seed: Some(daily::seed(self.today)), ..entry })
        });
        let is_alone = self.collection.packs.len() == 1;
        for pack in self.collection.packs.clone().into_iter().filter(|it| is_alone || !it.manifest.pack.is_unlisted) {
            self.add(pack);
        }
        if let Some(path) = store.levels_folder().filter(|_| self.takes_others()) {
            let folder = Location::disk(&path);
            let loose = self.add(catalogue::Pack::read(&folder, folder.file_name()));
            loose.title = "Your levels".into();
            loose.description = format!(
                "Levels that you put in {} appear here. A folder of levels there is a pack of its own.",
                path.display()
            );
            catalogue::packs_in(&folder).into_iter().for_each(|pack| _ = self.add(pack));
        }
        for folder in self.opened.clone() {
            let packs = Collection::read(Subject::Folder(Location::folder(&folder))).packs;
            if packs.is_empty() {
                self.add(catalogue::Pack::read(&Location::disk(&folder), &Location::disk(&folder).folder_name()));
            }
            packs.into_iter().rev().for_each(|pack| _ = self.add(pack));
        }
    }

    /// Adds the packs in `folder` for the rest of this run, and returns the index of the first.
    pub fn open(&mut self, store: &Store, folder: &Path) -> usize {
        self.opened.retain(|other| other != folder);
        self.opened.push(folder.to_owned());
        self.reread(store);
        self.packs.len() - 1
    }

    /// The packs whose levels earn stars, with their indices.
    pub fn with_stars(&self) -> impl Iterator<Item = (usize, &Pack)> {
        self.packs.iter().enumerate().filter(|(_, pack)| !pack.endless)
    }

    pub fn find(&self, key: &str) -> Option<Spot> {
        self.packs.iter().enumerate().rev().find_map(|(pack, Pack { levels, .. })| {
            Some(Spot { pack, level: levels.iter().position(|entry| entry.key == key)? })
        })
    }

    pub fn entry(&self, spot: Spot) -> &Entry {
        &self.packs[spot.pack].levels[spot.level]
    }

    /// The next level of the same pack or, in a game, the first of the next.
    pub fn after(&self, spot: Spot) -> Option<&Entry> {
        let next_pack = self.packs.get(spot.pack + 1).filter(|_| self.collection.subject != Subject::Bundled);
        let next = Some(&self.packs[spot.pack]).filter(|pack| !pack.endless)?.levels.get(spot.level + 1);
        next.or_else(|| next_pack?.levels.first())
    }

    /// The first level still to be won, in a pack that has been begun if there is one.
    pub fn suggestion(&self, store: &Store) -> Option<Spot> {
        let unfinished = self.with_stars().filter_map(|(index, pack)| Some((index, pack, pack.first_to_win(store)?)));
        let (pack, _, level) = unfinished.min_by_key(|(_, pack, _)| pack.stars(store).0 == 0)?;
        Some(Spot { pack, level })
    }

    /// The entry that made a puzzle, and the index of its pack.
    pub fn maker_of(&self, key: &str) -> Option<(usize, &Entry)> {
        let mut packs = self.packs.iter().enumerate();
        packs.find_map(|(index, pack)| Some((index, pack.new_puzzles.iter().find(|entry| entry.key == key)?)))
    }

    /// How many days in a row the daily puzzle has been won.
    pub fn streak(&self, store: &Store) -> usize {
        daily::streak(store, self.today)
    }

    /// The streak, if there is one and this is the key of a daily puzzle.
    pub fn streak_for(&self, key: &str, store: &Store) -> Option<usize> {
        daily::is_key(key).then(|| self.streak(store)).filter(|&days| days > 0)
    }

    /// Such as "31 January".
    pub fn date(&self) -> String {
        let month = self.words().get(Word::Months).split(',').nth(self.today.month() as usize - 1).unwrap_or_default();
        self.words().count_and_fill(Word::Date, self.today.day().into(), &[("month", month.trim())])
    }

    /// Where a level belongs, in a few words.
    pub fn heading(&self, key: &str) -> String {
        match self.find(key).map(|spot| (&self.packs[spot.pack], spot.level + 1)) {
            Some((pack, _)) if pack.endless => pack.title.clone(),
            Some((pack, number)) => {
                pack.theme.words.count_and_fill(Word::LevelNumber, number as i64, &[("pack", &pack.title)])
            }
            None if let Some((pack, _)) = self.maker_of(key) => {
                format!("{} · {}", self.packs[pack].title, self.packs[pack].theme.words.get(Word::NewPuzzle))
            }
            None if daily::is_key(key) => format!("{} · {}", self.words().get(Word::Daily), self.date()),
            None => "Your level".into(),
        }
    }

    fn add(&mut self, catalogue::Pack { name, title, levels: listed, manifest }: catalogue::Pack) -> &mut Pack {
        let is_game = self.collection.subject != Subject::Bundled;
        let follows = is_game && manifest.game.as_ref().is_some_and(|game| game.in_order);
        let mut before = self.packs.last().filter(|_| follows).and_then(|pack| Some(pack.levels.last()?.key.clone()));
        let make = |(number, recipe): (usize, &Recipe)| {
            // One of the player's packs may be named like a bundled one.
            let pack = if is_game { name.clone() } else { key_of(&recipe.template.beside(".")) };
            Entry::made(format!("{NEW_PUZZLE}{pack}/{number}"), recipe, &listed)
        };
        let has_menu = !self.is_one_level();
        let new_puzzles = manifest.pack.new_puzzles.iter().filter(|_| has_menu).enumerate().map(make).collect();
        let mut levels = Vec::new();
        for listing in listed {
            let mut entry = Entry { after: before.filter(|_| listing.in_order), ..Entry::listed(&listing) };
            // A game's progress must not depend on where the game is.
            if is_game {
                entry.key = listing.name;
            }
            before = Some(entry.key.clone());
            levels.push(entry);
        }
        let Manifest { pack: PackInfo { description, kind, is_endless: endless, .. }, theme, errors, .. } = manifest;
        self.packs.push_mut(Pack { title, description, kind, endless, levels, new_puzzles, theme, errors })
    }
}

impl Pack {
    /// How many have been earned, and how many there are.
    pub fn stars(&self, store: &Store) -> (usize, usize) {
        (self.levels.iter().map(|entry| entry.stars(store)).sum(), 3 * self.levels.len())
    }

    pub fn first_to_win(&self, store: &Store) -> Option<usize> {
        self.levels.iter().position(|entry| entry.stars(store) == 0 && !entry.is_locked(store))
    }
}

impl Entry {
    pub fn at(location: Location) -> Self {
        Self {
            key: key_of(&location),
            title: location.stem().to_owned(),
            location,
            seed: None,
            recipe: None,
            after: None,
        }
    }

    fn listed(listing: &catalogue::Listing) -> Self {
        Self { title: listing.title.clone(), ..Self::at(listing.location.clone()) }
    }

    fn made(key: String, recipe: &Recipe, levels: &[catalogue::Listing]) -> Self {
        let of_level = || levels.iter().find(|level| level.location.file_name() == recipe.template.file_name());
        let title = recipe.title.clone().or_else(|| Some(of_level()?.title.clone())).unwrap_or_default();
        Self { key, title, recipe: Some(recipe.clone()), ..Self::at(recipe.template.clone()) }
    }

    pub fn titled(self, title: String) -> Self {
        Self { title, ..self }
    }

    pub fn is_locked(&self, store: &Store) -> bool {
        self.after.as_ref().is_some_and(|before| !is_won(store, before) && !is_won(store, &self.key))
    }

    /// Goes on with the saved game if that is of this level. A level on disk starts afresh, since its author wants to
    /// see it as it now is.
    pub fn launch(&self, store: &Store) -> Launch {
        let resumes = self.location.on_disk().is_none() || self.recipe.is_some();
        let saved = store.game_in_hand().filter(|saved| saved.level == self.key && resumes);
        saved.and_then(|saved| Launch::resume(&saved, store).ok()).unwrap_or_else(|| self.launch_afresh(None))
    }

    pub fn launch_afresh(&self, seed: Option<u64>) -> Launch {
        let origin = match (self.recipe.clone(), seed.or(self.seed)) {
            (Some(recipe), seed) => Origin::New { recipe, seed },
            (None, seed) => Origin::Level { location: self.location.clone(), overrides: Overrides::default(), seed },
        };
        Launch { origin, key: Some(self.key.clone()), recording: None, used: Used::default() }
    }

    pub fn stars(&self, store: &Store) -> usize {
        store.record(&self.key).map_or(0, |record| usize::from(record.stars).min(3))
    }
}

pub(super) fn is_won(store: &Store, key: &str) -> bool {
    store.record(key).is_some_and(|record| record.stars > 0)
}

pub(super) fn is_new_puzzle(key: &str) -> bool {
    key.starts_with(NEW_PUZZLE)
}
