//! The tile sets and the templates that a map names, each read once.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::{Builder, Checked, Element};
use super::scenery::Sheet;
use super::sheets::Sheets;
use super::{numbers, schema};
use crate::source::{Diagnostics, Files, Location, Place};

const MAX_FILES: usize = 1024;

/// All lengths are in pixels.
pub(super) struct TileSet {
    /// It tells one from another.
    pub index: usize,
    pub tile_size: (u32, u32),
    pub margin: u32,
    pub spacing: u32,
    pub offset: (f32, f32),
    /// Its tiles are resized to the map's cells.
    pub fills_cell: bool,
    /// The point of a tile object that its position names, as shares of its width and height.
    pub anchor: (f32, f32),
    pub image: Option<Image>,
    /// By their ids.
    pub described: BTreeMap<u32, Described>,
}

#[derive(Clone, Copy)]
pub(super) struct Image {
    /// An index into the map's sheets.
    pub sheet: usize,
    pub size: (u32, u32),
}

pub(super) struct Described {
    pub class: Option<String>,
    /// In a collection of images: its sheet, and its part of that.
    pub picture: Option<(usize, [u32; 4])>,
}

/// The tile sets of a map or a template, each with the number of its first tile.
pub(super) struct Numbering(Vec<(u32, Rc<TileSet>)>);

#[derive(Clone)]
pub(super) struct Numbered {
    pub set: Rc<TileSet>,
    pub id: u32,
    /// Along the diagonal, then horizontally, then vertically.
    pub flips: [bool; 3],
}

pub(super) struct Template {
    pub object: Element,
    pub tile: Option<Numbered>,
}

impl Numbering {
    pub fn sets(&self) -> impl Iterator<Item = &Rc<TileSet>> {
        self.0.iter().map(|(_, set)| set)
    }

    /// `None` for the number 0, which is an empty cell.
    pub fn tile(&self, number: u32, user: &Element) -> Checked<Option<Numbered>> {
        let (number, flips) = numbers::split(number);
        match self.0[..self.0.partition_point(|&(first, _)| first <= number)].last() {
            Some((first, set)) => Ok(Some(Numbered { set: set.clone(), id: number - first, flips })),
            None if number == 0 => Ok(None),
            None => Err(user.error(format!("tile {number} is in none of the tile sets"))),
        }
    }

    pub fn tile_of(&self, object: &Element) -> Checked<Option<Numbered>> {
        let number = object.get("gid").map(numbers::parse).transpose().map_err(|why| object.error(why))?;
        self.tile(number.unwrap_or(0), object)
    }
}

/// Reads the files of one map.
pub(super) struct Reader<'a> {
    files: &'a mut Files,
    pub found: &'a mut Diagnostics,
    pub sheets: Sheets,
    elements: usize,
    set_count: usize,
    sets: BTreeMap<Location, Rc<TileSet>>,
    templates: BTreeMap<Location, Rc<Template>>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a mut Files, found: &'a mut Diagnostics) -> Self {
        let (sets, templates) = (BTreeMap::new(), BTreeMap::new());
        Self { files, found, sheets: Sheets::default(), elements: 0, set_count: 0, sets, templates }
    }

    pub fn read(&mut self, file: &Location, root: &'static str, named_at: Option<&Place>) -> Checked<Element> {
        let source = self.files.text(file).map_err(|error| error.at(named_at))?;
        Builder { source: &source, found: self.found, count: &mut self.elements }.read(root)
    }

    fn read_named(&mut self, file: &Location, root: &'static str, user: &Element) -> Checked<Element> {
        if self.sets.len() + self.templates.len() >= MAX_FILES {
            return Err(user.error(format!("the map is past the limit of {MAX_FILES} tile sets and templates")));
        }
        self.read(file, root, Some(&user.place))
    }

    pub fn numbering(&mut self, holder: &Element) -> Checked<Numbering> {
        let mut sets: Vec<(u32, Rc<TileSet>)> = Vec::new();
        for element in holder.all("tileset") {
            let first = element.number("firstgid").filter(|&first| sets.last().is_none_or(|last| last.0 < first));
            let unnumbered = || element.error("a tile set needs a `firstgid` above that of the one before it");
            let first = first.ok_or_else(unnumbered)?;
            let set = match file_named(element, "source") {
                Some(file) => self.tile_set_in(file, element)?,
                None => self.tile_set(element)?,
            };
            sets.push((first, set));
        }
        Ok(Numbering(sets))
    }

    fn tile_set_in(&mut self, file: Location, user: &Element) -> Checked<Rc<TileSet>> {
        if let Some(known) = self.sets.get(&file) {
            return Ok(known.clone());
        }
        let element = self.read_named(&file, "tileset", user)?;
        if element.get("source").is_some() {
            return Err(element.error("a tile set cannot name another"));
        }
        let set = self.tile_set(&element)?;
        Ok(self.sets.entry(file).or_insert(set).clone())
    }

    fn tile_set(&mut self, element: &Element) -> Checked<Rc<TileSet>> {
        let (tile_size, image) = (element.pair("tilewidth", "tileheight"), self.image_of(element)?);
        if image.is_some() && (tile_size.0 == 0 || tile_size.1 == 0) {
            return Err(element.error("a tile cannot be 0 pixels wide or high"));
        }
        let mut described = BTreeMap::new();
        for tile in element.all("tile") {
            if let Some(animation) = tile.child("animation") {
                self.found.push(animation.warning("animated tiles are not supported: this one stands still"));
            }
            let picture = self.image_of(tile)?.map(|Image { sheet, size }| {
                let (x, y) = tile.pair("x", "y");
                (sheet, [x, y, tile.number("width").unwrap_or(size.0), tile.number("height").unwrap_or(size.1)])
            });
            let class = tile.class().map(str::to_owned);
            described.insert(
                tile.number("id").ok_or_else(|| tile.error("this tile needs an `id`"))?,
                Described { class, picture },
            );
        }
        let (margin, spacing) = element.pair("margin", "spacing");
        self.set_count += 1;
        Ok(Rc::new(TileSet {
            index: self.set_count,
            offset: element.child("tileoffset").map(|offset| offset.pair("x", "y")).unwrap_or_default(),
            fills_cell: element.get("tilerendersize") == Some("grid"),
            anchor: schema::anchor(element.get("objectalignment").unwrap_or_default()),
            tile_size,
            margin,
            spacing,
            image,
            described,
        }))
    }

    pub fn image_of(&mut self, holder: &Element) -> Checked<Option<Image>> {
        // Tiled writes an empty name for an image layer that has no picture yet.
        let Some(image) = holder.child("image").filter(|image| image.get("source") != Some("")) else {
            return Ok(None);
        };
        let embedded = || image.error("embedded pictures are not supported").help("save it as a file of its own");
        let location = file_named(image, "source").ok_or_else(embedded)?;
        let transparent = image.get("trans").and_then(schema::colour).map(|[rgb @ .., _]| rgb);
        let sheet = Sheet { location, transparent, place: image.place.clone() };
        let stated = image.number("width").zip(image.number("height"));
        let (sheet, size) = self.sheets.add(sheet, stated, self.files.is_sealed())?;
        Ok(Some(Image { sheet, size }))
    }

    pub fn template_of(&mut self, object: &Element) -> Checked<Option<Rc<Template>>> {
        let Some(file) = file_named(object, "template") else { return Ok(None) };
        if let Some(known) = self.templates.get(&file) {
            return Ok(Some(known.clone()));
        }
        let mut root = self.read_named(&file, "template", object)?;
        let numbering = self.numbering(&root)?;
        root.children.retain(|child| child.name == "object");
        let object = root.children.pop().ok_or_else(|| root.error("this template has no object"))?;
        if object.get("template").is_some() {
            return Err(object.error("a template cannot use another"));
        }
        let template = Template { tile: numbering.tile_of(&object)?, object };
        Ok(Some(self.templates.entry(file).or_insert(Rc::new(template)).clone()))
    }
}

fn file_named(element: &Element, attribute: &str) -> Option<Location> {
    element.get(attribute).map(|name| element.place.source.location.beside(name))
}
