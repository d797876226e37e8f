//! Bytes to text, however an editor saved them.

use super::{Diagnostic, Location, Source};

/// The text as it is stored, and how.
pub(super) fn decode(location: &Location, bytes: &[u8]) -> Result<(String, Encoding), Diagnostic> {
    let encoding = Encoding::of(bytes);
    encoding.decode(bytes).map(|text| (text, encoding)).map_err(|lossy| {
        let source = Source::new(location.clone(), plain(&lossy));
        let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Diagnostic::error("this file is not Unicode text: it is in a legacy encoding, or not text at all")
            .at(&source.place(at..at))
            .help("save it as UTF-8")
    })
}

/// Text for its meaning: without a byte-order mark, and with line ends made `\n`.
pub(crate) fn plain(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// A byte-order mark stays in the text, so that encoding it again gives the same bytes.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xFF, 0xFE, ..] | [1..=127, 0, ..] => Self::Utf16 { big_endian: false },
            [0xFE, 0xFF, ..] | [0, 1..=127, ..] => Self::Utf16 { big_endian: true },
            _ => Self::Utf8,
        }
    }

    /// The text, or as the error what can be made of it.
    pub fn decode(self, bytes: &[u8]) -> Result<String, String> {
        let Self::Utf16 { big_endian } = self else {
            return str::from_utf8(bytes).map(str::to_owned).map_err(|_| String::from_utf8_lossy(bytes).into_owned());
        };
        let (pairs, odd) = bytes.as_chunks();
        let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty()).ok_or_else(|| String::from_utf16_lossy(&units))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let Self::Utf16 { big_endian } = self else { return text.into() };
        text.encode_utf16().flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect()
    }
}
