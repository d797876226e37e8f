//! Time.

use std::ops::{Add, Sub};
use std::time::Duration;

use jiff::civil::Date;

pub(crate) trait Clock {
    /// Wall time, which never goes back.
    fn now(&self) -> Moment;

    /// The processor time that this thread has used. Reading it may be a system call.
    fn thread_time(&self) -> Duration;

    /// The date where the player is.
    fn today(&self) -> Date;
}

/// A reading of the host's clock. Its arithmetic saturates, so a limit of any length makes a deadline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(pub(super) Duration);

impl Moment {
    #[inline]
    pub fn now() -> Self {
        super::current().now()
    }

    pub fn elapsed(self) -> Duration {
        Self::now() - self
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time))
    }
}

impl Sub for Moment {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}
