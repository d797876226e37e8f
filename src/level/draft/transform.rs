//! Moving, turning and mirroring cells, on squares and on hexagons.

use crate::engine::{Rules, Slot};
use crate::grid::{Dir, Grid, Offset, Pos, Side, Stance, Topology};

/// How a stroke is repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mirror {
    #[default]
    Off,
    /// Left and right.
    Across,
    /// Top and bottom.
    Down,
    Both,
    /// A half turn about the middle.
    Turn,
}

impl Mirror {
    pub const ALL: [Self; 5] = [Self::Off, Self::Across, Self::Down, Self::Both, Self::Turn];

    /// Where a cell is repeated on the board, with the cell itself first.
    pub fn cells(self, grid: Grid, at: Pos) -> Vec<Pos> {
        self.transforms(grid).iter().map(|image| image.cell(at)).filter(|&at| grid.contains(at)).collect()
    }

    /// The first changes nothing.
    pub(super) fn transforms(self, grid: Grid) -> Vec<Transform> {
        let (topology, corners) = (grid.topology, [Pos::new(0, 0), Pos::new(grid.width - 1, grid.height - 1)]);
        let (same, across, down) =
            (Transform::none(topology), Transform::across(topology, corners), Transform::down(topology, corners));
        match self {
            Self::Off => vec![same],
            Self::Across => vec![same, across],
            Self::Down => vec![same, down],
            Self::Both => vec![same, across, down, across.then(down)],
            Self::Turn => vec![same, Transform::turn(topology, topology.sides() / 2).taking(corners[0], corners[1])],
        }
    }
}

/// A map of cells to cells that keeps neighbours together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Transform {
    topology: Topology,
    /// What becomes of one step of `q`, and of `r`.
    axes: [Offset; 2],
    shift: Offset,
}

impl Transform {
    pub fn none(topology: Topology) -> Self {
        Self::turn(topology, 0)
    }

    /// Clockwise about `0,0`, by so many sides.
    pub fn turn(topology: Topology, turns: usize) -> Self {
        let axes = [Offset::new(1, 0), Offset::new(0, 1)].map(|axis| topology.turned(axis, turns));
        Self { topology, axes, shift: Offset::ZERO }
    }

    /// Exchanges the left and the right of the box with these corners. Hexagons mirror only about a column, so the
    /// last of an even number of columns is left out.
    pub fn across(topology: Topology, [first, last]: [Pos; 2]) -> Self {
        let slant = i32::from(topology == Topology::Hex);
        let flip = Self { topology, axes: [Offset::new(-1, slant), Offset::new(0, 1)], shift: Offset::ZERO };
        flip.taking(first, Pos::new(last.x - ((last.x - first.x) & slant), first.y))
    }

    /// Exchanges its top and its bottom.
    pub fn down(topology: Topology, [first, last]: [Pos; 2]) -> Self {
        let slant = i32::from(topology == Topology::Hex);
        let flip = Self { topology, axes: [Offset::new(1, -slant), Offset::new(0, -1)], shift: Offset::ZERO };
        flip.taking(first, Pos::new(first.x, last.y))
    }

    /// The same, but shifted so that `from` lands on `to`.
    pub fn taking(self, from: Pos, to: Pos) -> Self {
        Self { shift: self.topology.offset_of(to) - self.offset(self.topology.offset_of(from)), ..self }
    }

    pub fn then(self, next: Self) -> Self {
        Self { axes: self.axes.map(|axis| next.offset(axis)), shift: next.offset(self.shift) + next.shift, ..self }
    }

    /// The same, but shifted as little as will put all of `cells` on the board. `None` if they do not fit.
    pub fn within(mut self, grid: Grid, cells: &[Pos]) -> Option<Self> {
        // On hexagons a step across also moves every other column up or down, so the rows come second.
        for (axis, side) in [(Offset::new(1, 0), grid.width), (Offset::new(0, 1), grid.height)] {
            let along = || cells.iter().map(|&at| self.cell(at)).map(|at| at.x * axis.q + at.y * axis.r);
            let steps = (-along().min()?).max((side - 1 - along().max()?).min(0));
            self.shift = self.shift + axis * steps;
        }
        cells.iter().all(|&at| grid.contains(self.cell(at))).then_some(self)
    }

    pub fn cell(self, at: Pos) -> Pos {
        self.topology.moved(Pos::new(0, 0), self.offset(self.topology.offset_of(at)) + self.shift)
    }

    /// With its tile's ends and the way that it faces.
    pub fn slot(self, slot: Slot, rules: &Rules) -> Slot {
        let Stance { joins, facing, letter } = slot.cell.stance;
        let joins = joins.iter().map(|side| self.side(side)).collect();
        let stance = Stance { joins, facing: self.side(facing.into()) as u8, letter };
        if slot.cell.is_gap() { slot } else { Slot { cell: rules.with_stance(slot.cell, stance), ..slot } }
    }

    /// One that hexagons do not have stays as it is.
    pub fn dir(self, dir: Dir) -> Dir {
        let side = self.topology.side_named(dir.name()).ok();
        side.and_then(|side| Dir::named(self.topology.side_names()[self.side(side)])).unwrap_or(dir)
    }

    fn side(self, side: Side) -> Side {
        let way = self.offset(self.topology.across(side));
        (0..self.topology.sides()).find(|&other| self.topology.across(other) == way).unwrap_or(side)
    }

    fn offset(self, Offset { q, r }: Offset) -> Offset {
        self.axes[0] * q + self.axes[1] * r
    }
}

/// The top left and the bottom right of the box round some cells.
pub(super) fn corners(cells: &[Pos]) -> [Pos; 2] {
    [i32::min, i32::max]
        .map(|pick| cells.iter().copied().reduce(|a, b| Pos::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default())
}
