//! `tilewright list`

use clap::Args;

use super::{Done, Output, Verdict};
use crate::level::catalogue;

/// List the bundled levels
#[derive(Args)]
pub(super) struct List;

impl List {
    pub fn run(self, output: Output) -> Done {
        let levels: Vec<_> = catalogue::bundled().into_iter().flat_map(|pack| pack.levels).collect();
        let width =
            |of: fn(&catalogue::Listing) -> &String| levels.iter().map(|level| of(level).len()).max().unwrap_or(0);
        let (names, rules) = (width(|level| &level.name), width(|level| &level.rules));
        let lines: Vec<String> = levels
            .iter()
            .map(|level| format!("{:names$}  {:rules$}  {}", level.name, level.rules, level.title))
            .collect();
        let json: Vec<_> = levels
            .iter()
            .map(|level| serde_json::json!({ "name": level.name, "title": level.title, "rules": level.rules }))
            .collect();
        output.show(&json, lines.join("\n"))?;
        Ok(Verdict::Passed)
    }
}
