//! What a script's `is_won` seems to want.
//!
//! That hook says only yes or no, which gives a bot no direction. So it is shown made-up states:
//! without one kind of tile, full of one kind, with a counter far up or down. Whichever it takes
//! for a win becomes a heuristic.

use super::Heuristic;
use crate::engine::{Action, Game, Hook, Outcome, Puzzle, Rules, State};
use crate::grid::{Board, Layer, Tile};

/// Guessing writes every cell once for each kind of tile, and is given up beyond this.
const MOST_WRITES: usize = 1 << 18;
/// Beyond any target that a counter is likely to have.
const FAR: i64 = 1 << 30;
/// If so many deals give one guess, it is taken to hold for all.
const SAMPLE_DEALS: u64 = 12;

/// What to steer by beside the goals, where that needs no guess: the script's distance, or nothing.
fn known(puzzle: &Puzzle) -> Option<Vec<Heuristic>> {
    let rules = &puzzle.rules;
    if rules.guide.distance.is_some() {
        return Some(vec![Heuristic::Guide]);
    }
    let is_practical = puzzle.grid().area().saturating_mul(rules.tiles.len()) <= MOST_WRITES;
    (!rules.hooks.has(Hook::IsWon) || !is_practical).then(Vec::new)
}

/// The guess that serves every game of the puzzle, unless it depends on the deal.
pub(in crate::analysis) fn guess_for_all_deals(game: &mut Game) -> Option<Vec<Heuristic>> {
    known(game.puzzle()).or_else(|| {
        let mut guesses = (0..SAMPLE_DEALS).map(|seed| {
            game.start(seed).ok()?;
            let start = game.state().clone();
            Some(guess(game, &start, seed))
        });
        let first = guesses.next()??;
        guesses.all(|other| other.as_ref() == Some(&first)).then_some(first)
    })
}

/// What to steer by beside the goals, in a game that begins at `start`. Hooks draw from `seed`.
pub(in crate::analysis) fn guess(game: &mut Game, start: &State, seed: u64) -> Vec<Heuristic> {
    let puzzle = game.puzzle().clone();
    if let Some(known) = known(&puzzle) {
        return known;
    }
    // A script may fail on a state that play never reaches. That is no mistake, but ends the guessing.
    let (rules, mut made_up, mut has_failed) = (&puzzle.rules, start.clone(), false);
    let mut wins_if = |change: &dyn Fn(&mut State)| {
        made_up.copy_from(start);
        made_up.ledger.reseed(seed);
        change(&mut made_up);
        game.load(&made_up);
        has_failed = has_failed || game.advance(&Action::Tick(1)).is_err();
        !has_failed && game.state().ledger.outcome == Outcome::Won
    };
    let tiles = || rules.kinds().map(|(tile, _)| tile);
    let mut heuristics: Vec<Heuristic> = tiles()
        .filter(|&tile| start.board.count(tile) > 0 && wins_if(&|state| remove_all(&mut state.board, rules, tile)))
        .map(Heuristic::Fewer)
        .collect();
    if heuristics.is_empty() {
        let is_main = |tile| rules.kind(tile).layer == Layer::Main;
        let filling: Vec<Tile> =
            tiles().filter(|&tile| is_main(tile) && wins_if(&|state| fill(&mut state.board, rules, tile))).collect();
        heuristics.extend((!filling.is_empty()).then_some(Heuristic::LargestPatch(filling)));
    }
    for counter in 0..rules.counters.len() {
        let sign = [1, -1].into_iter().find(|sign| wins_if(&|state| state.ledger.counters[counter] = sign * FAR));
        heuristics.extend(sign.map(|sign| Heuristic::Count(counter, sign)));
    }
    heuristics
}

fn remove_all(board: &mut Board, rules: &Rules, tile: Tile) {
    let layer = rules.kind(tile).layer;
    for at in board.grid().indices() {
        if board.cell(at).tile(layer) == Some(tile) {
            board.put(at, rules.with_tile(board.cell(at), layer, None));
        }
    }
}

fn fill(board: &mut Board, rules: &Rules, tile: Tile) {
    for at in board.grid().indices() {
        if !board.cell(at).is_gap() {
            board.put(at, rules.with_tile(board.cell(at), Layer::Main, Some(tile)));
        }
    }
}
