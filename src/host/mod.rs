//! What differs by platform: the clock, files, storage and threads.
//!
//! The rest of the crate asks [`current`] for these, and never the standard library. An operating system is served by
//! `native`. WebAssembly, which has none, is served by `memory`.

mod clock;
mod files;
#[cfg(any(test, target_family = "wasm"))]
mod memory;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the host")]
pub(crate) mod native;
mod storage;
mod threads;

pub(crate) use clock::{Clock, Moment};
pub(crate) use files::{Durability, FileKind, FileSystem};
#[cfg(any(test, target_family = "wasm"))]
pub(crate) use memory::Memory;
pub(crate) use storage::{Lock, Purpose, Storage};
pub use threads::with_large_stack;
pub(crate) use threads::{Threads, run_workers, spawn};

pub(crate) trait Host: Clock + FileSystem + Threads + Sync {
    /// `None` if there is nowhere to keep such things.
    fn storage(&'static self, purpose: Purpose<'_>) -> Option<Box<dyn Storage>>;

    /// A number that differs from call to call, to seed a new game with.
    fn entropy(&self) -> u64;
}

#[cfg(not(target_family = "wasm"))]
static PLATFORM: native::Native = native::Native;
#[cfg(target_family = "wasm")]
pub(crate) static PLATFORM: memory::Memory = memory::Memory::new();

/// The platform's host, or the one that a test has installed on this thread.
#[inline]
pub(crate) fn current() -> &'static dyn Host {
    #[cfg(test)]
    if let Some(installed) = memory::INSTALLED.get() {
        return installed;
    }
    &PLATFORM
}
