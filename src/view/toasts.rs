//! Short messages that appear at the foot of the screen and go by themselves.

use std::collections::VecDeque;

use super::{Canvas, Rect, TextStyle, ease};

/// In seconds.
const FADE: f32 = 0.2;
const MOST_TOASTS: usize = 3;
const MOST_LINES: usize = 6;

struct Toast {
    text: String,
    age: f32,
    life: f32,
}

/// The newest is at the bottom.
#[derive(Default)]
pub(crate) struct Toasts(VecDeque<Toast>);

impl Toasts {
    pub fn add(&mut self, text: String) {
        let was_shown = self.texts().any(|shown| shown == text);
        self.0.retain(|toast| toast.text != text);
        let life = (1.6 + text.chars().count() as f32 * 0.06).min(12.0);
        self.0.push_back(Toast { text, age: if was_shown { FADE } else { 0.0 }, life });
        self.0.drain(..self.0.len().saturating_sub(MOST_TOASTS));
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|toast| toast.text.as_str())
    }

    pub fn update(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|toast| toast.age += seconds);
        self.0.retain(|toast| toast.age < toast.life);
    }

    /// Seconds until the picture changes.
    pub fn next_change(&self) -> Option<f32> {
        let until_fading =
            |toast: &Toast| if toast.age < FADE { 0.0 } else { (toast.life - FADE - toast.age).max(0.0) };
        self.0.iter().map(until_fading).reduce(f32::min)
    }

    /// Stacks them from the bottom of `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let unit = canvas.unit();
        let style = TextStyle::bold(16.0 * unit).centred();
        let mut bottom = area.bottom() - 14.0 * unit;
        for Toast { text, age, life } in self.0.iter().rev() {
            let width = (canvas.text_width(text, style) + 2.0).min(440.0 * unit).min(canvas.bounds().w - 56.0 * unit);
            let height = canvas.paragraph_height(text, width, style).min(MOST_LINES as f32 * style.line_height());
            let words = Rect::new(area.centre().x - width / 2.0, bottom - height - 8.0 * unit, width, height);
            let pill = words.inset_by(-18.0 * unit, -8.0 * unit);
            canvas.faded(ease::out(age.min(life - age) / FADE), |canvas| {
                canvas.raised(pill, 18.0 * unit, canvas.colours.backdrop.faded(0.94));
                canvas.paragraph(text, words, style);
            });
            bottom = pill.y - 6.0 * unit;
        }
    }
}
