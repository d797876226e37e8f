//! The top-level keys of a game, a pack and a level.

/// Each describes the folder that it is in, and is no level.
pub(crate) const GAME_FILE: &str = "tilewright.toml";
pub(crate) const PACK_FILE: &str = "pack.toml";
pub(super) const GAME_KEYS: [&str; 11] =
    ["format", "title", "author", "description", "icon", "id", "packs", "notices", "player", "theme", "words"];
pub(super) const PACK_KEYS: [&str; 11] =
    ["title", "description", "kind", "order", "listed", "endless", "daily", "new_puzzles", "player", "theme", "words"];

/// Those of a level.
pub(super) const KEYS: [&str; 33] = [
    "format",
    "title",
    "intro",
    "teaches",
    "rules",
    "seed",
    "size",
    "map",
    "view",
    "moves",
    "seconds",
    "stars",
    "par",
    "target_moves",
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
    "finale",
    "legend",
    "player",
    "theme",
    "generate",
    "board",
    "test",
];

/// Those of a `[[board]]`.
pub(super) const BOARD_KEYS: [&str; 8] =
    ["map", "gravity", "walls", "portals", "conveyors", "entries", "exits", "goals"];

/// These are newer than release 0.1, so a tile or a param may have the same name.
pub(super) const ADDED_KEYS: [&str; 7] = ["player", "clues", "board", "theme", "finale", "teaches", "target_moves"];
