//! The candidates among drags, from a cell or from a tray.

use std::ops::ControlFlow::{Break, Continue};

use super::candidates::{Flow, Outlet};
use crate::engine::{Action, Along, Input, Turn};
use crate::grid::{Index, Pos, Traits};

impl<'a> Turn<'a> {
    /// Each piece is dragged by its first cell.
    pub(super) fn generate_drags(&mut self, action: fn(Pos, Pos) -> Action, outlet: &mut Outlet<'_, 'a>) -> Flow {
        outlet.vouch();
        let along = self.rules.inputs.drags.unwrap_or(Along::Script);
        if along == Along::Script {
            let choices = self.choices();
            let sources = choices.iter().filter(|&&(_, has_tile)| has_tile);
            let pairs = sources.flat_map(|&(from, _)| choices.iter().map(move |&(to, _)| (from, to)));
            return outlet.offer_all(self, pairs.filter(|(from, to)| from != to).map(|(from, to)| action(from, to)));
        }
        for cells in self.rules.bodies(self.board(), |cell| self.rules.is_movable(cell)) {
            let stops = self.puzzle.reach(self.board(), &cells, along).0;
            if outlet.offer_all(self, stops[1..].iter().map(|stop| action(stops[0].at, stop.at)))?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    /// The first cell of each set that is one choice for a drag, and whether the set has a main tile.
    fn choices(&mut self) -> Vec<(Pos, bool)> {
        let (grid, alike) = (self.grid(), self.rules.inputs.gate(Input::Drag).and_then(|gate| gate.alike));
        let (mut is_listed, mut choices) = (vec![false; grid.slots()], Vec::new());
        for at in grid.indices() {
            if !is_listed[at] && !self.board().piece(at).is(Traits::GAP) {
                let cells: Vec<Index> = alike.map_or_else(|| vec![at], |alike| self.cells_like(alike, at));
                cells.iter().for_each(|&at| is_listed[at] = true);
                choices.push((grid.pos(at), cells.iter().any(|&at| self.board().piece(at).tile().is_some())));
            }
        }
        choices
    }

    pub(super) fn generate_drops(
        &mut self,
        action: fn(String, usize, Pos) -> Action,
        outlet: &mut Outlet<'_, 'a>,
    ) -> Flow {
        outlet.vouch();
        for tray in &self.rules.inputs.trays {
            for (number, slot) in tray.open_slots().enumerate() {
                let Some(body) = self.state.ledger.slots[slot].clone() else { continue };
                let flow = self.each_cell(|turn, at| {
                    let first = turn.grid().pos(at);
                    match turn.board().piece(at).is(Traits::OPEN) && turn.puzzle.fits(turn.board(), &body, first, &[]) {
                        true => outlet.offer(turn, action(tray.name.clone(), number, first)),
                        false => Ok(Continue(())),
                    }
                })?;
                if flow.is_break() {
                    return Ok(flow);
                }
            }
        }
        Ok(Continue(()))
    }
}
