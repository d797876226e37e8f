//! Where things stand in a walking puzzle, and where the walker can go from there.

use super::world::{Crate, World};
use crate::analysis::route::{Routes, Spot};
use crate::grid::{Dir, Tile};

/// Which things a search heeds. It takes the cells of the others for empty.
pub(super) struct Heeded {
    pub crates: Vec<bool>,
    pub items: Vec<bool>,
}

#[derive(Clone, Default)]
pub(super) struct Position {
    pub walker: Spot,
    /// In order of their cells.
    pub crates: Vec<Crate>,
    /// One bit for each item.
    taken: Vec<u32>,
}

/// The low bits of a packed crate, which hold its tile.
const TILE_BITS: u32 = 10;

impl Position {
    pub fn start(world: &World, heeded: &Heeded) -> Self {
        let crates = world.crates.iter().zip(&heeded.crates).filter(|&(_, &heeded)| heeded);
        let mut crates: Vec<Crate> = crates.map(|(&one, _)| one).collect();
        crates.sort_unstable();
        let mut start = Self { walker: world.walker, crates, taken: vec![0; world.items.len().div_ceil(32)] };
        (0..world.items.len()).filter(|&item| !heeded.items[item]).for_each(|item| start.take(item));
        start
    }

    pub fn pack(&self, key: &mut Vec<u32>) {
        key.clear();
        key.push(self.walker);
        key.extend(self.crates.iter().map(|one| one.at << TILE_BITS | one.tile.number() as u32));
        key.extend_from_slice(&self.taken);
    }

    /// Becomes another position of the same search.
    pub fn unpack(&mut self, key: &[u32]) {
        let (crates, taken) = key[1..].split_at(self.crates.len());
        self.walker = key[0];
        for (one, packed) in self.crates.iter_mut().zip(crates) {
            *one = Crate { at: packed >> TILE_BITS, tile: Tile::new((packed % (1 << TILE_BITS)) as usize) };
        }
        self.taken.copy_from_slice(taken);
    }

    pub fn is_taken(&self, item: usize) -> bool {
        self.taken[item / 32] >> (item % 32) & 1 == 1
    }

    pub fn count_taken(&self) -> u32 {
        self.taken.iter().map(|word| word.count_ones()).sum()
    }

    fn take(&mut self, item: usize) {
        self.taken[item / 32] |= 1 << (item % 32);
    }

    pub fn crate_at(&self, at: Spot) -> Option<Crate> {
        self.crates.binary_search_by_key(&at, |one| one.at).ok().map(|number| self.crates[number])
    }

    pub fn tally(&self, world: &World, number: usize) -> i64 {
        let tally = &world.tallies[number];
        let gains = tally.gains.iter().enumerate().filter(|&(item, _)| self.is_taken(item));
        gains.fold(tally.start, |sum, (_, &gain)| sum.saturating_add(gain))
    }

    /// Whether every goal is met, apart from the exit.
    pub fn is_ready(&self, world: &World) -> bool {
        (0..world.tallies.len()).all(|number| !world.tallies[number].is_goal || self.tally(world, number) >= 0)
            && world.storages.iter().all(|storage| {
                let mut crates = self.crates.iter().filter(|one| one.tile == storage.tile);
                let is_home = |one: &Crate| storage.targets.binary_search(&one.at).is_ok();
                match storage.fills_targets {
                    true => crates.filter(|one| is_home(one)).count() == storage.targets.len(),
                    false => crates.all(is_home),
                }
            })
    }

    pub fn is_won(&self, world: &World) -> bool {
        world.exits.as_ref().is_none_or(|exits| exits[self.walker as usize]) && self.is_ready(world)
    }

    pub fn play(&mut self, world: &World, errand: &Errand) {
        self.walker = errand.to;
        match errand.deed {
            Deed::Leave => {}
            Deed::Take(item) => self.take(item),
            Deed::Push(crates) => {
                let row = || std::iter::successors(Some(errand.to), |&at| world.step(at, errand.dir)).take(crates);
                for one in self.crates.iter_mut().filter(|one| row().any(|at| at == one.at)) {
                    one.at = world.step(one.at, errand.dir).unwrap_or(one.at);
                }
                self.crates.sort_unstable();
            }
        }
    }
}

/// A walk over free cells, and one step that changes something.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub steps: u32,
    /// The last step.
    pub dir: Dir,
    pub to: Spot,
    pub deed: Deed,
}

#[derive(Clone, Copy)]
pub(super) enum Deed {
    /// So many crates in a row.
    Push(usize),
    Take(usize),
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Free,
    Crate,
    Item(u32),
}

/// The cells that the walker can reach without changing anything.
pub(super) struct Reach<'a> {
    world: &'a World,
    contents: Vec<Content>,
    /// By tally: whether it opens a door.
    has_key: Vec<bool>,
    routes: Routes,
    /// Nearest first.
    pub errands: Vec<Errand>,
}

impl<'a> Reach<'a> {
    pub fn new(world: &'a World) -> Self {
        let contents = vec![Content::Free; world.len()];
        Self { world, contents, has_key: Vec::new(), routes: Routes::default(), errands: Vec::new() }
    }

    /// Nearest first.
    pub fn cells(&self) -> &[Spot] {
        self.routes.reached()
    }

    pub fn explore(&mut self, position: &Position) {
        let world = self.world;
        for (number, item) in world.items.iter().enumerate() {
            self.contents[item.at as usize] =
                if position.is_taken(number) { Content::Free } else { Content::Item(number as u32) };
        }
        position.crates.iter().for_each(|one| self.contents[one.at as usize] = Content::Crate);
        self.has_key.clear();
        self.has_key.extend((0..world.tallies.len()).map(|keys| position.tally(world, keys) > 0));
        self.errands.clear();
        let exits = world.exits.as_ref().filter(|_| position.is_ready(world));
        let Self { contents, has_key, routes, errands, .. } = self;
        let enters = |to: Spot, dir, steps| {
            let deed = match contents[to as usize] {
                Content::Free => exits.is_some_and(|exits| exits[to as usize]).then_some(Deed::Leave),
                Content::Crate => row_to_push(world, contents, to, dir).map(Deed::Push),
                Content::Item(item) => {
                    let keys = world.items[item as usize].opens_with;
                    keys.is_none_or(|keys| has_key[keys]).then_some(Deed::Take(item as usize))
                }
            };
            errands.extend(deed.map(|deed| Errand { steps, dir, to, deed }));
            contents[to as usize] == Content::Free
        };
        routes.begin(world.len(), [position.walker]);
        routes.flood(|from, dir| world.step(from, dir), enters);
        position.crates.iter().for_each(|one| self.contents[one.at as usize] = Content::Free);
    }

    /// The steps of an errand, last first.
    pub fn steps_back(&self, errand: &Errand) -> impl Iterator<Item = Dir> {
        let back = |at, dir: Dir| self.world.step(at, dir.opposite());
        let walk = back(errand.to, errand.dir).map(|from| self.routes.steps_back(from, errand.dir, back));
        std::iter::once(errand.dir).chain(walk.into_iter().flatten())
    }
}

/// How many crates a push moves, if it can.
fn row_to_push(world: &World, contents: &[Content], first: Spot, dir: Dir) -> Option<usize> {
    let row = std::iter::successors(Some(first), |&at| world.step(at, dir)).take(world.strength.saturating_add(1));
    let (length, end) = row.enumerate().find(|&(_, at)| contents[at as usize] != Content::Crate)?;
    (contents[end as usize] == Content::Free).then_some(length)
}
