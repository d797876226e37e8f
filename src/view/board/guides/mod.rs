//! What is drawn on the board to guide the player: the cursor, what is in hand, and hints.

mod hand;
mod logic;
mod standing;

use std::collections::BTreeSet;
use std::f32::consts::{PI, TAU};

pub(super) use self::hand::HAND_CYCLE;
use super::camera::{line_direction, spot};
use super::gesture::{Gestures, Hand, Held};
use super::stage::Stage;
use super::{Camera, Scene};
use crate::analysis::solve::Hint;
use crate::engine::{Action, Preview};
use crate::grid::{Dir, Pos, Topology};
use crate::view::{Button, Canvas, Colour, Look, Point, Rect, Shape, theme};

/// A hint throbs for this many seconds, and then keeps still so that the window can sleep.
pub(super) const HINT_THROBS_FOR: f32 = 2.4;
/// How opaque a piece is drawn where it would land.
const GHOST: f32 = 0.42;

pub(super) struct Guides<'a> {
    pub scene: &'a Scene,
    pub stage: &'a Stage,
    pub gestures: &'a Gestures,
    pub camera: &'a Camera,
    /// With how long it has been shown.
    pub hint: Option<(&'a Hint, f32)>,
    /// Of the action that is pointed at, once it is known. `Some(None)` if that is not legal.
    pub preview: Option<Option<&'a Preview>>,
    /// The cell under the pointer.
    pub pointed: Option<Pos>,
    /// Where the walker is heading.
    pub destination: Option<Pos>,
    /// Nobody is playing.
    pub is_watched: bool,
}

impl Guides<'_> {
    /// What lies between the floor and the tiles.
    pub fn draw_under(&self, canvas: &mut Canvas) {
        let (camera, gestures) = (self.camera, self.gestures);
        self.draw_bearings(canvas);
        if let Some(at) = self.hovered() {
            camera.fill_cell(canvas, at, -1.0, Colour::WHITE.faded(0.12));
        }
        if let Some((hint, age)) = self.hint {
            let glow = self.hint_colour(canvas).faded(0.25 + 0.3 * throb(age));
            self.hinted_cells(&hint.action).into_iter().for_each(|at| camera.fill_cell(canvas, at, -1.0, glow));
        }
        if let Some(preview) = self.preview.flatten() {
            preview.cleared.iter().for_each(|&at| camera.fill_cell(canvas, at, 0.0, canvas.colours.primary.faded(0.5)));
            preview.changed.iter().for_each(|&at| camera.fill_cell(canvas, at, -1.0, Colour::WHITE.faded(0.14)));
        }
        match &gestures.hand {
            &Hand::Tile(at) | &Hand::Line(at, None) => camera.fill_cell(canvas, at, -1.0, Colour::WHITE.faded(0.28)),
            &Hand::Line(_, Some((line, _))) => {
                line.cells(&self.stage.board)
                    .into_iter()
                    .for_each(|at| camera.fill_cell(canvas, at, -1.0, Colour::WHITE.faded(0.16)));
            }
            Hand::Path(path) => {
                let is_loop = path.split_last().is_some_and(|(last, earlier)| earlier.contains(last));
                let glow = self.colour_of(path).faded(if is_loop { 0.7 } else { 0.35 });
                path.iter().for_each(|&at| camera.fill_cell(canvas, at, -1.0, glow));
            }
            Hand::Piece(held) => self.draw_places(canvas, held),
            Hand::Empty | Hand::Stroke(..) => {}
        }
    }

    /// Where a piece can slide, and its ghost where it would land.
    fn draw_places(&self, canvas: &mut Canvas, held: &Held) {
        let camera = self.camera;
        let within_reach: BTreeSet<Pos> =
            held.stops.iter().filter(|_| held.slides()).flat_map(|&stop| held.cells_at(stop)).collect();
        within_reach.into_iter().for_each(|at| camera.fill_cell(canvas, at, -1.0, canvas.colours.primary.faded(0.2)));
        if let Some(place) = held.landing().filter(|_| !held.is_scripted() && self.preview != Some(None)) {
            canvas.faded(GHOST, |canvas| self.scene.draw_body(canvas, &held.body, camera.centre(place), camera.cell()));
        }
    }

    fn hinted_piece(&self, action: &Action) -> Option<Held> {
        Held::for_action(&self.scene.puzzle, &self.stage.board, &self.stage.status.slots, action)
    }

    fn hinted_cells(&self, action: &Action) -> Vec<Pos> {
        self.hinted_piece(action).map_or_else(
            || action.cells(&self.stage.board),
            |held| held.landing_cells(&self.scene.puzzle, &self.stage.board),
        )
    }

    /// A line round the outside of some cells.
    fn outline_cells(&self, canvas: &mut Canvas, cells: &[Pos], width: f32, colour: Colour) {
        let (camera, topology) = (self.camera, self.camera.grid.topology);
        let cells = BTreeSet::from_iter(
            cells
                .iter()
                .copied()
                .filter(|&at| camera.rect(at).intersection(camera.viewport.inset(-camera.cell())).w > 0.0),
        );
        for &at in &cells {
            for other in topology.around().map(|way| topology.moved(at, way)).filter(|other| !cells.contains(other)) {
                let [from, to] = camera.edge(at, other);
                canvas.line(from, to, width, colour);
            }
        }
    }

    /// The whole move: what to take, the way that it goes, and its ghost where it lands.
    fn draw_carry_hint(&self, canvas: &mut Canvas, held: &Held, throb: f32, width: f32, side: f32) {
        let (camera, puzzle, board) = (self.camera, &self.scene.puzzle, &self.stage.board);
        let (Some(place), colour) = (held.place, canvas.colours.primary) else { return };
        if !held.is_scripted() {
            canvas.faded(GHOST + 0.2 * throb, |canvas| {
                self.scene.draw_body(canvas, &held.body, camera.centre(place), camera.cell())
            });
        }
        self.outline_cells(canvas, &held.landing_cells(puzzle, board), width, colour.faded(0.55));
        self.outline_cells(canvas, &held.cells, width, colour);
        let Some(&first) = held.cells.first() else { return };
        let middle = |at: Pos| camera.pixel(spot(camera.grid.topology, at) + held.middle());
        let stops = match held.route(puzzle, board) {
            Some(route) => route.into_iter().map(middle).collect(),
            None => vec![middle(first), camera.centre(place)],
        };
        for (width, colour) in [(width * 2.4, canvas.colours.backdrop), (width * 1.4, colour)] {
            stops.array_windows().for_each(|&[from, to]| canvas.line(from, to, width, colour));
        }
        if let [.., before, last] = stops[..] {
            draw_arrow(canvas, last, last - before, side);
        }
    }

    pub fn draw_over(&self, canvas: &mut Canvas) {
        let (camera, gestures) = (self.camera, self.gestures);
        let width = (camera.cell() * 0.05).min(4.0 * canvas.unit()).max(2.0);
        for &at in self.preview.flatten().iter().flat_map(|preview| &preview.cleared) {
            camera.fill_cell(canvas, at, -1.0, Colour::WHITE.faded(0.24));
        }
        match &gestures.hand {
            Hand::Piece(held) if held.spot.is_none() => {
                self.outline_cells(canvas, &held.cells, width, canvas.colours.primary)
            }
            Hand::Stroke(cells, button) => {
                let colour = if *button == Button::Primary { canvas.colours.primary } else { canvas.colours.accent };
                cells.iter().for_each(|&at| camera.fill_cell(canvas, at, -1.0, colour.faded(0.4)));
            }
            _ => {}
        }
        if let Some((hint, age)) = self.hint {
            self.draw_evidence(canvas, hint, width);
            self.draw_hint(canvas, &hint.action, throb(age), width);
        }
        if let Some(at) = self.destination {
            camera.outline_cell(canvas, at, width, canvas.colours.primary);
        }
        if let (Some(at), Some(number)) = (self.pointed, gestures.booster) {
            let rect = camera.rect(at);
            camera.outline_cell(canvas, at, width, canvas.colours.primary);
            let corner = rect.centre() + Point::new(0.4, -0.4) * rect.h;
            self.scene.art.boosters[number].draw(canvas, Rect::around(corner, rect.h * 0.7, rect.h * 0.7), Look::PLAIN);
        }
        if let Hand::Path(path) = &gestures.hand {
            self.draw_path(canvas, path, 0.2, canvas.colours.backdrop);
            self.draw_path(canvas, path, 0.13, self.colour_of(path).lighter(0.7));
        }
        if let Hand::Tile(at) = gestures.hand {
            camera.outline_cell(canvas, at, width, canvas.colours.primary);
        }
        if gestures.shows_cursor
            && gestures.hand != Hand::Tile(gestures.cursor)
            && gestures.held().is_none_or(Held::is_scripted)
            && !self.hint_has_cursor()
        {
            let colour = if gestures.booster.is_some() || gestures.hand != Hand::Empty {
                canvas.colours.primary
            } else {
                canvas.colours.text
            };
            for (width, colour) in [(width + 1.5, canvas.colours.backdrop.faded(0.7)), (width, colour)] {
                let first = camera.rect(gestures.cursor);
                match (gestures.is_wide(), camera.grid.topology) {
                    (true, Topology::Square) => {
                        canvas.outline(Rect { w: 2.0 * first.w, ..first }, first.h * 0.14, width, colour)
                    }
                    (is_wide, _) => {
                        let partner = is_wide.then(|| gestures.cursor.towards(Dir::Right));
                        partner
                            .into_iter()
                            .chain([gestures.cursor])
                            .for_each(|at| camera.outline_cell(canvas, at, width, colour));
                    }
                }
            }
        }
    }

    /// The cell under the pointer, in a game where cells can be chosen.
    fn hovered(&self) -> Option<Pos> {
        let puzzle = &self.scene.level.puzzle;
        let chooses = puzzle.inputs().iter().any(|input| input.kind().takes.cells());
        self.pointed.filter(|_| (chooses || puzzle.rules.inputs.walking.is_some()) && !self.gestures.shows_cursor)
    }

    fn colour_of(&self, path: &[Pos]) -> Colour {
        let first = path.first().and_then(|&at| self.stage.board.at(at).piece.tile());
        first.map_or(theme::TEXT, |tile| self.scene.art.glow(tile).lighter(0.25))
    }

    fn draw_path(&self, canvas: &mut Canvas, path: &[Pos], share: f32, colour: Colour) {
        for pair in path.windows(2) {
            canvas.line(self.camera.centre(pair[0]), self.camera.centre(pair[1]), self.camera.cell() * share, colour);
        }
    }

    fn draw_hint(&self, canvas: &mut Canvas, action: &Action, throb: f32, width: f32) {
        let (camera, cells) = (self.camera, action.cells(&self.stage.board));
        let side = (camera.cell() * 0.42).clamp(16.0 * canvas.unit(), 40.0 * canvas.unit());
        if let Some(held) = self.hinted_piece(action) {
            return self.draw_carry_hint(canvas, &held, throb, width, side);
        }
        let colour = self.hint_colour(canvas).faded(0.6 + 0.4 * throb);
        // A tile that fills its cell may have the hint's own colour.
        for (width, colour) in [(1.9 * width, canvas.colours.primary_text.faded(0.9)), (width, colour)] {
            cells.iter().for_each(|&at| camera.outline_cell(canvas, at, width, colour));
        }
        self.outline_cells(canvas, self.hint.map_or(&[], |(hint, _)| &hint.group), width, Colour::WHITE);
        match *action {
            Action::Write(..) | Action::AltTap(_) => self.draw_ghosts(canvas, action, GHOST + 0.2 * throb),
            Action::Path(ref path) => self.draw_path(canvas, path, 0.07, canvas.colours.primary),
            Action::Swap(a, b) => {
                let (a, b) = (camera.centre(a), camera.centre(b));
                draw_arrow(canvas, a.lerp(b, 0.42 + 0.16 * throb), b - a, side);
            }
            Action::Shift(line, by) => {
                let by = hand::shortest_turn(by, cells.len());
                let way = line_direction(line) * by.signum() as f32;
                // As many arrows as the line has cells to go.
                for &at in cells.iter().skip(cells.len() / 4).take(by.unsigned_abs() as usize) {
                    draw_arrow(canvas, camera.centre(at) + way * (camera.cell() * (0.4 + 0.2 * throb)), way, side);
                }
            }
            Action::Go(dir) => {
                let way = Point::from(dir);
                let centre = self.mover(dir) + way * (camera.cell() * 0.6).max(side);
                draw_arrow(canvas, centre + way * (side * 0.3 * throb), way, side * 1.3);
            }
            _ => {}
        }
    }

    /// The middle of what a direction moves: the walker, a sliding piece, or else the whole board.
    fn mover(&self, dir: Dir) -> Point {
        let is_empty = |&at: &Pos| self.stage.board.at(at).piece.tile().is_none();
        let sliding = || {
            self.scene.level.puzzle.rules.inputs.sliding.as_ref()?;
            Some(self.camera.seen_cells().find(is_empty)?.towards(dir.opposite()))
        };
        let cell = sliding().or(self.hint.and_then(|(hint, _)| hint.mover)).map(|at| self.camera.centre(at));
        let middle = self.camera.viewport.centre() - Point::from(dir) * (self.camera.cell() * 0.6);
        self.stage.walker().map(|spot| self.camera.pixel(spot)).or(cell).unwrap_or(middle)
    }
}

/// From 0 to 1 and back, a few times.
fn throb(age: f32) -> f32 {
    0.5 - 0.5 * (age.min(HINT_THROBS_FOR) / HINT_THROBS_FOR * 2.0 * TAU + PI).cos()
}

fn draw_arrow(canvas: &mut Canvas, centre: Point, way: Point, side: f32) {
    let disc = Rect::around(centre, side, side);
    canvas.shape(Shape::Disc, disc.inset(-2.0), canvas.colours.backdrop);
    canvas.shape(Shape::Disc, disc, canvas.colours.primary);
    canvas.icon("next", disc.inset(side * 0.2), Look::tinted(canvas.colours.primary_text).rotated(way.y.atan2(way.x)));
}
