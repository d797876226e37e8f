//! The actions to try in a state.
//!
//! The engine's legal list tries each candidate and takes it back, gives a swap in one direction
//! only, and leaves out most paths. A search plays every candidate anyway, and needs them all.

use super::search::Search;
use crate::engine::{Action, Game, Hook, LegalActions, Line};
use crate::grid::{Dir, Index, Pos, Traits};
use crate::source::Diagnostic;

/// The most paths that are tried in one state.
const MAX_PATHS: usize = 2000;

#[derive(Clone)]
pub(super) struct Candidates {
    /// Those that do not depend on the state.
    pub standing: Vec<Action>,
    /// The tables know at once which swaps or taps are legal.
    listed_swaps: bool,
    listed_taps: bool,
    boosters: bool,
    legal: LegalActions,
    /// No action that the game accepts has been left out so far.
    pub is_complete: bool,
}

impl Candidates {
    pub fn new(search: &Search<'_>) -> Self {
        let (puzzle, board) = (&search.level.puzzle, &search.start.board);
        let (grid, hooks, inputs) = (puzzle.grid(), puzzle.rules.hooks, &puzzle.rules.inputs);
        let cells = || board.indices().map(|at| grid.pos(at));
        let mut standing = Vec::new();
        if puzzle.takes(Hook::Direction) {
            standing.extend(Dir::ALL.map(Action::Go));
        }
        standing.extend(inputs.buttons.iter().map(|button| Action::Press(button.name.clone())));
        let listed_taps = puzzle.takes(Hook::Tap) && !hooks.has(Hook::Tap) && inputs.sliding.is_none();
        if puzzle.takes(Hook::Tap) && !listed_taps {
            standing.extend(cells().map(Action::Tap));
        }
        if hooks.has(Hook::AltTap) {
            standing.extend(cells().map(Action::AltTap));
        }
        if hooks.has(Hook::Swap) {
            let swaps = |a| grid.neighbours(a).map(move |b| Action::Swap(grid.pos(a), grid.pos(b)));
            standing.extend(board.indices().flat_map(swaps));
        }
        if puzzle.takes(Hook::Shift) {
            // A hook can tell one step back from all the other steps forward.
            let steps = |length: i32| if hooks.has(Hook::Shift) { 1 - length..length } else { 1..length };
            let shifts = |line, length| steps(length).filter(|&by| by != 0).map(move |by| Action::Shift(line, by));
            standing.extend((0..grid.height).flat_map(|y| shifts(Line::Row(y), grid.width)));
            standing.extend((0..grid.width).flat_map(|x| shifts(Line::Column(x), grid.height)));
        }
        standing.extend(search.relevance.waiting.then_some(Action::Tick(1)));
        Self {
            standing,
            listed_swaps: inputs.swaps.is_some() && !hooks.has(Hook::Swap),
            listed_taps,
            boosters: search.budget.boosters,
            legal: LegalActions::default(),
            is_complete: true,
        }
    }

    /// Replaces `actions` with the candidates in the game's state. Some may be refused.
    pub fn list(&mut self, game: &mut Game, actions: &mut Vec<Action>) -> Result<(), Diagnostic> {
        actions.clear();
        let mut listed_paths = false;
        if game.puzzle().takes(Hook::Path) && !list_paths(game, actions) {
            actions.clear();
            (listed_paths, self.is_complete) = (true, false);
        }
        if self.listed_swaps || self.listed_taps || listed_paths {
            game.legal_actions(&mut self.legal)?;
            for action in self.legal.iter() {
                match action {
                    // Specials appear and fire at the landing cell.
                    Action::Swap(a, b) if self.listed_swaps => actions.extend([action, Action::Swap(b, a)]),
                    Action::Tap(_) if self.listed_taps => actions.push(action),
                    Action::Path(_) if listed_paths => actions.push(action),
                    _ => {}
                }
            }
        }
        actions.extend_from_slice(&self.standing);
        if self.boosters {
            for boost in game.legal_boosts()? {
                if let Action::Use(name, cells) = &boost
                    && let [a, b] = cells[..]
                {
                    actions.push(Action::Use(name.clone(), vec![b, a]));
                }
                actions.push(boost);
            }
        }
        Ok(())
    }
}

/// Lists every path that can reach the script, unless there are too many.
fn list_paths(game: &Game, paths: &mut Vec<Action>) -> bool {
    let (board, any_colour) = (&game.state().board, !game.puzzle().rules.inputs.paths.same_colour);
    let grid = board.grid();
    let mut open: Vec<Vec<Index>> = board.indices().map(|at| vec![at]).collect();
    while let Some(path) = open.pop() {
        let (first, last, before) = (path[0], path[path.len() - 1], path.iter().rev().nth(1));
        for next in grid.neighbours(last).filter(|next| Some(next) != before) {
            if !board.piece(next).is(Traits::GAP) && (any_colour || board.are_alike(first, next)) {
                let longer = [&path[..], &[next]].concat();
                paths.push(Action::Path(longer.iter().map(|&at| grid.pos(at)).collect::<Vec<Pos>>()));
                open.extend((!path.contains(&next)).then_some(longer));
            }
        }
        if paths.len() > MAX_PATHS {
            return false;
        }
    }
    true
}
