//! Everything that can be done to a game, and its text.

use std::fmt;
use std::str::FromStr;

use super::{Arguments, Input, NO_ANSWER, Rules, Takes};
use crate::grid::{Board, Dir, Index, Pos, Tile};
use crate::source::{Diagnostic, suggestion};

/// The most ticks in one action.
pub(crate) const MAX_TICKS: u32 = 100_000;
const TICK: &str = "tick";

/// One input. Its text, from [`fmt::Display`] and [`FromStr`], is what replays and tests hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `swap 0,0 1,0`: the first cell's tile lands on the second.
    Swap(Pos, Pos),
    /// `tap 2,3`
    Tap(Pos),
    /// `alt 2,3`: the secondary tap.
    AltTap(Pos),
    /// `up`, `down`, `left` or `right`
    Go(Dir),
    /// `path 0,0 1,0 1,1`: a drag from neighbour to neighbour. Only its last cell may repeat one.
    Path(Vec<Pos>),
    /// `shift row 2 -1`: rotates a line by so many cells, to the right or down if positive.
    Shift(Line, i32),
    /// `drag 0,2 3,2`: moves a tile or a piece so that the first cell lands on the second.
    Drag(Pos, Pos),
    /// `drop hand 0 2,3`: places what is in a tray's slot, counted from 0, with its first cell here.
    Drop(String, usize, Pos),
    /// `paint 0,0 1,0`: taps these cells, as one action.
    Paint(Vec<Pos>),
    /// `alt_paint 0,0 1,0`: the same with the secondary tap.
    AltPaint(Vec<Pos>),
    /// `write 5 2,3`: puts an answer in one cell or several. `.` rubs it out.
    Write(String, Vec<Pos>),
    /// `note 5 2,3`: adds a pencil mark, or takes it away.
    Note(String, Vec<Pos>),
    /// `press name`: a button of the script's.
    Press(String),
    /// `use hammer 2,3`: a booster, with the cells that it needs.
    Use(String, Vec<Pos>),
    /// `tick 10`: time passes.
    Tick(u32),
}

/// A row or a column, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// The cells with this `y`.
    Row(i32),
    /// The cells with this `x`.
    Column(i32),
}

impl Line {
    /// The line of a name such as `row`, in any case.
    pub(crate) fn named(name: &str, number: i32) -> Option<Self> {
        [Self::Row(number), Self::Column(number)]
            .into_iter()
            .find(|line| line.name_and_number().0.eq_ignore_ascii_case(name))
    }

    pub(crate) fn name_and_number(self) -> (&'static str, i32) {
        match self {
            Self::Row(y) => ("row", y),
            Self::Column(x) => ("column", x),
        }
    }

    pub(crate) fn has(self, at: Pos) -> bool {
        self == Self::Row(at.y) || self == Self::Column(at.x)
    }

    /// Its cells on a board, in order and without its gaps.
    #[inline]
    pub(crate) fn indices(self, board: &Board) -> impl Iterator<Item = Index> {
        let grid = board.grid();
        let (first, step, length) = match self {
            Self::Row(y) => (Pos::new(0, y), Pos::new(1, 0), grid.width),
            Self::Column(x) => (Pos::new(x, 0), Pos::new(0, 1), grid.height),
        };
        (0..length).filter_map(move |along| board.find(Pos::new(first.x + along * step.x, first.y + along * step.y)))
    }

    pub(crate) fn cells(self, board: &Board) -> Vec<Pos> {
        self.indices(board).map(|at| board.grid().pos(at)).collect()
    }
}

impl Action {
    /// Writes a tile, or rubs out what is there.
    pub(crate) fn write(tile: Option<Tile>, cells: Vec<Pos>, rules: &Rules) -> Self {
        Self::Write(tile.map_or(NO_ANSWER, |tile| rules.name(tile)).to_owned(), cells)
    }

    /// Whether it is the clock's doing, and not the player's.
    pub(crate) fn is_tick(&self) -> bool {
        matches!(self, Self::Tick(_))
    }

    /// The cells that it names.
    pub(crate) fn cells(&self, board: &Board) -> Vec<Pos> {
        self.parts().map_or(Vec::new(), |(_, arguments)| match arguments {
            Arguments::Cell(at) | Arguments::Slot(_, _, at) => vec![at],
            Arguments::Pair(from, to) | Arguments::Span(from, to) => vec![from, to],
            Arguments::Path(cells)
            | Arguments::Stroke(cells)
            | Arguments::Booster(_, cells)
            | Arguments::Answer(_, cells) => cells.to_vec(),
            Arguments::Line(line, _) => line.cells(board),
            Arguments::Direction(_) | Arguments::Button(_) => Vec::new(),
        })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Tick(ticks) = self {
            return write!(f, "{TICK} {ticks}");
        }
        let (input, arguments) = self.parts().ok_or(fmt::Error)?;
        let list = |cells: &[Pos]| cells.iter().map(|cell| format!(" {cell}")).collect::<String>();
        f.write_str(input.kind().verb.unwrap_or_default())?;
        match arguments {
            Arguments::Cell(at) => write!(f, " {at}"),
            Arguments::Pair(from, to) | Arguments::Span(from, to) => write!(f, " {from} {to}"),
            Arguments::Slot(tray, slot, at) => write!(f, " {tray} {slot} {at}"),
            Arguments::Direction(dir) => f.write_str(dir.name()),
            Arguments::Line(line, by) => {
                let (name, number) = line.name_and_number();
                write!(f, " {name} {number} {by}")
            }
            Arguments::Path(cells) | Arguments::Stroke(cells) => f.write_str(&list(cells)),
            Arguments::Button(name) => write!(f, " {name}"),
            Arguments::Booster(name, cells) | Arguments::Answer(name, cells) => write!(f, " {name}{}", list(cells)),
        }
    }
}

impl FromStr for Action {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let words = Pos::words(text);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (verb, rest) = words.split_first().unwrap_or((&"", &[]));
        let verb = verb.to_ascii_lowercase();
        let kinds = Input::ALL.map(Input::kind);
        let named = kinds.into_iter().find(|kind| kind.verb == Some(&verb));
        let action = match (named, rest) {
            (Some(kind), _) => parse(kind.takes, rest),
            (None, []) if verb == TICK => Some(Self::Tick(1)),
            (None, [ticks]) if verb == TICK => {
                ticks.parse().ok().filter(|ticks| (1..=MAX_TICKS).contains(ticks)).map(Self::Tick)
            }
            (None, _) => kinds.iter().filter(|kind| kind.verb.is_none()).find_map(|kind| parse(kind.takes, &words)),
        };
        action.ok_or_else(|| {
            let verbs = kinds.into_iter().filter_map(|kind| kind.verb).chain([TICK]);
            let verbs = verbs.chain(Dir::ALL.map(Dir::name)).chain(["undo", "redo", "restart"]);
            let help = match named {
                Some(kind) => format!("write it as in `{}`, and part actions with `;`", kind.takes.example()),
                None if verb == TICK => format!("write it as in `{}`, with 1 to {MAX_TICKS} ticks", Self::Tick(10)),
                None if verbs.clone().any(|known| known == verb) => {
                    format!("`{verb}` stands alone; part actions with `;`")
                }
                None => suggestion(&verb, verbs),
            };
            Diagnostic::error(format!("`{}` is not an action", text.trim())).help(help)
        })
    }
}

fn parse(takes: Takes, words: &[&str]) -> Option<Action> {
    let cells = |words: &[&str]| words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<Pos>>>();
    Some(match (takes, words) {
        (Takes::Cell(action), [at]) => action(at.parse().ok()?),
        (Takes::Pair(action) | Takes::Span(action), [from, to]) => action(from.parse().ok()?, to.parse().ok()?),
        (Takes::Slot(action), [tray, slot, at]) => action((*tray).to_owned(), slot.parse().ok()?, at.parse().ok()?),
        (Takes::Direction(action), [dir]) => action(Dir::named(dir)?),
        (Takes::Line(action), [line, number, by]) => action(Line::named(line, number.parse().ok()?)?, by.parse().ok()?),
        (Takes::Path(action) | Takes::Stroke(action), [_, ..]) => action(cells(words)?),
        (Takes::Button(action), [name]) => action((*name).to_owned()),
        (Takes::Booster(action), [name, rest @ ..]) => action((*name).to_owned(), cells(rest)?),
        (Takes::Answer(action), [name, rest @ ..]) if !rest.is_empty() => action((*name).to_owned(), cells(rest)?),
        _ => return None,
    })
}
