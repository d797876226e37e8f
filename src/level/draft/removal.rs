//! Taking a key out of a TOML text. Comments stay, even one on the key's own line.

use std::ops::Range;

use crate::level::rewrite::{Splice, Written, splice};
use crate::source::Diagnostic;

/// A table that this leaves with no key and no comment goes too.
pub(super) fn remove(text: &str, path: &[&str]) -> Result<String, Diagnostic> {
    let mut was_last = false;
    let text = splice(text, path, &mut |written| {
        let cut = removal(written, path);
        let table = path.split_last().and_then(|(_, table)| written.find(table)?.get_ref().as_table());
        was_last = cut.is_some() && table.is_some_and(|table| table.len() == 1);
        Vec::from_iter(cut)
    })?;
    if was_last { remove(&text, &path[..path.len() - 1]) } else { Ok(text) }
}

fn removal(written: &Written<'_>, path: &[&str]) -> Option<Splice> {
    let (name, table) = path.split_last()?;
    let (table, text) = (written.find(table)?, written.text);
    let (key, node) = table.get_ref().as_table()?.iter().find(|(key, _)| key.get_ref() == name)?;
    let Range { start, end } = key.span().start..node.span().end;
    let span = if written.is_inline(table) {
        let before = text[..start].trim_end_matches(' ');
        match written.past_comma(end) {
            Some(past) => before.len()..past,
            None => before.strip_suffix(',').unwrap_or(before).len()..end,
        }
    } else if written.has_header(node) {
        // Without its header, whatever a table still held would fall into the one above.
        node.get_ref().as_table().filter(|table| table.is_empty())?;
        let is_commented = !written.comments(end..written.end_of_section(end)).is_empty();
        let Range { start, end } = line_up_to(written, start, end);
        let above = without_line_end(&text[..start]);
        if is_commented || is_about_header(above) {
            return None;
        }
        (if without_line_end(above).len() < above.len() { above.len() } else { start })..end
    } else {
        line_up_to(written, start, end)
    };
    let comments = written.comments(start..end).into_iter().map(|comment| format!("{comment}\n"));
    Some((span, comments.collect()))
}

/// Whether a text ends with comments that a blank line parts from the table above them.
fn is_about_header(above: &str) -> bool {
    let above = above.replace("\r\n", "\n");
    let mut lines = above.rsplit(['\r', '\n']).map(str::trim).peekable();
    lines.peek().is_some_and(|line| line.starts_with('#')) && lines.find(|line| !line.starts_with('#')) == Some("")
}

/// The whole lines from `start` to `end`, or up to the comment that follows.
fn line_up_to(written: &Written<'_>, start: usize, end: usize) -> Range<usize> {
    let rest = written.text[end..].trim_start_matches([' ', '\t']);
    let rest = ["\r\n", "\r", "\n"].into_iter().find_map(|line_end| rest.strip_prefix(line_end)).unwrap_or(rest);
    let line_start = written.text[..start].rfind(['\r', '\n']).map_or(0, |end| end + 1);
    line_start..written.text.len() - rest.len()
}

fn without_line_end(text: &str) -> &str {
    ["\r\n", "\r", "\n"].into_iter().find_map(|line_end| text.strip_suffix(line_end)).unwrap_or(text)
}
