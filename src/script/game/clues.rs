//! A level's clues and regions, as a script reads them.

use std::collections::BTreeMap;

use rhai::{Array, Dynamic, Map};

use super::{G, cell, positions};
use crate::engine::Turn;
use crate::grid::{Index, Pos};
use crate::logic::{Clue, Spot};
use crate::script::api::Api;
use crate::script::values::{self, FromScript, list, map};

pub(super) fn register(api: &mut Api) {
    api.module.set_custom_type::<Spot>("Spot");
    api.add(
        "g.clues(kind: String) -> Array",
        "The level's clues of one kind: \"left\", \"right\", \"top\", \"bottom\", \"cells\" or \"between\". Each is a map:\n\
         - `cells`: its row or column from the left or the top, its one cell, or its two\n\
         - `at`: the first of those\n\
         - `text`: all that it says\n\
         - `numbers`: its words, each as a number if it is one\n\
         - `number`: the first of those",
        |g: G<'_>, kind: &str| {
            g.read(|turn| {
                let kind = values::keyword(kind, "a kind of clue", &Spot::KINDS.map(|kind| (kind, kind)))?;
                let clues = turn.puzzle.clues.written.iter().filter(|(spot, _)| spot.kind() == kind);
                Ok(list(clues.map(|(&spot, clue)| describe(turn, spot, clue))))
            })
        },
    )
    .add("g.regions() -> Array", "The cells of each region, in reading order.", |g: G<'_>| {
        g.read(|turn| {
            let mut regions: BTreeMap<u32, Vec<Index>> = BTreeMap::new();
            for at in turn.board().indices() {
                turn.puzzle.clues.region(at).into_iter().for_each(|region| regions.entry(region).or_default().push(at));
            }
            Ok(list(regions.into_values().map(|cells| positions(turn, cells))))
        })
    })
    .add("g.region(at: Pos) -> Array", "The cells of the region that this one is in, if any.", |g: G<'_>, at: Pos| {
        g.read(|turn| {
            let (clues, own) = (&turn.puzzle.clues, turn.puzzle.clues.region(cell(turn, at)?));
            Ok(positions(turn, turn.board().indices().filter(|&at| own.is_some() && clues.region(at) == own)))
        })
    });
}

fn describe(turn: &Turn<'_>, spot: Spot, clue: &Clue) -> Map {
    let cells: Array = list(spot.cells(turn.grid()).into_iter().filter(|&at| turn.board().find(at).is_some()));
    let numbers: Array = list(clue.words().map(|word| word.parse().map_or_else(|_| word.into(), Dynamic::from_int)));
    let first = |items: &Array| items.first().cloned().unwrap_or_default();
    map([
        ("at", first(&cells)),
        ("cells", cells.into()),
        ("number", first(&numbers)),
        ("numbers", numbers.into()),
        ("text", clue.text.as_str().into()),
        ("spot", Dynamic::from(spot)),
    ])
}

impl FromScript for Spot {
    const EXPECTED: &'static str = "a cell, or one of `g.clues`";

    fn from_script(value: &Dynamic) -> Option<Self> {
        let of_clue = || value.as_map_ref().ok()?.get("spot")?.clone().try_cast();
        Pos::from_script(value).map(Self::Cell).or_else(of_clue)
    }
}
