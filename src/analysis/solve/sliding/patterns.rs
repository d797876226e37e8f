//! Additive pattern tables.
//!
//! The pieces are split into groups. A group's table gives, for every placing of its pieces, the
//! fewest moves of those pieces that bring them home. No move is counted by two tables, so their
//! sum never exceeds the truth.

use super::frame::Frame;
use crate::analysis::meter::Meter;
use crate::grid::Dir;

/// A cell's number takes so many bits of an index, which sets the largest board.
pub(super) const CELL_BITS: usize = 4;
pub(super) const MAX_AREA: usize = 1 << CELL_BITS;
/// Such a board is searched faster than large tables are read.
pub(super) const SMALL_AREA: usize = 12;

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
    pieces.chunks(if frame.area() <= SMALL_AREA { 4 } else { 6 }).map(Vec::from).collect()
}

pub(super) fn table_len(group: &[usize]) -> usize {
    1 << (CELL_BITS * group.len())
}

pub(super) fn total_len(frame: Frame) -> usize {
    groups(frame).iter().map(|group| table_len(group)).sum()
}

impl Patterns {
    pub async fn build(frame: Frame, meter: &Meter) -> Self {
        let groups = groups(frame);
        let marks = || vec![0; groups.iter().map(|group| table_len(group)).max().unwrap_or(0)];
        let mut sweeper = Sweeper { regions: Regions::new(frame), seen: marks(), due: marks(), next: marks() };
        meter.spend(PER_REGION << frame.area()).await;
        let (mut moves, mut first) = (vec![0; total_len(frame)], 0);
        for group in &groups {
            sweeper.fill(&mut moves[first..][..table_len(group)], group, frame.gap(), meter).await;
            first += table_len(group);
        }
        Self { frame, moves }
    }
}

/// Where the gap can go without moving a piece of the group.
struct Regions {
    /// By the cells of the pieces, and then the gap's.
    around_gap: Vec<[Cells; MAX_AREA]>,
    /// By a set of cells: the slides that end in it. A slide is a direction and the cell that it
    /// starts from, so there is one bit for each.
    slides_into: Vec<u64>,
    /// By slide.
    ends: [u8; 4 * MAX_AREA],
}

impl Regions {
    fn new(frame: Frame) -> Self {
        let (mut neighbours, mut slides_into, mut ends) = ([0; MAX_AREA], [0; MAX_AREA], [0; _]);
        for (dir, from) in Dir::ALL.into_iter().flat_map(|dir| (0..frame.area()).map(move |from| (dir, from))) {
            if let Some(to) = frame.step(from, dir) {
                let slide = dir as usize * MAX_AREA + from;
                neighbours[to] |= 1 << from;
                slides_into[to] |= 1 << slide;
                ends[slide] = to as u8;
            }
        }
        let all_of = |masks: &[u64; MAX_AREA], cells: u64| members(cells).fold(0, |all, cell| all | masks[cell]);
        let regions_among = |pieces: u64| {
            let mut regions = [0; MAX_AREA];
            for gap in members(!pieces % (1 << MAX_AREA)) {
                let (mut region, mut edge) = (0, u64::from(regions[gap] == 0) << gap);
                while edge != 0 {
                    region |= edge;
                    edge = all_of(&neighbours, edge) & !region & !pieces;
                }
                members(region).for_each(|cell| regions[cell] = region as Cells);
            }
            regions
        };
        let sets = || 0..1 << frame.area();
        let slides_into = sets().map(|cells| all_of(&slides_into, cells)).collect();
        Self { around_gap: sets().map(regions_among).collect(), slides_into, ends }
    }
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// A breadth-first search back from the goal, which holds for each placing the set of cells that
/// the gap can be in. Each depth is one sweep in index order, which suits the processor's caches.
struct Sweeper {
    regions: Regions,
    /// By index: the gap's cells at all earlier depths, at this one, and at the next.
    seen: Vec<Cells>,
    due: Vec<Cells>,
    next: Vec<Cells>,
}

/// So many placings are passed over at once if none is due.
const BLOCK: usize = 16;
/// So many placings are swept between two chances to pause.
const STRETCH: usize = 1024 * BLOCK;
/// In nodes: the regions among one set of pieces, and the moves from one placing.
const PER_REGION: u64 = 20;
const PER_PLACING: u64 = 5;

impl Sweeper {
    async fn fill(&mut self, table: &mut [u8], group: &[usize], gap: usize, meter: &Meter) {
        self.seen[..table.len()].fill(0);
        let home = group.iter().rev().fold(0, |index, cell| index << CELL_BITS | cell);
        self.due[home] = 1 << gap;
        for depth in 0.. {
            let mut any = false;
            for (first, stretch) in (0..).step_by(STRETCH).zip(table.chunks_mut(STRETCH)) {
                let fresh = self.sweep(first, stretch, group.len(), depth);
                meter.spend(fresh * PER_PLACING + (stretch.len() / BLOCK / 4) as u64).await;
                any |= fresh > 0;
            }
            if !any {
                break;
            }
            std::mem::swap(&mut self.due, &mut self.next);
        }
    }

    /// Sweeps the stretch of a table that begins at `first`, and tells how many placings were new at this depth.
    fn sweep(&mut self, first: usize, stretch: &mut [u8], group_len: usize, depth: u8) -> u64 {
        let Self { regions, seen, due, next } = self;
        let due = due[first..][..stretch.len()].as_chunks_mut::<BLOCK>().0;
        let blocks = due.iter_mut().zip(seen[first..].as_chunks_mut::<BLOCK>().0);
        let mut count = 0;
        for (number, (due, seen)) in blocks.enumerate().filter(|(_, (due, _))| **due != [0; BLOCK]) {
            let fresh: [Cells; BLOCK] = std::array::from_fn(|place| due[place] & !seen[place]);
            *due = [0; BLOCK];
            for place in members((0..BLOCK).fold(0, |places, place| places | u64::from(fresh[place] != 0) << place)) {
                let at = number * BLOCK + place;
                stretch[at] = if seen[place] == 0 { depth } else { stretch[at] };
                seen[place] |= regions.spread(first + at, group_len, fresh[place], next);
                count += 1;
            }
        }
        count
    }
}

impl Regions {
    /// Marks all that is one move of a piece away from a placing with the gap in any of `gaps`,
    /// and gives the cells that the gap can roam from there.
    #[inline]
    fn spread(&self, index: usize, group_len: usize, gaps: Cells, next: &mut [Cells]) -> Cells {
        /// Repeats a set of cells for each direction.
        const EVERY_WAY: u64 = u64::MAX / Cells::MAX as u64;
        // The pieces' cells, and for each of those the piece's place in the group.
        let (mut pieces, mut places) = (0, 0_u64);
        for place in 0..group_len {
            let cell = (index >> (place * CELL_BITS)) % MAX_AREA;
            pieces |= 1 << cell;
            places |= (place as u64) << (cell * CELL_BITS);
        }
        let (around_gap, mut roamed) = (&self.around_gap[pieces], 0);
        while let Some(gap) = members((gaps & !roamed).into()).next() {
            roamed |= around_gap[gap];
        }
        for slide in members(self.slides_into[usize::from(roamed)] & (pieces as u64 * EVERY_WAY)) {
            let (from, to) = (slide % MAX_AREA, usize::from(self.ends[slide]));
            let place = (places >> (from * CELL_BITS)) as usize % MAX_AREA;
            next[index ^ (from ^ to) << (place * CELL_BITS)] |= 1 << from;
        }
        roamed
    }
}
