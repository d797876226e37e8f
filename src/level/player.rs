//! The `[player]` table: what a player may do besides making moves.

use super::document::Field;
use crate::source::{Diagnostic, Diagnostics};

pub(super) const PLAYER_KEYS: [&str; 4] = ["undo", "hints", "look", "unlock"];
pub(super) const MOST_ALLOWED: u32 = 9999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayerRules {
    /// How many there are in one attempt, if they are limited.
    pub undos: Option<u32>,
    pub hints: Option<u32>,
    /// Whether more may be seen than the level's `view`, if that is said.
    pub looks: Option<bool>,
    /// A level is locked until the one before it is won.
    pub in_order: bool,
}

impl PlayerRules {
    /// These, with a `[player]` table laid over them.
    pub(super) fn under(self, table: Option<&Field<'_>>, found: &mut Diagnostics) -> Self {
        let Some(table) = table else { return self };
        let keys = table.table(&PLAYER_KEYS, found);
        Self {
            undos: keys.read("undo", found, allowance).unwrap_or(self.undos),
            hints: keys.read("hints", found, allowance).unwrap_or(self.hints),
            looks: keys.read("look", found, Field::flag).or(self.looks),
            in_order: keys.read("unlock", found, is_in_order).unwrap_or(self.in_order),
        }
    }
}

fn allowance(field: &Field<'_>) -> Result<Option<u32>, Diagnostic> {
    match (field.keyword().as_deref(), field.flag()) {
        (Some("free"), _) | (_, Ok(true)) => Ok(None),
        (Some("none"), _) | (_, Ok(false)) => Ok(Some(0)),
        (None, _) => field.within(0..=MOST_ALLOWED).map(Some),
        _ => Err(field.must_be("\"free\", \"none\" or a number")),
    }
}

fn is_in_order(field: &Field<'_>) -> Result<bool, Diagnostic> {
    match field.keyword().as_deref() {
        Some("in-order") => Ok(true),
        Some("all") => Ok(false),
        _ => Err(field.must_be("\"in-order\" or \"all\"")),
    }
}
