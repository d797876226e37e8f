//! Every state of any game, in order of the moves that it takes to reach.

use std::collections::{BTreeMap, VecDeque};

use super::Doubt;
use super::actions::Candidates;
use super::identity::Packer;
use super::keys::{KeyId, Keys};
use super::search::{Ending, Search, attempt};
use crate::engine::{Action, Game, Outcome, State};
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
    pub fn new(search: &'a Search<'a>) -> Self {
        let (mut packer, mut states) = (Packer::new(search), Keys::new());
        states.insert(packer.pack(search.start));
        let rules = &search.level.puzzle.rules;
        let has_free_action = search.relevance.waiting
            || search.budget.boosters
            || rules.hook_uses.free_moves
            || rules.inputs.buttons.iter().any(|button| button.free);
        Self {
            search,
            packer,
            candidates: Candidates::new(search),
            states,
            ways: vec![Way { parent: START, action: 0, moves: 0 }],
            open: BTreeMap::from([(0, VecDeque::from([START]))]),
            least_cost: u32::from(!has_free_action),
            parent: search.start.clone(),
            actions: Vec::new(),
        }
    }

    /// Goes on for about so many actions. Gives `None` if it could go further.
    pub fn run(&mut self, game: &mut Game, mut steps: u64) -> Result<Option<Ending>, Diagnostic> {
        while let Some(cheapest) = self.open.first_entry() {
            let moves = *cheapest.key();
            if moves.saturating_add(self.least_cost) >= self.search.bound() {
                break;
            }
            let Some(&id) = cheapest.get().front() else {
                cheapest.remove();
                continue;
            };
            if steps == 0 {
                return Ok(None);
            }
            if self.ways[id as usize].moves == moves
                && let Some(doubt) = self.expand(game, id)?
            {
                return Ok(Some(Ending::Open(doubt)));
            }
            self.open.entry(moves).or_default().pop_front();
            steps = steps.saturating_sub(self.actions.len() as u64);
        }
        Ok(Some(if self.candidates.is_complete { Ending::Proved } else { Ending::Open(Doubt::TooManyActions) }))
    }

    /// Tries every action in a state, unless the budget is spent first.
    fn expand(&mut self, game: &mut Game, parent: KeyId) -> Result<Option<Doubt>, Diagnostic> {
        // The rest of the memory is for the beams.
        if self.bytes() > self.search.budget.memory / 4 * 3 || self.ways.len() > KeyId::MAX as usize / 2 {
            return Ok(Some(Doubt::Memory));
        }
        self.visit(game, parent)?;
        self.search.count_states(1);
        for action in 0..self.actions.len() {
            if let Some(doubt) = self.search.halt() {
                return Ok(Some(doubt));
            }
            game.load(&self.parent);
            if !attempt(game, &self.actions[action])? {
                continue;
            }
            let ledger = &game.state().ledger;
            let way = Way { parent, action: action as u32, moves: ledger.moves - self.search.start.ledger.moves };
            match ledger.outcome {
                Outcome::Playing => self.reach(game.state(), way),
                Outcome::Won if way.moves < self.search.bound() => {
                    let actions = self.actions_along(game, way)?;
                    self.search.offer(game, actions)?;
                    self.visit(game, parent)?;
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

    fn reach(&mut self, state: &State, way: Way) {
        let (id, is_new) = self.states.insert(self.packer.pack(state));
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
    fn visit(&mut self, game: &mut Game, id: KeyId) -> Result<(), Diagnostic> {
        self.packer.unpack(self.states.get(id), self.ways[id as usize].moves, &mut self.parent);
        game.load(&self.parent);
        self.candidates.list(game, &mut self.actions)
    }

    fn actions_along(&mut self, game: &mut Game, mut way: Way) -> Result<Vec<Action>, Diagnostic> {
        let mut actions = Vec::new();
        loop {
            self.visit(game, way.parent)?;
            actions.push(self.actions[way.action as usize].clone());
            if way.parent == START {
                actions.reverse();
                return Ok(actions);
            }
            way = self.ways[way.parent as usize];
        }
    }

    fn bytes(&self) -> usize {
        self.states.bytes() + self.packer.bytes() + self.ways.len() * (size_of::<Way>() + size_of::<KeyId>())
    }
}
