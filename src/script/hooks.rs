//! Calling a script's functions for the engine.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{Caches, Dynamic, EvalContext, GlobalRuntimeState, Scope};

use super::actions::{self, with_values};
use super::answers::Answers;
use super::budget::{OPERATIONS_PER_CALL, OPERATIONS_PER_TICK};
use super::errors::{Fallible, definition};
use super::game::{Access, Handle, Names};
use super::machine::{Machine, Program};
use super::sandbox::contained;
use super::values::{self, FromScript, GROUP_FIELDS, HIT_FIELDS, list};
use crate::engine::{Action, Arguments, Hit, Hook, Hooks, Input, Matched, Rules, ScriptWork, Turn};
use crate::grid::Pos;
use crate::source::Diagnostic;

/// How deep hooks may go by verbs that call further hooks.
const MAX_NESTING: usize = 8;
/// Of any function that the engine calls, with `g`.
const MAX_ARGUMENTS: usize = 4;

pub(super) struct ScriptHooks {
    machine: Machine,
    program: Program,
    names: Rc<Names>,
    /// One for each level of nesting, kept for the next call.
    #[expect(clippy::vec_box, reason = "a frame is large, and is taken out at every call")]
    frames: RefCell<Vec<Box<Frame>>>,
    depth: Cell<usize>,
    /// Those of `is_won` and of `is_lost`.
    answers: [RefCell<Answers>; 2],
    /// Rhai's cache of functions does not tell a script's own from an import's of the same name.
    forgets_functions: bool,
}

/// What Rhai needs for a call. Finding functions again would take most of a short hook's time.
struct Frame {
    game: Handle,
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl ScriptHooks {
    pub fn new(machine: Machine, program: Program, rules: &Rules) -> Self {
        let (names, forgets_functions) = (Rc::new(Names::of(rules)), machine.imports_functions());
        Self {
            machine,
            program,
            names,
            frames: RefCell::default(),
            depth: Cell::new(0),
            answers: Default::default(),
            forgets_functions,
        }
    }

    fn new_frame(&self, turn: &Turn<'_>) -> Box<Frame> {
        let mut global = self.machine.engine.new_global_runtime_state();
        if let Some(environment) = self.program.environment.clone() {
            environment.imports.into_iter().for_each(|(name, module)| global.push_import(name, module));
            global.constants = environment.constants;
        }
        global.lib.push(self.program.functions.shared_lib().clone());
        let game = Handle::new(turn.root.clone(), self.names.clone());
        Box::new(Frame { game, global, caches: Caches::new(), scope: Scope::new() })
    }

    fn run(
        &self,
        frame: &mut Frame,
        turn: &mut Turn<'_>,
        access: Access,
        function: &str,
        arguments: &mut [Dynamic],
    ) -> Fallible<Dynamic> {
        let Frame { game, global, caches, scope } = frame;
        if self.forgets_functions {
            *caches = Caches::new();
        }
        let mut context = EvalContext::new(&self.machine.engine, global, caches, scope, None);
        let mut values: [Dynamic; MAX_ARGUMENTS] = Default::default();
        values[0] = Dynamic::from(game.clone());
        values[1..=arguments.len()].swap_with_slice(arguments);
        let values = &mut values.each_mut()[..=arguments.len()];
        game.during(turn, access, || contained(|| context.call_fn_raw(function, false, false, values)))
    }

    /// Calls `function` with the game and `arguments`.
    fn invoke(
        &self,
        turn: &mut Turn<'_>,
        function: &str,
        access: Access,
        arguments: &mut [Dynamic],
    ) -> Result<Dynamic, Diagnostic> {
        let (shared, depth) = (&self.machine.shared, self.depth.get());
        if depth >= MAX_NESTING {
            let error = Diagnostic::error(format!("hooks passed the limit of {MAX_NESTING} calls inside each other"));
            return Err(
                self.blame(function, error.help("the board settles by itself after a hook: leave out `g.settle()`"))
            );
        }
        if depth == 0 {
            let earned = if function == Hook::Tick.name() { OPERATIONS_PER_TICK } else { OPERATIONS_PER_CALL };
            shared.budget.begin_call(earned, turn.is_trial());
        }
        shared.speaks.set(!turn.is_trial());
        let mut frame = self.frames.borrow_mut().pop().unwrap_or_else(|| self.new_frame(turn));
        self.depth.set(depth + 1);
        let result = self.run(&mut frame, turn, access, function, arguments);
        self.depth.set(depth);
        // A failed call may have left anything in it.
        if result.is_ok() {
            self.frames.borrow_mut().push(frame);
        }
        let result = result.map_err(|error| self.machine.explain(*error, &self.program.source));
        result
            .and_then(|value| self.machine.check_budget().map(|()| value))
            .map_err(|error| self.blame(function, error))
    }

    fn judge(&self, turn: &mut Turn<'_>, hook: Hook) -> Result<bool, Diagnostic> {
        let (mut answers, has_printed) =
            (self.answers[usize::from(hook == Hook::IsLost)].borrow_mut(), &self.machine.shared.has_printed);
        if let Some(answer) = answers.recall(turn.board()) {
            return Ok(answer);
        }
        has_printed.set(false);
        let answer = self.ask(turn, hook.name(), Access::Read, &mut [])?;
        // An author who prints expects to see every call.
        if let Some(frame) = self.frames.borrow().last().filter(|_| !has_printed.get()) {
            answers.remember(turn.board(), &frame.game.reads(), answer);
        }
        Ok(answer)
    }

    fn describe(&self, turn: &Turn<'_>, group: &Matched) -> Dynamic {
        let values: [Dynamic; 6] = [
            turn.rules.patterns[group.pattern].name.as_str().into(),
            self.names.of_tile(Some(group.tile)).into(),
            list(group.cells.iter().copied()).into(),
            (group.cells.len() as i64).into(),
            group.at.into(),
            i64::from(group.wave).into(),
        ];
        values::map(GROUP_FIELDS.into_iter().zip(values)).into()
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
        arguments: &mut [Dynamic],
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
            Hook::IsWon | Hook::IsLost => self.judge(turn, hook),
            _ => self.invoke(turn, hook.name(), Access::Write, &mut []).map(|_| true),
        }
    }

    fn input(&self, turn: &mut Turn<'_>, input: Input, arguments: Arguments<'_>) -> Result<bool, Diagnostic> {
        let answer =
            with_values(arguments, |values| self.invoke(turn, Hook::Input(input).name(), Access::Write, values));
        Ok(answer?.as_bool() != Ok(false))
    }

    fn allows(&self, turn: &mut Turn<'_>, function: &str, arguments: Arguments<'_>) -> Result<bool, Diagnostic> {
        with_values(arguments, |values| self.ask(turn, function, Access::Read, values))
    }

    fn list(&self, turn: &mut Turn<'_>, function: &str, input: Input) -> Result<Vec<Action>, Diagnostic> {
        let answer = self.invoke(turn, function, Access::Read, &mut [])?;
        actions::read_list(&answer, input, function).map_err(|error| self.blame(function, error))
    }

    fn consult(&self, turn: &mut Turn<'_>, function: &str) -> Result<(), Diagnostic> {
        self.invoke(turn, function, Access::Read, &mut []).map(drop)
    }

    fn holds(&self, turn: &mut Turn<'_>, function: &str) -> Result<bool, Diagnostic> {
        self.ask(turn, function, Access::Read, &mut [])
    }

    fn cells(&self, turn: &mut Turn<'_>, function: &str) -> Result<Vec<Pos>, Diagnostic> {
        self.ask(turn, function, Access::Read, &mut [])
    }

    fn distance(&self, turn: &mut Turn<'_>, function: &str) -> Result<f64, Diagnostic> {
        self.ask(turn, function, Access::Read, &mut [])
    }

    fn hint(&self, turn: &mut Turn<'_>, function: &str) -> Result<Option<(Action, Option<String>)>, Diagnostic> {
        let answer = self.invoke(turn, function, Access::Read, &mut [])?;
        actions::read_hint(&answer, function).map_err(|error| self.blame(function, error))
    }

    fn matched(&self, turn: &mut Turn<'_>, group: &Matched) -> Result<(), Diagnostic> {
        let group = self.describe(turn, group);
        self.invoke(turn, Hook::Match.name(), Access::Write, &mut [group]).map(drop)
    }

    fn hit(&self, turn: &mut Turn<'_>, function: &str, Hit { at, tile, strike, wave }: Hit) -> Result<(), Diagnostic> {
        let colour = strike.colours.into_iter().find_map(|colour| turn.rules.tile_of(colour));
        let values: [Dynamic; 5] = [
            at.into(),
            self.names.of_tile(Some(tile)).into(),
            strike.cause.name().into(),
            self.names.of_tile(colour).into(),
            i64::from(wave).into(),
        ];
        let hit = values::map(HIT_FIELDS.into_iter().zip(values)).into();
        self.invoke(turn, function, Access::Write, &mut [hit]).map(drop)
    }

    fn left(&self, turn: &mut Turn<'_>, function: &str) -> Result<i64, Diagnostic> {
        self.ask(turn, function, Access::Read, &mut [])
    }

    fn score(&self, turn: &mut Turn<'_>, function: &str, group: &Matched) -> Result<i64, Diagnostic> {
        let group = self.describe(turn, group);
        self.ask(turn, function, Access::Draw, &mut [group])
    }

    fn blast(&self, turn: &mut Turn<'_>, function: &str, at: Pos) -> Result<Vec<Pos>, Diagnostic> {
        self.ask(turn, function, Access::Draw, &mut [at.into()])
    }
}
