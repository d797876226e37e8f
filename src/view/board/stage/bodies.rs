//! Whole pieces in motion: held, let go, slid, turned, and put back by an undo.

use std::f32::consts::TAU;

use super::Stage;
use super::shot::Shot;
use super::travel::WALKING;
use crate::engine::{Action, Body, Event};
use crate::grid::{Board, Layer, Offset, Pos};
use crate::view::board::camera::spot;
use crate::view::board::gesture::Held;
use crate::view::board::motion::{Leg, Lifted, Pace, SETTLING, Sprite, Track};
use crate::view::{Point, Sound};

/// In seconds.
const TURN: f32 = 0.16;
const LANDING: f32 = 0.09;
const ONE_STEP: f32 = 0.12;
const FURTHER_STEP: f32 = 0.05;
/// How far a piece falls into its place when no pointer has brought it.
const FROM_ABOVE: Point = Point::new(0.0, -0.4);

impl Stage {
    /// Follows the hand. What has been played stays until the game has answered.
    pub fn hold(&mut self, held: Option<&Held>, is_played: bool) {
        match (held.filter(|held| held.spot.is_some()), &mut self.motion.lifted) {
            (Some(held), _) => self.motion.lifted = Some(Lifted { held: held.clone(), is_released: false }),
            (None, Some(lifted)) if is_played || lifted.is_released => lifted.is_released = true,
            (None, _) => self.settle(None),
        }
    }

    /// The game has answered for what was let go: with the action, if it was accepted.
    pub(super) fn put_down(&mut self, accepted: Option<&Action>) {
        self.dropped_from = FROM_ABOVE;
        if self.motion.lifted.as_ref().is_some_and(|lifted| lifted.is_released) {
            self.settle(accepted);
        }
    }

    /// Lets what is held glide home, from where the action's own events may take it on.
    fn settle(&mut self, accepted: Option<&Action>) {
        let topology = self.board.grid().topology;
        let Some((held, drawn)) =
            self.motion.lifted.take().and_then(|Lifted { held, .. }| Some((held.cells, held.spot?)))
        else {
            return;
        };
        if let Some(&Action::Drop(_, _, at)) = accepted {
            self.dropped_from = drawn - spot(topology, at);
        }
        for &at in &held {
            let home = spot(topology, at);
            let legs = vec![Leg::straight(0, home + (drawn - spot(topology, held[0])), home)];
            let track = Some(Track { start: self.motion.now, pace: Pace::Eased(SETTLING), legs });
            self.motion.sprites.insert((Layer::Main, at), Sprite { track, birth: None });
        }
    }
}

impl Shot<'_> {
    pub(super) fn slide(&mut self, event: &Event, route: &[Offset]) {
        let (topology, moves) = (self.rules.topology, Vec::from_iter(event.moves(self.rules)));
        let departures = Vec::from_iter(moves.iter().map(|&(from, _)| self.first_departure(from)));
        let sprites = Vec::from_iter(moves.iter().map(|&(from, _)| self.take_sprite(from)));
        let is_straight = route.iter().zip(1..).all(|(&stop, steps)| stop == route[0] * steps);
        for (((from, to), departure), sprite) in moves.into_iter().zip(departures).zip(sprites) {
            let (pace, legs) = if self.stage.board.walker().is_some() {
                (WALKING, vec![Leg::straight(0, departure, self.spot(to))])
            } else if departure != self.spot(from) || is_straight {
                let seconds = LANDING + FURTHER_STEP * (self.spot(to) - departure).length().min(4.0);
                (Pace::Eased(seconds), vec![Leg::straight(0, departure, self.spot(to))])
            } else {
                let stops =
                    Vec::from_iter([Offset::ZERO].iter().chain(route).map(|&by| self.spot(topology.moved(from, by))));
                let legs = (0..).zip(stops.array_windows()).map(|(step, &[from, to])| Leg::straight(step, from, to));
                (Pace::Steady(ONE_STEP.min(1.0 / route.len() as f32)), legs.collect())
            };
            self.send(sprite, to, pace, legs);
        }
        self.sound(Sound::Move);
    }

    pub(super) fn turn(&mut self, cells: impl Iterator<Item = (Pos, Pos)>, pivot: Pos, turns: usize) {
        let (sides, moves) = (self.rules.topology.sides(), Vec::from_iter(cells));
        let shorter_way = if 2 * turns > sides { turns as f32 - sides as f32 } else { turns as f32 };
        moves.iter().for_each(|&(from, _)| drop(self.take_sprite(from)));
        for (_, to) in moves {
            let legs = vec![Leg::straight(0, self.spot(pivot), self.spot(to))];
            self.send(Sprite::default(), to, Pace::Turning(TURN, shorter_way * TAU / sides as f32), legs);
        }
        self.sound(Sound::Swap);
    }

    /// A cell of the piece that the player has dropped.
    pub(super) fn land(&mut self, at: Pos) {
        let legs = vec![Leg::straight(0, self.spot(at) + self.stage.dropped_from, self.spot(at))];
        self.send(Sprite::default(), at, Pace::Eased(LANDING), legs);
        self.sound(Sound::Land);
    }

    /// After an undo from the board `before`, each piece that has changed slides or turns home from where its like was.
    /// `cells` are those that have changed.
    pub(super) fn bring_bodies_back(&mut self, before: &Board, cells: &[Pos]) {
        let (rules, grid) = (self.rules, before.grid());
        let bodies = |board: &Board| {
            let joinable =
                |&at: &usize| rules.main_kind(board.cell(at)).is_some_and(|kind| kind.can_join() || kind.faces);
            let touched = cells.iter().filter_map(|&at| board.find(at)).filter(joinable);
            let mut all = Vec::from_iter(touched.map(|at| rules.body_at(board, at)));
            all.sort();
            all.dedup();
            Vec::from_iter(all.into_iter().map(|cells| {
                (Body::on(board, &cells, rules), Vec::from_iter(cells.into_iter().map(|at| grid.pos(at))))
            }))
        };
        let (mut went, came) = (bodies(before), bodies(&self.stage.board));
        for (body, cells) in came {
            let turned = went
                .iter()
                .find(|(_, old)| cells.len() == 1 && *old == cells)
                .and_then(|(old, _)| (1..rules.topology.sides()).find(|&turns| old.turned(turns, rules) == body));
            let distance = |&place: &usize| rules.topology.distance(rules.topology.between(went[place].1[0], cells[0]));
            if let Some(turns) = turned {
                went.retain(|(_, old)| *old != cells);
                self.turn([(cells[0], cells[0])].into_iter(), cells[0], turns);
            } else if let Some(like) = (0..went.len()).filter(|&place| went[place].0 == body).min_by_key(distance) {
                for (from, to) in went.swap_remove(like).1.into_iter().zip(cells) {
                    let legs = vec![Leg::straight(0, self.spot(from), self.spot(to))];
                    self.send(Sprite::default(), to, Pace::Eased(SETTLING), legs);
                }
            }
        }
    }
}
