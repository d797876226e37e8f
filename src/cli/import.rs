//! `tilewright import`

use std::path::PathBuf;

use super::create::create_all;
use super::output::{findings, report};
use super::{Done, Output, Verdict};
use crate::level::sokoban::Collection;
use crate::source::{Diagnostic, Location, counted, printable};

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
        let count = levels.len();
        let files: Vec<_> =
            levels.into_iter().chain([pack]).map(|file| (self.output.join(file.name), file.text)).collect();
        create_all(&files, "import into a new or an empty folder")?;
        report(&warnings);
        let paths: Vec<String> = files[..count].iter().map(|(path, _)| path.display().to_string()).collect();
        let text = format!("wrote {} to {}", counted(count, "level"), self.output.display());
        output.show(&serde_json::json!({ "levels": paths, "warnings": findings(&warnings) }), printable(&text))?;
        Ok(Verdict::Passed)
    }
}
