//! What can be moved about on a puzzle's board, and the small changes that a climb is made of.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::super::attempt::Draws;
use super::super::plane::neighbours;
use super::climb::Rated;
use super::room::Room;
use crate::engine::{Body, Goal, Rules, Stream};
use crate::grid::{Board, Cell, Index, Layer, Pos, Stance, Tile, Traits};
use crate::level::Level;

/// A board with more kinds of fixed tile than this has scenery, which stays.
const MOST_FIXED_KINDS: usize = 2;

/// Whether a change may add pieces beyond the template's, or take idle ones away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crowding {
    More,
    Same,
    Less,
}

pub(super) struct Parts<'a> {
    level: &'a Level,
    rules: &'a Rules,
    /// If the board is walled in.
    room: Option<Room<'a>>,
    has_scenery: bool,
    /// Floors are marks to move about, and not the ground itself.
    moves_floors: bool,
    /// How many spare pieces the template has.
    spares: usize,
}

impl<'a> Parts<'a> {
    pub fn of(level: &'a Level, board: &Board) -> Self {
        let rules = &level.puzzle.rules;
        let has_scenery =
            rules.kinds().filter(|&(tile, kind)| kind.fixed && board.count(tile) > 0).count() > MOST_FIXED_KINDS;
        let floors = board.indices().filter(|&at| board.cell(at).floor.is_some()).count();
        let room = Room::of(level, board).filter(|_| !has_scenery);
        let mut parts = Self { level, rules, room, has_scenery, moves_floors: 3 * floors < board.area(), spares: 0 };
        parts.spares = parts.spares(board).len();
        parts
    }

    fn is_kept(&self, board: &Board, at: Index) -> bool {
        self.level.steering.kept.contains(&board.grid().pos(at))
    }

    /// The cells of each piece and single tile that may move.
    fn things(&self, board: &Board) -> Vec<Vec<Index>> {
        let is_wall = |cell: Cell| self.room.as_ref().is_some_and(|room| room.is_wall(cell));
        let moves =
            |cell| self.rules.main_kind(cell).is_some_and(|kind| !(is_wall(cell) || self.has_scenery && kind.fixed));
        let mut things = self.rules.bodies(board, moves);
        things.retain(|cells| !cells.iter().any(|&at| self.is_kept(board, at)));
        things
    }

    /// The pieces of which there may be more or fewer.
    fn spares(&self, board: &Board) -> Vec<Vec<Index>> {
        let is_spare =
            |cell| self.rules.main_kind(cell).is_some_and(|kind| kind.pushable || kind.is_body && !kind.has_ends);
        let mut things = self.things(board);
        things.retain(|cells| is_spare(board.cell(cells[0])) && !self.must_arrive(board.cell(cells[0])));
        things
    }

    fn must_arrive(&self, cell: Cell) -> bool {
        self.level.puzzle.goals.iter().any(|goal| matches!(goal, Goal::Arrive { piece, .. } if piece.is_in(cell)))
    }

    fn floors(&self, board: &Board) -> Vec<Index> {
        board
            .indices()
            .filter(|&at| self.moves_floors && board.cell(at).floor.is_some() && !self.is_kept(board, at))
            .collect()
    }

    /// A board with the same parts, all in new places. A room grows with `growth`, the wanted par over the template's.
    pub fn scramble(&self, old: &Board, growth: f64, retries: u64, rng: &mut Stream) -> Option<Board> {
        let (things, floors) = (self.things(old), self.floors(old));
        let mut board = old.clone();
        let mut bodies = self.lift(&mut board, &things);
        floors.iter().for_each(|&at| self.set_floor(&mut board, at, None));
        if let Some(room) = &self.room {
            board = room.redrawn(&board, growth, retries, rng);
        }
        // Where tiles lie packed, as in tubes, other cells may be no place for them.
        let places = (self.room.is_none() && rng.one_in(2)).then(|| things.concat());
        bodies.sort_by_key(|body| Reverse(body.cells().len()));
        bodies.iter().try_for_each(|body| self.drop(&mut board, body, places.as_deref(), rng))?;
        floors.iter().try_for_each(|&at| self.drop_floor(&mut board, old.cell(at).floor, rng))?;
        // A much longer solution needs more pieces to be of any interest.
        if self.room.is_some() && self.spares > 0 {
            (0..(growth.log2() as u32).min(2)).try_for_each(|_| self.add(&mut board, rng))?;
        }
        Some(board)
    }

    /// `None` if the change that was drawn cannot be made.
    pub fn mutate(&self, rated: &Rated, crowding: Crowding, rng: &mut Stream) -> Option<Board> {
        let (mut board, spares) = (rated.board.clone(), self.spares(&rated.board).len());
        let idle =
            rng.pick(&rated.idle).filter(|&at| !self.is_kept(&board, at)).map(|at| self.rules.body_at(&board, at));
        match (rng.below(16), &self.room, idle) {
            (0, ..) if crowding == Crowding::More || spares < self.spares => self.add(&mut board, rng)?,
            (1, _, Some(idle)) if crowding == Crowding::Less && 3 * spares > 2 * self.spares => {
                self.remove(&mut board, idle, rng)?
            }
            (2 | 3, _, Some(idle)) => self.shift(&mut board, &[idle], false, rng)?,
            (4..=9, Some(room), _) => room.toggle_wall(&mut board, rng)?,
            (10 | 11, ..) if !self.floors(&board).is_empty() => {
                let at = rng.pick(&self.floors(&board))?;
                let floor = board.cell(at).floor;
                self.set_floor(&mut board, at, None);
                self.drop_floor(&mut board, floor, rng)?;
            }
            _ => {
                let mut things = self.things(&board);
                rng.shuffle(&mut things);
                things.truncate(rng.among(1..=if self.room.is_some() { 1 } else { 3 }) as usize);
                self.shift(&mut board, &things, things.len() > 1 && rng.one_in(2), rng)?;
            }
        }
        Some(board).filter(|board| board.indices().any(|at| board.cell(at) != rated.board.cell(at)))
    }

    /// The fixed tiles that stand by themselves, each of which should be in the way of something.
    pub fn obstacles(&self, board: &Board) -> Vec<Vec<Index>> {
        let is_fixed = |cells: &Vec<Index>| self.rules.main_kind(board.cell(cells[0])).is_some_and(|kind| kind.fixed);
        self.things(board).into_iter().filter(is_fixed).collect()
    }

    pub fn without(&self, board: &Board, cells: Vec<Index>) -> Board {
        let mut board = board.clone();
        self.lift(&mut board, &[cells]);
        board
    }

    /// Neater forms of a board, the neatest first. Each may have changed the puzzle.
    pub fn tidied(&self, rated: &Rated) -> Vec<Board> {
        self.room.as_ref().map(|room| room.tidied(&rated.board, &rated.used)).unwrap_or_default()
    }

    fn shift(&self, board: &mut Board, things: &[Vec<Index>], is_exchange: bool, rng: &mut Stream) -> Option<()> {
        let places = is_exchange.then(|| things.concat());
        self.lift(board, things).iter().try_for_each(|body| self.drop(board, body, places.as_deref(), rng))
    }

    /// Copies a spare piece, with the mark that it must be brought to.
    fn add(&self, board: &mut Board, rng: &mut Stream) -> Option<()> {
        let spares = self.spares(board);
        let cells = spares.get(rng.below(spares.len()))?;
        let (cell, body) = (board.cell(cells[0]), Body::on(board, cells, self.rules));
        let is_lettered = cell.stance.letter != 0;
        let like = spares.iter().filter(|other| board.piece(other[0]).tile() == cell.piece.tile()).count();
        (!is_lettered || like < letters(self.level, cell).count()).then_some(())?;
        self.drop(board, &body, None, rng)?;
        self.mark_of(cell).map_or(Some(()), |mark| self.drop_floor(board, Some(mark), rng))
    }

    fn remove(&self, board: &mut Board, cells: Vec<Index>, rng: &mut Stream) -> Option<()> {
        if let Some(mark) = self.mark_of(board.cell(cells[0])) {
            let marks = Vec::from_iter(self.floors(board).into_iter().filter(|&at| board.cell(at).floor == Some(mark)));
            self.set_floor(board, rng.pick(&marks)?, None);
        }
        self.lift(board, &[cells]);
        Some(())
    }

    /// The floor that a goal pairs with a piece.
    fn mark_of(&self, piece: Cell) -> Option<Tile> {
        let piece = self.rules.with_main(Cell::EMPTY, piece);
        let partner = |goal: &Goal| match goal {
            Goal::Together { every, has } if has.is_in(piece) => Some(every.head),
            Goal::Together { every, has } if every.is_in(piece) => Some(has.head),
            _ => None,
        };
        self.level.puzzle.goals.iter().filter_map(partner).find(|&tile| self.rules.kind(tile).layer == Layer::Floor)
    }

    fn lift(&self, board: &mut Board, things: &[Vec<Index>]) -> Vec<Body> {
        let bodies = things.iter().map(|cells| Body::on(board, cells, self.rules)).collect();
        things.iter().flatten().for_each(|&at| board.put(at, self.rules.with_main(board.cell(at), Cell::EMPTY)));
        bodies
    }

    /// Puts a piece anywhere that it fits, or among `places`, turned at random unless the goal depends on how it lies.
    fn drop(&self, board: &mut Board, body: &Body, places: Option<&[Index]>, rng: &mut Stream) -> Option<()> {
        let (topology, first) = (self.rules.topology, body.cells()[0].1);
        let can_turn = (body.cells().len() > 1 || self.rules.main_kind(first).is_some_and(|kind| kind.faces))
            && !self.must_arrive(first);
        let body = body.turned(if can_turn { rng.below(topology.sides()) } else { 0 }, self.rules);
        let is_free = |at: Index| {
            let is_solid = board.cell(at).tiles().any(|tile| self.rules.kind(tile).solid);
            board.piece(at).is(Traits::OPEN)
                && !is_solid
                && !self.is_kept(board, at)
                && places.is_none_or(|it| it.contains(&at))
        };
        let fits = |&first: &Pos| body.positions(topology, first).all(|at| board.find(at).is_some_and(is_free));
        let first = rng.pick(&Vec::from_iter(board.grid().positions().filter(fits)))?;
        for (at, &(_, part)) in body.positions(topology, first).zip(body.cells()) {
            let at = board.find(at)?;
            board.put(at, self.rules.with_main(board.cell(at), part));
        }
        Some(())
    }

    /// Marks mostly lie together, as a designer would put them.
    fn drop_floor(&self, board: &mut Board, floor: Option<Tile>, rng: &mut Stream) -> Option<()> {
        let is_wall = |cell: Cell| {
            self.rules.main_kind(cell).is_some_and(|kind| kind.fixed)
                || self.room.as_ref().is_some_and(|room| room.is_wall(cell))
        };
        let is_bare =
            |&at: &Index| board.cell(at).floor.is_none() && !is_wall(board.cell(at)) && !self.is_kept(board, at);
        let (grid, bare) = (board.grid(), Vec::from_iter(board.indices().filter(is_bare)));
        let is_beside = |at: &Index| neighbours(grid, grid.pos(*at)).any(|at| board.at(at).floor == floor);
        let beside = Vec::from_iter(bare.iter().copied().filter(is_beside));
        let places = if beside.is_empty() || rng.one_in(3) { bare } else { beside };
        self.set_floor(board, rng.pick(&places)?, floor);
        Some(())
    }

    fn set_floor(&self, board: &mut Board, at: Index, floor: Option<Tile>) {
        board.put(at, self.rules.with_tile(board.cell(at), Layer::Floor, floor));
    }
}

/// The letters with which a map can draw pieces of a cell's tile.
fn letters(level: &Level, cell: Cell) -> impl Iterator<Item = u16> {
    let like =
        level.legend.entries.iter().map(|(_, slot)| slot.cell).filter(move |it| it.piece.tile() == cell.piece.tile());
    like.map(|it| it.stance.letter).filter(|&letter| letter != 0)
}

/// The board with its pieces lettered in reading order.
pub(super) fn lettered(board: &Board, level: &Level) -> Board {
    let (rules, mut lettered, mut counts) = (&level.puzzle.rules, board.clone(), BTreeMap::new());
    for cells in
        rules.bodies(board, |cell| cell.stance.letter != 0 && rules.main_kind(cell).is_some_and(|kind| kind.is_body))
    {
        let count = counts.entry(board.piece(cells[0]).tile()).and_modify(|count| *count += 1).or_insert(0);
        if let Some(letter) = letters(level, board.cell(cells[0])).nth(*count) {
            cells.iter().for_each(|&at| {
                lettered.put(at, Cell { stance: Stance { letter, ..board.stance(at) }, ..board.cell(at) })
            });
        }
    }
    lettered
}
