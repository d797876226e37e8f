//! `tilewright tune`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::playtest::{self, BotOptions};
use super::{Done, Output, Verdict};
use crate::analysis::report::percent;

use crate::analysis::simulation::Watch;
use crate::analysis::tune::{Setback, Tuner, Tuning};
use crate::host::native::interrupt::interruption;
use crate::level::{Level, rewrite};
use crate::source::{Diagnostic, Diagnostics};

/// A confirmed win rate that is surely further than this from the wanted one is pointed out.
const NEAR_ENOUGH: f64 = 0.03;

/// Propose a level's move limit and stars, and confirm them on fresh seeds
#[derive(Args)]
#[command(after_help = "Example:\n  tilewright tune my.toml --win-rate 0.6 --write")]
pub(super) struct Tune {
    /// A level's file, or a bundled level's name
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// The share of its games that the bot should win, as in 0.6 or 60%
    #[arg(long, value_name = "SHARE", default_value = "0.6", value_parser = share)]
    win_rate: f64,
    /// Put the values in the level's file, and change nothing else in it
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    options: BotOptions,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().map(|number| number / whole);
    share.ok().filter(|&share| share > 0.0 && share <= 1.0).ok_or("it must be above 0 and at most 1, as in 0.6 or 60%")
}

impl Tune {
    pub fn run(self, output: Output) -> Done {
        let level = self.options.level.open(&self.path)?;
        let file = self.write.then(|| file_of(&level)).transpose()?;
        let tuning = self.tune(&level).map_err(|setback| explain(&level, *setback))?;
        if let Some(file) = &file {
            rewrite::set_in_file(file, &tuning.values())?;
        }
        let document = json!({
            "level": tuning.confirmation.level,
            "target": self.win_rate,
            "moves": tuning.moves.or(level.puzzle.limits.moves),
            "stars": tuning.stars,
            "win_rate": tuning.confirmation.win_rate,
            "interval": tuning.confirmation.interval,
            "written": self.write,
            "before": { "moves": level.puzzle.limits.moves, "stars": level.stars },
            "confirmation": tuning.confirmation,
        });
        output.show(&document, self.describe(&level, &tuning))?;
        Ok(Verdict::Passed)
    }

    fn tune(&self, level: &Level) -> Result<Tuning, Box<Setback>> {
        let bar = playtest::progress_bar();
        let tuner = Tuner {
            level,
            win_rate: self.win_rate,
            simulation: self.options.simulation(level),
            watch: Watch { cancel: interruption(), played: &|games| bar.inc(games) },
            announce: &|stage, games| playtest::announce(&bar, stage, games),
        };
        tuner.tune()
    }

    fn describe(&self, level: &Level, tuning: &Tuning) -> String {
        let report = &tuning.confirmation;
        let mut lines = vec![format!("{} ({}), tuned for the {} bot\n", report.title, report.level, report.bot)];
        let old_moves = level.puzzle.limits.moves.map_or("not set".to_owned(), |moves| moves.to_string());
        let old_stars = if level.stars.is_empty() { "not set".to_owned() } else { format!("{:?}", level.stars) };
        lines.push(match tuning.moves {
            Some(moves) => format!("  {:32} # was {old_moves}", format!("moves = {moves}")),
            None => "  # Moves do not decide this level, so its win rate is not tuned.".to_owned(),
        });
        lines.push(match tuning.stars {
            Some(stars) => format!("  {:32} # was {old_stars}", format!("stars = {stars:?}")),
            None => "  # Its wins score too much alike for stars by score.".to_owned(),
        });
        let stars: Vec<String> = report.stars.iter().map(|star| percent(star.rate)).collect();
        lines.push(format!("\nConfirmed on {} fresh seeds", report.games));
        lines.push(format!("  Win rate  {}", report.win_rate_in_words()));
        lines.push(format!("  Stars     {} of games\n", stars.join(", ")));
        let [low, high] = report.interval;
        if tuning.moves.is_some() && !(low - NEAR_ENOUGH..=high + NEAR_ENOUGH).contains(&self.win_rate) {
            lines.push(format!("That is the nearest to {} that a move limit gave.", percent(self.win_rate)));
        }
        lines.extend(report.notes());
        if !level.overrides.params.is_empty() {
            lines.push("These values hold for the params of --set, which are not in the file.".to_owned());
        }
        lines.push(match self.write {
            true => format!("Written to {}.", report.level),
            false => "Nothing was changed: --write puts these values in the file.".to_owned(),
        });
        lines.join("\n")
    }
}

fn file_of(level: &Level) -> Result<PathBuf, Diagnostic> {
    level.own_file().ok_or_else(|| {
        Diagnostic::error("--write needs a level's own file, but this is a bundled level, a script or a map")
            .help("copy the level to a .toml file, or leave out --write")
    })
}

fn explain(level: &Level, Setback { failure, simulation, moves }: Setback) -> Diagnostics {
    let mut errors = Diagnostics::from(failure.error);
    if let Some(game) = &failure.game {
        let first = moves.map_or(String::new(), |moves| format!(", set `moves = {moves}` and run"));
        let help = format!("to see it again{first}: {}", playtest::reproduction(level, &simulation, game));
        errors.push(Diagnostic::error(format!("the game with seed {} failed", game.seed)).help(help));
    }
    errors
}
