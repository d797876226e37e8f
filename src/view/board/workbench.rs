//! For authors: the inspector of cells, and the account of a move that is stepped through.

use super::stage::Stage;
use super::{Camera, Scene};
use crate::analysis::explain;
use crate::engine::{Beat, Event};
use crate::grid::{Board, Pos};
use crate::view::{Align, Canvas, Point, Rect, TextStyle};

/// In units.
pub(super) const ACCOUNT_HEIGHT: f32 = 150.0;

/// Outlines the cells that the next beat matches, and those that it blasts.
pub(super) fn mark_causes(canvas: &mut Canvas, camera: &Camera, beats: &[Beat]) {
    for event in beats.iter().flat_map(|beat| &beat.events) {
        let (cells, colour) = match event {
            Event::Matched { cells, .. } => (cells, canvas.colours.good),
            Event::Fired { cells, .. } => (cells, canvas.colours.bad),
            _ => continue,
        };
        let width = if colour == canvas.colours.good { 4.0 } else { 2.0 } * canvas.unit();
        cells.iter().for_each(|&at| camera.outline_cell(canvas, at, width, colour));
    }
}

/// Draws one page of the account of the next beat, and tells which: the last, if there are no more.
pub(super) fn draw_account(canvas: &mut Canvas, rect: Rect, scene: &Scene, stage: &Stage, page: usize) -> usize {
    let (unit, puzzle) = (canvas.unit(), &scene.level.puzzle);
    let beats = stage.upcoming().unwrap_or_default();
    let lines: Vec<String> = beats.iter().flat_map(|beat| beat.explain(&puzzle.rules)).collect();
    let heading = match beats.first() {
        Some(beat) => format!("Next: {}", beat.heading()),
        None if !stage.is_ready() => "Step mode".to_owned(),
        None if puzzle.needs_clock() => "Step mode: make a move, or let a tick pass".to_owned(),
        None => "Step mode: make a move".to_owned(),
    };
    canvas.panel(rect.inset_by(12.0 * unit, 6.0 * unit));
    let mut inside = rect.inset_by(26.0 * unit, 12.0 * unit);
    let (top, style) = (inside.cut_top(24.0 * unit), TextStyle::mono(11.0 * unit));
    let rows = ((inside.h / style.line_height()) as usize).max(1);
    let pages = lines.len().div_ceil(rows).max(1);
    let page = page.min(pages - 1);
    let paging = if pages > 1 { format!("Page Up, Page Down: {} of {pages}    ", page + 1) } else { String::new() };
    let keys = format!("{paging}Full stop: next step    F3: play on");
    canvas.label(&heading, top, TextStyle::bold(15.0 * unit).colour(canvas.colours.primary));
    canvas.label(&keys, top, TextStyle::regular(12.0 * unit).dim().align(Align::Right));
    for line in lines.iter().skip(page * rows).take(rows) {
        canvas.label(line, inside.cut_top(style.line_height()), style);
    }
    page
}

pub(super) fn draw_inspector(canvas: &mut Canvas, camera: &Camera, scene: &Scene, board: &Board, at: Pos) {
    let (unit, lines) = (canvas.unit(), explain::cell(&scene.puzzle, board, at));
    let (style, padding) = (TextStyle::mono(12.0 * unit), 9.0 * unit);
    let width = lines.iter().map(|line| canvas.text_width(line, style)).fold(0.0, f32::max).min(420.0 * unit) + 2.0;
    let size = Point::new(width, lines.len() as f32 * style.line_height()) + Point::new(padding, padding) * 2.0;
    let (cell, frame) = (camera.rect(at), canvas.bounds());
    let x = if cell.right() + size.x + padding < frame.right() {
        cell.right() + padding
    } else {
        cell.x - size.x - padding
    };
    let panel = Rect::new(x.max(0.0), cell.y.min(frame.bottom() - size.y).max(0.0), size.x, size.y);
    camera.outline_cell(canvas, at, 2.0 * unit, canvas.colours.accent.lighter(0.4));
    canvas.raised(panel, 8.0 * unit, canvas.colours.backdrop.faded(0.96));
    let mut inside = panel.inset(padding);
    for (number, line) in lines.iter().enumerate() {
        let colour = if number == 0 { canvas.colours.primary } else { canvas.colours.text };
        canvas.label(line, inside.cut_top(style.line_height()), style.colour(colour));
    }
}
