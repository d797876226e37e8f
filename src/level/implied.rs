//! Levels that are in no file: one that is made up for a script or a Tiled map, or generated for a player.

use super::tiled;
use crate::source::Location;

/// The rules that a Tiled map without a level is played by.
const WORLD_RULES: &str = "explore";
/// The tile of those rules that ends the walk, and their param that asks for one.
pub(super) const WORLD_EXIT: &str = "exit";
const EXTENSION: &str = "level";

/// A script alone is a level with nothing but its rules, and a Tiled map alone is a world to walk in.
pub(super) fn keys(file: &Location) -> Option<String> {
    let name = toml::Value::from(file.file_name());
    if file.has_extension("rhai") {
        Some(format!("rules = {name}"))
    } else {
        tiled::is_tiled_map(file).then(|| format!("rules = \"{WORLD_RULES}\"\nmap = {name}"))
    }
}

/// Where the made-up keys seem to be. Nothing is stored there.
pub(super) fn location(file: &Location) -> Location {
    file.beside(&format!("{}.{EXTENSION}", file.file_name()))
}

pub(crate) fn is_made_up(level: &Location) -> bool {
    level.has_extension(EXTENSION) && !level.is_file()
}
