//! `tilewright import`

use super::{Done, Output};
use crate::source::Diagnostic;

#[derive(clap::Args)]
pub(super) struct Import;

impl Import {
    pub fn run(self, _output: Output) -> Done {
        Err(Diagnostic::error("this command is not written yet").into())
    }
}
