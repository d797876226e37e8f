//! The table of inputs: every way in which a player can act.
//!
//! The text of actions, their hooks and guards, the generator of candidates, gestures and help all read it.

use super::{Action, Line, Rules};
use crate::grid::{Dir, Pos};

/// In the order in which legal actions are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Swap,
    Direction,
    Tap,
    AltTap,
    Shift,
    Path,
    Drag,
    Drop,
    Paint,
    AltPaint,
    Write,
    Note,
    Button,
    Booster,
}

/// One row of the table.
pub(crate) struct InputKind {
    /// What scripts call it.
    pub name: &'static str,
    /// The first word of its text. A direction has none.
    pub verb: Option<&'static str>,
    pub takes: Takes,
    /// The function that follows it, and gives the player the input if nothing declares it.
    pub hook: Option<&'static str>,
    /// When that runs, for the script reference.
    pub about: &'static str,
    /// Whether the tables give it an effect of its own.
    pub is_declared: fn(&Rules) -> bool,
}

/// The shape of an input's arguments, with the function that makes an action of them.
#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Cell(fn(Pos) -> Action),
    /// Two neighbours, from the first to the second.
    Pair(fn(Pos, Pos) -> Action),
    Direction(fn(Dir) -> Action),
    Line(fn(Line, i32) -> Action),
    Path(fn(Vec<Pos>) -> Action),
    /// Any two cells, from the first to the second.
    Span(fn(Pos, Pos) -> Action),
    /// A tray, one of its slots, and a cell.
    Slot(fn(String, usize, Pos) -> Action),
    /// Any cells, which are tapped in turn.
    Stroke(fn(Vec<Pos>) -> Action),
    /// The name of an answer, and the cells that get it.
    Answer(fn(String, Vec<Pos>) -> Action),
    Button(fn(String) -> Action),
    Booster(fn(String, Vec<Pos>) -> Action),
}

/// The arguments of one action, in the shape that its input [`Takes`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arguments<'a> {
    Cell(Pos),
    Pair(Pos, Pos),
    Direction(Dir),
    Line(Line, i32),
    Path(&'a [Pos]),
    Span(Pos, Pos),
    Slot(&'a str, usize, Pos),
    Stroke(&'a [Pos]),
    Answer(&'a str, &'a [Pos]),
    Button(&'a str),
    Booster(&'a str, &'a [Pos]),
}

impl Input {
    pub const ALL: [Self; 14] = [
        Self::Swap,
        Self::Direction,
        Self::Tap,
        Self::AltTap,
        Self::Shift,
        Self::Path,
        Self::Drag,
        Self::Drop,
        Self::Paint,
        Self::AltPaint,
        Self::Write,
        Self::Note,
        Self::Button,
        Self::Booster,
    ];

    /// The declaration without which its hook is an ordinary function, as it was in release 0.1.
    pub fn needs(self) -> Option<&'static str> {
        match self {
            Self::Drag => Some("drags"),
            Self::Drop => Some("tray"),
            Self::Write => Some("answers"),
            _ => None,
        }
    }

    pub const fn kind(self) -> &'static InputKind {
        match self {
            Self::Swap => &InputKind {
                name: "swap",
                verb: Some("swap"),
                takes: Takes::Pair(Action::Swap),
                hook: Some("on_swap"),
                about: "For a drag to a neighbour: `swap 0,0 1,0`. With `swaps()` the tiles have already changed places; \
                        without, the hook moves them.",
                is_declared: |rules| rules.inputs.swaps.is_some(),
            },
            Self::Direction => &InputKind {
                name: "direction",
                verb: None,
                takes: Takes::Direction(Action::Go),
                hook: Some("on_direction"),
                about: "For an arrow key or a swipe: `dir` is \"up\", \"down\", \"left\" or \"right\". After `walks` or \
                        `slides` has moved.",
                is_declared: |rules| rules.inputs.sliding.is_some() || rules.inputs.walking.is_some(),
            },
            Self::Tap => &InputKind {
                name: "tap",
                verb: Some("tap"),
                takes: Takes::Cell(Action::Tap),
                hook: Some("on_tap"),
                about: "For a click or Enter on a cell: `tap 2,3`.",
                is_declared: |rules| {
                    rules.inputs.sliding.is_some()
                        || rules.inputs.turns.is_some()
                        || rules.has_picks()
                        || rules.taps_write()
                        || rules.tiles.iter().any(|kind| kind.fires_on_tap)
                },
            },
            Self::AltTap => &InputKind {
                name: "alt_tap",
                verb: Some("alt"),
                takes: Takes::Cell(Action::AltTap),
                hook: Some("on_alt_tap"),
                about: "For a right click: `alt 2,3`.",
                is_declared: |rules| {
                    rules.inputs.turns.is_some_and(|turns| turns.both_ways)
                        || rules.taps_write()
                        || rules.flag().is_some()
                },
            },
            Self::Shift => &InputKind {
                name: "shift",
                verb: Some("shift"),
                takes: Takes::Line(Action::Shift),
                hook: Some("on_shift"),
                about: "For a dragged line: `shift row 2 -1`. `line` is \"row\" or \"column\". With `shifts()` it has \
                        already turned.",
                is_declared: |rules| rules.inputs.shifts.is_some(),
            },
            Self::Path => &InputKind {
                name: "path",
                verb: Some("path"),
                takes: Takes::Path(Action::Path),
                hook: Some("on_path"),
                about: "For a drag over two or more neighbours: `path 0,0 1,0 1,1`. Only the last cell may repeat one.",
                is_declared: |_| false,
            },
            Self::Drag => &InputKind {
                name: "drag",
                verb: Some("drag"),
                takes: Takes::Span(Action::Drag),
                hook: Some("on_drag"),
                about: "With `drags()`, for a drag to any cell: `drag 0,2 3,2`. A piece has already moved, and `from` and \
                        `to` are where its first cell was and is.",
                is_declared: |rules| rules.inputs.drags.is_some(),
            },
            Self::Drop => &InputKind {
                name: "drop",
                verb: Some("drop"),
                takes: Takes::Slot(Action::Drop),
                hook: Some("on_drop"),
                about: "With a `tray`, for a drag from it: `drop hand 0 2,3`. The piece has been placed, with its first \
                        cell at `at`.",
                is_declared: |rules| rules.inputs.trays.iter().any(|tray| tray.drops),
            },
            Self::Paint => &InputKind {
                name: "paint",
                verb: Some("paint"),
                takes: Takes::Stroke(Action::Paint),
                hook: None,
                about: "",
                is_declared: |rules| rules.inputs.paints.is_some() && rules.has_input(Self::Tap),
            },
            Self::AltPaint => &InputKind {
                name: "alt_paint",
                verb: Some("alt_paint"),
                takes: Takes::Stroke(Action::AltPaint),
                hook: None,
                about: "",
                is_declared: |rules| rules.inputs.paints.is_some() && rules.has_input(Self::AltTap),
            },
            Self::Write => &InputKind {
                name: "write",
                verb: Some("write"),
                takes: Takes::Answer(Action::Write),
                hook: Some("on_write"),
                about: "With `answers`, for one that is typed or tapped in: `write 5 2,3`. The cells have changed. `tile` \
                        is \"\" if they were emptied.",
                is_declared: |rules| rules.inputs.answers.is_some(),
            },
            Self::Note => &InputKind {
                name: "note",
                verb: Some("note"),
                takes: Takes::Answer(Action::Note),
                hook: None,
                about: "",
                is_declared: |rules| rules.keypad().is_some(),
            },
            Self::Button => &InputKind {
                name: "button",
                verb: Some("press"),
                takes: Takes::Button(Action::Press),
                hook: Some("on_button"),
                about: "For a declared `button`: `press name`.",
                is_declared: |_| false,
            },
            Self::Booster => &InputKind {
                name: "booster",
                verb: Some("use"),
                takes: Takes::Booster(Action::Use),
                hook: None,
                about: "",
                is_declared: |rules| !rules.inputs.boosters.is_empty(),
            },
        }
    }
}

impl Action {
    /// Its input and arguments. A tick has neither, since it is not the player's doing.
    #[inline(always)]
    pub(crate) fn parts(&self) -> Option<(Input, Arguments<'_>)> {
        Some(match self {
            &Self::Swap(from, to) => (Input::Swap, Arguments::Pair(from, to)),
            &Self::Go(dir) => (Input::Direction, Arguments::Direction(dir)),
            &Self::Tap(at) => (Input::Tap, Arguments::Cell(at)),
            &Self::AltTap(at) => (Input::AltTap, Arguments::Cell(at)),
            &Self::Shift(line, by) => (Input::Shift, Arguments::Line(line, by)),
            Self::Path(cells) => (Input::Path, Arguments::Path(cells)),
            &Self::Drag(from, to) => (Input::Drag, Arguments::Span(from, to)),
            Self::Drop(tray, slot, at) => (Input::Drop, Arguments::Slot(tray, *slot, *at)),
            Self::Paint(cells) => (Input::Paint, Arguments::Stroke(cells)),
            Self::AltPaint(cells) => (Input::AltPaint, Arguments::Stroke(cells)),
            Self::Write(name, cells) => (Input::Write, Arguments::Answer(name, cells)),
            Self::Note(name, cells) => (Input::Note, Arguments::Answer(name, cells)),
            Self::Press(name) => (Input::Button, Arguments::Button(name)),
            Self::Use(name, cells) => (Input::Booster, Arguments::Booster(name, cells)),
            Self::Tick(_) => return None,
        })
    }
}

impl Takes {
    /// The parameters of a hook or a guard.
    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Cell(_) => &["g", "at"],
            Self::Pair(_) | Self::Span(_) => &["g", "from", "to"],
            Self::Slot(_) => &["g", "tray", "slot", "at"],
            Self::Direction(_) => &["g", "dir"],
            Self::Line(_) => &["g", "line", "number", "by"],
            Self::Path(_) | Self::Stroke(_) => &["g", "cells"],
            Self::Answer(_) => &["g", "tile", "cells"],
            Self::Button(_) => &["g", "name"],
            Self::Booster(_) => &["g", "name", "cells"],
        }
    }

    /// An action of this shape, for messages.
    pub fn example(self) -> Action {
        let cell = Pos::new(2, 3);
        let path = [(0, 0), (1, 0), (1, 1)].map(|(x, y)| Pos::new(x, y));
        match self {
            Self::Cell(action) => action(cell),
            Self::Pair(action) => action(path[0], path[1]),
            Self::Direction(action) => action(Dir::Up),
            Self::Line(action) => action(Line::Row(2), -1),
            Self::Path(action) | Self::Stroke(action) => action(path.to_vec()),
            Self::Span(action) => action(path[0], cell),
            Self::Slot(action) => action("hand".to_owned(), 0, cell),
            Self::Answer(action) => action("5".to_owned(), vec![cell]),
            Self::Button(action) => action("name".to_owned()),
            Self::Booster(action) => action("hammer".to_owned(), vec![cell]),
        }
    }

    /// Whether the player chooses cells for it.
    pub fn cells(self) -> bool {
        !matches!(self, Self::Direction(_) | Self::Button(_) | Self::Booster(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct InputSet(u16);

impl InputSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Input::ALL.len()) - 1);

    #[inline]
    pub const fn has(self, input: Input) -> bool {
        self.0 >> input as u16 & 1 == 1
    }

    pub const fn with(self, input: Input) -> Self {
        Self(self.0 | 1 << input as u16)
    }

    pub const fn without(self, input: Input) -> Self {
        Self(self.0 & !(1 << input as u16))
    }

    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Input> {
        crate::grid::ones([self.0.into()]).map(|number| Input::ALL[number])
    }
}

impl FromIterator<Input> for InputSet {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        inputs.into_iter().fold(Self::default(), Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_makes_actions_of_its_own_input_that_read_back() {
        for (number, input) in Input::ALL.into_iter().enumerate() {
            let action = input.kind().takes.example();
            assert_eq!(input as usize, number);
            assert_eq!(action.parts().map(|(input, _)| input), Some(input));
            assert_eq!(action.to_string().parse::<Action>().ok(), Some(action));
        }
    }
}
