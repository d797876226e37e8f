//! Good solutions to boards of any size: finish the top row or the left column, and repeat.
//!
//! A beam search finishes each line. It weighs the other pieces too, so that of the many ways to
//! fetch a piece it takes one that sweeps others towards their homes.

use rustc_hash::FxHashSet;

use super::frame::Frame;
use crate::analysis::meter::Meter;
use crate::engine::scramble;
use crate::grid::Dir;

/// A rectangle with no more cells than this is finished in one go.
const LAST_AREA: usize = 9;
/// The widest beam.
const MAX_WIDTH: usize = 1 << 16;
/// In nodes, for one position of a beam and its children, beside what depends on the board.
const PER_POSITION: usize = 25;

/// Finds a solution with beams of about this width. `pieces` must be solvable.
pub(super) async fn solve(frame: Frame, pieces: &[usize], width: usize, meter: &Meter) -> Option<Vec<Dir>> {
    let mut pieces: Vec<u16> = pieces.iter().map(|&piece| piece as u16).collect();
    let (mut left, mut top, mut moves) = (0, 0, Vec::new());
    loop {
        let (columns, rows) = (frame.width - left, frame.height - top);
        let is_open = |cell: usize| cell % frame.width >= left && cell / frame.width >= top;
        let is_last = columns * rows <= LAST_AREA;
        let in_line =
            |cell: usize| if rows >= columns { cell / frame.width == top } else { cell % frame.width == left };
        let line: Vec<usize> = (0..frame.gap()).filter(|&cell| is_open(cell) && (is_last || in_line(cell))).collect();
        let stage = Stage::new(frame, &line, is_open);
        let (finished, made) = stage.widen(&pieces, width, meter).await?;
        pieces = finished;
        moves.extend(made);
        match (is_last, rows >= columns) {
            (true, _) => return Some(without_reversals(moves)),
            (false, true) => top += 1,
            (false, false) => left += 1,
        }
    }
}

fn without_reversals(moves: Vec<Dir>) -> Vec<Dir> {
    moves.into_iter().fold(Vec::new(), |mut kept, dir| {
        if kept.pop_if(|last| *last == dir.opposite()).is_none() {
            kept.push(dir);
        }
        kept
    })
}

/// The search for one line.
struct Stage {
    frame: Frame,
    /// By piece: its place in the line.
    places: Vec<Option<usize>>,
    line: Vec<usize>,
    /// By cell: where the gap can go, without disturbing the finished lines.
    slides: Vec<Vec<(Dir, usize)>>,
    coordinates: Vec<(usize, usize)>,
    /// By columns and rows apart, as a cell's number: what a piece so far from home costs.
    costs: Vec<u32>,
}

/// A position, without its cells.
#[derive(Clone, Copy)]
struct Node {
    rank: u32,
    /// Of the line's pieces and the gap alone: positions that agree in those face the same task.
    digest: u64,
    cost: u32,
    astray: u32,
    gap: u32,
    parent: u32,
    slide: u8,
}

/// How much more a piece of the line counts than another.
const LINE_WEIGHT: u32 = 3;
/// The cost of one step.
const UNIT: f64 = 64.0;
/// What each step between the gap and the nearest stray piece of the line adds.
const GAP_COST: u32 = 48;

impl Stage {
    fn new(frame: Frame, line: &[usize], is_open: impl Fn(usize) -> bool) -> Self {
        let cells = || 0..frame.area();
        let slide = |from, dir| frame.step(from, dir).filter(|&to| is_open(to)).map(|to| (dir, to));
        let coordinates: Vec<_> = cells().map(|cell| frame.apart(cell, 0)).collect();
        Self {
            frame,
            places: cells().map(|piece| line.iter().position(|&other| other == piece)).collect(),
            line: line.to_vec(),
            slides: cells().map(|from| Dir::ALL.into_iter().filter_map(|dir| slide(from, dir)).collect()).collect(),
            costs: coordinates.iter().map(|&(x, y)| (UNIT * cost(x as f64, y as f64)) as u32).collect(),
            coordinates,
        }
    }

    fn apart(&self, a: usize, b: usize) -> (usize, usize) {
        let (a, b) = (self.coordinates[a], self.coordinates[b]);
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    fn cost(&self, piece: usize, cell: usize) -> u32 {
        let (columns, rows) = self.apart(piece, cell);
        self.costs[rows * self.frame.width + columns] * if self.places[piece].is_some() { LINE_WEIGHT } else { 1 }
    }

    /// Runs ever wider beams. One that is wide enough misses nothing.
    async fn widen(&self, pieces: &[u16], mut width: usize, meter: &Meter) -> Option<(Vec<u16>, Vec<Dir>)> {
        while width <= MAX_WIDTH {
            if let Some(finished) = self.run(pieces, width, meter).await {
                return Some(finished);
            }
            width *= 2;
        }
        None
    }

    /// The pieces when the line is finished, and the moves to there.
    async fn run(&self, pieces: &[u16], width: usize, meter: &Meter) -> Option<(Vec<u16>, Vec<Dir>)> {
        let area = self.frame.area();
        let cell_of = |piece: usize| pieces.iter().position(|&other| usize::from(other) == piece).unwrap_or(0);
        // A board is the piece in each cell, and then the cell of each piece of the line.
        let mut boards: Vec<u16> =
            pieces.iter().copied().chain(self.line.iter().map(|&piece| cell_of(piece) as u16)).collect();
        let (len, mut next_boards) = (boards.len(), Vec::new());
        let mut kept = vec![Node {
            rank: 0,
            digest: 0,
            cost: (0..self.frame.gap()).map(|piece| self.cost(piece, cell_of(piece))).sum(),
            astray: self.line.iter().filter(|&&piece| cell_of(piece) != piece).count() as u32,
            gap: cell_of(self.frame.gap()) as u32,
            parent: 0,
            slide: 0,
        }];
        let (mut seen, mut children, mut order) = (FxHashSet::from_iter([0]), Vec::<Node>::new(), Vec::new());
        let mut trail: Vec<Vec<(u32, Dir)>> = Vec::new();
        // A beam that takes this long is going round in circles.
        let longest = 12 * self.line.len() * (self.frame.width + self.frame.height);
        while !kept.is_empty() && trail.len() < longest {
            if let Some(mut number) = kept.iter().position(|node| node.astray == 0) {
                let finished = boards[number * len..][..area].to_vec();
                let back = |depth: &Vec<(u32, Dir)>| {
                    let (parent, dir) = depth[number];
                    number = parent as usize;
                    dir
                };
                let mut moves: Vec<Dir> = trail.iter().rev().map(back).collect();
                moves.reverse();
                return Some((finished, moves));
            }
            for (parent, (node, board)) in (0..).zip(kept.iter().zip(boards.chunks(len))) {
                let slides = 0..self.slides[node.gap as usize].len() as u8;
                children.extend(
                    slides
                        .map(|slide| self.child(Node { parent, slide, ..*node }, board))
                        .filter(|child| !seen.contains(&child.digest)),
                );
            }
            // The child's number breaks ties, so that no library's way of sorting does.
            order.extend((0..).zip(&children).map(|(number, child)| u64::from(child.rank) << 32 | number));
            order.sort_unstable();
            let sorted = order.drain(..).map(|key| children[key as u32 as usize]);
            let chosen: Vec<Node> = sorted.filter(|child| seen.insert(child.digest)).take(width).collect();
            children.clear();
            let step = |child: &Node| {
                let (from, first) = (kept[child.parent as usize].gap as usize, next_boards.len());
                next_boards.extend_from_slice(&boards[child.parent as usize * len..][..len]);
                let board = &mut next_boards[first..];
                board.swap(from, child.gap as usize);
                if let Some(place) = self.places[usize::from(board[from])] {
                    board[area + place] = from as u16;
                }
                (child.parent, self.slides[from][usize::from(child.slide)].0)
            };
            trail.push(chosen.iter().map(step).collect());
            std::mem::swap(&mut boards, &mut next_boards);
            next_boards.clear();
            meter.spend((kept.len() * (PER_POSITION + self.line.len() / 2 + area / 64)) as u64).await;
            kept = chosen;
        }
        None
    }

    /// Makes the node's slide.
    fn child(&self, mut node: Node, board: &[u16]) -> Node {
        let to = node.gap as usize;
        let from = self.slides[to][usize::from(node.slide)].1;
        let piece = usize::from(board[from]);
        let mark = |piece: usize| scramble((piece << 16 | from) as u64) ^ scramble((piece << 16 | to) as u64);
        node.gap = from as u32;
        node.digest ^= mark(self.frame.gap());
        node.cost = node.cost + self.cost(piece, to) - self.cost(piece, from);
        if self.places[piece].is_some() {
            node.digest ^= mark(piece);
            node.astray = node.astray + u32::from(from == piece) - u32::from(to == piece);
        }
        let cells = self.line.iter().zip(&board[self.frame.area()..]);
        let cells = cells.map(|(&other, &cell)| (other, if other == piece { to } else { usize::from(cell) }));
        let strays = cells.filter(|(piece, cell)| piece != cell).map(|(_, cell)| self.apart(cell, from));
        let nearest = strays.map(|(columns, rows)| columns + rows).min();
        Node { rank: nearest.map_or(0, |steps| node.cost + GAP_COST * steps as u32), ..node }
    }
}

/// A piece moves faster along a diagonal than along a line, so the straight distance is the better guide.
fn cost(columns: f64, rows: f64) -> f64 {
    (columns * columns + rows * rows).sqrt()
}
