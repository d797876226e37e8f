//! The set of files that one level is made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Diagnostic, Location, Source};

/// Reads each file once and remembers it, so that a level can be rebuilt, watched or packed into
/// a replay from exactly the text that was played.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    read: BTreeMap<Location, Arc<Source>>,
    sealed: bool,
}

impl Files {
    /// Serves `text` in place of what is stored at `location`.
    pub fn supply(&mut self, location: Location, text: String) {
        self.read.insert(location.clone(), Source::new(location, text));
    }

    /// From now on only the files already held exist.
    pub fn sealed(self) -> Self {
        Self { sealed: true, ..self }
    }

    pub fn is_sealed(&self) -> bool {
        self.sealed
    }

    pub fn exists(&self, location: &Location) -> bool {
        self.read.contains_key(location) || !self.sealed && location.is_file()
    }

    pub fn text(&mut self, location: &Location) -> Result<Arc<Source>, Diagnostic> {
        if let Some(source) = self.read.get(location) {
            return Ok(source.clone());
        }
        if self.sealed {
            return Err(Diagnostic::error(format!("the replay does not carry the file {}", location.key())));
        }
        let source = location.read_text()?;
        self.read.insert(location.clone(), source.clone());
        Ok(source)
    }

    pub fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.read.values()
    }
}
