//! What must be achieved to win.

use super::{CounterId, Rules, State, TileSet};
use crate::grid::{Cell, Tile, Traits};

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// A counter, such as the score, reaches a value.
    Reach { counter: CounterId, target: i64 },
    /// So many tiles of a family are cleared or picked up.
    Collect { name: String, tiles: TileSet, target: i64 },
    /// None of a family is left on the board.
    Clear { name: String, tiles: TileSet },
    /// Every cell with one tile also has another.
    Together { every: Tile, has: Tile },
    /// The sliding pieces are in order.
    InOrder,
}

impl Goal {
    /// How much is still to do: points, tiles, layers or cells. The goal is met at 0.
    pub fn remaining(&self, rules: &Rules, State { board, ledger }: &State) -> i64 {
        match self {
            Self::Reach { counter, target } => target.saturating_sub(ledger.counters[*counter]).max(0),
            Self::Collect { tiles, target, .. } => {
                (target - tiles.iter().map(|tile| i64::from(ledger.collected[tile.number()])).sum::<i64>()).max(0)
            }
            Self::Clear { tiles, .. } => {
                tiles.iter().map(|tile| i64::from(board.count(tile)) * rules.hits_left(tile) as i64).sum()
            }
            &Self::Together { every, has } => {
                let holds = |cell: Cell, tile: Tile| cell.tile(rules.kind(tile).layer) == Some(tile);
                let both = |cell: &Cell| holds(*cell, every) && holds(*cell, has);
                // There is one walker and its cell is known, so a large world needs no search.
                let together = if [every, has].into_iter().any(|tile| rules.kind(tile).piece.is(Traits::WALKER)) {
                    board.walker().map(|at| board.cell(at)).filter(both).iter().count()
                } else {
                    (0..board.grid().slots()).map(|at| board.cell(at)).filter(both).count()
                };
                i64::from(board.count(every)) - together as i64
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

    /// The tile that the walker must get to, if that is the goal.
    pub fn destination(&self, rules: &Rules) -> Option<Tile> {
        match *self {
            Self::Together { every, has } if rules.kind(every).piece.is(Traits::WALKER) => Some(has),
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
            _ if let Some(end) = self.destination(rules) => format!("reach the {}", rules.name(end)),
            Self::Together { every, has } => format!("get a {} on every {}", rules.name(*has), rules.name(*every)),
            Self::InOrder => "put the pieces in order".to_owned(),
        }
    }
}
