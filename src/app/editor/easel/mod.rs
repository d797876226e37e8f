//! The board in the editor, and what the pointer does on it.

mod clue_field;
mod guides;
mod selecting;
mod viewport;

use std::sync::Arc;

use egui::{Event, PointerButton, Sense, Ui};

pub(super) use self::selecting::SelectionAction;

use self::clue_field::ClueField;
use self::viewport::{Frame, Viewport};
use super::gui::in_pixels;
use super::palette::Palette;
use super::widgets::takes_keys;
use crate::grid::{Board, Dir, Pos};
use crate::level::draft::{Brush, Draft, Edited, Layout, Links, Selection, Stroke, Tool};
use crate::view::board::{Bands, Camera, Scene};
use crate::view::{Point, Rect};

/// How far an arrow key looks, in units.
const PAN_STEP: f32 = 60.0;

/// One board of a draft by the rules of a scene.
struct Sitting {
    text: Arc<str>,
    number: usize,
    scene: Arc<Scene>,
    layout: Option<Layout>,
    board: Board,
}

/// What moving the pointer does while a button is held.
enum Drag {
    Pan,
    Stroke(Stroke),
    /// Selects the box that has this corner.
    Box(Pos),
    /// Moves the selection by this cell of it.
    Move(Pos),
}

#[derive(Default)]
pub(super) struct Easel {
    sitting: Option<Sitting>,
    viewport: Viewport,
    /// The board stays where it is.
    is_held: bool,
    /// With where the pointer last was.
    drag: Option<(Drag, Point)>,
    /// The way into a portal whose way out is still to be chosen.
    portal: Option<Pos>,
    selection: Option<Selection>,
    clue: Option<ClueField>,
    /// The cell under the pointer.
    pointed: Option<Pos>,
}

impl Easel {
    /// Reads the map again if the text, the board or the rules have changed.
    pub fn follow(&mut self, draft: &Draft, scene: &Arc<Scene>) {
        if self.sitting.take_if(|old| old.number != draft.board()).is_some() {
            self.let_go();
        }
        self.sitting.take_if(|old| !Arc::ptr_eq(&old.text, draft.text()) || !Arc::ptr_eq(&old.scene, scene));
        self.sitting.get_or_insert_with(|| {
            let (puzzle, layout) = (&scene.level.puzzle, draft.layout(&scene.level));
            let board = layout.as_ref().map_or_else(|| puzzle.layout.clone(), |layout| layout.board(&puzzle.rules));
            Sitting { text: draft.text().clone(), number: draft.board(), scene: scene.clone(), layout, board }
        });
    }

    /// `None` if the map cannot be painted here.
    pub fn layout(&self) -> Option<&Layout> {
        self.sitting.as_ref()?.layout.as_ref()
    }

    /// Drops the selection and whatever is half done, and tells whether there was any.
    pub fn let_go(&mut self) -> bool {
        self.portal.take().is_some() | self.selection.take().is_some() | self.drag.take().is_some()
    }

    /// Takes the pointer's events over `room`, and the keys that are about the board.
    pub fn work(&mut self, ui: &Ui, unit: f32, room: egui::Rect, draft: &mut Draft, palette: &mut Palette) -> Edited {
        let is_over = ui.interact(room, ui.id().with("easel"), Sense::DRAG).contains_pointer();
        let (pixel, room) = (|at: egui::Pos2| Point::new(at.x, at.y) * unit, in_pixels(room, unit));
        let pointer = ui.input(|input| input.pointer.hover_pos()).map(pixel);
        self.is_held = self.drag.is_some() || pointer.is_some_and(|pointer| room.contains(pointer));
        self.portal.take_if(|_| palette.tool != Tool::Link(Links::Portals));
        self.selection.take_if(|_| palette.tool != Tool::Select);
        let Some(frame) = self.frame(room, unit) else { return Ok(()) };
        let camera = self.viewport.camera(frame, self.is_held);
        self.pointed = pointer.filter(|_| is_over).and_then(|pointer| camera.cell_at(pointer));
        if let Some(field) = self.clue.take() {
            let (field, edited) = field.show(ui, unit, frame.bands, &camera, draft);
            self.clue = field.filter(|_| palette.tool == Tool::Clue);
            edited?;
        }
        let mut path = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            let camera = self.viewport.camera(frame, self.is_held);
            match event {
                Event::PointerButton { pos, button, pressed: true, .. } if is_over => {
                    self.drag = None;
                    match button == PointerButton::Middle || self.layout().is_none() {
                        true => self.drag = Some((Drag::Pan, pixel(pos))),
                        false => self.press(&camera, pixel(pos), button == PointerButton::Primary, draft, palette)?,
                    }
                }
                Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) => {
                    if let Some(((Drag::Stroke(stroke), _), sitting)) = self.drag.take().zip(self.sitting.as_ref()) {
                        stroke.finish(draft, &sitting.scene.level)?;
                    }
                }
                Event::PointerMoved(to) if let Some((drag, last)) = &mut self.drag => {
                    let from = std::mem::replace(last, pixel(to));
                    match drag {
                        Drag::Pan => self.viewport.pan(&camera, from - pixel(to)),
                        _ => path.extend(cells_along(&camera, from, pixel(to))),
                    }
                }
                Event::MouseWheel { delta, .. } if is_over => {
                    self.viewport.zoom_about(&camera, frame, pointer.unwrap_or(room.centre()), delta.y);
                }
                _ if !takes_keys(ui) => {}
                _ if let Some(action) = SelectionAction::of(&event, self.has_selection()) => {
                    self.act_on_selection(action, draft, palette)?;
                }
                Event::Key { key, pressed: true, .. } if is_over && let Some(dir) = Dir::named(key.name()) => {
                    self.viewport.pan(&camera, Point::from(dir) * (PAN_STEP * unit));
                }
                _ => {}
            }
        }
        self.drag_through(&path, draft)
    }

    /// Rules that take clues have room for one on every side, whichever tool is in hand.
    fn bands(&self) -> Option<Bands> {
        let Sitting { scene, board, .. } = self.sitting.as_ref()?;
        let bands = Bands::new(board.grid(), &scene.level.puzzle.clues);
        Some(if Tool::Clue.suits(&scene.level) { bands.all_round() } else { bands })
    }

    fn frame(&self, room: Rect, unit: f32) -> Option<Frame> {
        Some(Frame { grid: self.sitting.as_ref()?.board.grid(), bands: self.bands()?, room, unit })
    }

    fn press(&mut self, camera: &Camera, pixel: Point, adds: bool, draft: &mut Draft, palette: &mut Palette) -> Edited {
        let Some(Sitting { layout: Some(layout), .. }) = &self.sitting else { return Ok(()) };
        let bands = self.bands().filter(|_| palette.tool == Tool::Clue);
        if let Some(spot) = bands.and_then(|bands| clue_field::spot_at(pixel, bands, camera)) {
            self.clue = adds.then(|| ClueField::open(spot, camera.grid, draft));
            return if adds { Ok(()) } else { draft.set_clue(spot, camera.grid, "") };
        }
        let Some(at) = camera.cell_at(pixel) else {
            self.selection = None;
            return Ok(());
        };
        let stroke = Drag::Stroke(Stroke::new(draft, palette.tool, palette.brush, palette.mirror, adds));
        let (drag, path) = match palette.tool {
            Tool::Pick => {
                (palette.brush, palette.tool) = (layout.slot(at).map_or(palette.brush, Brush::Whole), Tool::Paint);
                return Ok(());
            }
            Tool::Select if !adds => {
                self.selection = None;
                return Ok(());
            }
            Tool::Select if self.selection.as_ref().is_some_and(|it| it.contains(at)) => (Drag::Move(at), vec![]),
            Tool::Select => (Drag::Box(at), vec![at]),
            Tool::Link(_) if !layout.is_cell(at) => return Ok(()),
            Tool::Link(Links::Walls) => match across_nearest_edge(camera, layout, at, pixel) {
                Some(other) => (stroke, vec![at, other]),
                None => return Ok(()),
            },
            Tool::Link(Links::Portals) => match self.portal.take() {
                None if !adds => (stroke, vec![at]),
                Some(from) if adds && from != at => (stroke, vec![from, at]),
                old => {
                    self.portal = old.is_none().then_some(at);
                    return Ok(());
                }
            },
            _ => (stroke, vec![at]),
        };
        self.drag = Some((drag, pixel));
        let edited = self.drag_through(&path, draft);
        self.drag.take_if(|_| matches!(palette.tool, Tool::Link(_) | Tool::Fill));
        edited
    }

    fn drag_through(&mut self, path: &[Pos], draft: &mut Draft) -> Edited {
        let (Some(Sitting { scene, layout: Some(layout), .. }), Some(&end)) = (&self.sitting, path.last()) else {
            return Ok(());
        };
        match (&mut self.drag, &mut self.selection) {
            (Some((Drag::Stroke(stroke), _)), _) => stroke.extend(draft, &scene.level, path)?,
            (Some((Drag::Box(corner), _)), selection) => {
                *selection = Some(Selection::between(*corner, end, layout, &scene.level.puzzle.rules));
            }
            (Some((Drag::Move(handle), _)), Some(selection)) if *handle != end => {
                *handle = selection.drag(draft, &scene.level, *handle, end)?;
            }
            _ => {}
        }
        Ok(())
    }
}

fn cells_along(camera: &Camera, from: Point, to: Point) -> impl Iterator<Item = Pos> {
    let steps = ((to - from).length() * 3.0 / camera.cell()).ceil().max(1.0) as usize;
    (1..=steps).filter_map(move |step| camera.cell_at(from.lerp(to, step as f32 / steps as f32)))
}

fn across_nearest_edge(camera: &Camera, layout: &Layout, at: Pos, pixel: Point) -> Option<Pos> {
    let distance = |at: &Pos| (camera.centre(*at) - pixel).length();
    let neighbours = camera.grid.neighbours(camera.grid.index(at)?).map(|next| camera.grid.pos(next));
    let neighbours = neighbours.filter(|&next| layout.is_cell(at) && layout.is_cell(next));
    neighbours.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
