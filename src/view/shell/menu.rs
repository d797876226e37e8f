//! The two pages of the menu: the home page of packs, and one pack's levels.

use super::action::MenuAction;
use super::scroll::Scroll;
use super::thumbnails::Thumbnails;
use super::tiles::{Banner, Footer, Tile, WORDS_HEIGHT};
use crate::midend::library::{Entry, Library, Pack};
use crate::play::progress::Store;
use crate::view::widgets::Face;
use crate::view::{Canvas, Colour, Controls, InputEvent, Key, Look, Point, Rect, TextStyle, ease, grouped, theme};

// All in units.
const WIDEST: f32 = 1180.0;
const MARGIN: f32 = 28.0;
const GAP: f32 = 14.0;
const HEADER_HEIGHT: f32 = 84.0;
const BANNER_HEIGHT: f32 = 96.0;
const HEADING_HEIGHT: f32 = 46.0;
const NARROWEST_TILE: f32 = 160.0;
const BUTTON_SIDE: f32 = 44.0;

const ARRIVAL_SECONDS: f32 = 0.25;

/// One page, and where the player is on it.
#[derive(Default)]
pub(super) struct Page {
    pub controls: Controls<MenuAction>,
    scroll: Scroll,
    age: f32,
    /// The focus has moved, and the next frame must scroll to it.
    chasing: bool,
}

/// What a page shows.
pub(super) struct Shelf<'a> {
    pub library: &'a Library,
    pub store: &'a Store,
    pub thumbnails: &'a mut Thumbnails,
}

impl Page {
    /// Comes to this page, at one of its controls.
    pub fn arrive(&mut self, at: MenuAction, keyboard: bool) {
        self.controls.focus(at);
        self.controls.show_focus(keyboard);
        self.controls.input(InputEvent::PointerLeft);
        (self.age, self.chasing) = (0.0, true);
    }

    pub fn input(&mut self, input: InputEvent) -> Option<MenuAction> {
        if self.scroll.input(input) {
            self.controls.release();
        }
        if let InputEvent::Key { key, .. } = input {
            self.chasing = !matches!(key, Key::PageUp | Key::PageDown);
        }
        self.controls.input(input)
    }

    pub fn update(&mut self, seconds: f32) {
        self.age += seconds;
        self.scroll.update(seconds);
    }

    pub fn is_moving(&self) -> bool {
        self.age < ARRIVAL_SECONDS || self.scroll.is_moving()
    }

    pub fn draw_home(&mut self, canvas: &mut Canvas, shelf: &mut Shelf) {
        let (unit, library, store) = (canvas.unit(), shelf.library, shelf.store);
        canvas.backdrop(theme::JEWELS[0]);
        self.controls.begin();
        let mut page = margins(canvas);
        let mut header = page.cut_top(HEADER_HEIGHT * unit).inset_by(0.0, 14.0 * unit);

        let banners = banners(library, store);
        let tiles: Vec<Tile> = library.with_stars().map(|(index, pack)| pack_tile(index, pack, store)).collect();
        let grid = Grid::new(page.w, unit, tiles.len());
        let height = (BANNER_HEIGHT + HEADING_HEIGHT) * unit + grid.height(tiles.len());
        self.scrolled(canvas, page, height, |canvas, controls, mut content| {
            let line = content.cut_top(BANNER_HEIGHT * unit);
            for (banner, rect) in banners.iter().zip(line.columns(banners.len(), GAP * unit)) {
                let state = controls.add_within(banner.action, rect, page);
                banner.draw(canvas, rect, state, shelf.thumbnails);
            }
            let heading = content.cut_top(HEADING_HEIGHT * unit).moved(Point::new(0.0, 4.0 * unit));
            canvas.label("Packs", heading, TextStyle::bold(18.0 * unit));
            for (tile, rect) in tiles.iter().zip(grid.places(content)) {
                tile.draw(canvas, rect, controls.add_within(tile.action, rect, page), shelf.thumbnails);
            }
        });

        canvas.icon("logo", header.cut_left(header.h), Look::PLAIN);
        header.cut_left(12.0 * unit);
        let mut tools = header.cut_right((3.0 * BUTTON_SIDE + 30.0) * unit);
        for (action, icon) in
            [(MenuAction::Open, "folder"), (MenuAction::Settings, "settings"), (MenuAction::Quit, "close")]
        {
            tools.cut_left(10.0 * unit);
            self.tool(canvas, tools.cut_left(BUTTON_SIDE * unit), action, icon);
        }
        let stars = library.with_stars().map(|(_, pack)| pack.stars(store));
        star_count(canvas, &mut header, stars.fold((0, 0), |sum, pack| (sum.0 + pack.0, sum.1 + pack.1)));
        canvas.label("Tilewright", header, TextStyle::bold(32.0 * unit));
    }

    pub fn draw_pack(&mut self, canvas: &mut Canvas, shelf: &mut Shelf, number: usize) {
        let (unit, store, pack) = (canvas.unit(), shelf.store, &shelf.library.packs[number]);
        canvas.backdrop(pack_colour(number));
        self.controls.begin();
        let mut page = margins(canvas);
        let mut header = page.cut_top(HEADER_HEIGHT * unit).inset_by(0.0, 14.0 * unit);

        let blurb_style = TextStyle::regular(16.0 * unit).dim();
        let blurb_height = canvas.paragraph_height(&pack.description, page.w, blurb_style) + 1.5 * GAP * unit;
        let grid = Grid::new(page.w, unit, pack.levels.len());
        let height = blurb_height + grid.height(pack.levels.len());
        self.scrolled(canvas, page, height, |canvas, controls, mut content| {
            canvas.paragraph(&pack.description, content.cut_top(blurb_height), blurb_style);
            for ((index, entry), rect) in pack.levels.iter().enumerate().zip(grid.places(content)) {
                let tile = level_tile(index, entry, pack, pack_colour(number), store);
                tile.draw(canvas, rect, controls.add_within(tile.action, rect, page), shelf.thumbnails);
            }
        });

        self.tool(canvas, header.cut_left(BUTTON_SIDE * unit), MenuAction::Back, "back");
        header.cut_left(16.0 * unit);
        if !pack.endless && !pack.levels.is_empty() {
            star_count(canvas, &mut header, pack.stars(store));
        }
        canvas.label(&pack.title, header, TextStyle::bold(30.0 * unit));
    }

    /// Draws the part of the page that scrolls, `height` tall, into `viewport`.
    fn scrolled(
        &mut self,
        canvas: &mut Canvas,
        viewport: Rect,
        height: f32,
        draw: impl FnOnce(&mut Canvas, &mut Controls<MenuAction>, Rect),
    ) {
        let unit = canvas.unit();
        // The space at the top is for the focus ring.
        let mut content = self.scroll.lay_out(canvas, viewport, height + 24.0 * unit);
        content.cut_top(8.0 * unit);
        let arrived = ease::out(self.age / ARRIVAL_SECONDS);
        canvas.clipped(viewport.inset_by(-MARGIN * unit, 0.0), |canvas| {
            canvas.shifted(Point::new(0.0, 16.0 * unit * (1.0 - arrived)), |canvas| {
                canvas.faded(0.3 + 0.7 * arrived, |canvas| draw(canvas, &mut self.controls, content));
            });
        });
        let focused = self.controls.focused().and_then(|action| self.controls.rect(action));
        if let Some(rect) = focused.filter(|_| std::mem::take(&mut self.chasing)) {
            self.scroll.reveal(rect);
        }
    }

    fn tool(&mut self, canvas: &mut Canvas, slot: Rect, action: MenuAction, icon: &'static str) {
        let rect = slot.fit(1.0);
        canvas.button(rect, Face::icon(icon), self.controls.add(action, rect));
    }
}

/// Tiles in as many columns as fit.
struct Grid {
    columns: usize,
    pitch: Point,
    gap: f32,
}

impl Grid {
    /// A few tiles are spread over two rows of large ones, rather than one row of small ones.
    fn new(width: f32, unit: f32, count: usize) -> Self {
        let most = count.div_ceil(2).clamp(4, 6) as f32;
        let gap = (GAP * unit).round();
        let columns = ((width + gap) / (NARROWEST_TILE * unit + gap)).clamp(1.0, most).floor();
        let across = ((width + gap) / columns).floor();
        let down = ((across - gap) * 0.76 + WORDS_HEIGHT * unit + gap).round();
        Self { columns: columns as usize, pitch: Point::new(across, down), gap }
    }

    fn height(&self, count: usize) -> f32 {
        count.div_ceil(self.columns) as f32 * self.pitch.y
    }

    fn places(&self, content: Rect) -> impl Iterator<Item = Rect> {
        (0..).map(move |index| {
            let x = content.x + (index % self.columns) as f32 * self.pitch.x;
            let y = content.y + (index / self.columns) as f32 * self.pitch.y;
            Rect::new(x.round(), y.round(), self.pitch.x - self.gap, self.pitch.y - self.gap)
        })
    }
}

fn margins(canvas: &Canvas) -> Rect {
    let (unit, frame) = (canvas.unit(), canvas.bounds());
    Rect::around(frame.centre(), (frame.w - 2.0 * MARGIN * unit).min(WIDEST * unit), frame.h).snapped()
}

fn star_count(canvas: &mut Canvas, header: &mut Rect, (earned, all): (usize, usize)) {
    let unit = canvas.unit();
    let (text, style) = (format!("{earned} / {all}"), TextStyle::bold(16.0 * unit));
    let slot = header.cut_right(canvas.text_width(&text, style) + 60.0 * unit);
    let pill = Rect::around(slot.centre(), slot.w, 38.0 * unit);
    canvas.rounded(pill, pill.h, theme::WELL.faded(0.7));
    let mut inside = pill.inset_by(11.0 * unit, 0.0);
    canvas.icon("star", inside.cut_left(24.0 * unit), Look::PLAIN);
    canvas.label(&text, inside, style.centred());
    header.cut_right(GAP * unit);
}

fn banners<'a>(library: &'a Library, store: &'a Store) -> Vec<Banner<'a>> {
    let banner = |action, icon, colour, title, detail, entry| Banner { action, icon, colour, title, detail, entry };
    let mut banners = Vec::new();
    if let Some(game) = store.game_in_hand() {
        let entry = library.find(&game.level).map(|spot| library.entry(spot));
        banners.push(banner(MenuAction::Continue, "play", theme::GOLD, "Continue", game.title.clone(), entry));
    } else if let Some(spot) = library.suggestion(store) {
        let entry = library.entry(spot);
        banners.push(banner(MenuAction::Continue, "play", theme::GOLD, "Play", entry.title.clone(), Some(entry)));
    }
    if let Some(daily) = &library.daily {
        let solved = store.record(&daily.key).is_some_and(|record| record.stars > 0);
        let date = library.today.strftime("%-d %B");
        let (icon, detail) = if solved { ("check", format!("{date}: solved")) } else { ("calendar", date.to_string()) };
        banners.push(banner(MenuAction::Daily, icon, theme::JEWELS[1], "Daily puzzle", detail, None));
    }
    if let Some((index, pack)) = library.packs.iter().enumerate().find(|(_, pack)| pack.endless) {
        let best = pack.levels.iter().filter_map(|entry| store.record(&entry.key)).map(|record| record.score).max();
        let detail = best.map_or("For a high score".into(), |score| format!("Best {}", grouped(score)));
        banners.push(banner(MenuAction::Pack(index), "infinity", theme::JEWELS[4], "Endless", detail, None));
    }
    banners
}

pub(super) fn pack_colour(index: usize) -> Colour {
    theme::JEWELS[index % theme::JEWELS.len()]
}

fn pack_tile<'a>(index: usize, pack: &'a Pack, store: &Store) -> Tile<'a> {
    let (earned, all) = pack.stars(store);
    Tile {
        action: MenuAction::Pack(index),
        colour: pack_colour(index),
        title: &pack.title,
        number: None,
        // A pack's first level is its plainest, so one from the middle shows it better.
        entry: pack.levels.get(pack.levels.len() / 2),
        footer: if all == 0 { Footer::Words("Add your own".into()) } else { Footer::Progress(earned, all) },
    }
}

fn level_tile<'a>(index: usize, entry: &'a Entry, pack: &Pack, colour: Colour, store: &Store) -> Tile<'a> {
    let record = store.record(&entry.key);
    let footer = match record {
        Some(record) if pack.endless => Footer::Words(format!("Best {}", grouped(record.score))),
        None if pack.endless => Footer::Words("No score yet".into()),
        _ => Footer::Stars(entry.stars(store)),
    };
    Tile {
        action: MenuAction::Level(index),
        colour,
        title: &entry.title,
        number: Some(index + 1).filter(|_| !pack.endless),
        entry: Some(entry),
        footer,
    }
}
