//! Rows and columns that clear when they are full.

use super::Turn;
use crate::engine::{FullLines, Line, Reason, SCORE};
use crate::grid::{Index, Joins, Traits};

impl Turn<'_> {
    /// The cells of each line in which all tiles rest, no cell is empty, and something can be cleared.
    #[inline(never)]
    pub(super) fn full_lines(&self, rule: FullLines, falling: &[Index]) -> Vec<Vec<Index>> {
        let (board, grid) = (self.board(), self.grid());
        let rows = (0..if rule.rows { grid.height } else { 0 }).map(Line::Row);
        let columns = (0..if rule.columns { grid.width } else { 0 }).map(Line::Column);
        let is_full = |line: &Line| {
            line.indices(board).all(|at| !board.piece(at).is(Traits::OPEN) && !falling.contains(&at))
                && line.indices(board).any(|at| self.takes_matches(at))
        };
        rows.chain(columns).filter(is_full).map(|line| line.indices(board).collect()).collect()
    }

    /// The lines are hit as a match would hit them, but a piece loses only the cells that are in one.
    pub(super) fn clear_lines(&mut self, rule: FullLines, lines: &[Vec<Index>]) {
        for (before, cells) in (0..).zip(lines) {
            let points = rule.score.saturating_add(rule.per_extra.saturating_mul(before));
            self.add(SCORE, self.with_cascade_bonus(points), Some(cells[cells.len() / 2]), Reason::FullLine);
        }
        for &at in lines.iter().flatten() {
            if self.rules.is_part(self.board().cell(at)) && self.takes_matches(at) {
                self.set_joins(at, Joins::NONE);
            }
        }
        lines.iter().for_each(|cells| self.hit_as_matched(cells));
    }
}
