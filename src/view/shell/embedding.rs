//! What a page needs of the shell.

use super::Shell;
use crate::level::Word;
use crate::midend::library::Entry;
use crate::play::progress::Settings;
use crate::source::Diagnostic;
use crate::view::board::BoardView;

impl Shell {
    pub fn game(&mut self) -> Option<&mut BoardView> {
        self.game.as_mut()
    }

    /// Starts a level afresh, even a locked one. With no name it is the level in hand, or else the one that the menu
    /// offers.
    pub fn open_level(&mut self, name: Option<&str>, seed: Option<u64>) -> Result<(), Diagnostic> {
        let listed = || self.library.packs.iter().flat_map(|pack| pack.levels.iter().chain(&pack.new_puzzles));
        let entries = || listed().chain(self.library.daily.iter().map(|(_, entry)| entry));
        let entry = match name {
            Some(name) => {
                let level = &self.collection().find(name)?.location;
                let listed =
                    self.library.packs.iter().flat_map(|pack| &pack.levels).find(|entry| entry.location == *level);
                listed.cloned().unwrap_or_else(|| Entry::at(level.clone()))
            }
            None => {
                let saved = self.store.game_in_hand();
                let key =
                    self.game.as_ref().and_then(|game| game.launch.key.as_ref()).or(saved.as_ref().map(|it| &it.level));
                let offered = self.library.suggestion(&self.store).map(|spot| self.library.entry(spot));
                let entry = entries().find(|entry| Some(&entry.key) == key).or(offered).or(entries().next());
                entry.cloned().ok_or_else(|| Diagnostic::error("there is no level"))?
            }
        };
        self.launch(entry.launch_afresh(seed));
        Ok(())
    }

    pub fn open_only_level(&mut self) {
        if let Some(level) = self.library.only_level() {
            self.launch(level.launch(&self.store));
        }
    }

    pub fn say_word(&mut self, word: Word) {
        self.toasts.add(self.skin().words().get(word).to_owned());
    }

    pub fn leave_full_screen(&mut self) {
        if self.settings().full_screen {
            self.store.set_settings(Settings { full_screen: false, ..self.settings() });
        }
    }
}
