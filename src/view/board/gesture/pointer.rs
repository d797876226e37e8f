//! Clicks and drags.

use super::{Drag, Gestures, Hand, Held, Intent, Source};
use crate::engine::{Action, Input, Line};
use crate::grid::{Board, Dir, Pos};
use crate::view::board::Camera;
use crate::view::{Button, InputEvent, Point};

/// How far a drag goes before it swaps or swipes, as a share of a cell.
const DRAG_REACH: f32 = 1.0 / 3.0;
/// A line starts to follow the pointer sooner.
const SHIFT_REACH: f32 = 0.15;
/// A path enters a cell this near its middle, so that it does not catch on corners.
const PATH_REACH: f32 = 0.55;
/// A piece from a tray is held so many cells above a finger, which would hide it.
const ABOVE_FINGER: f32 = 1.6;

/// A button that is down.
#[derive(Clone, Copy)]
pub(super) struct Press {
    button: Button,
    cell: Option<Pos>,
    start: Point,
    last: Point,
    /// It has become a drag, so letting go is no click.
    dragged: bool,
    /// From the pointer to the first cell of the piece that it has taken, in cells.
    grip: Option<Point>,
    /// That piece was in hand already.
    is_second_tap: bool,
}

impl Press {
    fn new(button: Button, cell: Option<Pos>, pixel: Point) -> Self {
        Self { button, cell, start: pixel, last: pixel, dragged: false, grip: None, is_second_tap: false }
    }
}

impl Gestures {
    pub fn pointer(&mut self, input: InputEvent, camera: &Camera, board: &Board) -> Option<Intent> {
        let cell_at = |pixel| camera.cell_at(pixel).filter(|&at| board.find(at).is_some());
        match input {
            InputEvent::PointerDown(pixel, button) => self.press_at(pixel, button, cell_at(pixel), camera, board),
            InputEvent::PointerMoved(pixel)
                if self.press.is_none_or(|press| press.grip.is_none())
                    && let Hand::Piece(held) = &mut self.hand =>
            {
                held.aim(cell_at(pixel));
                self.shows_cursor = false;
                None
            }
            InputEvent::PointerMoved(pixel) => self.move_to(pixel, camera, board),
            InputEvent::PointerUp(pixel, button) if self.press.is_some_and(|press| press.button == button) => {
                // A quick flick may bring no movement between its two ends.
                let moved = self.move_to(pixel, camera, board).filter(|intent| *intent != Intent::Handled);
                let press = self.press.take()?;
                moved.or_else(|| self.release(press, board))
            }
            // The finger goes on to paint as the secondary button does.
            InputEvent::LongPress(_)
                if self.can_paint(Button::Secondary)
                    && let Hand::Stroke(_, button) = &mut self.hand =>
            {
                *button = Button::Secondary;
                Some(Intent::Handled)
            }
            InputEvent::LongPress(_) if self.puzzle.takes(Input::AltTap) => {
                let at = self.press.filter(|press| !press.dragged)?.cell?;
                self.cancel();
                self.alt_tap(at)
            }
            InputEvent::Focus(false) | InputEvent::PointerCancelled if self.press.is_some() => {
                self.cancel().then_some(Intent::Handled)
            }
            _ => None,
        }
    }

    /// The primary button goes down on a slot of a tray.
    pub fn press_slot(&mut self, slot: usize, pixel: Point, is_finger: bool, board: &Board) -> Option<Intent> {
        let is_second_tap = self.held().is_some_and(|held| held.source == Source::Slot(slot));
        self.cancel();
        let held = Held::from_slot(&self.puzzle, board, &self.slots, slot)?;
        let grip = Some(Point::new(0.0, if is_finger { -ABOVE_FINGER } else { 0.0 }) - held.middle());
        self.press = Some(Press { grip, is_second_tap, ..Press::new(Button::Primary, None, pixel) });
        (self.hand, self.shows_cursor) = (Hand::Piece(held.into()), false);
        Some(Intent::Handled)
    }

    fn press_at(
        &mut self,
        pixel: Point,
        button: Button,
        cell: Option<Pos>,
        camera: &Camera,
        board: &Board,
    ) -> Option<Intent> {
        if button != Button::Primary && self.press.is_some() {
            return self.cancel().then_some(Intent::Handled);
        }
        let is_on_board = camera.viewport.contains(pixel) || self.drag() == Some(Drag::Swipe);
        self.press = is_on_board.then(|| Press::new(button, cell, pixel));
        self.shows_cursor = self.has_keypad();
        if let Some(at) =
            cell.filter(|_| self.drag() == Some(Drag::Paint) && self.held().is_none() && self.can_paint(button))
        {
            self.put_cursor(at);
            self.hand = Hand::Stroke(vec![at], button);
            return None;
        }
        let at = cell.filter(|_| button == Button::Primary)?;
        self.put_cursor(at);
        if self.held().is_some() || self.drag() == Some(Drag::Piece) {
            let before = self.held().map(|held| held.cells.clone());
            let grip = self.grab(at, camera.spot_at(pixel), board)?;
            let is_second_tap = before.as_ref() == self.held().map(|held| &held.cells);
            self.press = self.press.map(|press| Press { grip: Some(grip), is_second_tap, ..press });
            return Some(Intent::Handled);
        }
        match self.drag()? {
            Drag::Path => self.hand = Hand::Path(vec![at]),
            Drag::Shift => self.hand = Hand::Line(at, None),
            Drag::Piece | Drag::Swap | Drag::Paint | Drag::Swipe => return None,
        }
        Some(Intent::Handled)
    }

    fn move_to(&mut self, pixel: Point, camera: &Camera, board: &Board) -> Option<Intent> {
        let before = self.press?;
        let (moved, cell) = (pixel - before.start, camera.cell());
        let is_far = moved.length() >= cell * DRAG_REACH;
        let is_new_drag = is_far && !before.dragged;
        self.press = Some(Press { last: pixel, dragged: before.dragged || is_far, ..before });
        match (&mut self.hand, before.grip) {
            (Hand::Piece(held), Some(grip)) if is_far || before.dragged || held.slides() => {
                held.follow(camera.spot_at(pixel) + grip, camera.cell_at(pixel));
                return None;
            }
            (Hand::Piece(_), _) => return None,
            (Hand::Stroke(..), _) => {
                return self.trace(before.last, pixel, camera, |gestures, at| gestures.extend_stroke(at, board));
            }
            _ => {}
        }
        match self.drag().filter(|_| before.button == Button::Primary) {
            Some(Drag::Swap) if is_new_drag => {
                let (from, topology) = (before.cell?, camera.grid.topology);
                let closeness = |&to: &Pos| {
                    let way = camera.centre(to) - camera.centre(from);
                    way.dot(moved) / way.length()
                };
                let neighbours = topology.around().map(|offset| topology.moved(from, offset));
                let to = neighbours.max_by(|a, b| closeness(a).total_cmp(&closeness(b)))?;
                board.find(to).map(|_| self.swap(from, to))
            }
            Some(Drag::Swipe) if is_new_drag => Some(Intent::Act(Action::Go(direction(moved)))),
            Some(Drag::Path) => self.trace(before.last, pixel, camera, |gestures, at| gestures.extend_path(at, board)),
            Some(Drag::Shift) => {
                let Hand::Line(at, shifted) = &mut self.hand else { return None };
                let Point { x, y } = camera.spot_at(pixel) - camera.spot_at(before.start);
                // Near its start a drag may still change between the row and the column.
                let is_row = match *shifted {
                    Some((line, by)) if by.abs() >= 0.5 => matches!(line, Line::Row(_)),
                    None if moved.length() < cell * SHIFT_REACH => return None,
                    _ => x.abs() >= y.abs(),
                };
                *shifted = Some(if is_row { (Line::Row(at.y), x) } else { (Line::Column(at.x), y) });
                None
            }
            None if camera.crops() && (is_far || before.dragged) => Some(Intent::Pan(pixel - before.last)),
            // With nothing to drag, an unsteady click still counts while it stays in its cell.
            None if camera.cell_at(pixel) == before.cell => {
                self.press = Some(Press { last: pixel, dragged: false, ..before });
                None
            }
            _ => None,
        }
    }

    /// Leads a path or a stroke through the cells between two pixels, since a fast pointer skips some.
    fn trace(
        &mut self,
        from: Point,
        to: Point,
        camera: &Camera,
        extend: impl Fn(&mut Self, Pos) -> bool,
    ) -> Option<Intent> {
        let samples = ((to - from).length() / camera.cell() * 4.0).clamp(1.0, 256.0) as u16;
        let mut changed = false;
        for pixel in (1..=samples).map(|sample| from.lerp(to, f32::from(sample) / f32::from(samples))) {
            let is_near = |&at: &Pos| (camera.centre(at) - pixel).length() < camera.cell() * PATH_REACH;
            changed |= camera.cell_at(pixel).filter(is_near).is_some_and(|at| extend(self, at));
        }
        changed.then_some(Intent::Handled)
    }

    fn release(&mut self, press: Press, board: &Board) -> Option<Intent> {
        let clicked = press.cell.filter(|_| !press.dragged);
        match &mut self.hand {
            &mut Hand::Stroke(_, button) => return self.end_stroke(button),
            Hand::Piece(_) if press.button != Button::Primary => {}
            Hand::Piece(held) if press.dragged || press.grip.is_none() && held.landing().is_some() => {
                return Some(self.put_down());
            }
            Hand::Piece(_) if press.is_second_tap => return Some(self.tap_held(clicked)),
            // One tap chooses it, and the next says where it goes.
            Hand::Piece(held) => {
                held.aim(None);
                return None;
            }
            _ => {}
        }
        match (press.button, self.drag()) {
            (Button::Primary, Some(Drag::Path | Drag::Shift)) => {
                let went_nowhere = matches!(&self.hand, Hand::Path(path) if path.len() < 2);
                self.let_go().filter(|_| !(went_nowhere && press.dragged))
            }
            (Button::Primary, Some(Drag::Swap)) if !self.click_taps(clicked?, board) => Some(self.select(clicked?)),
            (Button::Primary, _) => self.tap(clicked?),
            (Button::Secondary, _) => self.alt_tap(clicked?),
            (Button::Middle, _) => None,
        }
    }
}

fn direction(moved: Point) -> Dir {
    match (moved.x.abs() >= moved.y.abs(), moved.x > 0.0, moved.y > 0.0) {
        (true, true, _) => Dir::Right,
        (true, false, _) => Dir::Left,
        (false, _, true) => Dir::Down,
        (false, _, false) => Dir::Up,
    }
}
