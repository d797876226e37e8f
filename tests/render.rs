//! `tilewright render`, judged by the pictures that it writes.

use std::fs;
use std::io::Cursor;
use std::process::{Command, Output};

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage, imageops};
use tempfile::TempDir;

const LEVEL: &str = "rules = 'match3'\nmap = '''\nR G R R\nB Y B #\n'''\n[params]\nrefill = 0";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("level.toml", LEVEL);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Arguments are parted by spaces, and `_` is a space within one.
    fn run(&self, arguments: &str) -> Output {
        let arguments = arguments.split(' ').map(|argument| argument.replace('_', " "));
        Command::new(env!("CARGO_BIN_EXE_tilewright")).args(arguments).current_dir(self.0.path()).output().unwrap()
    }

    fn render(&self, arguments: &str, file: &str) -> Vec<u8> {
        let output = self.run(&format!("render {arguments} -o {file}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::read(self.0.path().join(file)).unwrap()
    }

    fn png(&self, arguments: &str) -> RgbaImage {
        image::load_from_memory(&self.render(arguments, "out.png")).unwrap().into_rgba8()
    }
}

#[test]
fn a_board_alone_is_exactly_its_cells() {
    let picture = Folder::new().png("level.toml --board-only --cell 30");
    let middle = |x: u32, y: u32| picture.get_pixel(x * 30 + 15, y * 30 + 17).0;
    assert_eq!(picture.dimensions(), (120, 60));
    let ([red, green, ..], [_, leaf, sky, _], gap) = (middle(0, 0), middle(1, 0), middle(3, 1));
    assert!(red > green && leaf > sky && gap[3] == 0);
    let cell = |x: u32| imageops::crop_imm(&picture, x * 30, 0, 30, 30).to_image();
    assert!(cell(0) == cell(2) && cell(0) != cell(1));
}

#[test]
fn a_still_shows_the_board_after_the_actions() {
    let folder = Folder::new();
    folder.write("after.toml", &LEVEL.replace("R G R R", "G . . ."));
    let after = folder.png("level.toml --board-only --actions swap_0,0_1,0");
    assert!(after == folder.png("after.toml --board-only") && after != folder.png("level.toml --board-only"));
}

#[test]
fn a_window_of_any_size_is_filled() {
    for (size, expected) in [("", (800, 600)), (" --size 1x1", (1, 1)), (" --size 90x400", (90, 400))] {
        let picture = Folder::new().png(&format!("level.toml{size}"));
        assert_eq!(picture.dimensions(), expected);
        assert!(picture.pixels().all(|pixel| pixel.0[3] == u8::MAX));
    }
}

#[test]
fn actions_and_their_replay_make_the_same_animation() {
    let folder = Folder::new();
    let animation = folder.render("level.toml --board-only --cell 16 --actions swap_0,0_1,0", "a.gif");
    let frames = GifDecoder::new(Cursor::new(&animation)).unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() > 8 && frames[0].buffer() != frames[frames.len() - 1].buffer());
    folder.run("run level.toml --actions swap_0,0_1,0 --record game");
    assert!(folder.render("game --board-only --cell 16", "b.gif") == animation);
}

#[test]
fn a_tiled_map_is_drawn_pixel_for_pixel() {
    let folder = Folder::new();
    let tile = RgbaImage::from_fn(4, 4, |x, y| Rgba([x as u8 * 60, y as u8 * 60, 9, 255]));
    tile.save(folder.0.path().join("sheet.png")).unwrap();
    // The tile as it is, no tile, mirrored, and turned a quarter.
    let map = r#"<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="1" columns="1">
        <image source="sheet.png" width="4" height="4"/></tileset>
        <layer id="1" name="l" width="4" height="1"><data encoding="csv">1,0,2147483649,2684354561</data></layer></map>"#;
    folder.write("map.tmx", map);
    let mut expected = RgbaImage::new(16, 4);
    for (x, tile) in [(0, tile.clone()), (8, imageops::flip_horizontal(&tile)), (12, imageops::rotate90(&tile))] {
        imageops::replace(&mut expected, &tile, x, 0);
    }
    assert_eq!(folder.png("map.tmx --board-only"), expected);
}

#[test]
fn absurd_requests_are_refused_and_write_nothing() {
    let folder = Folder::new();
    for (arguments, status, cause) in [
        ("-o out.png --board-only --cell 4000000000", 1, "smaller `--cell`"),
        ("-o out.png --cell 100000", 1, "smaller `--cell`"),
        ("-o out.gif --size 9000x9000", 1, "smaller `--size`"),
        ("-o out.png --cell 0", 2, "--cell"),
        ("-o out.txt", 1, ".png"),
        ("-o out.png --actions swop", 1, "swap"),
    ] {
        let output = folder.run(&format!("render level.toml {arguments}"));
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
}
