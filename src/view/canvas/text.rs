//! Measuring, wrapping and drawing text.

use std::borrow::Cow;

use super::Canvas;
use super::cache::Key;
use super::fonts::{Font, GlyphKey, PHASES};
use crate::view::{Colour, Point, Rect, theme};

/// The height of a capital, in ems. Lines are centred on their capitals.
const CAPITAL: f32 = 0.727;
/// A label shrinks to this share of its size before it is cut short.
const SMALLEST_FIT: f32 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextStyle {
    /// Whole pixels to the em.
    size: f32,
    font: Font,
    colour: Colour,
    align: Align,
    shadow: bool,
}

impl TextStyle {
    /// Light, left-aligned text of `size` pixels to the em.
    pub fn regular(size: f32) -> Self {
        Self {
            size: size.round().clamp(1.0, 512.0),
            font: Font::Regular,
            colour: theme::TEXT,
            align: Align::Left,
            shadow: false,
        }
    }

    pub fn bold(size: f32) -> Self {
        Self { font: Font::Bold, ..Self::regular(size) }
    }

    /// For source lines, whose columns must line up.
    pub fn mono(size: f32) -> Self {
        Self { font: Font::Mono, ..Self::regular(size) }
    }

    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn dim(self) -> Self {
        self.colour(theme::TEXT_DIM)
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn centred(self) -> Self {
        self.align(Align::Centre)
    }

    /// With a dark edge, to be read over pictures.
    pub fn shadowed(self) -> Self {
        Self { shadow: true, ..self }
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.4).round()
    }
}

impl Canvas {
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        text.chars().map(|character| self.advance(character, style)).sum()
    }

    /// One line, centred in the height of `rect`. If it is too wide it shrinks a little, and then
    /// ends in an ellipsis.
    pub fn label(&mut self, text: &str, rect: Rect, mut style: TextStyle) {
        let fit = rect.w / self.text_width(text, style);
        if fit < 1.0 {
            style.size = (style.size * fit.max(SMALLEST_FIT)).floor().max(1.0);
        }
        let text = self.shortened(text, rect.w, style);
        self.line_of_text(&text, rect, style);
    }

    /// Wrapped lines from the top of `rect`, the last ending in an ellipsis if there is no room for
    /// more. Returns the height used.
    pub fn paragraph(&mut self, text: &str, mut rect: Rect, style: TextStyle) -> f32 {
        let lines = self.wrap(text, rect.w, style);
        let shown = lines.len().min(((rect.h + 0.5) / style.line_height()) as usize);
        for (index, line) in lines[..shown].iter().enumerate() {
            let row = rect.cut_top(style.line_height());
            if index + 1 == shown && shown < lines.len() {
                let unfinished = format!("{line}…");
                let last = self.shortened(&unfinished, row.w, style);
                self.line_of_text(&last, row, style);
            } else {
                self.line_of_text(line, row, style);
            }
        }
        shown as f32 * style.line_height()
    }

    pub fn paragraph_height(&mut self, text: &str, width: f32, style: TextStyle) -> f32 {
        self.wrap(text, width, style).len() as f32 * style.line_height()
    }

    /// Breaks at new lines, then at spaces, and within a word only if it is too wide on its own.
    fn wrap<'a>(&mut self, text: &'a str, width: f32, style: TextStyle) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let first = rest.chars().next().map_or(0, char::len_utf8);
                let fitting = self.fitting_bytes(rest, width, style).max(first);
                if fitting == rest.len() {
                    lines.push(rest);
                    break;
                }
                let space = rest[..fitting].rfind(' ').filter(|&at| at > 0);
                let end = if rest[fitting..].starts_with(' ') { None } else { space };
                let (line, next) = rest.split_at(end.unwrap_or(fitting));
                lines.push(line.trim_end());
                rest = next.trim_start();
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    fn shortened<'a>(&mut self, text: &'a str, width: f32, style: TextStyle) -> Cow<'a, str> {
        if self.fitting_bytes(text, width, style) == text.len() {
            return text.into();
        }
        let room = width - self.advance('…', style);
        format!("{}…", text[..self.fitting_bytes(text, room, style)].trim_end()).into()
    }

    /// The length of the longest start of `text` that is no wider than `width`.
    fn fitting_bytes(&mut self, text: &str, width: f32, style: TextStyle) -> usize {
        let mut used = 0.0;
        let overflowing = text.char_indices().find(|&(_, character)| {
            used += self.advance(character, style);
            used > width + 0.5
        });
        overflowing.map_or(text.len(), |(at, _)| at)
    }

    fn advance(&mut self, character: char, style: TextStyle) -> f32 {
        self.fonts.metrics(style.font, character).advance * style.size
    }

    fn line_of_text(&mut self, text: &str, rect: Rect, style: TextStyle) {
        let spare = rect.w - self.text_width(text, style);
        let x = match style.align {
            Align::Left => rect.x,
            Align::Centre => rect.x + spare / 2.0,
            Align::Right => rect.x + spare,
        };
        let start = Point::new(x, rect.centre().y + CAPITAL * style.size / 2.0).round();
        if style.shadow {
            let reach = (style.size / 18.0).round().max(1.0);
            let dark = style.colour(theme::SHADOW.faded(style.colour.a));
            for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 2.0)] {
                self.glyphs(text, start + Point::new(x, y) * reach, dark);
            }
        }
        self.glyphs(text, start, style);
    }

    fn glyphs(&mut self, text: &str, mut pen: Point, style: TextStyle) {
        for character in text.chars() {
            let phase = ((pen.x - pen.x.floor()) * PHASES) as u8;
            let key = GlyphKey { font: style.font, character, size: style.size as u16, phase };
            if let Some(offset) = self.fonts.offset(key) {
                let texture = self.cache.get(Key::Glyph(key), || self.fonts.rasterise(key));
                let rect = texture.bounds().moved(Point::new(pen.x.floor(), pen.y) + offset);
                self.push(&texture, texture.bounds(), rect.into(), style.colour.into());
            }
            pen.x += self.advance(character, style);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Wraps to a width of `columns` monospaced characters.
    fn wrap(text: &str, columns: usize) -> Vec<&str> {
        let (mut canvas, style) = (Canvas::default(), TextStyle::mono(20.0));
        let width = canvas.text_width(&"x".repeat(columns), style);
        canvas.wrap(text, width, style)
    }

    #[test]
    fn lines_break_at_spaces_and_new_lines() {
        assert_eq!(wrap("one two three\n\nfour", 7), ["one two", "three", "", "four"]);
    }

    #[test]
    fn a_word_wider_than_the_line_is_split() {
        assert_eq!(wrap("größenwahn", 4), ["größ", "enwa", "hn"]);
        assert_eq!(wrap("ab", 0), ["a", "b"]);
    }

    #[test]
    fn a_label_never_leaves_its_rectangle() {
        let mut canvas = Canvas::default();
        canvas.begin(400, 50);
        let rect = Rect::new(100.0, 0.0, 120.0, 50.0);
        canvas.label("A title that is far too long", rect, TextStyle::bold(20.0).centred());
        let right = canvas.list().quads.iter().map(|quad| quad.place.bounds().right());
        let right = right.fold(0.0, f32::max);
        assert!((200.0..=223.0).contains(&right), "the ink ends at {right}");
    }
}
