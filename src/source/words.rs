//! Words for messages.

use std::fmt::Display;

/// How many choices a message lists when none is close.
const LISTED: usize = 16;

/// "did you mean ...?", if `name` is near enough to one of `known` to be a slip.
pub(crate) fn correction(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    closest(name, &mut known.into_iter().map(|choice| choice.as_ref().to_owned()))
}

fn closest(name: &str, known: &mut dyn Iterator<Item = String>) -> Option<String> {
    let typed: String = name.chars().take(80).flat_map(char::to_lowercase).collect();
    known
        .map(|choice| (strsim::damerau_levenshtein(&typed, &choice.to_lowercase()), choice))
        .min_by_key(|&(distance, _)| distance)
        .filter(|&(distance, _)| distance <= (typed.chars().count() + 1) / 3)
        .map(|(_, choice)| format!("did you mean `{choice}`?"))
}

/// Advice for a name that is not among `known`: the closest, or else the choices.
pub(crate) fn suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    closest_or_all(name, &mut known.into_iter().map(|choice| choice.as_ref().to_owned()))
}

fn closest_or_all(name: &str, known: &mut dyn Iterator<Item = String>) -> String {
    let known: Vec<String> = known.collect();
    correction(name, &known).unwrap_or_else(|| match known.len() {
        0 => "there are none to choose from".to_owned(),
        1..=LISTED => format!("the choices are {}", known.join(", ")),
        count => format!("the choices are {} and {} more", known[..LISTED].join(", "), count - LISTED),
    })
}

/// Users' text without the control characters that could drive a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

/// As [`printable`], and without line breaks.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Users' text, safe between the tags of a page and within its quotes.
pub(crate) fn escaped_html(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(printable(text), |text, (sign, entity)| text.replace(sign, entity))
}

/// Such as "1 test" or "3 tests".
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// A name as a label: `gold_keys` becomes "Gold keys".
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Puts the text of each blank for its `{name}`. It takes one pass, so that braces in what is put in stay text.
pub(crate) fn filled(template: &str, blanks: &[(&str, &str)]) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let value = |(name, rest)| Some([blanks.iter().find(|(blank, _)| *blank == name)?.1, rest]);
        text.extend(part.split_once('}').and_then(value).unwrap_or(["{", part]));
    }
    text
}
