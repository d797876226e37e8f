//! Maps from Tiled: what they mean to the game, how they are drawn, and what is refused.

mod json;
mod mistakes;
mod pictures;
mod playing;

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::bench::Bench;

/// Four tiles of 2x2 pixels: `grass`, `wall`, `coin`, and one whose class is no game tile.
const TILE_SET: &str = r#"<tileset tilewidth="2" tileheight="2">
 <image source="sheet.png" width="8" height="2"/>
 <tile id="0" type="grass"/><tile id="1" class="Wall"/><tile id="2" class="coin"/><tile id="3" class="fountain"/>
</tileset>"#;

/// Every pixel of the sheet has a colour of its own.
fn sheet_pixel(x: u32, y: u32) -> Rgba<u8> {
    Rgba([10 + 30 * x as u8, 40 + 50 * y as u8, 200, 255])
}

/// A map of 2-pixel cells. Its `body` begins on line 3.
fn map(width: usize, height: usize, body: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"{width}\" height=\"{height}\" tilewidth=\"2\" tileheight=\"2\">\n\
         <tileset firstgid=\"1\" source=\"art\\set.tsx\"/>\n{body}\n</map>"
    )
}

fn infinite(map: &str) -> String {
    map.replacen("<map", "<map infinite=\"1\"", 1)
}

/// A layer of one row.
fn layer(attributes: &str, numbers: &str) -> String {
    let width = numbers.split(',').count();
    format!(r#"<layer width="{width}" height="1" {attributes}><data encoding="csv">{numbers}</data></layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let (mut zlib, mut gzip) =
        (ZlibEncoder::new(Vec::new(), Compression::fast()), GzEncoder::new(Vec::new(), Compression::fast()));
    let packed = match compression {
        "zlib" => zlib.write_all(bytes).and_then(|()| zlib.finish()),
        "gzip" => gzip.write_all(bytes).and_then(|()| gzip.finish()),
        "zstd" => zstd::encode_all(bytes, 1),
        _ => Ok(bytes.to_vec()),
    };
    let text = BASE64_STANDARD.encode(packed.unwrap());
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>")
}

/// A folder with `world.tmx`, and its tile set under `art`.
struct World(Bench);

impl World {
    fn new(map: impl AsRef<[u8]>) -> Self {
        let bench = Bench::new().with("art/set.tsx", TILE_SET).with("world.tmx", map);
        RgbaImage::from_fn(8, 2, sheet_pixel).save(bench.path("art/sheet.png")).unwrap();
        Self(bench)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        Self(self.0.with(name, content))
    }

    fn tilewright(&self, arguments: &[&str]) -> Value {
        let ran = self.0.run(&[arguments, &["--json"]].concat());
        assert!(matches!(ran.status, Some(0 | 1)), "{ran:?}");
        ran.json()
    }

    fn run(&self, actions: &str) -> Value {
        self.tilewright(&["run", "world.tmx", "--actions", actions])
    }

    /// Each row as its cells, with a cell's tiles joined by `+`, and `-` for none.
    fn rows(&self) -> Vec<String> {
        let report = self.run("");
        let cells: Vec<Vec<Vec<String>>> =
            serde_json::from_value(report["cells"].clone()).unwrap_or_else(|_| panic!("{report}"));
        let cell = |tiles: &Vec<String>| if tiles.is_empty() { "-".to_owned() } else { tiles.join("+") };
        cells.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect()
    }
}
