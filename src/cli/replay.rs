//! `tilewright replay`

use std::path::PathBuf;

use clap::Args;

use super::{Done, Output, Verdict};
use crate::play::{self, Report};

/// Verify a replay, and print how the game ends
#[derive(Args)]
pub(super) struct Replay {
    /// A file that `--record` wrote
    pub file: PathBuf,
    /// Show it being played
    #[arg(long)]
    pub watch: bool,
}

impl Replay {
    pub fn run(self, output: Output) -> Done {
        let mut session = play::Replay::read(&self.file)?.reproduce()?;
        let report = Report::new(&session).with_legal(&mut session)?;
        output.show(&report, &report)?;
        Ok(Verdict::Passed)
    }
}
