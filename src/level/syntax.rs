//! Parsing TOML, and naming the causes that its parser does not.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::source::{Diagnostic, Source, has_comma_between_digits};

/// Three times the largest map, with a space after each of its four-byte characters.
const MAX_BYTES: usize = 16 << 20;
/// The parser takes hundreds of bytes for each key and value.
const MAX_STRUCTURE: usize = 256 << 10;
const SEVERAL_LINES: &str = "close the quote; a text of several lines, such as a map, stands between ''' and '''";

pub(crate) fn parse(source: &Arc<Source>) -> Result<Spanned<DeValue<'_>>, Diagnostic> {
    if source.text.len() > MAX_BYTES {
        return Err(too_large(source, &format!("{} MB for a TOML file", MAX_BYTES >> 20)));
    }
    parse_long(source)
}

/// As [`parse`], with no limit on the length of texts.
pub(crate) fn parse_long(source: &Arc<Source>) -> Result<Spanned<DeValue<'_>>, Diagnostic> {
    if source.text.len() > MAX_STRUCTURE && has_too_much_structure(&source.text) {
        return Err(too_large(source, &format!("{} KB of TOML outside texts and comments", MAX_STRUCTURE >> 10)));
    }
    let table = DeTable::parse(&source.text).map_err(|error| explain(source, &error))?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

fn too_large(source: &Source, limit: &str) -> Diagnostic {
    Diagnostic::error(format!("{} is past the limit of {limit}", source.location))
}

/// Counts the bytes outside texts and comments, and reads no further than the limit.
fn has_too_much_structure(text: &str) -> bool {
    use TokenKind::{BasicString, Comment, LiteralString, MlBasicString, MlLiteralString};
    let mut count = 0;
    toml_parser::Source::new(text).lex().any(|token| {
        count += match token.kind() {
            BasicString | Comment | LiteralString | MlBasicString | MlLiteralString => 1,
            _ => token.span().len(),
        };
        count > MAX_STRUCTURE
    })
}

fn explain(source: &Arc<Source>, error: &toml::de::Error) -> Diagnostic {
    let place = source.place(error.span().unwrap_or(0..0));
    let line = place.line_text();
    let line_start = place.line_start();
    let at = |offset: usize| source.place(line_start + offset..line_start + offset + 1);
    let (key, value) = line.split_once('=').map_or((line, ""), |(key, value)| (key, value.trim()));
    let is_digit = |c: char| c.is_ascii_digit();
    // In a list, as in [2,000], the parser finds only a leading zero.
    let (before, after) = source.text.split_at(place.span.start);
    let splits_number = after.starts_with('0') && has_comma_between_digits(before, after);

    // The parser may report what follows from this mistake, and not the mistake.
    let opened = ["= \"\n", "= '\n"].into_iter().find_map(|opening| source.text[..line_start].find(opening));

    if let Some(start) = opened {
        Diagnostic::error("this text is not closed on its line")
            .at(&source.place(start + 2..start + 3))
            .help(SEVERAL_LINES)
    } else if line.starts_with("```") {
        Diagnostic::error("this is a fence of Markdown, and no part of the TOML")
            .at(&at(0))
            .help("delete the lines of backquotes")
    } else if let Some(offset) = line.find(['“', '”', '‘', '’', '„']) {
        Diagnostic::error("this is a curly quote, which TOML does not read")
            .at(&at(offset))
            .help("type a straight quote (\") in its place")
    } else if let Some(offset) = line.find(['\u{a0}', '\u{202f}']) {
        Diagnostic::error("this is a no-break space, which TOML does not read")
            .at(&at(offset))
            .help("type an ordinary space in its place")
    } else if splits_number
        || value
            .split_once(',')
            .is_some_and(|(whole, rest)| !whole.is_empty() && whole.chars().all(is_digit) && rest.starts_with(is_digit))
    {
        Diagnostic::error("this number has a decimal comma or a thousands separator")
            .at(&place)
            .help("write 0.5 for a half and 1000 for a thousand")
    } else if value.starts_with('"') && value.contains('\\') {
        Diagnostic::error("in double quotes, a backslash begins an escape")
            .at(&place)
            .help("write paths with `/`, or put the text in single quotes")
    } else if !value.is_empty() && !key.trim().chars().all(|c| c.is_ascii_alphanumeric() || "_-.\"' ".contains(c)) {
        Diagnostic::error(format!("the key {} needs quotes", key.trim()))
            .at(&place)
            .help(format!("write \"{}\" = {value}", key.trim()))
    } else if error.message().contains("duplicate key") {
        Diagnostic::error(format!("`{}` is given twice", &source.text[place.span.clone()]))
            .at(&place)
            .help("keep one of them; several tests are each headed `[[test]]`, with two brackets")
    } else if ["true", "false"].iter().any(|truth| value.eq_ignore_ascii_case(truth)) {
        Diagnostic::error(format!("TOML does not read `{value}`"))
            .at(&place)
            .help(format!("write {}", value.to_lowercase()))
    } else if value.starts_with(|c: char| c.is_alphabetic() || "?*".contains(c)) {
        let text = value.split(" #").next().unwrap_or(value).trim_end();
        Diagnostic::error("this text needs quotes").at(&place).help(format!("write {} = \"{text}\"", key.trim()))
    } else if let Some(quotes) =
        ["'''", "\"\"\""].into_iter().find(|quotes| source.text.matches(quotes).count() % 2 == 1)
    {
        let start = source.text.rfind(&format!("= {quotes}")).map_or(place.span.start, |start| start + 2);
        Diagnostic::error(format!("a text that begins with {quotes} is never closed"))
            .at(&source.place(start..start + quotes.len()))
            .help(format!("put {quotes} on a line after its last row"))
    } else if value.starts_with(['"', '\'']) && !value[1..].contains(&value[..1]) {
        Diagnostic::error("this text is not closed on its line").at(&place).help(SEVERAL_LINES)
    } else if value.starts_with('{') && value.contains(':') && !value.contains('=')
        || value.is_empty() && key.contains(':')
    {
        Diagnostic::error("TOML puts `=` between a key and its value, not `:`")
            .at(&at(line.find(':').unwrap_or(0)))
            .help("write it as in `moves = 20`")
    } else {
        Diagnostic::error(format!("this is not valid TOML: {}", error.message())).at(&place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_stands_outside_texts_and_comments_is_structure() {
        let many = "1,".repeat(MAX_STRUCTURE / 2);
        for (open, close) in [("'", "'"), ("\"\\\"", "\""), ("'''\n'", "'''"), ("\"\"\"\n", "\"\"\""), ("# '", "\n")] {
            assert!(!has_too_much_structure(&format!("a = [{open}{many}{close}]")), "{open}");
            assert!(has_too_much_structure(&format!("a = [{open}{close}, {many}]")), "{open}");
        }
    }
}
