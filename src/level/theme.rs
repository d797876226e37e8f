//! The `[theme]` table of a game or a pack: which colours, pictures, fonts and sounds it names. The view opens the files.

use std::collections::BTreeMap;

use super::document::{Field, Table};
use super::words::Words;
use crate::engine::Sound;
use crate::script::Assets;
use crate::source::{Diagnostic, Diagnostics, Location, Place};

pub(super) const THEME_KEYS: [&str; 10] =
    ["colours", "backdrop", "floor", "frame", "font", "bold_font", "pixel_art", "sprites", "sounds", "music"];
pub(super) const COLOUR_KEYS: [&str; 14] = [
    "backdrop",
    "panel",
    "well",
    "button",
    "text",
    "dim_text",
    "primary",
    "primary_text",
    "accent",
    "good",
    "bad",
    "frame",
    "floor",
    "packs",
];
/// These take a list.
pub(super) const COLOUR_LISTS: [&str; 2] = ["floor", "packs"];
pub(super) const SPRITE_KEYS: [&str; 4] = ["file", "size", "frame", "pixel_art"];
pub(super) const TRACK_KEYS: [&str; 2] = ["file", "volume"];
pub(super) const LOUDEST: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Theme {
    /// By their keys, with alpha. No list is empty.
    pub colours: BTreeMap<&'static str, Vec<[u8; 4]>>,
    pub backdrop: Option<Sprite>,
    /// The cells take these in turn.
    pub floor: Vec<Sprite>,
    pub frame: Option<Sprite>,
    /// Each character is taken from the first that has it.
    pub fonts: Vec<Asset>,
    pub bold_fonts: Vec<Asset>,
    /// Bitmaps are not smoothed. Unless it is given, that goes by their size.
    pub pixel_art: Option<bool>,
    /// By the name of a tile or of a sprite.
    pub sprites: BTreeMap<String, Sprite>,
    pub sounds: BTreeMap<String, Track>,
    pub music: Option<Track>,
    pub words: Words,
}

/// A file, and where it is named.
#[derive(Clone, Debug)]
pub(crate) struct Asset {
    pub file: Location,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    pub asset: Asset,
    pub frame: Option<Frame>,
    pub pixel_art: Option<bool>,
}

/// One picture of a sprite sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub size: (i32, i32),
    /// From 0, in reading order.
    pub number: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub asset: Asset,
    /// 1 is as loud as it was recorded.
    pub volume: f32,
}

impl Theme {
    /// Lays a `[theme]` table over this one. Its files must be within `folder`.
    pub(super) fn read(&mut self, table: &Field<'_>, folder: &Location, found: &mut Diagnostics) {
        let keys = table.table(&THEME_KEYS, found);
        self.pixel_art = keys.read("pixel_art", found, Field::flag).or(self.pixel_art);
        let reader = Reader { folder, pixel_art: self.pixel_art };
        let (asset, sprite, track) =
            (|it: &Field<'_>| reader.asset(it), |it: &Field<'_>| reader.sprite(it), |it: &Field<'_>| reader.track(it));
        replace(&mut self.backdrop, &keys, "backdrop", found, |field| sprite(field).map(Some));
        replace(&mut self.frame, &keys, "frame", found, |field| sprite(field).map(Some));
        replace(&mut self.music, &keys, "music", found, |field| track(field).map(Some));
        replace(&mut self.floor, &keys, "floor", found, |field| field.each(sprite));
        replace(&mut self.fonts, &keys, "font", found, |field| field.each(asset));
        replace(&mut self.bold_fonts, &keys, "bold_font", found, |field| field.each(asset));
        self.sprites.extend(keys.read_each("sprites", found, |field| Ok((field.key.to_owned(), sprite(field)?))));
        self.sounds.extend(keys.read_each("sounds", found, |field| Ok((field.key.to_lowercase(), track(field)?))));
        if let Some(table) = keys.get("colours").map(|field| field.table(&COLOUR_KEYS, found)) {
            let given = COLOUR_KEYS.into_iter().filter_map(|key| Some((key, table.read(key, found, colours)?)));
            self.colours.extend(given);
        }
    }

    /// The file that plays in place of a sound of ours, or that is one of the game's own.
    pub fn track(&self, sound: Sound) -> Option<&Track> {
        match sound {
            Sound::Own(number) => self.sounds.values().nth(number.into()),
            _ => self.sounds.get(sound.name()?),
        }
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.sounds.values().chain(&self.music)
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Sprite> {
        self.backdrop.iter().chain(&self.floor).chain(&self.frame).chain(self.sprites.values())
    }

    pub fn files(&self) -> impl Iterator<Item = &Location> {
        let assets = self.pictures().map(|sprite| &sprite.asset).chain(self.tracks().map(|track| &track.asset));
        assets.chain(&self.fonts).chain(&self.bold_fonts).map(|asset| &asset.file)
    }

    /// What a script may name, in a game that lies in `folder`.
    pub(super) fn assets(&self, folder: Option<Location>) -> Assets {
        Assets {
            folder,
            sprites: self.sprites.keys().cloned().collect(),
            sounds: self.sounds.keys().cloned().collect(),
        }
    }
}

/// `false` takes away what the game gave a pack.
fn replace<T: Default>(
    value: &mut T,
    keys: &Table<'_>,
    key: &str,
    found: &mut Diagnostics,
    read: impl FnOnce(&Field<'_>) -> Result<T, Diagnostic>,
) {
    let read = |field: &Field<'_>| if matches!(field.flag(), Ok(false)) { Ok(T::default()) } else { read(field) };
    if let Some(new) = keys.read(key, found, read) {
        *value = new;
    }
}

fn colours(field: &Field<'_>) -> Result<Vec<[u8; 4]>, Diagnostic> {
    let colour = |field: &Field<'_>| {
        let parsed = field.text().ok().and_then(|text| text.trim().parse::<svgtypes::Color>().ok());
        let colour = parsed.ok_or_else(|| field.must_be("a colour as CSS writes it, such as \"#ff8800\""))?;
        Ok([colour.red, colour.green, colour.blue, colour.alpha])
    };
    match COLOUR_LISTS.contains(&field.key) && !field.items().is_empty() {
        true => field.each(colour),
        false => Ok(vec![colour(field)?]),
    }
}

/// Reads the values that name files.
pub(super) struct Reader<'a> {
    pub folder: &'a Location,
    pub pixel_art: Option<bool>,
}

impl Reader<'_> {
    pub fn asset(&self, field: &Field<'_>) -> Result<Asset, Diagnostic> {
        let (name, place) = (field.text().map_err(|_| field.must_be("a file's path in quotes"))?.trim(), field.place());
        let Some(file) = place.source.location.inside(name, self.folder) else {
            let error = field.error(format!("`{name}` is outside the game's folder"));
            return Err(error.help("copy the file in, and give its path from this file"));
        };
        match file.is_file() {
            true => Ok(Asset { file, place }),
            false => Err(field.error(format!("there is no file {file}")).help("the path is from this file's folder")),
        }
    }

    pub fn sprite(&self, field: &Field<'_>) -> Result<Sprite, Diagnostic> {
        let (asset, keys) = self.file_with(field, &SPRITE_KEYS)?;
        let number = keys.get("frame").map(|field| field.within(0..=u32::from(u16::MAX))).transpose()?;
        let frame = match (keys.get("size"), number) {
            (Some(size), _) => Some(Frame { size: size.size()?, number: number.unwrap_or(0) }),
            (None, Some(_)) => {
                return Err(field.error("a `frame` needs the `size` of the sheet's frames, as in [16, 16]"));
            }
            (None, None) => None,
        };
        let pixel_art =
            keys.get("pixel_art").map(Field::flag).transpose()?.or(self.pixel_art.filter(|_| frame.is_none()));
        Ok(Sprite { asset, frame, pixel_art })
    }

    fn track(&self, field: &Field<'_>) -> Result<Track, Diagnostic> {
        let (asset, keys) = self.file_with(field, &TRACK_KEYS)?;
        let volume = keys.get("volume").map_or(Ok(1.0), |field| field.number(0.0..=LOUDEST))?;
        Ok(Track { asset, volume: volume as f32 })
    }

    /// A path alone, or a table with `file` among its keys.
    fn file_with<'a>(&self, field: &Field<'a>, known: &[&str]) -> Result<(Asset, Table<'a>), Diagnostic> {
        if !field.is_table() {
            return Ok((self.asset(field)?, Table::default()));
        }
        let keys = field.strict_table(known)?;
        let file = keys.get("file").ok_or_else(|| field.error(format!("`{}` has no `file`", field.key)))?;
        Ok((self.asset(file)?, keys))
    }
}
