//! Carrying a piece by drag, by two taps or by keys, and painting over cells.

use super::{Gestures, Hand, Held, Intent, Source};
use crate::engine::{Action, Body, Input};
use crate::grid::{Board, Dir, Pos};
use crate::view::board::camera::spot;
use crate::view::{Button, Point};

impl Gestures {
    pub fn held(&self) -> Option<&Held> {
        if let Hand::Piece(held) = &self.hand { Some(held) } else { None }
    }

    /// The game has changed, so what is held may have gone, or have other places to go.
    pub fn refresh(&mut self, board: &Board, slots: &[Option<Body>]) {
        if self.slots != slots {
            slots.clone_into(&mut self.slots);
        }
        let Hand::Piece(held) = &mut self.hand else { return };
        let now = match held.source {
            Source::Cell(at) => Held::from_cell(&self.puzzle, board, at),
            Source::Slot(slot) => Held::from_slot(&self.puzzle, board, slots, slot),
        };
        match now.filter(|now| (&now.body, &now.cells) == (&held.body, &held.cells)) {
            Some(now) => held.stops = now.stops,
            None => _ = self.cancel(),
        }
    }

    /// Takes what is in a slot for the keys to move, or puts it back.
    pub(super) fn choose_slot(&mut self, slot: usize, board: &Board) -> Intent {
        let was_held = self.held().is_some_and(|held| held.source == Source::Slot(slot));
        self.cancel();
        if let Some(mut held) = Held::from_slot(&self.puzzle, board, &self.slots, slot).filter(|_| !was_held) {
            let distance = |at: &Pos| (at.x - self.cursor.x).abs() + (at.y - self.cursor.y).abs();
            held.bring_to(held.stops.iter().copied().min_by_key(distance).unwrap_or(self.cursor));
            (self.hand, self.shows_cursor) = (Hand::Piece(held.into()), true);
        }
        Intent::Handled
    }

    /// A press on a cell aims what has been chosen, or takes what is there. Gives the way from the pointer, at the spot
    /// `from`, to the first cell of what it has taken.
    pub(super) fn grab(&mut self, at: Pos, from: Point, board: &Board) -> Option<Point> {
        if let Hand::Piece(held) = &mut self.hand {
            held.aim(Some(at));
            if held.landing().is_some() && !held.cells.contains(&at) {
                return None;
            }
        }
        let held = Held::from_cell(&self.puzzle, board, at);
        let grip = held.as_ref().map(|held| spot(board.grid().topology, held.cells[0]) - from);
        // A piece from a tray stays in hand after a tap where it does not fit.
        if held.is_some() || self.held().is_some_and(|held| !held.cells.is_empty()) {
            self.hand = held.map_or(Hand::Empty, |held| Hand::Piece(held.into()));
        }
        grip
    }

    /// Plays what is held, or puts it back if it cannot land.
    pub(super) fn put_down(&mut self) -> Intent {
        let action = self.held().and_then(|held| held.action(&self.puzzle));
        self.hand = Hand::Empty;
        action.map_or(Intent::Handled, Intent::Act)
    }

    /// A second tap on what is held puts it back, and is the game's own tap.
    pub(super) fn tap_held(&mut self, at: Option<Pos>) -> Intent {
        self.hand = Hand::Empty;
        at.and_then(|at| self.tap(at)).unwrap_or(Intent::Handled)
    }

    pub(super) fn steer_held(&mut self, dir: Dir, board: &Board) -> Option<Intent> {
        let next = self.cell_towards(dir, board);
        let Hand::Piece(held) = &mut self.hand else { return None };
        if held.is_scripted() {
            (held.place, self.cursor) = (Some(next), next);
        } else if held.step(dir, board) {
            self.cursor = match held.action(&self.puzzle) {
                Some(Action::Drag(_, to)) => to,
                _ => held.place.unwrap_or(self.cursor),
            };
        }
        Some(Intent::CursorMoved)
    }

    /// The next cell from the cursor, past any gaps. At the edge, the cursor's own.
    pub(super) fn cell_towards(&self, dir: Dir, board: &Board) -> Pos {
        let ray = std::iter::successors(Some(self.cursor), |at| Some(at.towards(dir))).skip(1);
        ray.take_while(|&at| board.grid().contains(at)).find(|&at| board.find(at).is_some()).unwrap_or(self.cursor)
    }

    pub(super) fn can_paint(&self, button: Button) -> bool {
        match button {
            Button::Primary => self.puzzle.takes(Input::Paint),
            Button::Secondary => self.puzzle.takes(Input::AltPaint),
            Button::Middle => false,
        }
    }

    /// Tells whether the cell is new to the stroke.
    pub(super) fn extend_stroke(&mut self, at: Pos, board: &Board) -> bool {
        let Hand::Stroke(cells, _) = &mut self.hand else { return false };
        let is_new = board.find(at).is_some() && !cells.contains(&at);
        cells.extend(is_new.then_some(at));
        is_new
    }

    /// A stroke of one cell is a tap.
    pub(super) fn end_stroke(&mut self, button: Button) -> Option<Intent> {
        let Hand::Stroke(cells, _) = std::mem::take(&mut self.hand) else { return None };
        Some(Intent::Act(match (button, &cells[..]) {
            (Button::Secondary, &[at]) => Action::AltTap(at),
            (Button::Secondary, _) => Action::AltPaint(cells),
            (_, &[at]) => Action::Tap(at),
            _ => Action::Paint(cells),
        }))
    }
}
