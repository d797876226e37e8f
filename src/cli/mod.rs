//! The command line: one file a command.

mod check;
mod checker;
mod completions;
mod describe;
mod edit;
mod export;
mod generate;
mod import;
mod licences;
mod list;
mod new;
mod options;
mod output;
mod play;
mod playtest;
mod presentation;
mod recording;
mod render;
mod replay;
mod run;
mod schema;
mod search;
mod shipped;
mod simulate;
mod solve;
mod test;
mod tune;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::host::with_large_stack;
use crate::source::{Diagnostic, Diagnostics};
use output::Output;

/// How a command ended: well, or with a failure that it has itself reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Passed,
    Failed,
}

type Done = Result<Verdict, Diagnostics>;

const BAD_USAGE: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  tilewright                                   open the level menu
  tilewright play saga                         play a bundled level
  tilewright run my.toml --actions 'swap 1,2 1,1; undo'
  tilewright check levels/                     find mistakes in levels and scripts
  tilewright simulate my.toml                  let bots tell how hard it is
  tilewright export my-game -o my-game.html    give a game to a friend";

/// Grid puzzles from a TOML level and a Rhai script. With no command, opens the level menu.
#[derive(Parser)]
#[command(name = "tilewright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Verb>,
    /// Print one JSON document
    #[arg(long, global = true)]
    json: bool,
    /// Play in the terminal, not in a window
    #[arg(long, global = true)]
    terminal: bool,
}

#[derive(Subcommand)]
enum Verb {
    Play(play::Play),
    Edit(edit::Edit),
    Run(run::Run),
    Replay(replay::Replay),
    Check(check::Check),
    Test(test::Test),
    List(list::List),
    Simulate(simulate::Simulate),
    Tune(tune::Tune),
    Generate(generate::Generate),
    Solve(solve::Solve),
    Render(render::Render),
    Export(export::Export),
    Import(import::Import),
    New(new::New),
    Describe(describe::Describe),
    Schema(schema::Schema),
    Completions(completions::Completions),
    /// Print the licence notices of all that is in this program
    #[command(alias = "licenses")]
    Licences,
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    match shipped::carried() {
        None => tilewright(),
        Some(Err(error)) => finish(Err(error.into()), Output { json: false }),
        Some(Ok(game)) => match shipped::Shipped::read(&game) {
            Ok(cli) => {
                let output = Output { json: cli.json };
                finish(cli.run(game, output), output)
            }
            Err(error) => explain_usage(&error),
        },
    }
}

fn tilewright() -> ExitCode {
    let Cli { command, json, terminal } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return explain_usage(&error),
    };
    let output = Output { json };
    // A window must have the main thread; scripts must have a large stack.
    let done = match command {
        None => play::menu(terminal),
        Some(Verb::Play(play)) => play.run(terminal),
        Some(Verb::Edit(edit)) => edit.run(),
        Some(Verb::Replay(replay)) if replay.watch => play::watch(&replay.file, terminal),
        Some(Verb::Replay(replay)) => with_large_stack(|| replay.run(output)),
        Some(Verb::Run(run)) => with_large_stack(|| run.run(output)),
        Some(Verb::Check(check)) => with_large_stack(|| check.run(output)),
        Some(Verb::Test(test)) => with_large_stack(|| test.run(output)),
        Some(Verb::Simulate(simulate)) => with_large_stack(|| simulate.run(output)),
        Some(Verb::Tune(tune)) => with_large_stack(|| tune.run(output)),
        Some(Verb::Generate(generate)) => with_large_stack(|| generate.run(output)),
        Some(Verb::Solve(solve)) => with_large_stack(|| solve.run(output)),
        Some(Verb::Render(render)) => with_large_stack(|| render.run(output)),
        Some(Verb::Export(export)) => with_large_stack(|| export.run(output)),
        Some(Verb::Import(import)) => with_large_stack(|| import.run(output)),
        Some(Verb::New(new)) => with_large_stack(|| new.run(output)),
        Some(Verb::Describe(describe)) => with_large_stack(|| describe.run(output)),
        Some(Verb::Schema(schema)) => with_large_stack(|| schema.run(output)),
        Some(Verb::List(list)) => list.run(output),
        Some(Verb::Completions(completions)) => completions.run(output),
        Some(Verb::Licences) => licences::show(None, output),
    };
    finish(done, output)
}

fn finish(done: Done, output: Output) -> ExitCode {
    match done {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::FAILURE,
        Err(errors) => {
            output.fail(&errors);
            ExitCode::FAILURE
        }
    }
}

/// Prints the help that was asked for, or what is wrong with the arguments.
fn explain_usage(error: &clap::Error) -> ExitCode {
    error.print().ok();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    let json = std::env::args_os().take_while(|argument| argument != "--").any(|argument| argument == "--json");
    let text = error.to_string();
    let cause = text.trim_start_matches("error:").split("\n\n").next().unwrap_or_default();
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    Output { json }.list_errors(&Diagnostic::error(cause).into());
    ExitCode::from(BAD_USAGE)
}
