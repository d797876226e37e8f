//! A whole world in a small picture.

use image::{Rgba, RgbaImage};

use super::Scene;
use crate::grid::{Board, Pos, Tile};
use crate::level::LARGE_SIDE;
use crate::view::board::camera::{Camera, extent};
use crate::view::{Canvas, Colour, Look, Picture, Point, Rect, Shape, theme};

/// The most cells that are looked at along a side.
const SAMPLES: i32 = 160;

pub(crate) struct Minimap {
    picture: Picture,
}

impl Minimap {
    /// Where there is a walker, this maps only what stays put, and so is never out of date.
    pub(super) fn of(scene: &Scene, board: &Board) -> Option<Self> {
        let (grid, rules) = (board.grid(), &scene.level.puzzle.rules);
        let longest =
            Some(grid.width.max(grid.height)).filter(|&side| side >= LARGE_SIDE && !scene.level.hides_the_rest())?;
        let [width, height] = [grid.width, grid.height].map(|side| (side * SAMPLES / longest).clamp(1, side));
        let is_mapped = |&tile: &Tile| {
            let kind = rules.kind(tile);
            rules.inputs.walking.is_none() || kind.fixed || kind.layer != crate::grid::Layer::Main
        };
        let colour_at = |at: Pos| {
            let mut colour = board.find(at).map_or(scene.skin.colours.well, |_| scene.skin.colours.floor[1]);
            if let Some(scenery) = &scene.level.scenery {
                scenery.beneath(
                    at.x..at.x + 1,
                    at.y..at.y + 1,
                    |at| board.at(at),
                    |placed| {
                        let seen = scene.art.stamps[placed.stamp].as_ref().map_or(colour, |decal| decal.colour);
                        colour = colour.mix(seen, placed.tint[3]);
                    },
                );
            }
            let is_drawn = |&tile: &Tile| scene.level.scenery.as_ref().is_none_or(|scenery| !scenery.depicts(at, tile));
            board
                .at(at)
                .tiles()
                .filter(is_mapped)
                .filter(is_drawn)
                .last()
                .map_or(colour, |top| scene.art.of(top).colour)
        };
        let pixels = RgbaImage::from_fn(width as u32, height as u32, |x, y| {
            Rgba(colour_at(Pos::new(x as i32 * grid.width / width, y as i32 * grid.height / height)).to_bytes())
        });
        Some(Self { picture: Picture::from_pixels(pixels).rounded(0.04) })
    }

    /// The part of `room` that the map takes.
    pub fn place(&self, room: Rect) -> Rect {
        room.fit(self.picture.aspect()).snapped()
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, camera: &Camera, walker: Option<Point>) {
        let (size, unit) = (extent(camera.grid), canvas.unit());
        let mapped = |spot: Point| rect.origin() + Point::new(spot.x / size.x * rect.w, spot.y / size.y * rect.h);
        canvas.picture(&self.picture, rect, Look::PLAIN);
        let view = camera.viewport;
        let [first, last] =
            [view.origin(), Point::new(view.right(), view.bottom())].map(|at| mapped(camera.spot_at(at)));
        let seen = Rect::from_edges(first.x, first.y, last.x, last.y).intersection(rect);
        canvas.outline(seen.inset(-unit), 2.0 * unit, 1.5 * unit, Colour::WHITE);
        if let Some(centre) = walker.map(mapped) {
            canvas.shape(Shape::Disc, Rect::around(centre, 9.0 * unit, 9.0 * unit), theme::BACKDROP);
            canvas.shape(Shape::Disc, Rect::around(centre, 6.0 * unit, 6.0 * unit), theme::GOLD);
        }
    }
}
