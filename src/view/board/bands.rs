//! The room beside a board that its rows' and columns' clues take.

use super::Camera;
use crate::grid::{Dir, Grid, Pos};
use crate::logic::{Clues, Spot};
use crate::view::{Point, Rect};

/// Between a board and its clues, in cells. The frame lies in it.
const GAP: f32 = 0.3;
/// On a board with a longer side the cells are small, so a clue's words need more of one.
const LONG_SIDE: i32 = 15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bands {
    grid: Grid,
    /// How many words deep each is, in the order of [`Spot::SIDES`].
    depths: [usize; 4],
}

impl Bands {
    pub fn new(grid: Grid, clues: &Clues) -> Self {
        Self { grid, depths: Spot::SIDES.map(|(_, side)| clues.depth(side)) }
    }

    /// With room for a word on every side.
    #[cfg(feature = "window")]
    pub fn all_round(self) -> Self {
        Self { depths: self.depths.map(|depth| depth.max(1)), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.depths == [0; 4]
    }

    /// How deep one word is, in cells.
    fn pitch(&self) -> f32 {
        if self.grid.width.max(self.grid.height) > LONG_SIDE { 0.85 } else { 0.66 }
    }

    /// To the left, to the right, above and below, in pixels.
    fn sizes(&self, cell: f32) -> [f32; 4] {
        self.depths.map(|depth| if depth == 0 { 0.0 } else { (GAP + depth as f32 * self.pitch()) * cell })
    }

    /// The width and height of a board with its clues.
    pub fn size(&self, cell: f32) -> Point {
        let [left, right, top, bottom] = self.sizes(cell).map(f32::ceil);
        Camera::size(self.grid, cell) + Point::new(left + right, top + bottom)
    }

    /// What is left of `room` for a board with cells of this height.
    pub fn cut(&self, room: Rect, cell: f32) -> Rect {
        let [left, right, top, bottom] = self.sizes(cell).map(f32::ceil);
        Rect::from_edges(room.x + left, room.y + top, room.right() - right, room.bottom() - bottom)
    }

    /// What is left of `room` for a board that is as large as it can be, with cells no higher than `largest`.
    pub fn inside(&self, room: Rect, largest: f32) -> Rect {
        let [left, right, top, bottom] = self.sizes(1.0);
        let (columns, rows) = (self.grid.width as f32 + left + right, self.grid.height as f32 + top + bottom);
        self.cut(room, (room.w / columns).min(room.h / rows).min(largest))
    }

    /// The cell that the clues are measured by. Zooming in does not enlarge it.
    fn cell(&self, camera: &Camera) -> f32 {
        let Rect { w, h, .. } = camera.viewport;
        camera.cell().min(w / self.grid.width as f32).min(h / self.grid.height as f32)
    }

    /// A rectangle that has the board, widened by the clues.
    pub fn around(&self, board: Rect, camera: &Camera) -> Rect {
        let [left, right, top, bottom] = self.sizes(self.cell(camera));
        Rect::from_edges(board.x - left, board.y - top, board.right() + right, board.bottom() + bottom)
    }

    /// All of the band on one side.
    pub fn band(&self, camera: &Camera, side: Dir) -> Rect {
        let (board, gap) = (camera.shown(), GAP * self.cell(camera));
        let all = self.around(board, camera);
        match side {
            Dir::Left => Rect::from_edges(all.x, board.y, board.x - gap, board.bottom()),
            Dir::Right => Rect::from_edges(board.right() + gap, board.y, all.right(), board.bottom()),
            Dir::Up => Rect::from_edges(board.x, all.y, board.right(), board.y - gap),
            Dir::Down => Rect::from_edges(board.x, board.bottom() + gap, board.right(), all.bottom()),
        }
    }

    /// The part of a band that is beside one row or column.
    pub fn lane(&self, camera: &Camera, side: Dir, number: i32) -> Rect {
        let (band, line) = (self.band(camera, side), camera.rect(Pos::new(number, number)));
        if side.is_vertical() { Rect { x: line.x, w: line.w, ..band } } else { Rect { y: line.y, h: line.h, ..band } }
    }

    /// The places of a clue's words in their lane, in reading order. They stand close to the board.
    pub fn places(&self, camera: &Camera, side: Dir, number: i32, words: usize) -> impl Iterator<Item = Rect> + use<> {
        let (mut lane, pitch) = (self.lane(camera, side, number), self.pitch() * self.cell(camera));
        let mut used = match side {
            Dir::Left => lane.cut_right(pitch * words as f32),
            Dir::Up => lane.cut_bottom(pitch * words as f32),
            Dir::Right | Dir::Down => lane,
        };
        (0..words).map(move |_| if side.is_vertical() { used.cut_top(pitch) } else { used.cut_left(pitch) })
    }
}
