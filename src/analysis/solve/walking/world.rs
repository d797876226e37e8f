//! A walking puzzle, reduced to what decides it.

use crate::analysis::route::{Routes, Spot};
use crate::engine::{CounterId, Goal, Puzzle, SCORE, State};
use crate::grid::{Dir, Index, Layer, Tile, Traits};

/// The most distances that are kept for one purpose.
pub(super) const MAX_DISTANCES: usize = 1 << 24;

pub(in crate::analysis::solve) struct World {
    /// For each cell and direction, the next cell, unless something that never moves is in the way.
    steps: Vec<[Option<Spot>; 4]>,
    pub(super) walker: Spot,
    pub(super) strength: usize,
    pub(super) crates: Vec<Crate>,
    pub(super) items: Vec<Item>,
    pub(super) tallies: Vec<Tally>,
    /// Where the walker must end, if anywhere.
    pub(super) exits: Option<Vec<bool>>,
    pub(super) storages: Vec<Storage>,
}

/// Any tile that can be pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crate {
    pub at: Spot,
    pub tile: Tile,
}

/// A pickup or a door: it is gone once the walker has entered its cell.
pub(super) struct Item {
    pub at: Spot,
    tile: Tile,
    /// For a door, the tally of its keys.
    pub opens_with: Option<usize>,
}

/// A number that changes as items are taken.
pub(super) struct Tally {
    pub start: i64,
    /// By item.
    pub gains: Vec<i64>,
    /// A goal is met at 0 or more. The other tallies are keys.
    pub is_goal: bool,
}

/// Crates of one tile, and the cells that they belong on.
pub(super) struct Storage {
    pub tile: Tile,
    pub targets: Vec<Spot>,
    /// Every target needs a crate, as against every crate a target.
    pub fills_targets: bool,
}

impl World {
    /// Gives `None` if the game has no walker, or tiles or goals that this model cannot hold.
    pub fn of(puzzle: &Puzzle, start: &State) -> Option<Self> {
        let (rules, board) = (&puzzle.rules, &start.board);
        let (walking, walker) = (rules.inputs.walking?, board.walker()?);
        if rules.has_bodies() && board.indices().any(|at| rules.is_part(board.cell(at))) {
            return None;
        }
        let (mut crates, mut items) = (Vec::new(), Vec::new());
        let mut is_blocked = vec![false; board.grid().slots()];
        for at in board.indices().filter(|&at| at != walker) {
            let Some(tile) = board.piece(at).tile() else { continue };
            let kind = rules.kind(tile);
            match (kind.picked_into.is_some() || kind.opens_with.is_some(), kind.pushable) {
                (true, true) => return None,
                (true, false) => items.push(Item { at: at as Spot, tile, opens_with: None }),
                (false, true) if kind.piece.is(Traits::LOOSE) => crates.push(Crate { at: at as Spot, tile }),
                (false, _) => is_blocked[at] = true,
            }
        }
        let step = |from, dir| puzzle.passable(board, from, dir).filter(|&to| !is_blocked[to]).map(|to| to as Spot);
        let mut world = Self {
            steps: (0..is_blocked.len()).map(|from| Dir::ALL.map(|dir| step(from, dir))).collect(),
            walker: walker as Spot,
            strength: walking.strength,
            crates,
            items,
            tallies: Vec::new(),
            exits: None,
            storages: Vec::new(),
        };
        // Distances are measured from either end, so the walker must not start on solid ground.
        let can_return =
            |dir: Dir| world.step(world.walker, dir).is_none_or(|to| world.step(to, dir.opposite()).is_some());
        if board.count(walking.walker) != 1 || !Dir::ALL.into_iter().all(can_return) {
            return None;
        }
        world.add_keys(puzzle, start);
        puzzle.goals.iter().try_for_each(|goal| world.add_goal(goal, puzzle, start))?;
        (!puzzle.goals.is_empty()).then_some(world)
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn step(&self, from: Spot, dir: Dir) -> Option<Spot> {
        self.steps[from as usize][dir as usize]
    }

    /// By cell, how many steps of a kind it is from the nearest source.
    pub(super) fn distances(&self, sources: &[Spot], step: impl Fn(Spot, Dir) -> Option<Spot>) -> Vec<u32> {
        let mut routes = Routes::default();
        routes.begin(self.len(), sources.iter().copied());
        routes.flood(step, |_, _, _| true);
        routes.into_distances()
    }

    fn add_keys(&mut self, puzzle: &Puzzle, start: &State) {
        let mut counters = Vec::new();
        for number in 0..self.items.len() {
            let kind = puzzle.rules.kind(self.items[number].tile);
            let Some(counter) = kind.opens_with.filter(|_| kind.picked_into.is_none()) else { continue };
            if !counters.contains(&counter) {
                counters.push(counter);
                self.add_tally(start.ledger.counters[counter], false, |tile| gain(puzzle, tile, counter));
            }
            self.items[number].opens_with = counters.iter().position(|&other| other == counter);
        }
    }

    fn add_tally(&mut self, start: i64, is_goal: bool, gain: impl Fn(Tile) -> i64) {
        self.tallies.push(Tally { start, gains: self.items.iter().map(|item| gain(item.tile)).collect(), is_goal });
    }

    fn add_goal(&mut self, goal: &Goal, puzzle: &Puzzle, start: &State) -> Option<()> {
        let rules = &puzzle.rules;
        let short = -goal.remaining(rules, start);
        match goal {
            &Goal::Reach { counter, target } => {
                let short = start.ledger.counters[counter].saturating_sub(target);
                self.add_tally(short, true, |tile| gain(puzzle, tile, counter));
            }
            Goal::Collect { tiles, .. } => self.add_tally(short, true, |tile| tiles.has(tile).into()),
            Goal::Clear { tiles, .. } => {
                self.add_tally(short, true, |tile| if tiles.has(tile) { rules.hits_left(tile) as i64 } else { 0 });
            }
            Goal::Together { every, has } => {
                // Nothing comes onto the board, so only the members that are on it count.
                let [every, has] = [every, has].map(|family| {
                    let mut present = family.tiles.iter().filter(|&tile| start.board.count(tile) > 0);
                    Some(present.next().unwrap_or(family.head)).filter(|_| present.next().is_none())
                });
                let (every, has) = (every?, has?);
                let fills_targets = rules.kind(every).layer != Layer::Main;
                let (ground, tile) = if fills_targets { (every, has) } else { (has, every) };
                let (layer, kind) = (rules.kind(ground).layer, rules.kind(tile));
                let is_target = |at: Index| start.board.cell(at).tile(layer) == Some(ground);
                let targets: Vec<Spot> = (0..self.len()).filter(|&at| is_target(at)).map(|at| at as Spot).collect();
                let is_walker = kind.piece.is(Traits::WALKER);
                if layer == Layer::Main || kind.layer != Layer::Main {
                    return None;
                } else if is_walker && self.exits.is_none() && (!fills_targets || targets.len() == 1) {
                    self.exits = Some((0..self.len()).map(is_target).collect());
                } else if !is_walker
                    && (kind.pushable && kind.piece.is(Traits::LOOSE))
                    && targets.len().saturating_mul(self.len()) <= MAX_DISTANCES
                {
                    self.storages.push(Storage { tile, targets, fills_targets });
                } else {
                    return None;
                }
            }
            Goal::Spread { .. }
            | Goal::Own(_)
            | Goal::InOrder
            | Goal::Arrive { .. }
            | Goal::Joined { .. }
            | Goal::Solve(_) => return None,
        }
        Some(())
    }
}

/// What taking a tile adds to a counter.
fn gain(puzzle: &Puzzle, tile: Tile, counter: CounterId) -> i64 {
    let kind = puzzle.rules.kind(tile);
    let own = match kind.picked_into {
        Some(into) => i64::from(into == counter),
        None => -i64::from(kind.opens_with == Some(counter)),
    };
    own.saturating_add(if counter == SCORE { kind.points } else { 0 })
}
