//! What one cell draws of its tile, which for a piece or a pipe depends on the cells round it.

use std::f32::consts::TAU;

use super::Scene;
use super::art::{draw_badge, draw_label};
use crate::engine::{Body, Rules};
use crate::grid::{Board, Index, Joins, Layer, Pos, Side, Stance, Tile, Topology};
use crate::view::board::camera::{Camera, spot};
use crate::view::board::motion::{Motion, Pose};
use crate::view::canvas::Outline;
use crate::view::{Canvas, Colour, Look, Picture, Point, Rect};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub tile: Tile,
    number: i32,
    stance: Stance,
    /// The sides across which its outline goes on.
    joins: Joins,
    corners: Joins,
    /// What is drawn once for a whole piece is left to its last cell, and so lies over the others.
    whole: Option<Whole>,
    /// It is where the win rule wants it.
    is_in_place: bool,
}

/// In cells, from the middle of the one that draws it.
#[derive(Clone, Copy, Debug)]
struct Whole {
    bounds: Rect,
    emblem: Rect,
}

const ONE_CELL: Rect = Rect::new(-0.5, -0.5, 1.0, 1.0);

impl Figure {
    pub fn plain(tile: Tile) -> Self {
        let whole = Some(Whole { bounds: ONE_CELL, emblem: ONE_CELL });
        Self {
            tile,
            number: 0,
            stance: Stance::NONE,
            joins: Joins::NONE,
            corners: Joins::NONE,
            whole,
            is_in_place: false,
        }
    }

    /// Like tiles are drawn as one only with the neighbours that are `with_it`.
    pub fn of(rules: &Rules, board: &Board, at: Pos, layer: Layer, with_it: &dyn Fn(Pos) -> bool) -> Option<Self> {
        let (index, grid) = (board.find(at)?, board.grid());
        let cell = board.cell(index);
        let (tile, kind) = cell.tile(layer).map(|tile| (tile, rules.kind(tile)))?;
        let mut figure = Self::plain(tile);
        if layer == Layer::Main {
            (figure.number, figure.stance) = (cell.number, cell.stance);
        }
        if !kind.is_outlined() {
            return Some(figure);
        }
        let across = |from: Index, side: Side| grid.step(from, grid.topology.across(side % grid.topology.sides()));
        let goes_on = |from: Index, side: Side| {
            let blends = |other: Index| board.cell(other).tile(layer) == Some(tile) && with_it(grid.pos(other));
            layer == Layer::Main && board.stance(from).joins.has(side % grid.topology.sides())
                || kind.look.blends && blends(from) && across(from, side).is_some_and(blends)
        };
        // Both neighbours go on round the corner: to each other on hexagons, and to a fourth cell on squares.
        let is_filled = |&side: &Side| {
            let turn = if grid.topology == Topology::Hex { 2 } else { 1 };
            let back = grid.topology.sides() + 1 - turn;
            [(side, side + turn), (side + 1, side + back)]
                .into_iter()
                .all(|(out, on)| goes_on(index, out) && across(index, out).is_some_and(|next| goes_on(next, on)))
        };
        let sides = 0..grid.topology.sides();
        figure.joins = sides.clone().filter(|&side| goes_on(index, side)).collect();
        figure.corners = sides.filter(|_| !kind.has_ends).filter(is_filled).collect();
        if layer == Layer::Main && rules.is_part(cell) && !kind.has_ends && !kind.look.blends {
            let cells = rules.body_at(board, index);
            if cells.iter().all(|&other| board.piece(other).tile() == Some(tile)) {
                let cells = Vec::from_iter(cells.into_iter().map(|other| grid.pos(other)));
                figure.whole = (cells.iter().max() == Some(&at)).then(|| Whole::of(&cells, at, grid.topology));
            }
        }
        Some(figure)
    }

    pub fn in_place(self, is_in_place: bool) -> Self {
        Self { is_in_place, ..self }
    }

    pub fn is_joined(&self) -> bool {
        !self.joins.is_empty()
    }
}

impl Whole {
    fn of(cells: &[Pos], at: Pos, topology: Topology) -> Self {
        let spots = || cells.iter().map(|&cell| spot(topology, cell) - spot(topology, at));
        let bounds = spots().map(|spot| ONE_CELL.moved(spot)).reduce(Rect::union).unwrap_or(ONE_CELL);
        let from_middle = |spot: &Point| (*spot - bounds.centre()).length();
        let emblem = match bounds.w * bounds.h == cells.len() as f32 {
            true => bounds.fit(1.0),
            false => {
                ONE_CELL.moved(spots().min_by(|a, b| from_middle(a).total_cmp(&from_middle(b))).unwrap_or_default())
            }
        };
        Self { bounds, emblem }
    }
}

impl Scene {
    pub(super) fn draw_figure(&self, canvas: &mut Canvas, camera: &Camera, figure: &Figure, pose: Pose) {
        if let Some(cell) = pose.clip {
            let unclipped = Pose { clip: None, ..pose };
            return canvas.clipped(camera.rect(cell), |canvas| self.draw_figure(canvas, camera, figure, unclipped));
        }
        let (rules, art) = (&self.level.puzzle.rules, self.art.of(figure.tile));
        // Cells that swelled or shrank would come apart.
        let scale = if figure.is_joined() { Look::PLAIN.scale } else { pose.scale };
        let look = Look {
            scale,
            rotation: pose.rotation,
            ..Look::PLAIN.faded(pose.opacity * (pose.scale.x / scale.x).min(1.0))
        };
        if rules.kind(figure.tile).layer == Layer::Floor
            && camera.grid.topology == Topology::Hex
            && art.stroke.is_none()
        {
            // A square picture cannot fill a hexagon, so its colour does.
            let at = Pos::new(pose.at.x as i32, (pose.at.y - 0.25) as i32);
            let strength = 0.4 + 0.2 * rules.hits_left(figure.tile).min(3) as f32;
            camera.fill_cell(canvas, at, -camera.cell() * 0.03, art.colour.faded(strength * pose.opacity));
            return self.art.draw(canvas, figure.tile, camera.tile_rect(pose.at), look.scaled(0.7));
        }
        self.draw_coat(canvas, camera, figure, pose.at, look);
        if pose.flash > 0.0 {
            self.draw_coat(canvas, camera, figure, pose.at, look.faded(pose.flash).additive());
        }
        let Some(rect) = figure.whole.map(|whole| placed(camera, pose.at, whole.emblem, pose.rotation)) else { return };
        if figure.is_in_place {
            art.draw_in_place(canvas, rect, look);
        }
        if figure.number != 0 {
            let has_dial = rules.kind(figure.tile).countdown.is_some();
            canvas.zoomed(rect.centre(), scale.x, |canvas| draw_number(canvas, figure.number, rect, has_dial));
        }
    }

    fn draw_coat(&self, canvas: &mut Canvas, camera: &Camera, figure: &Figure, at: Point, look: Look) {
        let (kind, art, topology) =
            (self.level.puzzle.rules.kind(figure.tile), self.art.of(figure.tile), camera.grid.topology);
        let first_side = if topology == Topology::Hex { 0.5 } else { 0.0 };
        let facing = if kind.faces {
            (first_side + f32::from(figure.stance.facing)) * TAU / topology.sides() as f32
        } else {
            0.0
        };
        let faced = look.rotated(look.rotation + facing);
        let in_place = kind.look.tint_in_place.filter(|_| figure.is_in_place);
        let own = in_place.or(kind.look.tint_for(figure.stance.letter)).map(Colour::rgb);
        let tinted = |look: Look| Look { tint: own.unwrap_or(art.tint).faded(look.tint.top.a).into(), ..look };
        match (art.stroke, figure.whole) {
            (None, _) if in_place.is_some() => art.draw_tinted(canvas, camera.tile_rect(at), tinted(faced)),
            (None, _) => self.art.draw(canvas, figure.tile, camera.tile_rect(at), faced),
            (Some(_), whole) if !art.bodies.is_empty() && topology == Topology::Square => {
                let Some(Whole { bounds, emblem }) = whole else { return };
                let is_upright = if kind.faces { figure.stance.facing % 2 == 1 } else { bounds.h > bounds.w };
                let lying = if is_upright { Rect::around(bounds.centre(), bounds.h, bounds.w) } else { bounds };
                let turned = if kind.faces || !is_upright { faced } else { look.rotated(look.rotation + TAU / 4.0) };
                let misfit = |picture: &&Picture| (picture.aspect() * lying.h / lying.w).ln().abs();
                let picture = art.bodies.iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
                picture.inspect(|picture| {
                    canvas.picture(picture, placed(camera, at, lying, look.rotation), tinted(turned))
                });
                art.draw_face(canvas, placed(camera, at, emblem, look.rotation), faced);
            }
            (Some(stroke), whole) => {
                let (is_hexagon, cell) = (topology == Topology::Hex, camera.rect(Pos::default()));
                let outline = Outline { stroke, is_hexagon, joins: figure.joins, corners: figure.corners };
                canvas.outlined(outline, Rect::around(camera.pixel(at), cell.w, cell.h), tinted(look));
                whole.inspect(|whole| art.draw_face(canvas, placed(camera, at, whole.emblem, look.rotation), faced));
            }
        }
    }

    /// Draws a piece that is off the board, with the middle of its first cell at a pixel.
    pub(in crate::view::board) fn draw_body(&self, canvas: &mut Canvas, body: &Body, first: Point, cell: f32) {
        let (board, at) = body.laid_out(&self.level.puzzle.rules);
        let size = Camera::size(board.grid(), cell);
        let camera = Camera::new(board.grid(), Rect::new(0.0, 0.0, size.x, size.y), cell, Point::ZERO);
        canvas.shifted(first - camera.centre(at), |canvas| {
            self.draw_tiles(canvas, &camera, &board, &Motion::default(), Layer::Main, &|_, _| false)
        });
    }

    /// Draws it in the middle of `room`, with cells no higher than `largest`.
    pub(in crate::view::board) fn draw_body_within(&self, canvas: &mut Canvas, body: &Body, room: Rect, largest: f32) {
        let (board, at) = body.laid_out(&self.level.puzzle.rules);
        let camera =
            Camera::new(board.grid(), room, Camera::largest_cell(board.grid(), room).min(largest), Point::ZERO);
        self.draw_body(canvas, body, camera.centre(at), camera.cell());
    }
}

/// Where a box that is measured from the spot `at` lies on the screen, when it has swung so far round that spot.
fn placed(camera: &Camera, at: Point, area: Rect, rotation: f32) -> Rect {
    let cell = camera.tile_rect(at);
    Rect::around(camera.pixel(at + area.centre().rotated(rotation)), cell.w * area.w, cell.h * area.h)
}

fn draw_number(canvas: &mut Canvas, number: i32, rect: Rect, has_dial: bool) {
    match has_dial {
        true => draw_label(canvas, &number.to_string(), rect, if number < 10 { 0.34 } else { 0.28 }, None),
        false => draw_badge(canvas, &number.to_string(), rect.centre() + Point::new(0.26, 0.26) * rect.w, rect.w * 0.4),
    }
}
