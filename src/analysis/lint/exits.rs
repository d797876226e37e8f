//! Lanes that take an ingredient to where it cannot leave.

use std::collections::BTreeMap;

use crate::analysis::trace::listed;
use crate::engine::Puzzle;
use crate::grid::{Index, Pos, Tile};
use crate::source::{Diagnostic, Diagnostics, Place};

pub(super) fn check(puzzle: &Puzzle, place: Option<&Place>, found: &mut Diagnostics) {
    // With no exit at all it is the goal that is wrong, and gravity that changes may lead anywhere.
    if puzzle.rules.changing_gravity.is_some() || !puzzle.terrain.links.iter().any(|link| link.is_exit) {
        return;
    }
    let ends = starts(puzzle).filter_map(|(at, tile)| Some((puzzle.grid().pos(dead_end(puzzle, at)?), tile)));
    let ends: BTreeMap<Pos, Tile> = ends.collect();
    let Some(&tile) = ends.values().next() else { return };
    let (name, cells) = (puzzle.rules.name(tile), listed(&Vec::from_iter(ends.keys().copied())));
    let message = match ends.len() {
        1 => format!("the lane ending at {cells} has no exit, but `{name}` falls down it"),
        _ => format!("the lanes ending at {cells} have no exit, but `{name}` falls down them"),
    };
    let help = "it is stuck there until the player moves it aside: add to `exits`, or start it in another lane";
    found.push(Diagnostic::warning(message).at(place.or(puzzle.place.as_ref())).help(help));
}

/// The cells in which a tile that leaves by an exit is drawn, dealt or brought in.
fn starts(puzzle: &Puzzle) -> impl Iterator<Item = (Index, Tile)> {
    let Puzzle { rules, layout, terrain, .. } = puzzle;
    let exits = |tile: &Tile| rules.kind(*tile).exits;
    let drawn = layout.indices().filter_map(move |at| Some((at, layout.piece(at).tile().filter(exits)?)));
    let dealt =
        puzzle.deal.tiles().find(exits).into_iter().flat_map(|tile| puzzle.dealt.iter().map(move |&at| (at, tile)));
    let entries = terrain.entries.iter().filter(|_| rules.refill.is_possible());
    let brought =
        entries.filter_map(move |it| Some((it.at, it.weights.as_ref().unwrap_or(&puzzle.refill).tiles().find(exits)?)));
    drawn.chain(dealt).chain(brought)
}

/// The last cell of the lane from `start`, if it passes no exit, and no conveyor that could lead to one.
fn dead_end(puzzle: &Puzzle, start: Index) -> Option<Index> {
    let terrain = &puzzle.terrain;
    let mut lane = std::iter::successors(Some(start), |&at| terrain.links[at].next.map(|next| next as Index));
    let leads_out =
        |at: Index| terrain.links[at].is_exit || terrain.plan.conveyors.iter().any(|belt| belt.contains(&at));
    lane.try_fold(start, |_, at| (!leads_out(at)).then_some(at)).filter(|&end| terrain.gravity(end).is_some())
}
