//! Asking a script for its constraints.

use super::Turn;
use crate::engine::Rules;
use crate::grid::Board;
use crate::logic::{Constraint, Model, Spot};
use crate::source::Diagnostic;

/// In all constraints together.
pub(crate) const MAX_CONSTRAINED_CELLS: usize = 1 << 19;

/// What the script has stated so far.
#[derive(Default)]
pub(in crate::engine) struct Stated {
    constraints: Vec<Constraint>,
    cells: usize,
}

impl Turn<'_> {
    pub fn require(&mut self, constraint: Constraint) -> Result<(), Diagnostic> {
        let stated = self.work.stated.as_mut().ok_or_else(|| {
            Diagnostic::error("a constraint can be stated only in the function that `constraints` names")
                .help("add `constraints(\"rules\");`, and state it in `fn rules(g)`")
        })?;
        stated.cells += constraint.cells.len() + 1;
        stated.constraints.push(constraint);
        match stated.cells > MAX_CONSTRAINED_CELLS {
            true => {
                Err(Diagnostic::error(format!("the constraints passed the limit of {MAX_CONSTRAINED_CELLS} cells")))
            }
            false => Ok(()),
        }
    }

    fn ask_constraints(&mut self) -> Result<Vec<Constraint>, Diagnostic> {
        let Some((declared, hooks)) = self.rules.constraints.as_ref().zip(self.hooks) else { return Ok(Vec::new()) };
        self.work.stated = Some(Box::default());
        let asked = hooks.consult(self, &declared.function);
        let stated = self.work.stated.take().unwrap_or_default();
        asked.map(|()| stated.constraints)
    }

    /// The constraints on the answers that this board lacks.
    pub(in crate::engine) fn model_of_answers(&mut self) -> Result<Model, Diagnostic> {
        let start = self.rules.inputs.answers.as_ref().map(|answers| answers.domains(self.board())).unwrap_or_default();
        Ok(Model::new(self.ask_constraints()?, start, self.rules.numbers()))
    }

    /// The constraints on the hidden tiles, which must be true of them. Unless `is_whole`, only those that are known.
    pub(in crate::engine) fn model_of_secrets(&mut self, is_whole: bool) -> Result<Model, Diagnostic> {
        let mut constraints = self.ask_constraints()?;
        let (rules, board) = (self.rules, self.board());
        let start = rules.seen_domains(board);
        constraints
            .retain(|constraint| is_whole || clue_cell(constraint, board).is_none_or(|at| start[at].is_single()));
        let (model, truth) = (Model::new(constraints, start, rules.numbers()), Rules::true_domains(board));
        match (0..model.constraints.len()).find(|&number| !model.can_meet(number, &truth)) {
            None => Ok(model),
            Some(number) => {
                let Constraint { name, clue, .. } = &model.constraints[number];
                let clue = clue.map(|spot| format!(", with its clue {spot},")).unwrap_or_default();
                Err(Diagnostic::error(format!("the constraint `{name}`{clue} is not true of the hidden tiles"))
                    .at(rules.constraints.as_ref().and_then(|declared| declared.place.as_ref())))
            }
        }
    }
}

/// The cell that must be uncovered before a constraint is known.
pub(super) fn clue_cell(constraint: &Constraint, board: &Board) -> Option<usize> {
    if let Some(Spot::Cell(at)) = constraint.clue { board.find(at) } else { None }
}
