//! Where the board is in its room. Only zooming and looking around move it while the pointer is over it.

use crate::grid::Grid;
use crate::view::board::{Bands, Camera};
use crate::view::{Point, Rect};

/// In units. A larger board scrolls, and a smaller one does not fill the window.
const CELL_SIZES: (f32, f32) = (12.0, 84.0);
const ZOOM_PER_NOTCH: f32 = 1.2;

/// What a camera is fitted to.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub grid: Grid,
    pub bands: Bands,
    pub room: Rect,
    pub unit: f32,
}

#[derive(Default)]
pub(super) struct Viewport {
    /// In notches of the wheel, from the size that fits.
    zoom: f32,
    focus: Point,
    /// The last camera, and the room that it was for.
    last: Option<(Camera, Rect)>,
}

impl Viewport {
    /// While it `is_held`, a board that grows, or whose clues do, leaves every cell where it was.
    pub fn camera(&mut self, frame: Frame, is_held: bool) -> Camera {
        let held = self.last.filter(|&(_, room)| is_held && room == frame.room);
        let mut camera = held.map_or_else(|| self.fitted(frame), |(camera, _)| camera);
        camera.grid = frame.grid;
        self.last = Some((camera, frame.room));
        camera
    }

    /// Looks so many pixels further.
    pub fn pan(&mut self, camera: &Camera, by: Point) {
        (self.focus, self.last) = (camera.spot_at(camera.viewport.centre() + by), None);
    }

    pub fn zoom_about(&mut self, old: &Camera, frame: Frame, pivot: Point, notches: f32) {
        if notches < 0.0 || old.cell() < (CELL_SIZES.1 * frame.unit).floor() {
            self.zoom = (self.zoom + notches).max(0.0);
        }
        let (held, middle) = (old.spot_at(pivot), old.spot_at(old.viewport.centre()));
        (self.focus, self.last) = (held + (middle - held) * (old.cell() / self.fitted(frame).cell()), None);
    }

    fn fitted(&self, Frame { grid, bands, room, unit }: Frame) -> Camera {
        let (least, most) = CELL_SIZES;
        let room = bands.inside(room, most * unit);
        let fitting = Camera::largest_cell(grid, room).max(least * unit);
        Camera::new(grid, room, (fitting * ZOOM_PER_NOTCH.powf(self.zoom)).min(most * unit), self.focus)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Pos, Topology};

    #[test]
    fn a_board_that_grows_is_fitted_again_only_once_the_pointer_has_left() {
        let frame = |side| {
            let grid = Grid { width: side, height: side, topology: Topology::Square };
            Frame {
                grid,
                bands: Bands::new(grid, &Default::default()),
                room: Rect::new(0.0, 0.0, 500.0, 500.0),
                unit: 1.0,
            }
        };
        let (mut viewport, cell) = (Viewport::default(), Pos::new(2, 3));
        let before = viewport.camera(frame(8), true).rect(cell);
        assert_eq!(viewport.camera(frame(12), true).rect(cell), before);
        assert!(viewport.camera(frame(12), false).rect(cell).w < before.w);
    }
}
