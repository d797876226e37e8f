//! Levels that are rated by how often a bot wins them: a new outline, the template's tiles laid in new figures, and
//! tuned moves or goals.

mod features;
mod figure;
mod outline;

use std::ops::RangeInclusive;

use toml::{Table, Value};

use self::features::Features;
pub(super) use self::features::named_cells;
use super::attempt::{Attempt, Draws, Miss};
use super::likeness::Likeness;
use super::{Candidate, Measure, Method};
use crate::analysis::curve::Curve;
use crate::analysis::report::percent;
use crate::analysis::simulation::{Simulation, Watch};
use crate::analysis::tune::{LONGEST_GAME, Lever, Setback, Tuner, Tuning, is_only_timed, stars, targets};
use crate::engine::{Goal, Puzzle, Stream};
use crate::level::Level;
use crate::level::rewrite::Change;
use crate::level::template::{Sketch, Template};

/// A level is kept if its win rate on fresh seeds is no further than this from the wanted one.
const TOLERANCE: f64 = 0.05;
/// So many games tell roughly how many moves a board needs.
const PILOT_GAMES: u64 = 32;
/// Unless the template says otherwise, new levels have between these multiples of its moves.
const MOVES: [f64; 2] = [0.65, 1.5];
/// Goals are made at most so many times higher or lower.
const WIDEST_SCALE: f64 = 4.0;

pub(super) struct Chance {
    curve: Curve,
    simulation: Simulation,
    /// Of each board.
    features: Vec<Features>,
    moves: RangeInclusive<u32>,
}

impl Chance {
    pub fn new(template: &Template, curve: Curve, simulation: Simulation) -> Self {
        let level = &template.level;
        let near = |moves: u32| MOVES.map(|factor| (f64::from(moves) * factor).ceil() as u32);
        let [least, most] = level.puzzle.limits.moves.map_or([1, LONGEST_GAME], near);
        let moves = level.steering.moves.clone().unwrap_or(least..=most);
        let simulation = Simulation { threads: Some(1), same_deal: None, overtime: false, ..simulation };
        let features = (0..level.puzzle.board_count()).map(|board| Features::of(template, board)).collect();
        Self { curve, simulation, features, moves }
    }

    /// Brings the moves that a board needs into range by its goals, or refuses it if they are far out.
    fn fit_goals(&self, tuner: Tuner<'_>, rng: &mut Stream) -> Result<Level, Miss> {
        let (least, most) = (f64::from(*self.moves.start()), f64::from(*self.moves.end()));
        let can_scale = can_scale(&tuner.level.puzzle);
        let longest = most * if can_scale { WIDEST_SCALE } else { 1.0 };
        let simulation = Simulation { games: PILOT_GAMES.min(tuner.simulation.games), ..tuner.simulation };
        let needed = match (Tuner { simulation, lever: Lever::MovesUpTo(longest as u32), ..tuner }).move_limit() {
            // Where tiles run out, no number of moves reaches a goal that is too high.
            Err(_) if can_scale => return Ok(Tuner { simulation, lever: Lever::Goals, ..tuner }.fit()?.1),
            needed => needed?,
        };
        if can_scale && tuner.level.puzzle.limits.moves.is_some() {
            let wanted = least + (most - least) * rng.factor(0.2..=0.7);
            return Ok(targets::scaled(tuner.level, (wanted / f64::from(needed)).min(WIDEST_SCALE))?);
        }
        self.check_moves(needed, (least * 0.15) as u32)?;
        Ok(tuner.level.clone())
    }

    fn check_moves(&self, moves: u32, slack: u32) -> Result<(), Miss> {
        match self.moves.start().saturating_sub(moves + slack) {
            0 => Ok(()),
            short => Err(Miss::new("needed too few moves").nearest(short.into(), moves)),
        }
    }
}

impl Method for Chance {
    fn make(&self, attempt: &mut Attempt<'_>) -> Result<Candidate, Miss> {
        let lay = |features: &Features| features.lay(&attempt.template.level, attempt.retries, &mut attempt.rng);
        let mut maps = self.features.iter().map(lay).map(|map| map.map(|map| map.rows()));
        let (map, later_maps) = (maps.next().transpose()?, maps.collect::<Result<_, _>>()?);
        let values = recolour_goals(&attempt.template.level.puzzle, &mut attempt.rng).into_iter().collect();
        let mut sketch = Sketch { map, later_maps, values, ..Sketch::default() };
        let drawn = attempt.vet(&sketch)?;

        let (target, watchdog) = (self.curve.at(attempt.number, attempt.generator.count), attempt.watchdog);
        let tuner = Tuner {
            level: &drawn,
            win_rate: target,
            lever: if is_only_timed(&drawn.puzzle) { Lever::Goals } else { Lever::MovesUpTo(*self.moves.end()) },
            simulation: Simulation { seed: attempt.rng.word(), ..self.simulation },
            watch: Watch { cancel: &watchdog.stopped, played: &|_| _ = watchdog.is_stopped() },
            announce: &|_, _| {},
        };
        let level = match tuner.lever {
            Lever::Goals => Ok((*drawn).clone()),
            _ => self.fit_goals(tuner, &mut attempt.rng),
        };
        let fitted = level.and_then(|level| Ok(Tuner { level: &level, ..tuner }.fit()?));
        attempt.go_on()?;
        let (moves, level) = fitted?;
        moves.map(|moves| self.check_moves(moves, 0)).transpose()?;
        // The games that confirm the win rate give the stars too.
        let confirmation = tuner.confirm(&level);
        attempt.go_on()?;
        let confirmation = confirmation?;
        let stars = stars(&confirmation.totals, &level.puzzle);
        let tuning = Tuning { moves, goals: targets::changes(&drawn.puzzle, &level.puzzle), stars, confirmation };
        let win_rate = tuning.confirmation.win_rate;
        if (win_rate - target).abs() > TOLERANCE {
            return Err(Miss::new("missed the win rate").nearest((win_rate - target).abs(), percent(win_rate)));
        }
        if tuning.stars.is_none() && !attempt.template.level.stars.is_empty() {
            return Err(Miss::new("scored too much alike for stars"));
        }
        sketch.values.extend(tuning.values());
        let measure = Measure::WinRate { target, win_rate, moves };
        Ok(Candidate { sketch, measure, likeness: Likeness::of_start(&level)? })
    }

    fn advice(&self) -> &'static str {
        "ask for another `--win-rate`, widen `moves` under `[generate]` in the template, or allow more `--time`"
    }
}

impl From<Box<Setback>> for Miss {
    fn from(setback: Box<Setback>) -> Self {
        match setback.failure.game {
            Some(_) => setback.failure.error.into(),
            None => Self::new("could not be tuned").for_example(&setback.failure.error),
        }
    }
}

/// Whether the level has targets, and none of them counts tiles of which its map has only so many.
fn can_scale(puzzle: &Puzzle) -> bool {
    let is_scarce = |goal: &Goal| match goal {
        Goal::Collect { tiles, .. } => {
            tiles.iter().any(|tile| puzzle.layout.count(tile) > 0)
                && tiles.iter().all(|tile| puzzle.rules.kind(tile).colour == 0)
        }
        _ => false,
    };
    !targets::targets(puzzle).is_empty() && !puzzle.goals.iter().any(is_scarce)
}

/// Has a goal that collects some of the dealt colours collect any as common.
fn recolour_goals(puzzle: &Puzzle, rng: &mut Stream) -> Option<Change> {
    let rules = &puzzle.rules;
    let mut colours = Vec::from_iter(puzzle.deal.tiles().map(|tile| rules.kind(tile)).filter(|kind| kind.colour != 0));
    rng.shuffle(&mut colours);
    let mut collect = Table::new();
    for goal in puzzle.setup().goals {
        let Goal::Collect { name, target, .. } = goal else { continue };
        let own = rules.tile(&name).ok().map(|tile| rules.kind(tile)).filter(|kind| kind.colour != 0);
        let like = colours.iter().position(|other| {
            own.is_some_and(|own| (own.deal_weight, own.refill_weight) == (other.deal_weight, other.refill_weight))
        });
        collect.insert(like.map_or(name, |like| colours.remove(like).name.clone()), target.into());
    }
    (!collect.is_empty()).then(|| (vec!["goals".to_owned(), "collect".to_owned()], Value::Table(collect)))
}
