//! The text of a file from another program, which may be older than Unicode.

use std::sync::Arc;

use crate::source::{Diagnostic, Diagnostics, Encoding, Location, Source, plain};

/// Only titles and remarks can suffer from a wrong encoding, so that is a warning.
pub(super) fn read(file: &Location, found: &mut Diagnostics) -> Result<Arc<Source>, Diagnostic> {
    let bytes = file.read_bytes()?;
    let (text, is_lossy) = match declared(&bytes).map(|encoding| encoding.decode(&bytes)) {
        Some((text, _, is_lossy)) => (plain(&text), is_lossy),
        None => Encoding::of(&bytes).decode(&bytes).map_or_else(|it| (plain(&it), true), |it| (plain(&it), false)),
    };
    let source = Source::new(file.clone(), text);
    if let Some(at) = source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_lossy) {
        let warning =
            Diagnostic::warning("this text is in a legacy encoding, so some letters of titles and remarks are lost");
        found.push(warning.at(&source.place(at..at + 1)).help("to keep them, save the file as UTF-8"));
    }
    Ok(source)
}

/// What an XML declaration names. One that can be read as ASCII is not in UTF-16, whatever it says.
fn declared(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let label = str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    encoding_rs::Encoding::for_label(label.as_bytes()).map(encoding_rs::Encoding::output_encoding)
}
