//! What tells the player how things stand on the board: the script's outline, danger, and where the walker is.

use super::{Guides, draw_arrow};
use crate::midend::Danger;
use crate::view::{Canvas, Colour, Point, Rect, Shape, theme};

/// In units. A walker that is drawn smaller than this, in a world that can be zoomed, gets a ring.
const SMALL_WALKER: f32 = 30.0;

impl Guides<'_> {
    pub fn draw_standing(&self, canvas: &mut Canvas) {
        let (camera, status, unit) = (self.camera, &self.stage.status, canvas.unit());
        let width = (camera.cell() * 0.07).clamp(2.0 * unit, 4.0 * unit);
        for (width, colour) in [(width + 3.0 * unit, theme::BACKDROP), (width, Colour::WHITE)] {
            self.outline_cells(canvas, &status.outlined, width, colour);
        }
        for danger in status.dangers.iter().filter(|_| self.stage.is_ready()) {
            if let Danger::Countdown(cells) = danger {
                cells.iter().for_each(|&at| camera.outline_cell(canvas, at, 1.3 * width, canvas.colours.bad));
            }
        }
        if let Some(walker) = self.stage.walker().filter(|_| !self.is_watched) {
            self.point_out(canvas, camera.pixel(walker));
        }
    }

    fn point_out(&self, canvas: &mut Canvas, walker: Point) {
        let (camera, unit) = (self.camera, canvas.unit());
        if !camera.viewport.contains(walker) {
            let inner = camera.viewport.inset(22.0 * unit);
            let nearest =
                Point::new(walker.x.max(inner.x).min(inner.right()), walker.y.max(inner.y).min(inner.bottom()));
            draw_arrow(canvas, nearest, walker - nearest, 30.0 * unit);
        } else if camera.cell() < SMALL_WALKER * unit && self.scene.minimap.is_some() {
            let side = (camera.cell() + 20.0 * unit).round();
            for (grown, width, colour) in [(1.5, 6.0, theme::BACKDROP), (0.0, 3.0, theme::GOLD)] {
                canvas.shape(
                    Shape::Ring((width * unit) as u16),
                    Rect::around(walker, side, side).inset(-grown * unit),
                    colour,
                );
            }
        }
    }
}
