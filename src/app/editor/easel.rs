//! The board in the editor, and what the pointer does on it.

use std::sync::Arc;

use egui::{Event, PointerButton, Sense, Ui};

use super::clue_field::{self, ClueField};
use super::gui::in_pixels;
use super::palette::{Palette, Tool, describe, draw_brush};
use crate::grid::{Board, Dir, Layer, Pos};
use crate::level::draft::{Brush, Draft, Edited, Ends, Layout, Links};
use crate::view::board::{Bands, Camera, Scene};
use crate::view::{Canvas, Look, Point, Rect, TextStyle, theme};

/// In units. A larger board scrolls, and a smaller one does not fill the window.
const CELL_SIZES: (f32, f32) = (12.0, 84.0);
/// How far an arrow key looks, in units.
const PAN_STEP: f32 = 60.0;
const ZOOM_PER_NOTCH: f32 = 1.2;

/// A draft's map by the rules of a scene.
struct Sitting {
    text: Arc<str>,
    scene: Arc<Scene>,
    layout: Option<Layout>,
    board: Board,
}

#[derive(Default)]
pub(super) struct Easel {
    sitting: Option<Sitting>,
    /// In notches of the wheel, from the size that fits.
    zoom: f32,
    focus: Point,
    /// The button that is held, and where the pointer last was.
    stroke: Option<(PointerButton, Point)>,
    /// What the stroke in hand paints, and the cell that it has come to.
    painting: Option<(Brush, Pos)>,
    /// The way into a portal whose way out is still to be chosen.
    pub portal: Option<Pos>,
    /// The cell whose region the stroke in hand extends.
    region_of: Option<Pos>,
    clue: Option<ClueField>,
    /// There is room for a clue on every side.
    offers_sides: bool,
    /// The cell under the pointer, in words.
    pub pointed_at: Option<String>,
}

impl Easel {
    /// Reads the map again if the text or the rules have changed.
    pub fn follow(&mut self, draft: &Draft, scene: &Arc<Scene>) {
        self.sitting.take_if(|old| !Arc::ptr_eq(&old.text, draft.text()) || !Arc::ptr_eq(&old.scene, scene));
        self.sitting.get_or_insert_with(|| {
            let (puzzle, layout) = (&scene.level.puzzle, draft.layout(&scene.level));
            let board = layout.as_ref().map_or_else(|| puzzle.layout.clone(), |layout| layout.board(&puzzle.rules));
            Sitting { text: draft.text().clone(), scene: scene.clone(), layout, board }
        });
    }

    /// `None` if the map cannot be painted here.
    pub fn layout(&self) -> Option<&Layout> {
        self.sitting.as_ref()?.layout.as_ref()
    }

    /// Takes the pointer's events over `room`.
    pub fn work(&mut self, ui: &Ui, unit: f32, room: egui::Rect, draft: &mut Draft, palette: &mut Palette) -> Edited {
        let is_over = ui.interact(room, ui.id().with("easel"), Sense::DRAG).contains_pointer();
        let pixel = |at: egui::Pos2| Point::new(at.x, at.y) * unit;
        self.portal.take_if(|_| palette.tool != Tool::Link(Links::Portals));
        self.offers_sides = palette.tool == Tool::Clue;
        if let Some((field, (bands, camera))) =
            self.clue.take().zip(self.bands().zip(self.camera(in_pixels(room, unit), unit)))
        {
            let (field, edited) = field.show(ui, unit, bands, &camera, draft);
            self.clue = field.filter(|_| self.offers_sides);
            edited?;
        }
        let mut path = Vec::new();
        let held = self.stroke.map(|(button, _)| button);
        for event in ui.input(|input| input.events.clone()) {
            let Some(camera) = self.camera(in_pixels(room, unit), unit) else { break };
            match (event, self.stroke) {
                (Event::PointerButton { pos, button, pressed: true, .. }, _) if is_over => {
                    (self.stroke, self.painting) = (Some((button, pixel(pos))), None);
                    if button != PointerButton::Middle {
                        self.press(&camera, pixel(pos), button == PointerButton::Primary, draft, palette)?;
                    }
                }
                (Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false), _) => self.stroke = None,
                (Event::PointerMoved(to), Some((button, from))) => {
                    self.stroke = Some((button, pixel(to)));
                    if button == PointerButton::Middle || self.layout().is_none() {
                        self.focus = camera.spot_at(camera.viewport.centre() + from - pixel(to));
                    } else {
                        let steps = ((pixel(to) - from).length() * 3.0 / camera.cell()).ceil().max(1.0) as usize;
                        path.extend(
                            (1..=steps)
                                .filter_map(|step| camera.cell_at(from.lerp(pixel(to), step as f32 / steps as f32))),
                        );
                    }
                }
                (Event::Key { key, pressed: true, .. }, _) if is_over && !ui.ctx().text_edit_focused() => {
                    if let Some(dir) = Dir::named(key.name()) {
                        let step = Point::from(dir) * (PAN_STEP * unit);
                        self.focus = camera.spot_at(camera.viewport.centre() + step);
                    }
                }
                (Event::MouseWheel { delta, .. }, _) if is_over => {
                    let pivot = ui.input(|input| input.pointer.hover_pos()).map_or(camera.viewport.centre(), pixel);
                    self.zoom_about(&camera, in_pixels(room, unit), pivot, delta.y, unit);
                }
                _ => {}
            }
        }
        path.dedup();
        self.drag(&path, held == Some(PointerButton::Primary), draft, palette)
    }

    fn bands(&self) -> Option<Bands> {
        let Sitting { scene, board, .. } = self.sitting.as_ref()?;
        let bands = Bands::new(board.grid(), &scene.level.puzzle.clues);
        Some(if self.offers_sides { bands.all_round() } else { bands })
    }

    fn camera(&self, room: Rect, unit: f32) -> Option<Camera> {
        let (grid, (least, most)) = (self.sitting.as_ref()?.board.grid(), CELL_SIZES);
        let room = self.bands()?.inside(room, most * unit);
        let fitting = Camera::largest_cell(grid, room).max(least * unit);
        let cell = (fitting * ZOOM_PER_NOTCH.powf(self.zoom)).min(most * unit);
        Some(Camera::new(grid, room, cell, self.focus))
    }

    fn zoom_about(&mut self, old: &Camera, room: Rect, pivot: Point, notches: f32, unit: f32) {
        if notches < 0.0 || old.cell() < (CELL_SIZES.1 * unit).floor() {
            self.zoom = (self.zoom + notches).max(0.0);
        }
        if let Some(new) = self.camera(room, unit) {
            let (held, middle) = (old.spot_at(pivot), old.spot_at(old.viewport.centre()));
            self.focus = held + (middle - held) * (old.cell() / new.cell());
        }
    }

    fn press(&mut self, camera: &Camera, pixel: Point, adds: bool, draft: &mut Draft, palette: &mut Palette) -> Edited {
        let Some(Sitting { scene, layout: Some(layout), board, .. }) = &self.sitting else { return Ok(()) };
        let spot = self
            .bands()
            .filter(|_| palette.tool == Tool::Clue)
            .and_then(|bands| clue_field::spot_at(pixel, bands, camera));
        if let Some(spot) = spot {
            self.clue = adds.then(|| ClueField::open(spot, camera.grid, draft));
            return if adds { Ok(()) } else { draft.set_clue(spot, camera.grid, "") };
        }
        self.region_of = camera.cell_at(pixel);
        let Some(at) = camera.cell_at(pixel) else { return Ok(()) };
        match palette.tool {
            Tool::Clue => {}
            Tool::Region => return self.drag(&[at], adds, draft, palette),
            Tool::Paint | Tool::End(_) => {
                self.painting =
                    Some((layout.brush_for_stroke(brush(palette, adds, scene), at, &scene.level.puzzle.rules), at));
                return self.drag(&[at], adds, draft, palette);
            }
            Tool::Fill => {
                let brush = layout.brush_for_stroke(brush(palette, adds, scene), at, &scene.level.puzzle.rules);
                return draft.paint(&scene.level, &layout.region(at), brush);
            }
            Tool::Pick => {
                (palette.brush, palette.tool) = (layout.slot(at).map_or(palette.brush, Brush::Whole), Tool::Paint)
            }
            Tool::Link(_) if board.find(at).is_none() => {}
            Tool::Link(Links::Walls) => match across_nearest_edge(camera, board, at, pixel) {
                Some(other) if adds => return draft.link(Links::Walls, at, other),
                Some(other) => return draft.unlink(Links::Walls, &[at, other]),
                None => {}
            },
            Tool::Link(Links::Portals) => match self.portal.take() {
                None if adds => self.portal = Some(at),
                None => return draft.unlink(Links::Portals, &[at]),
                Some(from) if adds && from != at => return draft.link(Links::Portals, from, at),
                Some(_) => {}
            },
        }
        Ok(())
    }

    fn drag(&mut self, path: &[Pos], adds: bool, draft: &mut Draft, palette: &Palette) -> Edited {
        let Some(Sitting { scene, layout: Some(_), board, .. }) = &self.sitting else { return Ok(()) };
        match palette.tool {
            Tool::Paint if let Some(((brush, last), &end)) = self.painting.as_mut().zip(path.last()) => {
                // It goes on from the last cell, to which a pipe is joined.
                let mut cells = [&[std::mem::replace(last, end)], path].concat();
                cells.dedup();
                draft.paint(&scene.level, &cells, *brush)
            }
            Tool::Region if !path.is_empty() && self.region_of.is_some() => {
                draft.paint_region(&scene.level, path, self.region_of.filter(|_| adds))
            }
            Tool::End(ends) => (path.iter().filter(|&&at| board.find(at).is_some()))
                .try_for_each(|&at| draft.mark_end(&scene.level, ends, at, adds)),
            _ => Ok(()),
        }
    }

    /// `deal` is one way in which the cells that are left to chance may turn out.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        room: Rect,
        pointer: Option<Point>,
        palette: &Palette,
        deal: Option<&Board>,
    ) {
        self.pointed_at = None;
        let (Some(camera), Some(sitting)) = (self.camera(room, canvas.unit()), &self.sitting) else { return };
        let Sitting { scene, layout, board, .. } = sitting;
        scene.draw_still(canvas, &camera, board);
        let Some(layout) = layout else { return };
        let (unit, rules) = (canvas.unit(), &scene.level.puzzle.rules);
        let pointed = pointer.and_then(|pixel| Some((pixel, camera.cell_at(pixel)?)));
        canvas.clipped(room, |canvas| {
            camera.seen_cells().for_each(|at| annotate(canvas, &camera, scene, layout, at, deal));
            if let Tool::End(ends) = palette.tool {
                let tint = if ends == Ends::Entries { theme::GOOD } else { theme::GOLD };
                ends.of(&scene.level).into_iter().for_each(|at| camera.outline_cell(canvas, at, 2.0 * unit, tint));
            }
            if palette.tool == Tool::Link(Links::Portals) {
                let (grid, portals) = (scene.level.puzzle.grid(), &scene.level.puzzle.terrain.plan.portals);
                let made = portals.iter().map(|&(from, to)| (grid.pos(from), grid.pos(to)));
                for (from, to) in made.chain(self.portal.zip(pointed.map(|(_, at)| at)).filter(|(from, to)| from != to))
                {
                    canvas.line(camera.centre(from), camera.centre(to), 2.0 * unit, theme::GOLD.faded(0.8));
                }
                self.portal.inspect(|&from| camera.outline_cell(canvas, from, 3.0 * unit, theme::GOLD));
            }
            if let Some((pixel, bands)) = pointer.zip(self.bands()).filter(|_| palette.tool == Tool::Clue) {
                let area =
                    clue_field::spot_at(pixel, bands, &camera).map(|spot| clue_field::area(spot, bands, &camera));
                return area.into_iter().for_each(|area| canvas.outline(area, 6.0 * unit, 2.0 * unit, theme::GOLD));
            }
            let Some((pixel, at)) = pointed else { return };
            match (palette.tool, across_nearest_edge(&camera, board, at, pixel)) {
                (Tool::Link(Links::Walls), Some(other)) => {
                    let (here, there) = (camera.centre(at), camera.centre(other));
                    let (middle, half) =
                        (here.lerp(there, 0.5), (there - here).rotated(std::f32::consts::FRAC_PI_2) * 0.4);
                    return canvas.line(middle - half, middle + half, 4.0 * unit, theme::GOLD);
                }
                (Tool::Paint | Tool::Fill, _) => {
                    canvas.faded(0.6, |canvas| {
                        draw_brush(canvas, scene, palette.brush, square(&camera, at).inset(camera.cell() * 0.18))
                    });
                }
                _ => {}
            }
            camera.outline_cell(canvas, at, 2.0 * unit, theme::FOCUS);
        });
        self.pointed_at = pointed.map(|(_, at)| match layout.slot(at) {
            Some(slot) => format!("{at}: {}", describe(Brush::Whole(slot), rules)),
            None => format!("{at}: not in the legend"),
        });
    }
}

fn brush(palette: &Palette, adds: bool, scene: &Scene) -> Brush {
    if adds { palette.brush } else { palette.brush.eraser(&scene.level.puzzle.rules) }
}

fn square(camera: &Camera, at: Pos) -> Rect {
    Rect::around(camera.centre(at), camera.cell(), camera.cell())
}

fn across_nearest_edge(camera: &Camera, board: &Board, at: Pos, pixel: Point) -> Option<Pos> {
    let distance = |at: &Pos| (camera.centre(*at) - pixel).length();
    let neighbours = camera.grid.neighbours(board.find(at)?).map(|next| camera.grid.pos(next));
    neighbours.filter(|&next| board.find(next).is_some()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Shows what a player never sees: gaps, cells still to be dealt, and characters with no meaning.
fn annotate(canvas: &mut Canvas, camera: &Camera, scene: &Scene, layout: &Layout, at: Pos, deal: Option<&Board>) {
    let (rect, cell) = (square(camera, at), camera.cell());
    let style = TextStyle::bold(cell * 0.36).centred();
    match layout.slot(at) {
        Some(slot) if slot.cell.is_gap() => canvas.rounded(rect.inset(cell * 0.45), cell, theme::TEXT_DIM.faded(0.3)),
        Some(slot) if slot.dealt => {
            if let Some(tile) = deal.and_then(|deal| deal.cell(deal.find(at)?).tile(Layer::Main)) {
                scene.art.draw(canvas, tile, rect, Look::PLAIN.faded(0.2).scaled(0.8));
            }
            canvas.label("?", rect, style.colour(theme::TEXT.faded(0.7)));
        }
        Some(_) => {}
        None => {
            camera.fill_cell(canvas, at, -cell * 0.08, theme::BAD);
            canvas.label(&String::from_iter(layout.stranger(at)), rect, style);
        }
    }
}
