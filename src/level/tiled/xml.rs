//! Tiled's XML files: .tmx, .tsx and .tx.

use std::ops::Range;

use roxmltree::Node;

use super::element::{Builder, Checked, Element};
use super::schema;
use crate::source::parse_xml;

pub(super) fn read(builder: &mut Builder<'_>, root: &'static str) -> Checked<Element> {
    let document = parse_xml(builder.source, "in the map's properties, set the tile layer format to CSV or base64")?;
    match document.root_element() {
        top if top.has_tag_name(root) => element(builder, top, root, 0),
        top => Err(builder.wrong_root(root, top.tag_name().name(), tag(top))),
    }
}

fn tag(node: Node<'_, '_>) -> Range<usize> {
    node.range().start..node.range().start + 1 + node.tag_name().name().len()
}

fn element(builder: &mut Builder<'_>, node: Node<'_, '_>, name: &'static str, depth: usize) -> Checked<Element> {
    let mut made = builder.begin(name, tag(node), depth)?;
    for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
        builder.set(&mut made, attribute.name(), attribute.value(), attribute.range())?;
    }
    let holds_tiles = matches!(name, "data" | "chunk");
    for child in node.children() {
        if holds_tiles && child.has_tag_name("tile") {
            made.text.extend([child.attribute("gid").unwrap_or("0"), ","]);
        } else if holds_tiles && child.is_text() {
            made.text.extend(child.text());
        } else if let Some(name) = schema::children(name).iter().find(|&&name| child.has_tag_name(name)) {
            made.children.push(element(builder, child, name, depth + 1)?);
        }
    }
    builder.finish(made)
}
