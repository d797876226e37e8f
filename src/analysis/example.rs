//! A few moves on a small board that show what an element does. The engine finds them by trying deals, so every script
//! has examples, and none can say what its rules do not do.

use std::sync::Arc;

use crate::engine::{
    Action, ActionList, Beat, BeatKind, Body, Chance, Event, Hook, HookSet, Limits, Puzzle, Rules, Setup, Slot,
    TerrainPlan, WhenStuck,
};
use crate::grid::{Cell, Colour, Dir, Grid, Index, Layer, Pos, Tile, Traits};
use crate::level::{Element, Level};

const SIDE: i32 = 5;
/// Fewer make long cascades, and more make large groups rare.
const COLOURS: usize = 4;
/// The plainest of so many finds is shown.
const FINDS: usize = 8;
const MOST_DEALS: u64 = 400;

pub(crate) struct Example {
    pub level: Arc<Level>,
    pub seed: u64,
    pub actions: Vec<Action>,
}

/// What an example must show.
#[derive(Clone, Copy)]
enum Topic {
    Matches(usize),
    /// A pattern makes the tile.
    Made(Tile),
    Spreads(Tile),
    /// The tile is hit, fires or leaves.
    Acts(Tile),
    Booster(usize),
    Carries,
    Teleports,
}

/// Those of an element, in the order in which a player meets them. The thread needs a large stack.
pub(crate) fn of(level: &Level, element: Element) -> Vec<Example> {
    let rules = &level.puzzle.rules;
    if let (Element::Tile(tile), Some(walking)) = (element, rules.inputs.walking) {
        return Vec::from_iter(meets_walker(rules, tile).then(|| walk(level, walking.walker, tile)).flatten());
    }
    topics(rules, element).into_iter().filter_map(|topic| search(level, topic)).collect()
}

/// Whether there is anything to look for.
pub(crate) fn is_possible(rules: &Rules, element: Element) -> bool {
    match (element, rules.inputs.walking) {
        (Element::Tile(tile), Some(_)) => meets_walker(rules, tile),
        _ => !topics(rules, element).is_empty(),
    }
}

fn meets_walker(rules: &Rules, tile: Tile) -> bool {
    let kind = rules.kind(tile);
    kind.pushable || kind.picked_into.is_some() || kind.opens_with.is_some()
}

fn topics(rules: &Rules, element: Element) -> Vec<Topic> {
    match element {
        _ if rules.patterns.is_empty() || !rules.deals() => Vec::new(),
        Element::Pattern(number) => vec![Topic::Matches(number)],
        Element::Booster(number) => vec![Topic::Booster(number)],
        Element::Conveyor => vec![Topic::Carries],
        Element::Portal => vec![Topic::Teleports],
        Element::Wall => Vec::new(),
        Element::Tile(tile) => {
            let kind = rules.kind(tile);
            let is_made = rules.patterns.iter().flat_map(|pattern| &pattern.creates).flatten().any(|&it| it == tile);
            let spreads = kind.spreads || kind.is_carried();
            let is_plain = kind.piece.is(Traits::PLAIN) && kind.layer == Layer::Main && !kind.fixed;
            let acts = !is_plain && (kind.lasts || !rules.is_permanent(tile));
            let topics = [(is_made, Topic::Made(tile)), (spreads, Topic::Spreads(tile)), (acts, Topic::Acts(tile))];
            topics.into_iter().filter(|&(applies, _)| applies).map(|(_, topic)| topic).collect()
        }
    }
}

/// A small board of a level's rules, with nothing to win or lose.
struct Miniature {
    rules: Rules,
    grid: Grid,
    slots: Vec<Slot>,
    terrain: TerrainPlan,
}

impl Miniature {
    fn new(level: &Level, height: i32, slot: Slot) -> Self {
        let mut rules = level.puzzle.rules.clone();
        let mut hooks = HookSet::default();
        let decides = |hook: &Hook| matches!(hook, Hook::Start | Hook::IsWon | Hook::IsLost | Hook::Tick);
        rules.hooks.iter().filter(|hook| !decides(hook)).for_each(|hook| hooks.insert(hook));
        (rules.hooks, rules.goals, rules.finale, rules.real_time) = (hooks, Vec::new(), None, None);
        (rules.when_stuck, rules.guide) = (WhenStuck::Wait, Default::default());
        rules.counters.iter_mut().for_each(|counter| (counter.lose_at, counter.label) = (None, None));
        if rules.refill.is_possible() {
            rules.refill = Chance::CERTAIN;
        }
        let grid = Grid { width: SIDE, height, topology: rules.topology };
        Self { rules, grid, slots: vec![slot; grid.area()], terrain: TerrainPlan::default() }
    }

    /// Deals only a few plain colours, with these among them.
    fn deal(&mut self, wanted: &[Colour]) {
        let is_dealt = |&tile: &Tile| self.rules.kind(tile).deal_weight > 0.0;
        let is_plain = |&tile: &Tile| self.rules.kind(tile).piece.is(Traits::PLAIN);
        let mut dealt = Vec::from_iter(wanted.iter().filter_map(|&colour| self.rules.tile_of(colour)));
        let others = self.rules.colours.iter().copied().filter(is_dealt).filter(is_plain);
        dealt.extend(Vec::from_iter(others.filter(|tile| !dealt.contains(tile))));
        dealt.truncate(COLOURS);
        for (number, kind) in self.rules.tiles.iter_mut().enumerate() {
            let weight = f64::from(dealt.contains(&Tile::new(number)));
            // A refill that brought more specials would steal the show.
            (kind.deal_weight, kind.refill_weight) = (weight, if kind.blast.is_some() { 0.0 } else { weight });
        }
    }

    fn put(&mut self, first: Pos, tile: Tile) {
        let (kind, body) = (self.rules.kind(tile), Body::of_tile(tile, &self.rules));
        for (at, &(_, part)) in body.positions(self.grid.topology, first).zip(body.cells()) {
            if !self.grid.contains(at) {
                continue;
            }
            let slot = &mut self.slots[self.grid.ordinal(at)];
            *slot = match kind.layer {
                Layer::Main => {
                    Slot::given(self.rules.with_main(slot.cell, Cell { number: kind.countdown.unwrap_or(0), ..part }))
                }
                layer => Slot { cell: self.rules.with_tile(slot.cell, layer, Some(tile)), ..*slot },
            };
        }
    }

    /// Puts a tile where it is well seen, with whatever it cannot be shown without.
    fn feature(&mut self, tile: Tile) {
        let kind = self.rules.kind(tile).clone();
        let size = kind.shape.iter().map(|offset| offset.r + 1).max().unwrap_or(1);
        let row = match () {
            () if kind.fixed => SIDE - size,
            () if kind.exits => SIDE - 2,
            () => SIDE / 2,
        };
        self.put(Pos::new((SIDE - size) / 2, row), tile);
        if let Some(&locked) = kind.unlocks.first() {
            self.put(Pos::new(SIDE - 1, SIDE - 1), locked);
        }
        let key = self.rules.kinds().find(|(_, key)| key.unlocks.contains(&tile)).map(|(key, _)| key);
        key.inspect(|&key| self.put(Pos::new(1, 1), key));
    }

    fn index(&self, x: i32, y: i32) -> Index {
        self.grid.index(Pos::new(x, y)).unwrap_or_default()
    }

    fn into_level(self, level: &Level) -> Option<Arc<Level>> {
        let Self { rules, grid, slots, terrain } = self;
        let setup = Setup {
            grid,
            slots,
            terrain,
            clues: Arc::default(),
            goals: Vec::new(),
            shares_goals: false,
            limits: Limits::default(),
            boosters: vec![1; rules.inputs.boosters.len()],
            place: None,
            later: Vec::new(),
        };
        let mut small = level.with_puzzle(Puzzle::new(rules, setup).ok()?);
        (small.view, small.scenery) = (None, None);
        Some(Arc::new(small))
    }
}

/// The walker goes along a row, and meets the tile.
fn walk(level: &Level, walker: Tile, tile: Tile) -> Option<Example> {
    let (rules, mut small) = (&level.puzzle.rules, Miniature::new(level, 1, Slot::given(Cell::EMPTY)));
    let needed = rules.kind(tile).opens_with;
    let key = rules.kinds().find(|(_, kind)| needed.is_some() && kind.picked_into == needed).map(|(key, _)| key);
    let under_walker = level.puzzle.layout.walker().and_then(|at| level.puzzle.layout.cell(at).floor);
    let place = rules.goals.iter().find_map(|goal| goal.place_of(tile));
    (0..SIDE)
        .zip(under_walker.filter(|_| place.is_none()).into_iter().cycle())
        .for_each(|(x, it)| small.put(Pos::new(x, 0), it));
    for (x, tile) in [(0, Some(walker)), (1, key), (2, Some(tile)), (SIDE - 1, place)] {
        tile.inspect(|&tile| small.put(Pos::new(x, 0), tile));
    }
    let level = small.into_level(level)?;
    Some(Example { level, seed: 0, actions: vec![Action::Go(Dir::Right); 3] })
}

fn search(level: &Level, topic: Topic) -> Option<Example> {
    let level = miniature_for(level, topic).into_level(level)?;
    let (mut game, mut legal, mut finds) = (level.new_game().ok()?, ActionList::default(), Vec::new());
    game.watch(true);
    for seed in 0..MOST_DEALS {
        if finds.len() >= FINDS {
            break;
        }
        game.start(seed).ok()?;
        game.take_beats();
        if let Topic::Booster(_) = topic { game.legal_boosts(&mut legal) } else { game.legal_actions(&mut legal) }
            .ok()?;
        for action in legal.iter().filter(|action| topic.admits(action, &level.puzzle)) {
            let undo = game.apply(&action).ok()?;
            let beats = game.take_beats();
            finds.extend(topic.is_shown(&beats, &level.puzzle).then(|| (clutter(&beats, &action), seed, action)));
            game.undo(&undo);
            game.take_beats();
        }
    }
    let (_, seed, action) = finds.into_iter().min_by_key(|&(clutter, ..)| clutter)?;
    Some(Example { level, seed, actions: vec![action] })
}

fn miniature_for(level: &Level, topic: Topic) -> Miniature {
    let (mut small, rules) = (Miniature::new(level, SIDE, Slot::DEALT), &level.puzzle.rules);
    let colours = match topic {
        Topic::Made(tile) | Topic::Acts(tile) => {
            let is_dealt = |&colour: &Colour| rules.tile_of(colour).is_some_and(|it| rules.kind(it).deal_weight > 0.0);
            Vec::from_iter([rules.kind(tile).colour, rules.kind(tile).hit_by_colour].into_iter().filter(is_dealt))
        }
        Topic::Matches(number) => rules.patterns[number].only.clone().unwrap_or_default(),
        _ => Vec::new(),
    };
    small.deal(&colours);
    match topic {
        Topic::Spreads(tile) | Topic::Acts(tile) => small.feature(tile),
        Topic::Carries => small.terrain.conveyors = vec![(0..SIDE).map(|x| small.index(x, SIDE - 1)).collect()],
        Topic::Teleports => {
            // Two boards side by side, of which the left one drains into the right.
            (0..SIDE).for_each(|y| small.slots[small.grid.ordinal(Pos::new(1, y))] = Slot::given(Cell::GAP));
            small.terrain.portals = vec![(small.index(0, SIDE - 1), small.index(2, 0))];
        }
        Topic::Matches(_) | Topic::Made(_) | Topic::Booster(_) => {}
    }
    small
}

/// How much there is to distract, and how far from the middle the action is.
fn clutter(beats: &[Beat], action: &Action) -> (usize, i32) {
    let matches = beats.iter().flat_map(|beat| &beat.events).filter(|event| matches!(event, Event::Matched { .. }));
    let cell = if let &Action::Swap(at, _) | &Action::Tap(at) = action { at } else { Pos::new(SIDE / 2, SIDE / 2) };
    (matches.count(), (cell.x - SIDE / 2).abs() + (cell.y - SIDE / 2).abs())
}

impl Topic {
    fn admits(self, action: &Action, puzzle: &Puzzle) -> bool {
        let Self::Booster(number) = self else { return true };
        matches!(action, Action::Use(name, cells) if *name == puzzle.rules.inputs.boosters[number].name
            && cells.first().is_none_or(|&at| at == Pos::new(SIDE / 2, SIDE / 2)))
    }

    fn is_shown(self, beats: &[Beat], puzzle: &Puzzle) -> bool {
        let is_topic = |beat: &Beat, event: &Event| match (self, event) {
            (Self::Matches(wanted), &Event::Matched { pattern, .. }) => {
                pattern == wanted && beat.kind == BeatKind::Wave(1)
            }
            (Self::Made(wanted), &Event::Spawned { tile, entering: None, .. }) => {
                tile == wanted && beat.kind == BeatKind::Wave(1)
            }
            (Self::Spreads(wanted), &Event::Spawned { tile, .. } | &Event::Changed { to: tile, .. }) => tile == wanted,
            (
                Self::Acts(wanted),
                &Event::Removed { tile, .. } | &Event::Changed { from: tile, .. } | &Event::Withstood { tile, .. },
            ) => tile == wanted && (beat.kind == BeatKind::Wave(1) || puzzle.rules.kind(tile).exits),
            (Self::Teleports, &Event::Moved { from, to }) => {
                puzzle.terrain.plan.portals.iter().any(|&(a, b)| [a, b].map(|at| puzzle.grid().pos(at)) == [from, to])
            }
            (Self::Booster(_) | Self::Carries, _) => true,
            _ => false,
        };
        beats.iter().any(|beat| beat.events.iter().any(|event| is_topic(beat, event)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::catalogue;
    use crate::play::Session;

    #[test]
    fn every_element_of_the_bundled_levels_that_does_something_has_its_examples() {
        let mut done = Vec::new();
        for listing in catalogue::bundled().into_iter().flat_map(|pack| pack.levels) {
            let level = Level::open(&listing.name).unwrap();
            let rules = &level.puzzle.rules;
            for element in Element::all_of(&level.puzzle).into_iter().filter(|&it| is_possible(rules, it)) {
                let name = match element {
                    Element::Tile(tile) => rules.kind(tile).form().unwrap_or(rules.name(tile)).to_owned(),
                    other => format!("{other:?}"),
                };
                if !done.contains(&(listing.rules.clone(), name.clone())) {
                    let examples = of(&level, element);
                    assert_eq!(examples.len(), topics(rules, element).len().max(1), "{name} of {}", listing.name);
                    for Example { level, seed, actions } in examples {
                        let mut session = Session::new(level, seed).unwrap();
                        actions.iter().for_each(|action| session.apply(action).unwrap());
                    }
                    done.push((listing.rules.clone(), name));
                }
            }
        }
        assert!(done.len() > 50, "{done:?}");
    }
}
