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
use crate::view::board::{BoardEvent, BoardView, LegendLine, Lesson};
use crate::view::notices::not_recorded;
use crate::view::{Device, InputEvent, Sound};

impl Shell {
    /// Goes straight to a board, with no card to dismiss.
    pub fn launch(&mut self, launch: Launch) {
        self.put_game_away();
        let spot = launch.key.as_ref().and_then(|key| self.library.find(key));
        if let Some(spot) = spot {
            self.show_pack(spot.pack, MenuAction::Level(spot.level));
        }
        let is_first =
            spot.is_some_and(|spot| spot.level == 0 && self.store.record(&self.library.entry(spot).key).is_none());
        let mut game = BoardView::open(launch, &self.store);
        game.is_guided = is_first && matches!(game.launch.origin, Origin::Level { .. });
        (self.game, self.introduces) = (Some(game), false);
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
        let is_picture = image::ImageFormat::from_path(path).is_ok() || Location::disk(path).has_extension("svg");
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
                if let Some((_, daily)) = self.library.daily.clone() {
                    self.start(&daily);
                }
            }
            MenuAction::Pack(pack) => {
                let first_to_win = self.library.packs.get(pack).and_then(|pack| pack.first_to_win(&self.store));
                self.show_pack(pack, MenuAction::Level(first_to_win.unwrap_or(0)));
                if let Some(errors) =
                    self.library.packs.get(pack).map(|pack| &pack.errors).filter(|errors| errors.has_errors())
                {
                    self.show_trouble("This pack's description has an error", errors.to_string());
                }
            }
            MenuAction::Level(number) | MenuAction::New(number) => {
                let pack = self.pack.as_ref().map(|(pack, _)| &self.library.packs[*pack]).or(self.library.only_pack());
                let entries = pack.map(|it| if let MenuAction::New(_) = action { &it.new_puzzles } else { &it.levels });
                if let Some(entry) = entries.and_then(|entries| entries.get(number)).cloned() {
                    self.start(&entry);
                }
            }
            MenuAction::Example(number) => {
                let line = self.game.as_ref().and_then(|game| game.briefing()?.legend.get(number).cloned());
                line.inspect(|line| self.teach(Word::HowToPlay, line));
            }
            MenuAction::Replay => self.cards.iter_mut().flat_map(|card| &mut card.lesson).for_each(Lesson::play_again),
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
            MenuAction::Help => {
                self.tell_device();
                self.show_about_game(|game, words| Some(Card::help(game.briefing()?, game.controls(), words)));
            }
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
        self.tell_device();
        let Some(game) = &mut self.game else { return };
        game.has_workbench = !self.library.is_exported;
        for event in game.take_events() {
            self.answer(event);
        }
        if let Some(game) = &mut self.game {
            let settings = self.store.settings();
            game.set_paused(!self.cards.is_empty() || self.focused == Some(false));
            game.set_motion(settings.reduced_motion, f32::from(settings.animation_speed) / 100.0);
        }
    }

    fn tell_device(&mut self) {
        let device = match (self.keyboard, self.is_touched) {
            (true, _) => Device::Keyboard,
            (false, true) => Device::Touch,
            (false, false) => Device::Mouse,
        };
        self.game.iter_mut().for_each(|game| game.device = device);
    }

    fn teach(&mut self, heading: Word, line: &LegendLine) {
        self.game.iter_mut().for_each(|game| game.ask_for_lesson(line.element));
        self.show(Card::lesson(heading, line, self.skin().words()));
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
            BoardEvent::Lesson(element, lesson) => {
                if let Some(card) = self.cards.iter_mut().rfind(|card| card.kind == Kind::Lesson(element)) {
                    card.take_lesson(lesson);
                }
            }
            BoardEvent::Help => self.carry_out(MenuAction::Help),
            // The level is still being loaded or made.
            BoardEvent::Pause if game.briefing().is_none() => self.carry_out(MenuAction::Leave),
            BoardEvent::Pause => self
                .show_about_game(|game, words| Some(Card::pause(&game.briefing()?.title, game.has_workbench, words))),
            BoardEvent::Loaded => {
                if let Some(key) = game.launch.key.as_ref().filter(|_| self.introduces) {
                    let heading = self.library.heading(key);
                    // It waits under the goal, so that the board follows at once on it.
                    game.something_new(&self.store).inspect(|line| self.teach(Word::NewElement, line));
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
                let key = game.launch.key.clone().unwrap_or_default();
                let streak = self.library.streak_for(&key, &self.store);
                let next = self.next_level().map(|next| if next.key == key { Word::Another } else { Word::NextLevel });
                self.cards.clear();
                self.show_about_game(|game, words| Card::results(game, next, streak, words));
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
        let is_new = matches!(launch.origin, Origin::Level { .. } | Origin::New { .. });
        self.launch(launch);
        self.introduces = is_new;
    }

    fn next_level(&self) -> Option<&Entry> {
        let key = self.game.as_ref()?.launch.key.as_ref()?;
        self.library.maker_of(key).map(|(_, entry)| entry).or_else(|| self.library.after(self.library.find(key)?))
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
        if let Some((Kind::Lesson(element), game)) = self.cards.last().map(|card| card.kind).zip(self.game.as_ref()) {
            game.legend_line(element).inspect(|line| self.store.note_taught(&line.id()));
        }
        if self.cards.pop().is_none()
            && let Some((pack, _)) = self.pack.take()
        {
            self.home.arrive(MenuAction::Pack(pack), self.keyboard);
        }
    }

    fn show_pack(&mut self, pack: usize, at: MenuAction) {
        if pack < self.library.packs.len() && self.library.only_pack().is_none() {
            self.pack.take_if(|(shown, _)| *shown != pack);
            let (_, page) = self.pack.get_or_insert_with(|| (pack, Page::default()));
            page.arrive(at, self.keyboard);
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
