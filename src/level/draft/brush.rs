//! What painting does to one cell.

use crate::engine::{Rules, Slot};
use crate::grid::{Cell, Layer, Stance, Tile};
use crate::level::legend::with_tile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brush {
    /// Sets the tile's own layer, and leaves the others.
    Tile(Tile),
    /// As `Tile`, for a cell of the piece that is drawn with this letter.
    Piece(Tile, u16),
    /// Leaves the main tile to the deal.
    Dealt,
    Erase(Layer),
    Whole(Slot),
}

impl Brush {
    pub const EMPTY: Self = Self::Whole(Slot::given(Cell::EMPTY));
    pub const GAP: Self = Self::Whole(Slot::given(Cell::GAP));

    /// The brush that takes off what this one puts on.
    pub fn eraser(self, rules: &Rules) -> Self {
        match self {
            Self::Tile(tile) => Self::Erase(rules.kind(tile).layer),
            Self::Piece(..) | Self::Dealt => Self::Erase(Layer::Main),
            Self::Erase(_) => self,
            Self::Whole(_) => Self::Whole(blank(rules)),
        }
    }

    /// The tile that it puts on, if it is of one tile.
    pub fn tile(self) -> Option<Tile> {
        if let Self::Tile(tile) | Self::Piece(tile, _) = self { Some(tile) } else { None }
    }

    /// The brush that leaves what a new cell has in place of the main tile.
    pub(super) fn vacating(rules: &Rules) -> Self {
        if rules.deals() { Self::Dealt } else { Self::Erase(Layer::Main) }
    }

    pub(super) fn is_walker(self, rules: &Rules) -> bool {
        rules.inputs.walking.is_some_and(|walking| self == Self::Tile(walking.walker))
    }

    pub(super) fn touches_main(self, rules: &Rules) -> bool {
        match self {
            Self::Tile(tile) => rules.kind(tile).layer == Layer::Main,
            Self::Erase(layer) => layer == Layer::Main,
            Self::Piece(..) | Self::Dealt | Self::Whole(_) => true,
        }
    }

    pub(super) fn over(self, old: Slot, rules: &Rules) -> Slot {
        let Slot { cell, dealt } = if old.cell.is_gap() { blank(rules) } else { old };
        let without = |layer| match layer {
            Layer::Main => Slot::given(Cell { number: 0, ..rules.with_tile(cell, layer, None) }),
            _ => Slot { cell: rules.with_tile(cell, layer, None), dealt },
        };
        match self {
            Self::Whole(slot) => slot,
            Self::Erase(_) if old.cell.is_gap() => old,
            Self::Erase(layer) => without(layer),
            Self::Dealt => Slot { dealt: true, ..without(Layer::Main) },
            Self::Piece(tile, letter) if (old.cell.piece.tile(), old.cell.stance.letter) == (Some(tile), letter) => old,
            Self::Piece(tile, letter) => {
                let cell = with_tile(without(Layer::Main).cell, tile, rules);
                Slot::given(rules.with_stance(cell, Stance { letter, ..Stance::NONE }))
            }
            Self::Tile(tile) if old.cell.tiles().any(|held| held == tile) => old,
            Self::Tile(tile) => {
                let bare = without(rules.kind(tile).layer);
                Slot { cell: with_tile(bare.cell, tile, rules), ..bare }
            }
        }
    }
}

/// What a new cell holds.
pub(super) fn blank(rules: &Rules) -> Slot {
    Slot { cell: Cell::EMPTY, dealt: rules.deals() }
}
