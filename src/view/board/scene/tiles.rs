//! Drawing the tiles of one layer, at rest or in motion.

use rustc_hash::FxHashSet;

use super::Scene;
use super::art::draw_label;
use super::figure::Figure;
use crate::engine::Goal;
use crate::grid::{Board, Index, Layer, Pos, Tile};
use crate::view::board::camera::{Camera, spot};
use crate::view::board::motion::{Motion, Pose};
use crate::view::{Canvas, Colour, Look, Point, Rect, Shape, theme};

impl Scene {
    pub(super) fn draw_layer(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        board: &Board,
        motion: &Motion,
        layer: Layer,
    ) {
        let sources = self.puzzle.goals.iter().filter(|_| layer == Layer::Main).filter_map(|goal| match goal {
            Goal::Joined { source } => Some(source),
            _ => None,
        });
        let network: FxHashSet<Index> = sources.flat_map(|source| source.network(board)).collect();
        self.draw_tiles(canvas, camera, board, motion, layer, &|tile, at| self.is_in_place(tile, at, board, &network));
    }

    pub(super) fn draw_tiles(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        board: &Board,
        motion: &Motion,
        layer: Layer,
        is_in_place: &dyn Fn(Tile, Pos) -> bool,
    ) {
        let (rules, is_main) = (&self.level.puzzle.rules, layer == Layer::Main);
        let home = |at: Pos| spot(camera.grid.topology, at);
        let shifting = motion.shifting(board).filter(|_| is_main);
        let is_held = |at: Pos| shifting.as_ref().is_some_and(|line| line.has(at)) || is_main && motion.is_lifted(at);
        let rests = |at: Pos| !is_held(at) && !motion.sprites.contains_key(&(layer, at));
        let moving = |at: Pos| {
            // A pipe fills as it turns, but a crate is home only once it is there.
            let figure = Figure::of(rules, board, at, layer, &|_| false)?;
            Some(figure.in_place(rules.kind(figure.tile).has_ends && is_in_place(figure.tile, at)))
        };
        for at in camera.seen_cells().filter(|&at| rests(at)) {
            match Figure::of(rules, board, at, layer, &rests) {
                Some(figure) if self.level.scenery.as_ref().is_some_and(|scenery| scenery.depicts(at, figure.tile)) => {
                }
                Some(figure) => {
                    self.draw_figure(
                        canvas,
                        camera,
                        &figure.in_place(is_in_place(figure.tile, at)),
                        Pose::at(home(at)),
                    );
                }
                None if is_main && board.at(at).number != 0 => {
                    draw_label(canvas, &board.at(at).number.to_string(), camera.rect(at), 0.44, None);
                }
                None => {}
            }
        }
        for ghost in motion.ghosts.iter().filter(|ghost| rules.kind(ghost.figure.tile).layer == layer) {
            ghost.poses(motion.now, |pose| self.draw_figure(canvas, camera, &ghost.figure, pose));
        }
        for (&(_, at), sprite) in motion.sprites.iter().filter(|&(&(own, at), _)| own == layer && !is_held(at)) {
            moving(at).inspect(|figure| {
                sprite.poses(home(at), motion.now, |pose| self.draw_figure(canvas, camera, figure, pose))
            });
        }
        if let Some(shifting) = &shifting {
            shifting.poses(|at, pose| _ = moving(at).inspect(|figure| self.draw_figure(canvas, camera, figure, pose)));
        }
    }

    /// Marks the tiles of a group with the special that a tap on it would leave.
    pub(super) fn draw_rewards(&self, canvas: &mut Canvas, camera: &Camera, board: &Board, motion: &Motion) {
        // A board with tiles on their way has groups that the player will never have.
        if !motion.is_still() {
            return;
        }
        for (at, tile) in self.puzzle.rewards(board) {
            let cell = camera.tile_rect_at(board.grid().pos(at));
            let badge = Rect::around(cell.centre() + Point::new(0.24, 0.24) * cell.w, cell.w * 0.46, cell.w * 0.46);
            canvas.shape(Shape::Disc, badge, Colour::WHITE.faded(0.85));
            canvas.shape(Shape::Disc, badge.inset(badge.w * 0.05), theme::CELLS[0].lighter(0.12));
            self.art.draw(canvas, tile, badge.inset(badge.w * 0.1), Look::PLAIN);
        }
    }

    /// `network` has the cells that are joined to where they should be.
    fn is_in_place(&self, tile: Tile, at: Pos, board: &Board, network: &FxHashSet<Index>) -> bool {
        let (puzzle, look) = (&self.puzzle, &self.level.puzzle.rules.kind(tile).look);
        let Some(index) = board.find(at).filter(|_| !look.in_place.is_empty() || look.tint_in_place.is_some()) else {
            return false;
        };
        puzzle.is_given(index)
            || puzzle.goals.iter().any(|goal| match goal {
                Goal::Together { every, has } => {
                    let cell = board.cell(index);
                    (every.tiles.has(tile) || has.tiles.has(tile)) && every.is_in(cell) && has.is_in(cell)
                }
                Goal::InOrder => {
                    puzzle.rules.inputs.sliding.as_ref().is_some_and(|it| it.pieces.get(index) == Some(&tile))
                }
                Goal::Arrive { piece, at } => {
                    let cells = puzzle.rules.body_at(board, index);
                    piece.tiles.has(tile)
                        && at.way(board, cells.iter().map(|&at| board.grid().pos(at))) == Pos::default()
                }
                Goal::Joined { .. } => network.contains(&index),
                Goal::Spread { .. } | Goal::Own(_) => false,
                Goal::Reach { .. } | Goal::Collect { .. } | Goal::Clear { .. } | Goal::Solve(_) => false,
            })
    }
}
