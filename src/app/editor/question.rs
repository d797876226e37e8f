//! What must be asked before work could be lost.

use egui::{Align, Button, Frame, Id, Layout, Margin, Modal, Ui, vec2};

use super::Wish;
use super::style::{bold, colour};
use crate::view::theme;

pub(super) enum Question {
    /// There are unsaved changes, and the designer has this wish.
    Unsaved(Wish),
    /// The file has changed on disk, and the draft has too.
    Overtaken,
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
        };
        let frame = Frame::window(ui.style()).inner_margin(Margin::same(22));
        let modal = Modal::new(Id::new(title)).frame(frame).backdrop_color(colour(theme::BACKDROP.faded(0.75)));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(340.0);
            ui.label(bold(title, 19.0));
            ui.label(text);
            ui.add_space(14.0);
            let buttons = |ui: &mut Ui| {
                let mut given = None;
                for (place, &(reply, label)) in replies.iter().enumerate() {
                    let (fill, ink) = if place == 0 { (theme::GOLD, theme::INK) } else { (theme::BUTTON, theme::TEXT) };
                    let button = Button::new(bold(label, 14.0).color(colour(ink))).fill(colour(fill)).corner_radius(9);
                    given = given.or(ui.add_sized(vec2(104.0, 34.0), button).clicked().then_some(reply));
                }
                given
            };
            ui.allocate_ui_with_layout(vec2(340.0, 34.0), Layout::right_to_left(Align::Center), buttons).inner
        });
        let entered = ui.input(|input| input.key_pressed(egui::Key::Enter)).then_some(replies[0].0);
        shown.inner.or(entered).or(shown.should_close().then_some(Reply::Cancel))
    }
}
