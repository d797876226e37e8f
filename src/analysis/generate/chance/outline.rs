//! Outlines: a board with a few shapes cut out of it.

use super::super::attempt::Draws;
use super::super::plane::{Plane, is_connected, neighbours, orbit};
use super::figure::Point;
use crate::engine::Stream;
use crate::grid::{Grid, Pos};
use crate::level::Symmetry;

/// The share of the cells that cuts must leave.
const LEAST_LEFT: f64 = 0.72;
const MOST_CUTS: i32 = 3;
const TRIES: usize = 100;

/// A box or a diamond, with its reach in half cells.
struct Cut {
    centre: Point,
    reach: Point,
    is_diamond: bool,
}

impl Cut {
    fn random(grid: Grid, rng: &mut Stream) -> Self {
        let (right, bottom, most) = (grid.width - 1, grid.height - 1, grid.width.min(grid.height) / 4);
        let inner = Point::of(Pos::new(grid.width / 4, rng.among(grid.height / 3..=bottom - grid.height / 4)), grid);
        let edge = if rng.one_in(2) { -bottom } else { bottom };
        // Corners take the largest cuts, and holes the smallest.
        let (x, y, across, down) = match rng.below(10) {
            0..=3 => (-right, edge, most, most),
            4 | 5 => (0, edge, most - 1, most),
            6 => (-right, 0, most - 1, most - 1),
            7 => (inner.x, edge, 0, most - 1),
            8 => (0, if rng.one_in(2) { 0 } else { inner.y }, most / 2, most / 2),
            _ => (inner.x, inner.y, 0, most / 2),
        };
        // Between two cells, a cut reaches half a cell to begin with.
        let mut reach = |most: i32, from: i32, last: i32| 2 * rng.among(0..=most.max(0)) + (from + last).rem_euclid(2);
        let reach = Point { x: reach(across, x, right), y: reach(down, y, bottom) };
        Self { centre: Point { x, y }, reach, is_diamond: rng.below(5) < 3 && across > 0 }
    }

    fn has(&self, at: Point) -> bool {
        let (across, down) = ((at.x - self.centre.x).abs(), (at.y - self.centre.y).abs());
        match self.is_diamond {
            true => across + down <= self.reach.x.max(self.reach.y) + self.reach.x.min(self.reach.y) % 2,
            false => across <= self.reach.x && down <= self.reach.y,
        }
    }
}

/// Which cells are left of `whole`. The pinned ones stay as they are.
pub(super) fn cut(whole: &Plane<bool>, is_pinned: &Plane<bool>, symmetry: Symmetry, rng: &mut Stream) -> Plane<bool> {
    let grid = whole.grid;
    let tries = (0..TRIES).map(|_| {
        let cuts = Vec::from_iter((0..rng.among(1..=MOST_CUTS)).map(|_| Cut::random(grid, rng)));
        Plane::new(grid, |at| {
            let images = orbit(symmetry, grid, at);
            let is_cut = images.iter().any(|&at| cuts.iter().any(|cut| cut.has(Point::of(at, grid))));
            whole[at] && (!is_cut || images.iter().any(|&at| is_pinned[at]))
        })
    });
    tries.into_iter().find(|left| is_sound(left, whole)).unwrap_or_else(|| whole.clone())
}

/// Whether enough is left, in one piece and to its old width and height, with no cell out of the way of play.
fn is_sound(left: &Plane<bool>, whole: &Plane<bool>) -> bool {
    let (grid, cells, before) = (left.grid, left.those(|&it| it), whole.those(|&it| it));
    let is_open = |at: Pos| left.get(at) == Some(&true);
    let has_lost_room = |&at: &Pos| {
        let count = |plane: &Plane<bool>| neighbours(grid, at).filter(|&to| plane[to]).count();
        // A corridor or a spur one cell wide has no square of four.
        let square =
            |(x, y): (i32, i32)| [(x, 0), (0, y), (x, y)].iter().all(|(x, y)| is_open(Pos::new(at.x + x, at.y + y)));
        count(left) < count(whole) && count(left) != 1 && ![(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(square)
    };
    let is_on_a_line = |&at: &Pos| {
        let run = |by| (1..3).take_while(|&steps| is_open(grid.topology.moved(at, by * steps))).count();
        grid.topology.axes().iter().any(|&axis| run(axis) + run(axis * -1) >= 2)
    };
    let spans = |part: fn(&Pos) -> i32| before.iter().all(|old| cells.iter().any(|at| part(at) == part(old)));
    cells.len() as f64 >= LEAST_LEFT * before.len() as f64
        && spans(|at| at.x)
        && spans(|at| at.y)
        && cells.iter().all(is_on_a_line)
        && !cells.iter().any(has_lost_room)
        && (is_connected(grid, &cells) || !is_connected(grid, &before))
}
