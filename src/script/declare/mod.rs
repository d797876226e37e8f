//! The functions of a script's top level, which fill the tables of the rules.

mod board;
mod declarer;
mod finish;
mod gates;
mod hits;
mod inputs;
mod logic;
mod looks;
mod memory;
mod options;
mod patterns;
mod pieces;
mod tiles;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{Dynamic, Map};

use super::Script;
use super::api::Api;
use super::bulk::Bulk;
use super::machine::Shared;
use super::params::{self, Param};
use crate::engine::{Counter, Rules};
use crate::grid::Grid;
use crate::source::{Diagnostic, Diagnostics, Files, Place};
use declarer::Declarer;
pub(super) use finish::description;
pub(super) use memory::MAX_STORES;
use options::Options;
pub(super) use patterns::blast_of;
pub(super) use pieces::{MAX_SLOTS, shape_of};

/// The longest name of a tile, counter, param, pattern, button or booster, in characters.
pub(super) const MAX_NAME: usize = 64;

fn check_length(name: &str) -> Result<(), Diagnostic> {
    options::within(name.chars().count(), "the length of a name", 1..=MAX_NAME).map(drop)
}

/// A declaration that names tiles or counters, which may be declared further down.
type Deferred = Box<dyn FnOnce(&mut Rules) -> Result<(), Diagnostic>>;

/// A function's name, its parameters, and the option that names it.
type Called = (String, &'static [&'static str], Option<Place>);

/// The rules so far.
pub(super) struct Draft {
    pub script: Script,
    pub files: Files,
    /// Mistakes that did not stop the script.
    pub found: Diagnostics,
    rules: Rules,
    grid: Option<Grid>,
    params: Vec<Param>,
    deferred: Vec<(Option<Place>, Deferred)>,
    /// The functions that options name.
    called: Vec<Called>,
    /// Likewise, where one of `g`'s own functions will do.
    asked: Vec<Called>,
    /// The script declares the score itself, and so decides whether it is shown.
    has_score: bool,
    /// The script declares an input.
    has_input: bool,
    /// Those that a replay names, and that are not there.
    missing_images: RefCell<BTreeSet<String>>,
    answers_place: Option<Place>,
    drags_place: Option<Place>,
    /// Where the declaration in hand stands.
    place: Option<Place>,
}

impl Draft {
    pub fn new(script: Script, files: Files) -> Self {
        let score = Counter { name: "score".to_owned(), ..Counter::default() };
        let rules = Rules { counters: vec![score], ..Rules::default() };
        Self {
            script,
            files,
            found: Diagnostics::default(),
            rules,
            grid: None,
            params: Vec::new(),
            deferred: Vec::new(),
            missing_images: RefCell::default(),
            called: Vec::new(),
            asked: Vec::new(),
            has_score: false,
            has_input: false,
            answers_place: None,
            drags_place: None,
            place: None,
        }
    }

    fn options(&self, of: &'static str, map: Map) -> Options {
        Options::new(of, map, self.place.clone())
    }

    fn later(&mut self, place: Option<Place>, resolve: impl FnOnce(&mut Rules) -> Result<(), Diagnostic> + 'static) {
        self.deferred.push((place.or_else(|| self.place.clone()), Box::new(resolve)));
    }

    fn param(&mut self, name: &str, default: Dynamic, options: Map) -> Result<Dynamic, Diagnostic> {
        if let Some(known) = self.params.iter().find(|param| param.name == name) {
            return Ok(params::to_script(&known.value));
        }
        check_length(name)?;
        Bulk::check(&default)?;
        let default = params::from_script(&default)?;
        let mut options = self.options("param", options);
        let mut param = Param {
            name: name.to_owned(),
            value: default.clone(),
            default,
            help: options.get("help"),
            min: options.get("min"),
            max: options.get("max"),
            choices: options.get("choices").unwrap_or_default(),
        };
        options.finish(&mut self.found);
        if let Some(setting) = self.script.settings.get(name) {
            self.found.keep(param.set(setting));
        }
        let value = params::to_script(&param.value);
        self.params.push(param);
        Ok(value)
    }

    fn param_with_help(&mut self, name: &str, default: Dynamic, help: &str) -> Result<Dynamic, Diagnostic> {
        self.param(name, default, Map::from([("help".into(), help.into())]))
    }
}

pub(super) fn register(api: &mut Api, shared: &Rc<Shared>) {
    let declarer = Declarer(shared.clone());
    declarer.add(
        api.section("Declaring the board"),
        "param(name: String, default: any, options?: Map) -> any",
        "A value that a level may set under `[params]`, or a player with `--set`. It keeps the type of its default. \
         Options: `help` (text, which may also stand alone in place of the map), `min`, `max`, `choices` (a list of texts).",
        Draft::param,
    );
    declarer.overload(api, Draft::param_with_help);
    board::register(api, &declarer);
    memory::register(api, &declarer);
    tiles::register(api.section("Declaring tiles"), &declarer);
    patterns::register(api.section("Declaring matches and blasts"), &declarer);
    inputs::register(api.section("Declaring inputs"), &declarer);
    gates::register(api, &declarer);
    pieces::register(api.section("Declaring drags, trays and turns"), &declarer);
    logic::register(api.section("Declaring a logic puzzle"), &declarer);
}
