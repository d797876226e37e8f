//! How much a drawing holds once its references are written out.
//!
//! A few lines can refer to each other a billion times over, and usvg cannot be stopped while it follows them. So they
//! are first followed here, by the same parsers, and counted.

use std::cell::LazyCell;
use std::collections::HashMap;

use roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{FilterValue, FilterValueListParser, FuncIRI, IRI, Paint, PointsParser, SimplifyingPathParser};

use super::PictureError;

pub(super) const DEEPEST: u32 = 64;
/// Weights are in bytes of attributes.
pub(super) const HEAVIEST: usize = 32 << 20;
const ELEMENT_WEIGHT: usize = 100;
/// Each use of one of these is drawn on a layer of its own.
const LAYERS: [&str; 4] = ["clipPath", "filter", "mask", "pattern"];
const LAYER_WEIGHT: usize = 8 << 10;
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];

pub(super) fn weigh(document: &Document<'_>) -> Result<usize, PictureError> {
    let sheets = document.descendants().filter(|node| node.has_tag_name("style"));
    let sheets: Vec<String> = sheets.map(|sheet| sheet.children().filter_map(|part| part.text()).collect()).collect();
    let mut scale = Scale::default();
    sheets.iter().for_each(|sheet| scale.sheet.parse_more(sheet));
    for (id, element) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        scale.by_id.entry(id).or_default().push(element);
    }
    scale.add(document.root_element(), &[]).map(|()| scale.weight)
}

/// Whom a reference is for.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// It is an `href`.
    Link,
    /// The element as a whole, as with a mask.
    Element,
    /// Each shape within the element, as with a fill.
    Shapes,
    /// Each corner of those shapes.
    Corners,
}

type Reference<'a> = (Reach, Node<'a, 'a>);

#[derive(Default)]
struct Scale<'a> {
    sheet: StyleSheet<'a>,
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// The elements that are being weighed. usvg drops a reference to one of them.
    open: Vec<NodeId>,
    weight: usize,
}

impl<'a> Scale<'a> {
    /// `around` are the references of its parent.
    fn add(&mut self, element: Node<'a, 'a>, around: &[Reference<'a>]) -> Result<(), PictureError> {
        let (name, references) = (element.tag_name().name(), self.references(element, around));
        self.weight += if LAYERS.contains(&name) { LAYER_WEIGHT } else { 0 };
        if self.weight > HEAVIEST || self.open.len() > DEEPEST as usize {
            return Err(PictureError::TooLarge);
        }
        if self.open.contains(&element.id()) {
            return Ok(());
        }
        self.open.push(element.id());
        let corners = LazyCell::new(|| corners(element));
        for &(reach, other) in &references {
            match reach {
                Reach::Link if name == "use" => self.add(other, &references)?,
                Reach::Shapes | Reach::Corners if !SHAPES.contains(&name) => {}
                Reach::Link | Reach::Element | Reach::Shapes => self.add_in_place(other)?,
                Reach::Corners => (0..*corners).try_for_each(|_| self.add_in_place(other))?,
            }
        }
        element.children().filter(Node::is_element).try_for_each(|child| self.add(child, &references))?;
        self.open.pop();
        Ok(())
    }

    /// A mask, a pattern or a marker inherits from where it stands, and not from its user.
    fn add_in_place(&mut self, element: Node<'a, 'a>) -> Result<(), PictureError> {
        let ancestors = Vec::from_iter(element.ancestors().skip(1).take(DEEPEST as usize));
        let around = ancestors.into_iter().rev().fold(Vec::new(), |around, node| self.references(node, &around));
        self.add(element, &around)
    }

    /// Its own, and those that it inherits. Also adds the weight of finding them.
    fn references(&mut self, element: Node<'a, 'a>, around: &[Reference<'a>]) -> Vec<Reference<'a>> {
        let rules = self.sheet.rules.iter().filter(|rule| rule.selector.matches(&Selected(element)));
        let styles = DeclarationTokenizer::from(element.attribute("style").unwrap_or_default());
        let styles = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(styles);
        let attributes = element.attributes().map(|attribute| (attribute.name(), attribute.value()));
        self.weight += ELEMENT_WEIGHT + self.sheet.rules.len() + around.len();
        let (mut references, mut inherits_all) = (Vec::new(), false);
        for (name, value) in attributes.chain(styles.map(|style| (style.name, style.value))) {
            self.weight += value.len();
            let Some((reach, ids)) = ids_in(name, value) else { continue };
            inherits_all |= reach == Reach::Element && value.trim() == "inherit";
            let referred = ids.into_iter().filter_map(|id| self.by_id.get(id)).flatten().map(|&other| (reach, other));
            references.extend(referred.take(HEAVIEST / ELEMENT_WEIGHT - references.len()));
        }
        let is_inherited = |reach: Reach| reach != Reach::Link && (reach != Reach::Element || inherits_all);
        references.extend(around.iter().filter(|&&(reach, _)| is_inherited(reach)));
        self.weight += references.len();
        references
    }
}

/// `None` for a property that cannot refer to anything.
fn ids_in<'a>(property: &str, value: &'a str) -> Option<(Reach, Vec<&'a str>)> {
    let address = || Vec::from_iter(FuncIRI::from_str(value).map(|address| address.0));
    Some(match property {
        "href" => (Reach::Link, Vec::from_iter(IRI::from_str(value).map(|address| address.0))),
        "mask" | "clip-path" => (Reach::Element, address()),
        "filter" => {
            let filters = FilterValueListParser::from(value).map_while(Result::ok);
            (
                Reach::Element,
                filters.filter_map(|it| if let FilterValue::Url(id) = it { Some(id) } else { None }).collect(),
            )
        }
        "fill" | "stroke" if let Ok(Paint::FuncIRI(id, _)) = Paint::from_str(value) => (Reach::Shapes, vec![id]),
        "marker-start" | "marker-end" => (Reach::Shapes, address()),
        "marker" | "marker-mid" => (Reach::Corners, address()),
        _ => return None,
    })
}

fn corners(shape: Node<'_, '_>) -> usize {
    let text = |name: &str| shape.attribute(name).unwrap_or_default();
    SimplifyingPathParser::from(text("d"))
        .map_while(Result::ok)
        .count()
        .max(PointsParser::from(text("points")).count())
        .max(8)
}

struct Selected<'a>(Node<'a, 'a>);

impl simplecss::Element for Selected<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
