//! The checks that `check` and `export` share, and the count of what they find.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::options::LevelOptions;
use super::output::{Finding, findings, report};
use super::presentation;
use crate::analysis::generate::check_recipe;
use crate::analysis::lint::{self, Findings};
use crate::level::collection::{Collection, Subject};
use crate::level::manifest::{GAME_FILE, is_game_file};
use crate::level::{Level, Manifest};
use crate::play::Replay;
use crate::script::hushed;
use crate::source::{Diagnostic, Diagnostics, Location};

/// Reports each mistake as it finds it, and once.
#[derive(Default)]
pub(super) struct Checker {
    options: LevelOptions,
    pub files: usize,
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

    pub fn check_file(&mut self, file: &Location) {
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
    pub fn check_folder(&mut self, file: &Location) {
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
