//! What a logic puzzle has before its solution: walls and regions. And a picture, for one in which any solution will do.

use indexmap::IndexSet;

use super::super::attempt::Draws;
use super::super::plane::{Plane, is_connected, neighbours, orbit};
use crate::engine::{Puzzle, Stream};
use crate::grid::{Board, Cell, Index, Pos};
use crate::level::{Level, Symmetry};
use crate::logic::{Model, Values};

/// For each cell, so many trades between regions are tried.
const TRADES: usize = 8;

/// Whether a cell holds an answer that the level gives.
pub(super) fn is_given(puzzle: &Puzzle, cell: Cell) -> bool {
    cell.piece.tile().is_some_and(|tile| puzzle.rules.is_players_own(tile))
}

/// The level's own, or else the one that the wanted cells of its board have.
pub(super) fn symmetry(level: &Level, is_wanted: impl Fn(Cell) -> bool) -> Symmetry {
    let (board, grid) = (&level.puzzle.layout, level.puzzle.grid());
    let holds = |&symmetry: &Symmetry| {
        let is_like = |at: Pos| {
            orbit(symmetry, grid, at).iter().all(|&image| is_wanted(board.at(image)) == is_wanted(board.at(at)))
        };
        grid.positions().all(is_like)
    };
    level.steering.symmetry.or([Symmetry::Turn, Symmetry::Mirror].into_iter().find(holds)).unwrap_or(Symmetry::None)
}

/// The template's board without its givens, and with its other tiles in new places.
pub(super) fn walls(level: &Level, rng: &mut Stream) -> Board {
    let (puzzle, grid, steering) = (&level.puzzle, level.puzzle.grid(), &level.steering);
    let (old, mut board) = (&puzzle.layout, puzzle.layout.clone());
    let is_wall = |cell: Cell| !cell.is_gap() && cell != Cell::EMPTY && !is_given(puzzle, cell);
    let stays =
        |at: Pos| old.at(at).is_gap() || steering.kept.contains(&at) || steering.keeps_outline && is_wall(old.at(at));
    let mut free = Vec::from_iter(grid.indices().filter(|&at| !stays(grid.pos(at))));
    let mut walls = Vec::from_iter(free.iter().map(|&at| old.cell(at)).filter(|&cell| is_wall(cell)));
    free.iter().for_each(|&at| board.put(at, Cell::EMPTY));
    rng.shuffle(&mut free);
    rng.shuffle(&mut walls);
    let symmetry = symmetry(level, is_wall);
    for at in free {
        let images = orbit(symmetry, grid, grid.pos(at));
        if images.len() <= walls.len() && images.iter().all(|&at| !stays(at) && board.at(at) == Cell::EMPTY) {
            let places = images.into_iter().filter_map(|at| grid.index(at));
            places.for_each(|at| board.put(at, walls.pop().unwrap_or(Cell::EMPTY)));
        }
    }
    board
}

/// The template's regions after many trades of one cell for another, which keep each whole and of its size.
pub(super) fn regions(level: &Level, rng: &mut Stream) -> Vec<String> {
    let (grid, clues) = (level.puzzle.grid(), &level.puzzle.clues);
    let mut regions = Plane::new(grid, |at| clues.region(grid.index(at)?));
    let cells =
        Vec::from_iter(regions.those(Option::is_some).into_iter().filter(|at| !level.steering.kept.contains(at)));
    for _ in 0..if level.steering.keeps_outline { 0 } else { TRADES * cells.len() } {
        let given = cells[rng.below(cells.len())];
        let (own, other) =
            (regions[given], rng.pick(&Vec::from_iter(neighbours(grid, given))).and_then(|at| regions[at]));
        let touches_own = |at: &Pos| neighbours(grid, *at).any(|at| at != given && regions[at] == own);
        let is_alone = regions.those(|&it| it == own).len() == 1;
        let offers =
            cells.iter().copied().filter(|at| own != other && regions[*at] == other && (is_alone || touches_own(at)));
        let Some(taken) = rng.pick(&Vec::from_iter(offers)) else { continue };
        (regions[given], regions[taken]) = (other, own);
        if ![own, other].iter().all(|region| is_connected(grid, &regions.those(|it| it == region))) {
            (regions[given], regions[taken]) = (own, other);
        }
    }
    let mut names = IndexSet::<u32>::new();
    let letter = |number: usize| ('A'..='Z').chain('a'..='z').chain('0'..='9').chain('Ā'..).nth(number);
    Plane::new(grid, |at| regions[at].and_then(|region| letter(names.insert_full(region).0)).unwrap_or('.')).rows()
}

/// Blots that fill about this share of the board: noise, blurred by more or less, and mostly mirrored.
pub(super) fn picture(puzzle: &Puzzle, model: &Model, density: f64, rng: &mut Stream) -> Vec<Values> {
    let grid = puzzle.grid();
    let symmetry = if rng.one_in(3) { Symmetry::None } else { Symmetry::Mirror };
    let mut heights = Plane::new(grid, |_| rng.factor(0.0..=1.0));
    for _ in 0..rng.among(1..=1 + grid.width.min(grid.height) / 5) {
        // Beyond the edge it is a little lower, so the picture gathers in the middle.
        let near = |at: Pos| grid.topology.around().map(move |by| grid.topology.moved(at, by)).chain([at]);
        let sides = grid.topology.sides() as f64 + 1.0;
        heights =
            Plane::new(grid, |at| near(at).map(|at| heights.get(at).copied().unwrap_or(0.42)).sum::<f64>() / sides);
    }
    let height = |at: Index| heights[orbit(symmetry, grid, grid.pos(at))[0]];
    let mut open = Vec::from_iter(grid.indices().filter(|&at| !model.start[at].is_single()));
    open.sort_by(|&a, &b| height(b).total_cmp(&height(a)));
    let fillers = Vec::from_iter(puzzle.rules.inputs.answers.iter().flat_map(|answers| answers.fillers()));
    let filled = (open.len() as f64 * density * rng.factor(0.85..=1.1)).ceil() as usize;
    let mut solution = model.start.clone();
    for (rank, &at) in open.iter().enumerate() {
        // Mirrored cells are equally high, and go by the first of them.
        let rank = open[..rank].partition_point(|&other| height(other) > height(at));
        solution[at] = Values::of(fillers.get(rank * fillers.len() / filled.max(1)).copied().or(puzzle.rules.blank()));
    }
    solution
}
