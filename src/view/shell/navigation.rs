//! Going from screen to screen.

use std::path::{Path, PathBuf};

use super::cards::{Card, Kind};
use super::command::Command;
use super::library::{Entry, Library};
use super::menu::Page;
use super::{Effect, Shell, Wanted};
use crate::engine::Outcome;
use crate::level::Overrides;
use crate::source::Location;
use crate::view::board::{Origin, Request};
use crate::view::game::Game;
use crate::view::{Input, Sound};

impl Shell {
    /// Goes straight to a board, with no card to dismiss.
    pub fn launch(&mut self, origin: Origin, recording: Option<PathBuf>) {
        self.begin(Game::launch(origin, recording));
    }

    /// Opens a file that the player has chosen.
    pub fn open(&mut self, wanted: Wanted, path: &Path) {
        match (wanted, &mut self.game) {
            (Wanted::Picture, Some(game)) => game.board.load_picture(path),
            (Wanted::Picture, None) => self.toasts.add("Start a picture puzzle first, then load the picture.".into()),
            (Wanted::Level, _) => match Library::pack_folder(path) {
                Some(folder) => {
                    self.put_game_away();
                    let pack = self.library.open(&self.store, folder);
                    self.carry_out(Command::Pack(pack));
                }
                None => self.start(&Entry::at(Location::disk(path))),
            },
        }
    }

    /// Opens a file that was dropped on the window, as whatever it seems to be.
    pub fn open_dropped(&mut self, path: &Path) {
        let is_picture =
            image::ImageFormat::from_path(path).is_ok() || path.extension().is_some_and(|kind| kind == "svg");
        self.open(if is_picture { Wanted::Picture } else { Wanted::Level }, path);
    }

    /// Says what to do instead, on a system with no file dialog.
    pub fn no_dialog(&mut self, wanted: Wanted) {
        let instead = match wanted {
            Wanted::Level => "run `tilewright play FILE`",
            Wanted::Picture => "start the level with `--set picture=FILE`",
        };
        self.toasts.add(format!(
            "No file dialog could be opened; installing xdg-desktop-portal or zenity gives you one. \
             You can also drop the file on this window, or {instead}."
        ));
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        match command {
            Command::Continue => self.carry_on(),
            Command::Daily => {
                self.reread_library();
                if let Some(daily) = self.library.daily.clone() {
                    self.start(&daily);
                }
            }
            Command::Pack(pack) => {
                let first_to_win = self.library.packs.get(pack).and_then(|pack| pack.first_to_win(&self.store));
                self.show_pack(pack, first_to_win.unwrap_or(0));
                if let Some(errors) =
                    self.library.packs.get(pack).map(|pack| &pack.errors).filter(|errors| errors.has_errors())
                {
                    self.show(Card::trouble("This pack's description has an error", errors.to_string()));
                }
            }
            Command::Level(level) => {
                let pack = self.pack.as_ref().map(|(pack, _)| &self.library.packs[*pack]);
                if let Some(entry) = pack.and_then(|pack| pack.levels.get(level)).cloned() {
                    self.start(&entry);
                }
            }
            Command::Next => {
                if let Some(next) = self.next_level().cloned() {
                    self.start(&next);
                }
            }
            Command::Open => self.effects.push(Effect::Ask(Wanted::Level)),
            Command::Edit => {
                self.cards.retain(|card| card.kind != Kind::Pause);
                self.effects.push(Effect::Edit);
            }
            Command::SaveTest => self.effects.push(Effect::SaveTest),
            Command::Quit => self.effects.push(Effect::Quit),
            Command::Settings => self.show(Card::settings()),
            Command::Help => self.show_about_game(|game| Some(Card::help(game.briefing()?))),
            Command::Back => self.back(),
            Command::Leave => self.leave_game(),
            Command::Restart | Command::Undo => {
                self.cards.clear();
                match &mut self.game {
                    Some(game) if command == Command::Undo => game.board.undo(),
                    Some(game) => game.restart(&mut self.store),
                    None => {}
                }
            }
            Command::Flip(switch) => {
                let mut settings = self.store.settings();
                *switch.value(&mut settings) ^= true;
                self.store.set_settings(settings);
            }
            Command::Adjust(_) => {}
        }
    }

    /// Answers what the board asks for, and tells it how things stand.
    pub(super) fn attend_to_game(&mut self) {
        let Some(game) = &mut self.game else { return };
        for request in game.board.take_requests() {
            self.answer(request);
        }
        if let Some(game) = &mut self.game {
            let settings = self.store.settings();
            game.board.set_paused(!self.cards.is_empty() || self.focused == Some(false));
            game.board.set_motion(settings.reduced_motion, f32::from(settings.animation_speed) / 100.0);
            if let Some(complaint) = game.take_complaint() {
                self.toasts.add(complaint);
            }
        }
    }

    pub(super) fn put_game_away(&mut self) {
        self.cards.clear();
        if let Some(game) = self.game.take() {
            game.put_away(&mut self.store);
        }
    }

    pub(super) fn reread_library(&mut self) {
        self.library.reread(&self.store);
        self.thumbnails.refresh();
        self.pack.take_if(|(pack, _)| *pack >= self.library.packs.len());
    }

    fn answer(&mut self, request: Request) {
        let Some(game) = &mut self.game else { return };
        match request {
            Request::Sound(sound) => self.effects.push(Effect::Sound(sound)),
            Request::PickPicture => self.effects.push(Effect::Ask(Wanted::Picture)),
            Request::Changed => {
                game.changed(&mut self.store);
                // A level that is loaded again may no longer be over.
                if game.board.standing().is_some_and(|standing| standing.outcome == Outcome::Playing) {
                    self.cards.retain(|card| !matches!(card.kind, Kind::Results(_)));
                }
            }
            Request::Help => self.carry_out(Command::Help),
            Request::Pause => self.show_about_game(|game| Some(Card::pause(&game.briefing()?.title))),
            Request::Loaded => {
                if std::mem::take(&mut game.introduce) {
                    let heading = self.library.heading(&game.key);
                    self.show_about_game(|game| Some(Card::goal(heading, game.briefing()?)));
                }
            }
            Request::Failed(errors) => {
                self.failed = Some(game.origin.clone());
                self.leave_game();
                self.show(Card::trouble("This level cannot be played", errors.to_string()));
            }
            Request::Finished => {
                let has_next = self.next_level().is_some();
                self.cards.clear();
                self.show_about_game(|game| {
                    Some(Card::results(game.briefing()?, game.board.standing()?, game.best, has_next))
                });
                let lost = self.cards.last().is_some_and(|card| card.kind == Kind::Results(0));
                self.effects.push(Effect::Sound(if lost { Sound::Lose } else { Sound::Win }));
            }
        }
    }

    fn carry_on(&mut self) {
        if let Some(saved) = self.store.game_in_hand().cloned() {
            match Game::resume(&saved, self.library.stakes(&saved.level)) {
                Ok(game) => self.begin(game),
                Err(error) => self.show(Card::trouble("The saved game cannot be read", error.to_string())),
            }
        } else if let Some(spot) = self.library.suggestion(&self.store) {
            self.start(&self.library.entry(spot).clone());
        }
    }

    /// Starts a level afresh, or takes it up where it was left if it is the game in hand.
    fn start(&mut self, entry: &Entry) {
        self.put_game_away();
        let stakes = self.library.stakes(&entry.key);
        let saved =
            self.store.game_in_hand().filter(|saved| saved.level == entry.key && entry.location.on_disk().is_none());
        let resumed = saved.and_then(|saved| Game::resume(saved, stakes).ok());
        self.begin(resumed.unwrap_or_else(|| {
            let (location, overrides) = (entry.location.clone(), Overrides::default());
            let mut game =
                Game::new(Origin::Level { location, overrides, seed: entry.seed }, entry.key.clone(), stakes);
            game.introduce = true;
            game
        }));
    }

    fn begin(&mut self, mut game: Game) {
        self.put_game_away();
        game.best = self.store.record(&game.key);
        if let Some(spot) = self.library.find(&game.key) {
            self.show_pack(spot.pack, spot.level);
        }
        self.game = Some(game);
        self.attend_to_game();
    }

    fn next_level(&self) -> Option<&Entry> {
        self.library.after(self.library.find(&self.game.as_ref()?.key)?)
    }

    fn leave_game(&mut self) {
        self.put_game_away();
        self.reread_library();
        let keyboard = self.keyboard;
        let page = self.page();
        page.arrive(page.controls.focused().unwrap_or(Command::Continue), keyboard);
    }

    fn back(&mut self) {
        self.failed = None;
        if self.cards.pop().is_none()
            && let Some((pack, _)) = self.pack.take()
        {
            self.home.arrive(Command::Pack(pack), self.keyboard);
        }
    }

    fn show_pack(&mut self, pack: usize, level: usize) {
        if pack < self.library.packs.len() {
            self.pack.take_if(|(shown, _)| *shown != pack);
            let (_, page) = self.pack.get_or_insert_with(|| (pack, Page::default()));
            page.arrive(Command::Level(level), self.keyboard);
        }
    }

    fn show_about_game(&mut self, card: impl FnOnce(&Game) -> Option<Card>) {
        if let Some(card) = self.game.as_ref().and_then(card) {
            self.show(card);
        }
    }

    fn show(&mut self, mut card: Card) {
        // What is covered will not see the pointer go.
        self.pass_on(Input::PointerLeft);
        card.controls.show_focus(self.keyboard);
        self.cards.push(card);
    }
}
