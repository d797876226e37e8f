//! Rhai scripts: their top level becomes [`Rules`], and their functions become [`Hooks`].

mod actions;
mod answers;
mod api;
mod budget;
mod bulk;
mod declare;
mod errors;
mod explain;
mod game;
mod heap;
mod hooks;
mod imports;
mod inspect;
mod lists;
mod machine;
mod method;
mod params;
mod reference;
mod sandbox;
mod standard;
mod syntax;
mod tree;
mod values;
mod words;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use heap::MeteredAllocator;
pub(crate) use imports::{bundled_rules, find_rules};
pub(crate) use machine::hushed;
pub(crate) use params::{Param, Setting, Settings};
pub(crate) use reference::{definitions, reference};

use crate::engine::{Blast, BoosterEffect, Hooks, Rules};
use crate::grid::Grid;
use crate::source::{Diagnostic, Diagnostics, Files, Location, Place};
use machine::Machine;

/// All that decides what a script declares. Any thread can run it again and get the same.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub location: Location,
    pub settings: Settings,
    /// The level's size, which wins over the script's, and where the level says so.
    pub size: Option<((i32, i32), Option<Place>)>,
    pub assets: Assets,
}

/// What the game that a script is part of lets it name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assets {
    /// Pictures may be anywhere in it.
    pub folder: Option<Location>,
    pub sprites: Vec<String>,
    pub sounds: Vec<String>,
}

/// What a script's top level declared.
#[derive(Debug)]
pub(crate) struct Declared {
    pub rules: Rules,
    pub grid: Grid,
    pub params: Vec<Param>,
}

/// What can be told of a script without a level, and without playing it.
pub(crate) struct Inspection {
    /// `None` if the top level has an error. Without a size of its own, the board is 8x8.
    pub declared: Option<Declared>,
    /// The mistakes that running the top level showed.
    pub at_top: Diagnostics,
    /// Those in code that need not have run.
    pub in_code: Diagnostics,
    /// It has neither a board nor an input, and so is for other scripts to import.
    pub is_part: bool,
    pub files: Files,
}

impl Script {
    /// A script with no level, and with params as they were typed.
    pub fn at(location: Location, params: &BTreeMap<String, String>, assets: Assets) -> Self {
        let typed = |text: &String| Setting { value: text.as_str().into(), place: None };
        let settings = params.iter().map(|(name, text)| (name.clone(), typed(text))).collect();
        Self { location, settings, size: None, assets }
    }

    pub fn inspect(&self, files: Files) -> Inspection {
        let machine = Machine::new(self.clone(), files, false);
        let mut at_top = Diagnostics::default();
        let program = at_top.keep(machine.run());
        let is_part = program.as_ref().is_some_and(|program| machine.shared.draft.borrow_mut().stand_alone(program));
        let declared = program.and_then(|program| machine.finish(&program, &mut at_top));
        at_top.append(machine.take_diagnostics());
        let in_code = machine.inspect(declared.as_ref().filter(|_| !is_part).map(|declared| &declared.rules));
        let declared = declared.filter(|_| !at_top.has_errors());
        Inspection { declared, at_top, in_code, is_part, files: machine.take_files() }
    }

    /// Runs the top level. Without a result, `found` has at least one error.
    pub fn declare(&self, files: &mut Files, found: &mut Diagnostics) -> Option<Declared> {
        let machine = Machine::new(self.clone(), std::mem::take(files), true);
        let declared = found.keep(machine.run()).and_then(|program| machine.finish(&program, found));
        found.append(machine.take_diagnostics());
        *files = machine.take_files();
        declared.filter(|_| !found.has_errors())
    }

    /// Builds the hooks of `rules` for this thread, which must have a large stack. There are none if play needs none.
    pub fn hooks(&self, files: &Files, rules: &Rules) -> Result<Option<Rc<dyn Hooks>>, Diagnostic> {
        calls_functions(rules).then(|| self.functions(files, rules)).transpose()
    }

    /// As [`Self::hooks`], whether or not play needs them.
    pub fn functions(&self, files: &Files, rules: &Rules) -> Result<Rc<dyn Hooks>, Diagnostic> {
        let machine = Machine::new(self.clone(), files.clone(), false);
        let program = machine.run()?;
        Ok(Rc::new(hooks::ScriptHooks::new(machine, program, rules)))
    }
}

fn calls_functions(rules: &Rules) -> bool {
    let of_boosters = rules.inputs.boosters.iter().filter_map(|booster| match &booster.effect {
        BoosterEffect::Blast(blast) => Some(blast),
        BoosterEffect::Swap | BoosterEffect::Shuffle => None,
    });
    let of_tiles = rules.tiles.iter().filter_map(|kind| kind.blast.as_ref());
    let mut blasts = of_tiles.chain(rules.pairs.iter().map(|pair| &pair.blast)).chain(of_boosters);
    rules.hooks.iter().next().is_some()
        || rules.has_advice()
        || rules.own_goals().next().is_some()
        || rules.patterns.iter().any(|pattern| pattern.score_hook.is_some())
        || blasts.any(|blast| matches!(blast, Blast::Hook(_)))
}
