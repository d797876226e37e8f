//! Additive pattern tables.
//!
//! The pieces are split into groups. A group's table gives, for every placing of its pieces, the
//! fewest moves of those pieces that bring them home. No move is counted by two tables, so their
//! sum never exceeds the truth.

use super::frame::Frame;
use crate::grid::Dir;

/// A cell's number takes so many bits of an index, which sets the largest board.
pub(super) const CELL_BITS: usize = 4;
pub(super) const MAX_AREA: usize = 1 << CELL_BITS;

/// A set of cells.
type Cells = u16;

pub(super) struct Patterns {
    pub frame: Frame,
    /// The tables end to end. An index holds the cell of each piece, the group's first piece lowest.
    pub moves: Vec<u8>,
}

/// Pieces that belong close together get in each other's way most, so they share a group.
pub(super) fn groups(frame: Frame) -> Vec<Vec<usize>> {
    if frame == (Frame { width: 4, height: 4 }) {
        return vec![vec![0, 4, 5, 8, 9, 12], vec![6, 7, 10, 11, 13, 14], vec![1, 2, 3]];
    }
    let mut pieces: Vec<usize> = (0..frame.gap()).collect();
    if frame.width > frame.height {
        pieces.sort_by_key(|piece| piece % frame.width);
    }
    // A small board is searched faster than large tables are read.
    pieces.chunks(if frame.area() <= 12 { 4 } else { 6 }).map(Vec::from).collect()
}

pub(super) fn table_len(group: &[usize]) -> usize {
    1 << (CELL_BITS * group.len())
}

impl Patterns {
    /// Gives `None` if it is told to stop.
    pub fn build(frame: Frame, should_stop: &dyn Fn() -> bool) -> Option<Self> {
        let mut moves = Vec::new();
        let regions = Regions::new(frame);
        for group in groups(frame) {
            moves.append(&mut build_table(frame, &group, &regions, should_stop)?);
        }
        Some(Self { frame, moves })
    }
}

/// Where the gap can go without moving a piece of the group.
struct Regions {
    /// By cell.
    neighbours: [Cells; MAX_AREA],
    /// By the cells of the pieces, and then the gap's.
    around_gap: Vec<[Cells; MAX_AREA]>,
}

impl Regions {
    fn new(frame: Frame) -> Self {
        let mut neighbours = [0; MAX_AREA];
        for (cell, around) in neighbours.iter_mut().enumerate().take(frame.area()) {
            *around = Dir::ALL.into_iter().filter_map(|dir| frame.step(cell, dir)).map(|next| 1 << next).sum();
        }
        let regions_among = |pieces: usize| {
            let mut regions = [0; MAX_AREA];
            for gap in members(!(pieces as Cells)) {
                let (mut region, mut edge): (Cells, Cells) = (0, Cells::from(regions[gap] == 0) << gap);
                while edge != 0 {
                    region |= edge;
                    edge = members(edge).fold(0, |all, cell| all | neighbours[cell]) & !region & !(pieces as Cells);
                }
                members(region).for_each(|cell| regions[cell] = region);
            }
            regions
        };
        Self { neighbours, around_gap: (0..1 << frame.area()).map(regions_among).collect() }
    }
}

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize % MAX_AREA)?;
        cells &= cells - 1;
        Some(first)
    })
}

/// A breadth-first search back from the goal, which holds for each placing the set of cells that
/// the gap can be in. Each depth is one sweep in index order, which suits the processor's caches.
fn build_table(frame: Frame, group: &[usize], regions: &Regions, should_stop: &dyn Fn() -> bool) -> Option<Vec<u8>> {
    /// So many placings are passed over at once if none is due.
    const BLOCK: usize = 16;
    let len = table_len(group);
    let shifts = || (0..group.len()).map(|place| place * CELL_BITS);
    let cells_of = |index: usize| shifts().fold(0, |cells, shift| cells | 1 << ((index >> shift) % MAX_AREA));
    let mut table = vec![0; len];
    let (mut seen, mut due, mut next): (Vec<Cells>, _, _) = (vec![0; len], vec![0; len], vec![0; len]);
    let home: usize = group.iter().zip(shifts()).map(|(cell, shift)| cell << shift).sum();
    due[home] = regions.around_gap[cells_of(home)][frame.gap()];
    for depth in 0.. {
        let mut is_done = true;
        for (number, block) in due.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            if *block == [0; BLOCK] {
                continue;
            }
            let (first, block) = (number * BLOCK, std::mem::take(block));
            let seen = &mut seen[first..first + BLOCK];
            let fresh =
                (0..BLOCK).fold(0, |fresh, place| fresh | Cells::from(block[place] & !seen[place] != 0) << place);
            for place in members(fresh) {
                let (index, gaps) = (first + place, block[place] & !seen[place]);
                table[index] = if seen[place] == 0 { depth } else { table[index] };
                seen[place] |= gaps;
                is_done = false;
                let pieces: usize = cells_of(index);
                for shift in shifts() {
                    let from = (index >> shift) % MAX_AREA;
                    for to in members(regions.neighbours[from] & gaps) {
                        next[index ^ (from ^ to) << shift] |= regions.around_gap[pieces ^ 1 << from ^ 1 << to][from];
                    }
                }
            }
        }
        if is_done {
            break;
        }
        if should_stop() {
            return None;
        }
        std::mem::swap(&mut due, &mut next);
    }
    Some(table)
}
