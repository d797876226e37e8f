//! A bot that sees as people do: large and near moves catch its eye, and it overlooks others.
//!
//! Its numbers were chosen so that wins rise steadily with skill. They are not fitted to people's games.

use super::lookahead::Tried;
use crate::engine::{Action, Chance, Stream};
use crate::grid::{Board, Pos};
use crate::logic::Grade;

/// The share of the moves that it notices with no skill.
const LEAST_ATTENTION: f64 = 0.25;
/// With no skill, a move stands out by this power of its size.
const LEAST_EYE: f64 = 0.1;
/// A move so many cells from the last one is half as easy to see.
const HALF_SIGHT: f64 = 4.0;
/// From this skill on, it sometimes thinks further than one move.
const PLANS_FROM: f64 = 0.6;
/// The positions that it then tries.
pub(super) const PLANNING_NODES: usize = 150;

pub(super) struct Casual {
    skill: f64,
    /// Where it last played.
    focus: Option<Pos>,
}

/// How one move is chosen among those that were noticed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    Any,
    Best,
    Planned,
}

impl Casual {
    pub fn new(skill: f64) -> Self {
        Self { skill, focus: None }
    }

    /// The hardest reasoning that it can do in a game of constraints.
    pub fn grade(&self) -> Grade {
        Grade::ALL[(self.skill * (Grade::ALL.len() - 1) as f64) as usize]
    }

    /// After an action, or with none, a new deal.
    pub fn look_at(&mut self, action: Option<&Action>, board: &Board) {
        self.focus = action.and_then(|action| action.cells(board).first().copied().or(self.focus));
    }

    pub fn care(&self, rng: &mut Stream) -> Care {
        match () {
            () if rng.roll(Chance::new((self.skill - PLANS_FROM) / (1.0 - PLANS_FROM))) => Care::Planned,
            () if rng.roll(Chance::new(self.skill / PLANS_FROM)) => Care::Best,
            () => Care::Any,
        }
    }

    /// Keeps the moves that it sees, which is at least one.
    pub fn notice(&self, moves: &mut Vec<Tried>, board: &Board, rng: &mut Stream) {
        let saliences = Vec::from_iter(moves.iter().map(|tried| self.salience(tried, board)));
        let mean = saliences.iter().sum::<f64>() / saliences.len() as f64;
        let attention = LEAST_ATTENTION + self.skill;
        let mut is_seen = Vec::new();
        while !moves.is_empty() && !is_seen.contains(&true) {
            is_seen = saliences.iter().map(|salience| rng.roll(Chance::new(attention * salience / mean))).collect();
        }
        let mut is_seen = is_seen.into_iter();
        moves.retain(|_| is_seen.next() == Some(true));
    }

    fn salience(&self, tried: &Tried, board: &Board) -> f64 {
        let topology = board.grid().topology;
        let ends = self.focus.zip(tried.action.cells(board).first().copied());
        let distance = ends.map_or(0, |(from, to)| topology.distance(topology.between(from, to)));
        // Larger moves are mostly better ones, so an eye for them is a part of skill.
        let eye = (LEAST_EYE + 2.0 * self.skill).min(1.0);
        tried.size.max(1.0).powf(eye) / (1.0 + f64::from(distance) / HALF_SIGHT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::evaluator::Evaluation;
    use crate::analysis::testing::level;

    #[test]
    fn large_and_near_moves_are_noticed_more_often_and_some_of_each_are_overlooked() {
        let (level, mut rng) = (level("rules = 'match3'"), Stream::new(1, 0));
        let (board, mut casual) = (&level.puzzle.layout, Casual::new(0.4));
        casual.look_at(Some(&Action::Tap(Pos::new(0, 0))), board);
        let [small_and_far, large_and_far, small_and_near] = [(7, 3.0), (6, 5.0), (1, 3.0)].map(|(x, size)| {
            let evaluation = Evaluation { outcome: 0, progress: 0.0, score: 0 };
            Tried { action: Action::Tap(Pos::new(x, 0)), evaluation, size }
        });
        let (all, mut seen) = ([small_and_far, large_and_far, small_and_near], [0; 3]);
        for _ in 0..1000 {
            let mut moves = all.to_vec();
            casual.notice(&mut moves, board, &mut rng);
            assert!(!moves.is_empty());
            (0..3).for_each(|n| seen[n] += moves.iter().filter(|it| it.action == all[n].action).count());
        }
        assert!(seen[0] + 150 < seen[1].min(seen[2]) && seen.iter().all(|&times| times < 950), "{seen:?}");
    }
}
