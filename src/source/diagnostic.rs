//! Errors and warnings that point at their cause.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Place, printable};

/// How many bytes of a line are shown from the place of a mistake on.
const SHOWN_BEYOND: usize = 1000;

/// One mistake: its cause, where it is, and the likely fix. It displays with its source line.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    message: String,
    place: Option<Place>,
    help: Option<String>,
    topic: Option<Topic>,
}

/// Marks the errors that other code must recognise, so that it need not depend on their wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    MissingRules,
    UnknownParam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Severity {
    Warning,
    Error,
    Overrun,
}

impl Diagnostic {
    pub(crate) fn error(message: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: printable(message.as_ref()),
            place: None,
            help: None,
            topic: None,
        }))
    }

    pub(crate) fn warning(message: impl AsRef<str>) -> Self {
        Self::error(message).of(Severity::Warning)
    }

    /// An error that used up a script's budget, and would take as long to meet again.
    pub(crate) fn overrun(message: impl AsRef<str>) -> Self {
        Self::error(message).of(Severity::Overrun)
    }

    fn of(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Points at `place`, unless a more exact one is already known.
    pub(crate) fn at<'a>(mut self, place: impl Into<Option<&'a Place>>) -> Self {
        self.0.place = self.0.place.or_else(|| place.into().cloned());
        self
    }

    pub(crate) fn help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(printable(help.as_ref()));
        self
    }

    pub(crate) fn about(mut self, topic: Topic) -> Self {
        self.0.topic = Some(topic);
        self
    }

    pub(crate) fn is_about(&self, topic: Topic) -> bool {
        self.0.topic == Some(topic)
    }

    /// Adds a line below the advice.
    pub(crate) fn note(self, note: impl AsRef<str>) -> Self {
        let lines: Vec<&str> = self.advice().into_iter().chain([note.as_ref()]).collect();
        let help = lines.join("\n");
        self.help(help)
    }

    /// The cause, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// In one line, with its file and line.
    pub(crate) fn brief(&self) -> String {
        let place = self.place().map(|place| format!("{}:{}: ", place.source.location.file_name(), place.line()));
        format!("{}{}", place.unwrap_or_default(), self.message())
    }

    pub(crate) fn is_error(&self) -> bool {
        self.0.severity != Severity::Warning
    }

    pub(crate) fn is_overrun(&self) -> bool {
        self.0.severity == Severity::Overrun
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    pub(crate) fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// As it displays, but with a terminal's colours.
    pub(crate) fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(self.message()));
        if let Some(place) = self.place() {
            let (line, start) = (place.line_text(), place.span.start - place.line_start());
            let line = &line[..line.floor_char_boundary(start + SHOWN_BEYOND)];
            // Bytes are kept in step with the span: a control character becomes as many spaces.
            let mut shown = String::with_capacity(line.len() + 1);
            for letter in line.chars() {
                match letter.is_control() && letter != '\t' {
                    true => shown.extend(std::iter::repeat_n(' ', letter.len_utf8())),
                    false => shown.push(letter),
                }
            }
            let span = start..(start + place.span.len()).min(line.len());
            group = group.element(
                Snippet::source(shown + "\n")
                    .line_start(place.line())
                    .path(printable(&place.source.location.to_string()))
                    .annotation(AnnotationKind::Primary.span(span)),
            );
        }
        if let Some(help) = self.advice() {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// Everything that was found wrong in one go.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Nobody reads more, and a hostile file could cause millions.
    const MOST: usize = 100;

    /// The mistakes, in the order in which they were found.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    /// Adds a mistake, unless the same was already found in the same place.
    pub(crate) fn push(&mut self, new: Diagnostic) {
        let spot =
            |diagnostic: &Diagnostic| diagnostic.place().map(|place| (place.source.location.clone(), place.span.start));
        let has_room = self.0.len() < Self::MOST || new.is_error() && !self.is_full();
        if has_room && !self.iter().any(|old| old.message() == new.message() && spot(old) == spot(&new)) {
            self.0.push(new);
        }
    }

    pub(crate) fn append(&mut self, others: Self) {
        others.0.into_iter().for_each(|other| self.push(other));
    }

    /// Keeps the error of `result`, so that the search for more can go on.
    pub(crate) fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Whether further mistakes would be dropped, and need not be looked for.
    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= Self::MOST && self.has_errors()
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.first_error().is_some()
    }

    pub(crate) fn first_error(&self) -> Option<&Diagnostic> {
        self.iter().find(|found| found.is_error())
    }

    pub(crate) fn has_overrun(&self) -> bool {
        self.iter().any(Diagnostic::is_overrun)
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
