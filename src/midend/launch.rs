//! Which game to play, and loading it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::generate;
use crate::engine::{Action, Beat};
use crate::host;
use crate::level::{Level, Overrides, Recipe, Word, is_made_up};
use crate::play::progress::{SavedGame, Store, Used, key_of};
use crate::play::{Replay, Session};
use crate::source::{Diagnostics, Files, Location, Source};

/// Where a game comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    /// Without a seed here or in the level, every game is different.
    Level { location: Location, overrides: Overrides, seed: Option<u64> },
    /// A puzzle that is made now. Without a seed, every one is different.
    New { recipe: Recipe, seed: Option<u64> },
    /// Goes on from the end of a replay.
    Resume(Replay),
    /// Plays a replay from its start, by itself.
    Watch(Replay),
}

/// A game to play, and what is kept of it.
#[derive(Clone)]
pub(crate) struct Launch {
    pub origin: Origin,
    /// The name under which the game and its results are saved, if they are.
    pub key: Option<String>,
    /// The file given to `--record`.
    pub recording: Option<PathBuf>,
    /// In the attempt that is taken up.
    pub used: Used,
}

/// A session that is ready to play.
pub(super) struct Started {
    pub session: Session,
    /// The beats of the deal, unless the game has gone beyond that.
    pub deal: Option<Vec<Beat>>,
    /// Its level is not what the files now hold.
    pub is_outdated: bool,
    /// For the player.
    pub remark: Option<String>,
}

impl Launch {
    /// A replay, or a level with changed params, says nothing about the level itself, and is not saved.
    pub fn new(origin: Origin, recording: Option<PathBuf>) -> Self {
        let key = match &origin {
            Origin::Level { location, overrides, .. } if overrides.params.is_empty() => Some(key_of(location)),
            _ => None,
        };
        Self { origin, key, recording, used: Used::default() }
    }

    pub fn resume(saved: &SavedGame, store: &Store) -> Result<Self, Diagnostics> {
        let source = Source::new(Location::bundled("the saved game"), saved.replay.clone());
        let origin = Origin::Resume(Replay::parse(&source, store.folder_of(saved))?);
        Ok(Self { origin, key: Some(saved.level.clone()), recording: None, used: saved.used })
    }

    pub(super) fn start(&self) -> Result<Started, Diagnostics> {
        match (&self.origin, &self.key) {
            (Origin::Level { location, overrides, seed }, _) => {
                let level = Level::load(location, overrides, Files::default())?;
                let seed = seed.or(level.seed).unwrap_or_else(fresh_seed);
                Started::dealt(level, seed)
            }
            (Origin::New { recipe, seed }, _) => {
                let (level, seed) = generate::from_recipe(recipe, seed.unwrap_or_else(fresh_seed))?;
                Started::dealt(level, seed)
            }
            (Origin::Watch(replay), _) => Started::dealt(replay.load_level()?, replay.seed),
            (Origin::Resume(replay), Some(key)) if !is_made_up(&replay.level) => Started::continued(replay, key),
            (Origin::Resume(replay), _) => Started::replayed(replay.load_level()?, replay),
        }
    }
}

impl Started {
    pub fn dealt(level: impl Into<Arc<Level>>, seed: u64) -> Result<Self, Diagnostics> {
        let mut session = Session::watched(level.into(), seed)?;
        Ok(Self { deal: Some(session.take_seen_beats()), session, is_outdated: false, remark: None })
    }

    /// With as many of the actions played as are legal.
    pub fn after<'a>(
        level: Arc<Level>,
        seed: u64,
        actions: impl IntoIterator<Item = &'a Action>,
    ) -> Result<Self, Diagnostics> {
        let mut started = Self::dealt(level, seed)?;
        actions.into_iter().try_for_each(|action| started.session.apply(action)).ok();
        started.session.take_beats();
        Ok(Self { deal: None, ..started })
    }

    fn replayed(level: Level, replay: &Replay) -> Result<Self, Diagnostics> {
        let mut started = Self::dealt(level, replay.seed)?;
        replay.play_on(&mut started.session)?;
        started.session.take_beats();
        Ok(Self { deal: None, ..started })
    }

    /// A saved game goes on in the level as it is now, if its moves lead to the same position there. Otherwise it goes
    /// on in the level that it carries.
    fn continued(replay: &Replay, key: &str) -> Result<Self, Diagnostics> {
        let location = if Path::new(key).has_root() { Location::disk(Path::new(key)) } else { replay.level.clone() };
        let current = Level::load(&location, &replay.overrides, Files::default());
        let Ok(started) = current.and_then(|level| Self::replayed(level, replay)) else {
            return Ok(Self { is_outdated: true, ..Self::replayed(replay.load_level()?, replay)? });
        };
        // A new release may reword a bundled script, which is nothing for the player to hear of.
        let is_edited = |source: &Arc<Source>| source.location.on_disk().is_some() && !replay.carries(source);
        let level = started.session.level();
        let remark = level.files.sources().any(is_edited).then(|| level.words().get(Word::LevelChanged).to_owned());
        Ok(Self { remark, ..started })
    }
}

/// Short enough to be typed again.
pub(super) fn fresh_seed() -> u64 {
    host::current().entropy() % 1_000_000_000
}
