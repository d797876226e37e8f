//! `tilewright run`

use std::path::PathBuf;

use clap::Args;

use super::options::LevelOptions;
use super::{Done, Output, Verdict};
use crate::play::{Command, Replay, Report, Session};

/// Play actions without a window, and print the result
#[derive(Args)]
#[command(after_help = "Example:\n  tilewright run match3 --seed 3 --actions 'swap 1,2 1,1; undo' --json")]
pub(super) struct Run {
    /// A level's file, or a bundled level's name
    level: PathBuf,
    /// Actions, separated by `;` or new lines
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    actions: String,
    /// Write the game to a replay file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

impl Run {
    pub fn run(self, output: Output) -> Done {
        let level = self.options.open(&self.level)?;
        let commands = Command::parse_all(&self.actions)?;
        let mut session = Session::new(level.clone(), self.options.seed_for(&level))?;
        let report = Report::of(&mut session, &commands, |_, _, _| {})?;
        if let Some(path) = &self.record {
            Replay::of(&session).write(path)?;
        }
        output.show(&report, &report)?;
        Ok(Verdict::Passed)
    }
}
