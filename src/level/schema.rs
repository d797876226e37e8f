//! The JSON Schema of a level, built on the lists of keys that the loader accepts.

use serde_json::{Map, Value, json};

use crate::engine::MAX_SIDE;
use crate::level::Level;
use crate::level::goals::GOAL_KEYS;
use crate::level::keys::KEYS;
use crate::level::terrain::ENTRY_KEYS;
use crate::level::test_tables::TEST_KEYS;
use crate::script::bundled_rules;

/// What a key means, and what it may hold.
type Described = Option<(&'static str, Value)>;

impl Level {
    pub(crate) fn schema() -> Value {
        let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "Tilewright level" });
        let parts = [table(&KEYS, top_level), json!({ "required": ["rules"] })];
        parts.iter().filter_map(Value::as_object).flatten().for_each(|(key, value)| schema[key] = value.clone());
        schema
    }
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
        "rules" => (
            "A bundled script's name, or the path of a .rhai file from this level's folder.",
            json!({ "anyOf": [{ "enum": bundled_rules() }, text()] }),
        ),
        "seed" => ("Fixes the deal and the refills.", whole()),
        "size" => ("The width and height of a board that is all dealt.", size()),
        "map" => ("The board, a character for each cell: ? is dealt, . is empty and # is a gap.", some(&text())),
        "view" => ("How many columns and rows are seen at once.", size()),
        "moves" => ("The limit on moves.", at_least(1)),
        "seconds" => ("The limit on time.", json!({ "type": "number", "exclusiveMinimum": 0 })),
        "stars" => ("The scores for one, two and three stars.", some(&whole())),
        "par" => ("The fewest moves known to win. Without `stars`, it decides them.", at_least(1)),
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
        "goals" => ("What wins the level. All must be met.", table(&GOAL_KEYS, goal)),
        "params" => ("Values for the script's params, which `tilewright describe` lists.", by_name(&json!({}))),
        "weights" => (
            "Each tile's share of random tiles, in place of the script's.",
            by_name(&json!({ "anyOf": [weight(), table(&["deal", "refill"], both)] })),
        ),
        "boosters" => ("How many of each booster the player gets.", by_name(&at_least(0))),
        "legend" => (
            "Map characters: a tile, or a list of tiles from the bottom up, with perhaps the cell's number.",
            by_name(&some(&json!({ "type": ["string", "integer"] }))),
        ),
        "test" => ("Actions to play from the start, and what must then hold.", some(&table(&TEST_KEYS, test))),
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
        "board" => ("The board, as a map.", some(&text())),
        "cells" => {
            ("The board, as rows of cells, each a list of tiles from the bottom up.", json!({ "type": "array" }))
        }
        "legal" => ("All the legal actions, in any order.", some(&text())),
        "refused" => ("The actions that were refused, in order.", some(&text())),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_described() {
        let schema = format!("{:#}", Level::schema());
        assert!(!schema.contains("\"description\": \"\""), "a key of a level has no arm in this file:\n{schema}");
    }
}
