//! Everything that can be found wrong with a level or a script, also where it loads and plays.

mod board;
mod cascades;
mod exits;
mod goals;
mod logic;
mod pairs;
mod play;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use logic::{Flaw, flaw};
pub(crate) use play::wander;

use crate::engine::Hook;
use crate::level::{Level, Manifest, Overrides};
use crate::play::Replay;
use crate::script::{Inspection, Script};
use crate::source::{Diagnostic, Diagnostics, Files, Location};
use text::LevelText;

/// What was found in one file.
#[derive(Default)]
pub(crate) struct Findings {
    pub found: Diagnostics,
    /// The files on disk that were read and checked with it.
    pub covered: Vec<PathBuf>,
    /// The level that the file is, or that a script makes alone, if it loads.
    pub level: Option<Arc<Level>>,
}

fn identities(files: &Files) -> Vec<PathBuf> {
    files.sources().filter_map(|source| source.location.identity()).collect()
}

pub(crate) fn level(location: &Location, overrides: &Overrides, seed: Option<u64>) -> Findings {
    let loaded = Level::load(location, overrides, Files::default()).map(Arc::new);
    let text = LevelText::at(location);
    let mut found = loaded.as_ref().map_or_else(Clone::clone, |level| level.warnings.clone());
    found = text.with_misplaced_params(&found);
    text.check(&mut found);
    if let Some(script) = text.script(location, loaded.as_deref().ok()).filter(|_| !found.has_overrun()) {
        add_unless_known(&mut found, script.inspect(Files::default()).in_code);
    }
    let Ok(level) = loaded else { return Findings { found, ..Findings::default() } };
    check_play(&level, &text, seed, &mut found);
    Findings { found, covered: identities(&level.files), level: Some(level) }
}

/// What [`level`] would find in one whose text is not stored, apart from its script's code.
pub(crate) fn unsaved(level: &Arc<Level>) -> Diagnostics {
    let (text, mut found) = (LevelText::of(level), level.warnings.clone());
    text.check(&mut found);
    check_play(level, &text, None, &mut found);
    found
}

fn check_play(level: &Arc<Level>, text: &LevelText, seed: Option<u64>, found: &mut Diagnostics) {
    check_tables(level, text, found);
    let mut failures = play::check(level, seed);
    for board in each_board(level) {
        // Random play seldom comes to a later board.
        if level.puzzle.board_count() > 1 && !failures.has_errors() {
            failures.append(play::check(&board, seed));
        }
        if !failures.has_overrun() {
            board::check(&board, seed, found);
        }
    }
    if !failures.has_errors() {
        cascades::check(level).into_iter().for_each(|warning| found.push(warning));
        flaw(level, seed.or(level.seed).unwrap_or(0)).into_iter().for_each(|flaw| found.push(flaw.warning));
    }
    add_unless_known(found, failures);
}

/// Plays a replay to its end.
pub(crate) fn replay(path: &Path) -> Findings {
    let played = Replay::read(path).and_then(|replay| replay.reproduce());
    Findings { found: played.err().unwrap_or_default(), ..Findings::default() }
}

/// The warnings about goals and board, for a level whose text may not be stored.
pub(crate) fn warn_of_design(level: &Arc<Level>, found: &mut Diagnostics) {
    check_tables(level, &LevelText::of(level), found);
    each_board(level).for_each(|board| board::check(&board, None, found));
}

/// What shows without playing.
fn check_tables(level: &Level, text: &LevelText, found: &mut Diagnostics) {
    pairs::check(&level.puzzle.rules, found);
    goals::check(level, text, found);
    for (number, board) in level.puzzle.boards().enumerate() {
        exits::check(board, text.place(&["exits"]).filter(|_| number == 0).as_ref(), found);
    }
}

/// Each as a level of its own.
fn each_board(level: &Arc<Level>) -> impl Iterator<Item = Arc<Level>> {
    (0..level.puzzle.board_count()).filter_map(|number| match level.puzzle.board_count() {
        1 => Some(level.clone()),
        _ => level.only_board(number).ok().map(Arc::new),
    })
}

pub(crate) fn script(location: &Location, overrides: &Overrides, seed: Option<u64>) -> Findings {
    let own = script_alone(location, overrides, seed);
    if !own.found.has_errors() || own.found.has_overrun() {
        return own;
    }
    // A part may use what its importer declares, so an importer nearby is checked in its place.
    let folders = [".", "..", "../.."].map(|folder| location.beside(folder));
    let others = folders.iter().flat_map(Location::children).filter(is_script);
    let imports_it = |other: &Location| {
        let files = inspect(other, &Overrides::default()).files;
        other.identity() != location.identity()
            && location.identity().is_some_and(|own| identities(&files).contains(&own))
    };
    let names_it = |other: &Location| other.read_text().is_ok_and(|source| source.text.contains(location.stem()));
    others.filter(names_it).find(imports_it).map_or(own, |importer| script_alone(&importer, overrides, seed))
}

/// Whether this is a rule script, and not the definitions for editors.
pub(crate) fn is_script(file: &Location) -> bool {
    file.has_extension("rhai") && !file.stem().ends_with(".d")
}

fn inspect(script: &Location, overrides: &Overrides) -> Inspection {
    Script::at(script.clone(), &overrides.params, Manifest::beside(script).assets()).inspect(Files::default())
}

fn script_alone(location: &Location, overrides: &Overrides, seed: Option<u64>) -> Findings {
    let inspection = inspect(location, overrides);
    let mut found = inspection.at_top;
    add_unless_known(&mut found, inspection.in_code);
    let mut level = None;
    if let Some(declared) = inspection.declared.filter(|_| !inspection.is_part) {
        pairs::check(&declared.rules, &mut found);
        let size = Some((declared.grid.width, declared.grid.height));

        let loaded = Level::load(location, &Overrides { size, ..overrides.clone() }, Files::default()).map(Arc::new);
        level = loaded.as_ref().ok().cloned();
        let failures = loaded.map_or_else(|errors| errors, |level| play::check(&level, seed));
        // With nothing to deal, or a walker to place, only a level's map makes a board to play on.
        let draws_maps = declared.rules.tiles.iter().any(|kind| kind.key.is_some()) || !declared.rules.keys.is_empty();
        let starts_itself = declared.rules.hooks.has(Hook::Start);
        if declared.rules.inputs.walking.is_none() && (declared.rules.deals() || starts_itself && !draws_maps) {
            add_unless_known(&mut found, failures);
        }
    }
    // An importer covers a part better than the part covers itself.
    let covered = if inspection.is_part { Vec::new() } else { identities(&inspection.files) };
    Findings { found, covered, level }
}

/// Reading, running and playing can each find one mistake, in words of their own.
fn add_unless_known(found: &mut Diagnostics, more: Diagnostics) {
    let line = |it: &Diagnostic| it.place().map(|place| (place.source.location.to_string(), place.line()));
    let known: Vec<_> = found.iter().filter(|old| old.is_error()).filter_map(line).collect();
    more.iter()
        .filter(|new| line(new).is_none_or(|line| !known.contains(&line)))
        .for_each(|new| found.push(new.clone()));
}
