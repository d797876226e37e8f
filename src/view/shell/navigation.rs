//! Going from screen to screen.

use std::path::Path;

use super::action::MenuAction;
use super::cards::{Card, Kind};
use super::menu::Page;
use super::{Effect, Shell, Wanted};
use crate::engine::Outcome;
use crate::level::collection::Subject;
use crate::level::{Word, Words};
use crate::midend::library::Entry;
use crate::midend::{Launch, Origin};
use crate::source::Location;
use crate::view::board::{AUTHOR_KEYS, BoardEvent, BoardView};
use crate::view::notices::not_recorded;
use crate::view::{InputEvent, Sound};

impl Shell {
    /// Goes straight to a board, with no card to dismiss.
    pub fn launch(&mut self, launch: Launch) {
        self.put_game_away();
        if let Some(spot) = launch.key.as_ref().and_then(|key| self.library.find(key)) {
            self.show_pack(spot.pack, spot.level);
        }
        (self.game, self.introduces) = (Some(BoardView::open(launch, &self.store)), false);
        self.attend_to_game();
    }

    /// Opens a file that the player has chosen.
    pub fn open(&mut self, wanted: Wanted, path: &Path) {
        match (wanted, &mut self.game) {
            (Wanted::Picture, Some(game)) => game.load_picture(path),
            (Wanted::Picture, None) => self.say("Start a picture puzzle first, then load the picture.".into()),
            (Wanted::Level, _) if !self.library.takes_others() => {}
            (Wanted::Level, _) => match Subject::folder_at(path) {
                Some(folder) => {
                    self.put_game_away();
                    let pack = self.library.open(&self.store, folder);
                    self.carry_out(MenuAction::Pack(pack));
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
            _ if !self.has_workbench() => return self.say("Drop the picture on this window.".into()),
            Wanted::Level => "run `tilewright play FILE`",
            Wanted::Picture => "start the level with `--set picture=FILE`",
        };
        self.say(format!(
            "No file dialog could be opened; installing xdg-desktop-portal or zenity gives you one. \
             You can also drop the file on this window, or {instead}."
        ));
    }

    pub(super) fn carry_out(&mut self, action: MenuAction) {
        match action {
            MenuAction::Continue => self.carry_on(),
            MenuAction::Daily => {
                self.reread_library();
                if let Some(daily) = self.library.daily.clone() {
                    self.start(&daily);
                }
            }
            MenuAction::Pack(pack) => {
                let first_to_win = self.library.packs.get(pack).and_then(|pack| pack.first_to_win(&self.store));
                self.show_pack(pack, first_to_win.unwrap_or(0));
                if let Some(errors) =
                    self.library.packs.get(pack).map(|pack| &pack.errors).filter(|errors| errors.has_errors())
                {
                    self.show_trouble("This pack's description has an error", errors.to_string());
                }
            }
            MenuAction::Level(level) => {
                let pack = self.pack.as_ref().map(|(pack, _)| &self.library.packs[*pack]).or(self.library.only_pack());
                if let Some(entry) = pack.and_then(|pack| pack.levels.get(level)).cloned() {
                    self.start(&entry);
                }
            }
            MenuAction::Next => {
                if let Some(next) = self.next_level().cloned() {
                    self.start(&next);
                }
            }
            MenuAction::Open => self.effects.push(Effect::Ask(Wanted::Level)),
            MenuAction::Edit => {
                self.cards.retain(|card| card.kind != Kind::Pause);
                self.effects.push(Effect::Edit);
            }
            MenuAction::SaveTest => self.effects.push(Effect::SaveTest),
            MenuAction::Quit => self.effects.push(Effect::Quit),
            MenuAction::Settings => {
                let has_music =
                    self.music().is_some() || self.library.packs.iter().any(|pack| pack.theme.music.is_some());
                self.show(Card::settings(has_music, self.platform.can_fill_screen, self.skin().words()));
            }
            MenuAction::About => self.show(Card::about(self.collection(), self.skin().words())),
            MenuAction::Help => self.show_about_game(|game, words| {
                let briefing = game.briefing()?;
                let of_author = AUTHOR_KEYS.map(|(keys, does)| (keys.to_owned(), does.to_owned()));
                let keys = briefing.keys.iter().cloned().chain(of_author.into_iter().filter(|_| game.has_workbench));
                Some(Card::help(
                    briefing,
                    if game.is_touched { briefing.gestures.clone() } else { keys.collect() },
                    words,
                ))
            }),
            MenuAction::Back => self.back(),
            MenuAction::Leave => self.leave_game(),
            MenuAction::Restart | MenuAction::Undo => {
                self.cards.clear();
                match &mut self.game {
                    Some(game) if action == MenuAction::Undo => game.undo(),
                    Some(game) => game.restart(),
                    None => {}
                }
            }
            MenuAction::Flip(switch) => {
                let mut settings = self.store.settings();
                *switch.value(&mut settings) ^= true;
                self.store.set_settings(settings);
            }
            MenuAction::Adjust(_) => {}
        }
    }

    /// Answers what the board asks for, and tells it how things stand.
    pub(super) fn attend_to_game(&mut self) {
        let Some(game) = &mut self.game else { return };
        (game.has_workbench, game.is_touched) = (!self.library.is_exported, self.is_touched);
        for event in game.take_events() {
            self.answer(event);
        }
        if let Some(game) = &mut self.game {
            let settings = self.store.settings();
            game.set_paused(!self.cards.is_empty() || self.focused == Some(false));
            game.set_motion(settings.reduced_motion, f32::from(settings.animation_speed) / 100.0);
        }
    }

    pub(super) fn put_game_away(&mut self) {
        self.cards.clear();
        if let Some(Err(error)) = self.game.take().map(BoardView::close) {
            self.say(not_recorded(&error));
        }
    }

    pub(super) fn reread_library(&mut self) {
        self.library.reread(&self.store);
        self.thumbnails.refresh();
        self.pack.take_if(|(pack, _)| *pack >= self.library.packs.len() || self.library.only_pack().is_some());
        self.load_skins();
        if self.library.game_folder().is_some() {
            self.icon = super::icon(self.collection());
        }
    }

    fn answer(&mut self, event: BoardEvent) {
        let Some(game) = &mut self.game else { return };
        match event {
            BoardEvent::Sound(sound) => self.effects.push(Effect::Sound(sound)),
            BoardEvent::PickPicture => self.effects.push(Effect::Ask(Wanted::Picture)),
            BoardEvent::Resumed => self.cards.retain(|card| !matches!(card.kind, Kind::Results(_))),
            BoardEvent::Help => self.carry_out(MenuAction::Help),
            BoardEvent::Pause => self
                .show_about_game(|game, words| Some(Card::pause(&game.briefing()?.title, game.has_workbench, words))),
            BoardEvent::Loaded => {
                if let Some(key) = game.launch.key.as_ref().filter(|_| self.introduces) {
                    let heading = self.library.heading(key);
                    self.show_about_game(|game, words| Some(Card::goal(heading, game.briefing()?, words)));
                }
            }
            BoardEvent::Failed(errors) => {
                self.failed = Some(game.launch.origin.clone());
                self.leave_game();
                self.show_trouble(self.skin().clone().words().get(Word::CannotPlay), errors.to_string());
            }
            BoardEvent::Finished => {
                let lost = game.status().is_some_and(|status| status.outcome == Outcome::Lost);
                let has_next = self.next_level().is_some();
                self.cards.clear();
                self.show_about_game(|game, words| Card::results(game, has_next, words));
                self.effects.push(Effect::Sound(if lost { Sound::Lose } else { Sound::Win }));
            }
        }
    }

    fn carry_on(&mut self) {
        if let Some(saved) = self.store.game_in_hand() {
            match Launch::resume(&saved, &self.store) {
                Ok(launch) => self.launch(launch),
                Err(error) => {
                    self.show_trouble(self.skin().clone().words().get(Word::SaveUnreadable), error.to_string())
                }
            }
        } else if let Some(spot) = self.library.suggestion(&self.store) {
            self.start(&self.library.entry(spot).clone());
        }
    }

    /// Starts a level afresh, or takes it up where it was left if it is the game in hand.
    fn start(&mut self, entry: &Entry) {
        if entry.is_locked(&self.store) {
            self.effects.push(Effect::Sound(Sound::Refuse));
            return self.say(self.skin().words().get(Word::Locked).to_owned());
        }
        self.put_game_away();
        let launch = entry.launch(&self.store);
        let is_new = matches!(launch.origin, Origin::Level { .. });
        self.launch(launch);
        self.introduces = is_new;
    }

    fn next_level(&self) -> Option<&Entry> {
        self.library.after(self.library.find(self.game.as_ref()?.launch.key.as_ref()?)?)
    }

    fn leave_game(&mut self) {
        self.put_game_away();
        self.reread_library();
        let keyboard = self.keyboard;
        let page = self.page();
        page.arrive(page.controls.focused().unwrap_or(MenuAction::Continue), keyboard);
    }

    fn back(&mut self) {
        self.failed = None;
        if self.cards.pop().is_none()
            && let Some((pack, _)) = self.pack.take()
        {
            self.home.arrive(MenuAction::Pack(pack), self.keyboard);
        }
    }

    fn show_pack(&mut self, pack: usize, level: usize) {
        if pack < self.library.packs.len() && self.library.only_pack().is_none() {
            self.pack.take_if(|(shown, _)| *shown != pack);
            let (_, page) = self.pack.get_or_insert_with(|| (pack, Page::default()));
            page.arrive(MenuAction::Level(level), self.keyboard);
            self.load_skins();
        }
    }

    fn show_about_game(&mut self, card: impl FnOnce(&BoardView, &Words) -> Option<Card>) {
        if let Some(card) = self.game.as_ref().and_then(|game| card(game, self.skin().words())) {
            self.show(card);
        }
    }

    fn show_trouble(&mut self, title: &str, details: String) {
        self.show(Card::trouble(title, details, self.skin().words()));
    }

    fn show(&mut self, mut card: Card) {
        // What is covered will not see the pointer go.
        self.pass_on(InputEvent::PointerLeft);
        card.controls.show_focus(self.keyboard);
        self.cards.push(card);
    }
}
