//! The fewest steps that a position can be from a win, and the positions that have none.

use super::matching::Matching;
use super::position::Position;
use super::world::{Crate, MAX_DISTANCES, World};
use crate::analysis::meter::Meter;
use crate::analysis::route::{FAR, Spot};
use crate::grid::Dir;

/// The most items whose distances are reckoned with.
const MAX_STOPS: usize = 64;

pub(super) struct Bound<'a> {
    world: &'a World,
    meter: &'a Meter,
    /// By storage, target and cell: the pushes from there to the target, with no other crate about.
    pushes: Vec<Vec<Vec<u32>>>,
    /// By cell: the steps to an exit, with nothing in the way.
    to_exit: Option<Vec<u32>>,
    /// Items that count for a goal, each with the steps to it from every cell.
    stops: Vec<(usize, Vec<u32>)>,
    matching: Matching,
    /// A buffer for the cells of the crates of one storage.
    cells: Vec<usize>,
}

impl<'a> Bound<'a> {
    pub async fn new(world: &'a World, meter: &'a Meter) -> Self {
        let measure = async |sources: &[Spot], step: &dyn Fn(Spot, Dir) -> Option<Spot>| {
            meter.spend(2 * world.len() as u64).await;
            world.distances(sources, step)
        };
        let walk = |from, dir| world.step(from, dir);
        let pull = |from, dir| world.step(from, dir).filter(|&to| world.step(to, dir).is_some());
        let mut pushes = vec![Vec::new(); world.storages.len()];
        for (storage, pushes) in world.storages.iter().zip(&mut pushes) {
            for &target in &storage.targets {
                pushes.push(measure(&[target], &pull).await);
            }
        }
        let (mut to_exit, mut stops) = (None, Vec::new());
        if let Some(exits) = &world.exits {
            let cells: Vec<Spot> = (0..).zip(exits).filter(|&(_, &is_exit)| is_exit).map(|(at, _)| at).collect();
            to_exit = Some(measure(&cells, &walk).await);
        }
        let counts = |&item: &usize| world.tallies.iter().any(|tally| tally.is_goal && tally.gains[item] > 0);
        for item in (0..world.items.len()).filter(counts).take(MAX_STOPS.min(MAX_DISTANCES / world.len())) {
            stops.push((item, measure(&[world.items[item].at], &walk).await));
        }
        Self { world, meter, pushes, to_exit, stops, matching: Matching::default(), cells: Vec::new() }
    }

    /// Never more than the truth. Gives `None` if there is no way to win.
    pub async fn steps_to_win(&mut self, position: &Position) -> Option<u32> {
        let mut steps = self.tour(position)?;
        for storage in 0..self.pushes.len() {
            let pushes = self.fewest_pushes(storage, position).await?;
            steps = steps.max(pushes.div_ceil(self.world.strength.max(1) as u32));
        }
        Some(steps)
    }

    /// Any walk past the items that cannot be spared and on to an exit spans them as a tree does,
    /// so it is no shorter than the least such tree.
    fn tour(&self, position: &Position) -> Option<u32> {
        let (world, walker) = (self.world, position.walker as usize);
        let mut needed: Vec<&(usize, Vec<u32>)> = Vec::new();
        for (number, tally) in world.tallies.iter().enumerate().filter(|(_, tally)| tally.is_goal) {
            let left = (0..world.items.len()).filter(|&item| !position.is_taken(item));
            let spare =
                left.fold(position.tally(world, number), |sum, item| sum.saturating_add(tally.gains[item].max(0)));
            if spare < 0 {
                return None;
            }
            needed
                .extend(self.stops.iter().filter(|(item, _)| !position.is_taken(*item) && tally.gains[*item] > spare));
        }
        self.meter.count((world.tallies.len() * world.items.len() + needed.len().pow(2)) as u64 / 4);
        let to_exit = |at: usize| self.to_exit.as_ref().map_or(0, |distances| distances[at]);
        let cell = |item: usize| world.items[item].at as usize;
        let longest_detour = needed.iter().map(|(item, distances)| distances[walker] + to_exit(cell(*item))).max();
        let Some(detour) = longest_detour else { return Some(to_exit(walker)).filter(|&steps| steps < FAR) };
        if detour >= FAR {
            return None;
        }
        // The walker and the exit are the ends of the walk, so each joins the tree by one edge.
        let first = needed.iter().map(|(_, distances)| distances[walker]).min()?;
        let last = needed.iter().map(|(item, _)| to_exit(cell(*item))).min()?;
        let mut outside: Vec<_> = needed.into_iter().map(|stop| (FAR, stop)).collect();
        outside[0].0 = 0;
        let mut tree = 0;
        while let Some(nearest) = (0..outside.len()).min_by_key(|&number| outside[number].0) {
            let (edge, (_, distances)) = outside.swap_remove(nearest);
            tree += edge;
            outside.iter_mut().for_each(|(edge, (item, _))| *edge = distances[cell(*item)].min(*edge));
        }
        Some(detour.max(first + tree + last))
    }

    /// The pushes of the best pairing of crates and targets.
    async fn fewest_pushes(&mut self, number: usize, position: &Position) -> Option<u32> {
        let (storage, pushes) = (&self.world.storages[number], &self.pushes[number]);
        let crates = position.crates.iter().filter(|one| one.tile == storage.tile);
        self.cells.clear();
        self.cells.extend(crates.map(|one| one.at as usize));
        let cells = &self.cells;
        let cost = |row: usize, column: usize| match storage.fills_targets {
            true => pushes[row][cells[column]],
            false => pushes[column][cells[row]],
        };
        let (rows, columns) =
            if storage.fills_targets { (pushes.len(), cells.len()) } else { (cells.len(), pushes.len()) };
        self.matching.least(rows, columns, cost, self.meter).await
    }

    /// Whether a crate at or beside a cell has yet to reach a target, and can never move again.
    pub fn is_jammed(&self, position: &Position, at: Spot) -> bool {
        let world = self.world;
        let must_move = |one: &Crate| {
            world.storages.iter().filter(|storage| storage.tile == one.tile).any(|storage| {
                let crates = position.crates.iter().filter(|other| other.tile == one.tile).count();
                let none_spare = !storage.fills_targets || crates == storage.targets.len();
                none_spare && storage.targets.binary_search(&one.at).is_err()
            })
        };
        let near = Dir::ALL.into_iter().filter_map(|dir| world.step(at, dir)).chain([at]);
        let mut crates = near.filter_map(|at| position.crate_at(at));
        world.strength == 1 && crates.any(|one| self.is_frozen(position, one.at, &mut Vec::new()) && must_move(&one))
    }

    /// Whether a crate is stopped along both axes, given that those `waiting` for it stay put.
    fn is_frozen(&self, position: &Position, at: Spot, waiting: &mut Vec<Spot>) -> bool {
        /// Each further crate multiplies the work, and longer chains are rare.
        const LONGEST_CHAIN: usize = 6;
        if waiting.len() == LONGEST_CHAIN {
            return false;
        }
        waiting.push(at);
        let is_frozen = [[Dir::Up, Dir::Down], [Dir::Left, Dir::Right]].into_iter().all(|axis| {
            axis.into_iter().any(|dir| {
                self.world.step(at, dir).is_none_or(|next| {
                    waiting.contains(&next)
                        || position.crate_at(next).is_some() && self.is_frozen(position, next, waiting)
                })
            })
        });
        waiting.pop();
        is_frozen
    }
}
