//! The level editor. egui lays it out and runs its form; the game's canvas draws its board and
//! panels; and a [`Draft`] holds all that is edited.

mod clipboard;
mod dialog;
mod easel;
mod fields;
mod form;
mod generating;
mod gui;
mod pack;
mod pack_actions;
mod palette;
mod preview;
mod problems;
mod question;
mod screen;
mod strip;
mod style;
mod tools;
mod tuning;
mod verdict;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(super) use gui::Overlay;

use self::easel::Easel;
use self::generating::{GenerateDialog, Generation};
use self::gui::Gui;
use self::pack::{PackView, Survey};
use self::palette::Palette;
use self::preview::Preview;
use self::question::{Question, Reply};
use self::tuning::TuneDialog;
use super::Waker;
use crate::level::Level;
use crate::level::draft::{Draft, Edited, PackOrder, Renames};
use crate::play::Replay;
use crate::source::{Diagnostic, Location, printable};
use crate::view::{Canvas, Colour, InputEvent, Key, theme};

/// Something that the editor cannot do by itself.
pub(super) enum Wish {
    /// With the start of a game of the draft.
    Play(Box<Replay>),
    /// Another level takes the place of this one.
    Open(Location),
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
    FlipPack,
    EditChosen,
    SetPar(u32),
    Tune,
    Generate,
    Stop,
    Close,
}

enum Dialog {
    Tune(TuneDialog),
    Generate(GenerateDialog),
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
    previewed_board: usize,
    /// The seed of the preview's deal, and of the next game.
    seed: u64,
    palette: Palette,
    easel: Easel,
    shows_text: bool,
    /// It is on show in place of the level.
    pack: Option<PackView>,
    survey: Survey,
    /// Files that have been renamed, of which the game behind the editor has yet to hear.
    renames: Vec<Renames>,
    dialog: Option<Dialog>,
    generation: Option<Generation>,
    /// A field or a menu is open, and Escape is for closing that.
    is_busy: bool,
    /// It is done as soon as the preview has caught up.
    deferred: Option<EditorAction>,
    question: Option<Question>,
    notice: Option<(String, Colour)>,
    wish: Option<Wish>,
    waker: Waker,
}

impl Editor {
    pub fn open(draft: Draft, copies: Option<PathBuf>, waker: Waker) -> Self {
        let desk = Desk {
            draft,
            copies,
            preview: Preview::start(&waker),
            previewed: None,
            previewed_board: 0,
            seed: 0,
            palette: Palette::new(),
            easel: Easel::default(),
            shows_text: false,
            pack: None,
            survey: Survey::default(),
            renames: Vec::new(),
            dialog: None,
            generation: None,
            is_busy: false,
            deferred: None,
            question: None,
            notice: None,
            wish: None,
            waker,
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

    pub fn take_renames(&mut self) -> Vec<Renames> {
        std::mem::take(&mut self.desk.renames)
    }

    /// Goes on with another level, and the same tools.
    pub fn switch_to(&mut self, level: &Location) {
        let desk = &mut self.desk;
        match Draft::open(level) {
            Ok(draft) => {
                (desk.draft, desk.preview, desk.previewed) = (draft, Preview::start(&desk.waker), None);
                (desk.easel, desk.shows_text) = (Easel::default(), false);
                desk.close_pack();
            }
            Err(error) => desk.report(Err(error)),
        }
    }

    /// Tells whether there is unsaved work. If so, `wish` comes back once that has been seen to.
    pub fn asks_before(&mut self, wish: Wish) -> bool {
        let is_unsaved = self.draft().is_unsaved();
        if is_unsaved {
            self.desk.question = Some(Question::Unsaved(wish));
        }
        is_unsaved
    }

    pub fn offer_recovered(&mut self, if_discarded: Option<Wish>) {
        self.desk.question = Some(Question::Recovered(if_discarded));
    }

    /// One of the level's files has been saved. Tells whether that raises a question.
    pub fn hear_of_save(&mut self) -> bool {
        let desk = &mut self.desk;
        desk.previewed = None;
        let has_new_rules = desk.preview.scene.as_ref().is_some_and(|scene| has_changed_script(&scene.level));
        // A dialog is about the level as it stood, and any level of the pack may rest on the script.
        desk.dialog.take_if(|_| has_new_rules || desk.draft.is_overtaken());
        if has_new_rules {
            desk.survey = Survey::default();
        }
        match (desk.draft.is_overtaken(), desk.draft.is_unsaved()) {
            (true, true) => desk.question = Some(Question::Overtaken),
            (true, false) => desk.hear(Reply::TakeTheirs),
            (false, _) => {}
        }
        desk.pack.iter_mut().for_each(|pack| pack.follow(&desk.draft));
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
        let is_other_board = std::mem::replace(&mut self.previewed_board, self.draft.board()) != self.draft.board();
        if has_changed {
            self.previewed = Some(self.draft.text().clone());
            self.preview.ask(&self.draft, self.seed);
        } else if is_other_board {
            self.preview.ask_for_board(&self.draft, self.seed);
        }
        self.preview.collect();
        if let Some(scene) = &self.preview.scene {
            self.palette.follow(scene);
            self.easel.follow(&self.draft, scene);
        }
        self.attend_to_pack();
        let deferred = self.deferred.take_if(|_| self.preview.is_loaded());
        deferred.inspect(|&command| self.start(command));
        has_changed || is_other_board || deferred.is_some()
    }

    fn obey(&mut self, command: EditorAction) {
        self.notice = None;
        match command {
            EditorAction::Undo | EditorAction::Redo if self.pack.is_some() => {
                self.reorder(if matches!(command, EditorAction::Undo) { PackOrder::undo } else { PackOrder::redo });
            }
            EditorAction::Undo | EditorAction::Redo => {
                self.easel.let_go();
                if matches!(command, EditorAction::Undo) { self.draft.undo() } else { self.draft.redo() }
            }
            EditorAction::Save => _ = self.save(),
            EditorAction::FlipPack if self.pack.is_some() => self.close_pack(),
            EditorAction::FlipPack => self.open_pack(self.draft.location().beside(".")),
            EditorAction::EditChosen => self.edit_chosen(),
            EditorAction::Stop => self.generation.iter().for_each(Generation::stop),
            _ if self.pack.is_some() => {}
            EditorAction::Play | EditorAction::Tune | EditorAction::Generate => self.deferred = Some(command),
            EditorAction::FlipText => self.shows_text ^= true,
            EditorAction::SetPar(par) => {
                let edited =
                    self.draft.set(&["target_moves"], None).and_then(|()| self.draft.set(&["par"], Some(par.into())));
                self.report(edited);
            }
            EditorAction::Close => self.wish_once_saved(Wish::Close),
        }
    }

    /// Does what needs the level loaded.
    fn start(&mut self, command: EditorAction) {
        let Some(deal) = &self.preview.deal else {
            return self.notice = Some(("It can be played once its errors are mended.".into(), theme::BAD));
        };
        match command {
            EditorAction::Tune => self.dialog = Some(Dialog::Tune(TuneDialog::open(deal.level.clone()))),
            EditorAction::Generate if let Some(generation) = &self.generation => self.open_pack(generation.folder()),
            EditorAction::Generate => {
                let dialog =
                    GenerateDialog::open(deal.level.clone(), self.preview.verdict.as_ref(), self.copies.as_deref());
                match dialog {
                    Ok(dialog) => self.dialog = Some(Dialog::Generate(dialog)),
                    Err(error) => self.report(Err(error)),
                }
            }
            _ => {
                self.wish = Some(Wish::Play(Box::new(deal.replay.clone())));
                self.seed += 1;
            }
        }
    }

    fn show_dialog(&mut self, ui: &egui::Ui) {
        match &mut self.dialog {
            Some(Dialog::Tune(dialog)) => {
                let Some(changes) = dialog.show(ui, &self.draft, &self.waker) else { return };
                let edited = self.draft.apply(&changes);
                self.report(edited);
            }
            Some(Dialog::Generate(dialog)) => {
                let Some(generation) = dialog.show(ui, &self.waker) else { return };
                if let Some(generation) = generation {
                    self.open_pack(generation.folder());
                    self.generation = Some(generation);
                }
            }
            None => return,
        }
        self.dialog = None;
        ui.ctx().request_repaint();
    }

    fn wish_once_saved(&mut self, wish: Wish) {
        match self.draft.is_unsaved() {
            true => self.question = Some(Question::Unsaved(wish)),
            false => self.wish = Some(wish),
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
            (Reply::Discard, Some(Question::Recovered(wish))) => {
                self.wish = wish;
                self.draft.undo();
                if self.draft.is_overtaken() { self.draft.take_theirs() } else { Ok(()) }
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

fn has_changed_script(level: &Level) -> bool {
    let mut scripts = level.files.sources().filter(|source| source.location.has_extension("rhai"));
    scripts.any(|old| old.location.read_text().is_ok_and(|new| new.text != old.text))
}
