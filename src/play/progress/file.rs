//! A JSON file that is never half written, and never overwritten unless it was understood.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::source::{Durability, Encoding, plain, replace};

const FORMAT: u64 = 1;
/// Another window holds the lock for one write. Past this many waits it must be stuck.
const LOCK_TRIES: u32 = 400;
const LOCK_WAIT: Duration = Duration::from_millis(5);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    content: T,
}

pub(super) struct SavedFile {
    path: Option<PathBuf>,
    durability: Durability,
    /// The last notice, so that a lasting fault is reported once and not after every move.
    reported: Option<String>,
    notices: Vec<String>,
}

enum Found<T> {
    Content(T),
    Damaged,
}

impl SavedFile {
    pub fn new(folder: Option<&Path>, name: &str, durability: Durability) -> Self {
        let path = folder.map(|folder| folder.join(name).with_extension("json"));
        Self { path, durability, reported: None, notices: Vec::new() }
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// The content, or the default if there is none that can be used.
    pub fn load<T: DeserializeOwned + Default>(&mut self) -> T {
        self.attempt(|file, path| match read(path)? {
            Found::Content(content) => Ok(content),
            Found::Damaged => {
                let _lock = lock(path)?;
                file.read_or_set_aside(path)
            }
        })
    }

    /// Applies `change` to what is on disk now, with other processes shut out meanwhile.
    pub fn update<T: Serialize + DeserializeOwned + Default>(&mut self, change: impl FnOnce(&mut T)) {
        self.attempt(|file, path| {
            let _lock = lock(path)?;
            let mut content = file.read_or_set_aside(path)?;
            change(&mut content);
            let text = serde_json::to_string_pretty(&Versioned { format: FORMAT, content })?;
            replace(path, text.as_bytes(), file.durability)
        });
    }

    fn attempt<T: Default>(&mut self, work: impl FnOnce(&mut Self, &Path) -> io::Result<T>) -> T {
        let Some(path) = self.path.clone() else {
            return T::default();
        };
        work(self, &path).unwrap_or_else(|cause| {
            let notice = format!("You can play, but {} is not being saved: {cause}.", path.display());
            if self.reported.as_ref() != Some(&notice) {
                self.notices.push(notice.clone());
                self.reported = Some(notice);
            }
            T::default()
        })
    }

    fn read_or_set_aside<T: DeserializeOwned + Default>(&mut self, path: &Path) -> io::Result<T> {
        if let Found::Content(content) = read(path)? {
            return Ok(content);
        }
        let mut names = (1..).map(|n| path.with_extension(format!("damaged-{n}.json")));
        let aside = names.find(|name| !name.exists()).expect("the names never run out");
        fs::rename(path, &aside)?;
        self.notices.push(format!(
            "A saved file was damaged, so it starts afresh. The old one is kept as {}.",
            aside.display()
        ));
        Ok(T::default())
    }
}

fn read<T: DeserializeOwned + Default>(path: &Path) -> io::Result<Found<T>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Found::Content(T::default()));
        }
        other => other?,
    };
    // The file may have been through any editor.
    let Ok(text) = Encoding::of(&bytes).decode(&bytes).map(|text| plain(&text)) else { return Ok(Found::Damaged) };
    // The format number comes first: a newer file need not look like ours in any other way.
    let header = serde_json::from_str::<Versioned<IgnoredAny>>(&text);
    if header.is_ok_and(|header| header.format > FORMAT) {
        return Err(io::Error::other("it is from a newer Tilewright, and is left as it is"));
    }
    Ok(match serde_json::from_str::<Versioned<T>>(&text) {
        Ok(file) => Found::Content(file.content),
        Err(_) => Found::Damaged,
    })
}

/// The lock is on a file of its own, because the saved file is replaced by each write. The system
/// releases it if the process dies.
fn lock(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::options().append(true).read(true).create(true).open(path.with_extension("lock"))?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_WAIT),
            // Some network file systems have no locks, and saving without one beats not saving.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::Error::other("another window has it locked"))
}
