//! Reading files, bundled or on disk, and saying what is wrong with them.

mod decode;
mod diagnostic;
mod files;
mod location;
mod suggest;

pub(crate) use decode::Encoding;
pub use diagnostic::{Diagnostic, Diagnostics};
pub(crate) use diagnostic::{Place, Source};
pub(crate) use files::Files;
pub(crate) use location::{Location, write_atomically};
pub(crate) use suggest::{printable, suggestion};
