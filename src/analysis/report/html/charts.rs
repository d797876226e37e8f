//! Charts, as SVG.

use super::{Report, joined, percent};
use crate::source::escaped_html;

const HEIGHT: f64 = 270.0;
const WIDTH: f64 = 500.0;
/// The room for labels: left, top, right and bottom.
const MARGINS: [f64; 4] = [44.0, 26.0, 18.0, 28.0];
/// The width that each label below a chart needs.
const LABEL_WIDTH: f64 = 56.0;

/// Axes from a range of numbers across, and shares from 0 up.
struct Plot {
    width: f64,
    across: (f64, f64),
    top: f64,
}

impl Plot {
    fn x(&self, value: f64) -> f64 {
        let ((from, to), [left, _, right, _]) = (self.across, MARGINS);
        (left + (self.width - left - right) * (value - from) / (to - from).max(1.0)).round()
    }

    fn y(&self, share: f64) -> f64 {
        let [_, top, _, bottom] = MARGINS;
        (HEIGHT - bottom - (HEIGHT - top - bottom) * share / self.top).round()
    }

    fn line(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        let points: Vec<_> = points.map(|(value, share)| (self.x(value), self.y(share))).collect();
        let (Some((start, _)), Some((end, _))) = (points.first(), points.last()) else { return String::new() };
        let (path, floor) = (joined(&points, |(x, y)| format!("{x},{y} ")), self.y(0.0));
        format!(r#"<polygon class="area" points="{start},{floor} {path}{end},{floor}"/><polyline points="{path}"/>"#)
    }

    /// A labelled upright line, if the value is on the chart.
    fn mark(&self, value: f64, label: &str) -> String {
        let (x, top, floor) = (self.x(value), self.y(self.top), self.y(0.0));
        let anchor = if x > self.width - LABEL_WIDTH { "end" } else { "middle" };
        match (self.across.0..=self.across.1).contains(&value) {
            true => format!(
                r#"<path class="mark" d="M{x} {top}V{floor}"/><text class="mark" x="{x}" y="{}" text-anchor="{anchor}">{label}</text>"#,
                top - 8.0
            ),
            false => String::new(),
        }
    }

    /// `ticks` are labelled as far as there is room.
    fn svg(&self, name: &str, ticks: &[i64], body: &str) -> String {
        let (width, left, right) = (self.width, MARGINS[0], self.width - MARGINS[2]);
        let rules = joined((0..=4).map(|quarter| self.top * f64::from(quarter) / 4.0), |share| {
            let (x, y, label) = (left - 8.0, self.y(share), 100.0 * share);
            format!(
                r#"<path class="rule" d="M{left} {y}H{right}"/><text x="{x}" y="{y}" dy="4" text-anchor="end">{label:.0}%</text>"#
            )
        });
        let step = ticks.len().div_ceil((width / LABEL_WIDTH) as usize).max(1);
        let labels = joined(ticks.iter().step_by(step), |&tick| {
            format!(r#"<text x="{}" y="{}" text-anchor="middle">{tick}</text>"#, self.x(tick as f64), HEIGHT - 8.0)
        });
        format!(
            r#"<svg class="chart" viewBox="0 0 {width} {HEIGHT}" role="img" aria-label="{name}">{rules}{labels}{body}</svg>"#
        )
    }

    fn dot(&self, value: f64, share: f64, class: &str, tip: &str) -> String {
        format!(
            r#"<circle class="{class}" cx="{}" cy="{}" r="5"><title>{tip}</title></circle>"#,
            self.x(value),
            self.y(share)
        )
    }
}

pub(super) fn by_move_limit(report: &Report) -> Option<String> {
    let limits = &report.win_rate_by_moves;
    let [first, .., last] = limits[..] else { return None };
    let plot = Plot { width: WIDTH, across: (first.moves.into(), last.moves.into()), top: 1.0 };
    let line = plot.line(limits.iter().map(|limit| (limit.moves.into(), limit.win_rate)));
    let own = joined(report.move_limit, |moves| plot.mark(moves.into(), &format!("{moves} moves")));
    let dots = joined(limits, |limit| {
        let class = if Some(limit.moves) == report.move_limit { "own" } else { "hidden" };
        plot.dot(
            limit.moves.into(),
            limit.win_rate,
            class,
            &format!("{} moves: {}", limit.moves, percent(limit.win_rate)),
        )
    });
    let ticks: Vec<i64> = limits.iter().map(|limit| limit.moves.into()).collect();
    Some(plot.svg("Win rate by move limit", &ticks, &[line, own, dots].concat()))
}

pub(super) fn scores(report: &Report) -> Option<String> {
    let bars = &report.score.histogram;
    let [first, second, ..] = &bars[..] else { return None };
    let (start, step) = (first.from as f64, second.from as f64 - first.from as f64);
    let tallest = report.totals.share(bars.iter().map(|bar| bar.games).max()?);
    // Each quarter of the axis is a whole percentage.
    let top = (tallest * 25.0).ceil() / 25.0;
    let plot = Plot { width: WIDTH, across: (start, start + step * bars.len() as f64), top };
    let columns = joined(bars, |bar| {
        let share = report.totals.share(bar.games);
        let (x, y) = (plot.x(bar.from as f64) + 1.0, plot.y(share));
        let (width, height) = (plot.x(bar.from as f64 + step) - x - 1.0, plot.y(0.0) - y);
        let tip = format!("{} to {}: {}", bar.from, bar.to, percent(share));
        format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3"><title>{tip}</title></rect>"#)
    });
    let stars = joined(report.stars.iter().zip(1..), |(star, count)| {
        joined(star.score, |score| plot.mark(score as f64, &"★".repeat(count)))
    });
    let ticks: Vec<i64> = bars.iter().map(|bar| bar.from).collect();
    Some(plot.svg("Scores", &ticks, &[columns, stars].concat()))
}

pub(super) fn curve(reports: &[Report]) -> String {
    let plot = Plot { width: 2.0 * WIDTH, across: (0.5, reports.len() as f64 + 0.5), top: 1.0 };
    let numbered = || (1..).map(f64::from).zip(reports);
    let line = plot.line(numbered().map(|(number, report)| (number, report.win_rate)));
    let dots = joined(numbered(), |(number, report)| {
        let (x, [low, high]) = (plot.x(number), report.interval.map(|end| plot.y(end)));
        let tip = format!("{}: {}", escaped_html(&report.title), percent(report.win_rate));
        format!(r#"<path class="whisker" d="M{x} {low}V{high}"/>{}"#, plot.dot(number, report.win_rate, "own", &tip))
    });
    plot.svg("Win rate by level", &(1..=reports.len() as i64).collect::<Vec<_>>(), &[line, dots].concat())
}
