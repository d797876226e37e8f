//! `tilewright`, `tilewright play` and `tilewright replay --watch`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::options::LevelOptions;
use super::recording::check_recording;
use super::{Done, Verdict, output};
use crate::host::with_large_stack;
use crate::level::catalogue;
use crate::level::collection::{Collection, Subject};
use crate::midend::library::Library;
use crate::midend::{Launch, Origin};
use crate::play::progress::Store;
use crate::play::{Replay, Session};
use crate::source::{Diagnostic, Diagnostics, Location};
use crate::terminal;

/// Open the window on a game, or straight on a level
#[derive(Args)]
pub(super) struct Play {
    /// A game's folder, a pack's, a level's file, or a bundled level's name
    level: PathBuf,
    /// Keep a replay of the game in this file, current after every move
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

impl Play {
    pub fn run(self, terminal: bool) -> Done {
        // A bundled pack's name has always meant its first level, unless a folder of that name has levels.
        let folder =
            Subject::folder_at(&self.level).map(|path| Collection::read(Subject::Folder(Location::folder(path))));
        let is_bundled = || catalogue::locate(&self.level).is_ok_and(|level| level.on_disk().is_none());
        if let Some(game) = folder.filter(|game| !game.packs.is_empty() || !is_bundled()) {
            if self.record.is_some() || self.options.are_given() {
                let error =
                    Diagnostic::error("`--record`, `--seed` and `--set` are for one level, and this is a folder");
                return Err(error.help("name a level's file in it").into());
            }
            return if game.errors.has_errors() { Err(game.errors) } else { collection(game, false, terminal) };
        }
        let level = self.options.open(&self.level)?;
        // A level that cannot be dealt is an error here, before any window opens.
        with_large_stack(|| Session::new(level.clone(), self.options.seed_for(&level)).map(drop))?;
        if let Some(record) = &self.record {
            check_recording(record, &level)?;
        }
        let (location, overrides) = (level.location.clone(), level.overrides.clone());
        let origin = Origin::Level { location, overrides, seed: self.options.seed };
        FirstScreen::bundled(Some(Launch::new(origin, self.record))).show(terminal)
    }
}

pub(super) fn watch(file: &Path, terminal: bool) -> Done {
    let replay = Replay::read(file)?;
    with_large_stack(|| replay.reproduce().map(drop))?;
    FirstScreen::bundled(Some(Launch::new(Origin::Watch(replay), None))).show(terminal)
}

pub(super) fn menu(terminal: bool) -> Done {
    FirstScreen::bundled(None).show(terminal)
}

/// A game with its own menu and its own saves.
pub(super) fn collection(collection: Collection, is_exported: bool, terminal: bool) -> Done {
    let store = Store::of(&collection);
    let library = Library::new(collection, is_exported, &store);
    FirstScreen { launch: library.only_level().map(|level| level.launch(&store)), library, store }.show(terminal)
}

struct FirstScreen {
    /// Without it, the menu.
    launch: Option<Launch>,
    library: Library,
    store: Arc<Store>,
}

impl FirstScreen {
    fn bundled(launch: Option<Launch>) -> Self {
        let store = Store::open();
        Self { launch, library: Library::read(&store), store }
    }

    fn show(self, terminal: bool) -> Done {
        if terminal { self.in_terminal() } else { self.in_window() }
    }

    #[cfg(feature = "window")]
    fn in_window(self) -> Done {
        use crate::{app::App, view::shell::Shell};

        let app = match App::open(&self.library.collection.title) {
            Ok(app) => app,
            Err(why) => return self.without_window(why),
        };
        let mut shell = Shell::of(self.library, self.store);
        if let Some(launch) = self.launch {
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
        with_large_stack(|| terminal::run(self.launch, self.library, self.store))?;
        Ok(Verdict::Passed)
    }
}
