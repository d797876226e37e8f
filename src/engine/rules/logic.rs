//! What a script declares of a logic puzzle.

use super::{Rules, TileSet};
use crate::grid::{Board, Index, Tile};
use crate::logic::{Model, Numbers, Values};
use crate::source::Place;

/// In the text of an action, what rubs an answer out.
pub(crate) const NO_ANSWER: &str = ".";

/// The tiles that the player writes in the cells that a level leaves empty.
#[derive(Clone, Debug)]
pub(crate) struct Answers {
    pub tiles: Vec<Tile>,
    /// The one of them that an empty cell counts as. Writing it is only a reminder.
    pub blank: Option<Tile>,
    /// The kind of cell value that holds pencil marks. With it there is a keypad, and without it taps write.
    pub notes: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Constraints {
    /// The script's function that states them.
    pub function: String,
    /// If they are about hidden tiles: those that the player wants to tap.
    pub safe: Option<TileSet>,
    /// The cover with which the player marks the others.
    pub flag: Option<Tile>,
    pub place: Option<Place>,
}

impl Answers {
    pub fn has_keypad(&self) -> bool {
        self.notes.is_some()
    }

    /// Those that fill a cell.
    pub fn fillers(&self) -> impl DoubleEndedIterator<Item = Tile> {
        self.tiles.iter().copied().filter(|&tile| Some(tile) != self.blank)
    }

    /// By index, what each cell of a board may hold.
    pub fn domains(&self, board: &Board) -> Vec<Values> {
        let any = Values::from_iter(self.tiles.iter().copied());
        domains(board, |tile| tile.map_or(any, |tile| Values::of(Some(tile))))
    }

    /// As [`Self::domains`], if nothing more were written.
    pub fn final_domains(&self, board: &Board) -> Vec<Values> {
        match self.blank {
            Some(blank) => domains(board, |tile| Values::of(tile.or(Some(blank)))),
            None => self.domains(board),
        }
    }

    /// The cells that are still to be filled, or once there are none, the constraints that fail.
    pub fn remaining(&self, model: &Model, board: &Board) -> usize {
        if self.blank.is_none() && board.has_open_cell() {
            return board.open_cells() as usize;
        }
        let domains = self.final_domains(board);
        (0..model.constraints.len()).filter(|&number| !model.can_meet(number, &domains)).count()
    }
}

fn domains(board: &Board, of_tile: impl Fn(Option<Tile>) -> Values) -> Vec<Values> {
    let of_cell = |at: Index| if board.cell(at).is_gap() { Values::of(None) } else { of_tile(board.piece(at).tile()) };
    (0..board.grid().slots()).map(of_cell).collect()
}

impl Rules {
    /// The number that a tile stands for: its name, if that is one.
    pub fn number_of(&self, tile: Tile) -> Option<i16> {
        self.name(tile).parse().ok()
    }

    pub(in crate::engine) fn numbers(&self) -> Numbers {
        let tile = |number| Values::numbered(number).tile().filter(|_| number < self.tiles.len());
        Numbers(std::array::from_fn(|number| tile(number).and_then(|tile| self.number_of(tile)).unwrap_or(0)))
    }

    /// The hidden tiles that the player wants to tap, if the constraints are about those.
    pub fn safe_tiles(&self) -> Option<Values> {
        Some(self.constraints.as_ref()?.safe.as_ref()?.iter().collect())
    }

    pub fn taps_write(&self) -> bool {
        self.inputs.answers.as_ref().is_some_and(|answers| !answers.has_keypad())
    }

    pub fn flag(&self) -> Option<Tile> {
        self.constraints.as_ref()?.flag
    }

    /// Whether it is an answer or a flag, which the player puts on and takes off at will.
    pub fn is_players_own(&self, tile: Tile) -> bool {
        self.flag() == Some(tile) || self.inputs.answers.as_ref().is_some_and(|answers| answers.tiles.contains(&tile))
    }

    pub fn keypad(&self) -> Option<&Answers> {
        self.inputs.answers.as_ref().filter(|answers| answers.has_keypad())
    }

    pub fn blank(&self) -> Option<Tile> {
        self.inputs.answers.as_ref()?.blank
    }

    /// By index, what each cell holds.
    pub fn true_domains(board: &Board) -> Vec<Values> {
        domains(board, Values::of)
    }

    /// By index, what each cell could hold, for all that the player sees.
    pub fn seen_domains(&self, board: &Board) -> Vec<Values> {
        let alike =
            |tile| self.kinds().map(|(other, _)| other).filter(move |&other| self.seen(other) == self.seen(tile));
        let by_tile = Vec::from_iter(self.kinds().map(|(tile, _)| Values::from_iter(alike(tile))));
        domains(board, |tile| tile.map_or(Values::of(None), |tile| by_tile[tile.number()]))
    }

    /// The character that stands for an answer among pencil marks, and that types it.
    pub fn answer_key(&self, tile: Tile) -> char {
        self.kind(tile).key.or(self.name(tile).chars().next()).unwrap_or('?')
    }
}
