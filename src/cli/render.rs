//! `tilewright render`

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use image::ImageFormat;

use super::options::LevelOptions;
use super::output::report;
use super::{Done, Output, Verdict};
use crate::level::Level;
use crate::play::{Command, Replay};
use crate::source::{Diagnostic, Diagnostics, counted, write_atomically};
use crate::view::board::{Bands, Encoder, Framing, Offscreen};

const USUAL_CELL: u32 = 64;
const LONGEST_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 64_000_000;
/// Of one frame of a GIF.
const MOST_GIF_PIXELS: u64 = 4_200_000;

/// Draw a level to a PNG, or its actions to an animated GIF, with no display
#[derive(Args)]
#[command(after_help = "Examples:
  tilewright render saga -o saga.png
  tilewright render my.toml -o board.png --board-only --cell 32
  tilewright render match3 -o move.gif --actions 'swap 1,2 1,1'
  tilewright render game.replay -o game.gif")]
pub(super) struct Render {
    /// A level's file, a bundled level's name, or a replay
    level: PathBuf,
    /// A .png of the board after the actions, or a .gif of them being played
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw exactly the board, with nothing round it
    #[arg(long)]
    board_only: bool,
    /// The height of a cell in pixels [default: 64, or less on a large board]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u32).range(1..))]
    cell: Option<u32>,
    /// The size of the window to draw [default: 800x600]
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with_all = ["board_only", "cell"])]
    size: Option<(u32, u32)>,
    /// Actions, separated by `;` or new lines
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    actions: String,
    #[command(flatten)]
    options: LevelOptions,
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
    text.split_once('x').and_then(|(w, h)| side(w).zip(side(h))).ok_or("write it as in `1280x720`")
}

impl Render {
    pub fn run(self, output: Output) -> Done {
        let is_animated = match ImageFormat::from_path(&self.output) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Gif)) => format == ImageFormat::Gif,
            _ => {
                let message = format!("cannot tell what kind of picture `{}` should be", self.output.display());
                return Err(Diagnostic::error(message).help("end its name in .png, or .gif for an animation").into());
            }
        };
        let (level, seed, commands) = self.game()?;
        let (framing, (width, height)) =
            self.framing(&level, if is_animated { MOST_GIF_PIXELS } else { MOST_PIXELS })?;
        let mut encoder = Encoder::new(Offscreen::new(level, seed, commands)?, framing, (width, height));
        let art = &encoder.game.scene().art;
        // A replay carries no images, so it is drawn without those that it cannot find.
        if let Some(complaint) = art.complaints.first().filter(|_| !encoder.game.scene().level.files.is_sealed()) {
            return Err(Diagnostic::error(complaint).into());
        }
        let mut warnings = encoder.game.scene().level.warnings.clone();
        art.picture_complaint
            .iter()
            .chain(&art.complaints)
            .chain(&art.warnings)
            .for_each(|complaint| warnings.push(Diagnostic::warning(complaint)));

        let (bytes, frames) = if is_animated { encoder.animation()? } else { (encoder.still()?, 1) };
        write_atomically(&self.output, &bytes)?;
        for (command, why) in &encoder.game.refused {
            warnings.push(Diagnostic::warning(format!("`{command}` was refused because {why}")));
        }
        report(&warnings);
        let file = self.output.display().to_string();
        let text = format!("wrote {file}: {width}x{height}, {}", counted(frames, "frame"));
        output.show(&serde_json::json!({ "file": file, "width": width, "height": height, "frames": frames }), text)?;
        Ok(Verdict::Passed)
    }

    fn game(&self) -> Result<(Arc<Level>, u64, Vec<Command>), Diagnostics> {
        let further = Command::parse_all(&self.actions)?;
        if !Replay::is_at(&self.level) {
            let level = self.options.open(&self.level)?;
            return Ok((level.clone(), self.options.seed_for(&level), further));
        }
        if self.options.are_given() {
            let error = Diagnostic::error("a replay has its own seed and params");
            return Err(error.help("leave out `--seed` and `--set`").into());
        }
        let replay = Replay::read(&self.level)?;
        let level = replay.reproduce()?.level().clone();
        Ok((level, replay.seed, replay.actions.into_iter().map(Command::Act).chain(further).collect()))
    }

    /// What to show and at what size, unless that is more than `most` pixels.
    fn framing(&self, level: &Level, most: u64) -> Result<(Framing, (u32, u32)), Diagnostic> {
        let grid = level.puzzle.grid();
        let (framing, [width, height]) = if self.board_only {
            let fitting = (most.min(4096 * 4096) as f64 / grid.area() as f64).sqrt() as u32;
            let fitting = fitting.min(LONGEST_SIDE / grid.width.max(grid.height) as u32).max(1);
            let cell = self.cell.unwrap_or(own_cell(level).unwrap_or(USUAL_CELL).min(fitting));
            let size = Bands::new(grid, &level.puzzle.clues).size(cell as f32);
            (Framing::Board(cell), [size.x as u64, size.y as u64])
        } else if let Some(cell) = self.cell {
            // The window in which the board gets cells of about that size.
            let (columns, rows) = level.view.unwrap_or((grid.width, grid.height));
            let height = ((columns.max(rows).min(24) as f32 + 0.4) * cell as f32 * 1.12) as u64;
            (Framing::Window, [height * 3 / 2, height])
        } else {
            let (width, height) = self.size.unwrap_or((800, 600));
            (Framing::Window, [width.into(), height.into()])
        };
        if width.max(height) > LONGEST_SIDE.into() || width * height > most {
            let limit = format!("the limit is {LONGEST_SIDE} a side and {} megapixels", most / 1_000_000);
            return Err(Diagnostic::error(format!("the picture would be {width}x{height} pixels, but {limit}"))
                .help(if self.size.is_some() { "choose a smaller `--size`" } else { "choose a smaller `--cell`" }));
        }
        Ok((framing, (width as u32, height as u32)))
    }
}

/// The height of a cell in a Tiled map's own pixels.
fn own_cell(level: &Level) -> Option<u32> {
    let stamp = level.scenery.as_ref()?.stamps.first()?;
    Some(((stamp.part[3] as f32 / stamp.area.height).round() as u32).max(1))
}
