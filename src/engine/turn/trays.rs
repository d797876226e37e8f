//! Trays and queues, and dropping from them onto the board.

use super::Turn;
use crate::engine::{Body, Reason, Refusal, SCORE, Tray, TrayRefill};
use crate::grid::Pos;

impl<'a> Turn<'a> {
    pub fn tray(&self, tray: &Tray) -> &[Option<Body>] {
        &self.state.ledger.slots[tray.slots.clone()]
    }

    /// Slots beyond `bodies` are emptied.
    pub fn set_tray(&mut self, tray: &Tray, bodies: Vec<Option<Body>>) {
        let mut bodies = bodies.into_iter();
        self.state.ledger.slots[tray.slots.clone()].fill_with(|| bodies.next().flatten());
        self.refill_tray(tray);
    }

    /// Moves a queue up, and draws for the empty slots if that is due.
    pub(super) fn refill_tray(&mut self, tray: &Tray) {
        let ledger = &mut self.state.ledger;
        let (slots, stream) = (&mut ledger.slots[tray.slots.clone()], &mut ledger.rngs.chance);
        if tray.is_queue {
            slots.sort_by_key(Option::is_none);
        }
        let is_due = match tray.refill {
            TrayRefill::Never => false,
            TrayRefill::Always => true,
            TrayRefill::WhenEmpty => slots.iter().all(Option::is_none),
        };
        for slot in slots.iter_mut().filter(|slot| is_due && slot.is_none()) {
            *slot = self.puzzle.refill.draw(stream).map(|tile| {
                let body = &self.puzzle.bodies[tile.number()];
                if tray.turned {
                    body.turned(stream.below(self.rules.topology.sides()), self.rules)
                } else {
                    body.clone()
                }
            });
        }
    }

    /// The tray of that name, and the slot's number in the ledger, if the player can drop from it.
    pub(super) fn open_slot(&self, name: &str, slot: usize) -> Result<(&'a Tray, usize), Refusal> {
        let tray = self.rules.inputs.trays.iter().find(|tray| tray.name == name).ok_or(Refusal::NotInThisGame)?;
        let slot = tray.open_slots().nth(slot).ok_or(Refusal::NotInThisGame)?;
        self.state.ledger.slots[slot].as_ref().map(|_| (tray, slot)).ok_or(Refusal::NoneLeft)
    }

    pub(super) fn drop_from(&mut self, name: &str, slot: usize, at: Pos) -> Result<(), Refusal> {
        let ((tray, slot), first) = (self.open_slot(name, slot)?, self.cell_at(at)?);
        let fits = |body: &mut Body| self.puzzle.fits(&self.state.board, body, at, &[]);
        let body = self.state.ledger.slots[slot].take_if(fits).ok_or(Refusal::Blocked)?;
        self.put_body(&body, at);
        let topology = self.rules.topology;
        self.note_effect(|effect| {
            let tiles = body.cells().iter().filter_map(|(_, cell)| cell.piece.tile());
            effect.dropped.extend(tiles.zip(body.positions(topology, at)));
        });
        let points = self.rules.scoring.per_dropped.saturating_mul(body.cells().len() as i64);
        self.add(SCORE, points, Some(first), Reason::Drop);
        self.refill_tray(tray);
        Ok(())
    }
}
