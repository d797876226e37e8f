//! A pointing hand that acts out a move.

use super::Guides;
use crate::engine::Action;
use crate::view::advice::is_secondary;
use crate::view::board::camera::{line_direction, spot};
use crate::view::{Canvas, Colour, Look, Point, Rect, Shape, ease};

/// The seconds of one showing.
pub(in crate::view::board) const HAND_CYCLE: f32 = 1.9;
/// Where the tip of the finger is in the picture, as shares of its side.
const FINGERTIP: Point = Point::new(0.39, 0.08);

enum Stroke {
    Drag(Vec<Point>),
    Taps(Vec<Point>),
    Hold(Point),
}

impl Guides<'_> {
    /// `tool` is where the button or the slot is that the action needs. With no `age` the hand keeps still.
    pub fn draw_hand(&self, canvas: &mut Canvas, action: &Action, tool: Option<Point>, age: Option<f32>) {
        let Some(stroke) = self.stroke(action, tool) else { return };
        let (time, side) = (age.map_or(0.15, |age| age / HAND_CYCLE % 1.0), 54.0 * canvas.unit());
        let (tip, pressed) = match &stroke {
            Stroke::Drag(way) => (along(way, ease::in_out(ease::progress(time, 0.25, 0.45))), 0.15..0.75),
            &Stroke::Hold(at) => (at, 0.15..0.8),
            Stroke::Taps(places) => {
                let each = 1.0 / places.len() as f32;
                let (done, own) = ((time / each).floor(), time / each % 1.0);
                let (from, to) = (places[(done as usize).saturating_sub(1)], places[done as usize]);
                (from.lerp(to, ease::in_out(own / 0.3)), (done + 0.4) * each..(done + 0.65) * each)
            }
        };
        let opacity = (time / 0.1).min((1.0 - time) / 0.1).min(1.0);
        if pressed.contains(&time) {
            let ripple = ease::out((time - pressed.start) * HAND_CYCLE / 0.3);
            let look = Look::tinted(Colour::WHITE.faded(0.45)).scaled(0.4 + 0.6 * ripple);
            canvas.shape(Shape::Disc, Rect::around(tip, side * 0.6, side * 0.6), look);
        }
        let corner = tip - FINGERTIP * side + Point::new(0.0, if pressed.contains(&time) { 0.0 } else { 0.1 * side });
        canvas.icon("hand", Rect::new(corner.x, corner.y, side, side), Look::PLAIN.faded(opacity));
    }

    fn stroke(&self, action: &Action, tool: Option<Point>) -> Option<Stroke> {
        let (camera, board, puzzle) = (self.camera, &self.stage.board, &self.scene.puzzle);
        let cells = Vec::from_iter(action.cells(board).into_iter().map(|at| camera.centre(at)));
        let (first, cell) = (cells.first().copied(), camera.cell());
        if let Some(held) = self.hinted_piece(action) {
            let middle = |at| camera.pixel(spot(camera.grid.topology, at) + held.middle());
            let route = held.route(puzzle, board).map(|route| route.into_iter().map(middle).collect());
            let end = if held.is_scripted() { camera.centre(held.place?) } else { middle(held.place?) };
            let start = tool.or(held.cells.first().copied().map(middle))?;
            return Some(Stroke::Drag(route.unwrap_or(vec![start, end])));
        }
        Some(match *action {
            Action::Swap(..) | Action::Path(_) => Stroke::Drag(cells),
            Action::Shift(line, by) => {
                let by = shortest_turn(by, cells.len());
                let start = *cells.get((cells.len() as i32 - by) as usize / 2)?;
                Stroke::Drag(vec![start, start + line_direction(line) * (by as f32 * cell)])
            }
            Action::Go(dir) => {
                let (middle, reach) =
                    (self.mover(dir), Point::from(dir) * cell.min(camera.viewport.h / 4.0).max(cell / 2.0));
                Stroke::Drag(vec![middle - reach * 0.3, middle + reach * 1.1])
            }
            _ if is_secondary(action, &puzzle.rules) => Stroke::Hold(first?),
            Action::Write(..) | Action::Note(..) => Stroke::Taps([first?].into_iter().chain(tool).collect()),
            _ => Stroke::Taps(Some(Vec::from_iter(tool.into_iter().chain(first))).filter(|taps| !taps.is_empty())?),
        })
    }
}

/// A line that is turned round goes the nearer way.
pub(super) fn shortest_turn(by: i32, length: usize) -> i32 {
    let length = length.max(1) as i32;
    (by + length / 2).rem_euclid(length) - length / 2
}

fn along(way: &[Point], share: f32) -> Point {
    let place = share * (way.len() - 1) as f32;
    way[place as usize].lerp(way[place.ceil() as usize], place.fract())
}
