//! The pictures of one level's tiles.

use std::path::Path;

use crate::engine::{self, Rules, TileKind};
use crate::grid::{Grid, Tile};
use crate::level::theme::{Sprite, Theme};
use crate::level::{Level, Scenery};
use crate::source::Location;
use crate::view::canvas::{Outline, Stroke};
use crate::view::{Canvas, Colour, Flip, Loader, Look, Picture, Point, Rect, TextStyle, theme};

/// The longer side at which a drawing is rasterised before it is cut into sliding pieces.
const CUT_SIDE: u32 = 1200;
/// The share of its cell that an emblem leaves free on each side.
const EMBLEM_INSET: f32 = 0.17;
const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// One picture, placed in a cell.
#[derive(Clone)]
pub(crate) struct Decal {
    pub picture: Picture,
    /// What it looks like from far away.
    pub colour: Colour,
    pub flip: Flip,
    /// In cells, from the cell's corner.
    area: Rect,
}

/// How one kind of tile, or a booster, looks.
#[derive(Clone)]
pub(crate) struct TileArt {
    /// Bottom first.
    pub decals: Vec<Decal>,
    pub tint: Colour,
    pub label: Option<String>,
    /// What it looks like from far away.
    pub colour: Colour,
    in_place: Vec<Decal>,
    /// If it is drawn by its joins. The decals are then an emblem on that, with no tint.
    pub(super) stroke: Option<Stroke>,
    /// Pictures of a whole piece.
    pub bodies: Vec<Picture>,
    /// Of the label. Without one it is light, with a shadow.
    ink: Option<Colour>,
    /// It is its label alone, in its tint.
    pub is_text: bool,
    /// It is a piece of the picture, so its label is small and may be hidden.
    is_piece: bool,
}

#[derive(Default)]
pub(crate) struct Art {
    /// By [`Tile::number`].
    tiles: Vec<TileArt>,
    pub boosters: Vec<TileArt>,
    /// By the scenery's numbers; `None` where the sheet cannot be read.
    pub stamps: Vec<Option<Decal>>,
    /// The theme's.
    pub floor: Vec<Decal>,
    pub frame: Option<Picture>,
    /// The script's, cropped to the board.
    pub picture: Option<Picture>,
    pub shows_numbers: bool,
    /// Why the script's picture is left out.
    pub picture_complaint: Option<String>,
    /// Why any other image is left out.
    pub complaints: Vec<String>,
    /// Of the parts of drawings that are left out.
    pub warnings: Vec<String>,
}

impl Art {
    /// An image that cannot be read is left out with a complaint, and the game can still be played.
    pub fn load(level: &Level) -> Self {
        let rules = &level.puzzle.rules;
        let theme = &*level.manifest.theme;
        let missing = |name: &String| format!("the replay is drawn without `{name}`: it carries no pictures");
        let complaints = rules.presentation.missing_images.iter().map(missing).collect();
        let mut loader = ArtLoader { theme, loader: Loader::default(), complaints };
        let mut art = Self {
            tiles: rules.tiles.iter().map(|kind| loader.art_of_kind(kind)).collect(),
            boosters: rules
                .inputs
                .boosters
                .iter()
                .map(|booster| loader.tile_art(&booster.look, &booster.name))
                .collect(),
            stamps: level.scenery.as_deref().map(|scenery| loader.stamps(scenery)).unwrap_or_default(),
            floor: theme.floor.iter().filter_map(|sprite| loader.themed(sprite)).collect(),
            frame: theme.frame.as_ref().and_then(|sprite| loader.themed(sprite)).map(|decal| decal.picture),
            picture: None,
            shows_numbers: rules.presentation.numbers,
            picture_complaint: None,
            complaints: loader.complaints,
            warnings: loader.loader.warnings,
        };
        for (tile, kind) in rules.kinds() {
            let stand_in = level.scenery.as_ref().and_then(|scenery| art.stamps[scenery.look_of(tile)?].clone());
            // A special bursts in the colour that it matches as, whatever it is wrapped in.
            let plain = rules.tile_of(kind.colour).map(|plain| art.of(plain).colour);
            let tile_art = &mut art.tiles[tile.number()];
            tile_art.colour = plain.filter(|_| tile_art.stroke.is_none()).unwrap_or(tile_art.colour);
            if let Some(decal) = stand_in {
                (tile_art.colour, tile_art.tint, tile_art.decals) = (decal.colour, Colour::WHITE, vec![decal]);
            }
        }
        let mut loader = Loader::default();
        match rules.presentation.picture.as_ref().map(|file| loader.read(file, Picture::decode)) {
            Some(Ok(picture)) => art.cut_up(&picture, rules, level.puzzle.grid()),
            Some(Err(complaint)) => art.picture_complaint = Some(complaint),
            None => {}
        }
        art.warnings.append(&mut loader.warnings);
        art
    }

    pub fn of(&self, tile: Tile) -> &TileArt {
        &self.tiles[tile.number()]
    }

    /// A tile's colour at full brightness, for sparks and beams.
    pub fn glow(&self, tile: Tile) -> Colour {
        let Colour { r, g, b, .. } = self.of(tile).colour;
        let peak = r.max(g).max(b).max(0.05);
        Colour { r: r / peak, g: g / peak, b: b / peak, a: 1.0 }
    }

    pub fn draw(&self, canvas: &mut Canvas, tile: Tile, rect: Rect, look: Look) {
        let tile_art = self.of(tile);
        if tile_art.is_piece && !self.shows_numbers {
            draw_decals(canvas, &tile_art.decals, rect, look);
        } else {
            tile_art.draw(canvas, rect, look);
        }
    }

    fn cut_up(&mut self, picture: &Picture, rules: &Rules, Grid { width, height, .. }: Grid) {
        let whole = picture.cropped_to(width as f32 / height as f32).flattened(CUT_SIDE);
        let side = whole.size().x / width as f32;
        for (home, tile) in (0..).zip(rules.inputs.sliding.iter().flat_map(|sliding| &sliding.pieces)) {
            let part = Rect::new((home % width) as f32 * side, (home / width) as f32 * side, side, side);
            let decal = Decal::of(whole.part(part.inset(side * 0.012)).rounded(0.06));
            let tile_art = &mut self.tiles[tile.number()];
            (tile_art.colour, tile_art.tint, tile_art.is_piece) = (decal.colour, Colour::WHITE, true);
            tile_art.decals = vec![Decal { area: WHOLE.inset(0.012), ..decal }];
        }
        self.picture = Some(whole);
    }
}

impl TileArt {
    /// A tile that joins is drawn as a sample of it.
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        let tinted = Look { tint: self.tint.faded(look.tint.top.a).into(), ..look };
        match (self.bodies.first(), self.stroke) {
            (Some(body), _) => canvas.picture(body, rect.fit(body.aspect()), tinted),
            (None, Some(stroke)) => canvas.outlined(Outline::alone(stroke), rect, tinted),
            (None, None) => {}
        }
        self.draw_face(canvas, rect, look);
    }

    /// Its sprites and its label.
    pub(super) fn draw_face(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        let tint = if self.stroke.is_some() { Colour::WHITE } else { self.tint };
        self.draw_tinted(canvas, rect, Look { tint: tint.faded(look.tint.top.a).into(), ..look });
    }

    /// As [`Self::draw_face`], with the tint of `look` in place of its own.
    pub(super) fn draw_tinted(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        let (opacity, inset) = (look.tint.top.a, if self.stroke.is_some() { EMBLEM_INSET } else { 0.0 });
        draw_decals(canvas, &self.decals, rect.inset(rect.w * inset), look);
        if let Some(label) = self.label.as_deref().filter(|_| !look.additive) {
            canvas.zoomed(rect.centre(), look.scale.x, |canvas| {
                canvas.faded(opacity, |canvas| match self.is_piece {
                    true => draw_badge(canvas, label, rect.origin() + Point::new(0.2, 0.2) * rect.w, rect.w * 0.28),
                    false if self.is_text => {
                        // White stands for the colour of text, which is dark in a light theme.
                        let ink = Colour { a: 1.0, ..look.tint.top };
                        let ink = if ink.contrast(theme::TEXT) < 1.1 { canvas.colours.text } else { ink };
                        let ink = ink.legible_on(canvas.colours.ground());
                        draw_label(canvas, label, rect, 0.62, Some(ink));
                    }
                    false => draw_label(canvas, label, rect, 0.44, self.ink),
                });
            });
        }
    }

    /// What is added while the tile is where it belongs.
    pub fn draw_in_place(&self, canvas: &mut Canvas, rect: Rect, look: Look) {
        draw_decals(canvas, &self.in_place, rect, look);
    }
}

impl Decal {
    fn of(picture: Picture) -> Self {
        let area = WHOLE.fit(picture.aspect());
        Self { colour: picture.average_colour(), picture, flip: Flip::default(), area }
    }
}

fn draw_decals(canvas: &mut Canvas, decals: &[Decal], cell: Rect, look: Look) {
    for Decal { picture, flip, area, .. } in decals {
        let rect = Rect::new(cell.x + area.x * cell.w, cell.y + area.y * cell.h, area.w * cell.w, area.h * cell.h);
        canvas.picture(picture, rect, Look { flip: *flip, ..look });
    }
}

/// Text across a tile, at most `share` of its height and smaller the longer it is.
pub(super) fn draw_label(canvas: &mut Canvas, text: &str, rect: Rect, share: f32, ink: Option<Colour>) {
    let style =
        TextStyle::bold(rect.h * share * ((1.19 / share).min(2.7) / text.chars().count() as f32).clamp(0.45, 1.0))
            .centred();
    canvas.label(text, rect.inset(rect.w * 0.06), ink.map_or(style.shadowed(), |ink| style.colour(ink)));
}

/// The script's ink for a label, or a dark one on a tint on which white could not be read.
fn ink_on(look: &engine::Look, ground: Colour) -> Option<Colour> {
    let is_pale = look.tint_for(0).is_some() && Colour::WHITE.contrast(ground) < 3.0;
    look.ink.map(Colour::rgb).or(is_pale.then(|| ground.darker(0.75))).map(|ink| ink.legible_on(ground))
}

/// Text on a dark pill, to be read over anything.
pub(crate) fn draw_badge(canvas: &mut Canvas, text: &str, centre: Point, height: f32) {
    draw_inked_badge(canvas, text, centre, height, canvas.colours.text);
}

pub(super) fn draw_inked_badge(canvas: &mut Canvas, text: &str, centre: Point, height: f32, ink: Colour) {
    let height = height.max(12.0).round();
    let style = TextStyle::bold(height * 0.64).colour(ink).centred();
    let width = (canvas.text_width(text, style) + height * 0.4).max(height).round();
    let pill = Rect::around(centre, width, height);
    canvas.rounded(pill, height, canvas.colours.backdrop.faded(0.82));
    canvas.label(text, pill, style);
}

/// One of the pictures in `assets/tiles`.
pub(super) fn bundled(name: &str) -> Option<Picture> {
    Loader::default().picture(&Location::bundled(&format!("assets/tiles/{name}.svg")), None).ok()
}

/// Says why a file that the player has chosen is no picture.
pub(crate) fn check_picture(file: &Path) -> Result<(), String> {
    Loader::default().read(&Location::disk(file), Picture::decode).map(drop)
}

/// Finds the pictures of a level, with the theme's in place of those that it names.
struct ArtLoader<'a> {
    theme: &'a Theme,
    loader: Loader,
    complaints: Vec<String>,
}

impl ArtLoader<'_> {
    fn complain(&mut self, why: String) {
        if !self.complaints.contains(&why) {
            self.complaints.push(why);
        }
    }

    fn themed(&mut self, sprite: &Sprite) -> Option<Decal> {
        self.loader.sprite(sprite).map_err(|error| self.complain(error.message().to_owned())).ok().map(Decal::of)
    }

    fn decal(&mut self, file: &Location) -> Option<Decal> {
        match self.theme.sprites.get(file.stem()) {
            Some(sprite) => self.themed(sprite),
            None => {
                self.loader.picture(file, self.theme.pixel_art).map_err(|why| self.complain(why)).ok().map(Decal::of)
            }
        }
    }

    fn art_of_kind(&mut self, kind: &TileKind) -> TileArt {
        let look = &kind.look;
        if !kind.is_outlined() {
            return self.tile_art(look, &kind.name);
        }
        let is_emblem = look.sprites.iter().any(|file| file.stem() == kind.name) || !kind.is_body || kind.has_ends;
        let is_named = look.sprites.iter().chain(&look.bodies).any(|file| file.stem() == kind.name);
        let own = self.theme.sprites.get(&kind.name).filter(|_| !is_named).and_then(|sprite| self.themed(sprite));
        let mut decals = |files: &[Location]| Vec::from_iter(files.iter().filter_map(|file| self.decal(file)));
        let (mut emblems, mut bodies, in_place) = (decals(&look.sprites), decals(&look.bodies), decals(&look.in_place));
        match own {
            Some(own) if is_emblem => emblems = vec![own],
            Some(own) => (bodies, emblems) = (vec![own], Vec::new()),
            None => {}
        }
        let of_emblem = emblems.first().filter(|_| bodies.is_empty()).map(|emblem| emblem.colour.lighter(0.3));
        let tint = look.tint_for(0).map(Colour::rgb).or(of_emblem).unwrap_or(Colour::WHITE);
        let colour = bodies.first().filter(|_| tint == Colour::WHITE).map_or(tint, |body| body.colour);
        TileArt {
            stroke: Some(match (kind.has_ends, kind.is_body) {
                (true, true) => Stroke::Snake,
                (true, false) => Stroke::Pipe,
                (false, _) => Stroke::Slab,
            }),
            bodies: bodies.into_iter().map(|body| body.picture).collect(),
            label: self.label(look),
            ink: ink_on(look, colour),
            decals: emblems,
            is_text: false,
            is_piece: false,
            in_place,
            colour,
            tint,
        }
    }

    fn label(&self, look: &engine::Look) -> Option<String> {
        look.label.as_ref().map(|label| self.theme.words.script(label, Some(1)).to_owned())
    }

    /// A sprite of the theme's that has the tile's own name is all of its look. Without any, a tile shows its name on a
    /// block.
    fn tile_art(&mut self, look: &engine::Look, name: &str) -> TileArt {
        let is_layer = look.sprites.len() > 1 && look.sprites.iter().any(|file| file.stem() == name);
        let whole = self.theme.sprites.get(name).filter(|_| !is_layer).and_then(|sprite| self.themed(sprite));
        let (mut decals, mut tint, mut label) = match whole {
            Some(decal) => (vec![decal], Colour::WHITE, None),
            None => (
                look.sprites.iter().filter_map(|file| self.decal(file)).collect(),
                look.tint.map_or(Colour::WHITE, Colour::rgb),
                self.label(look),
            ),
        };
        let is_text = look.is_text && decals.is_empty();
        if decals.is_empty() && !is_text {
            decals.extend(bundled("block").map(Decal::of));
            (tint, label) = (look.tint.map_or(theme::ACCENT, Colour::rgb), label.or(Some(name.to_owned())));
        }
        let Colour { r, g, b, .. } = decals.first().map_or(Colour::WHITE, |decal| decal.colour);
        let colour = Colour { r: r * tint.r, g: g * tint.g, b: b * tint.b, a: 1.0 };
        TileArt {
            colour,
            ink: ink_on(look, colour),
            stroke: None,
            bodies: Vec::new(),
            in_place: look.in_place.iter().filter_map(|file| self.decal(file)).collect(),
            is_piece: false,
            is_text,
            decals,
            tint,
            label,
        }
    }

    fn stamps(&mut self, scenery: &Scenery) -> Vec<Option<Decal>> {
        let sheets = scenery.sheets.iter().map(|sheet| {
            let picture = self.loader.read(&sheet.location, |bytes| Picture::decode_sheet(bytes, sheet.transparent));
            let blame = |why| format!("{why} (named in {}:{})", sheet.place.source.location, sheet.place.line());
            picture.map_err(|why| self.complain(blame(why))).ok()
        });
        let sheets: Vec<Option<Picture>> = sheets.collect();
        let cut = |stamp: &crate::level::scenery::Stamp| {
            let ([x, y, w, h], [diagonal, horizontal, vertical]) = (stamp.part.map(|side| side as f32), stamp.flips);
            Some(Decal {
                flip: Flip { diagonal, horizontal, vertical },
                area: Rect::new(stamp.area.x, stamp.area.y, stamp.area.width, stamp.area.height),
                ..Decal::of(sheets[stamp.sheet].as_ref()?.part(Rect::new(x, y, w, h)))
            })
        };
        scenery.stamps.iter().map(cut).collect()
    }
}
