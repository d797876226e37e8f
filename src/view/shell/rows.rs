//! The rows and buttons of a card: how tall each is, and how it is drawn.

use super::action::{MenuAction, Slider, Switch};
use super::confetti;
use crate::level::{Word, Words};
use crate::play::progress::Settings;
use crate::view::board::{Emblem, LegendLine, Lesson};
use crate::view::widgets::Face;
use crate::view::{Align, Canvas, Colour, ControlState, Controls, Look, Point, Rect, Shape, TextStyle, ease, theme};

// All in units.
pub(super) const GAP: f32 = 10.0;
pub(super) const BUTTON_HEIGHT: f32 = 48.0;
const KEYS_WIDTH: f32 = 170.0;
const LESSON_HEIGHT: f32 = 236.0;
/// What the picture of a line of the legend takes, and its sign for an example.
const EMBLEM_WIDTH: f32 = 84.0;
const SIGN_WIDTH: f32 = 34.0;

/// Seconds after the results appear at which star `index` lands.
pub(super) fn star_time(index: usize) -> f32 {
    0.55 + 0.4 * index as f32
}

pub(super) enum Row {
    /// A few small words above a title or a section.
    Eyebrow(String),
    Title(String),
    /// Centred.
    Remark(String),
    Prose(String),
    /// A paragraph of a licence.
    SmallPrint(String),
    /// An error with its source line.
    Code(String),
    /// With how much is left of it, or nothing.
    Goal(Emblem, String, String),
    /// With its number in the legend.
    Legend(usize, LegendLine),
    /// Where the card's lesson plays.
    Lesson,
    /// Captioned figures, side by side.
    Figures(Vec<(Caption, String)>),
    /// Three stars, of which so many land one after another.
    Award(usize),
    /// Keys, and what they do.
    Keys(String, String),
    Button(Choice),
    Switch(Switch),
    Slider(Slider),
}

pub(super) enum Caption {
    Words(Word),
    Stars(usize),
    /// Words in the primary colour, as for a new best.
    Highlight(Word),
}

/// A button.
pub(super) struct Choice {
    pub action: MenuAction,
    icon: &'static str,
    text: String,
    pub is_primary: bool,
}

impl Choice {
    pub fn new(action: MenuAction, icon: &'static str, text: &str) -> Self {
        Self { action, icon, text: text.to_owned(), is_primary: false }
    }

    pub fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }

    pub fn face(&self) -> Face<'_> {
        let face = Face::new(self.icon, &self.text);
        if self.is_primary { face.primary() } else { face }
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, controls: &mut Controls<MenuAction>) {
        canvas.button(rect, self.face(), controls.add(self.action, rect));
    }
}

/// What drawing a row needs of its card.
pub(super) struct DrawContext<'a> {
    pub controls: &'a mut Controls<MenuAction>,
    pub settings: Settings,
    pub words: &'a Words,
    pub accent: Colour,
    pub lesson: Option<&'a Lesson>,
    /// Seconds since the card appeared.
    pub age: f32,
}

/// The share of a row that its keys take.
fn keys_width(row: f32, unit: f32) -> f32 {
    (KEYS_WIDTH * unit).min(0.38 * row)
}

impl Row {
    /// The text and style of a row that is nothing but a paragraph.
    fn paragraph(&self, unit: f32) -> Option<(&str, TextStyle)> {
        Some(match self {
            Self::Title(text) => (text, TextStyle::bold(28.0 * unit).centred()),
            Self::Remark(text) => (text, TextStyle::regular(16.0 * unit).dim().centred()),
            Self::Prose(text) => (text, TextStyle::regular(16.0 * unit)),
            Self::SmallPrint(text) => (text, TextStyle::regular(12.0 * unit).dim()),
            _ => return None,
        })
    }

    pub fn height(&self, canvas: &mut Canvas, width: f32) -> f32 {
        let unit = canvas.unit();
        if let Some((text, style)) = self.paragraph(unit) {
            return canvas.paragraph_height(text, width, style);
        }
        let height = match self {
            Self::Code(text) => {
                let style = TextStyle::mono(13.0 * unit);
                canvas.paragraph_height(text, width - 24.0 * unit, style) + 24.0 * unit
            }
            Self::Keys(_, meaning) => {
                let style = TextStyle::regular(14.0 * unit);
                canvas.paragraph_height(meaning, width - keys_width(width, unit) - 16.0 * unit, style)
            }
            Self::Legend(_, line) => {
                let room = width - (EMBLEM_WIDTH + SIGN_WIDTH) * unit;
                (canvas.paragraph_height(&line.text, room, legend_style(unit)) + 14.0 * unit).max(52.0 * unit)
            }
            Self::Lesson => (LESSON_HEIGHT * unit).min(0.42 * canvas.bounds().h),
            Self::Eyebrow(_) => 20.0 * unit,
            Self::Figures(_) => 66.0 * unit,
            Self::Award(_) => 112.0 * unit,
            _ => BUTTON_HEIGHT * unit,
        };
        height.round()
    }

    pub fn draw(&self, canvas: &mut Canvas, mut rect: Rect, viewport: Rect, context: &mut DrawContext) {
        let unit = canvas.unit();
        match self {
            Self::Title(_) | Self::Remark(_) | Self::Prose(_) | Self::SmallPrint(_) => {
                if let Some((text, style)) = self.paragraph(unit).filter(|_| canvas.can_see(rect)) {
                    canvas.paragraph(text, rect, style);
                }
            }
            Self::Eyebrow(text) => {
                let style =
                    TextStyle::bold(13.0 * unit).colour(context.accent.mix(canvas.colours.text, 0.45)).centred();
                canvas.label(&text.to_uppercase(), rect, style);
            }
            Self::Code(text) => {
                canvas.rounded(rect, 10.0 * unit, canvas.colours.well);
                let lines = Rect { h: rect.h, ..rect.inset(12.0 * unit) };
                canvas.paragraph(text, lines, TextStyle::mono(13.0 * unit));
            }
            Self::Goal(emblem, text, left) => goal(canvas, rect, emblem, text, left),
            Self::Legend(number, line) => {
                let state =
                    line.has_example.then(|| context.controls.add_within(MenuAction::Example(*number), rect, viewport));
                legend_line(canvas, rect, line, state.unwrap_or_default());
            }
            Self::Lesson => {
                context.controls.add_within(MenuAction::Replay, rect, viewport);
                context.lesson.inspect(|lesson| lesson.draw(canvas, rect));
            }
            Self::Figures(figures) => {
                for ((caption, value), rect) in figures.iter().zip(rect.columns(figures.len(), GAP * unit)) {
                    figure(canvas, rect, caption, value, context.words);
                }
            }
            Self::Award(stars) => award(canvas, rect, *stars, context.age),
            Self::Keys(keys, meaning) => {
                let style = TextStyle::bold(14.0 * unit).colour(canvas.colours.primary).align(Align::Right);
                canvas.label(keys, rect.cut_left(keys_width(rect.w, unit)).cut_top(style.line_height()), style);
                rect.cut_left(16.0 * unit);
                canvas.paragraph(meaning, rect, TextStyle::regular(14.0 * unit));
            }
            Self::Button(choice) => choice.draw(canvas, rect, context.controls),
            &Self::Switch(which) => {
                let state = context.controls.add(MenuAction::Flip(which), rect);
                setting(canvas, rect, context.words.get(which.label()), rect.w - 120.0 * unit, state);
                switch(canvas, rect, *which.value(&mut context.settings), context.words);
            }
            &Self::Slider(which) => {
                let state = context.controls.add(MenuAction::Adjust(which), rect);
                setting(
                    canvas,
                    rect,
                    context.words.get(which.label()),
                    slider_track(rect).x - rect.x - 26.0 * unit,
                    state,
                );
                let value = *which.value(&mut context.settings);
                slider(canvas, rect, which.share(value), &context.words.count(Word::Percent, value));
            }
        }
    }
}

/// Where the knob of the slider in `row` can go.
pub(super) fn slider_track(row: Rect) -> Rect {
    Rect::new(row.x + row.w * 0.45, row.centre().y - row.h / 12.0, row.w * 0.32, row.h / 6.0)
}

fn goal(canvas: &mut Canvas, rect: Rect, emblem: &Emblem, text: &str, left: &str) {
    let unit = canvas.unit();
    canvas.rounded(rect, 12.0 * unit, canvas.colours.well.faded(0.8));
    let mut line = rect.inset_by(10.0 * unit, 6.0 * unit);
    emblem.draw(canvas, line.cut_left(line.h));
    line.cut_left(10.0 * unit);
    let style = TextStyle::bold(16.0 * unit).colour(canvas.colours.bad).align(Align::Right);
    let width = canvas.text_width(left, style) + if left.is_empty() { 0.0 } else { 8.0 * unit };
    canvas.label(left, line.cut_right(width), style);
    canvas.label(text, line, TextStyle::bold(17.0 * unit));
}

fn legend_style(unit: f32) -> TextStyle {
    TextStyle::regular(14.5 * unit)
}

fn legend_line(canvas: &mut Canvas, rect: Rect, line: &LegendLine, state: ControlState) {
    let (unit, mut rest) = (canvas.unit(), rect);
    canvas.rounded(rect, 12.0 * unit, canvas.colours.well.lighter(if state.hovered { 0.08 } else { 0.0 }).faded(0.8));
    canvas.focus_ring(rect, 12.0 * unit, state);
    line.emblem.draw(canvas, Rect::around(rest.cut_left(EMBLEM_WIDTH * unit).centre(), 70.0 * unit, 40.0 * unit));
    let sign = Rect::around(rest.cut_right(SIGN_WIDTH * unit).centre(), 18.0 * unit, 18.0 * unit);
    if line.has_example {
        canvas.icon("play", sign, canvas.colours.primary);
    }
    let height = canvas.paragraph_height(&line.text, rest.w, legend_style(unit));
    canvas.paragraph(&line.text, Rect::around(rest.centre(), rest.w, height), legend_style(unit));
}

fn figure(canvas: &mut Canvas, rect: Rect, caption: &Caption, value: &str, words: &Words) {
    let unit = canvas.unit();
    canvas.rounded(rect, 12.0 * unit, canvas.colours.well.faded(0.8));
    let mut inside = rect.inset(9.0 * unit);
    let top = inside.cut_top(20.0 * unit);
    let small = TextStyle::bold(12.0 * unit).dim().centred();
    match *caption {
        Caption::Words(word) => canvas.label(&words.get(word).to_uppercase(), top, small),
        Caption::Highlight(word) => {
            canvas.label(&words.get(word).to_uppercase(), top, small.colour(canvas.colours.primary))
        }
        Caption::Stars(count) => canvas.stars(top, count, count),
    }
    canvas.label(value, inside, TextStyle::bold(20.0 * unit).centred());
}

fn award(canvas: &mut Canvas, rect: Rect, stars: usize, age: f32) {
    const FALL_SECONDS: f32 = 0.25;
    for index in 0..3 {
        let side = index as f32 - 1.0;
        let size = rect.h * (0.95 - 0.2 * side.abs());
        let centre = rect.centre() + Point::new(side * 0.92, 0.14 * side.abs() - 0.04) * rect.h;
        let slot = Rect::around(centre, size, size);
        let look = Look::PLAIN.rotated(0.22 * side);
        canvas.empty_star(slot, look);
        if index < stars {
            let landed = age - star_time(index);
            let fallen = ease::progress(landed, -FALL_SECONDS, FALL_SECONDS);
            let bounce = 0.2 * (1.0 - ease::overshoot(landed / 0.35));
            let scale = 1.0 + 1.8 * (1.0 - fallen * fallen) - bounce;
            let halo = Look::tinted(theme::GOLD.faded(0.4 * fallen)).additive();
            canvas.shape(Shape::Glow, slot.inset(-0.4 * size), halo);
            canvas.icon("star", slot, look.scaled(scale).faded(fallen));
            confetti::sparks(canvas, slot, landed);
        }
    }
}

fn setting(canvas: &mut Canvas, rect: Rect, label: &str, room: f32, state: ControlState) {
    let unit = canvas.unit();
    canvas.rounded(rect, 12.0 * unit, canvas.colours.card.lighter(if state.hovered { 0.1 } else { 0.04 }));
    canvas.label(label, Rect { w: room, ..rect.inset_by(16.0 * unit, 0.0) }, TextStyle::bold(16.0 * unit));
    canvas.focus_ring(rect, 12.0 * unit, state);
}

fn switch(canvas: &mut Canvas, row: Rect, on: bool, words: &Words) {
    let unit = canvas.unit();
    let mut line = row.inset_by(14.0 * unit, 11.0 * unit);
    let mut track = line.cut_right(48.0 * unit).snapped();
    canvas.rounded(track, track.h, if on { canvas.colours.good } else { canvas.colours.well });
    let knob = if on { track.cut_right(track.h) } else { track.cut_left(track.h) };
    canvas.shape(Shape::Disc, knob.inset((3.0 * unit).round()), canvas.colours.text);
    line.cut_right(10.0 * unit);
    canvas.label(words.get(if on { Word::On } else { Word::Off }), line, reading(unit));
}

fn slider(canvas: &mut Canvas, row: Rect, share: f32, percent: &str) {
    let (unit, track) = (canvas.unit(), slider_track(row));
    canvas.meter(track, share, canvas.colours.good);
    let knob = Point::new(track.x + track.w * share, track.centre().y);
    canvas.shape(Shape::Disc, Rect::around(knob, 20.0 * unit, 20.0 * unit), canvas.colours.text);
    canvas.label(percent, row.inset_by(16.0 * unit, 0.0), reading(unit));
}

fn reading(unit: f32) -> TextStyle {
    TextStyle::regular(15.0 * unit).dim().align(Align::Right)
}
