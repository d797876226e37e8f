//! One good next move, in about a second, and the same one on every machine.

use std::rc::Rc;
use std::sync::Arc;

use super::search::{Ending, Search, play_to_win};
use super::sliding::Slider;
use super::{Answer, Budget, Doubt, Fault, Solved, methods};
use crate::analysis::meter::{Meter, NODES_PER_SECOND, Task};
use crate::analysis::metered_game::MeteredGame;
use crate::analysis::{bot, chance};
use crate::engine::{Action, Game, Outcome, State};
use crate::level::Level;

/// The solver may take so many nodes, and the planner goes on until the whole has taken `ALL_NODES`.
const SOLVER_NODES: u64 = ALL_NODES / 5 * 4;
const ALL_NODES: u64 = NODES_PER_SECOND;
const SOLVER_MEMORY: u64 = 256 << 20;
/// Any seeds would do, so long as they are not drawn from the game's.
const SEEDS: [u64; 3] = [0x5EED_0001, 0x5EED_0002, 0x5EED_0003];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hint {
    pub action: Action,
    /// A sentence for the player, if the script gives one.
    pub why: Option<String>,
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
        Self { hint: Hint { action, why: None }, plan: None }
    }
}

impl Hinter {
    pub fn new(level: Arc<Level>) -> Self {
        Self { level, plan: None, search: None }
    }

    /// Begins to look for a good action in `state`, and drops any search in hand. The hint owes
    /// nothing to the state's random streams, so it gives away no coming refill.
    pub fn begin(&mut self, state: &State) {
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
        return Ok(Some(Advice { hint: Hint { action, why }, plan: None }));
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
        let solved = solve(level, &state, (began + SOLVER_NODES).saturating_sub(meter.spent()), meter).await?;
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

/// The first solution that so many nodes find. It uses no cached table, which not every machine would have.
async fn solve(level: &Level, start: &State, nodes: u64, meter: &Meter) -> Result<Solved, Fault> {
    let budget = Budget { nodes, memory: SOLVER_MEMORY, boosters: false, quick: true };
    let mut search = Search::new(level, start, budget, None);
    let work = async {
        let mut slider = Slider::of(&level.puzzle, start);
        if let Some(slider) = &mut slider {
            slider.prepare(budget, None, meter).await;
        }
        methods::run(&mut search, slider.as_ref(), meter).await
    };
    let ending = meter.within(nodes, work).await.transpose()?;
    Ok(search.conclude(ending.unwrap_or(Ending::Open(Doubt::Time))))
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
        match play_to_win(game, &state, actions.iter().cloned()).await? {
            Some(solution) if solution.draws => {}
            played => return Ok(played.is_some()),
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests;
