//! What one of Tiled's files says, in the terms of its XML, whether it was saved as that or as JSON.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use super::{json, schema, xml};
use crate::source::{Diagnostic, Diagnostics, Place, Source};

/// Layers, objects and described tiles, in all files together.
const MAX_ELEMENTS: usize = 200_000;
const MAX_DEPTH: usize = 64;

pub(super) type Checked<T = ()> = Result<T, Diagnostic>;

/// It holds only the children that matter, and its attributes have been checked against the [`schema`].
pub(super) struct Element {
    pub name: &'static str,
    pub place: Place,
    attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    /// The tile numbers of a `data` or a `chunk`, as they are encoded.
    pub text: String,
}

impl Element {
    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == attribute).map(|(_, value)| value.as_str())
    }

    pub fn number<T: FromStr>(&self, attribute: &str) -> Option<T> {
        self.get(attribute)?.trim().parse().ok()
    }

    /// Two numbers that are 0 unless they are given.
    pub fn pair<T: FromStr + Default>(&self, first: &str, second: &str) -> (T, T) {
        (self.number(first).unwrap_or_default(), self.number(second).unwrap_or_default())
    }

    /// Tiled has called it by both names.
    pub fn class(&self) -> Option<&str> {
        ["class", "type"].into_iter().filter_map(|key| self.get(key)).map(str::trim).find(|class| !class.is_empty())
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn error(&self, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::error(message).at(&self.place)
    }

    pub fn warning(&self, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::warning(message).at(&self.place)
    }
}

/// Makes the elements of one file.
pub(super) struct Builder<'a> {
    pub source: &'a Arc<Source>,
    pub found: &'a mut Diagnostics,
    /// How many the map's files have had so far.
    pub count: &'a mut usize,
}

impl Builder<'_> {
    /// The file must consist of one element with the name `root`.
    pub fn read(mut self, root: &'static str) -> Checked<Element> {
        match self.source.text.trim_start().starts_with('{') {
            true => json::read(&mut self, root),
            false => xml::read(&mut self, root),
        }
    }

    pub fn begin(&mut self, name: &'static str, span: Range<usize>, depth: usize) -> Checked<Element> {
        let place = self.source.place(span);
        let element = Element { name, place, attributes: Vec::new(), children: Vec::new(), text: String::new() };
        *self.count += 1;
        if *self.count > MAX_ELEMENTS || depth > MAX_DEPTH {
            let limits = format!("{MAX_ELEMENTS} layers, objects and described tiles, nested {MAX_DEPTH} deep");
            return Err(element.error(format!("the map is past the limit of {limits}")));
        }
        Ok(element)
    }

    pub fn set(&mut self, element: &mut Element, key: &str, value: &str, span: Range<usize>) -> Checked {
        let place = self.source.place(span);
        if let Some(message) = schema::unsupported(element.name, key, value) {
            self.found.push(Diagnostic::warning(message).at(&place));
        }
        if let Some(kind) = schema::value_of(element.name, key) {
            kind.check(value)
                .map_err(|expected| Diagnostic::error(format!("`{key}` must be {expected}")).at(&place))?;
            element.attributes.push((key.to_owned(), value.to_owned()));
        }
        Ok(())
    }

    pub fn finish(&self, element: Element) -> Checked<Element> {
        let is_reference = element.name == "tileset" && element.get("source").is_some();
        match schema::required(element.name).iter().find(|needed| !is_reference && element.get(needed).is_none()) {
            Some(missing) => Err(element.error(format!("this {} needs a `{missing}`", element.name))),
            None => Ok(element),
        }
    }

    pub fn wrong_root(&self, wanted: &str, found: &str, span: Range<usize>) -> Diagnostic {
        Diagnostic::error(format!("this should be Tiled's <{wanted}>, but it is <{found:.40}>"))
            .at(&self.source.place(span))
    }
}
