//! One Sokoban board: from its rows, checked, to a level's map.

use std::fmt;
use std::sync::Arc;

use super::rows::{self, Line};
use crate::engine::MAX_SIDE;
use crate::source::{Diagnostic, Diagnostics, Source};

const WALL: u8 = b'#';
const FLOOR: u8 = b'-';
const GAP: u8 = b'_';
const PLAYERS: &[u8] = b"@+";
const CRATES: &[u8] = b"$*";
const GOALS: &[u8] = b".*+";

/// A rectangle of the map characters of the `sokoban` rules.
pub(super) struct Board {
    cells: Vec<u8>,
    width: usize,
}

impl Board {
    /// Adds the cells that it had to write out to `spent`, even if they make no board.
    pub fn read(
        lines: &[Line<'_>],
        source: &Arc<Source>,
        spent: &mut usize,
        found: &mut Diagnostics,
    ) -> Result<Self, Diagnostic> {
        let rows = read_rows(lines, source, spent)?;
        let margin = rows.iter().filter_map(|(row, _)| row.iter().position(|&key| key != FLOOR)).min().unwrap_or(0);
        let width = rows.iter().map(|(row, _)| row.len().saturating_sub(margin)).max().unwrap_or(0).max(1);
        let padded =
            |row: &[u8]| (margin..margin + width).map(|x| row.get(x).copied().unwrap_or(GAP)).collect::<Vec<_>>();
        let mut board = Self { cells: rows.iter().flat_map(|(row, _)| padded(row)).collect(), width };
        *spent += board.cells.len();

        let line_of = |at: usize| rows[at / width].1.place(source);
        let player = match board.find(PLAYERS).take(2).collect::<Vec<_>>()[..] {
            [player] => player,
            [_, second] => {
                let error = Diagnostic::error("this board has a second player").at(&line_of(second));
                return Err(error.help("if another board begins above this line, put a blank line before it"));
            }
            _ => {
                return Err(Diagnostic::error("this board has no player")
                    .at(&line_of(0))
                    .help("draw one as @, or as + on a goal"));
            }
        };
        let (crates, goals) = (board.find(CRATES).count(), board.find(GOALS).count());
        let tally = format!("the crates and goals of this board number {crates} and {goals}");
        if goals == 0 || crates < goals {
            return Err(Diagnostic::error(format!("{tally}, so it cannot be won")).at(&line_of(0)));
        } else if crates > goals {
            found.push(Diagnostic::warning(format!("{tally}: it is won when every goal has a crate")).at(&line_of(0)));
        }
        if let Some(opening) = board.cut_out(player) {
            let warning = Diagnostic::warning("the walls of this board are open here, so its edge stops the player");
            found.push(warning.at(&line_of(opening)));
        }
        Ok(board)
    }

    pub fn starts_solved(&self) -> bool {
        self.find(b".+").next().is_none()
    }

    fn find(&self, keys: &[u8]) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&at| keys.contains(&self.cells[at]))
    }

    /// The four neighbours, or nothing for those where the board ends.
    fn around(&self, at: usize) -> [Option<usize>; 4] {
        let (x, below) = (at % self.width, at + self.width);
        let (left, right) = ((x > 0).then(|| at - 1), (x + 1 < self.width).then_some(at + 1));
        [left, right, at.checked_sub(self.width), (below < self.cells.len()).then_some(below)]
            .map(|next| next.filter(|&next| self.cells[next] != GAP))
    }

    fn flood(&self, mut open: Vec<usize>) -> Vec<bool> {
        let mut reached = vec![false; self.cells.len()];
        while let Some(at) = open.pop() {
            if self.cells[at] != WALL && !std::mem::replace(&mut reached[at], true) {
                open.extend(self.around(at).into_iter().flatten());
            }
        }
        reached
    }

    /// Makes gaps of the floor outside the walls. Returns a cell in which the player reaches the edge.
    fn cut_out(&mut self, player: usize) -> Option<usize> {
        let edge: Vec<usize> = (0..self.cells.len()).filter(|&at| self.around(at).contains(&None)).collect();
        let inside = self.flood(vec![player]);
        let opening = edge.iter().copied().find(|&at| inside[at]);
        for (at, is_outside) in self.flood(edge).into_iter().enumerate() {
            if is_outside && !inside[at] && self.cells[at] == FLOOR {
                self.cells[at] = GAP;
            }
        }
        opening
    }
}

/// Each row without the floor at its end, and the line that it was written on.
fn read_rows<'a>(
    lines: &[Line<'a>],
    source: &Arc<Source>,
    spent: &mut usize,
) -> Result<Vec<(Vec<u8>, Line<'a>)>, Diagnostic> {
    let indent = lines.iter().map(|line| line.text.len() - line.text.trim_start_matches('\t').len()).min().unwrap_or(0);
    let mut rows = Vec::new();
    for &line in lines {
        let at = |offset: usize| source.place(line.start + offset..line.start + offset + 1);
        let refuse = |message: String| Diagnostic::error(message).at(&line.place(source));
        if let Some((offset, stray)) = line.strays().next() {
            let error = Diagnostic::error(format!("`{stray}` is not part of a Sokoban board")).at(&at(offset));
            return Err(error.help("a board is drawn with # @ + $ * . and spaces"));
        }
        if let Some(offset) = line.text[indent..].find('\t') {
            let error = Diagnostic::error("it is unclear how many cells this tab stands for").at(&at(indent + offset));
            return Err(error.help("replace it with spaces"));
        }
        let symbols = rows::expand(line.text[indent..].trim_end_matches('|')).map_err(refuse)?;
        *spent += symbols.len();
        for row in symbols.split(|&symbol| symbol == '|') {
            let mut row: Vec<u8> = row.iter().copied().map(key_of).collect();
            if row.len().max(rows.len() + 1) > MAX_SIDE as usize {
                return Err(refuse(rows::too_large()));
            }
            while row.pop_if(|key| *key == FLOOR).is_some() {}
            rows.push((row, line));
        }
    }
    Ok(rows)
}

fn key_of(symbol: char) -> u8 {
    match symbol {
        'p' => b'@',
        'P' => b'+',
        'b' => b'$',
        'B' => b'*',
        '#' | '@' | '+' | '$' | '*' | '.' => symbol as u8,
        _ => FLOOR,
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.chunks(self.width).try_for_each(|row| {
            let spaced: String = row.iter().flat_map(|&key| [' ', key.into()]).skip(1).collect();
            writeln!(f, "{spaced}")
        })
    }
}
