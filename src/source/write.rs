//! Writing files, so that no failure leaves half of one.

use std::fmt::Display;
use std::path::Path;

use super::Diagnostic;
use crate::host::{self, Durability};

/// Replaces a file that the user named. A reader, or a crash, finds either the old content or the new.
pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> Result<(), Diagnostic> {
    host::current().write(path, content, Durability::PowerCut).map_err(|error| unwritable(path, error))
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::error(format!("cannot write {}: {cause}", path.display()))
}
