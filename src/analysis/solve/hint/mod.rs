//! One good next move, in about a second, and the same one on every machine.

use std::rc::Rc;
use std::sync::Arc;

use super::search::play_to_win;
use super::{Answer, Fault, solve_within};
use crate::analysis::deduction::{advise_answer, advise_tap};
use crate::analysis::meter::{Meter, NODES_PER_SECOND, Task};
use crate::analysis::metered_game::MeteredGame;
use crate::analysis::worlds::Worlds;
use crate::analysis::{bot, chance};
use crate::engine::{Action, Game, Outcome, State, Stream};
use crate::grid::Pos;
use crate::level::Level;
use crate::logic::Spot;
use crate::play::Session;

/// The solver may take so many nodes, and the planner goes on until the whole has taken `ALL_NODES`.
const SOLVER_NODES: u64 = ALL_NODES / 5 * 4;
const ALL_NODES: u64 = NODES_PER_SECOND;
/// Any seeds would do, so long as they are not drawn from the game's.
const SEEDS: [u64; 3] = [0x5EED_0001, 0x5EED_0002, 0x5EED_0003];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hint {
    pub action: Action,
    /// A sentence for the player, if the script or a constraint gives one.
    pub why: Option<String>,
    pub evidence: Evidence,
    /// For a direction in a game that declares no walker, the tile that it moves.
    pub mover: Option<Pos>,
    /// For a tap that picks a group, its cells.
    pub group: Vec<Pos>,
}

/// What a hint follows from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Evidence {
    /// Those of its constraints.
    pub cells: Vec<Pos>,
    /// The cells whose tiles matter most.
    pub sources: Vec<Pos>,
    pub clues: Vec<Spot>,
    /// The hint takes something back.
    pub is_mistake: bool,
}

impl Hint {
    pub fn new(action: Action, why: Option<String>) -> Self {
        Self { action, why, evidence: Evidence::default(), mover: None, group: Vec::new() }
    }
}

/// Finds hints in one level. It stays on its thread, which needs a large stack.
pub(crate) struct Hinter {
    level: Arc<Level>,
    /// The last solution. Hints from one search after another could lead round in a circle, so they
    /// come from this for as long as the player stays on it.
    plan: Option<Rc<Plan>>,
    search: Option<Task<Option<Advice>>>,
}

struct Plan {
    start: State,
    actions: Vec<Action>,
}

struct Advice {
    hint: Hint,
    /// A new solution, which begins with the hint.
    plan: Option<Plan>,
}

impl From<Action> for Advice {
    fn from(action: Action) -> Self {
        Hint::new(action, None).into()
    }
}

impl From<Hint> for Advice {
    fn from(hint: Hint) -> Self {
        Self { hint, plan: None }
    }
}

impl Hinter {
    pub fn new(level: Arc<Level>) -> Self {
        Self { level, plan: None, search: None }
    }

    /// Begins to look for a good action, and drops any search in hand. The hint owes nothing to the game's random
    /// streams or its secrets, so it gives away no coming refill and no hidden tile.
    pub fn ask(&mut self, session: &Session) {
        if !self.level.puzzle.rules.has_secrets() {
            return self.begin(session.state());
        }
        let (level, seed, actions) = (self.level.clone(), session.seed(), Vec::from_iter(session.actions().cloned()));
        let task = async move |meter: &Meter| advise_unseeing(&level, seed, &actions, meter).await.ok().flatten();
        self.search = Some(Task::new(task));
    }

    fn begin(&mut self, state: &State) {
        let (level, plan, mut state) = (self.level.clone(), self.plan.clone(), state.clone());
        state.ledger.reseed(SEEDS[0]);
        // A script's error is reported when the player meets it.
        self.search = Some(Task::new(async move |meter| advise(&level, state, plan, meter).await.ok().flatten()));
    }

    /// Goes on for about so many nodes, and gives `None` if more are needed. No hint means that the game
    /// is over or can no longer be won, that there is nothing to do but wait, or that no search was begun.
    pub fn step(&mut self, nodes: u64) -> Option<Option<Hint>> {
        let advice = self.search.as_mut().map_or(Some(None), |search| search.step(nodes))?;
        self.search = None;
        let Some(Advice { hint, plan }) = advice else { return Some(None) };
        self.plan = plan.map(Rc::new).or(self.plan.take());
        Some(Some(hint).filter(|hint| !hint.action.is_tick()))
    }
}

async fn advise(level: &Level, state: State, plan: Option<Rc<Plan>>, meter: &Meter) -> Result<Option<Advice>, Fault> {
    if state.ledger.outcome != Outcome::Playing {
        return Ok(None);
    }
    let (puzzle, game) = (&level.puzzle, &mut MeteredGame::new(level, meter)?);
    game.load(&state);
    // If the script's hint fails, a search can still give one.
    if let Ok(Some((action, why))) = game.with(Game::own_hint) {
        return Ok(Some(Hint::new(action, why).into()));
    }
    if puzzle.model().is_some() {
        return Ok(advise_answer(level, &state.board, meter).await.map(Advice::from));
    }
    if let Some(plan) = plan
        && let Some(action) = plan.next(game, &state).await?
    {
        return Ok(Some(action.into()));
    }
    let began = meter.spent();
    let differ =
        |a: &State, b: &State| a.board != b.board || a.ledger.next != b.ledger.next || a.ledger.slots != b.ledger.slots;
    if puzzle.can_be_won() && puzzle.rules.real_time.is_none() && !chance::plays_a_part(game, &state, differ).await? {
        let solved = solve_within(level, &state, (began + SOLVER_NODES).saturating_sub(meter.spent()), meter).await?;
        match solved.answer {
            Answer::Solved { solution, .. } if wins_by_any_luck(game, &state, &solution.actions).await? => {
                let first = solution.actions.first().cloned().map(Advice::from);
                let plan = Some(Plan { start: state, actions: solution.actions });
                return Ok(first.map(|first| Advice { plan, ..first }));
            }
            Answer::Unsolvable if !solved.met_chance => return Ok(None),
            _ => {}
        }
    }
    Ok(bot::suggest(level, game, &state, began + ALL_NODES).await?.map(Advice::from))
}

/// For a game with secrets, after these actions.
async fn advise_unseeing(level: &Level, seed: u64, actions: &[Action], meter: &Meter) -> Result<Option<Advice>, Fault> {
    let (real, mut worlds) = (&mut MeteredGame::new(level, meter)?, Worlds::new(level, meter)?);
    let has_clues = level.puzzle.rules.safe_tiles().is_some();
    real.with(|game| game.start(seed))?;
    worlds.observe(None, real.state());
    for action in actions {
        real.attempt(action).await?;
        if !has_clues {
            worlds.observe(Some(action), real.state());
        }
    }
    if has_clues {
        let (model, seen) = (real.with(Game::model_of_secrets)?, real.state().seen(&level.puzzle.rules).into_owned());
        real.with(|game| game.load_world(&seen));
        let own = real.with(Game::own_hint).ok().flatten().map(|(action, why)| Hint::new(action, why));
        return Ok(own.or(advise_tap(level, &model, &seen.board, meter).await).map(Advice::from));
    }
    let states = worlds.imagine(&mut Stream::new(SEEDS[0], 0)).await?;
    let proposed = advise(level, states[0].clone(), None, meter).await?.map(|advice| advice.hint);
    if proposed.as_ref().is_some_and(|hint| hint.why.is_some()) {
        return Ok(proposed.map(Advice::from));
    }
    worlds.game.load(&states[0]);
    Ok(bot::second_guess(level, &mut worlds.game, &states, proposed.map(|hint| hint.action)).await?.map(Advice::from))
}

impl Plan {
    /// The next action, if `state` is on the plan and the rest of it still wins.
    async fn next(&self, game: &mut MeteredGame<'_>, state: &State) -> Result<Option<Action>, Fault> {
        let mut alike = Vec::new();
        game.load(&self.start);
        for (done, action) in self.actions.iter().enumerate() {
            // On a large world the walker tells most boards apart at once.
            if game.state().board.walker() == state.board.walker() {
                game.count_pass();
                alike.extend((game.state().board == state.board).then_some(done));
            }
            game.attempt(action).await?;
        }
        for done in alike.into_iter().rev() {
            if wins_by_any_luck(game, state, &self.actions[done..]).await? {
                return Ok(Some(self.actions[done].clone()));
            }
        }
        Ok(None)
    }
}

async fn wins_by_any_luck(game: &mut MeteredGame<'_>, state: &State, actions: &[Action]) -> Result<bool, Fault> {
    let mut state = state.clone();
    for seed in SEEDS {
        state.ledger.reseed(seed);
        match play_to_win(game, &state, actions).await? {
            Some(solution) if solution.draws => {}
            played => return Ok(played.is_some()),
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests;
