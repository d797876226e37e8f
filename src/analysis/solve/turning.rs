//! Tiles that are turned until all are joined.
//!
//! The order of the turns does not matter, so this chooses how each tile ends up. An end needs an end to meet it,
//! which rules out most choices, and the rest are searched with the cheapest first.

use super::Doubt;
use super::Fault;
use super::search::{Ending, Search};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, Goal, Puzzle};
use crate::grid::{Board, Grid, Index, Joins, Side, ones};

/// In nodes, for each cell of each position that is searched.
const PER_CELL: u64 = 4;

pub(super) struct Model {
    grid: Grid,
    /// By index, the cheapest first. A cell with no ends has one choice, with none.
    choices: Vec<Vec<Choice>>,
    sources: Vec<Index>,
    /// The cells that must be reached.
    pipes: Vec<Index>,
}

#[derive(Clone, Copy)]
struct Choice {
    joins: Joins,
    /// Clockwise, or the other way if negative.
    turns: i32,
}

/// By index, a bit for each choice that is left.
type Open = Vec<u8>;

impl Model {
    /// Gives `None` if the game has no turns, or pieces or goals that this model cannot hold.
    pub fn of(puzzle: &Puzzle, board: &Board) -> Option<Self> {
        let (rules, grid, sides) = (&puzzle.rules, board.grid(), puzzle.rules.topology.sides() as i32);
        let (both_ways, [Goal::Joined { source }]) = (rules.inputs.turns?.both_ways, &puzzle.goals[..]) else {
            return None;
        };
        if board.indices().any(|at| rules.is_part(board.cell(at))) {
            return None;
        }
        let choices = |at: Index| {
            let (cell, mut choices) = (board.cell(at), Vec::<Choice>::new());
            let mut turns = Vec::from_iter(if both_ways { 1 - sides..sides } else { 0..sides });
            turns.sort_by_key(|turns| (turns.abs(), *turns < 0));
            let can_turn = rules.is_movable(cell) && puzzle.can_enter(board, at, at);
            for turns in turns.into_iter().filter(|&turns| turns == 0 || can_turn) {
                let joins = cell.stance.joins.turned(rules.topology, turns.rem_euclid(sides) as usize);
                choices.extend(choices.iter().all(|known| known.joins != joins).then_some(Choice { joins, turns }));
            }
            choices
        };
        Some(Self {
            grid,
            choices: (0..grid.slots()).map(choices).collect(),
            sources: board.indices().filter(|&at| source.is_in(board.cell(at))).collect(),
            pipes: board
                .indices()
                .filter(|&at| rules.main_kind(board.cell(at)).is_some_and(|kind| kind.has_ends))
                .collect(),
        })
    }

    pub async fn solve(&self, search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<Ending, Fault> {
        let all: Open = self.choices.iter().map(|choices| (1 << choices.len()) - 1).collect();
        let mut waiting = vec![(all, self.pipes.clone())];
        while let Some((mut open, changed)) = waiting.pop() {
            if search.is_stopped() {
                return Ok(Ending::Open(Doubt::Stopped));
            }
            search.count_states(1);
            game.meter.spend(PER_CELL * open.len() as u64).await;
            let cost =
                |open: &Open| self.pipes.iter().map(|&at| self.cheapest(open, at).turns.unsigned_abs()).sum::<u32>();
            if !self.narrow(&mut open, changed) || cost(&open) >= search.bound() || !self.can_connect(&open) {
                continue;
            }
            let Some(&at) = self.pipes.iter().find(|&&at| open[at].count_ones() > 1) else {
                let actions = Vec::from_iter(self.pipes.iter().flat_map(|&at| self.actions(&open, at)));
                search.offer(game, &actions).await?;
                continue;
            };
            let (first, around) = (1 << open[at].trailing_zeros(), Vec::from_iter(self.grid.neighbours(at)));
            for kept in [!first, first] {
                let mut chosen = open.clone();
                chosen[at] &= kept;
                waiting.push((chosen, around.clone()));
            }
        }
        Ok(Ending::Proved)
    }

    fn left(&self, open: &Open, at: Index) -> impl Iterator<Item = (usize, Choice)> + use<'_> {
        ones([open[at].into()]).map(move |number| (number, self.choices[at][number]))
    }

    fn cheapest(&self, open: &Open, at: Index) -> Choice {
        self.choices[at][open[at].trailing_zeros() as usize]
    }

    /// Whether the neighbour on a side can still have an end towards `at`, or can still lack one.
    fn can_answer(&self, open: &Open, at: Index, side: Side, has_end: bool) -> bool {
        let topology = self.grid.topology;
        self.grid.step(at, topology.across(side)).map_or(!has_end, |other| {
            self.left(open, other).any(|(_, choice)| choice.joins.has(topology.opposite(side)) == has_end)
        })
    }

    /// Drops the choices that a neighbour cannot answer, and tells whether every cell has one left.
    fn narrow(&self, open: &mut Open, mut waiting: Vec<Index>) -> bool {
        while let Some(at) = waiting.pop() {
            let fits = |(_, choice): &(usize, Choice)| {
                (0..self.grid.topology.sides()).all(|side| self.can_answer(open, at, side, choice.joins.has(side)))
            };
            match self.left(open, at).filter(fits).map(|(number, _)| 1 << number).sum() {
                0 => return false,
                kept if kept != open[at] => {
                    open[at] = kept;
                    waiting.extend(self.grid.neighbours(at));
                }
                _ => {}
            }
        }
        true
    }

    /// Whether the joins that are still possible lead from the sources to every pipe.
    fn can_connect(&self, open: &Open) -> bool {
        let (mut is_reached, mut waiting) = (vec![false; open.len()], self.sources.clone());
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[at], true) {
                let sides: Joins = self.left(open, at).flat_map(|(_, choice)| choice.joins.iter()).collect();
                waiting.extend(sides.iter().filter_map(|side| self.grid.step(at, self.grid.topology.across(side))));
            }
        }
        self.pipes.iter().all(|&at| is_reached[at])
    }

    fn actions(&self, open: &Open, at: Index) -> impl Iterator<Item = Action> + use<> {
        let (turns, pos) = (self.cheapest(open, at).turns, self.grid.pos(at));
        std::iter::repeat_n(
            if turns < 0 { Action::AltTap(pos) } else { Action::Tap(pos) },
            turns.unsigned_abs() as usize,
        )
    }
}
