//! What is about to lose the game.

use crate::engine::{CounterId, Outcome, Puzzle, State, WhenStuck};
use crate::grid::Pos;

const FEW_MOVES: u32 = 5;
pub(crate) const FEW_SECONDS: u64 = 10;
const FEW_ON_COUNTDOWN: i32 = 3;
/// Of the way from a counter's start to its `lose_at`, and of the cells of a board that fills up.
const SMALL_SHARE: i64 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Danger {
    /// So many are left.
    Moves(u32),
    Time,
    Countdown(Vec<Pos>),
    Counter(CounterId),
    /// Few cells are empty.
    Room,
}

impl Danger {
    pub(super) fn all_of(puzzle: &Puzzle, State { board, ledger, .. }: &State) -> Vec<Self> {
        let (rules, limits, mut all) = (&puzzle.rules, puzzle.limits, Vec::new());
        if ledger.outcome != Outcome::Playing {
            return all;
        }
        // With no goal, reaching a limit ends the game well.
        if let Some(limit) = limits.moves.filter(|_| puzzle.can_be_won()) {
            let left = limit.saturating_sub(ledger.moves);
            all.extend((left <= FEW_MOVES.min(limit / 3)).then_some(Self::Moves(left)));
        }
        if let Some(limit) = limits.ticks.filter(|_| puzzle.can_be_won()) {
            let left = limit.saturating_sub(ledger.ticks);
            all.extend((rules.seconds_for(left) <= FEW_SECONDS && left < limit / 2).then_some(Self::Time));
        }
        if rules.kinds().any(|(tile, kind)| kind.countdown.is_some() && board.count(tile) > 0) {
            let counts = |cell| rules.main_kind(cell).is_some_and(|kind| kind.countdown.is_some());
            let is_due = |&at: &_| counts(board.cell(at)) && board.cell(at).number <= FEW_ON_COUNTDOWN;
            let cells = Vec::from_iter(board.indices().filter(is_due).map(|at| board.grid().pos(at)));
            all.extend((!cells.is_empty()).then_some(Self::Countdown(cells)));
        }
        for (id, counter) in rules.counters.iter().enumerate().filter(|(_, counter)| counter.label.is_some()) {
            let is_near = |limit: i64| {
                let (left, whole) = (ledger.counters[id].abs_diff(limit), counter.start.abs_diff(limit));
                left < whole && left <= (whole / SMALL_SHARE as u64).max(1)
            };
            all.extend(counter.lose_at.is_some_and(is_near).then_some(Self::Counter(id)));
        }
        let few = board.area() as i64 / SMALL_SHARE;
        let fills_up = rules.when_stuck == WhenStuck::Lose && rules.gravity.is_none() && !rules.deals();
        let had_room = i64::from(puzzle.layout.open_cells()) > 2 * few;
        all.extend((fills_up && had_room && i64::from(board.open_cells()) <= few).then_some(Self::Room));
        all
    }

    /// Whether it is the same trouble, however it stands now.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}
