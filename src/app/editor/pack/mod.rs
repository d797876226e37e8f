//! The view of a pack: its curve, and a card for each level, which can be dragged to another place.

mod chart;
mod survey;

use egui::{Key, Modifiers, Rect, Response, ScrollArea, Sense, Ui, Vec2, vec2};

pub(super) use self::survey::Survey;

use self::survey::{Entry, Findings};
use super::gui::in_pixels;
use super::style::{bold, dim};
use super::widgets::{is_typed, panel, takes_keys};
use crate::analysis::verdict::Verdict;
use crate::app::Waker;
use crate::level::draft::{Draft, PackOrder, names};
use crate::source::{Location, capitalised, counted};
use crate::view::{Align, Canvas, Colour, Look, TextStyle, theme};

const CHART_HEIGHT: f32 = 176.0;
const CARD: Vec2 = vec2(118.0, 152.0);
const GAP: f32 = 10.0;
const EMPTY_PLACE: Colour = theme::TEXT.faded(0.06);

pub(super) enum PackAction {
    /// The chosen level.
    Open,
    /// From one place to another.
    Move(usize, usize),
}

pub(super) struct PackView {
    pub order: PackOrder,
    entries: Vec<Entry>,
    chosen: usize,
    /// The chosen card is to be scrolled into sight.
    must_scroll: bool,
    /// The card in hand, and where on it the pointer is.
    held: Option<(usize, Vec2)>,
}

impl PackView {
    pub fn open(folder: Location, draft: &Draft) -> Self {
        let order = PackOrder::read(folder);
        let mut view = Self { order, entries: Vec::new(), chosen: 0, must_scroll: true, held: None };
        view.follow(draft);
        view.choose(draft.location());
        view
    }

    /// Reads the levels of the order. The one that is being edited is shown as it stands.
    pub fn follow(&mut self, draft: &Draft) {
        let entries = self.order.levels.iter().map(|level| {
            let own = level.location.is_same_file(draft.location()).then(|| draft.plain_text());
            let text = own.or_else(|| Some(level.location.read_text().ok()?.text.clone())).unwrap_or_default();
            Entry { location: level.location.clone(), title: level.title.clone(), text: text.into() }
        });
        (self.entries, self.held) = (entries.collect(), None);
        self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
    }

    pub fn chosen(&self) -> Option<&Location> {
        self.entries.get(self.chosen).map(|entry| &entry.location)
    }

    pub fn choose(&mut self, level: &Location) {
        self.chosen = self.entries.iter().position(|entry| entry.location.is_same_file(level)).unwrap_or(self.chosen);
        self.must_scroll = true;
    }

    pub fn survey(&self, survey: &mut Survey, only_draws: bool, waker: &Waker) {
        survey.advance(&self.entries, only_draws, waker);
    }

    /// That of its `pack.toml`, or else its folder's name in words.
    pub fn title(&self) -> String {
        let title = &self.order.title;
        if *title == self.order.folder().folder_name() { names::plain(title) } else { title.clone() }
    }

    /// The line below its title.
    pub fn summary(&self, survey: &Survey) -> String {
        let state = if survey.is_running() { " · playing them…" } else { "" };
        format!("{} · {}{state}", self.order.folder().folder_name(), counted(self.entries.len(), "level"))
    }

    /// It keeps places for `expected` levels, while some are still being generated.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        rect: Rect,
        survey: &Survey,
        expected: usize,
    ) -> Option<PackAction> {
        let (above, below) = rect.split_top_bottom_at_y(rect.top() + CHART_HEIGHT);
        let below = below.with_min_y(below.top() + GAP);
        let columns = (((below.width() - GAP) / (CARD.x + GAP)) as usize).max(1);
        let mut order = Vec::from_iter(0..self.entries.len());
        let keyed = self.keyed(ui, columns);
        let cards = |ui: &mut Ui| self.show_cards(ui, canvas, columns, expected, survey, &mut order);
        let list = &mut ui.new_child(egui::UiBuilder::new().max_rect(below));
        let area = ScrollArea::vertical().id_salt("pack").auto_shrink(false);
        let action =
            area.scroll_source(egui::scroll_area::ScrollSource { drag: false, ..Default::default() }).show(list, cards);

        let verdicts = Vec::from_iter(order.iter().map(|&level| survey.of(&self.entries[level])?.verdict.as_ref()));
        let chosen = order.iter().position(|&level| level == self.chosen).unwrap_or(0);
        let (chart, pointed) = panel(ui, canvas, above, |ui, _| chart::show(ui, &verdicts, chosen));
        if let Some(level) = pointed.map(|place| order[place]) {
            let entry = &self.entries[level];
            if chart.on_hover_ui_at_pointer(|ui| explain(ui, entry, survey.of(entry))).clicked() {
                (self.chosen, self.must_scroll) = (level, true);
            }
        }
        action.inner.or(keyed)
    }

    fn keyed(&mut self, ui: &Ui, columns: usize) -> Option<PackAction> {
        let (last, row) = (self.entries.len().checked_sub(1).filter(|_| takes_keys(ui))?, columns.cast_signed());
        for (key, step) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1), (Key::ArrowUp, -row), (Key::ArrowDown, row)] {
            let to = self.chosen.saturating_add_signed(step).min(last);
            if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key)) {
                return Some(PackAction::Move(self.chosen, to));
            } else if is_typed(ui, key) {
                (self.chosen, self.must_scroll) = (to, true);
            }
        }
        is_typed(ui, Key::Enter).then_some(PackAction::Open)
    }

    /// While a card is dragged, `order` becomes what it would be if the card were dropped.
    fn show_cards(
        &mut self,
        ui: &mut Ui,
        canvas: &mut Canvas,
        columns: usize,
        expected: usize,
        survey: &Survey,
        order: &mut Vec<usize>,
    ) -> Option<PackAction> {
        let pitch = vec2((ui.available_width() + GAP) / columns as f32, CARD.y + GAP);
        let size = vec2(ui.available_width(), pitch.y * order.len().max(expected).div_ceil(columns) as f32);
        let origin = ui.allocate_exact_size(size, Sense::hover()).0.min;
        let slot = |place: usize| {
            Rect::from_min_size(
                origin + pitch * vec2((place % columns) as f32, (place / columns) as f32),
                pitch - Vec2::splat(GAP),
            )
        };
        let (pointer, mut action) = (ui.input(|input| input.pointer.latest_pos()), None);
        if let Some(((from, _), pointer)) = self.held.zip(pointer) {
            let at = (pointer - origin) / pitch;
            let to = (at.y as usize * columns + (at.x as usize).min(columns - 1)).min(order.len() - 1);
            order.remove(from);
            order.insert(to, from);
            action = ui.input(|input| input.pointer.primary_released()).then_some(PackAction::Move(from, to));
            scroll_towards(ui, pointer.y);
        }
        self.held.take_if(|_| !ui.input(|input| input.pointer.primary_down()));
        if std::mem::take(&mut self.must_scroll) {
            ui.scroll_to_rect(slot(self.chosen), None);
        }
        let (unit, mut lifted) = (canvas.unit(), None);
        canvas.clipped(in_pixels(ui.clip_rect(), unit), |canvas| {
            for place in (order.len()..expected).filter(|&place| ui.is_rect_visible(slot(place))) {
                canvas.rounded(in_pixels(slot(place), unit), 12.0 * unit, EMPTY_PLACE);
            }
            for (place, &level) in order.iter().enumerate() {
                let response = ui.interact(slot(place), ui.id().with(level), Sense::CLICK | Sense::DRAG);
                action = self.sense(ui, level, &response).or(action.take());
                let entry = &self.entries[level];
                let card = Card { entry, findings: survey.of(entry), place, is_chosen: level == self.chosen };
                match self.held.zip(pointer).filter(|((held, _), _)| *held == level) {
                    Some(((_, grip), pointer)) => {
                        canvas.rounded(in_pixels(slot(place), unit), 12.0 * unit, EMPTY_PLACE);
                        lifted = Some((level, place, Rect::from_min_size(pointer - grip, slot(place).size())));
                    }
                    None if ui.is_rect_visible(slot(place)) => {
                        card.draw(canvas, in_pixels(slot(place), unit), response.hovered());
                        response.on_hover_ui(|ui| explain(ui, entry, card.findings));
                    }
                    None => {}
                }
            }
            if let Some((level, place, rect)) = lifted {
                let entry = &self.entries[level];
                Card { entry, findings: survey.of(entry), place, is_chosen: true }.draw(
                    canvas,
                    in_pixels(rect, unit),
                    true,
                );
            }
        });
        action
    }

    fn sense(&mut self, ui: &Ui, level: usize, card: &Response) -> Option<PackAction> {
        if card.is_pointer_button_down_on() {
            self.chosen = level;
        }
        if let Some(pressed) = ui.input(|input| input.pointer.press_origin())
            && card.drag_started_by(egui::PointerButton::Primary)
        {
            self.held = Some((level, pressed - card.rect.min));
        }
        card.double_clicked().then_some(PackAction::Open)
    }
}

/// A card that is held past the top or the bottom brings more into sight.
fn scroll_towards(ui: &Ui, y: f32) {
    let seen = ui.clip_rect().y_range().shrink(2.0 * GAP);
    if !seen.contains(y) {
        let step = vec2(0.0, (seen.clamp(y) - y).clamp(-2.0 * GAP, 2.0 * GAP));
        ui.scroll_with_delta_animation(step, egui::style::ScrollAnimation::none());
        ui.ctx().request_repaint();
    }
}

struct Card<'a> {
    entry: &'a Entry,
    findings: Option<&'a Findings>,
    place: usize,
    is_chosen: bool,
}

impl Card<'_> {
    fn draw(&self, canvas: &mut Canvas, rect: crate::view::Rect, is_hovered: bool) {
        let (unit, mut inside) = (canvas.unit(), rect.inset(8.0 * canvas.unit()));
        canvas.raised(rect, 12.0 * unit, if is_hovered { theme::PANEL.lighter(0.05) } else { theme::PANEL });
        let (figures, title) = (inside.cut_bottom(16.0 * unit), inside.cut_bottom(18.0 * unit));
        match self.findings.and_then(|found| found.picture.as_ref()) {
            Some(picture) => canvas.picture(picture, inside.fit(1.0), Look::PLAIN),
            None => canvas.rounded(inside.fit(1.0), 8.0 * unit, theme::WELL),
        }
        canvas.label(&self.entry.title, title, TextStyle::bold(12.0 * unit));
        canvas.label(&(self.place + 1).to_string(), figures, TextStyle::regular(11.5 * unit).dim());
        if let Some(verdict) = self.findings.and_then(|found| found.verdict.as_ref()) {
            let (figure, word, _, tint) = verdict.words();
            let text = if matches!(verdict, Verdict::Par { .. }) { format!("{figure} {word}") } else { figure };
            canvas.label(&text, figures, TextStyle::bold(12.0 * unit).colour(tint).align(Align::Right));
        }
        if self.is_chosen {
            canvas.outline(rect, 12.0 * unit, 2.0 * unit, theme::GOLD);
        }
    }
}

fn explain(ui: &mut Ui, entry: &Entry, findings: Option<&Findings>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.set_min_width(CARD.x * 1.5);
    ui.label(bold(&entry.title, 13.0));
    if let Some(verdict) = findings.and_then(|found| found.verdict.as_ref()) {
        ui.label(capitalised(&verdict.words().2));
        if let Verdict::WinRate { skills: Some(skills), .. } = verdict {
            ui.label(capitalised(&skills.in_words()));
        }
    }
    ui.label(dim(entry.location.file_name()));
}
