//! A pack's levels, as stops on a path that winds down the page.

use std::f32::consts::PI;

use super::action::MenuAction;
use super::menu::Shelf;
use super::thumbnails::Use;
use super::tiles::{board, surface};
use crate::level::Word;
use crate::midend::library::{Entry, Pack};
use crate::view::{Canvas, ControlState, Controls, Point, Rect, Shape, TextStyle, theme};

// All in units.
const STOP: f32 = 124.0;
const PORTRAIT_STOP: f32 = 92.0;
/// Of the stars and the title under a stop.
const CAPTION: f32 = 44.0;
const DOT_SPACING: f32 = 15.0;

pub(super) struct Path {
    columns: usize,
    pitch: Point,
    side: f32,
    /// Every other stop is lower by this.
    wave: f32,
    count: usize,
}

impl Path {
    pub fn new(canvas: &Canvas, width: f32, count: usize) -> Self {
        let unit = canvas.unit();
        let (side, apart) = if canvas.is_portrait() { (PORTRAIT_STOP, 1.25) } else { (STOP, 1.45) };
        let most = ((width / (side * apart * unit)) as usize).clamp(2, 6);
        let columns = count.div_ceil(count.div_ceil(most).max(1)).max(2);
        let pitch = Point::new((width / columns as f32).min(2.0 * side * unit), (side + CAPTION + 44.0) * unit);
        Self { columns, pitch, side: (side * unit).round(), wave: 22.0 * unit, count }
    }

    pub fn height(&self) -> f32 {
        self.count.div_ceil(self.columns) as f32 * self.pitch.y
    }

    fn centre(&self, content: Rect, number: usize) -> Point {
        let (row, place) = (number / self.columns, number % self.columns);
        let column = if row % 2 == 0 { place } else { self.columns - 1 - place };
        let x = content.centre().x + (column as f32 - (self.columns - 1) as f32 / 2.0) * self.pitch.x;
        let y = content.y + row as f32 * self.pitch.y + 0.55 * self.side + (column % 2) as f32 * self.wave;
        Point::new(x, y).round()
    }

    /// `page` is the part of the screen in which a stop can be pressed.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        controls: &mut Controls<MenuAction>,
        shelf: &mut Shelf,
        pack: &Pack,
        [content, page]: [Rect; 2],
    ) {
        for (number, entry) in
            pack.levels.iter().enumerate().take(self.count.saturating_sub(1)).filter(|_| !pack.endless)
        {
            self.draw_leg(
                canvas,
                [number, number + 1].map(|it| self.centre(content, it)),
                entry.stars(shelf.store) > 0,
            );
        }
        let next = pack.first_to_win(shelf.store).filter(|_| !pack.endless);
        for (number, entry) in pack.levels.iter().enumerate() {
            let rect = Rect::around(self.centre(content, number), self.side, self.side);
            let state = controls.add_within(
                MenuAction::Level(number),
                Rect { h: rect.h + CAPTION * canvas.unit(), ..rect },
                page,
            );
            if canvas.can_see(rect.inset(-rect.h)) {
                let stop = Stop { entry, number: (!pack.endless).then_some(number + 1), is_next: next == Some(number) };
                stop.draw(canvas, rect, self.pitch.x, state, shelf);
            }
        }
    }

    /// The dots of a leg that has been walked are gold.
    fn draw_leg(&self, canvas: &mut Canvas, [from, to]: [Point; 2], is_walked: bool) {
        let unit = canvas.unit();
        let count = ((to - from).length() / (DOT_SPACING * unit)) as usize;
        let bow =
            if from.x == to.x { Point::ZERO } else { Point::new(0.0, (to.y - from.y).signum() * 0.4 * self.wave) };
        let (colour, side) = if is_walked { (theme::GOLD, 9.0) } else { (canvas.colours.text.faded(0.7), 7.0) };
        for share in (1..count).map(|dot| dot as f32 / count as f32) {
            let dot = Rect::around(from.lerp(to, share) + bow * (share * PI).sin(), side * unit, side * unit);
            canvas.shape(Shape::Disc, dot.inset(-1.5 * unit), canvas.colours.panel.faded(0.8));
            canvas.shape(Shape::Disc, dot, colour);
        }
    }
}

struct Stop<'a> {
    entry: &'a Entry,
    /// An endless game has none.
    number: Option<usize>,
    /// It is the first that has yet to be won.
    is_next: bool,
}

impl Stop<'_> {
    fn draw(&self, canvas: &mut Canvas, rect: Rect, widest: f32, state: ControlState, shelf: &mut Shelf) {
        let (unit, colours, words) = (canvas.unit(), canvas.colours, shelf.words);
        if self.is_next {
            canvas.shadow(rect, 14.0 * unit, 16.0 * unit, colours.primary.faded(0.8));
        }
        let (rim, ink) =
            if self.is_next { (colours.primary, colours.primary_text) } else { (colours.card, colours.text) };
        let inside = surface(canvas, rect, rim, colours.primary, state).inset((4.0 * unit).round());
        let is_broken = board(canvas, inside, Some(self.entry), Use::Stop, colours.well.into(), shelf.thumbnails);
        if self.entry.is_locked(shelf.store) {
            canvas.rounded(inside, 10.0 * unit, colours.card.faded(0.74));
            canvas.icon("lock", inside.inset(inside.h * 0.32), colours.dim_text);
        }
        if let Some(number) = self.number {
            let badge = Rect::around(inside.origin() + Point::new(4.0, 4.0) * unit, 28.0 * unit, 28.0 * unit);
            canvas.shape(Shape::Disc, badge, rim);
            canvas.label(&number.to_string(), badge, TextStyle::bold(14.0 * unit).colour(ink).centred());
        }

        let style = TextStyle::bold(13.5 * unit).centred();
        let width =
            (canvas.text_width(&self.entry.title, style) + 20.0 * unit).clamp(0.8 * rect.w, widest - 4.0 * unit);
        let plate =
            Rect::new(rect.centre().x - width / 2.0, rect.bottom() - 2.0 * unit, width, CAPTION * unit).snapped();
        canvas.raised(plate, 11.0 * unit, colours.card);
        let mut lines = plate.inset_by(6.0 * unit, 3.0 * unit);
        canvas.label(&self.entry.title, lines.cut_top(20.0 * unit), style);
        let small = TextStyle::regular(12.0 * unit).dim().centred();
        match shelf.store.record(&self.entry.key) {
            _ if is_broken => canvas.label(words.get(Word::HasError), lines, small.colour(colours.bad)),
            _ if self.number.is_some() => canvas.stars(lines, self.entry.stars(shelf.store), 3),
            Some(record) => canvas.label(&words.count(Word::BestScore, record.score), lines, small),
            None => canvas.label(words.get(Word::NoScore), lines, small),
        }
    }
}
