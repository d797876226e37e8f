//! Reading SVG. A few lines can refer to each other a billion times over, so a drawing is weighed before it is built.

use std::collections::HashMap;

use resvg::usvg;
use roxmltree::{Document, Node, ParsingOptions};

use super::PictureError;

pub(super) const LARGEST_BYTES: usize = 8 << 20;
const DEEPEST: u32 = 64;
/// Weights are in bytes of attributes, with every reference written out.
const HEAVIEST: usize = 4 * LARGEST_BYTES;
const ELEMENT_WEIGHT: usize = 100;
/// Each use of one of these is drawn on a layer of its own.
const LAYERS: [&str; 3] = ["clipPath", "filter", "mask"];
const LAYER_WEIGHT: usize = 8 << 10;
/// What these cost depends on the size at which they are drawn, and on every point of a path.
const UNWEIGHABLE: [&str; 2] = ["marker", "pattern"];

/// The drawing, and its weight.
pub(super) fn read(bytes: &[u8]) -> Result<(usvg::Tree, usize), PictureError> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.contains("<svg")).ok_or(PictureError::NotAPicture)?;
    if text.len() > LARGEST_BYTES || !has_modest_entities(text) {
        return Err(PictureError::TooLarge);
    }
    let syntax = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, syntax).map_err(damaged)?;
    let weight = weigh(&document)?;

    let options = usvg::Options { max_depth: DEEPEST, ..usvg::Options::default() };
    // Art from a stranger must neither read other files nor smuggle in a drawing that was not weighed.
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    Ok((usvg::Tree::from_xmltree(&document, &options, &resolvers).map_err(damaged)?, weight))
}

fn damaged(cause: impl ToString) -> PictureError {
    PictureError::Damaged(cause.to_string())
}

/// Some editors name their namespaces by entities, so those cannot simply be refused.
fn has_modest_entities(text: &str) -> bool {
    let longest = LARGEST_BYTES / text.matches('&').count().max(1);
    text.split("<!ENTITY").skip(1).all(|declaration| {
        let quoted = declaration.find(['"', '\'']).map(|start| declaration[start..].split_at(1));
        let value = quoted.and_then(|(quote, rest)| rest.split_once(quote));
        value.is_some_and(|(value, _)| value.len() <= longest && !value.contains('&'))
    })
}

fn weigh(document: &Document<'_>) -> Result<usize, PictureError> {
    let mut scale = Scale::default();
    for element in document.descendants().filter(Node::is_element) {
        if let Some(name) = UNWEIGHABLE.into_iter().find(|&name| name == element.tag_name().name()) {
            return Err(PictureError::Unsupported(name));
        }
        if let Some(id) = element.attribute("id") {
            scale.by_id.entry(id).or_default().push(element);
        }
        if element.tag_name().name() == "style" {
            let rules = element.children().filter_map(|child| child.text()).flat_map(|sheet| sheet.split('}'));
            scale.rules.extend(rules.filter_map(|rule| rule.rsplit_once('{')));
        }
    }
    let mut weight = 0;
    scale.add(document.root_element(), 0, &mut weight).map(|()| weight)
}

#[derive(Default)]
struct Scale<'a> {
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// Of the style sheets: the selectors, and what they set.
    rules: Vec<(&'a str, &'a str)>,
}

impl Scale<'_> {
    fn add(&self, element: Node<'_, '_>, depth: u32, weight: &mut usize) -> Result<(), PictureError> {
        let styles = self.rules.iter().filter(|(selectors, _)| may_select(selectors, element)).map(|&(_, set)| set);
        let values: Vec<&str> = element.attributes().map(|attribute| attribute.value()).chain(styles).collect();
        *weight += ELEMENT_WEIGHT + self.rules.len() + values.iter().map(|value| value.len()).sum::<usize>();
        *weight += if LAYERS.contains(&element.tag_name().name()) { LAYER_WEIGHT } else { 0 };
        if *weight > HEAVIEST || depth > DEEPEST {
            return Err(PictureError::TooLarge);
        }
        let after_marks = values.iter().flat_map(|value| value.split('#').skip(1));
        let ids = after_marks.filter_map(|rest| rest.split([')', '"', '\'', ' ', ';']).next());
        let mut referred = ids.filter_map(|id| self.by_id.get(id)).flatten();
        referred.try_for_each(|&other| self.add(other, depth + 1, weight))?;
        element.children().filter(Node::is_element).try_for_each(|child| self.add(child, depth + 1, weight))
    }
}

/// Only a plain class is told apart: any other selector is taken to match.
fn may_select(selectors: &str, element: Node<'_, '_>) -> bool {
    let is_plain = |class: &&str| class.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let has =
        |class: &str| element.attribute("class").is_some_and(|own| own.split_whitespace().any(|own| own == class));
    selectors.split(',').any(|selector| selector.trim().strip_prefix('.').filter(is_plain).is_none_or(has))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(prologue: &str, body: &str) -> Option<PictureError> {
        let svg = format!(r#"{prologue}<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{body}</svg>"#);
        read(svg.as_bytes()).err()
    }

    /// Masks that each use the next four times, as `link` writes it.
    fn masks(count: usize, link: fn(usize) -> String) -> String {
        let rect = |next: usize| format!(r#"<rect width="4" height="4" {}/>"#, link(next));
        (0..count).map(|n| format!(r#"<mask id="m{n}">{}</mask>"#, rect(n + 1).repeat(4))).chain([rect(0)]).collect()
    }

    #[test]
    fn references_that_multiply_are_refused() {
        let sheet: String = (0..20).map(|n| format!(".c{n} {{ mask: url(#m{n}) }}")).collect();
        for link in [|n| format!(r#"mask="url(#m{n})""#), |n| format!(r#"class="c{n}""#)] {
            let drawing = |count| refusal("", &format!("<style>{sheet}</style>{}", masks(count, link)));
            assert_eq!((drawing(3), drawing(20)), (None, Some(PictureError::TooLarge)));
        }
        assert_eq!(refusal("", r#"<pattern width="30000"/>"#), Some(PictureError::Unsupported("pattern")));
    }

    #[test]
    fn entities_may_name_a_little_text() {
        let with = |value: &str| {
            refusal(&format!("<!DOCTYPE svg [<!ENTITY a 'x'><!ENTITY b '{value}'>]>"), &"<g id='&b;'/>".repeat(999))
        };
        assert_eq!(with("http://ns.example/flows/1.0/"), None);
        assert_eq!([with(&"x".repeat(9999)), with("&a;&a;")], [const { Some(PictureError::TooLarge) }; 2]);
    }
}
