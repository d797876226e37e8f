//! Short notices that appear at the foot of the window and go by themselves.

use std::collections::VecDeque;

use crate::view::{Canvas, Point, Rect, TextStyle, ease, theme};

const FADE_SECONDS: f32 = 0.25;

/// They show one at a time, in order.
#[derive(Default)]
pub(super) struct Toasts {
    waiting: VecDeque<String>,
    age: f32,
}

impl Toasts {
    pub fn add(&mut self, text: String) {
        if !self.waiting.contains(&text) {
            self.waiting.push_back(text);
        }
    }

    pub fn update(&mut self, seconds: f32) {
        let Some(text) = self.waiting.front() else { return };
        self.age += seconds;
        if self.age >= lifetime(text) {
            self.waiting.pop_front();
            self.age = 0.0;
        }
    }

    /// Seconds until the picture changes.
    pub fn next_change(&self) -> Option<f32> {
        let until_fade = lifetime(self.waiting.front()?) - FADE_SECONDS - self.age;
        Some(if self.age < FADE_SECONDS { 0.0 } else { until_fade.max(0.0) })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(text) = self.waiting.front() else { return };
        let (unit, frame) = (canvas.unit(), canvas.bounds());
        let style = TextStyle::regular(15.0 * unit).centred();
        let width = (canvas.text_width(text, style) + 1.0).min(620.0 * unit);
        let height = canvas.paragraph_height(text, width, style).min(frame.h / 3.0);
        let centre = Point::new(frame.centre().x, frame.bottom() - 34.0 * unit - height / 2.0);
        let words = Rect::around(centre, width, height);
        let shown = self.age.min(lifetime(text) - self.age) / FADE_SECONDS;
        canvas.faded(ease::out(shown), |canvas| {
            let slip = words.inset_by(-20.0 * unit, -12.0 * unit);
            canvas.raised(slip, 12.0 * unit, theme::BUTTON);
            canvas.outline(slip, 12.0 * unit, 1.5 * unit, theme::GOLD);
            canvas.paragraph(text, words, style);
        });
    }
}

/// Long enough to read at leisure.
fn lifetime(text: &str) -> f32 {
    (3.0 + text.len() as f32 / 20.0).min(12.0)
}
