//! Drawing a board: its ground, its three layers of tiles, and the marks of its terrain.

mod art;
mod clues;
mod figure;
mod ground;
mod marks;
mod minimap;
mod signs;
mod tiles;
mod water;

use std::sync::Arc;

pub(crate) use art::{Art, TileArt};
pub(super) use art::{check_picture, draw_badge};
pub(super) use clues::Emphasis;
pub(super) use figure::Figure;
pub(super) use minimap::Minimap;
pub(crate) use signs::ink;

use self::marks::Marks;
use self::water::Water;
use super::motion::Motion;
use super::{Bands, Camera};
use crate::engine::Puzzle;
use crate::grid::{Board, Layer};
use crate::level::Level;
use crate::midend::{Opening, Review, Status};
use crate::view::{Canvas, Picture, Skin};

/// All that is needed to draw the boards of one level.
pub(crate) struct Scene {
    pub level: Arc<Level>,
    /// The board on show, with its gravity of the moment.
    pub puzzle: Arc<Puzzle>,
    pub art: Art,
    pub skin: Arc<Skin>,
    pub bands: Bands,
    pub(super) minimap: Option<Minimap>,
    marks: Marks,
    water: Water,
}

impl Scene {
    /// This reads and decodes pictures, so it is too slow for the window's thread.
    pub fn new(level: Arc<Level>) -> Self {
        let skin = Skin::of(&level.manifest.theme);
        let bands = Bands::new(level.puzzle.grid(), &level.puzzle.clues);
        Self {
            art: Art::load(&level),
            skin,
            bands,
            minimap: None,
            marks: Marks::new(&level),
            water: Water::new(&level.puzzle),
            puzzle: level.puzzle.clone(),
            level,
        }
    }

    /// Shows the terrain and goals of the board that `status` is on. Water takes some `seconds` to come to its level.
    pub fn follow(&mut self, status: &Status, seconds: f32) {
        let puzzle = status.in_play(&self.level);
        if !Arc::ptr_eq(puzzle, &self.puzzle) {
            self.puzzle = puzzle.clone();
            self.marks.lay_out(puzzle);
        }
        self.water.follow(puzzle, status.board, seconds);
    }

    /// The picture of a mark of terrain.
    pub(super) fn mark(&self, name: &str) -> Option<Picture> {
        self.marks.picture(name)
    }

    pub fn is_still(&self) -> bool {
        self.water.is_still()
    }

    pub fn of(opening: &Opening) -> Self {
        let mut scene = Self::new(opening.level.clone());
        // It is decoded on first use, which must not be during a frame.
        scene.skin.backdrop();
        scene.follow(&opening.status, f32::INFINITY);
        scene.update_minimap(&opening.board);
        scene
    }

    /// Only a large board has one.
    pub fn update_minimap(&mut self, board: &Board) {
        self.minimap = Minimap::of(self, board);
    }

    /// Draws a board at rest.
    pub fn draw_still(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        self.draw_frame(canvas, camera, board);
        self.draw_contents(canvas, camera, board, &Motion::default(), &|_| {});
        self.draw_clues(canvas, camera, &Review::default(), &|_| Emphasis::None);
    }

    /// Draws all that is within the frame. `under` is for what lies between the floor and the tiles.
    pub(super) fn draw_contents(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        board: &Board,
        motion: &Motion,
        under: &dyn Fn(&mut Canvas),
    ) {
        let draw = |canvas: &mut Canvas| {
            self.draw_ground(canvas, camera, board);
            self.water.draw_under(canvas, camera, board);
            self.marks.draw_under(canvas, camera);
            self.draw_layer(canvas, camera, board, motion, Layer::Floor);
            self.draw_destinations(canvas, camera, board);
            under(canvas);
            self.draw_layer(canvas, camera, board, motion, Layer::Main);
            self.draw_layer(canvas, camera, board, motion, Layer::Cover);
            self.draw_rewards(canvas, camera, board, motion);
            self.water.draw_over(canvas, camera, board);
            self.draw_divisions(canvas, camera, board);
            self.marks.draw_over(canvas, camera, board, &self.puzzle.rules);
        };
        canvas.with_skin(&self.skin, |canvas| within_view(canvas, camera, draw));
    }
}

/// A board that is all in sight may spill over its edge; one that scrolls may not.
pub(super) fn within_view(canvas: &mut Canvas, camera: &Camera, draw: impl FnOnce(&mut Canvas)) {
    if camera.crops() { canvas.clipped(camera.viewport, draw) } else { draw(canvas) }
}
