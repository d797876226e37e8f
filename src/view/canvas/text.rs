//! Measuring, wrapping and drawing text.

use std::borrow::Cow;
use std::sync::Arc;

use super::Canvas;
use super::cache::Key;
use super::fonts::{GlyphKey, PHASES};
use super::shaping::{Font, Line};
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
    ink: Ink,
    align: Align,
    shadow: bool,
}

#[derive(Clone, Copy, Debug)]
enum Ink {
    /// The palette's colours for text.
    Plain,
    Dim,
    Own(Colour),
}

impl TextStyle {
    /// Left-aligned text of `size` pixels to the em.
    pub fn regular(size: f32) -> Self {
        Self {
            size: size.round().clamp(1.0, 512.0),
            font: Font::Regular,
            ink: Ink::Plain,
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
        Self { ink: Ink::Own(colour), ..self }
    }

    pub fn dim(self) -> Self {
        Self { ink: Ink::Dim, ..self }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn centred(self) -> Self {
        self.align(Align::Centre)
    }

    /// Light with a dark edge in any palette, to be read over pictures.
    pub fn shadowed(self) -> Self {
        Self { shadow: true, ..self }
    }

    pub fn line_height(self) -> f32 {
        (self.size * 1.4).round()
    }
}

impl Canvas {
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        self.shaped(text, style).width * style.size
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
    /// more. Text that runs from the right starts there. Returns the height used.
    pub fn paragraph(&mut self, text: &str, mut rect: Rect, style: TextStyle) -> f32 {
        let lines = self.wrap(text, rect.w, style);
        let shown = lines.len().min(((rect.h + 0.5) / style.line_height()) as usize);
        for (index, &(line, is_right_to_left)) in lines[..shown].iter().enumerate() {
            let row = rect.cut_top(style.line_height());
            if !self.can_see(row) {
                continue;
            }
            let is_cut = index + 1 == shown && shown < lines.len();
            // A mark keeps the paragraph's direction in a line that begins with a word of the other.
            let mark = if is_right_to_left { '\u{200f}' } else { '\u{200e}' };
            let line = format!("{mark}{line}{}", if is_cut { "…" } else { "" });
            let line = if is_cut { self.shortened(&line, row.w, style) } else { line.as_str().into() };
            let starts_right = is_right_to_left && style.align == Align::Left;
            self.line_of_text(&line, row, if starts_right { style.align(Align::Right) } else { style });
        }
        shown as f32 * style.line_height()
    }

    pub fn paragraph_height(&mut self, text: &str, width: f32, style: TextStyle) -> f32 {
        self.wrap(text, width, style).len() as f32 * style.line_height()
    }

    /// Breaks at new lines, then where Unicode allows, and within a word only if it is too wide on its own. Each line
    /// comes with whether its paragraph runs from the right.
    fn wrap<'a>(&self, text: &'a str, width: f32, style: TextStyle) -> Vec<(&'a str, bool)> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let (shaped, mut start) = (self.shaped(paragraph, style), 0);
            let breaks = || unicode_linebreak::linebreaks(paragraph).map(|(at, _)| at).collect::<Vec<_>>();
            let breaks = std::cell::LazyCell::new(breaks);
            loop {
                let mut end = shaped.fitting(start, (width + 0.5) / style.size, 1);
                // Spaces may hang over the edge.
                end = paragraph.len() - paragraph[end..].trim_start_matches(' ').len();
                if end < paragraph.len() {
                    let last = breaks[..breaks.partition_point(|&at| at <= end)].last();
                    end = last.copied().filter(|&at| !paragraph[start..at.max(start)].trim().is_empty()).unwrap_or(end);
                }
                lines.push((paragraph[start..end].trim_end(), shaped.is_right_to_left));
                start = end;
                if start == paragraph.len() {
                    break;
                }
            }
        }
        lines
    }

    fn shortened<'a>(&mut self, text: &'a str, width: f32, style: TextStyle) -> Cow<'a, str> {
        if self.text_width(text, style) <= width + 0.5 {
            return text.into();
        }
        let room = (width + 0.5 - self.text_width("…", style)) / style.size;
        format!("{}…", text[..self.shaped(text, style).fitting(0, room, 0)].trim_end()).into()
    }

    fn shaped(&self, text: &str, style: TextStyle) -> Arc<Line> {
        self.skin.typefaces.line(style.font, text)
    }

    fn line_of_text(&mut self, text: &str, rect: Rect, style: TextStyle) {
        let line = self.shaped(text, style);
        let spare = rect.w - line.width * style.size;
        let x = match style.align {
            Align::Left => rect.x,
            Align::Centre => rect.x + spare / 2.0,
            Align::Right => rect.x + spare,
        };
        let colour = match style.ink {
            Ink::Own(colour) => colour,
            _ if style.shadow => theme::TEXT,
            Ink::Plain => self.colours.text,
            Ink::Dim => self.colours.dim_text,
        };
        let start = Point::new(x, rect.centre().y + CAPITAL * style.size / 2.0).round();
        if style.shadow {
            let reach = (style.size / 18.0).round().max(1.0);
            for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 2.0)] {
                self.glyphs(&line, start + Point::new(x, y) * reach, style.size, theme::SHADOW.faded(colour.a));
            }
        }
        self.glyphs(&line, start, style.size, colour);
    }

    fn glyphs(&mut self, line: &Line, start: Point, size: f32, colour: Colour) {
        for glyph in &line.glyphs {
            let pen = start + glyph.at * size;
            let phase = ((pen.x - pen.x.floor()) * PHASES) as u8;
            let key = GlyphKey { face: glyph.face.id, glyph: glyph.id, size: size as u16, phase };
            if let Some(bounds) = glyph.face.bounds(key) {
                let texture = self.cache.get(Key::Glyph(key), || glyph.face.rasterise(key, bounds));
                let rect = bounds.moved(Point::new(pen.x.floor(), pen.y.round()));
                self.push(&texture, texture.bounds(), rect.into(), colour.into());
            }
        }
    }
}

impl Line {
    /// The byte at which the longest stretch from `start` ends that is no wider than so many ems, or else that has
    /// the `least` number of clusters.
    fn fitting(&self, start: usize, ems: f32, least: usize) -> usize {
        let rest = &self.stops[self.stops.partition_point(|&(byte, _)| byte < start)..];
        let count = rest[1..].iter().take_while(|&&(_, before)| before - rest[0].1 <= ems).count();
        rest[count.max(least).min(rest.len() - 1)].0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Wraps to a width of `columns` monospaced characters.
    fn wrap(text: &str, columns: usize) -> Vec<&str> {
        let (mut canvas, style) = (Canvas::default(), TextStyle::mono(20.0));
        let width = canvas.text_width(&"x".repeat(columns), style);
        canvas.wrap(text, width, style).into_iter().map(|(line, _)| line).collect()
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
    fn chinese_breaks_between_characters_but_not_before_a_comma() {
        let (mut canvas, style) = (Canvas::default(), TextStyle::regular(20.0));
        let width = canvas.text_width("一二三", style);
        let lines: Vec<&str> = canvas.wrap("一二三，四", width, style).into_iter().map(|(line, _)| line).collect();
        assert_eq!(lines, ["一二", "三，四"]);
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
