//! A copy of the editor's unsaved work, for a window that ends without asking.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::host::{self, Durability, Lock, Purpose, Storage};
use crate::level::draft::Draft;
use crate::play::progress::key_of;
use crate::source::Location;

/// A window locks the slot that it uses. So a copy in a slot with no lock was left behind.
const SLOTS: usize = 16;

#[derive(Serialize, Deserialize)]
struct Stored {
    level: String,
    text: String,
    /// What the level's file held.
    saved: String,
}

pub(super) struct Recovery {
    storage: Option<Box<dyn Storage>>,
    slot: Option<(String, Lock)>,
    /// The level and the text that were last to be kept.
    kept: Option<(Location, Arc<str>)>,
}

impl Recovery {
    pub fn new() -> Self {
        Self { storage: host::current().storage(Purpose::Progress(None)), slot: None, kept: None }
    }

    /// Work that was left behind: on that level, or else on any.
    pub fn find(&mut self, level: Option<&Location>) -> Option<Draft> {
        let storage = self.storage.as_ref()?;
        let (slot, stored) = slots().find_map(|name| {
            let stored: Stored = serde_json::from_slice(&storage.read(&name).ok()??).ok()?;
            level.is_none_or(|level| key_of(level) == stored.level).then_some(())?;
            Some(((name.clone(), storage.try_lock(&name).ok()??), stored))
        })?;
        let path = Path::new(&stored.level);
        let named =
            if path.has_root() { Location::disk(path) } else { Location::from_key(&stored.level, Path::new("")) };
        let draft = Draft::recovered(level.cloned().unwrap_or(named), &stored.saved, &stored.text);
        (self.slot, self.kept) = (Some(slot), Some((draft.location().clone(), stored.text.into())));
        Some(draft)
    }

    /// Brings the copy up to date, or empties it if nothing is unsaved. The editor works without one if it must.
    pub fn keep(&mut self, draft: Option<&Draft>) {
        let unsaved = draft.filter(|draft| draft.is_unsaved());
        let wanted = unsaved.map(|draft| (draft.location().clone(), draft.text().clone()));
        let Some(storage) = self.storage.as_ref().filter(|_| wanted != self.kept) else { return };
        self.kept = wanted;
        let is_empty = |name: &str| storage.read(name).is_ok_and(|copy| copy.is_none_or(|copy| copy.is_empty()));
        let claim = |name: String| storage.try_lock(&name).ok()?.filter(|_| is_empty(&name)).map(|lock| (name, lock));
        self.slot = self.slot.take().or_else(|| slots().find_map(claim));
        let stored = unsaved.map(|draft| Stored {
            level: key_of(draft.location()),
            text: draft.text().to_string(),
            saved: draft.saved_text().to_owned(),
        });
        let content = stored.and_then(|stored| serde_json::to_vec(&stored).ok()).unwrap_or_default();
        if let Some((name, _)) = &self.slot {
            storage.write(name, &content, Durability::KilledProcess).ok();
        }
    }
}

fn slots() -> impl Iterator<Item = String> {
    (1..=SLOTS).map(|number| format!("unsaved-{number}.json"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_release_0_2_left_is_read() {
        let stored: Stored =
            serde_json::from_slice(&std::fs::read("tests/frozen/0.2/data/unsaved-1.json").unwrap()).unwrap();
        assert_eq!(stored.text, stored.saved + "moves = 20\n");
    }
}
