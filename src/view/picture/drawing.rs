//! Reading SVG, within limits on the work of building and drawing it.

use std::collections::BTreeSet;
use std::convert::identity;
use std::io::{Cursor, Read};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::bufread::GzDecoder;
use image::{ImageFormat, ImageReader};
use resvg::usvg::{self, ImageKind};
use roxmltree::{Document, Node, ParsingOptions};

use super::{PictureError, bitmaps, decode_pixels, references};
use crate::source::Encoding;

pub(super) const LARGEST_BYTES: usize = 8 << 20;
/// In all bitmaps within a drawing, each as often as it is used. They are unpacked whenever it is drawn.
const MOST_PIXELS: f32 = 32e6;
const DAMAGED_BITMAP: &str = "an embedded <image> is drawn only if it is a sound PNG, JPEG, GIF or WebP";
const GZIP: &[u8] = &[0x1f, 0x8b];

pub(super) struct Drawing {
    pub tree: usvg::Tree,
    /// In bytes with its references written out, and pixels of its bitmaps.
    pub weight: u64,
    /// What is not drawn, and what to do about that.
    pub left_out: BTreeSet<&'static str>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Drawing, PictureError> {
    let mut unzipped = Vec::new();
    if bytes.starts_with(GZIP) {
        GzDecoder::new(bytes).take(LARGEST_BYTES as u64 + 1).read_to_end(&mut unzipped).map_err(damaged)?;
    }
    let bytes = if unzipped.is_empty() { bytes } else { &unzipped };
    // Text is not drawn, so a letter that is lost does no harm.
    let text = Encoding::of(bytes).decode(bytes).unwrap_or_else(identity);
    if !text.contains("<svg") {
        return Err(PictureError::NotAPicture);
    }
    if bytes.len() > LARGEST_BYTES || !has_modest_entities(&text) {
        return Err(PictureError::TooLarge);
    }
    let syntax = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, syntax).map_err(damaged)?;
    let weight = references::weigh(&document)?;
    let left_out = Mutex::new(document.descendants().filter_map(unsupported).collect());
    let mut tree = build(&document, true, &left_out)?;
    let images = bitmaps::of(&tree)?;
    let pixels: f32 = images.iter().map(|image| image.size().width() * image.size().height()).sum();
    let is_damaged = |image: &&usvg::Image| match image.kind() {
        ImageKind::PNG(data) | ImageKind::JPEG(data) | ImageKind::GIF(data) | ImageKind::WEBP(data) => {
            decode_pixels(data).is_err()
        }
        ImageKind::SVG(_) => false,
    };
    let damage = (pixels <= MOST_PIXELS && images.iter().any(is_damaged)).then_some(DAMAGED_BITMAP);
    if pixels > MOST_PIXELS {
        tree = build(&document, false, &left_out)?;
    }
    let mut left_out = left_out.into_inner().unwrap_or_else(PoisonError::into_inner);
    left_out.extend(damage);
    Ok(Drawing { tree, weight: weight as u64 + pixels.min(MOST_PIXELS) as u64, left_out })
}

/// Art from a stranger must neither read other files nor bring in a drawing that was not weighed.
fn build(
    document: &Document<'_>,
    has_bitmaps: bool,
    left_out: &Mutex<BTreeSet<&'static str>>,
) -> Result<usvg::Tree, PictureError> {
    let leave_out = |what: &'static str| {
        left_out.lock().unwrap_or_else(PoisonError::into_inner).insert(what);
        None
    };
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| leave_out("a linked <image> is not drawn; embed it"));
    resolvers.image_href.resolve_data = Box::new(|_, data: Arc<Vec<u8>>, _, _| {
        let has_size =
            |format| ImageReader::with_format(Cursor::new(data.as_slice()), format).into_dimensions().is_ok();
        match image::guess_format(&data).ok().filter(|&format| has_size(format)) {
            _ if !has_bitmaps => {
                leave_out("its bitmaps are not drawn: with every use counted, they are past the limit of 32 megapixels")
            }
            Some(ImageFormat::Png) => Some(ImageKind::PNG(data)),
            Some(ImageFormat::Jpeg) => Some(ImageKind::JPEG(data)),
            Some(ImageFormat::Gif) => Some(ImageKind::GIF(data)),
            Some(ImageFormat::WebP) => Some(ImageKind::WEBP(data)),
            _ => leave_out(DAMAGED_BITMAP),
        }
    });
    let options = usvg::Options { max_depth: references::DEEPEST, ..usvg::Options::default() };
    usvg::Tree::from_xmltree(document, &options, &resolvers).map_err(damaged)
}

fn unsupported(node: Node<'_, '_>) -> Option<&'static str> {
    let has_words =
        || node.descendants().any(|inner| inner.is_text() && inner.text().is_some_and(|it| !it.trim().is_empty()));
    // Illustrator keeps its own data in one, with the drawing as the alternative.
    let is_optional = || node.has_attribute("requiredExtensions");
    match node.tag_name().name() {
        "text" | "flowRoot" if has_words() => Some("<text> is not drawn; turn it into paths"),
        "foreignObject" if !is_optional() => {
            Some("a <foreignObject>, such as an angular gradient or a background blur, is not drawn; save a PNG")
        }
        "meshgradient" | "meshGradient" => Some("a <meshgradient> is not drawn; save a PNG"),
        "hatch" => Some("a <hatch> is not drawn; use a pattern"),
        _ => None,
    }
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
        for link in [
            |n| format!(r#"mask="url(#m{n})""#),
            |n| format!(r#"class="c{n}""#),
            |n| format!(r#"style="mask: url('#m{n}')""#),
        ] {
            let drawing = |count| refusal("", &format!("<style>{sheet}</style>{}", masks(count, link)));
            assert_eq!((drawing(3), drawing(20)), (None, Some(PictureError::TooLarge)));
        }
    }

    #[test]
    fn markers_count_once_for_each_corner_and_a_pattern_by_its_size() {
        let markers = |count: usize| {
            let line = |next| format!(r#"<g marker-mid="url(#m{next})"><path d="M0 0{}"/></g>"#, "h1v1".repeat(20));
            let all = (0..count).map(|n| format!(r#"<marker id="m{n}">{}</marker>"#, line(n + 1)));
            refusal("", &all.chain([line(0)]).collect::<String>())
        };
        assert_eq!((markers(1), markers(6)), (None, Some(PictureError::TooLarge)));
        let pattern = |side: u32| {
            let tile = format!(r#"<pattern id="p" width="{side}" height="{side}" patternUnits="userSpaceOnUse">"#);
            refusal("", &format!(r#"{tile}<circle r="1"/></pattern><circle r="4" fill="url(#p)"/>"#))
        };
        assert_eq!((pattern(2), pattern(30_000)), (None, Some(PictureError::LargePattern)));
    }

    #[test]
    fn inherited_masks_count_and_a_pattern_is_found_wherever_it_is() {
        let heirs = r#"<rect width="4" height="4" mask="inherit"/>"#.repeat(4);
        let masks = (0..14).map(|n| format!(r#"<mask id="m{n}"><g mask="url(#m{})">{heirs}</g></mask>"#, n + 1));
        assert_eq!(refusal("", &masks.collect::<String>()), Some(PictureError::TooLarge));
        let square = |rest: &str| format!(r#"<rect width="4" height="4" {rest}/>"#);
        let pattern =
            |rest: &str| format!(r#"<pattern id="p" patternUnits="userSpaceOnUse" {rest}>{}</pattern>"#, square(""));
        let skewed = pattern(r#"width="4" height="4" patternTransform="matrix(1000 0 1000 0.001 0 0)""#)
            + square(r#"fill="url(#p)" transform="rotate(45)""#).as_str();
        let link = |n: u32| {
            format!(
                r#"<mask id="m{n}" mask="url(#m{})">{}</mask>"#,
                n + 1,
                square(if n == 3 { r#"fill="url(#p)""# } else { "" })
            )
        };
        let chained =
            [pattern(r#"width="30000" height="30000""#), (0..4).map(link).collect(), square(r#"mask="url(#m0)""#)];
        assert_eq!(
            [refusal("", &skewed), refusal("", &chained.concat())],
            [const { Some(PictureError::LargePattern) }; 2]
        );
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
