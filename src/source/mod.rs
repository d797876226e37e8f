//! Reading and writing files, bundled or on disk, and saying what is wrong with them.

mod bundle;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "only native front ends make files")]
mod create;
mod decode;
mod diagnostic;
mod files;
mod location;
mod numbers;
mod place;
mod words;
mod write;
mod xml;

pub(crate) use bundle::mount;
#[cfg(not(target_family = "wasm"))]
pub(crate) use create::{create_all, refuse_existing, refuse_read_only};
pub(crate) use decode::{Encoding, plain};
pub(crate) use diagnostic::Topic;
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use files::Files;
pub(crate) use location::Location;
pub(crate) use numbers::{has_comma_between_digits, number, whole};
pub(crate) use place::{Place, Source};
pub(crate) use words::{capitalised, correction, counted, escaped_html, filled, one_line, printable, suggestion};
pub(crate) use write::{unwritable, write_atomically};
pub(crate) use xml::parse_xml;
