//! The one generator of candidates: the actions that might be accepted, by the shape of each input.

use std::ops::ControlFlow::{self, Break, Continue};

use super::list::swap_at;
use super::{Breadth, Scope, tried};
use crate::engine::{Action, Arguments, BoosterEffect, Input, Line, Takes, Turn};
use crate::grid::{Dir, Grid, Index, Pos, Traits, ones};
use crate::source::Diagnostic;

/// An action that has passed its input's gate.
pub(super) struct Candidate {
    pub action: Action,
    /// The same gesture made the other way, where that may do something else.
    pub reverse: Option<Action>,
    /// Neither can be refused.
    pub is_sure: bool,
}

/// Whether to go on to the next candidate.
pub(super) type Flow = Result<ControlFlow<()>, Diagnostic>;

/// It may try actions on the turn, and must leave it as it was.
pub(super) type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Turn<'a>, Candidate) -> Flow;

/// Where the candidates of one input go.
pub(super) struct Outlet<'v, 'a> {
    input: Input,
    guard: Option<&'a str>,
    /// Each action is followed by its reverse.
    is_two_way: bool,
    /// No hook can refuse an action that the gate and the tables accept.
    hook_accepts: bool,
    /// The tables accept every action that is offered.
    tables_accept: bool,
    visit: Visit<'v, 'a>,
}

impl<'a> Outlet<'_, 'a> {
    /// The action's cells must exist, and suit its input.
    pub fn offer(&mut self, turn: &mut Turn<'a>, action: Action) -> Flow {
        let reverse = if self.is_two_way { turn.reverse_of(&action) } else { None };
        let (action, reverse) = match self.guard {
            None => (action, reverse),
            Some(guard) => match (guarded(turn, guard, Some(action))?, guarded(turn, guard, reverse)?) {
                (Some(action), reverse) => (action, reverse),
                (None, Some(reverse)) => (reverse, None),
                (None, None) => return Ok(Continue(())),
            },
        };
        (self.visit)(turn, Candidate { action, reverse, is_sure: self.hook_accepts && self.tables_accept })
    }

    pub fn offer_all(&mut self, turn: &mut Turn<'a>, actions: impl IntoIterator<Item = Action>) -> Flow {
        for action in actions {
            if self.offer(turn, action)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// As [`Self::offer_all`], leaving out the actions whose cells do not suit.
    fn offer_suitable(&mut self, turn: &mut Turn<'a>, actions: impl IntoIterator<Item = Action>) -> Flow {
        for action in actions {
            let suits = action.parts().is_some_and(|(_, arguments)| turn.check_arguments(arguments).is_ok());
            if suits && self.offer(turn, action)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// The tables accept every action that is offered from here on.
    pub fn vouch(&mut self) {
        self.tables_accept = true;
    }

    pub fn set_two_way(&mut self, is_two_way: bool) {
        self.is_two_way = is_two_way;
    }
}

fn guarded(turn: &mut Turn<'_>, guard: &str, action: Option<Action>) -> Result<Option<Action>, Diagnostic> {
    let Some(action) = action else { return Ok(None) };
    let Some((_, arguments)) = action.parts() else { return Ok(None) };
    let is_allowed = turn.ask_guard(guard, arguments).map_err(|error| tried(error, &action))?;
    Ok(is_allowed.then_some(action))
}

impl<'a> Turn<'a> {
    /// Visits the candidates of the scope's inputs, which the game must have. Tells whether `visit` broke off.
    pub(super) fn each_candidate(&mut self, scope: Scope, visit: Visit<'_, 'a>) -> Result<bool, Diagnostic> {
        let (present, rules) = (&self.puzzle.present, self.rules);
        for input in scope.inputs.iter() {
            let gate = rules.inputs.gate(input);
            let mut outlet = Outlet {
                input,
                guard: gate.and_then(|gate| gate.guard.as_deref()),
                is_two_way: present.scripted.has(input),
                hook_accepts: !rules.hooks.inputs.has(input) || gate.is_some_and(|gate| gate.decider().is_some()),
                tables_accept: !present.declared.has(input),
                visit: &mut *visit,
            };
            if self.generate(scope, &mut outlet)?.is_break() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn generate(&mut self, scope: Scope, outlet: &mut Outlet<'_, 'a>) -> Flow {
        let (input, grid, rules) = (outlet.input, self.grid(), self.rules);
        if let Some(list) = rules.inputs.gate(input).and_then(|gate| gate.list.as_deref()) {
            outlet.is_two_way = false;
            let listed = self.ask_list(list, input)?;
            return outlet.offer_suitable(self, listed);
        }
        match input.kind().takes {
            Takes::Cell(action) => self.generate_cells(action, scope.breadth, outlet),
            Takes::Pair(action) => {
                // Specials appear and fire at the landing cell.
                outlet.is_two_way |= scope.breadth == Breadth::Exhaustive;
                if input == Input::Swap && rules.inputs.swaps.is_some() {
                    outlet.tables_accept = true;
                    let masks = self.state.ledger.swaps.clone();
                    return outlet.offer_all(self, ones(masks).map(|bit| swap_at(grid, bit)));
                }
                outlet.offer_suitable(self, touching_pairs(grid).map(|[a, b]| action(a, b)))
            }
            Takes::Direction(action) => outlet.offer_all(self, Dir::ALL.map(action)),
            Takes::Line(action) => {
                let rows = (0..grid.height).flat_map(|y| (1..grid.width).map(move |by| action(Line::Row(y), by)));
                let columns = (0..grid.width).flat_map(|x| (1..grid.height).map(move |by| action(Line::Column(x), by)));
                match self.puzzle.present.scripted.has(input) {
                    true => outlet.offer_suitable(self, rows.chain(columns)),
                    false => outlet.offer_all(self, rows.chain(columns)),
                }
            }
            Takes::Path(action) => self.generate_paths(action, scope.breadth, outlet),
            Takes::Span(action) => self.generate_drags(action, outlet),
            Takes::Slot(action) => self.generate_drops(action, outlet),
            // The taps do all that it can.
            Takes::Stroke(_) => Ok(Continue(())),
            Takes::Answer(_) if input == Input::Write => self.generate_answers(outlet),
            // Pencil marks change nothing that counts.
            Takes::Answer(_) => Ok(Continue(())),
            Takes::Button(action) => {
                outlet.offer_all(self, rules.inputs.buttons.iter().map(|button| action(button.name.clone())))
            }
            Takes::Booster(action) => {
                outlet.is_two_way = scope.breadth == Breadth::Exhaustive;
                let left = self.state.ledger.boosters.clone();
                let boosters = rules.inputs.boosters.iter().zip(left).filter(|&(_, left)| left > 0);
                let uses = boosters.flat_map(|(booster, _)| {
                    targets(&booster.effect, grid).into_iter().map(|cells| action(booster.name.clone(), cells))
                });
                outlet.offer_all(self, uses)
            }
        }
    }

    /// Of cells that are one choice, only the first is a candidate.
    fn generate_cells(&mut self, action: fn(Pos) -> Action, breadth: Breadth, outlet: &mut Outlet<'_, 'a>) -> Flow {
        let (input, grid) = (outlet.input, self.grid());
        let must_clear = input == Input::Tap && self.taps_must_clear();
        let mut clearing = std::mem::take(&mut self.work.candidates);
        let mut alike = self.rules.inputs.gate(input).and_then(|gate| gate.alike);
        if must_clear && breadth == Breadth::Narrow && self.cells_of_groups(&mut clearing) {
            alike = None;
        } else if must_clear {
            self.tappable_cells(&mut clearing);
        }
        outlet.tables_accept |= must_clear;
        let flow = match alike {
            None if must_clear => outlet.offer_all(self, clearing.iter().map(|&at| action(grid.pos(at)))),
            None => self.each_cell(|turn, at| outlet.offer(turn, action(grid.pos(at)))),
            Some(alike) => {
                let mut is_offered = vec![false; grid.slots()];
                self.each_cell(|turn, at| {
                    if is_offered[at] {
                        return Ok(Continue(()));
                    }
                    turn.cells_like(alike, at).into_iter().for_each(|like| is_offered[like] = true);
                    let first = action(grid.pos(at));
                    match turn.press_for(&first) {
                        // The press is a candidate of its own, but the legal list has both.
                        Some(_) if breadth != Breadth::Listed => Ok(Continue(())),
                        Some(_) => (outlet.visit)(turn, Candidate { action: first, reverse: None, is_sure: false }),
                        None if must_clear && clearing.binary_search(&at).is_err() => Ok(Continue(())),
                        None => outlet.offer(turn, first),
                    }
                })
            }
        };
        self.work.candidates = clearing;
        flow
    }

    /// Each change to one cell.
    fn generate_answers(&mut self, outlet: &mut Outlet<'_, 'a>) -> Flow {
        let rules = self.rules;
        outlet.vouch();
        self.each_cell(|turn, at| {
            let (pos, old) = (turn.grid().pos(at), turn.board().piece(at).tile());
            let tiles = rules.inputs.answers.iter().flat_map(|answers| &answers.tiles).copied().map(Some).chain([None]);
            let actions = tiles.filter(|&tile| tile != old).map(|tile| Action::write(tile, vec![pos], rules));
            if turn.puzzle.is_given(at) { Ok(Continue(())) } else { outlet.offer_all(turn, actions) }
        })
    }

    /// Visits the cells in reading order.
    pub(super) fn each_cell(&mut self, mut visit: impl FnMut(&mut Self, Index) -> Flow) -> Flow {
        for at in self.grid().indices() {
            if !self.board().piece(at).is(Traits::GAP) && visit(self, at)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// The same gesture made the other way.
    pub(in crate::engine) fn reverse_of(&self, action: &Action) -> Option<Action> {
        let (input, arguments) = action.parts()?;
        match (input.kind().takes, arguments) {
            (Takes::Pair(action), Arguments::Pair(from, to)) => Some(action(to, from)),
            (Takes::Path(action), Arguments::Path(&[from, to])) => Some(action(vec![to, from])),
            (Takes::Booster(action), Arguments::Booster(name, &[from, to])) => {
                Some(action(name.to_owned(), vec![to, from]))
            }
            (Takes::Line(action), Arguments::Line(line, by)) => {
                let length = match line {
                    Line::Row(_) => self.grid().width,
                    Line::Column(_) => self.grid().height,
                };
                let back = by - by.signum() * length;
                self.check_arguments(Arguments::Line(line, back)).is_ok().then(|| action(line, back))
            }
            _ => None,
        }
    }
}

/// Each two neighbouring positions once, in reading order.
fn touching_pairs(grid: Grid) -> impl Iterator<Item = [Pos; 2]> {
    grid.positions().flat_map(move |a| {
        let around = grid.topology.around().map(move |offset| grid.topology.moved(a, offset));
        around.filter(move |&b| b > a && grid.contains(b)).map(move |b| [a, b])
    })
}

fn targets(effect: &BoosterEffect, grid: Grid) -> Vec<Vec<Pos>> {
    match effect {
        BoosterEffect::Blast(_) => grid.positions().map(|at| vec![at]).collect(),
        BoosterEffect::Swap => touching_pairs(grid).map(Vec::from).collect(),
        BoosterEffect::Shuffle => vec![Vec::new()],
    }
}
