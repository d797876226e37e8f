//! Noticing that a file of a level or a game has been saved.
//!
//! It is the folders that are watched, as many editors save by renaming a new file over the old.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Waker;
use crate::host;
use crate::level::collection::{Collection, Subject};
use crate::level::manifest::{GAME_FILE, PACK_FILE};
use crate::level::{Level, Overrides};
use crate::source::{Diagnostic, Files, Location};

/// One save can be several writes. It is taken as done after this long without another.
const SETTLING: Duration = Duration::from_millis(80);
/// While a level does not load, what it needs is not known, and any such file might mend it.
const SOURCE_KINDS: [&str; 22] = [
    "toml", "rhai", "tmx", "tsx", "tx", "tmj", "tsj", "tj", "json", "svg", "png", "jpg", "jpeg", "bmp", "gif", "webp",
    "ttf", "otf", "wav", "mp3", "ogg", "tune",
];
const MOST_SUBFOLDERS: usize = 64;

pub(super) enum Watched {
    Level(Location, Overrides),
    /// By its folder. Any level in it counts, also a new one.
    Game(Location),
}

impl Watched {
    fn main_file(&self) -> Location {
        match self {
            Self::Level(level, _) => level.clone(),
            Self::Game(folder) => folder.child(GAME_FILE),
        }
    }
}

enum Signal {
    Touched(Vec<PathBuf>),
    /// The system has dropped some events.
    Overflowed,
    Stop,
}

/// Watches until it is dropped. Its thread sleeps while nothing is saved.
pub(super) struct Watcher {
    has_changed: Arc<AtomicBool>,
    signals: Sender<Signal>,
}

impl Watcher {
    pub fn start(watched: Watched, waker: Waker) -> notify::Result<Self> {
        let (signals, inbox) = channel();
        let outbox = signals.clone();
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if event.need_rescan() => drop(outbox.send(Signal::Overflowed)),
            Ok(event) if !event.kind.is_access() => drop(outbox.send(Signal::Touched(event.paths))),
            _ => {}
        })?;
        let mut list = WatchList { system, files: BTreeSet::new(), is_open_ended: false };
        list.add(&watched.main_file())?;
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = has_changed.clone();
        host::spawn(move || {
            list.refresh(&watched);
            while list.await_save(&inbox).is_some() {
                list.refresh(&watched);
                flag.store(true, Relaxed);
                waker.wake();
            }
        });
        Ok(Self { has_changed, signals })
    }

    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Relaxed)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

struct WatchList {
    system: RecommendedWatcher,
    /// As events name them.
    files: BTreeSet<PathBuf>,
    /// Files other than those may come to matter.
    is_open_ended: bool,
}

impl WatchList {
    /// Loads the level to learn what it needs. What it once needed is watched still if it fails.
    fn refresh(&mut self, watched: &Watched) {
        let (needs, is_failing) = match watched {
            Watched::Level(level, overrides) => match Level::load(level, overrides, Files::default()) {
                Ok(level) => (Ok(level.needs()), level.manifest.errors.has_errors()),
                Err(errors) => (Err(errors), true),
            },
            Watched::Game(folder) => {
                let game = Collection::read(Subject::Folder(folder.clone()));
                (Ok(game.needs().chain(game.levels().map(|level| &level.location)).cloned().collect()), true)
            }
        };
        self.is_open_ended = is_failing;
        let needs: Vec<Location> = match needs {
            Ok(needs) => {
                self.files.clear();
                needs
            }
            Err(errors) => errors.iter().filter_map(Diagnostic::place).map(|at| at.source.location.clone()).collect(),
        };
        // These two count as soon as they are made.
        let main = watched.main_file();
        for file in needs.iter().chain([&main, &main.beside(PACK_FILE), &main.beside(GAME_FILE)]) {
            // A folder that is missing has been reported by whatever wanted a file from it.
            self.add(file).ok();
        }
        if self.is_open_ended {
            let folders: BTreeSet<&Path> = self.files.iter().filter_map(|file| file.parent()).collect();
            let children = folders.into_iter().flat_map(Path::read_dir).flatten().flatten().map(|entry| entry.path());
            for folder in children.filter(|child| child.is_dir()).take(MOST_SUBFOLDERS) {
                self.system.watch(&folder, RecursiveMode::NonRecursive).ok();
            }
        }
    }

    /// Watches a file under its own name and, if it is a link, where that leads.
    fn add(&mut self, file: &Location) -> notify::Result<()> {
        let Some(path) = file.on_disk() else { return Ok(()) };
        let folder = path.parent().unwrap_or(&path).join(".").canonicalize()?;
        for path in [folder.join(file.file_name())].into_iter().chain(path.canonicalize()) {
            self.system.watch(path.parent().unwrap_or(&folder), RecursiveMode::NonRecursive)?;
            self.files.insert(path);
        }
        Ok(())
    }

    fn matters(&self, path: &Path) -> bool {
        self.files.iter().any(|file| file.starts_with(path)) || self.is_open_ended && (is_source(path) || path.is_dir())
    }

    /// `None` when it is time to stop.
    fn await_save(&self, inbox: &Receiver<Signal>) -> Option<()> {
        let mut settled: Option<Instant> = None;
        loop {
            let signal = match settled.map(|due| inbox.recv_timeout(due.saturating_duration_since(Instant::now()))) {
                None => inbox.recv().ok()?,
                Some(Ok(signal)) => signal,
                Some(Err(_)) => return Some(()),
            };
            match signal {
                Signal::Stop => return None,
                Signal::Touched(paths) if !paths.iter().any(|path| self.matters(path)) => {}
                _ => settled = Some(Instant::now() + SETTLING),
            }
        }
    }
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|own| SOURCE_KINDS.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_known_by_its_extension_in_either_case() {
        let names = ["cat.jpg", "CAT.JPG", "a.toml.swp", "toml"];
        assert_eq!(names.map(|name| is_source(Path::new(name))), [true, true, false, false]);
    }
}
