//! All that changes during a game.
//!
//! Whatever copies, hashes or packs a state is here, and names every field, so that none can miss a new one.

mod checksum;
mod digest;
mod memory;
mod packer;
mod relevance;
mod secrets;

use std::fmt;
use std::hash::{Hash, Hasher};

use digest::Digester;
pub(crate) use memory::{CellValues, List, Value, ValueKey};
pub(crate) use packer::Packer;
pub(crate) use relevance::Relevance;

use super::{Body, Puzzle, SCORE, Stream};
use crate::grid::{Board, Grid, Index, Tile};

/// Of so many of a board's goals it is noted when a hook reopens them.
pub(crate) const NOTED_GOALS: usize = 8;

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The goals were met.
    Won,
    /// A limit or a losing rule ended it.
    Lost,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub board: Board,
    pub ledger: Ledger,
    pub values: CellValues,
}

/// The part of the state that is small whatever the size of the world. Undo keeps it whole.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    pub outcome: Outcome,
    pub moves: u32,
    pub ticks: u64,
    /// Of a level's boards, the one in play, from 0.
    pub board: usize,
    /// By [`super::CounterId`].
    pub counters: Vec<i64>,
    /// How many of each tile have been cleared or picked up, by [`Tile::number`].
    pub collected: Vec<u32>,
    /// What the script said at the last end check was left of each of its own goals.
    pub own_goals: Vec<i64>,
    /// By goal: how often it was met and a hook then undid that, as one that lays out a new board does. It wraps, and
    /// only steers bots.
    pub reopened: [u8; NOTED_GOALS],
    /// How many are left of each booster of the rules.
    pub boosters: Vec<u32>,
    /// The piece that the script shows as coming next.
    pub next: Option<Tile>,
    /// One for each list of the rules.
    pub lists: Vec<List>,
    /// Those of all the trays, end to end.
    pub slots: Vec<Option<Body>>,
    pub rngs: Rngs,

    /// Waves since the last move.
    pub(super) wave: u32,
    /// The last move, until its first wave.
    pub(super) landing: Option<Landing>,
    /// Derived from the board: for each axis, the mask of the first cells of the legal swaps.
    pub(super) swaps: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Landing {
    /// The landing cell, then the other one.
    pub cells: [Index; 2],
    pub axis: Option<usize>,
}

/// The random streams of a game.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Rngs {
    /// For deals and shuffles.
    pub(super) deal: Stream,
    /// For hooks, and for tiles that choose a cell.
    pub(super) chance: Stream,
    /// One for each entry cell, so that the order in which cells are filled changes nothing.
    pub(super) feeds: Vec<Feed>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Feed {
    pub stream: Stream,
    /// It failed its roll, and waits for the next move.
    pub shut: bool,
}

impl Rngs {
    /// Replaces every stream, so that the future owes nothing to the old ones.
    pub fn reseed(&mut self, seed: u64) {
        self.deal = Stream::new(seed, 0);
        self.chance = Stream::new(seed, 1);
        for (purpose, feed) in (2..).zip(&mut self.feeds) {
            feed.stream = Stream::new(seed, purpose);
        }
    }

    /// Whether anything has been drawn since `earlier`.
    pub fn differ_from(&self, earlier: &Self) -> bool {
        self.streams().ne(earlier.streams())
    }

    /// It changes with every draw.
    fn digest(&self) -> u64 {
        self.streams().fold(0, |digest: u64, stream| digest.rotate_left(7) ^ stream.clone().word())
    }

    fn streams(&self) -> impl Iterator<Item = &Stream> {
        let Self { deal, chance, feeds } = self;
        [deal, chance].into_iter().chain(feeds.iter().map(|feed| &feed.stream))
    }
}

impl Hash for Rngs {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest().hash(hasher);
    }
}

impl Clone for Rngs {
    fn clone(&self) -> Self {
        Self { deal: self.deal.clone(), chance: self.chance.clone(), feeds: self.feeds.clone() }
    }

    #[inline]
    fn clone_from(&mut self, Self { deal, chance, feeds }: &Self) {
        (self.deal, self.chance) = (deal.clone(), chance.clone());
        self.feeds.clone_from(feeds);
    }
}

impl Ledger {
    pub fn score(&self) -> i64 {
        self.counters[SCORE]
    }

    /// Replaces every random stream, so that the future owes nothing to the old ones.
    pub fn reseed(&mut self, seed: u64) {
        self.rngs.reseed(seed);
    }
}

impl Clone for Ledger {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        let Self {
            outcome,
            moves,
            ticks,
            board,
            counters,
            collected,
            own_goals,
            reopened,
            boosters,
            next,
            lists,
            slots,
            rngs,
            wave,
            landing,
            swaps,
        } = other;
        (self.outcome, self.moves, self.ticks) = (*outcome, *moves, *ticks);
        (self.next, self.wave, self.landing) = (*next, *wave, *landing);
        (self.board, self.reopened) = (*board, *reopened);
        self.own_goals.clone_from(own_goals);
        self.counters.clone_from(counters);
        self.collected.clone_from(collected);
        self.boosters.clone_from(boosters);
        self.lists.clone_from(lists);
        self.slots.clone_from(slots);
        self.rngs.clone_from(rngs);
        self.swaps.clone_from(swaps);
    }
}

impl State {
    /// A state with no cells, which allocates nothing.
    pub(super) fn blank(grid: Grid) -> Self {
        let board = Board::new(Grid { width: 0, height: 0, ..grid }, 0);
        Self { board, ledger: Ledger::default(), values: CellValues::default() }
    }

    /// Becomes a copy of `other` without allocating.
    pub fn copy_from(&mut self, Self { board, ledger, values }: &Self) {
        self.board.clone_from(board);
        self.ledger.clone_from(ledger);
        self.values.clone_from(values);
    }

    /// Goes back to before the deal, reusing every buffer.
    pub(super) fn reset(&mut self, puzzle: &Puzzle, seed: u64) {
        let Self { board, ledger, values } = self;
        let Ledger {
            outcome,
            moves,
            ticks,
            board: number,
            counters,
            collected,
            own_goals,
            reopened,
            boosters,
            next,
            lists,
            slots,
            rngs,
            wave,
            landing,
            swaps,
        } = ledger;
        let rules = &puzzle.rules;
        board.clone_from(&puzzle.layout);
        *values = CellValues::default();
        (*outcome, *moves, *ticks, *number, *next, *wave, *landing) = Default::default();
        counters.clear();
        counters.extend(rules.counters.iter().map(|counter| counter.start));
        collected.clear();
        collected.resize(rules.tiles.len(), 0);
        own_goals.clear();
        own_goals.extend(rules.own_goals().map(|_| 1));
        *reopened = Default::default();
        boosters.clone_from(&puzzle.boosters);
        lists.clear();
        lists.extend(rules.lists.iter().map(|list| list.start.clone()));
        slots.clear();
        slots.resize(rules.inputs.trays.last().map_or(0, |tray| tray.slots.end), None);
        rngs.feeds.clear();
        rngs.feeds.resize(puzzle.most_entries, Feed::default());
        rngs.reseed(seed);
        swaps.clear();
    }
}

impl PartialEq for State {
    fn eq(&self, Self { board, ledger, values }: &Self) -> bool {
        (&self.board, self.board.walker(), &self.ledger, &self.values) == (board, board.walker(), ledger, values)
    }
}
