//! The top-level keys of a level.

pub(super) const KEYS: [&str; 29] = [
    "format",
    "title",
    "intro",
    "rules",
    "seed",
    "size",
    "map",
    "view",
    "moves",
    "seconds",
    "stars",
    "par",
    "gravity",
    "walls",
    "portals",
    "conveyors",
    "entries",
    "exits",
    "regions",
    "clues",
    "goals",
    "params",
    "weights",
    "boosters",
    "legend",
    "player",
    "generate",
    "board",
    "test",
];

/// Those of a `[[board]]`.
pub(super) const BOARD_KEYS: [&str; 8] =
    ["map", "gravity", "walls", "portals", "conveyors", "entries", "exits", "goals"];
