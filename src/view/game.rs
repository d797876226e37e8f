//! The game on screen, and what is saved of it.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::{Action, Outcome};
use crate::play::Replay;
use crate::play::progress::{Record, SavedGame, Store, key_of};
use crate::source::{Diagnostics, Location, Source};
use crate::view::board::{BoardView, Briefing, Origin};

/// The bundled pack whose games are played for [`Stakes::Score`].
pub(crate) const ENDLESS: &str = "endless";
/// A move is saved at once, but the mere passing of time only this often, in seconds.
const CLOCK_SAVE_INTERVAL: f32 = 2.0;
/// How long leaving a game waits for a move that is still being worked out.
const LAST_MOVE_WAIT: Duration = Duration::from_millis(500);

/// What a game is played for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stakes {
    Stars,
    /// There is no end to wait for, so the score counts whenever the player stops.
    Score,
    /// A replay, or a level whose params were changed: it says nothing about the level itself.
    Nothing,
}

pub(crate) struct Game {
    pub board: BoardView,
    pub origin: Origin,
    /// The name under which its progress is saved.
    pub key: String,
    /// The level's record before this game.
    pub best: Option<Record>,
    /// Whether the goal card is still to be shown.
    pub introduce: bool,
    stakes: Stakes,
    /// The file given to `--record`.
    recording: Option<PathBuf>,
    /// How many things the player had done at the last save.
    saved_deeds: Option<usize>,
    /// For how long the clock has run on since then.
    unsaved_for: Option<f32>,
    complaint: Option<String>,
}

impl Game {
    pub fn new(origin: Origin, key: String, stakes: Stakes) -> Self {
        Self {
            board: BoardView::open(origin.clone()),
            origin,
            key,
            best: None,
            introduce: false,
            stakes,
            recording: None,
            saved_deeds: None,
            unsaved_for: None,
            complaint: None,
        }
    }

    pub fn resume(saved: &SavedGame, stakes: Stakes) -> Result<Self, Diagnostics> {
        let source = Source::new(Location::bundled("the saved game"), saved.replay.clone());
        // The key of a level on disk is its path, and its images are beside it.
        let folder = Path::new(&saved.level).parent().unwrap_or(Path::new(""));
        Ok(Self::new(Origin::Resume(Replay::parse(&source, folder)?), saved.level.clone(), stakes))
    }

    /// A game that the command line asks for.
    pub fn launch(origin: Origin, recording: Option<PathBuf>) -> Self {
        let (key, stakes) = match &origin {
            Origin::Level { location, overrides, .. } if overrides.params.is_empty() => {
                (key_of(location), Stakes::Stars)
            }
            _ => (String::new(), Stakes::Nothing),
        };
        Self { recording, ..Self::new(origin, key, stakes) }
    }

    pub fn recording(&self) -> Option<PathBuf> {
        self.recording.clone()
    }

    pub fn briefing(&self) -> Option<&Briefing> {
        self.board.briefing()
    }

    pub fn update(&mut self, seconds: f32, store: &mut Store) {
        self.board.update(seconds);
        self.unsaved_for = self.unsaved_for.map(|so_far| so_far + seconds);
        if self.unsaved_for > Some(CLOCK_SAVE_INTERVAL) {
            self.save(store);
        }
    }

    /// Saves the game now, unless only the clock has moved.
    pub fn changed(&mut self, store: &mut Store) {
        let goes_on = self.board.standing().is_some_and(|standing| standing.outcome == Outcome::Playing);
        let only_ticked = |replay: Replay| {
            matches!(replay.actions.last(), Some(Action::Tick(_))) && Some(deeds(&replay)) == self.saved_deeds
        };
        if goes_on && self.board.replay().is_some_and(only_ticked) {
            self.unsaved_for.get_or_insert(0.0);
        } else {
            self.save(store);
        }
    }

    pub fn restart(&mut self, store: &mut Store) {
        self.bank_score(store);
        self.best = store.record(&self.key);
        self.board.restart();
    }

    pub fn put_away(mut self, store: &mut Store) {
        self.board.set_paused(true);
        let deadline = Instant::now() + LAST_MOVE_WAIT;
        let is_pending = |board: &BoardView| board.briefing().is_some() && !board.is_recorded();
        let was_pending = is_pending(&self.board);
        while is_pending(&self.board) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
            self.board.update(0.0);
        }
        if was_pending || self.unsaved_for.is_some() {
            self.save(store);
        }
        self.bank_score(store);
    }

    /// Why the recording could not be written.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.complaint.take()
    }

    fn save(&mut self, store: &mut Store) {
        let (Some(replay), Some(standing), Some(briefing)) =
            (self.board.replay(), self.board.standing(), self.board.briefing())
        else {
            return;
        };
        if self.stakes != Stakes::Nothing {
            // A board of another size is another puzzle.
            if standing.outcome != Outcome::Playing && replay.overrides.size.is_none() {
                let moves = (standing.outcome == Outcome::Won).then_some(standing.moves);
                store.add_result(&self.key, Record { stars: standing.stars, score: standing.score, moves });
            }
            if standing.outcome == Outcome::Playing && deeds(&replay) > 0 {
                store.keep_game(SavedGame {
                    level: self.key.clone(),
                    title: briefing.title.clone(),
                    replay: replay.to_string(),
                });
            } else if standing.outcome != Outcome::Playing || self.saved_deeds > Some(0) {
                store.drop_game(&self.key);
            }
        }
        if let Some(Err(error)) = self.recording.as_ref().map(|path| replay.write(path)) {
            self.complaint = Some(format!("The game is not being recorded: {}.", error.message()));
        }
        (self.saved_deeds, self.unsaved_for) = (Some(deeds(&replay)), None);
    }

    fn bank_score(&self, store: &mut Store) {
        if let Some(standing) =
            self.board.standing().filter(|standing| self.stakes == Stakes::Score && standing.score > 0)
        {
            store.add_result(&self.key, Record { score: standing.score, ..Record::default() });
        }
    }
}

/// How many of the actions are the player's own.
fn deeds(replay: &Replay) -> usize {
    replay.actions.iter().filter(|action| !action.is_tick()).count()
}
