//! The things to pick from on a page of the menu.

use super::action::MenuAction;
use super::thumbnails::{Thumbnail, Thumbnails};
use crate::level::{Word, Words};
use crate::midend::library::Entry;
use crate::view::{Align, Canvas, Colour, ControlState, Look, Point, Rect, Shape, TextStyle, theme};

/// The height of the words under a tile's picture, in units.
pub(super) const WORDS_HEIGHT: f32 = 56.0;
const RADIUS: f32 = 14.0;

/// A pack or a level: a picture of a board, with a title.
pub(super) struct Tile<'a> {
    pub action: MenuAction,
    pub colour: Colour,
    pub title: &'a str,
    pub number: Option<usize>,
    pub entry: Option<&'a Entry>,
    pub footer: Footer,
    pub is_locked: bool,
}

pub(super) enum Footer {
    Stars(usize),
    /// Stars earned, and stars to be had.
    Progress(usize, usize),
    Words(String),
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
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        rect: Rect,
        state: ControlState,
        thumbnails: &mut Thumbnails,
        words: &Words,
    ) {
        if !canvas.can_see(rect.inset(-rect.h / 4.0)) {
            return;
        }
        let (unit, has_error) = (canvas.unit(), words.get(Word::HasError));
        let mut inside = surface(canvas, rect, canvas.colours.card, self.colour, state).inset((6.0 * unit).round());
        let mut words = inside.cut_bottom((WORDS_HEIGHT - 6.0) * unit).inset_by(5.0 * unit, 3.0 * unit);
        let ground = self.colour.down_to(self.colour.mix(canvas.colours.accent, 0.5).mix(canvas.colours.well, 0.35));
        canvas.rounded(inside, (RADIUS - 5.0) * unit, ground);
        let broken = board(canvas, inside.inset(6.0 * unit), self.entry, thumbnails);
        if self.is_locked {
            canvas.rounded(inside, (RADIUS - 5.0) * unit, canvas.colours.card.faded(0.74));
            canvas.icon("lock", inside.inset(inside.h * 0.32), canvas.colours.dim_text);
        }

        if let Some(number) = self.number {
            let badge = Rect::new(inside.x - 2.0 * unit, inside.y - 2.0 * unit, 26.0 * unit, 26.0 * unit);
            canvas.shape(Shape::Disc, badge.inset(-2.0 * unit), canvas.colours.card);
            canvas.shape(Shape::Disc, badge, canvas.colours.text);
            let style = TextStyle::bold(13.0 * unit).colour(canvas.colours.card).centred();
            canvas.label(&number.to_string(), badge, style);
        }
        canvas.label(self.title, words.cut_top(25.0 * unit), TextStyle::bold(15.0 * unit).centred());
        let small = TextStyle::regular(13.0 * unit).dim().centred();
        match self.footer {
            _ if broken && self.number.is_some() => canvas.label(has_error, words, small.colour(canvas.colours.bad)),
            Footer::Stars(earned) => canvas.stars(words, earned, 3),
            Footer::Words(ref text) => canvas.label(text, words, small),
            Footer::Progress(earned, all) => {
                canvas.icon("star", words.cut_left(16.0 * unit), Look::PLAIN);
                let count = format!("{earned}/{all}");
                let width = canvas.text_width(&count, small) + 1.0;
                canvas.label(&count, words.cut_right(width), small.align(Align::Right));
                let bar = Rect::around(words.centre(), words.w - 12.0 * unit, 6.0 * unit);
                canvas.meter(bar, earned as f32 / all as f32, theme::GOLD);
            }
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
            canvas.rounded(emblem, 10.0 * unit, canvas.colours.well);
            board(canvas, emblem.inset(3.0 * unit), self.entry, thumbnails);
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
fn surface(canvas: &mut Canvas, rect: Rect, colour: Colour, glow: Colour, state: ControlState) -> Rect {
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
fn board(canvas: &mut Canvas, rect: Rect, entry: Option<&Entry>, thumbnails: &mut Thumbnails) -> bool {
    let rect = Rect { w: rect.w.round(), h: rect.h.round(), ..rect };
    let symbol = rect.inset(rect.h * 0.3);
    match entry.map(|entry| thumbnails.get(entry, rect.w as u32, rect.h as u32)) {
        None => canvas.icon("folder", symbol, theme::TEXT),
        Some(Thumbnail::Awaited) => {}
        Some(Thumbnail::Ready(picture)) => canvas.picture(&picture, rect, Look::PLAIN),
        Some(Thumbnail::Broken) => {
            canvas.icon("close", symbol, theme::TEXT);
            return true;
        }
    }
    false
}
