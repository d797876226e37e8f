//! The things on a board that a player may need to be taught.

use std::collections::BTreeSet;

use crate::engine::{Hook, Puzzle, Rules};
use crate::grid::Tile;
use crate::source::{Diagnostic, suggestion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    Tile(Tile),
    /// By its number in the rules, as is a booster.
    Pattern(usize),
    Booster(usize),
    Conveyor,
    Portal,
    Wall,
}

impl Element {
    const TERRAIN: [(&str, Self); 3] = [("conveyor", Self::Conveyor), ("portal", Self::Portal), ("wall", Self::Wall)];

    pub(super) fn named(name: &str, rules: &Rules) -> Result<Self, Diagnostic> {
        let tiles = rules.kinds().flat_map(|(tile, kind)| kind.names().map(move |name| (name, Self::Tile(tile))));
        let boosters = rules.inputs.boosters.iter().zip(0..).map(|(it, number)| (&*it.name, Self::Booster(number)));
        let patterns = rules.patterns.iter().zip(0..).map(|(it, number)| (&*it.name, Self::Pattern(number)));
        let all = Vec::from_iter(tiles.chain(boosters).chain(patterns).chain(Self::TERRAIN));
        all.iter().find(|(own, _)| *own == name).map(|&(_, element)| element).ok_or_else(|| {
            let error = Diagnostic::error(format!("there is no tile, booster, pattern or terrain called `{name}`"));
            error.help(suggestion(name, all.iter().map(|(own, _)| own)))
        })
    }

    /// Those of a level: what it starts with or deals, then what its patterns make, the commonest first.
    pub fn all_of(puzzle: &Puzzle) -> Vec<Self> {
        let rules = &puzzle.rules;
        let plans = || puzzle.boards().map(|board| &board.terrain.plan);
        let has_terrain = [
            plans().any(|plan| !plan.conveyors.is_empty()),
            plans().any(|plan| !plan.portals.is_empty()),
            plans().any(|plan| !plan.walls.is_empty()),
        ];
        let terrain = Self::TERRAIN.into_iter().zip(has_terrain).filter(|&(_, has)| has).map(|((_, it), _)| it);
        let boosters = (0..puzzle.boosters.len()).filter(|&number| puzzle.boosters[number] > 0).map(Self::Booster);
        let given = given_tiles(puzzle);
        let colours = BTreeSet::from_iter(given.iter().map(|&tile| usize::from(rules.kind(tile).colour)));
        // Patterns are declared in order of priority, which is the rarest first.
        let patterns = || rules.patterns.iter().enumerate().rev();
        let plain = patterns().filter(|(_, pattern)| !pattern.creates_any()).map(|(number, _)| Self::Pattern(number));
        let made = patterns().flat_map(|(_, it)| colours.iter().filter_map(|&colour| it.creates.get(colour)).flatten());
        let tiles = given.iter().copied().map(Self::Tile);
        let mut all = Vec::new();
        for element in plain.chain(tiles).chain(terrain).chain(boosters).chain(made.copied().map(Self::Tile)) {
            if !all.contains(&element) {
                all.push(element);
            }
        }
        all
    }
}

fn places_tiles(hook: Hook) -> bool {
    matches!(hook, Hook::Start | Hook::Input(_))
}

/// What is drawn in a map or at random. Where hooks or the player lay out the board any tile may come, so there those
/// count too that the script explains.
fn given_tiles(puzzle: &Puzzle) -> Vec<Tile> {
    let mut drawn = BTreeSet::new();
    for board in puzzle.boards() {
        let of_entries = board.terrain.entries.iter().filter_map(|entry| entry.weights.as_ref());
        drawn.extend(
            [&board.deal, &board.refill].into_iter().chain(of_entries).flat_map(|it| it.tiles()).map(Tile::number),
        );
    }
    let rules = &puzzle.rules;
    let is_open_ended =
        rules.inputs.answers.is_some() || rules.patterns.is_empty() && rules.hooks.iter().any(places_tiles);
    let kinds = puzzle.rules.kinds().filter(|&(tile, kind)| {
        let is_in_map = kind.looks_like.is_none() && puzzle.boards().any(|board| board.layout.count(tile) > 0);
        is_in_map || drawn.contains(&tile.number()) || is_open_ended && kind.help.is_some()
    });
    kinds.map(|(tile, _)| tile).collect()
}
