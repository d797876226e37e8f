//! Bytes to text, however an editor saved them.

use std::sync::Arc;

use super::{Diagnostic, Location, Source};

pub(super) fn decode(location: &Location, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let decoded = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    let source = |text: String| {
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
        Source::new(location.clone(), text)
    };
    decoded.map(source).map_err(|lossy| {
        let source = source(lossy);
        let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Diagnostic::error("this file is not Unicode text: it is in a legacy encoding, or not text at all")
            .at(&source.place(at..at))
            .help("save it as UTF-8")
    })
}

/// The text, or as the error what can be made of it.
type Decoded = Result<String, String>;

fn utf8(bytes: &[u8]) -> Decoded {
    str::from_utf8(bytes).map(str::to_owned).map_err(|_| String::from_utf8_lossy(bytes).into_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Decoded {
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd.is_empty() => Ok(text),
        _ => Err(String::from_utf16_lossy(&units)),
    }
}
