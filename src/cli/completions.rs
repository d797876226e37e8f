//! `tilewright completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Done, Output, Verdict};

/// Print a script that completes these commands in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(tilewright completions bash)")]
pub(super) struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, output: Output) -> Done {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tilewright", &mut script);
        output.show_text(&String::from_utf8_lossy(&script))?;
        Ok(Verdict::Passed)
    }
}
