//! From a line of text to glyphs: its directions, a face for each character, and kerning and joining.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use rustc_hash::FxHashMap;
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

use super::fonts::Face;
use crate::level::theme::{Asset, Theme};
use crate::source::{Diagnostic, Diagnostics};
use crate::view::Point;

const REGULAR: f32 = 450.0;
const BOLD: f32 = 720.0;
/// With more lines than this remembered for a font, all are forgotten.
const MOST_LINES: usize = 4096;
/// Where a page has the regular fallback, if its game needs it.
pub(crate) const FALLBACK_FILE: &str = "fonts/fallback.ttf";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Font {
    Regular,
    Bold,
    Mono,
}

/// For each [`Font`], its faces in the order in which they are tried, and the lines that it has shaped.
pub(crate) struct Typefaces {
    faces: [Vec<Arc<Face>>; 3],
    lines: [Mutex<FxHashMap<String, Arc<Line>>>; 3],
}

/// All lengths are in ems.
#[derive(Default)]
pub(super) struct Line {
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    pub is_right_to_left: bool,
    /// In reading order: the byte at which each cluster of characters starts, and the width of all before it. The last
    /// is the end of the text.
    pub stops: Vec<(usize, f32)>,
}

pub(super) struct Glyph {
    pub face: Arc<Face>,
    pub id: u32,
    /// From the left end of the baseline.
    pub at: Point,
}

/// Inter, and then DejaVu, which knows more scripts.
static OURS: LazyLock<[Vec<Arc<Face>>; 3]> = LazyLock::new(|| {
    let inter = |weight| Face::new(damascene_fonts_inter::INTER_VARIABLE, weight, true).map(Arc::new);
    let [regular, bold, mono] = fallbacks().map(|face| face.map(Arc::new));
    let lists = [
        [inter(REGULAR), regular.clone(), None],
        [inter(BOLD), bold, regular.clone()],
        [mono, regular, inter(REGULAR)],
    ];
    lists.map(|faces| faces.into_iter().flatten().collect())
});

#[cfg(not(target_family = "wasm"))]
fn fallbacks() -> [Option<Face>; 3] {
    [fallback_font(), dejavu::sans::bold(), dejavu::sans_mono::regular()].map(|bytes| Face::new(bytes, REGULAR, true))
}

/// With the bold one too, a page would be over 5 MB.
#[cfg(target_family = "wasm")]
fn fallbacks() -> [Option<Face>; 3] {
    let carried = crate::source::Location::bundled(FALLBACK_FILE).read_bytes().ok();
    [carried.and_then(|bytes| Face::new(bytes, REGULAR, true)), None, None]
}

/// What goes into [`FALLBACK_FILE`].
#[cfg(not(target_family = "wasm"))]
pub(crate) fn fallback_font() -> &'static [u8] {
    dejavu::sans::regular()
}

impl Default for Typefaces {
    fn default() -> Self {
        Self { faces: OURS.clone(), lines: Default::default() }
    }
}

impl Typefaces {
    /// The theme's fonts come before ours. One that cannot be used is reported, and left out.
    pub fn of(theme: &Theme, found: &mut Diagnostics) -> Arc<Self> {
        let mut open = |assets: &[Asset]| -> Vec<[Arc<Face>; 2]> {
            assets.iter().filter_map(|asset| found.keep(regular_and_bold(asset))).collect()
        };
        let (own, own_bold, mut typefaces) = (open(&theme.fonts), open(&theme.bold_fonts), Self::default());
        let [regular, bold, mono] = &mut typefaces.faces;
        regular.splice(..0, own.iter().map(|[face, _]| face.clone()));
        regular.extend(own_bold.iter().map(|[face, _]| face.clone()));
        bold.splice(..0, own_bold.iter().chain(&own).map(|[_, face]| face.clone()));
        mono.extend(own.iter().map(|[face, _]| face.clone()));
        Arc::new(typefaces)
    }

    /// Whether any font can draw it, or it needs no drawing.
    pub fn has(&self, character: char) -> bool {
        is_invisible(character) || self.faces[Font::Regular as usize].iter().any(|face| face.has(character))
    }

    /// Whether it is drawn with the font of [`FALLBACK_FILE`].
    pub fn needs_fallback(&self, character: char) -> bool {
        let first = self.faces[Font::Regular as usize].iter().find(|face| face.has(character));
        !is_invisible(character)
            && first.is_some_and(|face| OURS[Font::Regular as usize][1..].iter().any(|it| it.id == face.id))
    }

    pub(super) fn line(&self, font: Font, text: &str) -> Arc<Line> {
        let mut lines = self.lines[font as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = lines.get(text) {
            return line.clone();
        }
        if lines.len() >= MOST_LINES {
            lines.clear();
        }
        lines.entry(text.to_owned()).or_insert(Arc::new(shape(&self.faces[font as usize], text))).clone()
    }
}

fn regular_and_bold(Asset { file, place }: &Asset) -> Result<[Arc<Face>; 2], Diagnostic> {
    let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(file.read_bytes().map_err(|error| error.at(place))?);
    let [regular, bold] = [REGULAR, BOLD].map(|weight| Face::new(bytes.clone(), weight, false).map(Arc::new));
    regular.zip(bold).map(Into::into).ok_or_else(|| {
        let error = Diagnostic::error(format!("{} is not a TrueType or OpenType font with outlines", file.file_name()));
        error.at(place).help("give a .ttf or .otf file; .woff and .woff2 are not read")
    })
}

/// Such as a joiner, a mark of direction or a variation selector.
fn is_invisible(character: char) -> bool {
    let is_formatting =
        matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_formatting
        || matches!(character, '\u{fe00}'..='\u{fe0f}')
        || character.is_control()
        || bidi_class(character) == BidiClass::BN
}

fn shape(faces: &[Arc<Face>], text: &str) -> Line {
    let bidi = ParagraphBidiInfo::new(text, None);
    let mut line = Line { is_right_to_left: bidi.paragraph_level.is_rtl(), ..Line::default() };
    let (levels, runs) = if text.is_empty() { Default::default() } else { bidi.visual_runs(0..text.len()) };
    let mut advances = Vec::new();
    for run in runs {
        let is_right_to_left = levels[run.start].is_rtl();
        let mut parts = by_face(faces, text, run);
        if is_right_to_left {
            parts.reverse();
        }
        for (face, part) in parts {
            let buffer = shape_run(face, text, part, is_right_to_left);
            for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                let [x, y, advance] =
                    [position.x_offset, position.y_offset, position.x_advance].map(|it| face.ems(it as f32));
                line.glyphs.push(Glyph { face: face.clone(), id: info.glyph_id, at: Point::new(line.width + x, -y) });
                advances.push((info.cluster as usize, advance));
                line.width += advance;
            }
        }
    }
    advances.sort_by_key(|&(byte, _)| byte);
    let mut before = 0.0;
    for cluster in advances.chunk_by(|a, b| a.0 == b.0) {
        line.stops.push((cluster[0].0, before));
        before += cluster.iter().map(|&(_, advance)| advance).sum::<f32>();
    }
    line.stops.push((text.len(), before));
    line
}

/// A letter takes the first face that has it. Spaces, marks and punctuation stay with the letters before them.
fn by_face<'a>(faces: &'a [Arc<Face>], text: &str, run: Range<usize>) -> Vec<(&'a Arc<Face>, Range<usize>)> {
    let mut parts: Vec<(&Arc<Face>, Range<usize>)> = Vec::new();
    for (offset, character) in text[run.clone()].char_indices() {
        let stays = |face: &&Arc<Face>| is_invisible(character) || !character.is_alphanumeric() && face.has(character);
        let first = || faces.iter().find(|face| face.has(character)).unwrap_or(&faces[0]);
        let face = parts.last().map(|&(face, _)| face).filter(stays).unwrap_or_else(first);
        let bytes = run.start + offset..run.start + offset + character.len_utf8();
        match parts.last_mut() {
            Some((last, part)) if last.id == face.id => part.end = bytes.end,
            _ => parts.push((face, bytes)),
        }
    }
    parts
}

fn shape_run(face: &Face, text: &str, part: Range<usize>, is_right_to_left: bool) -> Buffer {
    let mut buffer = Buffer::new();
    for (offset, character) in text[part.clone()].char_indices() {
        buffer.push(if character.is_control() { ' ' } else { character }.into(), (part.start + offset) as u32);
    }
    buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.guess_segment_properties();
    // Inter would make an arrow of `->`, and a sign of the x in `3x3`.
    let features = Vec::from_iter(face.is_ours.then(|| Feature::new(Tag::new(b"calt"), 0, ..)));
    if harfrust::shape(&ShaperFont::new(&face.font), &mut buffer, ShapeOptions::new().features(&features)).is_err() {
        buffer.clear();
    }
    buffer
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> Arc<Line> {
        Typefaces::default().line(Font::Regular, text)
    }

    fn glyphs(text: &str) -> Vec<u32> {
        line(text).glyphs.iter().map(|glyph| glyph.id).collect()
    }

    #[test]
    fn pairs_are_kerned() {
        assert!(line("AV").width < line("A").width + line("V").width - 0.03);
    }

    #[test]
    fn arabic_letters_join_and_run_from_the_right() {
        // The initial form of beh and the final form of teh, each as a character of its own.
        assert_eq!(glyphs("بت"), [glyphs("\u{fe96}"), glyphs("\u{fe91}")].concat());
        assert!(line("بت 12").is_right_to_left);
        assert_eq!(glyphs("بت 12")[..2], glyphs("12"));
    }

    #[test]
    fn only_what_no_font_has_is_missing() {
        let ours = Typefaces::default();
        assert_eq!(['é', 'ب', '中', '\u{200d}'].map(|it| ours.has(it)), [true, true, false, true]);
        assert_eq!(['é', 'ب', '中'].map(|it| ours.needs_fallback(it)), [false, true, false]);
        assert!(crate::level::Words::template().chars().chain("✓×…★".chars()).all(|it| !ours.needs_fallback(it)));
    }
}
