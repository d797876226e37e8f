//! Words over the board: messages that pass, and errors that stay.

use std::collections::VecDeque;

use crate::source::Diagnostics;
use crate::view::{Canvas, Point, Rect, TextStyle, ease, theme};

/// In seconds.
const FADE: f32 = 0.2;
const MOST_MESSAGES: usize = 3;
const MOST_LINES: usize = 14;

struct Message {
    text: String,
    age: f32,
    life: f32,
}

/// How long an error is shown, unless it is dismissed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    NextMove,
    /// The level loads again.
    Mended,
}

#[derive(Default)]
pub(super) struct Notices {
    messages: VecDeque<Message>,
    /// As a terminal would show it, with its source line.
    error: Option<(String, Until)>,
}

impl Notices {
    pub fn say(&mut self, text: String) {
        let was_shown = self.messages.iter().any(|message| message.text == text);
        self.messages.retain(|message| message.text != text);
        let life = (1.6 + text.len() as f32 * 0.05).min(8.0);
        self.messages.push_back(Message { text, age: if was_shown { FADE } else { 0.0 }, life });
        self.messages.drain(..self.messages.len().saturating_sub(MOST_MESSAGES));
    }

    pub fn complain(&mut self, errors: &Diagnostics, until: Until) {
        let (causes, warnings): (Vec<_>, Vec<_>) = errors.iter().partition(|found| found.is_error());
        let texts: Vec<String> = causes.into_iter().chain(warnings).map(ToString::to_string).collect();
        self.error = Some((texts.join("\n"), until));
    }

    pub fn move_made(&mut self) {
        self.error.take_if(|(_, until)| *until == Until::NextMove);
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.messages
            .iter()
            .map(|message| message.text.as_str())
            .chain(self.error.iter().map(|(text, _)| text.as_str()))
    }

    /// Tells whether there was an error to dismiss.
    pub fn dismiss(&mut self) -> bool {
        self.error.take().is_some()
    }

    pub fn update(&mut self, seconds: f32) {
        self.messages.iter_mut().for_each(|message| message.age += seconds);
        self.messages.retain(|message| message.age < message.life);
    }

    pub fn next_change(&self) -> Option<f32> {
        let until_fading =
            |message: &Message| if message.age < FADE { 0.0 } else { (message.life - FADE - message.age).max(0.0) };
        self.messages.iter().map(until_fading).reduce(f32::min)
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Rect, board: Rect) {
        let unit = canvas.unit();
        let style = TextStyle::bold(16.0 * unit).centred();
        let mut bottom = board.bottom() - 14.0 * unit;
        for Message { text, age, life } in self.messages.iter().rev() {
            let width = (canvas.text_width(text, style) + 2.0).min(440.0 * unit);
            let height = canvas.paragraph_height(text, width, style).min(5.0 * style.line_height());
            let words = Rect::new(board.centre().x - width / 2.0, bottom - height - 8.0 * unit, width, height);
            let pill = words.inset_by(-18.0 * unit, -8.0 * unit);
            canvas.faded(ease::out(age.min(life - age) / FADE), |canvas| {
                canvas.raised(pill, 18.0 * unit, theme::BACKDROP.faded(0.94));
                canvas.paragraph(text, words, style);
            });
            bottom = pill.y - 6.0 * unit;
        }
        if let Some((error, _)) = &self.error {
            draw_error(canvas, frame, error);
        }
    }
}

fn draw_error(canvas: &mut Canvas, mut frame: Rect, error: &str) {
    let unit = canvas.unit();
    let (style, padding) = (TextStyle::mono(12.0 * unit), 12.0 * unit);
    let text = error.replace('\t', "    ");
    let longest = text.lines().map(|line| canvas.text_width(line, style)).fold(240.0 * unit, f32::max);
    let width = (longest + 2.0).min(frame.w - 4.0 * padding);
    let height = canvas.paragraph_height(&text, width, style).min(MOST_LINES as f32 * style.line_height());
    let strip = frame.cut_top(height + 5.0 * padding);
    let panel =
        Rect::around(strip.centre() + Point::new(0.0, padding / 2.0), width + 2.0 * padding, height + 3.4 * padding);
    canvas.raised(panel, 10.0 * unit, theme::BACKDROP.faded(0.95));
    canvas.outline(panel, 10.0 * unit, 2.0 * unit, theme::BAD);
    let mut inside = panel.inset(padding);
    canvas.paragraph(&text, inside.cut_top(height), style);
    canvas.label(
        "The game goes on. Esc hides this.",
        inside.moved(Point::new(0.0, 3.0 * unit)),
        TextStyle::regular(12.0 * unit).dim(),
    );
}
