//! Loading the level of a game in play again.

use std::path::PathBuf;

use super::launch::{Started, fresh_seed};
use crate::level::{Level, Overrides};
use crate::play::Session;
use crate::source::{Diagnostics, Files};

#[derive(Clone)]
pub(crate) enum Change {
    /// Its files have changed. These hold any text to use in place of what is stored. The moves are kept as far as
    /// they stay legal.
    Sources(Files),
    /// A new game of the level as it is now stored.
    Renew,
    /// Another picture for a sliding puzzle. The moves are kept.
    Picture(PathBuf),
    /// A new deal of a sliding puzzle.
    Shuffle,
    /// A new deal, on a square board whose side is longer by so much.
    Resize(i32),
}

impl Change {
    /// The game that takes the place of `session`, or `None` if its level does not offer this change.
    pub(super) fn apply(self, session: &Session) -> Result<Option<Started>, Diagnostics> {
        let old = session.level();
        let load = |overrides: &Overrides, files: Files| Level::load(&old.location, overrides, files);
        let deal = |size| Started::dealt(load(&overrides_to_deal(old, size), old.files.clone())?, fresh_seed());
        let started = match self {
            Self::Sources(files) => {
                let started = with_moves_of(session, load(&old.overrides, files)?)?;
                let remark = match [&started.session, session].map(Session::player_actions) {
                    [kept, made] if kept < made => format!("Reloaded, keeping {kept} of {made} moves"),
                    _ => "Reloaded".to_owned(),
                };
                Started { remark: Some(remark), ..started }
            }
            Self::Renew => Started::dealt(load(&old.overrides, Files::default())?, session.seed())?,
            Self::Picture(path) if let Some(param) = old.picture_param() => {
                let mut overrides = old.overrides.clone();
                overrides.params.insert(param.to_owned(), path.to_string_lossy().into_owned());
                with_moves_of(session, load(&overrides, old.files.clone())?)?
            }
            Self::Shuffle if old.puzzle.rules.inputs.sliding.is_some() => deal(None)?,
            Self::Resize(by) if let Some(size) = old.resized(by) => deal(Some(size))?,
            Self::Picture(_) | Self::Shuffle | Self::Resize(_) => return Ok(None),
        };
        Ok(Some(Started { is_outdated: !started.session.level().is_current(), ..started }))
    }
}

fn with_moves_of(session: &Session, level: Level) -> Result<Started, Diagnostics> {
    Started::after(level.into(), session.seed(), session.actions())
}

fn overrides_to_deal(level: &Level, size: Option<(i32, i32)>) -> Overrides {
    let mut overrides = Overrides { size: size.or(level.overrides.size), ..level.overrides.clone() };
    // A level's own start would be dealt again, or not fit the new size.
    if let Some(param) = level.order_param() {
        let grid = level.puzzle.grid();
        overrides.params.insert(param.to_owned(), "[]".to_owned());
        overrides.size.get_or_insert((grid.width, grid.height));
    }
    overrides
}
