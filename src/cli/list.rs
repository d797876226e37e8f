//! `tilewright list`

use std::path::PathBuf;

use clap::Args;

use super::{Done, Output, Verdict};
use crate::level::catalogue::Listing;
use crate::level::collection::{Collection, Subject};

/// List the bundled levels, or those of a game
#[derive(Args)]
pub(super) struct List {
    /// A game's folder, or a pack's
    path: Option<PathBuf>,
}

impl List {
    pub fn run(self, output: Output) -> Done {
        let collection = Collection::read(self.path.as_deref().map_or(Ok(Subject::Bundled), Subject::locate)?);
        if collection.errors.has_errors() { Err(collection.errors) } else { show(&collection, output) }
    }
}

pub(super) fn show(collection: &Collection, output: Output) -> Done {
    let width = |of: fn(&Listing) -> &String| collection.levels().map(|it| of(it).chars().count()).max().unwrap_or(0);
    let (names, rules) = (width(|level| &level.name), width(|level| &level.rules));
    let line = |level: &Listing| format!("{:names$}  {:rules$}  {}", level.name, level.rules, level.title);
    let (json, lines): (Vec<_>, Vec<_>) = collection.levels().map(|level| (level.to_json(), line(level))).unzip();
    output.show(&json, lines.join("\n"))?;
    Ok(Verdict::Passed)
}
