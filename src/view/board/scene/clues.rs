//! What a logic puzzle prints: regions, givens and clues.

use super::art::{draw_inked_badge, draw_label};
use super::{Scene, within_view};
use crate::grid::{Board, Dir, Pos, Topology};
use crate::logic::{Clue, Spot, Standing};
use crate::midend::Review;
use crate::view::board::Camera;
use crate::view::{Canvas, Colour, Look, Point, Rect, Shape, TextStyle};

/// A board with clues beside it has a line after so many cells, to count by.
const RULED_EVERY: i32 = 5;

/// Why a clue stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::view::board) enum Emphasis {
    None,
    /// The player points at its line.
    Pointed,
    Hinted,
}

impl Scene {
    /// The borders of regions, the lines to count by, and a pin on each given tile that could pass for an answer.
    pub(super) fn draw_divisions(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        let (puzzle, topology) = (&self.level.puzzle, camera.grid.topology);
        let (has_regions, colours) = (!puzzle.clues.regions.is_empty(), canvas.colours);
        if !has_regions && puzzle.rules.inputs.answers.is_none() {
            return;
        }
        let is_ruled =
            !has_regions && !self.bands.is_empty() && camera.grid.width.max(camera.grid.height) >= 2 * RULED_EVERY;
        let colour = colours.frame.mix(colours.text, if is_ruled { 0.15 } else { 0.45 });
        let width = (camera.cell() * 0.055).round().max(if camera.cell() < 14.0 { 1.0 } else { 2.0 });
        let part = |at: Pos| match is_ruled {
            true => Some((at.y / RULED_EVERY * camera.grid.width + at.x / RULED_EVERY).cast_unsigned()),
            false => puzzle.clues.region(board.find(at)?),
        };
        for (at, index) in camera.seen_cells().filter_map(|at| Some((at, board.find(at)?))) {
            for other in topology.around().map(|way| topology.moved(at, way)) {
                let is_inner = board.find(other).is_some();
                if part(at) != part(other) && if is_inner { at < other } else { has_regions } {
                    let [from, to] = camera.edge(at, other);
                    match topology {
                        Topology::Square => {
                            let line = Rect::around(from, width, width).union(Rect::around(to, width, width));
                            canvas.fill(line.snapped(), colour);
                        }
                        Topology::Hex => canvas.line(from, to, width, colour),
                    }
                }
            }
            let needs_pin = |tile| puzzle.rules.is_players_own(tile) && !self.art.of(tile).is_text;
            if puzzle.is_given(index) && board.piece(index).tile().is_some_and(needs_pin) {
                let side = camera.cell() * 0.14;
                let pin = Rect::around(camera.centre(at) - Point::new(0.28, 0.28) * camera.cell(), side, side);
                canvas.shape(Shape::Disc, pin, colours.well.faded(0.6));
            }
        }
    }

    /// Fades out the reminders of empty cells, which a solved board does not need.
    pub(in crate::view::board) fn cover_blanks(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        board: &Board,
        opacity: f32,
    ) {
        let Some(blank) = self.level.puzzle.rules.blank().filter(|_| opacity > 0.0) else { return };
        for at in camera.seen_cells().filter(|&at| board.at(at).piece.tile() == Some(blank)) {
            camera.fill_cell(canvas, at, -camera.cell() * 0.08, canvas.colours.floor[2].faded(opacity));
        }
    }

    pub(in crate::view::board) fn draw_clues(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        review: &Review,
        emphasis: &dyn Fn(Spot) -> Emphasis,
    ) {
        let draw = |canvas: &mut Canvas| {
            for (&spot, clue) in &self.level.puzzle.clues.written {
                let (colours, emphasis) = (canvas.colours, emphasis(spot));
                let ink = match review.standing(spot) {
                    Standing::Broken => colours.bad,
                    _ if emphasis == Emphasis::Hinted => colours.primary,
                    Standing::Met => colours.text.faded(0.38),
                    Standing::Open => colours.text,
                };
                match spot {
                    Spot::Side(side, number) => canvas.clipped(self.bands.band(camera, side), |canvas| {
                        self.draw_beside(canvas, camera, (side, number), clue, ink, emphasis);
                    }),
                    Spot::Cell(at) => {
                        within_view(canvas, camera, |canvas| self.draw_within(canvas, camera, at, clue, ink))
                    }
                    Spot::Between(a, b) => {
                        within_view(canvas, camera, |canvas| draw_between(canvas, camera, [a, b], clue, ink))
                    }
                }
            }
        };
        canvas.with_skin(&self.skin, draw);
    }

    fn draw_beside(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        (side, number): (Dir, i32),
        clue: &Clue,
        ink: Colour,
        emphasis: Emphasis,
    ) {
        let (lane, colours) = (self.bands.lane(camera, side, number), canvas.colours);
        let ground = match emphasis {
            Emphasis::Hinted => colours.panel.mix(colours.primary, 0.22),
            Emphasis::Pointed => colours.button,
            Emphasis::None => colours.panel.faded(if number % 2 == 0 { 0.9 } else { 0.55 }),
        };
        canvas.rounded(lane.inset((camera.cell() * 0.03).max(0.5)).snapped(), camera.cell() * 0.14, ground);
        for (word, place) in clue.words().zip(self.bands.places(camera, side, number, clue.words().count())) {
            let size = place.w.min(place.h) * if word.chars().count() > 1 && !side.is_vertical() { 0.68 } else { 0.78 };
            canvas.label(word, place, TextStyle::bold(size).colour(ink).centred());
        }
    }

    /// It is small where it shares the cell with an answer.
    fn draw_within(&self, canvas: &mut Canvas, camera: &Camera, at: Pos, clue: &Clue, ink: Colour) {
        let (puzzle, rect) = (&self.level.puzzle, camera.tile_rect_at(at));
        let tile = puzzle.layout.at(at).piece.tile();
        let is_shared =
            puzzle.rules.inputs.answers.is_some() && tile.is_none_or(|tile| puzzle.rules.is_players_own(tile));
        let ground = self.ground_of(puzzle.layout.at(at), &canvas.colours);
        let ink = Colour { a: ink.a, ..Colour { a: 1.0, ..ink }.legible_on(ground) };
        if is_shared && puzzle.rules.keypad().is_some() {
            let corner = Rect { h: rect.h * 0.26, ..rect.inset(rect.w * 0.07) };
            canvas.label(&clue.text, corner, TextStyle::bold(rect.h * 0.23).colour(ink));
        } else {
            draw_label(canvas, &clue.text, rect, 0.56, (!is_shared || ink != canvas.colours.text).then_some(ink));
        }
    }
}

/// `<` and `>` turn to point at the lesser cell.
fn draw_between(canvas: &mut Canvas, camera: &Camera, cells: [Pos; 2], clue: &Clue, ink: Colour) {
    let ([from, to], side) = (cells.map(|at| camera.centre(at)), camera.cell() * 0.34);
    let (middle, way): (Point, Point) = match clue.text.as_str() {
        "<" => (from.lerp(to, 0.5), from - to),
        ">" => (from.lerp(to, 0.5), to - from),
        text => return draw_inked_badge(canvas, text, from.lerp(to, 0.5), side, ink),
    };
    let disc = Rect::around(middle, side, side);
    canvas.shape(Shape::Disc, disc, canvas.colours.well);
    canvas.icon("next", disc.inset(side * 0.12), Look::tinted(ink).rotated(way.y.atan2(way.x)));
}
