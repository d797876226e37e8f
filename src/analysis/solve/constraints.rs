//! Solving a game of constraints.

use super::search::{Ending, Search};
use super::{Doubt, Fault};
use crate::analysis::deduction::{Reasoned, Solutions, actions_to, find_safe, grade};
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, Game, Hook, Outcome, Stream, Use};
use crate::logic::{Grade, Model, Values};

/// Where the script has a win rule of its own as well, so many solutions are tried on it.
const MOST_TRIED: usize = 1000;

/// `None` if the constraints do not settle the game, which is then left to the engine.
pub(super) async fn solve(search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<Option<Ending>, Fault> {
    let puzzle = &search.level.puzzle;
    match (puzzle.model(), puzzle.rules.safe_tiles()) {
        (Some(model), _) => answer(model, search, game).await,
        (None, Some(safe)) => uncover(safe, search, game).await,
        (None, None) => Ok(None),
    }
}

async fn answer(model: &Model, search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<Option<Ending>, Fault> {
    let (puzzle, meter) = (&search.level.puzzle, game.meter);
    let (rules, mut solutions) = (&puzzle.rules, Solutions::of(model));
    let changes_board = rules.hooks.iter().any(|hook| !matches!(hook, Hook::IsWon | Hook::IsLost));
    let is_bare = rules.hooks.iter().next().is_none() && puzzle.goals.len() == 1 && puzzle.limits.moves.is_none();
    let (mut tried, mut wins) = (0, 0);
    let is_exhausted = loop {
        if wins == 2 || tried == MOST_TRIED {
            break false;
        }
        let Some(solution) = solutions.next(meter).await else { break true };
        let actions = actions_to(&solution, &search.start.board, puzzle);
        // With nothing but the constraints, one solution shows that the engine agrees.
        wins += usize::from(is_bare && wins > 0 || search.offer(game, &actions).await?);
        tried += 1;
        search.count_states(1);
    };
    let unique = (wins == 2 || is_exhausted && (wins == 1 || !changes_board || tried == 0)).then_some(wins == 1);
    search.note(Reasoned { unique, grade: None });
    if unique == Some(true) {
        search.note(Reasoned {
            unique,
            grade: Some(if tried == 1 { grade(model, meter).await } else { Grade::Extreme }),
        });
    }
    // Without a blank, every solution fills the same cells.
    let has_blank = rules.blank().is_some();
    Ok(match wins {
        0 => (unique.is_some() && !rules.hook_uses.has(Use::Win)).then_some(Ending::Proved),
        _ if changes_board || has_blank && !is_exhausted => Some(Ending::Open(Doubt::ByReasoning)),
        _ => Some(Ending::Proved),
    })
}

/// Plays without a mistake. Where a guess is needed, it reads the hidden tiles.
async fn uncover(safe: Values, search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<Option<Ending>, Fault> {
    let (puzzle, mut rng) = (&search.level.puzzle, Stream::new(0, 0));
    let (mut actions, mut hardest) = (Vec::new(), Some(Grade::Easy));
    game.load(search.start);
    while game.state().ledger.outcome == Outcome::Playing && actions.len() <= puzzle.grid().area() {
        let model = game.with(Game::model_of_secrets).map_err(|error| Fault { error, actions: actions.clone() })?;
        let (found, grade) = find_safe(&model, safe, Grade::Extreme, &mut rng, game.meter).await;
        let is_wanted = |game: &MeteredGame<'_>, at| {
            let (tile, is_playing) =
                (game.state().board.piece(at).tile(), game.state().ledger.outcome == Outcome::Playing);
            is_playing && Values::of(tile).meets(safe) && tile.is_some_and(|tile| puzzle.rules.is_hidden(tile))
        };
        let guess = || found.iter().copied().chain(game.state().board.indices()).find(|&at| is_wanted(game, at));
        let mut cells = if grade.is_some() { found.clone() } else { Vec::from_iter(guess()) };
        let (before, rngs) = (actions.len(), game.state().ledger.rngs.clone());
        hardest = hardest.zip(grade).map(|(old, new)| old.max(new));
        // The middle is the likeliest to open up much.
        let middle = cells.len() / 2;
        cells.rotate_left(middle);
        for at in cells {
            // A draw may have dealt the hidden tiles anew.
            if is_wanted(game, at) && !game.state().ledger.rngs.differ_from(&rngs) {
                actions.push(Action::Tap(puzzle.grid().pos(at)));
                let played = game.attempt(&actions[actions.len() - 1]).await;
                if !played.map_err(|error| Fault { error, actions: actions.clone() })? {
                    return Ok(None);
                }
            }
        }
        search.count_states(1);
        if actions.len() == before {
            break;
        }
    }
    let has_won = search.offer(game, &actions).await?;
    search.note(if has_won {
        Reasoned { unique: Some(hardest.is_some()), grade: hardest }
    } else {
        Reasoned::default()
    });
    Ok(has_won.then_some(Ending::Open(Doubt::ByReasoning)))
}
