//! The elements and attributes of Tiled's files that matter here, and the values that they may have.

use std::ops::RangeInclusive;

use Value::{Colour, Flag, Name, Real, Text, Whole, Word};

pub(super) enum Value {
    Whole(RangeInclusive<i64>),
    Real(RangeInclusive<f32>),
    Flag,
    Colour,
    Word(&'static [&'static str]),
    Name,
    /// It is checked where it is used.
    Text,
}

/// Keeps every sum of pixels or cells exact, and far from overflow.
const FAR: i64 = 1 << 24;
const LONGEST_VALUE: usize = 256;

const COUNT: Value = Whole(0..=FAR);
const TILE_SIDE: Value = Whole(1..=16_384);
const SHIFT: Value = Whole(-FAR..=FAR);
const DISTANCE: Value = Real(-1e9..=1e9);
const ALIGNMENTS: [&str; 10] =
    ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];

/// What an attribute may hold, unless it makes no difference to the game or its picture.
pub(super) fn value_of(element: &str, attribute: &str) -> Option<Value> {
    Some(match (element, attribute) {
        ("map", "renderorder") => Word(&["right-down", "right-up", "left-down", "left-up"]),
        ("map", "tilewidth" | "tileheight") => TILE_SIDE,
        ("map", "orientation") | ("objectgroup", "draworder") | ("data", "encoding" | "compression") => Text,
        ("tileset" | "image", "source") | ("image", "width" | "height") | ("object", "gid" | "template") => Text,
        ("map", "infinite") | (_, "visible") => Flag,
        ("tileset", "tilewidth" | "tileheight" | "margin" | "spacing") => Whole(0..=16_384),
        ("tileset", "firstgid") => Whole(1..=FAR),
        ("tileset", "tilerendersize") => Word(&["tile", "grid"]),
        ("tileset", "objectalignment") => Word(&ALIGNMENTS),
        ("tile", "id" | "x" | "y") | ("map" | "layer" | "chunk" | "tile", "width" | "height") => COUNT,
        ("tileoffset" | "chunk", "x" | "y") => SHIFT,
        ("object", "x" | "y" | "rotation") | ("imagelayer", "x" | "y") | (_, "offsetx" | "offsety") => DISTANCE,
        ("object", "width" | "height") => Real(0.0..=1e9),
        (_, "opacity") => Real(0.0..=1.0),
        (_, "backgroundcolor" | "tintcolor" | "trans") => Colour,
        (_, "class" | "type") => Name,
        _ => return None,
    })
}

pub(super) fn required(element: &str) -> &'static [&'static str] {
    match element {
        "map" => &["width", "height", "tilewidth", "tileheight"],
        "tileset" => &["tilewidth", "tileheight"],
        "tileoffset" => &["x", "y"],
        "layer" => &["width", "height"],
        "chunk" => &["x", "y", "width", "height"],
        _ => &[],
    }
}

pub(super) fn children(element: &str) -> &'static [&'static str] {
    match element {
        "map" => &["tileset", "layer", "objectgroup", "imagelayer", "group"],
        "group" => &["layer", "objectgroup", "imagelayer", "group"],
        "template" => &["tileset", "object"],
        "tileset" => &["image", "tileoffset", "tile"],
        "tile" => &["image", "animation"],
        "imagelayer" => &["image"],
        "layer" => &["data"],
        "data" => &["chunk"],
        "objectgroup" => &["object"],
        "object" => &["point", "ellipse", "capsule", "polygon", "polyline", "text"],
        _ => &[],
    }
}

/// What becomes of a feature that is not drawn as Tiled draws it.
pub(super) fn unsupported(element: &str, attribute: &str, value: &str) -> Option<&'static str> {
    let differs_from = |usual: f32| value.trim().parse() != Ok(usual);
    Some(match (element, attribute) {
        (_, "parallaxx" | "parallaxy") if differs_from(1.0) => {
            "parallax is not supported: the layer moves with the map"
        }
        (_, "mode") if value != "normal" => "blend modes are not supported: the layer is drawn normally",
        ("imagelayer", "repeatx" | "repeaty") if differs_from(0.0) => {
            "repeating images are not supported: this one is drawn once"
        }
        ("layer", "x" | "y") if differs_from(0.0) => "a layer's position is not supported: give it an offset instead",
        ("tileset", "fillmode") if value != "stretch" => "this fill mode is not supported: resized tiles are stretched",
        _ => return None,
    })
}

impl Value {
    /// The error is what the text should have been.
    pub fn check(&self, text: &str) -> Result<(), String> {
        // A template's values are read again for each of its objects.
        if text.len() > LONGEST_VALUE && !matches!(self, Text) {
            return Err(format!("at most {LONGEST_VALUE} bytes long"));
        }
        let text = text.trim();
        let (is_valid, expected) = match self {
            Whole(range) => (
                text.parse().is_ok_and(|number| range.contains(&number)),
                format!("a whole number from {} to {}", range.start(), range.end()),
            ),
            Real(range) => (
                text.parse().is_ok_and(|number| range.contains(&number)),
                format!("a number from {} to {}", range.start(), range.end()),
            ),
            Flag => (matches!(text, "0" | "1"), "0 or 1".to_owned()),
            Colour => (colour(text).is_some(), "a colour such as #ff00ff".to_owned()),
            Word(words) => (words.contains(&text), format!("one of {}", words.join(", "))),
            Name | Text => return Ok(()),
        };
        is_valid.then_some(()).ok_or(expected)
    }
}

/// Red, green, blue and alpha from `#rgb`, `#rrggbb` or `#aarrggbb`, where the `#` may be left out.
pub(super) fn colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    if digits.len() == 3 {
        return colour(&String::from_iter(digits.chars().flat_map(|digit| [digit; 2])));
    }
    let is_hex = matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some([red, green, blue, if digits.len() == 8 { alpha } else { u8::MAX }])
}

/// The point that one of the [`ALIGNMENTS`] names, as shares of a width and a height.
pub(super) fn anchor(alignment: &str) -> (f32, f32) {
    let share = |start: &str, end: &str| match () {
        () if alignment.contains(start) => 0.0,
        () if alignment.contains(end) => 1.0,
        () => 0.5,
    };
    if matches!(alignment, "" | "unspecified") { (0.0, 1.0) } else { (share("left", "right"), share("top", "bottom")) }
}
