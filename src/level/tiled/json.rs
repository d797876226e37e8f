//! Tiled's JSON files: .tmj, .tsj and .tj, each read as its XML twin.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::{Builder, Checked, Element};
use super::schema;
use crate::source::Diagnostic;

/// A value is left as its text until it is needed, which also tells where it stands in the file.
type Members<'a> = BTreeMap<String, &'a RawValue>;
/// Members that XML has on an element of their own, with their names there.
type Moved = [(&'static str, &'static str)];

const IMAGE: &Moved =
    &[("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
const DATA: &Moved = &[("encoding", "encoding"), ("compression", "compression")];
const LAYERS: &Moved =
    &[("tilelayer", "layer"), ("objectgroup", "objectgroup"), ("imagelayer", "imagelayer"), ("group", "group")];

pub(super) fn read(builder: &mut Builder<'_>, root: &'static str) -> Checked<Element> {
    let source = builder.source;
    let top: &RawValue = serde_json::from_str(&source.text).map_err(|error| {
        let line = source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum::<usize>();
        let at = (line + error.column().saturating_sub(1)).min(source.text.trim_end().len());
        Diagnostic::error(format!("this is not valid JSON: {error}")).at(&source.place(at..at))
    })?;
    let mut reader = Reader { builder };
    let members = reader.members(top)?;
    match members.get("type").and_then(|&kind| Some((scalar(kind)?, kind))) {
        Some((other, kind)) if other != root => Err(reader.builder.wrong_root(root, &other, reader.span(kind))),
        _ => reader.element(root, top, members, 0),
    }
}

/// As an attribute would have it.
fn scalar(value: &RawValue) -> Option<String> {
    match value.get() {
        "true" => Some("1".to_owned()),
        "false" => Some("0".to_owned()),
        text if text.starts_with('"') => serde_json::from_str(text).ok(),
        text => Some(text.to_owned()).filter(|_| !text.starts_with(['[', '{', 'n'])),
    }
}

struct Reader<'a, 'b> {
    builder: &'a mut Builder<'b>,
}

impl Reader<'_, '_> {
    /// Of its first character.
    fn span(&self, value: &RawValue) -> Range<usize> {
        let start = value.get().as_ptr().addr() - self.builder.source.text.as_ptr().addr();
        start..start + 1
    }

    fn error(&self, value: &RawValue, message: &str) -> Diagnostic {
        Diagnostic::error(message).at(&self.builder.source.place(self.span(value)))
    }

    fn parse<'v, T: Deserialize<'v>>(&self, value: &'v RawValue, expected: &str) -> Checked<T> {
        serde_json::from_str(value.get()).map_err(|_| self.error(value, &format!("this must be {expected}")))
    }

    fn members<'v>(&self, value: &'v RawValue) -> Checked<Members<'v>> {
        let mut members: Members<'v> = self.parse(value, "a JSON object, in { }")?;
        members.retain(|_, value| !matches!(value.get(), "null" | "\"\""));
        Ok(members)
    }

    fn items<'v>(&self, list: Option<&&'v RawValue>) -> Checked<Vec<&'v RawValue>> {
        list.map_or(Ok(Vec::new()), |list| self.parse(list, "a list, in [ ]"))
    }

    fn element(
        &mut self,
        name: &'static str,
        value: &RawValue,
        members: Members<'_>,
        depth: usize,
    ) -> Checked<Element> {
        let mut made = self.builder.begin(name, self.span(value), depth)?;
        // Elsewhere it names the kind of thing, and is no class.
        let is_attribute = |key: &str| key != "type" || matches!(name, "tile" | "object");
        for (key, &member) in members.iter().filter(|(key, _)| is_attribute(key) && *key != "data") {
            self.set(&mut made, key, member)?;
        }
        for &child in schema::children(name) {
            self.add_children(&mut made, child, &members, depth + 1)?;
        }
        for layer in self.items(members.get("layers").filter(|_| matches!(name, "map" | "group")))? {
            let members = self.members(layer)?;
            let kind = members.get("type").and_then(|kind| scalar(kind));
            let Some(&(_, name)) = LAYERS.iter().find(|(known, _)| kind.as_deref() == Some(known)) else {
                return Err(self.error(layer, "a layer's `type` must be tilelayer, objectgroup, imagelayer or group"));
            };
            made.children.push(self.element(name, layer, members, depth + 1)?);
        }
        if name == "chunk" {
            made.text = members.get("data").map(|data| numbers(data)).unwrap_or_default();
        }
        self.builder.finish(made)
    }

    fn set(&mut self, element: &mut Element, key: &str, value: &RawValue) -> Checked {
        let span = self.span(value);
        match scalar(value) {
            Some(text) => self.builder.set(element, key, &text, span.start..span.start + value.get().len()),
            None if schema::value_of(element.name, key).is_none() => Ok(()),
            None => Err(self.error(value, &format!("`{key}` must be a single value"))),
        }
    }

    fn add_children(&mut self, to: &mut Element, name: &'static str, members: &Members<'_>, depth: usize) -> Checked {
        let values = match name {
            "image" | "data" => {
                let Some(&value) = members.get(name).or(members.get("chunks")) else { return Ok(()) };
                let mut made = self.builder.begin(name, self.span(value), depth)?;
                for &(key, attribute) in if name == "image" { IMAGE } else { DATA } {
                    members.get(key).into_iter().try_for_each(|value| self.set(&mut made, attribute, value))?;
                }
                if name == "data" {
                    made.text = members.get("data").map(|data| numbers(data)).unwrap_or_default();
                    self.add_children(&mut made, "chunk", members, depth + 1)?;
                }
                to.children.push(made);
                return Ok(());
            }
            "point" | "ellipse" | "capsule" | "polygon" | "polyline" | "text" | "animation" => {
                if let Some(value) = members.get(name).filter(|value| value.get() != "false") {
                    to.children.push(self.builder.begin(name, self.span(value), depth)?);
                }
                return Ok(());
            }
            "tileset" | "object" if to.name == "template" => Vec::from_iter(members.get(name).copied()),
            "tileoffset" => Vec::from_iter(members.get(name).copied()),
            // Before Tiled 1.2 they stood under their ids.
            "tile" if let Some(tiles) = members.get("tiles").filter(|tiles| tiles.get().starts_with('{')) => {
                for (id, tile) in self.members(tiles)? {
                    let mut made = self.element(name, tile, self.members(tile)?, depth)?;
                    self.builder.set(&mut made, "id", &id, self.span(tile))?;
                    to.children.push(made);
                }
                return Ok(());
            }
            "tileset" | "tile" | "object" | "chunk" => self.items(members.get(&format!("{name}s")))?,
            _ => Vec::new(),
        };
        for value in values {
            to.children.push(self.element(name, value, self.members(value)?, depth)?);
        }
        Ok(())
    }
}

/// A list of numbers is CSV between its brackets.
fn numbers(data: &RawValue) -> String {
    scalar(data).unwrap_or_else(|| data.get().trim_matches(['[', ']']).to_owned())
}
