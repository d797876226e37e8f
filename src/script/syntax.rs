//! Rhai's errors of parsing, told in the author's terms.

use std::sync::Arc;

use rhai::{ParseError, ParseErrorType};

use super::errors::{KEEPS_NO_STATE, place_of, sentence};
use super::sandbox::{DISABLED, unavailable};
use crate::source::{Diagnostic, Place, Source, has_comma_between_digits};

pub(super) fn explain(source: &Arc<Source>, ParseError(kind, position): ParseError) -> Diagnostic {
    let place = place_of(source, position).unwrap_or_else(|| source.place(source.text.len()..source.text.len()));
    let (before, rest) = source.text.split_at(place.span.start);
    let word = &source.text[place.span.clone()];
    let error = match *kind {
        _ if DISABLED.contains(&word) => unavailable(word),
        _ if ["var", "function", "null", "nil"].contains(&word) && !before.trim_end().ends_with("let") => {
            Diagnostic::error(format!("Rhai has no `{word}`"))
                .help("write `let` for a variable, `fn` for a function and `()` for nothing")
        }
        _ if word == "match" && !rest[word.len()..].trim_start().starts_with(['=', ':', '(', ')', ',']) => {
            Diagnostic::error("Rhai has no `match`").help("write `switch`")
        }
        ParseErrorType::Reserved(name) if name.chars().all(char::is_alphabetic) => reserved(&name),
        _ if RESERVED.split(' ').any(|reserved| reserved == word) => reserved(word),
        _ if rest.starts_with(['“', '”', '‘', '’', '„']) => {
            Diagnostic::error("this is a curly quote, which Rhai does not read")
                .help("type a straight quote (\") in its place")
        }
        _ if rest.starts_with(|c: char| c.is_control() && c != '\n') => {
            Diagnostic::error("this is a control character, such as a terminal's colour code").help("delete it")
        }
        _ if rest.starts_with('\u{a0}') => {
            Diagnostic::error("this is a no-break space").help("type an ordinary space in its place")
        }
        _ if has_comma_between_digits(before, rest) => {
            Diagnostic::error("this number is written with a decimal comma").help("use a point, as in 0.5")
        }
        _ if rest.starts_with(':') && opens_block(before) => {
            Diagnostic::error("this looks like a map, but it begins with `{`")
                .help("a map begins with `#{`, as in #{ weight: 1 }")
        }
        _ if rest.starts_with('\'') => {
            Diagnostic::error("single quotes hold one character").help("put text in double quotes, as in \"red\"")
        }
        ParseErrorType::MissingToken(token, _)
            if token == ";" && before.trim_end_matches([' ', '\t']).ends_with('\n') =>
        {
            return Diagnostic::error("this statement has no `;` at its end")
                .at(&end_of_code(source, before))
                .help("add `;`");
        }
        ParseErrorType::MissingToken(token, _) if token == "}" && rest.trim().is_empty() => {
            return Diagnostic::error("the script ends inside a `{` that is never closed")
                .at(&end_of_code(source, before))
                .help("add the missing `}`");
        }
        ParseErrorType::AssignmentToConstant(name) => {
            Diagnostic::error(format!("`{name}` is a constant, and cannot change")).help(KEEPS_NO_STATE)
        }
        ParseErrorType::ExprTooDeep => {
            Diagnostic::error("this expression passed the limit on nesting").help("split it with `let`")
        }
        other => Diagnostic::error(sentence(&other.to_string())),
    };
    error.at(&place)
}

/// Just after the last code in `before`, which is how a script begins.
fn end_of_code(source: &Arc<Source>, before: &str) -> Place {
    let mut code = before.trim_end();
    while let Some(comment) = code.rfind("//").filter(|&start| !code[start..].contains(['\n', '"'])) {
        code = code[..comment].trim_end();
    }
    source.place(code.len()..code.len())
}

/// Whether this ends with `{ word`, and no `#` before the brace.
fn opens_block(before: &str) -> bool {
    let before = before.trim_end().trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').trim_end();
    before.ends_with('{') && !before.ends_with("#{")
}

const RESERVED: &str = "match spawn goto go new use default with case is var shared async await yield thread sync static super \
    public protected package module void null nil";

fn reserved(word: &str) -> Diagnostic {
    Diagnostic::error(format!("`{word}` is a reserved word in Rhai, and cannot be used as a name"))
        .help(format!("choose another name, such as `{word}_`"))
}
