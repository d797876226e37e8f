//! A level's `[goals]`, `[weights]` and `[boosters]`.

use super::document::{Field, Table};
use crate::engine::{Goal, MAX_WEIGHT, Rules, SCORE};
use crate::grid::{Layer, Tile};
use crate::source::{Diagnostic, Diagnostics, suggestion};

pub(super) const GOAL_KEYS: [&str; 5] = ["score", "collect", "clear", "spread", "counters"];

pub(super) fn goals(level: &Table<'_>, rules: &Rules, found: &mut Diagnostics) -> Vec<Goal> {
    let Some(table) = level.get("goals").map(|field| field.table(&GOAL_KEYS, found)) else { return Vec::new() };
    let mut goals = Vec::from_iter(
        table.read("score", found, |field| Ok(Goal::Reach { counter: SCORE, target: field.integer()? })),
    );
    goals.extend(table.read_each("collect", found, |field| {
        Ok(Goal::Collect {
            name: field.key.to_owned(),
            tiles: rules.family(field.key)?,
            target: field.within(1..=u32::MAX)?.into(),
        })
    }));
    for item in table.get("clear").map(Field::items).unwrap_or_default() {
        let goal = item
            .text()
            .and_then(|name| Ok(Goal::Clear { name: name.to_owned(), tiles: item.blame(rules.family(name))? }));
        goals.extend(found.keep(goal));
    }
    goals.extend(table.read("spread", found, |field| field.blame(Goal::spread(field.text()?, rules))));
    goals.extend(table.read_each("counters", found, |field| {
        Ok(Goal::Reach { counter: rules.counter(field.key)?, target: field.integer()? })
    }));
    goals
}

/// The tile that a key of a table of weights names.
pub(super) fn weighted_tile(field: &Field<'_>, rules: &Rules) -> Result<Tile, Diagnostic> {
    let tile = rules.tile(field.key).map_err(|error| error.at(&field.key_place()))?;
    match rules.kind(tile).layer {
        Layer::Main => Ok(tile),
        _ => Err(Diagnostic::error(format!(
            "`{}` is a floor or a cover, but only main tiles are drawn at random",
            field.key
        ))
        .at(&field.key_place())),
    }
}

pub(super) fn weight(field: &Field<'_>) -> Result<f64, Diagnostic> {
    field.number(0.0..=MAX_WEIGHT)
}

/// Each is a number, or a table with `deal` and `refill`.
pub(super) fn apply_weights(level: &Table<'_>, rules: &mut Rules, found: &mut Diagnostics) {
    for (tile, field) in level.read_each("weights", found, |field| Ok((weighted_tile(field, rules)?, field.clone()))) {
        let (deal, refill) = if field.is_table() {
            let table = field.table(&["deal", "refill"], found);
            (table.read("deal", found, weight), table.read("refill", found, weight))
        } else {
            let both = found.keep(weight(&field));
            (both, both)
        };
        let kind = &mut rules.tiles[tile.number()];
        (kind.deal_weight, kind.refill_weight) =
            (deal.unwrap_or(kind.deal_weight), refill.unwrap_or(kind.refill_weight));
    }
}

pub(super) fn boosters(level: &Table<'_>, rules: &Rules, found: &mut Diagnostics) -> Vec<u32> {
    let names = || rules.inputs.boosters.iter().map(|booster| &booster.name);
    let mut granted = vec![0; names().len()];
    level.visit_each("boosters", found, &mut |field| {
        let unknown = || {
            Diagnostic::error(format!("the rules have no booster `{}`", field.key)).help(suggestion(field.key, names()))
        };
        granted[names().position(|name| name == field.key).ok_or_else(unknown)?] = field.within(0..=999)?;
        Ok(())
    });
    granted
}
