//! Boards that load, but that the rules cannot deal, refill or play.

use crate::engine::{Goal, Hook, Input, Puzzle, TrayRefill, is_solvable};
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
    if !puzzle.dealt.is_empty()
        && puzzle.deal.is_empty()
        && (rules.inputs.sliding.is_none() && rules.inputs.answers.is_none())
        && !starts_itself
        && !puzzle.takes(Input::Drop)
    {
        return refuse("the board has cells to deal, but no tile has a weight", weigh);
    }
    if rules.refill.is_possible()
        && puzzle.refill.is_empty()
        && puzzle.terrain.entries.iter().any(|entry| entry.weights.is_none())
    {
        return refuse("the board is refilled, but no tile has a weight", weigh);
    }
    if puzzle.refill.is_empty() && rules.inputs.trays.iter().any(|tray| tray.refill != TrayRefill::Never) {
        return refuse("a tray is refilled, but no tile has a weight", weigh);
    }
    for goal in puzzle.goals.iter().filter(|_| !starts_itself && puzzle.dealt.is_empty() && !puzzle.takes(Input::Drop))
    {
        if let Goal::Arrive { piece: family, .. } | Goal::Joined { source: family } = goal
            && family.count(board) == 0
            && rules.hooks.iter().all(|hook| matches!(hook, Hook::IsWon | Hook::IsLost))
            && !rules.refill.is_possible()
        {
            let help =
                rules.kind(family.head).key.map_or("draw one".to_owned(), |key| format!("draw one, with `{key}`"));
            return refuse(&format!("the board needs a `{}`, but it has none", family.name), &help);
        }
    }
    Ok(())
}
