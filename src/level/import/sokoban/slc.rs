//! Sokoban collections in their XML form, .slc.

use std::sync::Arc;

use roxmltree::Node;

use super::rows::Line;
use super::{Collection, Notes};
use crate::source::{Diagnostic, Diagnostics, Source, one_line, parse_xml};

const ROOT: &str = "SokobanLevels";

pub(in crate::level::import) fn is_in(source: &Source) -> bool {
    let text = source.text.trim_start();
    text.starts_with("<?xml") || text.starts_with('<') && text.contains(ROOT)
}

/// Each board has its own element, so a mistake in one leaves out only that one.
pub(in crate::level::import) fn read(source: &Arc<Source>) -> Result<Collection, Diagnostics> {
    let document = parse_xml(source, "split the collection")?;
    let root = document.root_element();
    let error = |node: Node<'_, '_>, message: &str| {
        Diagnostic::error(message).at(&source.place(node.range().start..node.range().start + 1))
    };
    if !root.has_tag_name(ROOT) {
        return Err(error(root, &format!("this XML is no Sokoban collection, which begins with <{ROOT}>")).into());
    }
    let text_of = |name: &str| root.children().find(|child| child.has_tag_name(name)).and_then(|child| child.text());
    let credits = root.children().filter_map(|child| child.attribute("Copyright")).map(copyright);
    let remarks = ["Description", "Email", "Url"].into_iter().filter_map(text_of).flat_map(str::lines);
    let header = notes(text_of("Title"), credits.chain(remarks.map(one_line)));

    let mut boards = Vec::new();
    for level in root.descendants().filter(|node| node.has_tag_name("Level")) {
        let rows = level.children().filter(|child| child.has_tag_name("L")).map(|row| Line {
            text: row.text().unwrap_or_default().trim_end(),
            start: row.first_child().unwrap_or(row).range().start,
        });
        let mut lines = Vec::from_iter(rows.skip_while(|line| line.text.is_empty()));
        while lines.pop_if(|line| line.text.is_empty()).is_some() {}
        // A level with no rows is then told to have no player, at its own line.
        lines.extend(lines.is_empty().then_some(Line { text: "", start: level.range().start }));
        boards.push((lines, notes(level.attribute("Id"), level.attribute("Copyright").map(copyright))));
    }
    match boards.is_empty() {
        true => Err(error(root, "this collection has no <Level>").into()),
        false => super::collect(source, header, boards),
    }
}

fn copyright(holder: &str) -> String {
    if holder.trim().is_empty() { String::new() } else { format!("Copyright: {}", one_line(holder)) }
}

fn notes(title: Option<&str>, remarks: impl IntoIterator<Item = String>) -> Notes {
    let title = title.map(one_line).filter(|title| !title.is_empty());
    Notes { title, remarks: remarks.into_iter().filter(|remark| !remark.is_empty()).collect() }
}
