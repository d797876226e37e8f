//! Finding and reading the pictures of a level, from its script, its theme and its scenery.

use std::path::Path;

use super::{Art, Decal, TileArt};
use crate::engine::{self, Rules, TileKind};
use crate::grid::Grid;
use crate::level::theme::{Sprite, Theme};
use crate::level::{Level, Scenery};
use crate::source::Location;
use crate::view::canvas::Stroke;
use crate::view::{Colour, Flip, Loader, Picture, Rect, theme};

/// The longer side at which a drawing is rasterised before it is cut into sliding pieces.
const CUT_SIDE: u32 = 1200;
const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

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

impl Decal {
    fn of(picture: Picture) -> Self {
        let area = WHOLE.fit(picture.aspect());
        Self { colour: picture.average_colour(), picture, flip: Flip::default(), area }
    }
}

/// The script's ink for a label, or a dark one on a tint on which white could not be read.
fn ink_on(look: &engine::Look, ground: Colour) -> Option<Colour> {
    let is_pale = look.tint_for(0).is_some() && Colour::WHITE.contrast(ground) < 3.0;
    look.ink.map(Colour::rgb).or(is_pale.then(|| ground.darker(0.75))).map(|ink| ink.legible_on(ground))
}

/// One of the pictures in `assets/tiles`.
pub(crate) fn bundled(name: &str) -> Option<Picture> {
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
