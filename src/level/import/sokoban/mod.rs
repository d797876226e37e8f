//! Sokoban collections in the usual text form, or as XML.

mod board;
mod notes;
mod rows;
pub(super) mod slc;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Collection, Entry, MAX_LEVELS, Notes};
use crate::source::{Diagnostic, Diagnostics, Source};
use board::Board;
use rows::Line;

/// In all boards together. Run lengths let a small file describe far more.
const MAX_CELLS: usize = 32 << 20;

/// A fault may have split a board or joined two, so after one none can be trusted.
pub(super) fn read(source: &Arc<Source>) -> Result<Collection, Diagnostics> {
    let rows::Split { boards, between } = rows::split(source);
    if boards.is_empty() {
        let error = Diagnostic::error("there is no Sokoban board in this file, nor any Sudoku or nonogram");
        let help = "a board is drawn with # for walls, @ for the player, $ for crates and . for goals";
        return Err(error.at(&source.place(0..0)).help(help).into());
    }
    let (header, notes) = notes::share_out(&between);
    let collection = collect(source, owned(&header), boards.into_iter().zip(notes.iter().map(owned)))?;
    if collection.findings.has_errors() { Err(collection.findings) } else { Ok(collection) }
}

/// No board may be without a line.
fn collect<'a>(
    source: &Arc<Source>,
    header: Notes,
    boards: impl IntoIterator<Item = (Vec<Line<'a>>, Notes)>,
) -> Result<Collection, Diagnostics> {
    let (mut cells, mut entries, mut found) = (0, Vec::new(), Diagnostics::default());
    for (lines, notes) in boards {
        let (board, place) = (Board::read(&lines, source, &mut cells, &mut found), lines[0].place(source));
        if entries.len() == MAX_LEVELS || cells > MAX_CELLS {
            let message = format!("the collection is past the limit of {MAX_LEVELS} levels or {MAX_CELLS} cells");
            found.push(Diagnostic::error(message).at(&place));
            return Err(found);
        }
        let body = found.keep(board).map(|board| {
            let rules = if board.starts_solved() { "round-trip" } else { "sokoban" };
            format!("rules = \"{rules}\"\nmap = '''\n{board}'''\n")
        });
        entries.push(body.map(|body| Entry { notes, body, place, clues: BTreeMap::new(), is_logic: false }));
    }
    Ok(Collection { header, kind: "Sokoban levels", entries, findings: found })
}

fn owned(notes: &notes::Notes<'_>) -> Notes {
    Notes { title: notes.title.map(str::to_owned), remarks: notes.remarks.iter().map(ToString::to_string).collect() }
}
