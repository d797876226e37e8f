//! Pieces that are dragged about until one arrives: a breadth-first search on bit masks.
//!
//! A position lists the first cell of each piece, with like pieces in order, so it does not tell them apart.

use std::ops::Range;

use super::keys::{KeyId, Keys};
use super::search::{Ending, Search};
use super::{Doubt, Fault};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, Along, Body, Goal, Puzzle};
use crate::grid::{Board, Cell, Grid, Index};

type Cells = u128;
/// An index, of a board that [`Cells`] can hold.
type Spot = u8;

/// In nodes. The positions of most puzzles fit the processor's caches.
const PER_MOVE: u64 = 6;

pub(super) struct Model {
    grid: Grid,
    along: Along,
    classes: Vec<Class>,
    start: Vec<Spot>,
    goal_count: usize,
}

/// Pieces that are alike. Each table is by the spot of a piece's first cell.
struct Class {
    /// Their part of a position.
    pieces: Range<usize>,
    /// The cells that it takes there; none where it can never stand.
    masks: Vec<Cells>,
    /// For each way in which it can go, the next spot if only other pieces can block that.
    steps: Vec<Vec<Option<Spot>>>,
    /// A bit for each goal that it meets there.
    goals: Vec<u32>,
}

/// How a position was first reached.
#[derive(Clone, Copy)]
struct Way {
    parent: KeyId,
    from: Spot,
    to: Spot,
}

impl Model {
    /// Gives `None` if the game has no such drags, or a board or goals that this model cannot hold.
    pub fn of(puzzle: &Puzzle, board: &Board) -> Option<Self> {
        let (rules, grid, goal_count) = (&puzzle.rules, board.grid(), puzzle.goals.len());
        let along = rules.inputs.drags.filter(|&along| along != Along::Script)?;
        let arrives = |goal: &Goal| matches!(goal, Goal::Arrive { .. });
        if grid.slots() > Cells::BITS as usize || !(1..32).contains(&goal_count) || !puzzle.goals.iter().all(arrives) {
            return None;
        }
        let (mut bare, mut likes) = (board.clone(), Vec::<(Body, bool, Vec<Spot>)>::new());
        for cells in rules.bodies(board, |_| true) {
            let (body, moves) = (
                Body::on(board, &cells, rules).without_letter(),
                cells.iter().all(|&at| rules.is_movable(board.cell(at))),
            );
            cells.iter().for_each(|&at| bare.put(at, rules.with_main(board.cell(at), Cell::EMPTY)));
            match likes.iter_mut().find(|(like, like_moves, _)| (like, *like_moves) == (&body, moves)) {
                Some((.., spots)) => spots.push(cells[0] as Spot),
                None => likes.push((body, moves, vec![cells[0] as Spot])),
            }
        }
        let (mut classes, mut start) = (Vec::new(), Vec::new());
        for (body, moves, mut spots) in likes {
            spots.sort_unstable();
            classes.push(Class::new(puzzle, &bare, &body, moves.then_some(along), &spots, start.len()));
            start.extend(spots);
        }
        Some(Self { grid, along, classes, start, goal_count })
    }

    pub async fn solve(&self, search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<Ending, Fault> {
        let (mut positions, mut ways) = (Keys::new(), vec![Way { parent: 0, from: 0, to: 0 }]);
        positions.insert(&self.start);
        let (mut position, mut next, mut stops) = (Vec::new(), Vec::new(), Vec::new());
        let (mut layer, mut moves) = (0..1, 1);
        while !layer.is_empty() && moves < search.bound() {
            for parent in layer.clone() {
                if positions.bytes() + size_of_val(&*ways) as u64 > search.budget.memory / 2
                    || ways.len() > KeyId::MAX as usize / 2
                {
                    return Ok(Ending::Open(Doubt::Memory));
                }
                positions.get(parent).clone_into(&mut position);
                let (taken, mut tried) =
                    (self.each_piece(&position).fold(0, |taken, (class, _, at)| taken | class.masks[at]), 0);
                for (class, piece, from) in self.each_piece(&position) {
                    class.find_stops(self.along, from, taken & !class.masks[from], &mut stops);
                    tried += stops.len() as u64;
                    for &to in &stops[1..] {
                        position.clone_into(&mut next);
                        next[piece] = to;
                        next[class.pieces.clone()].sort_unstable();
                        if !positions.insert(&next).1 {
                            continue;
                        }
                        ways.push(Way { parent, from: from as Spot, to });
                        if class.goals[usize::from(to)] != 0 && self.is_won(&next) {
                            let is_confirmed = search.offer(game, &self.actions(&ways)).await?;
                            return Ok(if is_confirmed { Ending::Proved } else { Ending::Open(Doubt::TooLarge) });
                        }
                    }
                }
                search.count_states(1);
                game.meter.spend(PER_MOVE * tried).await;
            }
            (layer, moves) = (layer.end..ways.len() as KeyId, moves + 1);
        }
        Ok(Ending::Proved)
    }

    /// Its class, its place in the position, and its first cell.
    fn each_piece<'a>(&'a self, position: &'a [Spot]) -> impl Iterator<Item = (&'a Class, usize, Index)> {
        self.classes
            .iter()
            .flat_map(move |class| class.pieces.clone().map(move |piece| (class, piece, position[piece].into())))
    }

    fn is_won(&self, position: &[Spot]) -> bool {
        self.each_piece(position).fold(0, |met, (class, _, at)| met | class.goals[at]).count_ones() as usize
            == self.goal_count
    }

    /// Those that lead to the last position.
    fn actions(&self, ways: &[Way]) -> Vec<Action> {
        let back =
            std::iter::successors(Some(ways.len() - 1), |&id| Some(ways[id].parent as usize)).take_while(|&id| id > 0);
        let pos = |spot: Spot| self.grid.pos(spot.into());
        let mut actions = Vec::from_iter(back.map(|id| Action::Drag(pos(ways[id].from), pos(ways[id].to))));
        actions.reverse();
        actions
    }
}

impl Class {
    /// `bare` is the board with no main tile. Pieces that cannot move have no `along`.
    fn new(puzzle: &Puzzle, bare: &Board, body: &Body, along: Option<Along>, starts: &[Spot], first: usize) -> Self {
        let (grid, topology) = (bare.grid(), puzzle.rules.topology);
        let by_spot = || (0..grid.slots()).map(|at| (at, grid.pos(at)));
        // A map may have put it where it could not be dragged.
        let can_stand =
            |at, pos| starts.contains(&(at as Spot)) || along.is_some() && puzzle.fits(bare, body, pos, &[]);
        let mask =
            |pos| body.positions(topology, pos).filter_map(|at| grid.index(at)).fold(0, |mask, at| mask | 1 << at);
        let steps_across = |side| {
            let step = |(_, pos)| puzzle.body_step(bare, body, pos, side, &[]).and_then(|next| grid.index(next));
            by_spot().map(step).map(|next| next.map(|next| next as Spot)).collect()
        };
        let meets = |pos, goal: &Goal| {
            matches!(goal, Goal::Arrive { piece, at } if body.cells().iter().any(|&(_, cell)| piece.is_in(cell))
                && at.way(bare, Vec::from_iter(body.positions(topology, pos)).into_iter()) == Default::default())
        };
        let goals = |(_, pos)| (0..).zip(&puzzle.goals).map(|(bit, goal)| u32::from(meets(pos, goal)) << bit).sum();
        Self {
            pieces: first..first + starts.len(),
            masks: by_spot().map(|(at, pos)| if can_stand(at, pos) { mask(pos) } else { 0 }).collect(),
            steps: along.iter().flat_map(|&along| body.ways(along, topology).iter()).map(steps_across).collect(),
            goals: by_spot().map(goals).collect(),
        }
    }

    /// Lists where a piece can be dragged, after where it is.
    #[inline]
    fn find_stops(&self, along: Along, from: Index, others: Cells, stops: &mut Vec<Spot>) {
        let is_free = |&to: &Spot| self.masks[usize::from(to)] & others == 0;
        stops.clear();
        stops.push(from as Spot);
        match along {
            _ if self.steps.is_empty() => {}
            Along::Length | Along::Lines => {
                for steps in &self.steps {
                    let step = |&at: &Spot| steps[usize::from(at)].filter(is_free);
                    stops.extend(std::iter::successors(step(&(from as Spot)), step));
                }
            }
            Along::Routes => {
                let (mut reached, mut visited): (Cells, _) = (1 << from, 0);
                while let Some(&at) = stops.get(visited) {
                    for to in self.steps.iter().filter_map(|steps| steps[usize::from(at)]).filter(is_free) {
                        stops.extend((reached >> to & 1 == 0).then_some(to));
                        reached |= 1 << to;
                    }
                    visited += 1;
                }
            }
            Along::Anywhere => {
                let spots = (0..self.masks.len()).filter(|&at| at != from && self.masks[at] != 0);
                stops.extend(spots.map(|at| at as Spot).filter(is_free));
            }
            Along::Script => {}
        }
    }
}
