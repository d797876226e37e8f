//! The layout of a card: rows from top to bottom, which scroll if they must, and buttons below.

use super::action::{MenuAction, Slider, Switch};
use super::confetti;
use super::scroll::Scroll;
use crate::play::progress::Settings;
use crate::view::widgets::Face;
use crate::view::{
    Align, Canvas, Colour, ControlState, Controls, Look, Picture, Point, Rect, Shape, TextStyle, ease, theme,
};

// All in units.
const PADDING: f32 = 26.0;
const GAP: f32 = 10.0;
const BUTTON_HEIGHT: f32 = 48.0;
const KEYS_WIDTH: f32 = 170.0;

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
    /// An error with its source line.
    Code(String),
    Goal(Emblem, String),
    /// Captioned figures, side by side.
    Figures(Vec<(Caption, String)>),
    /// Three stars, of which so many land one after another.
    Award(usize),
    /// Keys, and what they do.
    Keys(String, String),
    Button(MenuAction, Face<'static>),
    Switch(Switch),
    Slider(Slider),
}

pub(super) enum Emblem {
    Icon(&'static str),
    Tile(Vec<(Picture, Colour)>),
}

pub(super) enum Caption {
    Words(&'static str),
    Stars(usize),
    /// Words in gold, for something to be proud of.
    Boast(&'static str),
}

pub(super) struct Sheet {
    /// In units.
    pub width: f32,
    pub rows: Vec<Row>,
    /// In one line under the rows. The last is the widest.
    pub buttons: Vec<(MenuAction, Face<'static>)>,
}

/// What a sheet needs to know of the moment.
pub(super) struct Scene<'a> {
    pub controls: &'a mut Controls<MenuAction>,
    pub scroll: &'a mut Scroll,
    pub settings: Settings,
    pub accent: Colour,
    /// Seconds since the card appeared.
    pub age: f32,
}

impl Sheet {
    pub fn draw(&self, canvas: &mut Canvas, scene: &mut Scene) {
        let (unit, frame) = (canvas.unit(), canvas.bounds());
        let width = ((self.width - 2.0 * PADDING) * unit).round();
        let heights: Vec<f32> = self.rows.iter().map(|row| row.height(canvas, width)).collect();
        let body = heights.iter().map(|height| height + GAP * unit).sum::<f32>() - GAP * unit;
        let foot = if self.buttons.is_empty() { 0.0 } else { (BUTTON_HEIGHT + 2.0 * GAP) * unit };
        let height = (body + foot).min(frame.h - (2.0 * PADDING + 32.0) * unit);

        let mut inside = Rect::around(frame.centre(), width, height);
        let panel = inside.inset(-PADDING * unit).snapped();
        canvas.shadow(panel, 24.0 * unit, 30.0 * unit, theme::ACCENT.faded(0.25));
        canvas.raised(panel, 22.0 * unit, theme::PANEL);
        let wash = theme::ACCENT.faded(0.36).down_to(theme::ACCENT.faded(0.0));
        canvas.rounded(Rect { h: panel.h.min(150.0 * unit), ..panel }, 22.0 * unit, wash);

        let buttons = inside.cut_bottom(foot).cut_bottom(BUTTON_HEIGHT * unit);
        let mut content = scene.scroll.lay_out(canvas, inside, body);
        let clip = if scene.scroll.overflows() { inside.inset_by(-GAP * unit, 0.0) } else { frame };
        canvas.clipped(clip, |canvas| {
            for (row, height) in self.rows.iter().zip(heights) {
                row.draw(canvas, content.cut_top(height), scene);
                content.cut_top(GAP * unit);
            }
        });
        self.draw_buttons(canvas, buttons, scene.controls);
    }

    fn draw_buttons(&self, canvas: &mut Canvas, mut line: Rect, controls: &mut Controls<MenuAction>) {
        if self.buttons.len() == 1 {
            line = Rect::around(line.centre(), 220.0 * canvas.unit(), line.h);
        }
        for (index, &(action, face)) in self.buttons.iter().enumerate() {
            let is_last = index + 1 == self.buttons.len();
            let rect = line.cut_left(if is_last { line.w } else { canvas.button_width(face, line.h) });
            line.cut_left(GAP * canvas.unit());
            canvas.button(rect, face, controls.add(action, rect));
        }
    }
}

impl Row {
    /// The text and style of a row that is nothing but a paragraph.
    fn paragraph(&self, unit: f32) -> Option<(&str, TextStyle)> {
        Some(match self {
            Self::Title(text) => (text, TextStyle::bold(28.0 * unit).centred()),
            Self::Remark(text) => (text, TextStyle::regular(16.0 * unit).dim().centred()),
            Self::Prose(text) => (text, TextStyle::regular(16.0 * unit)),
            _ => return None,
        })
    }

    fn height(&self, canvas: &mut Canvas, width: f32) -> f32 {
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
                canvas.paragraph_height(meaning, width - (KEYS_WIDTH + 16.0) * unit, style)
            }
            Self::Eyebrow(_) => 20.0 * unit,
            Self::Figures(_) => 66.0 * unit,
            Self::Award(_) => 112.0 * unit,
            _ => BUTTON_HEIGHT * unit,
        };
        height.round()
    }

    fn draw(&self, canvas: &mut Canvas, mut rect: Rect, scene: &mut Scene) {
        let unit = canvas.unit();
        match self {
            Self::Title(_) | Self::Remark(_) | Self::Prose(_) => {
                if let Some((text, style)) = self.paragraph(unit) {
                    canvas.paragraph(text, rect, style);
                }
            }
            Self::Eyebrow(text) => {
                let style = TextStyle::bold(13.0 * unit).colour(scene.accent.lighter(0.45)).centred();
                canvas.label(&text.to_uppercase(), rect, style);
            }
            Self::Code(text) => {
                canvas.rounded(rect, 10.0 * unit, theme::WELL);
                let lines = Rect { h: rect.h, ..rect.inset(12.0 * unit) };
                canvas.paragraph(text, lines, TextStyle::mono(13.0 * unit));
            }
            Self::Goal(emblem, text) => goal(canvas, rect, emblem, text),
            Self::Figures(figures) => {
                for ((caption, value), rect) in figures.iter().zip(rect.columns(figures.len(), GAP * unit)) {
                    figure(canvas, rect, caption, value);
                }
            }
            Self::Award(stars) => award(canvas, rect, *stars, scene.age),
            Self::Keys(keys, meaning) => {
                let style = TextStyle::bold(14.0 * unit).colour(theme::GOLD).align(Align::Right);
                canvas.label(keys, rect.cut_left(KEYS_WIDTH * unit).cut_top(style.line_height()), style);
                rect.cut_left(16.0 * unit);
                canvas.paragraph(meaning, rect, TextStyle::regular(14.0 * unit));
            }
            &Self::Button(action, face) => canvas.button(rect, face, scene.controls.add(action, rect)),
            &Self::Switch(which) => {
                setting(canvas, rect, which.label(), scene.controls.add(MenuAction::Flip(which), rect));
                switch(canvas, rect, *which.value(&mut scene.settings));
            }
            &Self::Slider(which) => {
                setting(canvas, rect, which.label(), scene.controls.add(MenuAction::Adjust(which), rect));
                let value = *which.value(&mut scene.settings);
                slider(canvas, rect, which.share(value), value);
            }
        }
    }
}

/// Where the knob of the slider in `row` can go.
pub(super) fn slider_track(row: Rect) -> Rect {
    Rect::new(row.x + row.w * 0.45, row.centre().y - row.h / 12.0, row.w * 0.35, row.h / 6.0)
}

fn goal(canvas: &mut Canvas, rect: Rect, emblem: &Emblem, text: &str) {
    let unit = canvas.unit();
    canvas.rounded(rect, 12.0 * unit, theme::WELL.faded(0.8));
    let mut line = rect.inset_by(10.0 * unit, 6.0 * unit);
    let slot = line.cut_left(line.h);
    match emblem {
        Emblem::Icon(name) => canvas.icon(name, slot.inset(6.0 * unit), theme::GOLD),
        Emblem::Tile(layers) => layers.iter().for_each(|(picture, tint)| canvas.picture(picture, slot, *tint)),
    }
    line.cut_left(10.0 * unit);
    canvas.label(text, line, TextStyle::bold(17.0 * unit));
}

fn figure(canvas: &mut Canvas, rect: Rect, caption: &Caption, value: &str) {
    let unit = canvas.unit();
    canvas.rounded(rect, 12.0 * unit, theme::WELL.faded(0.8));
    let mut inside = rect.inset(9.0 * unit);
    let top = inside.cut_top(20.0 * unit);
    let small = TextStyle::bold(12.0 * unit).dim().centred();
    match *caption {
        Caption::Words(words) => canvas.label(&words.to_uppercase(), top, small),
        Caption::Boast(words) => canvas.label(&words.to_uppercase(), top, small.colour(theme::GOLD)),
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
        canvas.icon("star-empty", slot, look);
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

fn setting(canvas: &mut Canvas, rect: Rect, label: &str, state: ControlState) {
    let unit = canvas.unit();
    canvas.rounded(rect, 12.0 * unit, theme::CELLS[1].lighter(if state.hovered { 0.06 } else { 0.0 }));
    canvas.label(label, rect.inset_by(16.0 * unit, 0.0), TextStyle::bold(16.0 * unit));
    canvas.focus_ring(rect, 12.0 * unit, state);
}

fn switch(canvas: &mut Canvas, row: Rect, on: bool) {
    let unit = canvas.unit();
    let mut line = row.inset_by(14.0 * unit, 11.0 * unit);
    let mut track = line.cut_right(48.0 * unit).snapped();
    canvas.rounded(track, track.h, if on { theme::GOOD } else { theme::WELL });
    let knob = if on { track.cut_right(track.h) } else { track.cut_left(track.h) };
    canvas.shape(Shape::Disc, knob.inset((3.0 * unit).round()), theme::TEXT);
    line.cut_right(10.0 * unit);
    canvas.label(if on { "On" } else { "Off" }, line, reading(unit));
}

fn slider(canvas: &mut Canvas, row: Rect, share: f32, percent: u16) {
    let (unit, track) = (canvas.unit(), slider_track(row));
    canvas.meter(track, share, theme::GOOD);
    let knob = Point::new(track.x + track.w * share, track.centre().y);
    canvas.shape(Shape::Disc, Rect::around(knob, 20.0 * unit, 20.0 * unit), theme::TEXT);
    canvas.label(&format!("{percent}%"), row.inset_by(16.0 * unit, 0.0), reading(unit));
}

fn reading(unit: f32) -> TextStyle {
    TextStyle::regular(15.0 * unit).dim().align(Align::Right)
}
