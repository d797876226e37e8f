//! Drawing the tiles of one layer, at rest or in motion.

use super::Scene;
use super::art::{draw_badge, draw_label};
use crate::engine::Goal;
use crate::grid::{Board, Cell, Layer, Pos, Tile, Topology};
use crate::view::board::camera::{Camera, spot};
use crate::view::board::motion::{Motion, Pose};
use crate::view::{Canvas, Look, Point, Rect};

impl Scene {
    pub(super) fn draw_layer(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        board: &Board,
        motion: &Motion,
        layer: Layer,
    ) {
        let home = |at: Pos| spot(camera.grid.topology, at);
        let is_main = layer == Layer::Main;
        let shifting = motion.shifting(board).filter(|_| is_main);
        let number_in = |cell: Cell| if is_main { cell.number } else { 0 };
        for at in camera.seen_cells() {
            let cell = board.at(at);
            match cell.tile(layer) {
                _ if shifting.as_ref().is_some_and(|shifting| shifting.has(at)) => {}
                Some(tile) if self.level.scenery.as_ref().is_some_and(|scenery| scenery.depicts(at, tile)) => {}
                Some(_) if motion.sprites.contains_key(&(layer, at)) => {}
                Some(tile) => {
                    self.draw_tile(canvas, camera, tile, number_in(cell), Pose::at(home(at)));
                    if self.is_in_place(tile, at, cell) {
                        self.art.of(tile).draw_in_place(canvas, camera.tile_rect(home(at)), Look::PLAIN);
                    }
                }
                None if number_in(cell) != 0 => draw_label(canvas, &cell.number.to_string(), camera.rect(at), 0.44),
                None => {}
            }
        }
        for ghost in motion.ghosts.iter().filter(|ghost| self.level.puzzle.rules.kind(ghost.tile).layer == layer) {
            ghost.poses(motion.now, |pose| self.draw_tile(canvas, camera, ghost.tile, ghost.number, pose));
        }
        for (&(_, at), sprite) in motion.sprites.iter().filter(|&(&(own, _), _)| own == layer) {
            let cell = board.at(at);
            if let Some(tile) = cell.tile(layer).filter(|_| shifting.as_ref().is_none_or(|line| !line.has(at))) {
                sprite.poses(home(at), motion.now, |pose| self.draw_tile(canvas, camera, tile, number_in(cell), pose));
            }
        }
        if let Some(shifting) = shifting {
            shifting.poses(|at, pose| {
                let cell = board.at(at);
                cell.piece.tile().inspect(|&tile| self.draw_tile(canvas, camera, tile, cell.number, pose));
            });
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, camera: &Camera, tile: Tile, number: i32, pose: Pose) {
        if let Some(cell) = pose.clip {
            let unclipped = Pose { clip: None, ..pose };
            return canvas.clipped(camera.rect(cell), |canvas| self.draw_tile(canvas, camera, tile, number, unclipped));
        }
        let (kind, rect) = (self.level.puzzle.rules.kind(tile), camera.tile_rect(pose.at));
        let look = Look { scale: pose.scale, ..Look::PLAIN.faded(pose.opacity) };
        if kind.layer == Layer::Floor && camera.grid.topology == Topology::Hex {
            // A square picture cannot fill a hexagon, so its colour does.
            let at = Pos::new(pose.at.x as i32, (pose.at.y - 0.25) as i32);
            let strength = 0.4 + 0.2 * self.level.puzzle.rules.hits_left(tile).min(3) as f32;
            camera.fill_cell(
                canvas,
                at,
                -camera.cell() * 0.03,
                self.art.of(tile).colour.faded(strength * pose.opacity),
            );
            return self.art.draw(canvas, tile, rect, look.scaled(0.7));
        }
        self.art.draw(canvas, tile, rect, look);
        if pose.flash > 0.0 {
            self.art.draw(canvas, tile, rect, look.faded(pose.flash).additive());
        }
        if number != 0 {
            let has_dial = kind.countdown.is_some();
            canvas.zoomed(rect.centre(), pose.scale.x, |canvas| draw_number(canvas, number, rect, has_dial));
        }
    }

    fn is_in_place(&self, tile: Tile, at: Pos, cell: Cell) -> bool {
        let puzzle = &self.level.puzzle;
        !puzzle.rules.kind(tile).look.in_place.is_empty()
            && puzzle.goals.iter().any(|goal| match goal {
                Goal::Together { every, has } => {
                    (every.tiles.has(tile) || has.tiles.has(tile)) && every.is_in(cell) && has.is_in(cell)
                }
                Goal::InOrder => {
                    let home = puzzle.rules.inputs.sliding.as_ref().zip(puzzle.grid().index(at));
                    home.is_some_and(|(sliding, home)| sliding.pieces.get(home) == Some(&tile))
                }
                _ => false,
            })
    }
}

fn draw_number(canvas: &mut Canvas, number: i32, rect: Rect, has_dial: bool) {
    match has_dial {
        true => draw_label(canvas, &number.to_string(), rect, if number < 10 { 0.34 } else { 0.28 }),
        false => draw_badge(canvas, &number.to_string(), rect.centre() + Point::new(0.26, 0.26) * rect.w, rect.w * 0.4),
    }
}
