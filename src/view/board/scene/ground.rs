//! What lies under the tiles: the frame, and the cells or the scenery.

use std::sync::LazyLock;

use image::{Rgba, RgbaImage};

use super::Scene;
use crate::grid::{Board, Offset, Pos, Topology};
use crate::level::scenery::Placed;
use crate::view::board::Camera;
use crate::view::theme::Palette;
use crate::view::{Canvas, Colour, Flip, Look, Picture, Point, Rect, Shape};

/// A white square with round corners, which takes one quad where [`Canvas::rounded`] takes nine.
static SLAB: LazyLock<Picture> =
    LazyLock::new(|| Picture::from_pixels(RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]))).rounded(0.1));

impl Camera {
    /// Fills the shape of a cell, grown by `margin` pixels.
    pub(crate) fn fill_cell(&self, canvas: &mut Canvas, at: Pos, margin: f32, colour: Colour) {
        match self.grid.topology {
            Topology::Square => canvas.picture(&SLAB, self.rect(at).inset(-margin), colour),
            Topology::Hex => self.hexagon(canvas, Shape::Hexagon, at, margin, colour),
        }
    }

    /// Covers a cell to its very edge, for a board that is drawn with no frame behind it.
    pub(in crate::view::board) fn back_cell(&self, canvas: &mut Canvas, at: Pos) {
        match self.grid.topology {
            Topology::Square => canvas.fill(self.rect(at), canvas.colours.well),
            Topology::Hex => self.fill_cell(canvas, at, 1.0, canvas.colours.well),
        }
    }

    pub(crate) fn outline_cell(&self, canvas: &mut Canvas, at: Pos, width: f32, colour: Colour) {
        match self.grid.topology {
            Topology::Square => canvas.outline(self.rect(at), self.cell() * 0.14, width, colour),
            Topology::Hex => self.hexagon(canvas, Shape::HexagonRing(width.max(1.0) as u16), at, 0.0, colour),
        }
    }

    fn hexagon(&self, canvas: &mut Canvas, shape: Shape, at: Pos, margin: f32, colour: Colour) {
        let look = Look { flip: Flip { diagonal: true, ..Flip::default() }, ..Look::tinted(colour) };
        canvas.shape(shape, self.rect(at).inset_by(-margin * 1.155, -margin), look);
    }
}

impl Scene {
    /// A rim that follows the outline of the board, or of the viewport if that shows only a part.
    pub(in crate::view::board) fn draw_frame(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        canvas.with_skin(&self.skin, |canvas| match &self.art.frame {
            Some(picture) => draw_picture_frame(canvas, camera, picture),
            None => self.draw_rim(canvas, camera, board),
        });
    }

    fn draw_rim(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        let shown = camera.shown();
        let is_plain = camera.crops() || self.level.scenery.is_some();
        let scale = if is_plain { shown.w.min(shown.h) / 9.0 } else { camera.cell() };
        let margin = (scale * 0.13).min(shown.w.max(shown.h) / 50.0).round().max(1.0);
        let rim = (margin * 0.3).round().max(1.0);
        let Palette { frame, well, shadow, .. } = canvas.colours;
        let lip = frame.darker(if frame.is_light() || well.is_light() { 0.4 } else { 0.85 });
        let coats = [(lip, margin, rim * 1.5), (frame, margin, 0.0), (well.faded(frame.a), margin - rim, 0.0)];
        let topology = camera.grid.topology;
        let is_cell = |at: Pos| board.find(at).is_some();
        let has_gaps = camera.seen_cells().any(|at| !is_cell(at));
        if is_plain || topology == Topology::Square && !has_gaps {
            let drop = Point::new(0.0, margin);
            canvas.shadow(shown.inset(-margin).moved(drop), margin * 2.0, margin * 2.5, shadow.faded(frame.a));
            for (colour, margin, drop) in coats {
                canvas.rounded(shown.inset(-margin).moved(Point::new(0.0, drop)), margin * 1.8, colour);
            }
            return;
        }
        for (colour, margin, drop) in coats {
            canvas.shifted(Point::new(0.0, drop), |canvas| {
                camera
                    .seen_cells()
                    .filter(|&at| is_cell(at))
                    .for_each(|at| camera.fill_cell(canvas, at, margin, colour));
            });
        }
    }

    pub(super) fn draw_ground(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        if let Some(scenery) = &self.level.scenery {
            if let Some([r, g, b, a]) = scenery.background {
                canvas.fill(camera.bounds(), Colour::rgba([r, g, b, a]));
            }
            let (columns, rows) = camera.seen();
            return canvas.clipped(camera.bounds(), |canvas| {
                scenery.beneath(columns, rows, |at| board.at(at), |placed| self.draw_placed(canvas, camera, placed));
            });
        }
        let (puzzle, seam) = (&self.level.puzzle, (camera.cell() / 64.0).round());
        for at in camera.seen_cells().filter(|&at| board.find(at).is_some()) {
            let Offset { q, r } = camera.grid.topology.offset_of(at);
            let shade = (q - r).rem_euclid(camera.grid.topology.axes().len() as i32) as usize;
            match &self.art.floor[..] {
                // A chequer would hide the regions, and the cells that are given.
                [] if puzzle.rules.inputs.answers.is_some() => {
                    let is_given = board.find(at).is_some_and(|at| puzzle.is_given(at));
                    camera.fill_cell(canvas, at, -seam.max(0.5), canvas.colours.floor[if is_given { 0 } else { 2 }]);
                }
                [] => camera.fill_cell(canvas, at, -seam, canvas.colours.floor[shade]),
                // A square picture cannot fill a hexagon, so its colour does.
                floor if camera.grid.topology == Topology::Hex => {
                    camera.fill_cell(canvas, at, -seam, floor[shade % floor.len()].colour);
                }
                floor => canvas.picture(
                    &floor[(q - r).rem_euclid(floor.len() as i32) as usize].picture,
                    camera.rect(at),
                    Look::PLAIN,
                ),
            }
        }
    }

    /// A Tiled map's tile layers and nothing else, as Tiled draws them.
    pub(in crate::view::board) fn draw_tile_layers(&self, canvas: &mut Canvas, camera: &Camera) {
        if let Some(scenery) = &self.level.scenery {
            let (columns, rows) = camera.seen();
            scenery.tile_layers(columns, rows, |placed| self.draw_placed(canvas, camera, placed));
        }
    }

    fn draw_placed(&self, canvas: &mut Canvas, camera: &Camera, Placed { stamp, area, tint: [r, g, b, a] }: Placed) {
        if let Some(decal) = &self.art.stamps[stamp] {
            let corner = camera.pixel(Point::new(area.x, area.y));
            let rect = Rect::new(corner.x, corner.y, area.width * camera.cell(), area.height * camera.cell());
            canvas.picture(&decal.picture, rect, Look { flip: decal.flip, ..Look::tinted(Colour { r, g, b, a }) });
        }
    }
}

/// The outer thirds of the picture go round the board, and its middle behind it.
fn draw_picture_frame(canvas: &mut Canvas, camera: &Camera, picture: &Picture) {
    let (inner, third) = (camera.shown().snapped(), picture.size() * (1.0 / 3.0));
    let border = (inner.w.max(inner.h) / 26.0).round().max(1.0);
    let slices = |start: f32, length: f32| [(start - border, border), (start, length), (start + length, border)];
    for (row, (y, h)) in (0_u8..).zip(slices(inner.y, inner.h)) {
        for (column, (x, w)) in (0_u8..).zip(slices(inner.x, inner.w)) {
            let part = Rect::new(f32::from(column) * third.x, f32::from(row) * third.y, third.x, third.y);
            canvas.picture(&picture.part(part), Rect::new(x, y, w, h), Look::PLAIN);
        }
    }
}
