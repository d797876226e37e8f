//! Choosing the place of a clue, and typing it there.

use egui::{Align2, Area, Order, TextEdit, Ui};

use crate::grid::{Grid, Pos, Topology};
use crate::level::draft::{Draft, Edited};
use crate::logic::Spot;
use crate::view::board::{Bands, Camera};
use crate::view::{Point, Rect};

/// A click this near the middle of an edge, in cells, is between two cells.
const EDGE_REACH: f32 = 0.22;
/// In units.
const WIDTH: f32 = 84.0;

pub(super) struct ClueField {
    spot: Spot,
    text: String,
    has_had_focus: bool,
}

impl ClueField {
    pub fn open(spot: Spot, grid: Grid, draft: &Draft) -> Self {
        Self { spot, text: draft.clue(spot, grid), has_had_focus: false }
    }

    /// Each change goes into the draft. Gives the field back unless the designer has left it.
    pub fn show(
        mut self,
        ui: &Ui,
        unit: f32,
        bands: Bands,
        camera: &Camera,
        draft: &mut Draft,
    ) -> (Option<Self>, Edited) {
        let centre = area(self.spot, bands, camera).centre() * (1.0 / unit);
        let field = TextEdit::singleline(&mut self.text).desired_width(WIDTH).horizontal_align(egui::Align::Center);
        let place = Area::new(ui.id().with("clue")).order(Order::Foreground).pivot(Align2::CENTER_CENTER);
        let response = place.fixed_pos([centre.x, centre.y]).show(ui.ctx(), |ui| ui.add(field)).inner;
        let is_over = self.has_had_focus && !response.has_focus();
        // The click that opened it would take the focus away again.
        self.has_had_focus |=
            response.has_focus() && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if !self.has_had_focus {
            response.request_focus();
            ui.ctx().request_repaint();
        }
        let edited = if response.changed() { draft.set_clue(self.spot, camera.grid, &self.text) } else { Ok(()) };
        ((!is_over).then_some(self), edited)
    }
}

pub(super) fn spot_at(pixel: Point, bands: Bands, camera: &Camera) -> Option<Spot> {
    let Some(at) = camera.cell_at(pixel) else {
        let along = camera.spot_at(pixel);
        let side =
            Spot::SIDES.into_iter().map(|(_, side)| side).find(|&side| bands.band(camera, side).contains(pixel))?;
        let number = if side.is_vertical() { along.x } else { along.y } as i32;
        return (camera.grid.topology == Topology::Square).then_some(Spot::Side(side, number));
    };
    let neighbours = camera.grid.topology.around().map(|way| camera.grid.topology.moved(at, way));
    let mut edges = neighbours
        .filter(|&other: &Pos| camera.grid.contains(other))
        .map(|other| Spot::Between(at.min(other), at.max(other)));
    edges.find(|&edge| area(edge, bands, camera).contains(pixel)).or(Some(Spot::Cell(at)))
}

pub(super) fn area(spot: Spot, bands: Bands, camera: &Camera) -> Rect {
    match spot {
        Spot::Cell(at) => camera.rect(at),
        Spot::Between(a, b) => {
            Rect::around(camera.centre(a).lerp(camera.centre(b), 0.5), 0.0, 0.0).inset(-EDGE_REACH * camera.cell())
        }
        Spot::Side(side, number) => bands.lane(camera, side, number),
    }
}
