//! The options of every command that loads a level.

use std::path::Path;
use std::sync::Arc;

use clap::Args;

use crate::level::{Level, Overrides, catalogue};
use crate::play::Replay;
use crate::source::{Diagnostic, Diagnostics, Files, Location};

#[derive(Args, Clone, Debug, Default)]
pub(super) struct LevelOptions {
    /// The seed of the deal and the refills, in place of the level's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Set a param of the rules
    #[arg(long = "set", value_name = "PARAM=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as in `--set colours=5`")?;
    let unquoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    Ok((name.trim().to_owned(), unquoted.unwrap_or(value).to_owned()))
}

impl LevelOptions {
    pub fn are_given(&self) -> bool {
        self.seed.is_some() || !self.settings.is_empty()
    }

    pub fn overrides(&self) -> Overrides {
        Overrides { params: self.settings.iter().cloned().collect(), size: None }
    }

    /// Loads the level at a path, or the bundled one of that name.
    pub fn open(&self, name_or_path: &Path) -> Result<Arc<Level>, Diagnostics> {
        self.load(&catalogue::locate(name_or_path)?)
    }

    pub fn load(&self, location: &Location) -> Result<Arc<Level>, Diagnostics> {
        Level::load(location, &self.overrides(), Files::default()).map(Arc::new).map_err(|errors| {
            if !location.on_disk().is_some_and(|path| Replay::is_at(&path)) {
                return errors;
            }
            Diagnostic::error(format!("{location} is a replay, not a level"))
                .help("`tilewright replay` plays it")
                .into()
        })
    }

    /// Without a window, a game is the same every time unless a seed says otherwise.
    pub fn seed_for(&self, level: &Level) -> u64 {
        self.seed.or(level.seed).unwrap_or(0)
    }
}
