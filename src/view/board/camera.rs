//! Where cells land on the screen, and which cell is under a pixel.
//!
//! A *spot* is a place on the board, measured in columns and rows from its top left corner.

use std::ops::Range;

use crate::engine::Line;
use crate::grid::{Dir, Grid, Pos, Topology};
use crate::view::{Point, Rect};

/// The distance between two columns of hexagons, as a share of a hexagon's height.
const HEX_PITCH: f32 = 0.866;

/// The spot at the middle of a cell.
pub(crate) fn spot(topology: Topology, Pos { x, y }: Pos) -> Point {
    match topology {
        Topology::Square => Point::new(x as f32 + 0.5, y as f32 + 0.5),
        Topology::Hex => Point::new(x as f32 + 2.0 / 3.0, y as f32 + 0.5 + 0.5 * (x & 1) as f32),
    }
}

/// A step of one along a row or a column.
pub(super) fn line_direction(line: Line) -> Point {
    Point::from(if matches!(line, Line::Row(_)) { Dir::Right } else { Dir::Down })
}

/// The spot at the far corner of a board.
pub(super) fn extent(grid: Grid) -> Point {
    let (width, height) = (grid.width as f32, grid.height as f32);
    match grid.topology {
        Topology::Square => Point::new(width, height),
        Topology::Hex => Point::new(width + 1.0 / 3.0, height + if grid.width > 1 { 0.5 } else { 0.0 }),
    }
}

/// One way of looking at a board. Cells are a whole number of pixels apart, so that sprites stay
/// crisp and terrain has no seams.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    pub grid: Grid,
    /// The part of the frame that shows the board.
    pub viewport: Rect,
    /// Pixels from column to column, and from row to row.
    pitch: Point,
    /// Where the board's top left corner is.
    origin: Point,
}

impl Camera {
    /// Has the spot `focus` as near the middle as it can be without showing what is beyond an edge.
    pub fn new(grid: Grid, viewport: Rect, cell: f32, focus: Point) -> Self {
        let (pitch, size) = (Self::pitch(grid, cell), Self::size(grid, cell));
        let place = |start: f32, room: f32, size: f32, focus: f32| match room - size {
            spare if spare >= 0.0 => (start + spare / 2.0).round(),
            lacking => (start + (room / 2.0 - focus).clamp(lacking, 0.0)).round(),
        };
        let origin = Point::new(
            place(viewport.x, viewport.w, size.x, focus.x * pitch.x),
            place(viewport.y, viewport.h, size.y, focus.y * pitch.y),
        );
        Self { grid, viewport, pitch, origin }
    }

    /// Shows the whole board in the middle of `room`, with space for its frame.
    pub fn fitting(grid: Grid, room: Rect) -> Self {
        Self::new(grid, room, Self::largest_cell(grid, room), Point::ZERO)
    }

    /// The height of the largest cell with which the whole board and its frame fit in `room`.
    pub fn largest_cell(grid: Grid, room: Rect) -> f32 {
        let Point { x: columns, y: rows } = extent(grid);
        // In cells. The frame of a small board is thinner than its cells would make it.
        let frame = (0.06 * columns.max(rows)).min(0.4);
        let narrowing = if grid.topology == Topology::Hex { HEX_PITCH } else { 1.0 };
        (room.w / (columns * narrowing + frame)).min(room.h / (rows + frame)).floor().max(1.0)
    }

    /// The width and height of a board in pixels, with cells this high.
    pub fn size(grid: Grid, cell: f32) -> Point {
        let (pitch, extent) = (Self::pitch(grid, cell), extent(grid));
        Point::new((pitch.x * extent.x).ceil(), (pitch.y * extent.y).ceil())
    }

    fn pitch(grid: Grid, cell: f32) -> Point {
        let cell = cell.floor().max(1.0);
        Point::new(if grid.topology == Topology::Hex { (cell * HEX_PITCH).round() } else { cell }, cell)
    }

    /// The height of a cell.
    pub fn cell(&self) -> f32 {
        self.pitch.y
    }

    /// The whole board, seen or not.
    pub fn bounds(&self) -> Rect {
        let size = Self::size(self.grid, self.cell());
        Rect::new(self.origin.x, self.origin.y, size.x, size.y)
    }

    /// The part of it that is seen.
    pub fn shown(&self) -> Rect {
        self.bounds().intersection(self.viewport)
    }

    /// Whether some of the board is out of sight.
    pub fn crops(&self) -> bool {
        self.bounds().w > self.viewport.w || self.bounds().h > self.viewport.h
    }

    pub fn pixel(&self, spot: Point) -> Point {
        self.origin + Point::new(spot.x * self.pitch.x, spot.y * self.pitch.y)
    }

    pub fn spot_at(&self, pixel: Point) -> Point {
        let offset = pixel - self.origin;
        Point::new(offset.x / self.pitch.x, offset.y / self.pitch.y)
    }

    pub fn centre(&self, at: Pos) -> Point {
        self.pixel(spot(self.grid.topology, at))
    }

    /// The two ends of the edge between neighbours.
    pub fn edge(&self, a: Pos, b: Pos) -> [Point; 2] {
        let half_side = self.cell() * if self.grid.topology == Topology::Hex { 0.289 } else { 0.5 };
        let way = self.centre(b) - self.centre(a);
        let (middle, along) = (self.centre(a) + way * 0.5, Point::new(-way.y, way.x) * (half_side / way.length()));
        [middle - along, middle + along]
    }

    /// The box round a cell.
    pub fn rect(&self, at: Pos) -> Rect {
        let widening = if self.grid.topology == Topology::Hex { 4.0 / 3.0 } else { 1.0 };
        Rect::around(self.centre(at), self.pitch.x * widening, self.pitch.y)
    }

    /// The square that a tile fills when its middle is at `spot`.
    pub fn tile_rect(&self, spot: Point) -> Rect {
        let side = if self.grid.topology == Topology::Hex { (self.cell() * 0.86).round() } else { self.cell() };
        Rect::around(self.pixel(spot), side, side)
    }

    /// The square that a tile fills when it rests in a cell.
    pub fn tile_rect_at(&self, at: Pos) -> Rect {
        self.tile_rect(spot(self.grid.topology, at))
    }

    /// The cell or gap that is shown at a pixel.
    pub fn cell_at(&self, pixel: Point) -> Option<Pos> {
        // In whole numbers, so that no rounding moves a pixel across an edge far from the origin.
        let along = |pixel: f32, origin: f32, pitch: f32| {
            (pixel.floor() as i32).saturating_sub(origin as i32).div_euclid(pitch as i32)
        };
        if !self.viewport.contains(pixel) {
            return None;
        }
        let square = Pos::new(along(pixel.x, self.origin.x, self.pitch.x), along(pixel.y, self.origin.y, self.pitch.y));
        let at = match self.grid.topology {
            Topology::Square => square,
            Topology::Hex => [(0, 0), (0, -1), (-1, 0), (-1, -1)]
                .map(|(x, y)| Pos::new(square.x + x, square.y + y))
                .into_iter()
                .min_by(|&a, &b| (self.centre(a) - pixel).length().total_cmp(&(self.centre(b) - pixel).length()))?,
        };
        self.grid.contains(at).then_some(at)
    }

    /// The columns and rows of which anything is in the viewport.
    pub fn seen(&self) -> (Range<i32>, Range<i32>) {
        let first = self.spot_at(self.viewport.origin());
        let last = self.spot_at(Point::new(self.viewport.right(), self.viewport.bottom()));
        let overhang = i32::from(self.grid.topology == Topology::Hex);
        let span =
            |from: f32, to: f32, side: i32| (from.floor() as i32 - overhang).max(0)..(to.ceil() as i32).min(side);
        (span(first.x, last.x, self.grid.width), span(first.y, last.y, self.grid.height))
    }

    /// Those cells and gaps, in reading order.
    pub fn seen_cells(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let (columns, rows) = self.seen();
        rows.flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;

    fn any_camera(random: &mut Stream) -> Camera {
        let mut up_to = |most: usize| 1 + random.below(most);
        let longest = [12, 1024][up_to(2) - 1];
        let topology = [Topology::Square, Topology::Hex][up_to(2) - 1];
        let grid = Grid { width: up_to(longest) as i32, height: up_to(longest) as i32, topology };
        let density = [1.0, 1.25, 1.5, 1.75, 2.0, 3.0][up_to(6) - 1];
        let [x, y, w, h, cell] = [300, 300, 1600, 1000, 120].map(|most| (3 + up_to(most)) as f32 * density);
        let focus = Point::new(up_to(110_000) as f32, up_to(110_000) as f32) * 0.01;
        Camera::new(grid, Rect::new(x, y, w, h).snapped(), cell, focus)
    }

    #[test]
    fn cells_and_pixels_are_inverses_at_any_scroll_zoom_and_density() {
        let mut random = Stream::new(1, 0);
        let mut picked = 0;
        for _ in 0..2000 {
            let camera = any_camera(&mut random);
            for at in camera.seen_cells().step_by(7).take(40) {
                let centre = camera.centre(at);
                assert_eq!(camera.cell_at(centre), camera.viewport.contains(centre).then_some(at), "{camera:?}");
            }
            for _ in 0..40 {
                let Rect { x, y, w, h } = camera.viewport;
                let [across, down] = [w, h].map(|side| random.below(side as usize * 8) as f32 / 8.0);
                let pixel = Point::new(x + across, y + down);
                let (columns, rows) = camera.seen();
                match (camera.cell_at(pixel), camera.grid.topology) {
                    (Some(at), topology) => {
                        let slack = if topology == Topology::Hex { 1.0 } else { 0.0 };
                        assert!(camera.rect(at).inset(-slack).contains(pixel), "{pixel:?} in {camera:?}");
                        assert!(topology == Topology::Hex || columns.contains(&at.x) && rows.contains(&at.y));
                        picked += 1;
                    }
                    (None, Topology::Square) => assert!(!camera.bounds().contains(pixel), "{pixel:?} in {camera:?}"),
                    (None, Topology::Hex) => {}
                }
            }
        }
        assert!(picked > 30_000);
    }

    #[test]
    fn it_stops_at_the_edges() {
        let grid = Grid { width: 14, height: 14, topology: Topology::Square };
        let seen_from = |x, y| {
            Camera::new(grid, Rect::new(7.0, 9.0, 250.0, 250.0), 50.0, spot(grid.topology, Pos::new(x, y))).seen()
        };
        assert_eq!(seen_from(0, 1), (0..5, 0..5));
        assert_eq!(seen_from(6, 13), (4..9, 9..14));
    }
}
