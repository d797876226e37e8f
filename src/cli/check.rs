//! `tilewright check`

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use super::options::LevelOptions;
use super::output::{findings, report};
use super::{Done, Output, Verdict, search};
use crate::analysis::lint::{self, Findings};
use crate::level::catalogue::{self, PACK_FILE, Pack};
use crate::play::Replay;
use crate::script::hushed;
use crate::source::{Diagnostic, Diagnostics, Location, counted};

/// Find mistakes in levels, scripts and replays
#[derive(Args)]
#[command(after_help = "Example:\n  tilewright check levels/ my-game.rhai")]
pub(super) struct Check {
    /// Files, folders or bundled levels
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

impl Check {
    pub fn run(self, output: Output) -> Done {
        let is_wanted =
            |file: &Location| catalogue::is_level(file) || lint::is_script(file) || file.file_name() == PACK_FILE;
        let mut files = search::files(&self.paths, is_wanted)?;
        // A level tries its script on a real board, which is a better check than the script alone gets.
        files.sort_by_key(lint::is_script);
        let (mut covered, mut seen, mut all) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        let (mut errors, mut warnings) = (0, 0);
        for file in &files {
            if file.identity().is_some_and(|file| covered.contains(&file)) {
                continue;
            }
            let checked = hushed(|| self.check(file));
            covered.extend(checked.covered);
            let mut new = Diagnostics::default();
            for diagnostic in in_order(&checked.found).into_iter().filter(|it| seen.insert(fingerprint(it, file))) {
                *(if diagnostic.is_error() { &mut errors } else { &mut warnings }) += 1;
                new.push(diagnostic.clone());
            }
            report(&new);
            all.extend(findings(&new));
        }
        output.show(
            &serde_json::json!({ "files": files.len(), "errors": errors, "warnings": warnings, "diagnostics": all }),
            format!("{}: {}, {}", counted(files.len(), "file"), counted(errors, "error"), counted(warnings, "warning")),
        )?;
        Ok(if errors == 0 { Verdict::Passed } else { Verdict::Failed })
    }

    fn check(&self, file: &Location) -> Findings {
        let (overrides, seed) = (self.options.overrides(), self.options.seed);
        if file.file_name() == PACK_FILE {
            Findings { found: Pack::read(&file.beside(".")).errors, ..Findings::default() }
        } else if file.has_extension("rhai") {
            lint::script(file, &overrides, seed)
        } else if let Some(path) = file.on_disk().filter(|path| Replay::is_at(path)) {
            lint::replay(&path)
        } else {
            lint::level(file, &overrides, seed)
        }
    }
}

/// File by file, from the top down.
fn in_order(found: &Diagnostics) -> Vec<&Diagnostic> {
    let mut sorted = Vec::from_iter(found.iter());
    sorted.sort_by_key(|it| it.place().map(|place| (place.source.location.clone(), place.span.start)));
    sorted
}

/// The same for a mistake in a script, however many levels lead to it and by whatever path.
fn fingerprint(diagnostic: &Diagnostic, checked: &Location) -> (PathBuf, usize, String) {
    let (file, offset) = diagnostic.place().map_or((checked, 0), |place| (&place.source.location, place.span.start));
    (file.identity().unwrap_or_else(|| file.key().into()), offset, diagnostic.message().to_owned())
}
