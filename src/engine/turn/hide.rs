//! Hidden tiles that are found by reasoning: dealing them so that no guess is needed, and flagging them.

use super::Turn;
use super::constraints::clue_cell;
use crate::engine::{Event, Refusal};
use crate::grid::{Index, Layer, Tile};
use crate::logic::{Grade, Model, Solver, Values};
use crate::source::Diagnostic;

/// A deal that is not fair after so many changes, or so many of the script's operations, is left as it is.
const MOST_CHANGES: usize = 300;
const MOST_OPERATIONS: u64 = 1_500_000;
/// Of the tiles at which reasoning stops, one in so many is moved at once.
const MOVED_ONE_IN: usize = 6;

/// How far a player who never guesses has come with a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Decided,
    /// It is undecided, though a clue that has been uncovered speaks of it.
    Frontier,
    Beyond,
}

impl Turn<'_> {
    pub(super) fn toggle_flag(&mut self, at: Index, flag: Tile) -> Result<(), Refusal> {
        let cell = self.board().cell(at);
        match cell.cover {
            Some(cover) if cover == flag => _ = self.remove(at, Layer::Cover),
            None if cell.piece.tile().is_some_and(|tile| self.rules.is_hidden(tile)) => self.set(at, flag),
            _ => return Err(Refusal::Unchanged),
        }
        Ok(())
    }

    /// Gives `count` of the cells a tile, and the rest the one that it looks like. Tells whether a player who taps
    /// `first` can then find every safe cell without a guess.
    pub fn hide(&mut self, tile: Tile, count: usize, cells: &[Index], first: Index) -> Result<bool, Diagnostic> {
        // The log gets only the final deal, and none of the tries.
        let (before, log) = (self.board().clone(), self.work.log.take());
        let is_fair = self.search_for_fair_deal(tile, count, cells.to_vec(), first);
        self.work.log = log;
        for &at in cells {
            let events = Event::between(self.grid().pos(at), before.cell(at), self.board().cell(at));
            events.for_each(|event| self.emit(|| event));
        }
        is_fair
    }

    fn search_for_fair_deal(
        &mut self,
        tile: Tile,
        count: usize,
        mut cells: Vec<Index>,
        first: Index,
    ) -> Result<bool, Diagnostic> {
        let operations = |turn: &Self| turn.hooks.map_or(0, |hooks| hooks.work().operations);
        let (began, plain) = (operations(self), self.rules.seen(tile));
        self.chance().shuffle(&mut cells);
        for _ in 0..MOST_CHANGES {
            cells.iter().enumerate().for_each(|(place, &at)| self.set(at, if place < count { tile } else { plain }));
            let model = self.model_of_secrets(true)?;
            let Some(progress) = self.reason_from(first, &model) else { return Ok(true) };
            if operations(self) - began > MOST_OPERATIONS {
                break;
            }
            // Tiles go from where reasoning stopped to where it has not been, or failing that, to anywhere.
            let (with, without) = cells.split_at_mut(count);
            for (part, wanted) in [(&mut *with, Progress::Frontier), (&mut *without, Progress::Beyond)] {
                self.chance().shuffle(part);
                part.sort_by_key(|&at| {
                    (progress[at] != wanted, progress[at] == Progress::Decided && wanted != Progress::Beyond)
                });
            }
            let in_the_way = with.iter().filter(|&&at| progress[at] == Progress::Frontier).count();
            let moved = in_the_way.div_ceil(MOVED_ONE_IN).max(1);
            if moved > with.len().min(without.len()) {
                break;
            }
            with[..moved].swap_with_slice(&mut without[..moved]);
        }
        Ok(false)
    }

    /// Uncovers every cell that is proved safe. Unless that is all of them, tells by index how far it came.
    fn reason_from(&self, first: Index, model: &Model) -> Option<Vec<Progress>> {
        let (board, safe) = (self.board(), self.rules.safe_tiles()?);
        let truth = |at: Index| Values::of(board.piece(at).tile());
        let mut is_hidden = Vec::from_iter(model.start.iter().map(|domain| !domain.is_single()));
        let (mut solver, mut by_clue) =
            (Solver::knowing_nothing(model, model.start.clone()), vec![Vec::new(); is_hidden.len()]);
        for (number, constraint) in model.constraints.iter().enumerate() {
            match clue_cell(constraint, board).filter(|&at| is_hidden[at]) {
                Some(at) => by_clue[at].push(number),
                None => solver.learn(number),
            }
        }
        let (mut found, mut progress) = (vec![first], vec![Progress::Beyond; is_hidden.len()]);
        while !found.is_empty() {
            for at in found.drain(..).filter(|&at| std::mem::take(&mut is_hidden[at])) {
                solver.assume(at, truth(at));
                for &number in &by_clue[at] {
                    solver.learn(number);
                    model.constraints[number].cells.iter().for_each(|&cell| progress[cell] = Progress::Frontier);
                }
            }
            for grade in [Grade::Easy, Grade::Hard] {
                let mark = solver.mark();
                // What is true of the board has no conflict.
                if found.is_empty() && solver.propagate(grade).is_ok() {
                    found.extend(solver.changed_since(mark).filter(|&at| solver.domains()[at].is_within(safe)));
                }
            }
        }
        for (progress, domain) in progress.iter_mut().zip(solver.domains()) {
            if !domain.meets(safe) || domain.is_within(safe) {
                *progress = Progress::Decided;
            }
        }
        board.indices().any(|at| is_hidden[at] && truth(at).meets(safe)).then_some(progress)
    }
}
