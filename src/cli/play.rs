//! `tilewright`, `tilewright play` and `tilewright replay --watch`

use std::path::{Path, PathBuf};

use clap::Args;

use super::Done;
use super::options::LevelOptions;
use crate::source::Diagnostic;

/// Open the window straight on a level
#[derive(Args)]
pub(super) struct Play {
    /// A level's file, or a bundled level's name
    level: PathBuf,
    /// Keep a replay of the game in this file, current after every move
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

impl Play {
    pub fn run(self, terminal: bool) -> Done {
        self.options.open(&self.level)?;
        menu(terminal)
    }
}

pub(super) fn watch(file: &Path, terminal: bool) -> Done {
    crate::play::Replay::read(file)?;
    menu(terminal)
}

pub(super) fn menu(_terminal: bool) -> Done {
    Err(Diagnostic::error("this build has no window").into())
}
