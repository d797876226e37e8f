//! Rhai scripts: their top level becomes [`Rules`], and their functions become [`Hooks`].

mod api;
mod budget;
mod declare;
mod errors;
mod game;
mod heap;
mod hooks;
mod imports;
mod machine;
mod params;
mod sandbox;
mod values;

use std::rc::Rc;

pub use heap::MeteredAllocator;
pub(crate) use imports::find_rules;
pub(crate) use params::{Param, Setting, Settings};
pub(crate) use sandbox::STACK_BYTES;
pub use sandbox::with_large_stack;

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
}

/// What a script's top level declared.
#[derive(Debug)]
pub(crate) struct Declared {
    pub rules: Rules,
    pub grid: Grid,
    pub params: Vec<Param>,
}

impl Script {
    /// Runs the top level. Without a result, `found` has at least one error.
    pub fn declare(&self, files: &mut Files, found: &mut Diagnostics) -> Option<Declared> {
        let machine = Machine::new(self.clone(), std::mem::take(files), true);
        let declared = found.keep(machine.run()).and_then(|program| machine.finish(&program, found));
        found.append(machine.take_diagnostics());
        *files = machine.take_files();
        declared.filter(|_| !found.has_errors())
    }

    /// Builds the hooks of `rules` for this thread, which must have a large stack.
    pub fn hooks(&self, files: &Files, rules: &Rules) -> Result<Option<Rc<dyn Hooks>>, Diagnostic> {
        if !calls_functions(rules) {
            return Ok(None);
        }
        let machine = Machine::new(self.clone(), files.clone(), false);
        let program = machine.run()?;
        Ok(Some(Rc::new(hooks::ScriptHooks::new(machine, program))))
    }
}

fn calls_functions(rules: &Rules) -> bool {
    let of_boosters = rules.inputs.boosters.iter().filter_map(|booster| match &booster.effect {
        BoosterEffect::Blast(blast) => Some(blast),
        BoosterEffect::Swap | BoosterEffect::Shuffle => None,
    });
    let of_tiles = rules.tiles.iter().filter_map(|kind| kind.blast.as_ref());
    let mut blasts = of_tiles.chain(rules.pairs.iter().map(|pair| &pair.blast)).chain(of_boosters);
    !rules.hooks.is_empty()
        || rules.patterns.iter().any(|pattern| pattern.score_hook.is_some())
        || blasts.any(|blast| matches!(blast, Blast::Hook(_)))
}
