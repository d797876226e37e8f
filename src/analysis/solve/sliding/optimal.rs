//! The fewest moves, by iterative-deepening A* over the pattern tables.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::detours::{DETOURS, Detours};
use super::patterns::{CELL_BITS, MAX_AREA, Patterns, groups, table_len};
use crate::grid::Dir;

/// Each pass is split into the subtrees at this depth, for threads to take.
const SPLIT_DEPTH: usize = 10;
/// A pass that follows a smaller one is over before threads would have started.
const NODES_WORTH_THREADS: u64 = 5000;
const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

pub(super) enum Shortest {
    Found(Vec<Dir>),
    /// Every solution is longer than was asked for.
    TooLong,
    Stopped,
}

/// Finds the shortest solution of under `bound` moves, the same for any number of threads, and
/// counts the positions that it expands. `pieces` must be solvable.
pub(super) fn shortest(
    patterns: &Patterns,
    pieces: &[usize],
    bound: u32,
    threads: usize,
    should_stop: &(dyn Fn() -> bool + Sync),
) -> (Shortest, u64) {
    let guide = Guide::new(patterns);
    let start = guide.start(pieces);
    let mut nodes = 0;
    // Every move changes the colour of the gap's cell on a chessboard, so lengths differ by two.
    for length in (u32::from(start.estimate())..bound.min(u8::MAX.into())).step_by(2) {
        let pass = Pass::new(&guide, start, length as u8, should_stop);
        let found = pass.run(if nodes < NODES_WORTH_THREADS { 1 } else { threads });
        nodes += pass.nodes.load(Relaxed);
        match found {
            Some(moves) => return (Shortest::Found(moves), nodes),
            None if pass.stopped.load(Relaxed) => return (Shortest::Stopped, nodes),
            None => {}
        }
    }
    (Shortest::TooLong, nodes)
}

/// A position, as it is and reflected. Both are as far from the goal, but their estimates differ.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The piece in each cell, with zero for the gap.
    pieces: u64,
    /// The index of each group, end to end.
    indices: [u64; 2],
    estimates: [u8; 2],
    gap: u8,
    run: u16,
}

impl Node {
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
    /// By the gap's cell.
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
        let slides = std::array::from_fn(|from| Dir::ALL.into_iter().filter_map(|dir| slide(from, dir)).collect());
        Self { patterns, detours: &DETOURS, seats, slides }
    }

    fn start(&self, pieces: &[usize]) -> Node {
        let frame = self.patterns.frame;
        let mut node = Node { run: Detours::START, ..Node::default() };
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

    /// The children that may be solved in so many moves. All are looked up before any is
    /// followed, so that their waits for memory overlap.
    #[inline(always)]
    fn children(&self, node: &Node, moves: u8, children: &mut [(Node, Dir); 4]) -> usize {
        let mut count = 0;
        for slide in &self.slides[usize::from(node.gap) % MAX_AREA] {
            let Some(run) = self.detours.after(node.run, slide.dir) else { continue };
            let (from, to) = (usize::from(slide.to) * CELL_BITS, usize::from(node.gap) * CELL_BITS);
            let piece = (node.pieces >> from) % MAX_AREA as u64;
            let mut child = Node { pieces: node.pieces ^ piece << from ^ piece << to, gap: slide.to, run, ..*node };
            for view in 0..2 {
                let seat = self.seats[piece as usize][view];
                child.indices[view] ^= u64::from(slide.change[view]) << seat.shift;
                child.estimates[view] -= self.look_up(seat, node.indices[view]);
                child.estimates[view] += self.look_up(seat, child.indices[view]);
            }
            children[count % 4] = (child, slide.dir);
            count += usize::from(child.estimate() <= moves);
        }
        count
    }
}

/// One search for a solution of exactly one length.
struct Pass<'a> {
    guide: &'a Guide<'a>,
    should_stop: &'a (dyn Fn() -> bool + Sync),
    /// Each with the moves that lead to it.
    subtrees: Vec<(Node, Vec<Dir>)>,
    moves_left: u8,
    next_subtree: AtomicUsize,
    /// The first subtree that is known to hold a solution.
    first_solved: AtomicUsize,
    stopped: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> Pass<'a> {
    fn new(guide: &'a Guide<'a>, start: Node, length: u8, should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        let (mut subtrees, mut children) = (vec![(start, Vec::new())], [(start, Dir::Up); 4]);
        let moves_left = length.saturating_sub(SPLIT_DEPTH as u8);
        for moves in (moves_left..length).rev() {
            for (node, path) in std::mem::take(&mut subtrees) {
                let count = guide.children(&node, moves, &mut children);
                subtrees.extend(children[..count].iter().map(|&(child, dir)| (child, [&path[..], &[dir]].concat())));
            }
        }
        let (next_subtree, first_solved) = (0.into(), usize::MAX.into());
        Self {
            guide,
            should_stop,
            subtrees,
            moves_left,
            next_subtree,
            first_solved,
            stopped: false.into(),
            nodes: 0.into(),
        }
    }

    fn run(&self, threads: usize) -> Option<Vec<Dir>> {
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(|| self.work())).collect();
            let own = self.work();
            let others = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            others.chain([own]).flatten().min_by_key(|&(subtree, _)| subtree).map(|(_, moves)| moves)
        })
    }

    /// Takes subtrees until one has a solution.
    fn work(&self) -> Option<(usize, Vec<Dir>)> {
        let mut dive =
            Dive { pass: self, guide: self.guide, subtree: 0, nodes: 0, backwards: Vec::new(), is_abandoned: false };
        let solved = std::iter::repeat_with(|| self.next_subtree.fetch_add(1, Relaxed))
            .map_while(|number| Some((number, self.subtrees.get(number)?)))
            .find(|&(number, (node, _))| {
                dive.subtree = number;
                dive.ends(node, self.moves_left)
            });
        self.nodes.fetch_add(dive.nodes, Relaxed);
        let (number, (_, path)) = solved.filter(|_| !dive.is_abandoned)?;
        self.first_solved.fetch_min(number, Relaxed);
        Some((number, path.iter().chain(dive.backwards.iter().rev()).copied().collect()))
    }
}

/// One thread's depth-first search.
struct Dive<'a> {
    pass: &'a Pass<'a>,
    guide: &'a Guide<'a>,
    subtree: usize,
    nodes: u64,
    backwards: Vec<Dir>,
    is_abandoned: bool,
}

impl Dive<'_> {
    /// Whether the search ends below this node: at the goal, or because it is abandoned.
    fn ends(&mut self, node: &Node, moves_left: u8) -> bool {
        let Some(moves_left) = moves_left.checked_sub(1) else { return true };
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && self.abandon() {
            return true;
        }
        let mut children = [(*node, Dir::Up); 4];
        let count = self.guide.children(node, moves_left, &mut children);
        let ending = children[..count].iter().find(|(child, _)| self.ends(child, moves_left));
        ending.map(|&(_, dir)| self.backwards.push(dir)).is_some()
    }

    #[cold]
    fn abandon(&mut self) -> bool {
        let stopped = (self.pass.should_stop)();
        self.pass.stopped.fetch_or(stopped, Relaxed);
        self.is_abandoned = stopped || self.pass.first_solved.load(Relaxed) < self.subtree;
        self.is_abandoned
    }
}
