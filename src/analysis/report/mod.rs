//! What a designer is told about a level. The fields are those of the JSON.

mod csv;
mod html;
mod text;

use serde::Serialize;

pub(crate) use self::csv::csv;
pub(crate) use html::page;
pub(crate) use text::{curve, percent};

use super::bot::Bot;
use super::concealed;
use super::simulation::{Ending, Results, Simulation, Spread, Totals};
use super::skills::{CAVEAT, SkillRange};
use crate::level::Level;
use crate::source::one_line;

/// The most bars in a histogram.
const BARS: i128 = 16;
/// The most move limits that are listed.
const LIMITS: u32 = 200;

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    pub level: String,
    pub title: String,
    pub rules: String,
    pub bot: Bot,
    /// Of the casual bot.
    pub skill: Option<f64>,
    pub seed: u64,
    pub same_deal: bool,
    pub games: u64,
    /// Fewer games were played than were asked for.
    pub interrupted: bool,
    pub wins: u64,
    pub win_rate: f64,
    pub interval: [f64; 2],
    pub difficulty: Option<&'static str>,
    pub moves: u64,
    pub seconds: f64,
    pub legal_per_move: f64,
    pub cleared_per_move: f64,
    pub waves_per_move: f64,
    pub move_limit: Option<u32>,
    pub reaction_ms: Option<u64>,
    pub cap: u64,
    pub endings: Endings,
    pub score: Scores,
    pub win_rate_by_moves: Vec<AtLimit>,
    pub goals: Vec<GoalMisses>,
    pub stars: Vec<Star>,
    /// `None` unless it was measured.
    pub skills: Option<SkillRange>,
    pub reshuffles: u64,
    pub reshuffled_games: u64,
    /// Why the figures may mislead.
    pub warnings: Vec<String>,
    /// The level sets a seed, but the games were dealt from others too.
    #[serde(skip)]
    ignores_own_seed: bool,
    #[serde(skip)]
    pub(super) totals: Totals,
}

#[derive(Debug, Serialize)]
pub(crate) struct Endings {
    won: u64,
    out_of_moves: u64,
    out_of_time: u64,
    lost: u64,
    stuck: u64,
    capped: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Scores {
    mean: f64,
    min: i64,
    p10: i64,
    median: i64,
    p90: i64,
    max: i64,
    histogram: Vec<Bar>,
}

/// The games that scored at least `from`, and less than `to`.
#[derive(Debug, Serialize)]
struct Bar {
    from: i64,
    to: i64,
    games: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct AtLimit {
    moves: u32,
    win_rate: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct GoalMisses {
    goal: String,
    missed: u64,
    missed_rate: f64,
    /// Over the games that missed it.
    mean_shortfall: f64,
    median_shortfall: i64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Star {
    /// `None` if the level gives its stars by other means.
    pub score: Option<i64>,
    /// The share of all games that earned it.
    pub rate: f64,
}

impl Report {
    pub fn new(level: &Level, simulation: &Simulation, Results { totals, elapsed, overtime }: Results) -> Self {
        let (puzzle, bot) = (&level.puzzle, simulation.tester.bot);
        let (games, wins) = (totals.games(), totals.ended(Ending::Won));
        let per_move = |count: u64| count as f64 / totals.moves.max(1) as f64;
        let [won, out_of_moves, out_of_time, lost, stuck, capped] = Ending::ALL.map(|ending| totals.ended(ending));
        let goals = puzzle.describe_goals().zip(&totals.shortfalls).map(|(goal, short)| GoalMisses {
            goal: one_line(&goal),
            missed: short.count(),
            missed_rate: totals.share(short.count()),
            mean_shortfall: short.mean(),
            median_shortfall: short.quantile(0.5),
        });
        let stars = (totals.stars.iter().enumerate())
            .map(|(star, &games)| Star { score: level.stars.get(star).copied(), rate: totals.share(games) });

        Self {
            level: one_line(&level.location.to_string()),
            title: one_line(&level.title),
            rules: one_line(&level.rules_name),
            bot,
            skill: (bot == Bot::Casual).then_some(simulation.tester.skill),
            seed: simulation.seed,
            same_deal: simulation.same_deal.is_some(),
            games,
            interrupted: games < simulation.games,
            wins,
            win_rate: totals.share(wins),
            interval: interval(wins, games),
            difficulty: (puzzle.can_be_won() && games > 0).then(|| difficulty(totals.share(wins))),
            moves: totals.moves,
            seconds: elapsed.as_secs_f64(),
            legal_per_move: totals.legal as f64 / totals.decisions.max(1) as f64,
            cleared_per_move: per_move(totals.cleared),
            waves_per_move: per_move(totals.waves),
            move_limit: puzzle.limits.moves,
            reaction_ms: (simulation.reaction_ticks(puzzle))
                .map(|ticks| u64::from(ticks) * u64::from(puzzle.rules.tick_ms())),
            cap: simulation.turn_cap(puzzle),
            endings: Endings { won, out_of_moves, out_of_time, lost, stuck, capped },
            score: Scores::new(&totals.scores),
            win_rate_by_moves: match puzzle.can_be_won() {
                true => by_move_limit(&totals, puzzle.limits.moves, overtime),
                false => Vec::new(),
            },
            goals: goals.collect(),
            stars: stars.collect(),
            skills: None,
            reshuffles: totals.reshuffles,
            reshuffled_games: totals.reshuffled_games,
            warnings: Vec::from_iter(
                (bot != Bot::Random).then(|| concealed::warning(level)).flatten().as_deref().map(one_line),
            ),
            ignores_own_seed: level.seed.is_some() && simulation.same_deal.is_none(),
            totals,
        }
    }

    /// Such as "the greedy bot".
    pub fn player(&self) -> String {
        format!("the {} bot{}", self.bot, self.skill.map(|skill| format!(" at skill {skill}")).unwrap_or_default())
    }

    fn moves_per_game(&self) -> f64 {
        self.totals.share(self.moves)
    }

    /// The endings that occurred, in words, each with its share of the games.
    fn endings(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let name = |ending| match ending {
            Ending::Won => "won",
            Ending::OutOfMoves => "out of moves",
            Ending::OutOfTime => "out of time",
            Ending::Lost => "lost by a rule",
            Ending::Stuck => "stuck",
            Ending::Capped => "stopped at the cap",
        };
        let occurred = Ending::ALL.into_iter().filter(|&ending| self.totals.ended(ending) > 0);
        occurred.map(move |ending| (name(ending), self.totals.share(self.totals.ended(ending))))
    }

    /// What must be known to read the figures rightly.
    pub fn notes(&self) -> Vec<String> {
        let is_open_ended = self.move_limit.is_none() || self.reaction_ms.is_some() || self.endings.capped > 0;
        let notes = [
            self.interrupted.then(|| "Interrupted: these are the games that were finished.".to_owned()),
            self.reaction_ms.map(|ms| format!("The bot has a reaction delay of {ms} ms before each action.")),
            is_open_ended.then(|| format!("A game is stopped at a cap of {} turns, and is then no win.", self.cap)),
            self.same_deal
                .then(|| "Every game has the same deal and the same draws; --any-deal varies them.".to_owned()),
            (self.skill.is_some() || self.skills.is_some()).then(|| CAVEAT.to_owned()),
            self.ignores_own_seed
                .then(|| "The level's players get the deal of its seed, but each game here has its own.".to_owned()),
        ];
        self.warnings.iter().cloned().chain(notes.into_iter().flatten()).collect()
    }
}

impl Scores {
    fn new(scores: &Spread) -> Self {
        let (min, max) = scores.range().unwrap_or_default();
        let [p10, median, p90] = [0.1, 0.5, 0.9].map(|share| scores.quantile(share));
        Self { mean: scores.mean(), min, p10, median, p90, max, histogram: histogram(scores) }
    }
}

/// Bars of one round width. The last also takes the rare scores far above the rest.
fn histogram(scores: &Spread) -> Vec<Bar> {
    let Some((min, max)) = scores.range() else { return Vec::new() };
    let (low, high) = (i128::from(min), i128::from(scores.quantile(0.995)));
    let mut widths = (0..20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
    let width = widths.find(|width| high.div_euclid(*width) - low.div_euclid(*width) < BARS).unwrap_or(1);
    let (first, last) = (low.div_euclid(width), high.div_euclid(width));
    let edge = |bar: i128| (bar * width).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let to = |bar: i128| edge(if bar == last { i128::from(max).div_euclid(width) + 1 } else { bar + 1 });
    let mut bars: Vec<Bar> = (first..=last).map(|bar| Bar { from: edge(bar), to: to(bar), games: 0 }).collect();
    for (score, games) in scores.values() {
        bars[(i128::from(score).div_euclid(width).min(last) - first) as usize].games += games;
    }
    bars
}

/// From the first limit that wins a game to the last that was played, with the level's own.
fn by_move_limit(totals: &Totals, own: Option<u32>, overtime: Option<u32>) -> Vec<AtLimit> {
    let rates: Vec<(u32, f64)> = totals.win_rates().collect();
    let (Some(&(first, _)), Some(&(last, _))) = (rates.first(), rates.last()) else { return Vec::new() };
    let (first, last) = (own.map_or(first, |own| own.min(first)), overtime.or(own).unwrap_or(last));
    let step = (last - first) / LIMITS + 1;
    let at = |moves: u32| {
        let reached = &rates[..rates.partition_point(|&(after, _)| after <= moves)];
        AtLimit { moves, win_rate: reached.last().map_or(0.0, |&(_, rate)| rate) }
    };
    (first..=last).filter(|moves| moves.abs_diff(own.unwrap_or(last)) % step == 0).map(at).collect()
}

/// Wilson's 95% interval, which stays sound near 0 and 1.
pub(super) fn interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let (won, lost, all) = (wins as f64, (games - wins) as f64, games as f64 + Z * Z);
    let centre = (won + Z * Z / 2.0) / all;
    let margin = Z * (won * lost / games.max(1) as f64 + Z * Z / 4.0).sqrt() / all;
    [if wins == 0 { 0.0 } else { centre - margin }, if wins == games { 1.0 } else { centre + margin }]
}

fn difficulty(win_rate: f64) -> &'static str {
    match win_rate {
        0.9.. => "very easy",
        0.7.. => "easy",
        0.45.. => "medium",
        0.2.. => "hard",
        0.0 => "never won",
        _ => "very hard",
    }
}

#[cfg(test)]
mod tests {
    use super::interval;

    #[test]
    fn the_interval_is_wilsons() {
        let thousandths = |wins, games| interval(wins, games).map(|end| (end * 1000.0).round());
        assert_eq!(thousandths(60, 100), [502.0, 691.0]);
        assert_eq!(thousandths(0, 10), [0.0, 278.0]);
        assert_eq!(thousandths(0, 0), [0.0, 1000.0]);
    }
}
