//! A game as one page: web/page.html, with the loader, the player and the archive written into it.

use std::io::{self, Cursor, Read, Write};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use image::ImageFormat;

use super::archive::{Archive, zipped};
use crate::level::Word;
use crate::level::collection::Collection;
use crate::source::{escaped_html, filled};
use crate::view::canvas::{FALLBACK_FILE, fallback_font};
use crate::view::shell::icon_pixels;
use crate::view::theme::Palette;

/// The player, compiled to WebAssembly by build.rs.
#[cfg(feature = "web")]
pub(crate) const PLAYER: Option<&[u8]> = Some(include_bytes!(concat!(env!("OUT_DIR"), "/player.wasm")));
#[cfg(not(feature = "web"))]
pub(crate) const PLAYER: Option<&[u8]> = None;

const TEMPLATE: &str = include_str!("../../web/page.html");
const WORKER: &str = include_str!("../../web/worker.js");
const LOADER: [&str; 3] =
    [include_str!("../../web/painter.js"), include_str!("../../web/speaker.js"), include_str!("../../web/loader.js")];
/// Near the start of every page, and the comment of every zip.
const MARK: &str = "Tilewright export";
const ICON_SIDE: u32 = 128;

impl Archive {
    /// For a game with letters that neither Inter nor its own fonts have.
    pub fn add_fallback_font(&mut self) {
        self.files.insert(FALLBACK_FILE.to_owned(), fallback_font().to_vec());
    }
}

pub(crate) fn page(collection: &Collection, archive: &Archive, player: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(player)?;
    let mut icon = Cursor::new(Vec::new());
    icon_pixels(collection, ICON_SIDE).write_to(&mut icon, ImageFormat::Png).map_err(io::Error::other)?;
    let (words, colours) = (&collection.manifest.theme.words, Palette::of(&collection.manifest.theme));
    let id = collection.id().unwrap_or_else(|| "bundled".to_owned());
    let texts = [
        ("title", collection.title.as_str()),
        ("author", collection.author()),
        ("description", &collection.description),
        ("language", &words.language()),
        ("id", &id),
        ("no_webgl", words.get(Word::NoWebgl)),
        ("old_browser", words.get(Word::OldBrowser)),
        ("crashed", words.get(Word::Crashed)),
    ]
    .map(|(name, text)| (name, escaped_html(text)));
    let parts = [
        ("mark", MARK.to_owned()),
        ("backdrop", colours.backdrop.to_css()),
        ("text", colours.text.to_css()),
        ("icon", STANDARD.encode(icon.into_inner())),
        ("player", STANDARD.encode(packed.finish()?)),
        ("game", STANDARD.encode(archive.to_zip()?)),
        ("worker", WORKER.to_owned()),
        ("loader", LOADER.concat()),
    ];
    let blanks: Vec<(&str, &str)> = texts.iter().chain(&parts).map(|(name, text)| (*name, text.as_str())).collect();
    Ok(filled(TEMPLATE, &blanks).into_bytes())
}

/// As itch.io takes it.
pub(crate) fn zip_of(page: &[u8]) -> io::Result<Vec<u8>> {
    zipped([("index.html", page)], MARK)
}

pub(crate) fn is_page(file: impl Read) -> bool {
    let mut start = Vec::new();
    file.take(400).read_to_end(&mut start).is_ok()
        && String::from_utf8_lossy(&start).contains(&format!(r#"<meta name="generator" content="{MARK}">"#))
}

pub(crate) fn is_zip(file: impl Read + io::Seek) -> bool {
    zip::ZipArchive::new(file).is_ok_and(|zip| zip.comment() == MARK.as_bytes())
}
