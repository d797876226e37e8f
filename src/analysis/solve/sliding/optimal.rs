//! The fewest moves, by iterative-deepening A* over the pattern tables.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::detours::{DETOURS, Detours};
use super::patterns::{CELL_BITS, MAX_AREA, Patterns, groups, table_len};
use crate::analysis::meter::Meter;
use crate::analysis::solve::search::Search;
use crate::grid::Dir;

/// Each pass is split into the subtrees at this depth, for threads to take.
const SPLIT_DEPTH: u8 = 10;
/// A thread expands so many positions between looks at what the others have found.
const STRETCH: u64 = 1 << 12;
/// Each of several threads runs so many stretches before they meet, which takes far longer than to start them.
const STRETCHES_TOGETHER: u64 = 32;
/// In nodes.
const PER_POSITION: u64 = 6;
const PER_SUBTREE: u64 = 20;

/// Finds the shortest solution within the search's bound, the same for any number of threads.
/// `pieces` must be solvable.
pub(super) async fn shortest(
    patterns: &Patterns,
    pieces: &[usize],
    search: &Search<'_>,
    meter: &Meter,
) -> Option<Vec<Dir>> {
    let guide = Guide::new(patterns);
    let start = guide.start(pieces);
    let mut dives: Vec<Mutex<Dive>> = (0..search.threads()).map(|_| Mutex::new(Dive::new())).collect();
    let mut total = 0;
    // Every move changes the colour of the gap's cell on a chessboard, so lengths differ by two.
    for length in (u32::from(start.estimate())..search.bound().min(u8::MAX.into())).step_by(2) {
        let pass = Pass::new(&guide, Node { moves_left: length as u8, ..start });
        meter.spend(PER_SUBTREE * pass.subtrees.len() as u64).await;
        let run = |number: usize, stretches| {
            dives[number].lock().unwrap_or_else(PoisonError::into_inner).run(&pass, stretches * STRETCH)
        };
        loop {
            // A small search is over before threads would have started.
            let shares = match search.crew.filter(|_| total > 4 * STRETCH) {
                Some(crew) => crew.each(|number| run(number, STRETCHES_TOGETHER)),
                None => vec![run(0, 1)],
            };
            let positions: u64 = shares.iter().sum();
            if positions == 0 {
                break;
            }
            total += positions;
            search.count_states(positions);
            meter.spend(PER_POSITION * positions / shares.len() as u64).await;
        }
        let found =
            dives.iter_mut().filter_map(|dive| dive.get_mut().ok()?.solution.take()).min_by_key(|found| found.0);
        if let Some((_, moves)) = found {
            return Some(moves);
        }
    }
    None
}

/// A position, as it is and reflected. Both are as far from the goal, but their estimates differ.
#[derive(Clone, Copy)]
struct Node {
    /// The piece in each cell, with zero for the gap.
    pieces: u64,
    /// The index of each group, end to end.
    indices: [u64; 2],
    estimates: [u8; 2],
    gap: u8,
    run: u16,
    /// The move that led here, and how many more the pass allows.
    last: Dir,
    moves_left: u8,
}

impl Node {
    const BLANK: Self = Self {
        pieces: 0,
        indices: [0; 2],
        estimates: [0; 2],
        gap: 0,
        run: Detours::START,
        last: Dir::Up,
        moves_left: 0,
    };

    fn estimate(&self) -> u8 {
        self.estimates[0].max(self.estimates[1])
    }
}

/// Where a piece's cell is kept, and its group's table.
#[derive(Clone, Copy, Default)]
struct Seat {
    table: u32,
    index_mask: u32,
    index_shift: u8,
    shift: u8,
}

/// A move of the gap.
#[derive(Clone, Copy)]
struct Slide {
    dir: Dir,
    to: u8,
    /// The bits in which the two cells' numbers differ, in each view.
    change: [u8; 2],
}

struct Guide<'a> {
    patterns: &'a Patterns,
    detours: &'a Detours,
    /// By piece and view.
    seats: [[Seat; 2]; MAX_AREA],
    /// By the gap's cell. The first to be followed is last, as on a stack.
    slides: [Vec<Slide>; MAX_AREA],
}

impl<'a> Guide<'a> {
    fn new(patterns: &'a Patterns) -> Self {
        let frame = patterns.frame;
        let mut seats = [[Seat::default(); 2]; MAX_AREA];
        let (mut table, mut shift) = (0, 0);
        for group in groups(frame) {
            let (len, index_shift) = (table_len(&group) as u32, shift);
            for piece in group {
                let seat = Seat { table, index_mask: len - 1, index_shift, shift };
                (seats[piece][0], seats[frame.mirror(piece)][1]) = (seat, seat);
                shift += CELL_BITS as u8;
            }
            table += len;
        }
        let slide = |from: usize, dir: Dir| {
            let to = frame.step(from, dir)?;
            Some(Slide {
                dir,
                to: to as u8,
                change: [from ^ to, frame.mirror(from) ^ frame.mirror(to)].map(|bits| bits as u8),
            })
        };
        let slides =
            std::array::from_fn(|from| Dir::ALL.into_iter().rev().filter_map(|dir| slide(from, dir)).collect());
        Self { patterns, detours: &DETOURS, seats, slides }
    }

    fn start(&self, pieces: &[usize]) -> Node {
        let frame = self.patterns.frame;
        let mut node = Node::BLANK;
        for (cell, &piece) in pieces.iter().enumerate() {
            if piece == frame.gap() {
                node.gap = cell as u8;
                continue;
            }
            node.pieces |= (piece as u64) << (cell * CELL_BITS);
            node.indices[0] |= (cell as u64) << self.seats[piece][0].shift;
            node.indices[1] |= (frame.mirror(cell) as u64) << self.seats[piece][1].shift;
        }
        let estimate = |indices| groups(frame).iter().map(|group| self.look_up(self.seats[group[0]][0], indices)).sum();
        Node { estimates: node.indices.map(estimate), ..node }
    }

    #[inline(always)]
    fn look_up(&self, seat: Seat, indices: u64) -> u8 {
        self.patterns.moves[(seat.table + ((indices >> seat.index_shift) as u32 & seat.index_mask)) as usize]
    }

    /// The children that may be solved in the moves that are left. All are looked up before any is
    /// followed, so that their waits for memory overlap.
    #[inline(always)]
    fn children(&self, node: &Node, children: &mut [Node]) -> usize {
        let (mut count, children, moves_left) = (0, &mut children[..4], node.moves_left - 1);
        for slide in &self.slides[usize::from(node.gap) % MAX_AREA] {
            let Some(run) = self.detours.after(node.run, slide.dir) else { continue };
            let (from, to) = (usize::from(slide.to) * CELL_BITS, usize::from(node.gap) * CELL_BITS);
            let piece = (node.pieces >> from) % MAX_AREA as u64;
            let pieces = node.pieces ^ piece << from ^ piece << to;
            let mut child = Node { pieces, gap: slide.to, run, last: slide.dir, moves_left, ..*node };
            for view in 0..2 {
                let seat = self.seats[piece as usize][view];
                child.indices[view] ^= u64::from(slide.change[view]) << seat.shift;
                child.estimates[view] -= self.look_up(seat, node.indices[view]);
                child.estimates[view] += self.look_up(seat, child.indices[view]);
            }
            children[count % 4] = child;
            count += usize::from(child.estimate() <= moves_left);
        }
        count
    }
}

/// One search for a solution of exactly one length.
struct Pass<'a> {
    guide: &'a Guide<'a>,
    /// Each with the moves that lead to it.
    subtrees: Vec<(Node, Vec<Dir>)>,
    next_subtree: AtomicUsize,
    /// The first subtree that is known to hold a solution, or else their number.
    end: AtomicUsize,
}

impl<'a> Pass<'a> {
    fn new(guide: &'a Guide<'a>, start: Node) -> Self {
        let (mut subtrees, mut children) = (vec![(start, Vec::new())], [start; 4]);
        for _ in 0..start.moves_left.min(SPLIT_DEPTH) {
            for (node, path) in std::mem::take(&mut subtrees) {
                let count = guide.children(&node, &mut children);
                subtrees
                    .extend(children[..count].iter().rev().map(|&child| (child, [&path[..], &[child.last]].concat())));
            }
        }
        Self { guide, next_subtree: 0.into(), end: subtrees.len().into(), subtrees }
    }
}

/// One thread's depth-first search.
struct Dive {
    subtree: usize,
    /// The first `height` are still to be followed. Each depth leaves at most three.
    stack: Vec<Node>,
    height: usize,
    /// The moves to the node in hand, by how many were left after each.
    path: [Dir; 1 << u8::BITS],
    /// With the number of its subtree.
    solution: Option<(usize, Vec<Dir>)>,
}

impl Dive {
    fn new() -> Self {
        Self { subtree: 0, stack: vec![Node::BLANK; 4 << u8::BITS], height: 0, path: [Dir::Up; _], solution: None }
    }

    /// Expands about so many positions, and tells how many: none once the pass has no more for it.
    fn run(&mut self, pass: &Pass<'_>, most: u64) -> u64 {
        let mut positions = 0;
        while positions < most {
            let is_new = self.height == 0;
            if is_new {
                self.subtree = pass.next_subtree.fetch_add(1, Relaxed);
            }
            if self.subtree >= pass.end.load(Relaxed) {
                self.height = 0;
                break;
            }
            let (root, way) = &pass.subtrees[self.subtree];
            if is_new {
                (self.stack[0], self.height) = (*root, 1);
            }
            let (expanded, is_solved) = self.descend(pass.guide);
            positions += expanded;
            if is_solved {
                let rest = self.path[..root.moves_left.into()].iter().rev();
                self.solution = Some((self.subtree, way.iter().chain(rest).copied().collect()));
                pass.end.fetch_min(self.subtree, Relaxed);
            }
        }
        positions
    }

    /// Goes on for a stretch. Tells how many positions that took, and whether it ended at the goal.
    fn descend(&mut self, guide: &Guide<'_>) -> (u64, bool) {
        let (stack, mut height, mut positions) = (self.stack.as_mut_slice(), self.height, 0);
        while height > 0 && positions < STRETCH {
            (height, positions) = (height - 1, positions + 1);
            let node = stack[height];
            self.path[usize::from(node.moves_left)] = node.last;
            if node.moves_left == 0 {
                self.height = 0;
                return (positions, true);
            }
            height += guide.children(&node, &mut stack[height..]);
        }
        self.height = height;
        (positions, false)
    }
}
