//! The HUD of a tall screen: how the game stands above the board, and the buttons below, where a thumb is.

use super::buttons::{self, Panel, SPACING, THUMB};
use super::gauges::{self, Gauge};
use super::{CAPTION, Card, Control, Facts, Hud, caption_height, draw_caption};
use crate::engine::{CounterId, Tray};
use crate::view::board::briefing::counter_tile;
use crate::view::{Canvas, Rect, TextStyle};

/// All in units.
const MARGIN: f32 = 8.0;
const TITLE: f32 = 40.0;
const GAUGES: f32 = 100.0;
/// Two lines of a reason.
const HEADLINE: f32 = 48.0;
const PADDING: f32 = 8.0;
const ROW: f32 = 52.0;
const TRAY_ROW: f32 = 96.0;
const QUEUE_ROW: f32 = 60.0;
/// A tray with more slots has another row.
const SLOTS_ACROSS: usize = 6;
const WIDEST_BUTTON: f32 = 96.0;
const WIDEST_WORDS: f32 = 150.0;
const WIDEST_GAUGE: f32 = 130.0;
/// A goal or a counter after so many starts another column.
const LIST_ROWS: usize = 2;

/// What stands below the board.
struct Deck {
    /// The next tile, the picture or the map. They stand to the left of `rows`.
    displays: Vec<Panel>,
    /// The game's own buttons. `None` is the choice of a size.
    rows: Vec<Option<Vec<Control>>>,
    common: Vec<Control>,
}

impl Deck {
    fn new(facts: &Facts, width: f32) -> Self {
        let (mut displays, mut own, mut has_sizes) = (Vec::new(), Vec::new(), false);
        for card in buttons::cards(facts, true) {
            match card.content {
                Panel::Buttons(rows, _) => own.push(rows.concat()),
                Panel::Size => has_sizes = true,
                Panel::Tray(_) => {}
                display => displays.push(display),
            }
        }
        let mut deck = Self { displays, rows: Vec::new(), common: own.pop().unwrap_or_default() };
        let room = width - deck.displays.iter().map(|display| side(display) + SPACING).sum::<f32>() + SPACING;
        let (mut row, mut used) = (Vec::new(), 0.0);
        let width = |control: Control| SPACING + if facts.has_words(control) { 2.0 * THUMB } else { THUMB };
        let total: f32 = own.iter().flatten().copied().map(width).sum();
        let fair_share = total / (total / room).ceil();
        for control in own.concat() {
            let needed = width(control);
            if (used + needed > room || used >= fair_share) && !row.is_empty() {
                deck.rows.push(Some(std::mem::take(&mut row)));
                used = 0.0;
            }
            row.push(control);
            used += needed;
        }
        deck.rows.extend((!row.is_empty()).then_some(Some(row)));
        deck.rows.extend(has_sizes.then_some(None));
        deck
    }

    /// Of all but the common buttons, with the space under it.
    fn upper_height(&self) -> f32 {
        let tallest = self.displays.iter().map(|display| side(display) + SPACING).fold(0.0, f32::max);
        tallest.max(self.rows.len() as f32 * (ROW + SPACING))
    }
}

fn side(display: &Panel) -> f32 {
    if matches!(display, Panel::Next(_)) { 1.4 * ROW } else { 2.0 * ROW + SPACING }
}

fn tray_height(tray: &Tray, facts: &Facts) -> f32 {
    let rows = tray.slots.len().div_ceil(SLOTS_ACROSS);
    let caption = if facts.tray_caption(tray).is_empty() { 0.0 } else { CAPTION };
    caption + 2.0 * PADDING + rows as f32 * if tray.drops && rows == 1 { TRAY_ROW } else { QUEUE_ROW }
}

struct Layout {
    title: Rect,
    gauges: Rect,
    board: Rect,
    /// One for each tray.
    trays: Vec<Rect>,
    upper: Rect,
    common: Rect,
    deck: Deck,
}

impl Layout {
    fn new(frame: Rect, unit: f32, facts: &Facts) -> Self {
        let mut rest = frame.inset(MARGIN * unit);
        let deck = Deck::new(facts, rest.w / unit);
        // What the board cannot use goes in part to the top and the bottom, which brings the rest nearer to it.
        let heights = Vec::from_iter(
            facts.scene.level.puzzle.rules.inputs.trays.iter().map(|tray| tray_height(tray, facts) + SPACING),
        );
        let needed = (TITLE + GAUGES + ROW + deck.upper_height() + heights.iter().sum::<f32>() + 2.0 * MARGIN) * unit
            + rest.w / facts.board_aspect();
        rest = rest.inset_by(0.0, ((rest.h - needed) * 0.2).max(0.0));
        let (title, gauges) = (rest.cut_top(TITLE * unit), rest.cut_top(GAUGES * unit));
        let (common, upper) = (rest.cut_bottom(ROW * unit), rest.cut_bottom(deck.upper_height() * unit));
        let mut below = rest.cut_bottom(heights.iter().sum::<f32>() * unit);
        let trays = heights
            .iter()
            .map(|height| Rect { h: (height - SPACING) * unit, ..below.cut_top(height * unit) })
            .collect();
        Self { title, gauges, trays, board: rest.inset_by(0.0, MARGIN * unit), upper, common, deck }
    }
}

pub(super) fn room(frame: Rect, unit: f32, facts: &Facts) -> Rect {
    Layout::new(frame, unit, facts).board
}

/// The part of what is `above` the board that leaves the gauges in sight: under them, or else in the title's place.
pub(super) fn headline(frame: Rect, unit: f32, above: Rect, facts: &Facts) -> Rect {
    let gauges = Layout::new(frame, unit, facts).gauges;
    let under = Rect::from_edges(above.x, gauges.bottom() + SPACING * unit, above.right(), above.bottom());
    if under.h >= HEADLINE * unit { under } else { Rect { h: gauges.y - SPACING * unit - above.y, ..above } }
}

impl Hud {
    pub(super) fn draw_portrait(&mut self, canvas: &mut Canvas, frame: Rect, headline: Rect, facts: &Facts) {
        let unit = canvas.unit();
        let Layout { title, gauges, trays, mut upper, common, deck, .. } = Layout::new(frame, unit, facts);
        if !facts.has_reason || headline.y > title.bottom() {
            canvas.label(&facts.scene.level.title, title, TextStyle::bold(21.0 * unit).centred());
        }
        self.draw_gauges(canvas, gauges, facts);
        for (tray, line) in facts.scene.level.puzzle.rules.inputs.trays.iter().zip(trays) {
            let (across, caption) =
                (tray.slots.len().div_ceil(tray.slots.len().div_ceil(SLOTS_ACROSS)), facts.tray_caption(tray));
            let panel = Rect::around(line.centre(), line.w.min(across as f32 * 1.2 * line.h), line.h).snapped();
            canvas.panel(panel);
            let mut inside = panel.inset(PADDING * unit);
            draw_caption(canvas, caption, inside.cut_top(if caption.is_empty() { 0.0 } else { CAPTION * unit }), unit);
            self.draw_tray(canvas, tray, inside, across, facts);
        }

        upper.cut_bottom(SPACING * unit);
        if deck.rows.is_empty() {
            let width = deck.displays.iter().map(|display| side(display) + SPACING).sum::<f32>() - SPACING;
            upper = Rect::around(upper.centre(), width * unit, upper.h);
        }
        for display in deck.displays {
            let panel = upper.cut_left(side(&display) * unit).fit(1.0).snapped();
            upper.cut_left(SPACING * unit);
            canvas.panel(panel);
            self.draw_panel(canvas, display, panel.inset(6.0 * unit), unit, facts);
        }
        for row in deck.rows.into_iter().rev() {
            let line = upper.cut_bottom(ROW * unit);
            upper.cut_bottom(SPACING * unit);
            match row {
                Some(controls) => self.draw_row(canvas, &controls, line, facts),
                None => self.draw_panel(canvas, Panel::Size, line, unit, facts),
            }
        }
        self.draw_row(canvas, &deck.common, common, facts);
    }

    fn draw_row(&mut self, canvas: &mut Canvas, controls: &[Control], line: Rect, facts: &Facts) {
        let has_words = |control: &Control| facts.has_words(*control);
        let weights: Vec<f32> = controls.iter().map(|control| if has_words(control) { 2.0 } else { 1.0 }).collect();
        let widest = if controls.iter().all(has_words) { WIDEST_WORDS / 2.0 } else { WIDEST_BUTTON };
        for (&control, rect) in controls.iter().zip(shares(line, &weights, widest, canvas.unit())) {
            self.draw_button(canvas, control, rect, facts);
        }
    }

    fn draw_gauges(&mut self, canvas: &mut Canvas, line: Rect, facts: &Facts) {
        let is_pictured = |&counter: &CounterId| counter_tile(&facts.scene.level.puzzle.rules, counter).is_some();
        let weight = |card: &Card<Gauge>| match &card.content {
            Gauge::Figure { .. } => 1.0,
            Gauge::Score if card.height > gauges::FIGURE => 1.4,
            Gauge::Score => 1.0,
            Gauge::Reminder(..) => 1.3,
            Gauge::Goals(goals, rows) => 0.1 + goals.len().div_ceil(*rows).max(1) as f32,
            Gauge::Counters(counters, rows) if counters.iter().all(is_pictured) => {
                0.8 * counters.len().div_ceil(*rows) as f32
            }
            Gauge::Counters(counters, rows) => 1.4 * counters.len().div_ceil(*rows) as f32,
        };
        let cards = gauges::cards(facts, LIST_ROWS);
        let weights: Vec<f32> = cards.iter().map(weight).collect();
        for ((card, weight), panel) in
            cards.into_iter().zip(&weights).zip(shares(line, &weights, WIDEST_GAUGE, canvas.unit()))
        {
            canvas.panel(panel);
            let mut inside = panel.inset(PADDING * canvas.unit());
            let heading = inside.cut_top(caption_height(&card) * canvas.unit());
            draw_caption(canvas, &card.caption, heading, heading.h / CAPTION);
            let unit = canvas.unit().min(inside.h / card.height.max(1.0)).min(panel.w / (80.0 * weight));
            self.draw_gauge(
                canvas,
                card.content,
                Rect::around(inside.centre(), inside.w, card.height * unit),
                unit,
                facts,
            );
        }
    }
}

/// Cuts the middle of a line into parts in proportion to `weights`, of which each 1 gets at most `widest` units.
fn shares(line: Rect, weights: &[f32], widest: f32, unit: f32) -> Vec<Rect> {
    let (total, gaps) = (weights.iter().sum::<f32>(), (weights.len() as f32 - 1.0) * SPACING * unit);
    let each = ((line.w - gaps) / total).min(widest * unit);
    let mut line = Rect::around(line.centre(), each * total + gaps, line.h);
    let cut = |weight: &f32| {
        let part = line.cut_left(each * weight).snapped();
        line.cut_left(SPACING * unit);
        part
    };
    weights.iter().map(cut).collect()
}
