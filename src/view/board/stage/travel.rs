//! Tiles going from cell to cell: swaps, steps, falls, belts, shuffles, merges and undo.

use super::effects::Kind;
use super::shot::Shot;
use crate::engine::{Action, BeatKind, Event};
use crate::grid::{Dir, Layer, Pos, Tile};
use crate::level::Word;
use crate::view::board::motion::{Birth, Exit, Leg, Pace, SETTLING, Sprite, Track};
use crate::view::{Point, Sound};

/// In seconds.
const SWAP: f32 = 0.17;
const SLIDE: f32 = 0.13;
const BELT: f32 = 0.32;
const SHUFFLE: f32 = 0.75;
const REWIND: f32 = 0.16;
pub(super) const WALKING: Pace = Pace::Steady(0.11);
/// When more tiles than this are put back, they do not each look for the way that they came.
const MOST_REWOUND: usize = 150;

impl Shot<'_> {
    pub(super) fn take_sprite(&mut self, at: Pos) -> Sprite {
        self.stage.motion.sprites.remove(&(Layer::Main, at)).unwrap_or_default()
    }

    /// Sends a sprite along `legs`, to rest in a cell.
    pub(super) fn send(&mut self, sprite: Sprite, to: Pos, pace: Pace, legs: Vec<Leg>) {
        self.lasts(pace.time_for(legs.last().map_or(0, |leg| leg.step + 1)));
        let track = Some(Track { start: self.start, pace, legs });
        self.stage.motion.sprites.insert((Layer::Main, to), Sprite { track, ..sprite });
    }

    /// The legs that a sprite has been given in this beat.
    fn legs_so_far(&self, sprite: &mut Sprite) -> Vec<Leg> {
        sprite.track.take().filter(|track| track.start == self.start).map(|track| track.legs).unwrap_or_default()
    }

    /// Where a tile sets out from. In real time it may still be on its way to its cell, and so may one that was dragged.
    fn departure(&self, at: Pos) -> Point {
        if self.rules.real_time.is_some() || self.is_drag() {
            self.stage.motion.spot_of(self.rules.topology, at)
        } else {
            self.spot(at)
        }
    }

    /// As [`Self::departure`], for a tile that may have moved already in this beat.
    pub(super) fn first_departure(&self, at: Pos) -> Point {
        let track = self.stage.motion.sprites.get(&(Layer::Main, at)).and_then(|sprite| sprite.track.as_ref());
        let earlier = track.filter(|track| track.start == self.start && !matches!(track.pace, Pace::Turning(..)));
        earlier.and_then(|track| track.legs.first()).map_or_else(|| self.departure(at), |leg| leg.from)
    }

    /// Whether this beat is the player's own drag.
    fn is_drag(&self) -> bool {
        self.kind == BeatKind::Move && matches!(self.action(), Some(Action::Drag(..)))
    }

    fn fall_pace(&self) -> Pace {
        self.rules.real_time.map_or(Pace::Falling, |tick| Pace::Steady((tick as f32 / 1000.0).min(0.25)))
    }

    pub(super) fn carry(&mut self, from: Pos, to: Pos, step: u32) {
        let (departure, mut sprite) = (self.departure(from), self.take_sprite(from));
        let mut legs = self.legs_so_far(&mut sprite);
        if self.kind != BeatKind::Step {
            let walks = self.stage.board.walker().is_some();
            let leg = Leg::straight(0, legs.first().map_or(departure, |leg| leg.from), self.spot(to));
            self.sound(Sound::Move);
            return self.send(sprite, to, if walks { WALKING } else { Pace::Eased(SLIDE) }, vec![leg]);
        }
        let (grid, terrain) = (self.stage.board.grid(), &self.puzzle().terrain);
        let downstream = |at: Pos| Point::from(grid.index(at).and_then(|at| terrain.gravity(at)).unwrap_or(Dir::Down));
        let is_portal = terrain.plan.portals.iter().any(|&(a, b)| (grid.pos(a), grid.pos(b)) == (from, to));
        // In real time a tile may be swapped and fall in the same frame.
        legs.retain(|leg| leg.step < step);
        if is_portal || (to.x - from.x).abs().max((to.y - from.y).abs()) > 1 {
            legs.extend(Leg::through(step, grid.topology, (from, downstream(from)), (to, downstream(to))));
        } else {
            legs.push(Leg::straight(step, if legs.is_empty() { departure } else { self.spot(from) }, self.spot(to)));
        }
        self.send(sprite, to, self.fall_pace(), legs);
    }

    pub(super) fn enter(&mut self, at: Pos, dir: Dir, step: u32) {
        self.send(
            Sprite::default(),
            at,
            self.fall_pace(),
            vec![Leg::entering(step, self.rules.topology, at, Point::from(dir))],
        );
    }

    pub(super) fn rearrange(&mut self, moves: &[(Pos, Pos)]) {
        let action = self.stage.order.as_ref().and_then(|order| order.action());
        if let Some(&Action::Shift(line, by)) = action
            && self.kind == BeatKind::Move
            && self.rules.inputs.shifts.is_some()
            && self.length == 0.0
        {
            if self.stage.motion.displacement.is_none_or(|held| held.line != line || held.released.is_some()) {
                self.stage.hold_line(line, 0.0);
            }
            for (at, _) in moves {
                self.take_sprite(*at);
            }
            self.stage.release_line(by);
            self.sound(Sound::Swap);
            return self.lasts(SETTLING);
        }
        let (pace, sound) = match self.kind {
            BeatKind::Shuffle if self.stage.effects.reduced => (Pace::Eased(BELT), Sound::Shuffle),
            BeatKind::Shuffle => (Pace::Swirling(SHUFFLE), Sound::Shuffle),
            BeatKind::AfterMove => (Pace::Eased(BELT), Sound::Move),
            _ => (Pace::Eased(SWAP), Sound::Swap),
        };
        if self.kind == BeatKind::Shuffle && action.is_some_and(|action| !matches!(action, Action::Use(..))) {
            self.stage.messages.push(self.scene.level.words().get(Word::Shuffling).to_owned());
        }
        self.sound(sound);
        let grid = self.stage.board.grid();
        let short_way = |&(from, to): &(Pos, Pos)| grid.axis_between(from, to).map(|_| self.spot(to) - self.spot(from));
        let is_belt = self.kind != BeatKind::Shuffle
            && !self.is_drag()
            && moves.iter().filter_map(short_way).count() * 2 > moves.len();
        let legs_of = |place: usize| {
            let (from, to) = moves[place];
            // The tile at the end of a belt leaves as the one before it came, and enters as the next goes on.
            let [before, after] = [moves.len() - 1, 1].map(|on| short_way(&moves[(place + on) % moves.len()]));
            match (short_way(&moves[place]), before.or(after).zip(after.or(before))) {
                (None, Some((out, into))) if is_belt => {
                    Leg::through(0, grid.topology, (from, out), (to, into)).to_vec()
                }
                _ => vec![Leg::straight(0, self.departure(from), self.spot(to))],
            }
        };
        let legs: Vec<Vec<Leg>> = (0..moves.len()).map(legs_of).collect();
        let sprites: Vec<Sprite> = moves.iter().map(|&(from, _)| self.take_sprite(from)).collect();
        for ((&(_, to), sprite), legs) in moves.iter().zip(sprites).zip(legs) {
            self.send(sprite, to, pace, legs);
        }
    }

    pub(super) fn merge(&mut self, from: Pos, into: Pos, tile: Tile) {
        let [mover, host] = [from, into].map(|at| self.stage.board.at(at).piece.tile());
        host.inspect(|&host| self.keep_ghost(into, host, SLIDE, Exit::Cut));
        if let Some(mover) = mover {
            let mut sprite = self.take_sprite(from);
            let departure = self.legs_so_far(&mut sprite).first().map_or(self.spot(from), |leg| leg.from);
            self.send(sprite, into, Pace::Eased(SLIDE), vec![Leg::straight(0, departure, self.spot(into))]);
            self.keep_ghost(into, mover, SLIDE, Exit::Cut);
        }
        self.appear(into, tile, SLIDE, Birth::Pulse);
        self.effect(Kind::Flash(0.9), into, self.scene.art.glow(tile).faded(0.5), SLIDE, 0.3);
        self.sound(Sound::Merge);
        self.lasts(SLIDE + 0.03);
    }

    /// An undo tells only what each cell held. A tile that comes back is taken to be the nearest
    /// like it that went from its row or column, so that it slides home.
    pub(super) fn jump(&mut self, events: &[Event]) {
        let (mut went, mut came, mut posed) = (Vec::new(), Vec::new(), Vec::new());
        for event in events {
            let (at, old, new) = match *event {
                Event::Removed { at, tile } => (at, Some(tile), None),
                Event::Spawned { at, tile, .. } => (at, None, Some(tile)),
                Event::Changed { at, from, to } => (at, Some(from), Some(to)),
                Event::Posed { at, .. } => (at, None, None),
                _ => continue,
            };
            let is_single = |&tile: &Tile| !self.rules.kind(tile).can_join() && !self.rules.kind(tile).faces;
            if matches!(event, Event::Posed { .. }) || !old.iter().chain(&new).all(is_single) {
                posed.push(at);
            }
            went.extend(old.filter(is_single).map(|tile| (at, tile)));
            came.extend(new.filter(is_single).map(|tile| (at, tile)));
        }
        let slides = came.len().max(posed.len()) <= MOST_REWOUND && !self.stage.effects.reduced;
        let before = (slides && !posed.is_empty()).then(|| self.stage.board.clone());
        let mut arrivals = Vec::new();
        for (at, tile) in came {
            let distance = |place: &usize| (went[*place].0.x - at.x).abs() + (went[*place].0.y - at.y).abs();
            let alike = (0..went.len()).filter(|&place| went[place].1 == tile && went[place].0.dir_to(at).is_some());
            let source = (slides && self.rules.kind(tile).layer == Layer::Main).then(|| alike.min_by_key(distance));
            let source = source.flatten().filter(|place| distance(place) <= 3);
            arrivals.push((at, tile, source.map(|place| went.swap_remove(place).0)));
        }
        went.into_iter().for_each(|(at, tile)| self.keep_ghost(at, tile, 0.0, Exit::Fade));
        for (at, tile, source) in arrivals {
            match source.map(|from| Leg::straight(0, self.spot(from), self.spot(at))) {
                Some(leg) => self.send(Sprite::default(), at, Pace::Eased(REWIND), vec![leg]),
                None => self.appear(at, tile, 0.0, Birth::Grow),
            }
            self.lasts(REWIND);
        }
        events.iter().for_each(|event| event.apply(&mut self.stage.board, self.rules));
        before.inspect(|before| self.bring_bodies_back(before, &posed));
    }
}
