//! Sokoban collections in the usual text form, and the level files that they become.

mod board;
mod notes;
mod rows;

use std::sync::Arc;

use super::manifest::PACK_FILE;
use crate::source::{Diagnostic, Diagnostics, Source, printable};
use board::Board;
use notes::Notes;

/// The script that imported levels are played by.
const RULES: &str = "sokoban";
const MAX_LEVELS: usize = 100_000;
const MAX_LINES: usize = 3_000_000;
/// In all boards together. Run lengths let a small file describe far more.
const MAX_CELLS: usize = 32 << 20;
const LONGEST_NAME: usize = 40;

/// A file for the folder that a collection is imported into.
pub(crate) struct NewFile {
    pub name: String,
    pub text: String,
}

pub(crate) struct Collection {
    /// Their names sort in the order of the collection.
    pub levels: Vec<NewFile>,
    pub pack: NewFile,
    pub warnings: Diagnostics,
}

impl Collection {
    pub fn read(source: &Arc<Source>) -> Result<Self, Diagnostics> {
        if source.text.lines().nth(MAX_LINES).is_some() {
            return Err(Diagnostic::error(format!("{} is past the limit of {MAX_LINES} lines", source.location)).into());
        }
        let mut found = Diagnostics::default();
        let rows::Split { boards, between } = rows::split(source);
        let start = source.place(0..0);
        if boards.is_empty() {
            let error = Diagnostic::error("there is no Sokoban board in this file").at(&start);
            return Err(error
                .help("a board is drawn with # for walls, @ for the player, $ for crates and . for goals")
                .into());
        }
        let (header, notes) = notes::share_out(&between);
        let (digits, mut cells, mut levels) = (boards.len().to_string().len().max(2), 0, Vec::new());
        for ((lines, notes), number) in boards.iter().zip(notes).zip(1..) {
            let board = Board::read(lines, source, &mut cells, &mut found);
            if number > MAX_LEVELS || cells > MAX_CELLS {
                let message = format!("the collection is past the limit of {MAX_LEVELS} levels or {MAX_CELLS} cells");
                found.push(Diagnostic::error(message).at(&lines[0].place(source)));
                break;
            }
            levels.extend(found.keep(board).map(|board| level_file(&board, &notes, number, digits)));
            if found.is_full() {
                break;
            }
        }
        match found.has_errors() {
            true => Err(found),
            false => Ok(Self { pack: pack_file(&header, source), levels, warnings: found }),
        }
    }
}

fn level_file(board: &Board, notes: &Notes<'_>, number: usize, digits: usize) -> NewFile {
    let title = notes.title.map_or_else(|| format!("Level {number}"), str::to_owned);
    let words = notes.title.filter(|title| title.chars().any(char::is_alphabetic)).unwrap_or_default();
    let words: Vec<&str> = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String =
        format!("{number:0digits$}-{}", words.join("-")).to_lowercase().chars().take(LONGEST_NAME).collect();
    NewFile {
        name: format!("{}.toml", name.trim_end_matches('-')),
        text: format!("{}title = {}\nrules = \"{RULES}\"\nmap = '''\n{board}'''\n", comments(notes), quoted(&title)),
    }
}

fn pack_file(header: &Notes<'_>, source: &Source) -> NewFile {
    let title = quoted(header.title.unwrap_or(source.location.stem()));
    let description = quoted(&format!("Sokoban levels from {}.", source.location.file_name()));
    NewFile {
        name: PACK_FILE.to_owned(),
        text: format!("{}title = {title}\ndescription = {description}\n", comments(header)),
    }
}

/// Keeps the author's name, and whatever else was said.
fn comments(notes: &Notes<'_>) -> String {
    notes.remarks.iter().map(|remark| format!("# {}\n", printable(remark).trim_end())).collect()
}

fn quoted(text: &str) -> toml::Value {
    printable(text).trim().into()
}
