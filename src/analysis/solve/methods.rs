//! Which solvers work on a puzzle, and in what order.

use std::pin::pin;

use super::beams::Beams;
use super::exhaustive::Exhaustive;
use super::search::{Crew, Ending, Search};
use super::sliding::Slider;
use super::{Doubt, Fault, toggles, walking};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::Outcome;

/// Small games are settled in this, before anything else is set up.
const FIRST_LOOK: u64 = NODES_PER_SECOND / 200;
/// How long the proof and the beams each go on, where they share a thread.
const TURN: u64 = NODES_PER_SECOND / 100;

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
    if search.start.ledger.outcome != Outcome::Playing || !search.relevance.can_end_well {
        search.offer(game, []).await?;
        return Ok(Ending::Proved);
    }
    let meter = game.meter;
    let world = if slider.is_none() { walking::World::of(&search.level.puzzle, search.start) } else { None };
    let is_exact = search.relevance.is_plain
        && !(search.budget.boosters && search.has_boosters())
        && slider.map_or(world.is_some(), |slider| slider.is_exact);
    // Where hooks or other tables have a say, a model's solution is only a guess worth checking.
    let nodes = if is_exact { search.budget.nodes } else { search.budget.nodes / 10 * 3 };
    let modelled = async {
        match (slider, &world) {
            (Some(slider), _) => slider.solve(search, game, nodes).await,
            (None, Some(world)) => walking::solve(world, search, game, nodes).await,
            (None, None) => Ok(Ending::Open(Doubt::TooLarge)),
        }
    };
    if is_exact {
        return modelled.await;
    }
    meter.within(nodes, modelled).await.transpose()?;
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
