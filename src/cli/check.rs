//! `tilewright check`

use std::path::PathBuf;

use clap::Args;

use super::options::LevelOptions;
use super::output::{counted, findings, report};
use super::{Done, Output, Verdict, search};
use crate::level::catalogue;
use crate::play::Session;
use crate::source::{Diagnostics, Location};

/// Find mistakes in levels and scripts
#[derive(Args)]
pub(super) struct Check {
    /// Files, folders or bundled levels
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

impl Check {
    pub fn run(self, output: Output) -> Done {
        let files = search::files(&self.paths, catalogue::is_level)?;
        let mut found = Diagnostics::default();
        files.iter().for_each(|file| found.append(self.check(file).unwrap_or_else(|errors| errors)));
        report(&found);
        let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let summary = format!(
            "{}: {}, {}",
            counted(files.len(), "file"),
            counted(errors, "error"),
            counted(found.iter().count() - errors, "warning")
        );
        output.show(&serde_json::json!({ "files": files.len(), "diagnostics": findings(&found) }), summary)?;
        Ok(if errors == 0 { Verdict::Passed } else { Verdict::Failed })
    }

    fn check(&self, file: &Location) -> Result<Diagnostics, Diagnostics> {
        let level = self.options.load(file)?;
        Session::new(level.clone(), self.options.seed_for(&level))?.legal_actions()?;
        Ok(level.warnings.clone())
    }
}
