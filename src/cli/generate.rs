//! `tilewright generate`

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::{Args, value_parser};
use image::ImageFormat;
use serde::Serialize;
use serde_json::json;

use super::output::{findings, report};
use super::playtest::{self, BotOptions, CurveOptions};
use super::{Done, Output, Verdict};
use crate::analysis::bot::Bot;
use crate::analysis::generate::{Generated, Generator, Measure, Target, USUAL_GAMES, USUAL_PATIENCE};
use crate::analysis::skills::CAVEAT;
use crate::engine::MAX_MOVES;
use crate::host::native::interrupt::interruption;
use crate::level::template::Template;
use crate::logic::Grade;
use crate::source::{Diagnostic, Diagnostics, Location, counted, create_all, one_line, refuse_existing, unwritable};
use crate::view::contact_sheet;

const SHEET: &str = "contact-sheet.png";
/// The contact sheet shows no more levels than this.
const MOST_SHOWN: usize = 120;
const INSTEAD: &str = "choose another folder with `-o`";

const EXAMPLES: &str = "\
Examples:
  tilewright generate my.toml -o pack --count 50 --win-rate 0.9..0.4   match levels along a curve
  tilewright generate sokoban -o rooms --par 30..50                    puzzles with a proved par
  tilewright generate my-sudoku.toml -o book --grade easy..expert      logic puzzles with one solution";

/// Make new levels like one that you have, each confirmed by bots or the solver
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// The template: a level's file, a script, or a bundled level
    #[arg(value_name = "LEVEL")]
    template: PathBuf,
    /// The folder for the levels and their contact sheet
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many levels
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    count: u32,
    #[command(flatten)]
    curve: CurveOptions,
    /// The range for the fewest moves that win, as in 30..50 [default: near the template's]
    #[arg(long, value_name = "A..B", value_parser = pars, conflicts_with_all = ["win_rate", "breathers", "grade"])]
    par: Option<RangeInclusive<u32>>,
    /// For a logic puzzle: easy, medium, hard, expert or extreme, or from the first level to the last, as in
    /// easy..hard [default: the template's]
    #[arg(long, value_name = "GRADE", value_parser = grades, conflicts_with_all = ["win_rate", "breathers"])]
    grade: Option<[Grade; 2]>,
    /// Give up after so long without a new level
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_PATIENCE.as_secs(), value_parser = value_parser!(u64).range(1..=1_000_000))]
    time: u64,
    #[command(flatten)]
    options: BotOptions,
}

/// A level that has been written. The fields are those of the JSON.
#[derive(Serialize)]
struct Written {
    file: String,
    title: String,
    #[serde(flatten)]
    measure: Measure,
}

/// Both ends of `A..B`, or one value twice.
fn ends<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; 2]> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some([read(first.trim())?, read(last.trim())?])
}

fn pars(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let pars = ends(text, |end| end.parse().ok().filter(|par| (1..=MAX_MOVES).contains(par)))
        .map(|[least, most]| least..=most);
    pars.filter(|pars| !pars.is_empty()).ok_or("it must be the fewest moves and the most, as in 30..50")
}

fn grades(text: &str) -> Result<[Grade; 2], &'static str> {
    ends(text, |end| Grade::ALL.into_iter().find(|grade| grade.name().eq_ignore_ascii_case(end)))
        .ok_or("it must be easy, medium, hard, expert or extreme, or two of those, as in easy..hard")
}

impl Generate {
    pub fn run(self, output: Output) -> Done {
        self.options.check()?;
        let level = self.options.level.open(&self.template)?;
        let is_new = !self.output.exists();
        std::fs::create_dir_all(&self.output).map_err(|error| unwritable(&self.output, error))?;
        let done = Template::new(level, &self.output).map_err(Diagnostics::from).and_then(|it| self.fill(&it, output));
        if is_new {
            // It goes only if it is still empty.
            std::fs::remove_dir(&self.output).ok();
        }
        done
    }

    fn fill(&self, template: &Template, output: Output) -> Done {
        let target = self.curve.curve().map(Target::WinRate).or(self.par.clone().map(Target::Par));
        let generator = Generator {
            template,
            target: target.or(self.grade.map(Target::Grade)),
            count: self.count as usize,
            first_number: 1,
            simulation: self.options.simulation_of(&template.level, USUAL_GAMES),
            patience: Duration::from_secs(self.time),
            cancel: interruption(),
        };
        refuse_existing((0..generator.count).map(|number| generator.file(number)), INSTEAD)?;

        let (bar, written) = (playtest::progress_bar("levels"), Mutex::new(Vec::new()));
        playtest::announce(&bar, &one_line(template.level.title()), self.count.into());
        bar.enable_steady_tick(Duration::from_secs(1));
        let ended = generator.run(&|Generated { file, title, text, measure }| {
            let level = Written { file: file.display().to_string(), title, measure };
            create_all(&[(file, text)], INSTEAD)?;
            written.lock().unwrap_or_else(PoisonError::into_inner).push(level);
            bar.inc(1);
            Ok(())
        });
        drop(bar);
        let written = written.into_inner().unwrap_or_else(PoisonError::into_inner);
        if written.is_empty() {
            ended.clone()?;
        }
        let sheet = (!written.is_empty()).then(|| self.draw_sheet(&written)).transpose()?;
        let (errors, interrupted) = (ended.err().unwrap_or_default(), interruption().load(Ordering::Relaxed));
        report(&errors);
        let document = json!({ "levels": written, "contact_sheet": sheet, "interrupted": interrupted, "errors": findings(&errors) });
        output.show(&document, self.describe(&generator, &written, sheet))?;
        Ok(if written.len() == generator.count { Verdict::Passed } else { Verdict::Failed })
    }

    /// It takes the first name that is free.
    fn draw_sheet(&self, written: &[Written]) -> Result<String, Diagnostics> {
        let shown = written.iter().take(MOST_SHOWN);
        let levels = shown.map(|it| (Location::disk(Path::new(&it.file)), [it.title.clone(), it.measure.to_string()]));
        let mut names = (2..).map(|number| SHEET.replace('.', &format!("-{number}.")));
        let (mut file, mut bytes) = (self.output.join(SHEET), Cursor::new(Vec::new()));
        while file.symlink_metadata().is_ok() {
            file = self.output.join(names.next().unwrap_or_default());
        }
        let drawn = contact_sheet(&Vec::from_iter(levels))?.write_to(&mut bytes, ImageFormat::Png);
        drawn.map_err(|error| Diagnostic::error(format!("cannot draw the contact sheet: {error}")))?;
        create_all(&[(file.clone(), bytes.into_inner())], INSTEAD)?;
        Ok(file.display().to_string())
    }

    fn describe(&self, generator: &Generator<'_>, written: &[Written], sheet: Option<String>) -> String {
        let mut lines = Vec::from_iter(written.iter().map(|it| format!("{}  {}", one_line(&it.file), it.measure)));
        let (simulation, all) = (generator.simulation, counted(generator.count, "level"));
        lines.push(match written.len() == generator.count {
            true => format!("\nWrote {all}."),
            false => format!("\nStopped with {} of {all} written.", written.len()),
        });
        if let Some(Written { measure: Measure::WinRate { .. }, .. }) = written.first() {
            lines.push(format!(
                "Win rates are the {} bot's, on {} fresh seeds each.",
                simulation.tester.bot, simulation.games
            ));
            lines.extend((simulation.tester.bot == Bot::Casual).then(|| CAVEAT.to_owned()));
        }
        lines.extend(sheet.map(|sheet| format!("See them in {}.", one_line(&sheet))));
        lines.join("\n")
    }
}
