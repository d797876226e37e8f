//! The JSON Schema of a level, a game and a pack, built on the lists of keys that the loader accepts.

use serde_json::{Map, Value, json};

use crate::engine::MAX_SIDE;
use crate::level::finale::FINALE_KEYS;
use crate::level::goals::GOAL_KEYS;
use crate::level::keys::{BOARD_KEYS, GAME_KEYS, KEYS, PACK_KEYS};
use crate::level::player::{MOST_ALLOWED, PLAYER_KEYS};
use crate::level::recipe::RECIPE_KEYS;
use crate::level::steering::{STEERING_KEYS, Symmetry};
use crate::level::terrain::ENTRY_KEYS;
use crate::level::test_tables::TEST_KEYS;
use crate::level::theme::{COLOUR_KEYS, COLOUR_LISTS, LOUDEST, SPRITE_KEYS, THEME_KEYS, TRACK_KEYS};
use crate::level::words::{FORMS, Word};
use crate::logic::{Grade, Spot};
use crate::script::bundled_rules;

/// What a key means, and what it may hold.
type Described = Option<(&'static str, Value)>;

pub(crate) fn of_level() -> Value {
    document("Tilewright level", &table(&KEYS, top_level), &["rules"])
}

pub(crate) fn of_game() -> Value {
    document("Tilewright game", &table(&GAME_KEYS, folder), &["title"])
}

pub(crate) fn of_pack() -> Value {
    document("Tilewright pack", &table(&PACK_KEYS, folder), &[])
}

fn document(title: &str, keys: &Value, required: &[&str]) -> Value {
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title });
    let parts = [keys, &json!({ "required": required })];
    parts.into_iter().filter_map(Value::as_object).flatten().for_each(|(key, value)| schema[key] = value.clone());
    schema
}

fn table(keys: &[&str], describe: fn(&str) -> Described) -> Value {
    let property = |key: &&str| {
        let (description, mut shape) = describe(key).unwrap_or(("", json!({})));
        shape["description"] = description.into();
        ((*key).to_owned(), shape)
    };
    json!({ "type": "object", "properties": keys.iter().map(property).collect::<Map<_, _>>(), "additionalProperties": false })
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn whole() -> Value {
    json!({ "type": "integer" })
}

fn at_least(least: i64) -> Value {
    json!({ "type": "integer", "minimum": least })
}

fn weight() -> Value {
    json!({ "type": "number", "minimum": 0 })
}

fn size() -> Value {
    json!({ "type": "array", "items": { "type": "integer", "minimum": 1, "maximum": MAX_SIDE }, "minItems": 2, "maxItems": 2 })
}

/// Wherever a list is asked for, one item may stand alone.
fn some(item: &Value) -> Value {
    json!({ "anyOf": [item, { "type": "array", "items": item }] })
}

/// A table whose keys are names of the script's.
fn by_name(value: &Value) -> Value {
    json!({ "type": "object", "additionalProperties": value })
}

fn top_level(key: &str) -> Described {
    let both = |_: &str| Some(("The weight in the deal, or in refills.", weight()));
    Some(match key {
        "format" => ("The version of the level format; 1 if absent.", at_least(1)),
        "title" => ("The name that players see; by default that of the file.", text()),
        "intro" => ("A line that teaches what is new, shown before play.", text()),
        "teaches" => ("The tile, pattern, booster or terrain of which an example is shown before play.", text()),
        "rules" => (
            "A bundled script's name, or the path of a .rhai file from this level's folder.",
            json!({ "anyOf": [{ "enum": bundled_rules() }, text()] }),
        ),
        "seed" => ("Fixes the deal and the refills.", whole()),
        "size" => ("The width and height of a board that is all dealt.", size()),
        "map" => (
            "The board, a character for each cell: ? is dealt, . is empty and # is a gap. Or a Tiled map's path.",
            some(&text()),
        ),
        "view" => ("How many columns and rows are seen at once.", size()),
        "moves" => ("The limit on moves.", at_least(1)),
        "seconds" => ("The limit on time.", json!({ "type": "number", "exclusiveMinimum": 0 })),
        "stars" => ("The scores for one, two and three stars.", some(&whole())),
        "par" => ("The fewest moves that win. Without `stars`, it decides them.", at_least(1)),
        "target_moves" => ("In place of `par`, where fewer moves may do.", at_least(1)),
        "gravity" => ("A direction for all cells, or a map of the arrows v ^ < >.", some(&text())),
        "walls" => ("Walls between neighbours, each as \"2,3 3,3\".", some(&text())),
        "portals" => ("A tile falls from the first cell to the second, each as \"0,4 5,0\".", some(&text())),
        "conveyors" => {
            ("Belts that move one cell after each move, each by its corners, as \"0,3 7,3\".", some(&text()))
        }
        "entries" => (
            "The cells where new tiles enter; by default the top of each lane.",
            some(&json!({ "anyOf": [text(), table(&ENTRY_KEYS, entry)] })),
        ),
        "exits" => ("The cells where ingredients leave; by default the bottom of each lane.", some(&text())),
        "regions" => ("A map in which the cells of one character are a region. . is in none.", some(&text())),
        "clues" => ("What is written beside, in and between the cells.", table(&Spot::KINDS, clues)),
        "goals" => ("What wins the level. All must be met.", table(&GOAL_KEYS, goal)),
        "params" => ("Values for the script's params, which `tilewright describe` lists.", by_name(&json!({}))),
        "weights" => (
            "Each tile's share of random tiles, in place of the script's.",
            by_name(&json!({ "anyOf": [weight(), table(&["deal", "refill"], both)] })),
        ),
        "boosters" => ("How many of each booster the player gets.", by_name(&at_least(0))),
        "finale" => {
            ("After a win, spare moves turn into specials, and all specials fire.", table(&FINALE_KEYS, finale))
        }
        "legend" => (
            "Map characters: a tile, or a list of tiles from the bottom up, with perhaps the cell's number.",
            by_name(&some(&json!({ "type": ["string", "integer"] }))),
        ),
        "board" => (
            "The boards that follow the first, each with a map of the same size.",
            some(&table(&BOARD_KEYS, top_level)),
        ),
        "player" | "theme" => return folder(key),
        "generate" => ("How levels that are generated from this one may differ.", table(&STEERING_KEYS, steering)),
        "test" => ("Actions to play from the start, and what must then hold.", some(&table(&TEST_KEYS, test))),
        _ => return None,
    })
}

fn finale(key: &str) -> Described {
    Some(match key {
        "specials" => ("The tiles that spare moves turn into.", some(&text())),
        "points" => ("For each spare move, in place of the script's.", whole()),
        _ => return None,
    })
}

fn steering(key: &str) -> Described {
    Some(match key {
        "keep" => ("A map in which any character but . marks a cell that stays as it is.", some(&text())),
        "outline" => ("Whether the board's size and gaps stay.", json!({ "enum": ["keep", "vary"] })),
        "symmetry" => ("How the cells mirror each other.", json!({ "enum": Symmetry::NAMED.map(|(name, _)| name) })),
        "moves" => ("The lowest and the highest move limit.", json!({ "type": "array", "items": at_least(1) })),
        _ => return None,
    })
}

fn clues(key: &str) -> Described {
    let clue = some(&json!({ "type": ["string", "integer"] }));
    Some(match key {
        "left" | "right" => ("One for each row: a number, a list or a text. \"\" is none.", some(&clue)),
        "top" | "bottom" => ("One for each column: a number, a list or a text. \"\" is none.", some(&clue)),
        "cells" => ("By cell, as in \"2,3\" = 7.", by_name(&clue)),
        "between" => ("By two neighbours, as in \"2,3 3,3\" = \"<\".", by_name(&clue)),
        _ => return None,
    })
}

fn entry(key: &str) -> Described {
    Some(match key {
        "cells" => ("The cells, as \"0,0 1,0\".", some(&text())),
        "weights" => ("What enters here, in place of the level's weights.", by_name(&weight())),
        _ => return None,
    })
}

fn goal(key: &str) -> Described {
    Some(match key {
        "score" => ("Reach this score.", whole()),
        "collect" => ("Clear or pick up so many of each tile.", by_name(&at_least(1))),
        "clear" => ("Leave none of these tiles on the board.", some(&text())),
        "spread" => ("Spread this floor to every cell.", text()),
        "counters" => ("Bring each counter up to this value.", by_name(&whole())),
        _ => return None,
    })
}

fn test(key: &str) -> Described {
    Some(match key {
        "name" => ("Names the test when it fails.", text()),
        "actions" => ("The actions to play, parted by ; or new lines.", some(&text())),
        "seed" => ("The seed, in place of the level's.", whole()),
        "outcome" => ("How the game then stands.", json!({ "enum": ["playing", "won", "lost"] })),
        "moves" => ("The number of moves made.", at_least(0)),
        "counters" => ("The values of these counters.", by_name(&whole())),
        "left" => ("What remains of each goal, in the order that `run --json` lists them.", some(&at_least(0))),
        "board_number" => ("Which of the level's boards is in play, from 1.", at_least(1)),
        "board" => ("The board, as a map.", some(&text())),
        "cells" => {
            ("The board, as rows of cells, each a list of tiles from the bottom up.", json!({ "type": "array" }))
        }
        "legal" => ("All the legal actions, in any order.", some(&text())),
        "refused" => ("The actions that were refused, in order.", some(&text())),
        _ => return None,
    })
}

/// A key of `tilewright.toml` or `pack.toml`.
fn folder(key: &str) -> Described {
    Some(match key {
        "format" => ("The version of this file's format; 1 if absent.", at_least(1)),
        "title" => ("The name that players see.", text()),
        "author" => ("Shown under the title.", text()),
        "description" => ("A line or two, shown in the menu.", text()),
        "icon" => ("The picture beside the title, and on the window or the tab.", sprite()),
        "id" => ("Names the saves, so that the title and the author can change.", text()),
        "packs" => ("The folders of the packs, in order; by default every folder with levels.", some(&text())),
        "notices" => ("Text files that the player can read, such as a font's licence.", some(&text())),
        "order" => ("Packs that their game does not list are sorted by this, and then by name.", whole()),
        "kind" => ("The heading that the pack stands under on the home page.", text()),
        "listed" => ("`false` keeps the pack off the menu.", json!({ "type": "boolean" })),
        "endless" => ("Its levels are played for a high score.", json!({ "type": "boolean" })),
        "daily" => ("The levels that the puzzle of the day is like, in turn.", recipes()),
        "new_puzzles" => ("Each is a button that makes a puzzle like one of the pack's levels.", recipes()),
        "player" => ("What the player may do besides making moves.", table(&PLAYER_KEYS, player)),
        "theme" => ("Colours, pictures, fonts and sounds.", table(&THEME_KEYS, theme)),
        "words" => ("The words that players see, which `tilewright schema words` lists.", words()),
        _ => return None,
    })
}

fn recipes() -> Value {
    let recipe = |key: &str| {
        Some(match key {
            "like" => ("The name of a level of this pack.", text()),
            "title" => ("Of the button and the puzzle; by default the level's.", text()),
            "grade" => ("For a logic puzzle.", json!({ "enum": Grade::ALL.map(Grade::name) })),
            "size" => ("Of a board that is all dealt, in place of the level's.", size()),
            "params" => ("With these the script deals the puzzle.", by_name(&json!({}))),
            "shuffle" => ("The loose tiles of the level's map change places.", json!({ "type": "boolean" })),
            "par" => ("The lowest par and the highest.", some(&at_least(1))),
            _ => return None,
        })
    };
    some(&json!({ "anyOf": [text(), table(&RECIPE_KEYS, recipe)] }))
}

fn player(key: &str) -> Described {
    let count = json!({ "type": "integer", "minimum": 0, "maximum": MOST_ALLOWED });
    let allowance = json!({ "anyOf": [{ "enum": ["free", "none", true, false] }, count] });
    Some(match key {
        "undo" => ("How many moves may be taken back in one attempt.", allowance),
        "hints" => ("How many hints there are in one attempt.", allowance),
        "look" => {
            ("Whether the player may see more of the board than the level's `view`.", json!({ "type": "boolean" }))
        }
        "unlock" => ("Whether a level waits for a win of the one before it.", json!({ "enum": ["all", "in-order"] })),
        _ => return None,
    })
}

fn theme(key: &str) -> Described {
    let or_none = |shape: Value| json!({ "anyOf": [shape, { "const": false }] });
    let colour =
        |key: &str| Some(("As CSS writes it.", if COLOUR_LISTS.contains(&key) { some(&text()) } else { text() }));
    Some(match key {
        "colours" => ("Those left out follow from `panel`, `text` and `accent`.", table(&COLOUR_KEYS, colour)),
        "backdrop" => ("A picture that covers the screen.", or_none(sprite())),
        "floor" => ("The picture of a cell, or two for a chequer.", or_none(some(&sprite()))),
        "frame" => ("A picture whose outer thirds go round the board.", or_none(sprite())),
        "font" => ("Font files. A character comes from the first that has it.", or_none(some(&text()))),
        "bold_font" => ("Likewise, for titles, figures and buttons.", or_none(some(&text()))),
        "pixel_art" => ("Keeps bitmaps sharp.", json!({ "type": "boolean" })),
        "sprites" => ("Pictures, by the name of a tile or of a sprite.", by_name(&sprite())),
        "sounds" => ("In place of the bundled sound of that name, or for `g.sound`.", by_name(&track())),
        "music" => ("It loops.", or_none(track())),
        _ => return None,
    })
}

fn sprite() -> Value {
    json!({ "anyOf": [text(), table(&SPRITE_KEYS, asset)] })
}

fn track() -> Value {
    json!({ "anyOf": [text(), table(&TRACK_KEYS, asset)] })
}

fn asset(key: &str) -> Described {
    Some(match key {
        "file" => ("The path from this file's folder.", text()),
        "size" => ("The width and height of the frames of a sprite sheet.", size()),
        "frame" => ("Which frame, from 0 in reading order.", at_least(0)),
        "pixel_art" => return theme(key),
        "volume" => ("1 is as recorded.", json!({ "type": "number", "minimum": 0, "maximum": LOUDEST })),
        _ => return None,
    })
}

fn words() -> Value {
    let forms = table(&FORMS, |_| Some(("The text for numbers of this plural category.", text())));
    let (word, any) = (json!({ "anyOf": [text(), forms] }), json!({ "type": ["string", "object"] }));
    let mut keys = Map::from_iter([("language".to_owned(), text()), ("script".to_owned(), by_name(&word))]);
    for ours in Word::ALL {
        let counts = ours.english().len() > 1 || ours.english()[0].contains("{n}");
        keys.insert(ours.key().to_owned(), if counts { any.clone() } else { text() });
    }
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_described() {
        let schema = format!("{:#}", json!([of_level(), of_game(), of_pack()]));
        assert!(!schema.contains("\"description\": \"\""), "a key has no arm in this file:\n{schema}");
    }
}
