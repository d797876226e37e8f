//! The parts of a level that never change: where tiles flow, enter and leave.

use std::collections::BTreeSet;

use super::{GravityChange, Rules, Weights};
use crate::grid::{Board, Dir, Grid, Index, Offset, Topology};
use crate::source::{Diagnostic, Place};

/// An index that no board has.
const UNFED: u32 = u32::MAX;

/// The terrain as a level states it.
#[derive(Clone, Debug, Default)]
pub(crate) struct TerrainPlan {
    /// By index, the gravity of each cell, where it is not the script's. May be empty.
    pub gravity: Vec<Option<Dir>>,
    /// Pairs of neighbours, the lower index first, that nothing moves between.
    pub walls: BTreeSet<(Index, Index)>,
    /// A tile falls from the first cell to the second.
    pub portals: Vec<(Index, Index)>,
    /// Each belt's cells in the order of travel; the last leads to the first.
    pub conveyors: Vec<Vec<Index>>,
    /// By default, every cell that no other feeds.
    pub entries: Option<Vec<Entry>>,
    /// By default, the last cell of each lane.
    pub exits: Option<Vec<Index>>,
    /// What to blame for a loop.
    pub place: Option<Place>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub at: Index,
    /// `None` for the level's refill weights.
    pub weights: Option<Weights>,
}

/// How one cell takes part in the flow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    /// Where its tile falls.
    pub next: Option<u32>,

    pub is_entry: bool,
    /// How many falls there are from here to the end of the lane.
    pub height: u32,
    /// A wall keeps out the tile that would fall here.
    pub walled: bool,
    pub is_exit: bool,
}

/// The further cells that may fill a cell, in order of priority.
#[derive(Clone, Debug, Default)]
pub(super) struct Sides {
    /// Lanes that join this one.
    pub joining: Vec<Index>,
    /// Used only when the cell is cut off.
    pub diagonal: Vec<Index>,
}

#[derive(Debug)]
pub(crate) struct Terrain {
    pub plan: TerrainPlan,
    pub entries: Vec<Entry>,
    /// By index; empty if nothing falls or enters.
    pub links: Vec<Link>,
    /// By index, the cell whose tile falls there first, or [`UNFED`]. Apart from the links, for the inner loop.
    pub(super) feeders: Vec<u32>,
    /// By index; empty if no lanes join and no obstacle can cut one off.
    pub(super) sides: Vec<Sides>,
    /// Every tile falls to a higher index, so that reversed indices are in order of height.
    pub(super) descends: bool,
    default_gravity: Option<Dir>,
    /// By index, where gravity has changed from the plan's. Otherwise empty.
    changed_gravity: Vec<Option<Dir>>,
    /// Of any gravity that changes.
    pub step: usize,
    /// How many rows at the bottom are under water.
    pub depth: i32,
}

impl Terrain {
    pub(super) fn new(plan: TerrainPlan, board: &Board, rules: &Rules, step: usize) -> Result<Self, Diagnostic> {
        let mut terrain = Self {
            plan,
            entries: Vec::new(),
            links: Vec::new(),
            feeders: Vec::new(),
            sides: Vec::new(),
            descends: true,
            default_gravity: rules.gravity,
            changed_gravity: Vec::new(),
            step,
            depth: 0,
        };
        if let Some(gravity) = rules.changing_gravity.filter(|_| step > 0) {
            let grid = board.grid();
            let changed = |at| Some(gravity.applied(step, terrain.gravity(at)?, grid.pos(at).y, grid));
            terrain.changed_gravity = (0..grid.slots()).map(changed).collect();
            terrain.depth = if gravity.change == GravityChange::Rises { step as i32 } else { 0 };
        }
        let falls = rules.gravity.is_some() || !terrain.plan.gravity.is_empty() || !terrain.plan.portals.is_empty();
        if falls || rules.refill.is_possible() || terrain.plan.exits.is_some() {
            terrain.links = vec![Link::default(); board.grid().slots()];
            terrain.feeders = vec![UNFED; terrain.links.len()];
            terrain.link_lanes(board);
            terrain.measure_heights(board)?;
            terrain.place_ends(board);
            let obstacles = !terrain.plan.walls.is_empty()
                || rules.tiles.iter().any(|kind| kind.fixed || kind.holds || kind.is_body);
            if obstacles && !rules.falls_straight {
                terrain.link_diagonals(board);
            }
        }
        Ok(terrain)
    }

    pub fn gravity(&self, at: Index) -> Option<Dir> {
        self.changed_gravity.get(at).or(self.plan.gravity.get(at)).copied().flatten().or(self.default_gravity)
    }

    fn is_under_water(&self, at: Index, grid: Grid) -> bool {
        grid.pos(at).y >= grid.height - self.depth
    }

    #[inline]
    pub(super) fn feeder(&self, at: Index) -> Option<Index> {
        Some(self.feeders[at]).filter(|&feeder| feeder != UNFED).map(|feeder| feeder as Index)
    }

    #[inline]
    pub fn has_wall(&self, a: Index, b: Index) -> bool {
        !self.plan.walls.is_empty() && self.plan.walls.contains(&(a.min(b), a.max(b)))
    }

    fn sides_of(&mut self, at: Index) -> &mut Sides {
        self.sides.resize_with(self.links.len(), Sides::default);
        &mut self.sides[at]
    }

    fn link(&mut self, from: Index, to: Index) {
        self.links[from].next = Some(to as u32);
        self.descends &= to > from;
        match self.feeder(to) {
            None => self.feeders[to] = from as u32,
            Some(_) => self.sides_of(to).joining.push(from),
        }
    }

    fn link_lanes(&mut self, board: &Board) {
        let grid = board.grid();
        for (from, to) in self.plan.portals.clone() {
            // A tile that floated through one could come back to it.
            if !self.is_under_water(from, grid) && !self.is_under_water(to, grid) {
                self.link(from, to);
            }
        }
        for from in board.indices() {
            let Some(dir) = self.gravity(from).filter(|_| self.links[from].next.is_none()) else { continue };
            let (mut last, mut walled) = (from, false);
            for to in grid.ray(from, dir) {
                // Lanes end at the surface, from both sides.
                if self.is_under_water(from, grid) != self.is_under_water(to, grid) {
                    break;
                }
                walled |= self.has_wall(last, to);
                last = to;
                if !board.cell(to).is_gap() {
                    if walled {
                        self.links[to].walled = true
                    } else {
                        self.link(from, to)
                    }
                    break;
                }
            }
        }
    }

    fn measure_heights(&mut self, board: &Board) -> Result<(), Diagnostic> {
        let mut measured = vec![false; self.links.len()];
        let mut lane = Vec::new();
        for start in board.indices() {
            let mut next = Some(start);
            while let Some(at) = next.filter(|&at| !measured[at]) {
                if lane.len() > self.links.len() {
                    let message = format!("tiles would fall in a loop for ever, through cell {}", board.grid().pos(at));
                    return Err(Diagnostic::error(message)
                        .at(self.plan.place.as_ref())
                        .help("every lane must end somewhere: turn an arrow or move a portal"));
                }
                lane.push(at);
                next = self.links[at].next.map(|next| next as Index);
            }
            let lowest = next.map_or(0, |at| self.links[at].height + 1);
            for (height, at) in (lowest..).zip(lane.drain(..).rev()) {
                (self.links[at].height, measured[at]) = (height, true);
            }
        }
        Ok(())
    }

    fn place_ends(&mut self, board: &Board) {
        let unfed = |&at: &Index| self.feeder(at).is_none() && !self.links[at].walled;
        let default_entries = || board.indices().filter(unfed).map(|at| Entry { at, weights: None }).collect();
        self.entries = self.plan.entries.clone().unwrap_or_else(default_entries);
        self.entries.iter().for_each(|entry| self.links[entry.at].is_entry = true);
        let ends_lane = |&at: &Index| {
            let on_wall = |dir| board.grid().towards(at, dir).is_some_and(|below| self.has_wall(at, below));
            self.links[at].next.is_none() && !self.gravity(at).is_some_and(on_wall)
        };
        for at in self.plan.exits.clone().unwrap_or_else(|| board.indices().filter(ends_lane).collect()) {
            self.links[at].is_exit = true;
        }
    }

    fn link_diagonals(&mut self, board: &Board) {
        let grid = board.grid();
        let may_loop = !self.plan.portals.is_empty() || !self.plan.gravity.is_empty();
        let mut slides_to: Vec<Vec<Index>> = vec![Vec::new(); if may_loop { self.links.len() } else { 0 }];
        for to in board.indices() {
            let Some(dir) = self.gravity(to) else { continue };
            for from in diagonals_above(grid, to, dir) {
                let walled = self.wall_parts(grid, from, to);
                if board.cell(from).is_gap() || self.gravity(from) != Some(dir) || walled {
                    continue;
                }
                if may_loop {
                    // Through a portal, a tile could come back to where it slid from.
                    if self.reaches(to, from, &slides_to) {
                        continue;
                    }
                    slides_to[from].push(to);
                }
                self.sides_of(to).diagonal.push(from);
            }
        }
    }

    /// Whether walls close every short way from one cell to the next or to a diagonal one.
    fn wall_parts(&self, grid: Grid, from: Index, to: Index) -> bool {
        let (a, b) = (grid.pos(from), grid.pos(to));
        if grid.axis_between(a, b).is_some() {
            return self.has_wall(from, to);
        }
        let corners = [Offset::new(b.x - a.x, 0), Offset::new(0, b.y - a.y)].map(|offset| grid.step(from, offset));
        corners.into_iter().flatten().all(|corner| self.has_wall(from, corner) || self.has_wall(corner, to))
    }

    fn reaches(&self, start: Index, goal: Index, slides_to: &[Vec<Index>]) -> bool {
        let mut seen = vec![false; self.links.len()];
        let mut waiting = vec![start];
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut seen[at], true) {
                waiting.extend(self.links[at].next.map(|next| next as Index));
                waiting.extend(&slides_to[at]);
            }
        }
        seen[goal]
    }
}

/// The two cells upstream and to the side: the left or upper one first.
fn diagonals_above(grid: Grid, at: Index, gravity: Dir) -> impl Iterator<Item = Index> {
    let (dx, dy) = gravity.opposite().delta();
    let offsets = match (grid.topology, gravity) {
        (Topology::Hex, Dir::Up) => [(-1, 1), (1, 0)],
        (Topology::Hex, _) => [(-1, 0), (1, -1)],
        (Topology::Square, Dir::Up | Dir::Down) => [(-1, dy), (1, dy)],
        (Topology::Square, Dir::Left | Dir::Right) => [(dx, -1), (dx, 1)],
    };
    offsets.into_iter().filter_map(move |(q, r)| grid.step(at, Offset::new(q, r)))
}
