//! Where the player is looking: following, panning and zooming.

use super::Bands;
use super::camera::{Camera, extent, spot};
use crate::grid::{Grid, Pos};
use crate::level::Level;
use crate::view::{Point, Rect};

/// The heights of cells, in units: the most that is dignified, the least that can be read, and
/// that of a board too large to be seen at once.
const LARGEST_CELL: f32 = 160.0;
const SMALLEST_CELL: f32 = 18.0;
const SCROLLING_CELL: f32 = 42.0;
const ZOOM_STEP: f32 = 1.25;
/// Zooming out stops at this many cells across, which bounds the cost of a frame.
const WIDEST_VIEW: f32 = 56.0;
/// Up to these sides, a board or a level's `view` is shown whole however small its cells get.
const LONGEST_SMALL_BOARD: i32 = 24;
const LONGEST_VIEW: i32 = 64;

pub(super) struct Viewpoint {
    grid: Grid,
    /// The columns and rows that the level shows at once.
    view: Option<(i32, i32)>,
    /// Nothing beyond them may be seen.
    is_confined: bool,
    bands: Bands,
    zoom: f32,
    /// The spot that is followed, and how far the player has panned from it.
    anchor: Point,
    pan: Point,
    returning: bool,
}

impl Viewpoint {
    pub fn new(level: &Level, bands: Bands) -> Self {
        let grid = level.puzzle.grid();
        Self {
            grid,
            view: level.view.filter(|_| bands.is_empty()),
            // With no walker to follow, looking round is the only way to the rest of the board.
            is_confined: level.hides_the_rest() && level.puzzle.layout.walker().is_some(),
            bands,
            zoom: 1.0,
            anchor: extent(grid) * 0.5,
            pan: Point::ZERO,
            returning: false,
        }
    }

    /// The viewport takes what it needs from the middle of `room`. Zooming does not change it.
    pub fn camera(&self, room: Rect, unit: f32, is_portrait: bool) -> Camera {
        let Grid { width, height, .. } = self.grid;
        let (width, height) = self.view.map_or((width, height), |(w, h)| (w.min(width), h.min(height)));
        let window = Grid { width, height, ..self.grid };
        let largest = if is_portrait { f32::MAX } else { LARGEST_CELL * unit };
        let room = self.bands.inside(room, largest);
        let longest_whole = if self.view.is_some() { LONGEST_VIEW } else { LONGEST_SMALL_BOARD };
        let (cell, size) = match Camera::largest_cell(window, room).min(largest) {
            // A line is no use beside its clue unless all of it is seen.
            cell if cell >= SMALLEST_CELL * unit || width.max(height) <= longest_whole || !self.bands.is_empty() => {
                (cell.floor(), Camera::size(window, cell))
            }
            _ => {
                let cell = (SCROLLING_CELL * unit).floor().max(1.0);
                let (whole, room) = (Camera::size(self.grid, cell), room.inset(6.0 * unit));
                (cell, Point::new(whole.x.min(room.w), whole.y.min(room.h)).round())
            }
        };
        let corner = (room.centre() - size * 0.5).round();
        Camera::new(self.grid, Rect::new(corner.x, corner.y, size.x, size.y), cell * self.zoom, self.anchor + self.pan)
    }

    /// Takes over where the player was looking.
    pub fn inherit(&mut self, old: Self) {
        *self = Self { view: self.view, is_confined: self.is_confined, bands: self.bands, ..old };
    }

    pub fn follow(&mut self, spot: Point) {
        self.anchor = spot;
    }

    /// Glides back to what it follows.
    pub fn come_back(&mut self) {
        self.returning = self.pan != Point::ZERO;
    }

    pub fn reset(&mut self) {
        self.zoom = 1.0;
        self.come_back();
    }

    pub fn update(&mut self, seconds: f32) {
        if self.returning {
            self.pan = self.pan * (-12.0 * seconds).exp();
            if self.pan.length() < 0.01 {
                (self.pan, self.returning) = (Point::ZERO, false);
            }
        }
    }

    pub fn is_moving(&self) -> bool {
        self.returning
    }

    pub fn look_at(&mut self, spot: Point) {
        if !self.is_confined {
            (self.pan, self.returning) = (spot - self.anchor, false);
        }
    }

    /// Drags the board by so many pixels.
    pub fn drag(&mut self, camera: &Camera, by: Point) {
        self.look_at(camera.spot_at(camera.viewport.centre() - by));
    }

    /// Pans no more than it takes to show a cell.
    pub fn reveal(&mut self, camera: &Camera, at: Pos) {
        let (inner, centre) = (camera.viewport.inset(camera.cell() / 2.0), camera.pixel(spot(self.grid.topology, at)));
        let nearest = Point::new(centre.x.clamp(inner.x, inner.right()), centre.y.clamp(inner.y, inner.bottom()));
        if nearest != centre {
            self.drag(camera, nearest - centre);
        }
    }

    /// Follows two fingers: see [`InputEvent::Pinch`](crate::view::InputEvent::Pinch).
    pub fn pinch(&mut self, camera: &Camera, at: Point, by: Point, scale: f32) {
        let before = self.zoom;
        self.zoom = self.zoomed(camera, scale);
        let centre = camera.viewport.centre();
        self.look_at(camera.spot_at(at - by + (centre - at) * (before / self.zoom)));
    }

    /// Zooms in by so many steps, keeping still what is at `pivot`, or else the middle.
    pub fn zoom(&mut self, camera: &Camera, steps: f32, pivot: Option<Point>) {
        let wanted = self.zoomed(camera, ZOOM_STEP.powf(steps));
        let zoom = if (wanted - 1.0).abs() < 0.04 { 1.0 } else { wanted };
        if let Some(pivot) = pivot.filter(|_| zoom != self.zoom) {
            self.look_at(camera.spot_at(pivot.lerp(camera.viewport.centre(), self.zoom / zoom)));
        }
        self.zoom = zoom;
    }

    /// The zoom after a change by `factor`, as far as that is allowed.
    fn zoomed(&self, camera: &Camera, factor: f32) -> f32 {
        let (Rect { w, h, .. }, whole) = (camera.viewport, camera.bounds());
        let least = (w / whole.w).min(h / whole.h).max(w.max(h) / WIDEST_VIEW / camera.cell());
        let least = if self.is_confined { 1.0 / self.zoom } else { least };
        let most = w.min(h) / 3.0 / camera.cell();
        self.zoom * factor.clamp(least.min(1.0), most.max(1.0))
    }
}
