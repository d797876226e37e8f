//! `tilewright import`

use std::path::{Path, PathBuf};

use super::output::{findings, report};
use super::{Done, Output, Verdict};
use crate::analysis::lint::{Flaw, flaw};
use crate::level::import::{Collection, Entry};
use crate::level::manifest::PACK_FILE;
use crate::level::{Level, Overrides, is_tiled_map};
use crate::source::{Diagnostic, Diagnostics, Files, Location, counted, create_all, printable};

/// Turn Sokoban collections, nonograms or lists of Sudokus into a folder of levels
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilewright import cellars.xsb -o levels/cellars\n  tilewright import owl.non fox.non -o levels/animals"
)]
pub(super) struct Import {
    /// Sokoban text or .slc, .non files, or lines of 81 characters
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the levels. No file in it is ever replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Import {
    pub fn run(self, output: Output) -> Done {
        let (mut collections, mut found) = (Vec::new(), Diagnostics::default());
        for file in &self.files {
            match read(file) {
                Ok(mut collection) => {
                    found.append(std::mem::take(&mut collection.findings));
                    collections.push(collection);
                }
                Err(errors) => found.append(errors),
            }
        }
        let entries = Vec::from_iter(collections.iter().flat_map(|collection| &collection.entries));
        let mut files = Vec::new();
        for (number, entry) in (1..).zip(&entries).filter_map(|(number, entry)| Some((number, entry.as_ref()?))) {
            let (name, text) = entry.file(number, entries.len());
            let problem =
                entry.is_logic.then(|| judge(entry, &Location::disk(&self.output.join(&name)), &text)).flatten();
            if !problem.as_ref().is_some_and(Diagnostic::is_error) {
                files.push((self.output.join(name), text));
            }
            problem.into_iter().for_each(|problem| found.push(problem));
        }
        let Some(first) = collections.first().filter(|_| !files.is_empty()) else { return Err(found) };

        let paths: Vec<String> = files.iter().map(|(path, _)| path.display().to_string()).collect();
        let pack = match &self.files[..] {
            [only] => first.pack(Location::disk(only).stem(), Location::disk(only).file_name()),
            several => first.pack(&Location::folder(&self.output).folder_name(), &counted(several.len(), "file")),
        };
        files.push((self.output.join(PACK_FILE), pack));
        create_all(&files, "import into a new or an empty folder")?;
        report(&found);
        let left_out = entries.len() - paths.len();
        let rest = if left_out == 0 { String::new() } else { format!(", and left out {left_out}") };
        let text = format!("wrote {} to {}{rest}", counted(paths.len(), "level"), self.output.display());
        let [errors, warnings] = [true, false].map(|is_error| {
            let mut part = Diagnostics::default();
            found.iter().filter(|it| it.is_error() == is_error).for_each(|it| part.push(it.clone()));
            findings(&part)
        });
        let mut json = serde_json::json!({ "levels": paths, "left_out": left_out, "warnings": warnings });
        // Callers tell a failure by this key.
        if found.has_errors() {
            json["errors"] = serde_json::json!(errors);
        }
        output.show(&json, printable(&text))?;
        Ok(if found.has_errors() || left_out > 0 { Verdict::Failed } else { Verdict::Passed })
    }
}

fn read(file: &Path) -> Result<Collection, Diagnostics> {
    let location = Location::disk(file);
    if is_tiled_map(&location) {
        let help = "play it as it is, or name it in a level as its `map`";
        return Err(Diagnostic::error("a Tiled map needs no import").help(help).into());
    }
    Collection::read(&location)
}

/// An error if the level has no solution, and a warning if it has several. Both point into the imported file.
fn judge(entry: &Entry, location: &Location, text: &str) -> Option<Diagnostic> {
    let mut files = Files::default();
    files.supply(location.clone(), text.to_owned());
    let (is_error, clue, problem) = match Level::load(location, &Overrides::default(), files) {
        Ok(level) => flaw(&level, 0).map(|Flaw { has_solution, clue, warning }| (!has_solution, clue, warning))?,
        Err(errors) => (true, None, errors.first_error()?.clone()),
    };
    let told = if is_error { Diagnostic::error(problem.message()) } else { Diagnostic::warning(problem.message()) };
    Some(told.at(entry.place_of(clue)))
}
