//! Every level on offer: the bundled packs, the player's own, and today's puzzle.

use std::path::{Path, PathBuf};

use jiff::civil::{Date, date};

use super::{Launch, Origin};
use crate::host::{self, FileKind};
use crate::level::catalogue::{self, PACK_FILE};
use crate::level::{Level, Overrides};
use crate::play::progress::{Store, key_of};
use crate::source::{Diagnostics, Location};

/// The bundled pack from which each day's puzzle is taken.
const DAILY: &str = "daily";
/// The bundled pack whose games are played for a high score.
const ENDLESS: &str = "endless";

pub(crate) struct Library {
    /// The bundled ones first.
    pub packs: Vec<Pack>,
    pub today: Date,
    pub daily: Option<Entry>,
    daily_pool: Vec<Entry>,
    bundled: usize,
    /// Folders that were opened by hand.
    opened: Vec<PathBuf>,
}

pub(crate) struct Pack {
    pub title: String,
    pub description: String,
    pub endless: bool,
    pub levels: Vec<Entry>,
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
}

/// Where a level is in the library.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub pack: usize,
    pub level: usize,
}

impl Library {
    pub fn read(store: &Store) -> Self {
        let (daily, listed): (Vec<_>, Vec<_>) = catalogue::bundled().into_iter().partition(|pack| pack.name == DAILY);
        let mut library = Self {
            packs: Vec::new(),
            today: Date::ZERO,
            daily: None,
            daily_pool: daily.into_iter().flat_map(|pack| pack.levels).map(Entry::from).collect(),
            bundled: listed.len(),
            opened: Vec::new(),
        };
        for pack in listed {
            let endless = pack.name == ENDLESS;
            library.add(pack).endless = endless;
        }
        library.reread(store);
        library
    }

    /// Looks again at the date, and at the packs on disk.
    pub fn reread(&mut self, store: &Store) {
        self.today = host::current().today();
        self.daily = daily(&self.daily_pool, self.today);
        self.packs.truncate(self.bundled);
        if let Some(path) = store.levels_folder() {
            let folder = Location::disk(&path);
            let loose = self.add(catalogue::Pack::read(&folder));
            loose.title = "Your levels".into();
            loose.description = format!(
                "Levels that you put in {} appear here. A folder of levels there is a pack of its own.",
                path.display()
            );
            let packs = folder.children().into_iter().map(|folder| catalogue::Pack::read(&folder));
            let mut packs: Vec<_> = packs.filter(|pack| !pack.levels.is_empty()).collect();
            packs.sort_by_key(|pack| pack.order);
            packs.into_iter().for_each(|pack| _ = self.add(pack));
        }
        for folder in self.opened.clone() {
            self.add(catalogue::Pack::read(&Location::disk(&folder)));
        }
    }

    /// The folder that `path` stands for, if it is a pack and not one level.
    pub fn pack_folder(path: &Path) -> Option<&Path> {
        let is_folder = matches!(host::current().kind(path), Ok(FileKind::Folder));
        if path.ends_with(PACK_FILE) { path.parent() } else { is_folder.then_some(path) }
    }

    /// Adds the pack in `folder` for the rest of this run, and returns its index.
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

    /// The next level of the same pack.
    pub fn after(&self, spot: Spot) -> Option<&Entry> {
        Some(&self.packs[spot.pack]).filter(|pack| !pack.endless)?.levels.get(spot.level + 1)
    }

    /// The first level still to be won, in a pack that has been begun if there is one.
    pub fn suggestion(&self, store: &Store) -> Option<Spot> {
        let unfinished = self.with_stars().filter_map(|(index, pack)| Some((index, pack, pack.first_to_win(store)?)));
        let (pack, _, level) = unfinished.min_by_key(|(_, pack, _)| pack.stars(store).0 == 0)?;
        Some(Spot { pack, level })
    }

    /// Where a level belongs, in a few words.
    pub fn heading(&self, key: &str) -> String {
        match self.find(key).map(|spot| (&self.packs[spot.pack], spot.level + 1)) {
            Some((pack, _)) if pack.endless => pack.title.clone(),
            Some((pack, number)) => format!("{} · Level {number}", pack.title),
            None if key.starts_with(DAILY) => self.today.strftime("Daily puzzle · %-d %B").to_string(),
            None => "Your level".into(),
        }
    }

    fn add(&mut self, pack: catalogue::Pack) -> &mut Pack {
        let catalogue::Pack { title, description, levels, errors, .. } = pack;
        let levels = levels.into_iter().map(Entry::from).collect();
        self.packs.push_mut(Pack { title, description, endless: false, levels, errors })
    }
}

impl Pack {
    /// How many have been earned, and how many there are.
    pub fn stars(&self, store: &Store) -> (usize, usize) {
        (self.levels.iter().map(|entry| entry.stars(store)).sum(), 3 * self.levels.len())
    }

    pub fn first_to_win(&self, store: &Store) -> Option<usize> {
        self.levels.iter().position(|entry| entry.stars(store) == 0)
    }
}

impl Entry {
    pub fn at(location: Location) -> Self {
        Self { key: key_of(&location), title: location.stem().to_owned(), location, seed: None }
    }

    /// Goes on with the saved game if that is of this level. A level on disk starts afresh, since its author wants to
    /// see it as it now is.
    pub fn launch(&self, store: &Store) -> Launch {
        let saved = store.game_in_hand().filter(|saved| saved.level == self.key && self.location.on_disk().is_none());
        saved.and_then(|saved| Launch::resume(&saved).ok()).unwrap_or_else(|| Launch {
            origin: Origin::Level { location: self.location.clone(), overrides: Overrides::default(), seed: self.seed },
            key: Some(self.key.clone()),
            recording: None,
        })
    }

    pub fn stars(&self, store: &Store) -> usize {
        store.record(&self.key).map_or(0, |record| usize::from(record.stars).min(3))
    }
}

impl From<catalogue::Listing> for Entry {
    fn from(listing: catalogue::Listing) -> Self {
        Self { title: listing.title, ..Self::at(listing.location) }
    }
}

/// Whether a level is played for a high score, and not for a win.
pub(super) fn is_endless(level: &Level) -> bool {
    let folder = level.location.beside(".");
    !level.puzzle.can_be_won() || folder.on_disk().is_none() && folder.file_name() == ENDLESS
}

/// The levels of the pool take turns, and the date as a number, such as 20270131, is the seed.
fn daily(pool: &[Entry], day: Date) -> Option<Entry> {
    let days = (day - date(2000, 1, 1)).get_days().unsigned_abs() as usize;
    let entry = pool.get(days.checked_rem(pool.len())?)?;
    let seed = day.strftime("%Y%m%d").to_string().parse().ok();
    Some(Entry { key: format!("{DAILY}:{day}"), seed, ..entry.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_has_a_puzzle_of_its_own() {
        let pool = ["a", "b"].map(|name| Entry::at(Location::bundled(name)));
        let on = |day| daily(&pool, date(2027, 1, day)).unwrap();
        assert_eq!((on(31).key.as_str(), on(31).seed), ("daily:2027-01-31", Some(20_270_131)));
        assert_ne!(on(30).location, on(31).location);
        assert_eq!(on(29).location, on(31).location);
        assert_eq!(daily(&[], date(2027, 1, 1)), None);
    }
}
