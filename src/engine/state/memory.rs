//! What a script keeps for itself: named lists, and values in cells.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::grid::{Index, Pos};

/// One item of a list, or the value of one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Flag(bool),
    Number(i64),
    Text(Arc<str>),
    Cell(Pos),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => f.write_str(if *flag { "✓" } else { "×" }),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Cell(at) => at.fmt(f),
        }
    }
}

/// Shared between a state and its copies until it changes.
pub(crate) type List = Arc<[Value]>;

/// A kind of cell value by its number in the rules, and a cell.
pub(crate) type ValueKey = (usize, Index);

/// The values that differ from their defaults. They too are shared until they change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellValues(Option<Arc<BTreeMap<ValueKey, Value>>>);

impl CellValues {
    pub fn get(&self, key: ValueKey) -> Option<&Value> {
        self.0.as_ref()?.get(&key)
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |values| values.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&ValueKey, &Value)> {
        self.0.iter().flat_map(|values| values.iter())
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(ValueKey) -> bool) {
        let lost = Vec::from_iter(self.iter().map(|(&key, _)| key).filter(|&key| !is_kept(key)));
        lost.into_iter().for_each(|key| drop(self.put(key, None)));
    }

    /// Gives the old value.
    pub(in crate::engine) fn put(&mut self, key: ValueKey, value: Option<Value>) -> Option<Value> {
        let values = Arc::make_mut(self.0.get_or_insert_default());
        let old = match value {
            Some(value) => values.insert(key, value),
            None => values.remove(&key),
        };
        // Equal states must compare equal.
        self.0.take_if(|values| values.is_empty());
        old
    }
}
