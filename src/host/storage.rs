//! Named blobs that the program keeps for itself between runs.

use std::any::Any;
use std::io;
use std::path::PathBuf;

use super::Durability;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose<'a> {
    /// The player's stars, settings and saved game: in the game of that name, or else in the bundled packs.
    Progress(Option<&'a str>),
    /// What can be worked out again, so the system may delete it.
    Cache,
}

/// Held until it is dropped.
pub(crate) type Lock = Box<dyn Any>;

/// Several processes may share one.
pub(crate) trait Storage: Send + Sync {
    /// `None` if nothing has that name.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// A reader, or a crash, finds either the old content or the new.
    fn write(&self, name: &str, content: &[u8], durability: Durability) -> io::Result<()>;

    fn rename(&self, name: &str, new_name: &str) -> io::Result<()>;

    /// Shuts out others who ask for the lock of that name.
    fn lock(&self, name: &str) -> io::Result<Lock>;

    /// As [`Self::lock`], but `None` at once if another has it.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no editor"))]
    fn try_lock(&self, name: &str) -> io::Result<Option<Lock>> {
        self.lock(name).map(Some)
    }

    /// Where the user can find what has that name.
    fn path(&self, name: &str) -> PathBuf;
}
