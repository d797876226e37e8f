//! Finding the move limit or the goals, and the stars, that give a level a wanted difficulty.

mod stars;
pub(crate) mod targets;

pub(super) use self::stars::stars;
use super::report::{Report, interval};
use super::simulation::{Ending, Failure, Results, Simulation, Totals, Watch, round_down};
use crate::engine::Puzzle;
use crate::level::Level;
use crate::level::rewrite::Change;
use crate::source::Diagnostic;

/// No higher limit is tried, unless the level has one.
pub(super) const LONGEST_GAME: u32 = 1000;
/// A limit above this, and above so many times the level's own, more likely hides a fault than suits a player.
const ABSURD_MOVES: u32 = 100;
const ABSURD_FACTOR: u32 = 3;
/// So many games tell whether a limit is high enough to be worth all of them.
const PILOT_GAMES: u64 = 50;
/// Goals are made at most so many times higher or lower.
const WIDEST_SCALE: f64 = 64.0;
/// The search for goals halves its range so many times, the first few with a quarter of the games.
const HALVINGS: usize = 10;
const ROUGH_HALVINGS: usize = 4;
/// Goals whose win rate is further than this from the wanted one are no answer.
const FURTHEST_MISS: f64 = 0.15;

pub(crate) struct Tuning {
    /// `None` where moves are kept, or do not decide the game.
    pub moves: Option<u32>,
    /// The targets that changed.
    pub goals: Vec<Change>,
    /// `None` where wins do not differ in score.
    pub stars: Option<[i64; 3]>,
    /// Of the level with these values, on seeds that had no part in choosing them.
    pub confirmation: Report,
}

impl Tuning {
    /// The keys of the level to set.
    pub fn values(&self) -> Vec<Change> {
        let stars = self.stars.map(|stars| (vec!["stars".into()], stars.to_vec().into()));
        let moves = self.moves.map(|moves| (vec!["moves".into()], moves.into()));
        moves.into_iter().chain(stars).chain(self.goals.iter().cloned()).collect()
    }
}

/// Why there is no tuning. Its error is a warning if the level can be tuned, but only to an absurd limit.
pub(crate) struct Setback {
    pub failure: Failure,
    pub simulation: Simulation,
    /// What was being tried in place of the level's own values.
    pub changes: Vec<Change>,
}

/// What is changed to reach the win rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lever {
    Moves,
    /// The moves, but to no more than so many.
    MovesUpTo(u32),
    Goals,
}

#[derive(Clone, Copy)]
pub(crate) struct Tuner<'a> {
    pub level: &'a Level,
    pub win_rate: f64,
    pub lever: Lever,
    pub simulation: Simulation,
    pub watch: Watch<'a>,
    /// Is told what comes next, and of how many games.
    pub announce: &'a dyn Fn(&str, u64),
}

type Tried<T> = Result<T, Box<Setback>>;

/// Whether it has a clock and no limit on moves.
pub(crate) fn is_only_timed(puzzle: &Puzzle) -> bool {
    puzzle.limits.ticks.is_some() && puzzle.limits.moves.is_none()
}

impl Tuner<'_> {
    pub fn tune(&self) -> Tried<Tuning> {
        let (puzzle, (moves, mut level)) = (&self.level.puzzle, self.fit()?);
        let totals = self.totals("scoring", &level, self.simulation.games)?;
        let mut stars = stars(&totals, &level.puzzle);
        if moves.is_none() && stars.is_none() && self.lever != Lever::Goals {
            let bot = self.simulation.tester.bot;
            return Err(self.refuse(match totals.winning_scores.count() {
                0 if !puzzle.can_be_won() && !is_only_timed(puzzle) && puzzle.limits.moves.is_none() => {
                    Diagnostic::error("there is nothing to tune: the level has neither a goal nor a limit")
                }
                0 => Diagnostic::error(format!("the {bot} bot won no game, so no stars can be set")),
                _ => Diagnostic::error("there is nothing to tune: neither moves nor the score tell games apart"),
            }));
        }

        level.stars = stars.map_or(level.stars, Vec::from);
        let mut confirmation = self.confirm(&level)?;
        // Every win earns the first star, so lowering it changes nothing that was confirmed.
        if let (Some([first, ..]), Some(lowest)) = (&mut stars, confirmation.totals.winning_scores.range()) {
            *first = round_down(lowest.0, 2).min(*first);
            confirmation.stars[0].score = Some(*first);
        }
        Ok(Tuning { moves, goals: targets::changes(puzzle, &level.puzzle), stars, confirmation })
    }

    /// The level with the wanted win rate, and its move limit if that is what changed.
    pub fn fit(&self) -> Tried<(Option<u32>, Level)> {
        let puzzle = &self.level.puzzle;
        Ok(match self.lever {
            Lever::Goals => (None, self.fit_goals()?),
            _ if !puzzle.can_be_won() || is_only_timed(puzzle) => (None, self.level.clone()),
            _ => {
                let moves = self.sensible(self.move_limit()?)?;
                (Some(moves), self.with_limit(moves)?)
            }
        })
    }

    /// Plays a level on seeds that had no part in fitting it.
    pub fn confirm(&self, level: &Level) -> Tried<Report> {
        let fresh = Simulation { seed: self.simulation.seed_of(self.simulation.games), ..self.simulation };
        Ok(Report::new(level, &fresh, self.play("confirming", fresh, level)?))
    }

    /// Games under a generous limit tell the win rate of every lower one.
    pub fn move_limit(&self) -> Tried<u32> {
        let (own, games) = (self.level.puzzle.limits.moves.unwrap_or(0), self.simulation.games);
        let highest = if let Lever::MovesUpTo(most) = self.lever { most } else { own.max(LONGEST_GAME) };
        let mut limit = (2 * own).max(50).min(highest);
        let totals = loop {
            let settles = |totals: &Totals| {
                totals.win_rate() >= self.win_rate || totals.ended(Ending::OutOfMoves) == 0 || limit == highest
            };
            let level = self.with_limit(limit)?;
            let pilot = self.totals("scouting", &level, games.min(PILOT_GAMES))?;
            if limit == highest && pilot.win_rate() < self.win_rate / 4.0 {
                break pilot;
            }
            if settles(&pilot) {
                let all = if games > PILOT_GAMES { self.totals("searching", &level, games)? } else { pilot };
                if settles(&all) {
                    break all;
                }
            }
            limit = (4 * limit).min(highest);
        };
        let miss = |&(_, rate): &(u32, f64)| (rate - self.win_rate).abs();
        let nearest = totals.win_rates().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let is_in_reach = interval(totals.ended(Ending::Won), totals.games())[1] >= self.win_rate;
        nearest.filter(|_| is_in_reach).map(|(moves, _)| moves.max(1)).ok_or_else(|| {
            let (bot, best, wanted) = (self.simulation.tester.bot, 100.0 * totals.win_rate(), 100.0 * self.win_rate);
            let message = format!("no move limit gives {wanted:.0}%: with {limit} moves the {bot} bot wins {best:.0}%");
            self.refuse(Diagnostic::error(message).help(
                "ease the goals, ask for a lower `--win-rate`, or try `--bot planner`; `solve` is for exact puzzles",
            ))
        })
    }

    fn sensible(&self, moves: u32) -> Tried<u32> {
        let puzzle = &self.level.puzzle;
        // Games that are not about matching may well be long, if their level has no limit to go by.
        let usual = puzzle.limits.moves.or((!puzzle.rules.patterns.is_empty()).then_some(0));
        if self.lever != Lever::Moves || usual.is_none_or(|usual| moves <= ABSURD_MOVES.max(ABSURD_FACTOR * usual)) {
            return Ok(moves);
        }
        let message = format!("{:.0}% would take {moves} moves, so the level is left as it is", 100.0 * self.win_rate);
        Err(self.refuse(Diagnostic::warning(message).help(
            "look for a goal that is hard to reach, or use `--keep-moves`; if such a limit is meant, set `moves` near it",
        )))
    }

    /// The higher the targets the fewer the wins, so their scale is found by halving.
    fn fit_goals(&self) -> Tried<Level> {
        let puzzle = &self.level.puzzle;
        if targets::targets(puzzle).is_empty() {
            let error = Diagnostic::error("the level's goals have no number to change");
            return Err(self.refuse(error.help("that takes a `score`, `collect` or `counters` under `[goals]`")));
        }
        if puzzle.limits.moves.is_none() && puzzle.limits.ticks.is_none() {
            return Err(
                self.refuse(Diagnostic::error("the level has no limit to keep").help("set `moves` or `seconds`"))
            );
        }
        let (mut low, mut high) = (1.0 / WIDEST_SCALE, WIDEST_SCALE);
        let mut tried: Vec<(Level, u64, f64)> = Vec::new();
        for halving in 0..HALVINGS {
            let scale = (low * high).sqrt();
            let level = targets::scaled(self.level, scale).map_err(|error| self.refuse(error))?;
            let games = self.simulation.games.div_ceil(if halving < ROUGH_HALVINGS { 4 } else { 1 });
            let known =
                tried.iter().find(|it| it.1 == games && targets::changes(&it.0.puzzle, &level.puzzle).is_empty());
            let rate = match known {
                Some(&(.., rate)) => rate,
                None => self.totals("searching", &level, games)?.win_rate(),
            };
            (low, high) = if rate >= self.win_rate { (scale, high) } else { (low, scale) };
            tried.push((level, games, rate));
        }
        let miss = |rate: f64| (rate - self.win_rate).abs();
        // Of equals the last, which had the most games.
        let nearest = tried.into_iter().rev().min_by(|a, b| miss(a.2).total_cmp(&miss(b.2)));
        let (wanted, rate) = (100.0 * self.win_rate, nearest.as_ref().map_or(0.0, |it| 100.0 * it.2));
        nearest.filter(|it| miss(it.2) <= FURTHEST_MISS).map(|it| it.0).ok_or_else(|| {
            let error = Diagnostic::error(format!("no goal gives {wanted:.0}%: the nearest gives {rate:.0}%"));
            self.refuse(error.help("another goal or the rules decide this level: tune its moves instead"))
        })
    }

    fn with_limit(&self, moves: u32) -> Tried<Level> {
        self.level.with_move_limit(Some(moves)).map_err(|error| self.refuse(error))
    }

    fn totals(&self, stage: &str, level: &Level, games: u64) -> Tried<Totals> {
        Ok(self.play(stage, Simulation { games, overtime: false, ..self.simulation }, level)?.totals)
    }

    fn play(&self, stage: &str, simulation: Simulation, level: &Level) -> Tried<Results> {
        (self.announce)(stage, simulation.games);
        let results = simulation.run(level, self.watch).map_err(|failure| {
            let (own, tried) = (&self.level.puzzle, &level.puzzle);
            let moves = tried.limits.moves.filter(|&moves| own.limits.moves != Some(moves));
            let moves = moves.map(|moves| (vec!["moves".into()], moves.into()));
            Setback { failure, simulation, changes: moves.into_iter().chain(targets::changes(own, tried)).collect() }
        })?;
        if results.totals.games() < simulation.games {
            return Err(self.refuse(Diagnostic::error("interrupted: nothing was changed")));
        }
        Ok(results)
    }

    fn refuse(&self, error: Diagnostic) -> Box<Setback> {
        Box::new(Setback { failure: error.into(), simulation: self.simulation, changes: Vec::new() })
    }
}
