//! The candidates among dragged paths, of which there can be too many to list.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow::Continue;

use super::Breadth;
use super::candidates::{Flow, Outlet};
use crate::engine::{Action, Turn};
use crate::grid::{Index, Pos, Traits};

/// The longest walk of a sample.
const LONGEST_WALK: usize = 16;
/// Of paths of any length, the most that are candidates in one state.
const MAX_PATHS: usize = 2000;
/// The most steps that are tried in one state, in search of the paths between two tiles.
const MAX_LINK_STEPS: usize = 20_000;

impl<'a> Turn<'a> {
    pub(super) fn generate_paths(
        &mut self,
        action: fn(Vec<Pos>) -> Action,
        breadth: Breadth,
        outlet: &mut Outlet<'_, 'a>,
    ) -> Flow {
        let grid = self.grid();
        let action = |cells: &[Index]| action(cells.iter().map(|&at| grid.pos(at)).collect());
        outlet.set_two_way(false);
        if self.rules.inputs.paths.between.is_some() {
            let (paths, is_partial) = self.links();
            self.work.is_partial |= is_partial;
            return outlet.offer_all(self, paths.iter().map(|path| action(path)));
        }
        if let Some(length) = self.rules.inputs.paths.length {
            return self.each_cell(|turn, start| turn.extend_path(&mut vec![start], length, &action, outlet));
        }
        let ignores_way = breadth == Breadth::Narrow && self.rules.inputs.paths.same_colour;
        if breadth == Breadth::Exhaustive {
            let (paths, is_partial) = self.shortest_paths();
            self.work.is_partial |= is_partial;
            let flow = outlet.offer_all(self, paths.iter().map(|path| action(path)))?;
            if flow.is_break() || !is_partial {
                return Ok(flow);
            }
        } else {
            outlet.set_two_way(!ignores_way);
            let pairs = self.each_cell(|turn, from| {
                let mut onward = [None; 6];
                let path = [from];
                let later = turn.steps_from(&path).filter(|&to| grid.pos(to) > grid.pos(from));
                onward.iter_mut().zip(later).for_each(|(slot, to)| *slot = Some(to));
                outlet.offer_all(turn, onward.into_iter().flatten().map(|to| action(&[from, to])))
            })?;
            outlet.set_two_way(false);
            if pairs.is_break() {
                return Ok(pairs);
            }
        }
        let mut covered = BTreeSet::new();
        self.each_cell(|turn, start| {
            let is_new = |walk: &Vec<Index>| {
                !ignores_way || covered.insert((BTreeSet::from_iter(walk.iter().copied()), walk.len()))
            };
            let walk = turn.walk_from(start).filter(is_new).map(|walk| action(&walk));
            outlet.offer_all(turn, walk)
        })
    }

    /// The cells to which a path may go on. One that has come back to a cell of its own ends there.
    fn steps_from(&self, path: &[Index]) -> impl Iterator<Item = Index> {
        let (last, earlier) = path.split_last().map_or((0, path), |(&last, earlier)| (last, earlier));
        let is_open = !earlier.contains(&last);
        self.grid().neighbours(last).filter(move |next| {
            is_open && earlier.last() != Some(next) && self.puzzle.path_can_step(self.board(), last, *next).is_ok()
        })
    }

    /// Offers every path of so many cells that begins with `path`.
    fn extend_path(
        &mut self,
        path: &mut Vec<Index>,
        length: usize,
        action: &dyn Fn(&[Index]) -> Action,
        outlet: &mut Outlet<'_, 'a>,
    ) -> Flow {
        if path.len() == length {
            return outlet.offer(self, action(path));
        }
        for next in self.steps_from(path).collect::<Vec<_>>() {
            path.push(next);
            let flow = self.extend_path(path, length, action, outlet)?;
            path.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }

    /// Paths of any length, the shortest first, and whether some are left out. Those of two cells never are.
    fn shortest_paths(&self) -> (Vec<Vec<Index>>, bool) {
        let longer = |path: &[Index]| self.steps_from(path).map(|next| [path, &[next]].concat()).collect::<Vec<_>>();
        let mut paths: Vec<Vec<Index>> = self.board().indices().flat_map(|at| longer(&[at])).collect();
        let mut extended = 0;
        while let Some(more) = paths.get(extended).map(|path| longer(path)) {
            if !more.is_empty() && paths.len() + more.len() > MAX_PATHS {
                return (paths, true);
            }
            paths.extend(more);
            extended += 1;
        }
        (paths, false)
    }

    /// The paths between two like tiles, and whether some are left out. The shortest of each two never is.
    fn links(&self) -> (Vec<Vec<Index>>, bool) {
        let (board, paths) = (self.board(), &self.rules.inputs.paths);
        let starts: Vec<Index> = board.indices().filter(|&at| self.puzzle.path_can_take(board, &[], at)).collect();
        let (mut links, mut is_partial) = (Vec::new(), false);
        for &start in &starts {
            let (mut waiting, mut grown) = (VecDeque::from([vec![start]]), 0);
            let mut is_reached = vec![false; board.grid().slots()];
            while let Some(path) = waiting.pop_front() {
                for next in self.steps_from(&path).filter(|&next| self.puzzle.path_can_take(board, &path, next)) {
                    // Past the limit, only the first way to each cell goes on.
                    if std::mem::replace(&mut is_reached[next], true) && grown > MAX_LINK_STEPS / starts.len() {
                        is_partial = true;
                        continue;
                    }
                    grown += 1;
                    let longer = [&path[..], &[next]].concat();
                    if !self.can_end_path(next) {
                        waiting.push_back(longer);
                    } else if paths.length.is_none_or(|length| length == longer.len()) {
                        links.push(longer);
                    }
                }
            }
        }
        (links, is_partial)
    }

    /// A walk over like tiles that goes on while it can, and closes a loop when it can. It is longer than a pair.
    fn walk_from(&self, start: Index) -> Option<Vec<Index>> {
        let board = self.board();
        let mut walk = Vec::with_capacity(LONGEST_WALK);
        walk.push(start);
        while walk.len() < LONGEST_WALK && !board.piece(start).is(Traits::OPEN) {
            let alike = self.steps_from(&walk).filter(|&next| board.are_alike(start, next));
            let Some(next) = alike.min_by_key(|next| !walk.contains(next)) else { break };
            walk.push(next);
        }
        (walk.len() > 2).then_some(walk)
    }
}
