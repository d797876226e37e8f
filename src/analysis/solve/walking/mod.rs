//! Walking and pushing, by A* over errands: a walk, and then a push, a pickup or a door.
//!
//! A search heeds only the things that a goal or a door needs, and takes the rest away. That can
//! only make the puzzle easier, so if its best solution also wins the real game, it is the best
//! there too. If not, the things that it ran into are heeded, and the search begins again.

mod bound;
mod matching;
mod position;
mod world;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) use world::World;

use super::keys::{KeyId, Keys, PER_LOOKUP};
use super::search::{Ending, Search};
use super::{Doubt, Fault};
use crate::analysis::meter::{Meter, NODES_PER_SECOND};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::Action;
use crate::grid::Dir;
use bound::Bound;
use position::{Deed, Errand, Heeded, Position, Reach};

#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// By the steps taken, and this many times those still needed. At 1 the first win is the best.
    Weighted(u64),
    /// By progress alone, taking whatever useful thing is nearest.
    Greedy,
}

const SHORTEST: Order = Order::Weighted(1);

/// The passes before the last, each with its percentage of the nodes that remain.
const PASSES: [(Order, u64); 4] =
    [(SHORTEST, 40), (Order::Greedy, 60), (Order::Weighted(5), 10), (Order::Weighted(2), 10)];
/// Most puzzles end in the first pass. The work on the others is lost, so it is kept short.
const FIRST_PASS: u64 = NODES_PER_SECOND / 2;

/// `nodes` is about how many it will be given.
pub(super) async fn solve(
    world: &World,
    search: &Search<'_>,
    game: &mut MeteredGame<'_>,
    nodes: u64,
) -> Result<Ending, Fault> {
    let (meter, end) = (game.meter, game.meter.spent() + nodes);
    meter.spend(4 * world.len() as u64).await;
    let is_stored = |tile| world.storages.iter().any(|storage| storage.tile == tile);
    let counts = |item: usize| world.tallies.iter().any(|tally| tally.gains[item] != 0);
    let heeded = Heeded {
        // A crate in a row passes a push on, so taking it away could make things harder.
        crates: world.crates.iter().map(|one| world.strength > 1 || is_stored(one.tile)).collect(),
        items: (0..world.items.len()).map(|item| counts(item) || world.items[item].opens_with.is_some()).collect(),
    };
    let bound = Bound::new(world, meter).await;
    let mut planner = Planner { world, meter, search, heeded, bound, reach: Reach::new(world) };
    for (order, percent) in PASSES {
        let nodes = end.saturating_sub(meter.spent()) / 100 * percent;
        let nodes = if order == SHORTEST { nodes.min(FIRST_PASS) } else { nodes };
        match meter.within(nodes, planner.pass(order, game)).await.transpose()? {
            Some(Ending::Proved) => return Ok(Ending::Proved),
            _ if search.is_stopped() => return Ok(Ending::Open(Doubt::Stopped)),
            _ => {}
        }
    }
    planner.pass(SHORTEST, game).await
}

struct Planner<'a> {
    world: &'a World,
    meter: &'a Meter,
    search: &'a Search<'a>,
    heeded: Heeded,
    bound: Bound<'a>,
    reach: Reach<'a>,
}

/// The shortest known way to a position.
#[derive(Clone, Copy)]
struct Way {
    parent: KeyId,
    /// Its place among the parent's errands.
    errand: u32,
    steps: u32,
}

const START: KeyId = 0;

impl Planner<'_> {
    /// Plans until a plan wins the real game, or there is nothing more to heed.
    async fn pass(&mut self, order: Order, game: &mut MeteredGame<'_>) -> Result<Ending, Fault> {
        loop {
            let steps = match self.plan(order).await {
                Ok(steps) => steps,
                Err(ending) => return Ok(ending),
            };
            let wins = self.search.offer(game, &Vec::from_iter(steps.iter().copied().map(Action::Go))).await?;
            if wins && order == SHORTEST {
                return Ok(Ending::Proved);
            }
            if wins || !self.heed_obstacles(&steps).await {
                return Ok(Ending::Open(Doubt::Time));
            }
        }
    }

    /// The steps to a win, or why there are none.
    async fn plan(&mut self, order: Order) -> Result<Vec<Dir>, Ending> {
        let (world, search) = (self.world, self.search);
        let mut parent = Position::start(world, &self.heeded);
        let (mut child, mut key) = (parent.clone(), Vec::new());
        let (mut positions, mut regions) = (Keys::new(), Keys::new());
        parent.pack(&mut key);
        positions.insert(&key);
        let mut ways = vec![Way { parent: START, errand: 0, steps: 0 }];
        // Among equals, the longest way first: it has the least left to find.
        let mut open = BinaryHeap::from([(Reverse(0), 0, START)]);
        // The greedy order wastes steps, so running out of them would prove nothing.
        let too_many = if order == Order::Greedy { u32::MAX } else { search.bound() };
        while let Some((_, steps, id)) = open.pop() {
            if steps != ways[id as usize].steps {
                continue;
            }
            parent.unpack(positions.get(id));
            if parent.is_won(world) {
                return Ok(self.steps_to(id, &positions, &ways, &mut parent).await);
            }
            search.count_states(1);
            self.explore(&parent).await;
            let mut errands = 0..self.reach.errands.len();
            if order == Order::Greedy {
                // Where the walker stands within its reach makes no difference to what can be done.
                parent.pack(&mut key);
                key[0] = self.reach.cells().iter().copied().min().unwrap_or(parent.walker);
                if !regions.insert(&key).1 {
                    continue;
                }
                errands = self.obvious_errand(&parent).map_or(errands, |only| only..only + 1);
            }
            for number in errands {
                let lists = (size_of_val(&*ways) + size_of_val(open.as_slice())) as u64;
                if positions.bytes() + regions.bytes() + lists > search.budget.memory {
                    return Err(Ending::Open(Doubt::Memory));
                }
                self.meter.spend(PER_LOOKUP + key.len() as u64).await;
                let errand = self.reach.errands[number];
                child.unpack(positions.get(id));
                child.play(world, &errand);
                child.pack(&mut key);
                let way = Way { parent: id, errand: number as u32, steps: steps + errand.steps };
                let (reached, is_new) = positions.insert(&key);
                match ways.get_mut(reached as usize) {
                    Some(known) if way.steps < known.steps => *known = way,
                    _ if is_new => ways.push(way),
                    _ => continue,
                }
                let Some(left) = self.steps_left(&child, &errand).await.filter(|left| way.steps + left < too_many)
                else {
                    continue;
                };
                let rank = match order {
                    Order::Weighted(weight) => u64::from(way.steps) + weight * u64::from(left),
                    Order::Greedy if left == 0 && child.is_won(world) => 0,
                    Order::Greedy => (u64::from(!child.count_taken()) << 32) + u64::from(left),
                };
                open.push((Reverse(rank), way.steps, reached));
            }
        }
        Err(Ending::Proved)
    }

    async fn explore(&mut self, position: &Position) {
        self.reach.explore(position);
        let (world, cells) = (self.world, self.reach.cells().len());
        self.meter
            .spend((3 * cells + world.crates.len() + (1 + world.tallies.len()) * world.items.len() / 4) as u64)
            .await;
    }

    async fn steps_left(&mut self, position: &Position, after: &Errand) -> Option<u32> {
        let pushed = self.world.step(after.to, after.dir).filter(|_| matches!(after.deed, Deed::Push(_)));
        if pushed.is_some_and(|at| self.bound.is_jammed(position, at)) {
            return None;
        }
        self.bound.steps_to_win(position).await
    }

    /// An errand that cannot spoil a win: leaving, or else the nearest pickup that only does good.
    fn obvious_errand(&self, position: &Position) -> Option<usize> {
        let (world, errands) = (self.world, &self.reach.errands);
        let is_wanted = |number: usize| !world.tallies[number].is_goal || position.tally(world, number) < 0;
        let wanted: Vec<_> = (0..world.tallies.len()).filter(|&number| is_wanted(number)).collect();
        let does_good = |item: usize| {
            world.items[item].opens_with.is_none()
                && world.tallies.iter().all(|tally| tally.gains[item] >= 0)
                && wanted.iter().any(|&number| world.tallies[number].gains[item] > 0)
        };
        let leaving = errands.iter().position(|errand| matches!(errand.deed, Deed::Leave));
        leaving.or_else(|| errands.iter().position(|errand| matches!(errand.deed, Deed::Take(item) if does_good(item))))
    }

    async fn steps_to(
        &mut self,
        mut id: KeyId,
        positions: &Keys<u32>,
        ways: &[Way],
        scratch: &mut Position,
    ) -> Vec<Dir> {
        let mut steps = Vec::new();
        while id != START {
            let way = ways[id as usize];
            scratch.unpack(positions.get(way.parent));
            self.explore(scratch).await;
            steps.extend(self.reach.steps_back(&self.reach.errands[way.errand as usize]));
            id = way.parent;
        }
        steps.reverse();
        steps
    }

    /// Heeds the things that a plan runs into, and tells whether there were any.
    async fn heed_obstacles(&mut self, steps: &[Dir]) -> bool {
        let world = self.world;
        let mut position = Position::start(world, &self.heeded);
        let (mut walked, mut pushed_onto) = (vec![false; world.len()], vec![false; world.len()]);
        for &dir in steps {
            let Some(to) = world.step(position.walker, dir) else { break };
            let row = || std::iter::successors(Some(to), |&at| world.step(at, dir));
            let crates = row().take_while(|&at| position.crate_at(at).is_some()).count();
            walked[to as usize] = true;
            row().skip(1).take(crates).for_each(|at| pushed_onto[at as usize] = true);
            position.play(world, &Errand { steps: 1, dir, to, deed: Deed::Push(crates) });
            self.meter.spend(1 + position.crates.len() as u64).await;
        }
        let crates = world.crates.iter().map(|one| walked[one.at as usize] || pushed_onto[one.at as usize]);
        let items = world.items.iter().map(|item| pushed_onto[item.at as usize]);
        let things = crates.zip(&mut self.heeded.crates).chain(items.zip(&mut self.heeded.items));
        things.filter(|(is_met, heeded)| *is_met && !**heeded).map(|(_, heeded)| *heeded = true).count() > 0
    }
}
