//! `tilewright render`, judged by the pictures that it writes.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage, imageops};

use crate::bench::{Bench, files_in};

const LEVEL: &str = "rules = 'match3'\nmap = '''\nR G R R\nB Y B #\n'''\n[params]\nrefill = 0";
const SWAP: &str = "--actions 'swap 0,0 1,0'";

fn with_level() -> Bench {
    Bench::new().with("level.toml", LEVEL)
}

fn render(bench: &Bench, arguments: &str, file: &str) -> Vec<u8> {
    bench.run_line(&format!("render {arguments} -o {file}")).passed();
    bench.read_bytes(file)
}

fn png(bench: &Bench, arguments: &str) -> RgbaImage {
    image::load_from_memory(&render(bench, arguments, "out.png")).unwrap().into_rgba8()
}

#[test]
fn a_board_alone_is_exactly_its_cells() {
    let picture = png(&with_level(), "level.toml --board-only --cell 30");
    let middle = |x: u32, y: u32| picture.get_pixel(x * 30 + 15, y * 30 + 17).0;
    assert_eq!(picture.dimensions(), (120, 60));
    let ([red, green, ..], [_, leaf, sky, _], gap) = (middle(0, 0), middle(1, 0), middle(3, 1));
    assert!(red > green && leaf > sky && gap[3] == 0);
    let cell = |x: u32| imageops::crop_imm(&picture, x * 30, 0, 30, 30).to_image();
    assert!(cell(0) == cell(2) && cell(0) != cell(1));
}

#[test]
fn a_still_shows_the_board_after_the_actions() {
    let bench = with_level();
    bench.write("after.toml", LEVEL.replace("R G R R", "G . . ."));
    let after = png(&bench, &format!("level.toml --board-only {SWAP}"));
    assert!(after == png(&bench, "after.toml --board-only") && after != png(&bench, "level.toml --board-only"));
}

#[test]
fn a_window_of_any_size_is_filled() {
    for (size, expected) in [("", (800, 600)), (" --size 1x1", (1, 1)), (" --size 90x400", (90, 400))] {
        let picture = png(&with_level(), &format!("level.toml{size}"));
        assert_eq!(picture.dimensions(), expected);
        assert!(picture.pixels().all(|pixel| pixel.0[3] == u8::MAX));
    }
}

#[test]
fn actions_and_their_replay_make_the_same_animation() {
    let bench = with_level();
    let animation = render(&bench, &format!("level.toml --board-only --cell 16 {SWAP}"), "a.gif");
    let frames = GifDecoder::new(Cursor::new(&animation)).unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() > 8 && frames[0].buffer() != frames[frames.len() - 1].buffer());
    bench.run_line(&format!("run level.toml {SWAP} --record game")).passed();
    assert!(render(&bench, "game --board-only --cell 16", "b.gif") == animation);
}

#[test]
fn a_tiled_map_is_drawn_pixel_for_pixel() {
    let bench = with_level();
    let tile = RgbaImage::from_fn(4, 4, |x, y| Rgba([x as u8 * 60, y as u8 * 60, 9, 255]));
    tile.save(bench.path("sheet.png")).unwrap();
    // The tile as it is, no tile, mirrored, and turned a quarter.
    let map = r#"<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="1" columns="1">
        <image source="sheet.png" width="4" height="4"/></tileset>
        <layer id="1" name="l" width="4" height="1"><data encoding="csv">1,0,2147483649,2684354561</data></layer></map>"#;
    bench.write("map.tmx", map);
    let mut expected = RgbaImage::new(16, 4);
    for (x, tile) in [(0, tile.clone()), (8, imageops::flip_horizontal(&tile)), (12, imageops::rotate90(&tile))] {
        imageops::replace(&mut expected, &tile, x, 0);
    }
    assert_eq!(png(&bench, "map.tmx --board-only"), expected);
}

#[test]
fn absurd_requests_are_refused_and_write_nothing() {
    let bench = with_level();
    for (arguments, status, cause) in [
        ("-o out.png --board-only --cell 4000000000", 1, "smaller `--cell`"),
        ("-o out.png --cell 100000", 1, "smaller `--cell`"),
        ("-o out.gif --size 9000x9000", 1, "smaller `--size`"),
        ("-o out.png --cell 0", 2, "--cell"),
        ("-o out.txt", 1, ".png"),
        ("-o out.png --actions swop", 1, "swap"),
    ] {
        let ran = bench.run_line(&format!("render level.toml {arguments}"));
        assert!(ran.status == Some(status) && ran.err.contains(cause), "{arguments}: {ran:?}");
    }
    assert_eq!(files_in(bench.path("")), [bench.path("level.toml")]);
}
