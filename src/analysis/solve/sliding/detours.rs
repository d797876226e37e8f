//! Runs of moves that never need to be made, because another run does the same.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::frame::Frame;
use crate::grid::Dir;

/// The longest run that is known for a detour.
const LONGEST: usize = 6;

/// A machine that reads moves, and refuses the last one of a detour. Of all the shortest solutions,
/// the first in the order of [`Dir::ALL`] has no detour, so a search loses nothing by it.
pub(super) struct Detours {
    /// By state and direction.
    next: Vec<[Option<std::num::NonZeroU16>; 4]>,
}

pub(super) static DETOURS: LazyLock<Detours> = LazyLock::new(Detours::new);

impl Detours {
    pub const START: u16 = 0;

    #[inline]
    pub fn after(&self, state: u16, dir: Dir) -> Option<u16> {
        self.next[usize::from(state)][dir as usize].map(u16::from)
    }

    /// A state is a beginning of some detour: the longest that the moves so far end with.
    fn new() -> Self {
        let detours = find_detours();
        let mut states: Vec<&[Dir]> = detours.iter().flat_map(|run| (0..run.len()).map(|end| &run[..end])).collect();
        states.sort_by_key(|run| (run.len(), run.iter().map(|&dir| dir as u8).collect::<Vec<_>>()));
        states.dedup();
        let numbers: HashMap<&[Dir], u16> = states.iter().copied().zip(0..).collect();
        let after = |state: &[Dir], dir: Dir| {
            let run = [state, &[dir]].concat();
            let number = (0..run.len()).find_map(|first| numbers.get(&run[first..]))?;
            std::num::NonZeroU16::new(*number).filter(|_| !detours.iter().any(|detour| run.ends_with(detour)))
        };
        Self { next: states.iter().map(|state| Dir::ALL.map(|dir| after(state, dir))).collect() }
    }
}

/// What a run does on a board without edges.
#[derive(Clone)]
struct Run {
    moves: Vec<Dir>,
    gap: usize,
    /// The cells whose pieces have moved, each with the cell that its piece came from, in order.
    moved: Vec<(usize, usize)>,
    /// How far the gap goes in each direction.
    extent: [i32; 4],
}

/// Tries all runs, shortest first. One is a detour if an earlier one has the same effect and fits
/// wherever it does.
fn find_detours() -> Vec<Vec<Dir>> {
    let frame = Frame { width: 2 * LONGEST + 1, height: 2 * LONGEST + 1 };
    let mut runs = vec![Run { moves: Vec::new(), gap: frame.area() / 2, moved: Vec::new(), extent: [0; 4] }];
    let mut extents = HashMap::from([(Vec::new(), vec![[0; 4]])]);
    let mut detours: Vec<Vec<Dir>> = Vec::new();
    for _ in 0..LONGEST {
        let longer = runs.iter().flat_map(|run| Dir::ALL.map(|dir| run.and(dir, frame))).flatten();
        let is_needed = |run: &Run| {
            if detours.iter().any(|detour| run.moves.ends_with(detour)) {
                return false;
            }
            let earlier = extents.entry(run.moved.clone()).or_default();
            let is_detour = earlier.iter().any(|other| other.iter().zip(run.extent).all(|(&its, own)| its <= own));
            if is_detour {
                detours.push(run.moves.clone())
            } else {
                earlier.push(run.extent)
            }
            !is_detour
        };
        runs = longer.filter(is_needed).collect();
    }
    detours
}

impl Run {
    fn and(&self, dir: Dir, frame: Frame) -> Option<Self> {
        let mut run = Self { gap: frame.step(self.gap, dir)?, ..self.clone() };
        let piece = |cell| self.moved.iter().find(|moved| moved.0 == cell).map_or(cell, |moved| moved.1);
        run.moves.push(dir);
        run.moved.retain(|&(cell, _)| cell != self.gap && cell != run.gap);
        let exchanged = [(self.gap, piece(run.gap)), (run.gap, piece(self.gap))];
        run.moved.extend(exchanged.into_iter().filter(|(cell, piece)| cell != piece));
        run.moved.sort_unstable();
        let count = |dir: Dir| run.moves.iter().filter(|&&made| made == dir).count() as i32;
        run.extent[dir as usize] = run.extent[dir as usize].max(count(dir) - count(dir.opposite()));
        Some(run)
    }
}
