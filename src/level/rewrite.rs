//! Changing values in the text of a TOML file, and not a byte besides.

use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};
use toml_parser::lexer::TokenKind;

use crate::source::{Diagnostic, Location, write_atomically};

pub(super) type Node<'a> = Spanned<DeValue<'a>>;
/// A stretch of the text, and what takes its place.
pub(super) type Splice = (Range<usize>, String);

/// A path of keys, and the value that it gets.
pub(crate) type Change = (Vec<String>, Value);

/// Sets values in a file. Its comments, layout, line ends and encoding stay as they are.
pub(crate) fn set_in_file(path: &Path, values: &[Change]) -> Result<(), Diagnostic> {
    let (text, encoding) = Location::disk(path).read_verbatim()?;
    let text = values
        .iter()
        .try_fold(text, |text, (path, value)| set(&text, &Vec::from_iter(path.iter().map(String::as_str)), value))?;
    write_atomically(path, &encoding.encode(&text))
}

/// Sets the value at a path of keys. A new top-level key gets a line below `moves`, `seconds` or `rules`.
pub(super) fn set(text: &str, path: &[&str], value: &Value) -> Result<String, Diagnostic> {
    splice(text, path, &mut |written| match written.find(path) {
        Some(old) => written.replacements(old, value),
        None => vec![written.insertion(path, &value.to_string())],
    })
}

/// Rows as a TOML string that shows them one below the other.
pub(crate) fn block(rows: &[String]) -> String {
    let text = rows.join("\n") + "\n";
    let needs_escapes = text.contains("'''") || text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t'));
    if needs_escapes { Value::from(text).to_string() } else { format!("'''\n{text}'''") }
}

pub(super) fn line_end(text: &str) -> &'static str {
    ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n")
}

/// Makes the splices that `plan` asks for, which come in the order of the text and end lines with `\n`.
pub(super) fn splice(
    text: &str,
    path: &[&str],
    plan: &mut dyn FnMut(&Written<'_>) -> Vec<Splice>,
) -> Result<String, Diagnostic> {
    let (mark, text) = text.split_at(if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 });
    let refusal = |why: &str| Diagnostic::error(format!("cannot change `{}`: {why}", path.join(".")));
    let copy = readable(text);
    let table =
        DeTable::parse(&copy).map_err(|error| refusal(&format!("this is not valid TOML: {}", error.message())))?;
    let splices = plan(&Written { text, root: Spanned::new(0..0, DeValue::Table(table.into_inner())) });

    let mut changed = text.to_owned();
    splices.into_iter().rev().for_each(|(span, new)| changed.replace_range(span, &new.replace('\n', line_end(text))));
    DeTable::parse(&readable(&changed))
        .map_err(|_| refusal("it is written in a form that only a text editor can change"))?;
    Ok(format!("{mark}{changed}"))
}

/// TOML knows no lone carriage return. This copy has none, and every value at the same place.
fn readable(text: &str) -> String {
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

/// A text, and where each of its values stands.
pub(super) struct Written<'a> {
    pub text: &'a str,
    root: Node<'a>,
}

impl<'a> Written<'a> {
    /// In a list, a key is the number of an item, from 0.
    pub fn find(&self, path: &[&str]) -> Option<&Node<'a>> {
        path.iter().try_fold(&self.root, |node, key| match node.get_ref() {
            DeValue::Array(items) => items.get(key.parse::<usize>().ok()?),
            other => other.as_table()?.get(*key),
        })
    }

    /// Whether it is a `[table]` or a list of `[[tables]]`. The span of those is their header.
    pub fn has_header(&self, node: &Node<'_>) -> bool {
        match node.get_ref() {
            DeValue::Table(_) => self.text[node.span()].starts_with('['),
            DeValue::Array(items) => items.first().is_some_and(|first| self.has_header(first)),
            _ => false,
        }
    }

    pub fn is_inline(&self, node: &Node<'_>) -> bool {
        node.get_ref().is_table() && self.text[node.span()].starts_with('{')
    }

    fn end_of_line(&self, at: usize) -> usize {
        self.text[at..].find(['\r', '\n']).map_or(self.text.len(), |to| at + to)
    }

    /// The comments in a stretch that begins and ends between tokens.
    pub fn comments(&self, span: Range<usize>) -> Vec<&'a str> {
        let text = &self.text[span];
        let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
        tokens.map(|token| &text[token.span().start()..token.span().end()]).collect()
    }

    /// The end of the line that has `at`, or of the last comment below it that is in the same table. Comments that
    /// stand directly above the next header, and after a blank line, are about that header.
    pub fn end_of_section(&self, at: usize) -> usize {
        let mut end = self.end_of_line(at);
        let (mut at, mut before_blank) = (end, None);
        while at < self.text.len() {
            let start = at + if self.text[at..].starts_with("\r\n") { 2 } else { 1 };
            at = self.end_of_line(start);
            match self.text[start..at].trim_start().chars().next() {
                None => before_blank = Some(end),
                Some('#') => end = at,
                Some(_) => return before_blank.unwrap_or(end),
            }
        }
        end
    }

    /// Where a new table goes: after the others and their comments, but before any tests that follow them.
    pub fn end_of_tables(&self) -> usize {
        let sections = fields(&self.root).filter(|(key, _)| *key != "test").map(|(_, node)| last_byte(node));
        self.end_of_section(sections.max().unwrap_or(self.text.len()))
    }

    /// A list is changed item by item, which keeps the comments in it.
    fn replacements(&self, old: &Node<'_>, new: &Value) -> Vec<Splice> {
        let text = self.text;
        let is_same = |old: &Node<'_>, new: &Value| text[old.span()].parse::<Value>().ok().as_ref() == Some(new);
        let differing = |old: &Node<'_>, new: &Value| {
            let comments = self.comments(old.span()).into_iter().map(|comment| format!(" {comment}\n"));
            (!is_same(old, new)).then(|| (old.span(), [new.to_string()].into_iter().chain(comments).collect()))
        };
        let whole = || Vec::from_iter(differing(old, new));
        let (DeValue::Array(olds), Value::Array(news)) = (old.get_ref(), new) else { return whole() };
        if olds.len() != news.len() && !text[old.span()].contains('#') {
            return whole();
        }
        // It is the very items that have gone which are cut, so that the others stay beside their comments.
        let (mut splices, mut next) = (Vec::new(), 0);
        for (number, old) in olds.iter().enumerate() {
            let is_needed = olds.len() - number <= news.len() - next;
            let comes_later = |new| olds.iter().skip(number + 1).any(|later| is_same(later, new));
            let Range { start, end } = old.span();
            match news.get(next) {
                Some(new) if is_needed || is_same(old, new) || !comes_later(new) => {
                    splices.extend(differing(old, new));
                    next += 1;
                }
                _ => splices.push((start..self.past_comma(end).unwrap_or(end), String::new())),
            }
        }
        let end = olds.last().map_or(old.span().start + 1, |last| last.span().end);
        for (number, item) in news.iter().enumerate().skip(olds.len()) {
            splices.push((end..end, format!("{}{item}", if number == 0 { "" } else { ", " })));
        }
        splices
    }

    pub fn past_comma(&self, at: usize) -> Option<usize> {
        self.text[at..].trim_start().strip_prefix(',').map(|rest| self.text.len() - rest.len())
    }

    /// Adds a key that is not there yet, in the manner of the nearest table that is.
    pub fn insertion(&self, path: &[&str], value: &str) -> Splice {
        let below = |at: usize, line: String| (self.end_of_line(at)..self.end_of_line(at), format!("\n{line}"));
        let nearest = (1..path.len()).rev().find_map(|depth| Some((depth, self.find(&path[..depth])?)));
        let new_table = |depth: usize| {
            let header = path[..depth].iter().map(|key| quoted(key)).collect::<Vec<_>>().join(".");
            below(self.end_of_tables(), format!("\n[{header}]\n{}", pair(&path[depth..], value)))
        };
        let Some((depth, table)) = nearest else {
            if path.len() > 1 {
                return new_table(1);
            }
            let usual = ["moves", "seconds", "rules"].into_iter().find_map(|above| self.find(&[above]));
            let usual = usual.filter(|_| !value.contains('\n')).map(|above| above.span().end);
            return match usual.or_else(|| self.end_of_pairs(&self.root)) {
                Some(end) => below(end, pair(path, value)),
                None => (0..0, format!("{}\n", pair(path, value))),
            };
        };
        let (new, last) = (pair(&path[depth..], value), self.end_of_pairs(table));
        let is_headed = |&depth: &usize| self.find(&path[..depth]).is_some_and(|table| self.has_header(table));
        let headed = (1..depth).rfind(is_headed).unwrap_or(0);
        let dotted = || path[headed..depth].iter().map(|key| quoted(key) + ".").chain([new.clone()]).collect();
        let is_in_list = (1..depth).any(|depth| self.find(&path[..depth]).is_some_and(|it| it.get_ref().is_array()));
        match last {
            Some(end) if self.is_inline(table) => (end..end, format!(", {new}")),
            None if self.is_inline(table) => (table.span(), format!("{{ {new} }}")),
            _ if self.has_header(table) => below(last.unwrap_or(table.span().end), new),
            // Its keys are dotted, from the nearest header on.
            Some(end) => below(end, dotted()),
            // A header at the end of the file would be in the last of the list's tables.
            None if is_in_list && let Some(outer) = self.find(&path[..headed]) => {
                below(self.end_of_pairs(outer).unwrap_or(outer.span().end), dotted())
            }
            None => new_table(depth),
        }
    }

    /// Where the last `key = value` of a table ends, not counting those under other headers.
    fn end_of_pairs(&self, table: &Node<'_>) -> Option<usize> {
        let end = |node: &Node<'_>| match node.get_ref().is_table() && !self.is_inline(node) {
            true => self.end_of_pairs(node),
            false => Some(node.span().end),
        };
        fields(table).filter(|(_, node)| !self.has_header(node)).filter_map(|(_, node)| end(node)).max()
    }
}

fn fields<'a, 'b>(table: &'a Node<'b>) -> impl Iterator<Item = (&'a str, &'a Node<'b>)> {
    table.get_ref().as_table().into_iter().flatten().map(|(key, node)| (&**key.get_ref(), node))
}

pub(super) fn last_byte(node: &Node<'_>) -> usize {
    let items = node.get_ref().as_array().into_iter().flat_map(|items| items.iter());
    items.chain(fields(node).map(|(_, inner)| inner)).map(last_byte).fold(node.span().end, usize::max)
}

/// A key as TOML writes it: in quotes only if it needs them.
pub(crate) fn quoted(key: &str) -> String {
    toml_writer::ToTomlKey::to_toml_key(key)
}

/// `a = { b = value }` for the path `a`, `b`.
fn pair(path: &[&str], value: &str) -> String {
    match path {
        [] => value.to_owned(),
        [key] => format!("{} = {value}", quoted(key)),
        [key, rest @ ..] => format!("{} = {{ {} }}", quoted(key), pair(rest, value)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_stars(text: &str) -> String {
        set(text, &["stars"], &vec![7, 8, 9].into()).unwrap()
    }

    #[test]
    fn a_list_keeps_its_comments_whatever_its_length() {
        assert_eq!(with_stars("stars=[ 1,2 , 3 ]  # hard"), "stars=[ 7,8 , 9 ]  # hard");
        assert_eq!(with_stars("stars = 5 # one"), "stars = [7, 8, 9] # one");
        assert_eq!(with_stars("stars = [\n 1, # a\n]"), "stars = [\n 7, 8, 9, # a\n]");
        assert_eq!(with_stars("stars = [ # none\n]"), "stars = [7, 8, 9 # none\n]");
        assert_eq!(with_stars("stars = [1, 2, 3, # a\n4, # b\n]"), "stars = [7, 8, 9, # a\n # b\n]");
        assert_eq!(with_stars("stars = [7, 1, # a\n8, # b\n9]"), "stars = [7,  # a\n8, # b\n9]");
    }

    #[test]
    fn a_new_key_goes_above_the_tables_with_the_line_end_of_the_file() {
        for end in ["\n", "\r\n", "\r"] {
            let before = "rules = 'a' # why\n\n[params]\nstars = 1\n".replace('\n', end);
            let after = "rules = 'a' # why\nstars = [7, 8, 9]\n\n[params]\nstars = 1\n".replace('\n', end);
            assert_eq!(with_stars(&before), after);
        }
    }
}
