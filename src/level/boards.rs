//! A level's `[[board]]` tables: the boards that follow the first.

use super::document::Field;
use super::keys::BOARD_KEYS;
use super::map::Map;
use super::terrain::Ground;
use super::tiled::TiledMap;
use super::{Legend, goals};
use crate::engine::{Hook, MAX_BOARDS, Rules, Setup};
use crate::source::{Diagnostic, Diagnostics};

/// What the later boards share with the first.
pub(super) struct Later<'a> {
    pub first: &'a Setup,
    pub rules: &'a Rules,
    pub legend: &'a Legend,
    pub keeps_spaces: bool,
    pub is_tiled: bool,
}

impl Later<'_> {
    pub fn read(&self, tables: &Field<'_>, found: &mut Diagnostics) -> Vec<Setup> {
        let items = tables.items();
        if tables.is_table() {
            let error = Diagnostic::error("each later board is a `[[board]]`").help("double the brackets");
            found.push(error.at(&tables.key_place()));
        }
        if let Some(error) = self.objection(items.len()) {
            found.push(error.at(&tables.key_place()));
            return Vec::new();
        }
        items.iter().filter_map(|item| self.board(item, found)).collect()
    }

    fn objection(&self, count: usize) -> Option<Diagnostic> {
        let rules = self.rules;
        Some(match count {
            0 => return None,
            MAX_BOARDS.. => Diagnostic::error(format!("the level is past the limit of {MAX_BOARDS} boards")),
            _ if self.is_tiled => Diagnostic::error("a level with a Tiled map has only one board"),
            _ if rules.constraints.is_some() || rules.inputs.answers.is_some() => {
                Diagnostic::error("a puzzle with constraints or answers has only one board")
            }
            _ if self.first.goals.is_empty() && !self.script_wins() => {
                Diagnostic::error("the first board has no goal, so play would never come to the next")
                    .help("add `[goals]`, above the first `[[board]]`")
            }
            _ => return None,
        })
    }

    fn script_wins(&self) -> bool {
        !self.rules.goals.is_empty() || self.rules.hooks.has(Hook::IsWon)
    }

    fn board(&self, table: &Field<'_>, found: &mut Diagnostics) -> Option<Setup> {
        found.keep(table.fields())?;
        let (keys, grid) = (table.table(&BOARD_KEYS, found), self.first.grid);
        let no_map = || table.error("this board has no `map`").help("draw one, of the size of the first board");
        let field = found.keep(keys.get("map").ok_or_else(no_map))?;
        let map = found.keep(self.map(field))?;
        let slots = self.legend.slots(&map, grid, self.rules, found);
        let goals = goals::goals(&keys, self.rules, found);
        if let Some(own) =
            keys.get("goals").filter(|own| own.fields().is_ok_and(|it| it.is_empty()) && !self.script_wins())
        {
            found.push(own.error("this board has no goal").help("leave `goals` out for those of the first board"));
        }
        Some(Setup {
            terrain: Ground { grid, slots: &slots }.read(&keys, self.rules, found),
            place: Some(field.key_place()),
            slots,
            goals,
            shares_goals: keys.get("goals").is_none(),
            ..self.first.clone()
        })
    }

    fn map(&self, field: &Field<'_>) -> Result<Map, Diagnostic> {
        if TiledMap::named_by(field, &field.place().source.location).is_some() {
            return Err(field.error("a later board is drawn in the level's file, and not in Tiled"));
        }
        let (map, grid) = (Map::read(field, self.keeps_spaces)?, self.first.grid);
        match map.size() {
            size if size == (grid.width, grid.height) => Ok(map),
            (width, height) => Err(Diagnostic::error(format!(
                "this board is {width}x{height}, but the first is {}x{}",
                grid.width, grid.height
            ))
            .at(&field.key_place())
            .help("all boards have one size: fill the smaller out with gaps")),
        }
    }
}
