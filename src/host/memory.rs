//! A host with no operating system: one thread, files in memory, and a clock that moves when it is told to.
//!
//! In a page the clock also runs with the browser's, and the loader keeps what is saved.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::civil::{Date, date};

use super::{Clock, Durability, FileKind, FileSystem, Host, Lock, Moment, Purpose, Storage, Threads};

#[cfg(test)]
thread_local! {
    pub(super) static INSTALLED: std::cell::Cell<Option<&'static Memory>> = const { std::cell::Cell::new(None) };
}

pub(crate) struct Memory {
    /// Since the start of 1970.
    nanoseconds: AtomicU64,
    seeds_given: AtomicU64,
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    /// The names in storage that have changed since [`Self::take_saved`].
    saved: Mutex<BTreeSet<String>>,
}

#[cfg(all(target_family = "wasm", feature = "web"))]
#[expect(unsafe_code, reason = "WebAssembly can have the time only from outside")]
#[link(wasm_import_module = "page")]
// SAFETY: web/worker.js gives a function of this type.
unsafe extern "C" {
    /// In milliseconds.
    safe fn running_time() -> f64;
}

#[cfg(not(all(target_family = "wasm", feature = "web")))]
fn running_time() -> f64 {
    0.0
}

const SAVES: &str = "/saves";

impl Memory {
    pub const fn new() -> Self {
        Self {
            nanoseconds: AtomicU64::new(0),
            seeds_given: AtomicU64::new(0),
            files: Mutex::new(BTreeMap::new()),
            saved: Mutex::new(BTreeSet::new()),
        }
    }

    /// Makes an empty one the host of this thread, which is one test's.
    #[cfg(test)]
    pub fn install() -> &'static Self {
        let host = &*Box::leak(Box::new(Self::new()));
        INSTALLED.set(Some(host));
        host
    }

    pub fn advance(&self, time: Duration) {
        self.nanoseconds.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// Puts back into storage what was kept outside it.
    pub fn restore(&self, name: &str, content: Vec<u8>) {
        self.files().insert(Path::new(SAVES).join(name), content);
    }

    /// What has changed in storage since the last call. What has gone has no content.
    pub fn take_saved(&self) -> Vec<(String, Option<Vec<u8>>)> {
        let (names, files) = (std::mem::take(&mut *self.saved()), self.files());
        names.into_iter().map(|name| (name.clone(), files.get(&Path::new(SAVES).join(name)).cloned())).collect()
    }

    fn saved(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.saved.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Memory {
    fn storage(&'static self, purpose: Purpose<'_>) -> Option<Box<dyn Storage>> {
        (purpose != Purpose::Cache).then(|| Box::new(Saves(self)) as _)
    }

    fn entropy(&self) -> u64 {
        (self.thread_time().as_micros() as u64).wrapping_add(self.seeds_given.fetch_add(1, Relaxed))
    }
}

impl Clock for Memory {
    fn now(&self) -> Moment {
        Moment(self.thread_time())
    }

    fn thread_time(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Relaxed) + (running_time() * 1e6) as u64)
    }

    fn today(&self) -> Date {
        date(1970, 1, 1).saturating_add(self.thread_time())
    }
}

/// A folder is there if a file is in it.
impl FileSystem for Memory {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let files = self.files();
        match files.get(path) {
            Some(content) => Ok(FileKind::File { bytes: content.len() as u64 }),
            None if files.keys().any(|file| file.starts_with(path)) => Ok(FileKind::Folder),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.kind(path).ok().map(|_| path.components().collect())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let name = |file: &PathBuf| Some(file.strip_prefix(folder).ok()?.iter().next()?.to_string_lossy().into_owned());
        let mut names: Vec<String> = self.files().keys().filter_map(name).collect();
        names.dedup();
        names
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let files = self.files();
        let content = files.get(path).ok_or(ErrorKind::NotFound)?;
        Ok(content[..limit.min(content.len() as u64) as usize].to_vec())
    }

    fn write(&self, path: &Path, content: &[u8], _: Durability) -> io::Result<()> {
        if matches!(self.kind(path), Ok(FileKind::Folder)) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.files().insert(path.to_owned(), content.to_vec());
        Ok(())
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if self.exists(to) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let content = self.files().remove(from).ok_or(ErrorKind::NotFound)?;
        self.files().insert(to.to_owned(), content);
        Ok(())
    }
}

impl Threads for Memory {
    fn cores(&self) -> usize {
        1
    }

    fn spawn(&self, _: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn run_all(&self, jobs: Vec<Box<dyn FnOnce() + Send + '_>>) -> io::Result<()> {
        jobs.into_iter().for_each(|job| job());
        Ok(())
    }
}

/// Progress, as files of the host.
struct Saves(&'static Memory);

impl Storage for Saves {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.files().get(&self.path(name)).cloned())
    }

    fn write(&self, name: &str, content: &[u8], durability: Durability) -> io::Result<()> {
        self.0.saved().insert(name.to_owned());
        self.0.write(&self.path(name), content, durability)
    }

    fn rename(&self, name: &str, new_name: &str) -> io::Result<()> {
        self.0.saved().extend([name, new_name].map(str::to_owned));
        let mut files = self.0.files();
        let content = files.remove(&self.path(name)).ok_or(ErrorKind::NotFound)?;
        files.insert(self.path(new_name), content);
        Ok(())
    }

    fn lock(&self, _: &str) -> io::Result<Lock> {
        // No other process can see this memory.
        Ok(Box::new(()))
    }

    fn path(&self, name: &str) -> PathBuf {
        Path::new(SAVES).join(name)
    }
}
