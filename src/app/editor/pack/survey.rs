//! The picture and the difficulty of each level of a pack, worked out one at a time in the background.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::analysis::verdict::{self, Verdict};
use crate::app::Waker;
use crate::app::task::{Messenger, Task};
use crate::level::{Level, Overrides};
use crate::source::{Diagnostics, Files, Location};
use crate::view::{Canvas, Picture, board};

/// In pixels.
const PICTURE_SIDE: u32 = 192;
/// Every level is rated on so many games before any is rated on more.
const FIRST_GAMES: u64 = 100;

/// A level as it is listed. Its findings go by its text, so they outlast a new name.
pub(super) struct Entry {
    pub location: Location,
    pub title: String,
    pub text: Arc<str>,
}

/// Every level has one done before any has the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Picture,
    Estimate,
    Skills,
    Done,
}

#[derive(Default)]
pub(super) struct Findings {
    pub picture: Option<Picture>,
    pub verdict: Option<Verdict>,
    next: Stage,
}

enum News {
    Picture(Picture),
    Verdict(Verdict),
}

#[derive(Default)]
pub(in crate::app::editor) struct Survey {
    findings: HashMap<Arc<str>, Findings>,
    running: Option<(Arc<str>, Task<News>)>,
}

impl Survey {
    pub(super) fn of(&self, entry: &Entry) -> Option<&Findings> {
        self.findings.get(&entry.text)
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Stops until the next [`Self::advance`].
    pub fn pause(&mut self) {
        self.running = None;
    }

    /// Takes in what has been found, and begins on what is most lacking. With `only_draws` no game is played.
    pub(super) fn advance(&mut self, entries: &[Entry], only_draws: bool, waker: &Waker) {
        if let Some((text, task)) = &mut self.running {
            let findings = self.findings.entry(text.clone()).or_default();
            while let Some(news) = task.poll() {
                match news {
                    News::Picture(picture) => findings.picture = Some(picture),
                    News::Verdict(verdict) => findings.verdict = Some(verdict),
                }
            }
            if !task.is_done() {
                return;
            }
            findings.next = match (findings.next, &findings.verdict) {
                (Stage::Picture, None) => Stage::Estimate,
                (Stage::Estimate, Some(Verdict::WinRate { skills: None, .. })) => Stage::Skills,
                _ => Stage::Done,
            };
        }
        let stages = entries.iter().map(|entry| (self.of(entry).map_or(Stage::Picture, |found| found.next), entry));
        let last = if only_draws { Stage::Picture } else { Stage::Skills };
        self.running = stages.min_by_key(|it| it.0).filter(|it| it.0 <= last).map(|(stage, entry)| {
            let (location, mut files) = (entry.location.clone(), Files::default());
            files.supply(location.clone(), entry.text.to_string());
            let task = Task::start(waker, move |cancel, messenger| {
                if let Err(errors) = examine(&location, files, stage, cancel, messenger)
                    && let Some(error) = errors.first_error()
                {
                    messenger.tell(News::Verdict(Verdict::Failed(error.clone())));
                }
            });
            (entry.text.clone(), task)
        });
    }
}

fn examine(
    location: &Location,
    files: Files,
    stage: Stage,
    cancel: &AtomicBool,
    messenger: &Messenger<News>,
) -> Result<(), Diagnostics> {
    let level = Arc::new(Level::load(location, &Overrides::default(), files)?);
    if stage == Stage::Picture {
        let mut canvas = Canvas::default();
        canvas.begin(PICTURE_SIDE, PICTURE_SIDE);
        let rect = canvas.bounds();
        board::draw_first_board(&mut canvas, rect, level)?;
        messenger.tell(News::Picture(Picture::from_photo(canvas.list().paint())));
        return Ok(());
    }
    verdict::judge(&level, cancel, |verdict| {
        let is_enough = match &verdict {
            Verdict::WinRate { games, skills, .. } => {
                skills.is_some() || stage == Stage::Estimate && *games >= FIRST_GAMES
            }
            _ => true,
        };
        if is_enough || stage == Stage::Estimate {
            messenger.tell(News::Verdict(verdict));
        }
        cancel.fetch_or(is_enough, Relaxed);
    });
    Ok(())
}
