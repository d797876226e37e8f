//! Clicks and drags.

use super::{Drag, Gestures, Hand, Intent};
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

/// A button that is down.
#[derive(Clone, Copy)]
pub(super) struct Press {
    button: Button,
    cell: Option<Pos>,
    start: Point,
    last: Point,
    /// It has become a drag, so letting go is no click.
    dragged: bool,
}

impl Gestures {
    pub fn pointer(&mut self, input: InputEvent, camera: &Camera, board: &Board) -> Option<Intent> {
        let cell_at = |pixel| camera.cell_at(pixel).filter(|&at| board.find(at).is_some());
        match input {
            InputEvent::PointerDown(pixel, button) => self.press_at(pixel, button, cell_at(pixel), camera),
            InputEvent::PointerMoved(pixel) => self.move_to(pixel, camera, board),
            InputEvent::PointerUp(pixel, button) if self.press.is_some_and(|press| press.button == button) => {
                // A quick flick may bring no movement between its two ends.
                let moved = self.move_to(pixel, camera, board).filter(|intent| *intent != Intent::Handled);
                let press = self.press.take()?;
                moved.or_else(|| self.release(press, board))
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

    fn press_at(&mut self, pixel: Point, button: Button, cell: Option<Pos>, camera: &Camera) -> Option<Intent> {
        if button != Button::Primary && self.press.is_some() {
            return self.cancel().then_some(Intent::Handled);
        }
        let is_on_board = camera.viewport.contains(pixel) || self.drag() == Some(Drag::Swipe);
        self.press = is_on_board.then_some(Press { button, cell, start: pixel, last: pixel, dragged: false });
        self.shows_cursor = false;
        let at = cell.filter(|_| button == Button::Primary)?;
        self.put_cursor(at);
        match self.drag()? {
            Drag::Path => self.hand = Hand::Path(vec![at]),
            Drag::Shift => self.hand = Hand::Line(at, None),
            Drag::Swap | Drag::Swipe => return None,
        }
        Some(Intent::Handled)
    }

    fn move_to(&mut self, pixel: Point, camera: &Camera, board: &Board) -> Option<Intent> {
        let before = self.press?;
        let (moved, cell) = (pixel - before.start, camera.cell());
        let is_far = moved.length() >= cell * DRAG_REACH;
        let is_new_drag = is_far && !before.dragged;
        self.press = Some(Press { last: pixel, dragged: before.dragged || is_far, ..before });
        match self.drag().filter(|_| before.button == Button::Primary) {
            Some(Drag::Swap) if is_new_drag => {
                let (from, topology) = (before.cell?, camera.grid.topology);
                let closeness = |&to: &Pos| {
                    let way = camera.centre(to) - camera.centre(from);
                    (way.x * moved.x + way.y * moved.y) / way.length()
                };
                let neighbours = topology.around().map(|offset| topology.moved(from, offset));
                let to = neighbours.max_by(|a, b| closeness(a).total_cmp(&closeness(b)))?;
                board.find(to).map(|_| self.swap(from, to))
            }
            Some(Drag::Swipe) if is_new_drag => Some(Intent::Act(Action::Go(direction(moved)))),
            Some(Drag::Path) => self.trace(before.last, pixel, camera, board),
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

    /// Leads the path through the cells between two pixels, since a fast pointer skips some.
    fn trace(&mut self, from: Point, to: Point, camera: &Camera, board: &Board) -> Option<Intent> {
        let samples = ((to - from).length() / camera.cell() * 4.0).clamp(1.0, 256.0) as u16;
        let mut changed = false;
        for pixel in (1..=samples).map(|sample| from.lerp(to, f32::from(sample) / f32::from(samples))) {
            let is_near = |&at: &Pos| (camera.centre(at) - pixel).length() < camera.cell() * PATH_REACH;
            changed |= camera.cell_at(pixel).filter(is_near).is_some_and(|at| self.extend_path(at, board));
        }
        changed.then_some(Intent::Handled)
    }

    fn release(&mut self, press: Press, board: &Board) -> Option<Intent> {
        let clicked = press.cell.filter(|_| !press.dragged);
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
