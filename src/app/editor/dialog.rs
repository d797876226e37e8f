//! A box over the editor that waits for a reply.

use egui::{Align, Button, Frame, Id, Layout, Margin, Modal, Ui, vec2};

use super::style::{bold, colour};
use crate::view::theme;

const WIDTH: f32 = 340.0;

/// Enter gives the first of the replies, and Escape gives `cancel`.
pub(super) fn ask<R: Copy>(
    ui: &Ui,
    title: &str,
    replies: &[(R, &str)],
    cancel: R,
    mut body: impl FnMut(&mut Ui),
) -> Option<R> {
    let labels = Vec::from_iter(replies.iter().map(|&(_, label)| label));
    Some(show(ui, title, &labels, &mut body)?.map_or(cancel, |place| replies[place].0))
}

/// When it closes, gives the place of the label that was chosen, if one was. Not generic, so that egui's modal is
/// compiled once.
fn show(ui: &Ui, title: &str, labels: &[&str], body: &mut dyn FnMut(&mut Ui)) -> Option<Option<usize>> {
    let frame = Frame::window(ui.style()).inner_margin(Margin::same(22));
    let modal = Modal::new(Id::new(title)).frame(frame).backdrop_color(colour(theme::BACKDROP.faded(0.75)));
    // In a field, these keys end the typing.
    let was_typing = ui.data(|data| data.get_temp(Id::new(title))).unwrap_or(false);
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(WIDTH);
        ui.label(bold(title, 19.0));
        body(ui);
        ui.add_space(14.0);
        let buttons = |ui: &mut Ui| {
            let mut given = None;
            for (place, &label) in labels.iter().enumerate() {
                let (fill, ink) = if place == 0 { (theme::GOLD, theme::INK) } else { (theme::BUTTON, theme::TEXT) };
                let button = Button::new(bold(label, 14.0).color(colour(ink))).fill(colour(fill)).corner_radius(9);
                given = given.or(ui.add_sized(vec2(104.0, 34.0), button).clicked().then_some(Some(place)));
            }
            given
        };
        ui.allocate_ui_with_layout(vec2(WIDTH, 34.0), Layout::right_to_left(Align::Center), buttons).inner
    });
    let is_typing = ui.ctx().text_edit_focused();
    ui.data_mut(|data| data.insert_temp(Id::new(title), is_typing && shown.is_top_modal));
    let entered = ui.input(|input| input.key_pressed(egui::Key::Enter)).then_some(Some(0));
    shown.inner.or(entered.or(shown.should_close().then_some(None)).filter(|_| !was_typing))
}
