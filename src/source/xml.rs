//! XML files, with errors that have a line.

use std::sync::Arc;

use roxmltree::{Document, ParsingOptions};

use super::{Diagnostic, Source};

/// Enough for one layer of the largest Tiled map, with an element for each tile.
const MAX_NODES: u32 = 2_200_000;

/// `to_shrink` tells what to do about a file that is past the limit.
pub(crate) fn parse_xml<'a>(source: &'a Arc<Source>, to_shrink: &str) -> Result<Document<'a>, Diagnostic> {
    if let Some(at) = source.text.find("<!ENTITY") {
        return Err(Diagnostic::error("XML entities are not supported").at(&source.place(at..at + 8)));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(&source.text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => {
            Diagnostic::error(format!("this file is past the limit of {MAX_NODES} XML nodes"))
                .at(&source.place(0..0))
                .help(to_shrink)
        }
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            let end = source.text.trim_end().len();
            Diagnostic::error("this file ends in the middle of its XML").at(&source.place(end..end))
        }
        _ => Diagnostic::error(format!("this is not valid XML: {error}"))
            .at(&source.place_at(error.pos().row as usize, error.pos().col as usize)),
    })
}
