//! Stands between the `tiled` crate and the files that it asks for.
//!
//! The crate trusts its input: it unpacks without a bound, panics on a short layer, follows
//! templates in circles and never tells a line. So it gets a copy of each file that holds only what
//! was checked here. In the copy, a file's name is an index into our own list, and the `id` of a
//! layer or an object is its offset in the original, by which later errors find their line.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};

use super::scenery::Sheet;
use super::sheets::Sheets;
use super::{MAX_LAYER_CELLS, numbers, schema};
use crate::engine::MAX_SIDE;
use crate::source::{Diagnostic, Diagnostics, Files, Location, Place, Source};

const MAX_FILES: usize = 1024;
/// Layers, objects and described tiles, in all files together.
const MAX_ELEMENTS: usize = 200_000;
/// Enough for one layer of the largest board as plain XML.
const MAX_NODES: u32 = 2_200_000;
const MAX_DEPTH: usize = 64;

type Checked<T = ()> = Result<T, Diagnostic>;

pub(super) fn load(map: &Location, files: &mut Files, found: &mut Diagnostics) -> Checked<(tiled::Map, Vec<Sheet>)> {
    let start = files.text(map)?.place(0..0);
    let wanted = vec![Wanted { location: map.clone(), root: "map", place: start.clone() }];
    let screen = Screen { files, found, wanted, sheets: Sheets::default(), elements: 0, cells: 0 };
    let mut loader = tiled::Loader::with_reader(screen);
    let map = loader.load_tmx_map("0").map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast().map_or_else(|other| Diagnostic::error(other.to_string()), |ours| *ours)
        }
        other => Diagnostic::error(format!("this map cannot be read: {other}")),
    });
    Ok((map.map_err(|error| error.at(&start))?, std::mem::take(&mut loader.reader_mut().sheets.list)))
}

/// The index that stands for a file in the copy.
pub(super) fn index_of(path: &Path) -> usize {
    path.to_string_lossy().parse().expect("every file in the copy is named by its index")
}

#[derive(Clone)]
struct Wanted {
    location: Location,
    /// The element that it must consist of.
    root: &'static str,
    /// Where it is first named.
    place: Place,
}

struct Screen<'a> {
    files: &'a mut Files,
    found: &'a mut Diagnostics,
    wanted: Vec<Wanted>,
    sheets: Sheets,
    elements: usize,
    cells: usize,
}

impl tiled::ResourceReader for Screen<'_> {
    type Resource = Cursor<String>;
    type Error = Diagnostic;

    fn read_from(&mut self, path: &Path) -> Checked<Self::Resource> {
        let Wanted { location, root, place } = self.wanted[index_of(path)].clone();
        let source = self.files.text(&location).map_err(|error| error.at(&place))?;
        let document = parse(&source)?;
        let mut copy = Copier { screen: self, source: &source, root, text: String::new(), first_numbers: Vec::new() };
        let top = document.root_element();
        if !top.has_tag_name(root) {
            return Err(copy.error(top, format!("this should be Tiled's <{root}>, but it is <{}>", name(top))));
        }
        copy.element(top, 0)?;
        Ok(Cursor::new(copy.text))
    }
}

fn parse(source: &Arc<Source>) -> Checked<Document<'_>> {
    if source.text.trim_start().starts_with('{') {
        let error = Diagnostic::error("Tiled's JSON formats are not supported").at(&source.place(0..1));
        return Err(error.help("save the map as .tmx, its tile sets as .tsx and its templates as .tx"));
    }
    if let Some(at) = source.text.find("<!ENTITY") {
        return Err(Diagnostic::error("XML entities are not supported").at(&source.place(at..at + 8)));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(&source.text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            Diagnostic::error(format!("this file is past the limit of {MAX_NODES} XML nodes"))
                .at(&source.place(0..0))
                .help("in the map's properties, set the tile layer format to CSV or base64")
        }
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            let end = source.text.trim_end().len();
            Diagnostic::error("this file ends in the middle of its XML").at(&source.place(end..end))
        }
        _ => Diagnostic::error(format!("this is not valid XML: {error}"))
            .at(&source.place_at(error.pos().row as usize, error.pos().col as usize)),
    })
}

fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn number<T: std::str::FromStr>(node: Node<'_, '_>, attribute: &str) -> Option<T> {
    node.attribute(attribute)?.trim().parse().ok()
}

/// Writes the copy of one file.
struct Copier<'a, 'b> {
    screen: &'a mut Screen<'b>,
    source: &'a Arc<Source>,
    root: &'static str,
    text: String,
    /// The number of the first tile of each tile set so far.
    first_numbers: Vec<u32>,
}

impl Copier<'_, '_> {
    fn place(&self, node: Node<'_, '_>) -> Place {
        self.source.place(node.range().start..node.range().start + 1 + name(node).len())
    }

    fn error(&self, node: Node<'_, '_>, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::error(message).at(&self.place(node))
    }

    fn warn(&mut self, node: Node<'_, '_>, message: &str) {
        self.screen.found.push(Diagnostic::warning(message).at(&self.place(node)));
    }

    fn write(&mut self, attribute: &str, value: impl std::fmt::Display) {
        self.text += &format!(" {attribute}=\"{value}\"");
    }

    fn element(&mut self, node: Node<'_, '_>, depth: usize) -> Checked {
        self.screen.elements += 1;
        if self.screen.elements > MAX_ELEMENTS || depth > MAX_DEPTH {
            let limits = format!("{MAX_ELEMENTS} layers, objects and described tiles, nested {MAX_DEPTH} deep");
            return Err(self.error(node, format!("the map is past the limit of {limits}")));
        }
        // Only the kind of these shapes matters.
        let tag = if node.has_tag_name("text") { "polyline" } else { name(node) };
        self.open(node, tag)?;
        match name(node) {
            "map" => self.map(node)?,
            "tileset" => self.tile_set(node)?,
            "image" => self.image(node)?,
            "object" => self.object(node)?,
            "layer" | "objectgroup" | "imagelayer" | "group" => self.write("id", node.range().start),
            "polygon" | "polyline" | "text" => self.write("points", "0,0"),
            "data" => self.write("encoding", "base64"),
            _ => {}
        }
        // The crate would take the end tag of a reference for the end of the map.
        if tag == "tileset" && node.has_attribute("source") {
            self.text += "/>";
            return Ok(());
        }
        self.text.push('>');
        let mut children: Vec<Node<'_, '_>> = node.children().filter(Node::is_element).collect();
        match name(node) {
            "data" => self.data(node)?,
            "layer" if !children.iter().any(|child| child.has_tag_name("data")) => {
                return Err(self.error(node, "this layer has no <data>"));
            }
            "objectgroup" if node.attribute("draworder") != Some("index") => {
                children.sort_by(|a, b| number(*a, "y").unwrap_or(0.0_f32).total_cmp(&number(*b, "y").unwrap_or(0.0)));
            }
            "text" => self.warn(node, "text objects are not supported, so this one is not drawn"),
            _ => {}
        }
        for child in children {
            if child.has_tag_name("animation") {
                self.warn(child, "animated tiles are not supported: this one stands still");
            } else if schema::children(tag).contains(&name(child)) {
                self.element(child, depth + 1)?;
            }
        }
        self.text += &format!("</{tag}>");
        Ok(())
    }

    /// Begins an element, with those of its attributes that are copied as they are.
    fn open(&mut self, node: Node<'_, '_>, tag: &str) -> Checked {
        self.text += &format!("<{tag}");
        let is_reference = tag == "tileset" && node.has_attribute("source");
        if let Some(missing) =
            schema::required(tag).iter().find(|&&needed| !is_reference && !node.has_attribute(needed))
        {
            return Err(self.error(node, format!("<{tag}> needs the attribute `{missing}`")));
        }
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (key, place) = (attribute.name(), self.source.place(attribute.range()));
            if let Some(message) = schema::unsupported(tag, key, attribute.value()) {
                self.screen.found.push(Diagnostic::warning(message).at(&place));
            }
            if let Some(value) = schema::value_of(tag, key) {
                let refuse = |expected| Diagnostic::error(format!("`{key}` must be {expected}")).at(&place);
                self.write(key, value.check(attribute.value()).map_err(refuse)?);
            }
        }
        Ok(())
    }

    fn map(&mut self, node: Node<'_, '_>) -> Checked {
        let orientation = node.attribute("orientation").unwrap_or("orthogonal");
        if orientation != "orthogonal" {
            return Err(self.error(node, format!("{orientation:.20} maps are not supported, only orthogonal ones")));
        }
        if number::<u32>(node, "tilewidth") != number(node, "tileheight") {
            self.warn(node, "oblong cells are not supported: the map is stretched until they are square");
        }
        if number(node, "infinite") != Some(1) {
            self.size(node)?;
        }
        self.write("version", "1.10");
        self.write("orientation", orientation);
        Ok(())
    }

    fn size(&self, node: Node<'_, '_>) -> Checked<(i32, i32)> {
        let (width, height) = (number(node, "width").unwrap_or(0), number(node, "height").unwrap_or(0));
        match [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            true => Ok((width, height)),
            false => Err(self.error(
                node,
                format!("this {} is {width}x{height}, but the limit is 1x1 to {MAX_SIDE}x{MAX_SIDE}", name(node)),
            )),
        }
    }

    fn tile_set(&mut self, node: Node<'_, '_>) -> Checked {
        let file = node.attribute("source");
        if self.root != "tileset" {
            let first = number(node, "firstgid").filter(|first| self.first_numbers.last() < Some(first));
            let unnumbered = || self.error(node, "a tile set needs a `firstgid` above that of the one before it");
            self.first_numbers.push(first.ok_or_else(unnumbered)?);
        }
        match file {
            Some(_) if self.root == "tileset" => return Err(self.error(node, "a tile set cannot name another")),
            Some(file) => self.refer(node, "source", file, "tileset")?,
            None => {
                let has_sheet = node.children().any(|child| child.has_tag_name("image"));
                if has_sheet && [number(node, "tilewidth"), number(node, "tileheight")].contains(&Some(0)) {
                    return Err(self.error(node, "a tile cannot be 0 pixels wide or high"));
                }
                // The crate makes room for every tile that is counted. Like Tiled, we count by the picture.
                self.write("tilecount", 0);
                self.write("columns", 0);
            }
        }
        Ok(())
    }

    fn refer(&mut self, node: Node<'_, '_>, attribute: &str, file: &str, root: &'static str) -> Checked {
        let (location, place) = (self.source.location.beside(file), self.place(node));
        let wanted = &mut self.screen.wanted;
        let known = wanted.iter().position(|known| known.location == location && known.root == root);
        let index = known.unwrap_or(wanted.len());
        wanted.extend(known.is_none().then_some(Wanted { location, root, place }));
        if index >= MAX_FILES {
            return Err(self.error(node, format!("the map is past the limit of {MAX_FILES} tile sets and templates")));
        }
        self.write(attribute, index);
        Ok(())
    }

    fn image(&mut self, node: Node<'_, '_>) -> Checked {
        let embedded = || self.error(node, "embedded pictures are not supported").help("save it as a file of its own");
        let file = node.attribute("source").filter(|file| !file.is_empty()).ok_or_else(embedded)?;
        let colour =
            |text| schema::colour(text).ok_or_else(|| self.error(node, "`trans` must be a colour, as in ff00ff"));
        let transparent = node.attribute("trans").map(colour).transpose()?;
        let sheet = Sheet { location: self.source.location.beside(file), transparent, place: self.place(node) };
        let stated = number(node, "width").zip(number(node, "height"));
        let (index, (width, height)) = self.screen.sheets.add(sheet, stated, self.screen.files.is_sealed())?;
        self.write("source", index);
        self.write("width", width);
        self.write("height", height);
        Ok(())
    }

    fn object(&mut self, node: Node<'_, '_>) -> Checked {
        self.write("id", node.range().start);
        if let Some(text) = node.attribute("gid") {
            let tile = numbers::parse(text).map_err(|why| self.error(node, why))?;
            self.check_numbers(node, &[tile])?;
            self.write("gid", tile);
        }
        match node.attribute("template") {
            Some(_) if self.root == "template" => Err(self.error(node, "a template cannot use another")),
            Some(file) => self.refer(node, "template", file, "template"),
            None => Ok(()),
        }
    }

    /// The crate would take a number below all tile sets for an empty cell.
    fn check_numbers(&self, node: Node<'_, '_>, tiles: &[u32]) -> Checked {
        let strays = 1..self.first_numbers.first().copied().unwrap_or(u32::MAX);
        match tiles.iter().map(|&tile| numbers::unflipped(tile)).find(|tile| strays.contains(tile)) {
            Some(tile) => Err(self.error(node, format!("tile {tile} is in none of the tile sets above this line"))),
            None => Ok(()),
        }
    }

    fn data(&mut self, data: Node<'_, '_>) -> Checked {
        let map = data.document().root_element();
        if number(map, "infinite") != Some(1) {
            let (layer, size) = (data.parent().unwrap_or(data), self.size(map)?);
            if self.size(layer)? != size {
                return Err(self.error(layer, format!("this layer must be {}x{}, as the map is", size.0, size.1)));
            }
            return self.cells(data, data, size, size);
        }
        if data.children().any(|child| {
            child.has_tag_name("tile") || child.is_text() && child.text().is_some_and(|text| !text.trim().is_empty())
        }) {
            return Err(self.error(data, "the data of an infinite map must be in <chunk>s"));
        }
        for chunk in data.children().filter(|child| child.has_tag_name("chunk")) {
            self.open(chunk, "chunk")?;
            self.text.push('>');
            // The crate stores whole blocks, however little of one a chunk fills.
            let block = tiled::ChunkData::WIDTH as i32;
            let stored = |axis, side: i32| {
                (number(chunk, axis).unwrap_or(0_i32).rem_euclid(block) + side + block - 1) / block * block
            };
            let size = self.size(chunk)?;
            self.cells(data, chunk, size, (stored("x", size.0), stored("y", size.1)))?;
            self.text += "</chunk>";
        }
        Ok(())
    }

    fn cells(&mut self, data: Node<'_, '_>, holder: Node<'_, '_>, size: (i32, i32), stored: (i32, i32)) -> Checked {
        self.screen.cells += (stored.0 * stored.1) as usize;
        if self.screen.cells > MAX_LAYER_CELLS {
            return Err(
                self.error(holder, format!("the tile layers are past the limit of {MAX_LAYER_CELLS} cells in all"))
            );
        }
        let tiles = numbers::decode(data, holder, (size.0 * size.1) as usize).map_err(|why| self.error(holder, why))?;
        self.check_numbers(holder, &tiles)?;
        numbers::encode(&tiles, &mut self.text);
        Ok(())
    }
}
