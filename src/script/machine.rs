//! One Rhai engine running one script.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Dynamic, Engine, EvalAltResult, EvalContext, Module, ModuleResolver, Position, Scope};

use super::api::{Api, Entry};
use super::budget::Budget;
use super::declare::{self, Draft};
use super::errors::{self, Explainer, Fallible, raise};
use super::imports::find_import;
use super::{Declared, Script, game, sandbox, values};
use crate::source::{Diagnostic, Diagnostics, Files, Location, Source, printable};

/// The longest script, in bytes. Parsing runs outside the budget.
const MAX_SCRIPT: usize = 1 << 20;
const MAX_IMPORT_DEPTH: usize = 32;

pub(super) struct Machine {
    pub engine: Engine,
    pub shared: Rc<Shared>,
    api: Vec<Entry>,
}

/// What the engine's callbacks reach.
pub(super) struct Shared {
    pub budget: Rc<Budget>,
    pub draft: RefCell<Draft>,
    /// Whether `print` shows. It does not while actions are only tried.
    pub speaks: Cell<bool>,
    /// The top level is over.
    pub is_playing: Cell<bool>,
    /// By the name that Rhai knows each under.
    sources: RefCell<BTreeMap<String, Arc<Source>>>,
    /// Each script runs once; `None` while it does.
    modules: RefCell<BTreeMap<Location, Option<Rc<Module>>>>,
}

/// A script whose top level has run.
pub(super) struct Program {
    pub source: Arc<Source>,
    /// Its functions, each with the script's constants and imports.
    pub functions: AST,
}

impl Machine {
    pub fn new(script: Script, files: Files, speaks: bool) -> Self {
        let shared = Rc::new(Shared {
            budget: Rc::new(Budget::new()),
            draft: RefCell::new(Draft::new(script, files)),
            speaks: Cell::new(speaks),
            is_playing: Cell::new(false),
            sources: RefCell::default(),
            modules: RefCell::default(),
        });
        let mut api = Api::default();
        declare::register(&mut api, &shared);
        values::register(&mut api);
        game::register(&mut api);

        let mut engine = sandbox::engine(shared.budget.clone());
        let (printer, debugger, resolver) = (shared.clone(), shared.clone(), shared.clone());
        engine.register_global_module(Rc::new(api.module)).set_module_resolver(Importer(shared.clone()));
        engine.on_print(move |text| printer.print(text)).on_debug(move |text, _, _| debugger.print(text));
        #[expect(deprecated, reason = "Rhai marks its low-level API so")]
        engine.on_var(move |name, index, context| resolver.constant(name, index, &context));
        Self { engine, shared, api: api.entries }
    }

    pub fn run(&self) -> Result<Program, Diagnostic> {
        let location = self.shared.draft.borrow().script.location.clone();
        let source = self.shared.draft.borrow_mut().files.text(&location)?;
        let module = self.shared.run(&self.engine, &source).map_err(|error| self.explain(*error, &source))?;
        self.shared.budget.check().map_err(|error| error.at(&source.place(0..0)))?;
        self.shared.is_playing.set(true);
        Ok(Program { source, functions: AST::new_from_module(module) })
    }

    pub fn finish(&self, program: &Program, found: &mut Diagnostics) -> Option<Declared> {
        self.shared.draft.borrow_mut().finish(program, found)
    }

    pub fn take_diagnostics(&self) -> Diagnostics {
        std::mem::take(&mut self.shared.draft.borrow_mut().found)
    }

    pub fn take_files(&self) -> Files {
        std::mem::take(&mut self.shared.draft.borrow_mut().files)
    }

    pub fn explain(&self, error: EvalAltResult, source: &Arc<Source>) -> Diagnostic {
        let explainer = Explainer { api: &self.api, source_named: &|name| self.shared.source(Some(name)) };
        let explained = explainer.explain(error, source);
        match self.shared.budget.check() {
            Ok(()) => explained,
            Err(limit) => limit.at(explained.place()),
        }
    }
}

impl Shared {
    pub fn source(&self, name: Option<&str>) -> Option<Arc<Source>> {
        self.sources.borrow().get(name?).cloned()
    }

    fn print(&self, text: &str) {
        if self.speaks.get() {
            // A closed standard error is no reason to stop a game.
            writeln!(std::io::stderr(), "{}", printable(text)).ok();
        }
    }

    /// Lets functions read the top-level constants of their script by their bare names.
    fn constant(
        &self,
        name: &str,
        index: usize,
        context: &EvalContext<'_, '_, '_, '_, '_, '_>,
    ) -> Fallible<Option<Dynamic>> {
        self.budget.check().map_err(raise)?;
        if index > 0 || context.scope().contains(name) {
            return Ok(None);
        }
        let constants = context.global_runtime_state().constants.as_ref();
        let value = constants.and_then(|constants| constants.borrow().get(name).cloned());
        if let Some(value) = value.as_ref().filter(|_| self.is_playing.get()) {
            values::check_stateless(name, value).map_err(raise)?;
        }
        Ok(value)
    }

    fn run(&self, engine: &Engine, source: &Arc<Source>) -> Fallible<Rc<Module>> {
        let (location, name) = (&source.location, source.location.key());
        if source.text.len() > MAX_SCRIPT {
            return Err(raise(Diagnostic::error(format!(
                "{location} is larger than the limit of {} MB for a script",
                MAX_SCRIPT >> 20
            ))));
        }
        self.sources.borrow_mut().insert(name.clone(), source.clone());
        self.modules.borrow_mut().insert(location.clone(), None);
        let mut ast = engine.compile(&source.text).map_err(|error| raise(errors::of_parsing(source, error)))?;
        ast.set_source(name);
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
