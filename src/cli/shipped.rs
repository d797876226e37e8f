//! The command line of an exported program, which plays only the game that it carries.

use std::fs::File;

use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::output::Output;
use super::{Done, licences, list, play, run};
use crate::export::program;
use crate::host::with_large_stack;
use crate::level::collection::Collection;
use crate::source::Diagnostic;

#[derive(Parser)]
pub(super) struct Shipped {
    #[command(subcommand)]
    command: Option<Verb>,
    /// Print one JSON document
    #[arg(long, global = true)]
    pub json: bool,
    /// Play in the terminal, not in a window
    #[arg(long, global = true)]
    terminal: bool,
}

#[derive(Subcommand)]
enum Verb {
    /// List the levels
    List,
    #[command(after_help = "", mut_arg("level", |level| level.help("A level's name, as `list` gives it")))]
    Run(run::Run),
    /// Print the licence notices of all that is in this program
    #[command(alias = "licenses")]
    Licences,
}

/// The game that this program carries, if it is an exported one.
pub(super) fn carried() -> Option<Result<Collection, Diagnostic>> {
    let archive = program::carried(std::env::current_exe().and_then(File::open).ok()?)?;
    let damaged = |cause| Diagnostic::error(format!("the game in this program is damaged: {cause}"));
    Some(archive.map(|archive| archive.mount()).map_err(damaged))
}

impl Shipped {
    pub fn read(game: &Collection) -> Result<Self, clap::Error> {
        let command: Command = Self::command().about(game.title.clone());
        Self::from_arg_matches(&command.try_get_matches()?)
    }

    pub fn run(self, game: Collection, output: Output) -> Done {
        match self.command {
            None => play::collection(game, true, self.terminal),
            Some(Verb::Licences) => licences::show(Some(&game), output),
            Some(Verb::List) => list::show(&game, output),
            Some(Verb::Run(run)) => with_large_stack(|| run.run_in(&game, output)),
        }
    }
}
