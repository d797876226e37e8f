//! Measuring values that Rhai's own size limits miss.
//!
//! Those limits do not see what is stored through an index or captured by a closure, and texts are
//! shared: a list can stand for gigabytes while it takes little memory, and a closure can contain
//! itself. Whatever goes through a whole value in one operation must ask here first.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{AST, ASTNode, Dynamic, Expr, FnPtr, Stmt};

use super::budget::Limit;
use super::errors::place_of;
use super::tree;
use crate::source::{Diagnostic, Place, Source};

/// Room for every cell of the largest board.
pub(super) const MAX_ARRAY: usize = 1 << 20;
/// In bytes. Rhai adds up all the texts in a list.
pub(super) const MAX_STRING: usize = 1 << 20;
pub(super) const MAX_MAP: usize = 1 << 16;

/// Rhai's own limits are so many times ours. Inside a function its errors lose their line, so a value
/// that keeps growing should first be caught by [`is_too_long`], when its variable is read.
pub(super) const SLACK: usize = 2;

/// About the size of one value. It is fixed, so that every machine accepts the same scripts.
const BYTES_PER_PART: usize = 16;

pub(super) fn is_too_long(value: &Dynamic) -> bool {
    // A captured variable is locked while a method runs on it.
    let Some(value) = value.read_lock::<Dynamic>() else { return false };
    value.as_array_ref().is_ok_and(|items| items.len() > MAX_ARRAY)
        || value.as_immutable_string_ref().is_ok_and(|text| text.len() > MAX_STRING)
        || value.as_map_ref().is_ok_and(|map| map.len() > MAX_MAP)
        || value.as_blob_ref().is_ok_and(|bytes| bytes.len() > MAX_ARRAY)
}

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
            self.parts += map.keys().map(|key| key.len() / BYTES_PER_PART).sum::<usize>();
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
pub(super) const CALLERS: [&str; 14] = [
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
fn keeps_closures(ast: &AST) -> bool {
    let mut keeps = ast.iter_functions().any(|own| CALLERS.contains(&own.name));
    tree::visit(ast, |node, above| {
        let is_callback = matches!(above, [.., ASTNode::Expr(Expr::MethodCall(call, _)), ASTNode::Expr(closure)]
            if CALLERS.contains(&call.name.as_str()) && call.args.first().is_some_and(|first| std::ptr::eq(first, *closure)));
        keeps |= matches!(node, ASTNode::Stmt(Stmt::Share(_))) && !is_callback;
    });
    keeps
}

fn is_sort(function: &str) -> bool {
    function.starts_with("sort") || function.starts_with("order")
}

/// The variables whose values may reach a `switch` or a sort. Neither can be replaced by a bounded
/// function of ours, so these variables are measured whenever they are read.
#[derive(Default)]
pub(super) struct Suspects {
    names: BTreeSet<String>,
    /// A function of the script's could hand on any variable.
    are_all: bool,
    /// A `switch` on the result of the script's own code, which no variable need hold.
    blind_switch: Option<Place>,
    pub keeps_closures: bool,
    /// The variables that closures capture.
    captured: BTreeSet<String>,
}

impl Suspects {
    pub fn find_in(&mut self, ast: &AST, source: &Arc<Source>) -> Result<(), Diagnostic> {
        self.keeps_closures |= keeps_closures(ast);
        tree::visit(ast, |node, above| match (node, tree::call(node)) {
            (ASTNode::Stmt(Stmt::Switch(switch, position)), _) if !self.add(&switch.0, ast) => {
                self.are_all = true;
                self.blind_switch = self.blind_switch.take().or_else(|| place_of(source, *position));
            }
            (ASTNode::Stmt(Stmt::Share(shared)), _) => {
                self.captured.extend(shared.iter().map(|(variable, _)| variable.name.to_string()))
            }
            (_, Some(call)) if call.makes_pointer() => self.are_all |= call.first_text().is_none_or(is_sort),
            (_, Some(call)) if is_sort(&call.of.name) => match tree::receiver(node, above) {
                Some(name) => drop(self.names.insert(name.to_owned())),
                None => self.are_all = true,
            },
            _ => {}
        });
        let Some(place) = self.blind_switch.as_ref().filter(|_| self.keeps_closures) else { return Ok(()) };
        let error = Diagnostic::error(
            "in a script that stores closures, `switch` is limited to variables and to the game's answers",
        );
        Err(error.at(place).help("name the value first: `let value = ...; switch value { ... }`"))
    }

    /// Notes the variables in what a `switch` compares, and tells whether they alone decide it.
    fn add(&mut self, subject: &Expr, ast: &AST) -> bool {
        let runs_script = |tree::Call { of, .. }: tree::Call<'_>| {
            CALLERS.iter().chain(&["call", "zip"]).any(|&name| of.name == name)
                || of.is_qualified()
                || ast.iter_functions().any(|own| of.name == own.name)
        };
        tree::all(ASTNode::Expr(subject), &mut |node| {
            self.names.extend(tree::variable(node).map(str::to_owned));
            !matches!(node, ASTNode::Expr(Expr::ThisPtr(_) | Expr::Stmt(_)))
                && !tree::call(node).is_some_and(runs_script)
        })
    }

    pub fn is_captured(&self, name: &str) -> bool {
        self.captured.contains(name)
    }

    #[inline]
    pub fn watches(&self, name: &str) -> bool {
        self.are_all || self.names.contains(name) || self.is_captured(name)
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
