//! `tilewright run`

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde::Serialize;

use super::options::LevelOptions;
use super::output::print;
use super::recording::check_recording;
use super::{Done, Output, Verdict};
use crate::engine::{Beat, BeatKind, Refusal};
use crate::level::Level;
use crate::level::collection::Collection;
use crate::play::{Command, Replay, Report, Session};
use crate::source::printable;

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
    /// Tell each move wave by wave: matches, blasts, hooks and points
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    options: LevelOptions,
}

impl Run {
    pub fn run(self, output: Output) -> Done {
        self.play(self.options.open(&self.level)?, output)
    }

    /// As [`Self::run`], for a level of an exported game.
    pub fn run_in(self, game: &Collection, output: Output) -> Done {
        self.play(self.options.load(&game.find(&self.level.to_string_lossy())?.location)?, output)
    }

    fn play(&self, level: Arc<Level>, output: Output) -> Done {
        let commands = Command::parse_all(&self.actions)?;
        self.record.iter().try_for_each(|path| check_recording(path, &level))?;
        let seed = self.options.seed_for(&level);
        let mut session = if self.trace { Session::watched(level, seed)? } else { Session::new(level, seed)? };
        let mut trace = Vec::from_iter(self.trace.then(|| Told::of("start".to_owned(), &mut session, None)));
        let report = Report::of(&mut session, &commands, |session, command, refusal| {
            trace.extend(self.trace.then(|| Told::of(command.to_string(), session, refusal)));
        });
        // What led up to a failing hook is what its author most wants to see.
        if !output.json {
            trace.iter().try_for_each(print)?;
        }
        let report = report?.with_legal(&mut session)?;
        if let Some(path) = &self.record {
            Replay::of(&session).write(path)?;
        }
        output.show(&Traced { report: &report, trace }, &report)?;
        Ok(Verdict::Passed)
    }
}

#[derive(Serialize)]
struct Traced<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trace: Vec<Told>,
}

/// One action of a trace.
#[derive(Serialize)]
struct Told {
    action: String,
    refused: Option<String>,
    beats: Vec<ToldBeat>,
}

#[derive(Serialize)]
struct ToldBeat {
    kind: String,
    lines: Vec<String>,
}

impl Told {
    fn of(action: String, session: &mut Session, refusal: Option<Refusal>) -> Self {
        let mut beats = session.take_beats();
        // A fall reads better as a whole than cell by cell.
        beats.dedup_by(|later, earlier| {
            let is_one_fall = (earlier.kind, later.kind) == (BeatKind::Step, BeatKind::Step);
            if is_one_fall {
                earlier.events.append(&mut later.events);
            }
            is_one_fall
        });
        let tell = |beat: &Beat| ToldBeat { kind: beat.heading(), lines: beat.explain(&session.level().puzzle.rules) };
        Self { action, refused: refusal.map(|why| why.to_string()), beats: beats.iter().map(tell).collect() }
    }
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.action))?;
        if let Some(why) = &self.refused {
            writeln!(f, "  refused: {why}")?;
        }
        for beat in &self.beats {
            writeln!(f, "  {}", beat.kind)?;
            beat.lines.iter().try_for_each(|line| writeln!(f, "    {line}"))?;
        }
        Ok(())
    }
}
