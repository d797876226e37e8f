//! Puzzles with a proved par. A board is scrambled, and then changed a little at a time for as long as the solver
//! finds it nearer to what is wanted.

mod climb;
mod parts;
mod room;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::climb::{Climb, Effort, Rated, rate};
use super::attempt::{Attempt, Draws, Miss};
use super::likeness::Likeness;
use super::plane::neighbours;
use super::{Candidate, Measure, Method};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::solve::Answer;
use crate::engine::{Hook, Slot, Stream};
use crate::grid::{Board, Grid, Pos};
use crate::level::Level;
use crate::level::template::{Sketch, Template};
use crate::source::Diagnostic;

/// For the par of a new level. The template gets a quarter of it.
const PROOF: u64 = 8 * NODES_PER_SECOND;
/// For each board of a climb, at first: four times what the template took, within these bounds.
const PER_BOARD: [u64; 2] = [NODES_PER_SECOND / 50, NODES_PER_SECOND];
/// A climb goes by first solutions if the template's came so many times sooner than its proof, and was nearly as short.
const MUCH_SOONER: u64 = 5;
const NEARLY_AS_SHORT: f64 = 1.2;
/// Unless a range is asked for, pars lie between these multiples of the template's.
const PARS: [f64; 2] = [0.8, 1.25];

pub(super) struct Exact {
    pars: RangeInclusive<u32>,
    /// Of the template, if it is known.
    own_par: Option<u32>,
    effort: Effort,
    source: Source,
}

/// Where the first board of an attempt comes from.
enum Source {
    Drawn(Board),
    /// The rules make one from a seed.
    Dealt,
    /// Sliding pieces, whose order this param takes.
    Slid(String),
}

impl Exact {
    pub fn new(
        template: &Template,
        pars: Option<RangeInclusive<u32>>,
        cancel: &AtomicBool,
    ) -> Result<Self, Diagnostic> {
        let (level, rules) = (&template.level, &template.level.puzzle.rules);
        let (first, first_nodes) = try_template(level, false, cancel)?;
        let (shortest, proof_nodes) = try_template(level, true, cancel)?;
        let own_par = level.par.map(|par| par.moves).or(shortest);
        let is_near =
            first.zip(own_par).is_some_and(|(first, par)| f64::from(first) <= NEARLY_AS_SHORT * f64::from(par));
        let proves = !is_near || proof_nodes < PER_BOARD[0].max(MUCH_SOONER * first_nodes);
        let nodes = (4 * if proves { proof_nodes } else { first_nodes }).clamp(PER_BOARD[0], PER_BOARD[1]);
        let near = own_par.map(|par| PARS.map(|factor| (f64::from(par) * factor).ceil() as u32));
        let pars = pars.or(near.map(|[least, most]| least..=most)).ok_or_else(|| {
            Diagnostic::error("the template has no `par` to go by, and the solver finds none")
                .help("ask for one, as in `--par 20..30`")
        })?;
        let source = match rules.presentation.order_param.clone().filter(|_| rules.inputs.sliding.is_some()) {
            Some(param) if template.map.is_none() => Source::Slid(param),
            _ => fixed_start(level)?.map_or(Source::Dealt, Source::Drawn),
        };
        Ok(Self { pars, own_par, effort: Effort { nodes, proves }, source })
    }

    /// The pars that this level should have if it can. They rise from level to level, but leave room above.
    fn aim(&self, attempt: &Attempt<'_>) -> RangeInclusive<u32> {
        let (least, most) = (f64::from(*self.pars.start()), f64::from(*self.pars.end()));
        let highest = least + (most - least) * 0.8;
        let [from, to] = [attempt.along(least, highest), attempt.along(least, highest) + (most - highest)];
        from.round() as u32..=to.round() as u32
    }

    fn climb(&self, attempt: &mut Attempt<'_>, board: &Board, is_fresh: bool) -> Result<Sketch, Miss> {
        // Every few retries, a board may take twice as long.
        let (level, nodes) = (&attempt.template.level, self.effort.nodes << (attempt.retries / 3).min(3));
        let effort = Effort { nodes, ..self.effort };
        let climb = Climb { pars: &self.pars, aim: self.aim(attempt), own_par: self.own_par, effort, level };
        Ok(drawn(level, &climb.run(attempt, board, is_fresh)?))
    }

    /// Draws the deal on the map if the rules then start with just that, and otherwise fixes the seed.
    fn deal(&self, attempt: &mut Attempt<'_>) -> Result<Sketch, Miss> {
        let own = &attempt.template.level;
        let seeded = vec![(vec!["seed".to_owned()], (attempt.rng.among(1..=999_999)).into())];
        let mut sketch = Sketch { map: blank_map(attempt.template), values: seeded, ..Sketch::default() };
        if !attempt.load(&sketch).is_ok_and(|level| fixed_start(&level).is_ok_and(|it| it.is_none())) {
            sketch.map = None;
        }
        let level = attempt.load(&sketch)?;
        let board = level.started_game(level.seed.unwrap_or(0))?.state().board.clone();
        let redrawn = attempt.load(&drawn(own, &board)).ok().and_then(|level| fixed_start(&level).ok().flatten());
        if redrawn.is_some_and(|redrawn| is_same(&redrawn, &board)) {
            self.climb(attempt, &board, true)
        } else {
            Ok(sketch)
        }
    }
}

impl Method for Exact {
    fn make(&self, attempt: &mut Attempt<'_>) -> Result<Candidate, Miss> {
        let own = &attempt.template.level;
        let mut sketch = match &self.source {
            Source::Drawn(board) => self.climb(attempt, board, false)?,
            Source::Dealt => self.deal(attempt)?,
            Source::Slid(param) => {
                let slides = f64::from(*self.aim(attempt).start()) * attempt.rng.factor(1.0..=2.0);
                let order = slid(own.puzzle.grid(), slides as usize, &mut attempt.rng);
                Sketch { values: vec![(vec!["params".to_owned(), param.clone()], order.into())], ..Sketch::default() }
            }
        };
        // What counts is the level as it is read from its file.
        let level = attempt.load(&sketch)?.with_move_limit(None)?;
        let rated = rate(attempt, &level, Effort { nodes: PROOF, proves: true })?;
        let Rated { par, .. } = rated.check(&self.pars).map(|()| rated)?;
        sketch.values.push((vec!["par".to_owned()], par.into()));
        if let Some(moves) = own.puzzle.limits.moves {
            let moves = (u64::from(par) * u64::from(moves)).div_ceil(self.own_par.unwrap_or(moves).into()) as u32;
            sketch.values.push((vec!["moves".to_owned()], moves.max(par).into()));
        }
        let likeness = Likeness::of_start(&*attempt.load(&sketch)?)?;
        Ok(Candidate { sketch, measure: Measure::Par { par }, likeness })
    }

    fn advice(&self) -> &'static str {
        "ask for a `--par` nearer to the template's, use a template of another size, or allow more `--time`"
    }
}

/// The moves of its first or its shortest solution, and the nodes that those took.
fn try_template(level: &Level, proves: bool, cancel: &AtomicBool) -> Result<(Option<u32>, u64), Diagnostic> {
    let (game, meter) = (level.started_game(level.seed.unwrap_or(0))?, Meter::default());
    let search = Effort { nodes: PROOF / 4, proves }.solve(level, game.state(), &meter);
    let solved =
        meter.run(search, || cancel.load(Relaxed).then_some(())).ok().transpose().map_err(|fault| fault.error)?;
    Ok(match solved.map(|solved| solved.answer) {
        Some(Answer::Solved { solution, .. }) if solution.moves > 0 => (Some(solution.moves), meter.spent()),
        _ => (None, meter.spent()),
    })
}

fn is_same(a: &Board, b: &Board) -> bool {
    a.grid().positions().all(|at| a.at(at).without_letter() == b.at(at).without_letter())
}

/// The board with which a level starts, unless that depends on the seed.
fn fixed_start(level: &Level) -> Result<Option<Board>, Diagnostic> {
    let first = level.started_game(0)?.state().board.clone();
    for seed in 1..3 {
        if !is_same(&first, &level.started_game(seed)?.state().board) {
            return Ok(None);
        }
    }
    Ok(Some(first))
}

fn drawn(level: &Level, board: &Board) -> Sketch {
    let lettered = parts::lettered(board, level);
    Sketch { map: Some(level.legend.write(&lettered, &level.puzzle.rules)), ..Sketch::default() }
}

/// The template's outline alone, if its script may then lay a board of its own.
fn blank_map(template: &Template) -> Option<Vec<String>> {
    let (level, grid) = (&template.level, template.level.puzzle.grid());
    let &(dealt, _) = level.legend.entries.iter().find(|&&(_, slot)| slot == Slot::DEALT)?;
    let rows = template.map.as_ref().filter(|_| level.puzzle.rules.hooks.has(Hook::Start))?;
    let mut map = super::plane::Plane::of_rows(grid, rows);
    let is_cleared = |at: &Pos| !level.puzzle.layout.at(*at).is_gap() && !level.steering.kept.contains(at);
    grid.positions().filter(is_cleared).for_each(|at| map[at] = dealt);
    Some(map.rows())
}

/// The order of sliding pieces after so many random slides from the solved board, none of which undoes the last.
fn slid(grid: Grid, slides: usize, rng: &mut Stream) -> Vec<i32> {
    let number = |at: Pos| grid.ordinal(at);
    let mut order = Vec::from_iter((1..grid.area() as i32).chain([0]));
    let (mut gap, mut last) = (Pos::new(grid.width - 1, grid.height - 1), None);
    for _ in 0..slides {
        let next = rng.pick(&Vec::from_iter(neighbours(grid, gap).filter(|&to| Some(to) != last))).unwrap_or(gap);
        order.swap(number(gap), number(next));
        (gap, last) = (next, Some(gap));
    }
    order
}
