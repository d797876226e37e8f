//! Tiles, blasts and cells in an author's words.

use crate::engine::{Blast, Cause, Puzzle, Rules, TileKind};
use crate::grid::{Board, Index, Layer, Pos, Tile};

impl TileKind {
    /// What sets it apart from a plain tile, a few words for each thing.
    pub fn explain(&self, rules: &Rules) -> Vec<String> {
        let flags = [
            (self.fixed, "fixed"),
            (self.holds, "holds its tile"),
            (self.hit_by.has(Cause::Beside), "hit by a match beside it"),
            (self.lasts, "outlasts every hit"),
            (self.spreads_by.has(Cause::Match), "spread by matches"),
            (self.spreads_by.has(Cause::Blast), "spread by blasts"),
            (self.stops_lines, "stops lines"),
            (self.exits, "leaves by an exit"),
            (self.spreads, "spreads"),
            (self.solid, "solid"),
            (self.pushable, "pushable"),
            (self.is_body, "makes pieces"),
            (self.has_ends, "has ends"),
            (self.faces, "faces a side"),
        ];
        let links = [
            self.blast.as_ref().map(|blast| format!("fires {}", blast.written())),
            self.becomes.map(|tile| format!("becomes {}", rules.name(tile))),
            rules.tile_of(self.hit_by_colour).map(|tile| format!("hit only by {}", rules.name(tile))),
            (!self.gives.is_empty()).then(|| {
                format!("gives {}", Vec::from_iter(self.gives.iter().map(|&tile| rules.name(tile))).join(" and "))
            }),
            self.unlocks.first().map(|&tile| format!("unlocks {}", rules.name(tile))),
            self.on_hit.as_ref().map(|function| format!("a hit runs `fn {function}`")),
            self.looks_like.map(|tile| format!("looks like {}", rules.name(tile))),
            self.merges_into.map(|tile| format!("merges into {}", rules.name(tile))),
            self.countdown.map(|start| format!("counts down from {start}")),
            self.picked_into.or(self.adds_to).map(|counter| format!("adds to {}", rules.counters[counter].name)),
            self.opens_with.map(|counter| format!("opens with {}", rules.counters[counter].name)),
            (self.shape.len() > 1).then(|| format!("a shape of {} cells", self.shape.len())),
            (self.points != 0).then(|| format!("{} points", self.points)),
        ];
        let flags = flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, word)| word.to_owned());
        flags.chain(links.into_iter().flatten()).collect()
    }
}

impl Blast {
    /// As a script writes it.
    pub fn written(&self) -> String {
        match *self {
            Self::Lines { across, down, spread } => {
                let name = match (across, down) {
                    (true, false) => "row",
                    (false, true) => "column",
                    _ => "cross",
                };
                if spread == 0 { format!("{name}()") } else { format!("{name}({})", 2 * spread + 1) }
            }
            Self::Area(radius) => format!("area({radius})"),
            Self::Diamond(radius) => format!("diamond({radius})"),
            Self::Drawn(_) => "a drawn shape".to_owned(),
            Self::Board => "whole_board()".to_owned(),
            Self::Colour => "one_colour()".to_owned(),
            Self::Seek(count) => format!("seek({count})"),
            Self::Hook(ref function) => format!("`fn {function}`"),
        }
    }
}

/// All that there is to know of a cell, a line for each thing.
pub(crate) fn cell(puzzle: &Puzzle, board: &Board, at: Pos) -> Vec<String> {
    let Some(index) = board.find(at) else { return vec![format!("{at}: a gap")] };
    let (cell, mut lines) = (board.cell(index), vec![format!("cell {at}")]);
    for (layer, name) in [(Layer::Cover, "cover"), (Layer::Main, "tile "), (Layer::Floor, "floor")] {
        let tile = cell.tile(layer).map(|held| tile(&puzzle.rules, held));
        lines.extend(tile.or((layer == Layer::Main).then(|| "none".to_owned())).map(|tile| format!("{name} {tile}")));
    }
    lines.extend((cell.number != 0).then(|| format!("number {}", cell.number)));
    lines.extend(cell.stance.phrases(puzzle.rules.topology));
    let link = puzzle.terrain.links.get(index).copied().unwrap_or_default();
    lines.extend(link.next.map(|next| format!("falls to {}", board.grid().pos(next as Index))));
    lines.extend(link.is_entry.then(|| "an entry".to_owned()));
    lines.extend(link.is_exit.then(|| "an exit".to_owned()));
    lines.extend(fixtures(puzzle, index));
    lines
}

/// The portals, conveyors and walls at a cell.
pub(crate) fn fixtures(puzzle: &Puzzle, at: Index) -> Vec<String> {
    let (grid, terrain) = (puzzle.grid(), &puzzle.terrain);
    let portals = terrain.plan.portals.iter().filter(|&&(from, _)| from == at).map(|&(_, to)| ("a portal to", to));
    let onward = |belt: &Vec<Index>| Some(belt[(belt.iter().position(|&cell| cell == at)? + 1) % belt.len()]);
    let belts = terrain.plan.conveyors.iter().filter_map(onward).map(|to| ("a conveyor to", to));
    let walls = grid.neighbours(at).filter(|&other| terrain.has_wall(at, other)).map(|other| ("a wall towards", other));
    portals.chain(belts).chain(walls).map(|(what, other)| format!("{what} {}", grid.pos(other))).collect()
}

fn tile(rules: &Rules, tile: Tile) -> String {
    let kind = rules.kind(tile);
    let key = kind.key.map(|key| format!("key {key}"));
    let plain = rules.tile_of(kind.colour).filter(|&plain| plain != tile);
    let plain = plain.map(|plain| format!("matches {}", rules.name(plain)));
    let facts: Vec<String> = key.into_iter().chain(plain).chain(kind.explain(rules)).collect();
    if facts.is_empty() { kind.name.clone() } else { format!("{} ({})", kind.name, facts.join(", ")) }
}
