//! `tilewright tune`

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use clap::Args;
use serde_json::{Value, json};

use super::output::{findings, report};
use super::playtest::{self, BotOptions, CurveOptions};
use super::{Done, Output, Verdict, search};
use crate::analysis::curve::Curve;
use crate::analysis::lint;
use crate::analysis::report::percent;
use crate::analysis::simulation::Watch;
use crate::analysis::tune::targets::targets;
use crate::analysis::tune::{Lever, Setback, Tuner, Tuning};
use crate::host::native::interrupt::interruption;
use crate::level::rewrite::{self, Change};
use crate::level::{Level, catalogue};
use crate::source::{Diagnostic, Diagnostics, counted, one_line, refuse_read_only};

/// A confirmed win rate that is surely further than this from the wanted one is pointed out.
const NEAR_ENOUGH: f64 = 0.03;
const TITLE_CHARS: usize = 28;

const EXAMPLES: &str = "\
Examples:
  tilewright tune my.toml --win-rate 0.6 --write                    set its moves and stars
  tilewright tune my.toml --keep-moves --write                      set its goals and stars
  tilewright tune my-pack --win-rate 0.9..0.4 --breathers 4 --write  fit a pack to a curve";

/// Propose the move limit and stars of a level or a pack, and confirm them on fresh seeds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Tune {
    /// A level's file, a pack's folder, or a bundled level or pack
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    #[command(flatten)]
    curve: CurveOptions,
    /// Keep the limit on moves or time, and change the numbers in the goals
    #[arg(long)]
    keep_moves: bool,
    /// Put the values in the level's file, and change nothing else in it
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    options: BotOptions,
}

struct Tuned {
    level: Arc<Level>,
    target: f64,
    tuning: Tuning,
}

impl Tune {
    pub fn run(self, output: Output) -> Done {
        self.options.check()?;
        let curve = self.curve.curve().unwrap_or(Curve::USUAL);
        // A bundled pack's name alone means its first level, as it does to `play`.
        let is_pack = self.path.is_dir() || !search::is_one_level(&self.path) && curve.first != curve.last;
        if is_pack {
            return self.run_on_pack(curve, output);
        }
        if curve.first != curve.last {
            return Err(Diagnostic::error("a curve is for a pack, but this is one level")
                .help("name its folder, or give one win rate")
                .into());
        }
        let tuned = self.tune(self.options.level.open(&self.path)?, curve.first)?;
        output.show(&self.document(&tuned), self.describe(&tuned))?;
        Ok(Verdict::Passed)
    }

    fn run_on_pack(&self, curve: Curve, output: Output) -> Done {
        let files = search::files(std::slice::from_ref(&self.path), catalogue::is_level)?;
        let (mut levels, mut failed, mut skipped, mut notes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut lines = vec![format!("  # {:TITLE_CHARS$} Wanted   Wins  Changes", "Level")];
        for (number, file) in files.iter().enumerate().take_while(|_| !interruption().load(Ordering::Relaxed)) {
            let (target, level) = (curve.at(number, files.len()), self.options.level.load(file));
            let title = level.as_ref().map_or(file.stem(), |level| level.title()).to_owned();
            let outcome = match level.and_then(|it| it.par.is_none().then(|| self.tune(it, target)).transpose()) {
                Ok(Some(tuned)) => {
                    let Tuning { confirmation, .. } = &tuned.tuning;
                    levels.push(self.document(&tuned));
                    notes.extend(confirmation.notes().into_iter().filter(|it| !notes.contains(it)).collect::<Vec<_>>());
                    format!("{:>6}  {}", percent(confirmation.win_rate), listed(&tuned.tuning.values()))
                }
                Ok(None) => {
                    skipped.push(file.to_string());
                    format!("{:>6}  none: it has a par, which rates it better", "-")
                }
                Err(mut errors) => {
                    let why = errors.iter().next().map(|first| first.message().to_owned()).unwrap_or_default();
                    failed.push(json!({ "level": file.to_string(), "errors": findings(&errors) }));
                    errors.push(Diagnostic::error(format!("{file} was not tuned")));
                    report(&errors);
                    format!("{:>6}  none: {why}", "-")
                }
            };
            let (number, title, target) = (number + 1, one_line(&title), percent(target));
            lines.push(format!("{number:3} {title:TITLE_CHARS$.TITLE_CHARS$} {target:>6} {}", one_line(&outcome)));
        }
        lines.push(format!(
            "\n{} of {} tuned, and confirmed on fresh seeds.",
            levels.len(),
            counted(files.len(), "level")
        ));
        lines.extend(notes);
        lines.push(self.what_was_written(&self.path.display().to_string()));
        output.show(&json!({ "levels": levels, "failed": failed, "skipped": skipped }), lines.join("\n"))?;
        Ok(if levels.len() + skipped.len() == files.len() { Verdict::Passed } else { Verdict::Failed })
    }

    fn tune(&self, level: Arc<Level>, target: f64) -> Result<Tuned, Diagnostics> {
        let file = self.write.then(|| file_of(&level)).transpose()?;
        // A fault in the design is the likeliest reason for an odd result.
        let mut warnings = Diagnostics::default();
        lint::warn_of_design(&level, &mut warnings);
        report(&warnings);
        let bar = playtest::progress_bar("games");
        let tuner = Tuner {
            level: &level,
            win_rate: target,
            lever: if self.keep_moves { Lever::Goals } else { Lever::Moves },
            simulation: self.options.simulation(&level),
            watch: Watch { cancel: interruption(), played: &|games| bar.inc(games) },
            announce: &|stage, games| playtest::announce(&bar, &format!("{stage} {}", level.title()), games),
        };
        let tuning = tuner.tune().map_err(|setback| explain(&level, *setback))?;
        file.map(|file| rewrite::set_in_file(&file, &tuning.values())).transpose()?;
        Ok(Tuned { level, target, tuning })
    }

    fn document(&self, Tuned { level, target, tuning }: &Tuned) -> Value {
        let goals = tuning.goals.iter().map(|(keys, value)| (keys[1..].join("."), json!(value)));
        json!({
            "level": tuning.confirmation.level,
            "target": target,
            "moves": tuning.moves.or(level.puzzle.limits.moves),
            "goals": serde_json::Map::from_iter(goals),
            "stars": tuning.stars,
            "win_rate": tuning.confirmation.win_rate,
            "interval": tuning.confirmation.interval,
            "written": self.write,
            "before": { "moves": level.puzzle.limits.moves, "stars": level.stars },
            "confirmation": tuning.confirmation,
        })
    }

    fn describe(&self, Tuned { level, target, tuning }: &Tuned) -> String {
        let report = &tuning.confirmation;
        let mut lines = vec![format!("{} ({}), tuned for {}\n", report.title, report.level, report.player())];
        let old_moves = level.puzzle.limits.moves.map_or("not set".to_owned(), |moves| moves.to_string());
        let old_stars = if level.stars.is_empty() { "not set".to_owned() } else { format!("{:?}", level.stars) };
        match tuning.moves {
            Some(moves) => lines.push(format!("  {:32} # was {old_moves}", format!("moves = {moves}"))),
            None if !self.keep_moves => {
                lines.push("  # Moves do not decide this level. To tune its win rate, use --keep-moves.".to_owned());
            }
            None if tuning.goals.is_empty() => lines.push("  # The goals are right as they are.".to_owned()),
            None => {}
        }
        for (keys, old) in targets(&level.puzzle) {
            let changes = tuning.goals.iter().filter(|change| change.0 == keys);
            lines.extend(changes.map(|change| format!("  {:32} # was {old}", listed(std::slice::from_ref(change)))));
        }
        lines.push(match tuning.stars {
            Some(stars) => format!("  {:32} # was {old_stars}", format!("stars = {stars:?}")),
            None => "  # Its wins score too much alike for stars by score.".to_owned(),
        });
        let stars: Vec<String> = report.stars.iter().map(|star| percent(star.rate)).collect();
        lines.push(format!("\nConfirmed on {} fresh seeds", report.games));
        lines.push(format!("  Win rate  {}", report.win_rate_in_words()));
        lines.push(format!("  Stars     {} of games\n", stars.join(", ")));
        let [low, high] = report.interval;
        if (tuning.moves.is_some() || self.keep_moves) && !(low - NEAR_ENOUGH..=high + NEAR_ENOUGH).contains(target) {
            let lever = if self.keep_moves { "a goal" } else { "a move limit" };
            lines.push(format!("That is the nearest to {} that {lever} gave.", percent(*target)));
        }
        lines.extend(report.notes());
        if !level.overrides.params.is_empty() {
            lines.push("These values hold for the params of --set, which are not in the file.".to_owned());
        }
        lines.push(self.what_was_written(&report.level));
        lines.join("\n")
    }

    fn what_was_written(&self, place: &str) -> String {
        match self.write {
            true => format!("Written to {}.", one_line(place)),
            false => "Nothing was changed: --write puts these values in the file.".to_owned(),
        }
    }
}

fn listed(changes: &[Change]) -> String {
    one_line(&Vec::from_iter(changes.iter().map(|(keys, value)| format!("{} = {value}", keys.join(".")))).join(", "))
}

fn file_of(level: &Level) -> Result<PathBuf, Diagnostic> {
    let file = level.own_file().ok_or_else(|| {
        Diagnostic::error("--write needs a level's own file, but this is a bundled level, a script or a map")
            .help("copy the level to a .toml file, or leave out --write")
    })?;
    refuse_read_only(&file).map(|()| file)
}

fn explain(level: &Level, Setback { failure, simulation, changes }: Setback) -> Diagnostics {
    let mut errors = Diagnostics::from(failure.error);
    if let Some(game) = &failure.game {
        let first = if changes.is_empty() { String::new() } else { format!(", set `{}` and run", listed(&changes)) };
        let help = format!("to see it again{first}: {}", playtest::reproduction(level, &simulation, game));
        errors.push(Diagnostic::error(format!("the game with seed {} failed", game.seed)).help(help));
    }
    errors
}
