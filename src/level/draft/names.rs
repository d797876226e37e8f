//! A script's names as a designer reads them: "Frosting, 3 layers" for `frosting:3`.

use super::Brush;
use super::shelves::{colour_in, shelves};
use crate::engine::{Blast, Cause, Rules, TileKind};
use crate::grid::{Layer, Tile};
use crate::source::{capitalised, counted, one_line};

/// Of a param, a choice, a booster or anything else that has only a name.
pub(crate) fn plain(name: &str) -> String {
    let words = one_line(name).replace([':', '_'], " ");
    let is_number = words.parse::<f64>().is_ok();
    capitalised(&if is_number { words } else { words.replace('-', " ") })
}

pub(crate) fn tile(rules: &Rules, tile: Tile) -> String {
    let kind = rules.kind(tile);
    let mut parts = Vec::from_iter(kind.name.split(':'));
    let layers = layers(kind).and_then(|_| parts.pop());
    // The colour comes first, as an adjective does.
    parts.sort_by_key(|&part| colour_in(rules, kind).is_none_or(|colour| rules.name(colour) != part));
    let what = match kind.blast {
        Some(Blast::Lines { .. }) if parts.len() > 1 => " blast",
        _ => "",
    };
    format!("{}{what}{}", plain(&parts.join(" ")), layers.map_or(String::new(), |count| format!(", {count} layers")))
}

/// The number in a name such as `frosting:3`.
pub(crate) fn layers(kind: &TileKind) -> Option<&str> {
    kind.name.rsplit_once(':').map(|(_, last)| last).filter(|last| kind.peels && last.parse::<u32>().is_ok())
}

/// Of the tiles that answer to one name, as in a goal.
pub(crate) fn family(rules: &Rules, name: &str) -> String {
    let members = Vec::from_iter(rules.tiles.iter().filter(|kind| kind.answers_to(name)));
    let is_line = |kind: &&TileKind| matches!(kind.blast, Some(Blast::Lines { .. }));
    match rules.tile(name) {
        Ok(one) => tile(rules, one),
        Err(_) if !members.is_empty() && members.iter().all(is_line) => format!("{} blast", plain(name)),
        Err(_) => plain(name),
    }
}

/// The names that a goal may use, in the order of the palette: `red` and `row` rather than `red:row`.
pub(crate) fn families(rules: &Rules) -> Vec<&str> {
    let mut names = Vec::new();
    for name in in_order(rules).into_iter().flat_map(|tile| rules.name(tile).split(':')) {
        if !names.contains(&name) && (name.parse::<u32>().is_err() || rules.tile(name).is_ok()) {
            names.push(name);
        }
    }
    names
}

pub(crate) fn counter(rules: &Rules, name: &str) -> String {
    let label = rules.counters.iter().find(|counter| counter.name == name).and_then(|counter| counter.label.as_ref());
    label.map_or_else(|| plain(name), |label| one_line(label))
}

/// The counters that a goal may use, but for the score. One that is kept off the screen is the script's own affair.
pub(crate) fn counters(rules: &Rules) -> Vec<(&str, String)> {
    let shown = rules.counters.iter().skip(1).filter(|counter| counter.label.is_some());
    shown.map(|it| (it.name.as_str(), counter(rules, &it.name))).collect()
}

/// The tiles of the palette, in its order.
pub(crate) fn in_order(rules: &Rules) -> Vec<Tile> {
    shelves(rules, None).into_iter().flat_map(|shelf| shelf.tiles).collect()
}

pub(crate) fn brush(rules: &Rules, brush: Brush) -> String {
    const DEALT: &str = "Dealt at random";
    match brush {
        Brush::Tile(one) | Brush::Piece(one, _) => tile(rules, one),
        Brush::Dealt => DEALT.into(),
        Brush::GAP => "Gap".into(),
        Brush::EMPTY | Brush::Erase(_) => "Empty".into(),
        Brush::Whole(slot) => {
            let names = slot.cell.tiles().map(|one| tile(rules, one)).chain(slot.dealt.then(|| DEALT.into()));
            names.collect::<Vec<_>>().join(" + ")
        }
    }
}

/// What the tables say that a tile does, in a few words. It may be empty.
pub(crate) fn behaviour(rules: &Rules, tile: Tile) -> String {
    let (kind, matches) = (rules.kind(tile), !rules.patterns.is_empty());
    let hits = rules.hits_left(tile);
    let listed =
        |tiles: &[Tile]| Vec::from_iter(tiles.iter().map(|&it| self::tile(rules, it).to_lowercase())).join(" and ");
    let facts = [
        (kind.layer == Layer::Floor, "lies under the tiles".to_owned()),
        (kind.holds, "holds the tile under it".to_owned()),
        (kind.fixed, "stays where it is".to_owned()),
        (kind.is_body && kind.shape.len() > 1, format!("takes {} cells", kind.shape.len())),
        (matches && kind.hit_by.has(Cause::Beside), "is hit by a match beside it".to_owned()),
        (kind.hit_by_colour != 0, format!("is hit only by {}", listed(rules.tile_of(kind.hit_by_colour).as_slice()))),
        (kind.hit_by.has(Cause::Key), "is opened by a key".to_owned()),
        (!kind.gives.is_empty(), format!("gives {} when hit", listed(&kind.gives))),
        (!kind.unlocks.is_empty(), format!("opens the nearest {}", listed(&kind.unlocks[..kind.unlocks.len().min(1)]))),
        (hits > 1 && !kind.lasts, format!("takes {}", counted(hits, "hit"))),
        (kind.spreads || kind.is_carried(), "spreads".to_owned()),
        (kind.blast.is_some(), "fires a blast".to_owned()),
        (kind.exits, "must come to an exit".to_owned()),
        (kind.countdown.is_some(), "counts down to a loss".to_owned()),
        (kind.pushable, "can be pushed".to_owned()),
        (kind.picked_into.is_some(), "is picked up".to_owned()),
    ];
    capitalised(&Vec::from_iter(facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1)).join(", "))
}
