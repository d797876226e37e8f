//! Many levels on one picture.

use image::{RgbaImage, imageops};

use super::board::draw_thumbnail;
use super::{Canvas, Rect, TextStyle, theme};
use crate::host;
use crate::source::{Diagnostic, Diagnostics, Location};

/// In pixels.
const BOARD: u32 = 280;
const MARGIN: u32 = 12;
const LINE: u32 = 22;
const WIDTH: u32 = BOARD + 2 * MARGIN;
const HEIGHT: u32 = BOARD + 2 * LINE + 3 * MARGIN;

/// Each level's first board, with two lines below it.
pub(crate) fn contact_sheet(levels: &[(Location, [String; 2])]) -> Result<RgbaImage, Diagnostics> {
    let columns = ((1.6 * levels.len() as f32).sqrt().ceil() as usize).min(levels.len()).max(1);
    let (places, threads) = (levels.len().next_multiple_of(columns), host::current().cores());
    let shares = host::run_workers(threads, |first| {
        let (mut canvas, own) = (Canvas::default(), (first..places).step_by(threads));
        own.map(|number| Ok((number, card(&mut canvas, levels.get(number))?))).collect::<Result<Vec<_>, Diagnostics>>()
    });
    let mut sheet = RgbaImage::new(columns as u32 * WIDTH, (places / columns) as u32 * HEIGHT);
    for share in shares.map_err(|error| Diagnostic::error(error.to_string()))? {
        for (number, card) in share? {
            let (column, row) = ((number % columns) as u32, (number / columns) as u32);
            imageops::replace(&mut sheet, &card, (column * WIDTH).into(), (row * HEIGHT).into());
        }
    }
    Ok(sheet)
}

fn card(canvas: &mut Canvas, level: Option<&(Location, [String; 2])>) -> Result<RgbaImage, Diagnostics> {
    let rect = |top: u32, height: u32| Rect::new(MARGIN as f32, (MARGIN + top) as f32, BOARD as f32, height as f32);
    canvas.begin(WIDTH, HEIGHT);
    canvas.fill(canvas.bounds(), theme::BACKDROP);
    if let Some((location, [title, caption])) = level {
        draw_thumbnail(canvas, rect(0, BOARD), location)?;
        canvas.label(title, rect(BOARD + MARGIN / 2, LINE), TextStyle::bold(16.0).centred());
        canvas.label(caption, rect(BOARD + MARGIN / 2 + LINE, LINE), TextStyle::regular(15.0).dim().centred());
    }
    Ok(canvas.list().paint())
}
