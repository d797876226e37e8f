//! The pieces on a draft's map: telling them apart, and placing, moving, turning and removing them whole.

use std::collections::BTreeSet;

use super::brush::blank;
use super::layout::Mark;
use super::transform::Transform;
use super::{Brush, Draft, Edited, Layout};
use crate::engine::{Body, Rules, Slot, TileKind};
use crate::grid::{Cell, Offset, Pos, Stance, Tile};
use crate::level::Level;
use crate::level::legend::with_tile;
use crate::source::Diagnostic;

impl Layout {
    /// The cells of each piece that has one of `cells`, with its first cell first.
    pub fn pieces_at(&self, cells: &[Pos], rules: &Rules) -> Vec<Vec<Pos>> {
        if !rules.has_bodies() {
            return Vec::new();
        }
        let (board, mut seen) = (self.board(rules), BTreeSet::new());
        let mut pieces = Vec::new();
        for at in cells.iter().filter_map(|&at| board.find(at)) {
            if rules.main_kind(board.cell(at)).is_some_and(|kind| kind.is_body) && !seen.contains(&at) {
                let body = rules.body_at(&board, at);
                pieces.push(body.iter().map(|&at| self.grid.pos(at)).collect());
                seen.extend(body);
            }
        }
        pieces
    }

    /// The piece at a cell, or the tile there if it has ends or faces a side.
    pub fn turnable_at(&self, at: Pos, rules: &Rules) -> Option<Vec<Pos>> {
        let turns = self.main_kind(at, rules).is_some_and(|kind| kind.has_ends || kind.faces);
        self.pieces_at(&[at], rules).pop().or(turns.then(|| vec![at]))
    }

    /// The brush for a stroke that begins at a cell: it adds to the piece of this tile that is there, or starts another.
    pub fn brush_for_stroke(&self, brush: Brush, at: Pos, rules: &Rules) -> Brush {
        match brush {
            Brush::Tile(tile) if rules.kind(tile).is_body => {
                let own = self.slot(at).filter(|slot| slot.cell.piece.tile() == Some(tile));
                Brush::Piece(tile, own.map_or_else(|| self.free_letter(tile, rules), |slot| slot.cell.stance.letter))
            }
            _ => brush,
        }
    }

    /// The cells that a tile with a shape would take, as near as can be to having its first cell at `at`.
    pub fn room_for_shape(&self, tile: Tile, at: Pos, rules: &Rules) -> Option<Vec<Pos>> {
        let (body, topology) = (is_shaped(rules.kind(tile)).then(|| Body::of_tile(tile, rules))?, self.grid.topology);
        let placed =
            |&(offset, _): &(Offset, Cell)| Vec::from_iter(body.positions(topology, topology.moved(at, -offset)));
        body.cells().iter().map(placed).find(|cells| cells.iter().all(|&at| self.is_cell(at)))
    }

    /// A letter for a new piece of this tile.
    pub(super) fn free_letter(&self, tile: Tile, rules: &Rules) -> u16 {
        let entries = self.legend.entries.iter().filter(|(_, slot)| slot.cell.piece.tile() == Some(tile));
        let known = entries.map(|(_, slot)| slot.cell.stance.letter);
        // Pieces of a fixed shape are told apart by that.
        let known = known.filter(|&letter| !rules.kind(tile).shape.is_empty() || !self.has_letter(letter)).min();
        let keys = self.free_keys(Slot::given(with_tile(Cell::EMPTY, tile, rules)), rules);
        let mut new = keys.map(|key| Stance::NONE.lettered(key).letter).filter(|&letter| !self.has_letter(letter));
        known.or_else(|| new.next()).unwrap_or(0)
    }

    pub(super) fn has_letter(&self, letter: u16) -> bool {
        self.marks.iter().any(|mark| mark.slot().is_some_and(|slot| slot.cell.stance.letter == letter))
    }

    /// Takes out, whole, the pieces of such kinds that have one of `cells`.
    pub(super) fn remove_pieces(&mut self, cells: &[Pos], rules: &Rules, is_meant: impl Fn(&TileKind) -> bool) {
        if rules.tiles.iter().any(|kind| kind.is_body && is_meant(kind)) {
            for piece in self.pieces_at(cells, rules) {
                if self.main_kind(piece[0], rules).is_some_and(&is_meant) {
                    piece.into_iter().for_each(|at| self.paint(at, Brush::vacating(rules), rules));
                }
            }
        }
    }

    /// Draws all the cells of a piece of which the map has only the first.
    pub(super) fn draw_whole(&mut self, piece: &[Pos], rules: &Rules) {
        let Some(first) = self.slot(piece[0]) else { return };
        for &at in piece {
            if self.main_kind(at, rules).is_none() {
                self.put_main(at, first.cell, rules);
            }
        }
    }

    pub(super) fn main_kind<'a>(&self, at: Pos, rules: &'a Rules) -> Option<&'a TileKind> {
        rules.main_kind(self.slot(at)?.cell)
    }

    fn put_main(&mut self, at: Pos, of: Cell, rules: &Rules) {
        let cell = self.slot(at).unwrap_or(blank(rules)).cell;
        self.put(at, Mark::Painted(Slot::given(rules.with_main(cell, of))));
    }
}

impl Draft {
    /// Moves the main tiles of a piece, and leaves floors and covers. It needs cells with no other tile.
    pub(super) fn move_piece(&mut self, level: &Level, piece: &[Pos], by: Transform) -> Edited {
        let rules = &level.puzzle.rules;
        self.edit_layout(level, |layout| {
            layout.draw_whole(piece, rules);
            let parts = Vec::from_iter(piece.iter().filter_map(|&at| Some((by.cell(at), layout.slot(at)?))));
            piece.iter().for_each(|&at| layout.paint(at, Brush::vacating(rules), rules));
            let board = layout.board(rules);
            let is_free =
                |at| layout.is_cell(at) && layout.stranger(at).is_none() && board.at(at).piece.tile().is_none();
            if !parts.iter().all(|&(at, _)| is_free(at)) {
                return Err(Diagnostic::error("There is no room for the piece there."));
            }
            parts.into_iter().for_each(|(at, slot)| layout.put_main(at, by.slot(slot, rules).cell, rules));
            Ok(())
        })
    }

    /// Clockwise about `pivot`, or else with another of its cells there.
    pub(super) fn turn_piece(&mut self, level: &Level, piece: &[Pos], pivot: Pos) -> Edited {
        let turn = Transform::turn(level.puzzle.rules.topology, 1);
        let rank = |cells: Vec<Pos>| BTreeSet::from_iter(cells);
        let ways = [pivot].into_iter().chain(piece.iter().copied()).map(|at| turn.taking(at, pivot));
        let mut ways = Vec::from_iter(ways);
        // A square stays where it is.
        ways.extend(piece.iter().map(|&at| turn.taking(at, piece[0])));
        ways.sort_by_key(|way| rank(piece.iter().map(|&at| way.cell(at)).collect()) != rank(piece.to_vec()));
        match ways.into_iter().any(|way| self.move_piece(level, piece, way).is_ok()) {
            true => Ok(()),
            false => Err(Diagnostic::error("There is no room to turn the piece.")),
        }
    }
}

/// Whether a tile can take these cells: they are its shape in some turn, or it has none.
pub(super) fn is_shape_of(tile: Tile, cells: &[Pos], rules: &Rules) -> bool {
    let (topology, body) = (rules.topology, Body::of_tile(tile, rules));
    let Some(&first) = cells.iter().min_by_key(|&&at| topology.offset_of(at).rank()) else { return false };
    let is_drawn = |turns| body.turned(turns, rules).positions(topology, first).all(|at| cells.contains(&at));
    rules.kind(tile).shape.is_empty() || (0..topology.sides()).any(is_drawn)
}

/// Whether it makes pieces that all have one shape, of several cells.
pub(super) fn is_shaped(kind: &TileKind) -> bool {
    kind.is_body && kind.shape.len() > 1
}
