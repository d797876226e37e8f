//! Goals that the tables show cannot be met.

use super::LevelText;
use crate::engine::{Causes, Family, Goal, Hook, Puzzle, SCORE, TileSet};
use crate::grid::Tile;
use crate::level::Level;
use crate::source::{Diagnostic, Diagnostics, counted};

pub(super) fn check(level: &Level, text: &LevelText, found: &mut Diagnostics) {
    let rules = &level.puzzle.rules;
    // A hook can bring, take or count anything.
    if rules.hooks.iter().any(|hook| !matches!(hook, Hook::IsWon | Hook::IsLost)) {
        return;
    }
    for (number, goal) in level.puzzle.all_goals() {
        let puzzle = level.puzzle.board(number);
        let place = match goal {
            // Counters carry over from the boards before.
            Goal::Reach { .. } if number > 0 => continue,
            _ if number > 0 => None,
            Goal::Reach { counter: SCORE, .. } => text.place(&["goals", "score"]),
            Goal::Reach { counter, .. } => text.place(&["goals", "counters", &rules.counters[*counter].name]),
            Goal::Collect { name, .. } => text.place(&["goals", "collect", name]),
            Goal::Clear { .. } => text.place(&["goals", "clear"]),
            Goal::Spread { .. } => text.place(&["goals", "spread"]),
            Goal::Own(_)
            | Goal::Together { .. }
            | Goal::InOrder
            | Goal::Arrive { .. }
            | Goal::Joined { .. }
            | Goal::Solve(_) => None,
        };
        if let Some((problem, help)) = Supply::of(puzzle).problem(goal) {
            let warning = Diagnostic::warning(format!("the goal \"{}\" {problem}", goal.describe(rules)));
            found.push(warning.at(place.as_ref().or(puzzle.place.as_ref())).help(help));
        }
    }
}

/// At most how many of each tile a whole game can see.
struct Supply<'a> {
    puzzle: &'a Puzzle,
    /// By tile; `i64::MAX` where there is no end to them.
    most: Vec<i64>,
}

impl<'a> Supply<'a> {
    fn of(puzzle: &'a Puzzle) -> Self {
        let rules = &puzzle.rules;
        let mut most: Vec<i64> = rules.kinds().map(|(tile, _)| puzzle.layout.count(tile).into()).collect();
        puzzle.deal.tiles().for_each(|tile| most[tile.number()] += puzzle.dealt.len() as i64);
        let entries = puzzle.terrain.entries.iter().filter(|_| rules.refill.is_possible());
        let refilled = entries.flat_map(|entry| entry.weights.as_ref().unwrap_or(&puzzle.refill).tiles());
        let for_trays = puzzle.refill.tiles().filter(|_| !rules.inputs.trays.is_empty());
        refilled
            .chain(for_trays)
            .chain(rules.pairs.iter().filter_map(|pair| pair.leaves))
            .for_each(|tile| most[tile.number()] = i64::MAX);

        // What one tile leads to, in any number: a pattern's special, or more of itself.
        let mut leads_to: Vec<(Tile, Tile)> = Vec::new();
        for (tile, kind) in rules.kinds() {
            let created = rules.patterns.iter().filter_map(|pattern| pattern.creates.get(usize::from(kind.colour)));
            let left = kind.becomes.filter(|_| !kind.peels);
            leads_to.extend(
                created
                    .flatten()
                    .copied()
                    .chain(left)
                    .chain(kind.gives.iter().copied())
                    .chain(kind.spreads.then_some(tile))
                    .map(|to| (tile, to)),
            );
        }
        // A thicker tile is declared after the one inside it.
        for (number, kind) in rules.tiles.iter().enumerate().rev() {
            if let Some(inner) = kind.becomes.filter(|_| kind.peels) {
                most[inner.number()] = most[inner.number()].saturating_add(most[number]);
            }
        }
        while let Some(&(_, to)) =
            leads_to.iter().find(|(from, to)| most[from.number()] > 0 && most[to.number()] < i64::MAX)
        {
            let inside = |&tile: &Tile| rules.kind(tile).becomes.filter(|_| rules.kind(tile).peels);
            std::iter::successors(Some(to), inside).for_each(|tile| most[tile.number()] = i64::MAX);
        }
        Self { puzzle, most }
    }

    fn total(&self, tiles: impl Iterator<Item = Tile>) -> i64 {
        tiles.fold(0, |total, tile| total.saturating_add(self.most[tile.number()]))
    }

    /// Whether a tile can ever leave the board.
    fn can_go(&self, tile: Tile) -> bool {
        let (rules, kind) = (&self.puzzle.rules, self.puzzle.rules.kind(tile));
        let is_paired = rules.pairs.iter().any(|pair| pair.first.has(tile) || pair.second.has(tile));
        let has_no_exit = kind.exits && !self.puzzle.terrain.links.iter().any(|link| link.is_exit);
        let mut of_its_colour = rules.kinds().filter(|(_, other)| other.colour == kind.hit_by_colour);
        let has_colour = kind.hit_by_colour == 0 || of_its_colour.any(|(other, _)| self.most[other.number()] > 0);
        is_paired || !rules.is_permanent(tile) && !has_no_exit && has_colour
    }

    fn problem(&self, goal: &Goal) -> Option<(String, &'static str)> {
        let rules = &self.puzzle.rules;
        let too_few = |name: &str, most: i64| match most {
            0 => (
                format!("cannot be met: no `{name}` is on the board, and none ever comes"),
                "draw some on the map, or give it a weight",
            ),
            _ => {
                (format!("cannot be met: there can be only {most} `{name}`"), "draw more on the map, or ask for fewer")
            }
        };
        let lasting =
            |tiles: &TileSet| tiles.iter().find(|&tile| self.puzzle.layout.count(tile) > 0 && !self.can_go(tile));
        match goal {
            Goal::Collect { name, tiles, .. } | Goal::Clear { name, tiles }
                if let Some(colour) = lasting(tiles).and_then(|tile| rules.tile_of(rules.kind(tile).hit_by_colour)) =>
            {
                let problem =
                    format!("cannot be met: only `{}` hits `{name}`, and none ever comes", rules.name(colour));
                Some((problem, "give that colour a weight, or use a blocker of another"))
            }
            Goal::Collect { name, tiles, .. } | Goal::Clear { name, tiles } if lasting(tiles).is_some() => Some((
                format!("cannot be met: nothing takes `{name}` off the board"),
                "look at its `hit_by`, or at the level's `exits`",
            )),
            Goal::Collect { tiles, .. } | Goal::Clear { tiles, .. }
                if let Some((needed, most)) = self.keys_for(goal, tiles).filter(|(needed, most)| most < needed) =>
            {
                let problem = format!(
                    "cannot be met: it takes {}, and there can be only {most}",
                    counted(needed as usize, "key")
                );
                Some((problem, "draw more keys on the map, or give them a weight"))
            }
            Goal::Collect { name, tiles, target } => {
                let most = self.total(tiles.iter().filter(|&tile| !rules.kind(tile).peels));
                (most < *target).then(|| too_few(name, most))
            }
            Goal::Clear { name, tiles } => (self.total(tiles.iter()) == 0).then(|| {
                (format!("asks for nothing: no `{name}` is on the board"), "draw some on the map, or remove the goal")
            }),
            Goal::Together { every, has } => {
                let most = self.total(has.tiles.iter());
                (most < every.count(&self.puzzle.layout).into()).then(|| too_few(&has.name, most))
            }
            &Goal::Reach { counter, target } => {
                let most = self.most_of_counter(counter);
                let problem = format!("cannot be met: `{}` can reach only {most}", rules.counters[counter].name);
                (most < target).then_some((problem, "lower the goal, or add something that counts towards it"))
            }
            Goal::Spread { floor, .. } => self.problem_covering(goal, floor),
            Goal::Own(_) | Goal::InOrder | Goal::Arrive { .. } | Goal::Joined { .. } | Goal::Solve(_) => None,
        }
    }

    fn problem_covering(&self, goal: &Goal, floor: &Family) -> Option<(String, &'static str)> {
        let Puzzle { rules, layout, .. } = self.puzzle;
        let is_left_by_hits =
            rules.tiles.iter().any(|kind| !kind.peels && kind.becomes.is_some_and(|it| floor.tiles.has(it)));
        let can_spread =
            |tile: Tile| self.most[tile.number()] > 0 && (rules.kind(tile).is_carried() || rules.kind(tile).spreads);
        if !is_left_by_hits && !floor.tiles.iter().any(can_spread) {
            let problem = format!("cannot be met: there is no `{}` on the board that spreads", floor.name);
            return Some((problem, "draw some on the map, and look at its `spreads_by`"));
        }
        let floors = layout.indices().map(|at| layout.cell(at)).filter(|&cell| goal.wants_to_cover(cell));
        floors.filter_map(|cell| cell.floor).find(|&other| rules.is_permanent(other)).map(|other| {
            (format!("cannot be met: `{}` never makes way for it", rules.name(other)), "a cell has only one floor")
        })
    }

    /// How many keys a goal's tiles take, and how many there can be, if nothing else hits them.
    fn keys_for(&self, goal: &Goal, tiles: &TileSet) -> Option<(i64, i64)> {
        let Puzzle { rules, layout, .. } = self.puzzle;
        let keys = rules.kinds().filter(|(_, key)| key.unlocks.iter().any(|&tile| tiles.has(tile)));
        let keys = Vec::from_iter(keys.map(|(tile, _)| tile));
        let is_locked = !keys.is_empty() && tiles.iter().all(|tile| rules.kind(tile).hit_by == Causes::NONE);
        let is_endless = keys.iter().any(|&key| rules.kind(key).lasts && self.most[key.number()] > 0);
        let pieces = rules.bodies(layout, |cell| cell.piece.tile().is_some_and(|tile| tiles.has(tile)));
        let mut hits = Vec::from_iter(
            pieces.iter().filter_map(|cells| layout.piece(cells[0]).tile()).map(|it| rules.hits_left(it) as i64),
        );
        hits.sort_unstable();
        if let Goal::Collect { target, .. } = *goal {
            hits.truncate(target as usize);
        }
        (is_locked && !is_endless).then(|| (hits.iter().sum(), self.total(keys.into_iter())))
    }

    fn most_of_counter(&self, id: usize) -> i64 {
        let (rules, counter) = (&self.puzzle.rules, &self.puzzle.rules.counters[id]);
        let matches_score = rules.patterns.iter().any(|it| it.score > 0 || it.per_extra > 0 || it.score_hook.is_some());
        if counter.per_move > 0
            || counter.per_tick > 0
            || id == SCORE
                && (matches_score
                    || rules.scoring.per_blasted > 0
                    || rules.scoring.per_dropped > 0
                    || rules.full_lines.is_some())
        {
            return i64::MAX;
        }
        rules.kinds().fold(counter.start, |total, (tile, kind)| {
            let most = self.most[tile.number()];
            let hits = if kind.lasts && most > 0 { i64::MAX } else { most };
            let each = i64::from(kind.picked_into == Some(id) || kind.adds_to == Some(id))
                .saturating_add(if id == SCORE { kind.points.max(0) } else { 0 });
            total.saturating_add(each.saturating_mul(hits))
        })
    }
}
