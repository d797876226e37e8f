//! Changing top-level values of a TOML file, and not a byte besides.

use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use crate::level::Level;
use crate::source::{Diagnostic, Location, write_atomically};

/// The highest move limit that a level may have.
pub(crate) const MOST_MOVES: u32 = 1_000_000;

/// Sets values in a file. Its comments, layout, line ends and encoding stay as they are.
pub(crate) fn set_in_file(path: &Path, values: &[(&str, Value)]) -> Result<(), Diagnostic> {
    let bytes = Location::disk(path).read_bytes()?;
    let encoding = Encoding::of(&bytes);
    let unreadable = || Diagnostic::error(format!("cannot change {}: it is not Unicode text", path.display()));
    let text = encoding.decode(&bytes).ok_or_else(unreadable)?;
    let text = values.iter().try_fold(text, |text, (key, value)| set(&text, key, value))?;
    write_atomically(path, &encoding.encode(&text))
}

/// The level as it would be with another move limit.
pub(crate) fn with_move_limit(level: &Level, moves: u32) -> Result<Level, Diagnostic> {
    with_values(level, &[("moves", moves.into())])
}

/// The level as it would be with other values in its file.
pub(crate) fn with_values(level: &Level, values: &[(&str, Value)]) -> Result<Level, Diagnostic> {
    let mut files = level.files.clone();
    let keys = made_up_file(level).unwrap_or(&level.location);
    let text = files.text(keys)?.text.clone();
    files.supply(keys.clone(), values.iter().try_fold(text, |text, (key, value)| set(&text, key, value))?);
    let mut changed = Level::load(keys, &level.overrides, files).map_err(|found| {
        found.iter().find(|found| found.is_error()).cloned().unwrap_or_else(|| Diagnostic::error(found.to_string()))
    })?;
    (changed.title, changed.location) = (level.title.clone(), level.location.clone());
    Ok(changed)
}

/// The file that holds a level's keys, if it can be written.
pub(crate) fn own_file(level: &Level) -> Option<PathBuf> {
    level.location.on_disk().filter(|_| made_up_file(level).is_none())
}

/// A script or a map that is played alone gets its keys from a text that is not on disk.
fn made_up_file(level: &Level) -> Option<&Location> {
    let mut locations = level.files.sources().map(|source| &source.location);
    locations.find(|location| location.has_extension("level") && !location.is_file())
}

/// Sets one value in a text. A new key gets a line below `moves`, `seconds` or `rules`.
pub(crate) fn set(text: &str, key: &str, value: &Value) -> Result<String, Diagnostic> {
    let (mark, text) = text.split_at(if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 });
    let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    // TOML knows no lone carriage return. This copy has every value at the same place.
    let readable = text.replace("\r\n", " \n").replace('\r', "\n");
    let readable = if line_end == "\r\n" && DeTable::parse(text).is_ok() { text } else { &readable };
    let table = DeTable::parse(readable)
        .map_err(|error| Diagnostic::error(format!("cannot set `{key}`: this is not valid TOML: {}", error.message())))?
        .into_inner();

    let edits = match table.get(key) {
        Some(old) => replacements(text, old, value),
        None => match ["moves", "seconds", "rules"].into_iter().find_map(|above| table.get(above)) {
            Some(above) => {
                let end = text[above.span().end..].find(['\r', '\n']).map_or(text.len(), |to| above.span().end + to);
                vec![(end..end, format!("{line_end}{key} = {value}"))]
            }
            None => vec![(0..0, format!("{key} = {value}{line_end}"))],
        },
    };
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    Ok(format!("{mark}{text}"))
}

/// In the order of the text. A list is changed item by item, which keeps the comments in it.
fn replacements(text: &str, old: &Spanned<DeValue<'_>>, new: &Value) -> Vec<(Range<usize>, String)> {
    let whole = || vec![(old.span(), new.to_string())];
    let (DeValue::Array(olds), Value::Array(news)) = (old.get_ref(), new) else { return whole() };
    if olds.len() != news.len() && !text[old.span()].contains('#') {
        return whole();
    }
    let mut edits: Vec<_> = olds.iter().zip(news).map(|(old, new)| (old.span(), new.to_string())).collect();
    for Range { start, end } in olds.iter().skip(news.len()).map(Spanned::span) {
        let after_comma = text[end..].trim_start().strip_prefix(',').map(|rest| text.len() - rest.len());
        edits.push((start..after_comma.unwrap_or(end), String::new()));
    }
    let end = olds.last().map_or(old.span().start + 1, |last| last.span().end);
    for (number, item) in news.iter().enumerate().skip(olds.len()) {
        edits.push((end..end, format!("{}{item}", if number == 0 { "" } else { ", " })));
    }
    edits
}

/// A byte-order mark stays in the text, and so needs no place here.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xFF, 0xFE, ..] | [1..=127, 0, ..] => Self::Utf16 { big_endian: false },
            [0xFE, 0xFF, ..] | [0, 1..=127, ..] => Self::Utf16 { big_endian: true },
            _ => Self::Utf8,
        }
    }

    fn decode(self, bytes: &[u8]) -> Option<String> {
        let Self::Utf16 { big_endian } = self else { return String::from_utf8(bytes.to_vec()).ok() };
        let (pairs, []) = bytes.as_chunks() else { return None };
        let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
    }

    fn encode(self, text: &str) -> Vec<u8> {
        let Self::Utf16 { big_endian } = self else { return text.into() };
        text.encode_utf16().flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_stars(text: &str) -> String {
        set(text, "stars", &vec![7, 8, 9].into()).unwrap()
    }

    #[test]
    fn a_list_keeps_its_comments_whatever_its_length() {
        assert_eq!(with_stars("stars=[ 1,2 , 3 ]  # hard"), "stars=[ 7,8 , 9 ]  # hard");
        assert_eq!(with_stars("stars = 5 # one"), "stars = [7, 8, 9] # one");
        assert_eq!(with_stars("stars = [\n 1, # a\n]"), "stars = [\n 7, 8, 9, # a\n]");
        assert_eq!(with_stars("stars = [ # none\n]"), "stars = [7, 8, 9 # none\n]");
        assert_eq!(with_stars("stars = [1, 2, 3, # a\n4, # b\n]"), "stars = [7, 8, 9, # a\n # b\n]");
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
