//! `g`, the game as hooks see it.

mod clues;
mod constraints;
mod memory;
mod names;
mod pieces;
mod queries;
mod verbs;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::api::Api;
use super::values::{self, FromScript, list};
use crate::engine::{Game, Puzzle, Turn};
use crate::grid::{Index, Pos, Tile};
use crate::source::Diagnostic;
pub(super) use names::Names;

/// What a hook may do. Each allows those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    Read,
    /// Draw random numbers.
    Draw,
    Write,
}

#[derive(Clone)]
pub(super) struct Handle(Rc<Lent>);

/// How the functions of `g` receive it.
type G<'a> = &'a mut Handle;

type Done<T = ()> = Result<T, Diagnostic>;

struct Lent {
    game: RefCell<Game>,
    access: Cell<Access>,
    names: Rc<Names>,
    reads: RefCell<Reads>,
}

/// What the last call has asked of `g`.
#[derive(Default)]
pub(super) struct Reads {
    /// The tiles that it has counted.
    pub counted: Vec<Tile>,
    pub anything_else: bool,
}

/// Counts of more tiles than this in one call are not told apart from other reads.
const MOST_COUNTED: usize = 32;

impl Handle {
    pub fn new(puzzle: Arc<Puzzle>, names: Rc<Names>) -> Self {
        Self(Rc::new(Lent {
            game: RefCell::new(Game::new(puzzle, None)),
            access: Cell::new(Access::Read),
            names,
            reads: RefCell::default(),
        }))
    }

    /// Stands for `turn` while `call` runs.
    pub fn during<R>(&self, turn: &mut Turn<'_>, access: Access, call: impl FnOnce() -> R) -> R {
        self.0.access.set(access);
        let mut reads = self.0.reads.borrow_mut();
        reads.counted.clear();
        reads.anything_else = false;
        drop(reads);
        turn.lend(&self.0.game, call)
    }

    pub fn reads(&self) -> Ref<'_, Reads> {
        self.0.reads.borrow()
    }

    /// How many tiles of a family are on the board.
    fn count(&self, name: &str) -> Done<i64> {
        let (mut game, mut reads) = (self.0.game.borrow_mut(), self.0.reads.borrow_mut());
        let turn = game.turn();
        let family = self.names().family(name, turn.rules)?;
        reads.counted.extend(family.iter());
        if reads.counted.len() > MOST_COUNTED {
            *reads = Reads { counted: Vec::new(), anything_else: true };
        }
        Ok(turn.count(family).into())
    }

    fn names(&self) -> &Names {
        &self.0.names
    }

    /// The part of the three functions below that need not be compiled for each caller.
    #[inline(never)]
    fn game(&self, needed: Access) -> Done<RefMut<'_, Game>> {
        if needed > self.0.access.get() {
            return Err(forbidden(needed));
        }
        self.0.reads.borrow_mut().anything_else = true;
        Ok(self.0.game.borrow_mut())
    }

    fn with<T>(&self, needed: Access, act: impl FnOnce(&mut Turn<'_>) -> Done<T>) -> Done<T> {
        act(&mut self.game(needed)?.turn())
    }

    fn read<T>(&self, ask: impl FnOnce(&Turn<'_>) -> Done<T>) -> Done<T> {
        ask(&self.game(Access::Read)?.turn())
    }

    fn write<T>(&self, act: impl FnOnce(&mut Turn<'_>) -> Done<T>) -> Done<T> {
        act(&mut self.game(Access::Write)?.turn())
    }
}

#[cold]
fn forbidden(needed: Access) -> Diagnostic {
    let what = if needed == Access::Draw { "draw at random" } else { "change the game" };
    let error = Diagnostic::error(format!("this function only answers a question, and may not {what}"));
    error.help("do that in a hook such as `on_turn_end`")
}

/// The index of a position, which must be a cell.
fn cell(turn: &Turn<'_>, at: Pos) -> Result<Index, Diagnostic> {
    turn.board().find(at).ok_or_else(|| {
        let grid = turn.grid();
        let why = if grid.contains(at) {
            "is a gap".to_owned()
        } else {
            format!("is off the {}x{} board", grid.width, grid.height)
        };
        Diagnostic::error(format!("{at} {why}")).help("ask `g.contains(at)` first")
    })
}

/// The indices of one position or a list of them.
fn cells(turn: &Turn<'_>, given: &Dynamic) -> Result<Vec<Index>, Diagnostic> {
    let listed = given.as_array_ref();
    let items = listed.as_ref().map_or(std::slice::from_ref(given), |items| items);
    let mut cells = Vec::with_capacity(items.len());
    for item in items {
        let at = Pos::from_script(item).ok_or_else(|| values::mismatch::<Vec<Pos>>(given, "this"))?;
        cells.push(cell(turn, at)?);
    }
    Ok(cells)
}

fn positions(turn: &Turn<'_>, cells: impl IntoIterator<Item = Index>) -> Array {
    list(cells.into_iter().map(|at| turn.grid().pos(at)))
}

pub(super) fn register(api: &mut Api) {
    queries::register(api.section("Asking the game"));
    verbs::register(api.section("Changing the game"));
    memory::register(api.section("Lists and cell values"));
    pieces::register(api.section("Pieces, joins and trays"));
    clues::register(api.section("Clues and regions"));
    constraints::register(api.section("Constraints"));
}
