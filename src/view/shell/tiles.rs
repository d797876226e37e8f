//! The things to pick from on a page of the menu.

use super::action::MenuAction;
use super::thumbnails::{Thumbnail, Thumbnails, Use};
use crate::midend::library::{Entry, Pack};
use crate::view::{Align, Canvas, Colour, ControlState, Look, Paint, Point, Rect, Shape, TextStyle, theme};

/// The height of the words beside or under a tile's picture, in units.
pub(super) const WORDS_HEIGHT: f32 = 104.0;
const RADIUS: f32 = 14.0;

/// A pack: a picture of one of its boards, its title, a line on what it is, and its stars.
pub(super) struct Tile<'a> {
    pub action: MenuAction,
    pub colour: Colour,
    pub pack: &'a Pack,
    /// Those earned, and those to be had.
    pub stars: (usize, usize),
    pub is_locked: bool,
}

/// One of the wide buttons at the top of the home page.
pub(super) struct Banner<'a> {
    pub action: MenuAction,
    pub icon: &'static str,
    pub colour: Colour,
    pub title: &'a str,
    pub detail: String,
    pub entry: Option<&'a Entry>,
}

impl Tile<'_> {
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, state: ControlState, thumbnails: &mut Thumbnails) {
        if !canvas.can_see(rect.inset(-rect.h / 4.0)) {
            return;
        }
        let (unit, pack, (earned, all)) = (canvas.unit(), self.pack, self.stars);
        let mut words = surface(canvas, rect, canvas.colours.card, self.colour, state).inset((6.0 * unit).round());
        let picture = match rect.w > 2.0 * rect.h {
            true => words.cut_left((1.2 * words.h).round()),
            false => words.cut_top((words.h - (WORDS_HEIGHT - 6.0) * unit).round()),
        };
        let ground = self.colour.down_to(self.colour.mix(canvas.colours.accent, 0.5).mix(canvas.colours.well, 0.35));
        // A pack's first level is its plainest, so one from the middle shows it better.
        board(canvas, picture, pack.levels.get(pack.levels.len() / 2), Use::Pack, ground, thumbnails);
        if self.is_locked {
            canvas.rounded(picture, (RADIUS - 5.0) * unit, canvas.colours.card.faded(0.74));
            canvas.icon("lock", picture.inset(picture.h * 0.32), canvas.colours.dim_text);
        }

        let mut words = words.inset_by(if words.y == picture.y { 10.0 } else { 5.0 } * unit, 2.0 * unit);
        let small = TextStyle::regular(12.0 * unit).dim();
        canvas.label(&pack.title, words.cut_top(24.0 * unit), TextStyle::bold(15.0 * unit));
        let mut progress = words.cut_bottom(16.0 * unit);
        canvas.paragraph(if all == 0 { "Add your own." } else { &pack.description }, words, small);
        if all > 0 {
            canvas.icon("star", progress.cut_left(16.0 * unit), Look::PLAIN);
            let count = format!("{earned}/{all}");
            let width = canvas.text_width(&count, small) + 1.0;
            canvas.label(&count, progress.cut_right(width), small.align(Align::Right));
            let bar = Rect::around(progress.centre(), progress.w - 12.0 * unit, 6.0 * unit);
            canvas.meter(bar, earned as f32 / all as f32, theme::GOLD);
        }
    }
}

impl Banner<'_> {
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, state: ControlState, thumbnails: &mut Thumbnails) {
        let unit = canvas.unit();
        let is_first_choice = self.action == MenuAction::Continue;
        let (ground, ink) = match is_first_choice {
            true => (self.colour, canvas.colours.primary_text),
            false => (canvas.colours.panel.mix(self.colour, 0.55), canvas.colours.text),
        };
        let mut inside = surface(canvas, rect, ground, self.colour, state).inset(12.0 * unit);
        let emblem = inside.cut_left(inside.h);
        if self.entry.is_some() {
            board(canvas, emblem, self.entry, Use::Banner, canvas.colours.well.into(), thumbnails);
        } else {
            canvas.shape(Shape::Disc, emblem.inset(4.0 * unit), ink.faded(0.14));
            canvas.icon(self.icon, emblem.inset(emblem.h * 0.26), ink);
        }
        inside.cut_left(12.0 * unit);
        let mut words = Rect::around(inside.centre(), inside.w, 52.0 * unit);
        canvas.label(self.title, words.cut_top(30.0 * unit), TextStyle::bold(21.0 * unit).colour(ink));
        canvas.label(&self.detail, words, TextStyle::regular(14.0 * unit).colour(ink.faded(0.85)));
    }
}

/// Draws a surface that rises to meet the pointer, and returns where it ended up.
pub(super) fn surface(canvas: &mut Canvas, rect: Rect, colour: Colour, glow: Colour, state: ControlState) -> Rect {
    let unit = canvas.unit();
    let lit = state.hovered || state.focused;
    let lift = if lit && !state.pressed { (2.0 * unit).round() } else { 0.0 };
    let rect = rect.moved(Point::new(0.0, -lift)).snapped();
    if lit {
        canvas.shadow(rect, RADIUS * unit, 10.0 * unit, glow.faded(0.55));
    }
    canvas.raised(rect, RADIUS * unit, colour.lighter(if lit { 0.08 } else { 0.0 }));
    canvas.focus_ring(rect, RADIUS * unit, state);
    rect
}

/// Draws a level's board once it is ready, and returns whether the level is broken.
pub(super) fn board(
    canvas: &mut Canvas,
    rect: Rect,
    entry: Option<&Entry>,
    used: Use,
    ground: Paint,
    thumbnails: &mut Thumbnails,
) -> bool {
    let (rect, radius) = (Rect { w: rect.w.round(), h: rect.h.round(), ..rect }, 10.0 * canvas.unit());
    canvas.rounded(rect, radius, ground);
    let symbol = rect.inset(rect.h * 0.3);
    match entry.map(|entry| thumbnails.get(entry, used, rect.w as u32, rect.h as u32)) {
        None => canvas.icon("folder", symbol, theme::TEXT),
        Some(Thumbnail::Awaited) => {}
        Some(Thumbnail::Ready(picture)) => canvas.picture(&picture.rounded(radius / rect.h), rect, Look::PLAIN),
        Some(Thumbnail::Broken) => {
            canvas.icon("close", symbol, theme::TEXT);
            return true;
        }
    }
    false
}
