//! From a map in pixels and tile sets to one in cells and stamps.

use std::collections::hash_map::Entry;
use std::num::NonZeroU16;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::element::{Checked, Element};
use super::layers::{Chunk, Layers, Leaf, Style};
use super::scenery::{Area, Placed, Role, Stamp, TileLayer};
use super::tile_sets::{Image, Numbered, Numbering, Reader, TileSet};
use super::{Class, Content, MapLayer, Object, Outline, TiledMap, schema};
use crate::source::{Diagnostic, Place};

const MAX_STAMPS: usize = u16::MAX as usize;

pub(super) fn convert(map: &Element, mut reader: Reader<'_>) -> Checked<TiledMap> {
    if let Some(other) = map.get("orientation").filter(|&orientation| orientation != "orthogonal") {
        return Err(map.error(format!("{other:.20} maps are not supported, only orthogonal ones")));
    }
    let cell: (f32, f32) = map.pair("tilewidth", "tileheight");
    if cell.0 != cell.1 {
        reader.found.push(map.warning("oblong cells are not supported: the map is stretched until they are square"));
    }
    let numbering = reader.numbering(map)?;
    let Layers { leaves, corner, size } = Layers::of(map)?;
    let (stamps, known) = (Vec::new(), FxHashMap::default());
    let mut converter = Converter { reader, numbering: &numbering, cell, corner, size, stamps, known };
    let layers = leaves.iter().map(|leaf| converter.layer(leaf)).collect::<Checked<_>>()?;
    let used_stamps = converter.stamps.len();
    numbering.sets().try_for_each(|set| converter.offer_looks(set, &map.place))?;
    let order = map.get("renderorder").unwrap_or_default();
    Ok(TiledMap {
        background: map.get("backgroundcolor").and_then(schema::colour),
        backwards: (order.contains("left"), order.contains("up")),
        stamps: converter.stamps,
        sheets: converter.reader.sheets.list,
        place: map.place.clone(),
        size,
        layers,
        used_stamps,
    })
}

struct Converter<'a, 'b> {
    reader: Reader<'b>,
    numbering: &'a Numbering,
    /// In pixels.
    cell: (f32, f32),
    corner: (i32, i32),
    size: (i32, i32),
    stamps: Vec<(Stamp, Class)>,
    /// By tile set, id, flips and class.
    known: FxHashMap<(usize, u32, [bool; 3], String), usize>,
}

impl Converter<'_, '_> {
    /// A rectangle of the map's pixels, in cells.
    fn in_cells(&self, (x, y): (f32, f32), (width, height): (f32, f32)) -> Area {
        Area { x: x / self.cell.0, y: y / self.cell.1, width: width / self.cell.0, height: height / self.cell.1 }
    }

    fn on_board(&self, at: (f32, f32), size: (f32, f32), style: Style<'_>) -> Area {
        let area = self.in_cells((at.0 + style.offset.0, at.1 + style.offset.1), size);
        area.moved(-self.corner.0 as f32, -self.corner.1 as f32)
    }

    fn layer(&mut self, &Leaf { element, style, ref chunks }: &Leaf<'_>) -> Checked<MapLayer> {
        let content = match element.name {
            "layer" => Content::Tiles(self.tiles(chunks, style, &element.place)?),
            "objectgroup" => {
                let mut objects = Vec::from_iter(element.all("object"));
                if element.get("draworder") != Some("index") {
                    objects.sort_by(|a, b| f32::total_cmp(&a.pair("x", "y").1, &b.pair("x", "y").1));
                }
                Content::Objects(objects.into_iter().map(|object| self.object(object, style)).collect::<Checked<_>>()?)
            }
            _ => {
                let image = self.reader.image_of(element)?.map(|image| self.image(image, style, &element.place));
                Content::Objects(image.into_iter().collect::<Checked<_>>()?)
            }
        };
        Ok(MapLayer { is_visible: style.is_visible, content })
    }

    fn tiles(&mut self, chunks: &[Chunk<'_>], style: Style<'_>, place: &Place) -> Checked<TileLayer> {
        // Stamps are made in reading order, since the first of a class gives its look.
        let mut numbers = vec![0; (self.size.0 * self.size.1) as usize];
        let mut tiles = FxHashMap::default();
        for chunk in chunks {
            for ((x, y), number) in chunk.tiles() {
                numbers[((y - self.corner.1) * self.size.0 + x - self.corner.0) as usize] = number;
                if let Entry::Vacant(entry) = tiles.entry(number) {
                    entry.insert(self.numbering.tile(number, chunk.element)?);
                }
            }
        }
        let (mut cells, mut stamps, mut reach) = (Vec::with_capacity(numbers.len()), FxHashMap::default(), 0);
        for number in numbers {
            if let Some(tile) = tiles.remove(&number).flatten() {
                let stamp = self.stamp(&tile, style.class, place)?;
                reach = self.stamps[stamp].0.area.overhang().max(reach);
                stamps.insert(number, stamp);
            }
            cells.push(stamps.get(&number).and_then(|&stamp| NonZeroU16::new(stamp as u16 + 1)));
        }
        let offset = (style.offset.0 / self.cell.0, style.offset.1 / self.cell.1);
        Ok(TileLayer { cells, offset, tint: style.tint, reach })
    }

    /// `layer_class` is for a tile that has no class of its own.
    fn stamp(
        &mut self,
        &Numbered { ref set, id, flips }: &Numbered,
        layer_class: &str,
        place: &Place,
    ) -> Checked<usize> {
        let name = set.described.get(&id).and_then(|tile| tile.class.as_deref()).unwrap_or(layer_class).to_owned();
        let key = (set.index, id, flips, name.clone());
        if let Some(&stamp) = self.known.get(&key) {
            return Ok(stamp);
        }
        let (sheet, part) = self.part(set, id, place)?;
        let own_size = (part[2] as f32, part[3] as f32);
        let size = if set.fills_cell { self.cell } else { own_size };
        let (shift_x, shift_y) = shift(set, own_size, size);
        // A tile stands on the bottom left corner of its cell, however it is turned.
        let size = if flips[0] { (size.1, size.0) } else { size };
        let area = self.in_cells((shift_x, shift_y + self.cell.1 - size.1), size);
        let stamp = Stamp { sheet, part, flips, area, role: Role::Decoration };
        let index = self.add(stamp, Class { name, place: place.clone() })?;
        self.known.insert(key, index);
        Ok(index)
    }

    fn add(&mut self, stamp: Stamp, class: Class) -> Checked<usize> {
        if self.stamps.len() == MAX_STAMPS {
            let error =
                Diagnostic::error(format!("the map is past the limit of {MAX_STAMPS} different pictures of tiles"));
            return Err(error.at(&class.place));
        }
        self.stamps.push((stamp, class));
        Ok(self.stamps.len() - 1)
    }

    /// The sheet that a tile is on, and its part of it.
    fn part(&mut self, set: &TileSet, id: u32, place: &Place) -> Checked<(usize, [u32; 4])> {
        if let Some(own) = set.described.get(&id).and_then(|tile| tile.picture) {
            return Ok(own);
        }
        let missing = || Diagnostic::error(format!("tile {id} of its tile set has no picture")).at(place);
        let (Image { sheet, size }, (width, height)) = (set.image.ok_or_else(missing)?, set.tile_size);
        let (step_x, step_y) = (width + set.spacing, height + set.spacing);
        let count = |side: u32, step: u32| side.saturating_add(set.spacing).saturating_sub(set.margin) / step;
        let (columns, rows) = (count(size.0, step_x), count(size.1, step_y));
        if id >= columns.saturating_mul(rows) {
            let message =
                format!("tile {id} is not drawn, for the picture of its tile set holds only {columns}x{rows} tiles");
            self.reader.found.push(Diagnostic::warning(message).at(place));
            return Ok((sheet, [0; 4]));
        }
        Ok((sheet, [set.margin + id % columns * step_x, set.margin + id / columns * step_y, width, height]))
    }

    /// A tile with a class can show its game tile, even if no layer uses it.
    fn offer_looks(&mut self, set: &Rc<TileSet>, place: &Place) -> Checked {
        for (&id, tile) in &set.described {
            if tile.class.is_some() && (tile.picture.is_some() || set.image.is_some()) {
                self.stamp(&Numbered { set: set.clone(), id, flips: [false; 3] }, "", place)?;
            }
        }
        Ok(())
    }

    fn image(&mut self, Image { sheet, size }: Image, style: Style<'_>, place: &Place) -> Checked<Object> {
        let class = || Class { name: String::new(), place: place.clone() };
        let area = self.on_board((0.0, 0.0), (size.0 as f32, size.1 as f32), style);
        let stamp = Stamp { sheet, part: [0, 0, size.0, size.1], flips: [false; 3], area, role: Role::Decoration };
        let picture = Placed { stamp: self.add(stamp, class())?, area, tint: style.tint };
        Ok(Object { class: class(), outline: Outline::Rectangle(area), picture: Some(picture), is_visible: true })
    }

    fn object(&mut self, object: &Element, style: Style<'_>) -> Checked<Object> {
        let template = self.reader.template_of(object)?;
        // Whatever the object does not say, its template may.
        let told = || [Some(object), template.as_ref().map(|template| &template.object)].into_iter().flatten();
        let number = |key: &str, usual: f32| told().find_map(|element| element.number(key)).unwrap_or(usual);
        let (at, size) = (object.pair("x", "y"), (number("width", 0.0), number("height", 0.0)));
        let shape = told().find_map(|element| element.children.first());
        if let Some(text) = shape.filter(|shape| shape.name == "text") {
            self.reader.found.push(text.warning("text objects are not supported, so this one is not drawn"));
        }
        let mut outline = match shape.map(|shape| shape.name) {
            None => Outline::Rectangle(self.on_board(at, size, style)),
            Some("ellipse") => Outline::Ellipse(self.on_board(at, size, style)),
            Some("point") => Outline::Rectangle(self.on_board(at, (0.0, 0.0), style)),
            Some(_) => Outline::Unsupported("a polygon, line, capsule or text"),
        };
        let tile = self.numbering.tile_of(object)?.or_else(|| template.as_ref()?.tile.clone());
        let faded = style.faded(number("opacity", 1.0));
        let mut picture = tile.map(|tile| self.picture(&tile, at, size, faded, &object.place)).transpose()?;
        if let Some(Placed { area, .. }) = picture {
            // A tall picture stands in the cell under its foot.
            let foot = area.moved(area.width / 2.0, area.height - area.height.min(1.0) / 2.0);
            outline = Outline::Rectangle(Area { width: 0.0, height: 0.0, ..foot });
        }
        let of_picture = picture.map(|picture| self.stamps[picture.stamp].1.name.as_str());
        let name = told().find_map(Element::class).or(of_picture).unwrap_or(style.class).to_owned();
        if number("rotation", 0.0) % 360.0 != 0.0 {
            outline = Outline::Unsupported("a rotated object");
            if picture.take().is_some() {
                self.reader.found.push(object.warning("rotated objects are not supported, so this one is not drawn"));
            }
        }
        let class = Class { name, place: object.place.clone() };
        Ok(Object { class, outline, picture, is_visible: number("visible", 1.0) != 0.0 })
    }

    fn picture(
        &mut self,
        tile: &Numbered,
        (x, y): (f32, f32),
        size: (f32, f32),
        style: Style<'_>,
        place: &Place,
    ) -> Checked<Placed> {
        let stamp = self.stamp(tile, style.class, place)?;
        let [.., own_width, own_height] = self.stamps[stamp].0.part.map(|pixels| pixels as f32);
        let size = if size.0 > 0.0 && size.1 > 0.0 { size } else { (own_width, own_height) };
        let (anchor, (shift_x, shift_y)) = (tile.set.anchor, shift(&tile.set, (own_width, own_height), size));
        let at = (x + shift_x - anchor.0 * size.0, y + shift_y - anchor.1 * size.1);
        Ok(Placed { stamp, area: self.on_board(at, size, style), tint: style.tint })
    }
}

/// A tile set's drawing offset, which grows with a tile that is resized.
fn shift(set: &TileSet, own_size: (f32, f32), size: (f32, f32)) -> (f32, f32) {
    (set.offset.0 * size.0 / own_size.0.max(1.0), set.offset.1 * size.1 / own_size.1.max(1.0))
}
