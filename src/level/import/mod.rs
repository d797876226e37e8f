//! Puzzles in the text formats of other programs, and the level files that they become.

mod nonogram;
mod sokoban;
mod sudoku;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::logic::Spot;
use crate::source::{Diagnostic, Diagnostics, Location, Place, Source, printable};

const MAX_LEVELS: usize = 100_000;
const MAX_LINES: usize = 3_000_000;
const LONGEST_NAME: usize = 40;

/// What one file holds.
pub(crate) struct Collection {
    header: Notes,
    /// What its puzzles are called.
    kind: &'static str,
    /// `None` where `findings` has an error for it.
    pub entries: Vec<Option<Entry>>,
    pub findings: Diagnostics,
}

/// One puzzle.
pub(crate) struct Entry {
    notes: Notes,
    /// The level's text after its title.
    body: String,
    /// Where it begins in the file, and where each of its clues is.
    place: Place,
    clues: BTreeMap<Spot, Place>,
    /// It is a logic puzzle, which ought to have just one solution.
    pub is_logic: bool,
}

#[derive(Default)]
struct Notes {
    title: Option<String>,
    /// The author's name, and whatever else was said.
    remarks: Vec<String>,
}

impl Collection {
    /// The format is told from the text.
    pub fn read(file: &Location) -> Result<Self, Diagnostics> {
        let mut warnings = Diagnostics::default();
        let source = &text::read(file, &mut warnings)?;
        if source.text.lines().nth(MAX_LINES).is_some() {
            return Err(Diagnostic::error(format!("{} is past the limit of {MAX_LINES} lines", source.location)).into());
        }
        let mut collection = match () {
            () if sokoban::slc::is_in(source) => sokoban::slc::read(source)?,
            () if nonogram::is_in(source) => nonogram::read(source),
            () if sudoku::is_in(source) => sudoku::read(source),
            () => sokoban::read(source)?,
        };
        collection.findings.append(warnings);
        match collection.entries.len() > MAX_LEVELS {
            true => {
                Err(Diagnostic::error(format!("{} is past the limit of {MAX_LEVELS} levels", source.location)).into())
            }
            false => Ok(collection),
        }
    }

    /// The text of the `pack.toml`, for a pack that comes from `origin`.
    pub fn pack(&self, usual_title: &str, origin: &str) -> String {
        let description = quoted(&format!("{} from {origin}.", self.kind));
        format!("{}description = {description}\n", self.header.heading(usual_title))
    }
}

impl Entry {
    /// The name and the text of its file. The names of `count` levels sort by their numbers.
    pub fn file(&self, number: usize, count: usize) -> (String, String) {
        let words =
            self.notes.title.as_deref().filter(|title| title.chars().any(char::is_alphabetic)).unwrap_or_default();
        let words: Vec<&str> = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let digits = count.to_string().len().max(2);
        let name: String =
            format!("{number:0digits$}-{}", words.join("-")).to_lowercase().chars().take(LONGEST_NAME).collect();
        (
            format!("{}.toml", name.trim_end_matches('-')),
            self.notes.heading(&format!("Level {number}")) + self.body.as_str(),
        )
    }

    pub fn place_of(&self, clue: Option<Spot>) -> &Place {
        clue.and_then(|spot| self.clues.get(&spot)).unwrap_or(&self.place)
    }
}

impl Notes {
    fn heading(&self, usual_title: &str) -> String {
        let comments: String =
            self.remarks.iter().map(|remark| format!("# {}\n", printable(remark).trim_end())).collect();
        format!("{comments}title = {}\n", quoted(self.title.as_deref().unwrap_or(usual_title)))
    }
}

fn quoted(text: &str) -> toml::Value {
    printable(text).trim().into()
}

/// Each line without the spaces round it, and its place.
fn lines(source: &Arc<Source>) -> impl Iterator<Item = (&str, Place)> {
    source.text.split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len()) + line.len() - line.trim_start().len();
        let (text, start) = (line.trim(), start.min(*next - usize::from(line.ends_with('\n'))));
        Some((text, source.place(start..start + text.len())))
    })
}
