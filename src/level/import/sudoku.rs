//! Lists of Sudokus, with the 81 cells of one at the start of each line.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Collection, Entry, Notes, lines};
use crate::source::{Diagnostic, Diagnostics, Place, Source, one_line};

const SIDE: usize = 9;
const OPEN: &str = ".0_*-";
/// After one of these comes a solution, a grade or a remark.
const SEPARATORS: &str = ":,;|#\"";

fn cells(line: &str) -> &str {
    line.trim_start_matches('"').split(|c: char| c.is_whitespace() || SEPARATORS.contains(c)).next().unwrap_or_default()
}

/// No Sokoban row begins with so many digits and dots, nor has a digit among so many floor cells.
pub(super) fn is_in(source: &Source) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || OPEN.contains(*c);
    let lines = source.text.lines().filter(|line| !line.contains("##")).map(|line| cells(line.trim()));
    lines.into_iter().any(|cells| {
        cells.chars().filter(is_cell).count() > SIDE * SIDE / 2
            && cells.contains(|c: char| c.is_ascii_digit() || c == '.')
    })
}

pub(super) fn read(source: &Arc<Source>) -> Collection {
    let (mut header, mut entries, mut findings) = (Notes::default(), Vec::new(), Diagnostics::default());
    for (line, place) in lines(source).filter(|(line, _)| !line.is_empty()) {
        let is_comment = line.starts_with(['#', ';', '/']);
        // The heading of a table, or a title.
        let is_heading = entries.is_empty() && !cells(line).contains(|c: char| c.is_ascii_digit() || OPEN.contains(c));
        if !is_comment && !is_heading {
            entries.push(findings.keep(entry(cells(line), place)));
        } else if entries.is_empty() {
            header.remarks.push(line.trim_start_matches(['#', ';', '/', ' ']).to_owned());
        }
    }
    Collection { header, kind: "Sudokus", entries, findings }
}

fn entry(cells: &str, place: Place) -> Result<Entry, Diagnostic> {
    let help = "a Sudoku is 81 characters in one line, with 1 to 9 for what is given and . or 0 for the rest";
    let error = |message: String| Diagnostic::error(message).at(&place).help(help);
    let key = |(number, key): (usize, char)| match key {
        '1'..='9' => Ok(key.to_string()),
        _ if OPEN.contains(key) => Ok(".".to_owned()),
        _ => Err(error(format!(
            "character {} of this Sudoku, `{}`, is no digit",
            number + 1,
            one_line(&key.to_string())
        ))),
    };
    let keys = cells.chars().enumerate().map(key).collect::<Result<Vec<_>, _>>()?;
    if keys.len() != SIDE * SIDE {
        return Err(error(format!("this Sudoku has {} cells, and not {}", keys.len(), SIDE * SIDE)));
    }
    let map: String = keys.chunks(SIDE).map(|row| row.join(" ") + "\n").collect();
    let body = format!("rules = \"sudoku\"\nmap = '''\n{map}'''\n");
    Ok(Entry { notes: Notes::default(), body, place, clues: BTreeMap::new(), is_logic: true })
}
