//! Cells and directions as players and authors name them.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::source::Diagnostic;

/// A cell, counted from `0,0` at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The words of a text that has cells in it. Spaces round a comma part nothing.
    pub(crate) fn words(text: &str) -> Vec<String> {
        text.split(',').map(str::trim).collect::<Vec<_>>().join(",").split_whitespace().map(str::to_owned).collect()
    }

    /// The next cell in a direction, on the board or not.
    pub(crate) fn towards(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The direction of a cell in the same row or column.
    pub(crate) fn dir_to(self, other: Self) -> Option<Dir> {
        let delta = (other.x.cmp(&self.x) as i32, other.y.cmp(&self.y) as i32);
        Dir::ALL.into_iter().find(|dir| dir.delta() == delta)
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Pos {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let parse = |(x, y): (&str, &str)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        text.split_once(',')
            .and_then(parse)
            .ok_or_else(|| Diagnostic::error(format!("`{text}` is not a cell, which is written x,y as in 2,3")))
    }
}

/// A direction on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dir {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Dir {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction of that name, in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dir| dir.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub(crate) fn delta(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}
