//! What must be achieved to win.

use std::sync::Arc;

use super::{CounterId, Rules, State, TileKind, TileSet};
use crate::grid::{Board, Cell, Index, Layer, Pos, Tile, Traits};
use crate::logic::Model;
use crate::source::Diagnostic;

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// A counter, such as the score, reaches a value.
    Reach { counter: CounterId, target: i64 },
    /// So many tiles of a family are cleared or picked up.
    Collect { name: String, tiles: TileSet, target: i64 },
    /// None of a family is left on the board.
    Clear { name: String, tiles: TileSet },
    /// Every cell has a floor of this family, but for those with an obstacle that never goes.
    Spread { floor: Box<Family>, obstacles: TileSet },
    /// A function of the script's says how much is left.
    Own(Box<OwnGoal>),
    /// Every cell with a tile of one family also has one of another.
    Together { every: Box<Family>, has: Box<Family> },
    /// The sliding pieces are in order.
    InOrder,
    /// A tile or piece of a family comes to an edge, a corner or the middle of the board.
    Arrive { piece: Box<Family>, at: Destination },
    /// Every tile with ends is connected to one of a family, and no end is loose.
    Joined { source: Box<Family> },
    /// The answers meet every constraint.
    Solve(Arc<Model>),
}

#[derive(Clone, Debug)]
pub(crate) struct OwnGoal {
    pub function: String,
    /// Its place among the script's own goals, and so in the ledger.
    pub number: usize,
    pub label: String,
    pub picture: Option<Tile>,
}

/// Where a piece must stand across the board and down it. `None` is anywhere.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Destination {
    pub across: Option<Align>,
    pub down: Option<Align>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Start,
    Centre,
    End,
}

impl Destination {
    /// The columns and rows that a piece in these cells has yet to go. Where no place is central, two are.
    pub fn way(self, board: &Board, cells: impl Iterator<Item = Pos> + Clone) -> Pos {
        let way = |align: Option<Align>, part: fn(Pos) -> i32, side: i32| {
            let before = cells.clone().map(part).min().unwrap_or(0);
            let after = side - 1 - cells.clone().map(part).max().unwrap_or(0);
            align.map_or(0, |align| match align {
                Align::Start => -before,
                Align::Centre => (after - before) / 2,
                Align::End => after,
            })
        };
        Pos::new(way(self.across, |at| at.x, board.grid().width), way(self.down, |at| at.y, board.grid().height))
    }
}

/// The tiles that answer to one name.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub name: String,
    pub tiles: TileSet,
    /// The one that stands for them all: that of the name itself, or else the first.
    pub head: Tile,
}

impl Family {
    pub fn named(name: &str, rules: &Rules) -> Result<Self, Diagnostic> {
        let tiles = rules.family(name)?;
        let head = rules.tile(name).or_else(|error| tiles.iter().next().ok_or(error))?;
        Ok(Self { name: name.to_owned(), tiles, head })
    }

    pub fn is_in(&self, cell: Cell) -> bool {
        cell.tiles().any(|tile| self.tiles.has(tile))
    }

    /// The cells that joins connect to a cell with one of these.
    pub fn network(&self, board: &Board) -> Vec<Index> {
        board.connected(board.indices().filter(|&at| self.is_in(board.cell(at))).collect())
    }

    /// How many are on a board.
    pub fn count(&self, board: &Board) -> u32 {
        self.tiles.iter().map(|tile| board.count(tile)).sum()
    }
}

impl Goal {
    pub fn spread(name: &str, rules: &Rules) -> Result<Self, Diagnostic> {
        let floor = Family::named(name, rules)?;
        if rules.kind(floor.head).layer != Layer::Floor {
            let error = Diagnostic::error(format!("only a floor can cover the board, and `{name}` is not one"));
            return Err(error.help("name a tile with `layer: \"floor\"` and `spreads_by`, such as `moss` of lib/moss"));
        }
        Ok(Self::Spread { floor: floor.into(), obstacles: rules.obstacles() })
    }

    /// Whether it is a floor that this cell has yet to get.
    pub fn wants_to_cover(&self, cell: Cell) -> bool {
        let Self::Spread { floor, obstacles } = self else { return false };
        !cell.is_gap() && !floor.is_in(cell) && !cell.piece.tile().is_some_and(|tile| obstacles.has(tile))
    }

    /// Whether a hit on a tile brings it nearer, by what that tile gives, counts or unlocks.
    pub fn is_fed_by(&self, kind: &TileKind) -> bool {
        match self {
            Self::Reach { counter, .. } => kind.adds_to == Some(*counter),
            _ => self.tiles().is_some_and(|tiles| kind.gives.iter().chain(&kind.unlocks).any(|&tile| tiles.has(tile))),
        }
    }

    /// How much is still to do: points, tiles, layers or cells. The goal is met at 0.
    pub fn remaining(&self, rules: &Rules, State { board, ledger, .. }: &State) -> i64 {
        match self {
            Self::Reach { counter, target } => target.saturating_sub(ledger.counters[*counter]).max(0),
            Self::Collect { tiles, target, .. } => {
                (target - tiles.iter().map(|tile| i64::from(ledger.collected[tile.number()])).sum::<i64>()).max(0)
            }
            Self::Clear { tiles, .. } => {
                let count = |tile: Tile| match board.count(tile) {
                    2.. if rules.kind(tile).is_body => {
                        rules.bodies(board, |cell| cell.piece.tile() == Some(tile)).len() as i64
                    }
                    cells => cells.into(),
                };
                tiles.iter().map(|tile| count(tile) * rules.hits_left(tile) as i64).sum()
            }
            Self::Spread { .. } => board.indices().filter(|&at| self.wants_to_cover(board.cell(at))).count() as i64,
            Self::Own(own) => ledger.own_goals[own.number],
            Self::Together { every, has } => {
                // If the walker is the only one of either family, a large world needs no search.
                let walker = board.walker().map(|at| board.cell(at));
                let is_walker =
                    |family: &Family| family.count(board) == 1 && walker.is_some_and(|cell| family.is_in(cell));
                let members = |cell: Cell| cell.tiles().filter(|&tile| every.tiles.has(tile)).count() as i64;
                let placed = |cell: Cell| if has.is_in(cell) { members(cell) } else { 0 };
                let together: i64 = match walker {
                    Some(cell) if is_walker(every) || is_walker(has) => placed(cell),
                    _ => (0..board.grid().slots()).map(|at| placed(board.cell(at))).sum(),
                };
                i64::from(every.count(board)) - together
            }
            Self::InOrder => {
                let pieces = rules.inputs.sliding.iter().flat_map(|sliding| &sliding.pieces);
                pieces.enumerate().filter(|&(home, &tile)| board.piece(home).tile() != Some(tile)).count() as i64
            }
            Self::Arrive { piece, at } => {
                let way = |cells: &Vec<Index>| at.way(board, cells.iter().map(|&at| board.grid().pos(at)));
                let ways = Vec::from_iter(rules.bodies(board, |cell| piece.is_in(cell)).iter().map(way));
                ways.iter().map(|way| i64::from(way.x.abs() + way.y.abs())).min().unwrap_or(1)
            }
            Self::Joined { source } => {
                let with_ends = rules.kinds().filter(|(_, kind)| kind.has_ends).map(|(tile, _)| board.count(tile));
                let is_done = |&at: &Index| {
                    rules.main_kind(board.cell(at)).is_some_and(|kind| kind.has_ends) && !board.has_loose_end(at)
                };
                i64::from(with_ends.sum::<u32>()) - source.network(board).into_iter().filter(is_done).count() as i64
            }
            Self::Solve(model) => {
                rules.inputs.answers.as_ref().map_or(0, |answers| answers.remaining(model, board) as i64)
            }
        }
    }

    /// The tiles that must be cleared for it.
    pub fn tiles(&self) -> Option<&TileSet> {
        match self {
            Self::Collect { tiles, .. } | Self::Clear { tiles, .. } => Some(tiles),
            Self::Reach { .. }
            | Self::Spread { .. }
            | Self::Own(_)
            | Self::Together { .. }
            | Self::InOrder
            | Self::Arrive { .. }
            | Self::Joined { .. }
            | Self::Solve(_) => None,
        }
    }

    /// The tiles that the walker must get to, if that is the goal.
    pub fn destination(&self, rules: &Rules) -> Option<&Family> {
        match self {
            Self::Together { every, has } if rules.kind(every.head).piece.is(Traits::WALKER) => Some(has),
            _ => None,
        }
    }

    /// Whether it is a place to end at, which counts only once all else is done.
    pub fn is_arrival(&self, rules: &Rules) -> bool {
        self.destination(rules).is_some() || matches!(self, Self::Arrive { .. })
    }

    /// The tile that this one must be brought onto, if that is the goal.
    pub fn place_of(&self, tile: Tile) -> Option<Tile> {
        match self {
            Self::Together { every, has } if has.tiles.has(tile) => Some(every.head),
            _ => None,
        }
    }

    /// The goal in a few words, such as "collect 20 red".
    pub fn describe(&self, rules: &Rules) -> String {
        match self {
            Self::Reach { counter: super::SCORE, target } => format!("score {target}"),
            Self::Reach { counter, target } => format!("reach {target} {}", rules.counters[*counter].name),
            Self::Collect { name, target, .. } => format!("collect {target} {name}"),
            Self::Clear { name, .. } => format!("clear all {name}"),
            Self::Spread { floor, .. } => format!("cover the board with {}", floor.name),
            Self::Own(own) => own.label.clone(),
            _ if let Some(end) = self.destination(rules) => format!("reach the {}", end.name),
            Self::Together { every, has } => format!("get a {} on every {}", has.name, every.name),
            Self::InOrder => "put the pieces in order".to_owned(),
            Self::Arrive { piece, .. } => format!("bring the {} to its place", piece.name),
            Self::Joined { source } => format!("join everything to the {}", source.name),
            Self::Solve(_) => "solve the puzzle".to_owned(),
        }
    }
}

impl Rules {
    /// The tiles that neither move nor go.
    pub fn obstacles(&self) -> TileSet {
        self.kinds().filter(|&(tile, kind)| kind.fixed && self.is_permanent(tile)).map(|(tile, _)| tile).collect()
    }

    /// Brings the script's goals to cover up to date with the keys that were declared after them.
    pub fn spare_obstacles(&mut self) {
        for number in 0..self.goals.len() {
            if let Goal::Spread { floor, .. } = &self.goals[number] {
                self.goals[number] = Goal::Spread { floor: floor.clone(), obstacles: self.obstacles() };
            }
        }
    }

    pub fn own_goals(&self) -> impl Iterator<Item = &OwnGoal> {
        self.goals.iter().filter_map(|goal| if let Goal::Own(own) = goal { Some(&**own) } else { None })
    }
}
