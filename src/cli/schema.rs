//! `tilewright schema`

use super::{Done, Output};
use crate::source::Diagnostic;

#[derive(clap::Args)]
pub(super) struct Schema;

impl Schema {
    pub fn run(self, _output: Output) -> Done {
        Err(Diagnostic::error("this command is not written yet").into())
    }
}
