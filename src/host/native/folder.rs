//! Storage as the files of a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::Native;
use crate::host::{Durability, FileKind, FileSystem, Lock, Storage};

/// Another window holds a lock for one write. Past this many waits it must be stuck.
const LOCK_TRIES: u32 = 400;
const LOCK_WAIT: Duration = Duration::from_millis(5);

/// It is made by the first write.
pub(crate) struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }
}

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match Native.kind(&self.path(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            // Opening a pipe could block for ever.
            Ok(FileKind::Other) => Err(io::Error::other("it is not an ordinary file")),
            _ => fs::read(self.path(name)).map(Some),
        }
    }

    fn write(&self, name: &str, content: &[u8], durability: Durability) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        Native.write(&self.path(name), content, durability)
    }

    fn rename(&self, name: &str, new_name: &str) -> io::Result<()> {
        fs::rename(self.path(name), self.path(new_name))
    }

    fn lock(&self, name: &str) -> io::Result<Lock> {
        for _ in 0..LOCK_TRIES {
            match self.try_lock(name)? {
                Some(lock) => return Ok(lock),
                None => thread::sleep(LOCK_WAIT),
            }
        }
        Err(io::Error::other("another window has it locked"))
    }

    /// The lock is on a file of its own, because each write replaces the named file. The system releases it if the
    /// process dies.
    fn try_lock(&self, name: &str) -> io::Result<Option<Lock>> {
        fs::create_dir_all(&self.0)?;
        let file = File::options().append(true).read(true).create(true).open(self.path(name).with_extension("lock"))?;
        Ok(match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            // Some network file systems have no locks, and saving without one is better than not saving.
            Ok(()) | Err(TryLockError::Error(_)) => Some(Box::new(file)),
        })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }
}
