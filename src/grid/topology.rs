//! Which cells touch, and where each is stored.
//!
//! Cells are laid out so that one [`Offset`] is the same distance in memory everywhere on the
//! board. That is what lets a pattern be a few shifts of a bit mask, on hexagons as on squares.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Dir, Pos};

/// Where a cell is stored.
pub(crate) type Index = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Topology {
    #[default]
    Square,
    /// Flat-topped hexagons in columns; odd columns sit half a cell lower.
    Hex,
}

/// A displacement. On hexagons `q` runs down and to the right, and `r` straight down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Offset {
    pub q: i32,
    pub r: i32,
}

impl Offset {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// Cells sorted by this are in reading order on squares, and keep their order when they move on hexagons.
    pub fn rank(self) -> (i32, i32) {
        (self.r, self.q)
    }
}

impl Add for Offset {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.q + other.q, self.r + other.r)
    }
}

impl Sub for Offset {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.q - other.q, self.r - other.r)
    }
}

impl Neg for Offset {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Offset {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::new(self.q * times, self.r * times)
    }
}

impl Topology {
    /// One direction of each line through a cell: across, down, and on hexagons the other slant.
    #[inline]
    pub fn axes(self) -> &'static [Offset] {
        const AXES: [Offset; 3] = [Offset::new(1, 0), Offset::new(0, 1), Offset::new(-1, 1)];
        match self {
            Self::Square => &AXES[..2],
            Self::Hex => &AXES,
        }
    }

    /// The way to each neighbour.
    pub fn around(self) -> impl Iterator<Item = Offset> {
        self.axes().iter().flat_map(|&axis| [-axis, axis])
    }

    /// The displacement of a cell from `0,0`.
    #[inline(always)]
    pub fn offset_of(self, pos: Pos) -> Offset {
        match self {
            Self::Square => Offset::new(pos.x, pos.y),
            Self::Hex => Offset::new(pos.x, pos.y - (pos.x >> 1)),
        }
    }

    #[inline]
    pub fn moved(self, pos: Pos, by: Offset) -> Pos {
        let Offset { q, r } = self.offset_of(pos) + by;
        match self {
            Self::Square => Pos::new(q, r),
            Self::Hex => Pos::new(q, r + (q >> 1)),
        }
    }

    /// How many steps from neighbour to neighbour an offset takes.
    pub fn distance(self, Offset { q, r }: Offset) -> i32 {
        match self {
            Self::Square => q.abs() + r.abs(),
            Self::Hex => (q.abs() + r.abs() + (q + r).abs()) / 2,
        }
    }

    /// A shape in every rotation and reflection, with repeats.
    pub fn orientations(self, shape: &[Offset]) -> Vec<Vec<Offset>> {
        let mirrored = shape.iter().map(|cell| Offset::new(cell.r, cell.q)).collect();
        let turns = |first: Vec<Offset>| {
            std::iter::successors(Some(first), move |last| {
                Some(last.iter().map(|&cell| self.turned(cell, 1)).collect())
            })
            .take(self.sides())
        };
        turns(shape.to_vec()).chain(turns(mirrored)).collect()
    }
}

/// The size and topology of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub width: i32,
    pub height: i32,
    pub topology: Topology,
}

impl Grid {
    /// A hexagonal row stores its even columns and then its odd ones, which needs an odd length.
    #[inline]
    fn stride(self) -> i32 {
        match self.topology {
            Topology::Square => self.width,
            Topology::Hex => self.width | 1,
        }
    }

    /// One more than the highest index.
    #[inline]
    pub fn slots(self) -> usize {
        (self.stride() * self.height) as usize
    }

    pub fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    /// The place of a cell in reading order, which on hexagons need not be its [`Index`].
    pub fn ordinal(self, pos: Pos) -> usize {
        (pos.y * self.width + pos.x) as usize
    }

    #[inline(always)]
    pub fn contains(self, pos: Pos) -> bool {
        (0..self.width).contains(&pos.x) && (0..self.height).contains(&pos.y)
    }

    #[inline(always)]
    pub fn index(self, pos: Pos) -> Option<Index> {
        self.contains(pos).then(|| self.delta(self.topology.offset_of(pos)) as Index)
    }

    #[inline]
    pub fn pos(self, index: Index) -> Pos {
        let stride = self.stride() as u32;
        let (slot, y) = ((index as u32 % stride) as i32, (index as u32 / stride) as i32);
        let even_columns = self.width / 2 + 1;
        match self.topology {
            Topology::Square => Pos::new(slot, y),
            Topology::Hex if slot < even_columns => Pos::new(2 * slot, y),
            Topology::Hex => Pos::new(2 * (slot - even_columns) + 1, y),
        }
    }

    /// The distance in memory that an offset spans.
    #[inline(always)]
    pub fn delta(self, Offset { q, r }: Offset) -> isize {
        let across = match self.topology {
            Topology::Square => 1,
            Topology::Hex => self.width / 2 + 1,
        };
        (r * self.stride() + q * across) as isize
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y)))
    }

    /// Every index, in reading order.
    #[inline]
    pub fn indices(self) -> impl Iterator<Item = Index> {
        (0..self.area()).map(move |number| match self.topology {
            Topology::Square => number,
            Topology::Hex => {
                let pos = Pos::new(number as i32 % self.width, number as i32 / self.width);
                self.delta(self.topology.offset_of(pos)) as Index
            }
        })
    }

    #[inline]
    pub fn step(self, from: Index, by: Offset) -> Option<Index> {
        self.index(self.topology.moved(self.pos(from), by))
    }

    #[inline]
    pub fn towards(self, from: Index, dir: Dir) -> Option<Index> {
        self.index(self.pos(from).towards(dir))
    }

    /// The cells beyond `from` in one direction, to the edge.
    pub fn ray(self, from: Index, dir: Dir) -> impl Iterator<Item = Index> {
        std::iter::successors(self.towards(from, dir), move |&last| self.towards(last, dir))
    }

    /// In the order of [`Topology::around`].
    #[inline(always)]
    pub fn neighbours(self, of: Index) -> impl Iterator<Item = Index> {
        let (mut found, mut count) = ([0; 6], 0);
        let mut add = |exists: bool, at: Index| {
            found[count] = at;
            count += usize::from(exists);
        };
        match self.topology {
            Topology::Square => {
                let (width, x) = (self.width as usize, of as u32 % self.width as u32);
                add(x > 0, of.wrapping_sub(1));
                add(x + 1 < self.width as u32, of + 1);
                add(of >= width, of.wrapping_sub(width));
                add(of + width < self.slots(), of + width);
            }
            Topology::Hex => {
                self.topology.around().filter_map(|offset| self.step(of, offset)).for_each(|at| add(true, at))
            }
        }
        (0..count).map(move |number| found[number])
    }

    /// The number of the axis that joins two positions, if they are neighbours.
    #[inline(always)]
    pub fn axis_between(self, a: Pos, b: Pos) -> Option<usize> {
        if !self.contains(a) || !self.contains(b) {
            return None;
        }
        let offset = self.topology.offset_of(b) - self.topology.offset_of(a);
        let axis = usize::from(offset.r != 0) + usize::from((offset.r != 0) & (offset.q != 0));
        (self.topology.distance(offset) == 1).then_some(axis)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_the_same_distance_everywhere() {
        for topology in [Topology::Square, Topology::Hex] {
            for (width, height) in [(1, 1), (1, 4), (2, 3), (5, 4), (6, 5)] {
                let grid = Grid { width, height, topology };
                assert!(grid.indices().map(|index| grid.pos(index)).eq(grid.positions()));
                for pos in grid.positions() {
                    let index = grid.index(pos).unwrap();
                    assert!(index < grid.slots());
                    assert_eq!(grid.pos(index), pos);
                    assert!(grid.neighbours(index).eq(topology.around().filter_map(|offset| grid.step(index, offset))));
                    for offset in topology.around() {
                        if let Some(next) = grid.step(index, offset) {
                            assert_eq!(next as isize - index as isize, grid.delta(offset));
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn odd_hex_columns_sit_lower() {
        let grid = Grid { width: 4, height: 4, topology: Topology::Hex };
        let mut around: Vec<Pos> = grid.neighbours(grid.index(Pos::new(1, 1)).unwrap()).map(|i| grid.pos(i)).collect();
        around.sort();
        assert_eq!(around, [(1, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Pos::new(x, y)));
    }
}
