//! A tile or a piece in the hand: where it can go, and where it would land.

use crate::engine::{Action, Alike, Along, Body, Input, Puzzle, cells_of_line};
use crate::grid::{Board, Dir, Index, Pos, Topology};
use crate::view::Point;
use crate::view::board::camera::spot;

/// How far from a place that it fits a lifted piece is drawn into it, in cells.
const SNAP: f32 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The cell that it was taken by.
    Cell(Pos),
    /// By its number in the ledger.
    Slot(usize),
}

/// Every place is that of the piece's first cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Held {
    pub source: Source,
    pub body: Body,
    /// Those that it has on the board, the first one first.
    pub cells: Vec<Pos>,
    along: Along,
    topology: Topology,
    /// Where it can be. For the script's drags: the cells that it can be let go over.
    pub stops: Vec<Pos>,
    /// Where it has been brought, whether or not it can land there.
    pub place: Option<Pos>,
    /// Where it is drawn, if it has left its place.
    pub spot: Option<Point>,
}

impl Held {
    /// `None` if nothing here can be dragged.
    pub fn from_cell(puzzle: &Puzzle, board: &Board, at: Pos) -> Option<Self> {
        let (rules, grid, index) = (&puzzle.rules, board.grid(), board.find(at)?);
        let along = rules.inputs.drags?;
        let (cells, stops) = if along == Along::Script {
            let choice = choice_at(puzzle, board, index);
            let others = board.indices().filter(|other| !choice.contains(other)).map(|other| grid.pos(other)).collect();
            let top = choice.into_iter().find(|&cell| board.piece(cell).tile().is_some())?;
            (drawn_as_one(puzzle, board, top), others)
        } else {
            let cells = Some(rules.body_at(board, index))
                .filter(|cells| cells.iter().all(|&at| rules.is_movable(board.cell(at))))?;
            let stops = puzzle.reach(board, &cells, along).0.into_iter().map(|stop| stop.at).collect();
            (cells, stops)
        };
        let (body, cells) = (Body::on(board, &cells, rules), cells.into_iter().map(|at| grid.pos(at)).collect());
        Some(Self {
            source: Source::Cell(at),
            body,
            cells,
            along,
            topology: grid.topology,
            stops,
            place: None,
            spot: None,
        })
    }

    pub fn from_slot(puzzle: &Puzzle, board: &Board, slots: &[Option<Body>], slot: usize) -> Option<Self> {
        let (body, grid) = (slots.get(slot)?.clone()?, board.grid());
        let stops = grid.positions().filter(|&at| puzzle.fits(board, &body, at, &[])).collect();
        let (source, along) = (Source::Slot(slot), Along::Anywhere);
        Some(Self { source, body, cells: Vec::new(), along, topology: grid.topology, stops, place: None, spot: None })
    }

    /// What an action would take in hand, brought to where it lands.
    pub fn for_action(puzzle: &Puzzle, board: &Board, slots: &[Option<Body>], action: &Action) -> Option<Self> {
        let (held, place) = match *action {
            Action::Drag(from, to) => {
                let held = Self::from_cell(puzzle, board, from)?;
                let place = if held.is_scripted() {
                    to
                } else {
                    held.topology.moved(to, held.topology.between(from, held.cells[0]))
                };
                (held, place)
            }
            Action::Drop(ref tray, slot, at) => {
                (Self::from_slot(puzzle, board, slots, puzzle.rules.tray(tray).ok()?.slots.start + slot)?, at)
            }
            _ => return None,
        };
        Some(Self { place: Some(place), ..held })
    }

    /// The script, and not the engine, says what letting it go does.
    pub fn is_scripted(&self) -> bool {
        self.along == Along::Script
    }

    /// It cannot be lifted over other tiles.
    pub fn slides(&self) -> bool {
        matches!(self.along, Along::Length | Along::Lines | Along::Routes)
    }

    /// Where it would land if it were let go now.
    pub fn landing(&self) -> Option<Pos> {
        self.place
            .filter(|place| self.stops.contains(place) && (self.is_scripted() || self.cells.first() != Some(place)))
    }

    pub fn action(&self, puzzle: &Puzzle) -> Option<Action> {
        let place = self.landing()?;
        match self.source {
            Source::Cell(from) if self.is_scripted() => Some(Action::Drag(from, place)),
            Source::Cell(from) => {
                Some(Action::Drag(from, self.topology.moved(place, self.topology.between(self.cells[0], from))))
            }
            Source::Slot(slot) => {
                let tray = puzzle.rules.inputs.trays.iter().find(|tray| tray.slots.contains(&slot))?;
                Some(Action::Drop(tray.name.clone(), slot - tray.slots.start, place))
            }
        }
    }

    /// The cells that it takes with its first at `place`.
    pub fn cells_at(&self, place: Pos) -> impl Iterator<Item = Pos> {
        self.body.positions(self.topology, place)
    }

    /// Those that it would take where it has been brought. For the script's drags, those that it would be let go over.
    pub fn landing_cells(&self, puzzle: &Puzzle, board: &Board) -> Vec<Pos> {
        match self.place.and_then(|place| Some((place, board.find(place)?))) {
            Some((_, at)) if self.is_scripted() => {
                choice_at(puzzle, board, at).into_iter().map(|at| board.grid().pos(at)).collect()
            }
            Some((place, _)) => self.cells_at(place).collect(),
            None => Vec::new(),
        }
    }

    /// The places by which the engine would take it from its cells to where it has been brought.
    pub fn route(&self, puzzle: &Puzzle, board: &Board) -> Option<Vec<Pos>> {
        let cells = Vec::from_iter(self.cells.iter().filter_map(|&at| board.find(at)));
        let place = self.place.filter(|_| !cells.is_empty() && !self.is_scripted())?;
        puzzle.reach(board, &cells, self.along).route(place)
    }

    /// From its first cell to its middle.
    pub fn middle(&self) -> Point {
        let first = Pos::default();
        let spots = self.cells_at(first).map(|at| spot(self.topology, at) - spot(self.topology, first));
        spots.fold(Point::ZERO, |sum, spot| sum + spot) * (1.0 / self.body.cells().len() as f32)
    }

    /// Follows a pointer that is over the cell `pointed`, and would have the first cell at `wanted`.
    pub fn follow(&mut self, wanted: Point, pointed: Option<Pos>) {
        let topology = self.topology;
        let distance = |at: &Pos| (spot(topology, *at) - wanted).length();
        let nearest = self.stops.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if !self.slides() {
            let place = if self.is_scripted() { pointed } else { nearest.filter(|stop| distance(stop) < SNAP) };
            return (self.place, self.spot) = (place, Some(wanted));
        }
        // It goes as near as it can step by step, or straight to a place that the pointer is over.
        let mut place = nearest.filter(|stop| distance(stop) < 0.5).or(self.place).unwrap_or(self.cells[0]);
        let beside = |at: Pos| {
            topology.around().map(move |way| topology.moved(at, way)).filter(|next| self.stops.contains(next))
        };
        while let Some(next) = beside(place)
            .filter(|next| distance(next) < distance(&place))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        {
            place = next;
        }
        let here = spot(topology, place);
        let leaning = beside(place)
            .map(|next| spot(topology, next) - here)
            .map(|way| way * ((wanted - here).dot(way) / way.dot(way)).clamp(0.0, 0.5));
        let lean = leaning.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        (self.place, self.spot) = (Some(place), Some(here + lean));
    }

    /// Chooses the place at which it covers a cell: the nearest to where it is, or that which has its middle there.
    pub fn aim(&mut self, pointed: Option<Pos>) {
        let wanted = pointed.map(|at| match self.cells.first() {
            Some(&first) if self.slides() => spot(self.topology, first),
            _ => spot(self.topology, at) - self.middle(),
        });
        let distance = |at: &Pos| (spot(self.topology, *at) - wanted.unwrap_or_default()).length();
        let covering = self.stops.iter().copied().filter(|&stop| self.cells_at(stop).any(|at| Some(at) == pointed));
        let nearest = || covering.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        (self.place, self.spot) = (if self.is_scripted() { pointed } else { nearest() }, None);
    }

    /// Moves it a cell, as an arrow key does, and tells whether it went.
    pub fn step(&mut self, dir: Dir, board: &Board) -> bool {
        let Some(next) = self.place.or(self.cells.first().copied()).map(|place| place.towards(dir)) else {
            return false;
        };
        let goes = if self.slides() {
            self.stops.contains(&next)
        } else {
            self.cells_at(next).all(|at| board.grid().contains(at))
        };
        if goes {
            self.bring_to(next);
        }
        goes
    }

    pub fn bring_to(&mut self, place: Pos) {
        (self.place, self.spot) = (Some(place), Some(spot(self.topology, place)));
    }
}

/// The cells that are one choice with `at` for a drag, where those are a line.
fn choice_at(puzzle: &Puzzle, board: &Board, at: Index) -> Vec<Index> {
    match puzzle.rules.inputs.gate(Input::Drag).and_then(|gate| gate.alike) {
        Some(alike @ (Alike::Row | Alike::Column)) => cells_of_line(board, at, alike == Alike::Column),
        _ => puzzle.rules.body_at(board, at),
    }
}

/// The piece at a cell, or the like tiles that blend with it there, the first one first.
fn drawn_as_one(puzzle: &Puzzle, board: &Board, at: Index) -> Vec<Index> {
    let (rules, grid) = (&puzzle.rules, board.grid());
    if !rules.main_kind(board.cell(at)).is_some_and(|kind| kind.look.blends) {
        return rules.body_at(board, at);
    }
    let mut cells = puzzle.flood(board, at, &mut Vec::new());
    cells.sort_by_key(|&at| grid.topology.offset_of(grid.pos(at)).rank());
    cells
}
