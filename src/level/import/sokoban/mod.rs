//! Sokoban collections in the usual text form.

mod board;
mod notes;
mod rows;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Collection, Entry, MAX_LEVELS, Notes};
use crate::source::{Diagnostic, Diagnostics, Source};
use board::Board;

/// In all boards together. Run lengths let a small file describe far more.
const MAX_CELLS: usize = 32 << 20;

/// A fault may have split a board or joined two, so after one none can be trusted.
pub(super) fn read(source: &Arc<Source>) -> Result<Collection, Diagnostics> {
    let mut found = Diagnostics::default();
    let rows::Split { boards, between } = rows::split(source);
    if boards.is_empty() {
        let error = Diagnostic::error("there is no Sokoban board in this file, nor any Sudoku or nonogram");
        let help = "a board is drawn with # for walls, @ for the player, $ for crates and . for goals";
        return Err(error.at(&source.place(0..0)).help(help).into());
    }
    let (header, notes) = notes::share_out(&between);
    let (mut cells, mut entries) = (0, Vec::new());
    for ((lines, notes), number) in boards.iter().zip(notes).zip(1..) {
        let (board, place) = (Board::read(lines, source, &mut cells, &mut found), lines[0].place(source));
        if number > MAX_LEVELS || cells > MAX_CELLS {
            let message = format!("the collection is past the limit of {MAX_LEVELS} levels or {MAX_CELLS} cells");
            found.push(Diagnostic::error(message).at(&place));
            break;
        }
        let body = found.keep(board).map(|board| format!("rules = \"sokoban\"\nmap = '''\n{board}'''\n"));
        entries.push(body.map(|body| Entry {
            notes: owned(&notes),
            body,
            place,
            clues: BTreeMap::new(),
            is_logic: false,
        }));
        if found.is_full() {
            break;
        }
    }
    match found.has_errors() {
        true => Err(found),
        false => Ok(Collection { header: owned(&header), kind: "Sokoban levels", entries, findings: found }),
    }
}

fn owned(notes: &notes::Notes<'_>) -> Notes {
    Notes { title: notes.title.map(str::to_owned), remarks: notes.remarks.iter().map(ToString::to_string).collect() }
}
