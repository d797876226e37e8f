//! `tilewright`, `tilewright play` and `tilewright replay --watch`

use std::path::{Path, PathBuf};

use clap::Args;

use super::create::check_recording;
use super::options::LevelOptions;
use super::{Done, Verdict, output};
use crate::host::with_large_stack;
use crate::midend::{Launch, Origin};
use crate::play::{Replay, Session};
use crate::source::{Diagnostic, Diagnostics};
use crate::terminal;

/// Open the window straight on a level
#[derive(Args)]
pub(super) struct Play {
    /// A level's file, or a bundled level's name
    level: PathBuf,
    /// Keep a replay of the game in this file, current after every move
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

impl Play {
    pub fn run(self, terminal: bool) -> Done {
        let level = self.options.open(&self.level)?;
        // A level that cannot be dealt is an error here, before any window opens.
        with_large_stack(|| Session::new(level.clone(), self.options.seed_for(&level)).map(drop))?;
        if let Some(record) = &self.record {
            check_recording(record, &level)?;
        }
        let (location, overrides) = (level.location.clone(), level.overrides.clone());
        let origin = Origin::Level { location, overrides, seed: self.options.seed };
        FirstScreen(Some(Launch::new(origin, self.record))).show(terminal)
    }
}

pub(super) fn watch(file: &Path, terminal: bool) -> Done {
    let replay = Replay::read(file)?;
    with_large_stack(|| replay.reproduce().map(drop))?;
    FirstScreen(Some(Launch::new(Origin::Watch(replay), None))).show(terminal)
}

pub(super) fn menu(terminal: bool) -> Done {
    FirstScreen(None).show(terminal)
}

/// A game, or else the menu.
struct FirstScreen(Option<Launch>);

impl FirstScreen {
    fn show(self, terminal: bool) -> Done {
        if terminal { self.in_terminal() } else { self.in_window() }
    }

    #[cfg(feature = "window")]
    fn in_window(self) -> Done {
        use crate::{app::App, play::progress::Store, view::shell::Shell};

        let app = match App::open() {
            Ok(app) => app,
            Err(why) => return self.without_window(why),
        };
        let mut shell = Shell::new(Store::open());
        if let Some(launch) = self.0 {
            shell.launch(launch);
        }
        app.run(shell)?;
        Ok(Verdict::Passed)
    }

    #[cfg(not(feature = "window"))]
    fn in_window(self) -> Done {
        let help = "build it with the `window` feature, which is on by default";
        self.without_window(Diagnostic::error("this build has no window").help(help))
    }

    /// Carries on in the terminal, if a person is at one.
    fn without_window(self, why: Diagnostic) -> Done {
        if !terminal::is_available() {
            return Err(why.into());
        }
        let warning = Diagnostic::warning(format!("{}, so the game is in the terminal", why.message()));
        output::report(&Diagnostics::from(warning.help(why.advice().unwrap_or_default())));
        self.in_terminal()
    }

    fn in_terminal(self) -> Done {
        with_large_stack(|| terminal::run(self.0))?;
        Ok(Verdict::Passed)
    }
}
