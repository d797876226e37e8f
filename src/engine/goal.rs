//! What must be achieved to win.

use super::{CounterId, Rules, State, TileSet};
use crate::grid::{Board, Cell, Tile, Traits};
use crate::source::Diagnostic;

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// A counter, such as the score, reaches a value.
    Reach { counter: CounterId, target: i64 },
    /// So many tiles of a family are cleared or picked up.
    Collect { name: String, tiles: TileSet, target: i64 },
    /// None of a family is left on the board.
    Clear { name: String, tiles: TileSet },
    /// Every cell with a tile of one family also has one of another.
    Together { every: Box<Family>, has: Box<Family> },
    /// The sliding pieces are in order.
    InOrder,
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

    /// How many are on a board.
    pub fn count(&self, board: &Board) -> u32 {
        self.tiles.iter().map(|tile| board.count(tile)).sum()
    }
}

impl Goal {
    /// How much is still to do: points, tiles, layers or cells. The goal is met at 0.
    pub fn remaining(&self, rules: &Rules, State { board, ledger, .. }: &State) -> i64 {
        match self {
            Self::Reach { counter, target } => target.saturating_sub(ledger.counters[*counter]).max(0),
            Self::Collect { tiles, target, .. } => {
                (target - tiles.iter().map(|tile| i64::from(ledger.collected[tile.number()])).sum::<i64>()).max(0)
            }
            Self::Clear { tiles, .. } => {
                tiles.iter().map(|tile| i64::from(board.count(tile)) * rules.hits_left(tile) as i64).sum()
            }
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
        }
    }

    /// The tiles that must be cleared for it.
    pub fn tiles(&self) -> Option<&TileSet> {
        match self {
            Self::Collect { tiles, .. } | Self::Clear { tiles, .. } => Some(tiles),
            Self::Reach { .. } | Self::Together { .. } | Self::InOrder => None,
        }
    }

    /// The tiles that the walker must get to, if that is the goal.
    pub fn destination(&self, rules: &Rules) -> Option<&Family> {
        match self {
            Self::Together { every, has } if rules.kind(every.head).piece.is(Traits::WALKER) => Some(has),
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
            _ if let Some(end) = self.destination(rules) => format!("reach the {}", end.name),
            Self::Together { every, has } => format!("get a {} on every {}", has.name, every.name),
            Self::InOrder => "put the pieces in order".to_owned(),
        }
    }
}
