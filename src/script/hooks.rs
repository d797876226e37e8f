//! Calling a script's functions for the engine.

use std::cell::{Cell, RefCell};

use rhai::{Dynamic, FnPtr, Map};

use super::budget::{OPERATIONS_PER_CALL, OPERATIONS_PER_TICK};
use super::errors::definition;
use super::game::{Access, Handle};
use super::machine::{Machine, Program};
use super::sandbox::contained;
use super::values::{self, FromScript, list};
use crate::engine::{Action, Hook, Hooks, Matched, ScriptWork, Turn};
use crate::grid::Pos;
use crate::source::Diagnostic;

/// How deep hooks may go by verbs that call further hooks.
const MAX_NESTING: usize = 8;

pub(super) const GROUP_FIELDS: [&str; 6] = ["pattern", "tile", "cells", "size", "at", "wave"];

pub(super) struct ScriptHooks {
    machine: Machine,
    program: Program,
    /// One `g` for each level of nesting, kept for the next call.
    spares: RefCell<Vec<Handle>>,
    depth: Cell<usize>,
}

impl ScriptHooks {
    pub fn new(machine: Machine, program: Program) -> Self {
        Self { machine, program, spares: RefCell::default(), depth: Cell::new(0) }
    }

    /// Calls `function` with the game and `arguments`.
    fn invoke(
        &self,
        turn: &mut Turn<'_>,
        function: &str,
        access: Access,
        mut arguments: Vec<Dynamic>,
    ) -> Result<Dynamic, Diagnostic> {
        let (shared, depth) = (&self.machine.shared, self.depth.get());
        if depth >= MAX_NESTING {
            let error = Diagnostic::error(format!("hooks passed the limit of {MAX_NESTING} calls inside each other"));
            return Err(
                self.blame(function, error.help("the board settles by itself after a hook: leave out `g.settle()`"))
            );
        }
        if depth == 0 {
            shared.budget.begin_call(if function == Hook::Tick.name() {
                OPERATIONS_PER_TICK
            } else {
                OPERATIONS_PER_CALL
            });
        }
        shared.speaks.set(!turn.is_trial());
        let game = self.spares.borrow_mut().pop().unwrap_or_else(|| Handle::new(turn.puzzle.clone()));
        arguments.insert(0, Dynamic::from(game.clone()));
        self.depth.set(depth + 1);
        let result = game.during(turn, access, || {
            contained(|| {
                FnPtr::new(function)?.call::<Dynamic>(&self.machine.engine, &self.program.functions, arguments)
            })
        });
        self.depth.set(depth);
        self.spares.borrow_mut().push(game);
        let result = result.map_err(|error| self.machine.explain(*error, &self.program.source));
        result
            .and_then(|value| self.machine.check_budget().map(|()| value))
            .map_err(|error| self.blame(function, error))
    }

    fn blame(&self, function: &str, error: Diagnostic) -> Diagnostic {
        let source = &self.program.source;
        error.at(&definition(source, "fn", function).unwrap_or_else(|| source.place(0..0)))
    }

    fn ask<T: FromScript>(
        &self,
        turn: &mut Turn<'_>,
        function: &str,
        access: Access,
        arguments: Vec<Dynamic>,
    ) -> Result<T, Diagnostic> {
        let answer = self.invoke(turn, function, access, arguments)?;
        T::from_script(&answer).map_or_else(
            || {
                values::read(&answer, &format!("the result of `{function}`")).map_err(|error| {
                    self.blame(
                        function,
                        error.help(
                            "a function gives its last value, or what it says after `return`, on every path through it",
                        ),
                    )
                })
            },
            Ok,
        )
    }
}

impl Hooks for ScriptHooks {
    fn begin(&self) {
        self.machine.shared.budget.begin();
        self.machine.shared.printed.set(0);
    }

    fn spent(&self) -> f32 {
        self.machine.shared.budget.spent()
    }

    fn work(&self) -> ScriptWork {
        self.machine.shared.budget.work()
    }

    fn call(&self, turn: &mut Turn<'_>, hook: Hook) -> Result<bool, Diagnostic> {
        match hook {
            Hook::IsWon | Hook::IsLost => self.ask(turn, hook.name(), Access::Read, Vec::new()),
            _ => self.invoke(turn, hook.name(), Access::Write, Vec::new()).map(|_| true),
        }
    }

    fn input(&self, turn: &mut Turn<'_>, hook: Hook, action: &Action) -> Result<bool, Diagnostic> {
        let arguments: Vec<Dynamic> = match action {
            Action::Swap(from, to) => list([*from, *to]),
            Action::Tap(at) | Action::AltTap(at) => list([*at]),
            Action::Go(dir) => list([dir.name()]),
            Action::Path(cells) => list([list(cells.iter().copied())]),
            Action::Shift(line, by) => {
                let (name, number) = line.name_and_number();
                vec![name.into(), i64::from(number).into(), i64::from(*by).into()]
            }
            Action::Press(name) => list([name.clone()]),
            Action::Use(..) | Action::Tick(_) => Vec::new(),
        };
        Ok(self.invoke(turn, hook.name(), Access::Write, arguments)?.as_bool() != Ok(false))
    }

    fn matched(&self, turn: &mut Turn<'_>, group: &Matched) -> Result<(), Diagnostic> {
        let group = describe(turn, group);
        self.invoke(turn, Hook::Match.name(), Access::Write, vec![group]).map(drop)
    }

    fn score(&self, turn: &mut Turn<'_>, function: &str, group: &Matched) -> Result<i64, Diagnostic> {
        let group = describe(turn, group);
        self.ask(turn, function, Access::Draw, vec![group])
    }

    fn blast(&self, turn: &mut Turn<'_>, function: &str, at: Pos) -> Result<Vec<Pos>, Diagnostic> {
        self.ask(turn, function, Access::Draw, list([at]))
    }
}

fn describe(turn: &Turn<'_>, group: &Matched) -> Dynamic {
    let values: [Dynamic; 6] = [
        turn.rules.patterns[group.pattern].name.as_str().into(),
        turn.rules.name(group.tile).into(),
        list(group.cells.iter().copied()).into(),
        (group.cells.len() as i64).into(),
        group.at.into(),
        i64::from(group.wave).into(),
    ];
    GROUP_FIELDS.into_iter().map(Into::into).zip(values).collect::<Map>().into()
}
