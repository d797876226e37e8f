//! Everything in the window round the board: the menus, and the cards over them.

mod action;
mod audio;
mod cards;
mod confetti;
#[cfg(any(test, target_family = "wasm"))]
mod embedding;
mod menu;
mod navigation;
mod path;
mod rows;
mod scroll;
mod sheet;
#[cfg(test)]
mod tests;
mod thumbnails;
mod tiles;
mod workbench;

use std::sync::Arc;
use std::time::Duration;

use image::RgbaImage;

use self::action::{MenuAction, Switch};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::cards::LICENCES;
use self::cards::{Card, Kind};
use self::menu::{Page, Shelf};
use self::thumbnails::Thumbnails;
use super::board::BoardView;
use super::toasts::Toasts;
use super::{Canvas, InputEvent, Key, Loader, Look, Modifiers, Picture, Skin, Sound};
use crate::level::collection::{Collection, Subject};
use crate::midend::Origin;
use crate::midend::library::Library;
use crate::play::progress::{Settings, Store};
use crate::source::Location;

/// With reduced motion, every update is this long as far as the menus know, which ends whatever
/// was moving.
const INSTANTLY: f32 = 60.0;
/// How often the menu looks for finished thumbnails, in seconds.
const THUMBNAIL_POLL: f32 = 0.03;

/// Something that only the window can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Sound(Sound),
    /// Ask the player for a file, and give it to [`Shell::open`].
    Ask(Wanted),
    /// Open the level that is being played in the editor.
    Edit,
    /// Add the game so far to its level as a test.
    SaveTest,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Level,
    Picture,
}

/// What the window or the page can do.
#[derive(Clone, Copy)]
pub(crate) struct Platform {
    pub can_quit: bool,
    pub can_fill_screen: bool,
}

/// The screens, from the back: home, a pack, a game, cards. Only the foremost of the first three
/// is drawn, and only the foremost of all takes input.
pub(crate) struct Shell {
    pub platform: Platform,
    /// The last press was of a finger.
    pub is_touched: bool,
    store: Arc<Store>,
    library: Library,
    /// Of the home page, and of the pack on show.
    skins: [Arc<Skin>; 2],
    icon: Option<Picture>,
    thumbnails: Thumbnails,
    home: Page,
    pack: Option<(usize, Page)>,
    game: Option<BoardView>,
    /// Whether the goal card is to be shown once the game has loaded.
    introduces: bool,
    /// The last game that would not start. It is tried again when its files change.
    failed: Option<Origin>,
    cards: Vec<Card>,
    toasts: Toasts,
    effects: Vec<Effect>,
    /// Whether the last press was of a key, so that a new screen shows its focus ring at once.
    keyboard: bool,
    /// A frame has been drawn since the last update.
    is_drawn: bool,
    /// None until the window first has the focus: with no window manager it may never get it.
    focused: Option<bool>,
}

impl Shell {
    /// Opens at the home page of the bundled packs.
    pub fn new(store: Arc<Store>) -> Self {
        Self::of(Library::read(&store), store)
    }

    pub fn of(library: Library, store: Arc<Store>) -> Self {
        let mut shell = Self {
            platform: Platform { can_quit: true, can_fill_screen: true },
            is_touched: false,
            library,
            skins: Default::default(),
            icon: None,
            store,
            thumbnails: Thumbnails::start(),
            home: Page::default(),
            pack: None,
            game: None,
            introduces: false,
            failed: None,
            cards: Vec::new(),
            toasts: Toasts::default(),
            effects: Vec::new(),
            keyboard: false,
            is_drawn: false,
            focused: None,
        };
        shell.load_skins();
        shell.icon = icon(shell.collection());
        shell
    }

    pub fn collection(&self) -> &Collection {
        &self.library.collection
    }

    /// Whether the author's tools are there: the editor, the inspector and reloading.
    pub fn has_workbench(&self) -> bool {
        !self.library.is_exported
    }

    pub fn title(&self) -> String {
        match self.game.as_ref().and_then(BoardView::briefing) {
            Some(briefing) => format!("{} - {}", briefing.title, self.collection().title),
            None => self.collection().title.clone(),
        }
    }

    pub fn settings(&self) -> Settings {
        self.store.settings()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// What a key stands for: see [`Key::in_latin`]. A game keeps the letters that it uses itself.
    pub fn meaning_of(&self, key: Key, modifiers: Modifiers, code: &str) -> Key {
        let is_own = !modifiers.control && self.game.as_ref().is_some_and(|game| game.has_key(key));
        if is_own { key } else { key.in_latin(code) }
    }

    pub fn input(&mut self, input: InputEvent) {
        self.notice_attention(input);
        let action = self.shortcut(input).or_else(|| self.pass_on(input));
        if let Some(action) = action {
            self.effects.push(Effect::Sound(Sound::Click));
            self.carry_out(action);
        }
        self.attend_to_game();
    }

    pub fn update(&mut self, seconds: f32) {
        self.toasts.update(seconds);
        if std::mem::take(&mut self.is_drawn) && self.game.is_none() {
            self.thumbnails.work();
        }
        self.thumbnails.collect();
        let moved = if self.settings().reduced_motion { INSTANTLY } else { seconds };
        self.page().update(moved);
        if let Some(sound) = self.cards.last_mut().and_then(|card| card.update(moved)) {
            self.effects.push(Effect::Sound(sound));
        }
        let is_reduced = self.settings().reduced_motion;
        if let Some(lesson) = self.cards.last_mut().and_then(|card| card.lesson.as_mut()) {
            lesson.update(seconds, is_reduced);
        }
        if let Some(game) = &mut self.game {
            game.update(seconds);
        }
        self.attend_to_game();
        self.store.take_notices(self.skin().words()).into_iter().for_each(|notice| self.say(notice));
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let skin = self.skin().clone();
        canvas.with_skin(&skin, |canvas| {
            let (library, store, words) = (&self.library, &*self.store, skin.words());
            let (icon, can_quit) = (self.icon.as_ref(), self.platform.can_quit);
            let mut shelf = Shelf { library, store, thumbnails: &mut self.thumbnails, words, icon, can_quit };
            match (&mut self.game, &mut self.pack) {
                (Some(game), _) => game.draw(canvas, words),
                (None, Some((pack, page))) => page.draw_pack(canvas, &mut shelf, *pack),
                (None, None) => self.home.draw_home(canvas, &mut shelf),
            }
            let of_pack = self.pack.as_ref().filter(|_| skin.theme.colours.is_empty());
            let accent = of_pack.map_or(canvas.colours.accent, |(pack, _)| canvas.colours.pack(*pack));
            let is_first = self.cards.len() == 1;
            if let Some(card) = self.cards.last_mut() {
                card.draw(canvas, self.store.settings(), words, accent, is_first);
            }
            self.toasts.draw(canvas, canvas.bounds());
        });
        self.is_drawn = true;
    }

    /// How long until the screen changes with no input; never, if it is still.
    pub fn next_change(&self) -> Option<Duration> {
        let page = self.pack.as_ref().map_or(&self.home, |(_, page)| page);
        let is_moving = page.is_moving() || self.cards.last().is_some_and(Card::is_moving);
        let waits = [
            is_moving.then_some(0.0),
            (self.thumbnails.are_awaited() && self.game.is_none()).then_some(THUMBNAIL_POLL),
            self.game.as_ref().and_then(|game| game.next_change()),
            self.toasts.next_change(),
        ];
        waits.into_iter().flatten().reduce(f32::min).map(|seconds| Duration::from_secs_f32(seconds.max(0.0)))
    }

    /// Shows a toast, with the board's own if those are in sight.
    pub fn say(&mut self, text: String) {
        let on_board = self.game.as_mut().filter(|_| self.cards.is_empty()).and_then(BoardView::toasts);
        on_board.unwrap_or(&mut self.toasts).add(text);
    }

    /// Saves what is not yet saved, before the window closes.
    pub fn close(&mut self) {
        self.put_game_away();
    }

    /// That of the screen on show.
    fn skin(&self) -> &Arc<Skin> {
        self.game.as_ref().and_then(BoardView::skin).unwrap_or(&self.skins[usize::from(self.pack.is_some())])
    }

    fn load_skins(&mut self) {
        let home = self.library.only_pack().map_or(&self.library.collection.manifest.theme, |pack| &pack.theme);
        let pack = self.pack.as_ref().map(|(pack, _)| &self.library.packs[*pack].theme);
        for (skin, theme) in self.skins.iter_mut().zip([Some(home), pack]) {
            if let Some(theme) = theme.filter(|theme| !Arc::ptr_eq(theme, &skin.theme)) {
                *skin = Skin::of(theme);
            }
        }
    }

    fn page(&mut self) -> &mut Page {
        self.pack.as_mut().map_or(&mut self.home, |(_, page)| page)
    }

    fn notice_attention(&mut self, input: InputEvent) {
        match input {
            InputEvent::Key { .. } | InputEvent::PointerDown(..) => {
                self.keyboard = matches!(input, InputEvent::Key { .. });
                self.focused = self.focused.map(|_| true);
            }
            InputEvent::Focus(true) => {
                // The player may have been away to put a level in the folder.
                if self.focused == Some(false) && self.game.is_none() {
                    self.reread_library();
                }
                self.focused = Some(true);
            }
            InputEvent::Focus(false) => self.focused = self.focused.map(|_| false),
            _ => {}
        }
    }

    /// The keys that need no control.
    fn shortcut(&self, input: InputEvent) -> Option<MenuAction> {
        let InputEvent::Key { key, modifiers, repeat: false } = input else { return None };
        let card = self.cards.last().map(|card| card.kind);
        let can_undo = self.game.as_ref().and_then(BoardView::status).is_some_and(|status| status.can_undo);
        Some(match (key, card) {
            (Key::Function(11), _) => MenuAction::Flip(Switch::FullScreen),
            (Key::Function(4 | 6), _) if !self.has_workbench() => return None,
            (Key::Function(4), _) if self.subject().is_some() => MenuAction::Edit,
            (Key::Function(6), _) if self.game.is_some() => MenuAction::SaveTest,
            (Key::Char('q'), _) if modifiers.control && self.platform.can_quit => MenuAction::Quit,
            (Key::Char('o'), _) if modifiers.control && self.library.takes_others() => MenuAction::Open,
            (_, None) if self.game.is_some() => return None,
            (Key::Escape, Some(Kind::Goal | Kind::Results(_))) => MenuAction::Leave,
            (Key::Escape, _) | (Key::Backspace, None) | (Key::Char('p'), Some(Kind::Pause)) => MenuAction::Back,
            (Key::Function(1) | Key::Char('?'), Some(Kind::Help)) => MenuAction::Back,
            (Key::Function(1) | Key::Char('?'), Some(Kind::Goal | Kind::Pause)) => MenuAction::Help,
            (Key::Char('r'), Some(Kind::Pause | Kind::Results(_))) => MenuAction::Restart,
            (Key::Char('u' | 'z') | Key::Backspace, Some(Kind::Results(_))) if can_undo => MenuAction::Undo,
            _ => return None,
        })
    }

    /// Gives `input` to the foremost screen.
    fn pass_on(&mut self, input: InputEvent) -> Option<MenuAction> {
        if let Some(card) = self.cards.last_mut() {
            let mut settings = self.store.settings();
            let action = card.input(input, &mut settings);
            if settings != self.store.settings() {
                self.store.set_settings(settings);
                self.effects.push(Effect::Sound(Sound::Select));
            }
            action
        } else if let Some(game) = &mut self.game {
            game.input(input);
            None
        } else {
            self.page().input(input)
        }
    }
}

/// A game's own, if it has one. Ours stands only for the bundled packs.
fn icon(collection: &Collection) -> Option<Picture> {
    match collection.subject {
        Subject::Bundled => Loader::default().picture(&Location::bundled("assets/icons/logo.svg"), None).ok(),
        _ => Loader::default().sprite(collection.manifest.game.as_ref()?.icon.as_ref()?).ok(),
    }
}

/// For a window or a tab.
pub(crate) fn icon_pixels(collection: &Collection, side: u32) -> RgbaImage {
    let mut canvas = Canvas::default();
    canvas.begin(side, side);
    match icon(collection) {
        Some(icon) => canvas.picture(&icon, canvas.bounds().fit(icon.aspect()), Look::PLAIN),
        None => canvas.icon("logo", canvas.bounds(), Look::PLAIN),
    }
    canvas.list().paint()
}
