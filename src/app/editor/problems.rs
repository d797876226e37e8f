//! The level's errors and warnings.

use egui::{Label, Popup, PopupCloseBehavior, RectAlign, RichText, ScrollArea, Sense, Ui};

use super::style::{bold, colour, dim};
use super::widgets::panel;
use crate::source::{Diagnostic, capitalised, counted};
use crate::view::{Canvas, theme};

/// The first of them, in room that is always kept for it. A click lists them all, over the board.
pub(super) fn show_first(ui: &mut Ui, canvas: &mut Canvas, rect: egui::Rect, problems: &[&Diagnostic]) {
    let Some(first) = problems.first() else { return };
    panel(ui, canvas, rect, |ui, _| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(headline(first)).truncate());
        let more = match problems.len() {
            1 => "Click for details".to_owned(),
            count => format!("Click for all {}", counted(count, "problem")),
        };
        ui.label(dim(more));
    });
    let response = ui.interact(rect, ui.id().with("problems"), Sense::click());
    let popup = Popup::from_toggle_button_response(&response).align(RectAlign::TOP).gap(4.0).width(rect.width());
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(rect.width() - ui.spacing().menu_margin.sum().x);
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| list(ui, problems));
    });
}

pub(super) fn show_all(ui: &mut Ui, canvas: &mut Canvas, rect: egui::Rect, problems: &[&Diagnostic]) {
    panel(ui, canvas, rect, |ui, _| {
        ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| list(ui, problems));
    });
}

fn list(ui: &mut Ui, problems: &[&Diagnostic]) {
    ui.spacing_mut().item_spacing.y = 2.0;
    if problems.is_empty() {
        ui.label(bold("No errors or warnings", 12.5).color(colour(theme::GOOD)));
    }
    for problem in problems {
        ui.label(headline(problem));
        if let Some(place) = problem.place() {
            let line = format!("{}:{}  {}", place.source.location.file_name(), place.line(), place.line_text().trim());
            ui.add(Label::new(RichText::new(line).monospace().size(11.0)).truncate());
        }
        problem.advice().into_iter().for_each(|advice| drop(ui.label(dim(advice))));
        ui.add_space(5.0);
    }
}

fn headline(problem: &Diagnostic) -> RichText {
    bold(capitalised(problem.message()), 12.5).color(colour(if problem.is_error() { theme::BAD } else { theme::GOLD }))
}
