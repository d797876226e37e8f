//! Whether chance has a part in play, as far as a few random actions show.

use super::meter::{Meter, NODES_PER_SECOND};
use super::metered_game::MeteredGame;
use crate::engine::{ActionList, State, Stream};
use crate::level::Level;
use crate::source::Diagnostic;

const PROBE_LENGTH: usize = 12;
/// A slow game is judged by fewer actions.
const PROBE_NODES: u64 = NODES_PER_SECOND / 5;
/// Any seed would do, so long as it is not drawn from the game's.
const SEED: u64 = 0x5EED_0002;

/// Whether the same actions lead to states that `differ` when the draws do.
pub(super) async fn plays_a_part(
    game: &mut MeteredGame<'_>,
    state: &State,
    differ: impl Fn(&State, &State) -> bool,
) -> Result<bool, Diagnostic> {
    let meter = game.meter;
    let probe = async {
        let (mut legal, mut rng, mut state) = (ActionList::default(), Stream::new(SEED, 0), state.clone());
        for _ in 0..PROBE_LENGTH {
            game.load(&state);
            game.with(|game| game.legal_actions(&mut legal))?;
            let Some(action) = legal.get(rng.below(legal.len())) else { break };
            game.attempt(&action).await?;
            let after = game.state().clone();
            state.ledger.reseed(rng.word());
            game.load(&state);
            game.count_pass();
            if !game.attempt(&action).await? || differ(game.state(), &after) {
                return Ok(true);
            }
            state = after;
        }
        Ok(false)
    };
    meter.within(PROBE_NODES, probe).await.unwrap_or(Ok(false))
}

/// Whether the level has a goal, and neither chance nor time has a part in reaching it after the deal.
/// A script that fails makes no such puzzle. The thread needs a large stack.
pub(crate) fn is_exact_puzzle(level: &Level, seed: u64) -> bool {
    let (puzzle, meter) = (&level.puzzle, Meter::default());
    let draws = async {
        let mut game = MeteredGame::new(level, &meter)?;
        game.with(|game| game.start(seed))?;
        let start = game.state().clone();
        plays_a_part(&mut game, &start, |_, after| after.ledger.rngs.differ_from(&start.ledger.rngs)).await
    };
    puzzle.can_be_won()
        && !(puzzle.needs_clock() || puzzle.rules.refill.is_possible())
        && matches!(meter.finish(draws), Ok(false))
}
