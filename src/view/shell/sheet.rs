//! The layout of a card: rows from top to bottom, which scroll if they must, and buttons below.

use super::action::MenuAction;
use super::rows::{BUTTON_HEIGHT, Choice, DrawContext, GAP, Row};
use super::scroll::Scroll;
use crate::view::{Canvas, Controls, Rect};

// In units.
const PADDING: f32 = 26.0;
const PORTRAIT_PADDING: f32 = 18.0;

pub(super) struct Sheet {
    /// In units.
    pub width: f32,
    pub rows: Vec<Row>,
    /// In one line under the rows. The last is the widest.
    pub buttons: Vec<Choice>,
    /// Of the rows, at the width and the unit at which they were last drawn.
    pub heights: Option<([f32; 2], Vec<f32>)>,
}

impl Sheet {
    pub fn draw(&mut self, canvas: &mut Canvas, scroll: &mut Scroll, context: &mut DrawContext) {
        let (unit, frame) = (canvas.unit(), canvas.bounds());
        let padding = if canvas.is_portrait() { PORTRAIT_PADDING } else { PADDING } * unit;
        let width = ((self.width * unit).min(frame.w - 24.0 * unit) - 2.0 * padding).round();
        self.heights.take_if(|(measure, _)| *measure != [width, unit]);
        let measure = || ([width, unit], self.rows.iter().map(|row| row.height(canvas, width)).collect());
        let (_, heights) = self.heights.get_or_insert_with(measure);
        let body = heights.iter().map(|height| height + GAP * unit).sum::<f32>() - GAP * unit;
        let lines = button_lines(canvas, &self.buttons, width);
        let foot = if lines.is_empty() { 0.0 } else { (lines.len() as f32 * (BUTTON_HEIGHT + GAP) + GAP) * unit };
        let height = (body + foot).min(frame.h - 2.0 * padding - 32.0 * unit);

        let mut inside = Rect::around(frame.centre(), width, height);
        let panel = inside.inset(-padding).snapped();
        canvas.shadow(panel, 24.0 * unit, 30.0 * unit, canvas.colours.accent.faded(0.25));
        canvas.raised(panel, 22.0 * unit, canvas.colours.panel);
        let wash = canvas.colours.accent.faded(0.36).down_to(canvas.colours.accent.faded(0.0));
        canvas.rounded(Rect { h: panel.h.min(150.0 * unit), ..panel }, 22.0 * unit, wash);

        let mut buttons = inside.cut_bottom(foot);
        let mut content = scroll.lay_out(canvas, inside, body);
        let clip = if scroll.overflows() { inside.inset_by(-GAP * unit, 0.0) } else { frame };
        canvas.clipped(clip, |canvas| {
            for (row, &height) in self.rows.iter().zip(heights.iter()) {
                row.draw(canvas, content.cut_top(height), clip, context);
                content.cut_top(GAP * unit);
            }
        });
        buttons.cut_top(GAP * unit);
        for line in lines {
            let rect = buttons.cut_top((GAP + BUTTON_HEIGHT) * unit).cut_bottom(BUTTON_HEIGHT * unit);
            let is_alone = self.buttons.len() == 1;
            let rect = if is_alone { Rect::around(rect.centre(), 220.0 * unit, rect.h) } else { rect };
            draw_buttons(canvas, line, rect, context.controls);
        }
    }
}

/// The last button has a line of its own if they do not all fit in one.
fn button_lines<'a>(canvas: &mut Canvas, buttons: &'a [Choice], width: f32) -> Vec<&'a [Choice]> {
    let unit = canvas.unit();
    let needed: f32 = buttons.iter().map(|it| canvas.button_width(it.face(), BUTTON_HEIGHT * unit) + GAP * unit).sum();
    let on_first = if needed - GAP * unit <= width { buttons.len() } else { buttons.len() - 1 };
    [&buttons[..on_first], &buttons[on_first..]].into_iter().filter(|line| !line.is_empty()).collect()
}

/// The last takes the room that is spare. Where there is none, all give way alike.
fn draw_buttons(canvas: &mut Canvas, buttons: &[Choice], mut line: Rect, controls: &mut Controls<MenuAction>) {
    let gap = GAP * canvas.unit();
    let widths: Vec<f32> = buttons.iter().map(|button| canvas.button_width(button.face(), line.h)).collect();
    let fit = (line.w - gap * (widths.len() - 1) as f32) / widths.iter().sum::<f32>();
    let is_even = fit < 1.0 || !buttons[buttons.len() - 1].is_primary;
    for (index, (button, width)) in buttons.iter().zip(widths).enumerate() {
        let width = if is_even { (width * fit).max(line.h) } else { width };
        button.draw(canvas, line.cut_left(if index + 1 == buttons.len() { line.w } else { width }), controls);
        line.cut_left(gap);
    }
}
