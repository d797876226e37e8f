//! `tilewright check`

use std::path::PathBuf;

use clap::Args;

use super::checker::Checker;
use super::options::LevelOptions;
use super::{Done, Output, Verdict, search};
use crate::analysis::lint;
use crate::level::catalogue;
use crate::level::manifest::{PACK_FILE, is_game_file};
use crate::source::{Location, counted};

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
