//! What must be asked before work could be lost.

use egui::Ui;

use super::{Wish, dialog};

pub(super) enum Question {
    /// There are unsaved changes, and the designer has this wish.
    Unsaved(Wish),
    /// The file has changed on disk, and the draft has too.
    Overtaken,
    /// The draft is what an earlier window left unsaved. With what is to follow if that is discarded.
    Recovered(Option<Wish>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    Save,
    Discard,
    KeepMine,
    TakeTheirs,
    Cancel,
}

impl Question {
    /// Enter gives the first reply, which loses nothing.
    pub fn ask(&self, ui: &Ui, file: &str) -> Option<Reply> {
        let (title, text, replies): (_, _, &[_]) = match self {
            Self::Unsaved(_) => (
                "Save your changes?",
                format!("{file} has changes that are not saved."),
                &[(Reply::Save, "Save"), (Reply::Cancel, "Cancel"), (Reply::Discard, "Discard")],
            ),
            Self::Overtaken => (
                "The file has changed on disk",
                format!(
                    "Something else has saved {file} while you had changes here. Whichever you choose, Undo brings back the other."
                ),
                &[(Reply::KeepMine, "Keep mine"), (Reply::TakeTheirs, "Load theirs")],
            ),
            Self::Recovered(_) => (
                "Go on with your unsaved work?",
                format!("Tilewright ended while {file} had changes that were not saved."),
                &[(Reply::Cancel, "Go on"), (Reply::Discard, "Discard")],
            ),
        };
        dialog::ask(ui, title, replies, Reply::Cancel, |ui| drop(ui.label(&text)))
    }
}
