//! Reports for a terminal.

use std::fmt::{self, Formatter};

use super::{AtLimit, Report};
use crate::analysis::skills::SkillRange;
use crate::source::counted;

const BAR_CELLS: usize = 24;
/// The most move limits that are shown.
const LIMIT_ROWS: usize = 9;
const NAME_CHARS: usize = 32;

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A bar in eighths of a character, padded to the width of a full one.
fn bar(share: f64) -> String {
    let eighths = (share * 8.0 * BAR_CELLS as f64).round() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:BAR_CELLS$}", "█".repeat(eighths / 8) + tip)
}

fn row(f: &mut Formatter<'_>, label: impl fmt::Display, filled: f64, share: f64, remark: &str) -> fmt::Result {
    write!(f, "\n  {:>12} {} {:>6}{remark}", label.to_string(), bar(filled), percent(share))
}

impl Report {
    pub fn win_rate_in_words(&self) -> String {
        let [low, high] = self.interval.map(percent);
        format!("{} (95% interval: {low} to {high})", percent(self.win_rate))
    }

    fn write_summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { title, level, games, seed, seconds, legal_per_move, cleared_per_move, waves_per_move, .. } = self;
        writeln!(f, "{title} ({level})")?;
        writeln!(f, "{} by {} from seed {seed}, in {seconds:.2} s", counted(*games, "game"), self.player())?;
        self.notes().iter().try_for_each(|note| writeln!(f, "{note}"))?;
        let difficulty = self.difficulty.unwrap_or("the level has no goal");
        writeln!(f, "\nWin rate    {}: {difficulty}", self.win_rate_in_words())?;
        let endings: Vec<_> = self.endings().map(|(name, share)| format!("{} {name}", percent(share))).collect();
        writeln!(f, "Endings     {}", endings.join(", "))?;
        writeln!(f, "Moves       {:.1} a game, each with {legal_per_move:.2} legal actions", self.moves_per_game())?;
        if *waves_per_move > 0.0 {
            writeln!(f, "Clears      {cleared_per_move:.2} tiles and {waves_per_move:.3} waves a move")?;
        }
        let (each, affected) = (self.totals.share(self.reshuffles), self.totals.share(self.reshuffled_games));
        write!(f, "Reshuffles  {each:.2} a game, in {} of games", percent(affected))
    }

    fn write_goals(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = self.goals.iter().map(|goal| goal.goal.chars().count()).max().unwrap_or(0);
        for (number, goal) in self.goals.iter().enumerate() {
            write!(f, "{}\n  {:width$}  ", if number == 0 { "\n\nGoals" } else { "" }, goal.goal)?;
            match goal.missed {
                0 => write!(f, "never missed")?,
                _ => write!(f, "missed in {}, by {:.1} on average", percent(goal.missed_rate), goal.mean_shortfall)?,
            }
        }
        Ok(())
    }

    fn write_limits(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let limits = &self.win_rate_by_moves;
        let Some(last) = limits.len().checked_sub(1) else { return Ok(()) };
        let is_own = |limit: &AtLimit| Some(limit.moves) == self.move_limit;
        let (anchor, step) = (limits.iter().position(is_own).unwrap_or(last), limits.len().div_ceil(LIMIT_ROWS));
        write!(f, "\n\nWin rate by move limit")?;
        limits.iter().skip(anchor % step).step_by(step).try_for_each(|limit| {
            row(f, limit.moves, limit.win_rate, limit.win_rate, if is_own(limit) { "  this level" } else { "" })
        })
    }

    fn write_skills(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(SkillRange { games, win_rates, decided_by }) = &self.skills else { return Ok(()) };
        let (games, decider) = (counted(*games, "game"), decided_by.name());
        write!(f, "\n\nWin rate by the casual bot's skill, {games} each: decided by {decider}")?;
        win_rates.iter().try_for_each(|at| row(f, format!("{:.2}", at.skill), at.win_rate, at.win_rate, ""))
    }

    fn write_scores(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let super::Scores { min, p10, median, p90, max, histogram, .. } = &self.score;
        if min == max {
            return write!(f, "\n\nScore: always {min}");
        }
        write!(f, "\n\nScore: median {median}; 80% of games from {p10} to {p90}; all from {min} to {max}")?;
        let tallest = histogram.iter().map(|bar| bar.games).max().unwrap_or(1) as f64;
        (histogram.iter()).try_for_each(|bar| {
            row(f, format!("{}+", bar.from), bar.games as f64 / tallest, self.totals.share(bar.games), "")
        })
    }

    fn write_stars(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\n\nStars")?;
        self.stars.iter().zip(1..).try_for_each(|(star, count)| {
            let needs = star.score.map_or(String::new(), |score| format!("  from {score}"));
            row(f, "★".repeat(count), star.rate, star.rate, &needs)
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.games == 0 {
            return write!(f, "{} ({})\nInterrupted before any game was finished.", self.title, self.level);
        }
        self.write_summary(f)?;
        self.write_goals(f)?;
        self.write_skills(f)?;
        self.write_limits(f)?;
        self.write_scores(f)?;
        self.write_stars(f)
    }
}

/// The difficulty of several levels, a line each.
pub(crate) fn curve(reports: &[Report]) -> String {
    let Some(first) = reports.first() else { return "No level was played.".to_owned() };
    let width = reports.iter().map(|report| report.title.chars().count()).fold(5, usize::max).min(NAME_CHARS);
    let mut lines = vec![
        format!("Difficulty curve: {} a level by {}\n", counted(first.games, "game"), first.player()),
        format!("  # {:width$} Moves {:BAR_CELLS$}   Wins  95% interval  Median  Top star", "Level", ""),
    ];
    let mut notes: Vec<(String, Vec<String>)> = Vec::new();
    for (report, number) in reports.iter().zip(1_usize..) {
        let [low, high] = report.interval.map(|end| 100.0 * end);
        lines.push(format!(
            "{number:3} {:width$.width$} {:>5} {} {:>6}  {low:4.0} to {high:3.0}% {:7} {:>9}  {}{}",
            report.title,
            report.move_limit.map_or("-".to_owned(), |moves| moves.to_string()),
            bar(report.win_rate),
            percent(report.win_rate),
            report.score.median,
            percent(report.stars.last().map_or(0.0, |star| star.rate)),
            report.difficulty.unwrap_or("no goal"),
            report.skills.as_ref().map(|skills| format!("; {}", skills.in_words())).unwrap_or_default(),
        ));
        for note in report.notes() {
            match notes.iter_mut().find(|(known, _)| *known == note) {
                Some((_, levels)) => levels.push(number.to_string()),
                None => notes.push((note, vec![number.to_string()])),
            }
        }
    }
    lines.extend((!notes.is_empty()).then(String::new));
    lines.extend(notes.into_iter().map(|(note, levels)| match levels.len() == reports.len() {
        true => note,
        false => format!("Level {}: {note}", levels.join(", ")),
    }));
    lines.join("\n")
}
