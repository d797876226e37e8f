//! What is remembered between runs: stars, best scores, settings and the game in hand.
//!
//! Nothing here fails. A file that cannot be read or written becomes a notice for the player, and
//! play goes on from memory.

mod file;
mod settings;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::file::SavedFile;
pub(crate) use self::settings::Settings;
use crate::host::{self, Durability, Purpose, Storage};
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
    fn improve(&mut self, other: Self) {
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
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    settings: Settings,
    levels: BTreeMap<String, Record>,
}

#[derive(Default, Serialize, Deserialize)]
struct InHand {
    game: Option<SavedGame>,
}

/// One player's saved state. Several stores, in several processes, may share one storage.
pub(crate) struct Store {
    levels_folder: Option<PathBuf>,
    progress: Progress,
    progress_file: SavedFile,
    game: Option<SavedGame>,
    game_file: SavedFile,
}

impl Store {
    pub fn open() -> Self {
        Self::in_storage(host::current().storage(Purpose::Progress).map(Arc::from))
    }

    /// With no storage, nothing is kept beyond this run.
    pub fn in_storage(storage: Option<Arc<dyn Storage>>) -> Self {
        let mut progress_file = SavedFile::new(storage.clone(), "progress", Durability::PowerCut);
        // This one is written after every move.
        let mut game_file = SavedFile::new(storage.clone(), "game", Durability::KilledProcess);
        Self {
            levels_folder: storage.map(|storage| storage.path("levels")),
            progress: progress_file.load(),
            game: game_file.load::<InHand>().game,
            progress_file,
            game_file,
        }
    }

    /// Where players put levels and packs of their own.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        self.levels_folder.clone()
    }

    pub fn record(&self, level: &str) -> Option<Record> {
        self.progress.levels.get(level).copied()
    }

    /// Keeps whatever in `result` beats the level's record.
    pub fn add_result(&mut self, level: &str, result: Record) {
        self.progress.levels.entry(level.to_owned()).or_insert(result).improve(result);
        let levels = &mut self.progress.levels;
        self.progress_file.update(|saved: &mut Progress| {
            // Another window may have saved since this one looked.
            for (level, &record) in &saved.levels {
                levels.entry(level.clone()).or_insert(record).improve(record);
            }
            saved.levels.clone_from(levels);
        });
    }

    pub fn settings(&self) -> Settings {
        self.progress.settings.within_bounds()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.progress.settings = settings;
        self.progress_file.update(|saved: &mut Progress| saved.settings = settings);
    }

    pub fn game_in_hand(&self) -> Option<&SavedGame> {
        self.game.as_ref()
    }

    pub fn keep_game(&mut self, game: SavedGame) {
        self.game_file.update(|saved: &mut InHand| saved.game = Some(game.clone()));
        self.game = Some(game);
    }

    /// Forgets the game in hand, unless it is of another level.
    pub fn drop_game(&mut self, level: &str) {
        if self.game.take_if(|game| game.level == level).is_some() {
            self.game_file.update(|saved: &mut InHand| {
                saved.game.take_if(|game| game.level == level);
            });
        }
    }

    /// What has gone wrong since the last call, in words for the player.
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices = self.progress_file.take_notices();
        notices.extend(self.game_file.take_notices());
        notices
    }
}
