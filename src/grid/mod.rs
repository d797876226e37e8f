//! Positions, topology, the layered board and bit masks. Nothing here knows any rule.

mod board;
mod cell;
mod mask;
mod pos;
mod stance;
mod topology;

pub(crate) use board::Board;
pub(crate) use cell::{Cell, Colour, Layer, Piece, Tile, Traits};
pub(crate) use mask::{Mask, WORD, equal_bytes, nth_one, ones};
pub use pos::{Dir, Pos};
pub(crate) use stance::{Joins, Side, Stance};
pub(crate) use topology::{Grid, Index, Offset, Topology};
