//! Telling the rows of boards from the text between them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use crate::engine::MAX_SIDE;
use crate::source::{Place, Source};

/// What a board is drawn with. The letters are the .sok format's players and boxes.
pub(super) const SYMBOLS: &str = "#@+$*.pPbB-_ \u{a0}";
const RUN_MARKS: &str = "0123456789()|";
/// A walled line with no more strange characters than this is a mistyped row, and not a heading.
const MOST_TYPOS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Its offset in the file.
    pub start: usize,
}

pub(super) struct Split<'a> {
    pub boards: Vec<Vec<Line<'a>>>,
    /// The lines before each board, and then those after the last.
    pub between: Vec<Vec<&'a str>>,
}

impl Line<'_> {
    pub fn place(self, source: &Arc<Source>) -> Place {
        source.place(self.start..self.start + self.text.len())
    }

    fn without_comment(self) -> Self {
        Self { text: self.text.split(';').next().unwrap_or_default().trim_end(), ..self }
    }

    /// The characters that no row has, with their offsets in the line.
    pub fn strays(self) -> impl Iterator<Item = (usize, char)> {
        self.text.char_indices().filter(|&(_, c)| !SYMBOLS.contains(c) && !RUN_MARKS.contains(c) && c != '\t')
    }

    fn is_row(self) -> bool {
        let (text, typos) = (self.text.trim_start(), self.strays().take(MOST_TYPOS + 1).count());
        let is_walled = text.len() > 1 && text.starts_with('#') && text.ends_with('#');
        // A count with nothing after it, as in "# 12", is a level's number.
        let is_clean = typos == 0 && text.contains('#') && !text.ends_with(|c: char| c.is_ascii_digit());
        is_clean || is_walled && typos <= MOST_TYPOS
    }

    /// A row with no wall counts beside one that has some, unless it is an ornament such as `*****` or `+---+`.
    fn is_unwalled_row(self) -> bool {
        let marks = BTreeSet::from_iter(self.text.chars());
        let is_ornament = self.text.len() > 2 && marks.len() <= 2 && !self.text.starts_with([' ', '-', '_']);
        self.could_be_row() && !is_ornament && !self.text.contains(char::is_alphabetic) && self.text.trim() != "-"
    }

    /// With letters it may be somebody's initials, so it counts only between two rows. A lone `-` is an empty row, and
    /// many are a rule.
    fn could_be_row(self) -> bool {
        let text = self.text.trim();
        text == "-" || text.chars().all(|c| SYMBOLS.contains(c)) && text.contains(['@', '+', '$', '*', '.'])
    }
}

pub(super) fn split(source: &Source) -> Split<'_> {
    let mut start = 0;
    let lines: Vec<Line<'_>> = (source.text.split_inclusive('\n'))
        .map(|text| {
            start += text.len();
            Line { text: text.trim_end(), start: start - text.len() }
        })
        .collect();
    let (mut boards, mut between, mut text) = (Vec::new(), Vec::new(), Vec::new());
    let mut rest = &lines[..];
    while !rest.is_empty() {
        let (rows, before) = match next_board(rest) {
            Range { start: 0, end } => (end, 0),
            later => (0, later.start),
        };
        let (taken, after) = rest.split_at(rows.max(before).max(comment_length(rest)).max(1));
        // A line or two of walls alone is an ornament.
        if taken[..rows].iter().filter(|line| line.text.contains('#')).count() > 2
            || rows > 0 && taken.iter().any(|line| line.without_comment().text.contains(['@', '+', '$', '|']))
        {
            boards.push(taken.iter().map(|line| line.without_comment()).collect());
            between.push(std::mem::take(&mut text));
        } else {
            text.extend(taken.iter().map(|line| line.text.trim()));
        }
        rest = after;
    }
    between.push(text);
    Split { boards, between }
}

/// The rows of a board among the first lines, as far as all might be rows. If there is none, it is empty and at their end.
fn next_board(lines: &[Line<'_>]) -> Range<usize> {
    let run = lines.iter().map(|line| line.without_comment()).take_while(|line| line.is_row() || line.could_be_row());
    let run = Vec::from_iter(run);
    let is_edge = |line: &Line<'_>| line.is_row() || line.is_unwalled_row();
    let edges = run.iter().position(is_edge).zip(run.iter().rposition(is_edge));
    match edges.filter(|_| run.iter().any(|line| line.is_row())) {
        Some((first, last)) => first..last + 1,
        None => run.len()..run.len(),
    }
}

/// From `Comment:` to `Comment-End:` anything may stand, even a board.
fn comment_length(lines: &[Line<'_>]) -> usize {
    let begins = |line: &Line<'_>| line.text.trim().eq_ignore_ascii_case("comment:");
    let ends = |line: &Line<'_>| line.text.trim().to_lowercase().replace('_', "-").starts_with("comment-end");
    match lines.split_first() {
        Some((first, rest)) if begins(first) => {
            rest.iter().take_while(|line| !begins(line)).position(ends).map_or(0, |end| end + 2)
        }
        _ => 0,
    }
}

/// Writes out run lengths, as in `3#2(.$)`. A `|` is kept, and parts rows.
pub(super) fn expand(text: &str) -> Result<Vec<char>, String> {
    const MOST: usize = (MAX_SIDE * (MAX_SIDE + 1)) as usize;
    let (mut cells, mut groups, mut count) = (Vec::new(), Vec::new(), None::<usize>);
    for symbol in text.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let (start, times) = match (symbol, count.take()) {
            (_, Some(0)) => return Err("a run cannot have the length 0".into()),
            (')', Some(_)) => return Err("this row has a count with nothing to repeat".into()),
            ('(', times) => {
                groups.push((cells.len(), times));
                continue;
            }
            (')', None) => groups.pop().ok_or("this row closes a bracket that it did not open")?,
            (_, times) => {
                cells.push(symbol);
                (cells.len() - 1, times)
            }
        };
        let (run, times) = (cells.len() - start, times.unwrap_or(1));
        if run.saturating_mul(times).saturating_add(start) > MOST {
            return Err(too_large());
        }
        (1..times).take_while(|_| run > 0).for_each(|_| cells.extend_from_within(start..start + run));
    }
    match (groups.is_empty(), count) {
        (true, None) => Ok(cells),
        (true, Some(_)) => Err("this row has a count with nothing to repeat".into()),
        (false, _) => Err("this row opens a bracket that it does not close".into()),
    }
}

pub(super) fn too_large() -> String {
    format!("this board is past the limit of {MAX_SIDE}x{MAX_SIDE} cells")
}
