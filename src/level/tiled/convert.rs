//! From the `tiled` crate's map, in pixels and tile sets, to ours, in cells and stamps.

use std::num::NonZeroU16;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tiled::{ChunkData, LayerType, ObjectAlignment, ObjectShape, RenderOrder, TileId, TileRenderSize, Tileset};

use super::scenery::{Area, Placed, Role, Sheet, Stamp, TileLayer};
use super::screen::index_of;
use super::{Class, Content, MAX_LAYER_CELLS, MapLayer, Object, Outline, TiledMap};
use crate::engine::MAX_SIDE;
use crate::source::{Diagnostic, Diagnostics, Place, Source};

const MAX_STAMPS: usize = u16::MAX as usize;

type Converted<T> = Result<T, Diagnostic>;

pub(super) fn convert(
    map: &tiled::Map,
    sheets: Vec<Sheet>,
    source: &Arc<Source>,
    found: &mut Diagnostics,
) -> Converted<TiledMap> {
    let start = source.text.find("<map").unwrap_or(0);
    let place = source.place(start..start + 4);
    let mut leaves = Vec::new();
    open_groups(map.layers(), Style::PLAIN, &mut leaves);
    let (corner, size) = bounds(map, &leaves).map_err(|error| error.at(&place))?;
    let cell = (map.tile_width as f32, map.tile_height as f32);
    let mut converter =
        Converter { source, found, cell, corner, size, stamps: Vec::new(), known: FxHashMap::default() };
    let layers = leaves.iter().map(|(layer, style)| converter.layer(layer, *style)).collect::<Converted<_>>()?;
    let used_stamps = converter.stamps.len();
    for set in map.tilesets() {
        converter.offer_looks(set, &place)?;
    }
    Ok(TiledMap {
        background: map.background_color.map(rgba),
        backwards: (
            matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
        ),
        stamps: converter.stamps,
        place,
        size,
        sheets,
        layers,
        used_stamps,
    })
}

/// What a layer has of its own and from the groups around it.
#[derive(Clone, Copy)]
struct Style {
    is_visible: bool,
    /// In pixels.
    offset: (f32, f32),
    tint: [f32; 4],
}

impl Style {
    const PLAIN: Self = Self { is_visible: true, offset: (0.0, 0.0), tint: [1.0; 4] };

    fn with(self, layer: &tiled::Layer<'_>) -> Self {
        let own = layer.tint_color.map_or([u8::MAX; 4], rgba);
        let style = Self {
            is_visible: self.is_visible && layer.visible,
            offset: (self.offset.0 + layer.offset_x, self.offset.1 + layer.offset_y),
            tint: std::array::from_fn(|part| self.tint[part] * f32::from(own[part]) / 255.0),
        };
        style.faded(layer.opacity)
    }

    fn faded(mut self, opacity: f32) -> Self {
        self.tint[3] *= opacity;
        self
    }
}

fn rgba(colour: tiled::Color) -> [u8; 4] {
    [colour.red, colour.green, colour.blue, colour.alpha]
}

fn open_groups<'a>(
    layers: impl Iterator<Item = tiled::Layer<'a>>,
    style: Style,
    leaves: &mut Vec<(tiled::Layer<'a>, Style)>,
) {
    for layer in layers {
        match layer.as_group_layer() {
            Some(group) => open_groups(group.layers(), style.with(&layer), leaves),
            None => leaves.push((layer, style.with(&layer))),
        }
    }
}

/// The map's cell that becomes 0,0, and the size of the board. Of an infinite map Tiled shows the
/// blocks that hold a tile.
fn bounds(map: &tiled::Map, leaves: &[(tiled::Layer<'_>, Style)]) -> Converted<((i32, i32), (i32, i32))> {
    const BLOCK: i32 = ChunkData::WIDTH as i32;
    let layers: Vec<_> = leaves.iter().filter_map(|(layer, _)| layer.as_tile_layer()).collect();
    let mut blocks = Vec::new();
    for layer in &layers {
        let tiled::TileLayer::Infinite(layer) = layer else { continue };
        let has_tile =
            |block: &ChunkData| (0..BLOCK * BLOCK).any(|n| block.get_tile_data(n % BLOCK, n / BLOCK).is_some());
        blocks.extend(layer.chunk_data().filter(|(_, block)| has_tile(block)).map(|(at, _)| at));
    }
    let span = |along: fn(&(i32, i32)) -> i32| {
        let (first, last) = blocks.iter().map(along).min().zip(blocks.iter().map(along).max())?;
        Some((first * BLOCK, (last - first + 1) * BLOCK))
    };
    let ((left, width), (top, height)) = match span(|at| at.0).zip(span(|at| at.1)) {
        Some(spans) => spans,
        None if map.infinite() => return Err(Diagnostic::error("this infinite map has no tiles, and so no size")),
        None => ((0, map.width as i32), (0, map.height as i32)),
    };
    if width.max(height) > MAX_SIDE {
        let limit = format!("the limit is {MAX_SIDE}x{MAX_SIDE}");
        return Err(Diagnostic::error(format!("the map's tiles spread over {width}x{height} cells, but {limit}")));
    }
    if layers.len().saturating_mul((width * height) as usize) > MAX_LAYER_CELLS {
        let layers = format!("{} tile layers of {width}x{height}", layers.len());
        return Err(Diagnostic::error(format!("{layers} are past the limit of {MAX_LAYER_CELLS} cells in all")));
    }
    Ok(((left, top), (width, height)))
}

/// One tile of a tile set, as a layer or an object uses it.
#[derive(Clone, Copy)]
struct Used<'a> {
    set: &'a Tileset,
    id: TileId,
    flips: [bool; 3],
    /// For a tile that has no class of its own.
    layer_class: &'a str,
}

struct Converter<'a> {
    source: &'a Arc<Source>,
    found: &'a mut Diagnostics,
    /// In pixels.
    cell: (f32, f32),
    corner: (i32, i32),
    size: (i32, i32),
    stamps: Vec<(Stamp, Class)>,
    known: FxHashMap<(*const Tileset, TileId, [bool; 3], String), usize>,
}

impl Converter<'_> {
    /// The screen has made each id the offset of its element.
    fn place(&self, id: u32) -> Place {
        let start = id as usize;
        let rest = self.source.text.get(start..).unwrap_or_default();
        self.source.place(start..start + rest.find([' ', '\n', '>']).unwrap_or(0))
    }

    /// A rectangle of the map's pixels, in cells.
    fn in_cells(&self, (x, y): (f32, f32), (width, height): (f32, f32)) -> Area {
        Area { x: x / self.cell.0, y: y / self.cell.1, width: width / self.cell.0, height: height / self.cell.1 }
    }

    fn on_board(&self, at: (f32, f32), size: (f32, f32), style: Style) -> Area {
        let area = self.in_cells((at.0 + style.offset.0, at.1 + style.offset.1), size);
        area.moved(-self.corner.0 as f32, -self.corner.1 as f32)
    }

    fn layer(&mut self, layer: &tiled::Layer<'_>, style: Style) -> Converted<MapLayer> {
        let place = self.place(layer.id());
        let content = match layer.layer_type() {
            LayerType::Tiles(tiles) => Content::Tiles(self.tiles(&tiles, &layer.user_type, style, &place)?),
            LayerType::Objects(group) => Content::Objects(
                group
                    .objects()
                    .map(|object| self.object(&object, &layer.user_type, style))
                    .collect::<Converted<_>>()?,
            ),
            LayerType::Image(layer) => Content::Objects(
                layer.image.iter().map(|image| self.image(image, style, &place)).collect::<Converted<_>>()?,
            ),
            LayerType::Group(_) => unreachable!("groups were opened"),
        };
        Ok(MapLayer { is_visible: style.is_visible, content })
    }

    fn tiles(
        &mut self,
        tiles: &tiled::TileLayer<'_>,
        class: &str,
        style: Style,
        place: &Place,
    ) -> Converted<TileLayer> {
        let mut cells = Vec::with_capacity((self.size.0 * self.size.1) as usize);
        let (mut seen, mut reach) = (FxHashMap::default(), 0);
        for y in self.corner.1..self.corner.1 + self.size.1 {
            for x in self.corner.0..self.corner.0 + self.size.0 {
                let Some(tile) = tiles.get_tile(x, y) else {
                    cells.push(None);
                    continue;
                };
                let flips = [tile.flip_d, tile.flip_h, tile.flip_v];
                let key = (tile.tileset_index(), tile.id(), flips);
                let stamp = match seen.get(&key) {
                    Some(&stamp) => stamp,
                    None => {
                        let stamp = self
                            .stamp(Used { set: tile.get_tileset(), id: tile.id(), flips, layer_class: class }, place)?;
                        reach = self.stamps[stamp].0.area.overhang().max(reach);
                        *seen.entry(key).or_insert(stamp)
                    }
                };
                cells.push(NonZeroU16::new(stamp as u16 + 1));
            }
        }
        let offset = (style.offset.0 / self.cell.0, style.offset.1 / self.cell.1);
        Ok(TileLayer { cells, offset, tint: style.tint, reach })
    }

    fn stamp(&mut self, used: Used<'_>, place: &Place) -> Converted<usize> {
        let Used { set, id, flips, layer_class } = used;
        let own_class = set.get_tile(id).map(|tile| tile.user_type.clone()).filter(|class| !class.is_empty());
        let name = own_class.unwrap_or_else(|| layer_class.to_owned());
        let key = (std::ptr::from_ref(set), id, flips, name.clone());
        if let Some(&stamp) = self.known.get(&key) {
            return Ok(stamp);
        }
        let (sheet, part) = self.part(set, id, place)?;
        let own_size = (part[2] as f32, part[3] as f32);
        let size = if set.tile_render_size == TileRenderSize::Grid { self.cell } else { own_size };
        let (shift_x, shift_y) = shift(set, own_size, size);
        // A tile stands on the bottom left corner of its cell, however it is turned.
        let size = if flips[0] { (size.1, size.0) } else { size };
        let area = self.in_cells((shift_x, shift_y + self.cell.1 - size.1), size);
        let stamp = Stamp { sheet, part, flips, area, role: Role::Decoration };
        let index = self.add(stamp, Class { name, place: place.clone() })?;
        self.known.insert(key, index);
        Ok(index)
    }

    fn add(&mut self, stamp: Stamp, class: Class) -> Converted<usize> {
        if self.stamps.len() == MAX_STAMPS {
            let error =
                Diagnostic::error(format!("the map is past the limit of {MAX_STAMPS} different pictures of tiles"));
            return Err(error.at(&class.place));
        }
        self.stamps.push((stamp, class));
        Ok(self.stamps.len() - 1)
    }

    /// The sheet that a tile is on, and its part of it.
    fn part(&mut self, set: &Tileset, id: TileId, place: &Place) -> Converted<(usize, [u32; 4])> {
        let own = set.get_tile(id).and_then(|tile| Some((index_of(&tile.image.as_ref()?.source), tile.image_rect?)));
        let image = match (own, &set.image) {
            (Some((sheet, part)), _) => {
                return Ok((sheet, [part.x, part.y, part.width, part.height].map(i32::unsigned_abs)));
            }
            (None, Some(image)) => image,
            (None, None) => {
                return Err(Diagnostic::error(format!("tile {id} of its tile set has no picture")).at(place));
            }
        };
        let (step_x, step_y) = (set.tile_width + set.spacing, set.tile_height + set.spacing);
        let count = |side: i32, step: u32| (side.unsigned_abs() + set.spacing).saturating_sub(set.margin) / step;
        let (sheet, columns, rows) = (index_of(&image.source), count(image.width, step_x), count(image.height, step_y));
        if id >= columns.saturating_mul(rows) {
            let message =
                format!("tile {id} is not drawn, for the picture of its tile set holds only {columns}x{rows} tiles");
            self.found.push(Diagnostic::warning(message).at(place));
            return Ok((sheet, [0; 4]));
        }
        let (left, top) = (set.margin + id % columns * step_x, set.margin + id / columns * step_y);
        Ok((sheet, [left, top, set.tile_width, set.tile_height]))
    }

    /// A tile with a class can show its game tile, even if no layer uses it.
    fn offer_looks(&mut self, set: &Tileset, place: &Place) -> Converted<()> {
        let has_picture = |tile: &tiled::Tile<'_>| tile.image.is_some() || set.image.is_some();
        let classed = set.tiles().filter(|(_, tile)| !tile.user_type.is_empty() && has_picture(tile));
        let mut ids: Vec<TileId> = classed.map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids.into_iter()
            .try_for_each(|id| self.stamp(Used { set, id, flips: [false; 3], layer_class: "" }, place).map(drop))
    }

    fn image(&mut self, image: &tiled::Image, style: Style, place: &Place) -> Converted<Object> {
        let class = || Class { name: String::new(), place: place.clone() };
        let area = self.on_board((0.0, 0.0), (image.width as f32, image.height as f32), style);
        let part = [0, 0, image.width.unsigned_abs(), image.height.unsigned_abs()];
        let stamp = Stamp { sheet: index_of(&image.source), part, flips: [false; 3], area, role: Role::Decoration };
        let picture = Placed { stamp: self.add(stamp, class())?, area, tint: style.tint };
        Ok(Object { class: class(), outline: Outline::Rectangle(area), picture: Some(picture), is_visible: true })
    }

    fn object(&mut self, object: &tiled::Object<'_>, layer_class: &str, style: Style) -> Converted<Object> {
        let (place, at) = (self.place(object.id()), (object.x, object.y));
        let mut outline = match object.shape {
            ObjectShape::Rect { width, height } => Outline::Rectangle(self.on_board(at, (width, height), style)),
            ObjectShape::Ellipse { width, height } => Outline::Ellipse(self.on_board(at, (width, height), style)),
            ObjectShape::Point(..) => Outline::Rectangle(self.on_board(at, (0.0, 0.0), style)),
            _ => Outline::Unsupported("a polygon, line, capsule or text"),
        };
        let mut picture = self.picture(object, layer_class, style, &place)?;
        if let Some(Placed { area, .. }) = picture {
            // A tall picture stands in the cell under its foot.
            let foot = area.moved(area.width / 2.0, area.height - area.height.min(1.0) / 2.0);
            outline = Outline::Rectangle(Area { width: 0.0, height: 0.0, ..foot });
        }
        let name = match picture {
            _ if !object.user_type.is_empty() => object.user_type.clone(),
            Some(picture) => self.stamps[picture.stamp].1.name.clone(),
            None => layer_class.to_owned(),
        };
        if object.rotation % 360.0 != 0.0 {
            outline = Outline::Unsupported("a rotated object");
            if picture.take().is_some() {
                self.found.push(
                    Diagnostic::warning("rotated objects are not supported, so this one is not drawn").at(&place),
                );
            }
        }
        Ok(Object { class: Class { name, place }, outline, picture, is_visible: object.visible })
    }

    fn picture(
        &mut self,
        object: &tiled::Object<'_>,
        layer_class: &str,
        style: Style,
        place: &Place,
    ) -> Converted<Option<Placed>> {
        let Some(tile) = object.get_tile() else { return Ok(None) };
        let (set, flips) = (tile.get_tileset(), [tile.flip_d, tile.flip_h, tile.flip_v]);
        let stamp = self.stamp(Used { set, id: tile.id(), flips, layer_class }, place)?;
        let [.., own_width, own_height] = self.stamps[stamp].0.part.map(|pixels| pixels as f32);
        let size = match object.shape {
            ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => (width, height),
            _ => (own_width, own_height),
        };
        let (anchor, (shift_x, shift_y)) = (anchor(set.object_alignment), shift(set, (own_width, own_height), size));
        let at = (object.x + shift_x - anchor.0 * size.0, object.y + shift_y - anchor.1 * size.1);
        Ok(Some(Placed { stamp, area: self.on_board(at, size, style), tint: style.faded(object.opacity).tint }))
    }
}

/// A tile set's drawing offset, which grows with a tile that is resized.
fn shift(set: &Tileset, own_size: (f32, f32), size: (f32, f32)) -> (f32, f32) {
    (set.offset_x as f32 * size.0 / own_size.0.max(1.0), set.offset_y as f32 * size.1 / own_size.1.max(1.0))
}

/// The point of a tile object that its position names, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}
