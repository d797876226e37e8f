//! The tile numbers of a layer, in any of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use roxmltree::Node;

/// Turns a hexagonal tile. Tiled ignores it on other maps, but the crate takes it for part of the number.
const HEXAGONAL_TURN: u32 = 1 << 28;
const FLIPS: u32 = 0b111 << 29;
/// A zstd frame asks for its own working memory. This allows 64 MB, which no layer needs.
const MAX_WINDOW_LOG: u32 = 26;

/// Reads exactly `count` numbers from `holder`, which is `data` itself or one of its chunks.
/// Nothing is unpacked beyond that.
pub(super) fn decode(data: Node<'_, '_>, holder: Node<'_, '_>, count: usize) -> Result<Vec<u32>, String> {
    let text = || holder.children().filter(Node::is_text).filter_map(|child| child.text());
    let numbers: Vec<u32> = match (data.attribute("encoding"), data.attribute("compression").unwrap_or_default()) {
        (None, "") => {
            let tiles = holder.children().filter(|child| child.has_tag_name("tile"));
            tiles.map(|tile| parse(tile.attribute("gid").unwrap_or("0"))).take(count + 1).collect::<Result<_, _>>()?
        }
        (Some("csv"), "") => {
            let words = text().flat_map(|text| text.split([',', '\n'])).filter(|word| !word.trim().is_empty());
            words.map(parse).take(count + 1).collect::<Result<_, _>>()?
        }
        (Some("base64"), compression) => {
            let letters: Vec<u8> = text().flat_map(str::bytes).filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = BASE64_STANDARD.decode(letters).map_err(|_| "this layer's data is not valid base64")?;
            let bytes = unpack(&packed, compression, 4 * (count as u64 + 1)).map_err(|error| match error.kind() {
                io::ErrorKind::Unsupported => format!("the compression `{compression}` is not supported"),
                _ => format!("this layer's {compression} data is damaged: {error}"),
            })?;
            bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word) & !HEXAGONAL_TURN).collect()
        }
        (None | Some("csv"), _) => return Err("only base64 data can be compressed".into()),
        (Some(encoding), _) => return Err(format!("the encoding `{encoding}` is not supported")),
    };
    match numbers.len() {
        found if found > count => Err(format!("this data has more tiles than its {count} cells")),
        found if found < count => Err(format!("this data has {found} tiles for its {count} cells")),
        _ => Ok(numbers),
    }
}

pub(super) fn encode(numbers: &[u32], into: &mut String) {
    BASE64_STANDARD.encode_string(numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>(), into);
}

/// One number, with its flips.
pub(super) fn parse(word: &str) -> Result<u32, String> {
    let number = word.trim().parse::<u32>().map_err(|_| format!("`{:.20}` is not a tile's number", word.trim()))?;
    Ok(number & !HEXAGONAL_TURN)
}

pub(super) fn unflipped(number: u32) -> u32 {
    number & !FLIPS
}

fn unpack(packed: &[u8], compression: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => {
            let mut decoder = zstd::Decoder::with_buffer(packed)?;
            decoder.window_log_max(MAX_WINDOW_LOG)?;
            Box::new(decoder)
        }
        _ => return Err(io::ErrorKind::Unsupported.into()),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
