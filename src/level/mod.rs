//! From a level's file to a game that can be played.

mod boards;
pub(crate) mod catalogue;
mod clues;
pub(crate) mod collection;
mod document;
#[cfg(feature = "window")]
pub(crate) mod draft;
mod element;
mod finale;
mod goals;
mod implied;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod import;
mod keys;
mod legend;
mod load;
pub(crate) mod manifest;
mod map;
pub(crate) mod music;
mod pieces;
mod playable;
mod player;
mod recipe;
pub(crate) mod rewrite;
pub(crate) mod schema;
mod steering;
mod syntax;
pub(crate) mod template;
mod terrain;
mod test_tables;
pub(crate) mod theme;
mod tiled;
mod words;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use document::Field;
pub(crate) use element::Element;
pub(crate) use implied::is_made_up;
pub(crate) use legend::Legend;
pub(crate) use manifest::Manifest;
pub(crate) use player::PlayerRules;
pub(crate) use recipe::Recipe;
pub(crate) use steering::{Steering, Symmetry};
pub(crate) use syntax::{parse as parse_toml, parse_long as parse_long_toml};
pub(crate) use test_tables::LevelTest;
pub(crate) use tiled::is_tiled_map;
pub(crate) use tiled::scenery::{self, Scenery};
pub(crate) use words::{Word, Words};

use crate::engine::{Game, Limits, Outcome, Puzzle, Setup, State};
use crate::host::with_large_stack;
use crate::script::{Param, Script};
use crate::source::{Diagnostic, Diagnostics, Files, Location};

/// A board with so many cells along a side needs a map, and looking round.
pub(crate) const LARGE_SIDE: i32 = 25;

/// One puzzle with its rules, checked and ready to play. It can be shared between threads.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) location: Location,
    pub(crate) title: String,
    /// A line that teaches what is new.
    pub(crate) intro: Option<String>,
    /// Of which an example is shown before play.
    pub(crate) teaches: Option<Element>,
    /// The rules as the level names them.
    pub(crate) rules_name: String,
    pub(crate) seed: Option<u64>,
    /// The score for each star.
    pub(crate) stars: Vec<i64>,
    pub(crate) par: Option<Par>,
    /// How many columns and rows are seen at once, if not all.
    pub(crate) view: Option<(i32, i32)>,
    /// The pictures of a map from Tiled.
    pub(crate) scenery: Option<Arc<Scenery>>,
    /// Of its game and its pack. Nothing in it decides play.
    pub(crate) manifest: Arc<Manifest>,
    pub(crate) player: PlayerRules,
    pub(crate) steering: Steering,
    pub(crate) legend: Legend,
    pub(crate) params: Vec<Param>,
    pub(crate) tests: Vec<LevelTest>,
    pub(crate) warnings: Diagnostics,
    pub(crate) overrides: Overrides,
    /// The text of every file that decides play.
    pub(crate) files: Files,
    script: Script,
}

/// The moves that earn three stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Par {
    pub moves: u32,
    /// No fewer win. Otherwise it is only a target.
    pub is_fewest: bool,
}

impl Par {
    /// What players call it: alone, and with its number.
    pub fn words(self) -> (Word, Word) {
        if self.is_fewest { (Word::Par, Word::ParNote) } else { (Word::Target, Word::TargetNote) }
    }
}

/// What the player changes in a level without editing it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overrides {
    /// Params, as typed.
    pub params: BTreeMap<String, String>,
    /// Replaces the level's `size` or `map` with a board that is all dealt.
    pub size: Option<(i32, i32)>,
}

impl Level {
    /// Loads the level at a path, or the bundled level of that name.
    ///
    /// # Errors
    /// Every mistake that was found in the level and its scripts.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::at(&catalogue::locate(name_or_path.as_ref())?)
    }

    /// The level as it is stored.
    pub(crate) fn at(location: &Location) -> Result<Self, Diagnostics> {
        Self::load(location, &Overrides::default(), Files::default())
    }

    /// `files` may hold text to use in place of what is stored.
    pub(crate) fn load(location: &Location, overrides: &Overrides, files: Files) -> Result<Self, Diagnostics> {
        with_large_stack(|| load::load(location, overrides, files))
    }

    /// The level's title, or else the name of its file.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// A game of this level, not yet started. It stays on this thread, which needs a large stack.
    pub(crate) fn new_game(&self) -> Result<Game, Diagnostic> {
        Ok(Game::new(self.puzzle.clone(), self.script.hooks(&self.files, &self.puzzle.rules)?))
    }

    /// Such a game, dealt from this seed.
    pub(crate) fn started_game(&self, seed: u64) -> Result<Game, Diagnostic> {
        let mut game = self.new_game()?;
        game.start(seed)?;
        Ok(game)
    }

    /// The same level with this limit on moves. Its puzzle shares no table with this one's.
    pub(crate) fn with_move_limit(&self, moves: Option<u32>) -> Result<Self, Diagnostic> {
        Ok(self.with_puzzle(self.puzzle.with_limits(Limits { moves, ..self.puzzle.limits })?))
    }

    /// A level of nothing but the board of this number, from 0.
    pub(crate) fn only_board(&self, number: usize) -> Result<Self, Diagnostic> {
        let board = self.puzzle.board(number);
        Ok(self.with_puzzle(Puzzle::new(board.rules.clone(), Setup { later: Vec::new(), ..board.setup() })?))
    }

    /// The same level with another puzzle of its rules.
    pub(crate) fn with_puzzle(&self, puzzle: Puzzle) -> Self {
        Self { puzzle: Arc::new(puzzle), ..self.clone() }
    }

    pub(crate) fn words(&self) -> &Words {
        &self.manifest.theme.words
    }

    /// Those that its script names, before any theme.
    pub(crate) fn sprites(&self) -> impl Iterator<Item = &Location> {
        let rules = &self.puzzle.rules;
        let looks =
            rules.tiles.iter().map(|kind| &kind.look).chain(rules.inputs.boosters.iter().map(|booster| &booster.look));
        looks.flat_map(|look| look.sprites.iter().chain(&look.in_place).chain(&look.bodies))
    }

    /// Every file that it is made of: texts, pictures and its theme.
    pub(crate) fn needs(&self) -> Vec<Location> {
        let (rules, sprites) = (&self.puzzle.rules, self.sprites());
        let sheets = self.scenery.iter().flat_map(|scenery| &scenery.sheets).map(|sheet| &sheet.location);
        let texts = self.files.sources().map(|source| &source.location).filter(|file| !implied::is_made_up(file));
        texts
            .chain(sprites)
            .chain(sheets)
            .chain(&rules.presentation.picture)
            .chain(self.manifest.needs())
            .cloned()
            .collect()
    }

    /// The file that holds the level's keys, if it can be written.
    pub(crate) fn own_file(&self) -> Option<PathBuf> {
        self.location.on_disk().filter(|_| implied::keys(&self.location).is_none())
    }

    /// Whether its files still hold the text that it was read from.
    pub(crate) fn is_current(&self) -> bool {
        let mut stored = self.files.sources().filter(|source| !implied::is_made_up(&source.location));
        stored.all(|source| source.location.read_text().is_ok_and(|now| now.text == source.text))
    }

    /// The param that takes the player's own picture, if there is one.
    pub(crate) fn picture_param(&self) -> Option<&str> {
        self.offered(self.puzzle.rules.presentation.picture_param.as_ref()?)
    }

    /// The param that fixes the start of a sliding puzzle, if it does in this level.
    pub(crate) fn order_param(&self) -> Option<&str> {
        let rules = &self.puzzle.rules;
        rules.inputs.sliding.as_ref()?.order.as_ref()?;
        self.offered(rules.presentation.order_param.as_ref()?)
    }

    fn offered(&self, name: &str) -> Option<&str> {
        self.params.iter().map(|param| param.name.as_str()).find(|&offered| offered == name)
    }

    /// The square board whose side is longer by so much, if the player may choose it.
    pub(crate) fn resized(&self, by: i32) -> Option<(i32, i32)> {
        let side = self.puzzle.grid().width.max(self.puzzle.grid().height) + by;
        self.puzzle.rules.presentation.sizes.as_ref()?.contains(&side).then_some((side, side))
    }

    /// Whether it is played for a high score, and not for a win.
    pub(crate) fn is_endless(&self) -> bool {
        !self.puzzle.can_be_won() || self.manifest.pack.is_endless
    }

    /// Whether its `view` is all that the player may see.
    pub(crate) fn hides_the_rest(&self) -> bool {
        self.view.is_some() && self.player.looks == Some(false)
    }

    /// Stars come with a win: by the score, or else by the par, or else all three.
    pub(crate) fn stars_for(&self, state: &State) -> usize {
        let (score, moves) = (state.ledger.score(), state.ledger.moves);
        match self.par {
            _ if state.ledger.outcome != Outcome::Won => 0,
            _ if !self.stars.is_empty() => self.stars.iter().filter(|&&needed| score >= needed).count().clamp(1, 3),
            Some(Par { moves: par, .. }) => 1 + usize::from(moves <= par + par.div_ceil(2)) + usize::from(moves <= par),
            None => 3,
        }
    }
}
