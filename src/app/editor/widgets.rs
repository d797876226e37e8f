//! Widgets that egui places and senses, but that the game's own canvas draws.

use egui::{Align, Key, Layout, Modifiers, Response, Sense, Ui, UiBuilder, Vec2, vec2};

use super::gui::in_pixels;
use super::style::{bold, colour};
use crate::view::widgets::Face;
use crate::view::{Canvas, ControlState, Look, Rect, theme};

const PADDING: f32 = 10.0;

/// A raised panel with its contents inside a margin.
pub(super) fn panel<T>(
    ui: &mut Ui,
    canvas: &mut Canvas,
    rect: egui::Rect,
    fill: impl FnOnce(&mut Ui, &mut Canvas) -> T,
) -> T {
    canvas.raised(in_pixels(rect, canvas.unit()), 12.0 * canvas.unit(), theme::PANEL);
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink(PADDING)).layout(Layout::top_down(Align::Min)));
    inside.set_clip_rect(rect.shrink(2.0));
    fill(&mut inside, canvas)
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.label(bold(text.to_uppercase(), 10.5).color(colour(theme::TEXT_DIM)).extra_letter_spacing(0.8));
}

/// A heading below something else.
pub(super) fn section(ui: &mut Ui, text: &str) {
    ui.add_space(9.0);
    heading(ui, text);
}

/// Takes up `size`, and has `draw` fill it, in pixels.
pub(super) fn drawn(
    ui: &mut Ui,
    canvas: &mut Canvas,
    size: Vec2,
    draw: impl FnOnce(&mut Canvas, Rect, ControlState),
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let (hovered, pressed, focused) = (response.hovered(), response.is_pointer_button_down_on(), response.has_focus());
    if ui.is_rect_visible(rect) {
        let (clip, rect) = (in_pixels(ui.clip_rect(), canvas.unit()), in_pixels(rect, canvas.unit()));
        canvas.clipped(clip, |canvas| draw(canvas, rect, ControlState { hovered, pressed, focused }));
    }
    response
}

/// Tells whether it was pressed.
pub(super) fn button(ui: &mut Ui, canvas: &mut Canvas, face: Face, tip: &str) -> bool {
    const HEIGHT: f32 = 34.0;
    let width = canvas.button_width(face, HEIGHT * canvas.unit()) / canvas.unit();
    sized_button(ui, canvas, vec2(width, HEIGHT), face, tip)
}

pub(super) fn sized_button(ui: &mut Ui, canvas: &mut Canvas, size: Vec2, face: Face, tip: &str) -> bool {
    drawn(ui, canvas, size, |canvas, rect, state| canvas.button(rect, face, state)).on_hover_text(tip).clicked()
}

/// Whether no field and no dialog has the keyboard.
pub(super) fn takes_keys(ui: &Ui) -> bool {
    !ui.ctx().text_edit_focused() && ui.memory(|memory| memory.top_modal_layer().is_none())
}

pub(super) fn is_typed(ui: &Ui, key: Key) -> bool {
    takes_keys(ui) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// One of several things to choose from, in a hollow that is ringed when it is chosen.
pub(super) fn choice(
    ui: &mut Ui,
    canvas: &mut Canvas,
    size: Vec2,
    is_chosen: bool,
    draw: impl FnOnce(&mut Canvas, Rect),
) -> Response {
    drawn(ui, canvas, size, |canvas, rect, state| {
        let unit = canvas.unit();
        canvas.rounded(rect, 8.0 * unit, if is_chosen || state.hovered { theme::BUTTON } else { theme::WELL });
        draw(canvas, rect.inset(3.0 * unit));
        if is_chosen || state.focused {
            canvas.outline(rect, 8.0 * unit, 2.0 * unit, if state.focused { theme::FOCUS } else { theme::GOLD });
        }
    })
}

pub(super) fn icon_choice(
    ui: &mut Ui,
    canvas: &mut Canvas,
    size: Vec2,
    is_chosen: bool,
    icon: &'static str,
    look: Look,
) -> Response {
    choice(ui, canvas, size, is_chosen, |canvas, rect| canvas.icon(icon, rect.fit(1.0).inset(rect.h * 0.11), look))
}

/// A name, which explains itself when pointed at, and then controls from the right edge inwards.
pub(super) fn row<T>(ui: &mut Ui, name: &str, help: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let mut result = None;
    lay_out_row(ui, name, help, Box::new(|ui| result = Some(controls(ui))));
    result.expect("egui runs the contents of a layout at once")
}

/// Not generic, so that egui's layout code is compiled once.
fn lay_out_row(ui: &mut Ui, name: &str, help: &str, controls: Box<dyn FnOnce(&mut Ui) + '_>) {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let line = |ui: &mut Ui| {
        controls(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let label = ui.add(egui::Label::new(name).truncate());
            (!help.is_empty()).then(|| label.on_hover_text(help));
        });
    };
    ui.push_id(name, |ui| ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), line));
}
