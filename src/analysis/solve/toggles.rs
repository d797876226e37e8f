//! Games in which each tap switches a fixed set of cells between two tiles.
//!
//! The order of such taps does not matter and two of one cancel, so making the board all one tile
//! is a system of linear equations modulo 2. That the game is of this kind is only a guess, from
//! one try of each tap, so this finds solutions and proves nothing.

use super::Fault;
use super::search::Search;
use crate::analysis::metered_game::MeteredGame;
use crate::engine::{Action, Input};
use crate::grid::{Board, Index, Tile, WORD, ones};

const MAX_CELLS: usize = 1024;
/// Of the sets of taps that change nothing, so many are tried in every combination.
const MAX_IDLE_SETS: usize = 16;
/// In nodes.
const PER_COMBINATION: u64 = 3;

/// A set of cells, by their places in reading order.
type Cells = [u64; MAX_CELLS / WORD];

/// Some taps, and the cells that they switch together.
#[derive(Clone, Copy)]
struct Effect {
    taps: Cells,
    switched: Cells,
}

pub(super) async fn solve(search: &Search<'_>, game: &mut MeteredGame<'_>) -> Result<(), Fault> {
    let (puzzle, board) = (&search.level.puzzle, &search.start.board);
    let cells: Vec<Index> = board.indices().collect();
    if !puzzle.rules.hooks.inputs.has(Input::Tap) || cells.len() > MAX_CELLS {
        return Ok(());
    }
    let tap = |place: usize| Action::Tap(puzzle.grid().pos(cells[place]));
    let mut system = System::default();
    let mut faces: Vec<Option<Tile>> = Vec::new();
    let mut live: Cells = [0; _];
    for place in 0..cells.len() {
        game.load(search.start);
        if !game.attempt(&tap(place)).await.map_err(|error| Fault { error, actions: vec![tap(place)] })? {
            continue;
        }
        let after = &game.state().board;
        let switched = select(&cells, |at| face(after, at) != face(board, at));
        for at in ones(switched).map(|place| cells[place]) {
            for shown in [face(board, at), face(after, at)] {
                faces.extend((!faces.contains(&shown)).then_some(shown));
            }
        }
        if faces.len() > 2 || search.is_stopped() {
            return Ok(());
        }
        live = std::array::from_fn(|word| live[word] | switched[word]);
        system.add(Effect { taps: select(&cells, |at| at == cells[place]), switched });
        game.meter.count((cells.len() + system.pivots.len()) as u64);
    }
    for wanted in faces {
        let wrong = select(&cells, |at| face(board, at) != wanted);
        game.meter.spend(PER_COMBINATION << system.idle.len().min(MAX_IDLE_SETS)).await;
        if let Some(taps) = system.fewest_taps(std::array::from_fn(|word| wrong[word] & live[word])) {
            search.offer(game, &Vec::from_iter(ones(taps).map(tap))).await?;
        }
    }
    Ok(())
}

fn face(board: &Board, at: Index) -> Option<Tile> {
    board.piece(at).tile()
}

fn select(cells: &[Index], test: impl Fn(Index) -> bool) -> Cells {
    let mut set = [0; _];
    (0..cells.len()).filter(|&place| test(cells[place])).for_each(|place| set[place / WORD] |= 1 << (place % WORD));
    set
}

fn sum(a: Cells, b: Cells) -> Cells {
    std::array::from_fn(|word| a[word] ^ b[word])
}

/// Gaussian elimination, one equation at a time.
#[derive(Default)]
struct System {
    /// Each with a cell that it switches and no later one does.
    pivots: Vec<(usize, Effect)>,
    /// Sets of taps that change nothing.
    idle: Vec<Cells>,
}

impl System {
    fn reduce(&self, effect: Effect) -> Effect {
        self.pivots.iter().fold(effect, |effect, (cell, pivot)| {
            match effect.switched[cell / WORD] >> (cell % WORD) & 1 {
                0 => effect,
                _ => Effect { taps: sum(effect.taps, pivot.taps), switched: sum(effect.switched, pivot.switched) },
            }
        })
    }

    fn add(&mut self, effect: Effect) {
        let effect = self.reduce(effect);
        match ones(effect.switched).next() {
            Some(cell) => self.pivots.push((cell, effect)),
            None => self.idle.push(effect.taps),
        }
    }

    fn fewest_taps(&self, switched: Cells) -> Option<Cells> {
        let Effect { mut taps, switched: unreached } = self.reduce(Effect { taps: [0; _], switched });
        // In Gray-code order, each combination is one set away from the last.
        let combinations = (0..1_u32 << self.idle.len().min(MAX_IDLE_SETS)).map(|number| {
            if number > 0 {
                taps = sum(taps, self.idle[number.trailing_zeros() as usize]);
            }
            taps
        });
        combinations
            .min_by_key(|&taps| taps.iter().map(|word| word.count_ones()).sum::<u32>())
            .filter(|_| ones(unreached).next().is_none())
    }
}
