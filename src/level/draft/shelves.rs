//! A script's tiles in groups for the palette, by what they are declared to do.

use crate::engine::{Cause, Rules, TileKind};
use crate::grid::{Layer, Tile};

/// A group with more tiles than this, each of a colour, shows those of one colour at a time.
const FEW_VARIANTS: usize = 10;

/// In the order of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Blockers,
    /// Those that only one colour hits.
    ColourBlockers,
    Floors,
    Pieces,
    /// Whatever is in no other group.
    Tiles,
    Colours,
    /// Such as `red:row`.
    Variants,
}

pub(crate) struct Shelf {
    pub group: Group,
    pub tiles: Vec<Tile>,
    /// The one colour whose tiles it has, if there are others.
    pub colour: Option<Tile>,
    /// Those that it can be had in.
    pub colours: Vec<Tile>,
}

/// Given a colour, they leave out the tiles of the others where there are many.
pub(crate) fn shelves(rules: &Rules, colour: Option<Tile>) -> Vec<Shelf> {
    let lasting = rules.kinds().filter(|(_, kind)| !is_passing(kind));
    let mut tiles = Vec::from_iter(lasting.map(|(tile, kind)| (group(rules, tile), !is_blocker(rules, kind), tile)));
    tiles.sort_by_key(|&(group, is_later, _)| (group, is_later));
    let shelf = |same: &[(Group, bool, Tile)]| {
        let (group, mut tiles) = (same[0].0, Vec::from_iter(same.iter().map(|it| it.2)));
        let colour_of = |tile: &Tile| colour_in(rules, rules.kind(*tile));
        let is_split = matches!(group, Group::Variants | Group::ColourBlockers) && tiles.len() > FEW_VARIANTS;
        let is_there = |&colour: &Tile| is_split && tiles.iter().any(|tile| colour_of(tile) == Some(colour));
        let colours = Vec::from_iter(rules.colours.iter().copied().filter(is_there));
        let colour = colour.and_then(|own| colours.iter().copied().min_by_key(|&other| other != own));
        tiles.retain(|tile| colour.is_none() || colour_of(tile) == colour);
        Shelf { group, tiles, colour, colours }
    };
    tiles.chunk_by(|a, b| a.0 == b.0).map(shelf).collect()
}

/// The colour that alone hits a tile, or that is a part of its name, or all of it.
pub(crate) fn colour_in(rules: &Rules, kind: &TileKind) -> Option<Tile> {
    let is_named = |&colour: &Tile| is_colour(rules, colour) && kind.answers_to(rules.name(colour));
    rules.tile_of(kind.hit_by_colour).or_else(|| rules.colours.iter().copied().find(is_named))
}

/// Whether it is a plain tile that matches, and that can be dealt or typed.
fn is_colour(rules: &Rules, tile: Tile) -> bool {
    let kind = rules.kind(tile);
    let is_offered = kind.key.is_some() || kind.deal_weight + kind.refill_weight > 0.0;
    let is_plain = kind.blast.is_none() && !kind.can_join() && !is_blocker(rules, kind);
    !rules.patterns.is_empty() && rules.tile_of(kind.colour) == Some(tile) && is_offered && is_plain
}

/// Whether it is only a stage of a blast, which is gone before the next move.
fn is_passing(kind: &TileKind) -> bool {
    kind.fires_at_rest && !kind.swappable && kind.key.is_none()
}

fn is_blocker(rules: &Rules, kind: &TileKind) -> bool {
    let is_in_the_way = kind.fixed || kind.solid || kind.holds || kind.stops_lines || kind.opens_with.is_some();
    is_in_the_way || !rules.patterns.is_empty() && (kind.layer == Layer::Cover || kind.hit_by.has(Cause::Beside))
}

fn group(rules: &Rules, tile: Tile) -> Group {
    let kind = rules.kind(tile);
    match colour_in(rules, kind) {
        Some(colour) if colour == tile => Group::Colours,
        Some(_) if kind.hit_by_colour != 0 => Group::ColourBlockers,
        Some(_) => Group::Variants,
        None if is_blocker(rules, kind) => Group::Blockers,
        None if kind.layer == Layer::Floor => Group::Floors,
        None if kind.can_join() => Group::Pieces,
        None => Group::Tiles,
    }
}
