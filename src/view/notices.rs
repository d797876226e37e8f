//! What the player is told during a game, in a window or a terminal: toasts, and a hint's reason or an error that stays.

use std::cell::Cell;

use super::toasts::Toasts;
use super::{Canvas, Point, Rect, TextStyle, verdict};
use crate::engine::{Outcome, Refusal, Rejection};
use crate::level::{Level, Word, Words};
use crate::midend::{Answer, Danger, News, Order, Status};
use crate::play::Command;
use crate::source::{Diagnostic, Diagnostics, printable};

const MOST_LINES: usize = 14;
/// After so many moves, a restart says that it can be undone.
const WORTH_KEEPING: u32 = 5;

/// How long an error is shown, unless it is dismissed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Until {
    NextMove,
    Reloaded,
}

#[derive(Default)]
pub(crate) struct Notices {
    pub toasts: Toasts,
    /// What a hint has to say, or the like, until the next move.
    pub reason: Option<String>,
    /// Why the game is lost, if it is and that is known.
    pub loss: Option<String>,
    /// As a terminal would show it, with its source line.
    error: Option<(String, Until)>,
    /// Where the error was last drawn.
    error_panel: Cell<Rect>,
}

impl Notices {
    /// Puts into words whatever `news` has for the player. A script's own messages come with its beats.
    pub fn hear(&mut self, news: &News, status: &Status, level: &Level) {
        let words = level.words();
        let text = match news {
            News::Answered(answer) => return self.hear_answer(answer, status, level),
            News::Failed(errors) => return self.show_error(errors, Until::Reloaded),
            News::Remark(text) => text.clone(),
            News::Outdated => words.get(Word::LevelOutdated).into(),
            News::Hint(None) => {
                return self.reason =
                    Some(words.get(if status.can_undo { Word::NoHintUndo } else { Word::NoHint }).into());
            }
            News::Hint(Some(hint)) => {
                return self.reason = hint.why.as_ref().map(|why| printable(words.script(why, None)));
            }
            News::NotRecorded(error) => not_recorded(error),
            News::Opened(_)
            | News::Route(_)
            | News::Preview(..)
            | News::Examples(..)
            | News::HintsLeft(_)
            | News::Best(_)
            | News::Saved(_) => {
                return;
            }
        };
        self.toasts.add(text);
    }

    fn hear_answer(&mut self, answer: &Answer, before: &Status, level: &Level) {
        let words = level.words();
        match &answer.result {
            Ok(beats) => {
                self.loss = verdict::loss(beats, level);
                let is_new = |danger: &&Danger| !before.dangers.iter().any(|old| old.is_like(danger));
                if answer.order.rewinds() {
                    self.toasts = Toasts::default();
                } else if let Some(danger) = answer.status.dangers.iter().find(is_new) {
                    self.toasts.add(verdict::warning(danger, level));
                }
                if answer.order == Order::Do(Command::Restart)
                    && before.outcome == Outcome::Playing
                    && before.moves >= WORTH_KEEPING
                    && answer.status.can_undo
                {
                    self.toasts.add(words.get(Word::Restarted).to_owned());
                }
                if !matches!(answer.order, Order::Wait(_)) {
                    self.reason = verdict::still_missing(&answer.status, level);
                    self.error.take_if(|(_, until)| *until == Until::NextMove);
                }
            }
            Err(Rejection::Failed(error)) => self.show_error(&error.clone().into(), Until::NextMove),
            Err(Rejection::Refused(why @ (Refusal::OutOfMoves | Refusal::NoneLeft))) => {
                let word = match why {
                    Refusal::OutOfMoves => Word::TooFewMoves,
                    _ if answer.order.is_undo() => Word::NoUndosLeft,
                    _ => Word::NoneLeft,
                };
                self.toasts.add(words.get(word).to_owned());
            }
            Err(Rejection::Refused(_)) => {}
        }
    }

    fn show_error(&mut self, errors: &Diagnostics, until: Until) {
        let (causes, warnings): (Vec<_>, Vec<_>) = errors.iter().partition(|found| found.is_error());
        let texts: Vec<String> = causes.into_iter().chain(warnings).map(ToString::to_string).collect();
        self.error = Some((texts.join("\n"), until));
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.toasts.texts().chain(self.reason.as_deref()).chain(self.error.iter().map(|(text, _)| text.as_str()))
    }

    /// Tells whether there was an error to dismiss.
    pub fn dismiss(&mut self) -> bool {
        self.error.take().is_some()
    }

    /// As [`Self::dismiss`], for a press on the error.
    pub fn dismiss_at(&mut self, at: Point) -> bool {
        self.error_panel.get().contains(at) && self.dismiss()
    }

    /// It stands at the foot of `room`, and runs on below that if it must.
    pub fn draw_reason(&self, canvas: &mut Canvas, room: Rect) {
        let (Some(reason), unit) = (&self.reason, canvas.unit()) else { return };
        let (padding, icon) = (Point::new(12.0, 6.0) * unit, 30.0 * unit);
        let widest = room.w.min(640.0 * unit) - 2.0 * padding.x - icon;
        let [large, small] = [15.0, 13.0].map(|size| TextStyle::bold(size * unit));
        let style =
            if canvas.paragraph_height(reason, widest, large) + 2.0 * padding.y > room.h { small } else { large };
        let width = (canvas.text_width(reason, style) + 2.0).min(widest);
        let height = canvas.paragraph_height(reason, width, style).min(MOST_LINES as f32 * style.line_height());
        let size = Point::new(width + icon, height.max(icon)) + padding * 2.0;
        let panel = Rect::new(room.centre().x - size.x / 2.0, (room.bottom() - size.y).max(room.y), size.x, size.y);
        canvas.raised(panel.snapped(), 12.0 * unit, canvas.colours.panel);
        canvas.outline(panel.snapped(), 12.0 * unit, 1.5 * unit, canvas.colours.primary.faded(0.8));
        let mut inside = panel.inset_by(padding.x, padding.y);
        canvas.icon("hint", inside.cut_left(icon).cut_left(0.72 * icon).fit(1.0), canvas.colours.primary);
        canvas.paragraph(reason, Rect::around(inside.centre(), width, height), style);
    }

    pub fn has_reason(&self) -> bool {
        self.reason.is_some()
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: Rect, board: Rect, words: &Words) {
        self.toasts.draw(canvas, board);
        if let Some((error, _)) = &self.error {
            self.error_panel.set(draw_error(canvas, frame, error, words.get(Word::GameGoesOn)));
        }
    }
}

pub(crate) fn not_recorded(error: &Diagnostic) -> String {
    format!("The game is not being recorded: {}.", error.message())
}

fn draw_error(canvas: &mut Canvas, mut frame: Rect, error: &str, advice: &str) -> Rect {
    let unit = canvas.unit();
    let (style, padding) = (TextStyle::mono(12.0 * unit), 12.0 * unit);
    let text = error.replace('\t', "    ");
    let longest = text.lines().map(|line| canvas.text_width(line, style)).fold(240.0 * unit, f32::max);
    let width = (longest + 2.0).min(frame.w - 4.0 * padding);
    let height = canvas.paragraph_height(&text, width, style).min(MOST_LINES as f32 * style.line_height());
    let strip = frame.cut_top(height + 5.0 * padding);
    let panel =
        Rect::around(strip.centre() + Point::new(0.0, padding / 2.0), width + 2.0 * padding, height + 3.4 * padding);
    canvas.raised(panel, 10.0 * unit, canvas.colours.backdrop.faded(0.95));
    canvas.outline(panel, 10.0 * unit, 2.0 * unit, canvas.colours.bad);
    let mut inside = panel.inset(padding);
    canvas.paragraph(&text, inside.cut_top(height), style);
    canvas.label(advice, inside.moved(Point::new(0.0, 3.0 * unit)), TextStyle::regular(12.0 * unit).dim());
    panel
}
