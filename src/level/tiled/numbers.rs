//! The tile numbers of a layer, in any of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ruzstd::decoding::StreamingDecoder;

/// Turns a hexagonal tile. Tiled ignores it on other maps.
const HEXAGONAL_TURN: u32 = 1 << 28;
const FLIPS: u32 = 0b111 << 29;
/// A zstd frame asks for its own working memory. No layer needs this much.
const MAX_WINDOW_BYTES: u64 = 64 << 20;

/// Reads exactly `count` numbers. Nothing is unpacked beyond that.
pub(super) fn decode(text: &str, encoding: Option<&str>, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let numbers: Vec<u32> = match (encoding, compression) {
        (None | Some("csv"), "") => {
            let words = text.split([',', '\n']).filter(|word| !word.trim().is_empty());
            words.map(parse).take(count + 1).collect::<Result<_, _>>()?
        }
        (Some("base64"), compression) => {
            let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = BASE64_STANDARD.decode(letters).map_err(|_| "this layer's data is not valid base64")?;
            let bytes = unpack(&packed, compression, 4 * (count as u64 + 1)).map_err(|error| match error.kind() {
                io::ErrorKind::Unsupported => format!("the compression `{compression}` is not supported"),
                _ => format!("this layer's {compression} data is damaged: {error}"),
            })?;
            bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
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

/// One number, with its flips.
pub(super) fn parse(word: &str) -> Result<u32, String> {
    word.trim().parse().map_err(|_| format!("`{:.20}` is not a tile's number", word.trim()))
}

/// The number alone, and whether its tile is mirrored along the diagonal, horizontally and vertically.
pub(super) fn split(number: u32) -> (u32, [bool; 3]) {
    (number & !FLIPS & !HEXAGONAL_TURN, [29, 31, 30].map(|bit| number >> bit & 1 == 1))
}

fn unpack(packed: &[u8], compression: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => return unpack_zstd(packed, most_bytes),
        _ => return Err(io::ErrorKind::Unsupported.into()),
    };
    let mut bytes = Vec::new();
    reader.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The decoder reads one frame, and leaves its checksum to the caller.
fn unpack_zstd(mut packed: &[u8], most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        let mut frame =
            StreamingDecoder::new_with_max_window_size(&mut packed, MAX_WINDOW_BYTES).map_err(io::Error::other)?;
        (&mut frame).take(most_bytes - bytes.len() as u64).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == most_bytes {
            break;
        }
        let stored = frame.decoder.get_checksum_from_data();
        if stored.is_some() && stored != frame.decoder.get_calculated_checksum() {
            return Err(io::Error::other("its checksum is wrong"));
        }
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn frame(bytes: &[u8], window_log: u32) -> Vec<u8> {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.include_checksum(true).and_then(|()| encoder.window_log(window_log)).unwrap();
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn zstd_is_read_frame_by_frame_within_its_limits() {
        let two = [frame(b"abc", 10), frame(b"def", 26)].concat();
        assert_eq!(unpack_zstd(&two, 100).unwrap(), b"abcdef");
        assert_eq!(unpack_zstd(&two, 4).unwrap(), b"abcd");
        assert!(unpack_zstd(&frame(b"abc", 27), 100).is_err(), "it asks for too much memory");
        let mut damaged = two;
        *damaged.last_mut().unwrap() ^= 1;
        assert!(unpack_zstd(&damaged, 100).unwrap_err().to_string().contains("checksum"));
    }
}
