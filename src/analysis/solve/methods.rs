//! Which solvers work on a puzzle, and in what order.

use std::pin::pin;

use super::beams::Beams;
use super::exhaustive::Exhaustive;
use super::search::{Crew, Ending, Search};
use super::sliding::Slider;
use super::{Budget, Doubt, Fault, Solved, constraints, dragging, toggles, turning, walking};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Outcome, State};
use crate::level::Level;

/// Small games are settled in this, before anything else is set up.
const FIRST_LOOK: u64 = NODES_PER_SECOND / 200;
/// How long the proof and the beams each go on, where they share a thread.
const TURN: u64 = NODES_PER_SECOND / 100;
const QUICK_MEMORY: u64 = 256 << 20;

/// A puzzle as a faster solver sees it.
enum Model<'a> {
    Sliding(&'a Slider),
    Walking(walking::World),
    Dragging(dragging::Model),
    Turning(turning::Model),
}

impl<'a> Model<'a> {
    fn of(search: &Search<'_>, slider: Option<&'a Slider>) -> Option<Self> {
        let (puzzle, start) = (&search.level.puzzle, search.start);
        (slider.map(Self::Sliding))
            .or_else(|| walking::World::of(puzzle, start).map(Self::Walking))
            .or_else(|| dragging::Model::of(puzzle, &start.board).map(Self::Dragging))
            .or_else(|| turning::Model::of(puzzle, &start.board).map(Self::Turning))
    }
}

/// The first solution that so many nodes find. It uses no cached table, which not every machine would have.
pub(in crate::analysis) async fn solve_within(
    level: &Level,
    start: &State,
    nodes: u64,
    meter: &Meter,
) -> Result<Solved, Fault> {
    search_within(level, start, Budget { nodes, memory: QUICK_MEMORY, boosters: false, quick: true }, meter).await
}

/// As [`solve_within`], but it goes on to the shortest solution.
pub(in crate::analysis) async fn prove_within(
    level: &Level,
    start: &State,
    nodes: u64,
    meter: &Meter,
) -> Result<Solved, Fault> {
    search_within(level, start, Budget { nodes, memory: QUICK_MEMORY, boosters: false, quick: false }, meter).await
}

async fn search_within(level: &Level, start: &State, budget: Budget, meter: &Meter) -> Result<Solved, Fault> {
    let mut search = Search::new(level, start, budget, None);
    let work = async {
        let mut slider = Slider::of(&level.puzzle, start);
        if let Some(slider) = &mut slider {
            slider.prepare(budget, None, meter).await;
        }
        run(&mut search, slider.as_ref(), meter).await
    };
    let ending = meter.within(budget.nodes, work).await.transpose()?;
    Ok(search.conclude(ending.unwrap_or(Ending::Open(Doubt::Time))))
}

/// Searches without boosters, and then with them if that is asked for or nothing else wins.
pub(super) async fn run(search: &mut Search<'_>, slider: Option<&Slider>, meter: &Meter) -> Result<Ending, Fault> {
    let game = &mut MeteredGame::new(search.level, meter)?;
    let ending = by_model(search, game, slider).await?;
    if ending != Ending::Proved || search.budget.boosters || !search.has_boosters() {
        return Ok(ending);
    }
    if search.is_solved() {
        return Ok(Ending::Open(Doubt::UnusedBoosters));
    }
    search.allow_boosters();
    by_model(search, game, slider).await
}

/// Tries the puzzle's model, if it has one, and leaves to the engine what that does not settle.
async fn by_model(search: &Search<'_>, game: &mut MeteredGame<'_>, slider: Option<&Slider>) -> Result<Ending, Fault> {
    if let Some(ending) = constraints::solve(search, game).await? {
        return Ok(ending);
    }
    if search.start.ledger.outcome != Outcome::Playing || !search.relevance.can_end_well {
        search.offer(game, &[]).await?;
        return Ok(Ending::Proved);
    }
    let meter = game.meter;
    let model = Model::of(search, slider);
    let is_exact = search.relevance.is_plain
        && !(search.budget.boosters && search.has_boosters())
        && model.is_some()
        && slider.is_none_or(|slider| slider.is_exact);
    // Where hooks or other tables have a say, a model's solution is only a guess worth checking.
    let nodes = if is_exact { search.budget.nodes } else { search.budget.nodes / 10 * 3 };
    let modelled = async {
        match &model {
            Some(Model::Sliding(slider)) => slider.solve(search, game, nodes).await,
            Some(Model::Walking(world)) => walking::solve(world, search, game, nodes).await,
            Some(Model::Dragging(model)) => model.solve(search, game).await,
            Some(Model::Turning(model)) => model.solve(search, game).await,
            None => Ok(Ending::Open(Doubt::TooLarge)),
        }
    };
    // Breadth first, the model of dragging has nothing to show until it ends, and so the beams get their turn.
    let is_all_or_nothing = matches!(model, Some(Model::Dragging(_)));
    if is_exact && !is_all_or_nothing {
        return modelled.await;
    }
    let ending = meter.within(if is_exact { nodes / 10 * 7 } else { nodes }, modelled).await.transpose()?;
    if let Some(ending) = ending.filter(|&ending| is_exact && ending != Ending::Open(Doubt::Memory)) {
        return Ok(ending);
    }
    by_engine(search, game).await
}

/// The searches that need nothing but the engine.
async fn by_engine(search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<Ending, Fault> {
    let meter = game.meter;
    let mut proof = pin!(prove(search, meter));
    let early = meter.within(FIRST_LOOK, proof.as_mut()).await.transpose()?;
    if let Some(ending) = early.filter(|_| search.is_stopped()) {
        return Ok(ending);
    }
    toggles::solve(search, game).await?;
    let beams = Beams::new(search, game).await?;
    match (early, search.crew) {
        (_, Some(crew)) => side_by_side(search, crew, &beams),
        (Some(ending), None) => beams.run(game).await.map(|()| ending),
        (None, None) => in_turns(search, meter, proof, beams.run(game)).await,
    }
}

/// Searches every state, and calls off the beams if that leaves them nothing to find.
async fn prove(search: &Search<'_>, meter: &Meter) -> Result<Ending, Fault> {
    let ending = Exhaustive::new(search, meter)?.run().await?;
    // The beams try no action that the exhaustive search has not.
    if matches!(ending, Ending::Proved | Ending::Open(Doubt::TooManyActions)) {
        search.stop();
    }
    Ok(ending)
}

/// Gives the proof as many nodes as the beams, until both have ended.
async fn in_turns(
    search: &Search<'_>,
    meter: &Meter,
    proof: impl Future<Output = Result<Ending, Fault>>,
    beams: impl Future<Output = Result<(), Fault>>,
) -> Result<Ending, Fault> {
    let (mut proof, mut beams) = (pin!(proof), pin!(beams));
    loop {
        if meter.within(TURN, beams.as_mut()).await.transpose()?.is_some() {
            return proof.await;
        }
        if let Some(ending) = meter.within(TURN, proof.as_mut()).await.transpose()? {
            return if search.is_stopped() { Ok(ending) } else { beams.await.map(|()| ending) };
        }
    }
}

/// One thread begins the proof again and the others run beams, until they end or the crew is halted.
fn side_by_side(search: &Search<'_>, crew: Crew<'_>, beams: &Beams<'_>) -> Result<Ending, Fault> {
    let work = |number| {
        let meter = Meter::default();
        let proof = (number == 0).then(|| meter.run(prove(search, &meter), crew.halt));
        let ending = proof.map(|proof| proof.unwrap_or_else(|doubt| Ok(Ending::Open(doubt)))).transpose()?;
        let widen = async { beams.run(&mut MeteredGame::new(search.level, &meter)?).await };
        let halt = || search.is_stopped().then_some(Doubt::Stopped).or_else(crew.halt);
        meter.run(widen, halt).unwrap_or(Ok(())).map(|()| ending)
    };
    let endings = crew.each(|number| work(number).inspect_err(|_| search.stop()));
    let endings = endings.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(endings[0].unwrap_or(Ending::Open(Doubt::Stopped)))
}
