//! The host on an operating system.

mod files;
mod folder;
pub(crate) mod interrupt;
mod threads;

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::civil::Date;

pub(crate) use self::folder::Folder;
use super::{Clock, Host, Moment, Purpose, Storage};

pub(super) struct Native;

impl Host for Native {
    fn storage(&self, purpose: Purpose<'_>) -> Option<Box<dyn Storage>> {
        let folders = directories::ProjectDirs::from("", "", "tilewright")?;
        Some(Box::new(Folder::new(&match purpose {
            Purpose::Progress(None) => folders.data_dir().to_owned(),
            Purpose::Progress(Some(game)) => folders.data_dir().join("games").join(game),
            Purpose::Cache => folders.cache_dir().to_owned(),
        })))
    }

    fn entropy(&self) -> u64 {
        RandomState::new().hash_one(())
    }
}

impl Clock for Native {
    #[inline]
    fn now(&self) -> Moment {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Moment(START.elapsed())
    }

    fn thread_time(&self) -> Duration {
        cpu_time::ThreadTime::now().as_duration()
    }

    fn today(&self) -> Date {
        jiff::ZonedDateTime::now().date()
    }
}
