//! What a script's `is_won` seems to want.
//!
//! That hook says only yes or no, which gives a bot no direction. So it is shown made-up states:
//! without one kind of tile, full of one kind, with a counter far up or down. Whichever it takes
//! for a win becomes an aim.

use crate::engine::{Action, CounterId, Game, Hook, Outcome, Rules, State};
use crate::grid::{Board, Layer, Tile};

/// Guessing writes every cell once for each kind of tile, and is given up beyond this.
const MOST_WRITES: usize = 1 << 18;
/// Beyond any target that a counter is likely to have.
const FAR: i64 = 1 << 30;
const PER_COUNT: f64 = 0.01;

pub(super) enum Aim {
    /// As few as can be of this tile.
    Fewer(Tile),
    /// As large a patch as can be of any one of these tiles.
    Patch(Vec<Tile>),
    /// A counter goes up (1) or down (-1).
    Count(CounterId, i64),
}

impl Aim {
    pub fn progress(&self, State { board, ledger, .. }: &State) -> f64 {
        let area = board.grid().area() as f64;
        match self {
            Self::Fewer(tile) => -f64::from(board.count(*tile)) / area,
            Self::Patch(tiles) => largest_patch(board, tiles) as f64 / area,
            Self::Count(counter, sign) => PER_COUNT * ledger.counters[*counter].saturating_mul(*sign) as f64,
        }
    }
}

pub(super) fn guess(game: &mut Game, start: &State) -> Vec<Aim> {
    let puzzle = game.puzzle().clone();
    let rules = &puzzle.rules;
    if !rules.hooks.has(Hook::IsWon) || puzzle.grid().area() * rules.tiles.len() > MOST_WRITES {
        return Vec::new();
    }
    // A script may fail on a state that play never reaches. That is no mistake, but ends the guessing.
    let mut has_failed = false;
    let mut wins_if = |change: &dyn Fn(&mut State)| {
        let mut made_up = start.clone();
        change(&mut made_up);
        game.load(&made_up);
        has_failed = has_failed || game.advance(&Action::Tick(1)).is_err();
        !has_failed && game.state().ledger.outcome == Outcome::Won
    };
    let tiles = || rules.kinds().map(|(tile, _)| tile);
    let mut aims: Vec<Aim> = tiles()
        .filter(|&tile| start.board.count(tile) > 0 && wins_if(&|state| remove_all(&mut state.board, rules, tile)))
        .map(Aim::Fewer)
        .collect();
    if aims.is_empty() {
        let is_main = |tile| rules.kind(tile).layer == Layer::Main;
        let filling: Vec<Tile> =
            tiles().filter(|&tile| is_main(tile) && wins_if(&|state| fill(&mut state.board, rules, tile))).collect();
        aims.extend((!filling.is_empty()).then_some(Aim::Patch(filling)));
    }
    for counter in 0..rules.counters.len() {
        let sign = [1, -1].into_iter().find(|sign| wins_if(&|state| state.ledger.counters[counter] = sign * FAR));
        aims.extend(sign.map(|sign| Aim::Count(counter, sign)));
    }
    aims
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

fn largest_patch(board: &Board, tiles: &[Tile]) -> usize {
    if tiles.iter().all(|&tile| board.count(tile) == 0) {
        return 0;
    }
    let (mut seen, mut frontier, mut largest) = (vec![false; board.grid().slots()], Vec::new(), 0);
    for start in board.indices() {
        let Some(tile) = board.piece(start).tile().filter(|tile| tiles.contains(tile)) else { continue };
        let mut size = 0;
        frontier.push(start);
        while let Some(at) = frontier.pop() {
            if board.piece(at).tile() == Some(tile) && !std::mem::replace(&mut seen[at], true) {
                size += 1;
                frontier.extend(board.grid().neighbours(at));
            }
        }
        largest = largest.max(size);
    }
    largest
}
