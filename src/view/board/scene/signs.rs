//! What the rules write on a board: where a piece must go, and the text in cells.

use super::Scene;
use super::art::draw_label;
use crate::engine::{Align, CellText, CellValues, Destination, Goal, Value};
use crate::grid::{Board, Cell, Dir, Pos};
use crate::source::one_line;
use crate::view::board::Camera;
use crate::view::theme::Palette;
use crate::view::{Canvas, Colour, Look, Point, Rect, TextStyle};

/// Pencil marks stand in so many columns and rows.
const MARKS_ACROSS: usize = 3;

impl Scene {
    /// The nearest place at which each goal's piece would have arrived.
    pub(super) fn draw_destinations(&self, canvas: &mut Canvas, camera: &Camera, board: &Board) {
        let puzzle = &self.puzzle;
        for goal in &puzzle.goals {
            let Goal::Arrive { piece, at } = goal else { continue };
            for body in puzzle.rules.bodies(board, |cell| piece.is_in(cell)) {
                let cells = body.iter().map(|&at| board.grid().pos(at));
                let way = at.way(board, cells.clone());
                let rects = cells.map(|cell| camera.rect(Pos::new(cell.x + way.x, cell.y + way.y)));
                let place = rects.reduce(Rect::union).unwrap_or_default();
                draw_destination(canvas, place, *at, camera.cell(), self.art.glow(piece.head));
            }
        }
    }

    /// The colour on which text in a cell stands.
    pub(super) fn ground_of(&self, cell: Cell, colours: &Palette) -> Colour {
        let floor =
            self.art.floor.first().map_or(colours.ground(), |floor| colours.well.mix(floor.colour, floor.colour.a));
        cell.tiles().map(|tile| self.art.of(tile)).filter(|art| !art.is_text).last().map_or(floor, |top| top.colour)
    }

    pub(in crate::view::board) fn draw_texts(
        &self,
        canvas: &mut Canvas,
        camera: &Camera,
        board: &Board,
        values: &CellValues,
    ) {
        let texts = &self.level.puzzle.rules.presentation.cell_texts;
        for at in camera.seen_cells().filter(|_| !texts.is_empty()) {
            let Some(index) = board.find(at) else { continue };
            let ground = self.ground_of(board.cell(index), &canvas.colours);
            let shown = || texts.iter().filter_map(|text| Some((text, values.get((text.value, index))?)));
            // Marks are for a cell that has no answer yet.
            let Some((text, value)) = shown().find(|(text, _)| !text.is_marks).or_else(|| shown().next()) else {
                continue;
            };
            let (written, rect) = (one_line(&value.to_string()), camera.tile_rect_at(at));
            let plain = if text.is_marks { canvas.colours.dim_text } else { canvas.colours.text };
            let ink = ink(text, value).unwrap_or(plain).legible_on(ground);
            if text.is_marks {
                draw_marks(canvas, &written, rect, ink)
            } else {
                draw_label(canvas, &written, rect, 0.66, Some(ink))
            }
        }
    }
}

pub(crate) fn ink(text: &CellText, value: &Value) -> Option<Colour> {
    let number = if let &Value::Number(number) = value { number.saturating_sub(1) } else { 0 };
    number.checked_rem_euclid(text.inks.len() as i64).map(|turn| Colour::rgb(text.inks[turn as usize]))
}

fn draw_destination(canvas: &mut Canvas, place: Rect, at: Destination, cell: f32, colour: Colour) {
    canvas.rounded(place.inset(cell * 0.05), cell * 0.16, colour.faded(0.16));
    canvas.outline(place.inset(cell * 0.05), cell * 0.16, cell * 0.025, colour.faded(0.5));
    let edge =
        |align, ends: [Dir; 2]| [Align::Start, Align::End].into_iter().zip(ends).find(|&(end, _)| Some(end) == align);
    for (_, dir) in
        [edge(at.across, [Dir::Left, Dir::Right]), edge(at.down, [Dir::Up, Dir::Down])].into_iter().flatten()
    {
        let way = Point::from(dir);
        let middle = place.centre() + Point::new(way.x * place.w, way.y * place.h) * 0.5;
        // A gate in the frame, which no piece can hide.
        let (gate, half) = (middle + way * (cell * 0.06), Point::new(way.y * place.w, way.x * place.h) * 0.42);
        canvas.line(gate - half, gate + half, cell * 0.1, colour);
        for back in [0.36, 0.64] {
            let arrow = Rect::around(middle - way * (cell * back), cell * 0.46, cell * 0.46);
            canvas.icon("next", arrow, Look::tinted(colour.faded(1.2 - back)).rotated(way.y.atan2(way.x)));
        }
    }
}

/// The digits from 1 to 9 each have their own place, and any other character takes the next that is free.
fn draw_marks(canvas: &mut Canvas, marks: &str, cell: Rect, ink: Colour) {
    let mut places = [None; MARKS_ACROSS * MARKS_ACROSS];
    let (digits, others): (Vec<char>, Vec<char>) =
        marks.chars().filter(|mark| *mark != ' ').partition(|mark| ('1'..='9').contains(mark));
    digits.into_iter().for_each(|digit| places[digit as usize - '1' as usize] = Some(digit));
    places.iter_mut().filter(|place| place.is_none()).zip(others).for_each(|(place, mark)| *place = Some(mark));
    let inner = cell.inset(cell.w * 0.08);
    let side = inner.w / MARKS_ACROSS as f32;
    for (number, mark) in places.into_iter().enumerate() {
        let corner = inner.origin() + Point::new((number % MARKS_ACROSS) as f32, (number / MARKS_ACROSS) as f32) * side;
        let style = TextStyle::bold(side * 0.85).colour(ink).centred();
        canvas.label(&String::from_iter(mark), Rect::new(corner.x, corner.y, side, side), style);
    }
}
