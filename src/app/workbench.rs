//! The author's tools round the shell: reloading, saving a game as a test, and the editor.

use super::editor::{Editor, Wish};
use super::recovery::Recovery;
use super::task::Task;
use super::watcher::{Watched, Watcher};
use super::{Waker, capture};
use crate::level::draft::Draft;
use crate::source::{Diagnostic, Diagnostics, Files, Location};
use crate::view::shell::Shell;

/// A game on its way to being a test.
enum Capture {
    /// The last move is still being worked out.
    Wanted,
    Checking(Box<Draft>, Task<Result<String, Diagnostics>>),
}

pub(super) struct Workbench {
    waker: Waker,
    /// With no watcher if the level is bundled, or the system would give none.
    watched: Option<(Location, Option<Watcher>)>,
    /// Of the game's folder, once it has been asked for.
    folder_watcher: Option<Option<Watcher>>,
    /// It is kept while its level is played, with its undo and its unsaved changes.
    editor: Option<Editor>,
    is_editing: bool,
    /// The game behind the editor may not be the level that is on disk.
    is_game_stale: bool,
    /// Where the level of that game is now, if the editor has renamed its file.
    renamed_game: Option<Location>,
    capture: Option<Capture>,
    recovery: Recovery,
}

impl Workbench {
    pub fn new(waker: Waker) -> Self {
        Self {
            waker,
            watched: None,
            folder_watcher: None,
            editor: None,
            is_editing: false,
            is_game_stale: false,
            renamed_game: None,
            capture: None,
            recovery: Recovery::new(),
        }
    }

    /// The editor, if it has the window.
    pub fn editor(&mut self) -> Option<&mut Editor> {
        self.editor.as_mut().filter(|_| self.is_editing)
    }

    pub fn edit(&mut self, draft: Draft, shell: &Shell) {
        self.editor = Some(Editor::open(draft, shell.levels_folder(), self.waker.clone()));
        self.is_editing = true;
    }

    /// Offers work that an earlier window left unsaved: on that level, or else on any. Tells whether there was some.
    pub fn recover(&mut self, level: Option<&Location>, shell: &Shell) -> bool {
        let Some(draft) = self.recovery.find(level) else { return false };
        self.edit(draft, shell);
        self.editor.iter_mut().for_each(|editor| editor.offer_recovered(level.is_none().then_some(Wish::Close)));
        true
    }

    pub fn keep_unsaved_work(&mut self) {
        self.recovery.keep(self.editor.as_ref().map(Editor::draft));
    }

    /// Goes from the game to the editor.
    pub fn edit_game(&mut self, shell: &mut Shell) {
        match shell.subject() {
            Some(_) if self.editor.is_some() => self.is_editing = true,
            Some((location, _)) => match Draft::open(&location) {
                Ok(draft) => self.edit(draft, shell),
                Err(error) => shell.say(format!("There is nothing to edit: {}.", error.message())),
            },
            None => {}
        }
    }

    pub fn save_test(&mut self, shell: &mut Shell) {
        shell.save_game();
        self.capture.get_or_insert(Capture::Wanted);
    }

    /// Tells whether the window may close now. If not, the editor is asking about unsaved work.
    pub fn may_quit(&mut self) -> bool {
        let must_ask = self.editor.as_mut().is_some_and(|editor| editor.asks_before(Wish::Quit));
        self.is_editing |= must_ask;
        !must_ask
    }

    /// Takes in whatever has happened since the last call, and tells whether any file has changed.
    pub fn update(&mut self, shell: &mut Shell) -> bool {
        self.attend_to_editor(shell);
        let has_changed = self.attend_to_folder(shell) | self.attend_to_files(shell);
        if let Err(error) = self.attend_to_capture(shell) {
            shell.say(format!("No test was saved: {}.", error.message()));
        }
        has_changed
    }

    fn attend_to_folder(&mut self, shell: &mut Shell) -> bool {
        let start = || Watcher::start(Watched::Game(shell.game_folder()?.clone()), self.waker.clone()).ok();
        let has_changed = self.folder_watcher.get_or_insert_with(start).as_ref().is_some_and(Watcher::take_change);
        if has_changed {
            shell.reload_game_folder();
        }
        has_changed
    }

    fn attend_to_editor(&mut self, shell: &mut Shell) {
        let Some(editor) = &mut self.editor else { return };
        let is_its_game = shell.subject().is_some_and(|(location, _)| location == *editor.draft().location());
        if !self.is_editing && !is_its_game {
            self.is_editing = editor.asks_before(Wish::Close);
            self.editor.take_if(|_| !self.is_editing);
            return;
        }
        for renames in editor.take_renames() {
            let game = self.renamed_game.clone().or(shell.subject().map(|(location, _)| location));
            self.renamed_game = game.map(|game| renames.of(&game));
        }
        self.renamed_game.take_if(|new| shell.subject().is_some_and(|(old, _)| old == *new));
        match editor.take_wish() {
            Some(Wish::Open(level)) => {
                editor.switch_to(&level);
                self.is_game_stale = true;
            }
            Some(Wish::Play(replay)) => {
                if self.is_game_stale || !is_its_game || !shell.is_playing(&editor.draft().plain_text()) {
                    shell.try_out(*replay);
                }
                (self.is_editing, self.is_game_stale, self.renamed_game) = (false, false, None);
            }
            Some(Wish::Close) => {
                let was_tried = editor.draft().is_unsaved() || !shell.is_playing(&editor.draft().plain_text());
                let is_stale = std::mem::take(&mut self.is_game_stale) || was_tried && is_its_game;
                if let Some(level) = self.renamed_game.take() {
                    shell.play_instead(level);
                } else if is_stale {
                    shell.reload(Files::default());
                }
                (self.editor, self.is_editing) = (None, false);
                shell.look_again();
            }
            Some(Wish::Quit) => {
                (self.editor, self.is_editing) = (None, false);
                shell.quit();
            }
            None => {}
        }
    }

    fn attend_to_files(&mut self, shell: &mut Shell) -> bool {
        let edited = self.editor.as_ref().map(|editor| (editor.draft().location().clone(), Default::default()));
        let subject = edited.or_else(|| shell.subject());
        if self.watched.as_ref().map(|watched| &watched.0) != subject.as_ref().map(|subject| &subject.0) {
            self.watched = subject.map(|(level, overrides)| {
                let start = |_| Watcher::start(Watched::Level(level.clone(), overrides), self.waker.clone());
                let watcher = level.on_disk().map(start).transpose();
                let complain = |error| shell.say(format!("Saving the level will not reload it: {error}."));
                (level, watcher.map_err(complain).ok().flatten())
            });
        }
        if !self.watched.iter().flat_map(|(_, watcher)| watcher).any(Watcher::take_change) {
            return false;
        }
        match &mut self.editor {
            Some(editor) => {
                self.is_editing |= editor.hear_of_save();
                self.is_game_stale |= self.is_editing;
                if !self.is_editing {
                    shell.reload(editor.draft().files());
                }
            }
            None => shell.reload(Files::default()),
        }
        true
    }

    fn attend_to_capture(&mut self, shell: &mut Shell) -> Result<(), Diagnostic> {
        let unsaved = self.editor.as_mut().filter(|editor| editor.draft().is_unsaved());
        match self.capture.take() {
            Some(Capture::Wanted) => {
                let Some((location, _)) = shell.subject() else { return Ok(()) };
                let Some(replay) = shell.replay() else {
                    self.capture = Some(Capture::Wanted);
                    return Ok(());
                };
                if location.on_disk().is_none() && unsaved.is_none() {
                    return Err(Diagnostic::error("a bundled level cannot be written. The editor (F4) saves a copy"));
                }
                let draft = unsaved.map_or_else(|| Draft::open(&location), |editor| Ok(editor.draft().clone()))?;
                let copy = draft.clone();
                let task =
                    Task::start(&self.waker, move |_, messenger| messenger.tell(capture::test_of(&replay, &copy)));
                self.capture = Some(Capture::Checking(Box::new(draft), task));
            }
            Some(Capture::Checking(mut draft, mut task)) => match (task.poll(), unsaved) {
                (None, _) if task.is_done() => return Err(Diagnostic::error("its check has stopped")),
                (None, _) => self.capture = Some(Capture::Checking(draft, task)),
                (Some(Err(errors)), _) => {
                    return errors.first_error().cloned().map_or(Ok(()), Err);
                }
                (Some(Ok(lines)), Some(editor)) if editor.draft().location() == draft.location() => {
                    editor.append(&lines);
                    shell.say("The game so far is now a test among the editor's unsaved changes.".into());
                }
                (Some(Ok(lines)), _) => {
                    draft.append(&lines);
                    draft.save()?;
                    shell.say(format!("The game so far is now a test in {}.", draft.location().file_name()));
                }
            },
            None => {}
        }
        Ok(())
    }
}
