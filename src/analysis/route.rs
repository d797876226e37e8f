//! Shortest routes by steps in the four directions, for solvers, bots and clicks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::{Puzzle, State};
use crate::grid::{Dir, Grid, Index, Pos};

/// A cell's index.
pub(super) type Spot = u32;
/// The distance to what is not reached. Many can be added without overflow.
pub(super) const FAR: u32 = 1 << 24;

/// The distances of cells from the nearest of some sources. Beginning again costs only as much as
/// the last search reached, whatever the size of the board.
#[derive(Default)]
pub(super) struct Routes {
    /// By cell.
    distances: Vec<u32>,
    /// In the order in which they were reached.
    reached: Vec<Spot>,
    /// For [`Self::seek`]: cells to step from, by the least length of a route through them and then
    /// by how much of it is known.
    frontier: BinaryHeap<(Reverse<u32>, u32, Spot)>,
}

impl Routes {
    /// Begins again, on a board of so many cells.
    pub fn begin(&mut self, cells: usize, sources: impl IntoIterator<Item = Spot>) {
        self.reached.drain(..).for_each(|at| self.distances[at as usize] = FAR);
        self.distances.resize(cells, FAR);
        self.frontier.clear();
        self.reached.extend(sources);
        self.reached.iter().for_each(|&at| self.distances[at as usize] = 0);
    }

    pub fn distance(&self, at: Spot) -> u32 {
        self.distances.get(at as usize).copied().unwrap_or(FAR)
    }

    pub fn reached(&self) -> &[Spot] {
        &self.reached
    }

    pub fn into_distances(self) -> Vec<u32> {
        self.distances
    }

    /// Reaches all that can be reached, nearest first. `step` gives the next cell in a direction.
    /// `enters` is shown each step to a cell that is not yet reached, with the steps from the source,
    /// and tells whether routes go on from there.
    #[inline]
    pub fn flood(&mut self, step: impl Fn(Spot, Dir) -> Option<Spot>, mut enters: impl FnMut(Spot, Dir, u32) -> bool) {
        let mut next = 0;
        while let Some(&from) = self.reached.get(next) {
            let steps = self.distances[from as usize] + 1;
            for dir in Dir::ALL {
                if let Some(to) = step(from, dir).filter(|&to| self.distances[to as usize] == FAR)
                    && enters(to, dir, steps)
                {
                    self.distances[to as usize] = steps;
                    self.reached.push(to);
                }
            }
            next += 1;
        }
    }

    /// Finds the distance of one cell by A*, which on open ground reaches little but the route.
    /// Each other cell that it reaches has the length of some route, if not of the shortest.
    pub fn seek(&mut self, grid: Grid, goal: Spot, step: impl Fn(Spot, Dir) -> Option<Spot>) -> Option<u32> {
        let end = grid.pos(goal as Index);
        let entry = |at: Spot, steps: u32| {
            let pos = grid.pos(at as Index);
            (Reverse(steps + pos.x.abs_diff(end.x) + pos.y.abs_diff(end.y)), steps, at)
        };
        self.frontier.extend(self.reached.iter().map(|&at| entry(at, 0)));
        while let Some((_, steps, from)) = self.frontier.pop() {
            if from == goal {
                return Some(steps);
            }
            if steps > self.distances[from as usize] {
                continue;
            }
            for to in Dir::ALL.into_iter().filter_map(|dir| step(from, dir)) {
                let known = &mut self.distances[to as usize];
                if steps + 1 < *known {
                    self.reached.extend((*known == FAR).then_some(to));
                    *known = steps + 1;
                    self.frontier.push(entry(to, steps + 1));
                }
            }
        }
        None
    }

    /// The steps from a source to a reached cell, last first. `back` gives the cell from which a step
    /// in a direction leads to another. They keep straight on into `heading` where that is as short.
    pub fn steps_back(
        &self,
        to: Spot,
        heading: Dir,
        back: impl Fn(Spot, Dir) -> Option<Spot>,
    ) -> impl Iterator<Item = Dir> {
        let earlier = move |&(at, heading): &(Spot, Dir)| {
            let nearer = self.distance(at).checked_sub(1)?;
            let mut ways = std::iter::once(heading).chain(Dir::ALL).filter_map(|dir| Some((back(at, dir)?, dir)));
            ways.find(|&(from, _)| self.distance(from) == nearer)
        };
        std::iter::successors(Some((to, heading)), earlier).skip(1).map(|(_, dir)| dir)
    }
}

/// The walker's steps to a cell that the player has clicked. They pick things up but push nothing,
/// unless the click was on the crate next door, and spend keys on doors only if there is no other way.
pub(crate) fn walk_to(puzzle: &Puzzle, state: &State, to: Pos) -> Option<Vec<Dir>> {
    let (board, grid) = (&state.board, state.board.grid());
    let (start, goal) = (board.walker()?, board.find(to)?);
    let step = |from: Index, dir: Dir| Some(puzzle.meeting(board, &state.ledger.counters, from, dir)?.0);
    if let Some(dir) = Dir::ALL.into_iter().find(|&dir| step(start, dir) == Some(goal)) {
        return Some(vec![dir]);
    }
    let back = |at: Spot, dir: Dir| {
        let from = grid.towards(at as Index, dir.opposite())?;
        step(from, dir).map(|_| from as Spot)
    };
    // A click on a wall should not search a whole world.
    let heading = Dir::ALL.into_iter().find(|&dir| back(goal as Spot, dir).is_some())?;

    let mut routes = Routes::default();
    [false, true].into_iter().find_map(|through_doors| {
        let is_free = |&at: &Index| {
            board.piece(at).tile().map(|tile| puzzle.rules.kind(tile)).is_none_or(|met| {
                met.picked_into.is_some() || met.opens_with.is_some() && (through_doors || at == goal)
            })
        };
        routes.begin(grid.slots(), [start as Spot]);
        routes.seek(grid, goal as Spot, |from, dir| step(from as Index, dir).filter(is_free).map(|at| at as Spot))
    })?;
    let mut steps: Vec<Dir> = routes.steps_back(goal as Spot, heading, back).collect();
    steps.reverse();
    Some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::level;
    use crate::engine::{Action, Stream};
    use crate::grid::Topology;
    use crate::host::with_large_stack;

    #[test]
    fn seeking_a_cell_finds_the_distance_that_a_flood_does() {
        let (grid, mut rng) = (Grid { width: 12, height: 9, topology: Topology::Square }, Stream::new(1, 0));
        let (mut flooded, mut sought) = (Routes::default(), Routes::default());
        for _ in 0..300 {
            let walls: Vec<bool> = (0..grid.slots()).map(|_| rng.below(3) == 0).collect();
            let step = |from: Spot, dir| grid.towards(from as Index, dir).filter(|&to| !walls[to]).map(|to| to as Spot);
            let [goal, sources @ ..] = [(); 3].map(|()| rng.below(grid.slots()) as Spot);
            flooded.begin(grid.slots(), sources);
            flooded.flood(step, |_, _, _| true);
            sought.begin(grid.slots(), sources);
            assert_eq!(sought.seek(grid, goal, step).unwrap_or(FAR), flooded.distance(goal));
        }
    }

    #[test]
    fn a_click_walks_round_crates_and_through_a_door_only_if_it_must() {
        let level = level("rules = 'explore'\nmap = '''\n@kK.#.\n.B#.K.\n....#E\n'''");
        with_large_stack(|| {
            let mut game = level.new_game().unwrap();
            game.start(0).unwrap();
            game.advance(&Action::Go(Dir::Right)).unwrap();
            let route = |x, y| {
                let steps = walk_to(&level.puzzle, game.state(), Pos::new(x, y))?;
                Some(steps.iter().map(|dir| &dir.name()[..1]).collect::<String>())
            };
            assert_eq!(route(3, 0).as_deref(), Some("lddrrruu"));
            assert_eq!(route(1, 1).as_deref(), Some("d"));
            assert_eq!(route(4, 1).as_deref().map(str::len), Some(8));
            assert_eq!(route(4, 0), None);
        });
    }
}
