//! Measuring values that Rhai's own size limits miss.
//!
//! Those limits do not see what is stored through an index or captured by a closure, and texts are
//! shared: a list can stand for gigabytes while it takes little memory, and a closure can contain
//! itself. Whatever goes through a whole value in one operation must ask here first.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Dynamic, Expr, FnPtr, Stmt};

use super::budget::Limit;
use super::tree;
use crate::source::Diagnostic;

/// Room for every cell of the largest board.
pub(super) const MAX_ARRAY: usize = 1 << 20;
/// In bytes. Rhai adds up all the texts in a list.
pub(super) const MAX_STRING: usize = 1 << 20;
pub(super) const MAX_MAP: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Bulk {
    /// Roughly how many values are copied with this one.
    pub parts: usize,
    /// Bytes of text.
    pub text: usize,
    /// It has a closure with a captured variable, which is not measured.
    pub captures: bool,
}

impl Bulk {
    pub fn of(value: &Dynamic) -> Self {
        let mut bulk = Self::default();
        bulk.add(value);
        bulk
    }

    fn add(&mut self, value: &Dynamic) {
        self.parts += 1;
        if value.is_shared() {
            self.captures = true;
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.text += text.len();
        } else if let Ok(array) = value.as_array_ref() {
            array.iter().for_each(|item| self.add(item));
        } else if let Ok(map) = value.as_map_ref() {
            self.parts += map.keys().map(|key| key.len() / size_of::<Dynamic>()).sum::<usize>();
            map.values().for_each(|item| self.add(item));
        } else if let Ok(blob) = value.as_blob_ref() {
            self.parts += blob.len();
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            function.curry().iter().for_each(|item| self.add(item));
        }
    }

    pub fn is_allowed(&self) -> bool {
        self.text <= MAX_STRING && self.parts <= 1 + MAX_ARRAY + MAX_MAP
    }

    pub fn check(value: &Dynamic) -> Result<Self, Diagnostic> {
        Some(Self::of(value)).filter(Self::is_allowed).ok_or_else(|| Limit::Size.error())
    }
}

/// The methods of lists and maps that call their first argument, and do not keep it.
const CALLERS: [&str; 14] = [
    "all",
    "dedup",
    "drain",
    "filter",
    "find",
    "find_map",
    "for_each",
    "index_of",
    "map",
    "reduce",
    "reduce_rev",
    "retain",
    "some",
    "sort",
];

/// Whether a closure that captures variables can outlive the call that it is written in.
pub(super) fn keeps_closures(ast: &AST) -> bool {
    let mut keeps = ast.iter_functions().any(|own| CALLERS.contains(&own.name));
    tree::visit(ast, |node, above| {
        let is_callback = matches!(above, [.., ASTNode::Expr(Expr::MethodCall(call, _)), ASTNode::Expr(closure)]
            if CALLERS.contains(&call.name.as_str()) && call.args.first().is_some_and(|first| std::ptr::eq(first, *closure)));
        keeps |= matches!(node, ASTNode::Stmt(Stmt::Share(_))) && !is_callback;
    });
    keeps
}

/// The variables whose values may reach a `switch` or a sort. Neither can be replaced by a bounded
/// function of ours, so these variables are measured whenever they are read.
#[derive(Default)]
pub(super) struct Suspects {
    names: BTreeSet<String>,
    /// A function of the script's could hand on any variable.
    are_all: bool,
}

impl Suspects {
    pub fn find_in(&mut self, ast: &AST) {
        tree::visit(ast, |node, above| match (node, tree::call(node)) {
            (ASTNode::Stmt(Stmt::Switch(switch, _)), _) => self.add(&switch.0, ast),
            (_, Some(call)) if call.of.name.starts_with("sort") || call.of.name.starts_with("order") => {
                match tree::receiver(node, above) {
                    Some(name) => drop(self.names.insert(name.to_owned())),
                    None => self.are_all = true,
                }
            }
            _ => {}
        });
    }

    fn add(&mut self, subject: &Expr, ast: &AST) {
        subject.walk(&mut Vec::new(), &mut |path| {
            self.names.extend(path.last().and_then(tree::variable).map(str::to_owned));
            self.are_all |= matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
            if let Some(tree::Call { of, .. }) = path.last().and_then(tree::call) {
                self.are_all |=
                    of.name == "call" || of.is_qualified() || ast.iter_functions().any(|own| of.name == own.name);
            }
            true
        });
    }

    pub fn check(&self, name: &str, value: &Dynamic) -> Result<(), Diagnostic> {
        let is_named = self.names.contains(name);
        let Some(value) = value.read_lock::<Dynamic>().filter(|_| is_named || self.are_all) else { return Ok(()) };
        match Bulk::check(&value)?.captures && is_named {
            false => Ok(()),
            true => Err(Diagnostic::error(format!(
                "`{name}` holds a closure with a captured variable, which is past the limit of what can be compared"
            ))
            .help("`switch` on a number or a name, and keep the closure in another variable")),
        }
    }
}
