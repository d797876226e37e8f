//! The level editor. egui lays it out and runs its form; the game's canvas draws its board and
//! panels; and a [`Draft`] holds all that is edited.

mod clue_field;
mod easel;
mod fields;
mod form;
mod gui;
mod palette;
mod preview;
mod question;
mod screen;
mod style;
mod verdict;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(super) use gui::Overlay;

use self::easel::Easel;
use self::gui::Gui;
use self::palette::Palette;
use self::preview::Preview;
use self::question::{Question, Reply};
use super::Waker;
use crate::level::draft::{Draft, Edited};
use crate::play::Replay;
use crate::source::{Diagnostic, printable};
use crate::view::{Canvas, Colour, InputEvent, Key, theme};

/// Something that the editor cannot do by itself.
pub(super) enum Wish {
    /// With the start of a game of the draft.
    Play(Box<Replay>),
    Close,
    Quit,
}

#[derive(Clone, Copy)]
enum EditorAction {
    Undo,
    Redo,
    Save,
    Play,
    FlipText,
    Close,
}

pub(super) struct Editor {
    gui: Gui,
    desk: Desk,
}

/// All of the editor but egui itself.
struct Desk {
    draft: Draft,
    /// Where the copy of a bundled level goes.
    copies: Option<PathBuf>,
    preview: Preview,
    /// The text that the preview was last asked about, unless it is to be asked again.
    previewed: Option<Arc<str>>,
    /// The seed of the preview's deal, and of the next game.
    seed: u64,
    palette: Palette,
    easel: Easel,
    shows_text: bool,
    has_problem_panel: bool,
    /// A field or a menu is open, and Escape is for closing that.
    is_busy: bool,
    /// Play begins as soon as the preview has caught up.
    wants_to_play: bool,
    question: Option<Question>,
    notice: Option<(String, Colour)>,
    wish: Option<Wish>,
}

impl Editor {
    pub fn open(draft: Draft, copies: Option<PathBuf>, waker: Waker) -> Self {
        let desk = Desk {
            draft,
            copies,
            preview: Preview::start(waker),
            previewed: None,
            seed: 0,
            palette: Palette::new(),
            easel: Easel::default(),
            shows_text: false,
            has_problem_panel: false,
            is_busy: false,
            wants_to_play: false,
            question: None,
            notice: None,
            wish: None,
        };
        Self { gui: Gui::new(), desk }
    }

    pub fn draft(&self) -> &Draft {
        &self.desk.draft
    }

    pub fn title(&self) -> String {
        format!("Editing {}{} - Tilewright", self.desk.name(), if self.draft().is_unsaved() { "*" } else { "" })
    }

    pub fn input(&mut self, input: InputEvent) {
        self.gui.input(input);
    }

    /// Whether a key is the window's own, even while the editor has it.
    pub fn leaves_to_shell(input: InputEvent) -> bool {
        let InputEvent::Key { key, modifiers, .. } = input else { return matches!(input, InputEvent::Focus(_)) };
        key == Key::Function(11) || key == Key::Char('q') && modifiers.control
    }

    pub fn type_text(&mut self, text: &str) {
        self.gui.text(text);
    }

    pub fn draw(&mut self, canvas: &mut Canvas) -> &Overlay {
        self.desk.catch_up();
        self.gui.run(canvas, |ui, canvas| self.desk.show(ui, canvas));
        &self.gui.overlay
    }

    pub fn next_change(&self) -> Option<Duration> {
        self.gui.next_change()
    }

    pub fn take_wish(&mut self) -> Option<Wish> {
        self.desk.wish.take()
    }

    /// Tells whether there is unsaved work. If so, `wish` comes back once that has been seen to.
    pub fn asks_before(&mut self, wish: Wish) -> bool {
        let is_unsaved = self.draft().is_unsaved();
        if is_unsaved {
            self.desk.question = Some(Question::Unsaved(wish));
        }
        is_unsaved
    }

    /// One of the level's files has been saved. Tells whether that raises a question.
    pub fn hear_of_save(&mut self) -> bool {
        let desk = &mut self.desk;
        desk.previewed = None;
        match (desk.draft.is_overtaken(), desk.draft.is_unsaved()) {
            (true, true) => desk.question = Some(Question::Overtaken),
            (true, false) => desk.hear(Reply::TakeTheirs),
            (false, _) => {}
        }
        desk.question.is_some()
    }

    pub fn append(&mut self, lines: &str) {
        self.desk.draft.append(lines);
        self.desk.draft.end_step();
    }
}

impl Desk {
    fn name(&self) -> String {
        printable(self.draft.get(&["title"]).and_then(toml::Value::as_str).unwrap_or(self.draft.location().stem()))
    }

    /// Keeps the preview and the draft in step. Tells whether the draft had changed.
    fn catch_up(&mut self) -> bool {
        let has_changed = !self.previewed.as_ref().is_some_and(|text| Arc::ptr_eq(text, self.draft.text()));
        if has_changed {
            self.previewed = Some(self.draft.text().clone());
            self.preview.ask(&self.draft, self.seed);
        }
        self.preview.collect();
        if let Some(scene) = &self.preview.scene {
            self.palette.follow(&scene.level.puzzle.rules);
            self.easel.follow(&self.draft, scene);
        }
        if self.preview.is_loaded() && std::mem::take(&mut self.wants_to_play) {
            match &self.preview.deal {
                Some(deal) => {
                    self.wish = Some(Wish::Play(Box::new(deal.replay.clone())));
                    self.seed += 1;
                }
                None => self.notice = Some(("It can be played once its errors are mended.".into(), theme::BAD)),
            }
        }
        has_changed
    }

    fn obey(&mut self, command: EditorAction) {
        self.notice = None;
        match command {
            EditorAction::Undo => self.draft.undo(),
            EditorAction::Redo => self.draft.redo(),
            EditorAction::Save => _ = self.save(),
            EditorAction::Play => self.wants_to_play = true,
            EditorAction::FlipText => self.shows_text ^= true,
            EditorAction::Close if self.draft.is_unsaved() => self.question = Some(Question::Unsaved(Wish::Close)),
            EditorAction::Close => self.wish = Some(Wish::Close),
        }
    }

    fn hear(&mut self, reply: Reply) {
        let edited = match (reply, self.question.take()) {
            (Reply::Discard | Reply::Save, Some(Question::Unsaved(wish))) => {
                // The designer must get to read where a copy has gone.
                let is_in_place = self.draft.location().on_disk().is_some();
                self.wish = (reply == Reply::Discard || self.save() && is_in_place).then_some(wish);
                Ok(())
            }
            (Reply::KeepMine, _) => self.draft.keep_mine(),
            (Reply::TakeTheirs, _) => self.draft.take_theirs(),
            _ => Ok(()),
        };
        self.report(edited);
    }

    /// Tells whether all is now saved.
    fn save(&mut self) -> bool {
        if self.draft.is_overtaken() {
            self.question = Some(Question::Overtaken);
            return false;
        }
        let (saved, verb) = match self.draft.location().on_disk() {
            Some(_) => (self.draft.save(), "Saved"),
            None => (self.save_copy(), "Saved a copy as"),
        };
        let is_saved = saved.is_ok();
        self.notice = Some((format!("{verb} {}", self.draft.location()), theme::GOOD));
        self.report(saved);
        is_saved
    }

    fn save_copy(&mut self) -> Edited {
        let folder = self.copies.as_ref().ok_or_else(|| Diagnostic::error("there is no folder for your own levels"))?;
        let needs = self.preview.scene.as_ref().map(|scene| scene.level.needs()).unwrap_or_default();
        self.previewed = None;
        self.draft.save_copy(folder, &needs)
    }

    fn report(&mut self, edited: Edited) {
        if let Err(error) = edited {
            self.notice = Some((error.message().to_owned(), theme::BAD));
        }
    }
}
