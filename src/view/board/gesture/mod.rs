//! From pointer and keys to what the player means. The inputs that a puzzle takes decide which
//! gestures there are.

mod carry;
mod held;
mod keypad;
mod keys;
mod pointer;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use held::{Held, Source};
pub(super) use keys::direction;

use crate::engine::{Action, Body, BoosterEffect, Input, Line, Puzzle, Takes};
use crate::grid::{Board, Pos, Tile, Traits};
use crate::level::Word;
use crate::midend::{Change, Order, Request};
use crate::play::Command;
use crate::view::{Button, Key, Point};

/// What a gesture comes to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Intent {
    Act(Action),
    WalkTo(Pos),
    Undo,
    Redo,
    Restart,
    Hint,
    Shuffle,
    /// Makes the side of the board longer by so much.
    Resize(i32),
    /// Drags the board by so many pixels.
    Pan(Point),
    /// Something was picked up or put down.
    Handled,
    CursorMoved,
}

impl Intent {
    /// What it asks of the midend, if anything.
    pub fn request(self) -> Option<Request> {
        Some(match self {
            Self::Act(action) => Request::Order(Order::act(action)),
            Self::WalkTo(at) => Request::Route(at),
            Self::Undo => Request::Order(Order::TakeBack),
            Self::Redo => Request::Order(Order::Do(Command::Redo)),
            Self::Restart => Request::Order(Order::Do(Command::Restart)),
            Self::Hint => Request::Hint,
            Self::Shuffle => Request::Change(Change::Shuffle),
            Self::Resize(by) => Request::Change(Change::Resize(by)),
            Self::Pan(_) | Self::Handled | Self::CursorMoved => return None,
        })
    }
}

/// What dragging does. The keyboard can do the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Drag {
    Piece,
    Swap,
    Path,
    Shift,
    Paint,
    Swipe,
}

impl Drag {
    /// Those of a puzzle, the usual one first.
    pub fn all_of(puzzle: &Puzzle) -> Vec<Self> {
        let mut all: Vec<Self> = puzzle.inputs().iter().filter_map(|input| Self::of(input.kind().takes)).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    fn of(takes: Takes) -> Option<Self> {
        match takes {
            Takes::Pair(_) => Some(Self::Swap),
            Takes::Path(_) => Some(Self::Path),
            Takes::Line(_) => Some(Self::Shift),
            Takes::Direction(_) => Some(Self::Swipe),
            Takes::Span(_) => Some(Self::Piece),
            Takes::Stroke(_) => Some(Self::Paint),
            // A drag from a tray begins where no other does.
            Takes::Slot(_) | Takes::Cell(_) | Takes::Answer(_) | Takes::Button(_) | Takes::Booster(_) => None,
        }
    }

    pub fn label(self) -> Word {
        match self {
            Self::Swap => Word::DragSwaps,
            Self::Path => Word::DragJoins,
            Self::Shift => Word::DragShifts,
            Self::Swipe => Word::DragSwipes,
            Self::Piece => Word::DragMoves,
            Self::Paint => Word::DragPaints,
        }
    }
}

/// What the player has taken hold of.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Hand {
    #[default]
    Empty,
    /// The first cell of a swap.
    Tile(Pos),
    Path(Vec<Pos>),
    /// A cell, and how far its row or column has been moved.
    Line(Pos, Option<(Line, f32)>),
    Piece(Box<Held>),
    /// The cells that are being painted, and with which button.
    Stroke(Vec<Pos>, Button),
}

/// A button of the script's or a booster, by its number in the rules, a slot of a tray, by its number in the ledger,
/// or a key of the keypad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Button(usize),
    Booster(usize),
    Slot(usize),
    Answer(Tile),
    Erase,
    Pencil,
}

impl Tool {
    /// Those of a puzzle, each with its key: the script's choice, or else a spare digit.
    pub fn all_of(puzzle: &Puzzle) -> Vec<(Self, Option<char>)> {
        let buttons = &puzzle.rules.inputs.buttons;
        let keypad = keypad::tools(&puzzle.rules);
        let taken = Vec::from_iter(buttons.iter().map(|button| button.key).chain(keypad.iter().map(|&(_, key)| key)));
        let mut spare = ('1'..='9').filter(|&digit| !taken.contains(&Some(digit)));
        let own = buttons.iter().enumerate().map(|(number, button)| (Self::Button(number), button.key));
        let granted = puzzle.boosters.iter().enumerate().filter(|&(_, &count)| count > 0);
        let slots =
            puzzle.rules.inputs.trays.iter().flat_map(|tray| tray.open_slots()).map(|slot| (Self::Slot(slot), None));
        slots
            .chain(own)
            .chain(granted.map(|(number, _)| (Self::Booster(number), None)))
            .map(|(tool, key)| (tool, key.and_then(|key| key.to_lowercase().next()).or_else(|| spare.next())))
            .chain(keypad)
            .collect()
    }
}

pub(crate) struct Gestures {
    puzzle: Arc<Puzzle>,
    pub tools: Vec<(Tool, Option<char>)>,
    /// The first is in force.
    pub drags: Vec<Drag>,
    pub hand: Hand,
    /// The booster that the next gesture aims.
    pub booster: Option<usize>,
    pub cursor: Pos,
    /// The cursor shows once keys have moved it, and hides again on a click. With a keypad it always shows.
    pub shows_cursor: bool,
    /// The keypad makes pencil marks.
    pub is_pencilling: bool,
    press: Option<pointer::Press>,
    /// What the trays hold.
    slots: Vec<Option<Body>>,
}

impl Gestures {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        let wide = puzzle.rules.presentation.wide_cursor;
        let first = puzzle
            .layout
            .indices()
            .find(|&at| !puzzle.is_given(at))
            .map_or_else(Pos::default, |first| puzzle.grid().pos(first));
        let mut gestures = Self {
            tools: Tool::all_of(&puzzle),
            drags: Drag::all_of(&puzzle),
            hand: Hand::Empty,
            booster: None,
            cursor: Pos::default(),
            shows_cursor: wide || puzzle.rules.keypad().is_some(),
            is_pencilling: false,
            press: None,
            slots: Vec::new(),
            puzzle,
        };
        gestures.put_cursor(first);
        gestures
    }

    /// Another board has other walls.
    pub fn follow(&mut self, puzzle: &Arc<Puzzle>) {
        self.puzzle.clone_from(puzzle);
    }

    pub fn key_of(&self, tool: Tool) -> Option<char> {
        self.tools.iter().find(|&&(own, _)| own == tool)?.1
    }

    /// The tool that a key uses.
    pub fn tool_on(&self, key: Key) -> Option<Tool> {
        self.tools.iter().find(|(_, own)| own.map(Key::Char) == Some(key)).map(|&(tool, _)| tool)
    }

    pub fn drag(&self) -> Option<Drag> {
        match self.booster_effect() {
            Some(BoosterEffect::Swap) => Some(Drag::Swap),
            Some(_) => None,
            None => self.drags.first().copied(),
        }
    }

    /// Where a game has several kinds of drag, puts the next in force.
    pub fn next_drag(&mut self) -> Option<Intent> {
        self.cancel();
        (self.drags.len() > 1).then(|| self.drags.rotate_left(1)).map(|()| Intent::Handled)
    }

    /// Whether the cursor holds two cells side by side.
    pub fn is_wide(&self) -> bool {
        self.puzzle.rules.presentation.wide_cursor && self.drag() == Some(Drag::Swap) && self.puzzle.grid().width > 1
    }

    /// The line in hand, and how many cells it has been moved.
    pub fn shifted(&self) -> Option<(Line, f32)> {
        if let Hand::Line(_, shifted) = self.hand { shifted } else { None }
    }

    /// Lets go of everything, and tells whether anything was held.
    pub fn cancel(&mut self) -> bool {
        self.press = None;
        (std::mem::take(&mut self.hand) != Hand::Empty) | self.booster.take().is_some()
    }

    /// The action that choosing the cell `pointed`, or letting go, would come to.
    pub fn intended(&self, pointed: Option<Pos>, board: &Board) -> Option<Action> {
        let boost = |cells: Vec<Pos>| {
            self.booster.map(|number| Action::Use(self.puzzle.rules.inputs.boosters[number].name.clone(), cells))
        };
        match (&self.hand, pointed) {
            (Hand::Piece(held), _) => held.action(&self.puzzle),
            (Hand::Path(path), _) if path.len() > 1 => Some(Action::Path(path.clone())),
            (&Hand::Tile(held), Some(at)) if self.are_neighbours(held, at) => {
                boost(vec![held, at]).or(Some(Action::Swap(held, at)))
            }
            (Hand::Empty, Some(at)) if self.drag() != Some(Drag::Swap) || self.click_taps(at, board) => {
                boost(vec![at]).or(self.puzzle.takes(Input::Tap).then_some(Action::Tap(at)))
            }
            _ => None,
        }
    }

    pub fn use_tool(&mut self, tool: Tool, board: &Board) -> Intent {
        let (was_armed, puzzle) = (self.booster.map(Tool::Booster) == Some(tool), self.puzzle.clone());
        if !matches!(tool, Tool::Slot(_)) {
            self.cancel();
        }
        let inputs = &puzzle.rules.inputs;
        match tool {
            Tool::Slot(slot) => self.choose_slot(slot, board),
            Tool::Answer(tile) => self.write(Some(tile), board),
            Tool::Erase => self.write(None, board),
            Tool::Pencil => {
                self.is_pencilling ^= true;
                Intent::Handled
            }
            Tool::Button(number) => Intent::Act(Action::Press(inputs.buttons[number].name.clone())),
            Tool::Booster(number) if matches!(inputs.boosters[number].effect, BoosterEffect::Shuffle) => {
                Intent::Act(Action::Use(inputs.boosters[number].name.clone(), Vec::new()))
            }
            Tool::Booster(number) => {
                self.booster = (!was_armed).then_some(number);
                Intent::Handled
            }
        }
    }

    fn booster_effect(&self) -> Option<&BoosterEffect> {
        self.booster.map(|number| &self.puzzle.rules.inputs.boosters[number].effect)
    }

    fn boost(&mut self, cells: &[Pos]) -> Option<Action> {
        let booster = &self.puzzle.rules.inputs.boosters[self.booster.take()?];
        Some(Action::Use(booster.name.clone(), cells.to_vec()))
    }

    fn swap(&mut self, from: Pos, to: Pos) -> Intent {
        self.hand = Hand::Empty;
        Intent::Act(self.boost(&[from, to]).unwrap_or(Action::Swap(from, to)))
    }

    /// What choosing a cell means, apart from swapping.
    fn tap(&mut self, at: Pos) -> Option<Intent> {
        self.hand = Hand::Empty;
        let tap = self.boost(&[at]).or(self.puzzle.takes(Input::Tap).then_some(Action::Tap(at)));
        tap.map(Intent::Act).or(self.puzzle.rules.inputs.walking.map(|_| Intent::WalkTo(at)))
    }

    fn alt_tap(&mut self, at: Pos) -> Option<Intent> {
        if self.cancel() {
            return Some(Intent::Handled);
        }
        self.puzzle.takes(Input::AltTap).then_some(Intent::Act(Action::AltTap(at)))
    }

    /// Picks up a tile, swaps it with the one in hand, or taps or drops the one in hand.
    fn select(&mut self, at: Pos) -> Intent {
        match self.hand {
            Hand::Tile(held) if self.are_neighbours(held, at) => self.swap(held, at),
            Hand::Tile(held) if held == at => {
                self.hand = Hand::Empty;
                let taps = self.booster.is_none() && self.puzzle.takes(Input::Tap);
                if taps { Intent::Act(Action::Tap(at)) } else { Intent::Handled }
            }
            _ => {
                self.hand = Hand::Tile(at);
                Intent::Handled
            }
        }
    }

    fn are_neighbours(&self, a: Pos, b: Pos) -> bool {
        self.puzzle.grid().axis_between(a, b).is_some()
    }

    /// Leads the path in hand on to a cell, or back to it, and tells whether it went there.
    fn extend_path(&mut self, to: Pos, board: &Board) -> bool {
        let Hand::Path(path) = &mut self.hand else { return false };
        let [earlier @ .., last] = path.as_slice() else { return false };
        if earlier.last() == Some(&to) {
            return path.pop().is_some();
        }
        let (Some(from), Some(next)) = (board.find(*last), board.find(to)) else { return false };

        let goes = !earlier.contains(last)
            && board.grid().axis_between(*last, to).is_some()
            && self.puzzle.path_can_step(board, from, next).is_ok()
            && self.puzzle.path_can_take(board, &Vec::from_iter(path.iter().filter_map(|&at| board.find(at))), next);
        path.extend(goes.then_some(to));
        goes
    }

    /// Plays the path or the line in hand. One that went nowhere is a tap.
    fn let_go(&mut self) -> Option<Intent> {
        match std::mem::take(&mut self.hand) {
            Hand::Path(path) if path.len() > 1 => Some(Intent::Act(Action::Path(path))),
            Hand::Path(path) => self.tap(*path.first()?),
            Hand::Line(at, None) => self.tap(at),
            Hand::Line(_, Some((line, by))) => {
                Some(by.round() as i32).filter(|&by| by != 0).map(|by| Intent::Act(Action::Shift(line, by)))
            }
            Hand::Empty | Hand::Tile(_) | Hand::Piece(_) | Hand::Stroke(..) => None,
        }
    }

    /// Whether a click on a cell of a swapping game is a tap, and not the start of a swap.
    fn click_taps(&self, at: Pos, board: &Board) -> bool {
        let (rules, piece) = (&self.puzzle.rules, board.at(at).piece);
        let fires = !piece.is(Traits::GAP) && piece.tile().is_some_and(|tile| rules.kind(tile).fires_on_tap);
        let any_cell = rules.hooks.inputs.has(Input::Tap) || rules.has_picks();
        self.booster.is_none() && self.hand == Hand::Empty && (fires || any_cell)
    }
}
