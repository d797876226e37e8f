//! What an action would do, as far as the player may know beforehand.

use std::collections::BTreeSet;

use super::event::Log;
use super::matcher::Groups;
use super::turn::Mode;
use super::{Action, Event, Game, Hook, Outcome, Puzzle, Rules, SCORE, State, Use};
use crate::grid::{Board, Index, Layer, Pos, Tile};

/// Any seeds would do, so long as they are not drawn from the game's.
const SEEDS: [u64; 4] = [0x5EED_0011, 0x5EED_0012, 0x5EED_0013, 0x5EED_0014];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Preview {
    /// The cells whose tiles would be cleared, or would merge into another.
    pub cleared: BTreeSet<Pos>,
    /// Those that would change in any other way.
    pub changed: BTreeSet<Pos>,
}

impl Game {
    /// What an action does up to its first wave, or `None` if it is not legal. It is tried with other RNGs, and only what
    /// every try does is told. Where the game may hide something, nothing is.
    pub fn preview(&mut self, action: &Action) -> Option<Preview> {
        let rules = &self.puzzle.rules;
        if self.state.ledger.outcome != Outcome::Playing {
            return None;
        }
        if rules.has_secrets() || !rules.presentation.previews.unwrap_or_else(|| !may_hide(rules, &self.state)) {
            return Some(Preview::default());
        }
        let (mut common, draws) = self.try_out(action, SEEDS[0])?;
        for &seed in SEEDS[1..].iter().filter(|_| draws) {
            let (other, _) = self.try_out(action, seed)?;
            common = Preview { cleared: &common.cleared & &other.cleared, changed: &common.changed & &other.changed };
        }
        Some(common)
    }

    /// Also tells whether anything was drawn at random.
    fn try_out(&mut self, action: &Action, seed: u64) -> Option<(Preview, bool)> {
        let values = self.state.values.clone();
        self.imagine(seed, |game| {
            let rngs = game.state.ledger.rngs.clone();
            (game.work.log, game.work.is_trial) = (Some(Log::default()), true);
            let mut turn = game.fresh_turn();
            let is_legal = turn.perform(action, Mode::Play).is_ok() && turn.first_wave().is_ok();
            game.work.is_trial = false;
            let beats = game.work.log.take().and_then(Log::finish).filter(|_| is_legal)?;
            let mut preview = Preview::default();
            beats.iter().flat_map(|beat| &beat.events).for_each(|event| preview.note(event, &game.puzzle.rules));
            let after = &game.state.values;
            let keys = values.iter().chain(after.iter()).map(|(&key, _)| key);
            let shown = |&(kind, _): &(usize, _)| {
                game.puzzle.rules.presentation.cell_texts.iter().any(|text| text.value == kind)
            };
            let changed = keys.filter(shown).filter(|&key| values.get(key) != after.get(key));
            preview.changed.extend(changed.map(|(_, at)| game.puzzle.grid().pos(at)));
            preview.changed.retain(|at| !preview.cleared.contains(at));
            Some((preview, game.state.ledger.rngs.differ_from(&rngs)))
        })
    }
}

impl Puzzle {
    /// Each cell of the groups that leave a tile when they are tapped, with that tile.
    pub fn rewards(&self, board: &Board) -> Vec<(Index, Tile)> {
        let creates = self.rules.patterns.iter().any(|pattern| !pattern.auto && pattern.creates_any());
        let Some(picker) = self.picker.as_ref().filter(|_| creates) else { return Vec::new() };
        let mut groups = Groups::default();
        picker.find(board, &[], &mut groups);
        let rewarded = groups.list.iter().filter_map(|group| {
            let cells = groups.cells(group);
            let tile = self.creation(group, cells, None)?;
            Some(cells.iter().map(move |&at| (at, tile)))
        });
        rewarded.flatten().collect()
    }
}

impl Preview {
    fn note(&mut self, event: &Event, rules: &Rules) {
        match *event {
            Event::Removed { at, .. } => self.cleared.extend([at]),
            Event::Merged { from, into, .. } => self.cleared.extend([from, into]),
            Event::Spawned { at, .. } | Event::Changed { at, .. } => self.changed.extend([at]),
            Event::Numbered { at, .. } | Event::Posed { at, .. } => self.changed.extend([at]),
            Event::Moved { from, to } => self.changed.extend([from, to]),
            Event::Rearranged(ref moves) => self.changed.extend(moves.iter().map(|&(_, to)| to)),
            Event::Slid { .. } | Event::Turned { .. } => self.changed.extend(event.moves(rules).map(|(_, to)| to)),
            Event::Matched { .. } | Event::Fired { .. } | Event::Counted { .. } => {}
            Event::Shaped { .. } | Event::BoardDone | Event::BoardBegins(_) => {}
            Event::Finale | Event::MoveSpent | Event::Lost(_) => {}
            Event::Withstood { at, .. } | Event::Unlocked { at, .. } => self.changed.extend([at]),
            Event::Gave { .. } | Event::HitHookRan(_) => {}
            Event::HookRan(_) | Event::Message(_) | Event::Sound(_) => {}
        }
    }
}

/// Whether the result of an action could depend on something that is not on the screen.
fn may_hide(rules: &Rules, State { board, .. }: &State) -> bool {
    let present = || rules.kinds().filter(|&(tile, _)| board.count(tile) > 0).map(|(_, kind)| kind);
    let has_lookalikes = present().enumerate().any(|(number, kind)| {
        present().take(number).any(|other| other.look == kind.look && other.can_join() == kind.can_join())
    });
    let has_layer = |layer: Layer| present().any(|kind| kind.layer == layer);
    let is_scripted = rules.hooks.iter().any(|hook| !matches!(hook, Hook::Start | Hook::IsWon | Hook::IsLost))
        || !rules.inputs.gates.is_empty() && rules.has_advice();
    let has_unseen_counter =
        rules.counters.iter().enumerate().any(|(id, counter)| id != SCORE && counter.label.is_none());
    let has_unseen_state = !rules.lists.is_empty()
        || rules.cell_values.len() > rules.presentation.cell_texts.len()
        || has_unseen_counter && rules.hook_uses.has(Use::Counters)
        || has_layer(Layer::Floor);
    has_lookalikes || has_layer(Layer::Cover) || is_scripted && has_unseen_state
}
