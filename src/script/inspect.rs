//! Mistakes in code that has not run: misspelt functions, variables, tiles and counters.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{AST, ASTFlags, ASTNode, Engine, Expr, Position, Stmt};

use super::api::Entry;
use super::errors::{occurrences, place_of};
use super::explain::{Explainer, no_such_variable};
use super::tree::{self, Call};
use super::values;
use crate::engine::Rules;
use crate::grid::Dir;
use crate::source::{Diagnostic, Diagnostics, Source, counted};

/// Rhai carries these out itself, so no list of functions has them.
const BUILT_IN: [&str; 9] =
    ["Fn", "call", "curry", "contains", "is_def_fn", "is_def_var", "is_shared", "print", "type_of"];
/// What every example calls the game. Under another name its properties and names go unchecked.
const GAME: &str = "g";

pub(super) struct Inspector<'a> {
    explainer: Explainer<'a>,
    scripts: &'a [(Arc<Source>, AST)],
    /// Without them, names of tiles and counters are not checked.
    rules: Option<&'a Rules>,
    /// Each by its name and its number of parameters.
    native: BTreeSet<(String, usize)>,
    own: BTreeSet<(&'a str, usize)>,
    found: Diagnostics,
}

impl<'a> Inspector<'a> {
    pub fn new(
        engine: &Engine,
        explainer: Explainer<'a>,
        scripts: &'a [(Arc<Source>, AST)],
        rules: Option<&'a Rules>,
    ) -> Self {
        let native =
            engine.collect_fn_metadata(None, |it| Some((it.metadata.name.to_string(), it.metadata.num_params)), true);
        let own = scripts.iter().flat_map(|(_, ast)| ast.iter_functions()).map(|it| (it.name, it.params.len()));
        let (native, own) = (native.into_iter().collect(), own.collect());
        Self { explainer, scripts, rules, native, own, found: Diagnostics::default() }
    }

    pub fn run(mut self) -> Diagnostics {
        for (source, ast) in self.scripts {
            tree::visit(ast, |node, above| {
                if !self.found.is_full() {
                    let result = self.check(node, above, source);
                    self.found.keep(result);
                }
            });
            self.check_variables(ast, source);
        }
        self.found
    }

    fn check(&self, node: &ASTNode<'_>, above: &[ASTNode<'_>], source: &Arc<Source>) -> Result<(), Diagnostic> {
        let of_game = tree::receiver(node, above) == Some(GAME) && !is_rebound(source);
        let blame = |error: Diagnostic, position: Position| error.at(place_of(source, position).as_ref());
        match (node, tree::call(node)) {
            (ASTNode::Expr(Expr::Property(names, position)), _) if of_game => {
                let is_known = self.game_entry(&names.2).is_some_and(Entry::is_property);
                if is_known { Ok(()) } else { Err(blame(self.explainer.no_such_property(&names.2), *position)) }
            }
            (_, Some(call)) if call.of.is_operator_call() => self.check_comparison(&call, source),
            (_, Some(call)) => {
                self.check_call(&call, of_game, source).map_err(|error| blame(error, call.position))?;
                let entry = self.game_entry(&call.of.name).filter(|_| of_game);
                (entry.into_iter().flat_map(Entry::parameters).zip(&call.of.args))
                    .try_for_each(|(parameter, argument)| self.check_name(parameter.name, argument, source))
            }
            _ => Ok(()),
        }
    }

    fn game_entry(&self, name: &str) -> Option<&Entry> {
        self.explainer.api.iter().find(|entry| entry.receiver() == Some(GAME) && entry.name() == name)
    }

    fn check_call(&self, call: &Call<'_>, of_game: bool, source: &Source) -> Result<(), Diagnostic> {
        let (name, count) = (call.of.name.as_str(), call.of.args.len());
        let is_native = self.native.contains(&(name.to_owned(), count + usize::from(call.is_method)));
        let fits_game = |entry: &Entry| {
            let needed = entry.parameters().filter(|parameter| !parameter.is_optional).count();
            !entry.is_property() && (needed..=entry.parameters().count()).contains(&count)
        };
        // A map can hold a closure, which is then called like a method.
        let is_field = |(source, _): &(Arc<Source>, AST)| {
            occurrences(&source.text, name)
                .any(|at| source.text[at + name.len()..].trim_start().starts_with([':', '=']))
        };
        let exists = match of_game {
            true => self.game_entry(name).is_some_and(fits_game),
            false => is_native || BUILT_IN.contains(&name) || call.is_method && self.scripts.iter().any(is_field),
        };
        if exists || call.of.is_qualified() || self.own.contains(&(name, count)) {
            return Ok(());
        }
        let given = counted(count, "argument");
        let standard = self.native.iter().map(|(name, _)| name.as_str()).filter(|_| !of_game);
        Err(self.explainer.no_such_function(name, &given, source, standard))
    }

    /// `g.get(at) == "bleu"` is never true, and nothing else would say so.
    fn check_comparison(&self, call: &Call<'_>, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let gives_tile = |side: &Expr| match side {
            Expr::Dot(link, ..) if tree::variable(&ASTNode::Expr(&link.lhs)) == Some(GAME) => match &link.rhs {
                Expr::MethodCall(method, _) => ["get", "colour", "draw", "take_next"].contains(&method.name.as_str()),
                Expr::Property(names, _) => ["next", "firing"].contains(&names.2.as_str()),
                _ => false,
            },
            _ => false,
        };
        let ("==" | "!=", [a, b]) = (call.of.name.as_str(), &call.of.args[..]) else { return Ok(()) };
        let never = |what: &str, help: String, other: &Expr| {
            let warning = Diagnostic::warning(format!("{what} is never equal to this")).help(help);
            Err(warning.at(place_of(source, other.position()).as_ref()))
        };
        [(a, b), (b, a)].into_iter().try_for_each(|(side, other)| match other {
            Expr::Unit(_) if gives_tile(side) => {
                never("a tile's name", "where there is no tile, the name is \"\"".to_owned(), other)
            }
            Expr::StringConstant(word, _) if tree::variable(&ASTNode::Expr(side)) == Some("dir") => {
                match values::direction(word).map(Dir::name) {
                    Ok(name) if word != name => never("a direction", format!("write \"{name}\""), other),
                    _ => Ok(()),
                }
            }
            _ if gives_tile(side) => self.check_name("tile", other, source),
            _ => Ok(()),
        })
    }

    /// Checks a name in quotes, by what its parameter is called.
    fn check_name(&self, parameter: &str, argument: &Expr, source: &Arc<Source>) -> Result<(), Diagnostic> {
        let (Expr::StringConstant(name, position), Some(rules)) = (argument, self.rules) else { return Ok(()) };
        let checked = match parameter {
            "tile" if !name.is_empty() => rules.family(name).map(drop),
            "counter" => rules.counter(name).map(drop),
            "tray" => rules.tray(name).map(drop),
            "list" => rules.list(name).map(drop),
            "cell_value" => rules.cell_value(name).map(drop),
            "dir" => values::direction(name).map(drop),
            "layer" => values::layer(name).map(drop),
            "sound" => values::sound(name, rules).map(drop),
            _ => Ok(()),
        };
        // Other params may declare it.
        let is_declared = |(source, _): &(Arc<Source>, AST)| source.text.contains(&format!("{parameter}(\"{name}\""));
        let is_declared =
            || !source.text.contains(&format!(".{parameter}(\"{name}\"")) && self.scripts.iter().any(is_declared);
        let quoted = || {
            let start = place_of(source, *position)?.span.start;
            Some(source.place(start..start + name.len() + 2))
        };
        checked.or_else(|error| if is_declared() { Ok(()) } else { Err(error.at(quoted().as_ref())) })
    }

    /// What a closure captures is read in the function around it, so closures need no look.
    fn check_variables(&mut self, ast: &AST, source: &Arc<Source>) {
        let constants = ast.statements().iter().filter_map(|statement| match statement {
            Stmt::Var(about, flags, _) if flags.contains(ASTFlags::CONSTANT) => Some(about.0.name.as_str()),
            _ => None,
        });
        let known: BTreeSet<&str> = constants.chain(self.own.iter().map(|&(name, _)| name)).collect();
        let mut functions = ast.clone_functions_only();
        functions.retain_functions(|_, _, name, _| !name.starts_with("anon$"));
        tree::visit(&functions, |node, _| {
            if let (ASTNode::Expr(Expr::Variable(about, None, position)), Some(name)) = (node, tree::variable(node))
                && about.0.is_none()
                && !known.contains(name)
                && !self.found.is_full()
            {
                self.found.push(no_such_variable(name, source).at(place_of(source, *position).as_ref()));
            }
        });
    }
}

/// Whether the script has a `g` of its own, such as the green of a colour.
fn is_rebound(source: &Source) -> bool {
    ["let g ", "for g ", "|g|"].iter().any(|binding| source.text.contains(binding))
}
