//! An offscreen game as a PNG or a GIF.

use std::io::Cursor;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, ImageError, ImageFormat, RgbaImage};

use super::{Framing, Offscreen};
use crate::source::Diagnostic;
use crate::view::{Canvas, theme};

/// In all frames together.
const MOST_PIXELS: u64 = 3_000_000_000;
const MOST_FRAMES: u64 = 15_000;
/// In milliseconds.
const FRAME_TIME: u32 = 40;
const LAST_FRAME_TIME: u32 = 1500;

pub(crate) struct Encoder {
    pub game: Offscreen,
    canvas: Canvas,
    framing: Framing,
    width: u32,
    height: u32,
}

impl Encoder {
    pub fn new(game: Offscreen, framing: Framing, (width, height): (u32, u32)) -> Self {
        Self { game, canvas: Canvas::default(), framing, width, height }
    }

    /// A PNG of the end.
    pub fn still(&mut self) -> Result<Vec<u8>, Diagnostic> {
        self.game.skip_to_end()?;
        self.canvas.begin(self.width, self.height);
        self.game.draw(&mut self.canvas, self.framing);
        let mut bytes = Cursor::new(Vec::new());
        self.canvas.list().paint().write_to(&mut bytes, ImageFormat::Png).map_err(unwritable)?;
        Ok(bytes.into_inner())
    }

    /// The GIF, and how many frames it has. A frame in which nothing changes prolongs the last.
    pub fn animation(&mut self) -> Result<(Vec<u8>, usize), Diagnostic> {
        let (mut bytes, mut frames) = (Vec::new(), 0);
        let mut encoder = GifEncoder::new_with_speed(&mut bytes, 12);
        encoder.set_repeat(Repeat::Infinite).map_err(unwritable)?;
        let mut add = |pixels: RgbaImage, milliseconds: u32| {
            frames += 1;
            encoder.encode_frame(Frame::from_parts(pixels, 0, 0, Delay::from_numer_denom_ms(milliseconds, 1)))
        };
        self.draw_frame();
        let (mut quads, mut pixels, mut held_for) = (self.canvas.list().quads.clone(), self.canvas.list().paint(), 0);
        let most = MOST_FRAMES.min(MOST_PIXELS / (u64::from(self.width) * u64::from(self.height)));
        for _ in 0..most {
            let goes_on = self.game.advance(FRAME_TIME as f32 / 1000.0)?;
            held_for += FRAME_TIME;
            self.draw_frame();
            if self.canvas.list().quads != quads {
                quads.clone_from(&self.canvas.list().quads);
                let shown = std::mem::replace(&mut pixels, self.canvas.list().paint());
                add(shown, std::mem::take(&mut held_for)).map_err(unwritable)?;
            }
            if !goes_on {
                add(pixels, LAST_FRAME_TIME).map_err(unwritable)?;
                drop(encoder);
                return Ok((bytes, frames));
            }
        }
        let seconds = most * u64::from(FRAME_TIME) / 1000;
        Err(Diagnostic::error(format!("the animation is too long: at this size the limit is {seconds} seconds"))
            .help("give fewer actions, or draw the end as a .png"))
    }

    /// A GIF has no partial transparency, so it gets a ground.
    fn draw_frame(&mut self) {
        self.canvas.begin(self.width, self.height);
        self.canvas.fill(self.canvas.bounds(), theme::BACKDROP);
        self.game.draw(&mut self.canvas, self.framing);
    }
}

fn unwritable(error: ImageError) -> Diagnostic {
    Diagnostic::error(format!("cannot make the picture: {error}"))
}
