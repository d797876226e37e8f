//! What the author's tools need of the shell.

use std::path::PathBuf;

use super::cards::Kind;
use super::{Effect, Shell};
use crate::level::{Overrides, is_made_up};
use crate::midend::{Launch, Origin};
use crate::play::Replay;
use crate::source::{Diagnostic, Files, Location};
use crate::view::board::BoardView;

impl Shell {
    /// The file that is being played, or whose failure to load is on show.
    pub fn subject(&self) -> Option<(Location, Overrides)> {
        let (location, overrides) = match self.game.as_ref().map(|game| &game.launch.origin).or(self.failure())? {
            Origin::Level { location, overrides, .. } => (location, overrides),
            Origin::Resume(replay) if !is_made_up(&replay.level) => (&replay.level, &replay.overrides),
            Origin::Resume(_) | Origin::New { .. } | Origin::Watch(_) => return None,
        };
        Some((location.clone(), overrides.clone()))
    }

    /// Whether the game on screen is of a level with this text.
    pub fn is_playing(&self, text: &str) -> bool {
        let Some(level) = self.game.as_ref().and_then(|game| game.level()) else { return false };
        level.files.sources().any(|source| source.location == level.location && source.text == text)
    }

    /// The game so far, unless a move is still being worked out.
    pub fn replay(&self) -> Option<Replay> {
        self.game.as_ref()?.replay().cloned()
    }

    /// Has [`Self::replay`] include the ticks since the last move.
    pub fn save_game(&mut self) {
        self.game.iter_mut().for_each(BoardView::save);
    }

    /// Loads the subject again, with any text in `files` in place of what is stored.
    pub fn reload(&mut self, files: Files) {
        let Some((location, overrides)) = self.subject() else { return };
        let Some(game) = &mut self.game else {
            return self.launch(Launch::new(Origin::Level { location, overrides, seed: None }, None));
        };

        game.reload(files);
    }

    /// Plays a level that may not be saved, for no stars.
    pub fn try_out(&mut self, start: Replay) {
        let recording = self.game.as_ref().and_then(|game| game.launch.recording.clone());
        self.launch(Launch::new(Origin::Resume(start), recording));
    }

    /// Begins the subject again, from the file that it has moved to.
    pub fn play_instead(&mut self, location: Location) {
        let overrides = self.subject().map(|(_, overrides)| overrides).unwrap_or_default();
        self.launch(Launch::new(Origin::Level { location, overrides, seed: None }, None));
    }

    /// Finds the levels that were saved while the menus were covered.
    pub fn look_again(&mut self) {
        if self.game.is_none() {
            self.reread_library();
        }
    }

    /// The folder of the game, if it is played from disk.
    pub fn game_folder(&self) -> Option<&Location> {
        self.library.game_folder()
    }

    /// Reads the game's folder again, and tells the first thing that is wrong in it.
    pub fn reload_game_folder(&mut self) {
        self.reread_library();
        // A level on show has been reloaded by its own watcher, and has told of the error.
        let error = self.collection().errors.iter().next().map(Diagnostic::brief);
        if let Some(error) = error.filter(|_| self.game.is_none()) {
            self.say(error);
        }
    }

    pub fn levels_folder(&self) -> Option<PathBuf> {
        self.game_folder().and_then(Location::on_disk).or_else(|| self.store.levels_folder())
    }

    pub fn quit(&mut self) {
        self.effects.push(Effect::Quit);
    }

    fn failure(&self) -> Option<&Origin> {
        self.failed.as_ref().filter(|_| self.cards.last().is_some_and(|card| card.kind == Kind::Trouble))
    }
}
