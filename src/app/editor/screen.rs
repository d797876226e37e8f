//! Where everything is on the editor's screen.

use egui::{Align, Key, Layout, Modifiers, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder, vec2};

use super::form::Form;
use super::gui::in_pixels;
use super::style::{bold, colour, dim};
use super::widgets::{button, panel};
use super::{Desk, EditorAction, verdict};
use crate::analysis::verdict::Verdict;
use crate::level::draft::Edited;
use crate::source::Diagnostic;
use crate::view::widgets::Face;
use crate::view::{Canvas, Point, theme};

const MARGIN: f32 = 10.0;
const BAR_HEIGHT: f32 = 36.0;
const PALETTE_WIDTH: f32 = 184.0;
const FORM_WIDTH: f32 = 232.0;
const VERDICT_HEIGHT: f32 = 104.0;
const PROBLEMS_HEIGHT: f32 = 112.0;
const FOOT_HEIGHT: f32 = 34.0;

const SHORTCUTS: [(Modifiers, Key, EditorAction); 6] = [
    (Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z, EditorAction::Redo),
    (Modifiers::COMMAND, Key::Z, EditorAction::Undo),
    (Modifiers::COMMAND, Key::Y, EditorAction::Redo),
    (Modifiers::COMMAND, Key::S, EditorAction::Save),
    (Modifiers::COMMAND, Key::T, EditorAction::FlipText),
    (Modifiers::NONE, Key::F4, EditorAction::Play),
];

impl Desk {
    pub(super) fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas) {
        canvas.backdrop(theme::ACCENT);
        let was_typing = ui.ctx().text_edit_focused();
        if ui.input(|input| input.pointer.any_pressed()) {
            self.draft.end_step();
            self.notice = None;
        }
        let keyed = self.question.is_none().then(|| self.shortcut(ui)).flatten();
        let (bar, rest) = ui.max_rect().shrink(MARGIN).split_top_bottom_at_y(ui.max_rect().top() + MARGIN + BAR_HEIGHT);
        let rest = rest.with_min_y(rest.top() + MARGIN);
        let left = rest.with_max_x(rest.left() + PALETTE_WIDTH);
        let right = rest.with_min_x(rest.right() - FORM_WIDTH);
        self.shows_text |= !self.draft.is_toml() || self.preview.is_loaded() && self.preview.scene.is_none();

        let pressed = self.show_bar(ui, canvas, bar);
        let mut middle = rest.with_max_x(right.left() - MARGIN);
        if let Some(scene) = self.preview.scene.as_ref().filter(|_| !self.shows_text && self.easel.layout().is_some()) {
            let edited = panel(ui, canvas, left, |ui, canvas| self.palette.show(ui, canvas, scene, &mut self.draft));
            self.report(edited);
            middle.set_left(left.right() + MARGIN);
        }
        let edited = [self.show_middle(ui, canvas, middle), self.show_side(ui, canvas, right)];
        edited.into_iter().for_each(|edited| self.report(edited));
        if let Some(reply) =
            self.question.as_ref().and_then(|question| question.ask(ui, self.draft.location().file_name()))
        {
            self.hear(reply);
        }
        keyed.or(pressed).into_iter().for_each(|command| self.obey(command));
        let is_typing = was_typing && ui.ctx().text_edit_focused();
        if !is_typing && !ui.input(|input| input.pointer.any_down()) {
            self.draft.end_step();
        }
        self.is_busy = ui.ctx().egui_wants_keyboard_input() || egui::Popup::is_any_open(ui.ctx());
        if self.catch_up() || self.wish.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn shortcut(&mut self, ui: &Ui) -> Option<EditorAction> {
        let is_pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if !self.is_busy && is_pressed(Modifiers::NONE, Key::Escape) {
            return self.easel.portal.take().is_none().then_some(EditorAction::Close);
        }
        SHORTCUTS.into_iter().find(|&(modifiers, key, _)| is_pressed(modifiers, key)).map(|(.., command)| command)
    }

    fn show_bar(&mut self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) -> Option<EditorAction> {
        let (draft, is_bundled) = (&self.draft, self.draft.location().on_disk().is_none());
        let save = Face::new("save", if is_bundled { "Save a copy" } else { "Save" });
        let view = if self.shows_text {
            (Face::icon("grid"), "Show the board (Ctrl+T)")
        } else {
            (Face::icon("text"), "Show the text (Ctrl+T)")
        };
        let buttons = [
            (EditorAction::Play, Face::new("play", "Play").primary(), "Play it as it stands (F4, and F4 to come back)"),
            (EditorAction::Save, save.enabled(is_bundled || draft.is_unsaved()), "Save (Ctrl+S)"),
            (EditorAction::FlipText, view.0, view.1),
            (EditorAction::Redo, Face::icon("redo").enabled(draft.can_redo()), "Redo (Ctrl+Y)"),
            (EditorAction::Undo, Face::icon("undo").enabled(draft.can_undo()), "Undo (Ctrl+Z)"),
        ];
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
        let mut pressed = None;
        for (command, face, tip) in buttons {
            pressed = pressed.or(button(ui, canvas, face, tip).then_some(command));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            pressed = pressed
                .or(button(ui, canvas, Face::icon("back"), "Leave the editor (Esc)").then_some(EditorAction::Close));
            ui.add_space(4.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(egui::Label::new(bold(self.name(), 17.0)).truncate());
                let file = draft.location().file_name();
                let state = match (draft.is_unsaved(), is_bundled) {
                    (true, _) => dim(format!("{file} · not saved")).color(colour(theme::GOLD)),
                    (false, true) => dim(format!("{file} · bundled")),
                    (false, false) => dim(file),
                };
                ui.add(egui::Label::new(state).truncate());
            });
        });
        pressed
    }

    fn show_middle(&mut self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) -> Edited {
        let (mut room, foot) = rect.split_top_bottom_at_y(rect.bottom() - FOOT_HEIGHT);
        let failure = if let Some(Verdict::Failed(error)) = &self.preview.verdict { Some(error) } else { None };
        let mut problems: Vec<_> =
            self.preview.problems.iter().chain(failure.filter(|_| self.preview.is_judged())).collect();
        problems.sort_by_key(|problem| !problem.is_error());
        // The board must not jump away from under a brush, so the panel waits for that, and then stays.
        self.has_problem_panel |= !problems.is_empty() && !ui.input(|input| input.pointer.any_down());
        if self.has_problem_panel {
            let below = room.with_min_y(room.bottom() - PROBLEMS_HEIGHT);
            panel(ui, canvas, below, |ui, _| show_problems(ui, &problems));
            room.set_bottom(below.top() - MARGIN);
        }
        let mut edited = Ok(());
        if self.shows_text {
            panel(ui, canvas, room, |ui, _| self.show_text(ui));
        } else {
            edited = self.show_board(ui, canvas, room.shrink(4.0));
        }

        let ui = &mut ui.new_child(
            UiBuilder::new().max_rect(foot.shrink2(vec2(0.0, 2.0))).layout(Layout::bottom_up(Align::Center)),
        );
        ui.spacing_mut().item_spacing.y = 1.0;
        if let Some((text, tint)) = &self.notice {
            ui.label(dim(text).color(colour(*tint)));
        } else if !self.shows_text && self.easel.layout().is_some() {
            ui.label(dim(self.palette.tool.facts().3));
            self.easel.pointed_at.iter().for_each(|cell| drop(ui.label(RichText::new(cell).small())));
        } else if !self.shows_text && self.preview.scene.is_some() {
            ui.label(dim(
                "This map is drawn in Tiled: save it there, and it changes here. Drag and scroll to look around.",
            ));
        }
        edited
    }

    fn show_board(&mut self, ui: &Ui, canvas: &mut Canvas, room: Rect) -> Edited {
        let (unit, Some(scene)) = (canvas.unit(), &self.preview.scene) else { return Ok(()) };
        let edited = self.easel.work(ui, unit, room, &mut self.draft, &mut self.palette);
        self.easel.follow(&self.draft, scene);
        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(room));
        let deal = self.preview.deal.as_ref().map(|deal| &deal.board);
        let deal =
            deal.filter(|_| scene.level.puzzle.rules.inputs.sliding.is_some() || !scene.level.puzzle.deal.is_empty());
        self.easel.draw(
            canvas,
            in_pixels(room, unit),
            pointer.map(|at| Point::new(at.x, at.y) * unit),
            &self.palette,
            deal,
        );
        edited
    }

    fn show_text(&mut self, ui: &mut Ui) {
        let mut text = self.draft.plain_text();
        let field = TextEdit::multiline(&mut text).id(egui::Id::new("text")).code_editor().frame(egui::Frame::NONE);
        let field = field.desired_width(f32::INFINITY).min_size(ui.available_size() - vec2(12.0, 4.0));
        if ScrollArea::vertical().id_salt("text").auto_shrink(false).show(ui, |ui| ui.add(field).changed()).inner {
            self.draft.retype(&text);
        }
    }

    fn show_side(&mut self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) -> Edited {
        let (above, below) = rect.split_top_bottom_at_y(rect.top() + VERDICT_HEIGHT);
        if let Some(par) = panel(ui, canvas, above, |ui, canvas| verdict::show(ui, canvas, &self.preview)) {
            self.draft.set(&["par"], Some(par.into()))?;
        }
        panel(ui, canvas, below.with_min_y(below.top() + MARGIN), |ui, _| {
            let Some(scene) = self.preview.scene.as_ref().filter(|_| self.draft.is_toml()) else { return Ok(()) };
            let mut form = Form {
                draft: &mut self.draft,
                level: &scene.level,
                grid: self.easel.layout().map(|layout| layout.grid),
            };
            ScrollArea::vertical().id_salt("form").auto_shrink(false).show(ui, |ui| form.show(ui)).inner
        })
    }
}

fn show_problems(ui: &mut Ui, problems: &[&Diagnostic]) {
    ScrollArea::vertical().id_salt("problems").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if problems.is_empty() {
            ui.label(bold("No errors or warnings", 12.5).color(colour(theme::GOOD)));
        }
        for problem in problems {
            ui.label(bold(problem.message(), 12.5).color(colour(if problem.is_error() {
                theme::BAD
            } else {
                theme::GOLD
            })));
            if let Some(place) = problem.place() {
                let line =
                    format!("{}:{}  {}", place.source.location.file_name(), place.line(), place.line_text().trim());
                ui.add(egui::Label::new(RichText::new(line).monospace().size(11.0)).truncate());
            }
            problem.advice().into_iter().for_each(|advice| drop(ui.label(dim(advice))));
            ui.add_space(5.0);
        }
    });
}
