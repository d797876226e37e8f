//! A small game in the real window, whose cells are found by looking at the screen.

use std::fs;
use std::process::Command;

use crate::desktop::{Desktop, Pixel, Window, eventually};
use crate::screen::Rgb;

/// The top left and bottom right tiles are in colours that nothing else on screen has.
const FIRST: Rgb = [255, 0, 255];
pub const LAST: Rgb = [0, 255, 0];
const LAST_CELL: (i32, i32) = (4, 3);
const MAP: &str = "
F R B R B
R B R B R
B R B R B
R B R B L
";
const TILES: &str = r#"tile("first", #{ key: "F", sprite: "first.svg" }); tile("last", #{ key: "L", sprite: "last.svg" });
tile("red", #{ key: "R" }); tile("blue", #{ key: "B" });
"#;
pub const TAPS: &str = r#"fn on_tap(g, at) { g.add("score", 7); }"#;
/// In pixels.
pub const PALETTE_EDGE: usize = 228;
const RECORD: &str = "game.replay";

/// Writes `level.toml`, whose script is two lines of tiles and then `rules`.
pub fn lay(desktop: &Desktop, rules: &str) -> Command {
    for (name, [r, g, b]) in [("first.svg", FIRST), ("last.svg", LAST)] {
        let square = format!(r#"<rect x="2" y="2" width="6" height="6" fill="rgb({r},{g},{b})"/>"#);
        desktop.write(name, &format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{square}</svg>"#));
    }
    desktop.write("rules.rhai", &format!("{TILES}{rules}"));
    desktop.write("level.toml", &format!("title = 'Probe'\nrules = 'rules.rhai'\nmap = '''{MAP}'''"));
    // Tiles that do not fly in are where they seem to be.
    desktop.write("data/tilewright/progress.json", r#"{"format": 1, "settings": {"reduced_motion": true}}"#);
    desktop.tilewright(&["play", "level.toml", "--record", RECORD])
}

pub struct Table<'a> {
    pub window: Window<'a>,
    /// The middle of the top left cell.
    origin: (f32, f32),
    /// The side of a cell in pixels.
    pub pitch: f32,
}

impl<'a> Table<'a> {
    pub fn play(desktop: &'a Desktop, rules: &str) -> Self {
        Self::find(desktop.open(&mut lay(desktop, rules)), |_| true)
    }

    /// Waits for the board to stand still with cells of a size that `is_expected`.
    pub fn find(window: Window<'a>, is_expected: impl Fn(f32) -> bool) -> Self {
        Self::find_past(0, window, is_expected)
    }

    /// The editor's palette has the same colours as its board.
    pub fn in_editor(window: Window<'a>) -> Self {
        Self::find_past(PALETTE_EDGE, window, |_| true)
    }

    fn find_past(left: usize, window: Window<'a>, is_expected: impl Fn(f32) -> bool) -> Self {
        let mut before = None;
        let (origin, pitch) = eventually(|| {
            let screen = window.desktop.screenshot().without_left(left);
            let (first, last) = screen.centre_of(FIRST).zip(screen.centre_of(LAST)).ok_or("no board is on screen")?;
            let (across, down) = ((last.0 - first.0) / LAST_CELL.0 as f32, (last.1 - first.1) / LAST_CELL.1 as f32);
            let is_still = before.replace((first, last)) == Some((first, last));
            let is_found = is_still && (across - down).abs() < 1.0 && is_expected(across);
            is_found.then_some((first, across)).ok_or(format!("the cells are {across} by {down} pixels"))
        });
        Self { window, origin, pitch }
    }

    /// The pixel at a point of the board: whole numbers are the middles of cells.
    pub fn at(&self, x: impl Into<f64>, y: impl Into<f64>) -> Pixel {
        let pixel = |origin: f32, cells: f64| (origin + cells as f32 * self.pitch) as i32;
        (pixel(self.origin.0, x.into()), pixel(self.origin.1, y.into()))
    }

    /// Puts the keyboard's cursor on the top left cell, wherever it was, and then presses `keys`.
    pub fn keys_from_corner(&self, keys: &str) {
        self.window.keys(&format!("Left Left Left Left Left Up Up Up Up {keys}"));
    }

    /// Waits for the recording to hold exactly these actions.
    #[track_caller]
    pub fn expect(&self, wanted: &[&str]) {
        eventually(|| {
            let actions = recorded(self.window.desktop)?;
            (actions == wanted).then_some(()).ok_or(format!("{actions:?} were played, not {wanted:?}"))
        });
    }
}

pub fn recorded(desktop: &Desktop) -> Result<Vec<String>, String> {
    let text = fs::read_to_string(desktop.path(RECORD)).map_err(|error| format!("there is no recording: {error}"))?;
    let replay: toml::Table = text.parse().expect("a recording is never half written");
    Ok(replay["actions"].as_str().unwrap().lines().map(str::to_owned).collect())
}
