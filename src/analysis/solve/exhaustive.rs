//! Every state of any game, in order of the moves that it takes to reach.

use std::collections::{BTreeMap, VecDeque};

use super::actions::Candidates;
use super::identity::Packer;
use super::keys::{KeyId, Keys, PER_LOOKUP};
use super::search::{Ending, Search};
use super::{Doubt, Fault};
use crate::analysis::meter::Meter;
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, Outcome, State};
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
    packer: Packer<'a>,
    candidates: Candidates,
    states: Keys<u8>,
    ways: Vec<Way>,
    /// The states to expand, by their moves.
    open: BTreeMap<u32, VecDeque<KeyId>>,
    /// What the cheapest action of the game costs.
    least_cost: u32,
    parent: State,
    actions: Vec<Action>,
}

impl<'a> Exhaustive<'a> {
    pub fn new(search: &'a Search<'a>, meter: &'a Meter) -> Result<Self, Diagnostic> {
        let (mut packer, mut states) = (Packer::new(search), Keys::new());
        states.insert(packer.pack(search.start));
        let rules = &search.level.puzzle.rules;
        let has_free_action = search.relevance.waiting
            || search.budget.boosters
            || rules.hook_uses.free_moves
            || rules.inputs.buttons.iter().any(|button| button.free);
        Ok(Self {
            search,
            game: MeteredGame::new(search.level, meter)?,
            packer,
            candidates: Candidates::new(search),
            states,
            ways: vec![Way { parent: START, action: 0, moves: 0 }],
            open: BTreeMap::from([(0, VecDeque::from([START]))]),
            least_cost: u32::from(!has_free_action),
            parent: search.start.clone(),
            actions: Vec::new(),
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
        Ok(if self.candidates.is_complete { Ending::Proved } else { Ending::Open(Doubt::TooManyActions) })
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
        for action in 0..self.actions.len() {
            if self.search.is_stopped() {
                return Ok(Some(Doubt::Stopped));
            }
            self.game.load(&self.parent);
            match self.game.attempt(&self.actions[action]).await {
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
                    self.search.offer(&mut self.game, actions).await?;
                    self.visit(parent).await?;
                    if self.ways[parent as usize].moves + self.least_cost >= self.search.bound() {
                        break;
                    }
                }
                Outcome::Lost if ledger.luck() != self.parent.ledger.luck() => self.search.note_chance(),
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
        self.game.with(|game| self.candidates.list(game, &mut self.actions))?;
        self.game.meter.spend(self.actions.len() as u64).await;
        Ok(())
    }

    async fn actions_to(&mut self, mut id: KeyId) -> Result<Vec<Action>, Diagnostic> {
        let mut actions = Vec::new();
        while id != START {
            let way = self.ways[id as usize];
            self.visit(way.parent).await?;
            actions.push(self.actions[way.action as usize].clone());
            id = way.parent;
        }
        actions.reverse();
        Ok(actions)
    }

    /// The actions to the state that is being expanded, and then one of its candidates.
    async fn actions_through(&mut self, parent: KeyId, action: usize) -> Result<Vec<Action>, Diagnostic> {
        let last = self.actions[action].clone();
        Ok(self.actions_to(parent).await?.into_iter().chain([last]).collect())
    }

    fn bytes(&self) -> u64 {
        let per_state = (size_of::<Way>() + size_of::<KeyId>()) as u64;
        self.states.bytes() + self.packer.bytes() as u64 + self.ways.len() as u64 * per_state
    }
}
