//! The two pages of the menu: the home page of packs, and one pack's levels. A game of one pack has its levels at home.

use super::action::MenuAction;
use super::scroll::Scroll;
use super::thumbnails::Thumbnails;
use super::tiles::{Banner, Footer, Tile, WORDS_HEIGHT};
use crate::level::{Word, Words};
use crate::midend::library::{Entry, Library, Pack};
use crate::play::progress::Store;
use crate::view::theme::Palette;
use crate::view::widgets::Face;
use crate::view::{Canvas, Colour, Controls, InputEvent, Key, Look, Picture, Point, Rect, TextStyle, ease};

// All in units.
const WIDEST: f32 = 1180.0;
const MARGIN: f32 = 28.0;
const PORTRAIT_MARGIN: f32 = 16.0;
const GAP: f32 = 14.0;
const HEADER_HEIGHT: f32 = 84.0;
const BANNER_HEIGHT: f32 = 96.0;
const PORTRAIT_BANNER_HEIGHT: f32 = 80.0;
const HEADING_HEIGHT: f32 = 46.0;
const NARROWEST_TILE: f32 = 160.0;
const WIDEST_TILE: f32 = 290.0;
const BUTTON_SIDE: f32 = 48.0;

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
    pub words: &'a Words,
    pub icon: Option<&'a Picture>,
    pub can_quit: bool,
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
        let (unit, library, store, words) = (canvas.unit(), shelf.library, shelf.store, shelf.words);
        let (is_portrait, colours) = (canvas.is_portrait(), canvas.colours);
        canvas.backdrop(colours.pack(0));
        self.controls.begin();
        let count = library.only_pack().map_or(library.packs.len(), |pack| pack.levels.len()).max(2);
        // A small game keeps to the middle.
        let mut page = margins(canvas, (count as f32 * WIDEST_TILE).min(WIDEST));
        let mut header = page.cut_top(HEADER_HEIGHT * unit).inset_by(0.0, 14.0 * unit);
        // A phone has no room for the tools beside the title.
        let mut toolbar = is_portrait.then(|| page.cut_top((BUTTON_SIDE + 6.0) * unit).cut_top(BUTTON_SIDE * unit));

        let banners = banners(library, store, words, &colours);
        let (heading, tiles): (_, Vec<Tile>) = match library.only_pack() {
            Some(pack) => (Word::Levels, level_tiles(pack, colours.pack(0), store, words)),
            None => (
                Word::Packs,
                library.with_stars().map(|(index, pack)| pack_tile(index, pack, colours.pack(index), store)).collect(),
            ),
        };
        let (blurb, grid) = (
            Blurb::new(canvas, &library.collection.description, page.w),
            Grid::new(page.w, unit, tiles.len(), count.min(4)),
        );
        let banners_height = match banners.len() as f32 {
            0.0 => 0.0,
            count if is_portrait => count * (PORTRAIT_BANNER_HEIGHT + GAP) - GAP,
            _ => BANNER_HEIGHT,
        };
        let height = blurb.height + (banners_height + HEADING_HEIGHT) * unit + grid.height(tiles.len());
        self.scrolled(canvas, page, height, |canvas, controls, mut content| {
            blurb.draw(canvas, &mut content);
            let mut block = content.cut_top(banners_height * unit);
            for (banner, column) in banners.iter().zip(block.columns(banners.len().max(1), GAP * unit)) {
                let stacked =
                    block.cut_top((PORTRAIT_BANNER_HEIGHT + GAP) * unit).cut_top(PORTRAIT_BANNER_HEIGHT * unit);
                let rect = if is_portrait { stacked } else { column };
                banner.draw(canvas, rect, controls.add_within(banner.action, rect, page), shelf.thumbnails);
            }
            let line = content.cut_top(HEADING_HEIGHT * unit).moved(Point::new(0.0, 4.0 * unit));
            canvas.label(words.get(heading), line, TextStyle::bold(18.0 * unit));
            for (tile, rect) in tiles.iter().zip(grid.places(content)) {
                tile.draw(canvas, rect, controls.add_within(tile.action, rect, page), shelf.thumbnails, words);
            }
        });

        let bar = toolbar.as_mut().unwrap_or(&mut header);
        let tools = [
            library.takes_others().then_some((MenuAction::Open, "folder")),
            Some((MenuAction::Settings, "settings")),
            shelf.can_quit.then_some((MenuAction::Quit, "close")),
        ];
        let mut slots = bar.cut_right(tools.iter().flatten().count() as f32 * (BUTTON_SIDE + 10.0) * unit);
        for (action, icon) in tools.into_iter().flatten() {
            slots.cut_left(10.0 * unit);
            self.tool(canvas, slots.cut_left(BUTTON_SIDE * unit), action, icon);
        }
        let stars = library.with_stars().map(|(_, pack)| pack.stars(store));
        star_count(canvas, bar, stars.fold((0, 0), |sum, pack| (sum.0 + pack.0, sum.1 + pack.1)), is_portrait);
        masthead(canvas, header, shelf);
    }

    pub fn draw_pack(&mut self, canvas: &mut Canvas, shelf: &mut Shelf, number: usize) {
        let (unit, store, pack) = (canvas.unit(), shelf.store, &shelf.library.packs[number]);
        let (colour, words) = (canvas.colours.pack(number), shelf.words);
        canvas.backdrop(colour);
        self.controls.begin();
        let mut page = margins(canvas, WIDEST);
        let mut header = page.cut_top(HEADER_HEIGHT * unit).inset_by(0.0, 14.0 * unit);

        let (blurb, grid) =
            (Blurb::new(canvas, &pack.description, page.w), Grid::new(page.w, unit, pack.levels.len(), 4));
        self.scrolled(canvas, page, blurb.height + grid.height(pack.levels.len()), |canvas, controls, mut content| {
            blurb.draw(canvas, &mut content);
            for (tile, rect) in level_tiles(pack, colour, store, words).iter().zip(grid.places(content)) {
                tile.draw(canvas, rect, controls.add_within(tile.action, rect, page), shelf.thumbnails, words);
            }
        });

        self.tool(canvas, header.cut_left(BUTTON_SIDE * unit), MenuAction::Back, "back");
        header.cut_left(14.0 * unit);
        if !pack.endless && !pack.levels.is_empty() {
            star_count(canvas, &mut header, pack.stars(store), false);
        }
        canvas.label(&pack.title, header, TextStyle::bold(if canvas.is_portrait() { 24.0 } else { 30.0 } * unit));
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

/// The description at the top of a page.
struct Blurb<'a> {
    text: &'a str,
    style: TextStyle,
    /// With the space under it.
    height: f32,
}

impl<'a> Blurb<'a> {
    fn new(canvas: &mut Canvas, text: &'a str, width: f32) -> Self {
        let style = TextStyle::regular(16.0 * canvas.unit()).dim();
        let space = if text.is_empty() { 0.0 } else { 1.5 * GAP * canvas.unit() };
        Self { text, style, height: canvas.paragraph_height(text, width, style) + space }
    }

    fn draw(&self, canvas: &mut Canvas, content: &mut Rect) {
        canvas.paragraph(self.text, content.cut_top(self.height), self.style);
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
    fn new(width: f32, unit: f32, count: usize, usual_columns: usize) -> Self {
        let most = count.div_ceil(2).clamp(usual_columns, 6) as f32;
        let gap = (GAP * unit).round();
        let columns = ((width + gap) / (NARROWEST_TILE * unit + gap)).clamp(2.0, most).floor();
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

fn margins(canvas: &Canvas, widest: f32) -> Rect {
    let (unit, frame) = (canvas.unit(), canvas.bounds());
    let margin = if canvas.is_portrait() { PORTRAIT_MARGIN } else { MARGIN };
    Rect::around(frame.centre(), (frame.w - 2.0 * margin * unit).min(widest * unit), frame.h).snapped()
}

/// The icon, the title and the author.
fn masthead(canvas: &mut Canvas, mut header: Rect, shelf: &Shelf) {
    let (unit, collection) = (canvas.unit(), &shelf.library.collection);
    if let Some(icon) = shelf.icon {
        canvas.picture(icon, header.cut_left(header.h).fit(icon.aspect()), Look::PLAIN);
        header.cut_left(12.0 * unit);
    }
    if !collection.author().is_empty() {
        let credit = shelf.words.fill(Word::ByAuthor, &[("author", collection.author())]);
        canvas.label(&credit, header.cut_bottom(18.0 * unit), TextStyle::regular(14.0 * unit).dim());
    }
    canvas.label(&collection.title, header, TextStyle::bold(32.0 * unit));
}

fn star_count(canvas: &mut Canvas, header: &mut Rect, (earned, all): (usize, usize), is_at_left: bool) {
    let unit = canvas.unit();
    let (text, style) = (format!("{earned} / {all}"), TextStyle::bold(16.0 * unit));
    let width = canvas.text_width(&text, style) + 54.0 * unit;
    let slot = if is_at_left { header.cut_left(width) } else { header.cut_right(width) };
    let pill = Rect::around(slot.centre(), slot.w, 38.0 * unit);
    canvas.rounded(pill, pill.h, canvas.colours.well.faded(0.7));
    let mut inside = pill.inset_by(11.0 * unit, 0.0);
    canvas.icon("star", inside.cut_left(24.0 * unit), Look::PLAIN);
    canvas.label(&text, inside, style.centred());
    header.cut_right(GAP * unit);
}

fn banners<'a>(library: &'a Library, store: &'a Store, words: &'a Words, colours: &Palette) -> Vec<Banner<'a>> {
    let banner = |action, icon, colour, title, detail, entry| Banner { action, icon, colour, title, detail, entry };
    let mut banners = Vec::new();
    if let Some(game) = store.game_in_hand() {
        let entry = library.find(&game.level).map(|spot| library.entry(spot));
        banners.push(banner(
            MenuAction::Continue,
            "play",
            colours.primary,
            words.get(Word::Continue),
            game.title.clone(),
            entry,
        ));
    } else if let Some(spot) = library.suggestion(store) {
        let entry = library.entry(spot);
        banners.push(banner(
            MenuAction::Continue,
            "play",
            colours.primary,
            words.get(Word::Play),
            entry.title.clone(),
            Some(entry),
        ));
    }
    if let Some(daily) = &library.daily {
        let solved = store.record(&daily.key).is_some_and(|record| record.stars > 0);
        let date = library.today.strftime("%-d %B");
        let (icon, detail) = if solved { ("check", format!("{date}: solved")) } else { ("calendar", date.to_string()) };
        banners.push(banner(MenuAction::Daily, icon, colours.pack(1), "Daily puzzle", detail, None));
    }
    if let Some((index, pack)) = library.packs.iter().enumerate().find(|(_, pack)| pack.endless) {
        let best = pack.levels.iter().filter_map(|entry| store.record(&entry.key)).map(|record| record.score).max();
        let detail = best.map_or("For a high score".into(), |score| format!("Best {}", words.number(score)));
        banners.push(banner(MenuAction::Pack(index), "infinity", colours.pack(4), "Endless", detail, None));
    }
    banners
}

fn pack_tile<'a>(index: usize, pack: &'a Pack, colour: Colour, store: &Store) -> Tile<'a> {
    let (earned, all) = pack.stars(store);
    Tile {
        action: MenuAction::Pack(index),
        colour,
        title: &pack.title,
        number: None,
        // A pack's first level is its plainest, so one from the middle shows it better.
        entry: pack.levels.get(pack.levels.len() / 2),
        footer: if all == 0 { Footer::Words("Add your own".into()) } else { Footer::Progress(earned, all) },
        is_locked: !pack.levels.is_empty() && pack.levels.iter().all(|entry| entry.is_locked(store)),
    }
}

fn level_tiles<'a>(pack: &'a Pack, colour: Colour, store: &Store, words: &Words) -> Vec<Tile<'a>> {
    let tile = |(index, entry): (usize, &'a Entry)| Tile {
        action: MenuAction::Level(index),
        colour,
        title: &entry.title,
        number: Some(index + 1).filter(|_| !pack.endless),
        entry: Some(entry),
        footer: match store.record(&entry.key) {
            Some(record) if pack.endless => Footer::Words(format!("Best {}", words.number(record.score))),
            None if pack.endless => Footer::Words("No score yet".into()),
            _ => Footer::Stars(entry.stars(store)),
        },
        is_locked: entry.is_locked(store),
    };
    pack.levels.iter().enumerate().map(tile).collect()
}
