//! Wall time to ticks.

use std::time::Duration;

use crate::engine::Puzzle;

/// After a longer stall, such as a suspended machine, the game does not race to catch up.
const LONGEST_STALL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub(crate) struct Clock {
    tick: Duration,
    owed: Duration,
}

impl Clock {
    /// `None` if time changes nothing in this puzzle.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        puzzle
            .needs_clock()
            .then(|| Self { tick: Duration::from_millis(puzzle.rules.tick_ms().into()), owed: Duration::ZERO })
    }

    /// Lets time pass, and tells how many ticks are due.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.min(LONGEST_STALL.max(self.tick));
        let ticks = (self.owed.as_nanos() / self.tick.as_nanos()) as u32;
        self.owed -= self.tick * ticks;
        ticks
    }

    pub fn until_next_tick(&self) -> Duration {
        self.tick - self.owed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_time_is_lost_between_frames_but_a_stall_is() {
        let mut clock = Clock { tick: Duration::from_millis(100), owed: Duration::ZERO };
        assert_eq!((0..60).map(|_| clock.advance(Duration::from_millis(17))).sum::<u32>(), 10);
        assert_eq!(clock.until_next_tick(), Duration::from_millis(80));
        assert_eq!(clock.advance(Duration::from_secs(3600)), 10);
    }
}
