//! What is remembered between runs: stars, best scores, settings and the game in hand.
//!
//! Nothing here fails. A file that cannot be read or written becomes a notice for the player, and
//! play goes on from memory.

mod file;
mod settings;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use self::file::SavedFile;
pub(crate) use self::settings::Settings;
use crate::host::{self, Durability, Purpose, Storage};
use crate::level::Words;
use crate::level::collection::{Collection, Subject};
use crate::source::Location;

/// The name under which a level's progress is saved: for a level on disk, its full path.
pub(crate) fn key_of(level: &Location) -> String {
    level.identity().or_else(|| level.on_disk()).map_or_else(|| level.key(), |path| path.display().to_string())
}

/// The best that has been done on one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    /// None until the level is won.
    pub stars: u8,
    pub score: i64,
    /// The fewest moves of any win.
    pub moves: Option<u32>,
}

impl Record {
    pub fn improve(&mut self, other: Self) {
        self.stars = self.stars.max(other.stars);
        self.score = self.score.max(other.score);
        self.moves = self.moves.into_iter().chain(other.moves).min();
    }
}

/// An unfinished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    /// The name that its [`Record`] goes under.
    pub level: String,
    pub title: String,
    /// The text of a replay.
    pub replay: String,
    /// So that leaving a game and coming back refills nothing.
    #[serde(default, skip_serializing_if = "Used::is_nothing")]
    pub used: Used,
}

/// How much of what a level's `[player]` allows has been taken in one attempt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Used {
    pub undos: u32,
    pub hints: u32,
}

impl Used {
    fn is_nothing(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    settings: Settings,
    levels: BTreeMap<String, Record>,
    /// The elements of which the player has been shown an example.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    taught: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct InHand {
    game: Option<SavedGame>,
}

/// One player's saved state. Threads may share a store, and stores in several processes may share one storage.
pub(crate) struct Store {
    levels_folder: Option<PathBuf>,
    /// Where the game is, if this is the store of a game on disk.
    game_folder: Option<PathBuf>,
    /// Neither is locked during a write, so a slow disk holds up no reader.
    progress: Mutex<Progress>,
    game: Mutex<Option<Arc<SavedGame>>>,
    progress_file: SavedFile,
    game_file: SavedFile,
}

impl Store {
    pub fn open() -> Arc<Self> {
        Self::in_storage(host::current().storage(Purpose::Progress(None)).map(Arc::from))
    }

    /// A game has saves of its own.
    pub fn of(collection: &Collection) -> Arc<Self> {
        let storage = host::current().storage(Purpose::Progress(collection.id().as_deref())).map(Arc::from);
        let game_folder = if let Subject::Folder(folder) = &collection.subject { folder.on_disk() } else { None };
        Arc::new(Self { game_folder, ..Self::load(storage) })
    }

    /// With no storage, nothing is kept beyond this run.
    pub fn in_storage(storage: Option<Arc<dyn Storage>>) -> Arc<Self> {
        Arc::new(Self::load(storage))
    }

    fn load(storage: Option<Arc<dyn Storage>>) -> Self {
        let progress_file = SavedFile::new(storage.clone(), "progress", Durability::PowerCut);
        // This one is written after every move.
        let game_file = SavedFile::new(storage.clone(), "game", Durability::KilledProcess);
        Self {
            game_folder: None,
            levels_folder: storage.map(|storage| storage.path("levels")),
            progress: Mutex::new(progress_file.load()),
            game: Mutex::new(game_file.load::<InHand>().game.map(Arc::new)),
            progress_file,
            game_file,
        }
    }

    /// The folder from which a saved game's replay names its files. Outside a game, a level on disk has its path for a key.
    pub fn folder_of<'a>(&'a self, saved: &'a SavedGame) -> &'a Path {
        self.game_folder.as_deref().or(Path::new(&saved.level).parent()).unwrap_or(Path::new(""))
    }

    /// Where players put levels and packs of their own.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        self.levels_folder.clone()
    }

    pub fn record(&self, level: &str) -> Option<Record> {
        locked(&self.progress).levels.get(level).copied()
    }

    /// Keeps whatever in `result` beats the level's record.
    pub fn add_result(&self, level: &str, result: Record) {
        locked(&self.progress).levels.entry(level.to_owned()).or_insert(result).improve(result);
        self.progress_file.update(|saved: &mut Progress| {
            let levels = &mut locked(&self.progress).levels;
            // Another window may have saved since this one looked.
            for (level, &record) in &saved.levels {
                levels.entry(level.clone()).or_insert(record).improve(record);
            }
            saved.levels.clone_from(levels);
        });
    }

    pub fn was_taught(&self, element: &str) -> bool {
        locked(&self.progress).taught.contains(element)
    }

    pub fn note_taught(&self, element: &str) {
        if locked(&self.progress).taught.insert(element.to_owned()) {
            self.progress_file.update(|saved: &mut Progress| _ = saved.taught.insert(element.to_owned()));
        }
    }

    pub fn settings(&self) -> Settings {
        locked(&self.progress).settings.within_bounds()
    }

    pub fn set_settings(&self, settings: Settings) {
        locked(&self.progress).settings = settings;
        self.progress_file.update(|saved: &mut Progress| saved.settings = settings);
    }

    pub fn game_in_hand(&self) -> Option<Arc<SavedGame>> {
        locked(&self.game).clone()
    }

    pub fn keep_game(&self, game: SavedGame) {
        self.game_file.update(|saved: &mut InHand| saved.game = Some(game.clone()));
        *locked(&self.game) = Some(Arc::new(game));
    }

    /// Forgets the game in hand, unless it is of another level.
    pub fn drop_game(&self, level: &str) {
        let dropped = locked(&self.game).take_if(|game| game.level == level);
        if dropped.is_some() {
            self.game_file.update(|saved: &mut InHand| {
                saved.game.take_if(|game| game.level == level);
            });
        }
    }

    /// What has gone wrong since the last call, in words for the player.
    pub fn take_notices(&self, words: &Words) -> Vec<String> {
        [self.progress_file.take_notices(words), self.game_file.take_notices(words)].concat()
    }
}

/// A panic elsewhere leaves nothing here half changed, and must not stop the saving.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
