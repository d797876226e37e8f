//! Which cells a blast hits.

use super::Turn;
use super::strike::Shot;
use crate::engine::{Blast, Strike};
use crate::grid::{Cell, Colour, Index, Offset, Tile, Topology, Traits, ones};
use crate::source::Diagnostic;

impl Turn<'_> {
    pub(super) fn find_targets(&mut self, shot: Shot<'_>, targets: &mut Vec<Index>) -> Result<(), Diagnostic> {
        let (board, topology) = (&self.state.board, self.grid().topology);
        let centre = self.grid().pos(shot.at);
        let cell_at = |offset: Offset| board.find(topology.moved(centre, offset));
        let square =
            |radius: i32| (-radius..=radius).flat_map(move |r| (-radius..=radius).map(move |q| Offset::new(q, r)));
        match shot.blast {
            &Blast::Lines { across, down, spread } => self.aim_lines(shot.at, across, down, spread, targets),
            &Blast::Area(radius) if topology == Topology::Square => targets.extend(square(radius).filter_map(cell_at)),
            &Blast::Area(radius) | &Blast::Diamond(radius) => {
                targets
                    .extend(square(radius).filter(|&offset| topology.distance(offset) <= radius).filter_map(cell_at));
            }
            Blast::Drawn(offsets) => targets.extend(offsets.iter().copied().filter_map(cell_at)),
            Blast::Board => targets.extend(board.indices()),
            Blast::Colour => {
                let colour = shot.colour.or_else(|| self.commonest_colour());
                targets.extend((0..self.grid().slots()).filter(|&at| Some(board.piece(at).colour()) == colour));
            }
            &Blast::Seek(count) => self.aim_at_needs(count as usize, shot.strike(self.rules), targets),
            Blast::Hook(function) => {
                self.work.firing = shot.tile;
                let cells = self.hooks.map_or(Ok(Vec::new()), |hooks| hooks.blast(self, function, centre));
                self.work.firing = None;
                targets.extend(cells?.into_iter().filter_map(|pos| self.board().find(pos)));
            }
        }
        Ok(())
    }

    /// On hexagons, `across` is both slanting axes.
    fn aim_lines(&self, at: Index, across: bool, down: bool, spread: i32, targets: &mut Vec<Index>) {
        let grid = self.grid();
        let (topology, axes, reach) = (grid.topology, grid.topology.axes(), grid.width.max(grid.height));
        for (number, &axis) in axes.iter().enumerate().filter(|&(number, _)| if number == 1 { down } else { across }) {
            for side in -spread..=spread {
                let start = topology.moved(grid.pos(at), axes[(number + 1) % axes.len()] * side);
                targets.extend(self.board().find(start));
                for way in [-axis, axis] {
                    // A line beside the centre may begin off a hexagonal board and run onto it.
                    let line = (1..reach).map(|distance| grid.index(topology.moved(start, way * distance)));
                    for at in line.skip_while(Option::is_none).map_while(|at| at) {
                        let piece = self.board().piece(at);
                        targets.extend((!piece.is(Traits::GAP)).then_some(at));
                        if piece.tile().is_some_and(|tile| self.rules.kind(tile).stops_lines) {
                            break;
                        }
                    }
                }
            }
        }
    }

    /// Of colours that are equally common, the first declared.
    fn commonest_colour(&self) -> Option<Colour> {
        let mut counts = [0_u32; 256];
        self.rules.kinds().for_each(|(tile, kind)| counts[usize::from(kind.colour)] += self.board().count(tile));
        (1..=self.rules.colours.len()).rev().max_by_key(|&colour| counts[colour]).map(|colour| colour as Colour)
    }

    /// Whether a blast would change this cell.
    pub(super) fn takes_blast(&self, at: Index, strike: Strike) -> bool {
        let (cell, takes) = (self.board().cell(at), |tile: Tile| self.rules.kind(tile).takes(strike));
        cell.cover.is_some_and(takes) || cell.piece.tile().or(cell.floor).is_some_and(takes)
    }

    /// Chooses at random among the cells that an unmet goal needs, then obstacles, then any.
    fn aim_at_needs(&mut self, count: usize, strike: Strike, targets: &mut Vec<Index>) {
        for urgency in [Need::Goal, Need::Obstacle, Need::Any] {
            let chosen = targets.len();
            if chosen < count {
                self.list_needed(urgency, strike, targets);
                if urgency == Need::Goal {
                    self.drop_repeats(targets);
                }
                for place in chosen..count.min(targets.len()) {
                    let pick = place + self.state.ledger.rngs.chance.below(targets.len() - place);
                    targets.swap(place, pick);
                }
                targets.truncate(count);
            }
        }
    }

    /// Two goals may need the same cell.
    fn drop_repeats(&mut self, targets: &mut Vec<Index>) {
        self.work.marked.resize(self.grid().slots(), false);
        targets.retain(|&at| !std::mem::replace(&mut self.work.marked[at], true));
        targets.iter().for_each(|&at| self.work.marked[at] = false);
    }

    fn list_needed(&self, need: Need, strike: Strike, targets: &mut Vec<Index>) {
        let (board, chosen) = (self.board(), targets.len());
        let mut offer = |at: Index| {
            let is_fresh = self.work.struck[at] != self.work.stamp && !targets[..chosen].contains(&at);
            let is_wasted =
                || need != Need::Goal && self.rules.main_kind(board.cell(at)).is_some_and(|kind| kind.lasts);
            if is_fresh && (board.piece(at).is(Traits::PLAIN) || self.takes_blast(at, strike) && !is_wasted()) {
                targets.push(at);
            }
        };
        let cells = 0..self.grid().slots();
        match need {
            Need::Goal => {
                let unmet = self.puzzle.goals.iter().filter(|goal| goal.remaining(self.rules, self.state) > 0);
                for goal in unmet {
                    let serves = |tile| {
                        goal.tiles().is_some_and(|tiles| tiles.has(tile)) || goal.is_fed_by(self.rules.kind(tile))
                    };
                    let is_needed = |cell: Cell| cell.tiles().any(serves) || goal.wants_to_cover(cell);
                    for at in cells.clone().filter(|&at| is_needed(board.cell(at))) {
                        // A tile bound for an exit needs the one under it gone.
                        let exits = board.piece(at).tile().is_some_and(|tile| self.rules.kind(tile).exits);
                        let below = self.puzzle.terrain.links.get(at).and_then(|link| link.next).filter(|_| exits);
                        offer(below.map_or(at, |below| below as Index));
                    }
                }
            }
            Need::Obstacle => {
                ones(board.mask(Traits::LOOSE | Traits::OPEN | Traits::GAP).map(|free| !free)).for_each(offer)
            }
            Need::Any => cells.for_each(offer),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Goal,
    Obstacle,
    Any,
}
