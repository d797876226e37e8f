//! Turning the events of one beat into motion, as they are applied to the board.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Stage;
use super::effects::Kind;
use crate::engine::{Action, Beat, BeatKind, CounterId, Event, Goal, Puzzle, Reason, Rules, SCORE};
use crate::grid::{Layer, Pos, Tile};
use crate::level::Word;
use crate::source::printable;
use crate::view::board::Scene;
use crate::view::board::camera::{extent, spot};
use crate::view::board::motion::{BIRTH, Birth, Exit, Ghost, Sprite, VANISHING};
use crate::view::board::scene::Figure;
use crate::view::{Colour, Point, Sound, theme};

/// A beat with more events than this is shown at once.
const MOST_ANIMATED: usize = 6000;
/// What a cascade earns from its third wave on.
const CHEERS: [Word; 5] = [Word::Cheer1, Word::Cheer2, Word::Cheer3, Word::Cheer4, Word::Cheer5];

/// One beat, or one fall, being set in motion. Times are seconds from its start.
pub(super) struct Shot<'a> {
    pub stage: &'a mut Stage,
    pub scene: &'a Scene,
    pub rules: &'a Rules,
    pub start: f32,
    /// How long the next must wait.
    pub length: f32,
    pub kind: BeatKind,
    /// When a blast reaches a cell.
    pub reached: FxHashMap<Pos, f32>,
    /// The cell of the last blast, which gets the credit for the points that follow.
    pub blaster: Option<Pos>,
    /// Where the tiles of a group go, if it leaves a special.
    gathering: FxHashMap<Pos, Pos>,
    /// Where changes spread from, outside a wave.
    ripple: Option<Pos>,
    points: BTreeMap<Pos, (i64, Colour)>,
    /// The cells of the pieces that are going, as they looked while they were whole.
    parts: FxHashMap<Pos, Figure>,
}

impl<'a> Shot<'a> {
    pub fn new(stage: &'a mut Stage, scene: &'a Scene, start: f32) -> Self {
        Self {
            stage,
            scene,
            rules: &scene.level.puzzle.rules,
            start,
            length: 0.0,
            kind: BeatKind::Move,
            reached: FxHashMap::default(),
            blaster: None,
            gathering: FxHashMap::default(),
            ripple: None,
            points: BTreeMap::new(),
            parts: FxHashMap::default(),
        }
    }

    /// Tells how long the next must wait.
    pub fn play(mut self, beats: &[Beat]) -> f32 {
        for (step, beat) in (0..).zip(beats) {
            self.kind = beat.kind;
            if let Some(&Event::BoardBegins(number)) = beat.events.first() {
                self.begin_board(number, &beat.events);
            } else if beat.events.len() > MOST_ANIMATED {
                self.stage.motion.sprites.clear();
                beat.events.iter().for_each(|event| event.apply(&mut self.stage.board, self.rules));
            } else if beat.kind == BeatKind::Jump {
                self.jump(&beat.events);
            } else {
                self.prepare(&beat.events);
                for event in &beat.events {
                    self.show(event, step, &beat.events);
                    event.apply(&mut self.stage.board, self.rules);
                }
            }
        }
        for (at, (points, colour)) in std::mem::take(&mut self.points) {
            // With no sign, points would pass for the label of a numbered tile.
            let sign = if points > 0 { "+" } else { "" };
            let text = Kind::Text(
                format!("{sign}{}", self.scene.level.words().number(points)),
                if points.abs() >= 200 { 0.58 } else { 0.46 },
            );
            self.effect(text, at, colour, self.delay(at) + 0.08, 0.9);
        }
        if let BeatKind::Wave(number) = self.kind {
            self.cheer(number);
        }
        self.length
    }

    pub fn spot(&self, at: Pos) -> Point {
        spot(self.rules.topology, at)
    }

    /// The spot at the middle of the board.
    pub fn middle(&self) -> Point {
        extent(self.stage.board.grid()) * 0.5
    }

    /// The board on show, with its gravity of the moment.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.stage.status.in_play(&self.scene.level)
    }

    /// The one that is being shown.
    pub fn action(&self) -> Option<&Action> {
        self.stage.order.as_ref()?.action()
    }

    pub fn lasts(&mut self, seconds: f32) {
        self.length = self.length.max(seconds);
    }

    pub fn sound(&mut self, sound: Sound) {
        if !self.stage.sounds.contains(&sound) {
            self.stage.sounds.push(sound);
        }
    }

    pub fn effect(&mut self, kind: Kind, at: Pos, colour: Colour, delay: f32, life: f32) {
        self.stage.effects.add(kind, spot(self.rules.topology, at), colour, self.start + delay, life);
    }

    /// When something happens to a cell.
    pub fn delay(&self, at: Pos) -> f32 {
        let rippled = self.ripple.map(|from| ((self.spot(at) - self.spot(from)).length() * 0.022).min(0.35));
        // A piece goes whole.
        let rippled =
            rippled.filter(|_| !self.rules.main_kind(self.stage.board.at(at)).is_some_and(|kind| kind.is_body));
        self.reached.get(&at).copied().or(rippled).unwrap_or(0.0)
    }

    fn prepare(&mut self, events: &[Event]) {
        let changed =
            events.iter().filter_map(|event| if let Event::Changed { at, .. } = event { Some(*at) } else { None });
        if !matches!(self.kind, BeatKind::Wave(_)) {
            let tapped = match self.action() {
                Some(Action::Tap(at)) => changed.clone().find(|changed| changed == at),
                _ => None,
            };
            self.ripple = tapped.or(changed.min());
            return;
        }
        let born = events.iter().filter_map(|event| match *event {
            Event::Spawned { at, tile, .. } if self.rules.kind(tile).layer == Layer::Main => Some(at),
            _ => None,
        });
        let born: Vec<Pos> = born.collect();
        for event in events {
            if let Event::Matched { cells, .. } = event
                && let Some(&special) = born.iter().find(|at| cells.contains(at))
            {
                self.gathering.extend(cells.iter().map(|&at| (at, special)));
            }
        }
    }

    pub(super) fn show(&mut self, event: &Event, step: u32, all: &[Event]) {
        match *event {
            Event::Moved { from, to } => self.carry(from, to, step),
            Event::Rearranged(ref moves) => self.rearrange(moves),
            Event::Slid { ref route, .. } => self.slide(event, route),
            Event::Turned { pivot, turns, .. } => self.turn(event.moves(self.rules), pivot, turns),
            Event::Spawned { at, entering: None, tile }
                if self.kind == BeatKind::Move
                    && self.rules.kind(tile).layer == Layer::Main
                    && matches!(self.action(), Some(Action::Drop(..))) =>
            {
                self.land(at)
            }
            Event::Merged { from, into, tile } => self.merge(from, into, tile),
            Event::Spawned { at, entering: Some(dir), .. } => self.enter(at, dir, step),
            Event::Spawned { at, tile, entering: None } => self.spawn(at, tile),
            Event::Removed { at, tile } => self.remove(at, tile, all.len()),
            Event::Changed { at, from, to } => self.change(at, from, to),
            Event::Fired { at, tile, ref blast, ref cells } => self.fire(at, tile, blast, cells),
            Event::Counted { counter, by, at, reason } => self.count(counter, by, at, reason),
            Event::Message(ref text) => {
                self.stage.messages.push(printable(self.scene.level.words().script(text, None)))
            }
            Event::Sound(sound) => self.stage.sounds.push(sound),
            Event::Withstood { at, tile } => self.withstand(at, tile),
            Event::Gave { at, tile } => self.credit(at, tile, self.delay(at)),
            Event::Unlocked { from, key, at } => self.unlock(from, key, at),
            Event::Finale => self.begin_finale(),
            Event::MoveSpent => self.stage.status.moves += 1,
            Event::HitHookRan(_) | Event::Lost(_) => {}
            Event::BoardDone => self.finish_board(),
            Event::Shaped { .. } | Event::BoardBegins(_) => {}
            Event::Numbered { .. } | Event::Posed { .. } | Event::Matched { .. } | Event::HookRan(_) => {}
        }
    }

    /// Keeps a tile on the screen until it `leaves`.
    pub fn keep_ghost(&mut self, at: Pos, tile: Tile, leaves: f32, exit: Exit) {
        let layer = self.rules.kind(tile).layer;
        let sprite = self.stage.motion.sprites.remove(&(layer, at)).unwrap_or_default();
        let (rules, board) = (self.rules, &self.stage.board);
        let figure = |at: Pos| Figure::of(rules, board, at, layer, &|_| false);
        if let Some(index) = board
            .find(at)
            .filter(|_| layer == Layer::Main && rules.is_part(board.at(at)) && !self.parts.contains_key(&at))
        {
            let cells = rules.body_at(board, index).into_iter().map(|at| board.grid().pos(at));
            self.parts.extend(cells.filter_map(|at| Some((at, figure(at)?))));
        }
        let part = if layer == Layer::Main { self.parts.remove(&at) } else { None };
        let figure = part.or_else(|| figure(at)).filter(|figure| figure.tile == tile).unwrap_or(Figure::plain(tile));
        let ghost = Ghost { figure, home: self.spot(at), sprite, leaves: self.start + leaves, exit };
        self.stage.motion.ghosts.push(ghost);
    }

    pub fn appear(&mut self, at: Pos, tile: Tile, delay: f32, birth: Birth) {
        let sprite = Sprite { track: None, birth: Some((self.start + delay, birth)) };
        self.stage.motion.sprites.insert((self.rules.kind(tile).layer, at), sprite);
    }

    fn spawn(&mut self, at: Pos, tile: Tile) {
        let is_special = self.gathering.contains_key(&at) && self.rules.kind(tile).layer == Layer::Main;
        let in_wave = matches!(self.kind, BeatKind::Wave(_));
        let delay = self.delay(at) + if in_wave { VANISHING * 0.8 } else { 0.0 };
        self.appear(at, tile, delay, if is_special { Birth::Pulse } else { Birth::Grow });
        self.credit_floor(tile);
        self.lasts(delay + BIRTH * if in_wave { 0.8 } else { 0.4 });
        if is_special {
            self.effect(Kind::Ring(1.1), at, self.scene.art.glow(tile), delay, 0.4);
            self.effect(Kind::Flash(1.4), at, self.scene.art.glow(tile).lighter(0.4).faded(0.6), delay, 0.4);
            self.sound(Sound::Merge);
        } else if self.kind == BeatKind::Move && self.stage.sounds.is_empty() {
            self.sound(Sound::Land);
        }
    }

    fn remove(&mut self, at: Pos, tile: Tile, crowd: usize) {
        let (delay, layer) = (self.delay(at), self.rules.kind(tile).layer);
        if self.kind == BeatKind::Move && self.rules.is_players_own(tile) {
            self.keep_ghost(at, tile, 0.0, Exit::Fade);
            return self.sound(Sound::Select);
        }
        let exit = match self.gathering.get(&at) {
            _ if layer != Layer::Main || self.stage.effects.reduced => Exit::Fade,
            Some(&special) => Exit::Gather(self.spot(special)),
            None => Exit::Burst,
        };
        let counts = self.is_first_part(at, tile);
        self.keep_ghost(at, tile, delay, exit);
        let wave = if let BeatKind::Wave(number) = self.kind { number.min(5) as usize } else { 0 };
        let (spot, sparks) = (self.spot(at), if crowd > 80 { 3 } else { 5 + wave });
        self.stage.effects.burst(spot, self.scene.art.glow(tile), self.start + delay, sparks);
        if counts {
            self.credit(at, tile, delay);
        }
        if wave > 0 || self.stage.board.walker().is_none() {
            self.lasts(delay + VANISHING);
        }
        if wave == 0 {
            self.sound(Sound::Collect);
        }
    }

    fn change(&mut self, at: Pos, from: Tile, to: Tile) {
        let (delay, counts) = (self.delay(at), self.is_first_part(at, from));
        self.keep_ghost(at, from, delay, Exit::Cut);
        self.appear(at, to, delay, Birth::Pulse);
        self.lasts(delay + BIRTH * 0.6);
        match self.kind {
            BeatKind::Wave(_) if self.rules.kind(from).becomes == Some(to) => {
                let spot = self.spot(at);
                self.stage.effects.burst(spot, self.scene.art.glow(from), self.start + delay, 5);
                if counts {
                    self.credit(at, from, delay);
                }
            }
            // A tile that a blast has turned into a special is seen before it fires.
            BeatKind::Wave(_) => drop(self.reached.insert(at, delay + 0.35)),
            _ if self.stage.is_finale => {
                self.effect(Kind::Ring(1.1), at, self.scene.art.glow(to), delay, 0.4);
                self.sound(Sound::Collect);
            }
            _ => self.sound(Sound::Select),
        }
    }

    fn begin_finale(&mut self) {
        let text = Kind::Text(self.scene.level.words().get(Word::Finale).to_owned(), 1.0);
        let middle = self.middle();
        self.stage.effects.add(text, middle, theme::GOLD, self.start, 1.9);
        self.stage.is_finale = true;
        self.sound(Sound::Star(2));
        self.lasts(1.3);
    }

    /// A piece counts once, with the first of its cells to go. A single tile is its own first part.
    fn is_first_part(&self, at: Pos, tile: Tile) -> bool {
        self.rules.kind(tile).layer != Layer::Main || !self.parts.contains_key(&at)
    }

    fn withstand(&mut self, at: Pos, tile: Tile) {
        let delay = self.delay(at);
        if !self.rules.kind(tile).is_body {
            self.keep_ghost(at, tile, delay, Exit::Cut);
            self.appear(at, tile, delay, Birth::Pulse);
        }
        self.effect(Kind::Ring(0.9), at, self.scene.art.glow(tile), delay, 0.35);
        self.sound(Sound::Collect);
        self.lasts(delay + BIRTH * 0.6);
    }

    /// Counts down the goals that want a tile. The status after the move has the last word.
    fn credit(&mut self, at: Pos, tile: Tile, delay: f32) {
        let peels = self.rules.kind(tile).peels;
        for (number, goal) in self.puzzle().goals.iter().enumerate() {
            let counts =
                goal.tiles().is_some_and(|tiles| tiles.has(tile)) && (!peels || matches!(goal, Goal::Clear { .. }));
            if counts && self.count_down(number) && !peels {
                self.effect(Kind::GoalFlight(tile, number), at, Colour::WHITE, delay + 0.1, 0.55);
            }
        }
    }

    /// Counts down the goals that want a floor spread.
    fn credit_floor(&mut self, tile: Tile) {
        for (number, goal) in self.puzzle().goals.iter().enumerate() {
            if matches!(goal, Goal::Spread { floor, .. } if floor.tiles.has(tile)) {
                self.count_down(number);
            }
        }
    }

    /// Tells whether the goal had that far to go in this move.
    fn count_down(&mut self, goal: usize) -> bool {
        let (status, destination) = (&mut self.stage.status, &self.stage.destination);
        let least = if destination.board == status.board { destination.goals[goal] } else { 0 };
        let goes_down = status.goals[goal] > least;
        status.goals[goal] -= i64::from(goes_down);
        goes_down
    }

    fn count(&mut self, counter: CounterId, by: i64, at: Option<Pos>, reason: Reason) {
        let (goals, status) = (&self.puzzle().goals, &mut self.stage.status);
        status.counters[counter] = status.counters[counter].saturating_add(by);
        for (left, goal) in status.goals.iter_mut().zip(goals) {
            if let Goal::Reach { counter, target } = *goal {
                *left = target.saturating_sub(status.counters[counter]).max(0);
            }
        }
        if reason == Reason::MovesLeft && at.is_none() {
            let (text, middle) = (self.scene.level.words().count(Word::MovesBonus, by), self.middle());
            self.stage.effects.add(Kind::Text(text, 0.62), middle + Point::new(0.0, 1.0), theme::GOLD, self.start, 1.3);
            self.lasts(0.7);
        }
        if let Some(at) = at.filter(|_| counter == SCORE && self.rules.counters[SCORE].label.is_some()) {
            let tile = self.stage.board.at(at).piece.tile().filter(|_| matches!(reason, Reason::Pattern(_)));
            let colour = tile.map_or(theme::TEXT, |tile| self.scene.art.glow(tile).lighter(0.65));
            let (points, _) = self.points.entry(self.blaster.unwrap_or(at)).or_insert((0, colour));
            *points = points.saturating_add(by);
        }
    }

    fn cheer(&mut self, wave: u32) {
        self.sound(Sound::Clear(wave.saturating_sub(1).min(u8::MAX.into()) as u8));
        if let Some(rank) = (wave as usize).checked_sub(3).filter(|&rank| rank < CHEERS.len() && !self.stage.is_finale)
        {
            let text = Kind::Text(self.scene.level.words().get(CHEERS[rank]).to_owned(), 0.9 + 0.07 * rank as f32);
            let middle = self.middle();
            self.stage.effects.add(text, middle, theme::JEWELS[rank + 1].lighter(0.6), self.start, 0.75);
        }
    }
}
