//! Boards that load, but that the rules cannot deal, refill or play.

use crate::engine::{Hook, Puzzle, is_solvable};
use crate::source::Diagnostic;

pub(super) fn check(puzzle: &Puzzle) -> Result<(), Diagnostic> {
    let (rules, board, grid) = (&puzzle.rules, &puzzle.layout, puzzle.grid());
    let refuse = |message: &str, help: &str| Err(Diagnostic::error(message).at(puzzle.place.as_ref()).help(help));
    let weigh = "give tiles a `weight` in the script, or under `[weights]` in the level";
    if let Some(sliding) = rules.inputs.sliding.as_ref().filter(|_| puzzle.dealt.len() < grid.area()) {
        let number = |at| {
            board
                .piece(at)
                .tile()
                .map_or(Some(0), |tile| Some(1 + sliding.pieces.iter().position(|&piece| piece == tile)?))
        };
        let order: Vec<usize> = board.indices().filter_map(number).collect();
        if !puzzle.dealt.is_empty() || !(0..grid.area()).all(|piece| order.contains(&piece)) {
            return refuse(
                "a map for sliding pieces has each piece once, and one empty cell",
                "leave the map out to have them shuffled",
            );
        }
        if !is_solvable(&order, grid.width as usize) {
            return refuse("this position is unsolvable: no slides can sort it", "exchange any two pieces");
        }
    }
    let starts_itself = rules.hooks.has(Hook::Start);
    if let Some(walker) = rules.inputs.walking.map(|walking| walking.walker).filter(|_| !starts_itself) {
        let (count, name) = (board.count(walker), rules.name(walker));
        if count != 1 && !puzzle.deal.tiles().any(|tile| tile == walker) {
            return refuse(
                &format!("the board needs one `{name}`, but it has {count}"),
                &format!("draw a map with exactly one `{name}`"),
            );
        }
    }
    if !puzzle.dealt.is_empty() && puzzle.deal.is_empty() && rules.inputs.sliding.is_none() && !starts_itself {
        return refuse("the board has cells to deal, but no tile has a weight", weigh);
    }
    if rules.refill.is_possible()
        && puzzle.refill.is_empty()
        && puzzle.terrain.entries.iter().any(|entry| entry.weights.is_none())
    {
        return refuse("the board is refilled, but no tile has a weight", weigh);
    }
    Ok(())
}
