//! `tilewright tune`

use super::{Done, Output};
use crate::source::Diagnostic;

#[derive(clap::Args)]
pub(super) struct Tune;

impl Tune {
    pub fn run(self, _output: Output) -> Done {
        Err(Diagnostic::error("this command is not written yet").into())
    }
}
