//! Maps: rows of characters, as people type them.

use super::document::Field;
use crate::engine::MAX_SIDE;
use crate::grid::{Grid, Pos};
use crate::source::{Diagnostic, Place};

/// A rectangle of characters that remembers where each was written.
pub(crate) struct Map {
    rows: Vec<Row>,
    keeps_spaces: bool,
}

struct Row {
    keys: Vec<char>,
    /// The row in the file, if it could be found there; otherwise the whole map.
    place: Place,
    is_exact: bool,
}

/// Whether a character is a cell. Editors add the invisible ones unasked.
pub(super) fn is_key(key: char, keeps_spaces: bool) -> bool {
    !matches!(key, '\u{fe0f}' | '\u{feff}' | '\u{200b}') && (keeps_spaces || !key.is_whitespace())
}

/// Refuses what looks like the end of a row in an editor, but would not be read as one.
fn check_line_ends(written: &str, place: &Place, keeps_spaces: bool) -> Result<(), Diagnostic> {
    let error = |message: &str, at: usize| {
        Diagnostic::error(message).at(&place.source.place(place.span.start + at..place.span.start + at + 1))
    };
    if let Some(at) = written.find(['\u{85}', '\u{2028}', '\u{2029}']) {
        return Err(
            error("this is a line separator of a word processor", at).help("type an ordinary line break in its place")
        );
    }
    let quotes = "\"\"\"";
    if !written.starts_with(quotes) {
        return Ok(());
    }
    let ends_line = |at: usize| written[at + 1..].chars().find(|&c| c == '\n' || !c.is_whitespace()) == Some('\n');
    let is_escaped = |at: usize| (at - written[..at].trim_end_matches('\\').len()) % 2 == 1;
    // One that follows the quotes joins nothing, though it swallows the spaces that begin the first row.
    let joins = |&at: &usize| (keeps_spaces || at > quotes.len()) && ends_line(at) && !is_escaped(at);
    match written.match_indices('\\').map(|(at, _)| at).find(joins) {
        Some(at) => Err(error("this backslash joins two rows of the map into one", at)
            .help("put the map between ''' and ''', where a backslash is an ordinary character")),
        None => Ok(()),
    }
}

impl Map {
    /// Reads one text or a list of rows. With `keeps_spaces`, short rows are padded with spaces.
    pub fn read(field: &Field<'_>, keeps_spaces: bool) -> Result<Self, Diagnostic> {
        let mut rows = Vec::new();
        for item in field.items() {
            let (text, place) = (item.text().map_err(|_| item.must_be("text, or a list of rows"))?, item.place());
            let written = &place.source.text[place.span.clone()];
            check_line_ends(written, &place, keeps_spaces)?;
            let mut searched = written.len() - written.trim_start_matches(['"', '\'']).len();
            for line in text.lines() {
                let keys: Vec<char> =
                    line.chars().filter(|&key| is_key(key, keeps_spaces)).take(MAX_SIDE as usize + 1).collect();
                let is_blank = keys.iter().all(|key| key.is_whitespace());
                // Escapes can make the text differ from what is written, so the search is bounded.
                let nearby = &written[searched..written.ceil_char_boundary(searched + line.len() + 4096)];
                let start = nearby.find(line).map(|start| searched + start);
                searched = start.map_or(searched, |start| start + line.len());
                if is_blank && (rows.is_empty() || !keeps_spaces) {
                    continue;
                }
                let span = start.map(|start| place.span.start + start..place.span.start + start + line.len());
                rows.push(Row {
                    keys,
                    is_exact: span.is_some(),
                    place: span.map_or(place.clone(), |span| place.source.place(span)),
                });
                if let Some(row) = rows.last().filter(|row| row.keys.len().max(rows.len()) > MAX_SIDE as usize) {
                    return Err(Diagnostic::error(format!("the map is past the limit of {MAX_SIDE}x{MAX_SIDE} cells"))
                        .at(&row.place));
                }
            }
        }
        while rows.pop_if(|row| row.keys.iter().all(|key| key.is_whitespace())).is_some() {}
        if rows.is_empty() {
            return Err(field.error(format!("`{}` has no cells", field.key)));
        }
        Self { rows, keeps_spaces }.squared()
    }

    /// Reads one that must have a character for each cell of the board.
    pub fn covering(field: &Field<'_>, grid: Grid) -> Result<Self, Diagnostic> {
        let map = Self::read(field, false)?;
        let (width, height) = map.size();
        if (width, height) == (grid.width, grid.height) {
            return Ok(map);
        }
        let message = format!("`{}` is {width}x{height}, but the board is {}x{}", field.key, grid.width, grid.height);
        Err(Diagnostic::error(message).at(&field.key_place()))
    }

    fn squared(mut self) -> Result<Self, Diagnostic> {
        let widths: Vec<usize> = self.rows.iter().map(|row| row.keys.len()).collect();
        if self.keeps_spaces {
            let widest = widths.iter().copied().max().unwrap_or(0);
            for row in &mut self.rows {
                row.keys.iter_mut().filter(|key| key.is_whitespace()).for_each(|key| *key = ' ');
                row.keys.resize(widest, ' ');
            }
            return Ok(self);
        }
        let usual = widths
            .iter()
            .rev()
            .copied()
            .max_by_key(|width| widths.iter().filter(|other| *other == width).count())
            .unwrap_or(0);
        match self.rows.iter().find(|row| row.keys.len() != usual) {
            Some(row) => Err(Diagnostic::error(format!(
                "the map is ragged: this row has {} cells, but others have {usual}",
                row.keys.len()
            ))
            .at(&row.place)
            .help("give every row the same number of cells; spaces do not count")),
            None => Ok(self),
        }
    }

    pub fn size(&self) -> (i32, i32) {
        (self.rows[0].keys.len() as i32, self.rows.len() as i32)
    }

    pub fn lines(&self) -> Vec<String> {
        self.rows.iter().map(|row| row.keys.iter().collect()).collect()
    }

    /// In reading order.
    pub fn keys(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|row| row.keys.iter().copied())
    }

    /// Where a character first stands.
    pub fn place_of(&self, key: char) -> Option<Place> {
        let (y, row) = (0..).zip(&self.rows).find(|(_, row)| row.keys.contains(&key))?;
        Some(self.place_at(Pos::new(row.keys.iter().position(|&own| own == key)? as i32, y)))
    }

    /// Where a cell of the map is written.
    pub fn place_at(&self, Pos { x, y }: Pos) -> Place {
        let Row { place, is_exact, .. } = &self.rows[y as usize];
        let mut keys =
            place.source.text[place.span.clone()].char_indices().filter(|&(_, key)| is_key(key, self.keeps_spaces));
        keys.nth(x as usize).filter(|_| *is_exact).map_or(place.clone(), |(offset, key)| {
            place.source.place(place.span.start + offset..place.span.start + offset + key.len_utf8())
        })
    }
}
