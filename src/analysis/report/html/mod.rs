//! Reports as one page that needs no other file, and runs no script.

mod board;
mod charts;

use super::{Report, percent};
use crate::analysis::skills::SkillRange;
use crate::level::Level;
use crate::source::escaped_html;
use board::Sprites;

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// `reports` are those of `levels`, in order. The thread needs a large stack.
pub(crate) fn page(levels: &[impl AsRef<Level>], reports: &[Report]) -> String {
    let mut sprites = Sprites::default();
    let sections = levels.iter().zip(reports).zip(1..);
    let sections = joined(sections, |((level, report), number)| section(level.as_ref(), report, number, &mut sprites));
    let (title, overview) = match reports {
        [only] => (escaped_html(&only.title), String::new()),
        _ => ("Difficulty curve".to_owned(), overview(reports)),
    };
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title} · Tilewright playtest</title>
<style>
{style}</style>
</head>
<body>
<p class="brand">Tilewright playtest</p>
{overview}{sections}<footer>Every figure comes from games that bots played. People play differently.</footer>
{definitions}
</body>
</html>
"#,
        style = include_str!("style.css"),
        definitions = sprites.definitions(),
    )
}

fn overview(reports: &[Report]) -> String {
    let rows = joined(reports.iter().zip(1..), |(report, number)| {
        format!(
            "<tr><td>{number}<td><a href=\"#level-{number}\">{}</a><td>{}<td>{}<td>{}<td>{}<td>{}\n",
            escaped_html(&report.title),
            report.move_limit.map_or("–".to_owned(), |moves| moves.to_string()),
            percent(report.win_rate),
            report.score.median,
            percent(report.stars.last().map_or(0.0, |star| star.rate)),
            badge(report),
        )
    });
    let table = format!("<table><tr><th>#<th>Level<th>Moves<th>Wins<th>Median score<th>Top star<th>\n{rows}</table>");
    let chart = card("Win rate by level", "With its 95% interval", &[charts::curve(reports), table].concat());
    format!("<section><h1>Difficulty curve</h1>{chart}</section>\n")
}

fn section(level: &Level, report: &Report, number: usize, sprites: &mut Sprites) -> String {
    let (Report { games, seed, .. }, player) = (report, report.player());
    let notes = joined(report.notes(), |note| format!("<p class=\"note\">{}</p>", escaped_html(&note)));
    let cards = [
        board::start(level, report.seed, sprites)
            .map(|svg| card("The board", &format!("As dealt from seed {seed}"), &svg)),
        report.totals.heat.as_ref().map(|heat| {
            let (what, svg) = board::heat_map(level, heat, *games);
            card("Heat map", &format!("{what} in each cell, a game"), &svg)
        }),
        charts::by_move_limit(report).map(|svg| card("Win rate by move limit", "Games won within so many moves", &svg)),
        report.skills.as_ref().map(skills),
        charts::scores(report).map(|svg| card("Score", "The share of games in each range", &svg)),
        Some(card("Stars", "How often each is earned", &stars(report))),
        Some(card("How games end", "And which goals they miss", &endings(report))),
    ];
    format!(
        "<section id=\"level-{number}\">\n<h1>{} {}</h1>\n\
         <p class=\"about\">{} · {games} games by {player} from seed {seed}</p>{notes}\n\
         <div class=\"figures\">{}</div>\n<div class=\"cards\">{}</div>\n</section>\n",
        escaped_html(&report.title),
        badge(report),
        escaped_html(&report.level),
        figures(report),
        cards.into_iter().flatten().collect::<String>(),
    )
}

fn badge(report: &Report) -> String {
    let difficulty = report.difficulty.unwrap_or("no goal");
    format!("<span class=\"badge {}\">{difficulty}</span>", difficulty.replace(' ', "-"))
}

fn figures(report: &Report) -> String {
    let ([low, high], score) = (report.interval.map(percent), &report.score);
    let reshuffled = percent(report.totals.share(report.reshuffled_games));
    let figures = [
        ("Win rate", percent(report.win_rate), format!("95% interval: {low} to {high}")),
        ("Median score", score.median.to_string(), format!("80% from {} to {}", score.p10, score.p90)),
        (
            "Moves a game",
            format!("{:.1}", report.moves_per_game()),
            format!("{:.1} legal actions a move", report.legal_per_move),
        ),
        (
            "Reshuffles a game",
            format!("{:.2}", report.totals.share(report.reshuffles)),
            format!("in {reshuffled} of games"),
        ),
    ];
    joined(figures, |(name, value, detail)| {
        format!("<div><small>{name}</small><b>{value}</b><small>{detail}</small></div>")
    })
}

fn skills(range: &SkillRange) -> String {
    let caption = format!("The casual bot, {} games each. Decided by {}.", range.games, range.decided_by.name());
    let meters = joined(&range.win_rates, |at| meter(&format!("skill {}", at.skill), at.win_rate, "good"));
    card("Win rate by skill", &caption, &meters)
}

fn stars(report: &Report) -> String {
    joined(report.stars.iter().zip(1..), |(star, count)| {
        let needs = star.score.map_or(String::new(), |score| format!(" from {score}"));
        meter(&format!("<span class=\"star\">{}</span>{needs}", "★".repeat(count)), star.rate, "gold")
    })
}

fn endings(report: &Report) -> String {
    let endings =
        joined(report.endings(), |(name, share)| meter(name, share, if name == "won" { "good" } else { "plain" }));
    let goals = joined(&report.goals, |goal| {
        let by = if goal.missed > 0 {
            format!(" <small>by {:.1} on average</small>", goal.mean_shortfall)
        } else {
            String::new()
        };
        meter(&format!("missed: {}{by}", escaped_html(&goal.goal)), goal.missed_rate, "bad")
    });
    [endings, goals].concat()
}

/// `label` is markup.
fn meter(label: &str, share: f64, colour: &str) -> String {
    let share = percent(share);
    format!(
        "<div class=\"meter\"><span>{label}</span><b>{share}</b><div><i class=\"{colour}\" style=\"width:{share}\"></i></div></div>"
    )
}

fn card(heading: &str, caption: &str, body: &str) -> String {
    format!("<div class=\"card\"><h2>{heading}</h2><small>{caption}</small>\n{body}</div>\n")
}

fn joined<T>(items: impl IntoIterator<Item = T>, markup: impl FnMut(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}
