//! Finding the move limit and the stars that give a level a wanted difficulty.

use super::report::Report;

use super::simulation::{Ending, Failure, Simulation, Spread, Totals, Watch, round_down};
use crate::engine::{Goal, Puzzle, SCORE};
use crate::level::Level;
use crate::level::rewrite::Change;
use crate::source::Diagnostic;

/// No higher limit is tried, unless the level has one.
const LONGEST_GAME: u32 = 1000;
/// So many games tell whether a limit is high enough to be worth all of them.
const PILOT_GAMES: u64 = 50;
/// The shares of the wins that fall short of the second star and of the third.
const SHORT_OF_STAR: [f64; 2] = [0.45, 0.85];

pub(crate) struct Tuning {
    /// `None` where moves do not decide the game.
    pub moves: Option<u32>,
    /// `None` where wins do not differ in score.
    pub stars: Option<[i64; 3]>,
    /// Of the level with these values, on seeds that had no part in choosing them.
    pub confirmation: Report,
}

impl Tuning {
    /// The keys of the level to set.
    pub fn values(&self) -> Vec<Change> {
        let stars = self.stars.map(|stars| (vec!["stars".into()], stars.to_vec().into()));
        self.moves.map(|moves| (vec!["moves".into()], moves.into())).into_iter().chain(stars).collect()
    }
}

/// A simulation that failed, with the move limit that was being tried if it is not the level's.
pub(crate) struct Setback {
    pub failure: Failure,
    pub simulation: Simulation,
    pub moves: Option<u32>,
}

pub(crate) struct Tuner<'a> {
    pub level: &'a Level,
    pub win_rate: f64,
    pub simulation: Simulation,
    pub watch: Watch<'a>,
    /// Is told what comes next, and of how many games.
    pub announce: &'a dyn Fn(&str, u64),
}

type Tried<T> = Result<T, Box<Setback>>;

impl Tuner<'_> {
    pub fn tune(&self) -> Tried<Tuning> {
        let puzzle = &self.level.puzzle;
        let is_only_timed = puzzle.limits.ticks.is_some() && puzzle.limits.moves.is_none();
        let moves = (puzzle.can_be_won() && !is_only_timed).then(|| self.move_limit()).transpose()?;

        let wins = self.totals("scoring", moves, self.simulation.games)?.winning_scores;
        let mut stars = stars(&wins, puzzle);
        if moves.is_none() && stars.is_none() {
            return Err(self.refuse(match wins.count() {
                0 if !puzzle.can_be_won() && !is_only_timed && puzzle.limits.moves.is_none() => {
                    Diagnostic::error("there is nothing to tune: the level has neither a goal nor a limit")
                }
                0 => Diagnostic::error(format!("the {} bot won no game, so no stars can be set", self.simulation.bot)),
                _ => Diagnostic::error("there is nothing to tune: neither moves nor the score tell games apart"),
            }));
        }

        let fresh = Simulation { seed: self.simulation.seed_of(self.simulation.games), ..self.simulation };
        let mut confirmation = self.play("confirming", fresh, moves, stars)?;
        // Every win earns the first star, so lowering it changes nothing that was confirmed.
        if let (Some([first, ..]), Some(lowest)) = (&mut stars, confirmation.totals.winning_scores.range()) {
            *first = round_down(lowest.0, 2).min(*first);
            confirmation.stars[0].score = Some(*first);
        }
        Ok(Tuning { moves, stars, confirmation })
    }

    /// Games under a generous limit tell the win rate of every lower one.
    fn move_limit(&self) -> Tried<u32> {
        let own = self.level.puzzle.limits.moves.unwrap_or(0);
        let (highest, games) = (own.max(LONGEST_GAME), self.simulation.games);
        let mut limit = (2 * own).clamp(50, highest);
        let win_rate = |totals: &Totals| totals.share(totals.ended(Ending::Won));
        let totals = loop {
            let settles = |totals: &Totals| {
                win_rate(totals) >= self.win_rate || totals.ended(Ending::OutOfMoves) == 0 || limit == highest
            };
            let pilot = self.totals("scouting", Some(limit), games.min(PILOT_GAMES))?;
            if limit == highest && win_rate(&pilot) < self.win_rate / 4.0 {
                break pilot;
            }
            if settles(&pilot) {
                let all = self.totals("searching", Some(limit), games)?;
                if settles(&all) {
                    break all;
                }
            }
            limit = (4 * limit).min(highest);
        };
        let miss = |&(_, rate): &(u32, f64)| (rate - self.win_rate).abs();
        let nearest = totals.win_rates().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let is_in_reach = super::report::interval(totals.ended(Ending::Won), totals.games())[1] >= self.win_rate;
        nearest.filter(|_| is_in_reach).map(|(moves, _)| moves.max(1)).ok_or_else(|| {
            let (bot, best, wanted) = (self.simulation.bot, 100.0 * win_rate(&totals), 100.0 * self.win_rate);
            let message = format!("no move limit gives {wanted:.0}%: with {limit} moves the {bot} bot wins {best:.0}%");
            self.refuse(Diagnostic::error(message).help(
                "ease the goals, ask for a lower `--win-rate`, or try `--bot planner`; `solve` is for exact puzzles",
            ))
        })
    }

    fn totals(&self, stage: &str, moves: Option<u32>, games: u64) -> Tried<Totals> {
        Ok(self.play(stage, Simulation { games, overtime: false, ..self.simulation }, moves, None)?.totals)
    }

    fn play(&self, stage: &str, simulation: Simulation, moves: Option<u32>, stars: Option<[i64; 3]>) -> Tried<Report> {
        (self.announce)(stage, simulation.games);
        let limited = self.level.with_move_limit(moves.or(self.level.puzzle.limits.moves));
        let mut level = limited.map_err(|error| self.refuse(error))?;
        level.stars = stars.map_or(level.stars, Vec::from);
        let moves = moves.filter(|&moves| self.level.puzzle.limits.moves != Some(moves));
        let results = simulation.run(&level, self.watch).map_err(|failure| Setback { failure, simulation, moves })?;
        match Report::new(&level, &simulation, results) {
            report if report.interrupted => Err(self.refuse(Diagnostic::error("interrupted: nothing was changed"))),
            report => Ok(report),
        }
    }

    fn refuse(&self, error: Diagnostic) -> Box<Setback> {
        Box::new(Setback { failure: error.into(), simulation: self.simulation, moves: None })
    }
}

/// Three rising scores, as round as they can be: one that every win has, and two that some have.
fn stars(wins: &Spread, puzzle: &Puzzle) -> Option<[i64; 3]> {
    let (lowest, highest) = wins.range().filter(|(lowest, highest)| lowest < highest)?;
    let asked = puzzle.goals.iter().filter_map(|goal| match *goal {
        Goal::Reach { counter: SCORE, target } => Some(target),
        _ => None,
    });
    // Without a score to reach, a player may win with less than any bot did.
    let first =
        asked.max().map_or_else(|| lowest.saturating_sub(lowest.saturating_abs() / 4), |asked| asked.min(lowest));
    let [second, third] = SHORT_OF_STAR.map(|share| wins.quantile(share));
    let rises = |stars: &[i64; 3]| stars.is_sorted_by(|a, b| a < b);
    let choices = [[first, second, third], [first, second, highest], [first, first.midpoint(highest), highest]];
    choices.into_iter().find_map(|stars| (2..=4).map(|digits| stars.map(|star| round_down(star, digits))).find(rises))
}
