//! `tilewright check`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::options::LevelOptions;
use super::output::{Finding, findings, report};
use super::{Done, Output, Verdict, presentation, search};
use crate::analysis::generate::check_recipe;
use crate::analysis::lint::{self, Findings};
use crate::level::collection::{Collection, Subject};
use crate::level::manifest::{GAME_FILE, PACK_FILE, is_game_file};
use crate::level::{Level, Manifest, catalogue};
use crate::play::Replay;
use crate::script::hushed;
use crate::source::{Diagnostic, Diagnostics, Location, counted};

/// Find mistakes in games, levels, scripts and replays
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
        let is_wanted = |file: &Location| catalogue::is_level(file) || lint::is_script(file) || describes_folder(file);
        let mut files = search::files(&self.paths, is_wanted)?;
        // A level tries its script on a real board, which is a better check than the script alone gets.
        files.sort_by_key(lint::is_script);
        let (folders, files): (Vec<_>, Vec<_>) = files.into_iter().partition(describes_folder);
        let mut checker = Checker::new(self.options);
        files.iter().for_each(|file| checker.check_file(file));
        folders.iter().for_each(|file| checker.check_folder(file));
        let Checker { files, errors, warnings, .. } = checker;
        let summary =
            format!("{}: {}, {}", counted(files, "file"), counted(errors, "error"), counted(warnings, "warning"));
        output.show(&checker.to_json(), summary)?;
        Ok(if errors == 0 { Verdict::Passed } else { Verdict::Failed })
    }
}

fn describes_folder(file: &Location) -> bool {
    file.file_name() == PACK_FILE || is_game_file(file)
}

/// Reports each mistake as it finds it, and once.
#[derive(Default)]
pub(super) struct Checker {
    options: LevelOptions,
    files: usize,
    pub errors: usize,
    pub warnings: usize,
    /// Those that were checked, and load.
    pub levels: Vec<Arc<Level>>,
    diagnostics: Vec<Finding>,
    seen: BTreeSet<(PathBuf, usize, String)>,
    /// The files on disk that have been checked with another.
    covered: BTreeSet<PathBuf>,
    /// The files of the manifests that have been checked.
    manifests: BTreeSet<Vec<Location>>,
    sounds: BTreeSet<Location>,
}

impl Checker {
    pub fn new(options: LevelOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn to_json(&self) -> serde_json::Value {
        let Self { files, errors, warnings, diagnostics, .. } = self;
        serde_json::json!({ "files": files, "errors": errors, "warnings": warnings, "diagnostics": diagnostics })
    }

    /// All that an export of it would hold.
    pub fn check_collection(&mut self, collection: &Collection) {
        for level in collection.levels().map(|level| &level.location) {
            self.files += 1;
            let checked = hushed(|| lint::level(level, &self.options.overrides(), None));
            self.take(checked, level);
        }
        self.check_listing(collection, &Location::bundled(""));
    }

    fn check_file(&mut self, file: &Location) {
        self.files += 1;
        if file.identity().is_some_and(|file| self.covered.contains(&file)) {
            return;
        }
        let (overrides, seed) = (self.options.overrides(), self.options.seed);
        let checked = hushed(|| match file.on_disk() {
            _ if file.has_extension("rhai") => lint::script(file, &overrides, seed),
            Some(path) if Replay::is_at(&path) => lint::replay(&path),
            _ => lint::level(file, &overrides, seed),
        });
        self.take(checked, file);
    }

    fn take(&mut self, Findings { found, covered, level }: Findings, file: &Location) {
        self.covered.extend(covered);
        // A broken theme can be the cause of a script's errors, so it comes first.
        let manifest = level.as_ref().map_or_else(|| Arc::new(Manifest::beside(file)), |level| level.manifest.clone());
        if manifest.game.is_some() || manifest.files.contains(file) {
            self.report(&manifest.errors, file);
        }
        self.check_manifest(&manifest, file);
        self.report(&found, file);
        if let Some(level) = level {
            let is_known = |message: &str| self.seen.iter().any(|(.., seen)| seen == message);
            self.report(&presentation::check_level(&level, is_known), file);
            self.levels.push(level);
        }
    }

    /// `file` is a game's or a pack's.
    fn check_folder(&mut self, file: &Location) {
        self.files += 1;
        if is_game_file(file) {
            return self.check_listing(&Collection::read(Subject::Folder(file.beside("."))), file);
        }
        let manifest = Manifest::beside(file);
        self.report(&manifest.errors, file);
        self.check_manifest(&manifest, file);
    }

    fn check_listing(&mut self, collection: &Collection, file: &Location) {
        self.report(&collection.errors, file);
        let identities: BTreeSet<_> = self.levels.iter().map(|level| level.location.identity()).collect();
        let is_whole = matches!(&collection.subject, Subject::Folder(folder) if is_game_file(&folder.child(GAME_FILE)));
        let knows_all = is_whole && collection.levels().all(|level| identities.contains(&level.location.identity()));
        for manifest in [&collection.manifest].into_iter().chain(collection.packs.iter().map(|pack| &pack.manifest)) {
            self.check_manifest(manifest, file);
            if knows_all {
                self.report(&presentation::check_names(manifest, &self.levels), file);
            }
        }
    }

    fn check_manifest(&mut self, manifest: &Manifest, file: &Location) {
        if self.manifests.insert(manifest.files.clone()) {
            let mut found = presentation::check_manifest(manifest, &mut self.sounds);
            for recipe in manifest.pack.daily.iter().chain(&manifest.pack.new_puzzles) {
                found.keep(hushed(|| check_recipe(recipe)));
            }
            self.report(&found, file);
        }
    }

    fn report(&mut self, found: &Diagnostics, file: &Location) {
        let mut new = Diagnostics::default();
        for diagnostic in in_order(found).into_iter().filter(|it| self.seen.insert(fingerprint(it, file))) {
            *(if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings }) += 1;
            new.push(diagnostic.clone());
        }
        report(&new);
        self.diagnostics.extend(findings(&new));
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
