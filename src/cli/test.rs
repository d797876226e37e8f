//! `tilewright test`

use std::path::PathBuf;

use clap::Args;

use super::options::LevelOptions;
use super::output::{findings, report};
use super::{Done, Output, Verdict, search};
use crate::level::catalogue;
use crate::play::run_test;
use crate::source::Diagnostics;

/// Run the `[[test]]` tables of levels
#[derive(Args)]
pub(super) struct Test {
    /// Files, folders or bundled levels
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

impl Test {
    pub fn run(self, output: Output) -> Done {
        let mut results: Vec<Result<(), Diagnostics>> = Vec::new();
        for file in search::files(&self.paths, catalogue::is_level)? {
            match self.options.load(&file) {
                Ok(level) => {
                    results.extend(level.tests.iter().map(|test| run_test(&level, test, self.options.seed_for(&level))))
                }
                Err(errors) => results.push(Err(errors)),
            }
        }
        let failures: Vec<&Diagnostics> = results.iter().filter_map(|result| result.as_ref().err()).collect();
        failures.iter().for_each(|failure| report(failure));
        let (passed, failed) = (results.len() - failures.len(), failures.len());
        let diagnostics: Vec<_> = failures.into_iter().flat_map(findings).collect();
        output.show(
            &serde_json::json!({ "passed": passed, "failed": failed, "diagnostics": diagnostics }),
            format!("{passed} passed, {failed} failed"),
        )?;
        Ok(if failed == 0 { Verdict::Passed } else { Verdict::Failed })
    }
}
