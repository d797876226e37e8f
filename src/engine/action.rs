//! Everything that can be done to a game, and its text.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Board, Dir, Index, Pos};
use crate::source::{Diagnostic, suggestion};

/// The most ticks in one action.
pub(crate) const MAX_TICKS: u32 = 100_000;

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
    pub(crate) fn indices(self, board: &Board) -> impl Iterator<Item = Index> {
        let grid = board.grid();
        (0..grid.width.max(grid.height)).filter_map(move |along| {
            board.find(match self {
                Self::Row(y) => Pos::new(along, y),
                Self::Column(x) => Pos::new(x, along),
            })
        })
    }

    pub(crate) fn cells(self, board: &Board) -> Vec<Pos> {
        self.indices(board).map(|at| board.grid().pos(at)).collect()
    }
}

impl Action {
    /// Whether it is the clock's doing, and not the player's.
    pub(crate) fn is_tick(&self) -> bool {
        matches!(self, Self::Tick(_))
    }

    /// The cells that it names.
    pub(crate) fn cells(&self, board: &Board) -> Vec<Pos> {
        match self {
            &Self::Swap(a, b) => vec![a, b],
            &Self::Tap(at) | &Self::AltTap(at) => vec![at],
            Self::Path(cells) | Self::Use(_, cells) => cells.clone(),
            Self::Shift(line, _) => line.cells(board),
            Self::Go(_) | Self::Press(_) | Self::Tick(_) => Vec::new(),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |cells: &[Pos]| cells.iter().map(|cell| format!(" {cell}")).collect::<String>();
        match self {
            Self::Swap(a, b) => write!(f, "swap {a} {b}"),
            Self::Tap(at) => write!(f, "tap {at}"),
            Self::AltTap(at) => write!(f, "alt {at}"),
            Self::Go(dir) => f.write_str(dir.name()),
            Self::Path(cells) => write!(f, "path{}", list(cells)),
            Self::Shift(line, by) => {
                let (name, number) = line.name_and_number();
                write!(f, "shift {name} {number} {by}")
            }
            Self::Press(name) => write!(f, "press {name}"),
            Self::Use(name, cells) => write!(f, "use {name}{}", list(cells)),
            Self::Tick(ticks) => write!(f, "tick {ticks}"),
        }
    }
}

/// An example of each action that takes arguments.
const EXAMPLES: [&str; 8] = [
    "swap 0,0 1,0",
    "tap 2,3",
    "alt 2,3",
    "path 0,0 1,0 1,1",
    "shift row 2 -1",
    "press name",
    "use hammer 2,3",
    "tick 10",
];

impl FromStr for Action {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let words = Pos::words(text);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (verb, arguments) = words.split_first().unwrap_or((&"", &[]));
        let verb = verb.to_ascii_lowercase();
        parse(&verb, arguments).ok_or_else(|| {
            let verb_of = |example: &'static str| example.split(' ').next().unwrap_or(example);
            let verbs =
                EXAMPLES.map(verb_of).into_iter().chain(Dir::ALL.map(Dir::name)).chain(["undo", "redo", "restart"]);
            let help = match EXAMPLES.into_iter().find(|example| verb_of(example) == verb) {
                Some(example) if verb == "tick" => format!("write it as in `{example}`, with 1 to {MAX_TICKS} ticks"),
                Some(example) => format!("write it as in `{example}`, and part actions with `;`"),
                None if verbs.clone().any(|known| known == verb) => {
                    format!("`{verb}` stands alone; part actions with `;`")
                }
                None => suggestion(&verb, verbs),
            };
            Diagnostic::error(format!("`{}` is not an action", text.trim())).help(help)
        })
    }
}

fn parse(verb: &str, arguments: &[&str]) -> Option<Action> {
    let cells = |words: &[&str]| words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<Pos>>>();
    Some(match (verb, arguments) {
        ("swap", [a, b]) => Action::Swap(a.parse().ok()?, b.parse().ok()?),
        ("tap", [at]) => Action::Tap(at.parse().ok()?),
        ("alt", [at]) => Action::AltTap(at.parse().ok()?),
        ("path", [_, ..]) => Action::Path(cells(arguments)?),
        ("shift", [line, number, by]) => {
            let line = match line.to_ascii_lowercase().as_str() {
                "row" => Line::Row,
                "column" => Line::Column,
                _ => return None,
            };
            Action::Shift(line(number.parse().ok()?), by.parse().ok()?)
        }
        ("press", [name]) => Action::Press((*name).to_owned()),
        ("use", [name, rest @ ..]) => Action::Use((*name).to_owned(), cells(rest)?),
        ("tick", []) => Action::Tick(1),
        ("tick", [ticks]) => Action::Tick(ticks.parse().ok().filter(|ticks| (1..=MAX_TICKS).contains(ticks))?),
        (_, []) => Action::Go(Dir::named(verb)?),
        _ => return None,
    })
}
