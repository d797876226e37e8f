//! The text of a file, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Location;

/// The text of one file.
#[derive(Debug)]
pub(crate) struct Source {
    pub location: Location,
    pub text: String,
}

impl Source {
    pub fn new(location: Location, text: String) -> Arc<Self> {
        Arc::new(Self { location, text })
    }

    /// The place of a range of bytes, widened to whole characters.
    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end.clamp(start, self.text.len()));
        Place { source: self.clone(), span: start..end }
    }

    /// The place of the word at a line and column, both counted from 1.
    pub fn place_at(self: &Arc<Self>, line: usize, column: usize) -> Place {
        let line_start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let before = self.text[line_start..].chars().take_while(|&c| c != '\n').take(column.saturating_sub(1));
        let start = line_start + before.map(char::len_utf8).sum::<usize>();
        let word = self.text[start..].chars().take_while(|&c| c.is_alphanumeric() || c == '_');
        self.place(start..start + word.map(char::len_utf8).sum::<usize>())
    }
}

/// A stretch of a file.
#[derive(Clone)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn line_start(&self) -> usize {
        self.source.text[..self.span.start].rfind('\n').map_or(0, |end| end + 1)
    }

    pub fn line(&self) -> usize {
        1 + self.source.text[..self.span.start].matches('\n').count()
    }

    pub fn column(&self) -> usize {
        1 + self.source.text[self.line_start()..self.span.start].chars().count()
    }

    /// The whole line on which the place begins.
    pub fn line_text(&self) -> &str {
        self.source.text[self.line_start()..].lines().next().unwrap_or_default()
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.source.location == other.source.location && self.span == other.span
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.location, self.line(), self.column())
    }
}
