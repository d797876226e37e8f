//! `tilewright new`

use super::{Done, Output};
use crate::source::Diagnostic;

#[derive(clap::Args)]
pub(super) struct New;

impl New {
    pub fn run(self, _output: Output) -> Done {
        Err(Diagnostic::error("this command is not written yet").into())
    }
}
