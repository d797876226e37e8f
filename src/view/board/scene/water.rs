//! The water of a board whose gravity rises with a counter.

use std::f32::consts::TAU;

use crate::engine::Puzzle;
use crate::grid::{Board, Pos, Topology};
use crate::view::board::Camera;
use crate::view::{Canvas, Colour, Point, Rect, Shape};

const DEEP: Colour = Colour::hex(0x1678d8);
const SHALLOW: Colour = Colour::hex(0x5fdcff);
/// In rows a second.
const SPEED: f32 = 2.2;
/// The straight stretches that make up the wave across one cell.
const STRETCHES: u8 = 8;

pub(super) struct Water {
    board: usize,
    /// In rows.
    depth: f32,
    shown: f32,
}

impl Water {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { board: 0, depth: puzzle.terrain.depth as f32, shown: puzzle.terrain.depth as f32 }
    }

    pub fn follow(&mut self, puzzle: &Puzzle, board: usize, seconds: f32) {
        self.depth = puzzle.terrain.depth as f32;
        let (behind, is_new) = (self.depth - self.shown, std::mem::replace(&mut self.board, board) != board);
        let most = SPEED * seconds * behind.abs().max(1.0);
        self.shown = if is_new || behind.abs() <= most { self.depth } else { self.shown + most.copysign(behind) };
    }

    pub fn is_still(&self) -> bool {
        self.shown == self.depth
    }

    pub fn draw_under(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        for (at, wet) in self.wet_cells(camera, board) {
            let below = (at.y as f32 + self.shown - camera.grid.height as f32) / 4.0;
            fill(canvas, camera, at, wet, SHALLOW.mix(DEEP, (0.45 + below).min(1.0)).faded(0.62));
        }
    }

    /// A thin wash over the tiles, with bubbles and the surface.
    pub fn draw_over(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        for (at, wet) in self.wet_cells(camera, board) {
            fill(canvas, camera, at, wet, SHALLOW.faded(0.08));
            let rect = camera.rect(at);
            if wet == 1.0 && (at.x * 2 + at.y * 3) % 5 < 2 {
                for (x, y, size) in [(0.08, 0.2, 0.11), (0.15, 0.08, 0.07)] {
                    let bubble = Rect::around(rect.origin() + Point::new(x, y) * rect.w, rect.w * size, rect.w * size);
                    canvas.shape(Shape::Disc, bubble, Colour::WHITE.faded(0.4));
                }
            }
            if at.y as f32 <= camera.grid.height as f32 - self.shown {
                self.draw_surface(canvas, rect, wet);
            }
        }
    }

    /// The wave rolls while the water rises.
    fn draw_surface(&self, canvas: &mut Canvas, cell: Rect, wet: f32) {
        let point = |stretch: u8| {
            let along = f32::from(stretch) / f32::from(STRETCHES);
            let swell = 0.03 * ((along + self.shown) * TAU).sin();
            Point::new(cell.x + cell.w * along, cell.bottom() - cell.h * (wet + swell))
        };
        for (width, colour) in [(0.085, SHALLOW), (0.035, Colour::WHITE)] {
            (0..STRETCHES).for_each(|stretch| canvas.line(point(stretch), point(stretch + 1), cell.h * width, colour));
        }
    }

    /// Each with the share of it that is under water.
    fn wet_cells(&self, camera: &Camera, board: &Board) -> impl Iterator<Item = (Pos, f32)> {
        let wet = |at: Pos| (at, (self.shown - (camera.grid.height - 1 - at.y) as f32).min(1.0));
        let cells = camera.seen_cells().take_while(|_| self.shown > 0.0);
        cells.filter(|&at| board.find(at).is_some()).map(wet).filter(|&(_, wet)| wet > 0.0)
    }
}

fn fill(canvas: &mut Canvas, camera: &Camera, at: Pos, wet: f32, colour: Colour) {
    let mut rect = camera.rect(at);
    match camera.grid.topology {
        Topology::Square => canvas.fill(rect.cut_bottom(rect.h * wet), colour),
        Topology::Hex => camera.fill_cell(canvas, at, 0.0, colour.faded(wet)),
    }
}
