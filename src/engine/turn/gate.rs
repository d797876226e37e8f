//! A script's say on an action before it is carried out: its guard, its list, and the cells that are one choice.

use rustc_hash::FxHashSet;

use super::Turn;
use crate::engine::{Action, Alike, Arguments, Gate, Input, Refusal, Rejection, Takes};
use crate::grid::{Board, Dir, Index, Pos, Traits};
use crate::source::Diagnostic;

impl Turn<'_> {
    /// The action as it is to be carried out, if the gate lets it through.
    pub(super) fn pass_gate(&mut self, gate: &Gate, action: &Action) -> Result<Action, Rejection> {
        let (input, arguments) = action.parts().ok_or(Refusal::NotInThisGame)?;
        self.check_arguments(arguments)?;
        let action = match (gate.alike, input.kind().takes, arguments) {
            (Some(alike), Takes::Cell(action), Arguments::Cell(at)) => action(self.first_like(alike, at)?),
            (Some(alike), Takes::Span(action), Arguments::Span(from, to)) => {
                let (from, to) = (self.first_like(alike, from)?, self.first_like(alike, to)?);
                // The guard need not know of a drag that goes nowhere.
                Some(action(from, to)).filter(|_| from != to).ok_or(Refusal::Blocked)?
            }
            _ => action.clone(),
        };
        if let Some(list) = &gate.list
            && !self.ask_list(list, input)?.contains(&action)
        {
            return Err(Refusal::ByScript.into());
        }
        if let (Some(guard), Some((_, arguments))) = (&gate.guard, action.parts())
            && !self.ask_guard(guard, arguments)?
        {
            return Err(Refusal::ByScript.into());
        }
        Ok(action)
    }

    fn first_like(&mut self, alike: Alike, pos: Pos) -> Result<Pos, Refusal> {
        let (grid, at) = (self.grid(), self.cell_at(pos)?);
        Ok(self.cells_like(alike, at).into_iter().map(|at| grid.pos(at)).min().unwrap_or(pos))
    }

    pub(in crate::engine) fn ask_guard(&mut self, guard: &str, arguments: Arguments<'_>) -> Result<bool, Diagnostic> {
        self.hooks.map_or(Ok(true), |hooks| hooks.allows(self, guard, arguments))
    }

    /// Each action once. Where no hook can tell, a declared swap or shift may be made from either side.
    pub(in crate::engine) fn ask_list(&mut self, list: &str, input: Input) -> Result<Vec<Action>, Diagnostic> {
        let mut actions = self.hooks.map_or(Ok(Vec::new()), |hooks| hooks.list(self, list, input))?;
        for action in &mut actions {
            if let Ok(Some(usual)) = self.usual_form(action) {
                *action = usual;
            }
        }
        if self.puzzle.present.declared.has(input) && !self.rules.hooks.inputs.has(input) {
            actions.extend(actions.iter().filter_map(|action| self.reverse_of(action)).collect::<Vec<_>>());
        }
        let mut seen = FxHashSet::with_capacity_and_hasher(actions.len(), rustc_hash::FxBuildHasher);
        actions.retain(|action| seen.insert(action.clone()));
        Ok(actions)
    }

    /// The press of a button that an action is only another way to make.
    pub(in crate::engine) fn press_for(&self, action: &Action) -> Option<Action> {
        let (input, Arguments::Cell(at)) = action.parts()? else { return None };
        self.rules
            .inputs
            .gate(input)
            .filter(|gate| gate.alike == Some(Alike::Button) && self.puzzle.takes(Input::Button))?;
        let tile = self.board().at(at).piece.tile()?;
        let button = self.rules.inputs.buttons.iter().find(|button| button.tile == Some(tile))?;
        Some(Action::Press(button.name.clone()))
    }

    /// Gives `each` the action on every cell that is one choice with the action's own.
    pub(in crate::engine) fn with_alike(&mut self, action: Action, mut each: impl FnMut(Action)) {
        if let Some((input, Arguments::Cell(at))) = action.parts()
            && let Some(alike) = self.rules.inputs.gate(input).and_then(|gate| gate.alike)
            && let (Takes::Cell(action), Ok(at)) = (input.kind().takes, self.cell_at(at))
        {
            self.cells_like(alike, at).into_iter().for_each(|at| each(action(self.grid().pos(at))));
        } else {
            each(action);
        }
    }

    /// The cells that are one choice with `at`.
    pub(in crate::engine) fn cells_like(&mut self, alike: Alike, at: Index) -> Vec<Index> {
        match alike {
            Alike::Patch => self.flood(at),
            Alike::Row | Alike::Column => cells_of_line(self.board(), at, alike == Alike::Column),
            Alike::Tile | Alike::Button => {
                let (board, tile) = (self.board(), self.board().piece(at).tile());
                let is_like = |&other: &Index| board.piece(other).tile() == tile && !board.piece(other).is(Traits::GAP);
                (0..board.grid().slots()).filter(is_like).collect()
            }
        }
    }
}

/// The cells of the row or the column through `at`, in order, as far as no gap parts them from it.
pub(crate) fn cells_of_line(board: &Board, at: Index, is_column: bool) -> Vec<Index> {
    let onward = if is_column { Dir::Down } else { Dir::Right };
    let run = |from: Index, dir: Dir| board.grid().ray(from, dir).take_while(|&at| !board.piece(at).is(Traits::GAP));
    let first = run(at, onward.opposite()).last().unwrap_or(at);
    std::iter::once(first).chain(run(first, onward)).collect()
}
