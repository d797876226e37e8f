//! Standard output and standard error, as text or JSON.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use serde::Serialize;

use crate::source::{Diagnostic, Diagnostics, printable};

#[derive(Clone, Copy, Debug)]
pub(super) struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a result: as JSON if that was asked for, and otherwise as `text`.
    pub fn show(self, value: &impl Serialize, text: impl Display) -> Result<(), Diagnostic> {
        match self.json {
            true => print(serde_json::to_string(value).map_err(|error| Diagnostic::error(error.to_string()))?),
            false => print(text),
        }
    }

    /// Prints a text that has no fields of its own.
    pub fn show_text(self, text: &str) -> Result<(), Diagnostic> {
        self.show(&serde_json::json!({ "text": text }), text)
    }

    /// Reports the errors that ended a command.
    pub fn fail(self, errors: &Diagnostics) {
        report(errors);
        self.list_errors(errors);
    }

    /// Prints errors as the JSON document, if one was asked for.
    pub fn list_errors(self, errors: &Diagnostics) {
        if self.json {
            print(serde_json::json!({ "errors": findings(errors) })).ok();
        }
    }
}

/// Prints a line. A reader that has gone away is no error. Control characters, which could drive a
/// terminal, are spelled out as JSON spells them.
pub(super) fn print(text: impl Display) -> Result<(), Diagnostic> {
    let mut shown = String::new();
    for letter in text.to_string().chars() {
        match letter.is_control() && !matches!(letter, '\n' | '\t') {
            true => shown.push_str(&format!("\\u{:04x}", u32::from(letter))),
            false => shown.push(letter),
        }
    }
    match writeln!(std::io::stdout().lock(), "{shown}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Shows diagnostics on standard error, in colour on a terminal.
pub(super) fn report(diagnostics: &Diagnostics) {
    for diagnostic in diagnostics.iter() {
        writeln!(anstream::stderr(), "{}\n", diagnostic.styled()).ok();
    }
}

/// Shows advice on standard error, where it leaves the output as it is.
pub(super) fn note(text: &str) {
    writeln!(anstream::stderr(), "note: {}", printable(text)).ok();
}

/// A diagnostic in JSON.
#[derive(Serialize)]
pub(super) struct Finding {
    severity: &'static str,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    source: Option<String>,
    help: Option<String>,
}

pub(super) fn findings(diagnostics: &Diagnostics) -> Vec<Finding> {
    let finding = |diagnostic: &Diagnostic| Finding {
        severity: if diagnostic.is_error() { "error" } else { "warning" },
        message: diagnostic.message().to_owned(),
        file: diagnostic.place().map(|place| place.source.location.to_string()),
        line: diagnostic.place().map(|place| place.line()),
        column: diagnostic.place().map(|place| place.column()),
        source: diagnostic.place().map(|place| place.line_text().to_owned()),
        help: diagnostic.advice().map(str::to_owned),
    };
    diagnostics.iter().map(finding).collect()
}
