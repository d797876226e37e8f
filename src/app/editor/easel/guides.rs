//! Drawing the board, with what only its designer sees: gaps, terrain, the mirror, the selection and the brush.

use super::{Easel, Sitting, across_nearest_edge, clue_field};
use crate::app::editor::palette::{Palette, draw_brush};
use crate::grid::{Board, Dir, Layer, Pos};
use crate::level::draft::{Brush, Draft, Ends, Layout, Links, Mirror, Selection, Tool, names};
use crate::view::board::{Camera, Scene};
use crate::view::{Canvas, Colour, Look, Point, Rect, TextStyle, theme};

const MIRROR: Colour = theme::JEWELS[6];

impl Easel {
    /// The cell under the pointer, in words.
    pub fn pointed_at(&self) -> Option<String> {
        let (at, rules) = (self.pointed?, &self.sitting.as_ref()?.scene.level.puzzle.rules);
        let slot = self.layout()?.slot(at);
        let what = slot.map_or("Not in the legend".into(), |slot| names::brush(rules, Brush::Whole(slot)));
        Some(format!("{at}: {what}"))
    }

    /// `deal` is one way in which the cells that are left to chance may turn out.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        room: Rect,
        pointer: Option<Point>,
        draft: &Draft,
        palette: &Palette,
        deal: Option<&Board>,
    ) {
        let (Some(frame), Some(sitting)) = (self.frame(room, canvas.unit()), &self.sitting) else { return };
        let (camera, Sitting { scene, layout, board, .. }) = (&self.viewport.camera(frame, self.is_held), sitting);
        scene.draw_still(canvas, camera, board);
        let Some(layout) = layout else { return };
        let guides = Guides { camera, scene, layout, unit: canvas.unit() };
        canvas.clipped(room, |canvas| {
            camera.seen_cells().for_each(|at| guides.annotate(canvas, at, deal));
            match palette.tool {
                Tool::End(ends) => guides.ends(canvas, ends),
                Tool::Link(Links::Portals) => guides.portals(canvas, self.portal, self.pointed),
                Tool::Conveyor => draft.conveyors().iter().for_each(|belt| guides.conveyor(canvas, belt)),
                Tool::Gravity => guides.gravity(canvas, &draft.gravity(layout.grid)),
                _ => {}
            }
            let mirror = if palette.tool.is_mirrored() { palette.mirror } else { Mirror::Off };
            guides.mirror(canvas, mirror);
            self.selection.iter().for_each(|selection| guides.selection(canvas, selection));
            let Some(pixel) = pointer else { return };
            if palette.tool != Tool::Clue {
                guides.cursor(canvas, pixel, palette, mirror);
            } else if let Some(spot) = clue_field::spot_at(pixel, frame.bands, camera) {
                let area = clue_field::area(spot, frame.bands, camera);
                canvas.outline(area, 6.0 * frame.unit, 2.0 * frame.unit, theme::GOLD);
            }
        });
    }
}

struct Guides<'a> {
    camera: &'a Camera,
    scene: &'a Scene,
    layout: &'a Layout,
    unit: f32,
}

impl Guides<'_> {
    /// Gaps, cells still to be dealt, and characters with no meaning.
    fn annotate(&self, canvas: &mut Canvas, at: Pos, deal: Option<&Board>) {
        let (rect, cell) = (self.square(at), self.camera.cell());
        let style = TextStyle::bold(cell * 0.36).centred();
        match self.layout.slot(at) {
            Some(slot) if slot.cell.is_gap() => {
                canvas.rounded(rect.inset(cell * 0.45), cell, theme::TEXT_DIM.faded(0.3));
            }
            Some(slot) if slot.dealt => {
                if let Some(tile) = deal.and_then(|deal| deal.cell(deal.find(at)?).tile(Layer::Main)) {
                    self.scene.art.draw(canvas, tile, rect, Look::PLAIN.faded(0.2).scaled(0.8));
                }
                canvas.label("?", rect, style.colour(theme::TEXT.faded(0.7)));
            }
            Some(_) => {}
            None => {
                self.camera.fill_cell(canvas, at, -cell * 0.08, theme::BAD);
                canvas.label(&String::from_iter(self.layout.stranger(at)), rect, style);
            }
        }
    }

    fn ends(&self, canvas: &mut Canvas, ends: Ends) {
        let tint = if ends == Ends::Entries { theme::GOOD } else { theme::GOLD };
        ends.of(&self.scene.level)
            .into_iter()
            .for_each(|at| self.camera.outline_cell(canvas, at, 2.0 * self.unit, tint));
    }

    fn portals(&self, canvas: &mut Canvas, begun: Option<Pos>, pointed: Option<Pos>) {
        let (camera, puzzle) = (self.camera, &self.scene.level.puzzle);
        let made =
            puzzle.terrain.plan.portals.iter().map(|&(from, to)| (puzzle.grid().pos(from), puzzle.grid().pos(to)));
        for (from, to) in made.chain(begun.zip(pointed).filter(|(from, to)| from != to)) {
            canvas.line(camera.centre(from), camera.centre(to), 2.0 * self.unit, theme::GOLD.faded(0.8));
        }
        begun.inspect(|&from| camera.outline_cell(canvas, from, 3.0 * self.unit, theme::GOLD));
    }

    fn conveyor(&self, canvas: &mut Canvas, belt: &[Pos]) {
        for &[from, to] in belt.array_windows() {
            canvas.line(self.camera.centre(from), self.camera.centre(to), 3.0 * self.unit, theme::GOLD);
        }
        for (place, &at) in belt.iter().enumerate() {
            let next = belt.get(place + 1).and_then(|&next| at.dir_to(next));
            let way = next.or_else(|| belt[place.saturating_sub(1)].dir_to(at));
            way.inspect(|&dir| self.arrow(canvas, at, dir));
        }
    }

    /// The cells with a direction of their own.
    fn gravity(&self, canvas: &mut Canvas, arrows: &[Option<Dir>]) {
        for at in self.camera.seen_cells().filter(|&at| self.layout.is_cell(at)) {
            self.layout.grid.index(at).and_then(|index| arrows[index]).inspect(|&dir| self.arrow(canvas, at, dir));
        }
    }

    fn arrow(&self, canvas: &mut Canvas, at: Pos, dir: Dir) {
        let (disc, way) = (self.square(at).inset(self.camera.cell() * 0.27), Point::from(dir));
        canvas.rounded(disc, disc.w, theme::GOLD);
        canvas.icon("next", disc.inset(disc.w * 0.2), Look::tinted(theme::INK).rotated(way.y.atan2(way.x)));
    }

    fn mirror(&self, canvas: &mut Canvas, mirror: Mirror) {
        let (corner, grid, board) = (Pos::new(0, 0), self.layout.grid, self.camera.bounds().inset(-8.0 * self.unit));
        let middle = |mirror: Mirror| {
            let image = mirror.cells(grid, corner).pop().unwrap_or(corner);
            self.camera.centre(corner).lerp(self.camera.centre(image), 0.5)
        };
        let (width, tint) = (2.0 * self.unit, MIRROR.faded(0.85));
        if matches!(mirror, Mirror::Across | Mirror::Both) {
            let x = middle(Mirror::Across).x;
            canvas.line(Point::new(x, board.y), Point::new(x, board.bottom()), width, tint);
        }
        if matches!(mirror, Mirror::Down | Mirror::Both) {
            let y = middle(Mirror::Down).y;
            canvas.line(Point::new(board.x, y), Point::new(board.right(), y), width, tint);
        }
        if mirror == Mirror::Turn {
            let pivot = Rect::around(middle(Mirror::Turn), 7.0 * width, 7.0 * width);
            canvas.outline(pivot, pivot.w, width, tint);
        }
    }

    fn selection(&self, canvas: &mut Canvas, selection: &Selection) {
        let cells = self.camera.seen_cells().filter(|&at| selection.contains(at));
        cells.clone().for_each(|at| self.camera.fill_cell(canvas, at, 0.0, theme::GOLD.faded(0.14)));
        self.outline(canvas, cells, |at| selection.contains(at), theme::GOLD);
    }

    /// What a press at `pixel` would be about.
    fn cursor(&self, canvas: &mut Canvas, pixel: Point, palette: &Palette, mirror: Mirror) {
        let (camera, layout, rules) = (self.camera, self.layout, &self.scene.level.puzzle.rules);
        let Some(at) = camera.cell_at(pixel) else { return };
        if let (Tool::Link(Links::Walls), Some(other)) = (palette.tool, across_nearest_edge(camera, layout, at, pixel))
        {
            let [from, to] = camera.edge(at, other);
            return canvas.line(from.lerp(to, 0.1), from.lerp(to, 0.9), 4.0 * self.unit, theme::GOLD);
        }
        let paints = matches!(palette.tool, Tool::Paint | Tool::Fill);
        let covered = match palette.tool {
            Tool::Piece => layout.turnable_at(at, rules),
            _ => palette.brush.tile().filter(|_| paints).and_then(|tile| layout.room_for_shape(tile, at, rules)),
        };
        let images = Vec::from_iter(covered.unwrap_or(vec![at]).into_iter().map(|at| mirror.cells(layout.grid, at)));
        for number in (0..images[0].len()).rev() {
            let cells = Vec::from_iter(images.iter().filter_map(|image| image.get(number).copied()));
            if let Some(rect) = cells.iter().map(|&at| self.square(at)).reduce(Rect::union).filter(|_| paints) {
                let rect = rect.fit(1.0).inset(camera.cell() * 0.18);
                canvas.faded(0.6, |canvas| draw_brush(canvas, self.scene, palette.brush, rect));
            }
            let tint = if number == 0 { theme::FOCUS } else { MIRROR };
            match cells[..] {
                [at] => camera.outline_cell(canvas, at, 2.0 * self.unit, tint),
                _ => self.outline(canvas, cells.iter().copied(), |at| cells.contains(&at), tint),
            }
        }
    }

    /// The edge of some cells, of which these are in sight.
    fn outline(&self, canvas: &mut Canvas, seen: impl Iterator<Item = Pos>, has: impl Fn(Pos) -> bool, tint: Colour) {
        let topology = self.camera.grid.topology;
        for at in seen {
            for other in topology.around().map(|way| topology.moved(at, way)).filter(|&other| !has(other)) {
                let [from, to] = self.camera.edge(at, other);
                canvas.line(from, to, 2.5 * self.unit, tint);
            }
        }
    }

    fn square(&self, at: Pos) -> Rect {
        Rect::around(self.camera.centre(at), self.camera.cell(), self.camera.cell())
    }
}
