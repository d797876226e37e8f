//! Worlds that agree with what a player has seen, for bots and hints to reason on in place of the real one.
//!
//! A world is a start with made-up secrets. It is played through the game so far, and dealt again or has two of its
//! hidden tiles exchanged until each step looks as the real one did. No real secret is ever kept here.

use std::collections::BTreeMap;

use super::meter::{Meter, NODES_PER_SECOND};
use super::metered_game::MeteredGame;
use crate::engine::{Action, Puzzle, Rules, State, Stream};
use crate::grid::{Board, Index, Layer, Tile};
use crate::level::Level;
use crate::source::Diagnostic;

const WORLDS: usize = 6;
/// For mending one world after a move. It is halved each time that is not enough.
const MENDING: u64 = NODES_PER_SECOND / 20;
/// A new deal keeps whatever order the script gives its secrets, so so many are tried before any tile is exchanged.
const DEALS_FIRST: usize = 30;

pub(super) struct Worlds<'a> {
    puzzle: &'a Puzzle,
    pub game: MeteredGame<'a>,
    /// As they were seen: the start, and the state after each action.
    states: Vec<State>,
    actions: Vec<Action>,
    worlds: Vec<World>,
    mending: u64,
}

#[derive(Clone)]
struct World {
    start: State,
    /// The state after so many actions.
    now: State,
    played: usize,
    /// How many things have looked wrong so far, and the first cell that did.
    misses: usize,
    blamed: Option<Index>,
}

impl World {
    fn new(start: State) -> Self {
        Self { now: start.clone(), start, played: 0, misses: 0, blamed: None }
    }
}

impl<'a> Worlds<'a> {
    pub fn new(level: &'a Level, meter: &'a Meter) -> Result<Self, Diagnostic> {
        let (puzzle, game) = (&level.puzzle, MeteredGame::new(level, meter)?);
        Ok(Self { puzzle, game, states: Vec::new(), actions: Vec::new(), worlds: Vec::new(), mending: MENDING })
    }

    /// The real game has come to this state by an action, or with none has just been dealt.
    pub fn observe(&mut self, action: Option<&Action>, state: &State) {
        match action {
            Some(action) => self.actions.push(action.clone()),
            None => (self.states, self.actions, self.worlds, self.mending) = (vec![], vec![], vec![], MENDING),
        }
        self.states.push(state.seen(&self.puzzle.rules).into_owned());
    }

    /// Several states that the game could be in. Where none is found that agrees in all, they are the nearest.
    pub async fn imagine(&mut self, rng: &mut Stream) -> Result<Vec<State>, Diagnostic> {
        let mut worlds = std::mem::take(&mut self.worlds);
        while worlds.len() < WORLDS {
            worlds.push(self.deal(rng)?);
        }
        for world in &mut worlds {
            self.play_on(world, usize::MAX, rng).await;
            self.mend(world, rng).await?;
        }
        if worlds.iter().all(|world| world.misses > 0) {
            self.mending /= 2;
        }
        self.worlds = worlds;
        let fewest = self.worlds.iter().map(|world| world.misses).min();
        let mut states = Vec::new();
        for world in self.worlds.iter().filter(|world| Some(world.misses) == fewest) {
            self.game.with(|game| (game.load_world(&world.now), game.reseed(rng.word())));
            states.push(self.game.state().clone());
        }
        Ok(states)
    }

    async fn mend(&mut self, world: &mut World, rng: &mut Stream) -> Result<(), Diagnostic> {
        let (rules, until) = (&self.puzzle.rules, self.game.meter.spent() + self.mending);
        let places = rules.hiding_places(&world.start.board);
        for tried in 0.. {
            if world.misses == 0 || self.game.meter.spent() > until {
                break;
            }
            let mut other = match rng.pick(&places).filter(|_| tried >= DEALS_FIRST && tried % 4 != 0) {
                None => self.deal(rng)?,
                Some(any) => {
                    let suspect = places.iter().find(|(at, _)| Some(*at) == world.blamed && rng.below(4) > 0);
                    let mut start = world.start.clone();
                    exchange(&mut start.board, any, suspect.copied().or(rng.pick(&places)).unwrap_or(any), rules);
                    World::new(start)
                }
            };
            self.play_on(&mut other, world.misses, rng).await;
            if other.misses <= world.misses {
                *world = other;
            }
        }
        Ok(())
    }

    /// A start that looks like the real one. Hidden tiles that the level draws are shuffled among their like.
    fn deal(&mut self, rng: &mut Stream) -> Result<World, Diagnostic> {
        let (rules, mut layout) = (&self.puzzle.rules, self.puzzle.layout.clone());
        let mut drawn = hidden_tiles(&layout, rules);
        // Sorted first, their real order is forgotten.
        drawn.values_mut().for_each(|tiles| tiles.sort_unstable());
        drawn.values_mut().for_each(|tiles| rng.shuffle(tiles));
        lay(&mut layout, drawn, rules);
        self.game.count_pass();
        self.game.with(|game| game.start_from(&layout, rng.word()))?;
        let mut start = self.states[0].clone();
        start.take_secrets(self.game.state(), rules);
        lay(&mut start.board, hidden_tiles(&self.game.state().board, rules), rules);
        Ok(World::new(start))
    }

    /// Brings a world up to date, unless it comes to more than so many misses.
    async fn play_on(&mut self, world: &mut World, most_misses: usize, rng: &mut Stream) {
        let rules = &self.puzzle.rules;
        while world.played < self.actions.len() && world.misses <= most_misses {
            let (action, real) = (&self.actions[world.played], &self.states[world.played + 1]);
            world.now.ledger.reseed(rng.word());
            self.game.with(|game| game.load_world(&world.now));
            let is_accepted = self.game.attempt(action).await.unwrap_or(false);
            let after = if is_accepted { self.game.state() } else { &world.now };
            // What chance had a part in would look different in any world.
            if !after.ledger.rngs.differ_from(&world.now.ledger.rngs) {
                let seen = after.seen(rules);
                let mut wrong =
                    real.board.indices().filter(|&at| seen.board.cell(at) != real.board.cell(at)).peekable();
                let named = action.cells(&real.board).first().and_then(|&at| real.board.find(at));
                let blamed = wrong.peek().copied().or(named);
                let misses =
                    wrong.count() + usize::from(seen.values != real.values) + usize::from(seen.ledger != real.ledger);
                world.blamed = world.blamed.or(blamed.filter(|_| misses > 0));
                world.misses += misses;
            }
            let mut now = real.clone();
            now.take_secrets(after, rules);
            (world.now, world.played) = (now, world.played + 1);
            self.game.meter.count(6 * real.board.grid().slots() as u64);
        }
    }
}

/// By the tile that they look like, in reading order.
fn hidden_tiles(board: &Board, rules: &Rules) -> BTreeMap<Tile, Vec<Tile>> {
    let mut tiles: BTreeMap<Tile, Vec<Tile>> = BTreeMap::new();
    for tile in rules.hiding_places(board).into_iter().filter_map(|(at, layer)| board.cell(at).tile(layer)) {
        tiles.entry(rules.seen(tile)).or_default().push(tile);
    }
    tiles
}

/// Puts these in place of the hidden tiles that look as they do, as far as they go.
fn lay(board: &mut Board, mut tiles: BTreeMap<Tile, Vec<Tile>>, rules: &Rules) {
    for (at, layer) in rules.hiding_places(board).into_iter().rev() {
        let cell = board.cell(at);
        if let Some(tile) = cell.tile(layer).and_then(|old| tiles.get_mut(&rules.seen(old))?.pop()) {
            board.put(at, rules.with_tile(cell, layer, Some(tile)));
        }
    }
}

/// Exchanges two hidden tiles, if they look alike.
fn exchange(board: &mut Board, first: (Index, Layer), second: (Index, Layer), rules: &Rules) {
    let [a, b] = [first, second].map(|(at, layer)| board.cell(at).tile(layer));
    if a.map(|tile| rules.seen(tile)) == b.map(|tile| rules.seen(tile)) {
        for ((at, layer), tile) in [(first, b), (second, a)] {
            board.put(at, rules.with_tile(board.cell(at), layer, tile));
        }
    }
}
