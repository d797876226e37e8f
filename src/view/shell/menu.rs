//! The two pages of the menu: the home page of packs, and one pack's levels. A game of one pack has its levels at home.

use indexmap::IndexMap;

use super::action::MenuAction;
use super::path::Path;
use super::scroll::Scroll;
use super::thumbnails::Thumbnails;
use super::tiles::{Banner, Tile, WORDS_HEIGHT};
use crate::level::{Word, Words};
use crate::midend::library::{Library, Pack};
use crate::play::progress::Store;
use crate::view::theme::Palette;
use crate::view::widgets::Face;
use crate::view::{Canvas, Controls, InputEvent, Key, Look, Picture, Point, Rect, TextStyle, ease};

// All in units.
const WIDEST: f32 = 1180.0;
const MARGIN: f32 = 28.0;
const PORTRAIT_MARGIN: f32 = 16.0;
const GAP: f32 = 14.0;
const HEADER_HEIGHT: f32 = 84.0;
const BANNER_HEIGHT: f32 = 96.0;
const PORTRAIT_BANNER_HEIGHT: f32 = 80.0;
const HEADING_HEIGHT: f32 = 46.0;
const NARROWEST_TILE: f32 = 172.0;
const WIDEST_TILE: f32 = 290.0;
const BUTTON_SIDE: f32 = 48.0;
const NEW_PUZZLES_HEIGHT: f32 = 88.0;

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
        let sections =
            if library.only_pack().is_some() { Vec::new() } else { sections(library, store, words, &colours) };
        let (blurb, grid) =
            (Blurb::new(canvas, &library.collection.description, page.w), Grid::new(canvas, page.w, count));
        let path = library.only_pack().map(|pack| (pack, Path::new(canvas, page.w, pack.levels.len())));
        let banners_height = match banners.len() as f32 {
            0.0 => 0.0,
            count if is_portrait => count * (PORTRAIT_BANNER_HEIGHT + GAP) - GAP,
            _ => BANNER_HEIGHT,
        };
        let of_sections = sections.iter().map(|(_, tiles)| HEADING_HEIGHT * unit + grid.height(tiles.len()));
        let of_levels = path.iter().map(|(pack, path)| HEADING_HEIGHT * unit + levels_height(pack, path, unit));
        let height = blurb.height + banners_height * unit + of_sections.chain(of_levels).sum::<f32>();
        self.scrolled(canvas, page, height, |canvas, controls, mut content| {
            blurb.draw(canvas, &mut content);
            let mut block = content.cut_top(banners_height * unit);
            for (banner, column) in banners.iter().zip(block.columns(banners.len().max(1), GAP * unit)) {
                let stacked =
                    block.cut_top((PORTRAIT_BANNER_HEIGHT + GAP) * unit).cut_top(PORTRAIT_BANNER_HEIGHT * unit);
                let rect = if is_portrait { stacked } else { column };
                banner.draw(canvas, rect, controls.add_within(banner.action, rect, page), shelf.thumbnails);
            }
            for (kind, tiles) in &sections {
                heading(canvas, kind, &mut content);
                for (tile, rect) in tiles.iter().zip(grid.places(content.cut_top(grid.height(tiles.len())))) {
                    tile.draw(canvas, rect, controls.add_within(tile.action, rect, page), shelf.thumbnails);
                }
            }
            if let Some((pack, path)) = &path {
                heading(canvas, words.get(Word::Levels), &mut content);
                draw_levels(canvas, controls, shelf, pack, path, [content, page]);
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
        canvas.backdrop(canvas.colours.pack(number));
        self.controls.begin();
        let mut page = margins(canvas, WIDEST);
        let mut header = page.cut_top(HEADER_HEIGHT * unit).inset_by(0.0, 14.0 * unit);

        let (blurb, path) =
            (Blurb::new(canvas, &pack.description, page.w), Path::new(canvas, page.w, pack.levels.len()));
        self.scrolled(
            canvas,
            page,
            blurb.height + levels_height(pack, &path, unit),
            |canvas, controls, mut content| {
                blurb.draw(canvas, &mut content);
                draw_levels(canvas, controls, shelf, pack, &path, [content, page]);
            },
        );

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
        let (unit, rect) = (canvas.unit(), content.cut_top(self.height));
        if canvas.has_backdrop() && !self.text.is_empty() {
            let words =
                Rect { w: rect.w.min(canvas.text_width(self.text, self.style)), h: rect.h - 1.5 * GAP * unit, ..rect };
            canvas.rounded(words.inset_by(-9.0 * unit, -5.0 * unit), 10.0 * unit, canvas.colours.panel.faded(0.85));
        }
        canvas.paragraph(self.text, rect, self.style);
    }
}

/// Tiles in as many columns as fit.
struct Grid {
    columns: usize,
    pitch: Point,
    gap: f32,
}

impl Grid {
    /// A phone has one column, of tiles whose words stand beside their pictures.
    fn new(canvas: &Canvas, width: f32, count: usize) -> Self {
        let (unit, gap) = (canvas.unit(), (GAP * canvas.unit()).round());
        if canvas.is_portrait() {
            let columns = (width / (340.0 * unit)).floor().max(1.0);
            let pitch = Point::new(((width + gap) / columns).floor(), ((WORDS_HEIGHT + 4.0) * unit + gap).round());
            return Self { columns: columns as usize, pitch, gap };
        }
        let columns = ((width + gap) / (NARROWEST_TILE * unit + gap)).clamp(2.0, count.min(6) as f32).floor();
        let across = ((width + gap) / columns).floor();
        let down = ((across - gap) * 0.7 + WORDS_HEIGHT * unit + gap).round();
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

fn heading(canvas: &mut Canvas, text: &str, content: &mut Rect) {
    let line = content.cut_top(HEADING_HEIGHT * canvas.unit()).moved(Point::new(0.0, 4.0 * canvas.unit()));
    canvas.label(text, line, TextStyle::bold(19.0 * canvas.unit()));
}

fn levels_height(pack: &Pack, path: &Path, unit: f32) -> f32 {
    path.height() + if pack.new_puzzles.is_empty() { 0.0 } else { (NEW_PUZZLES_HEIGHT + GAP) * unit }
}

/// The buttons for new puzzles, and under them the path.
fn draw_levels(
    canvas: &mut Canvas,
    controls: &mut Controls<MenuAction>,
    shelf: &mut Shelf,
    pack: &Pack,
    path: &Path,
    [mut content, page]: [Rect; 2],
) {
    let (unit, count) = (canvas.unit(), pack.new_puzzles.len());
    if count > 0 {
        let line = content.cut_top((NEW_PUZZLES_HEIGHT + GAP) * unit).cut_top(NEW_PUZZLES_HEIGHT * unit);
        let panel = Rect::around(line.centre(), line.w.min((count as f32 * 130.0 + 20.0) * unit), line.h).snapped();
        canvas.panel(panel);
        let mut inside = panel.inset(10.0 * unit);
        let caption = inside.cut_top(22.0 * unit).moved(Point::new(0.0, -3.0 * unit));
        canvas.label(
            &shelf.words.get(Word::NewPuzzle).to_uppercase(),
            caption,
            TextStyle::bold(12.0 * unit).dim().centred(),
        );
        for ((number, entry), rect) in pack.new_puzzles.iter().enumerate().zip(inside.columns(count, 8.0 * unit)) {
            canvas.button(
                rect.snapped(),
                Face::text(&entry.title),
                controls.add_within(MenuAction::New(number), rect, page),
            );
        }
    }
    path.draw(canvas, controls, shelf, pack, [content, page]);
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
    let play =
        |word, title, entry| banner(MenuAction::Continue, "play", colours.primary, words.get(word), title, entry);
    if let Some(game) = store.game_in_hand() {
        let entry = library.find(&game.level).map(|spot| library.entry(spot));
        banners.push(play(Word::Continue, game.title.clone(), entry));
    } else if let Some(spot) = library.suggestion(store) {
        let entry = library.entry(spot);
        banners.push(play(Word::Play, entry.title.clone(), Some(entry)));
    }
    if let Some((pack, daily)) = &library.daily {
        let (is_solved, streak) = (daily.stars(store) > 0, library.streak(store));
        let what = if is_solved { words.get(Word::DailySolved) } else { pack };
        let when = if streak > 0 { words.count(Word::Streak, streak as i64) } else { library.date() };
        let icon = match (is_solved, streak) {
            (true, _) => "check",
            (false, 0) => "calendar",
            (false, _) => "flame",
        };
        banners.push(banner(
            MenuAction::Daily,
            icon,
            colours.pack(1),
            words.get(Word::Daily),
            format!("{what} · {when}"),
            None,
        ));
    }
    let endless = library.packs.iter().enumerate().filter(|(_, pack)| pack.endless && library.only_pack().is_none());
    for (index, pack) in endless {
        let best = pack.levels.iter().filter_map(|entry| store.record(&entry.key)).map(|record| record.score).max();
        let detail = best.map_or(words.get(Word::ForHighScore).into(), |score| words.count(Word::BestScore, score));
        banners.push(banner(MenuAction::Pack(index), "infinity", colours.pack(4), &pack.title, detail, None));
    }
    banners
}

/// The packs under their headings, each of which stands where its first pack would.
fn sections<'a>(
    library: &'a Library,
    store: &Store,
    words: &'a Words,
    colours: &Palette,
) -> Vec<(&'a str, Vec<Tile<'a>>)> {
    let mut sections = IndexMap::<&str, Vec<Tile>>::new();
    for (index, pack) in library.with_stars() {
        let kind = if pack.kind.is_empty() { words.get(Word::Packs) } else { &pack.kind };
        sections.entry(kind).or_default().push(Tile {
            action: MenuAction::Pack(index),
            colour: colours.pack(index),
            stars: pack.stars(store),
            is_locked: !pack.levels.is_empty() && pack.levels.iter().all(|entry| entry.is_locked(store)),
            pack,
        });
    }
    sections.into_iter().collect()
}
