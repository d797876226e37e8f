//! A level's `[[test]]` tables.

use super::document::{Field, Table};
use super::map::Map;
use crate::engine::{MAX_BOARDS, Outcome, Rules};
use crate::source::{Diagnostic, Diagnostics, Place, suggestion};

pub(super) const TEST_KEYS: [&str; 12] = [
    "name",
    "actions",
    "seed",
    "outcome",
    "moves",
    "counters",
    "left",
    "board_number",
    "board",
    "cells",
    "legal",
    "refused",
];

/// A value, and where the level states it.
pub(crate) type Stated<T> = Option<(T, Place)>;

/// Actions to play from the start, and what must then hold.
#[derive(Clone, Debug)]
pub(crate) struct LevelTest {
    pub name: Option<String>,
    pub place: Place,
    pub actions: Stated<String>,
    pub seed: Option<u64>,
    pub outcome: Stated<Outcome>,
    pub moves: Stated<u32>,
    pub counters: Vec<(String, i64, Place)>,
    /// What remains of each goal.
    pub left: Stated<Vec<i64>>,
    pub board_number: Stated<usize>,
    pub board: Stated<Vec<String>>,
    pub cells: Stated<Vec<Vec<Vec<String>>>>,
    pub legal: Stated<Vec<String>>,
    pub refused: Stated<Vec<String>>,
}

pub(super) fn read(level: &Table<'_>, rules: &Rules, keeps_spaces: bool, found: &mut Diagnostics) -> Vec<LevelTest> {
    let tables = level.get("test").map(Field::items).unwrap_or_default();
    tables.iter().map(|field| read_one(field, rules, keeps_spaces, found)).collect()
}

fn read_one(field: &Field<'_>, rules: &Rules, keeps_spaces: bool, found: &mut Diagnostics) -> LevelTest {
    fn stated<T>(
        table: &Table<'_>,
        key: &str,
        found: &mut Diagnostics,
        read: impl FnOnce(&Field<'_>) -> Result<T, Diagnostic>,
    ) -> Stated<T> {
        table.read(key, found, |field| Ok((read(field)?, field.place())))
    }
    let texts = |field: &Field<'_>| field.each(|item| item.text().map(str::to_owned));
    let table = field.table(&TEST_KEYS, found);
    LevelTest {
        name: table.read("name", found, |field| field.text().map(str::to_owned)),
        place: field.place(),
        actions: stated(&table, "actions", found, |field| Ok(texts(field)?.join("\n"))),
        seed: table.read("seed", found, |field| field.integer().map(i64::cast_unsigned)),
        outcome: stated(&table, "outcome", found, outcome),
        moves: stated(&table, "moves", found, |field| field.within(0..=u32::MAX)),
        counters: table.read_each("counters", found, |field| {
            rules.counter(field.key).and_then(|_| Ok((field.key.to_owned(), field.integer()?, field.place())))
        }),
        left: stated(&table, "left", found, |field| field.each(Field::integer)),
        board_number: stated(&table, "board_number", found, |field| field.within(1..=MAX_BOARDS)),
        board: stated(&table, "board", found, |field| Ok(Map::read(field, keeps_spaces)?.lines())),
        cells: stated(&table, "cells", found, |field| field.each(|row| row.each(texts))),
        legal: stated(&table, "legal", found, texts),
        refused: stated(&table, "refused", found, texts),
    }
}

fn outcome(field: &Field<'_>) -> Result<Outcome, Diagnostic> {
    let (word, all) = (field.text()?, [Outcome::Playing, Outcome::Won, Outcome::Lost]);
    let found = all.into_iter().find(|outcome| outcome.to_string().eq_ignore_ascii_case(word));
    found.ok_or_else(|| {
        field
            .error(format!("`{word}` is not an outcome"))
            .help(suggestion(word, all.map(|outcome| outcome.to_string())))
    })
}
