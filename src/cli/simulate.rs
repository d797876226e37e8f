//! `tilewright simulate`

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use serde_json::json;

use super::output::{Finding, findings, note, print, report};
use super::playtest::{self, BotOptions};
use super::{Done, Output, Verdict, search};
use crate::analysis::bot::Bot;
use crate::analysis::chance::is_exact_puzzle;
use crate::analysis::report::{self as reports, Report};
use crate::analysis::simulation::{Failure, Simulation, Watch};
use crate::analysis::skills::{SKILLS, SkillRange};
use crate::host::native::interrupt::interruption;
use crate::level::{Level, catalogue};
use crate::source::{Diagnostic, Diagnostics, Location, write_atomically};

const EXAMPLES: &str = "\
Examples:
  tilewright simulate my.toml                     how hard is it?
  tilewright simulate my.toml --html report.html  the same with charts and a heat map
  tilewright simulate my.toml --skill 0.3         and for a less attentive player?
  tilewright simulate saga --bot planner          the difficulty curve of a pack";

/// The range over skills takes a tenth of the games at each, within these bounds.
const GAMES_PER_SKILL: (u64, u64) = (20, 400);

/// Let bots play levels, and tell how hard they are
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Simulate {
    /// Files, folders, or bundled levels or packs
    #[arg(required = true, value_name = "LEVEL")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: BotOptions,
    /// Measure the range over the casual bot's skills, which is otherwise done only for one level in text
    #[arg(long)]
    skills: bool,
    /// Print a table for a spreadsheet, with a row for each level
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Also write a page with the board, charts and a heat map
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(page_path))]
    html: Option<PathBuf>,
}

/// `--html *.toml` would otherwise write the page over the first level.
fn page_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_source = ["toml", "rhai"].iter().any(|extension| Location::disk(&path).has_extension(extension));
    if is_source { Err("that is a level or a script; name the page to write, as in report.html") } else { Ok(path) }
}

/// A level that gave no report.
#[derive(Serialize)]
struct Unplayed {
    level: String,
    errors: Vec<Finding>,
    /// Of the first game that failed.
    seed: Option<u64>,
    command: Option<String>,
}

impl Simulate {
    pub fn run(self, output: Output) -> Done {
        self.options.check()?;
        let files = search::files(&self.paths, catalogue::is_level)?;
        let is_read_by_eye = self.html.is_some() || !self.csv && !output.json;
        let shows_skills = is_read_by_eye && self.names_one_level();
        let cancel = interruption();
        let (mut levels, mut played, mut unplayed) = (Vec::new(), Vec::new(), Vec::new());
        for file in files.iter().take_while(|_| !cancel.load(Ordering::Relaxed)) {
            match self.play(file, shows_skills, cancel) {
                Ok((level, report)) => {
                    levels.push(level);
                    played.push(report);
                }
                Err(failed) => unplayed.push(failed),
            }
        }
        match (&played[..], &unplayed[..]) {
            _ if self.csv => print(reports::csv(&played)?.trim_end())?,
            ([report], []) if self.names_one_level() => output.show(report, report)?,
            ([], [failed]) if self.names_one_level() => output.show(failed, "The level could not be played.")?,
            _ => output.show(&json!({ "levels": played, "failed": unplayed }), reports::curve(&played))?,
        }
        // An error of its own would add a second document to the JSON.
        let page = self.html.as_ref().filter(|_| !played.is_empty());
        let written = page.map_or(Ok(()), |path| write_atomically(path, reports::page(&levels, &played).as_bytes()));
        let is_written = written.map_err(|error| report(&error.into())).is_ok();
        Ok(if unplayed.is_empty() && is_written { Verdict::Passed } else { Verdict::Failed })
    }

    fn names_one_level(&self) -> bool {
        matches!(&self.paths[..], [path] if search::is_one_level(path))
    }

    fn play(&self, file: &Location, shows_skills: bool, cancel: &AtomicBool) -> Result<(Arc<Level>, Report), Unplayed> {
        let unplayed = |errors: Diagnostics, seed, command| {
            report(&errors);
            Unplayed { level: file.to_string(), errors: findings(&errors), seed, command }
        };
        let level = self.options.level.load(file).map_err(|errors| unplayed(errors, None, None))?;
        let simulation = Simulation { heat: self.html.is_some(), ..self.options.simulation(&level) };
        // The fewest moves of a game with secrets are those of a player who knows them.
        let is_exact = !level.puzzle.rules.has_secrets() && is_exact_puzzle(&level, simulation.seed);
        if is_exact {
            let arguments = playtest::game_arguments(&level, simulation.seed);
            note(&format!(
                "{file} has no chance in play, so its fewest moves rate it better than bots do: tilewright solve {arguments}"
            ));
        }
        let bar = playtest::progress_bar("games");
        let watch = Watch { cancel, played: &|games| bar.inc(games) };
        playtest::announce(&bar, level.title(), simulation.games);
        let mut results = simulation.run(&level, watch).map(|results| Report::new(&level, &simulation, results));
        let (fewest, most) = GAMES_PER_SKILL;
        let is_worth_it = !is_exact && simulation.tester.bot != Bot::Random && simulation.games >= 10 * fewest;
        if let Ok(report) = &mut results
            && level.puzzle.can_be_won()
            && (self.skills || shows_skills && is_worth_it)
        {
            let games = (simulation.games / 10).clamp(fewest, most);
            playtest::announce(&bar, "by skill", games * SKILLS.len() as u64);
            match SkillRange::measure(&level, Simulation { games, ..simulation }, watch) {
                Ok(range) => report.skills = range,
                Err(failure) => report.warnings.push(format!("The casual bot failed: {}", failure.error.brief())),
            }
        }
        drop(bar);
        match results {
            Ok(report) => Ok((level.clone(), report)),
            Err(Failure { error, game: None }) => Err(unplayed(error.into(), None, None)),
            Err(Failure { error, game: Some(game) }) => {
                let command = playtest::reproduction(&level, &simulation, &game);
                let mut errors = Diagnostics::from(error);
                let which = format!("game {} of {file} failed, with seed {}", game.number + 1, game.seed);
                errors.push(Diagnostic::error(which).help(format!("to see it again: {command}")));
                Err(unplayed(errors, Some(game.seed), Some(command)))
            }
        }
    }
}
