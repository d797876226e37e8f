//! What each kind of blast looks like, and when it reaches each cell.

use super::effects::Kind;
use super::shot::Shot;
use crate::engine::Blast;
use crate::grid::{Pos, Tile};
use crate::level::Word;
use crate::view::{Colour, Point, Sound, theme};

/// Seconds from a tile being hit to its blast, which lets a chain be followed.
const FUSE: f32 = 0.07;
/// However long a chain, its last blast fires by then.
const LATEST: f32 = 1.4;
const FLIGHT: f32 = 0.55;
/// In cells a second.
const BEAM_SPEED: f32 = 30.0;
const SHOCK_SPEED: f32 = 16.0;

impl Shot<'_> {
    pub(super) fn fire(&mut self, at: Pos, tile: Option<Tile>, blast: &Blast, cells: &[Pos]) {
        let fired = (self.delay(at) + FUSE).min(LATEST);
        let colour = tile.map_or(theme::GOLD, |tile| self.scene.art.glow(tile));
        let centre = self.spot(at);
        let distances: Vec<f32> = cells.iter().map(|&cell| (self.spot(cell) - centre).length()).collect();
        let reach = distances.iter().copied().fold(0.0, f32::max);
        let is_first = self.blaster.replace(at).is_none();
        self.sound(Sound::Blast);
        self.effect(Kind::Flash(1.6), at, colour.lighter(0.3).faded(0.7), fired, 0.35);
        match blast {
            &Blast::Lines { across, down, spread } => self.beams(at, [across, down], spread, cells, colour, fired),
            Blast::Colour => self.effect(Kind::Ring(1.4), at, Colour::WHITE, fired, 0.5),
            Blast::Seek(_) => {}
            _ => {
                let life = (reach / SHOCK_SPEED * 2.0).clamp(0.4, 1.0);
                self.effect(Kind::Ring(reach + 0.7), at, colour, fired, life);
                self.effect(Kind::Flash(reach.min(6.0) + 1.4), at, colour.lighter(0.3), fired, life);
                self.stage.effects.jolt(self.start + fired, (0.04 + 0.03 * reach).min(0.16));
            }
        }
        // A group of bombs must be felt even where there is little for its blast to clear.
        if tile.is_some_and(|tile| self.rules.tile_of(self.rules.kind(tile).colour) == Some(tile)) {
            self.effect(Kind::Ring(2.6), at, theme::GOLD, fired, 0.6);
            self.stage.effects.burst(centre, theme::GOLD, self.start + fired, 12);
            self.stage.effects.jolt(self.start + fired, 0.2);
            if is_first && !self.stage.is_finale {
                let text = Kind::Text(self.scene.level.words().get(Word::Boom).to_owned(), 0.95);
                self.stage.effects.add(text, centre - Point::new(0.0, 0.9), theme::GOLD, self.start + fired, 0.9);
            }
        }
        for (number, (&cell, distance)) in (0..).zip(cells.iter().zip(distances)) {
            let to = self.spot(cell);
            let travel = match blast {
                Blast::Lines { .. } => distance / BEAM_SPEED,
                Blast::Colour => {
                    let lag = 0.3 * number as f32 / cells.len() as f32;
                    let struck =
                        self.stage.board.at(cell).piece.tile().map_or(colour, |tile| self.scene.art.glow(tile));
                    self.effect(Kind::Ray(to), at, struck, fired + lag, 0.5);
                    lag + 0.35
                }
                Blast::Seek(_) => {
                    let lag = (0.08 * number as f32).min(0.4);
                    self.effect(
                        tile.map_or(Kind::Ray(to), |tile| Kind::Flight(tile, to)),
                        at,
                        colour,
                        fired + lag,
                        FLIGHT,
                    );
                    self.effect(Kind::Ring(0.9), cell, colour, fired + lag + FLIGHT, 0.3);
                    lag + FLIGHT
                }
                _ => distance / SHOCK_SPEED,
            };
            // A cell that was cleared before this blast keeps its own time.
            if !self.stage.motion.ghosts.iter().any(|ghost| ghost.home == to && ghost.leaves >= self.start) {
                for part in self.parts_at(cell) {
                    self.reached.entry(part).or_insert(fired + travel.min(LATEST));
                }
            }
            self.lasts(fired + travel.min(LATEST));
        }
    }

    /// A key flies to what it unlocks.
    pub(super) fn unlock(&mut self, from: Pos, key: Tile, at: Pos) {
        let (leaves, colour) = (self.delay(from).min(LATEST), self.scene.art.glow(key));
        self.effect(Kind::Flight(key, self.spot(at)), from, colour, leaves, FLIGHT);
        self.effect(Kind::Ring(1.2), at, colour, leaves + FLIGHT, 0.35);
        for part in self.parts_at(at) {
            self.reached.insert(part, leaves + FLIGHT);
        }
        self.lasts(leaves + FLIGHT);
    }

    /// The cell, with the rest of any piece in it, which is hit at the same time.
    fn parts_at(&self, at: Pos) -> Vec<Pos> {
        let board = &self.stage.board;
        let parts = board.find(at).map(|at| self.rules.body_at(board, at)).unwrap_or_default();
        parts.into_iter().map(|at| board.grid().pos(at)).collect()
    }

    /// One beam each way along each line, as far as it hits anything.
    fn beams(&mut self, at: Pos, [across, down]: [bool; 2], spread: i32, cells: &[Pos], colour: Colour, fired: f32) {
        let (topology, grid) = (self.rules.topology, self.stage.board.grid());
        let axes = topology.axes();
        for (number, &axis) in axes.iter().enumerate().filter(|&(number, _)| if number == 1 { down } else { across }) {
            for side in -spread.min(8)..=spread.min(8) {
                let start = topology.moved(at, axes[(number + 1) % axes.len()] * side);
                for way in [-axis, axis] {
                    let line = (1..grid.width.max(grid.height)).map(|distance| topology.moved(start, way * distance));
                    if let Some(end) = line.rev().find(|&cell| grid.contains(cell) && cells.contains(&cell)) {
                        let seconds = (self.spot(end) - self.spot(start)).length() / BEAM_SPEED;
                        self.effect(Kind::Beam(self.spot(end)), start, colour, fired, (seconds * 2.2).clamp(0.25, 1.5));
                    }
                }
            }
        }
        self.stage.effects.jolt(self.start + fired, 0.04 + 0.05 * spread.min(2) as f32);
    }
}
