//! One new puzzle for a player, from a pack's recipe.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Generator, Proof, Rating, Target, queue};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::simulation::Simulation;
use crate::analysis::solve::{Answer, Solution, solve_within};
use crate::engine::{Stream, scramble};
use crate::grid::Traits;
use crate::level::template::{Sketch, Template};
use crate::level::{Level, Recipe};
use crate::source::{Diagnostic, Diagnostics};

/// No player would wait longer.
const PATIENCE: Duration = Duration::from_secs(30);
const MOST_DEALS: u64 = 8;
const SOLVER_NODES: u64 = NODES_PER_SECOND / 2;

/// The level, and the seed to play it with. One seed gives the same puzzle on every machine.
pub(crate) fn from_recipe(recipe: &Recipe, seed: u64) -> Result<(Level, u64), Diagnostics> {
    let mut level = Level::at(&recipe.template)?;
    level.title = recipe.title.clone().unwrap_or(level.title);
    let target = target(recipe);
    if target.is_none() && !recipe.is_dealt() && is_dealt_afresh(&level)? {
        return Ok((level, seed));
    }
    let (mut template, text) = (Template::in_place(Arc::new(level))?, OnceLock::new());
    if recipe.is_dealt() {
        recipe.size.inspect(|&size| template.resize(size));
        return deal(&template, recipe, seed);
    }
    let generator = Generator {
        template: &template,
        target,
        count: 1,
        first_number: 1,
        simulation: Simulation { seed, threads: Some(1), ..Simulation::default() },
        patience: PATIENCE,
        cancel: &AtomicBool::new(false),
    };
    queue::run(&generator, &*generator.proving_method()?, &|made| {
        text.get_or_init(|| made.text);
        Ok(())
    })?;
    let text = text.into_inner().ok_or_else(|| Diagnostic::error("no puzzle was found"))?;
    let level = template.load(&generator.file(0), text)?;
    let seed = level.seed.unwrap_or(0);
    Ok((level, seed))
}

/// Finds what can be known to be wrong without making a puzzle, which takes seconds.
pub(crate) fn check_recipe(recipe: &Recipe) -> Result<(), Diagnostic> {
    let refuse = |why: &Diagnostic| {
        Diagnostic::error(format!("no puzzle can be made from this: {}", why.message())).at(&recipe.place)
    };
    // A level that does not load is reported as itself.
    let Ok(level) = Level::at(&recipe.template) else { return Ok(()) };
    if recipe.is_dealt() {
        let mut template = Template::in_place(Arc::new(level)).map_err(|why| refuse(&why))?;
        recipe.size.inspect(|&size| template.resize(size));
        let errors = load(&template, &with_params(recipe)).err().unwrap_or_default();
        return errors.first_error().map(refuse).map_or(Ok(()), Err);
    }
    match target(recipe) {
        None if is_dealt_afresh(&level).unwrap_or(true) => Ok(()),
        target => Proof::of(&level, target).map(drop).map_err(|why| refuse(&why)),
    }
}

fn target(recipe: &Recipe) -> Option<Target> {
    recipe.grade.map(|grade| Target::Grade([grade; 2])).or(recipe.par.clone().map(Target::Par))
}

fn with_params(recipe: &Recipe) -> Sketch {
    let params = recipe.params.iter().map(|(name, value)| (vec!["params".to_owned(), name.clone()], value.clone()));
    Sketch { values: params.collect(), ..Sketch::default() }
}

fn load(template: &Template, sketch: &Sketch) -> Result<Level, Diagnostics> {
    template.load(Path::new(""), template.text(template.level.title(), sketch))
}

/// An exact puzzle is dealt until the solver wins it, and its solution is the par or the target.
fn deal(template: &Template, recipe: &Recipe, seed: u64) -> Result<(Level, u64), Diagnostics> {
    let mut sketch = with_params(recipe);
    for seed in (0..MOST_DEALS).map(|retries| scramble(seed ^ retries) >> 1) {
        sketch.map =
            template.map.as_ref().filter(|_| recipe.shuffles).map(|rows| shuffled(rows, &template.level, seed));
        let level = load(template, &sketch)?;
        if Rating::of(&level) != Rating::Par {
            return Ok((level, seed));
        }
        let (game, meter) = (level.started_game(seed)?, Meter::default());
        let solved =
            meter.finish(solve_within(&level, game.state(), SOLVER_NODES, &meter)).map_err(|fault| fault.error)?;
        if let Answer::Solved { solution: Solution { moves: moves @ 1.., .. }, doubt } = solved.answer {
            sketch.values.push((vec![if doubt.is_none() { "par" } else { "target_moves" }.to_owned()], moves.into()));
            return Ok((load(template, &sketch)?, seed));
        }
    }
    let error = Diagnostic::error(format!("the solver won none of {MOST_DEALS} deals of {}", recipe.template));
    Err(error.help("ask for a smaller or an easier puzzle").into())
}

fn shuffled(rows: &[String], level: &Level, seed: u64) -> Vec<String> {
    let (board, mut rows) = (&level.puzzle.layout, Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars()))));
    let mut loose = Vec::from_iter(board.having(Traits::LOOSE).map(|at| board.grid().pos(at)));
    loose.retain(|at| rows.get(at.y as usize).is_some_and(|row| row.len() > at.x as usize));
    let mut keys = Vec::from_iter(loose.iter().map(|at| rows[at.y as usize][at.x as usize]));
    Stream::new(seed, 0).shuffle(&mut keys);
    loose.iter().zip(keys).for_each(|(at, key)| rows[at.y as usize][at.x as usize] = key);
    rows.into_iter().map(String::from_iter).collect()
}

/// Whether another seed is already another puzzle.
fn is_dealt_afresh(level: &Level) -> Result<bool, Diagnostic> {
    let lays_secrets = level.puzzle.rules.has_secrets() && !level.puzzle.dealt.is_empty();
    let deals = || Ok::<_, Diagnostic>(level.started_game(1)?.state().board != level.started_game(2)?.state().board);
    Ok(lays_secrets || Rating::of(level) == Rating::WinRate || level.par.is_none() && deals()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Outcome;
    use crate::host::with_large_stack;
    use crate::level::catalogue;
    use crate::play::{Replay, Session};

    #[test]
    fn every_bundled_recipe_gives_a_puzzle_that_its_replay_carries() {
        for pack in catalogue::bundled() {
            for recipe in pack.manifest.pack.new_puzzles.iter().chain(&pack.manifest.pack.daily) {
                with_large_stack(|| {
                    let (level, seed) = from_recipe(recipe, 20_270_131).unwrap();
                    let is_in_range =
                        |range: &std::ops::RangeInclusive<u32>| level.par.is_some_and(|it| range.contains(&it.moves));
                    assert!(recipe.par.as_ref().is_none_or(is_in_range), "{recipe:?}");
                    assert_eq!(level.manifest.theme.colours, pack.manifest.theme.colours, "{recipe:?}");
                    let session = Session::new(level, seed).unwrap();
                    assert_eq!(session.outcome(), Outcome::Playing, "{recipe:?}");
                    Replay::of(&session).reproduce().unwrap();
                });
            }
        }
    }

    #[test]
    fn a_seed_decides_the_puzzle() {
        for name in ["sudoku", "lights-out", "sort", "saga"] {
            let pack = catalogue::bundled().into_iter().find(|pack| pack.name == name).unwrap();
            let board = |seed| {
                let (level, seed) = from_recipe(&pack.manifest.pack.daily[0], seed).unwrap();
                Session::new(level, seed).unwrap().state().board.clone()
            };
            with_large_stack(|| assert!(board(1) == board(1) && board(1) != board(2), "{name}"));
        }
    }
}
