//! All that changes during a game.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;

use super::{Puzzle, Rules, SCORE, Stream};
use crate::grid::{Board, Index, Tile};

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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub board: Board,
    pub ledger: Ledger,
}

/// The state apart from the board. It is small whatever the size of the world.
#[derive(Debug, PartialEq)]
pub(crate) struct Ledger {
    pub outcome: Outcome,
    pub moves: u32,
    pub ticks: u64,
    /// By [`super::CounterId`].
    pub counters: Vec<i64>,
    /// How many of each tile have been cleared or picked up, by [`Tile::number`].
    pub collected: Vec<u32>,
    /// How many are left of each booster of the rules.
    pub boosters: Vec<u32>,
    /// The piece that the script shows as coming next.
    pub next: Option<Tile>,

    /// Waves since the last move.
    pub(super) wave: u32,
    /// The last move, until its first wave.
    pub(super) landing: Option<Landing>,
    /// For deals and shuffles.
    pub(super) deal: Stream,
    /// For hooks, and for tiles that choose a cell.
    pub(super) chance: Stream,
    /// One for each entry cell, so that the order in which cells are filled changes nothing.
    pub(super) feeds: Vec<Feed>,
    /// Derived from the board: for each axis, the mask of the first cells of the legal swaps.
    pub(super) swaps: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Landing {
    /// The landing cell, then the other one.
    pub cells: [Index; 2],
    pub axis: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Feed {
    pub stream: Stream,
    /// It failed its roll, and waits for the next move.
    pub shut: bool,
}

impl Ledger {
    /// A ledger with nothing counted, which allocates nothing.
    pub(super) fn blank() -> Self {
        Self {
            outcome: Outcome::Playing,
            moves: 0,
            ticks: 0,
            counters: Vec::new(),
            collected: Vec::new(),
            boosters: Vec::new(),
            next: None,
            wave: 0,
            landing: None,
            deal: Stream::new(0, 0),
            chance: Stream::new(0, 0),
            feeds: Vec::new(),
            swaps: Vec::new(),
        }
    }

    pub fn score(&self) -> i64 {
        self.counters[SCORE]
    }

    /// Replaces every random stream, so that the future owes nothing to the old ones.
    pub fn reseed(&mut self, seed: u64) {
        self.deal = Stream::new(seed, 0);
        self.chance = Stream::new(seed, 1);
        for (purpose, feed) in (2..).zip(&mut self.feeds) {
            feed.stream = Stream::new(seed, purpose);
        }
    }

    /// A digest of where the random streams stand, which changes with every draw.
    pub fn luck(&self) -> u64 {
        let streams = [&self.deal, &self.chance].into_iter().chain(self.feeds.iter().map(|feed| &feed.stream));
        streams.fold(0, |digest: u64, stream| digest.rotate_left(7) ^ stream.clone().word())
    }
}

impl Clone for Ledger {
    fn clone(&self) -> Self {
        let mut copy = Self::blank();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        let Self {
            outcome,
            moves,
            ticks,
            counters,
            collected,
            boosters,
            next,
            wave,
            landing,
            deal,
            chance,
            feeds,
            swaps,
        } = other;
        (self.outcome, self.moves, self.ticks) = (*outcome, *moves, *ticks);
        (self.next, self.wave, self.landing) = (*next, *wave, *landing);
        (self.deal, self.chance) = (deal.clone(), chance.clone());
        self.counters.clone_from(counters);
        self.collected.clone_from(collected);
        self.boosters.clone_from(boosters);
        self.feeds.clone_from(feeds);
        self.swaps.clone_from(swaps);
    }
}

impl State {
    /// Becomes a copy of `other` without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.board.clone_from(&other.board);
        self.ledger.clone_from(&other.ledger);
    }

    /// A digest of the state by names, which no change of memory layout alters.
    pub fn checksum(&self, puzzle: &Puzzle) -> u64 {
        let (rules, ledger): (&Rules, _) = (&puzzle.rules, &self.ledger);
        let mut digest = Digest(FnvHasher::default());
        let grid = self.board.grid();
        digest.entry("width", grid.width.into());
        for cell in grid.indices().map(|index| self.board.cell(index)) {
            cell.tiles().for_each(|tile| digest.name(rules.name(tile)));
            match cell.number {
                0 => digest.name(if cell.is_gap() { "#" } else { "" }),
                number => digest.entry("", number.into()),
            }
        }
        digest.table(rules.counters.iter().map(|counter| counter.name.as_str()).zip(ledger.counters.iter().copied()));
        digest.table(
            rules.tiles.iter().map(|kind| kind.name.as_str()).zip(ledger.collected.iter().map(|&count| count.into())),
        );
        digest.table(
            rules
                .inputs
                .boosters
                .iter()
                .map(|booster| booster.name.as_str())
                .zip(ledger.boosters.iter().map(|&count| count.into())),
        );
        digest.name(ledger.next.map_or("", |tile| rules.name(tile)));
        digest.entry(&ledger.outcome.to_string(), ledger.moves.into());
        digest.entry("ticks", ledger.ticks as i64);
        digest.entry("luck", ledger.luck() as i64);
        digest.0.finish()
    }
}

struct Digest(FnvHasher);

impl Digest {
    fn name(&mut self, name: &str) {
        self.0.write(name.as_bytes());
        self.0.write(&[0xFF]);
    }

    fn entry(&mut self, name: &str, value: i64) {
        self.name(name);
        self.0.write(&value.to_le_bytes());
    }

    /// Neither the order of the entries nor those at zero make a difference.
    fn table<'a>(&mut self, entries: impl Iterator<Item = (&'a str, i64)>) {
        let mut entries: Vec<_> = entries.filter(|&(_, value)| value != 0).collect();
        entries.sort_unstable();
        self.entry("table", entries.len() as i64);
        entries.into_iter().for_each(|(name, value)| self.entry(name, value));
    }
}
