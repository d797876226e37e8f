//! Reading the map of options of a declaration.

use std::fmt::Display;
use std::ops::RangeInclusive;

use rhai::{Dynamic, Map};

use crate::script::errors::occurrences;
use crate::script::values::{self, FromScript};
use crate::source::{Diagnostic, Diagnostics, Place, suggestion};

/// How far past a call its options are looked for, in bytes.
const REACH: usize = 2000;

/// Keeps every mistake, so that one run reports them all. A wrong option reads as absent.
pub(super) struct Options {
    of: &'static str,
    map: Map,
    call: Option<Place>,
    known: Vec<&'static str>,
    found: Diagnostics,
}

impl Options {
    pub fn new(of: &'static str, map: Map, call: Option<Place>) -> Self {
        Self { of, map, call, known: Vec::new(), found: Diagnostics::default() }
    }

    /// Where an option is written; failing that, the call.
    pub fn place(&self, key: &str) -> Option<Place> {
        let call = self.call.as_ref()?;
        let after = &call.source.text[call.span.start..call.source.text.floor_char_boundary(call.span.start + REACH)];
        let statement = after.split(';').next().unwrap_or(after);
        let written =
            occurrences(statement, key).find(|start| statement[start + key.len()..].trim_start().starts_with(':'));
        Some(written.map_or(call.clone(), |start| {
            call.source.place(call.span.start + start..call.span.start + start + key.len())
        }))
    }

    pub fn get<T: FromScript>(&mut self, key: &'static str) -> Option<T> {
        let result = values::read(&self.remove(key)?, &format!("`{key}`"));
        self.keep(key, result)
    }

    pub fn flag(&mut self, key: &'static str, default: bool) -> bool {
        self.get(key).unwrap_or(default)
    }

    pub fn parsed<T: FromScript, U>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(T) -> Result<U, Diagnostic>,
    ) -> Option<U> {
        let result = parse(self.get(key)?);
        self.keep(key, result)
    }

    pub fn within<T: FromScript + PartialOrd + Display>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        self.parsed(key, |value| within(value, &format!("`{key}`"), range))
    }

    fn remove(&mut self, key: &'static str) -> Option<Dynamic> {
        self.known.push(key);
        self.map.remove(key).filter(|value| !value.is_unit())
    }

    fn keep<T>(&mut self, key: &str, result: Result<T, Diagnostic>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.refuse(key, error);
                None
            }
        }
    }

    fn refuse(&mut self, key: &str, error: Diagnostic) {
        self.found.push(error.at(self.place(key).as_ref()));
    }

    /// Reports the mistakes, and the options that nobody asked for.
    pub fn finish(self, found: &mut Diagnostics) {
        for (key, value) in &self.map {
            let meant = if values::is_tint(value) && self.known.contains(&"tint") { "tint" } else { key };
            let error =
                Diagnostic::error(format!("`{}` has no option `{key}`", self.of)).help(suggestion(meant, &self.known));
            found.push(error.at(self.place(key).as_ref()));
        }
        found.append(self.found);
    }
}

pub(super) fn within<T: PartialOrd + Display>(value: T, what: &str, range: RangeInclusive<T>) -> Result<T, Diagnostic> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(Diagnostic::error(format!(
            "{what} must be from {} to {}, but it is {value}",
            range.start(),
            range.end()
        ))),
    }
}
