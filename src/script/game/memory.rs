//! What a hook can keep in the state: lists, and values in cells.

use rhai::{Array, Dynamic};

use super::{G, cell, cells};
use crate::engine::Value;
use crate::grid::Pos;
use crate::script::api::Api;
use crate::script::values::{self, list};

pub(super) fn register(api: &mut Api) {
    api.add("g.list(list: String) -> Array", "A copy of the items of a declared list.", |g: G<'_>, name: &str| {
        g.read(|turn| Ok(list(turn.list(turn.rules.list(name)?).iter())))
    })
    .add(
        "g.set_list(list: String, items: Array)",
        "Replaces the items of a list.",
        |g: G<'_>, name: &str, items: Array| {
            g.write(|turn| turn.set_list(turn.rules.list(name)?, values::stored_list(&items)?))
        },
    )
    .add(
        "g.put(list: String, item: any)",
        "Adds an item at the end of a list.",
        |g: G<'_>, name: &str, item: Dynamic| {
            g.write(|turn| {
                let (list, item) = (turn.rules.list(name)?, values::read(&item, "an item of a list")?);
                turn.set_list(list, turn.list(list).iter().cloned().chain([item]).collect())
            })
        },
    )
    .add(
        "g.take(list: String) -> any",
        "Removes the first item of a list and returns it, or () if there is none.",
        |g: G<'_>, name: &str| {
            g.write(|turn| {
                let list = turn.rules.list(name)?;
                let Some((first, rest)) = turn.list(list).split_first() else { return Ok(Dynamic::UNIT) };
                let (first, rest) = (first.into(), rest.into());
                turn.set_list(list, rest).map(|()| first)
            })
        },
    )
    .add(
        "g.cell_value(cell_value: String, at: Pos) -> any",
        "A declared value of a cell.",
        |g: G<'_>, name: &str, at: Pos| {
            g.read(|turn| Ok(Into::<Dynamic>::into(turn.value(turn.rules.cell_value(name)?, cell(turn, at)?))))
        },
    )
    .add(
        "g.set_cell_value(cell_value: String, at: Pos | Array, value: any)",
        "Sets it, in one cell or in each of a list.",
        |g: G<'_>, name: &str, at: Dynamic, value: Dynamic| {
            g.write(|turn| {
                let (kind, value): (_, Value) = (turn.rules.cell_value(name)?, values::read(&value, "a cell's value")?);
                cells(turn, &at)?.into_iter().try_for_each(|at| turn.set_value(kind, at, &value))
            })
        },
    );
}
