//! Reading and writing files, bundled or on disk, and saying what is wrong with them.

mod bundle;
mod decode;
mod diagnostic;
mod files;
mod location;
mod numbers;
mod words;
mod write;

pub(crate) use bundle::mount;
pub(crate) use decode::{Encoding, plain};
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use diagnostic::{Place, Source, Topic};
pub(crate) use files::Files;
pub(crate) use location::Location;
pub(crate) use numbers::{has_comma_between_digits, number, whole};
pub(crate) use words::{capitalised, correction, counted, escaped_html, filled, one_line, printable, suggestion};
pub(crate) use write::{unwritable, write_atomically};
