//! Joining the cells of a map into pieces.

use rustc_hash::FxHashSet;

use crate::engine::{Body, Rules, Slot};
use crate::grid::{Cell, Grid, Joins, Pos, Side, Stance, Tile};
use crate::source::Diagnostic;

/// `slots` are in reading order. Gives each mistake with the cell to blame, and joins what it can.
pub(super) fn join(grid: Grid, slots: &mut [Slot], rules: &Rules) -> Vec<(Pos, Diagnostic)> {
    if !rules.has_bodies() {
        return Vec::new();
    }
    let mut map = Joiner { grid, rules, is_taken: vec![false; slots.len()], slots, letters: FxHashSet::default() };
    let mut starts: Vec<Pos> = grid.positions().filter(|&at| map.part_at(at).is_some()).collect();
    starts.sort_by_key(|&at| grid.topology.offset_of(at).rank());
    starts.into_iter().filter_map(|at| map.join_from(at).err()).collect()
}

struct Joiner<'a> {
    grid: Grid,
    rules: &'a Rules,
    slots: &'a mut [Slot],
    /// The cell is in a piece already.
    is_taken: Vec<bool>,
    /// Those of the pieces so far that have no fixed shape.
    letters: FxHashSet<u16>,
}

type Joined = Result<(), (Pos, Diagnostic)>;

impl Joiner<'_> {
    fn number(&self, at: Pos) -> Option<usize> {
        let number = self.grid.contains(at).then(|| self.grid.ordinal(at))?;
        (!self.slots[number].cell.is_gap()).then_some(number)
    }

    /// The cell, if its tile makes pieces.
    fn part_at(&self, at: Pos) -> Option<Cell> {
        Some(self.slots[self.number(at)?].cell)
            .filter(|&cell| self.rules.main_kind(cell).is_some_and(|kind| kind.is_body))
    }

    fn beside(&self, at: Pos, side: Side) -> Pos {
        self.grid.topology.moved(at, self.grid.topology.across(side))
    }

    /// Whether a cell was drawn as part of the same piece as `first`. A Tiled map has no letters.
    fn is_like(&self, at: Pos, first: Cell) -> bool {
        self.part_at(at).is_some_and(|cell| {
            cell.stance.letter == first.stance.letter
                && (first.stance.letter != 0 || cell.piece.tile() == first.piece.tile())
        })
    }

    fn is_free(&self, at: Pos) -> bool {
        self.number(at).is_some_and(|number| !self.is_taken[number])
    }

    fn set_joins(&mut self, at: Pos, joins: Joins) {
        if let Some(number) = self.number(at) {
            let cell = self.slots[number].cell;
            self.slots[number].cell = self.rules.with_stance(cell, Stance { joins, ..cell.stance });
        }
    }

    fn join_from(&mut self, at: Pos) -> Joined {
        let Some(cell) = self.part_at(at).filter(|_| self.is_free(at)) else { return Ok(()) };
        match cell.piece.tile().map(|tile| (tile, self.rules.kind(tile))) {
            Some((_, kind)) if kind.has_ends => self.join_ends(at, cell),
            Some((tile, kind)) if !kind.shape.is_empty() => self.lay_shape(at, tile, cell),
            _ => self.join_touching(at, cell),
        }
    }

    /// Each end joins the cell that it points at.
    fn join_ends(&mut self, at: Pos, cell: Cell) -> Joined {
        let has_ends = |other: &Cell| self.rules.main_kind(*other).is_some_and(|kind| kind.has_ends);
        let met = |side: Side| self.part_at(self.beside(at, side)).filter(has_ends).map(|other| (side, other));
        let (joined, loose) = (
            Vec::from_iter(cell.stance.joins.iter().filter_map(met)),
            cell.stance.joins.iter().find(|&side| met(side).is_none()),
        );
        self.set_joins(at, joined.iter().map(|&(side, _)| side).collect());
        for (side, other) in joined {
            self.set_joins(self.beside(at, side), other.stance.joins.with(self.grid.topology.opposite(side)));
        }
        loose.map_or(Ok(()), |side| {
            let name = self.grid.topology.side_names()[side];
            let error = Diagnostic::error(format!(
                "the piece is split: its end that points {name} from {at} meets no part of one"
            ));
            Err((at, error.help("every end of a piece joins another of its cells")))
        })
    }

    fn join_touching(&mut self, start: Pos, first: Cell) -> Joined {
        let mut waiting = vec![start];
        while let Some(at) = waiting.pop() {
            if let Some(number) = self.number(at).filter(|&number| !self.is_taken[number]) {
                self.is_taken[number] = true;
                let is_own = |&side: &Side| {
                    let is_loose = |cell: Cell| {
                        self.rules.main_kind(cell).is_some_and(|kind| !kind.has_ends && kind.shape.is_empty())
                    };
                    self.is_like(self.beside(at, side), first)
                        && self.part_at(self.beside(at, side)).is_some_and(is_loose)
                };
                let joins: Joins = (0..self.grid.topology.sides()).filter(is_own).collect();
                self.set_joins(at, joins);
                waiting.extend(joins.iter().map(|side| self.beside(at, side)));
            }
        }
        if first.stance.letter == 0 || self.letters.insert(first.stance.letter) {
            return Ok(());
        }
        let key = char::from_u32(first.stance.letter.into()).map(|key| format!(" `{key}`")).unwrap_or_default();
        let error = Diagnostic::error(format!("the piece{key} is split: its cell at {start} does not touch the rest"));
        Err((start, error.help("the cells of one character are one piece: give this one another character")))
    }

    /// The map draws the whole shape, turned in any way, or only its first cell.
    fn lay_shape(&mut self, start: Pos, tile: Tile, first: Cell) -> Joined {
        let (topology, rules, facing) = (self.grid.topology, self.rules, usize::from(first.stance.facing));
        let turned = |turns: usize| Body::of_tile(tile, rules).turned(turns, rules);
        let is_drawn = |at: Pos| self.is_like(at, first) && self.is_free(at);
        let mut others = (0..topology.sides()).filter(|_| facing == 0).map(turned);
        let body = others.find(|body| body.positions(topology, start).all(is_drawn)).unwrap_or_else(|| turned(facing));
        let name = rules.name(tile);
        let fault =
            body.positions(topology, start).find_map(|at| {
                match self.number(at).map(|number| self.slots[number].cell) {
                    None => Some((start, format!("the `{name}` at {start} runs off the board, at {at}"))),
                    Some(cell) => cell.piece.tile().filter(|_| !is_drawn(at)).map(|other| {
                        (at, format!("the `{name}` at {start} overlaps the `{}` at {at}", rules.name(other)))
                    }),
                }
            });
        let cells: Vec<Option<usize>> = body
            .positions(topology, start)
            .map(|at| self.number(at).filter(|_| fault.is_none() || is_drawn(at)))
            .collect();
        for (number, &(_, part)) in
            cells.into_iter().zip(body.cells()).filter_map(|(number, part)| number.zip(Some(part)))
        {
            self.is_taken[number] = true;
            if fault.is_none() {
                let part = Cell {
                    number: first.number,
                    stance: Stance { letter: first.stance.letter, ..part.stance },
                    ..part
                };
                self.slots[number] = Slot::given(rules.with_main(self.slots[number].cell, part));
            }
        }
        fault.map_or(Ok(()), |(at, message)| {
            Err((
                at,
                Diagnostic::error(message)
                    .help("a map draws all the cells of a shape, or its first with room for the rest"),
            ))
        })
    }
}
