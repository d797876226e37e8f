//! Maps made with Tiled.
//!
//! Each file, be it [`xml`] or [`json`], is read as a tree of checked [elements](element). [`convert`] measures them in
//! cells, and once the rules are known, [`populate`] divides the result into tiles and scenery.

mod convert;
mod element;
mod json;
mod layers;
mod numbers;
mod populate;
pub(crate) mod scenery;
mod schema;
mod sheets;
mod tile_sets;
mod xml;

use super::document::Field;
use crate::source::{Diagnostic, Diagnostics, Files, Location, Place};
use scenery::{Area, Placed, Sheet, Stamp, TileLayer};

/// The most cells in all tile layers together: eight layers of the largest board.
const MAX_LAYER_CELLS: usize = 8 << 20;

/// A map that does not yet know the rules that it is played by.
pub(super) struct TiledMap {
    pub place: Place,
    /// In columns and rows.
    pub size: (i32, i32),
    background: Option<[u8; 4]>,
    backwards: (bool, bool),
    sheets: Vec<Sheet>,
    stamps: Vec<(Stamp, Class)>,
    /// Bottom first, with groups opened.
    layers: Vec<MapLayer>,
    /// How many of the stamps the layers use. The others only offer a look to their class.
    used_stamps: usize,
}

/// The name of a game tile, or of anything else.
struct Class {
    name: String,
    /// The first layer or object that has it.
    place: Place,
}

struct MapLayer {
    is_visible: bool,
    content: Content,
}

enum Content {
    Tiles(TileLayer),
    Objects(Vec<Object>),
}

struct Object {
    class: Class,
    outline: Outline,
    picture: Option<Placed>,
    is_visible: bool,
}

/// Which cells an object stands for.
enum Outline {
    /// Those whose centres are inside. Failing any, the one that holds its own centre.
    Rectangle(Area),
    Ellipse(Area),
    /// What it is instead, such as "a polygon".
    Unsupported(&'static str),
}

pub(crate) fn is_tiled_map(file: &Location) -> bool {
    file.has_extension("tmx") || file.has_extension("tmj")
}

impl TiledMap {
    /// The file that a level's `map` names, unless it is rows of characters.
    pub fn named_by(field: &Field<'_>, level: &Location) -> Option<Location> {
        let name = field.text().ok().map(str::trim).filter(|name| !name.contains('\n'))?;
        Some(level.beside(name)).filter(|file| is_tiled_map(file) || file.has_extension("json"))
    }

    pub fn read(location: &Location, files: &mut Files, found: &mut Diagnostics) -> Result<Self, Diagnostic> {
        let mut reader = tile_sets::Reader::new(files, found);
        convert::convert(&reader.read(location, "map", None)?, reader)
    }

    /// Whether any tile or object on the map has this class.
    pub fn has_class(&self, name: &str) -> bool {
        self.classes().any(|class| class.name.eq_ignore_ascii_case(name))
    }

    fn classes(&self) -> impl Iterator<Item = &Class> {
        let objects = self.layers.iter().flat_map(|layer| match &layer.content {
            Content::Objects(objects) => &objects[..],
            Content::Tiles(_) => &[],
        });
        self.stamps[..self.used_stamps].iter().map(|(_, class)| class).chain(objects.map(|object| &object.class))
    }
}
