//! Puzzles of hidden tiles that need no guess.

use super::attempt::{Attempt, Miss};
use super::likeness::Likeness;
use super::logic::{PROVING, confirm_grade};
use super::{Candidate, Measure, Method};
use crate::analysis::solve::{Answer, solve_within};
use crate::grid::Board;
use crate::level::template::Sketch;
use crate::logic::Grade;

pub(super) struct Secrets {
    /// `None` takes any.
    pub grades: Option<[Grade; 2]>,
}

impl Method for Secrets {
    fn make(&self, attempt: &mut Attempt<'_>) -> Result<Candidate, Miss> {
        let (own, board) = (&attempt.template.level, hide(attempt)?);
        let sketch = Sketch { map: Some(own.legend.write(&board, &own.puzzle.rules)), ..Sketch::default() };
        let level = attempt.load(&sketch)?;
        let grade = confirm_grade(attempt, &level, self.grades.map(|grades| attempt.grade(grades)))?;
        Ok(Candidate { sketch, measure: Measure::Grade { grade }, likeness: Likeness::of_start(&level)? })
    }

    fn advice(&self) -> &'static str {
        "ask for another `--grade`, change how much the template hides, or allow more `--time`"
    }
}

/// The template's board with its hidden tiles shuffled, or if the script lays those, as it is after the first tap.
fn hide(attempt: &mut Attempt<'_>) -> Result<Board, Miss> {
    let level = &attempt.template.level;
    let (mut game, rules) = (level.started_game(attempt.rng.word())?, &level.puzzle.rules);
    let mut board = game.state().board.clone();
    let is_kept = |at| level.steering.kept.contains(&level.puzzle.grid().pos(at));
    let is_hidden = |&at: &usize| !is_kept(at) && board.piece(at).tile().is_some_and(|tile| rules.is_hidden(tile));
    let places = Vec::from_iter(board.indices().filter(is_hidden));
    let mut cells = Vec::from_iter(places.iter().map(|&at| board.cell(at)));
    if cells.iter().all(|cell| cell.piece == cells[0].piece) {
        let solved = attempt.run(solve_within(level, game.state(), PROVING, &attempt.meter))??;
        if let Answer::Solved { solution, .. } = solved.answer
            && solution.actions.first().is_some_and(|first| game.advance(first).is_ok())
        {
            return Ok(game.state().board.clone());
        }
        return Err(Miss::new("could not be solved"));
    }
    attempt.rng.shuffle(&mut cells);
    places.into_iter().zip(cells).for_each(|(at, cell)| board.put(at, cell));
    Ok(board)
}
