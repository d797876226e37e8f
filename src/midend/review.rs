//! Which constraints the answers so far meet, and which they break.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::Puzzle;
use crate::grid::{Board, Pos};
use crate::logic::{Spot, Standing};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Review {
    /// The answers that break a constraint.
    pub culprits: BTreeSet<Pos>,
    /// The cells of the broken constraints that have neither an answer to blame nor a clue.
    pub spoilt: BTreeSet<Pos>,
    /// The worst of each clue's constraints.
    clues: BTreeMap<Spot, Standing>,
}

impl Review {
    pub fn of(puzzle: &Puzzle, board: &Board) -> Self {
        let mut review = Self::default();
        let Some((model, answers)) = puzzle.model().zip(puzzle.rules.inputs.answers.as_ref()) else { return review };
        let (open, closed, grid) = (answers.domains(board), answers.final_domains(board), board.grid());
        for (number, constraint) in model.constraints.iter().enumerate() {
            let standing = model.standing(number, &open, &closed);
            if let Some(spot) = constraint.clue {
                review.clues.entry(spot).and_modify(|worst| *worst = standing.max(*worst)).or_insert(standing);
            }
            if standing == Standing::Broken {
                let culprits = model.culprits(number, &open);
                if culprits.is_empty() && constraint.clue.is_none() {
                    review.spoilt.extend(constraint.cells.iter().map(|&at| grid.pos(at)));
                }
                review.culprits.extend(culprits.into_iter().map(|at| grid.pos(at)));
            }
        }
        review
    }

    pub fn standing(&self, spot: Spot) -> Standing {
        self.clues.get(&spot).copied().unwrap_or(Standing::Open)
    }
}
