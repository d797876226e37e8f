//! The signs for conveyors, portals and walls, which stand in the places of a cell's brackets.

use crate::engine::Puzzle;
use crate::grid::{Dir, Pos};
use crate::level::{Word, Words};
use crate::view::advice::arrow;

const PORTAL: char = '◎';
const WALL: char = '┃';

#[derive(Default)]
pub(super) struct Signs {
    pub left: Option<char>,
    pub right: Option<char>,
    pub has_wall_below: bool,
}

/// What the signs mean, on a board that has any.
pub(super) fn key(puzzle: &Puzzle, words: &Words) -> Option<String> {
    let signs = [("conveyor", "»"), ("portal", &PORTAL.to_string()), ("wall", &WALL.to_string())];
    is_any(puzzle).then(|| words.fill(Word::TerminalTerrain, &signs))
}

fn is_any(puzzle: &Puzzle) -> bool {
    let plan = &puzzle.terrain.plan;
    !(plan.conveyors.is_empty() && plan.portals.is_empty() && plan.walls.is_empty())
}

impl Signs {
    pub fn of(puzzle: &Puzzle, at: Pos) -> Self {
        let (grid, plan) = (puzzle.grid(), &puzzle.terrain.plan);
        let Some(index) = grid.index(at).filter(|_| is_any(puzzle)) else { return Self::default() };
        let has_wall = |dir| grid.towards(index, dir).is_some_and(|other| puzzle.terrain.has_wall(index, other));
        let belt = plan.conveyors.iter().find_map(|belt| {
            let place = belt.iter().position(|&cell| cell == index)?;
            let [before, after] = [place.saturating_sub(1), (place + 1) % belt.len()].map(|it| grid.pos(belt[it]));
            Some(match at.dir_to(after).or(before.dir_to(at)).unwrap_or(Dir::Right) {
                Dir::Left => '«',
                Dir::Right => '»',
                other => arrow(other),
            })
        });
        let portal = plan.portals.iter().any(|&(from, to)| from == index || to == index).then_some(PORTAL);
        // Each wall is drawn once, by the cell to its left or above it.
        let right = has_wall(Dir::Right).then_some(WALL).or(portal).or(belt);
        Self { left: belt.or(portal), right, has_wall_below: has_wall(Dir::Down) }
    }
}
