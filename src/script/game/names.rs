//! The names of tiles, interned: hooks pass them to and fro at nearly every call.

use rhai::ImmutableString;
use rustc_hash::FxHashMap;

use crate::engine::{Rules, TileSet};
use crate::grid::Tile;
use crate::source::Diagnostic;

pub(in crate::script) struct Names {
    /// By [`Tile::number`].
    of_tiles: Vec<ImmutableString>,
    none: ImmutableString,
    meanings: FxHashMap<String, Meaning>,
}

struct Meaning {
    /// The tile of just this name.
    tile: Option<Tile>,
    family: TileSet,
}

impl Names {
    pub fn of(rules: &Rules) -> Self {
        let mut members: FxHashMap<&str, Vec<Tile>> = FxHashMap::default();
        for (tile, kind) in rules.kinds() {
            kind.names().for_each(|name| members.entry(name).or_default().push(tile));
        }
        let meaning = |(name, tiles): (&str, Vec<Tile>)| {
            let tile = tiles.iter().copied().find(|&tile| rules.name(tile) == name);
            (name.to_owned(), Meaning { tile, family: tiles.into_iter().collect() })
        };
        Self {
            of_tiles: rules.tiles.iter().map(|kind| kind.name.as_str().into()).collect(),
            none: ImmutableString::new(),
            meanings: members.into_iter().map(meaning).collect(),
        }
    }

    /// The name of a tile, or "" for none.
    pub fn of_tile(&self, tile: Option<Tile>) -> ImmutableString {
        tile.map_or(&self.none, |tile| &self.of_tiles[tile.number()]).clone()
    }

    pub fn tile(&self, name: &str, rules: &Rules) -> Result<Tile, Diagnostic> {
        self.meanings.get(name).and_then(|meaning| meaning.tile).ok_or_else(|| rules.no_such_tile(name))
    }

    pub fn family(&self, name: &str, rules: &Rules) -> Result<&TileSet, Diagnostic> {
        self.meanings.get(name).map(|meaning| &meaning.family).ok_or_else(|| rules.no_such_tile(name))
    }
}
