//! `tilewright import`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::output::{counted, findings, report};
use super::{Done, Output, Verdict};
use crate::level::sokoban::{Collection, NewFile};
use crate::source::{Diagnostic, Location, printable};

/// Turn a Sokoban text collection into a folder of levels
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewright import cellars.xsb -o levels/cellars")]
pub(super) struct Import {
    /// The collection, such as a .xsb, .sok or .txt file
    file: PathBuf,
    /// The folder for the levels. No file in it is ever replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Import {
    pub fn run(self, output: Output) -> Done {
        let location = Location::disk(&self.file);
        if location.has_extension("tmx") {
            let help = "play it as it is, or name it in a level as its `map`";
            return Err(Diagnostic::error("a Tiled map needs no import").help(help).into());
        }
        let Collection { levels, pack, warnings } = Collection::read(&location.read_text()?)?;
        let files: Vec<&NewFile> = levels.iter().chain([&pack]).collect();
        write_all_or_none(&self.output, &files)?;
        report(&warnings);
        let paths: Vec<String> =
            levels.iter().map(|level| self.output.join(&level.name).display().to_string()).collect();
        let text = format!("wrote {} to {}", counted(levels.len(), "level"), self.output.display());
        output.show(&serde_json::json!({ "levels": paths, "warnings": findings(&warnings) }), printable(&text))?;
        Ok(Verdict::Passed)
    }
}

fn write_all_or_none(folder: &Path, files: &[&NewFile]) -> Result<(), Diagnostic> {
    let failed = |path: &Path, error: io::Error| Diagnostic::error(format!("cannot write {}: {error}", path.display()));
    let paths: Vec<PathBuf> = files.iter().map(|file| folder.join(&file.name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let error = Diagnostic::error(format!("{} already exists, so nothing was written", taken.display()));
        return Err(error.help("import into a new or an empty folder"));
    }
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let mut created = Vec::new();
    let written = paths.iter().zip(files).try_for_each(|(path, file)| {
        let mut new = File::create_new(path).map_err(|error| failed(path, error))?;
        created.push(path);
        new.write_all(file.text.as_bytes()).map_err(|error| failed(path, error))
    });
    written.inspect_err(|_| created.iter().for_each(|path| drop(fs::remove_file(path))))
}
