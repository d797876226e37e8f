//! Trays and queues: what they hold, and which of it is in hand or hinted.

use super::{Control, Facts, Hud};
use crate::engine::{Action, Tray};
use crate::level::Word;
use crate::view::board::gesture::{Source, Tool};
use crate::view::{Canvas, Rect};

/// In units.
const GAP: f32 = 6.0;
const LARGEST_CELL: f32 = 26.0;

impl Facts<'_> {
    pub(super) fn tray_caption<'a>(&'a self, tray: &'a Tray) -> &'a str {
        let words = self.scene.level.words();
        let usual = if tray.is_queue || !tray.drops { words.get(Word::NextTile) } else { "" };
        tray.label.as_ref().map_or(usual, |label| words.script(label, None))
    }
}

/// Beside the board: how many slots stand side by side, and the height of them all in units.
pub(super) fn upright(tray: &Tray) -> (usize, f32) {
    let (across, height) = match (tray.slots.len(), tray.drops) {
        (..=3, true) => (1, 92.0),
        (..=3, false) => (1, 62.0),
        (..=8, _) => (2, 64.0),
        _ => (3, 48.0),
    };
    (across, tray.slots.len().div_ceil(across) as f32 * (height + GAP) - GAP)
}

impl Hud {
    pub(super) fn draw_tray(&mut self, canvas: &mut Canvas, tray: &Tray, mut rect: Rect, across: usize, facts: &Facts) {
        let (unit, rows) = (canvas.unit(), tray.slots.len().div_ceil(across));
        let height = (rect.h + GAP * unit) / rows as f32 - GAP * unit;
        let places = (0..rows).flat_map(|_| {
            let row = rect.cut_top(height);
            rect.cut_top(GAP * unit);
            row.columns(across, GAP * unit)
        });
        for (slot, place) in tray.slots.clone().zip(places.map(Rect::snapped)) {
            let (source, is_open) = (Some(Source::Slot(slot)), tray.open_slots().contains(&slot));
            let is_hovered = is_open && self.controls.add(Control::Tool(Tool::Slot(slot)), place).hovered;
            let colours = canvas.colours;
            canvas.rounded(place, 10.0 * unit, colours.well.mix(colours.text, if is_hovered { 0.07 } else { 0.0 }));
            let is_hinted = matches!(facts.hint, Some(Action::Drop(name, number, _)) if *name == tray.name && tray.slots.start + number == slot);
            if is_hinted || facts.gestures.held().map(|held| held.source) == source {
                canvas.outline(place, 10.0 * unit, 3.0 * unit, colours.primary);
            }
            let Some(body) = &facts.stage.status.slots[slot] else { continue };
            let (puzzle, board) = (&facts.scene.level.puzzle, &facts.stage.board);
            let opacity = match facts.stage.motion.lifted.as_ref().map(|lifted| lifted.held.source) {
                lifted if lifted == source => 0.15,
                _ if is_open && !board.grid().positions().any(|at| puzzle.fits(board, body, at, &[])) => 0.35,
                _ => 1.0,
            };
            let largest = if body.cells().len() == 1 && puzzle.rules.tiles.iter().all(|kind| kind.shape.len() < 2) {
                place.h
            } else {
                LARGEST_CELL * unit
            };
            canvas
                .faded(opacity, |canvas| facts.scene.draw_body_within(canvas, body, place.inset(3.0 * unit), largest));
        }
    }
}
