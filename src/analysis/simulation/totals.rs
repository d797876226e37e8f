//! What is counted over many games. Its size does not grow with their number.

use std::collections::BTreeMap;

use super::Spread;
use crate::engine::{Beat, Event, Outcome, Puzzle, State};
use crate::grid::Layer;
use crate::level::Level;

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won,
    OutOfMoves,
    OutOfTime,
    /// By a rule of the game.
    Lost,
    /// There is no legal action, and the rules wait for ever.
    Stuck,
    /// The bot gave up at the cap.
    Capped,
}

impl Ending {
    pub const ALL: [Self; 6] = [Self::Won, Self::OutOfMoves, Self::OutOfTime, Self::Lost, Self::Stuck, Self::Capped];

    pub(super) fn of(puzzle: &Puzzle, State { ledger, .. }: &State) -> Self {
        match ledger.outcome {
            Outcome::Playing => Self::Capped,
            Outcome::Won => Self::Won,
            Outcome::Lost if puzzle.limits.ticks == Some(ledger.ticks) => Self::OutOfTime,
            Outcome::Lost if puzzle.limits.moves == Some(ledger.moves) => Self::OutOfMoves,
            Outcome::Lost => Self::Lost,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    endings: [u64; Ending::ALL.len()],
    pub moves: u64,
    /// The turns with a legal action, and the sum of those actions.
    pub decisions: u64,
    pub legal: u64,
    pub waves: u64,
    pub cleared: u64,
    pub reshuffles: u64,
    pub reshuffled_games: u64,
    pub scores: Spread,
    pub winning_scores: Spread,
    /// How many games were won after each number of moves, in overtime too.
    pub wins_after: BTreeMap<u32, u64>,
    /// For each goal, what was left of it in the games that missed it.
    pub shortfalls: Vec<Spread>,
    /// For each star, the games that earned it.
    pub stars: Vec<u64>,
    pub heat: Option<Heat>,
}

impl Totals {
    pub(super) fn new(level: &Level, with_heat: bool) -> Self {
        let cells = || vec![0; level.puzzle.grid().slots()];
        Self {
            shortfalls: vec![Spread::default(); level.puzzle.all_goals().count()],
            stars: vec![0; if level.stars.is_empty() { 3 } else { level.stars.len() }],
            heat: with_heat.then(|| Heat { clears: cells(), changes: cells() }),
            ..Self::default()
        }
    }

    pub fn games(&self) -> u64 {
        self.endings.iter().sum()
    }

    pub fn ended(&self, ending: Ending) -> u64 {
        self.endings[ending as usize]
    }

    /// A count as a share of all games.
    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.games().max(1) as f64
    }

    pub fn win_rate(&self) -> f64 {
        self.share(self.ended(Ending::Won))
    }

    /// Each move limit at which more games are won, with the win rate that it would give.
    pub fn win_rates(&self) -> impl Iterator<Item = (u32, f64)> {
        self.wins_after.iter().scan(0, |wins, (&moves, more)| {
            *wins += more;
            Some((moves, self.share(*wins)))
        })
    }

    pub(super) fn count_game(&mut self, level: &Level, end: &State, ending: Ending) {
        self.endings[ending as usize] += 1;
        self.moves += u64::from(end.ledger.moves);
        self.scores.add(end.ledger.score());
        if ending == Ending::Won {
            self.winning_scores.add(end.ledger.score());
            self.count_win_after(end.ledger.moves);
            self.stars.iter_mut().take(level.stars_for(end)).for_each(|games| *games += 1);
        } else {
            let left = level.puzzle.goals_left(end);
            self.shortfalls.iter_mut().zip(left).filter(|&(_, left)| left > 0).for_each(|(all, left)| all.add(left));
        }
    }

    pub(super) fn count_win_after(&mut self, moves: u32) {
        *self.wins_after.entry(moves).or_default() += 1;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        add_each(&mut self.endings, &other.endings);
        add_each(&mut self.stars, &other.stars);
        self.moves += other.moves;
        self.decisions += other.decisions;
        self.legal += other.legal;
        self.waves += other.waves;
        self.cleared += other.cleared;
        self.reshuffles += other.reshuffles;
        self.reshuffled_games += other.reshuffled_games;
        self.scores.merge(&other.scores);
        self.winning_scores.merge(&other.winning_scores);
        self.shortfalls.iter_mut().zip(&other.shortfalls).for_each(|(own, other)| own.merge(other));
        other.wins_after.iter().for_each(|(&moves, wins)| *self.wins_after.entry(moves).or_default() += wins);
        if let Some((own, other)) = self.heat.as_mut().zip(other.heat.as_ref()) {
            add_each(&mut own.clears, &other.clears);
            add_each(&mut own.changes, &other.changes);
        }
    }
}

fn add_each(sums: &mut [u64], more: &[u64]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// Where things happen, by index.
#[derive(Clone, Debug)]
pub(crate) struct Heat {
    /// Main tiles removed.
    pub clears: Vec<u64>,
    /// Tiles that arrived or changed: the measure for games that clear nothing.
    pub changes: Vec<u64>,
}

impl Heat {
    pub(super) fn count(&mut self, beats: &[Beat], puzzle: &Puzzle) {
        let count = |cells: &mut [u64], at| puzzle.grid().index(at).into_iter().for_each(|index| cells[index] += 1);
        for event in beats.iter().flat_map(|beat| &beat.events) {
            match *event {
                Event::Removed { at, tile } if puzzle.rules.kind(tile).layer == Layer::Main => {
                    count(&mut self.clears, at);
                }
                Event::Merged { into, .. } => count(&mut self.clears, into),
                Event::Moved { to: at, .. } | Event::Changed { at, .. } | Event::Spawned { at, .. } => {
                    count(&mut self.changes, at);
                }
                Event::Rearranged(ref moves) => moves.iter().for_each(|&(_, to)| count(&mut self.changes, to)),
                Event::Slid { .. } | Event::Turned { .. } => {
                    event.moves(&puzzle.rules).for_each(|(_, to)| count(&mut self.changes, to));
                }
                _ => {}
            }
        }
    }
}
