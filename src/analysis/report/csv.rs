//! Reports for a spreadsheet: a row for each level.

use super::Report;
use crate::source::Diagnostic;

type Column = (&'static str, fn(&Report) -> String);

const COLUMNS: [Column; 31] = [
    ("level", |report| text(&report.level)),
    ("title", |report| text(&report.title)),
    ("rules", |report| text(&report.rules)),
    ("bot", |report| report.bot.to_string()),
    ("seed", |report| report.seed.to_string()),
    ("games", |report| report.games.to_string()),
    ("wins", |report| report.wins.to_string()),
    ("win_rate", |report| decimal(report.win_rate)),
    ("interval_low", |report| decimal(report.interval[0])),
    ("interval_high", |report| decimal(report.interval[1])),
    ("move_limit", |report| optional(report.move_limit)),
    ("moves", |report| report.moves.to_string()),
    ("score_p10", |report| report.score.p10.to_string()),
    ("score_median", |report| report.score.median.to_string()),
    ("score_p90", |report| report.score.p90.to_string()),
    ("star_1", |report| star(report, 0)),
    ("star_2", |report| star(report, 1)),
    ("star_3", |report| star(report, 2)),
    ("most_missed_goal", |report| optional(most_missed(report).map(|goal| text(&goal.goal)))),
    ("mean_shortfall", |report| optional(most_missed(report).map(|goal| decimal(goal.mean_shortfall)))),
    ("reshuffles", |report| report.reshuffles.to_string()),
    ("legal_per_move", |report| decimal(report.legal_per_move)),
    ("cleared_per_move", |report| decimal(report.cleared_per_move)),
    ("waves_per_move", |report| decimal(report.waves_per_move)),
    ("reaction_ms", |report| optional(report.reaction_ms)),
    ("cap", |report| report.cap.to_string()),
    ("capped", |report| report.endings.capped.to_string()),
    ("skill", |report| optional(report.skill)),
    ("win_rate_unskilled", |report| optional(report.skills.as_ref().map(|skills| decimal(skills.ends()[0])))),
    ("win_rate_skilled", |report| optional(report.skills.as_ref().map(|skills| decimal(skills.ends()[1])))),
    ("decided_by", |report| optional(report.skills.as_ref().map(|skills| skills.decided_by.name()))),
];

pub(crate) fn csv(reports: &[Report]) -> Result<String, Diagnostic> {
    let write = || -> Result<String, Box<dyn std::error::Error>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(COLUMNS.map(|(name, _)| name))?;
        for report in reports {
            writer.write_record(COLUMNS.map(|(_, value)| value(report)))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    };
    write().map_err(|error| Diagnostic::error(format!("cannot write the CSV: {error}")))
}

/// A spreadsheet would run text that begins like a formula, unless an apostrophe comes first.
fn text(text: &str) -> String {
    let is_like_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_like_formula { "'" } else { "" })
}

fn decimal(number: f64) -> String {
    format!("{number:.4}")
}

fn optional(value: Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn star(report: &Report, number: usize) -> String {
    optional(report.stars.get(number).map(|star| decimal(star.rate)))
}

fn most_missed(report: &Report) -> Option<&super::GoalMisses> {
    report.goals.iter().filter(|goal| goal.missed > 0).max_by_key(|goal| goal.missed)
}
