//! Telling whether two levels are alike, however they are turned or mirrored.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use fnv::FnvBuildHasher;
use indexmap::IndexSet;

use super::plane::Plane;
use crate::grid::{Board, Cell, Piece, Pos, Tile};
use crate::level::Level;
use crate::source::Diagnostic;

/// Among so many pieces, one that is moved, added or taken away does not make a new level.
const CROWD: usize = 5;

/// Hashes of a board, and of a crowded one without each of its pieces. Levels that share one are alike.
#[derive(Default)]
pub(super) struct Likeness(BTreeSet<u64>);

impl Likeness {
    /// Takes in another level, unless that is like one that it has.
    pub fn admit(&mut self, other: Self) -> bool {
        let is_new = other.0.iter().all(|hash| !self.0.contains(hash));
        if is_new {
            self.0.extend(other.0);
        }
        is_new
    }

    /// Of a level's map, or of its start if that is the same for all its players.
    pub fn of_start(level: &Level) -> Result<Self, Diagnostic> {
        let (puzzle, is_fixed) = (&level.puzzle, level.seed.is_some() || level.par.is_some());
        Ok(match is_fixed {
            true => Self::of_board(level, &level.started_game(level.seed.unwrap_or(0))?.state().board, |_| None),
            false => Self::of_board(level, &puzzle.layout, |_| None),
        })
    }

    /// Of a board with a level's regions, and the answer for each cell.
    pub fn of_board(level: &Level, board: &Board, answer: impl Fn(usize) -> Option<Tile>) -> Self {
        let (grid, rules) = (board.grid(), &level.puzzle.rules);
        let look = |cell: Cell| {
            // Of a pipe's ends, only their number and whether two are in line survive a turn.
            let ends = Some(cell.stance.joins).filter(|_| rules.main_kind(cell).is_some_and(|kind| kind.has_ends));
            let in_line = ends.map(|ends| ends.iter().filter(|&side| ends.has(grid.topology.opposite(side))).count());
            (cell.is_gap(), cell.floor, cell.piece.tile(), cell.cover, ends.map(|ends| ends.iter().count()), in_line)
        };
        let piece_at = |at| {
            let is_piece = rules.main_kind(board.cell(at)).is_some_and(|kind| kind.is_body && !kind.has_ends);
            is_piece.then(|| rules.body_at(board, at)[0] as u32)
        };
        let pieces = Plane::new(grid, |at| grid.index(at).and_then(piece_at));
        let without = |left_out: Option<u32>| {
            Self::hash(&Plane::new(grid, |pos| {
                let at = grid.index(pos).unwrap_or_default();
                let (cell, piece) = match left_out.is_some() && pieces[pos] == left_out {
                    true => (Cell { piece: Piece::EMPTY, ..board.cell(at) }, None),
                    false => (board.cell(at), pieces[pos]),
                };
                ((look(cell), answer(at)), piece.or(level.puzzle.clues.region(at)))
            }))
        };
        let all = BTreeSet::from_iter(grid.positions().filter_map(|at| pieces[at]));
        let left_out = all.iter().copied().filter(|_| all.len() >= CROWD);
        Self(left_out.map(Some).chain([None]).map(without).collect())
    }

    /// Each cell has a look, and perhaps a group, whose name does not matter.
    fn hash<T: Hash>(plane: &Plane<(T, Option<u32>)>) -> u64 {
        let (width, height) = (plane.grid.width, plane.grid.height);
        let read = |way: u8| {
            let (across, down) = if way & 4 == 0 { (width, height) } else { (height, width) };
            let mut groups = IndexSet::<u32, FnvBuildHasher>::default();
            let cells = (0..down).flat_map(|y| (0..across).map(move |x| if way & 4 == 0 { (x, y) } else { (y, x) }));
            let cells = cells.map(|(x, y)| {
                let at = Pos::new(
                    if way & 1 == 0 { x } else { width - 1 - x },
                    if way & 2 == 0 { y } else { height - 1 - y },
                );
                (&plane[at].0, plane[at].1.map(|group| groups.insert_full(group).0))
            });
            FnvBuildHasher::default().hash_one((across, Vec::from_iter(cells)))
        };
        (0..8).map(read).fold(u64::MAX, u64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::level;

    fn likeness(rows: &str) -> Likeness {
        Likeness::of_start(&level(&format!("rules = 'klotski'\nmap = {:?}", Vec::from_iter(rows.split(' '))))).unwrap()
    }

    fn are_alike(a: &str, b: &str) -> bool {
        !likeness(a).admit(likeness(b))
    }

    #[test]
    fn turns_mirrors_and_letters_make_no_difference_but_joins_do() {
        let original = "ABB ..C ..C x..";
        for same in ["BBA C.. C.. ..x", "x.. ..C ..C ABB", "A..x D... DZZ.", "x..A ...B .CCB"] {
            assert!(are_alike(same, original), "{same}");
        }
        for other in ["ABC ..C ..C x..", "ABB ..C ..C .x.", "ABB ..C ..D x.."] {
            assert!(!are_alike(other, original), "{other}");
        }
    }

    #[test]
    fn one_piece_of_a_crowd_makes_no_difference_but_two_do() {
        let original = "ABB. DE.C ...C x...";
        for same in ["ABB. D..C .E.C x...", "ABB. DE.C .F.C x...", ".BBA C..D C.E. ...x"] {
            assert!(are_alike(same, original), "{same}");
        }
        assert!(!are_alike("A.BB DE.. ...C x..C", original));
    }
}
