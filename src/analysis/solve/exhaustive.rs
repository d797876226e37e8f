//! Every state of any game, in order of the moves that it takes to reach.

use std::collections::{BTreeMap, VecDeque};

use super::keys::{KeyId, Keys, PER_LOOKUP};
use super::search::{Ending, Search};
use super::{Doubt, Fault};
use crate::analysis::meter::Meter;
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, ActionList, Outcome, Packer, State};
use crate::source::Diagnostic;

/// The cheapest known way to a state.
#[derive(Clone, Copy)]
struct Way {
    parent: KeyId,
    /// Its place among the parent's candidates.
    action: u32,
    moves: u32,
}

const START: KeyId = 0;

pub(super) struct Exhaustive<'a> {
    search: &'a Search<'a>,
    game: MeteredGame<'a>,
    packer: Packer,
    /// No candidate has been left out so far.
    is_complete: bool,
    states: Keys<u8>,
    ways: Vec<Way>,
    /// The states to expand, by their moves.
    open: BTreeMap<u32, VecDeque<KeyId>>,
    /// What the cheapest action of the game costs.
    least_cost: u32,
    parent: State,
    actions: ActionList,
}

impl<'a> Exhaustive<'a> {
    pub fn new(search: &'a Search<'a>, meter: &'a Meter) -> Result<Self, Diagnostic> {
        let (mut packer, mut states) = (Packer::new(&search.level.puzzle, search.start), Keys::new());
        states.insert(packer.pack(search.start));
        let has_free_action = search.relevance.has_free_action || search.budget.boosters;
        Ok(Self {
            search,
            game: MeteredGame::new(search.level, meter)?,
            packer,
            is_complete: true,
            states,
            ways: vec![Way { parent: START, action: 0, moves: 0 }],
            open: BTreeMap::from([(0, VecDeque::from([START]))]),
            least_cost: u32::from(!has_free_action),
            parent: search.start.clone(),
            actions: ActionList::default(),
        })
    }

    pub async fn run(mut self) -> Result<Ending, Fault> {
        while let Some(cheapest) = self.open.first_entry() {
            let moves = *cheapest.key();
            if moves.saturating_add(self.least_cost) >= self.search.bound() {
                break;
            }
            let Some(&id) = cheapest.get().front() else {
                cheapest.remove();
                continue;
            };
            if self.ways[id as usize].moves == moves
                && let Some(doubt) = self.expand(id).await?
            {
                return Ok(Ending::Open(doubt));
            }
            self.open.entry(moves).or_default().pop_front();
        }
        Ok(if self.is_complete { Ending::Proved } else { Ending::Open(Doubt::TooManyActions) })
    }

    /// Tries every action in a state, unless there is a reason to stop first.
    async fn expand(&mut self, parent: KeyId) -> Result<Option<Doubt>, Fault> {
        // The rest of the memory is for the beams.
        if self.bytes() > self.search.budget.memory / 4 * 3 || self.ways.len() > KeyId::MAX as usize / 2 {
            return Ok(Some(Doubt::Memory));
        }
        if let Err(error) = self.visit(parent).await {
            return Err(Fault { error, actions: self.actions_to(parent).await? });
        }
        self.search.count_states(1);
        for action in 0.. {
            let Some(candidate) = self.actions.get(action) else { break };
            if self.search.is_stopped() {
                return Ok(Some(Doubt::Stopped));
            }
            self.game.load(&self.parent);
            match self.game.attempt_candidate(&candidate).await {
                Ok(true) => {}
                Ok(false) => continue,
                Err(error) => return Err(Fault { error, actions: self.actions_through(parent, action).await? }),
            }
            let ledger = &self.game.state().ledger;
            let way = Way { parent, action: action as u32, moves: ledger.moves - self.search.start.ledger.moves };
            match ledger.outcome {
                Outcome::Playing => self.reach(way),
                Outcome::Won if way.moves < self.search.bound() => {
                    let actions = self.actions_through(parent, action).await?;
                    self.search.offer(&mut self.game, &actions).await?;
                    self.visit(parent).await?;
                    if self.ways[parent as usize].moves + self.least_cost >= self.search.bound() {
                        break;
                    }
                }
                Outcome::Lost if ledger.rngs.differ_from(&self.parent.ledger.rngs) => self.search.note_chance(),
                Outcome::Won | Outcome::Lost => {}
            }
        }
        Ok(None)
    }

    /// Notes a way to the game's state.
    fn reach(&mut self, way: Way) {
        self.game.count_pass();
        self.game.meter.count(PER_LOOKUP);
        let (id, is_new) = self.states.insert(self.packer.pack(self.game.state()));
        if is_new {
            if self.game.state().ledger.rngs.differ_from(&self.search.start.ledger.rngs) {
                self.search.note_chance();
            }
            self.ways.push(way);
        } else if way.moves < self.ways[id as usize].moves {
            self.ways[id as usize] = way;
        } else {
            return;
        }
        self.open.entry(way.moves).or_default().push_back(id);
    }

    /// Restores a state and lists its candidates.
    async fn visit(&mut self, id: KeyId) -> Result<(), Diagnostic> {
        self.packer.unpack(self.states.get(id), self.ways[id as usize].moves, &mut self.parent);
        self.game.load(&self.parent);
        self.game.count_pass();
        let scope = self.search.relevance.scope(self.search.budget.boosters);
        self.game.candidates(scope, &mut self.actions).await?;
        self.is_complete &= !self.actions.is_partial;
        Ok(())
    }

    async fn actions_to(&mut self, mut id: KeyId) -> Result<Vec<Action>, Diagnostic> {
        let mut actions = Vec::new();
        while id != START {
            let way = self.ways[id as usize];
            self.visit(way.parent).await?;
            actions.extend(self.actions.get(way.action as usize));
            id = way.parent;
        }
        actions.reverse();
        Ok(actions)
    }

    /// The actions to the state that is being expanded, and then one of its candidates.
    async fn actions_through(&mut self, parent: KeyId, action: usize) -> Result<Vec<Action>, Diagnostic> {
        let last = self.actions.get(action);
        Ok(self.actions_to(parent).await?.into_iter().chain(last).collect())
    }

    fn bytes(&self) -> u64 {
        let per_state = (size_of::<Way>() + size_of::<KeyId>()) as u64;
        self.states.bytes() + self.packer.bytes() as u64 + self.ways.len() as u64 * per_state
    }
}
