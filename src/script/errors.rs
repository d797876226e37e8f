//! Rhai's errors, told in the author's terms.

use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, ParseError, ParseErrorType, Position};

use super::api::Entry;
use super::sandbox::MAX_CALL_DEPTH;
use crate::source::{Diagnostic, Place, Source, suggestion};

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

pub(super) fn of_parsing(source: &Arc<Source>, ParseError(kind, position): ParseError) -> Diagnostic {
    let place = place_of(source, position).unwrap_or_else(|| source.place(source.text.len()..source.text.len()));
    let rest = &source.text[place.span.start..];
    let word = &source.text[place.span.clone()];
    let error = match *kind {
        _ if word == "eval" => Diagnostic::error("`eval` is not available to rule scripts"),
        ParseErrorType::Reserved(name) if name.chars().all(char::is_alphabetic) => reserved(&name),
        _ if RESERVED.split(' ').any(|reserved| reserved == word) => reserved(word),
        _ if rest.starts_with(['“', '”', '‘', '’', '„']) => {
            Diagnostic::error("this is a curly quote, which Rhai does not read")
                .help("type a straight quote (\") in its place")
        }
        _ if rest.starts_with('\u{a0}') => {
            Diagnostic::error("this is a no-break space").help("type an ordinary space in its place")
        }
        _ if is_decimal_comma(&source.text[..place.span.start], rest) => {
            Diagnostic::error("this number is written with a decimal comma").help("use a point, as in 0.5")
        }
        ParseErrorType::ExprTooDeep => {
            Diagnostic::error("this expression passed the limit on nesting").help("split it with `let`")
        }
        other => Diagnostic::error(sentence(&other.to_string())),
    };
    error.at(&place)
}

const RESERVED: &str = "match spawn goto go new use default with case is var shared async await yield thread sync static super \
    public protected package module void null nil";

fn reserved(word: &str) -> Diagnostic {
    Diagnostic::error(format!("`{word}` is a reserved word in Rhai, and cannot be used as a name"))
        .help(format!("choose another name, such as `{word}_`"))
}

fn is_decimal_comma(before: &str, rest: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    rest.starts_with(is_digit) && before.strip_suffix(',').is_some_and(|before| before.ends_with(is_digit))
}

/// Rhai's wording in our style: no capital, and names in backquotes.
fn sentence(text: &str) -> String {
    let mut letters = text.chars().take(400);
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect::<String>().replace('\'', "`")
}

/// What is needed to explain a failure at run time.
pub(super) struct Explainer<'a> {
    pub api: &'a [Entry],
    /// The source of the given name, as Rhai reports it.
    pub source_named: &'a dyn Fn(&str) -> Option<Arc<Source>>,
}

impl Explainer<'_> {
    /// `source` is the file in which `error` arose, unless it says otherwise.
    pub fn explain(&self, error: EvalAltResult, source: &Arc<Source>) -> Diagnostic {
        let place = place_of(source, error.position());
        let explained = match error {
            EvalAltResult::ErrorInFunctionCall(_, name, inner, _) | EvalAltResult::ErrorInModule(name, inner, _) => {
                self.explain(*inner, &(self.source_named)(&name).unwrap_or_else(|| source.clone()))
            }
            EvalAltResult::ErrorRuntime(value, _) => value
                .try_cast_result::<Diagnostic>()
                .unwrap_or_else(|thrown| Diagnostic::error(thrown.to_string().chars().take(400).collect::<String>())),
            EvalAltResult::ErrorFunctionNotFound(call, _) => self.no_such_function(&call, source),
            EvalAltResult::ErrorVariableNotFound(name, _) => no_such_variable(&name, source),
            EvalAltResult::ErrorDotExpr(text, _) if text.starts_with("Unknown property") => {
                self.no_such_property(&text)
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                Diagnostic::error(format!("the script passed the limit of {MAX_CALL_DEPTH} nested calls"))
                    .help("look for a function that calls itself without end")
            }
            EvalAltResult::ErrorDataTooLarge(what, _) => {
                Diagnostic::error(format!("{} passed its limit", sentence(&what)))
            }
            EvalAltResult::ErrorTooManyModules(_) => Diagnostic::error("the script passed the limit on imports"),
            EvalAltResult::ErrorTooManyVariables(_) => Diagnostic::error("the script passed the limit on variables"),
            mut other => Diagnostic::error(sentence(&other.clear_position().to_string())),
        };
        explained.at(place.as_ref())
    }

    fn no_such_function(&self, call: &str, source: &Source) -> Diagnostic {
        let (name, arguments) = call.split_once(" (").unwrap_or((call, ")"));
        let arguments = arguments
            .replace("&str | ImmutableString | String", "String")
            .replace("i64", "int")
            .replace("f64", "float");
        let forms: Vec<String> = self
            .api
            .iter()
            .filter(|entry| entry.name() == name)
            .map(|entry| format!("`{}`", entry.signature))
            .collect();
        let own: Vec<&str> = words_after(&source.text, "fn").collect();
        if !forms.is_empty() {
            Diagnostic::error(format!("`{name}` cannot be called with ({arguments}"))
                .help(format!("it is used as {}", forms.join(" or ")))
        } else if own.contains(&name) || !name.starts_with(char::is_alphabetic) {
            Diagnostic::error(format!("`{name}` cannot be used with ({arguments}"))
        } else {
            let known = own.into_iter().chain(self.api.iter().map(|entry| -> &str { entry.name() }));
            Diagnostic::error(format!("there is no function `{name}` that takes ({arguments}"))
                .help(suggestion(name, known))
        }
    }

    fn no_such_property(&self, text: &str) -> Diagnostic {
        let name = text.split('\'').nth(1).unwrap_or_default();
        let properties = self.api.iter().filter(|entry| !entry.signature.contains('(')).map(Entry::name);
        match self.api.iter().find(|entry| entry.name() == name) {
            Some(entry) => Diagnostic::error(format!("`{name}` cannot be used this way"))
                .help(format!("it is used as `{}`", entry.signature)),
            None => Diagnostic::error(format!("there is no property `{name}`")).help(suggestion(name, properties)),
        }
    }
}

fn words_after<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    occurrences(text, keyword).filter_map(move |start| {
        text[start + keyword.len()..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
    })
}

fn no_such_variable(name: &str, source: &Arc<Source>) -> Diagnostic {
    let error = Diagnostic::error(format!("there is no variable `{name}` here"));
    match definition(source, "let", name) {
        Some(place) if place.line_text().starts_with("let") => error.help(format!(
            "functions see only top-level constants: on line {}, write `const` in place of `let`",
            place.line()
        )),
        _ => error.help(suggestion(
            name,
            ["let", "const", "for"].into_iter().flat_map(|keyword| words_after(&source.text, keyword)),
        )),
    }
}
