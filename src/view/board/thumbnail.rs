//! A level's first board, drawn small.

use std::sync::Arc;

use super::camera::spot;
use super::{Camera, Scene};
use crate::engine::State;
use crate::grid::Grid;
use crate::host::with_large_stack;
use crate::level::Level;
use crate::play::Session;
use crate::source::{Diagnostics, Location};
use crate::view::{Canvas, Rect, Skin};

/// A thumbnail of a larger board shows this many columns and rows of it.
const THUMBNAIL_VIEW: i32 = 14;

/// Loads a level and draws its first board, or the part of a large one where play begins.
pub(crate) fn draw_thumbnail(canvas: &mut Canvas, rect: Rect, location: &Location) -> Result<(), Diagnostics> {
    draw_first_board(canvas, rect, Arc::new(Level::at(location)?))
}

/// The same with a margin, over the whole canvas and on the theme's backdrop if it has one.
pub(crate) fn draw_cover(canvas: &mut Canvas, location: &Location) -> Result<(), Diagnostics> {
    let level = Arc::new(Level::at(location)?);
    if level.manifest.theme.backdrop.is_some() {
        canvas.with_skin(&Skin::of(&level.manifest.theme), |canvas| canvas.backdrop(canvas.colours.accent));
    }
    draw_first_board(canvas, canvas.bounds().inset(canvas.bounds().h * 0.075), level)
}

pub(crate) fn draw_first_board(canvas: &mut Canvas, rect: Rect, level: Arc<Level>) -> Result<(), Diagnostics> {
    let deal = || Session::new(level.clone(), level.seed.unwrap_or(0)).map(|session| session.seen().into_owned());
    let (State { board, values, .. }, grid) = (with_large_stack(deal)?, level.puzzle.grid());
    let scene = Scene::new(level);
    let hiding_view = scene.level.view.filter(|_| scene.level.hides_the_rest());
    let camera = if grid.width.max(grid.height) <= 2 * THUMBNAIL_VIEW && hiding_view.is_none()
        || !scene.bands.is_empty()
    {
        Camera::fitting(grid, scene.bands.inside(rect, f32::MAX))
    } else {
        let (columns, rows) = hiding_view.unwrap_or((THUMBNAIL_VIEW, THUMBNAIL_VIEW));
        let part = Grid { width: grid.width.min(columns), height: grid.height.min(rows), ..grid };
        let (window, start) = (Camera::fitting(part, rect), board.walker().map(|at| grid.pos(at)).unwrap_or_default());
        Camera::new(grid, window.bounds(), window.cell(), spot(grid.topology, start))
    };
    scene.draw_still(canvas, &camera, &board);
    canvas.with_skin(&scene.skin, |canvas| scene.draw_texts(canvas, &camera, &board, &values));
    Ok(())
}
