//! `tilewright edit`

use std::path::PathBuf;

use clap::Args;

use super::Done;

/// Open a level in the editor
#[derive(Args)]
pub(super) struct Edit {
    /// A level's file, or a bundled level's name, of which a copy is saved
    level: PathBuf,
}

impl Edit {
    #[cfg(feature = "window")]
    pub fn run(self) -> Done {
        use crate::level::{catalogue, draft::Draft};
        use crate::{app::App, play::progress::Store, view::shell::Shell};

        let draft = Draft::open(&catalogue::locate(&self.level)?)?;
        App::open()?.edit(Shell::new(Store::open()), draft)?;
        Ok(super::Verdict::Passed)
    }

    #[cfg(not(feature = "window"))]
    pub fn run(self) -> Done {
        let error = format!("this build has no window in which to edit {}", self.level.display());
        let help = "build it with the `window` feature, which is on by default";
        Err(crate::source::Diagnostic::error(error).help(help).into())
    }
}
