//! Carrying errors through Rhai, and finding their places in a script.

use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, Position};

use crate::source::{Diagnostic, Place, Source};

/// The result of a function that scripts call.
pub(super) type Fallible<T> = Result<T, Box<EvalAltResult>>;

/// Carries a diagnostic through Rhai, which adds the position of the call.
pub(super) fn raise(error: Diagnostic) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(error), Position::NONE).into()
}

pub(super) fn place_of(source: &Arc<Source>, position: Position) -> Option<Place> {
    Some(source.place_at(position.line()?, position.position().unwrap_or(1)))
}

/// The offsets at which `word` stands as a whole word.
pub(super) fn occurrences<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    let is_whole =
        move |&start: &usize| !text[..start].ends_with(is_part) && !text[start + word.len()..].starts_with(is_part);
    text.match_indices(word).map(|(start, _)| start).filter(is_whole)
}

/// Where `keyword name` stands, as in `fn on_tap` or `let size`.
pub(super) fn definition(source: &Arc<Source>, keyword: &str, name: &str) -> Option<Place> {
    let start = occurrences(&source.text, name).find(|&start| source.text[..start].trim_end().ends_with(keyword))?;
    Some(source.place(start..start + name.len()))
}

pub(super) const KEEPS_NO_STATE: &str =
    "keep what changes during play in a counter, in a declared `list`, or on the board";

/// Rhai's wording in our style: no capital, and names in backquotes.
pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars().take(400);
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect::<String>().replace('\'', "`")
}
