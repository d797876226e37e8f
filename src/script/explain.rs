//! Rhai's errors of running, told in the author's terms.

use std::sync::Arc;

use rhai::EvalAltResult;

use super::api::Entry;
use super::declare::MAX_NAME;
use super::errors::{KEEPS_NO_STATE, definition, occurrences, place_of, sentence};
use super::sandbox::MAX_CALL_DEPTH;
use super::values::{self, GROUP_FIELDS, HIT_FIELDS};
use crate::source::{Diagnostic, Source, correction};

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
                .unwrap_or_else(|thrown| values::shown(&thrown).map_or_else(|limit| limit, Diagnostic::error)),
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let (name, arguments) = call.split_once(" (").unwrap_or((&call, ")"));
                self.no_such_function(
                    name,
                    &format!("({}", in_our_words(arguments).trim_start_matches("Game, ")),
                    source,
                    [],
                )
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => no_such_variable(&name, source),
            EvalAltResult::ErrorDotExpr(text, _) if text.starts_with("Unknown property") => {
                self.no_such_property(text.split('\'').nth(1).unwrap_or_default())
            }
            EvalAltResult::ErrorDotExpr(text, _) if text.starts_with("No writable property") => {
                Diagnostic::error(format!("`{}` can be read, but not set", text.split('\'').nth(1).unwrap_or_default()))
                    .help("make a new cell with `pos(x, y)`; change the game with a verb such as `g.set_counter`")
            }
            EvalAltResult::ErrorAssignmentToConstant(..) | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => {
                Diagnostic::error("this would change a constant").help(KEEPS_NO_STATE)
            }
            EvalAltResult::ErrorDataRace(..) => {
                Diagnostic::error("a closure uses the variable whose method is calling it")
                    .help("copy it first with `let copy = ...;`, and use the copy in the closure")
            }
            EvalAltResult::ErrorArrayBounds(length, index, _) => {
                Diagnostic::error(format!("there is no item {index} in a list of {length}"))
                    .help("items count from 0; ask `.len()` first")
            }
            EvalAltResult::ErrorPropertyNotFound(name, _) => {
                let keys = source
                    .text
                    .split(':')
                    .filter_map(|text| text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
                Diagnostic::error(format!("this map has no `{name}`")).help(close_or(
                    &name,
                    keys.chain(GROUP_FIELDS).chain(HIT_FIELDS),
                    "ask `\"name\" in map` first",
                ))
            }
            EvalAltResult::ErrorMismatchDataType(needed, actual, _) => Diagnostic::error(format!(
                "this must be of the type {}, but it is {}",
                in_our_words(&needed),
                in_our_words(&actual)
            )),
            EvalAltResult::ErrorStackOverflow(_) => {
                Diagnostic::error(format!("the script passed the limit of {MAX_CALL_DEPTH} nested calls"))
                    .help("look for a function that calls itself without end")
            }
            EvalAltResult::ErrorDataTooLarge(what, _) => {
                Diagnostic::error(format!("the {} passed its limit", sentence(&what)))
                    .help("look for a list, map or text that keeps growing")
            }
            EvalAltResult::ErrorTooManyModules(_) => Diagnostic::error("the script passed the limit on imports"),
            EvalAltResult::ErrorTooManyVariables(_) => Diagnostic::error("the script passed the limit on variables"),
            mut other => Diagnostic::error(sentence(&other.clear_position().to_string())),
        };
        explained.at(place.as_ref())
    }

    /// `given` tells of the arguments. `standard` are further names to suggest.
    pub fn no_such_function<'n>(
        &self,
        name: &str,
        given: &str,
        source: &'n Source,
        standard: impl IntoIterator<Item = &'n str>,
    ) -> Diagnostic {
        let of_api = self.api.iter().filter(|entry| entry.name() == name).map(|entry| format!("`{}`", entry.signature));
        let own = occurrences(&source.text, name).filter(|&at| source.text[..at].trim_end().ends_with("fn"));
        let own = own.filter_map(|at| Some(format!("`{})`", source.text[at..].split_once(')')?.0)));
        let forms: Vec<String> = of_api.chain(own).collect();
        let known: Vec<&str> = (words_after(&source.text, "fn"))
            .chain(self.api.iter().map(|entry| -> &str { entry.name() }))
            .chain(standard)
            .collect();
        let misused = Diagnostic::error(format!("`{name}` cannot be used with {given}"));
        if !forms.is_empty() {
            let lacks_cell =
                given.starts_with('(') && !given.contains("Pos") && forms.iter().any(|form| form.contains(": Pos"));
            let cell = if lacks_cell { "; a cell is written `pos(x, y)`" } else { "" };
            misused.help(format!("it is used as {}{cell}", forms.join(" or ")))
        } else if known.contains(&name) || !name.starts_with(char::is_alphabetic) {
            misused
        } else {
            let help = match name.starts_with("leng") || name == "size" {
                true => "did you mean `len`?".to_owned(),
                false => close_or(name, known, "`tilewright schema reference` lists the functions"),
            };
            Diagnostic::error(format!("there is no function `{name}` that takes {given}")).help(help)
        }
    }

    pub fn no_such_property(&self, name: &str) -> Diagnostic {
        let properties = self.api.iter().filter(|entry| entry.is_property()).map(Entry::name);
        match self.api.iter().find(|entry| entry.name() == name) {
            Some(entry) => Diagnostic::error(format!("`{name}` cannot be used this way"))
                .help(format!("it is used as `{}`", entry.signature)),
            None => Diagnostic::error(format!("there is no property `{name}`")).help(close_or(
                name,
                properties,
                "a counter is read with `g.counter(\"name\")`, and the length of a list with `.len()`",
            )),
        }
    }
}

/// The closest of `known`, or else other advice.
fn close_or<'n>(name: &str, known: impl IntoIterator<Item = &'n str>, advice: &str) -> String {
    let others = known.into_iter().filter(|&other| other != name && other.len() <= MAX_NAME);
    correction(name, others).unwrap_or_else(|| advice.to_owned())
}

/// Names of types as the reference has them.
fn in_our_words(types: &str) -> String {
    let words = [
        ("&str | ImmutableString | String", "String"),
        ("string", "String"),
        ("i64", "int"),
        ("f64", "float"),
        ("array", "Array"),
        ("map", "Map"),
    ];
    words.into_iter().fold(types.to_owned(), |text, (theirs, ours)| text.replace(theirs, ours))
}

fn words_after<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    occurrences(text, keyword).filter_map(move |start| {
        text[start + keyword.len()..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
    })
}

pub(super) fn no_such_variable(name: &str, source: &Arc<Source>) -> Diagnostic {
    let error = Diagnostic::error(format!("there is no variable `{name}` here"));
    match definition(source, "let", name) {
        Some(place) if place.line_text().starts_with("let") => error.help(format!(
            "functions see only top-level constants: on line {}, write `const` in place of `let`, or use a counter if it must change",
            place.line()
        )),
        _ => {
            let variables = ["let", "const", "for"].into_iter().flat_map(|keyword| words_after(&source.text, keyword));
            let heads = occurrences(&source.text, "fn").filter_map(|at| source.text[at..].split(['(', ')']).nth(1));
            let parameters = heads.flat_map(|head| head.split(',')).map(str::trim);
            let advice = format!("declare it with `let`, or if it is a name, put it in quotes: \"{name}\"");
            error.help(close_or(name, variables.chain(parameters), &advice))
        }
    }
}
