//! The system's file dialog, run on a thread of its own so that the window stays alive.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::view::shell::Wanted;

/// With no dialog service the library answers as if the player had cancelled, only sooner than a
/// player could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub(super) enum Answer {
    Chosen(PathBuf),
    Cancelled,
    Unavailable,
}

pub(super) struct Dialog {
    pub wanted: Wanted,
    thread: JoinHandle<Answer>,
}

impl Dialog {
    pub fn open(wanted: Wanted) -> Self {
        Self { wanted, thread: thread::spawn(move || ask(wanted)) }
    }

    pub fn is_closed(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn answer(self) -> Answer {
        self.thread.join().unwrap_or(Answer::Unavailable)
    }
}

fn ask(wanted: Wanted) -> Answer {
    let (title, kind, extensions): (_, _, &[_]) = match wanted {
        Wanted::Level => ("Open a level or pack", "Levels", &["toml", "tmx", "tmj"]),
        Wanted::Picture => ("Load Picture", "Pictures", &["jpg", "jpeg", "png", "bmp", "gif", "webp", "svg"]),
    };
    // Cameras name their files in capitals, and some dialogs mind the difference.
    let both_cases = extensions.iter().flat_map(|name| [name.to_string(), name.to_uppercase()]);
    let opened = Instant::now();
    let chosen = rfd::FileDialog::new()
        .set_title(title)
        .add_filter(kind, &both_cases.collect::<Vec<_>>())
        .add_filter("All files", &["*"])
        .pick_file();
    match chosen {
        Some(path) => Answer::Chosen(path),
        None if opened.elapsed() < QUICKEST_CANCEL => Answer::Unavailable,
        None => Answer::Cancelled,
    }
}
