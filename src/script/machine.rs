//! One Rhai engine running one script.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{
    AST, Dynamic, EncapsulatedEnviron, Engine, EvalAltResult, EvalContext, Module, ModuleResolver, NativeCallContext,
    Position, Scope,
};

use super::api::{Api, Entry};
use super::budget::{Budget, Limit, MAX_BYTES_WITH_CLOSURES};
use super::bulk::{self, Suspects};
use super::declare::{self, Draft};
use super::errors::{self, Fallible, raise};
use super::explain::Explainer;
use super::imports::find_import;
use super::inspect::Inspector;
use super::words::Words;
use super::{Declared, Script, game, sandbox, syntax, tree, values};
use crate::engine::Rules;
use crate::source::{Diagnostic, Diagnostics, Files, Location, Source, printable};

/// The longest script, in bytes.
pub(super) const MAX_SCRIPT: usize = 1 << 20;
/// Rhai counts no further.
pub(super) const MAX_LINES: usize = u16::MAX as usize;
pub(super) const MAX_IMPORT_DEPTH: usize = 32;
/// How many bytes the top level, or one action, may print.
pub(super) const MAX_PRINTED: usize = 256 << 10;
/// Called after the last line of a script, since Rhai has no other way to give out its constants and imports.
const LAST_CALL: &str = "top_level_has_ended";

thread_local! {
    static IS_HUSHED: Cell<bool> = const { Cell::new(false) };
}

/// Keeps `print` silent on this thread while `play` runs, for games that nobody asked to see.
pub(crate) fn hushed<T>(play: impl FnOnce() -> T) -> T {
    let before = IS_HUSHED.replace(true);
    let result = play();
    IS_HUSHED.set(before);
    result
}

pub(super) struct Machine {
    pub engine: Engine,
    pub shared: Rc<Shared>,
    pub api: Vec<Entry>,
}

/// What the engine's callbacks reach.
pub(super) struct Shared {
    pub budget: Rc<Budget>,
    pub draft: RefCell<Draft>,
    /// Whether `print` shows. It does not while actions are only tried.
    pub speaks: Cell<bool>,
    /// Bytes, since the action began.
    pub printed: Cell<usize>,
    /// Shown or not, since this was last cleared.
    pub has_printed: Cell<bool>,
    /// The top level is over.
    pub is_playing: Cell<bool>,
    /// By the name that Rhai knows each under.
    sources: RefCell<BTreeMap<String, Arc<Source>>>,
    trees: RefCell<Vec<(Arc<Source>, AST)>>,
    suspects: RefCell<Suspects>,
    words: Rc<RefCell<Words>>,
    /// Each script runs once; `None` while it does.
    modules: RefCell<BTreeMap<Location, Option<Rc<Module>>>>,
    /// The main script's, once its top level has ended.
    environment: Cell<Option<EncapsulatedEnviron>>,
}

/// A script whose top level has run.
pub(super) struct Program {
    pub source: Arc<Source>,
    /// Its functions, each with the script's constants and imports.
    pub functions: AST,
    /// Rhai's cache can give a function without these, once another function has called it.
    pub environment: Option<EncapsulatedEnviron>,
}

impl Machine {
    pub fn new(script: Script, files: Files, speaks: bool) -> Self {
        let shared = Rc::new(Shared {
            budget: Rc::new(Budget::new()),
            draft: RefCell::new(Draft::new(script, files)),
            speaks: Cell::new(speaks),
            printed: Cell::new(0),
            has_printed: Cell::new(false),
            trees: RefCell::default(),
            suspects: RefCell::default(),
            words: Rc::default(),
            is_playing: Cell::new(false),
            sources: RefCell::default(),
            modules: RefCell::default(),
            environment: Cell::new(None),
        });
        let mut api = Api::default();
        declare::register(&mut api, &shared);
        values::register(&mut api);
        game::register(&mut api);

        let mut engine = sandbox::engine(shared.budget.clone(), shared.words.clone());
        let (printer, debugger, resolver) = (shared.clone(), shared.clone(), shared.clone());
        engine.register_global_module(Rc::new(api.module)).set_module_resolver(Importer(shared.clone()));
        let keeper = shared.clone();
        engine.register_fn(LAST_CALL, move |context: NativeCallContext<'_>| {
            keeper.environment.set(Some(context.global_runtime_state().into()));
        });
        // Rhai looks this name up at every method call, and looks here first.
        engine.register_type_with_name::<game::Handle>("Game");
        engine.on_print(move |text| printer.print(text)).on_debug(move |text, _, _| debugger.print(text));
        #[expect(deprecated, reason = "Rhai marks its low-level API so")]
        engine.on_var(move |name, index, context| match index > 0 && resolver.is_harmless(name) {
            true => Ok(None),
            false => resolver.variable(name, &context),
        });
        Self { engine, shared, api: api.entries }
    }

    pub fn run(&self) -> Result<Program, Diagnostic> {
        let location = self.shared.draft.borrow().script.location.clone();
        let source = self.shared.draft.borrow_mut().files.text(&location)?;
        let module = sandbox::contained(|| self.shared.run(&self.engine, &source))
            .map_err(|error| self.explain(*error, &source).at(&source.place(0..0)))?;
        self.check_budget().map_err(|error| error.at(&source.place(0..0)))?;
        self.shared.is_playing.set(true);
        Ok(Program { source, functions: AST::new_from_module(module), environment: self.shared.environment.take() })
    }

    pub fn finish(&self, program: &Program, found: &mut Diagnostics) -> Option<Declared> {
        self.shared.draft.borrow_mut().finish(program, &self.shared.words.borrow(), &self.api, found)
    }

    /// Whether any imported script has functions of its own.
    pub fn imports_functions(&self) -> bool {
        self.shared.trees.borrow().iter().skip(1).any(|(_, ast)| ast.has_functions())
    }

    pub fn take_diagnostics(&self) -> Diagnostics {
        std::mem::take(&mut self.shared.draft.borrow_mut().found)
    }

    pub fn take_files(&self) -> Files {
        std::mem::take(&mut self.shared.draft.borrow_mut().files)
    }

    /// Looks through the code of every script that has been read.
    pub fn inspect(&self, rules: Option<&Rules>) -> Diagnostics {
        let explainer = Explainer { api: &self.api, source_named: &|name| self.shared.source(Some(name)) };
        Inspector::new(&self.engine, explainer, &self.shared.trees.borrow(), rules).run()
    }

    pub fn check_budget(&self) -> Result<(), Diagnostic> {
        self.shared.budget.check().map_err(|limit| {
            let culprit = self.shared.budget.culprit.take();
            limit.at(culprit.and_then(|(name, at)| errors::place_of(&self.shared.source(Some(&name))?, at)).as_ref())
        })
    }

    pub fn explain(&self, error: EvalAltResult, source: &Arc<Source>) -> Diagnostic {
        let explainer = Explainer { api: &self.api, source_named: &|name| self.shared.source(Some(name)) };
        let is_race = matches!(error.unwrap_inner(), EvalAltResult::ErrorDataRace(..));
        let explained = explainer.explain(error, source);
        // Rhai loses the place of these two kinds of error.
        let trees = self.shared.trees.borrow();
        let guess = |find: fn(&AST) -> Option<Position>| {
            trees.iter().find_map(|(source, ast)| errors::place_of(source, find(ast)?))
        };
        match self.check_budget() {
            Err(limit) => limit.at(explained.place()).at(guess(tree::idle_loop).as_ref()),
            Ok(()) if is_race => explained.at(guess(tree::captured_receiver).as_ref()),
            Ok(()) => explained,
        }
    }
}

impl Shared {
    pub fn source(&self, name: Option<&str>) -> Option<Arc<Source>> {
        self.sources.borrow().get(name?).cloned()
    }

    fn print(&self, text: &str) {
        self.has_printed.set(true);
        if self.speaks.get() && !IS_HUSHED.get() {
            let before = self.printed.replace(self.printed.get().saturating_add(text.len() + 1));
            let text =
                if self.printed.get() <= MAX_PRINTED { text } else { "(the rest is past the limit on printing)" };
            if before <= MAX_PRINTED {
                // A closed standard error is no reason to stop a game.
                writeln!(std::io::stderr(), "{}", printable(text)).ok();
            }
        }
    }

    /// Whether a local variable can be read without a look at its value, as nearly all can.
    #[inline]
    fn is_harmless(&self, name: &str) -> bool {
        self.budget.is_far_from_limits() && !self.suspects.borrow().watches(name)
    }

    /// Sees every other variable that is read, and gives its value where Rhai should not look it up itself.
    fn variable(&self, name: &str, context: &EvalContext<'_, '_, '_, '_, '_, '_>) -> Fallible<Option<Dynamic>> {
        let local = context.scope().get(name);
        if local.is_some_and(bulk::is_too_long) {
            self.budget.overdraw(Limit::Size);
        }
        self.budget.check().map_err(raise)?;
        // A captured variable is locked while a method runs on it, which would fail
        // `g.cells().filter(|at| g.is_empty(at))`. A value that is given here is captured as a copy.
        let suspects = self.suspects.borrow();
        let given = match local {
            Some(value) => {
                (suspects.is_captured(name) && !value.is_shared() && value.is::<game::Handle>()).then(|| value.clone())
            }
            None => self.constant(name, context)?,
        };
        if let Some(value) = local.or(given.as_ref()) {
            suspects.check(name, value).map_err(raise)?;
        }
        Ok(given)
    }

    /// Lets functions read the top-level constants of their script by their bare names.
    fn constant(&self, name: &str, context: &EvalContext<'_, '_, '_, '_, '_, '_>) -> Fallible<Option<Dynamic>> {
        let constants = context.global_runtime_state().constants.as_ref();
        let value = constants.and_then(|constants| constants.borrow().get(name).cloned());
        if let Some(value) = value.as_ref().filter(|_| self.is_playing.get()) {
            values::check_stateless(name, value).map_err(raise)?;
        }
        Ok(value)
    }

    fn run(&self, engine: &Engine, source: &Arc<Source>) -> Fallible<Rc<Module>> {
        let (location, name) = (&source.location, source.location.key());
        if source.text.len() > MAX_SCRIPT || source.text.lines().count() > MAX_LINES {
            return Err(raise(Diagnostic::error(format!(
                "{location} is larger than the limit of {} MB or {MAX_LINES} lines for a script",
                MAX_SCRIPT >> 20
            ))));
        }
        self.sources.borrow_mut().insert(name.clone(), source.clone());
        self.modules.borrow_mut().insert(location.clone(), None);
        let mut ast = engine.compile(&source.text).map_err(|error| raise(syntax::explain(source, error)))?;
        ast.set_source(name);
        self.suspects.borrow_mut().find_in(&ast, source).map_err(raise)?;
        if self.suspects.borrow().keeps_closures {
            self.budget.most_bytes.set(MAX_BYTES_WITH_CLOSURES);
        }
        self.trees.borrow_mut().push((source.clone(), ast.clone()));
        if location == &self.draft.borrow().script.location {
            ast += engine.compile(format!("{LAST_CALL}()"))?;
        }
        let module = Rc::new(Module::eval_ast_as_new(Scope::new(), &ast, engine)?);
        for (name, value) in module.iter_var() {
            values::check_stateless(name, value).map_err(raise)?;
        }
        self.modules.borrow_mut().insert(location.clone(), Some(module.clone()));
        Ok(module)
    }

    fn import(&self, engine: &Engine, importer: Option<&str>, name: &str, position: Position) -> Fallible<Rc<Module>> {
        let refuse = |message: String| Err(raise(Diagnostic::error(message)));
        let Some(importer) = self.source(importer).filter(|_| !self.is_playing.get()) else {
            return refuse("`import` belongs at the top level of a script".to_owned());
        };
        let location = find_import(name, &importer.location, &self.draft.borrow().files).map_err(raise)?;
        let (known, depth) = {
            let modules = self.modules.borrow();
            (modules.get(&location).cloned(), modules.values().filter(|module| module.is_none()).count())
        };
        match known {
            Some(Some(module)) => Ok(module),
            Some(None) => refuse(format!("the imports go round in a cycle: `{name}` is still being read")),
            None if depth > MAX_IMPORT_DEPTH => {
                refuse(format!("the imports passed the limit of {MAX_IMPORT_DEPTH} levels"))
            }
            None => {
                let source = self.draft.borrow_mut().files.text(&location).map_err(raise)?;
                self.run(engine, &source)
                    .map_err(|error| EvalAltResult::ErrorInModule(location.key(), error, position).into())
            }
        }
    }
}

struct Importer(Rc<Shared>);

impl ModuleResolver for Importer {
    fn resolve(&self, engine: &Engine, importer: Option<&str>, name: &str, position: Position) -> Fallible<Rc<Module>> {
        self.0.import(engine, importer, name, position).map_err(|mut error| {
            error.set_position(position);
            error
        })
    }
}
