//! Sprites as drawing programs save them.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::write::GzEncoder;
use image::{ImageFormat, Rgba, RgbaImage};

use crate::bench::{Bench, utf16_le};

const MAGENTA: Rgba<u8> = Rgba([255, 0, 255, 255]);
const SQUARE: &str = "<rect width='8' height='8' fill='#f0f'/>";

fn svg(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' viewBox='0 0 8 8'>{body}</svg>"
    )
}

fn encoded(pixels: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn with_sprite(file: impl AsRef<[u8]>) -> Bench {
    let script =
        "grid(1, 1);\ntile(\"a\", #{ weight: 1, sprite: \"a.svg\", tint: \"#fff\" });\nfn on_tap(g, at) { g.win(); }";
    Bench::new().with("a.rhai", script).with("a.svg", file)
}

/// The picture, and what was said of it.
fn render(bench: &Bench, level: &str) -> (RgbaImage, String) {
    let ran = bench.run_line(&format!("render {level} --board-only --cell 64 -o out.png")).passed();
    (image::open(bench.path("out.png")).unwrap().into_rgba8(), ran.err)
}

#[test]
fn each_of_these_is_drawn() {
    let pixels = RgbaImage::from_pixel(2, 2, MAGENTA);
    let bitmap = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(encoded(&pixels, ImageFormat::Png)));
    let gradient =
        "<linearGradient id='g'><stop stop-color='#f0f'/><stop offset='1' stop-color='#f0f'/></linearGradient>";
    let drawings = [
        format!("<style>rect {{ fill: url(#g) }}</style><defs>{gradient}</defs><rect width='8' height='8'/>"),
        format!("<g id='f0f'>{SQUARE}</g>"),
        format!("<defs><marker id='unused'><path d='M0 0h5'/></marker></defs>{SQUARE}"),
        format!(
            "<marker id='m' markerWidth='8' markerHeight='8'>{SQUARE}</marker><path d='M0 0h1' style='marker-start:url(#m)'/>"
        ),
        format!("<image width='8' height='8' xlink:href='{bitmap}'/>"),
        format!(
            "<rect width='8' height='8' fill='url(#p)'/><defs><image id='i' width='2' height='2' xlink:href='{bitmap}'/>\
             <pattern id='p' patternContentUnits='objectBoundingBox' width='1' height='1'><use xlink:href='#i' transform='scale(0.5)'/></pattern></defs>"
        ),
        format!(
            "<switch><foreignObject requiredExtensions='x' width='1' height='1'/><g>{SQUARE}</g></switch><text> </text>"
        ),
    ];
    let mut zipped = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(svg(SQUARE).as_bytes()).unwrap();
    let others = [
        [b"<?xml version='1.0' encoding='iso-8859-1'?><!-- Caf\xe9 -->", svg(SQUARE).as_bytes()].concat(),
        utf16_le(&format!("\u{feff}<?xml version='1.0' encoding='utf-16'?>{}", svg(SQUARE))),
        zipped.finish().unwrap(),
        encoded(&pixels, ImageFormat::WebP),
    ];
    for file in drawings.map(|body| svg(&body).into_bytes()).into_iter().chain(others) {
        let (picture, said) = render(&with_sprite(&file), "a.rhai");
        assert_eq!((picture[(32, 32)], said.as_str()), (MAGENTA, ""), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn what_is_not_drawn_is_named_by_check_and_by_render() {
    for (body, feature) in [
        ("<text><tspan>A</tspan></text>", "<text>"),
        ("<image width='8' height='8' href='photo.png'/>", "linked <image>"),
        ("<image width='8' height='8' href='data:image/png;base64,iVBORw0KGgoAAAAN'/>", "embedded <image>"),
        ("<foreignObject width='8' height='8'/>", "<foreignObject>"),
        ("<meshgradient id='m'/>", "<meshgradient>"),
    ] {
        let bench = with_sprite(svg(&format!("{SQUARE}{body}")));
        let (checked, (picture, said)) = (bench.run_line("check a.rhai").passed().err, render(&bench, "a.rhai"));
        assert!(
            checked.contains(feature) && checked.contains("a.rhai:2:") && said.contains(feature),
            "{checked}{said}"
        );
        assert_eq!(picture[(32, 32)], MAGENTA);
    }
}

#[test]
fn a_small_bitmap_stays_sharp_unless_its_theme_says_not() {
    let checks = RgbaImage::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { MAGENTA } else { Rgba([0, 0, 0, 255]) });
    let bench =
        with_sprite(encoded(&checks, ImageFormat::Png)).with("a.toml", "rules = 'a.rhai'\ntheme.pixel_art = false");
    let colours = |level| BTreeSet::from_iter(render(&bench, level).0.pixels().map(|pixel| pixel.0)).len();
    assert_eq!(colours("a.rhai"), 2);
    assert!(colours("a.toml") > 10);
}

#[test]
fn a_replay_that_is_drawn_without_its_sprites_says_so() {
    let bench = with_sprite(svg(SQUARE));
    bench.run_line("run a.rhai --record a.replay").passed();
    assert_eq!(render(&bench, "a.replay").1, "");
    std::fs::remove_file(bench.path("a.svg")).unwrap();
    assert!(render(&bench, "a.replay").1.contains("drawn without `a.svg`"));
}
