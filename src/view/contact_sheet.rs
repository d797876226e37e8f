//! Many levels on one picture.

use image::RgbaImage;

use super::board::draw_thumbnail;
use super::{Canvas, Rect, TextStyle, theme};
use crate::source::{Diagnostics, Location};

/// In pixels.
const BOARD: f32 = 280.0;
const MARGIN: f32 = 24.0;
const LINE: f32 = 22.0;

/// Each level's first board, with two lines below it.
pub(crate) fn contact_sheet(levels: &[(Location, [String; 2])]) -> Result<RgbaImage, Diagnostics> {
    let columns = ((1.6 * levels.len() as f32).sqrt().ceil() as usize).min(levels.len()).max(1);
    let (across, down) = (BOARD + MARGIN, BOARD + 2.0 * LINE + MARGIN * 1.5);
    let mut canvas = Canvas::default();
    canvas.begin(
        (columns as f32 * across + MARGIN) as u32,
        (levels.len().div_ceil(columns) as f32 * down + MARGIN) as u32,
    );
    canvas.fill(canvas.bounds(), theme::BACKDROP);
    for (number, (location, [title, caption])) in levels.iter().enumerate() {
        let (x, y) = (MARGIN + (number % columns) as f32 * across, MARGIN + (number / columns) as f32 * down);
        draw_thumbnail(&mut canvas, Rect::new(x, y, BOARD, BOARD), location)?;
        let line = |line: f32| Rect::new(x, y + BOARD + MARGIN / 3.0 + line * LINE, BOARD, LINE);
        canvas.label(title, line(0.0), TextStyle::bold(16.0).centred());
        canvas.label(caption, line(1.0), TextStyle::regular(15.0).dim().centred());
    }
    Ok(canvas.list().paint())
}
