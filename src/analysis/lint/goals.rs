//! Goals that the tables show cannot be met.

use super::LevelText;
use super::board::is_lasting;
use crate::engine::{Goal, Hook, Puzzle, SCORE, TileSet};
use crate::grid::Tile;
use crate::level::Level;
use crate::source::{Diagnostic, Diagnostics};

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
            Goal::Together { .. } | Goal::InOrder | Goal::Arrive { .. } | Goal::Joined { .. } | Goal::Solve(_) => None,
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
                created.flatten().copied().chain(left).chain(kind.spreads.then_some(tile)).map(|to| (tile, to)),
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
        is_paired || !is_lasting(kind) && !has_no_exit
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
            Goal::Collect { name, tiles, .. } | Goal::Clear { name, tiles } if lasting(tiles).is_some() => Some((
                format!("cannot be met: nothing takes `{name}` off the board"),
                "look at its `hit_by`, or at the level's `exits`",
            )),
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
            Goal::InOrder | Goal::Arrive { .. } | Goal::Joined { .. } | Goal::Solve(_) => None,
        }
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
            let each = i64::from(kind.picked_into == Some(id)).saturating_add(if id == SCORE {
                kind.points.max(0)
            } else {
                0
            });
            total.saturating_add(each.saturating_mul(self.most[tile.number()]))
        })
    }
}
