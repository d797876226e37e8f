//! A map's layers with their groups opened, and the tile numbers in them.

use super::element::{Checked, Element};
use super::{MAX_LAYER_CELLS, numbers, schema};
use crate::engine::MAX_SIDE;

/// Of an infinite map Tiled shows the blocks of this side that hold a tile.
const BLOCK: i32 = 16;

/// What a layer has of its own and from the groups around it.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub is_visible: bool,
    /// In pixels.
    pub offset: (f32, f32),
    pub tint: [f32; 4],
    /// For whatever in it has no class of its own.
    pub class: &'a str,
}

/// A layer that is no group.
pub(super) struct Leaf<'a> {
    pub element: &'a Element,
    pub style: Style<'a>,
    /// A tile layer of a finite map is one.
    pub chunks: Vec<Chunk<'a>>,
}

pub(super) struct Chunk<'a> {
    pub element: &'a Element,
    corner: (i32, i32),
    width: i32,
    numbers: Vec<u32>,
}

pub(super) struct Layers<'a> {
    /// Bottom first.
    pub leaves: Vec<Leaf<'a>>,
    /// The map's cell that becomes 0,0.
    pub corner: (i32, i32),
    pub size: (i32, i32),
}

impl<'a> Style<'a> {
    fn with(self, layer: &'a Element) -> Self {
        let own = layer.get("tintcolor").and_then(schema::colour).unwrap_or([u8::MAX; 4]);
        // Older files give the offset of an image as its position.
        let is_placed = layer.name == "imagelayer" && layer.get("offsetx").or(layer.get("offsety")).is_none();
        let (x, y): (f32, f32) = if is_placed { layer.pair("x", "y") } else { layer.pair("offsetx", "offsety") };
        let style = Self {
            is_visible: self.is_visible && layer.number("visible") != Some(0),
            offset: (self.offset.0 + x, self.offset.1 + y),
            tint: std::array::from_fn(|part| self.tint[part] * f32::from(own[part]) / 255.0),
            class: layer.class().unwrap_or(self.class),
        };
        style.faded(layer.number("opacity").unwrap_or(1.0))
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.tint[3] *= opacity;
        self
    }
}

impl Chunk<'_> {
    /// Each cell of the map that is not empty, with its number.
    pub fn tiles(&self) -> impl Iterator<Item = ((i32, i32), u32)> {
        let filled = (0..).zip(&self.numbers).filter(|&(_, &number)| numbers::split(number).0 != 0);
        filled.map(|(at, &number)| ((self.corner.0 + at % self.width, self.corner.1 + at / self.width), number))
    }
}

impl<'a> Layers<'a> {
    pub fn of(map: &'a Element) -> Checked<Self> {
        let size = if map.number("infinite") == Some(1) { None } else { Some(size_of(map)?) };
        let mut opener = Opener { size, leaves: Vec::new(), cells: 0 };
        opener.open(map, Style { is_visible: true, offset: (0.0, 0.0), tint: [1.0; 4], class: "" })?;
        let leaves = opener.leaves;
        let (corner, size @ (width, height)) = size.map_or_else(|| bounds(map, &leaves), |size| Ok(((0, 0), size)))?;
        let count = leaves.iter().filter(|leaf| leaf.element.name == "layer").count();
        if count.saturating_mul((width * height) as usize) > MAX_LAYER_CELLS {
            let layers = format!("{count} tile layers of {width}x{height}");
            return Err(map.error(format!("{layers} are past the limit of {MAX_LAYER_CELLS} cells in all")));
        }
        Ok(Self { leaves, corner, size })
    }
}

fn size_of(element: &Element) -> Checked<(i32, i32)> {
    let (width, height): (i32, i32) = element.pair("width", "height");
    if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Ok((width, height));
    }
    let limit = format!("the limit is 1x1 to {MAX_SIDE}x{MAX_SIDE}");
    Err(element.error(format!("this {} is {width}x{height}, but {limit}", element.name)))
}

/// The corner and the size of an infinite map.
fn bounds(map: &Element, leaves: &[Leaf<'_>]) -> Checked<((i32, i32), (i32, i32))> {
    let span = |along: fn((i32, i32)) -> i32| {
        let blocks = || {
            let tiles = leaves.iter().flat_map(|leaf| &leaf.chunks).flat_map(Chunk::tiles);
            tiles.map(|(at, _)| along(at).div_euclid(BLOCK))
        };
        blocks().min().zip(blocks().max()).map(|(first, last)| (first * BLOCK, (last - first + 1) * BLOCK))
    };
    let spans = span(|at| at.0).zip(span(|at| at.1));
    let ((left, width), (top, height)) =
        spans.ok_or_else(|| map.error("this infinite map has no tiles, and so no size"))?;
    if width.max(height) > MAX_SIDE {
        let limit = format!("the limit is {MAX_SIDE}x{MAX_SIDE}");
        return Err(map.error(format!("the map's tiles spread over {width}x{height} cells, but {limit}")));
    }
    Ok(((left, top), (width, height)))
}

struct Opener<'a> {
    /// `None` if the map is infinite.
    size: Option<(i32, i32)>,
    leaves: Vec<Leaf<'a>>,
    /// How many have been unpacked.
    cells: usize,
}

impl<'a> Opener<'a> {
    fn open(&mut self, group: &'a Element, around: Style<'a>) -> Checked {
        for element in group.children.iter().filter(|child| child.name != "tileset") {
            let style = around.with(element);
            if element.name == "group" {
                self.open(element, style)?;
            } else {
                let chunks = if element.name == "layer" { self.chunks(element)? } else { Vec::new() };
                self.leaves.push(Leaf { element, style, chunks });
            }
        }
        Ok(())
    }

    fn chunks(&mut self, layer: &'a Element) -> Checked<Vec<Chunk<'a>>> {
        let data = layer.child("data").ok_or_else(|| layer.error("this layer has no data"))?;
        match self.size {
            Some(size) if size_of(layer)? == size => Ok(vec![self.chunk(data, data, size)?]),
            Some((width, height)) => Err(layer.error(format!("this layer must be {width}x{height}, as the map is"))),
            None if !data.text.trim().is_empty() => Err(data.error("the data of an infinite map must be in chunks")),
            None => data.all("chunk").map(|chunk| self.chunk(data, chunk, size_of(chunk)?)).collect(),
        }
    }

    /// `element` is `data` itself or one of its chunks.
    fn chunk(&mut self, data: &Element, element: &'a Element, (width, height): (i32, i32)) -> Checked<Chunk<'a>> {
        let count = (width * height) as usize;
        self.cells += count;
        if self.cells > MAX_LAYER_CELLS {
            return Err(element.error(format!("the tile layers are past the limit of {MAX_LAYER_CELLS} cells in all")));
        }
        let (encoding, compression) = (data.get("encoding"), data.get("compression").unwrap_or_default());
        let numbers = numbers::decode(&element.text, encoding, compression, count).map_err(|why| element.error(why))?;
        Ok(Chunk { element, corner: element.pair("x", "y"), width, numbers })
    }
}
