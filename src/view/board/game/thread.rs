//! Talking to the thread on which a game lives, so that no script or large board ever stalls a frame.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::{Answer, Opening, Order, Origin, worker};
use crate::engine::Action;
use crate::grid::{Dir, Pos};
use crate::host;
use crate::play::Replay;
use crate::source::{Diagnostic, Diagnostics, Files};

pub(crate) enum Job {
    Order(Order),
    /// Finds the steps that take the walker to a cell.
    Route(Pos),
    Hint,
    Change(Change),
}

/// A reason to load the level again.
pub(crate) enum Change {
    /// Its files have changed. These hold any text to use in place of what is stored.
    Sources(Files),
    /// A new deal, on a board of this size.
    Deal(Option<(i32, i32)>),
    /// The param `picture` gets this value.
    Picture(String),
}

/// Every job brings one piece of news; and every change to the game is `Recorded` in the end.
pub(crate) enum News {
    /// With a word for the player, if the level was loaded again.
    Opened(Box<Opening>, Option<String>),
    Failed(Diagnostics),
    /// A change was not made, for this reason.
    Declined(String),
    Answered(Answer),
    Route(Option<Vec<Dir>>),
    /// A search has ended, having found a move or not.
    Hint(Option<Action>),
    /// A search was cut short by a move.
    NoLongerWanted,
    /// The game after so many changes.
    Recorded(u64, Box<Replay>),
}

/// The near end of the thread, which stops when this is dropped.
pub(crate) struct GameThread {
    jobs: Sender<Job>,
    news: Receiver<News>,
    /// Jobs with no news yet, apart from hints.
    awaited: usize,
    hints_awaited: usize,
    changes: u64,
    recorded: u64,
}

impl GameThread {
    pub fn start(origin: Origin) -> Self {
        let ((jobs, inbox), (outbox, news)) = (channel(), channel());
        host::spawn(move || worker::serve(&origin, &inbox, outbox));
        Self { jobs, news, awaited: 1, hints_awaited: 0, changes: 0, recorded: 0 }
    }

    pub fn send(&mut self, job: Job) {
        *(if matches!(job, Job::Hint) { &mut self.hints_awaited } else { &mut self.awaited }) += 1;
        // If the thread has gone, the next look for news says so.
        self.jobs.send(job).ok();
    }

    /// The next news, if there is any yet.
    pub fn news(&mut self) -> Option<News> {
        let news = match self.news.try_recv() {
            Ok(news) => news,
            Err(TryRecvError::Disconnected) if self.is_busy() => {
                (self.awaited, self.hints_awaited, self.recorded) = (0, 0, self.changes);
                return Some(News::Failed(Diagnostic::error("the game has stopped unexpectedly").into()));
            }
            Err(_) => return None,
        };
        match news {
            News::Recorded(changes, _) if changes < self.recorded => return self.news(),
            News::Recorded(changes, _) => self.recorded = changes,
            News::Hint(_) | News::NoLongerWanted => self.hints_awaited -= 1,
            _ => self.awaited -= 1,
        }
        self.changes += match &news {
            News::Opened(..) => 1,
            News::Answered(answer) => u64::from(answer.result.is_ok()),
            _ => 0,
        };
        Some(news)
    }

    /// Whether an answer or a record is on its way.
    pub fn is_busy(&self) -> bool {
        self.awaited > 0 || self.recorded < self.changes
    }

    pub fn is_answering(&self) -> bool {
        self.awaited > 0
    }

    /// Whether jobs come faster than they are done.
    pub fn is_swamped(&self) -> bool {
        self.awaited > 3
    }

    pub fn is_thinking(&self) -> bool {
        self.hints_awaited > 0
    }
}
