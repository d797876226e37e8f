//! Where everything is on the editor's screen.

use egui::{Align, Key, Label, Layout, Modifiers, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder, vec2};

use super::form::Form;
use super::generating::Generation;
use super::gui::in_pixels;
use super::strip::Strip;
use super::style::{bold, colour, dim};
use super::widgets::{button, panel};
use super::{Desk, EditorAction, problems, tools, verdict};
use crate::analysis::verdict::Verdict;
use crate::level::draft::Edited;
use crate::source::{Diagnostic, capitalised};
use crate::view::widgets::Face;
use crate::view::{Canvas, Point, theme};

const MARGIN: f32 = 10.0;
const BAR_HEIGHT: f32 = 36.0;
const PALETTE_WIDTH: f32 = 184.0;
const FORM_WIDTH: f32 = 232.0;
const STRIP_HEIGHT: f32 = 28.0;
const HINT_HEIGHT: f32 = 34.0;
/// Below the board and below the text. The room is kept with no problems too, so that neither ever moves.
const PROBLEMS_HEIGHTS: (f32, f32) = (50.0, 112.0);

const SHORTCUTS: [(Modifiers, Key, EditorAction); 9] = [
    (Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z, EditorAction::Redo),
    (Modifiers::COMMAND, Key::Z, EditorAction::Undo),
    (Modifiers::COMMAND, Key::Y, EditorAction::Redo),
    (Modifiers::COMMAND, Key::S, EditorAction::Save),
    (Modifiers::COMMAND, Key::T, EditorAction::FlipText),
    (Modifiers::COMMAND, Key::P, EditorAction::FlipPack),
    (Modifiers::COMMAND, Key::U, EditorAction::Tune),
    (Modifiers::COMMAND, Key::G, EditorAction::Generate),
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
        let keyed = (self.question.is_none() && self.dialog.is_none()).then(|| self.shortcut(ui)).flatten();
        let (bar, rest) = ui.max_rect().shrink(MARGIN).split_top_bottom_at_y(ui.max_rect().top() + MARGIN + BAR_HEIGHT);
        let rest = rest.with_min_y(rest.top() + MARGIN);
        self.shows_text |= !self.draft.is_toml() || self.preview.is_loaded() && self.preview.scene.is_none();

        let pressed = match self.pack.is_some() {
            true => self.show_pack_bar(ui, canvas, bar).or(self.show_pack(ui, canvas, rest)),
            false => self.show_bar(ui, canvas, bar).or(self.show_level(ui, canvas, rest)),
        };
        match &self.question {
            Some(question) => {
                question.ask(ui, self.draft.location().file_name()).into_iter().for_each(|it| self.hear(it))
            }
            None => self.show_dialog(ui),
        }
        if let Some(command) = keyed.or(pressed) {
            self.obey(command);
            ui.ctx().request_repaint();
        }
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
            let back = if self.pack.is_some() { EditorAction::FlipPack } else { EditorAction::Close };
            return (!self.easel.let_go()).then_some(back);
        }
        SHORTCUTS.into_iter().find(|&(modifiers, key, _)| is_pressed(modifiers, key)).map(|(.., command)| command)
    }

    fn show_level(&mut self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) -> Option<EditorAction> {
        let (left, right) = (rect.with_max_x(rect.left() + PALETTE_WIDTH), rect.with_min_x(rect.right() - FORM_WIDTH));
        let mut middle = rect.with_max_x(right.left() - MARGIN);
        if let Some(scene) = self.preview.scene.as_ref().filter(|_| !self.shows_text && self.easel.layout().is_some()) {
            let edited = panel(ui, canvas, left, |ui, canvas| self.palette.show(ui, canvas, scene, &mut self.draft));
            self.report(edited);
            middle.set_left(left.right() + MARGIN);
        }
        let (above, below) = right.split_top_bottom_at_y(right.top() + verdict::height(&self.preview));
        match self.shows_text {
            true => self.show_text(ui, canvas, middle),
            false => self.show_board(ui, canvas, middle),
        }
        let pressed = panel(ui, canvas, above, |ui, canvas| verdict::show(ui, canvas, &self.preview));
        let edited = panel(ui, canvas, below.with_min_y(below.top() + MARGIN), |ui, _| self.show_form(ui));
        self.report(edited);
        pressed
    }

    fn show_bar(&self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) -> Option<EditorAction> {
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
            (EditorAction::FlipPack, Face::new("curve", "Pack"), "The levels of its folder, and their curve (Ctrl+P)"),
            (EditorAction::FlipText, view.0, view.1),
            (EditorAction::Redo, Face::icon("redo").enabled(draft.can_redo()), "Redo (Ctrl+Y)"),
            (EditorAction::Undo, Face::icon("undo").enabled(draft.can_undo()), "Undo (Ctrl+Z)"),
        ];
        let file = draft.location().file_name();
        let state = match (draft.is_unsaved(), is_bundled) {
            (true, _) => dim(format!("{file} · not saved")).color(colour(theme::GOLD)),
            (false, true) => dim(format!("{file} · bundled")),
            (false, false) => dim(file),
        };
        bar(ui, canvas, rect, (EditorAction::Close, "Leave the editor (Esc)"), (&self.name(), state), &buttons)
    }

    fn show_pack_bar(&self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) -> Option<EditorAction> {
        let pack = self.pack.as_ref()?;
        let edit = Face::new("edit", "Edit").primary().enabled(pack.chosen().is_some());
        let mut buttons = vec![
            (EditorAction::EditChosen, edit, "Edit the chosen level (Enter)"),
            (EditorAction::Redo, Face::icon("redo").enabled(pack.order.can_redo()), "Redo (Ctrl+Y)"),
            (EditorAction::Undo, Face::icon("undo").enabled(pack.order.can_undo()), "Undo a move (Ctrl+Z)"),
        ];
        let stop = (EditorAction::Stop, Face::new("close", "Stop"), "Generate no more, and keep those that are done");
        buttons.extend(self.generation.as_ref().map(|_| stop));
        let title = (&*pack.title(), dim(pack.summary(&self.survey)));
        bar(ui, canvas, rect, (EditorAction::FlipPack, "Back to the level (Esc)"), title, &buttons)
    }

    fn show_pack(&mut self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) -> Option<EditorAction> {
        let (room, foot) = rect.split_top_bottom_at_y(rect.bottom() - HINT_HEIGHT);
        let pack = self.pack.as_mut()?;
        let own = self.generation.as_ref().filter(|generation| generation.folder() == *pack.order.folder());
        if let Some(action) = pack.show(ui, canvas, room, &self.survey, own.map_or(0, Generation::count)) {
            self.act_on_pack(action);
            ui.ctx().request_repaint();
        }
        match &self.generation {
            Some(generation) => generation.show_progress(ui, foot),
            None => {
                let usage =
                    "Drag a level to another place, or move it with Ctrl and the arrows. Its file gets the new number.";
                self.show_hint(ui, foot, usage, None);
            }
        }
        None
    }

    fn problems(&self) -> Vec<&Diagnostic> {
        let failure = if let Some(Verdict::Failed(error)) = &self.preview.verdict { Some(error) } else { None };
        let mut problems =
            Vec::from_iter(self.preview.problems.iter().chain(failure.filter(|_| self.preview.is_judged())));
        problems.sort_by_key(|problem| !problem.is_error());
        problems
    }

    /// The notice, if there is one, or else how the thing on show is used.
    fn show_hint(&self, ui: &mut Ui, rect: Rect, usage: &str, detail: Option<String>) {
        let place = UiBuilder::new().max_rect(rect.shrink2(vec2(0.0, 2.0))).layout(Layout::bottom_up(Align::Center));
        let ui = &mut ui.new_child(place);
        ui.spacing_mut().item_spacing.y = 1.0;
        if let Some((text, tint)) = &self.notice {
            ui.label(dim(capitalised(text)).color(colour(*tint)));
        } else {
            ui.label(dim(usage));
            detail.into_iter().for_each(|detail| drop(ui.add(Label::new(RichText::new(detail).small()).truncate())));
        }
    }

    fn show_board(&mut self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) {
        let (strip, rest) = rect.split_top_bottom_at_y(rect.top() + STRIP_HEIGHT);
        let (rest, foot) = rest.split_top_bottom_at_y(rest.bottom() - HINT_HEIGHT);
        let (room, below) = rest.split_top_bottom_at_y(rest.bottom() - PROBLEMS_HEIGHTS.0);
        problems::show_first(ui, canvas, below, &self.problems());
        let (unit, room, Some(scene)) = (canvas.unit(), room.shrink(4.0), self.preview.scene.clone()) else { return };
        let (draft, palette, easel) = (&mut self.draft, &mut self.palette, &mut self.easel);
        let mut edited = Ok(());
        if easel.layout().is_some() {
            let place = UiBuilder::new().max_rect(strip).layout(Layout::right_to_left(Align::Center));
            edited = Strip { draft, level: &scene.level, palette, easel }.show(&mut ui.new_child(place), canvas);
            easel.follow(draft, &scene);
        }
        let edited = edited.and(easel.work(ui, unit, room, draft, palette));
        easel.follow(draft, &scene);
        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(room));
        let is_dealt = scene.level.puzzle.rules.inputs.sliding.is_some() || !scene.level.puzzle.deal.is_empty();
        let deal = self.preview.deal.as_ref().filter(|_| is_dealt).map(|deal| &deal.board);
        easel.draw(
            canvas,
            in_pixels(room, unit),
            pointer.map(|at| Point::new(at.x, at.y) * unit),
            draft,
            palette,
            deal,
        );
        self.report(edited);
        let usage = match self.easel.layout() {
            Some(_) => tools::face(self.palette.tool).usage,
            None => "This map is drawn in Tiled: save it there, and it changes here. Drag and scroll to look around.",
        };
        self.show_hint(ui, foot, usage, self.easel.pointed_at());
    }

    fn show_text(&mut self, ui: &mut Ui, canvas: &mut Canvas, rect: Rect) {
        let (rest, foot) = rect.split_top_bottom_at_y(rect.bottom() - HINT_HEIGHT);
        let (room, below) = rest.split_top_bottom_at_y(rest.bottom() - PROBLEMS_HEIGHTS.1);
        problems::show_all(ui, canvas, below, &self.problems());
        self.show_hint(ui, foot, "", None);
        let mut text = self.draft.plain_text();
        let is_changed = panel(ui, canvas, room.with_max_y(room.bottom() - MARGIN), |ui, _| {
            let field = TextEdit::multiline(&mut text).id(egui::Id::new("text")).code_editor().frame(egui::Frame::NONE);
            // A click below a short text must reach it too.
            let rows = ui.available_height() / ui.text_style_height(&egui::TextStyle::Monospace);
            let field = field.desired_width(f32::INFINITY).desired_rows(rows as usize);
            ScrollArea::vertical().id_salt("text").auto_shrink(false).show(ui, |ui| ui.add(field).changed()).inner
        });
        if is_changed {
            self.draft.retype(&text);
        }
    }

    fn show_form(&mut self, ui: &mut Ui) -> Edited {
        let Some(scene) = self.preview.scene.as_ref().filter(|_| self.draft.is_toml()) else { return Ok(()) };
        let grid = self.easel.layout().map(|layout| layout.grid);
        let mut form = Form { draft: &mut self.draft, level: &scene.level, grid };
        ScrollArea::vertical().id_salt("form").auto_shrink(false).show(ui, |ui| form.show(ui)).inner
    }
}

/// The way back, a title with a line below it, and buttons from the right edge inwards.
fn bar(
    ui: &mut Ui,
    canvas: &mut Canvas,
    rect: Rect,
    (back, back_tip): (EditorAction, &str),
    (title, line): (&str, RichText),
    buttons: &[(EditorAction, Face, &str)],
) -> Option<EditorAction> {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
    let mut pressed = None;
    for &(command, face, tip) in buttons {
        pressed = pressed.or(button(ui, canvas, face, tip).then_some(command));
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        pressed = pressed.or(button(ui, canvas, Face::icon("back"), back_tip).then_some(back));
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(bold(title, 17.0)).truncate());
            ui.add(Label::new(line).truncate());
        });
    });
    pressed
}
