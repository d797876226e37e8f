//! Boards so large that new tiles keep matching, and a cascade can feed itself.

use crate::engine::{ActionList, Stream};
use crate::level::Level;
use crate::source::Diagnostic;

/// Such a cascade is rare, so it takes many moves to meet one.
const MOVES: usize = 1000;
/// A move that clears the board so many times over is near to having no end.
const BOARDS_CLEARED: u64 = 20;
/// What the script may do in all those moves.
const MOST_OPERATIONS: u64 = 1_000_000;

pub(super) fn check(level: &Level) -> Option<Diagnostic> {
    let (puzzle, grid) = (&level.puzzle, level.puzzle.grid());
    let help = puzzle.advice_on_size()?;
    let (mut game, mut legal, mut rng) = (level.started_game(0).ok()?, ActionList::default(), Stream::default());
    for _ in 0..MOVES {
        game.legal_actions(&mut legal).ok().filter(|()| game.script_work().operations < MOST_OPERATIONS)?;
        let Some(action) = legal.get(rng.below(legal.len())) else {
            game.start(rng.word()).ok()?;
            continue;
        };
        let before = game.tally().cleared;
        let played = game.advance(&action);
        let boards = (game.tally().cleared - before) / grid.area() as u64;
        if boards >= BOARDS_CLEARED {
            let message = format!(
                "a {}x{} board is too large for its colours: one random move cleared it {boards} times over",
                grid.width, grid.height
            );
            return Some(Diagnostic::warning(message).at(puzzle.place.as_ref()).help(help));
        }
        // Any other failure is reported by playing.
        played.ok()?;
    }
    None
}
